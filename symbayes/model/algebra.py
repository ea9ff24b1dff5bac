"""Exact arithmetic on SymPy values, guarded against division by zero and runaway sizes."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import sympy
from sympy import Expr, Rational

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.bulk import bulk, nesting

_HIGHEST_DEGREE = 2_000
_MOST_TERMS = 20_000
_LARGEST_FACTORIAL = 50_000
_MOST_BITS_UNDER_A_ROOT = 1_661
_DEEPEST_FUNCTION = 5
_FEW_TERMS = 50
_MOST_BITS_TO_FACTOR = 40
_FUNCTIONS = {
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "ln": sympy.log,
    "log2": lambda x: sympy.log(x) / sympy.log(2) if not _is_power_of_two(x) else sympy.log(x, 2),
    "binomial": sympy.binomial,
    "factorial": sympy.factorial,
    "gamma": sympy.gamma,
    "beta": lambda a, b: sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b),
    "pi": lambda: sympy.pi,
}


def is_zero(value: Expr) -> bool:
    """True only if the value is provably zero whatever its symbols are."""
    if value.is_Rational or value.is_Symbol:
        return bool(value == 0)
    sample = value.xreplace(sample_point(value)) if value.is_rational_function() else value
    if sample.is_Rational and sample != 0:
        return False
    if bulk(value).terms > _FEW_TERMS and (blocked := _in_blocks(value)) != value and is_zero(blocked):
        return True
    if value.is_rational_function() and sample.is_Rational:
        ring, *_ = sympy.ring(list(value.free_symbols), sympy.QQ)
        with suppress(ValueError):  # a coefficient is irrational
            return not ring.from_expr(value.as_numer_denom()[0])
    return _expands_to_zero(value) or ((plain := _with_plain_powers(value)) != value and _expands_to_zero(plain))


def _expands_to_zero(value: Expr) -> bool:
    return bool(sympy.expand(sympy.numer(sympy.together(value))) == 0)


def _with_plain_powers(value: Expr) -> Expr:
    """Where an exponent has symbols: one exp in each product, and primes for the bases that are fractions."""
    powers = [power for power in value.atoms(sympy.Pow, sympy.exp) if power.exp.free_symbols]
    of_primes = {
        power: sympy.Mul(*(prime ** (times * power.exp) for prime, times in sympy.factorrat(power.base).items()))
        for power in powers
        if power.base.is_Rational and power.base > 0 and _bits(power.base) <= _MOST_BITS_TO_FACTOR
    }
    gathered = sympy.powsimp(value.xreplace(of_primes), combine="exp") if powers else value
    return gathered.xreplace({power: sympy.exp(sympy.cancel(power.exp)) for power in gathered.atoms(sympy.exp)})


def _in_blocks(value: Expr) -> Expr:
    """With a new symbol for each innermost sum in brackets. If that is 0 so is the value, and it is far shorter."""
    sums = {part for part in value.atoms(sympy.Add) if len(part.free_symbols) == 1 and part != value}
    innermost = (part for part in sums if not any(inner.has(sympy.Add) for inner in part.args))
    return value.xreplace({part: sympy.Dummy() for part in innermost if not part.atoms(sympy.Dummy)})


def same(first: Expr, second: Expr) -> bool:
    return bool(first == second) or is_zero(first - second)


def sample_point(*values: Expr) -> dict[Expr, Expr]:
    """An unremarkable value between 0 and 1 for each symbol."""
    symbols = sorted({symbol for value in values for symbol in value.free_symbols}, key=lambda symbol: symbol.name)
    return {symbol: Rational(pow(7, index + 9, 10007), 10007) for index, symbol in enumerate(symbols)}


def total(values: Iterable[Expr]) -> Expr:
    """Numbers are added directly: SymPy's first Add imports its tensor package, which takes as long as a solution."""
    terms = list(values)
    return sum(terms, sympy.S.Zero) if all(term.is_Rational for term in terms) else sympy.Add(*terms)


def product(values: Iterable[Expr]) -> Expr:
    factors = list(values)
    _limit_bits(sum(map(_bits, factors)) // 2)
    return math.prod(factors, start=sympy.S.One) if all(f.is_Rational for f in factors) else sympy.Mul(*factors)


def quotient(top: Expr, bottom: Expr) -> Expr:
    if is_zero(bottom):
        raise ZeroDivisionError("division by zero")
    if top.is_Rational and bottom.is_Rational:
        return Rational(top.p * bottom.q, top.q * bottom.p)
    return top / bottom


def power(base: Expr, exponent: Expr) -> Expr:
    if base not in (0, 1, -1):
        size = abs(exponent) if exponent.is_number else max(map(abs, exponent.atoms(Rational)), default=1)
        _limit_bits(size * _bits(base))
        if not exponent.is_Integer:
            _limit_radicand(base)
        if exponent.is_number and (base.free_symbols or base.has(sympy.Add)):
            _limit_expansion(sympy.Pow(base, max(int(size), 1), evaluate=False))
    return _real(base**exponent)


def call(function: str, arguments: list[Expr]) -> Expr:
    if function in ("binomial", "factorial", "gamma", "beta", "exp"):
        size = min(arguments, key=_magnitude) if function == "binomial" else max(arguments, key=_magnitude)
        if _magnitude(size) > _LARGEST_FACTORIAL:
            raise SymbayesError("limit", f"The argument of {function} may be at most {_LARGEST_FACTORIAL:,}.")
    if function == "binomial" and all(argument.is_Integer and argument >= 0 for argument in arguments):
        _limit_bits(arguments[1] * _bits(arguments[0]))
        return _combinations(*map(int, arguments))
    if function == "binomial" and _magnitude(arguments[1]) > _HIGHEST_DEGREE:
        raise SymbayesError("limit", f"In C(n, k), k may be at most {_HIGHEST_DEGREE:,} unless both are whole numbers.")
    if function == "sqrt":
        _limit_radicand(arguments[0])
    return _real(_FUNCTIONS[function](*arguments))


@lru_cache(maxsize=64)
def _combinations(whole: int, chosen: int) -> Expr:
    """A long one is slow to find, and is asked for at each step that uses it."""
    return sympy.Integer(math.comb(whole, chosen))


def limit_stated(*values: Expr) -> None:
    """Every step of a solution works with what a fact states, so that has to be shorter than a result may be."""
    if any(_bits(value) > limits.STATED_BITS for value in values):
        raise SymbayesError("limit", "A number in a fact may have at most 30,000 digits. Use a smaller power.")
    if any(bulk(value).terms > _MOST_TERMS for value in values):
        raise SymbayesError("limit", f"Multiplied out, this has more than {_MOST_TERMS:,} terms. Use fewer symbols.")


def _limit_expansion(power: Expr) -> None:
    """The power may have to be multiplied out."""
    if bulk(power).degree > _HIGHEST_DEGREE:
        raise SymbayesError("limit", f"A symbol or a sum of roots may be raised to at most {_HIGHEST_DEGREE:,}.")
    if bulk(power).terms > _MOST_TERMS:
        raise SymbayesError("limit", f"A power here has more than {_MOST_TERMS:,} terms. Use a smaller one.")


def _limit_radicand(base: Expr) -> None:
    """SymPy looks for factors that can come out of a root."""
    if _bits(base) > _MOST_BITS_UNDER_A_ROOT:
        raise SymbayesError("limit", "A number under a root may have at most 500 digits. Use a shorter one.")


def _is_power_of_two(value: Expr) -> bool:
    return bool(value.is_Rational and value > 0 and int(value.p * value.q).bit_count() == 1)


def _magnitude(value: Expr) -> Expr:
    return abs(value) if value.is_number else sympy.S.Zero


def _bits(value: Expr) -> int:
    numbers = [value] if value.is_Rational else value.atoms(Rational)
    return max((max(int(number.p).bit_length(), int(number.q).bit_length()) for number in numbers), default=1)


def _limit_bits(bits: int | Expr) -> None:
    if bits > limits.RESULT_BITS:
        raise SymbayesError("limit", "A number here would have more than about 300,000 digits. Use a smaller power.")


def _real(value: Expr) -> Expr:
    if value.is_Rational:
        return value
    if nesting(value) > _DEEPEST_FUNCTION:  # each level at least doubles the time to find its digits
        raise SymbayesError("limit", f"Functions and powers may be nested {_DEEPEST_FUNCTION} deep. Simplify this one.")
    if value.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo, sympy.I) or value.is_extended_real is False:
        raise ArithmeticError("not a real number")
    return value
