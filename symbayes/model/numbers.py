"""Exact numbers to and from digits. Decimal does the conversions, since str() and int() stop at 4,300 digits."""

import re
from decimal import Decimal
from functools import lru_cache

from sympy import Rational

from symbayes import limits
from symbayes.errors import SymbayesError

_NUMERAL = re.compile(r"(?P<digits>[0-9]+(\.[0-9]+)?(e(?P<exponent>-?[0-9]{1,9}))?)(?P<percent>%?)")


# Converting takes time in the square of the length, and a long result is converted at each step that uses it.
@lru_cache(maxsize=256)
def numeral_value(text: str) -> Rational:
    """The value of 12, 0.4, 1e-4 or 40%."""
    numeral = _NUMERAL.fullmatch(text)
    if numeral is None:
        raise SymbayesError("syntax", f"{text[:40]!r} is not a number. Write one such as 0.4, 40% or 1e-4.")
    if abs(int(numeral["exponent"] or 0)) > limits.LITERAL_DIGITS or len(text) > limits.RESULT_BITS // 3:
        raise SymbayesError("limit", f"The number {text[:40]} has more than {limits.LITERAL_DIGITS:,} digits.")
    numerator, denominator = Decimal(numeral["digits"]).as_integer_ratio()
    return Rational(numerator, denominator * (100 if numeral["percent"] else 1))


@lru_cache(maxsize=256)
def integer_digits(number: int) -> str:
    return str(Decimal(int(number)))


def rounded(value: Rational, places: int) -> str:
    """The value to that many decimal places, halves rounded away from zero."""
    scaled = (2 * abs(int(value.p)) * 10**places + int(value.q)) // (2 * int(value.q))
    digits = integer_digits(scaled).rjust(places + 1, "0")
    return "-" * (int(value.p) < 0 < scaled) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def exact_decimal(value: Rational, most_places: int = 10) -> str | None:
    """The value as a decimal, if a short one is exact."""
    places = next((n for n in range(most_places + 1) if 10**n % value.q == 0), None)
    return None if places is None else rounded(value, places)
