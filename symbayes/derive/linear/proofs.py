"""Finds linear proofs that use as few rows as they can."""

from collections.abc import Callable, Sequence

from symbayes.derive.linear.argument import Deduction
from symbayes.derive.linear.rows import Row
from symbayes.derive.linear.system import Equations, System, Weights
from symbayes.derive.subsets import smallest
from symbayes.model.space import Space

_MOST_ENTRIES_TO_SHORTEN = 1_500


def deduction(space: Space, rows: Sequence[Row], goal: Row) -> Deduction | None:
    """From rows with numbers for coefficients."""
    if goal.direction:
        proof = _shortest(space, rows, lambda some: System(space, some, traced=True).proof(goal))
        return None if proof is None else Deduction(goal, (proof,))
    extra = (*goal.masses.values(), *(goal.symbols or {}).values())
    equations = [row for row in rows if not row.direction]
    proof = _shortest(space, equations, lambda some: System(space, some, True, extra).combination(goal))
    if proof is not None:
        return Deduction(goal, (proof,))
    above = deduction(space, rows, goal.compared(">="))
    below = above and deduction(space, rows, goal.compared("<="))
    return Deduction(goal, (*above.proofs, *below.proofs)) if above and below else None


def parametric_deduction(space: Space, rows: Sequence[Row], goal: Row) -> Deduction | None:
    """From equations whose coefficients hold symbols. The multiples may divide by those."""
    extra = (*goal.masses.values(), goal.constant)
    proof = _shortest(space, rows, lambda some: Equations(space, some, True, extra).combination(goal), search=False)
    return None if proof is None else Deduction(goal, (proof,))


def refutation(space: Space, rows: Sequence[Row]) -> Weights:
    return _shortest(space, rows, lambda some: System(space, some, traced=True).clash) or {}


def _shortest(
    space: Space, rows: Sequence[Row], prove: Callable[[Sequence[Row]], Weights | None], search: bool = True
) -> Weights | None:
    proof = prove(rows)
    if proof is None or not search or space.size * len(rows) > _MOST_ENTRIES_TO_SHORTEN:
        return proof
    # The fewest facts matter most: that the cells add up to 1, a reader knows already.
    facts, laws = [row for row in rows if row.reason != "total"], [row for row in rows if row.reason == "total"]
    needed = smallest(facts, lambda some: prove([*some, *laws]) is not None, list(proof))
    return prove(needed) or prove([*needed, *laws])
