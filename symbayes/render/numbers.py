"""Decimals beside exact values. One that is not exact only ever follows ≈."""

from functools import lru_cache

from sympy import Expr, Rational, expand_log
from sympy.core.evalf import PrecisionExhausted

from symbayes.errors import SymbayesError
from symbayes.model.algebra import is_zero
from symbayes.model.layout import Box, Digits, Sign, row
from symbayes.model.node import Node, Style
from symbayes.model.numbers import exact_decimal, rounded
from symbayes.model.terms import ONE, ZERO, Div, Neg, Num, Term, minus
from symbayes.render.document import ABOUT, EQUALS, Text

LONGEST_NUMERAL = 40
_MOST_EXACT_PLACES = 6
_MOST_NINES = 8
_SMALLEST_PLAIN, _LARGEST_PLAIN = -5, 12
_GUARD_DIGITS = 30
_WORKING_DIGITS = (1_000, 20_000)  # a true 0 exhausts any precision, so it is looked for after the cheaper try
_SPARE_DIGITS = 2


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
    """≈ and a decimal, or nothing if the term is symbolic, needs no rounding, or cannot be rounded with certainty."""
    if not term.is_closed or (_is_numeral(term) and not is_long(term)) or not (value := term.value()).is_number:
        return ()
    if value.is_Rational and exact_decimal(value, digits) is not None and abs(value) < 10**_LARGEST_PLAIN:
        return ()
    exact = exact_decimal(value, _MOST_EXACT_PLACES) if value.is_Rational and abs(value) < 1 else None
    try:
        return (ABOUT, decimal(value, digits)) if exact is None else (EQUALS, _signed(exact))
    except SymbayesError:
        return ()


def decimal(value: Expr, digits: int) -> Box:
    """The value rounded half up, with enough digits that it is taken neither for 0 nor for 1."""
    return _rounded(value, digits).layout(Style())


def rounded_off(term: Term, digits: int) -> Term:
    """The term with a decimal for each number that is too long to read. It is then fit only to follow ≈."""

    def shorter(part: Node) -> Term | None:
        sides = (part.top, part.bottom) if isinstance(part, Div) else (part,)
        if isinstance(part, Term) and all(isinstance(side, Num) for side in sides) and is_long(part):
            return _rounded(part.value(), digits + _SPARE_DIGITS)
        return None

    return term.rewrite(shorter)


def readable(term: Term, digits: int) -> Text:
    """For a cell or a label: the term and its decimal, or the decimal alone if the term is too long."""
    if is_long(term) and approximately(term, digits):
        return Sign(ABOUT.text, "prefix"), decimal(term.value(), digits)
    return with_decimal(term, digits)


@lru_cache(maxsize=256)
def close_fraction(value: Expr, digits: int) -> Rational:
    """A fraction that agrees with the value well past so many significant digits, however much of it cancels."""
    if value.is_Rational:
        return value
    for working_digits in _WORKING_DIGITS:
        try:
            return Rational(value.evalf(digits + _GUARD_DIGITS, maxn=working_digits, strict=True))
        except PrecisionExhausted:
            if is_zero(value) or is_zero(expand_log(value, factor=True)):
                return Rational(0)
    raise SymbayesError("limit", "A value is too close to 0 to give its decimal. Use --format json.")


def _rounded(value: Expr, digits: int) -> Term:
    number = close_fraction(value, digits)
    if number <= 0:
        return Neg(_rounded(-number, digits)) if number else ZERO
    exponent = _exponent(number)
    if not _SMALLEST_PLAIN <= exponent < _LARGEST_PLAIN:
        return _scientific(number, exponent, digits)
    if exponent < -min(2, digits):
        return Num(rounded(number, digits - exponent - 1))
    if number < 1 and rounded(number, digits).startswith("1"):
        nines = -_exponent(1 - number)
        return minus(ONE, _rounded(1 - number, digits)) if nines > _MOST_NINES else Num(rounded(number, nines + 1))
    return Num(rounded(number, digits))


def is_long(term: Term, most: int = LONGEST_NUMERAL) -> bool:
    """Whether it holds a number with more digits than anyone would read."""
    return any(len(number.text) > most for number in term.find(Num))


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


def _scientific(number: Rational, exponent: int, digits: int) -> Term:
    mantissa = rounded(number / Rational(10) ** exponent, digits - 1)
    if mantissa.startswith("10"):
        mantissa, exponent = rounded(Rational(1), digits - 1), exponent + 1
    return Num(f"{mantissa}e{exponent}")
