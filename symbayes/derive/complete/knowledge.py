"""The theories of one problem, each built when it is first needed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from symbayes.derive.complete.examples import Example, examples
from symbayes.derive.complete.groups import Group, Groups, is_understood
from symbayes.derive.complete.setting import Setting
from symbayes.derive.complete.theory import Theory
from symbayes.errors import SymbayesError
from symbayes.model.events import Atom, Event
from symbayes.model.facts import Fact
from symbayes.model.node import Node
from symbayes.model.terms import Sym
from symbayes.model.verdicts import Witness

Kind = TypeVar("Kind", bound=Theory)

_FEW_ATOMS = 4


class Knowledge:
    def __init__(self, facts: Iterable[Fact], decimals: bool = True) -> None:
        self.all_facts = tuple(dict.fromkeys(facts))
        self.groups = Groups(filter(is_understood, self.all_facts))
        self.setting = Setting(self.groups.logic, decimals, self.groups.names)
        self._theories: dict[tuple[type, tuple[Group, ...], frozenset[Event]], Theory | SymbayesError] = {}

    def about(self, node: Node, kind: type[Kind]) -> Kind:
        """The theory of all the facts that bear on the node. A SymbayesError if that is past a limit."""
        groups = self.groups.touched_by(node)
        self.setting.taken.update(symbol.name for symbol in node.find(Sym))
        return self.of(groups, kind, [a for a in self.groups.atoms_of(node) if all(a not in g.atoms for g in groups)])

    def is_at_hand(self, node: Node) -> bool:
        """Whether the node's theory is quick to build, or is one that the test of consistency has built."""
        groups = self.groups.touched_by(node)
        atoms = {*self.groups.atoms_of(node), *(atom for group in groups for atom in group.atoms)}
        return len(atoms) <= _FEW_ATOMS or (len(groups) == 1 and len(atoms) == len(groups[0].atoms))

    def near(self, node: Node, kind: type[Kind]) -> Kind:
        """The theory of only those facts that mention no other events. It may prove a value, never the lack of one."""
        group = self.groups.near(node)
        return kind(group.facts, group.atoms, self.setting)

    def of(self, groups: tuple[Group, ...], kind: type[Kind], others: Iterable[Event] = ()) -> Kind:
        others = tuple(dict.fromkeys(others))
        key = (kind, groups, frozenset(others))
        if key not in self._theories:
            facts = dict.fromkeys(fact for group in groups for fact in group.facts)
            atoms = [*(atom for group in groups for atom in group.atoms), *others]
            try:
                like = None if kind is Theory else self.of(groups, Theory, others)
                self._theories[key] = kind(facts, like.atoms if like else atoms, self.setting, like)
            except SymbayesError as error:
                self._theories[key] = error
        found = self._theories[key]
        if isinstance(found, SymbayesError):
            raise found
        assert isinstance(found, kind)
        return found

    def clash(self) -> Theory | None:
        """A theory that contradicts itself, if one can be found."""
        theories = (theory for group in self.groups for theory in self._parts(group))
        return next((theory for theory in theories if theory.clashes or _is_out_of_range(theory)), None)

    def is_satisfiable(self) -> bool:
        """Whether a distribution is known to fit facts in which no clash was found."""
        try:
            return all(self.of((group,), Theory).is_linear or self._example_of(group) for group in self.groups)
        except (ArithmeticError, SymbayesError):
            return False

    def can_exemplify(self, theory: Theory) -> bool:
        """Whether a distribution that fits the theory is known to fit everything else that was stated."""
        return self._is_whole and all(isinstance(atom, Atom) for atom in theory.atoms)

    def witness(self, subject: Node, example: Example | None, limit: Example | None = None) -> Witness | None:
        """The example, beside a distribution for each group of facts that does not bear on the subject."""
        touched = self.groups.touched_by(subject)
        others = [self._example_of(group) for group in self.groups if group not in touched]
        if example is None or None in others:
            return None

        def joined(first: Example, to: Witness | None = None) -> Witness:
            parts = [first, *filter(None, others)]
            # A symbol that only names a probability is left out, so that it follows that on the way to the limit.
            following = {alias.right for alias in example.theory.constraints.aliases} if limit else ()
            symbols = [value for part in parts for value in part.symbols() if value.left not in following]
            return Witness(tuple(part.block() for part in parts if part.theory.atoms), tuple(symbols), to)

        return joined(example, joined(limit) if limit else None)

    def _example_of(self, group: Group) -> Example | None:
        return next(examples(self.of((group,), Theory)), None)

    @cached_property
    def _is_whole(self) -> bool:
        atoms = (atom for group in self.groups for atom in group.atoms)
        return len(self.groups.facts) == len(self.all_facts) and all(isinstance(atom, Atom) for atom in atoms)

    def _parts(self, group: Group) -> Iterator[Theory]:
        """The group's theory; or if that is too large, small ones for the events that lie close together."""
        try:
            yield self.of((group,), Theory)
        except SymbayesError:
            for events in self.groups.neighbourhoods(group):
                with contextlib.suppress(SymbayesError):
                    yield self.near(events, Theory)


def _is_out_of_range(theory: Theory) -> bool:
    if theory.is_linear:
        return False
    from symbayes.derive.complete.ranges import is_out_of_range  # most problems are linear, and need not load it

    with contextlib.suppress(SymbayesError):
        return is_out_of_range(theory)
    return False
