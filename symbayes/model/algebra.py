"""Exact arithmetic on SymPy values, guarded against division by zero and runaway sizes."""

import math
from collections.abc import Iterable

import sympy
from sympy import Expr, Rational

from symbayes import limits
from symbayes.errors import SymbayesError

_HIGHEST_DEGREE = 2_000
_MOST_TERMS = 20_000
_LARGEST_FACTORIAL = 50_000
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
    if value.is_rational_function() and sample.is_Rational:
        return bool(sympy.sfield(value)[1] == 0)
    return bool(sympy.expand(sympy.numer(sympy.together(value))) == 0)


def same(first: Expr, second: Expr) -> bool:
    return bool(first == second) or is_zero(first - second)


def sample_point(*values: Expr) -> dict[Expr, Expr]:
    """An unremarkable value between 0 and 1 for each symbol."""
    symbols = sorted({symbol for value in values for symbol in value.free_symbols}, key=str)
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
        if exponent.is_number and (base.free_symbols or base.has(sympy.Add)):
            _limit_expansion(base, int(size))
    return _real(base**exponent)


def call(function: str, arguments: list[Expr]) -> Expr:
    if function in ("binomial", "factorial", "gamma", "beta", "exp"):
        size = min(arguments, key=_magnitude) if function == "binomial" else max(arguments, key=_magnitude)
        if _magnitude(size) > _LARGEST_FACTORIAL:
            raise SymbayesError("limit", f"The argument of {function} may be at most {_LARGEST_FACTORIAL:,}.")
    if function == "binomial" and all(argument.is_Integer and argument >= 0 for argument in arguments):
        _limit_bits(arguments[1] * _bits(arguments[0]))
        return sympy.Integer(math.comb(*map(int, arguments)))
    if function == "binomial" and _magnitude(arguments[1]) > _HIGHEST_DEGREE:
        raise SymbayesError("limit", f"In C(n, k), k may be at most {_HIGHEST_DEGREE:,} unless both are whole numbers.")
    return _real(_FUNCTIONS[function](*arguments))


def _limit_expansion(base: Expr, exponent: int) -> None:
    """The power may have to be multiplied out. Its terms are bounded by those of its base, and by its degree."""
    degree = exponent * math.ceil(_degree(base))
    if degree > _HIGHEST_DEGREE:
        raise SymbayesError("limit", f"A symbol or a sum of roots may be raised to at most {_HIGHEST_DEGREE:,}.")
    symbols = len(base.free_symbols)
    if math.comb(degree + symbols, symbols) > _MOST_TERMS and _terms(base**exponent) > _MOST_TERMS:
        raise SymbayesError("limit", f"A power here has more than {_MOST_TERMS:,} terms. Use a smaller one.")


def _terms(value: Expr) -> int:
    """How many terms the value can have once it is multiplied out, counted up to just past the limit."""
    if value.is_Pow and value.exp.is_Integer:
        count = math.comb(_terms(value.base) + abs(int(value.exp)) - 1, abs(int(value.exp)))
    else:
        count = sum(map(_terms, value.args)) if value.is_Add else math.prod(map(_terms, value.args))
    return min(count, _MOST_TERMS + 1)


def _is_power_of_two(value: Expr) -> bool:
    return bool(value.is_Rational and value > 0 and int(value.p * value.q).bit_count() == 1)


def _magnitude(value: Expr) -> Expr:
    return abs(value) if value.is_number else sympy.S.Zero


def _degree(value: Expr) -> Expr:
    return max((_magnitude(part.exp) for part in value.atoms(sympy.Pow)), default=1) or 1


def _bits(value: Expr) -> int:
    numbers = [value] if value.is_Rational else value.atoms(Rational)
    return max((max(int(number.p).bit_length(), int(number.q).bit_length()) for number in numbers), default=1)


def _limit_bits(bits: int | Expr) -> None:
    if bits > limits.RESULT_BITS:
        raise SymbayesError("limit", "A number here would have more than about 300,000 digits. Use a smaller power.")


def _real(value: Expr) -> Expr:
    if value.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo, sympy.I) or value.is_extended_real is False:
        raise ArithmeticError("not a real number")
    return value
