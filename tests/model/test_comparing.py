from fractions import Fraction
from math import prod

from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Add, Rational, log, sqrt

from symbayes.model.comparing import extremes
from symbayes.model.reals import sign

fractions = st.lists(st.builds(Fraction, st.integers(1, 12), st.integers(1, 6)), min_size=1, max_size=3)


def bits(numbers):
    return Add(*(log(Rational(n.numerator, n.denominator)) / log(2) for n in numbers))


@settings(max_examples=60)
@given(fractions, fractions)
def test_sums_of_logarithms_compare_as_their_products_do(first, second):
    assert sign(bits(first) - bits(second)) == (prod(first) > prod(second)) - (prod(first) < prod(second))
    assert sign(bits(first) + bits(second) - bits([prod(first) * prod(second)])) == 0


def test_a_difference_far_past_floating_point_is_seen():
    assert sign(log(10**200 + 1) - 200 * log(10)) == 1
    assert sign(10**7 * (log(6) + log(35)) - 10**7 * (log(10) + log(21))) == 0


def test_every_extreme_is_found():
    numbers = [sqrt(2) + sqrt(3), Rational(3), sqrt(5 + 2 * sqrt(6))]
    assert extremes(numbers) == [0, 2]
    assert extremes(numbers, least=True) == [1]
