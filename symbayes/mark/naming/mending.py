"""A false link, and the test behind every name: does it come true when a part of it is put right?"""

import itertools
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from sympy import Expr

from symbayes.mark.feedback import explain
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import equal, is_number, leaves, parts, subterms
from symbayes.model.node import Node
from symbayes.model.report import Phrase
from symbayes.model.terms import ONE, Add, Mul, Term, minus

MOST_OPERANDS_TO_GROUP = 5


class Diagnosis(NamedTuple):
    mistake: str
    feedback: Phrase


def named(mistake: str, **formulas: Node) -> Diagnosis:
    return Diagnosis(mistake, explain(mistake, **formulas))


class Place(NamedTuple):
    """Where a part stands: at this very occurrence of a term, alone or beside its `others` operands."""

    term: Term
    others: tuple[Term, ...] = ()

    def filled(self, part: Term) -> Term:
        return (Add if isinstance(self.term, Add) else Mul)((part, *self.others)) if self.others else part


@dataclass(frozen=True)
class FalseLink:
    head: Term
    """The first side of the chain."""
    before: Term
    """The last side that was true."""
    written: Term
    truth: Expr | None
    earlier: tuple[Term, Term] | None
    """The two ends of the statement before this one, if that was true."""
    memory: Memory
    _tested: dict[tuple[Term, Term], bool] = field(default_factory=dict)
    """Many faulty rules, and several tests, ask about the same mending."""

    @property
    def is_first(self) -> bool:
        return self.before is self.head

    @property
    def source(self) -> Term:
        """What the step was taken from. A statement that repeats its head goes on from the statement before."""
        repeats = self.is_first and self.earlier and self.earlier[0] == self.head and not is_plain(self.head)
        return self.earlier[1] if repeats and self.earlier else self.before

    def places(self) -> list[tuple[Term, Place]]:
        """Each part of either side, and each group of operands, largest first."""
        found = [one for side in (self.written, self.head) for one in _groupings(side)]
        return sorted(found, key=lambda one: (one[0] is not self.written, -len(leaves(one[0]))))

    def is_true_at(self, place: Place, part: Term) -> bool:
        return self._is_true_after(lambda node: place.filled(part) if node is place.term else None)

    def is_true_with(self, swapped: Mapping[Node, Term]) -> bool:
        return self._is_true_after(swapped.get)

    def is_mended_by(self, wrong: Term, right: Term) -> bool:
        """Whether it is true with a number changed everywhere, in one place, or together with its complement."""
        if self.is_true_with({wrong: right}):
            return True
        numbers = (leaf for leaf in leaves(self.written) if is_number(leaf) and leaf != wrong)
        opposite: dict[Node, Term] = {one: minus(ONE, right) for one in numbers if one.value() + wrong.value() == 1}
        if opposite and self.is_true_with({**opposite, wrong: right}):
            return True
        copies = [part for part in subterms(self.written) if part == wrong]
        return len(copies) > 1 and any(self.is_true_at(Place(copy), right) for copy in copies)

    def _is_true_after(self, change: Callable[[Node], Node | None]) -> bool:
        sides = self.head.rewrite(change), self.written.rewrite(change)
        if sides not in self._tested:
            self._tested[sides] = self._is_true(*sides)
        return self._tested[sides]

    def _is_true(self, left: Term, right: Term) -> bool:
        if self.truth is None:
            return left == right
        with suppress(ArithmeticError):
            truths = [self.truth] if left == self.head else list(self.memory.values(left))
            return any(equal(value, truth) for value in self.memory.values(right) for truth in truths)
        return False


def _groupings(term: Term) -> Iterator[tuple[Term, Place]]:
    yield term, Place(term)
    operands = () if is_number(term) else parts(term)
    if isinstance(term, Add | Mul) and len(operands) <= MOST_OPERANDS_TO_GROUP:
        for size in range(2, len(operands)):
            for chosen in itertools.combinations(range(len(operands)), size):
                others = tuple(one for index, one in enumerate(operands) if index not in chosen)
                yield type(term)(tuple(operands[index] for index in chosen)), Place(term, others)
    for operand in operands:
        yield from _groupings(operand)
