"""Draws variants of a template that are fit to set: solved, and with no known mistake giving the right number."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sympy import Expr, Rational

from symbayes.errors import SymbayesError
from symbayes.mark.foresight import Foresight, Outcome, foresee
from symbayes.publish.templates import Template
from symbayes.render.numbers import close_fraction
from symbayes.solution import Solution

USUAL_COUNT = 10
_MOST_REJECTED_IN_A_ROW = 300
_MOST_UNREAD_AT_FIRST = 10
_MOST_SCOUTED = 30
_SMALL = Rational(1, 100)
_UNITS_APART = 3


@dataclass(frozen=True)
class Variant:
    text: str
    solution: Solution
    foresights: tuple[Foresight, ...]
    """One for each question."""
    lucky: tuple[Outcome, ...]
    """The faulty formulas that change no value, or that change an answer by too little to show."""


@dataclass(frozen=True)
class Rejection:
    reason: str
    """To be counted."""
    error: SymbayesError
    """To be shown if no variant is any better."""

    @classmethod
    def of(cls, reason: str, message: str) -> "Rejection":
        return cls(reason, SymbayesError("invalid", message))


def decimal_places(value: Expr, digits: int) -> int:
    """How closely a student has to give the value: to `digits` places, or to that many significant digits if small."""
    size, places = abs(close_fraction(value, digits)), digits
    if 0 < size < _SMALL:
        while size * 10**places < 10 ** (digits - 1):
            places += 1
    return places


def are_apart(first: Expr, second: Expr, places: int) -> bool:
    """Whether two answers can be told from each other when each may be a unit out in the last place."""
    return bool(abs(first - second) > Rational(_UNITS_APART, 10**places))


@dataclass
class Drawer:
    solve: Callable[[str], Solution]
    digits: int
    allow_coincidences: bool
    rejected: Counter[str] = field(default_factory=Counter)
    """How many variants were passed over, by reason."""
    unavoidable: Counter[str] = field(default_factory=Counter)
    """For each mistake that no choice of values exposed, in how many of the variants it gives the right number."""

    def draw(self, template: Template, count: int | None, seed: int) -> Iterator[Variant]:
        """`count` distinct variants. With no count, the usual number or as many as there are."""
        _require_enough(template, count)
        examples: dict[str, SymbayesError] = {}
        accepted = in_a_row = 0
        candidates = self._candidates(template, seed)
        for one in candidates if self.allow_coincidences else self._without_luck(candidates):
            if isinstance(one, Variant):
                yield one
                accepted, in_a_row = accepted + 1, 0
                if accepted == (count or USUAL_COUNT):
                    return
                continue
            self.rejected[one.reason] += 1
            examples.setdefault(one.reason, one.error)
            in_a_row += 1
            hopeless = not accepted and self.rejected["not readable"] == in_a_row >= _MOST_UNREAD_AT_FIRST
            if hopeless or in_a_row >= _MOST_REJECTED_IN_A_ROW:
                break
        if count or not accepted:
            example = examples[self.rejected.most_common(1)[0][0]]
            made = f"Only {accepted} of the {count} variants" if accepted else "No variant"
            raise SymbayesError(
                example.kind, f"{example.message}\n{made} could be made. Rejected: {self.tally}.", example.line
            )

    @property
    def tally(self) -> str:
        return ", ".join(f"{number} {reason}" for reason, number in self.rejected.most_common())

    def _candidates(self, template: Template, seed: int) -> Iterator[Variant | Rejection]:
        texts: set[str] = set()
        for index in template.shuffled(seed):
            try:
                text = template.text(index)
            except ZeroDivisionError:
                yield Rejection.of("invalid", "A slot divides by zero.")
                continue
            repeated = text in texts
            yield Rejection.of("repeated", "Different values give the same text.") if repeated else self._solved(text)
            texts.add(text)

    def _solved(self, text: str) -> Variant | Rejection:
        try:
            solution = self.solve(text)
        except SymbayesError as error:
            return Rejection("not readable" if error.kind in ("syntax", "unread", "file") else error.kind, error)
        answers = solution.derivation.answers
        if status := next((answer.status for answer in answers if answer.status != "solved"), None):
            return Rejection.of(
                status, f"A question is {status} in this variant; `symbayes solve` says why:\n{text.strip()}"
            )
        foresights = foresee(solution.derivation)
        lucky = (
            outcome
            for answer, foresight in zip(answers, foresights, strict=True)
            for outcome in foresight.outcomes
            if self._passes_for(answer.claim.exact if answer.claim else None, outcome.answer)
        )
        return Variant(text, solution, foresights, tuple(lucky))

    def _passes_for(self, right: Expr | None, wrong: Expr | None) -> bool:
        if wrong is None or right is None:
            return wrong is None
        return bool(right.is_number and wrong.is_number) and not are_apart(
            right, wrong, decimal_places(right, self.digits)
        )

    def _without_luck(self, candidates: Iterator[Variant | Rejection]) -> Iterator[Variant | Rejection]:
        """Rejects a variant in which a faulty formula is right, if another variant shows that it need not be.

        That tells luck from a formula that stated independence makes true, and from one that the template's fixed
        numbers always make right. The look ahead does not depend on the count, so a larger count only adds variants.
        """
        candidates, ahead = itertools.tee(candidates)
        scouts = (one for one in itertools.islice(ahead, _MOST_REJECTED_IN_A_ROW) if isinstance(one, Variant))
        scouted = itertools.islice(scouts, _MOST_SCOUTED)
        exposed: set[object] = set()
        for one in candidates:
            if isinstance(one, Rejection):
                yield one
                continue
            exposed |= _exposed_by(one)
            faults = {outcome.fault for outcome in one.lucky}
            while faults and exposed.isdisjoint(faults) and (scout := next(scouted, None)):
                exposed |= _exposed_by(scout)
            if avoidable := next((outcome for outcome in one.lucky if outcome.fault in exposed), None):
                cause = f"The mistake {avoidable.mistake} gives the right number in this variant:\n{one.text.strip()}"
                advice = "Change the template's numbers, or keep such variants with --allow-coincidences."
                yield Rejection.of("right by a mistake", f"{cause}\n{advice}")
            else:
                self.unavoidable.update({outcome.mistake for outcome in one.lucky if not outcome.may_be_valid})
                yield one


def _exposed_by(variant: Variant) -> set[object]:
    """The faulty formulas that give a wrong number in this variant."""
    tried: set[object] = {fault for foresight in variant.foresights for fault in foresight.tried}
    return tried - {outcome.fault for outcome in variant.lucky}


def _require_enough(template: Template, count: int | None) -> None:
    if template.size == 1 != count:
        advice = "Write a problem with a range in place of a number, as in P(A) = {{0.01..0.20 step 0.01}}."
        raise SymbayesError("invalid", f"Nothing in the template varies. {advice}")
    if count and template.size < count:
        advice = "Ask for fewer, or add or widen a range such as {{0.01..0.20 step 0.01}}."
        raise SymbayesError("invalid", f"The template has only {template.size:,} of the {count:,} variants. {advice}")
