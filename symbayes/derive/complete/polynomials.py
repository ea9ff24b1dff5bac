"""Equations in the symbols alone."""

from collections.abc import Sequence

import sympy
from sympy import Expr

from symbayes.model.reals import HIGHEST_DEGREE, real_roots

_MOST_SYMBOLS = 5
_MOST_SOLUTIONS = 200


def numerator(value: Expr) -> Expr:
    return sympy.expand(sympy.numer(sympy.together(value)))


def eliminant(polynomials: Sequence[Expr], symbols: Sequence[Expr]) -> Expr | None:
    """A consequence of the equations that holds only one of these symbols and can be solved; 1 if they clash."""
    for symbol in symbols:
        alone = [polynomial for polynomial in polynomials if _is_solvable(polynomial, symbol)]
        if alone:
            return min(alone, key=lambda polynomial: sympy.degree(polynomial, symbol))
    for symbol in symbols if len(polynomials) > 1 else ():
        basis = _basis(polynomials, symbol)
        if basis is not None and (basis.exprs[-1] == 1 or _is_solvable(basis.exprs[-1], symbol)):
            return basis.exprs[-1]
    return None


def value_given(polynomials: Sequence[Expr], value: Expr) -> Expr:
    """The number that the equations make the value, if they do; otherwise the value as it is."""
    basis = _basis(polynomials) if polynomials and value.is_rational_function() else None
    if basis is None or not value.free_symbols:
        return value
    others = sorted(value.free_symbols - set(basis.gens), key=str)
    top, bottom = (sympy.reduced(part, basis.exprs, *basis.gens, *others)[1] for part in sympy.fraction(value))
    ratio = sympy.cancel(top / bottom) if bottom != 0 else value
    return ratio if ratio.is_number else value


def _is_solvable(polynomial: Expr, symbol: Expr) -> bool:
    try:
        real_roots(polynomial, symbol)
    except ArithmeticError:
        return False
    return True


def _basis(polynomials: Sequence[Expr], last: Expr | None = None) -> sympy.GroebnerBasis | None:
    """None where it might take long, which Bezout's bound on the number of solutions foretells."""
    symbols = sorted(
        {s for polynomial in polynomials for s in polynomial.free_symbols}, key=lambda s: (s == last, str(s))
    )
    if not 0 < len(symbols) <= _MOST_SYMBOLS or not all(p.is_polynomial(*symbols) for p in polynomials):
        return None
    polys = [sympy.Poly(polynomial, *symbols) for polynomial in polynomials]
    degrees = sorted((poly.total_degree() for poly in polys), reverse=True)[: len(symbols)]
    # The bound is loose for products of probabilities, in which no symbol is squared.
    most = _MOST_SOLUTIONS if all(max(poly.degree_list()) <= 1 for poly in polys) else HIGHEST_DEGREE
    if sympy.prod(degrees) > most or not all(c.is_Rational for poly in polys for c in poly.coeffs()):
        return None
    return sympy.groebner(polynomials, *symbols, order="lex", field=True)
