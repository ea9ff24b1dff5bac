"""The answer that each named mistake would lead to."""

from collections.abc import Iterator
from contextlib import suppress

from sympy import Expr

from symbayes.mark.catalogue import Catalogue
from symbayes.mark.faults import Fault
from symbayes.mark.numbers import NoValueError, equal, evaluate
from symbayes.model.steps import Answer, Equation
from symbayes.model.terms import Prob, Term


def distractors(answer: Answer, catalogue: Catalogue) -> Iterator[tuple[Fault, Expr]]:
    """Each faulty rule, used once anywhere in the model solution, with the wrong answer that results."""
    asked, right = answer.question.subject, answer.claim.exact if answer.claim else None
    if right is None or not isinstance(asked, Term):
        return
    laws = [step.claim.lines[0] for step in answer.steps if isinstance(step.claim, Equation)]
    formulas = {law.left: law.right for law in reversed(laws) if law.left not in law.right.find(Term)}
    used = dict.fromkeys(one for term in (asked, *formulas, *formulas.values()) for one in term.find(Prob))
    for wanted in used:
        for _, fault in catalogue.faults(wanted):
            # A given is not worked out, but a student may still take the wrong one of them.
            if wanted not in catalogue.key.givens or fault.mistake == "wrong-complement":
                with suppress(ArithmeticError, NoValueError, RecursionError):
                    if not equal(value := _result(asked, fault, formulas, catalogue), right):
                        yield fault, value


def _result(asked: Term, fault: Fault, formulas: dict[Term, Term], catalogue: Catalogue) -> Expr:
    def swap(part: Term) -> Expr | None:
        if part == fault.wanted:
            return catalogue.key.value(fault.formula)
        return evaluate(formulas[part], swap) if part in formulas else catalogue.key.lookup(part)

    return evaluate(asked, swap)
