from decimal import ROUND_HALF_UP, Decimal

import sympy
from hypothesis import given
from hypothesis import strategies as st

from symbayes.model.numbers import exact_decimal, rounded
from symbayes.model.spelling import exact_string, spell


@given(st.integers(0, 10**6), st.integers(0, 5))
def test_rounds_half_up_as_the_decimal_module_does(millionths, places):
    expected = (Decimal(millionths) / 10**6).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert rounded(sympy.Rational(millionths, 10**6), places) == f"{expected:f}"


def test_only_an_exact_decimal_is_called_one():
    assert [exact_decimal(sympy.Rational(1, n)) for n in (1, 3, 8)] == ["1", None, "0.125"]


def test_numbers_of_thousands_of_digits_are_written_and_read():
    value = sympy.Rational(1, 10**5000)
    assert exact_string(value) == "1/1" + "0" * 5000
    assert spell(value).value() == value


def test_symbolic_values_are_spelled_as_people_write_them():
    p, q = sympy.symbols("p q")
    assert str(spell(-p * (q - 1) / (p + 3) / 2)) == "p (1 - q) / (2 (p + 3))"
