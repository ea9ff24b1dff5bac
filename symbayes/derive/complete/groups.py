"""Splits facts into groups that share no event and no symbol, so that each has a small sample space of its own."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Independent, Partition, Relation, Variable
from symbayes.model.node import Node
from symbayes.model.space import Logic
from symbayes.model.terms import Prob, Quantity, Sym, total

STRUCTURAL = Variable | Partition | Exclusive | Exhaustive | Implies
_MOST_AXES_TO_COMBINE = 5


@dataclass(eq=False)
class Group:
    facts: dict[Fact, None] = field(default_factory=dict)
    atoms: dict[Event, None] = field(default_factory=dict)
    """Those that its sample space has to tell apart."""


def is_understood(fact: Fact) -> bool:
    if isinstance(fact, Relation):
        return all(isinstance(quantity, Prob) for quantity in fact.find(Quantity))
    return isinstance(fact, STRUCTURAL | Independent)


class Groups:
    """Independence with no condition joins nothing: distributions of separate groups can always be independent."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)
        self.logic = Logic(self.facts)
        self._leader: dict[object, object] = {}
        parts = [(fact, *part) for fact in self.facts for part in self._parts(fact)]
        for _, _, keys in parts:
            for key in keys:
                self._leader[self._find(key)] = self._find(keys[0])
        self.names = {key.name for _, _, keys in parts for key in keys if isinstance(key, Sym)}
        self.names.update(atom.name for _, found, _ in parts for atom in found if isinstance(atom, Atom))
        self._groups: dict[object, Group] = {}
        for fact, found, keys in parts:
            group = self._groups.setdefault(self._find(keys[0]), Group())
            group.facts[fact] = None
            group.atoms.update(dict.fromkeys(() if isinstance(fact, STRUCTURAL) else found))
        for _, found, keys in parts:
            group = self._groups[self._find(keys[0])]
            group.atoms = group.atoms or dict.fromkeys(found[:1])
        self._order = {group: number for number, group in enumerate(self._groups.values())}

    def __iter__(self) -> Iterator[Group]:
        return iter(self._order)

    def touched_by(self, node: Node) -> tuple[Group, ...]:
        found = (self._groups.get(self._find(key)) for key in self._keys(self.atoms_of(node), node))
        return tuple(sorted({group for group in found if group}, key=self._order.__getitem__))

    def axes_of(self, node: Node) -> frozenset[object]:
        return frozenset(map(self.logic.axis, self.atoms_of(node)))

    def near(self, node: Node) -> Group:
        """The facts that are about the node's own events only: what can be used of a group that is too large."""
        axes = self.axes_of(node)
        sizes = range(1, len(axes) + 1) if len(axes) <= _MOST_AXES_TO_COMBINE else (1, len(axes))
        subsets = (frozenset(subset) for size in sizes for subset in itertools.combinations(axes, size))
        relations = sorted(pair for subset in subsets for pair in self._relations.get(subset, ()))
        facts: list[Fact] = [relation for _, relation in relations]
        found = dict.fromkeys(atom for part in (node, *facts) for atom in self.atoms_of(part))
        return Group(dict.fromkeys([*facts, *self._structure]), found)

    def neighbourhoods(self, group: Group) -> Iterator[Node]:
        """For `near`: each relation, and then the few that meet at each event."""
        relations = {self.axes_of(fact): fact for fact in group.facts if isinstance(fact, Relation)}
        meeting = defaultdict(list)
        for axes in (axes for axes in relations if len(axes) > 1):
            for axis in axes:
                meeting[axis].append(axes)
        yield from (fact for axes, fact in relations.items() if len(axes) > 1 or not axes <= meeting.keys())
        stars = {}
        for overlapping in meeting.values():
            unions = itertools.accumulate(overlapping, lambda first, second: first | second)
            few = list(itertools.takewhile(lambda axes: len(axes) <= _MOST_AXES_TO_COMBINE, unions))
            if few and few[-1] not in relations:
                stars[few[-1]] = [relations[axes] for axes in overlapping[: len(few)]]
        for star in stars.values():
            yield total(prob for fact in star for prob in fact.find(Prob))

    @cached_property
    def _relations(self) -> dict[frozenset[object], list[tuple[int, Relation]]]:
        relations = defaultdict(list)
        for number, fact in enumerate(self.facts):
            if isinstance(fact, Relation):
                relations[self.axes_of(fact)].append((number, fact))
        return relations

    @cached_property
    def _structure(self) -> list[Fact]:
        return [fact for fact in self.facts if not isinstance(fact, Relation)]

    def atoms_of(self, node: Node) -> list[Event]:
        """The indivisible events that a fact or a term is about."""
        if isinstance(node, Independent):
            named = [atom for event in (*node.events, node.given) for atom in atoms(event)]
            return [value for atom in named for value in self._values(atom)]
        if isinstance(node, Implies):
            return atoms(node.cause) + atoms(node.effect)
        if isinstance(node, Variable | Partition | Exclusive | Exhaustive):
            return [atom for event in node.events for atom in atoms(event)]
        return [atom for prob in node.find(Prob) for event in (prob.event, prob.given) for atom in atoms(event)]

    def _values(self, atom: Event) -> tuple[Event, ...]:
        variable = self.logic.variables.get(atom.name) if isinstance(atom, Atom) and not atom.variable else None
        return variable.events if variable else (atom,)

    def _parts(self, fact: Fact) -> Iterator[tuple[list[Event], list[object]]]:
        apart = fact.events if isinstance(fact, Independent) and fact.given is None else ()
        parts: list[Fact] = [Independent((event,)) for event in apart]
        for part in parts or [fact]:
            found = self.atoms_of(part)
            yield found, self._keys(found, part) or [part]

    def _keys(self, found: list[Event], node: Node) -> list[object]:
        return list(dict.fromkeys([*map(self.logic.axis, found), *node.find(Sym)]))

    def _find(self, key: object) -> object:
        while (leader := self._leader.get(key, key)) != key:
            self._leader[key] = self._leader.get(leader, leader)
            key = leader
        return key
