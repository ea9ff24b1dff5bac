"""Draws variants of a template that are fit to set: solved, and with no known mistake giving the right number."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sympy import Expr, Rational

from symbayes.errors import SymbayesError
from symbayes.mark.catalogue import Catalogue
from symbayes.mark.distractors import distractors
from symbayes.mark.faults import Fault, faults_for
from symbayes.mark.key import Key
from symbayes.model.steps import Answer, Equation
from symbayes.model.terms import Prob
from symbayes.publish.templates import Template
from symbayes.render.numbers import close_fraction
from symbayes.solution import Solution

_MOST_REJECTED_IN_A_ROW = 300
_MOST_UNREAD_AT_FIRST = 10
_SMALL = Rational(1, 100)


@dataclass(frozen=True)
class Variant:
    text: str
    solution: Solution
    mistakes: tuple[tuple[tuple[Fault, Expr], ...], ...]
    """For each question, the named mistakes with the wrong values that they give."""


class RejectedVariantError(Exception):
    """Its arguments are the reason, to be counted, and the error to show if no variant is any better."""


def decimal_places(value: Expr, digits: int) -> int:
    """How closely a student has to give the value: to `digits` places, or to that many significant digits if small."""
    size, places = abs(close_fraction(value, digits)), digits
    if 0 < size < _SMALL:
        while size * 10**places < 10 ** (digits - 1):
            places += 1
    return places


@dataclass(frozen=True)
class Drawer:
    solve: Callable[[str], Solution]
    digits: int
    allow_coincidences: bool

    def draw(self, template: Template, count: int, seed: int, rejected: Counter[str]) -> Iterator[Variant]:
        """`count` distinct variants. `rejected` counts the others by reason."""
        if template.size == 1 < count:
            advice = "Write a problem with a range in place of a number, as in P(A) = {{0.01..0.20 step 0.01}}."
            raise SymbayesError("invalid", f"Nothing in the template varies. {advice}")
        if template.size < count:
            advice = "Ask for fewer, or add or widen a range such as {{0.01..0.20 step 0.01}}."
            raise SymbayesError(
                "invalid", f"The template has only {template.size:,} of the {count:,} variants. {advice}"
            )
        texts: set[str] = set()
        examples: dict[str, SymbayesError] = {}
        accepted = in_a_row = 0
        for index in template.shuffled(seed):
            try:
                variant = self._variant(template, index, texts)
            except RejectedVariantError as rejection:
                reason, error = rejection.args
                rejected[reason] += 1
                examples.setdefault(reason, error)
                in_a_row += 1
                hopeless = not accepted and rejected["not readable"] == in_a_row >= _MOST_UNREAD_AT_FIRST
                if hopeless or in_a_row >= _MOST_REJECTED_IN_A_ROW:
                    break
            else:
                yield variant
                accepted, in_a_row = accepted + 1, 0
                if accepted == count:
                    return
        example = examples[rejected.most_common(1)[0][0]]
        summary = f"Only {accepted} of the {count} variants could be made. Rejected: {tally(rejected)}."
        raise SymbayesError(example.kind, f"{example.message}\n{summary}", example.line)

    def _variant(self, template: Template, index: int, texts: set[str]) -> Variant:
        try:
            text = template.text(index)
        except ZeroDivisionError as error:
            raise _rejection("invalid", "A slot divides by zero.") from error
        if text in texts:
            raise _rejection("repeated", "Different values give the same text.")
        texts.add(text)
        try:
            solution = self.solve(text)
        except SymbayesError as error:
            reason = "not readable" if error.kind in ("syntax", "unread", "file") else error.kind
            raise RejectedVariantError(reason, error) from error
        answers = solution._derivation.answers
        if status := next((answer.status for answer in answers if answer.status != "solved"), None):
            raise _rejection(
                status, f"A question is {status} in this variant; `symbayes solve` says why:\n{text.strip()}"
            )
        catalogue = Catalogue(Key(solution._derivation))
        mistakes = tuple(tuple(distractors(answer, catalogue)) for answer in answers)
        for answer, wrong in zip(answers, mistakes, strict=True):
            if not self.allow_coincidences and (fault := self._lucky(answer, wrong, catalogue)):
                advice = "Change the template's numbers, or keep such variants with --allow-coincidences."
                message = (
                    f"The mistake {fault.mistake} gives the right number in this variant:\n{text.strip()}\n{advice}"
                )
                raise _rejection("right by a mistake", message)
        return Variant(text, solution, mistakes)

    def _lucky(self, answer: Answer, wrong: tuple[tuple[Fault, Expr], ...], catalogue: Catalogue) -> Fault | None:
        """A mistake that changes no value, or that changes the answer by too little to show."""
        right = answer.claim.exact if answer.claim else None
        if right is not None and right.is_number:
            unit = Rational(1, 10 ** decimal_places(right, self.digits))
            if fault := next((fault for fault, value in wrong if abs(value - right) <= 3 * unit), None):
                return fault
        found = (step.claim.result.left for step in answer.steps if isinstance(step.claim, Equation))
        for wanted in (one for one in found if isinstance(one, Prob) and one not in catalogue.key.givens):
            truth = catalogue.sampled(wanted)
            for fault in faults_for(wanted, catalogue.partitions if catalogue.is_small else ()):
                agrees = truth is not None and catalogue.sampled(fault.formula) == truth
                if agrees and not catalogue.holds_in_general(wanted, fault.formula):
                    return fault
        return None


def tally(rejected: Counter[str]) -> str:
    return ", ".join(f"{number} {reason}" for reason, number in rejected.most_common() if number)


def _rejection(reason: str, message: str) -> RejectedVariantError:
    return RejectedVariantError(reason, SymbayesError("invalid", message))
