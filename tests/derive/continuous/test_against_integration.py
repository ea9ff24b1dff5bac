"""Answers against numerical integration and search of densities that are written out here afresh."""

import random

import mpmath
import pytest
from mpmath import binomial, exp, factorial, inf, npdf, quad

import symbayes


def beta_binomial(chance):
    a, b, n = chance.choice([1, 2, 2.5, 6]), chance.choice([1, 3, 1.5]), chance.randint(1, 9)
    text = f"t ~ Beta({a}, {b}); X ~ Binomial({n}, t)"

    def prior(t):
        return t ** (a - 1) * (1 - t) ** (b - 1) / mpmath.beta(a, b)

    return text, prior, lambda x, t: binomial(n, x) * t**x * (1 - t) ** (n - x), (0, 1), range(n + 1)


def gamma_poisson(chance):
    a, b = chance.choice([1, 2, 3.5]), chance.choice([0.5, 1, 4])
    text = f"t ~ Gamma({a}, {b}); X ~ Poisson(t)"

    def prior(t):
        return b**a * t ** (a - 1) * exp(-b * t) / mpmath.gamma(a)

    return text, prior, lambda x, t: t**x * exp(-t) / factorial(x), (0, inf), range(5)


def normal_mean(chance):
    mean, doubt, noise = chance.choice([-1, 0, 2]), chance.choice([1, 2.5]), chance.choice([1, 4])
    text = f"t ~ Normal({mean}, {doubt}); X ~ Normal(t, {noise})"
    return text, lambda t: npdf(t, mean, doubt**0.5), lambda x, t: npdf(x, t, noise**0.5), (-inf, inf), [-1.5, 0, 1, 3]


def narrow_uniform(chance):
    low, high = chance.choice([0, 0.2]), chance.choice([0.5, 0.9])
    text = f"t ~ Uniform({low}, {high}); X ~ Bernoulli(t)"
    return text, lambda t: 1 / (high - low), lambda x, t: t if x else 1 - t, (low, high), [0, 1]


def solved(text):
    solution = symbayes.solve(text)
    assert symbayes.verify(solution.to_dict())
    return float(solution.exact.evalf(20))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("model", [beta_binomial, gamma_poisson, normal_mean, narrow_uniform])
def test_estimates_means_tails_and_evidence(model, seed):
    chance = random.Random(seed)
    facts, prior, density, (low, high), values = model(chance)
    data = chance.choices(values, k=1 + seed % 3)
    told = "X = " + ", ".join(map(str, data))

    def likelihood(t):
        return mpmath.fprod(density(x, t) for x in data)

    def joint(t):
        return likelihood(t) * prior(t)

    evidence = quad(joint, [low, 0.4, high])
    assert solved(f"{facts}. Find the evidence for {told}.") == pytest.approx(evidence)
    assert solved(f"{facts}. Find P(t > 0.4 | {told}).") == pytest.approx(quad(joint, [0.4, high]) / evidence)
    assert solved(f"{facts}. Find P(0.3 < t <= 0.4 | {told}).") == pytest.approx(quad(joint, [0.3, 0.4]) / evidence)
    mean = quad(lambda t: t * joint(t), [low, 0.4, high]) / evidence
    assert solved(f"{facts}. Find E[t | {told}].") == pytest.approx(mean)
    grid = mpmath.linspace(max(low, -4), min(high, 8), 241)
    assert solved(f"{facts}. Find the MAP estimate of t given {told}.") == pytest.approx(max(grid, key=joint), abs=0.05)
    if model is not narrow_uniform:
        best = max(grid, key=likelihood)
        assert solved(f"{facts}. Find the ML estimate of t given {told}.") == pytest.approx(best, abs=0.05)
        spread = quad(lambda t: (t - mean) ** 2 * joint(t), [low, 0.4, high]) / evidence
        assert solved(f"{facts}. Find Var(t | {told}).") == pytest.approx(spread)
        upcoming = quad(lambda t: density(1, t) * joint(t), [low, 0.4, high]) / evidence
        second = facts.partition("; X")[2]
        assert solved(f"{facts}; Y{second}. Find the evidence for Y = 1 given {told}.") == pytest.approx(upcoming)


@pytest.mark.parametrize(
    ("facts", "counts"),
    [
        ("X ~ Binomial(6, 0.3)", 7),
        ("X ~ Bernoulli(1/3)", 2),
        ("X ~ Poisson(1/2)", 14),
        ("t ~ Beta(2, 5); X ~ Binomial(4, t)", 5),
        ("t ~ Gamma(2, 9); X ~ Poisson(t)", 14),
    ],
)
def test_moments_and_ranges_of_a_count_agree_with_its_probabilities(facts, counts):
    chances = [solved(f"{facts}. Find P(X = {x}).") for x in range(counts)]
    mean = sum(x * p for x, p in enumerate(chances))
    assert sum(chances) == pytest.approx(1)
    assert solved(f"{facts}. Find E[X].") == pytest.approx(mean)
    assert solved(f"{facts}. Find Var(X).") == pytest.approx(sum((x - mean) ** 2 * p for x, p in enumerate(chances)))
    for event, inside in {"X > 1": chances[2:], "0.5 < X <= 5": chances[1:6], "3 > X": chances[:3]}.items():
        assert solved(f"{facts}. Find P({event}).") == pytest.approx(sum(inside))
