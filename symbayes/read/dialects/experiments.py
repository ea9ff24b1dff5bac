"""The notation for urns, dice, coins, cards and repeated trials."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple, cast

from lark import Token

from symbayes.model.events import And, Atom, Event, Not, Or
from symbayes.model.experiments import (
    Addend,
    Collection,
    DrawComparison,
    Drawing,
    DrawIs,
    DrawRange,
    DrawSource,
    EventName,
    FirstSuccess,
    Labelled,
    NumberTrait,
    Placing,
    Statistic,
    Stock,
    is_numeral,
)
from symbayes.model.facts import Statement
from symbayes.model.problem import Problem
from symbayes.model.terms import Term
from symbayes.read.notation import NotationBuilder, comparison
from symbayes.read.parsing import CORE, Dialect

_NOUNS = ("draw", "roll", "toss", "spin", "trial")


class _Marks(NamedTuple):
    labels: tuple[str, ...]
    chance: Term | None


class ExperimentBuilder(NotationBuilder):
    def collection(self, name: Token, verb: Token, *stocks: Stock) -> list[Statement]:
        return [Collection(self.name(name), stocks, endless=verb == "gives")]

    def counted_stock(self, count: Token, *rest: Any) -> Stock:
        labels, chance = self._marks(rest)
        return Stock(labels, self._whole(count), chance)

    def single_stock(self, *parts: Any) -> Stock:
        labels, chance = self._marks(parts)
        return Stock(labels, chance=chance)

    def marked_stock(self, count: Token, *numbers: Token) -> Stock:
        return replace(self.number_stock(*numbers), count=self._whole(count))

    def number_stock(self, *parts: Any) -> Stock:
        first, *last = (self._whole(part) for part in parts if isinstance(part, Token))
        chance = parts[-1] if isinstance(parts[-1], Term) else None
        return Stock((str(first),), chance=chance, last=last[0] if last else None)

    def chance(self, term: Term) -> Term:
        return term

    def drawing(self, name: Token, count: Token, noun: Token, *parts: Any) -> list[Statement]:
        manners = {"without" not in part for part in parts if isinstance(part, Token)}
        sources = tuple(part for part in parts if isinstance(part, DrawSource))
        if len(manners) > 1:
            raise self.error("invalid", "these draws are both with and without replacement.", "Keep one.")
        if any(source.when is None for source in sources[:-1]):
            advice = "Write as in: Y = 1 draw from Bag1 if X is heads, from Bag2 otherwise."
            raise self.error("syntax", "each collection but the last needs a condition.", advice)
        size = None if count.type == "REPEATED" else self._whole(count)
        singular = cast(Any, next(word for word in _NOUNS if noun.startswith(word)))
        return [Drawing(self.name(name), size, sources, manners.pop() if manners else None, singular)]

    def draw_source(self, name: Token, when: Event | None = None) -> DrawSource:
        return DrawSource(name.split()[-1] if name.type == "READY_MADE" else self.name(name), when)

    def placing(self, *parts: Any) -> list[Statement]:
        stocks = tuple(part for part in parts if isinstance(part, Stock))
        target, *when = parts[len(stocks) :]
        words = self.span.text(self.source).split()
        is_drawing = len(stocks) == 1 and len(stocks[0].labels) == 1 and not is_numeral(words[1])
        things = (stocks[0].labels[0], ()) if is_drawing else ("", stocks)
        return [Placing(self.name(target), *things, when[0] if when else None)]

    def event_name(self, name: Token, event: Event) -> list[Statement]:
        return [EventName(Atom(self.name(name)), event)]

    def draw_is(self, subject: Statistic, trait: Event) -> Event:
        return DrawIs(subject, trait)

    def compared(self, left: tuple[Addend, ...], sign: Token, right: tuple[Addend, ...]) -> Event:
        return DrawComparison(left, comparison(sign), right)

    def first_success(self, trait: Event, drawing: Token, sign: Token, place: Token) -> Event:
        return FirstSuccess(trait, self.name(drawing), comparison(sign), self._whole(place))

    def measure(self, first: Addend, *parts: Any) -> tuple[Addend, ...]:
        signed = zip(parts[::2], parts[1::2], strict=True)
        return first, *(replace(one, coefficient=-one.coefficient) if sign == "-" else one for sign, one in signed)

    def addend(self, *parts: Any) -> Addend:
        coefficient = self._whole(parts[0]) if isinstance(parts[0], Token) else 1
        return Addend(coefficient, parts[-1] if isinstance(parts[-1], Statistic) else None)

    def one_draw(self, name: Token) -> Statistic:
        return Statistic("value", (DrawRange(self.name(name)),))

    def statistic(self, function: Token, draws: tuple[DrawRange, ...]) -> Statistic:
        return Statistic(cast(Any, str(function)), draws)

    def count(self, function: Token, trait: Event, draws: tuple[DrawRange, ...] = ()) -> Statistic:
        return Statistic("count", draws, trait)

    def distinct(self, *parts: Any) -> Statistic:
        return Statistic("distinct", parts[-1], Labelled(self.name(parts[0])) if len(parts) > 1 else None)

    def draws(self, *parts: Any) -> tuple[DrawRange, ...]:
        return parts[::2]

    def draw_range(self, *names: Token) -> DrawRange:
        return DrawRange(*map(self.name, names))

    def any_trait(self, *parts: Any) -> Event:
        return Or(parts[::2]) if len(parts) > 1 else cast(Event, parts[0])

    def every_trait(self, *parts: Any) -> Event:
        return And(parts[::2]) if len(parts) > 1 else cast(Event, parts[0])

    def not_trait(self, _: Token, trait: Event) -> Event:
        return Not(trait)

    def labelled_trait(self, label: Token) -> Event:
        return Labelled(str(self._whole(label)) if label.type == "INTEGER" else self.name(label))

    def number_trait(self, relation: Token, number: Token) -> Event:
        return NumberTrait(cast(Any, " ".join(relation.split()[-2:])), self._whole(number))

    def _marks(self, parts: tuple[Any, ...]) -> _Marks:
        labels = tuple(self.name(part) for part in parts if isinstance(part, Token))
        return _Marks(labels, parts[-1] if isinstance(parts[-1], Term) else None)

    def _whole(self, digits: Token) -> int:
        if not is_numeral(digits):
            raise self.error("limit", "this number has too many digits.", "Write one of fewer than 20.", digits)
        return int(digits)


def _finish(problem: Problem) -> Problem:
    from symbayes.read.draw_names import with_draws_resolved

    return with_draws_resolved(problem)


DIALECT = Dialect(
    grammars=("terms", "notation", "experiments"),
    starts=("experiment", *CORE.starts),
    builder=ExperimentBuilder,
    finish=_finish,
)
