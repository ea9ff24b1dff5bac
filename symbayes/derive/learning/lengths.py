"""Description lengths: those that the facts state, and -log2 of a probability for the rest."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from symbayes.derive.learning.shown import Shown, concluded, result_of
from symbayes.derive.textbook import Prover
from symbayes.model.comparing import holds
from symbayes.model.facts import Relation
from symbayes.model.learning import Length
from symbayes.model.reals import sign
from symbayes.model.terms import Call, Neg, Prob, Quantity, Sym
from symbayes.model.values import filled, stated_values

if TYPE_CHECKING:
    from symbayes.derive.learning.lesson import Lesson


class Codebook:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._facts = [fact for fact in lesson.facts if isinstance(fact, Relation) and any(fact.find(Length))]
        self._values = stated_values(lesson.chances)
        self.coded = {length for fact in self._facts for length in fact.find(Length)}

    def length(self, length: Length) -> Shown:
        return self._stated(length) if length in self.coded else self._optimal(length)

    def check(self) -> None:
        """Raise the error for a negative length, or for facts about lengths that clash."""
        lesson = self._lesson
        for fact in self._facts:
            shown = lesson.find(fact.find(Quantity))
            if any(value.is_number and sign(value) < 0 for value in (term.value() for term in shown.values.values())):
                raise lesson.error("invalid", fact, "this makes a length negative.", "Give it 0 bits or more.")
            numbers = filled(filled(fact, shown.values), self._values)
            gap = None if shown.missing else numbers.left.value() - numbers.right.value()
            if gap is not None and gap.is_number and not holds(sign(gap), fact.comparison):
                cause = f"this clashes with {lesson.listed(shown.results)}."
                raise lesson.error("inconsistent", fact, cause, "Correct or remove one of them.")

    def _optimal(self, length: Length) -> Shown:
        lesson, prob = self._lesson, Prob(length.event, length.given)
        needed = lesson.find([prob])
        if needed.missing:
            return Shown(missing=(length,))
        if needed.values[prob].value() == 0:
            lesson.remarks.append(f"{lesson.listed([prob])} is 0, so {lesson.listed([length])} is infinite.")
            return Shown(missing=(length,))
        law = Relation(length, Neg(Call("log2", (prob,))))
        return concluded((*needed.steps, lesson.worked("code-length", [law], needed)))

    def _stated(self, length: Length) -> Shown:
        steps = self._prover.prove(length)
        if not steps:
            return Shown(missing=(length,))
        result = result_of(steps[-1])
        steps = steps[:-1] if result in steps[-1].premises else steps
        fixed = [Relation(one, self._values[one]) for one in dict.fromkeys(result.find(Sym)) if one in self._values]
        if fixed:
            return concluded((*steps, self._lesson.writer.solved("given", result, (result, *fixed))))
        return Shown((result,), steps)

    @cached_property
    def _prover(self) -> Prover:
        return Prover((*self._lesson.chances, *self._facts), self._lesson.writer.decimals)
