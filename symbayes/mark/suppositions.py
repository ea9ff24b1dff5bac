"""Equations that a student writes without claiming them: "if they were independent, ...", a root to be rejected."""

import itertools
from contextlib import suppress

from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.letters import Letters
from symbayes.mark.memory import Memory
from symbayes.mark.numbers import equal
from symbayes.mark.running import is_arithmetic
from symbayes.model.cases import ChoiceByCases
from symbayes.model.terms import ZERO, Sym, Term, minus
from symbayes.model.work import Chain


class Suppositions:
    def __init__(self, memory: Memory, letters: Letters) -> None:
        self._memory, self._key, self._letters = memory, memory.key, letters
        self._equations: dict[Term, tuple[Term, Term]] = {}
        self.in_example = False
        """Whether a parameter has been given a value, to try the answer out."""

    def cover(self, chain: Chain) -> bool:
        """Whether the chain is not true of the problem, and may not be meant to be."""
        self.in_example |= self._fixes_a_parameter(chain)
        tentative = chain.supposed or self.in_example or self._seeks_a_value(chain) or self._is_other_root(chain)
        return tentative and not self._holds(chain)

    def note_equation(self, left: Term, right: Term) -> None:
        """Remember a true equation, for each unknown that may be solved from it."""
        if all(self._key.value(side) is not None for side in (left, right)):
            self._equations |= dict.fromkeys(set(self._memory.unknowns(left, right)) - {left, right}, (left, right))

    def _fixes_a_parameter(self, chain: Chain) -> bool:
        terms = [side.readings[0] for side in chain.sides[:2] if side.readings]
        if len(terms) < 2 or chain.links[0].sign != "=" or not isinstance(terms[0], Sym):
            return False
        return self._key.is_general and self._key.lookup(terms[0]) == terms[0].value() and is_arithmetic(terms[1])

    def _is_other_root(self, chain: Chain) -> bool:
        """Whether it gives an unknown a value that solves the student's last true equation in it."""
        terms = [term for side in chain.sides[:2] for term in self._letters.terms(side)[:1]]
        if len(terms) < 2 or terms[0] not in self._equations or not is_arithmetic(terms[1]):
            return False
        unknown, value = terms[0], terms[1].value()
        if equal(value, self._key.value(unknown)):
            return False
        gaps = (self._memory.value_with(minus(*self._equations[unknown]), {unknown: at}) for at in (value, value + 7))
        with suppress(ArithmeticError):
            return [equal(gap, ZERO.value()) for gap in gaps] == [True, False]  # an identity has no roots to speak of
        return False

    def _seeks_a_value(self, chain: Chain) -> bool:
        """Whether it may be a step in finding where a parameter makes a hypothesis win, or a density peak."""
        by_cases = any(isinstance(answer.claim, ChoiceByCases) for answer in self._key.answers)
        terms = [term for side in chain.sides for term in side.readings]
        free = any(self._key.lookup(symbol) in (None, symbol.value()) for term in terms for symbol in term.find(Sym))
        if by_cases and any(link.sign not in "=≈∝" for link in chain.links):
            return True
        return (by_cases or not self._key.is_general) and free and all(term.is_closed for term in terms)

    def _holds(self, chain: Chain) -> bool:
        """Whether a supposed chain can be judged like any other."""
        first, *others = map(self._letters.terms, chain.sides)
        if not first or self._key.vocabulary.strangers(first[0]) or self._letters.undefined(first[0]):
            return True  # it only names something
        if is_arithmetic(first[0]) and all(map(is_arithmetic, itertools.chain(*others))):
            return True  # arithmetic is the same whatever is supposed
        values = list(self._memory.values(first[0]))
        return all(any(agreement(values, term, Manner(), self._memory) for term in terms) for terms in others)
