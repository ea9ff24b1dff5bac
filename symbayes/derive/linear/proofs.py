"""Finds linear proofs that use as few rows as they can."""

from collections.abc import Callable, Collection, Sequence

import sympy
from sympy import Expr

from symbayes.derive.linear.argument import Deduction
from symbayes.derive.linear.rows import OPPOSITE, Row
from symbayes.derive.linear.system import Equations, System, Weights
from symbayes.derive.subsets import smallest
from symbayes.model.space import Space

_MOST_ENTRIES_TO_SHORTEN = 1_500


def deduction(system: System, goal: Row) -> Deduction | None:
    """From rows with numbers for coefficients, which are taken not to clash."""
    if goal.direction:
        proof = _inequality(system, goal)
        return None if proof is None else Deduction(goal, (proof,))
    space, extra = system.space, (*goal.masses.values(), *(goal.symbols or {}).values())
    equations = [row for row in system.rows if not row.direction]
    proof = _shortest(space, equations, lambda some: System(space, some, True, extra).combination(goal))
    if proof is not None:
        return Deduction(goal, (proof,))
    above = _inequality(system, goal.compared(">="))
    below = None if above is None else _inequality(system, goal.compared("<="))
    return None if above is None or below is None else Deduction(goal, (above, below))


def _inequality(system: System, goal: Row) -> Weights | None:
    """An inequality follows when its denial clashes with the rows, and the same multiples show both."""
    denial = goal.compared(OPPOSITE[goal.comparison])
    denied = system.extended(denial)
    if denied.clash is None:
        return None

    def prove(rows: Sequence[Row]) -> Weights | None:
        weights = System(system.space, [*rows, denial], traced=True, basis=denied.tableau.rows).clash
        if weights is None:
            return None
        divisor = -weights.pop(denial)
        return {row: _divided(weight, divisor) for row, weight in weights.items()}

    return _shortest(system.space, system.rows, prove)


def _divided(top: Expr, bottom: Expr) -> Expr:
    return top / bottom if bottom.is_Rational else sympy.expand(sympy.radsimp(top / bottom))


def parametric_deduction(space: Space, rows: Sequence[Row], goal: Row, basis: Collection[int] = ()) -> Deduction | None:
    """From equations whose coefficients hold symbols, by which the multiples may divide.

    An inequality is found only with the `basis` at which it is tight.
    """
    proof = Equations(space, rows, True, (*goal.masses.values(), goal.constant), basis).combination(goal)
    return None if proof is None else Deduction(goal, (proof,))


def refutation(system: System) -> Weights:
    """The multiples of a system's rows that show them to clash."""
    space, basis = system.space, system.tableau.rows
    return _shortest(space, system.rows, lambda some: System(space, some, True, basis=basis).clash) or {}


def _shortest(space: Space, rows: Sequence[Row], prove: Callable[[Sequence[Row]], Weights | None]) -> Weights | None:
    proof = prove(rows)
    if proof is None or space.size * len(rows) > _MOST_ENTRIES_TO_SHORTEN:
        return proof
    # The fewest facts matter most: that the cells add up to 1, a reader knows already.
    facts, laws = [row for row in rows if row.reason != "total"], [row for row in rows if row.reason == "total"]
    needed = smallest(facts, lambda some: prove([*some, *laws]) is not None, list(proof))
    proof = prove(needed)
    return prove([*needed, *laws]) if proof is None else proof
