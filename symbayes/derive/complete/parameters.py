"""Tight bounds in terms of the parameters.

The bounds are found for sample values of those, and each best corner is then worked out again in symbols. The samples
may miss a piece, so the result is offered only if the kernel accepts it for all values.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import sympy
from sympy import Expr, Rational

from symbayes.derive.complete.examples import Example, extremes
from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.complete.openness import witnessed
from symbayes.derive.complete.theory import Theory
from symbayes.derive.complete.written import WrittenTheory
from symbayes.derive.linear.rows import Row
from symbayes.derive.linear.system import Equations
from symbayes.kernel import RejectedError, check_steps
from symbayes.model.facts import Comparison, Relation
from symbayes.model.reals import Extreme
from symbayes.model.spelling import size, spell
from symbayes.model.steps import Step
from symbayes.model.terms import Prob, Term
from symbayes.model.verdicts import Bounds

_SAMPLES = 30
_MOST_PARAMETERS = 4
_MOST_CELLS = 16


@dataclass(frozen=True)
class _Piece:
    value: Term
    example: Example
    basis: frozenset[int]


def bounds_in_symbols(knowledge: Knowledge, term: Term) -> Step | None:
    theory = knowledge.about(term, Theory)
    few = 0 < len(theory.open_symbols()) <= _MOST_PARAMETERS and theory.space.size <= _MOST_CELLS
    if not (few and isinstance(term, Prob) and theory.elimination) or theory.elimination.polynomials:
        return None
    private = any(theory.setting.is_private(symbol.value()) for symbol in theory.open_symbols())
    values = [value for row in theory.elimination.rows for value in (*row.masses.values(), row.constant)]
    has_rows = all(part.row for part in theory.constraints.nonlinear)
    if private or not has_rows or not all(value.is_polynomial() for value in values):
        return None
    lows, highs = _pieces(theory, term, theory.elimination.rows)
    sides: list[tuple[list[_Piece], Comparison, int]] = [(lows, ">=", 0), (highs, "<=", 1)]
    bases = {
        Relation(term, piece.value, comparison): piece.basis
        for side, comparison, trivial in sides
        for piece in side
        if piece.value.value() != trivial
    }
    written = knowledge.about(term, WrittenTheory)
    proof = written.deduce(*bases, bases=bases) if lows and highs and bases else None
    claim = Bounds(term, _extreme("max", lows), _extreme("min", highs))
    last = witnessed(
        "bounds-in-symbols", claim, tuple(bases), (knowledge.witness(term, p.example) for p in lows + highs)
    )
    if proof is None or last is None:
        return None
    last = replace(last, conditions=proof.conditions)
    try:
        check_steps(knowledge.all_facts, (*written.record.derivation(proof), last))
    except RejectedError:
        return None
    written.keep(proof)
    return last


def _pieces(theory: Theory, prob: Prob, rows: list[Row]) -> list[list[_Piece]]:
    """The different formulas that the least value has, and those that the greatest has."""
    found: tuple[dict[Expr, _Piece], ...] = ({}, {})
    inside, given = theory.translator.share(prob)
    for sample in _samples(theory):
        for side, end in zip(found, extremes(sample, prob), strict=True):
            if end is None:
                continue
            corner = Equations(theory.space, rows, basis=end[1].cells).corner()
            value = sympy.cancel(corner.mass(inside) / corner.mass(given))
            side.setdefault(
                value, _Piece(theory.spell(value), Example(theory, corner), frozenset(sample.linear.tableau.rows))
            )
    return [sorted(side.values(), key=lambda piece: (size(piece.value), str(piece.value))) for side in found]


def _samples(theory: Theory) -> Iterator[Theory]:
    rng = random.Random(0)
    for _ in range(_SAMPLES):
        values = (Relation(symbol, spell(Rational(rng.randrange(1, 997), 997))) for symbol in theory.open_symbols())
        if not (sample := theory.assuming(*values)).clashes:
            yield sample


def _extreme(function: Literal["max", "min"], side: list[_Piece]) -> Term:
    return side[0].value if len(side) == 1 else Extreme(function, tuple(piece.value for piece in side))
