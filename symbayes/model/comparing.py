"""Exact comparison of numbers, sums of logarithms among them: log2(6) + log2(35) ties with log2(10) + log2(21)."""

import math
from collections.abc import Iterable, Sequence

import sympy
from sympy import Expr
from sympy.core.evalf import PrecisionExhausted

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.algebra import is_zero
from symbayes.model.facts import Comparison
from symbayes.model.reals import SIGNS, vanishes

_QUICK_DIGITS = 60
_MOST_DIGITS = limits.RESULT_BITS // 50


def sign(number: Expr) -> int:
    """-1, 0 or 1. Digits may show that a number is not zero; only algebra shows that it is."""
    if number.is_Rational:
        return (int(number.p) > 0) - (int(number.p) < 0)
    if found := _sign_from_digits(number, _QUICK_DIGITS):
        return found
    if is_zero(_over_independent_logarithms(number)) if number.has(sympy.log) else vanishes(number):
        return 0
    if found := _sign_from_digits(number, _MOST_DIGITS):
        return found
    raise SymbayesError("limit", f"Two scores agree to {_MOST_DIGITS:,} digits, and cannot be shown to be equal.")


def holds(difference_sign: int, comparison: Comparison) -> bool:
    """Whether "left comparison right" is true, from the sign of left - right."""
    return difference_sign in SIGNS[comparison]


def extremes(numbers: Sequence[Expr], least: bool = False) -> list[int]:
    """The index of every greatest number, or of every least one."""
    best = [0]
    for index in range(1, len(numbers)):
        lead = sign(numbers[index] - numbers[best[0]]) * (-1 if least else 1)
        best = [index] if lead > 0 else [*best, index] if lead == 0 else best
    return best


def _sign_from_digits(number: Expr, digits: int) -> int:
    """0 if that many digits do not tell."""
    try:
        estimate = number.evalf(15, maxn=digits, strict=True)
    except PrecisionExhausted:
        return 0
    return 1 if estimate.is_positive else -1 if estimate.is_negative else 0


def _over_independent_logarithms(number: Expr) -> Expr:
    """The number with each logarithm of a fraction as a sum of symbols, which stand for those of coprime integers."""
    fractions = {log: log.args[0] for log in number.atoms(sympy.log) if log.args[0].is_Rational}
    basis = _coprime_basis(int(part) for fraction in fractions.values() for part in (fraction.p, fraction.q))
    symbols = {base: sympy.Dummy() for base in basis}

    def expanded(fraction: Expr) -> Expr:
        return sympy.Add(*(sympy.multiplicity(base, fraction) * symbol for base, symbol in symbols.items()))

    return number.xreplace({log: expanded(fraction) for log, fraction in fractions.items()})


def _coprime_basis(integers: Iterable[int]) -> list[int]:
    """Pairwise coprime integers, of whose powers each of these is a product. No factoring is needed."""
    basis: list[int] = []
    pending = list(set(integers))
    while pending:
        integer = pending.pop()
        shared = next((base for base in basis if math.gcd(base, integer) > 1), None)
        if shared is None:
            basis += [integer] * (integer > 1)
        else:
            basis.remove(shared)
            common = math.gcd(shared, integer)
            pending += [common, *(part // common ** sympy.multiplicity(common, part) for part in (shared, integer))]
    return basis
