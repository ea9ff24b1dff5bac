"""Decimals beside exact values. One that is not exact only ever follows ≈."""

from sympy import Expr, Rational

from symbayes.model.layout import Box, Digits, Script, Sign, row
from symbayes.model.numbers import exact_decimal, rounded
from symbayes.model.terms import Neg, Num, Term
from symbayes.render.document import ABOUT, EQUALS, Text

LONGEST_NUMERAL = 40
_MOST_EXACT_PLACES = 6
_MOST_NINES = 8
_SMALLEST_PLAIN, _LARGEST_PLAIN = -5, 12
_GUARD_DIGITS = 30


def with_decimal(term: Term, digits: int, percent: bool = False) -> Text:
    """1/3 ≈ 0.3333, or 1/4 = 0.25 (with `percent`, 25%). A term that has no other decimal stands alone."""
    value = term.value() if term.is_closed else None
    if value is None or not value.is_number:
        return term
    exact = exact_decimal(value, max(digits, _MOST_EXACT_PLACES)) if value.is_Rational else None
    if exact is None or len(exact) > LONGEST_NUMERAL:
        return term, approximately(term, digits)
    if percent and 0 < value < 1:
        exact = f"{exact_decimal(100 * value, len(exact))}%"
    elif _is_numeral(term):
        return term
    return term if term == Num(exact) else (term, EQUALS, _signed(exact))


def approximately(term: Term, digits: int) -> Text:
    """≈ and a decimal, or nothing if the term is symbolic, is short and plain, or needs no rounding."""
    if not term.is_closed or (_is_numeral(term) and not is_long(term)) or not (value := term.value()).is_number:
        return ()
    if value.is_Rational and exact_decimal(value, digits) is not None and abs(value) < 10**_LARGEST_PLAIN:
        return ()
    exact = exact_decimal(value, _MOST_EXACT_PLACES) if value.is_Rational and abs(value) < 1 else None
    return (ABOUT, decimal(value, digits)) if exact is None else (EQUALS, _signed(exact))


def decimal(value: Expr, digits: int) -> Box:
    """The value rounded half up, with enough digits that it is taken neither for 0 nor for 1."""
    number = value if value.is_Rational else Rational(value.evalf(digits + _GUARD_DIGITS))
    if number == 0:
        return Digits("0")
    if number < 0:
        return row(Sign("-", "prefix"), decimal(-number, digits))
    exponent = _exponent(number)
    if not _SMALLEST_PLAIN <= exponent < _LARGEST_PLAIN:
        return _scientific(number, exponent, digits)
    if exponent < -min(2, digits):
        return Digits(rounded(number, digits - exponent - 1))
    if number < 1 and rounded(number, digits).startswith("1"):
        nines = -_exponent(1 - number)
        if nines > _MOST_NINES:
            return row(Digits("1"), Sign("-"), decimal(1 - number, digits))
        return Digits(rounded(number, nines + 1))
    return Digits(rounded(number, digits))


def is_long(term: Term) -> bool:
    """Whether it holds a number with more digits than anyone would read."""
    return any(len(number.text) > LONGEST_NUMERAL for number in term.find(Num))


def _is_numeral(term: Term) -> bool:
    return isinstance(term.term if isinstance(term, Neg) else term, Num)


def _signed(digits: str) -> Box:
    return row(Sign("-", "prefix"), Digits(digits[1:])) if digits.startswith("-") else Digits(digits)


def _exponent(number: Rational) -> int:
    """The floor of the logarithm to base 10."""
    top, bottom = int(number.p), int(number.q)
    exponent = int((top.bit_length() - bottom.bit_length()) * 0.30102999566) + 2
    while top * 10 ** max(0, -exponent) < bottom * 10 ** max(0, exponent):
        exponent -= 1
    return exponent


def _scientific(number: Rational, exponent: int, digits: int) -> Box:
    mantissa = rounded(number / Rational(10) ** exponent, digits - 1)
    if mantissa.startswith("10"):
        mantissa, exponent = rounded(Rational(1), digits - 1), exponent + 1
    return row(Digits(mantissa), Sign("×"), Script(Digits("10"), above=Digits(str(exponent))))
