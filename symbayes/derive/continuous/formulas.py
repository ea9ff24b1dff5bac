"""The lines between an integral or a sum and its value."""

import sympy
from sympy import Expr

from symbayes.model.areas import Area, StandardNormal
from symbayes.model.calculus import holds_symbol, powers
from symbayes.model.distributions import NamedDistribution
from symbayes.model.spelling import spell, tidy
from symbayes.model.terms import ONE, ZERO, Call, Div, Mul, Pow, Sym, Term, integer, minus, product, total

_MOST_TERMS_WRITTEN = 4
_MOST_TERMS_IN_A_TAIL = 200


def worked_out(value: Expr, decimals: bool) -> list[Term]:
    """The value written out, unless the formula says it better."""
    if value.free_symbols and not value.is_rational_function():
        return []
    if not all(isinstance(part, sympy.exp | sympy.gamma) for part in value.atoms(sympy.Function)):
        return []
    return [spell(tidy(value) if value.free_symbols else sympy.factor_terms(sympy.expand(value)), decimals)]


def area_working(area: Area) -> list[Term]:
    law = area.distribution
    if law.is_discrete:
        counts, is_complement = area.counts()
        terms = [law.density(integer(count)) for count in counts]
        written = minus(ONE, *terms) if is_complement else total(terms)
        return [area, written] if len(terms) <= _MOST_TERMS_WRITTEN else [area]
    low, high = (None if end in law.support else end for end in (area.low, area.high))
    if law.name == "Normal":
        mean, variance = law.parameters
        scores = [end and Div(minus(end, mean), Call("sqrt", (variance,))) for end in (low, high)]
        forms = (scores, [score and spell(score.value()) for score in scores])
        return [area, *(_between(*(z and StandardNormal(z) for z in form)) for form in forms)]
    if _by_parts(law) and (low or high):
        if high is None:
            return [area, _tail(law, low or ZERO)]
        return [area, minus(_tail(law, low) if low else ONE, _tail(law, high))]
    return [area]


def _between(low: Term | None, high: Term | None) -> Term:
    return minus(high or ONE, low) if low else high or ONE


def _by_parts(law: NamedDistribution) -> bool:
    shapes = [shape.value() for shape in {"Beta": law.parameters, "Gamma": law.parameters[:1]}.get(law.name, ())]
    return bool(shapes) and all(shape.is_Integer and shape <= _MOST_TERMS_IN_A_TAIL for shape in shapes)


def _tail(law: NamedDistribution, start: Term) -> Term:
    """Integrating by parts turns the area above a point into a binomial sum, or for a Gamma a Poisson sum."""
    first, second = (parameter.value() for parameter in law.parameters)
    counts = NamedDistribution("Poisson", (spell(second * start.value()),))
    if law.name == "Beta":
        counts = NamedDistribution("Binomial", (spell(first + second - 1), start))
    return Area(counts, "", ZERO, spell(first - 1))


def evidence_formula(likelihood: Term, before: NamedDistribution, after: NamedDistribution, name: str) -> Term:
    """Likelihood times prior over posterior. Where the parameter cancels factor by factor, only constants are left."""
    if after.name == "Normal":
        at_zero = likelihood.rewrite(lambda node: ZERO if node == Sym(name) else None)
        return Div(Mul((at_zero, before.density(ZERO))), after.density(ZERO))
    ratio = Div(Mul((likelihood, before.density(Sym(name)))), after.density(Sym(name)))
    constants = [(base, power) for base, power in powers(ratio) if not holds_symbol(base, name) and base != ONE]

    def side(sign: int) -> Term:
        kept = ((base, sign * power) for base, power in constants if power.could_extract_minus_sign() == (sign < 0))
        return product(base if power == 1 else Pow(base, spell(power)) for base, power in kept if power != 0)

    return Div(side(1), side(-1))
