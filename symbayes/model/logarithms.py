"""Sums of logarithms in a form that shows ties: log2(6) + log2(35) equals log2(10) + log2(21)."""

import math
from collections.abc import Iterable

import sympy
from sympy import Expr


def over_independent_logarithms(number: Expr) -> Expr:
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
