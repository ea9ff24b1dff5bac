"""MAP and ML estimates, by differentiating the logarithm."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy
from sympy import Expr

from symbayes.derive.continuous.posterior import function_of, likelihood_step, line_in, posterior_steps, unproved
from symbayes.model.calculus import Signs, holds_symbol, log_slope, powers
from symbayes.model.continuous import Course, LogDerivative, ManyPeaks, NoPeak, Peak, PointEstimate, Proportional
from symbayes.model.facts import Comparison, Relation
from symbayes.model.hierarchy import Hierarchy, OutOfReachError
from symbayes.model.spelling import spell
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, ZERO, Call, Div, Mul, Neg, Pow, Sym, Term, integer, product, summands, total

# For symbols, the first course that is possible is taken, under its conditions.
_COURSES: tuple[Course, ...] = ("turns", "falls", "rises", "dips", "flat")


class Line(NamedTuple):
    """height - drop · parameter"""

    height: Expr
    drop: Expr

    def at(self, end: Term | None, direction: int) -> Expr:
        """Something with the line's sign at an end, which if it is None lies infinitely far in that direction."""
        if self.drop == 0:
            return self.height
        return -direction * self.drop if end is None else sympy.expand(self.height - self.drop * end.value())

    def at_ends(self, function: Proportional) -> tuple[Expr, Expr]:
        return self.at(function.low, -1), self.at(function.high, 1)


def estimate(asked: PointEstimate, hierarchy: Hierarchy, decimals: bool) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    if asked.criterion == "MAP":
        steps = posterior_steps(asked.name, asked.given, hierarchy, decimals)
    elif asked.given is None:
        raise OutOfReachError("An ML estimate needs data. Add them to the question: given X = 7.")
    else:
        steps = (likelihood_step(asked.name, asked.given, hierarchy, decimals),)
    function, signs = function_of(steps[-1]), hierarchy.signs(asked.given, asked.name)
    line, below = _line_over_positive(function, signs)
    course, conditions = _course(line, function, signs)
    poles = (
        end and below.value().subs(sympy.Symbol(asked.name), end.value()) == 0 for end in (function.low, function.high)
    )
    if course == "dips" and not all(poles):
        raise OutOfReachError(f"The {function.role} is greatest at one of its two ends, and they are not compared.")
    peak = _peak(asked, course, line, function, decimals)
    derivative = _log_derivative(function, line, below, decimals)
    steps += (Step("log-derivative", derivative), Step("maximum", peak, conditions=conditions))
    return steps, tuple(_remarks(peak, function, hierarchy, signs))


def _line_over_positive(function: Proportional, signs: Signs) -> tuple[Line, Term]:
    """The derivative of the logarithm as a line, divided by something that is positive inside the range."""
    name, slope = function.name, log_slope(function.forms[-1], function.name)
    constant, factors = sympy.factor_list(sympy.cancel(sympy.together(slope)).as_numer_denom()[1])
    below: list[Term] = [spell(abs(constant))] if abs(constant) != 1 else []
    for factor, times in sorted(factors, key=lambda pair: (pair[0].is_Add, pair[0].has(sympy.Symbol(name)))):
        if times % 2 == 0 and signs.of(factor**times) == {1}:
            below.append(spell(factor**times))
            continue
        shape = line_in(factor, name)
        at_ends = {sign for end in Line(*shape).at_ends(function) for sign in signs.of(end)} if shape else {-1, 1}
        if at_ends >= {-1, 1} or (0 in at_ends and not factor.has(sympy.Symbol(name))):
            raise OutOfReachError(f"The sign of {spell(factor)} is not known. State it.")
        base = spell(-factor if -1 in at_ends else factor)
        below.append(base if times == 1 else Pow(base, integer(times)))
    shape = line_in(slope * product(below).value(), name)
    if shape is None:
        raise OutOfReachError(f"Setting the derivative to 0 gives an equation that is not linear in {name}.")
    return Line(*map(sympy.expand, shape)), product(below)


def _course(line: Line, function: Proportional, signs: Signs) -> tuple[Course, tuple[Relation, ...]]:
    start, end = line.at_ends(function)
    needs: dict[Course, list[tuple[Expr, Comparison]]] = {
        "turns": [(start, ">="), (-end, ">="), (line.drop, ">")],
        "falls": [(-start, ">="), (-end, ">="), (-start - end, ">")],
        "rises": [(start, ">="), (end, ">="), (start + end, ">")],
        "dips": [(-start, ">"), (end, ">")],
        "flat": [(start, "="), (end, "=")],
    }
    starts_level = start == 0 or end == 0  # then the line's zero is an end, and the function never turns
    for course in _COURSES[starts_level:]:
        relations = [Relation(spell(sympy.expand(value)), ZERO, sign) for value, sign in needs[course]]
        if all(signs.truth(relation) is not False for relation in relations):
            strict = {relation.left for relation in relations if relation.comparison == ">"}
            return course, unproved((r for r in relations if r.comparison == ">" or r.left not in strict), signs)
    raise OutOfReachError("The sign of the derivative is not known.")


def _peak(asked: PointEstimate, course: Course, line: Line, function: Proportional, decimals: bool) -> Peak:
    if course in ("dips", "flat"):
        return ManyPeaks(asked, course, (function.low, function.high) if function.low and function.high else ())
    if course != "turns":
        boundary = function.high if course == "rises" else function.low
        return NoPeak(asked, course, ()) if boundary is None else Peak(asked, course, (boundary,))
    fraction = Div(spell(line.height, decimals), spell(line.drop, decimals))
    reduced = sympy.cancel(line.height / line.drop)
    places: list[Term] = [fraction] if fraction.bottom != ONE else []
    top, bottom = (spell(side, decimals) for side in sympy.fraction(reduced))
    places.append(spell(reduced, decimals) if reduced.is_number else top if bottom == ONE else Div(top, bottom))
    return Peak(asked, course, tuple(dict.fromkeys(places)))


def _log_derivative(function: Proportional, line: Line, below: Term, decimals: bool) -> LogDerivative:
    symbol = sympy.Symbol(function.name)
    logarithms: list[Term] = []
    slopes: list[Term] = []
    for base, exponent in powers(function.forms[-1]):
        if isinstance(base, Call) and base.function == "exp":
            varying = [part for part in summands(base.arguments[0]) if holds_symbol(part, function.name)]
            logarithms += varying
            slopes += [spell(sympy.factor(part.value().diff(symbol))) for part in varying]
        elif holds_symbol(base, function.name):
            logarithms.append(_times(exponent, Call("ln", (base,)), decimals))
            negative, size = _sign_and_size(exponent, decimals)
            turned, inner = _sign_and_size(base.value().diff(symbol), decimals)
            fraction = Div(size if inner == ONE else Mul((size, inner)), base)
            slopes.append(Neg(fraction) if negative != turned else fraction)
    parts = [spell(line.height, decimals)] * (line.height != 0)
    above = total(parts + [_times(-line.drop, Sym(function.name), decimals)] * (line.drop != 0))
    gathered = Div(above, below) if below != ONE or isinstance(above, Div) else above
    forms = dict.fromkeys([total(slopes), gathered] if slopes[1:] else [gathered])
    return LogDerivative(function.role, function.name, total(logarithms), tuple(forms))


def _sign_and_size(value: Expr, decimals: bool) -> tuple[bool, Term]:
    """Whether to write a minus sign, and what to write after it: -(n + 1), but n - k."""
    leading = value.as_coeff_Add()[1] if value.free_symbols else value
    negative = all(part.could_extract_minus_sign() for part in sympy.Add.make_args(leading))
    return negative, spell(-value if negative else value, decimals)


def _times(coefficient: Expr, term: Term, decimals: bool) -> Term:
    negative, size = _sign_and_size(coefficient, decimals)
    scaled = term if size == ONE else Mul((size, term))
    return Neg(scaled) if negative else scaled


def _remarks(peak: Peak, function: Proportional, hierarchy: Hierarchy, signs: Signs) -> Iterator[str]:
    if peak.exact is None:
        return
    at_best = {sympy.Symbol(function.name): peak.exact}
    vanishing = (exponent for base, exponent in powers(function.forms[-1]) if _vanishes(base, at_best))
    if any(signs.of(exponent) == {-1} for exponent in vanishing):
        yield f"The {function.role} grows without bound towards {peak.places[-1]}, so that end is taken as its mode."
    for limit in hierarchy.inequalities:
        if limit.comparison in "<>" and (limit.left.value() - limit.right.value()).xreplace(at_best) == 0:
            yield f"{limit} leaves out this end itself, so the greatest value is approached there but not reached."
    if peak.subject.criterion == "ML" and function.name in hierarchy.laws:
        yield "The ML estimate does not use the prior."


def _vanishes(base: Term, point: dict[Expr, Expr]) -> bool:
    return not isinstance(base, Call) and bool(base.value().xreplace(point) == 0)
