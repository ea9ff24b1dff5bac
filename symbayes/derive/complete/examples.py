"""Distributions that fit the facts. Each is tested against them, so the search may be as loose as it likes."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sympy import Expr, Rational, S

from symbayes.derive.complete.theory import Theory
from symbayes.derive.linear.rows import Row
from symbayes.derive.linear.system import Point
from symbayes.model.algebra import quotient
from symbayes.model.facts import Relation
from symbayes.model.reals import SIGNS, sign
from symbayes.model.spelling import spell
from symbayes.model.terms import ONE, ZERO, Prob, Quantity, Sym, Term
from symbayes.model.verdicts import Block

_MOST_GUESSES = 40
_SHARES = tuple(Rational(*share) for share in ((2, 5), (7, 10), (1, 5), (9, 10), (1, 20)))
_WHOLE_NUMBERS = (3, 10)
_SQUARES = (Rational(1, 4), Rational(9, 25), Rational(4))
_ONE = Row({}, S.One)


@dataclass(frozen=True)
class Example:
    theory: Theory
    point: Point

    def value(self, term: Term) -> Expr:
        """ArithmeticError if the term has none here."""
        value = term.value(self._probability).xreplace(self.point.symbols)
        if not value.is_number or value.has(S.NaN, S.ComplexInfinity, S.ImaginaryUnit):
            raise ArithmeticError("no value")
        return value

    def holds(self, relation: Relation) -> bool | None:
        """None if the relation has no meaning here."""
        try:
            return sign(self.value(relation.left) - self.value(relation.right)) in SIGNS[relation.comparison]
        except ArithmeticError:
            return None

    def block(self) -> Block:
        space, decimals = self.theory.space, self.theory.setting.decimals
        masses = self.point.cells.items() if self.theory.atoms else ()
        return Block(self.theory.atoms, tuple(Relation(Prob(space.cell(c)), spell(m, decimals)) for c, m in masses))

    def symbols(self) -> tuple[Relation, ...]:
        setting = self.theory.setting
        values = ((symbol, value) for symbol, value in self.point.symbols.items() if not setting.is_private(symbol))
        return tuple(Relation(Sym(symbol.name), spell(value, setting.decimals)) for symbol, value in values)

    def _probability(self, prob: Quantity) -> Expr:
        if not isinstance(prob, Prob):
            raise ArithmeticError("not a probability")
        inside, given = self.theory.translator.share(prob)
        return quotient(self.point.mass(inside), S.One if prob.given is None else self.point.mass(given))


def examples(theory: Theory, about: Term | Relation | None = None) -> Iterator[Example]:
    """Examples that differ, as far as they can, in what `about` holds."""
    probs, symbols = ((), ()) if about is None else (tuple(about.find(Prob)), tuple(about.find(Sym)))
    return _Search(probs, symbols).examples(theory)


class _Search:
    def __init__(self, probs: Sequence[Prob], symbols: Sequence[Sym]) -> None:
        self._probs, self._symbols = probs, symbols
        self._guesses = 0

    def examples(self, theory: Theory) -> Iterator[Example]:
        if theory.clashes:
            return
        for _, case in theory.cases:
            yield from self.examples(case)
        if theory.cases:
            return
        handle = self._handle(theory)
        if handle is None or theory.is_linear:
            candidates = (self._completed(theory, point) for point in self._points(theory))
            yield from (example for example in candidates if _fits(example))
        for value in _rational_guesses(theory, handle) if handle else ():
            self._guesses += 1
            if handle and self._guesses <= _MOST_GUESSES:
                yield from self.examples(theory.trying(Relation(handle, spell(value))))

    def _handle(self, theory: Theory) -> Term | None:
        """What to give a value next, so that the rest becomes linear."""
        parts, fixed = theory.constraints.nonlinear, theory.fixed_symbols()
        symbols = [*(s for part in parts for s in part.relation.find(Sym)), *self._symbols, *theory.open_symbols()]
        probs = [prob for part in parts for prob in part.handles]
        open_probs = (p for p in probs if not theory.constraints.number_for(p) and theory.can_happen(p.given))
        return next(itertools.chain((symbol for symbol in symbols if symbol not in fixed), open_probs), None)

    def _points(self, theory: Theory) -> Iterator[Point]:
        linear, translator = theory.linear, theory.translator
        yield linear.point()
        masks = dict.fromkeys(mask for prob in self._probs for mask in translator.share(prob))
        ends = []
        for mask, direction in itertools.product(masks, (S.One, -S.One)):
            if least := linear.least(Row({mask: direction}), _ONE):
                ends.append(least[1])
                yield least[1]
        inner = linear.inner_point()
        yield inner
        yield from (_between(inner, end) for end in ends)

    def _completed(self, theory: Theory, point: Point) -> Example:
        """The point, with a value for each symbol that the rows leave out."""
        example = Example(theory, Point(point.cells, dict(point.symbols)))
        for alias in theory.constraints.aliases:
            with contextlib.suppress(ArithmeticError):
                example.point.symbols[alias.right.value()] = example.value(alias.left)
        return example


def _fits(example: Example) -> bool:
    theory = example.theory
    relations = (fact for fact in theory.facts if isinstance(fact, Relation))
    # A product that an independence asks for has no meaning under an impossible condition, and then is not needed.
    products = (part.relation for part in theory.constraints.nonlinear if part.fact is not part.relation)
    return all(map(example.holds, relations)) and False not in map(example.holds, products)


def _rational_guesses(theory: Theory, handle: Term) -> Iterator[Expr]:
    """Guesses that bring in no irrational number, as 0.4 would for n in 2^n: those are far slower to work with."""
    sides = (side for fact in theory.facts if isinstance(fact, Relation) for side in (fact.left, fact.right))
    stated = (side.value() for side in sides if side.is_closed and handle in side.find(Term))
    formulas = [value for value in stated if not value.is_rational_function()]
    for guess in (*_guesses(theory, handle), *(_SQUARES if formulas else ())):
        if all(_is_plain(value.xreplace({handle.value(): guess})) for value in formulas):
            yield guess


def _is_plain(value: Expr) -> bool:
    return bool(value.is_Rational or not value.is_number)


def _guesses(theory: Theory, handle: Term) -> Iterable[Expr]:
    stated = (fact for fact in theory.facts if isinstance(fact, Relation) and fact.comparison == "=")
    named = next((fact.left for fact in stated if fact.right == handle and isinstance(fact.left, Prob)), handle)
    low, high = (None if end is None else end[0] for end in extremes(theory, named))
    start = low if low is not None else S.Zero if high is None else high - 1
    end = high if high is not None else start + 1
    shift = len(theory.stated) % 2
    inside = [_rounded(start, end, share) for share in (*_SHARES[shift:], *_SHARES[:shift])]
    whole = [start + number for number in _WHOLE_NUMBERS if high is None]
    return dict.fromkeys([*inside[:2], *whole, *inside[2:], start, end])


def _rounded(start: Expr, end: Expr, share: Expr) -> Expr:
    """A short decimal about that share of the way from start to end."""
    aim = start + share * (end - start)
    decimals = (Rational(int(aim * 10**places), 10**places) for places in range(1, 12))
    return next((value for value in decimals if abs(value - aim) < (end - start) / 20), aim)


def extremes(theory: Theory, term: Term) -> Iterator[tuple[Expr, Point] | None]:
    """The least and then the greatest value that the rows allow, each with a point on their boundary that has it."""
    row = theory.translator.row(Relation(term, ZERO, ">="))
    rational = row and row.symbols and all(v.is_Rational for v in (*row.masses.values(), *row.symbols.values()))
    factor = row.source.factor if row and row.source else ONE
    condition = factor.event if isinstance(factor, Prob) else None
    if not row or not rational or not theory.can_happen(condition):
        yield from (None, None)
        return
    bottom = Row({theory.translator.mask(condition): S.One})
    yield theory.linear.least(row, bottom)
    greatest = theory.linear.least(Row({mask: -value for mask, value in row.masses.items()}, -row.constant), bottom)
    yield greatest and (-greatest[0], greatest[1])


def _between(first: Point, second: Point) -> Point:
    def mean(one: dict[Expr, Expr], other: dict[Expr, Expr]) -> dict[Expr, Expr]:
        return {key: (one.get(key, S.Zero) + other.get(key, S.Zero)) / 2 for key in (*one, *other)}

    return Point(mean(first.cells, second.cells), mean(first.symbols, second.symbols))
