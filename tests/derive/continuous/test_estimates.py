import itertools
import json

import pytest
import sympy

import symbayes
from tests.kernel.test_laws import alterations, nodes

COIN = "theta ~ Beta(3, 2); X ~ Binomial(6, theta). "
SYMBOLIC = "theta ~ Beta(a, b); X ~ Binomial(n, theta). Find the MAP estimate of theta given X = k."


def answer(text, **options):
    solution = symbayes.solve(text, **options)
    saved = json.loads(json.dumps(solution.to_dict()))
    assert symbayes.verify(saved)
    assert symbayes.solve(solution.reading, **options).exact == solution.exact
    assert solution.text()
    return saved["answers"][-1]


# The posterior is Beta(7, 4), with mode 6/9 and mean 7/11.
@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (COIN + "What is the maximum a posteriori estimate of theta, given that X = 4?", "2/3"),
        (COIN + "We observe X = 4. Find theta_MAP.", "2/3"),
        (COIN + "X = 4. Find the posterior mean and variance.", "7/363"),
        (COIN + "We observe 4. E[theta | data] = ?", "7/11"),
        (COIN + "Find P(X = 6 | theta = 1/2).", "1/64"),
        ("X ~ Binomial(3, w/(1 + w)). Find P(X = 2 | w = 2).", "4/9"),
        ("X ~ Binomial(10, w/(1 + w)); w > 0. Find the ML estimate of w given X = 7.", "7/3"),
        ("X ~ Exponential(1 - p). Find the ML estimate of p given X = k, 10.", "(k + 8)/(k + 10)"),
        (
            r"$\theta \sim \text{Beta}(3,2)$, $X \mid \theta \sim B(6,\theta)$. Find $\mathbb{E}[\theta \mid X=4]$.",
            "7/11",
        ),
        ("n = 6; p ~ Beta(3, 2); X ~ Bin(n, p). Find the MAP estimate of p given X = 4.", "2/3"),
        ("p ~ Beta(3, 2); X ~ Bernoulli(p). Find P(next X = 1 | X = 1 (4 times), 0, 0).", "7/11"),
        ("p ~ Beta(3, 2); P(hit) = p. We observe 4 hits and 2 misses. Find P(next hit | data).", "7/11"),
        ("r ~ Gamma(shape = 2, scale = 1/3); X ~ Poisson(r). Find E[r | 5 observations of X with sum 14].", "2"),
        ("mu ~ N(0, sd = 2); X1, X2 ~ iid N(mu, 1). Find the MAP estimate of mu given X1 = 1 and X2 = 8.", "4"),
        ("X ~ Normal(0, v). Find the ML estimate of v given X = (1, -2, 2).", "3"),
        ("X ~ Exponential(r). Find the MLE of r given X = 0.5, 1.5, 4.", "1/2"),
        ("p ~ Beta(1, 1); X ~ Binomial(10^6, p). Find the MAP estimate of p given X = 250000.", "1/4"),
    ],
)
def test_spellings(text, exact):
    assert answer(text)["exact"] == exact


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (COIN + "Find the ML estimate of theta given X = 0.", {"exact": "0"}),
        ("t ~ Beta(1/2, 1/2); X ~ Binomial(3, t). Find the MAP estimate of t given X = 3.", {"exact": "1"}),
        ("t ~ Uniform(0, 2); X ~ Poisson(t). Find the MAP estimate of t given X = 5.", {"exact": "2"}),
        ("X ~ Binomial(8, t); t >= 1/2. Find the ML estimate of t given X = 1.", {"exact": "1/2"}),
        ("X ~ Uniform(0, t). Find the ML estimate of t given X = 2, 9, 3.", {"exact": "9"}),
        ("t ~ Uniform(2, 3). Find the MAP estimate of t.", {"status": "undetermined", "bounds": ["2", "3"]}),
        ("t ~ Beta(1/2, 1/3). Find the MAP estimate of t.", {"status": "undetermined", "roots": ["0", "1"]}),
        ("t ~ Beta(1/2, 1/2); X ~ Uniform(0, t). Find the MAP estimate of t given X = 0.1.", {"status": "unsolved"}),
        ("X ~ Exponential(t). Find the ML estimate of t given X = 0.", {"status": "undefined"}),
        (COIN + "Find E[theta | X = 7].", {"status": "undefined"}),
        (COIN + "Find E[theta | X = 2.5].", {"status": "undefined"}),
        ("X ~ Uniform(t, t + 1). Find the ML estimate of t given X = 0.3, 0.9.", {"bounds": ["-1/10", "3/10"]}),
        ("t ~ Beta(2, 1). Find P(t > sqrt(2)/2).", {"exact": "1/2"}),
        ("X ~ Beta(1/2, 1). Find the evidence for X = 0.", {"status": "unsolved"}),
        (COIN + "Find P(X = 7).", {"exact": "0"}),
        (COIN + "Find P(X = 2 | X = 3).", {"status": "unsolved"}),
        (COIN + "Find the posterior of theta given X = 4.", {"distribution": "Beta", "parameters": ["7", "4"]}),
        ("X ~ Binomial(6, t). Find E[t | X = 4].", {"status": "unsolved"}),
    ],
)
def test_boundaries_and_questions_without_one_answer(text, outcome):
    assert outcome.items() <= answer(text).items()


def test_the_symbolic_estimate_is_right_wherever_its_conditions_hold():
    found, symbols = answer(SYMBOLIC), sympy.symbols("a b n k")
    formula, conditions = sympy.sympify(found["exact"]), sympy.sympify(found["conditions"])
    shapes = (sympy.S.Half, 1, 3)
    applies = []
    for a, b, (n, k) in itertools.product(shapes, shapes, [(0, 0), (2, 0), (2, 1), (2, 2)]):
        point = dict(zip(symbols, (a, b, n, k), strict=True))
        if all(condition.subs(point) for condition in conditions):
            applies.append(point)
            heights = {
                t: t ** (a + k - 1) * (1 - t) ** (b + n - k - 1) for t in (sympy.Rational(i, 20) for i in range(21))
            }
            assert abs(max(heights, key=heights.get) - formula.subs(point)) <= sympy.Rational(1, 20)
    assert 15 < len(applies) < 36


def test_stated_inequalities_take_the_place_of_conditions():
    assert answer("a > 1; b > 1; " + SYMBOLIC)["conditions"] == []


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (COIN + "Find E[theta | X = 1, 2].", "The observations are independent given the hypothesis. "),
        ("X ~ Binomial(6, t). Find the MAP estimate of t given X = 4.", "t has a flat prior. "),
    ],
)
def test_assumptions_are_printed_and_strict_takes_none(text, remedy):
    assert answer(text)["assumptions"]
    assert answer(text, strict=True)["status"] == "unsolved"
    assert answer(remedy + text, strict=True)["exact"] == answer(text)["exact"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t ~ Beta(0, 1). Find E[t].", "Beta needs"),
        ("t ~ Beta(2). Find E[t].", r"Write Beta\(a, b\)"),
        ("t ~ Cauchy(0, 1). Find E[t].", "not a distribution"),
        ("X ~ Binomial(2.5, 0.1). Find E[X].", "whole number"),
        ("t ~ Normal(0, 1); X ~ Poisson(t). Find E[t | X = 1].", "allows other values"),
        (COIN + "theta ~ Beta(1, 1). Find E[theta].", "two distributions"),
        (COIN + "theta > 1/2. Find E[theta].", "sets its range"),
        (COIN + "P(A) = 0.3. Find E[theta].", "cannot be combined"),
        (COIN + "X = 4. Find E[theta].", "no question uses these data"),
        (COIN + "Find E[phi | X = 4].", "no distribution mentions phi"),
        (COIN + "Find E[theta | X = 3,4].", "two observations"),
        ("X ~ Normal(Y, 1); Y ~ Normal(X, 1). Find E[X].", "itself"),
        (COIN + "Find E[theta | X = 1/0].", "not a number"),
        ("t ~ Beta(P(A), 1). Find E[t].", "not a number"),
        ("t ~ Normal(0, 1); X ~ Normal(t, 1). Find E[t | X = 243,245].", "two observations"),
        ("Find E[X].", "needs named distributions"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(symbayes.SymbayesError, match=message):
        symbayes.solve(text)


@pytest.mark.parametrize(
    "text",
    [
        COIN + "Find the MAP estimate of theta given X = 4.",
        COIN + "Find P(theta > 1/3 | X = 4).",
        "t ~ Gamma(3, 2); X ~ Poisson(t). Find P(X = 2, 3).",
        "t ~ Normal(1, 2); X ~ Normal(t, 3). Find E[t | X = 5].",
        "t ~ Uniform(0, 1/2); X ~ Binomial(5, t). Find E[t | X = 2].",
    ],
)
def test_any_one_alteration_is_rejected(text):
    saved = symbayes.solve(text).to_dict()
    assert symbayes.verify(saved)
    assert [change for change in alterations(saved) if symbayes.verify(saved)] == []


def test_another_course_is_rejected():
    saved = symbayes.solve(COIN + "Find the MAP estimate of theta given X = 4.").to_dict()
    (peak,) = (node for node in nodes(saved["answers"][0]["steps"]) if "course" in node)
    for peak["course"] in ("falls", "rises", "dips", "flat"):
        assert not symbayes.verify(saved)


def test_a_condition_cannot_be_dropped():
    for index in range(3):
        saved = symbayes.solve(SYMBOLIC).to_dict()
        del saved["answers"][0]["steps"][-1]["conditions"][index], saved["answers"][0]["conditions"][index]
        assert not symbayes.verify(saved)


def test_evidence_needs_the_observations_to_be_in_range():
    found = answer("X ~ Uniform(0, t). Find the evidence for X = 3, 4.")
    assert (found["exact"], found["conditions"][-1]) == ("t**(-2)", "t >= 4")


@pytest.mark.parametrize(
    ("text", "point", "value"),
    [
        ("m ~ Normal(0, a); X ~ Normal(m, 3). Find P(X < 3).", {"a": 6}, 0.8413447460685429),  # one deviation
        ("m ~ Normal(a, 12); X ~ Normal(m/2, 1). Find the evidence for X = 2.", {"a": 0}, 0.24197072451914337 / 2),
        ("r ~ Exponential(1/2); X ~ Poisson(2r). Find P(X = 1, k).", {"k": 0}, 4 / 81),
    ],
)
def test_a_formula_with_roots_or_powers_of_a_symbol(text, point, value):
    assert float(sympy.sympify(answer(text)["exact"]).subs(point)) == pytest.approx(value)
