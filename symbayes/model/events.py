"""Events: what a probability is the probability of."""

from __future__ import annotations

from dataclasses import dataclass

from symbayes.model.layout import COMMA, Box, Digits, Fenced, Name, Overline, Script, Sign, joined, row
from symbayes.model.node import Node, Style


@dataclass(frozen=True)
class Event(Node):
    """Any kind of event but Not, And and Or is indivisible to the general solver."""

    def operand(self, style: Style) -> Box:
        """The layout, in brackets unless it is one symbol."""
        return Fenced(self.layout(style))


@dataclass(frozen=True)
class Atom(Event):
    """A named event, or with `variable` the event that the variable takes this value."""

    name: str
    variable: str = ""

    def layout(self, style: Style) -> Box:
        if self._stands_alone(style):
            return Name(self.name)
        numeral = self.name.isascii() and self.name.isdigit()
        return row(Name(self.variable), Sign("=", "relation"), Digits(self.name) if numeral else Name(self.name))

    def operand(self, style: Style) -> Box:
        return self.layout(style) if self._stands_alone(style) else super().operand(style)

    def _stands_alone(self, style: Style) -> bool:
        return not self.variable or self.variable in style.bare


@dataclass(frozen=True)
class Not(Event):
    event: Event

    def layout(self, style: Style) -> Box:
        body = self.event.operand(style)
        match style.complement:
            case "bar":
                return Overline(self.event.layout(style)) if style.typeset else row(Sign("not", "prefix"), body)
            case "^c":
                return Script(body, above=Name("c"))
            case "'":
                return row(body, Sign("'", "postfix"))
            case prefix:
                return row(Sign(prefix, "prefix"), body)


@dataclass(frozen=True)
class And(Event):
    events: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return _connect(COMMA if style.conjunction == "," else Sign(style.conjunction), self.events, style)


@dataclass(frozen=True)
class Or(Event):
    events: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return _connect(Sign(style.disjunction), self.events, style)


def _connect(sign: Sign, events: tuple[Event, ...], style: Style) -> Box:
    return joined(sign, (nested(event, style) for event in events))


def nested(event: Event, style: Style) -> Box:
    """The layout of an event that stands among others."""
    return event.operand(style) if isinstance(event, And | Or) else event.layout(style)


def negate(event: Event) -> Event:
    return event.event if isinstance(event, Not) else Not(event)


def conjuncts(event: Event | None) -> tuple[Event, ...]:
    if isinstance(event, And):
        return tuple(part for inner in event.events for part in conjuncts(inner))
    return () if event is None else (event,)


def disjuncts(event: Event) -> tuple[Event, ...]:
    if isinstance(event, Or):
        return tuple(part for inner in event.events for part in disjuncts(inner))
    return (event,)


def all_of(first: Event, *others: Event | None) -> Event:
    """The conjunction, flat and without repeats. None stands for no condition."""
    parts = tuple(dict.fromkeys(part for event in (first, *others) for part in conjuncts(event)))
    return parts[0] if len(parts) == 1 else And(parts)


def any_of(first: Event, *others: Event) -> Event:
    parts = tuple(dict.fromkeys(part for event in (first, *others) for part in disjuncts(event)))
    return parts[0] if len(parts) == 1 else Or(parts)


def atoms(event: Event | None) -> list[Event]:
    """The indivisible events that an event is made of."""
    if isinstance(event, And | Or):
        return [atom for part in event.events for atom in atoms(part)]
    if isinstance(event, Not):
        return atoms(event.event)
    return [] if event is None else [event]
