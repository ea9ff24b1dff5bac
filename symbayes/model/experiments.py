"""Experiments as they are written: collections, draws from them, and events about the draws.

procedure.py says what they mean. A trait, such as "red or even", is an Event built from Labelled and NumberTrait.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import sympy
from sympy import Expr

from symbayes.errors import SymbayesError
from symbayes.model.events import Atom, Event, nested
from symbayes.model.facts import Comparison, Fact
from symbayes.model.layout import COMMA, Box, Digits, Fenced, Name, Row, Script, Sign, Words, applied, joined, row
from symbayes.model.node import Node, Style
from symbayes.model.terms import Lookup, Sym, Term, integer

MOST_DRAWS = 5_000
READY_MADE = ("die", "coin", "deck")
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Stock(Node):
    """Things that are alike: `count` of them, or one outcome with this `chance`. With `last`, a run of numbers."""

    labels: tuple[str, ...]
    count: int = 1
    chance: Term | None = None
    last: int | None = None

    def layout(self, style: Style) -> Box:
        return self.listed(style, counted=True)

    def listed(self, style: Style, counted: bool) -> Box:
        body: Box = joined(Words(" "), map(_label, self.labels))
        if self.last is not None:
            body = row(body, Words(" to "), _number(self.last))
        if self.chance is not None:
            return row(body, Words(" "), Fenced(self.chance.layout(style)))
        numbered = is_numeral(self.labels[0])
        if self.count == 1 and (numbered or not counted):
            return body
        return row(_number(self.count), Words(" marked " if numbered else " "), body)


@dataclass(frozen=True)
class Collection(Fact):
    """A bag of things, or if `endless` something like a die, which gives an outcome afresh at every trial."""

    family = "experiments"
    name: str
    stocks: tuple[Stock, ...]
    endless: bool = False

    def layout(self, style: Style) -> Box:
        counted = not self.endless or any(stock.count != 1 for stock in self.stocks)
        stocks = joined(Words(", "), (stock.listed(style, counted) for stock in self.stocks))
        return row(Name(self.name), Words(" gives " if self.endless else " holds "), stocks)


@dataclass(frozen=True)
class DrawSource(Node):
    """A collection, or a variable whose values are collections."""

    name: str
    when: Event | None = None

    def layout(self, style: Style) -> Box:
        name = Words(f"a {self.name}") if self.name in READY_MADE else Name(self.name)
        return name if self.when is None else row(name, _if(self.when, style))


@dataclass(frozen=True)
class Drawing(Fact):
    """`count` draws, or with None as many as are needed, from the first source whose condition holds."""

    family = "experiments"
    name: str
    count: int | None
    sources: tuple[DrawSource, ...]
    replaced: bool | None = None
    """None where it is not said, as for one draw, which is kept out, or for a die."""
    noun: Literal["draw", "roll", "toss", "spin", "trial"] = "draw"

    def layout(self, style: Style) -> Box:
        noun = self.noun if self.count == 1 else self.noun + ("es" if self.noun == "toss" else "s")
        link = "from " if self.noun == "draw" else "of "
        manner = {None: "", True: " with replacement", False: " without replacement"}[self.replaced]
        sources = joined(Words(f", {link}"), (source.layout(style) for source in self.sources))
        size = Words("repeated") if self.count is None else _number(self.count)
        head = row(Name(self.name), Sign("=", "relation"), size)
        if len(self.sources) == 1 and self.sources[0].when is None:
            return row(head, Words(f" {noun} {link}"), sources, *[Words(manner)] * bool(manner))
        ending = [Words(" otherwise")] * (self.sources[-1].when is None)
        return row(head, Words(f" {noun}{manner} {link}"), sources, *ending)


@dataclass(frozen=True)
class Placing(Fact):
    """Puts the things of an earlier drawing, or new ones, into a collection."""

    family = "experiments"
    target: str
    drawing: str = ""
    stocks: tuple[Stock, ...] = ()
    when: Event | None = None

    def layout(self, style: Style) -> Box:
        new = joined(Words(", "), (stock.layout(style) for stock in self.stocks))
        condition = () if self.when is None else (_if(self.when, style),)
        things = Name(self.drawing) if self.drawing else new
        return row(Words("Put "), things, Words(" in "), Name(self.target), *condition)


@dataclass(frozen=True)
class EventName(Fact):
    """A short name for an event about draws."""

    family = "experiments"
    name: Atom
    event: Event

    def layout(self, style: Style) -> Box:
        return row(self.name.layout(style), Words(" means "), self.event.layout(_in_words(style)))


@dataclass(frozen=True)
class Labelled(Event):
    """The trait of bearing a label. A number may also be even, odd, prime or square."""

    label: str

    def layout(self, style: Style) -> Box:
        return _label(self.label)

    def operand(self, style: Style) -> Box:
        return self.layout(style)


@dataclass(frozen=True)
class NumberTrait(Event):
    relation: Literal["above", "below", "at least", "at most", "multiple of"]
    number: int

    def layout(self, style: Style) -> Box:
        return row(Words(f"{self.relation} "), _number(self.number))


@dataclass(frozen=True)
class DrawRange(Node):
    """X for all the draws of X, X2 for the second, or with `through` X2 to X5."""

    name: str
    through: str = ""

    def layout(self, style: Style) -> Box:
        return row(Name(self.name), Words(" to "), Name(self.through)) if self.through else Name(self.name)


@dataclass(frozen=True)
class Statistic(Node):
    """A number that the draws decide. "value" is the number on one draw."""

    function: Literal["value", "count", "sum", "product", "max", "min", "distinct"]
    draws: tuple[DrawRange, ...]
    trait: Event | None = None
    """What is counted. For "distinct", the suit, rank or colour of a card."""

    def layout(self, style: Style) -> Box:
        draws = joined(COMMA, (draw.layout(style) for draw in self.draws))
        if self.function == "value":
            return draws
        inside = draws if self.trait is None else row(self.trait.layout(_in_words(style)), Words(" in "), draws)
        return applied(self.function, inside)


@dataclass(frozen=True)
class Addend(Node):
    """A multiple of a statistic, or with none a whole number."""

    coefficient: int
    statistic: Statistic | None = None


@dataclass(frozen=True)
class DrawEvent(Event):
    family = "experiments"


@dataclass(frozen=True)
class DrawIs(DrawEvent):
    """One draw has the trait, or a statistic has it: X1 is red, sum(X) is even."""

    subject: Statistic
    trait: Event

    def layout(self, style: Style) -> Box:
        return row(self.subject.layout(style), Words(" is "), nested(self.trait, _in_words(style)))


@dataclass(frozen=True)
class DrawComparison(DrawEvent):
    left: tuple[Addend, ...]
    comparison: Comparison
    right: tuple[Addend, ...]

    def layout(self, style: Style) -> Box:
        return row(_sum(self.left, style), _sign(self.comparison, style), _sum(self.right, style))


@dataclass(frozen=True)
class FirstSuccess(DrawEvent):
    """Compares the place of the first draw that has the trait. If none has, that is later than any place."""

    trait: Event
    drawing: str
    comparison: Comparison
    place: int

    def layout(self, style: Style) -> Box:
        first = applied("first", row(self.trait.layout(_in_words(style)), Words(" in "), Name(self.drawing)))
        return row(first, _sign(self.comparison, style), _number(self.place))


@dataclass(frozen=True)
class IndexedSum(Term):
    """The sum of the body as the index runs from `low` to `high`."""

    index: str
    low: int
    high: int
    body: Term

    @cached_property
    def _value(self) -> Expr:
        if self.high - self.low > MOST_DRAWS or any(self.body.find(IndexedSum)):
            raise SymbayesError("limit", f"A sum may have at most {MOST_DRAWS:,} terms.")
        return sympy.Add(*(self.term(number).value() for number in range(self.low, self.high + 1)))

    def term(self, number: int) -> Term:
        index = Sym(self.index)
        return self.body.rewrite(lambda node: integer(number) if node == index else None)

    def value(self, lookup: Lookup | None = None) -> Expr:
        return self._value

    def layout(self, style: Style) -> Box:
        start = row(Name(self.index), Sign("=", "relation"), _number(self.low))
        return row(Script(Sign("Σ", "function"), start, _number(self.high), limits=True), self.body.layout(style))


@dataclass(frozen=True)
class FavourableOutcomes(Node):
    """The outcomes in an event, each as the label of every draw that the event is about, in order."""

    outcomes: tuple[tuple[str, ...], ...]

    def boxes(self) -> list[Box]:
        labels = [joined(COMMA, map(_label, outcome)) for outcome in self.outcomes]
        return [Fenced(box) if len(self.outcomes[0]) > 1 else box for box in labels]


def is_numeral(label: str) -> bool:
    digits = label.removeprefix("-")
    return digits.isascii() and digits.isdigit() and len(digits) < 20


def measured(statistic: Statistic, comparison: Comparison, number: int) -> DrawComparison:
    return DrawComparison((Addend(1, statistic),), comparison, (Addend(number),))


def draw_is(name: str, trait: Event) -> DrawIs:
    return DrawIs(Statistic("value", (DrawRange(name),)), trait)


def _in_words(style: Style) -> Style:
    return replace(style, complement="not", conjunction="and", disjunction="or")


def _if(condition: Event, style: Style) -> Box:
    return row(Words(" if "), condition.layout(_in_words(style)))


def _label(label: str) -> Box:
    return _number(int(label)) if is_numeral(label) else Name(label)


def _number(number: int) -> Box:
    return row(Sign("-", "prefix"), Digits(str(-number))) if number < 0 else Digits(str(number))


def _sign(comparison: Comparison, style: Style) -> Sign:
    return Sign(_SIGNS.get(comparison, comparison) if style.typeset else comparison, "relation")


def _sum(addends: tuple[Addend, ...], style: Style) -> Box:
    boxes: list[Box] = []
    for addend in addends:
        size = abs(addend.coefficient) if boxes else addend.coefficient
        boxes += [Sign("-" if addend.coefficient < 0 else "+")] * bool(boxes)
        if addend.statistic is None:
            boxes.append(_number(size))
        else:
            boxes += [*([] if size == 1 else [_number(size), Sign("·")]), addend.statistic.layout(style)]
    return Row(tuple(boxes))
