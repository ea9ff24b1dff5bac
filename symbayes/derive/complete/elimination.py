"""Eliminates the cells from equations whose coefficients hold symbols."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import sympy
from sympy import Expr, S

from symbayes.derive.complete.constraints import Constraints
from symbayes.derive.complete.polynomials import numerator, value_given
from symbayes.derive.linear.rows import Row
from symbayes.derive.linear.system import Equations, Weights, cleared
from symbayes.model.space import Space

MOST_CELLS = 128
MOST_CELLS_WITH_PRODUCTS = 32


def is_in_reach(space: Space, constraints: Constraints) -> bool:
    """Independence with unknown probabilities puts a symbol into nearly every row, which is much slower."""
    products = any(part.fact is not part.relation for part in constraints.nonlinear)
    return space.size <= (MOST_CELLS_WITH_PRODUCTS if products else MOST_CELLS)


class Residue(NamedTuple):
    """A polynomial in the symbols that the facts make 0."""

    value: Expr
    weights: Weights
    """The multiples of the rows that give it; or if there is a `condition`, give it times that, which is not 0."""
    condition: Row | None = None


class Elimination:
    def __init__(self, space: Space, constraints: Constraints) -> None:
        rows = [*constraints.linear, *(part.row for part in constraints.nonlinear)]
        self.rows = [row for row in rows if row is not None and not row.direction]
        self.system = Equations(space, self.rows)
        # These conditions are possible, and yet for most values of the symbols the equations make them 0.
        possible = constraints.possible.values()
        self._vanishing = [row for row in possible if self.system.combination(row.compared("=")) is not None]

    def residues(self) -> Iterator[Residue]:
        if not (self._vanishing or any(self.system.constraints())):
            return
        traced = Equations(self.system.space, self.rows, traced=True)
        for value, weights in traced.constraints():
            yield Residue(value, weights)
        for condition in self._vanishing:
            yield Residue(*cleared(S.One, traced.combination(condition.compared("=")) or {}), condition)

    @cached_property
    def polynomials(self) -> list[Expr]:
        return list(dict.fromkeys(numerator(residue.value) for residue in self.residues()))

    @cached_property
    def is_degenerate(self) -> bool:
        """Whether the facts may hold only where the elimination has divided by 0."""
        return bool(self.polynomials) and any(self._may_vanish(numerator(d)) for d in self.system.divisors)

    def _may_vanish(self, divisor: Expr) -> bool:
        shared = any(sympy.gcd(divisor, polynomial).free_symbols for polynomial in self.polynomials)
        return shared or bool(value_given(self.polynomials, divisor) == 0)
