"""A choice that depends on parameters, and the algebra of the stretches of one parameter's range."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, cmp_to_key, lru_cache

import sympy
from sympy import Expr, Rational

from symbayes.model.bulk import bulk
from symbayes.model.facts import Comparison, Fact, Relation
from symbayes.model.learning import Length
from symbayes.model.node import Node
from symbayes.model.reals import SIGNS, real_roots, sign
from symbayes.model.saving import condition_string
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Claim, Score
from symbayes.model.terms import Prob, Term
from symbayes.model.values import filled, gives_value, stated_values

HIGHEST_DEGREE = 30
_HIGHEST_DEGREE_TO_EXPAND = 4 * HIGHEST_DEGREE  # a top and a bottom, and room for what cancels
Constraint = tuple[Expr, Comparison]
"""A value, and how it compares with 0."""


@dataclass(frozen=True)
class WinningCase(Node):
    when: tuple[Relation, ...]
    """All of these hold."""
    winners: tuple[str, ...]


@dataclass(frozen=True)
class ChoiceByCases(Claim):
    """Wherever the facts allow the parameters to be, exactly one case holds."""

    subject: Node
    cases: tuple[WinningCase, ...]
    scores: tuple[Score, ...]
    heading: Term

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        cases = [{"when": _all_of(case.when), "choice": list(case.winners)} for case in self.cases]
        scores = {score.name: exact_string(score.working[-1].value()) for score in self.scores}
        return {"cases": cases, "scores": scores} | ({"choice": cases[0]["choice"]} if len(cases) == 1 else {})


def _all_of(relations: tuple[Relation, ...]) -> str:
    parts = list(map(condition_string, relations))
    return f"And({', '.join(parts)})" if len(parts) > 1 else parts[0] if parts else "True"


def spelled_out(scores: Sequence[Score], least: bool) -> Iterator[WinningCase]:
    """The definition of argmax, unsolved: for each set of winners, that they tie and beat the others."""
    for size in range(1, len(scores) + 1):
        for winners in itertools.combinations(scores, size):
            best, beats = winners[0].working[-1], "<" if least else ">"
            needs = [Relation(best, s.working[-1], "=" if s in winners else beats) for s in scores]  # type: ignore[arg-type]
            gaps = [sympy.expand(need.left.value() - need.right.value()) for need in needs]
            fixed = [(need, gap) for need, gap in zip(needs, gaps, strict=True) if gap.is_number]
            if all(sign(gap) in SIGNS[need.comparison] for need, gap in fixed):
                when = (need for need, gap in zip(needs, gaps, strict=True) if not gap.is_number)
                yield WinningCase(tuple(dict.fromkeys(when)), tuple(winner.name for winner in winners))


def constraints(facts: Iterable[Fact], symbol: Expr) -> list[Constraint]:
    """What the relations among these facts plainly demand of the symbol. They may demand more."""
    relations = [fact for fact in facts if isinstance(fact, Relation)]
    values = stated_values(relations)
    possible = {Prob(prob.given) for relation in relations for prob in relation.find(Prob) if prob.given}
    found: list[Constraint] = []
    for quantity, term in ((relation.left, relation.right) for relation in relations if gives_value(relation)):
        if isinstance(quantity, Prob | Length):
            found.append((term.value(), ">" if quantity in possible else ">="))
        if isinstance(quantity, Prob):
            found.append((1 - term.value(), ">="))
    for relation in (filled(relation, values) for relation in relations if relation.comparison != "="):
        if relation.left.is_closed and relation.right.is_closed:
            found.append((relation.left.value() - relation.right.value(), relation.comparison))
    return [(value, comparison) for value, comparison in dict.fromkeys(found) if is_solvable([value], symbol)]


def is_solvable(values: Iterable[Expr], symbol: Expr) -> bool:
    """Whether all are ratios of polynomials in the symbol alone, with fractions as coefficients."""
    return all(
        value.free_symbols <= {symbol}
        and value.is_rational_function(symbol)
        and bulk(value).degree <= _HIGHEST_DEGREE_TO_EXPAND
        and all(_is_plain(sympy.Poly(part, symbol)) for part in value.as_numer_denom())
        for value in values
    )


def _is_plain(polynomial: sympy.Poly) -> bool:
    return polynomial.degree() <= HIGHEST_DEGREE and all(number.is_Rational for number in polynomial.coeffs())


@dataclass(frozen=True)
class Stretch:
    """One value of a symbol, or the open interval between two. None is no end."""

    symbol: Expr
    low: Expr | None
    high: Expr | None

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.low == self.high

    @cached_property
    def sample(self) -> Expr:
        if self.is_point:
            return self.low
        if self.low is None or self.high is None:
            end = self.high if self.low is None else self.low
            return Rational(0 if end is None else int(end.evalf(20) * 2) // 2 + (-2 if self.low is None else 2))
        middles = (Rational(((self.low + self.high) / 2).evalf(10 * 2**doubling)) for doubling in itertools.count())
        return next(middle for middle in middles if sign(middle - self.low) > 0 < sign(self.high - middle))

    def sign_of(self, value: Expr) -> int:
        """ZeroDivisionError where the value is not defined."""
        top, bottom = map(self._sign, _fraction(value, self.symbol))
        return top // bottom

    def allows(self, demands: Iterable[Constraint]) -> bool:
        try:
            return all(self.sign_of(value) in SIGNS[comparison] for value, comparison in demands)
        except ZeroDivisionError:
            return False

    def _sign(self, polynomial: sympy.Poly) -> int:
        if self.sample.is_Rational:
            return sign(polynomial.eval(self.sample))
        if polynomial.rem(_minimal(self.sample, self.symbol)).is_zero:
            return 0
        return sign(polynomial.as_expr().xreplace({self.symbol: self.sample}))


def stretches(values: Iterable[Expr], symbol: Expr, cuts: Iterable[Expr] = ()) -> list[Stretch]:
    """The real line in order, cut at `cuts` and wherever a value could change its sign."""
    parts = {part for value in values for part in map(sympy.expand, value.as_numer_denom()) if part.has(symbol)}
    roots = {root for part in parts for root in real_roots(part, symbol)}
    points = sorted({*roots, *cuts}, key=cmp_to_key(_order))
    points = points[:1] + [point for before, point in itertools.pairwise(points) if sign(point - before)]
    ends = [None, *(end for point in points for end in (point, point)), None]
    return [Stretch(symbol, low, high) for low, high in itertools.pairwise(ends)]


def _order(first: Expr, second: Expr) -> int:
    return sign(first - second)


@lru_cache(maxsize=1024)
def _fraction(value: Expr, symbol: Expr) -> tuple[sympy.Poly, ...]:
    return tuple(sympy.Poly(part, symbol) for part in value.as_numer_denom())


@lru_cache(maxsize=64)
def _minimal(number: Expr, symbol: Expr) -> sympy.Poly:
    return sympy.minimal_polynomial(number, symbol, polys=True)
