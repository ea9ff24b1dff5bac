"""The answer that each named mistake would lead to."""

from collections.abc import Iterator
from contextlib import suppress

from sympy import Expr

from symbayes.mark.catalogue import Catalogue
from symbayes.mark.faults import Fault
from symbayes.mark.numbers import NoValueError, equal, evaluate
from symbayes.model.events import Atom, Not, Or
from symbayes.model.steps import Answer, Equation
from symbayes.model.terms import ONE, Prob, Term, summands


def distractors(answer: Answer, catalogue: Catalogue) -> Iterator[tuple[Fault, Expr]]:
    """Each faulty rule, used once anywhere in the model solution, with the wrong answer that results."""
    asked, right = answer.question.subject, answer.claim.exact if answer.claim else None
    if right is None or not isinstance(asked, Term):
        return
    laws = [step.claim.lines[0] for step in answer.steps if isinstance(step.claim, Equation)]
    formulas = {law.left: law.right for law in reversed(laws) if law.left not in law.right.find(Term)}
    used = dict.fromkeys(one for term in (asked, *formulas, *formulas.values()) for one in term.find(Prob))
    for wanted in used:
        for faulty_value, fault in catalogue.faults(wanted):
            if faulty_value is not None and _is_tempting(fault, formulas.get(wanted), catalogue):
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
