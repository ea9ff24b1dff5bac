"""What each named mistake would do to a problem's answers, for someone who is setting it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sympy import Expr

from symbayes.mark.catalogue import Catalogue
from symbayes.mark.faults import Fault, faults_for
from symbayes.mark.feedback import explain
from symbayes.mark.key import Key
from symbayes.mark.numbers import NoValueError, equal, evaluate
from symbayes.model.events import Atom, Not, Or
from symbayes.model.report import Phrase
from symbayes.model.steps import Answer, Derivation, Equation
from symbayes.model.terms import ONE, Prob, Term, summands

_NOT_EXCUSED_BY_INDEPENDENCE = (
    "base-rate-neglect",
    "inverse-conditional",
    "joint-for-conditional",
    "missing-normaliser",
)


@dataclass(frozen=True)
class Outcome:
    """Where one faulty formula leads."""

    fault: Fault
    answer: Expr | None
    """The wrong answer. None if the formula gives the right value."""
    may_be_valid: bool = False
    """Whether it may do so because of what the facts state, such as independence, and not by luck in the numbers."""

    @property
    def mistake(self) -> str:
        return self.fault.mistake

    @property
    def feedback(self) -> Phrase:
        return explain(self.mistake, wanted=self.fault.wanted, faulty=self.fault.formula)


@dataclass(frozen=True)
class Foresight:
    """For one question."""

    outcomes: tuple[Outcome, ...]
    """The mistakes that tempt a student, and every formula that gives a step's right value."""
    tried: frozenset[Fault]


def foresee(derivation: Derivation) -> tuple[Foresight, ...]:
    catalogue = Catalogue(Key(derivation))
    return tuple(_foresight(answer, catalogue) for answer in derivation.answers)


def _foresight(answer: Answer, catalogue: Catalogue) -> Foresight:
    outcomes = [Outcome(fault, value) for fault, value in _distractors(answer, catalogue)]
    tried = {outcome.fault for outcome in outcomes}
    for wanted in _worked_out(answer, catalogue):
        truth = catalogue.sampled(wanted)
        for fault in faults_for(wanted, catalogue.partitions if catalogue.is_small else ()):
            tried.add(fault)
            if truth is not None and catalogue.sampled(fault.formula) == truth:
                outcomes.append(Outcome(fault, None, _may_be_valid(fault, catalogue)))
    return Foresight(tuple(outcomes), frozenset(tried))


def _worked_out(answer: Answer, catalogue: Catalogue) -> Iterator[Prob]:
    found = (step.claim.result.left for step in answer.steps if isinstance(step.claim, Equation))
    return (one for one in found if isinstance(one, Prob) and one not in catalogue.key.givens)


def _may_be_valid(fault: Fault, catalogue: Catalogue) -> bool:
    if catalogue.key.has_only_values:
        return catalogue.holds_in_general(fault.wanted, fault.formula)
    return fault.mistake not in _NOT_EXCUSED_BY_INDEPENDENCE


def _distractors(answer: Answer, catalogue: Catalogue) -> Iterator[tuple[Fault, Expr]]:
    """Each faulty rule, used once anywhere in the model solution, with the wrong answer that results."""
    asked, right = answer.question.subject, answer.claim.exact if answer.claim else None
    if right is None or not isinstance(asked, Term):
        return
    laws = [step.claim.lines[0] for step in answer.steps if isinstance(step.claim, Equation)]
    formulas = {law.left: law.right for law in reversed(laws) if law.left not in law.right.find(Term)}
    used = dict.fromkeys(one for term in (asked, *formulas, *formulas.values()) for one in term.find(Prob))
    for wanted in used:
        tempting = (one for one in catalogue.candidates(wanted) if _is_tempting(one, formulas.get(wanted), catalogue))
        for fault in tempting:
            if catalogue.sampled(fault.formula) not in (None, catalogue.sampled(wanted)):
                with suppress(ArithmeticError, NoValueError, RecursionError):
                    if not equal(value := _result(asked, fault, formulas, catalogue), right):
                        yield fault, value


def _is_tempting(fault: Fault, formula: Term | None, catalogue: Catalogue) -> bool:
    """Nobody works out a given, though they may take the wrong one; nor adds up cases where 1 - p will do."""
    if fault.wanted in catalogue.key.givens:
        return fault.mistake == "wrong-complement"
    if fault.mistake == "assumed-disjoint" and isinstance(fault.wanted.event, Atom | Not):
        return any(isinstance(given, Prob) and isinstance(given.event, Or) for given in catalogue.key.givens)
    return fault.mistake not in ("unweighted-total", "dropped-case") or formula is None or ONE not in summands(formula)


def _result(asked: Term, fault: Fault, formulas: dict[Term, Term], catalogue: Catalogue) -> Expr:
    def swap(part: Term) -> Expr | None:
        if part == fault.wanted:
            return catalogue.key.value(fault.formula)
        return evaluate(formulas[part], swap) if part in formulas else catalogue.key.lookup(part)

    return evaluate(asked, swap)
