"""Checks the steps that find unknowns: equations in the symbols, their roots, and arguments by cases."""

import sympy
from sympy import Expr

from symbayes.kernel.ledger import Ledger, claimed, require, rule, shaped
from symbayes.kernel.working import check_defined, check_working, nonzero
from symbayes.model.facts import Fact, Relation
from symbayes.model.reals import real_roots, vanishes
from symbayes.model.steps import Claim, Equation, Step
from symbayes.model.terms import Prob, Sym, Term
from symbayes.model.unknowns import ByCases, Case, Constraint, Naming, OneOf, Roots, values_in
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Clash


@rule("naming")
def _naming(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Naming)
    require(all(claim.symbol not in fact.find(Sym) for fact in ledger.established), "the symbol is taken")
    cited = [claim.probability, *(prob for premise in step.premises for prob in premise.find(Prob))]
    space = ledger.logic.space(event for prob in cited for event in (prob.event, prob.given))
    check_defined(step, ledger, space, [claim.probability])


@rule("equate")
def _equate(step: Step, ledger: Ledger) -> None:
    """A premise, with the values of the others put in."""
    fact, *values = step.premises
    expected = (fact, filled(fact, stated_values(values)))
    require(shaped(step.claim, Constraint).lines == expected, "the values put in are not those of the premises")


@rule("value-found")
def _value_found(step: Step, ledger: Ledger) -> None:
    """A probability that was given in symbols, now that those have values."""
    require(claimed(step, Equation).lines[0] == step.premises[0], "the first line is not a premise")
    check_working(step, ledger)


@rule("eliminate")
def _eliminate(step: Step, ledger: Ledger) -> None:
    """The result is a sum of multiples of the premises."""
    *equations, result = shaped(step.claim, Constraint).lines
    require(tuple(equations) == step.premises, "the equations are not the premises")
    polynomials = [_numerator(equation) for equation in equations]
    symbols = sorted({symbol for polynomial in polynomials for symbol in polynomial.free_symbols}, key=str)
    basis = sympy.groebner(polynomials, *symbols, order="grevlex", field=True)
    require(result.comparison == "=", "the result is not an equation")
    require(basis.contains(sympy.expand(result.left.value() - result.right.value())), "the result does not follow")


@rule("isolate")
def _isolate(step: Step, ledger: Ledger) -> None:
    """An equation that is linear in one symbol, solved for it."""
    equation, result = claimed(step, Equation).lines
    symbol, value = shaped(result.left, Sym).value(), result.right.value()
    polynomial = _numerator(equation)
    slope = polynomial.diff(symbol).as_content_primitive()[1]
    require(step.premises == (equation,), "the equation is not the premise")
    require(result.comparison == "=" and not slope.has(symbol) and not value.has(symbol), "it is not solved")
    require(nonzero(slope, step, ledger) or nonzero(-slope, step, ledger), "the unknown's coefficient may be 0")
    require(vanishes(polynomial.xreplace({symbol: value})), "the algebra is wrong")


@rule("roots")
def _roots(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Roots)
    stated, shown = _numerator(shaped(step.premises[0], Relation)), _numerator(claim.equation)
    require(not vanishes(shown) and sympy.cancel(shown / stated).is_number, "the equation is not the premise")
    listed = [term.value() for term in (*claim.kept, *(case.value for case in claim.rejected))]
    for root in real_roots(stated, claim.unknown.value()):
        require(any(vanishes(root - value) for value in listed), "a root is missing")
    require(all(vanishes(stated.xreplace({claim.unknown.value(): value})) for value in listed), "that is not a root")
    for case in claim.rejected:
        shaped(_outcome(claim.unknown, case, step, ledger), Clash)


@rule("by-cases")
def _by_cases(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, ByCases)
    options: Fact = OneOf(claim.unknown, tuple(case.value for case in claim.cases))
    require(step.premises[0] == options, "these are not all the cases")
    for case in claim.cases:
        found = shaped(values_in(_outcome(claim.unknown, case, step, ledger).conclusions[-1], claim.term), tuple)
        require(all(_is_among(value, claim.values) for value in found), "a case gives another value")


def _is_among(value: Term, values: tuple[Term, ...]) -> bool:
    return any(vanishes(value.value() - other.value()) for other in values)


def _outcome(unknown: Sym, case: Case, step: Step, ledger: Ledger) -> Claim:
    """The last claim of a case, whose steps may take the unknown's value for granted."""
    require(all(set(inner.conditions) <= set(step.conditions) for inner in case.steps), "a case has a condition")
    return ledger.supposing(Relation(unknown, case.value)).accept_all(case.steps).claims[-1]


def _numerator(equation: Relation) -> Expr:
    require(equation.comparison == "=", "it is not an equation")
    return sympy.expand(sympy.numer(sympy.together(equation.left.value() - equation.right.value())))
