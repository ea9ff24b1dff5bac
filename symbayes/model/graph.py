"""What a Bayesian network means: its variables, their tables, and events as sets of their values."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

import sympy
from sympy import Expr

from symbayes.model.algebra import same
from symbayes.model.events import And, Atom, Event, Not, Or, all_of, atoms, negate
from symbayes.model.node import Node
from symbayes.model.terms import Num, Term

SMALL = 10
"""The most variables in a network whose eliminations are written out in full."""

World: TypeAlias = Mapping[str, int]
"""For each of some variables, the index of the case that it is in."""
Array: TypeAlias = Any
"""A NumPy array of Python integers or of polynomials, with an axis for each variable of a factor."""


@dataclass(frozen=True, eq=False)
class Family:
    """A variable with its parents and its table. An event A is a variable whose cases are A and not A."""

    name: str
    cases: tuple[Event, ...]
    parents: tuple[str, ...]
    rows: tuple[tuple[Term, ...], ...] = ()
    """One for each combination of the parents' cases, the last parent changing fastest."""

    @cached_property
    def members(self) -> tuple[str, ...]:
        return (*self.parents, self.name)


class Structure:
    """The variables and edges. Raises graphlib.CycleError, which is a ValueError."""

    def __init__(self, families: Sequence[Family]) -> None:
        self.families = {family.name: family for family in families}
        if len(self.families) < len(families) or any(len({*f.members}) < len(f.members) for f in families):
            raise ValueError("a variable is named twice")
        order = TopologicalSorter({family.name: family.parents for family in families}).static_order()
        self.rank = {name: index for index, name in enumerate(order)}
        self.sizes = {name: len(self[name].cases) for name in self.rank}
        self.children: dict[str, list[str]] = {name: [] for name in self.families}
        for family in families:
            for parent in family.parents:
                self.children[parent].append(family.name)
        self.places: dict[Event, tuple[str, int]] = {
            case: (family.name, index)
            for family in families
            for index, case in enumerate(family.cases)
            if isinstance(case, Atom)
        }

    def __getitem__(self, name: str) -> Family:
        return self.families[name]

    def variable(self, atom: Event) -> str:
        """The variable that an atom is a case of, or that it names. KeyError if there is none."""
        if atom in self.places:
            return self.places[atom][0]
        if isinstance(atom, Atom) and not atom.variable and atom.name in self.families:
            return atom.name
        raise KeyError(atom)

    def knows(self, node: Node) -> bool:
        """Whether each of its atoms is a case of a variable, or names one."""
        return all(a in self.places or (not a.variable and a.name in self.families) for a in node.find(Atom))

    def cells(self, names: Iterable[str]) -> int:
        return math.prod(map(self.sizes.__getitem__, names))

    def variables(self, *events: Event | None) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.variable(atom) for event in events for atom in atoms(event)))

    def ancestry(self, names: Iterable[str]) -> tuple[str, ...]:
        """These variables and their ancestors, parents first."""
        found = set(names)
        pending = list(found)
        while pending:
            for parent in self.families[pending.pop()].parents:
                if parent not in found:
                    found.add(parent)
                    pending.append(parent)
        return tuple(sorted(found, key=self.rank.__getitem__))

    def holds(self, event: Event, world: World) -> bool:
        if isinstance(event, Not):
            return not self.holds(event.event, world)
        if isinstance(event, And | Or):
            return (all if isinstance(event, And) else any)(self.holds(part, world) for part in event.events)
        name, index = self.places[event]
        return world[name] == index

    def is_observation(self, condition: Event) -> bool:
        """Whether it leaves one variable a single case, as a variable's name does in an independence."""
        if len(self.variables(condition)) > 1:
            return False
        return isinstance(condition, Atom) or len(self.allowed(condition)[1]) == 1

    def event(self, names: Sequence[str], world: World) -> Event:
        """That these variables are as in the world."""
        return all_of(*(self[name].cases[world[name]] for name in names))

    def allowed(self, event: Event) -> tuple[str, tuple[int, ...]]:
        """The one variable that an event is about, and the cases in which it happens. ValueError if it has several."""
        if place := self.places.get(event):
            return place[0], (place[1],)
        (name,) = self.variables(event)
        return name, tuple(index for index in range(self.sizes[name]) if self.holds(event, {name: index}))


class Graph(Structure):
    """A network whose tables are full and whose rows sum to 1. ValueError otherwise."""

    def __init__(self, families: Sequence[Family]) -> None:
        super().__init__(families)
        self._values: dict[str, list[Expr]] = {}
        self._arrays: dict[str, tuple[Array, int]] = {}
        for family in families:
            rows = [[entry.value() for entry in row] for row in family.rows]
            full = len(rows) == math.prod(self.sizes[parent] for parent in family.parents)
            if not full or not all(len(row) == len(family.cases) and _is_distribution(row) for row in rows):
                raise ValueError(f"the table of {family.name} is not a conditional distribution")
            self._values[family.name] = [value for row in rows for value in row]
        self.with_zeros = {name for name, values in self._values.items() if any(v is sympy.S.Zero for v in values)}
        self.is_numeric = all(value.is_Rational for values in self._values.values() for value in values)

    @cached_property
    def has_decimals(self) -> bool:
        entries = (entry for family in self.families.values() for row in family.rows for entry in row)
        return any(not number.text.isdigit() for entry in entries for number in entry.find(Num))

    def prepare(self) -> None:
        """Make a large network's arrays now, so that no query has to."""
        for name in self.families if len(self.families) > SMALL else ():
            self.weights(name)

    def entry(self, name: str, world: World) -> Term:
        family, index = self[name], 0
        for parent in family.parents:
            index = index * self.sizes[parent] + world[parent]
        return family.rows[index][world[name]]

    def weights(self, name: str) -> tuple[Array, int]:
        """A table over its family's members as numerators, and their common denominator."""
        if name not in self._arrays:
            import numpy

            values = self._values[name]
            scale = math.lcm(*(int(value.q) for value in values)) if self.is_numeric else 1
            array = numpy.empty(len(values), dtype=object)
            for index, value in enumerate(values):
                array[index] = int(value.p) * scale // int(value.q) if self.is_numeric else self._polynomials[value]
            self._arrays[name] = array.reshape([self.sizes[member] for member in self[name].members]), scale
        return self._arrays[name]

    def scale(self, name: str) -> int:
        return self.weights(name)[1]

    def probability(self, weight: Any, names: Iterable[str]) -> Expr:
        """The value of a sum of products of weights, with one from the table of each of these variables."""
        if self.is_numeric or isinstance(weight, int):
            return sympy.Rational(weight, math.prod(map(self.scale, names)))
        return weight.as_expr()

    @cached_property
    def _polynomials(self) -> dict[Expr, Any]:
        values = list(dict.fromkeys(value for values in self._values.values() for value in values))
        return dict(zip(values, sympy.sring(values, field=True)[1], strict=True))


def _is_distribution(row: list[Expr]) -> bool:
    return same(sum(row, sympy.S.Zero), sympy.S.One) and not any(map(is_negative, row))


def is_negative(value: Expr) -> bool:
    """SymPy's own test is slow for a fraction that it has not met."""
    return bool(value.p < 0 if value.is_Rational else value.is_negative)


class Slice:
    """A network with evidence put in. A variable that is left one case is fixed, and is in the scope of no factor."""

    def __init__(self, graph: Graph, evidence: Iterable[Event]) -> None:
        self.graph = graph
        self.restricted: dict[str, tuple[int, ...]] = {}
        for name, cases in map(graph.allowed, evidence):
            earlier = self.restricted.get(name)
            self.restricted[name] = cases if earlier is None else tuple(case for case in cases if case in earlier)
        self.fixed = {name: cases[0] for name, cases in self.restricted.items() if len(cases) == 1}
        self.sizes = graph.sizes | {name: len(cases) for name, cases in self.restricted.items()}

    def cases(self, name: str) -> Sequence[int]:
        return self.restricted.get(name, range(self.sizes[name]))

    def cells(self, names: Iterable[str]) -> int:
        return math.prod(map(self.sizes.__getitem__, names))

    def worlds(self, names: Sequence[str]) -> Iterator[World]:
        """Each combination of the variables' cases, the last changing fastest, together with what is fixed."""
        for cases in itertools.product(*map(self.cases, names)):
            yield self.fixed | dict(zip(names, cases, strict=True))

    def scope(self, name: str) -> tuple[str, ...]:
        members = self.graph.families[name].members
        return tuple(itertools.filterfalse(self.fixed.__contains__, members))

    def may_vanish(self, name: str) -> bool:
        """Whether the evidence about a variable meets a 0 in its table."""
        if name not in self.restricted:
            return False
        return not self.sizes[name] or (name in self.graph.with_zeros and not all(self.weights(name).flat))

    def weights(self, name: str) -> Array:
        """The numerators of a variable's table, over its scope."""
        array, members = self.graph.weights(name)[0], self.graph.families[name].members
        if self.restricted.keys().isdisjoint(members):
            return array
        array = array[(*[self.fixed.get(member, slice(None)) for member in members], ...)]
        for axis, member in enumerate(self.scope(name) if len(self.fixed) < len(self.restricted) else ()):
            if member in self.restricted:
                array = array.take(self.restricted[member], axis)
        return array


def requirements(event: Event | None) -> tuple[Event, ...]:
    """The event as a conjunction, with not (A or B) opened up."""
    match event:
        case And(parts):
            return tuple(inner for part in parts for inner in requirements(part))
        case Not(Or(parts)):
            return tuple(inner for part in parts for inner in requirements(negate(part)))
        case Not(Not(inner)):
            return requirements(inner)
    return () if event is None else (event,)
