from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, exp, factorial, log, sqrt

from symbayes.model.layout import plain
from symbayes.model.spelling import spell
from symbayes.render import print_document
from symbayes.render.document import Document, Paragraph
from symbayes.render.numbers import decimal, with_decimal


@pytest.mark.parametrize(
    ("value", "digits", "shown"),
    [
        (Rational(1, 8), 2, "0.13"),
        (Rational(-1, 8), 2, "-0.13"),
        (Rational(2, 3), 4, "0.6667"),
        (Rational(1, 700), 4, "0.001429"),
        (Rational(1, 30), 1, "0.03"),
        (Rational(1, 2**1100), 4, "7.362e-332"),
        (Rational(99999, 10**14), 4, "1.000e-9"),
        (Rational(29999999, 30000000), 4, "0.999999967"),
        (1 - Rational(1, 3 * 10**20), 4, "1 - 3.333e-21"),
        (sqrt(2), 6, "1.414214"),
        (log(6) - log(2) - log(3), 4, "0"),
        (exp(Rational(1, 3 * 10**300)) - 1, 4, "3.333e-301"),
        (1 - exp(-2) * sum(Rational(2**k, factorial(k)) for k in range(151)), 2, "4.5e-221"),
        (3 + log(5) / log(2), 4, "5.3219"),
    ],
)
def test_rounding(value, digits, shown):
    assert plain(decimal(value, digits)) == shown


@given(st.integers(1, 10**30), st.integers(1, 10**30), st.integers(1, 12))
def test_a_decimal_is_within_half_of_its_last_place_and_is_never_zero(top, bottom, digits):
    shown = plain(decimal(Rational(top, bottom), digits))
    last = Decimal(shown.removeprefix("1 - "))
    read = 1 - Fraction(last) if shown.startswith("1 - ") else Fraction(last)
    assert read > 0
    assert abs(read - Fraction(top, bottom)) <= Fraction(10) ** last.as_tuple().exponent / 2


@given(st.fractions(-3, 3, max_denominator=4000), st.integers(1, 6), st.booleans(), st.booleans())
def test_only_an_exact_decimal_follows_an_equals_sign(value, digits, percent, decimals):
    term = spell(Rational(value.numerator, value.denominator), decimals)
    line = print_document(Document((Paragraph(with_decimal(term, digits, percent)),)))
    for form in line.partition(" ≈ ")[0].strip().split(" = "):
        assert Fraction(form.removesuffix("%")) / (100 if form.endswith("%") else 1) == value
