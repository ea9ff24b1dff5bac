"""Exact real numbers beyond fractions: their signs, and the roots of polynomials."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import sympy
from sympy import Expr
from sympy.core.evalf import PrecisionExhausted

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.algebra import is_zero
from symbayes.model.facts import Comparison
from symbayes.model.layout import Box, Digits, applied
from symbayes.model.logarithms import over_independent_logarithms
from symbayes.model.node import Style
from symbayes.model.terms import Lookup, Neg, Pow, Sym, Term, integer, product, total

HIGHEST_DEGREE = 60
SIGNS: dict[Comparison, set[int]] = {"=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "!=": {-1, 1}}
"""The signs of left - right that make each comparison true."""

_QUICK_DIGITS = 60
_MOST_DIGITS = limits.RESULT_BITS // 50
_X = sympy.Symbol("x")


@dataclass(frozen=True)
class Root(Term):
    """A root that square roots cannot express: root(3 x^3 - x + 1, 2) is the polynomial's second real root."""

    coefficients: tuple[int, ...]
    """From the highest power down."""
    index: int
    """Counted from 0, and from the least."""

    def value(self, lookup: Lookup | None = None) -> Expr:
        if not 1 < len(self.coefficients) <= HIGHEST_DEGREE + 1 or not self.coefficients[0]:
            raise ArithmeticError("not a polynomial that is solved")
        return _listed_roots(sympy.Poly(self.coefficients, _X))[self.index]

    def layout(self, style: Style) -> Box:
        powers = reversed(list(enumerate(reversed(self.coefficients))))
        polynomial = total(_monomial(coefficient, power) for power, coefficient in powers if coefficient)
        return applied("root", polynomial.layout(style), Digits(str(self.index + 1)))


@dataclass(frozen=True)
class Extreme(Term):
    function: Literal["max", "min"]
    terms: tuple[Term, ...]

    def value(self, lookup: Lookup | None = None) -> Expr:
        return (sympy.Max if self.function == "max" else sympy.Min)(*(term.value(lookup) for term in self.terms))

    def layout(self, style: Style) -> Box:
        return applied(self.function, *(term.layout(style) for term in self.terms))


def pieces(term: Term, function: Literal["max", "min"]) -> tuple[Term, ...]:
    return term.terms if isinstance(term, Extreme) and term.function == function else (term,)


def _monomial(coefficient: int, power: int) -> Term:
    variable: list[Term] = [Pow(Sym("x"), integer(power))] if power > 1 else [Sym("x")] * power
    size = product([integer(abs(coefficient))] * (abs(coefficient) != 1) + variable)
    return size if coefficient > 0 else Neg(size)


def real_roots(polynomial: Expr, symbol: Expr) -> list[Expr]:
    """The distinct real roots, least first. ArithmeticError if they are out of reach."""
    if not polynomial.is_polynomial(symbol) or polynomial.free_symbols != {symbol}:
        raise ArithmeticError("not a polynomial in one symbol")
    poly = sympy.Poly(polynomial, symbol)
    if poly.degree() == 1 and sign(poly.LC()):
        return [sympy.expand(sympy.radsimp(-poly.TC() / poly.LC()))]
    if not 0 <= poly.degree() <= HIGHEST_DEGREE or not all(c.is_Rational for c in poly.coeffs()):
        raise ArithmeticError("the degree is too high, or the coefficients are not fractions")
    roots = [root for factor, _ in sympy.Poly(poly.all_coeffs(), _X).factor_list()[1] for root in _roots_of(factor)]
    return sorted(roots, key=lambda root: root.evalf(60))


def _roots_of(irreducible: sympy.Poly) -> list[Expr]:
    """In radicals where it is a quadratic, or a power such as (1 - x)^3 - 1/10."""
    leading, second, *_ = irreducible.all_coeffs()
    centre = -second / (leading * irreducible.degree())
    centred = irreducible.set_domain(sympy.QQ).shift(centre)
    if irreducible.degree() > 2 and len(centred.terms()) == 2:
        degree, constant = irreducible.degree(), -centred.TC() / centred.LC()
        signs = [sign(constant)] if degree % 2 else [-1, 1] if constant > 0 else []
        return [centre + side * sympy.root(abs(constant), degree) for side in signs]
    return list(_listed_roots(irreducible))


@lru_cache(maxsize=64)
def _listed_roots(polynomial: sympy.Poly) -> tuple[Expr, ...]:
    return tuple(polynomial.real_roots())


class UnknownSignError(SymbayesError, ArithmeticError):
    """A search may pass over such a number. Where nothing does, it is a limit."""


def sign(number: Expr) -> int:
    """-1, 0 or 1, exactly. Digits may show that a number is not zero; only algebra shows that it is."""
    if number.is_Rational:
        return int(number.p > 0) - int(number.p < 0)
    if found := _sign_from_digits(number, _QUICK_DIGITS):
        return found
    if _is_zero_by_algebra(number):
        return 0
    if found := _sign_from_digits(number, _MOST_DIGITS):
        return found
    raise UnknownSignError("limit", f"Two values agree to {_MOST_DIGITS:,} digits, and cannot be shown to be equal.")


def vanishes(value: Expr) -> bool:
    """Whether the value is provably 0, whatever its symbols are."""
    if value.is_Rational:
        return not value.p
    return not _sign_from_digits(value, _QUICK_DIGITS) and _is_zero_by_algebra(value)


def radical_degree(*values: Expr) -> int:
    """A bound on the degree that the roots of numbers in these values have together."""
    roots: dict[Expr, int] = {}
    for power in {power for value in values for power in value.atoms(sympy.Pow)}:
        if power.base.is_number and power.exp.is_Rational:
            roots[power.base] = math.lcm(roots.get(power.base, 1), int(power.exp.q))
    solved = {root for value in values for root in value.atoms(sympy.CRootOf)}
    return math.prod([*roots.values(), *(root.poly.degree() for root in solved)])


def is_plainly_algebraic(value: Expr) -> bool:
    """Whether it is a number whose minimal polynomial can be found in good time."""
    return bool(value.is_number and radical_degree(value) <= HIGHEST_DEGREE and value.is_algebraic)


def _is_zero_by_algebra(value: Expr) -> bool:
    if is_zero(over_independent_logarithms(value) if value.has(sympy.log) else value):
        return True
    if value.has(sympy.CRootOf) and _is_zero_by_own_equations(value):
        return True
    try:
        return is_plainly_algebraic(value) and bool(sympy.minimal_polynomial(value, _X) == _X)
    except NotImplementedError:  # it tells a polynomial's factors apart by a fixed number of digits
        return False


def _is_zero_by_own_equations(value: Expr) -> bool:
    """Each root of a polynomial makes that 0, which is far quicker to use than to find a minimal polynomial."""
    symbols = {root: sympy.Dummy() for root in value.atoms(sympy.CRootOf)}
    rest = sympy.numer(sympy.together(value.xreplace(symbols)))
    if not rest.is_polynomial(*symbols.values()):
        return False
    for root, symbol in symbols.items():
        rest = sympy.rem(rest, root.poly.as_expr(symbol), symbol)
    return is_zero(rest)


def _sign_from_digits(number: Expr, digits: int) -> int:
    """0 if that many digits do not tell."""
    if not number.is_number:
        return 0
    try:
        estimate = number.evalf(15, maxn=digits, strict=True)
    except PrecisionExhausted:
        return 0
    return 1 if estimate.is_positive else -1 if estimate.is_negative else 0
