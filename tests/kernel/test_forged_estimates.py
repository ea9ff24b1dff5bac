"""Steps about named distributions that are wrong in one respect, beside the nearest that are right."""

import pytest

from symbayes.model.continuous import (
    Follows,
    ImpossibleData,
    LawOf,
    LogDerivative,
    ManyPeaks,
    MarginalLikelihood,
    Moment,
    NoPeak,
    Peak,
    PointEstimate,
    Proportional,
    Ranged,
    Sample,
)
from symbayes.model.distributions import NamedDistribution
from symbayes.model.events import And
from symbayes.model.facts import Relation
from symbayes.model.steps import Equation
from symbayes.model.terms import ONE, Prob
from tests.kernel.forging import ACCEPTED, facts, forged, genuine, sample, term, terms


def seen(value, name="X", times="1"):
    return Sample(name, ((term(value), term(times)),))


def law(name, parameters):
    return NamedDistribution(name, terms(parameters))


def equation(left, right):
    return Equation((Relation(left, term(right) if isinstance(right, str) else right),))


def function(form, low="0", high="1", role="posterior", given=None):
    return Proportional(role, "t", given, None, terms(form), low and term(low), high and term(high))


def test_a_posterior_is_made_from_the_likelihood_of_its_own_parameter():
    posterior = sample("posterior-density")
    assert "no likelihood" in posterior.set("claims.-1.role", "posterior").verdict
    assert "is another's" in posterior.set("claims.-1.name", "s").verdict


def test_constants_are_dropped_from_a_function_and_its_logarithm():
    assert "constant factor" in sample("likelihood-function").claiming(forms=terms("7 t^2 (1 - t)^4")).verdict
    logarithm = sample("log-derivative").set("claim.logarithm.terms", lambda parts: (*parts, ONE))
    assert "constant is left in" in logarithm.verdict


def peak(slope, course, places="", kind=Peak, low="0", high="1", known="t ~ Beta(1, 1)"):
    """The verdict on a claim about a function whose logarithm has this derivative."""
    claim = kind(PointEstimate("MAP", "t"), course, terms(places) if places else ())
    before = (function("1", low, high), LogDerivative("posterior", "t", ONE, terms(slope)))
    return forged(known, "maximum", claim, ()).set("claims", before).verdict


@pytest.mark.parametrize(
    ("slope", "course", "places"),
    [
        ("-t", "turns", "0"),
        ("1 - t", "turns", "1"),
        ("-t", "falls", "0"),
        ("t - 1", "falls", "0"),
        ("t", "rises", "1"),
        ("1 - t", "rises", "1"),
        ("1/(t + 1)", "rises", "1"),
    ],
)
def test_a_derivative_may_be_zero_at_an_end(slope, course, places):
    assert peak(slope, course, places) == ACCEPTED


@pytest.mark.parametrize(
    ("slope", "course", "places", "cause"),
    [
        ("-1 - t", "turns", "-1", "does not run that way"),
        ("2 - t", "turns", "2", "does not run that way"),
        ("0", "rises", "1", "may be flat"),
        ("1 - t^2", "rises", "1", "not a line"),
        ("1/(2 t - 1)", "rises", "1", "divisor may not be positive"),
        ("1/(1 - 2 t)", "rises", "1", "divisor may not be positive"),
        ("1/(t - 2)", "rises", "1", "divisor may not be positive"),
        ("1/(-1)", "rises", "1", "divisor may not be positive"),
    ],
)
def test_a_maximum_follows_from_the_signs_of_a_line(slope, course, places, cause):
    assert cause in peak(slope, course, places)


def test_a_divisor_that_may_be_zero_throughout_is_not_positive():
    assert "divisor may not be positive" in peak("1/(s t)", "rises", "1", known="t ~ Beta(1, 1); s >= 0")
    assert "divisor may not be positive" in peak("1/(s t + s)", "rises", "1", known="t ~ Beta(1, 1); s >= 0")
    assert peak("1/(s t + 1)", "rises", "1", known="t ~ Beta(1, 1); s >= 0") == ACCEPTED
    assert peak("1/(t^2 + 1)", "rises", "1", known="t ~ Beta(1, 1); t > 0") == ACCEPTED
    assert peak("1/(s^2)", "rises", "1", known="t ~ Beta(1, 1); s < 0") == ACCEPTED


def test_a_function_without_one_greatest_value():
    assert peak("(2 t - 1)/(t (1 - t))", "dips", "0; 1", ManyPeaks) == ACCEPTED
    assert "bounded at an end" in peak("(2 t - 1)/t", "dips", "0; 1", ManyPeaks)
    assert "kind Term" in peak("(2 t - 1)/t", "dips", "", ManyPeaks, high=None)
    assert peak("0", "flat", "", ManyPeaks, low=None, high=None) == ACCEPTED
    assert "does not run that way" in peak("1", "flat", "", ManyPeaks, low=None, high=None)
    assert peak("1", "rises", "", NoPeak, high=None) == ACCEPTED
    assert "no greatest value" in peak("1", "rises", "7", NoPeak, high=None)


def named(form, distribution, high="1", **others):
    claim = Follows(LawOf("t"), (distribution,))
    return (
        forged("t ~ Beta(1, 1)", "conjugate", claim, ()).set("claims", (function(form, high=high, **others),)).verdict
    )


def test_a_posterior_is_named_by_a_proper_density_with_its_range():
    assert named("t", law("Beta", "2; 1")) == ACCEPTED
    assert "not the one asked about" in named("t", law("Beta", "2; 1"), role="likelihood")
    assert "not a density" in named("1", law("Bernoulli", "0.5"))
    assert "not a density" in named("1", law("Uniform", "0; t"))
    assert "may not be a distribution" in named("1/t", law("Beta", "0; 1"))
    assert "ranges differ" in named("t", law("Beta", "2; 1"), high="0.5")


def test_an_impossible_observation_is_outside_the_support():
    def impossible(observation):
        claim = ImpossibleData(Moment("mean", "t", observation), observation)
        return forged("t ~ Beta(3, 2); X ~ Binomial(6, t)", "impossible-observation", claim, ()).verdict

    assert "can happen" in impossible(seen("6"))
    assert impossible(Sample("X", (*seen("6").runs, *seen("7").runs))) == ACCEPTED


def test_a_condition_fixes_each_unknown_parameter_once_at_a_value_that_is_allowed():
    def stated(given, chance):
        claim = Follows(LawOf("X", given), (law("Binomial", f"6; {chance}"),))
        return forged("t ~ Beta(3, 2); X ~ Binomial(6, t)", "stated-distribution", claim, ()).verdict

    half = seen("0.5", "t")
    assert stated(half, "0.5") == ACCEPTED
    assert "not fixed" in stated(None, "t")
    assert "not fixed" in stated(And((seen("0.2", "t"), half)), "0.5")
    assert "not fixed" in stated(And((half, seen("1"))), "0.5")
    assert "kind Term" in stated(seen("0.5", "t", times="2"), "t")
    assert "not allowed" in stated(seen("2", "t"), "2")


def test_an_observed_variable_is_not_asked_about_again():
    subject, given = LawOf("X", seen("3")), seen("3")
    before = (Follows(subject, (law("Poisson", "2"),)),)
    mean = forged(
        "X ~ Poisson(2)", "mean", equation(Moment("mean", "X", given), "2"), (), certificate=before[0].forms[0]
    )
    assert "tells the variable's value" in mean.set("claims", before).verdict


def as_probability(forgery):
    asked = forgery.claim.result.left
    return forgery.swap(asked, Prob(asked.event, asked.given))


def test_a_density_is_not_a_probability():
    for rule, text in (
        ("point-density", "X ~ Exponential(1). Find the evidence for X = 1."),
        ("joint-density", "X ~ Exponential(1); Y ~ Poisson(1). Find the evidence for X = 1 and Y = 1."),
        ("marginal-likelihood", "t ~ Gamma(1, 1); X ~ Exponential(t). Find the evidence for X = 1, 2."),
    ):
        assert "not a probability" in as_probability(genuine(rule, text)).verdict


def test_a_density_is_of_whole_values_of_a_count():
    assert (
        "outside the support" in forged("X ~ Poisson(2)", "point-density", equation(Prob(seen("0.5")), "1"), ()).verdict
    )
    interval = equation(Prob(Ranged("X", ONE, None)), "1")
    for rule in ("point-density", "marginal-likelihood"):
        assert "kind Sample" in forged("X ~ Poisson(2)", rule, interval, ()).verdict


def test_the_evidence_is_of_every_observation():
    both = genuine(
        "marginal-likelihood", "t ~ Beta(1, 1); X ~ Bernoulli(t); Y ~ Binomial(2, t). Find P(X = 1 and Y = 1)."
    )
    assert both.verdict == ACCEPTED
    uniform = sample("marginal-likelihood").set("claims.-1.forms", (law("Uniform", "2; 3"),))
    assert "outside the range" in uniform.verdict


def test_an_integral_has_finite_ends():
    claim = equation(Prob(seen("1")), "1")
    assert "kind Term" in forged("t ~ Gamma(1, 1); X ~ Poisson(t)", "joint-density", claim, ()).verdict
    for end in ("low", "high"):
        assert "kind Term" in sample("normalising").set(f"claims.-1.{end}", None).verdict


def test_a_normalised_posterior_gives_its_own_mean_or_probability():
    mean, chance = sample("normalising", "E[t"), sample("normalising", "P(t > 0.25")
    asked = mean.claim.result.left
    assert "data are others" in mean.set("claims.-1.role", "likelihood").verdict
    assert "not the mean" in mean.swap(asked, Moment("variance", "t", asked.given)).verdict
    assert "not the mean" in mean.swap(asked, Moment("mean", "X", asked.given)).verdict
    assert "kind Prob" in mean.swap(asked, MarginalLikelihood(seen("1"), asked.given)).verdict
    event = chance.claim.result.left.event
    assert "not about the parameter" in chance.swap(event, Ranged("X", event.low, None)).verdict


def test_the_last_form_of_a_function_is_the_one_that_is_used():
    assert sample("normalising").set("claims.-1.forms", lambda forms: (ONE, ONE, forms[-1])).verdict == ACCEPTED
    assert sample("conjugate").set("claims.-1.forms", lambda forms: (ONE, ONE, forms[-1])).verdict == ACCEPTED


def test_one_line_is_enough_and_earlier_steps_do_not_matter():
    mean = sample("normalising").set("claim.lines", lambda lines: lines[:1])
    assert mean.set("claims", lambda claims: (mean.claim, mean.claim, *claims)).verdict == ACCEPTED


def test_a_joint_density_holds_within_the_support():
    density = genuine("joint-density", "X ~ Uniform(0, 9). Find the evidence for X = 3, 4.")
    open_ended = density.swap("9", "t").under("X ~ Uniform(0, t)").set("claim.lines", lambda lines: lines[:1])
    assert "outside the support" in open_ended.set("conditions", facts("t >= 3")).verdict
    assert open_ended.set("conditions", facts("t >= 3; t >= 4")).verdict == ACCEPTED
    integrated = "t ~ Beta(2, 1); X ~ Uniform(0, t). Find the evidence for X = 0.5."
    from_x = genuine("joint-density", integrated).swap("0.5", "x").set("claim.lines", lambda lines: lines[:1])
    assert from_x.set("conditions", facts("x >= 0")).verdict == ACCEPTED
