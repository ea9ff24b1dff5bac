"""A rule that builds on the step before it needs that step."""

import pytest

from symbayes.model.steps import Equation
from tests.kernel.forging import facts, sample

BUILT_ON = {
    **dict.fromkeys(["posterior-density", "log-derivative", "conjugate", "normalising", "map-label"], 1),
    **dict.fromkeys(["naive-bayes", "normalise-scores", "push-sums", "push-maxima"], 1),
    **dict.fromkeys(["maximum", "sum-out", "multiply-out", "proportion", "maximise"], 2),
}


@pytest.mark.parametrize(("rule", "back"), [(rule, back + 1) for rule in BUILT_ON for back in range(BUILT_ON[rule])])
def test_another_step_in_its_place_does_not_do(rule, back):
    assert "not of the kind" in sample(rule).set(f"claims.-{back}", Equation(facts("1 = 1"))).verdict
