"""Facts: constraints on one joint distribution."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from symbayes.errors import Span
from symbayes.model.events import Atom, Event, nested
from symbayes.model.layout import COMMA, Box, Fenced, Name, Sign, Words, joined, listed, row
from symbayes.model.node import Node, Style
from symbayes.model.terms import Term

Comparison = Literal["=", "<", "<=", ">", ">=", "!="]
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Statement(Node):
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)
    """The source text that it was read from."""


@dataclass(frozen=True)
class Fact(Statement):
    pass


@dataclass(frozen=True)
class Relation(Fact):
    """An equation or inequality. It also says that the condition of each probability in it is possible."""

    left: Term
    right: Term
    comparison: Comparison = "="

    def layout(self, style: Style) -> Box:
        return row(self.left.layout(style), self.sign(style), self.right.layout(style))

    def sign(self, style: Style) -> Sign:
        return Sign(_SIGNS.get(self.comparison, self.comparison) if style.typeset else self.comparison, "relation")


@dataclass(frozen=True)
class Variable(Fact):
    """The variable takes exactly one of these values."""

    name: str
    values: tuple[str, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(Atom(value, self.name) for value in self.values)

    def layout(self, style: Style) -> Box:
        values = joined(COMMA, map(Name, self.values))
        return row(Name(self.name), Sign("=", "relation"), Fenced(values, "{", "}"))


@dataclass(frozen=True)
class Partition(Fact):
    """Exactly one of the events happens."""

    events: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return row(event_list(self.events, style), Words(" partition the sample space"))


@dataclass(frozen=True)
class Exclusive(Fact):
    """At most one of the events happens."""

    events: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return row(event_list(self.events, style), Words(" are mutually exclusive"))


@dataclass(frozen=True)
class Exhaustive(Fact):
    """At least one of the events happens."""

    events: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return row(event_list(self.events, style), Words(" are exhaustive"))


@dataclass(frozen=True)
class Implies(Fact):
    cause: Event
    effect: Event

    def layout(self, style: Style) -> Box:
        return row(_outside(self.cause, style), Words(" implies "), _outside(self.effect, style))


@dataclass(frozen=True)
class Independent(Fact):
    """The events are mutually independent, given `given` if there is one.

    An Atom that bears the name of a variable stands for each of that variable's values: see Logic.independences.
    """

    events: tuple[Event, ...]
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        return row(event_list(self.events, style), Words(" are independent"), *self.condition(style))

    def condition(self, style: Style) -> tuple[Box, ...]:
        return () if self.given is None else (Words(" given "), _outside(self.given, style))


@dataclass(frozen=True)
class Edge(Fact):
    """An edge of a Bayesian network, between two events or variables."""

    family = "networks"
    parent: str
    child: str

    def layout(self, style: Style) -> Box:
        return row(Name(self.parent), Sign("→" if style.typeset else "->", "relation"), Name(self.child))


def event_list(events: tuple[Event, ...], style: Style) -> Box:
    return listed(_outside(event, style) for event in events)


def _outside(event: Event, style: Style) -> Box:
    """Outside P(...) a comma lists events, so it cannot also join them."""
    if isinstance(event, Atom):
        return event.operand(style)
    return nested(event, replace(style, conjunction="and") if style.conjunction == "," else style)
