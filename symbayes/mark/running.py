"""A running equals sign, as in 0.9 × 0.02 = 0.018 + 0.049 = 0.067, where = means "and then"."""

from collections.abc import Sequence
from typing import NamedTuple

from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import leaves, parts
from symbayes.model.terms import ONE, Add, Sym, Term
from symbayes.model.work import Link


class Step(NamedTuple):
    """A side that was read, with the sign before it."""

    link: Link
    readings: list[Term]

    @property
    def term(self) -> Term:
        return self.readings[0]


def stretches(steps: Sequence[Step], memory: Memory, is_asked: bool) -> list[list[Step]]:
    """The chain cut at each running sign. What heads it goes with the first stretch or the last, whichever it fits."""
    cuts = [index for index in range(1, len(steps)) if _carries_on(steps[index - 1], steps[index], memory)]
    if not cuts:
        return [list(steps)]
    found = [list(steps[start:end]) for start, end in zip([0, *cuts], [*cuts, len(steps)], strict=True)]
    named = max((index + 1 for index, step in enumerate(found[0]) if not is_arithmetic(step.term)), default=0)
    if not named:
        return found
    heads, first, last = found[0][:named], found[0][named:], found[-1][0].term
    if _agree(heads[0].term, last, memory):
        return [first, *found[1:-1], heads + found[-1]]
    fits_first = _agree(heads[0].term, first[0].term, memory)
    return found if fits_first and not is_asked and memory.is_familiar(last) else [list(steps)]


def is_arithmetic(term: Term) -> bool:
    return term.is_closed and not any(term.find(Sym))


def _agree(first: Term, second: Term, memory: Memory) -> bool:
    return agreement(list(memory.values(first)), second, Manner(), memory) is not None


def _carries_on(before: Step, step: Step, memory: Memory) -> bool:
    if step.link.sign not in "=≈" or not (is_arithmetic(before.term) and is_arithmetic(step.term)):
        return False
    operands = [*leaves(step.term)[:1], *parts(step.term)[:1]]
    if isinstance(step.term, Add) and step.term.terms[0] == ONE:
        operands += leaves(step.term)[1:2]
    carried = any(is_plain(one) and one != step.term and _agree(before.term, one, memory) for one in operands)
    return carried and not _agree(before.term, step.term, memory)
