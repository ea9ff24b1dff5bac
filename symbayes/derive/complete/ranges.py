"""Finds clashes that only a nonlinear inequality shows, from the values that each unknown is left with."""

from __future__ import annotations

import math
from functools import cache, reduce
from typing import NamedTuple

from sympy import Expr, S

from symbayes.derive.complete.examples import extremes
from symbayes.derive.complete.theory import Theory
from symbayes.model.cases import constraints, stretches
from symbayes.model.events import Event
from symbayes.model.facts import Relation
from symbayes.model.reals import SIGNS
from symbayes.model.terms import Add, Div, Mul, Neg, Num, Pow, Prob, Sym, Term, minus

_MOST_RELATIONS = 16
_MOST_CELLS = 64


class Range(NamedTuple):
    """Fractions between which a value lies. It need not reach them."""

    low: Expr
    high: Expr

    def times(self, other: Range) -> Range:
        corners = [mine * theirs for mine in self for theirs in other]
        return Range(min(corners), max(corners))


def is_out_of_range(theory: Theory) -> bool:
    """True only if no distribution fits, for a theory whose linear facts agree."""
    if theory.cases:
        return all(is_out_of_range(case) for _, case in theory.cases)
    parts = theory.constraints.nonlinear
    if len(parts) > _MOST_RELATIONS or theory.space.size > _MOST_CELLS:
        return False
    ranges = _Ranges(theory)
    # A product that an independence asks for is not needed where its condition is impossible.
    needed = (p for p in parts if p.fact is p.relation or theory.must_happen_sometimes(_condition(p.relation)))
    return any(ranges.refute(part.relation) for part in needed) or any(
        _has_no_value(symbol, theory) for symbol in theory.open_symbols()
    )


def _condition(product: Relation) -> Event | None:
    return next(product.find(Prob)).given


def _has_no_value(symbol: Sym, theory: Theory) -> bool:
    """The demands on one symbol alone are decided exactly, between and at their roots."""
    if theory.constraints.mentions[symbol] == 1 and any(alias.right == symbol for alias in theory.constraints.aliases):
        return False
    try:
        demands = constraints(theory.facts, symbol.value())
        return not any(part.allows(demands) for part in stretches((value for value, _ in demands), symbol.value()))
    except ArithmeticError:
        return False


class _Ranges:
    """Interval arithmetic, from the least and greatest values that the linear facts allow."""

    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        self._of_unknown = cache(self._allowed)

    def refute(self, relation: Relation) -> bool:
        try:
            low, high = self._of(minus(relation.left, relation.right))
        except ArithmeticError:
            return False
        possible = {-1: low < 0, 0: low <= 0 <= high, 1: high > 0}
        return not any(possible[sign] for sign in SIGNS[relation.comparison])

    def _of(self, term: Term) -> Range:
        """ArithmeticError if it has no finite range that this can find."""
        match term:
            case Prob() | Sym():
                return self._of_unknown(term)
            case Neg(inner):
                return self._of(inner).times(Range(-S.One, -S.One))
            case Add(terms):
                return Range(*(sum(ends) for ends in zip(*map(self._of, terms), strict=True)))
            case Mul(factors):
                return reduce(Range.times, map(self._of, factors))
            case Div(top, bottom) if math.prod(below := self._of(bottom)) > 0:
                return self._of(top).times(Range(1 / below.high, 1 / below.low))
            case Pow(base, Num(text)) if text.isdigit() and len(text) < 3:
                return reduce(Range.times, [self._of(base)] * int(text), Range(S.One, S.One))
            case Num():
                return Range(term.value(), term.value())
        raise ArithmeticError("no range")

    def _allowed(self, unknown: Term) -> Range:
        ends = [end[0] for end in extremes(self._theory, unknown) if end and end[0].is_Rational]
        if len(ends) < 2 and not isinstance(unknown, Prob):
            raise ArithmeticError("no range")
        return Range(*ends) if len(ends) == 2 else Range(S.Zero, S.One)
