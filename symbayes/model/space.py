"""What events mean: sets of cells in a sample space, held as the bits of an integer."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, or_

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.events import And, Atom, Event, Not, Or, all_of, atoms, conjuncts, negate
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Independent, Partition, Variable


@dataclass(frozen=True, eq=False)
class Group:
    """Atoms of which at most one happens, or if `exhaustive` exactly one. It is one axis of a sample space."""

    atoms: tuple[Event, ...]
    exhaustive: bool


class Logic:
    """Which events can happen together, by the structural facts alone."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = tuple(facts)
        self.variables = {fact.name: fact for fact in facts if isinstance(fact, Variable)}
        self._groups: dict[Event, Group] = {}
        self._certain: list[Event] = []
        for variable in self.variables.values():
            self._add_cases(variable.events, exhaustive=True)
        for fact in sorted(facts, key=lambda fact: not isinstance(fact, Partition)):
            match fact:
                case Partition(events) | Exclusive(events):
                    self._add_cases(events, exhaustive=isinstance(fact, Partition))
                case Exhaustive(events):
                    self._certain.append(Or(events))
                case Implies(cause, effect):
                    self._certain.append(Or((Not(cause), effect)))
        self._ties = [{self.axis(atom) for atom in atoms(event)} for event in self._certain]

    def axis(self, atom: Event) -> object:
        """A key that atoms share exactly when they are alternatives on one axis."""
        return self._groups.get(atom) or (isinstance(atom, Atom) and atom.variable) or atom

    def related_axes(self, events: Iterable[Event | None]) -> set[object]:
        """The axes of these events, and those that structural facts tie to them."""
        axes = {self.axis(atom) for event in events for atom in atoms(event)}
        return axes | {self.axis(atom) for event in self._tied_to(set(axes)) for atom in atoms(event)}

    def space(self, events: Iterable[Event | None]) -> Space:
        """The smallest sample space in which these events can be told apart. Cases that none mentions share a cell."""
        mentioned = [atom for event in events for atom in atoms(event)]
        certain = self._tied_to({self.axis(atom) for atom in mentioned})
        axes: dict[object, dict[Event, None]] = {}
        for atom in itertools.chain(mentioned, *map(atoms, certain)):
            axes.setdefault(self.axis(atom), {})[atom] = None
        groups = [
            Group(tuple(seen), isinstance(axis, Group) and axis.exhaustive and len(seen) == len(axis.atoms))
            for axis, seen in axes.items()
        ]
        return Space(groups, certain)

    def independences(self, fact: Independent) -> Iterator[Independent]:
        """The fact with each variable that it names replaced by each of its values."""
        for events, given in itertools.product(self._cases(fact.events), self.conditions(fact)):
            yield replace(fact, events=events, given=given)

    def conditions(self, fact: Independent) -> list[Event | None]:
        """Each condition under which the independence is said to hold."""
        return [all_of(*case) if case else None for case in self._cases(conjuncts(fact.given))]

    def sides(self, fact: Independent, event: Event) -> frozenset[int] | None:
        """Which of the independent events this one is built from, or None if it needs some other."""
        for index, side in enumerate(fact.events):
            of_variable = isinstance(event, Atom) and event.variable in self.variables and side == Atom(event.variable)
            if of_variable or side in (event, negate(event)):
                return frozenset({index})
        parts = (event.event,) if isinstance(event, Not) else event.events if isinstance(event, And | Or) else ()
        found = [sides for part in parts if (sides := self.sides(fact, part)) is not None]
        return frozenset().union(*found) if parts and len(found) == len(parts) else None

    def _cases(self, events: tuple[Event, ...]) -> Iterator[tuple[Event, ...]]:
        named = [self.variables.get(e.name) if isinstance(e, Atom) and not e.variable else None for e in events]
        options = [variable.events if variable else (event,) for event, variable in zip(events, named, strict=True)]
        if math.prod(map(len, options)) > limits.SPACE_CELLS // 64:
            raise SymbayesError("limit", "An independence is about too many variables. Write it as a network: A -> B.")
        return itertools.product(*options)

    def _add_cases(self, events: tuple[Event, ...], exhaustive: bool) -> None:
        distinct = len(set(events)) == len(events)
        axes = {self.axis(event) for event in events}
        indivisible = distinct and not any(isinstance(event, Not | And | Or) for event in events)
        declared = isinstance(events[0], Atom) and events[0].variable in self.variables
        if indivisible and (axes == set(events) or (declared and events[0] not in self._groups)):
            self._groups.update(dict.fromkeys(events, Group(events, exhaustive)))
            return
        if not (indivisible and len(axes) == 1):
            self._certain += [Not(And(pair)) for pair in itertools.combinations(events, 2)]
        if exhaustive:
            self._certain.append(Or(events))

    def _tied_to(self, axes: set[object]) -> list[Event]:
        """The constraints that reach these axes, directly or through each other."""
        tied: dict[int, Event] = {}
        while fresh := [i for i, tie in enumerate(self._ties) if i not in tied and not tie.isdisjoint(axes)]:
            for index in fresh:
                tied[index] = self._certain[index]
                axes |= self._ties[index]
        return list(tied.values())


class Space:
    """A finite sample space. Bit i of a mask says whether cell i is in the event."""

    def __init__(self, groups: list[Group], certain: Iterable[Event]) -> None:
        self.groups = groups
        self._sizes = [len(group.atoms) + (not group.exhaustive) for group in groups]
        self.size = math.prod(self._sizes)
        if self.size > limits.SPACE_CELLS:
            raise SymbayesError(
                "limit",
                f"These events combine in more than {limits.SPACE_CELLS:,} ways. Say which of them partition the "
                "sample space, or write the problem as a network (A -> B).",
            )
        self._masks: dict[Event | None, int] = {}
        stride = 1
        for group, size in zip(groups, self._sizes, strict=True):
            first = _repeated((1 << stride) - 1, stride * size, self.size)
            self._masks.update({atom: first << (index * stride) for index, atom in enumerate(group.atoms)})
            stride *= size
        self.everything = (1 << self.size) - 1
        self.everything = reduce(and_, map(self.mask, certain), self.everything)

    def mask(self, event: Event | None) -> int:
        """The possible cells in which the event happens. None is the certain event."""
        match event:
            case None:
                return self.everything
            case Not(inner):
                return self.everything & ~self.mask(inner)
            case And(parts):
                return reduce(and_, map(self.mask, parts), self.everything)
            case Or(parts):
                return reduce(or_, map(self.mask, parts), 0)
        return self._masks[event] & self.everything

    def cell(self, index: int) -> Event:
        """The event that is exactly this cell."""
        parts: list[Event] = []
        for group, size in zip(self.groups, self._sizes, strict=True):
            index, case = divmod(index, size)
            parts += group.atoms[case : case + 1] or map(Not, group.atoms)
        return all_of(*parts)


def cells(mask: int) -> Iterator[int]:
    """The indices of the cells in a mask."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _repeated(pattern: int, period: int, length: int) -> int:
    while period < length:
        pattern |= pattern << period
        period *= 2
    return pattern & ((1 << length) - 1)
