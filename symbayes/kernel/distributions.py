"""Rules that read a probability, a moment or the evidence off a named distribution."""

from collections.abc import Iterable

import sympy
from sympy import Expr

from symbayes.kernel.estimates import require_independence, same_ends
from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import lines_of
from symbayes.model.algebra import same
from symbayes.model.areas import Area, PolynomialIntegral
from symbayes.model.calculus import Signs
from symbayes.model.continuous import Follows, LawOf, MarginalLikelihood, Measured, Moment, Proportional, Ranged, Sample
from symbayes.model.distributions import NamedDistribution
from symbayes.model.events import And, Event, conjuncts
from symbayes.model.facts import Relation
from symbayes.model.hierarchy import Hierarchy
from symbayes.model.learning import Next
from symbayes.model.steps import Step
from symbayes.model.terms import ZERO, Div, Mul, Num, Prob, Sym, Term


def _law(subject: LawOf, ledger: Ledger) -> NamedDistribution:
    hierarchy = Hierarchy(ledger.facts)
    if subject.given is None and not hierarchy.unknowns(subject.name):
        return hierarchy.laws[subject.name]
    found = (claim.forms[-1] for claim in ledger.claims if isinstance(claim, Follows) and claim.subject == subject)
    return shaped(next(found, None), NamedDistribution)


def _cited_law(subject: LawOf, step: Step, ledger: Ledger) -> NamedDistribution:
    law = _law(subject, ledger)
    require(step.certificate == law, "the variable has another distribution")
    return law


def _check_chain(step: Step, first: Term | None, value: Expr) -> None:
    """The lines are about one thing, start as they have to, and all have this value."""
    lines = lines_of(step)
    require(all(line.left == lines[0].left for line in lines), "the lines are about different things")
    require(first in (None, lines[0].right), "the first line is not the formula")
    require(all(same(line.right.value(), value) for line in lines), "the arithmetic is wrong")


def _check_law(claim: Follows, law: NamedDistribution | None) -> None:
    require(claim.forms[:1] == (law,), "that is not the distribution")
    for form in claim.forms:
        require(form.name == claim.forms[0].name, "the distribution changes its name")
        require(same_ends(form.parameters, claim.forms[0].parameters), "the arithmetic is wrong")


def _about(event: Event, given: Event | None) -> Event:
    """An observed variable can be asked about again only as the next observation."""
    asked = event.event if isinstance(event, Next) else event
    new, old = ({shaped(part, Measured).name for part in conjuncts(side)} for side in (asked, given))
    require(isinstance(event, Next) or new.isdisjoint(old), "the condition tells the variable's value")
    return asked


def _observations_asked(step: Step) -> Prob | MarginalLikelihood:
    asked = lines_of(step)[0].left
    return asked if isinstance(asked, Prob) else shaped(asked, MarginalLikelihood)


def _require_counts(asked: Term, laws: list[NamedDistribution]) -> None:
    require(not isinstance(asked, Prob) or all(law.is_discrete for law in laws), "a density is not a probability")


def _require_support(bounds: Iterable[Relation], step: Step, signs: Signs) -> None:
    """A density's formula holds only there."""
    require(all(b in step.conditions or signs.truth(b) for b in bounds), "a value may be outside the support")


@rule("stated-distribution")
def _stated_distribution(step: Step, ledger: Ledger) -> None:
    """With the value of each parameter that the condition gives put in."""
    claim, hierarchy = shaped(step.claim, Follows), Hierarchy(ledger.facts)
    law, parts = hierarchy.laws[claim.subject.name], [shaped(part, Sample) for part in conjuncts(claim.subject.given)]
    values = {Sym(part.name): shaped(part.single, Term) for part in parts}
    names = {part.name for part in parts}
    require(len(names) == len(parts) and hierarchy.unknowns(claim.subject.name) <= names <= law.symbols, "not fixed")
    fixed = law.rewrite(lambda node: values.get(node) if isinstance(node, Sym) else None)
    require(all(hierarchy.signs().truth(limit) is not False for limit in fixed.requirements), "a value is not allowed")
    _check_law(claim, fixed)


@rule("parameter-averaged")
def _predictive(step: Step, ledger: Ledger) -> None:
    claim, hierarchy = shaped(step.claim, Follows), Hierarchy(ledger.facts)
    name, given = claim.subject.name, claim.subject.given
    (parameter,) = hierarchy.unknowns(name)
    require_independence(step, hierarchy, given, more=1)
    _check_law(claim, hierarchy.laws[name].averaged_over(parameter, _law(LawOf(parameter, given), ledger)))


@rule("mean")
@rule("variance")
def _moment(step: Step, ledger: Ledger) -> None:
    asked = shaped(lines_of(step)[0].left, Moment)
    require(asked.order == step.rule, "the rule is for the other moment")
    _about(Measured(asked.name), asked.given)
    formula = _cited_law(LawOf(asked.name, asked.given), step, ledger).moments[asked.order == "variance"]
    _check_chain(step, formula, formula.value())


@rule("range-probability")
def _range_probability(step: Step, ledger: Ledger) -> None:
    asked = shaped(lines_of(step)[0].left, Prob)
    event = _about(asked.event, asked.given)
    event = event if isinstance(event, Sample) and event.single else shaped(event, Ranged)
    area = Area.of(event, _cited_law(LawOf(event.name, asked.given), step, ledger)) or ZERO
    _check_chain(step, area, area.value())


@rule("point-density")
def _point_density(step: Step, ledger: Ledger) -> None:
    """The probability of one count, or the density at one value."""
    asked = _observations_asked(step)
    sample = shaped(_about(asked.event, asked.given), Sample)
    law, hierarchy = _law(LawOf(sample.name, asked.given), ledger), Hierarchy(ledger.facts)
    _require_counts(asked, [law])
    (seen,) = hierarchy.observations(sample)
    seen = seen._replace(distribution=law)
    require(not hierarchy.is_impossible(seen), "the value is outside the support")
    _require_support(seen.bounds, step, hierarchy.signs(asked.given))
    formula = law.density(shaped(sample.single, Term))
    _check_chain(step, formula, formula.value())


@rule("marginal-likelihood")
def _evidence(step: Step, ledger: Ledger) -> None:
    """By Bayes' rule the evidence is likelihood times prior over posterior, at any value of the parameter."""
    asked, hierarchy = _observations_asked(step), Hierarchy(ledger.facts)
    new = tuple(shaped(part, Sample) for part in conjuncts(_about(asked.event, asked.given)))
    _require_counts(asked, [hierarchy.laws[part.name] for part in new])
    (parameter,) = hierarchy.unknowns(new[0].name)
    everything = And((*conjuncts(asked.given), *new)) if asked.given or new[1:] else new[0]
    before, after = (_law(LawOf(parameter, given), ledger) for given in (asked.given, everything))
    point = Div(Num("1"), Num("2"))
    require(after.name != "Uniform", "the point may be outside the range")
    likelihood = hierarchy.likelihood(parameter, And(new)).rewrite(
        lambda node: point if node == Sym(parameter) else None
    )
    ratio = Div(Mul((likelihood, before.density(point))), after.density(point))
    _check_chain(step, None, sympy.powsimp(sympy.expand_power_base(ratio.value(), force=True)))


@rule("joint-density")
def _joint_density(step: Step, ledger: Ledger) -> None:
    """The densities multiplied out, and a parameter that has a prior integrated out of them."""
    asked, hierarchy = _observations_asked(step), Hierarchy(ledger.facts)
    require(asked.given is None, "this rule takes no condition")
    require_independence(step, hierarchy, asked.event)
    _require_counts(asked, [seen.distribution for seen in hierarchy.observations(asked.event)])
    formula, parameter = hierarchy.joint_density(asked.event)
    bounds = (bound for seen in hierarchy.observations(asked.event) for bound in seen.bounds)
    _require_support((b for b in bounds if all(one.name != parameter for one in b.find(Sym))), step, hierarchy.signs())
    if parameter is not None:
        low, high = (shaped(end, Term) for end in hierarchy.range(parameter, asked.event, with_prior=True))
        formula = PolynomialIntegral(formula, parameter, low, high)
    _check_chain(step, formula, formula.value())


@rule("normalising")
def _normalising(step: Step, ledger: Ledger) -> None:
    """A posterior that is a polynomial on a finite range, integrated as it stands."""
    asked, function = lines_of(step)[0].left, shaped(ledger.claims[-1], Proportional)
    name, body, low, high = function.name, function.forms[-1], shaped(function.low, Term), shaped(function.high, Term)
    require(function.role == "posterior" and getattr(asked, "given", None) == function.given, "the data are others")
    if isinstance(asked, Moment):
        require((asked.order, asked.name) == ("mean", name), "it is not the mean of the parameter")
        above: Term = PolynomialIntegral(Mul((Sym(name), body)), name, low, high)
    else:
        event = shaped(shaped(asked, Prob).event, Ranged)
        require(event.name == name, "the event is not about the parameter")
        part = Area.of(event, NamedDistribution("Uniform", (low, high)))
        above = PolynomialIntegral(body, name, shaped(part.low, Term), shaped(part.high, Term)) if part else ZERO
    formula = Div(above, PolynomialIntegral(body, name, low, high))
    _check_chain(step, formula, formula.value())
