"""Events that relate the draws to each other: the same, a sum, more of one kind, the first success."""

from dataclasses import replace
from typing import Any

from symbayes.model.events import And, Event, Not, all_of, any_of, negate
from symbayes.model.experiments import (
    Addend,
    DrawComparison,
    DrawIs,
    DrawRange,
    FirstSuccess,
    Labelled,
    NumberTrait,
    Statistic,
    draw_is,
    is_numeral,
    measured,
)
from symbayes.model.facts import Comparison
from symbayes.model.things import ASPECTS, SUITS
from symbayes.read.experiments.traits import Amount, Label, Said, Subject, Traits, fitting
from symbayes.read.experiments.words import Word

_SIGNS: dict[str, Comparison] = {"above": ">", "below": "<", "at least": ">=", "at most": "<="}
_NUMBERED = Label(Labelled("even"))
"""A trait that picks out the drawings whose things are numbers."""
_LONGEST_PATTERN = 20
_CARD_ASPECTS = {
    "suit": "suit",
    "rank": "rank",
    "valu": "rank",
    "denomin": "rank",
    "color": "colour",
    "colour": "colour",
}


class Patterns(Traits):
    def _card_aspect(self, stem: str) -> str | None:
        is_deck = all(len(thing) > 2 and thing[1] in SUITS for drawn in self._pool(None) for thing in drawn.things)
        return _CARD_ASPECTS.get(stem) if is_deck else None

    def _variety(self, parts: tuple[Any, ...], all_differ: bool) -> Said | None:
        subject = next((part for part in parts if isinstance(part, Subject)), Subject("all"))
        aspect = next((part.stem for part in parts if isinstance(part, Word)), "")
        names, pool = self._draws(subject, None), self._pool(None)
        things = {thing for drawn in pool for thing in drawn.things}
        of_cards = self._card_aspect(aspect)
        kinds = len({thing[ASPECTS[of_cards]] for thing in things} if of_cards else things)
        if len(names) < 2 or not (of_cards or aspect in self.scene.aspects) or (all_differ and len(names) > kinds):
            return None
        draws = self._all(None) if subject.kind == "all" else tuple(map(DrawRange, names))
        statistic = Statistic("distinct", draws, Labelled(of_cards) if of_cards else None)
        both = any(word.text == "both" for word in self.words[self.start : self.end])
        if both and len(names) != 2:
            return None
        return Said(measured(statistic, "=", len(names) if all_differ else 1), max(subject.numbers, default=2 * both))

    def on_alike(self, *parts: Any) -> Said | None:
        is_loose = self._texts[-1].startswith("match") and self._size(None) > 2  # two of three may match
        return None if is_loose else self._variety(parts, all_differ=False)

    def on_unlike(self, *parts: Any) -> Said | None:
        return self._variety(parts, all_differ=True)

    def on_double(self) -> Said | None:
        return self._variety((Subject("all", (2,)),), False) if all(d.kind == "die" for d in self._pool(None)) else None

    def on_no_double(self) -> Said | None:
        said = self.on_double()
        return Said(negate(said.event), said.size) if said else None

    def on_statistic(self, *parts: Any) -> Said | None:
        *counts, label = parts
        words = [word.text for word in self.words[self.start : self.end]]
        size, stated = (
            self._size(_NUMBERED),
            {count.number for count in counts} | {2} & {2 * ("both" in words)},
        )
        if size < 2 or stated - {size} or fitting(label.trait, self._pool(_NUMBERED)[0]) is None:
            return None
        statistic = Statistic("product" if "product" in words else "sum", self._all(_NUMBERED))
        return Said(tested(statistic, label.trait), size if stated else 0)

    def on_extreme(self, *parts: Any) -> Said | None:
        *counts, label = parts
        if self._size(label) < 2 or any(count.number != self._size(label) for count in counts):
            return None
        is_least = self.words[self.start].text in ("minimum", "smallest", "smaller", "lowest")
        return Said(tested(Statistic("min" if is_least else "max", self._all(label)), label.trait))

    def on_more_than(self, first: Label, second: Label) -> Said | None:
        counts = self._counts(first, second)
        return Said(DrawComparison((Addend(1, counts[0]),), ">", (Addend(1, counts[1]),))) if counts else None

    def on_first_success(self, label: Label, place: Word) -> Said | None:
        pool = self._pool(label)
        if len(pool) != 1 or not 1 < place.number <= self.sizes[pool[0]]:
            return None
        return Said(FirstSuccess(label.trait, pool[0].name, "=", place.number), place.number)

    def on_first_success_after(self, place: Word, label: Label) -> Said | None:
        return self.on_first_success(label, place)

    def on_compared(self, first: Word, _: Word, second: Word) -> Said | None:
        names = self._draws(Subject("these", (first.number, second.number)), _NUMBERED)
        if len(set(names)) != 2:
            return None
        left, right = ((Addend(1, Statistic("value", (DrawRange(name),))),) for name in names)
        is_above = self.matches("is_above", self.start + 1)
        return Said(DrawComparison(left, ">" if is_above else "<", right), max(first.number, second.number))

    def on_later_success(self, count: Word, label: Label, place: Word) -> Said | None:
        """ "The third six comes on the tenth roll"."""
        pool = self._pool(label)
        if len(pool) != 1 or not 1 < count.number < place.number <= self.sizes[pool[0]] or not self._is_whole:
            return None
        name = pool[0].name
        earlier = Statistic("count", (DrawRange(f"{name}1", f"{name}{place.number - 1}"),), label.trait)
        event = all_of(measured(earlier, "=", count.number - 1), draw_is(f"{name}{place.number}", label.trait))
        return Said(event, place.number)

    def on_success_by(self, label: Label, place: Word) -> Said | None:
        said = self.on_first_success(label, place)
        return (
            Said(FirstSuccess(label.trait, self._pool(label)[0].name, "<=", place.number), said.size) if said else None
        )

    def _counts(self, first: Label, second: Label) -> tuple[Statistic, Statistic] | None:
        """How many there are of each of two kinds."""
        if (
            self._size(first) < 2
            or self._pool(first) != self._pool(second)
            or self._things(first) & self._things(second)
        ):
            return None
        return Statistic("count", self._all(first), first.trait), Statistic("count", self._all(second), second.trait)

    def on_as_many(self, first: Label, second: Label) -> Said | None:
        counts = self._counts(first, second)
        return Said(DrawComparison((Addend(1, counts[0]),), "=", (Addend(1, counts[1]),))) if counts else None

    def on_so_many_more(self, amount: Amount, first: Label, second: Label) -> Said | None:
        counts = self._counts(first, second)
        return _difference(*counts, amount.test) if counts else None

    def on_parity(self, label: Label) -> Said | None:
        count, parity = Statistic("count", self._all(label), label.trait), "odd" if "odd" in self._texts else "even"
        return Said(DrawIs(count, Labelled(parity))) if self._size(label) > 1 else None

    def on_majority(self, label: Label) -> Said | None:
        count, size = Statistic("count", self._all(label), label.trait), self._size(label)
        return Said(measured(count, ">", size // 2)) if size > 1 else None

    def on_difference(self, *parts: Any) -> Said | None:
        *counts, amount = parts
        if self._size(_NUMBERED) != 2 or any(count.number != 2 for count in counts):
            return None
        draws = self._all(_NUMBERED)
        return _difference(Statistic("max", draws), Statistic("min", draws), amount.test)

    def on_alternating(self, *labels: Label) -> Said | None:
        kinds, names = (
            sorted({thing for drawn in self._pool(None) for thing in drawn.things}),
            self._names(self._pool(None)),
        )
        if len(kinds) != 2 or not 1 < self._size(None) <= _LONGEST_PATTERN or (labels and not self._counts(*labels)):
            return None
        traits = [all_of(*map(Labelled, kind)) for kind in kinds]
        orders = (all_of(*(draw_is(name, traits[at % 2]) for at, name in enumerate(names, start))) for start in (0, 1))
        return Said(any_of(*orders))

    def on_two_alike(self, count: Word, *aspect: Word) -> Said | None:
        """ "Exactly two", "at least two" or "no two" are the same."""
        size, unlike = self._size(None), self._variety(aspect, all_differ=True)
        if count.number != 2 or size < 3 or unlike is None:
            return None
        comparisons: dict[str, tuple[Comparison, int]] = {
            "exactly": ("=", size - 1),
            "at": ("<", size),
            "no": ("=", size),
        }
        is_ambiguous = self._texts[0] == "exactly" and size > 3  # two pairs may count, or not
        return (
            None if is_ambiguous else Said(measured(next(unlike.event.find(Statistic)), *comparisons[self._texts[0]]))
        )

    def on_pair_of_cards(self) -> Said | None:
        return self._variety((Subject("all", (2,)), replace(self.words[self.start], text="rank")), all_differ=False)

    @property
    def _is_whole(self) -> bool:
        return self.end - self.start == len(self.words)


def comparison_in(test: Event) -> tuple[Comparison, int] | None:
    match test:
        case Labelled(label) if is_numeral(label):
            return "=", int(label)
        case NumberTrait(relation, number) if relation in _SIGNS:
            return _SIGNS[relation], number
    return None


def _difference(larger: Statistic, smaller: Statistic, test: Event) -> Said | None:
    left, comparison = (Addend(1, larger), Addend(-1, smaller)), comparison_in(test)
    return Said(DrawComparison(left, comparison[0], (Addend(comparison[1]),))) if comparison else None


def tested(statistic: Statistic, test: Event) -> Event:
    if comparison := comparison_in(test):
        return measured(statistic, *comparison)
    match test:
        case And(parts):
            return all_of(*(tested(statistic, part) for part in parts))
        case Not(inner):
            return Not(tested(statistic, inner))
    return DrawIs(statistic, test)
