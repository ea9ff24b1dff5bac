"""How large a value would be once it is multiplied out. It is read off the value's shape, without doing that."""

import math
from functools import lru_cache
from typing import NamedTuple

import sympy
from sympy import Expr

_COUNTLESS = 10**9


class Bulk(NamedTuple):
    """Upper bounds, for the value over one denominator. Whatever is not a fraction counts as a symbol."""

    terms: int
    degree: int
    unknowns: frozenset[Expr] = frozenset()


@lru_cache(maxsize=4096)
def bulk(value: Expr) -> Bulk:
    if value.is_Rational:
        return Bulk(1, 0)
    if value.is_Mul:
        return _product([bulk(factor) for factor in value.args])
    if value.is_Add:
        parts = [bulk(term) for term in value.args]
        unknowns = frozenset[Expr]().union(*(part.unknowns for part in parts))
        whole = Bulk(sum(part.terms for part in parts), max(part.degree for part in parts), unknowns)
        divisors = {f for term in value.args for f in sympy.Mul.make_args(term) if f.is_Pow and f.exp.is_negative}
        return _product([whole, *map(bulk, divisors if len(divisors) > 1 else ())])
    base, exponent = value.as_base_exp()
    if exponent == 1:
        return Bulk(1, 1, frozenset([value]))
    times = multiplicity(exponent)
    inner = Bulk(1, 1, frozenset([value])) if base.is_Rational else bulk(base)
    return _capped(_choices(inner.terms - 1, times), inner.degree * times, inner.unknowns)


def multiplicity(exponent: Expr) -> int:
    """SymPy takes 2^(1000 n) for the thousandth power of 2^n, and multiplies out the whole part of (1 - p)^(n + 9)."""
    multiples = (part.as_coeff_Mul()[0] for part in sympy.Add.make_args(exponent))
    return max(-(-abs(int(multiple.p)) // int(multiple.q)) for multiple in multiples)


def nesting(value: Expr) -> int:
    """How deep functions, and powers whose exponent is no fraction, stand inside one another."""
    is_level = value.is_Function or (value.is_Pow and not value.exp.is_Rational)
    return is_level + max(map(nesting, value.args), default=0)


def _product(parts: list[Bulk]) -> Bulk:
    unknowns = frozenset[Expr]().union(*(part.unknowns for part in parts))
    return _capped(math.prod(part.terms for part in parts), sum(part.degree for part in parts), unknowns)


def _capped(terms: int, degree: int, unknowns: frozenset[Expr]) -> Bulk:
    return Bulk(min(terms, _choices(len(unknowns), degree)), degree, unknowns)


def _choices(unknowns: int, degree: int) -> int:
    """The number of monomials in that many unknowns, up to that degree."""
    return _COUNTLESS if min(unknowns, degree) > 30 else min(math.comb(unknowns + degree, degree), _COUNTLESS)
