"""The likelihood and the posterior as tidy functions of the parameter, and the distribution that the posterior is."""

from collections import defaultdict
from collections.abc import Iterable

import sympy
from sympy import Expr

from symbayes.model.calculus import Signs, holds_symbol, log_slope, powers
from symbayes.model.continuous import Follows, LawOf, Proportional, SampleMean
from symbayes.model.distributions import Family, NamedDistribution
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.hierarchy import Hierarchy, Observation, OutOfReachError
from symbayes.model.learning import IndependentTrials
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, ZERO, Add, Call, Div, Mul, Pow, Term, product, total

_MOST_DENSITIES_WRITTEN = 3
_MOST_ADDENDS_WRITTEN = 8


def independence(hierarchy: Hierarchy, given: Event | None, more: int = 0) -> tuple[Fact, ...]:
    return (IndependentTrials(),) if hierarchy.are_several(given, more) else ()


def likelihood_step(name: str, given: Event | None, hierarchy: Hierarchy, decimals: bool) -> Step:
    whole, observations = hierarchy.likelihood(name, given), hierarchy.observations(given)
    exact = not any(isinstance(seen.source, SampleMean) for seen in observations)
    in_full = whole if exact and len(observations) <= _MOST_DENSITIES_WRITTEN else None
    pooled = product(seen.density for seen in _pooled(observations, name, decimals))
    ends = hierarchy.range(name, given, with_prior=False)
    claim = Proportional("likelihood", name, given, in_full, _tidied(pooled, name, decimals), *ends)
    return Step("likelihood-function", claim, independence(hierarchy, given))


def posterior_steps(name: str, given: Event | None, hierarchy: Hierarchy, decimals: bool) -> tuple[Step, ...]:
    whole, steps = hierarchy.prior(name), []
    if given is not None:
        steps.append(likelihood_step(name, given, hierarchy, decimals))
        whole = Mul((function_of(steps[0]).forms[-1], whole))
    ends = hierarchy.range(name, given, with_prior=True)
    claim = Proportional("posterior", name, given, whole, _tidied(whole, name, decimals), *ends)
    return *steps, Step("posterior-density", claim)


def function_of(step: Step) -> Proportional:
    assert isinstance(step.claim, Proportional)
    return step.claim


def _pooled(observations: list[Observation], name: str, decimals: bool) -> list[Observation]:
    """Observations of a normal variable as so many copies of their mean, which leaves one square for them all."""
    groups: dict[NamedDistribution, list[Observation]] = defaultdict(list)
    for seen in observations:
        groups[seen.distribution].append(seen)
    pooled = []
    for law, group in groups.items():
        if law.name == "Normal" and law.is_summed_up_by_mean(name) and len(group) > 1:
            size = sympy.Add(*(seen.times.value() for seen in group))
            mean = sympy.Add(*(seen.value.value() * seen.times.value() for seen in group)) / size
            pooled.append(group[0]._replace(value=spell(mean, decimals), times=spell(size)))
        else:
            pooled += group
    return pooled


def _tidied(term: Term, name: str, decimals: bool) -> tuple[Term, ...]:
    """The factors that hold the parameter, with like bases gathered: first with the sums shown, then worked out."""
    exponents: dict[Term, list[Expr]] = defaultdict(list)
    decays: list[Expr] = []
    for base, exponent in powers(term):
        if isinstance(base, Call) and base.function == "exp" and holds_symbol(base, name):
            decays += [exponent * part for part in sympy.Add.make_args(base.arguments[0].value())]
        elif holds_symbol(base, name):
            exponents[base].append(exponent)
    whole = sympy.Add(*decays)
    constant, rest = sympy.factor_terms(whole).as_independent(sympy.Symbol(name), as_Add=False)
    gathers = rest.as_base_exp()[0].is_Symbol
    decay = spell(sympy.factor_terms(constant) * rest, decimals) if gathers else _sum(decays, decimals=False)
    ending = [Call("exp", (decay,))] if whole.has(sympy.Symbol(name)) else []
    summed = {base: spell(sympy.expand(sympy.Add(*parts)), decimals) for base, parts in exponents.items()}
    shown = {
        base: _sum(parts, decimals) if len(parts) <= _MOST_ADDENDS_WRITTEN else summed[base]
        for base, parts in exponents.items()
    }
    forms = (product([*_raised(raised), *ending]) for raised in (shown, summed))
    return tuple(dict.fromkeys(forms))


def _sum(parts: Iterable[Expr], decimals: bool) -> Term:
    return total(spell(part, decimals) for part in parts)


def _raised(exponents: dict[Term, Term]) -> list[Term]:
    kept = ((base, exponent) for base, exponent in exponents.items() if exponent != ZERO)
    return [base if exponent == ONE else Pow(base, exponent) for base, exponent in kept]


def line_in(value: Expr, name: str) -> tuple[Expr, Expr] | None:
    """u and v, if the value is u - v times the parameter."""
    symbol, line = sympy.Symbol(name), sympy.cancel(value)
    drop = sympy.cancel(-line.diff(symbol))
    return None if drop.has(symbol) else (sympy.cancel(line.subs(symbol, 0)), drop)


def unproved(relations: Iterable[Relation], signs: Signs) -> tuple[Relation, ...]:
    return tuple(dict.fromkeys(relation for relation in relations if not signs.truth(relation)))


def conjugate_step(function: Proportional, hierarchy: Hierarchy, decimals: bool) -> Step | None:
    """Names the posterior, if its density has the form of a Beta, a Gamma, a Normal or a Uniform."""
    law = _recognised(function, decimals)
    if law is None:
        return None
    signs = hierarchy.signs(function.given, function.name)
    if any(signs.truth(requirement) is False for requirement in law.requirements):
        raise OutOfReachError(f"The posterior of {function.name} has no finite integral, so it is no distribution.")
    prior = hierarchy.laws.get(function.name)
    working = [_updated(prior, law, decimals)] if prior and prior.name == law.name != "Uniform" else []
    claim = Follows(LawOf(function.name, function.given), tuple(dict.fromkeys([*working, law])))
    return Step("conjugate", claim, conditions=unproved(law.requirements, signs))


def _recognised(function: Proportional, decimals: bool) -> NamedDistribution | None:
    def named(name: Family, *values: Expr) -> NamedDistribution:
        return NamedDistribution(name, tuple(spell(tidy(sympy.cancel(value)), decimals) for value in values))

    x, slope = sympy.Symbol(function.name), log_slope(function.forms[-1], function.name)
    ends = tuple(end and end.value() for end in (function.low, function.high))
    if ends == (0, 1) and (line := line_in(slope * x * (1 - x), function.name)):
        return named("Beta", line[0] + 1, line[1] - line[0] + 1)
    if ends == (0, None) and (line := line_in(slope * x, function.name)):
        return named("Gamma", line[0] + 1, line[1])
    if ends == (None, None) and (line := line_in(slope, function.name)) and line[1] != 0:
        return named("Normal", line[0] / line[1], 1 / line[1])
    return named("Uniform", *ends) if slope == 0 and None not in ends else None


def _updated(prior: NamedDistribution, law: NamedDistribution, decimals: bool) -> NamedDistribution:
    """The posterior's parameters as the prior's, and what the data add."""

    def grown(old: Term, new: Expr) -> Term:
        return Add((old, spell(sympy.cancel(new - old.value()), decimals)))

    first, second = (parameter.value() for parameter in law.parameters)
    if law.name != "Normal":
        return NamedDistribution(law.name, (grown(prior.parameters[0], first), grown(prior.parameters[1], second)))
    mean, variance = prior.parameters
    precision = grown(Div(ONE, variance), 1 / second)
    return NamedDistribution(
        "Normal", (Div(grown(Div(mean, variance), first / second), precision), Div(ONE, precision))
    )
