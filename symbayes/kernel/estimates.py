"""Rules that lead from a likelihood and a prior to the value of a parameter at which their product is greatest."""

import sympy
from sympy import Expr

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.model.algebra import is_zero, same
from symbayes.model.calculus import Signs, holds_symbol, log_slope, powers
from symbayes.model.continuous import (
    Follows,
    ImpossibleData,
    LawOf,
    LogDerivative,
    ManyPeaks,
    NoPeak,
    Peak,
    Proportional,
)
from symbayes.model.events import Event, conjuncts
from symbayes.model.hierarchy import Hierarchy
from symbayes.model.learning import IndependentTrials
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, Div, Mul, Sym, Term, summands

_SIGNS_AT_THE_ENDS = {
    "turns": ({0, 1}, {-1, 0}),
    "falls": ({-1, 0}, {-1, 0}),
    "rises": ({0, 1}, {0, 1}),
    "dips": ({-1}, {1}),
    "flat": ({0}, {0}),
}


def require_independence(step: Step, hierarchy: Hierarchy, given: Event | None, more: int = 0) -> None:
    needed = (IndependentTrials(),) if hierarchy.are_several(given, more) else ()
    require(step.premises == needed, "several observations may depend on each other")


def same_ends(first: tuple[Term | None, ...], second: tuple[Term | None, ...]) -> bool:
    return all(a is b or (a and b and same(a.value(), b.value())) for a, b in zip(first, second, strict=True))


@rule("likelihood-function")
def _likelihood(step: Step, ledger: Ledger) -> None:
    claim, hierarchy = shaped(step.claim, Proportional), Hierarchy(ledger.facts)
    require(claim.role == "likelihood", "this rule gives a likelihood")
    require_independence(step, hierarchy, claim.given)
    _check_forms(claim, hierarchy.likelihood(claim.name, claim.given), hierarchy)


@rule("posterior-density")
def _posterior(step: Step, ledger: Ledger) -> None:
    claim, hierarchy = shaped(step.claim, Proportional), Hierarchy(ledger.facts)
    require(claim.role == "posterior", "this rule gives a posterior")
    whole = hierarchy.prior(claim.name)
    if claim.given is not None:
        likelihood = shaped(ledger.claims[-1], Proportional)
        require(likelihood.role == "likelihood", "there is no likelihood to multiply")
        require((likelihood.name, likelihood.given) == (claim.name, claim.given), "the likelihood is another's")
        whole = Mul((likelihood.forms[-1], whole))
    _check_forms(claim, whole, hierarchy)


def _check_forms(claim: Proportional, whole: Term, hierarchy: Hierarchy) -> None:
    require(claim.in_full in (None, whole) and claim.forms, "the product is not that of the densities")
    slope = log_slope(whole, claim.name)
    for form in claim.forms:
        require(same(log_slope(form, claim.name), slope), "a form is not proportional to the product")
        varying = (holds_symbol(base, claim.name) or base == ONE for base, _ in powers(form))
        require(all(varying), "a constant factor is left in")
    ends = hierarchy.range(claim.name, claim.given, with_prior=claim.role == "posterior")
    require(same_ends((claim.low, claim.high), ends), "the range is wrong")


@rule("log-derivative")
def _log_derivative(step: Step, ledger: Ledger) -> None:
    claim, function = shaped(step.claim, LogDerivative), shaped(ledger.claims[-1], Proportional)
    require((claim.role, claim.name) == (function.role, function.name), "it is about another function")
    slope, symbol = log_slope(function.forms[-1], function.name), sympy.Symbol(function.name)
    require(same(claim.logarithm.value().diff(symbol), slope), "the logarithm is wrong")
    constants = [term for term in summands(claim.logarithm) if not holds_symbol(term, function.name)]
    require(not any(term.value() for term in constants), "a constant is left in")
    require(claim.derivative and all(same(term.value(), slope) for term in claim.derivative), "the slope is wrong")


@rule("maximum")
def _maximum(step: Step, ledger: Ledger) -> None:
    """The derivative has the sign of a line, so its signs at the two ends tell the whole course of the function."""
    claim = shaped(step.claim, Peak)
    function, slope = shaped(ledger.claims[-2], Proportional), shaped(ledger.claims[-1], LogDerivative).derivative[-1]
    role = {"MAP": "posterior", "ML": "likelihood"}[claim.subject.criterion]
    require(
        (function.role, function.name, function.given) == (role, claim.subject.name, claim.subject.given),
        "the function is not the one asked about",
    )
    signs = Hierarchy(ledger.facts).signs(function.given, function.name, step.conditions)
    line, below = (slope.top, slope.bottom) if isinstance(slope, Div) else (slope, ONE)
    for base, exponent in powers(below):
        if signs.of(base.value() ** exponent) != {1}:
            _require_positive_inside(base.value(), function, signs)
    start, end, gradient = _at_the_ends(line.value(), function)
    allowed_start, allowed_end = _SIGNS_AT_THE_ENDS[claim.course]
    require(signs.of(start) <= allowed_start and signs.of(end) <= allowed_end, "the function does not run that way")
    ends = (function.low, function.high)
    if claim.course == "dips":
        at_ends = (below.value().subs(sympy.Symbol(function.name), shaped(end, Term).value()) for end in ends)
        require(all(map(is_zero, at_ends)), "the function may be bounded at an end")
    if claim.course in ("dips", "flat"):
        require(same_ends(shaped(claim, ManyPeaks).places, () if None in ends else ends), "the ends are wrong")
        return
    require(0 not in signs.of(gradient if claim.course == "turns" else start + end), "the function may be flat")
    if claim.course == "turns":
        require(signs.of(gradient) == {-1}, "the derivative does not fall")
        best = sympy.Symbol(function.name) - line.value() / gradient
    else:
        boundary = ends[claim.course == "rises"]
        if boundary is None:
            require(type(claim) is NoPeak and not claim.places, "the function has no greatest value")
            return
        best = boundary.value()
    require(type(claim) is Peak and claim.places, "there is one best value")
    require(all(same(place.value(), best) for place in claim.places), "that is not where the function is greatest")


def _at_the_ends(line: Expr, function: Proportional) -> tuple[Expr, Expr, Expr]:
    """Something with the line's sign at the low end, the same at the high end, and the line's gradient."""
    symbol = sympy.Symbol(function.name)
    gradient = sympy.expand(line).diff(symbol)
    require(not gradient.has(symbol), "it is not a line")
    if is_zero(gradient):
        return line.subs(symbol, 0), line.subs(symbol, 0), gradient
    start = -gradient if function.low is None else line.subs(symbol, function.low.value())
    return start, gradient if function.high is None else line.subs(symbol, function.high.value()), gradient


def _require_positive_inside(factor: Expr, function: Proportional, signs: Signs) -> None:
    start, end, gradient = _at_the_ends(factor, function)
    nowhere_negative = signs.of(start) | signs.of(end) <= {0, 1}
    require(nowhere_negative and 0 not in signs.of(gradient) & signs.of(start + end), "a divisor may not be positive")


@rule("conjugate")
def _conjugate(step: Step, ledger: Ledger) -> None:
    """Two densities with one range that are proportional are equal."""
    claim, function = shaped(step.claim, Follows), shaped(ledger.claims[-1], Proportional)
    require(
        function.role == "posterior" and claim.subject == LawOf(function.name, function.given),
        "the function is not the one asked about",
    )
    signs = Hierarchy(ledger.facts).signs(function.given, function.name, step.conditions)
    require(claim.forms, "there is no distribution")
    for law in claim.forms:
        require(not law.is_discrete and function.name not in law.symbols, "it is not a density of the parameter")
        require(all(signs.truth(requirement) for requirement in law.requirements), "it may not be a distribution")
        require(same_ends(law.support, (function.low, function.high)), "the ranges differ")
        slopes = (log_slope(form, function.name) for form in (law.density(Sym(function.name)), function.forms[-1]))
        require(same(*slopes), "the densities are not proportional")


@rule("impossible-observation")
def _impossible_data(step: Step, ledger: Ledger) -> None:
    claim, hierarchy = shaped(step.claim, ImpossibleData), Hierarchy(ledger.facts)
    require(claim.observation in conjuncts(getattr(claim.subject, "given", None)), "it is not in the condition")
    require(any(map(hierarchy.is_impossible, hierarchy.observations(claim.observation))), "it can happen")
