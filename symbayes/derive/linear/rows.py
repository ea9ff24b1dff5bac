"""Relations between probabilities as rows: linear constraints on the masses of sets of cells."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

import sympy
from sympy import Dummy, Expr, S

from symbayes.model.algebra import quotient
from symbayes.model.bulk import bulk
from symbayes.model.cells import Reason, Translation
from symbayes.model.events import Event, all_of
from symbayes.model.facts import Comparison, Fact, Independent, Relation
from symbayes.model.node import Node
from symbayes.model.reals import HIGHEST_DEGREE
from symbayes.model.space import Space
from symbayes.model.spelling import spell
from symbayes.model.terms import ONE, ZERO, Num, Prob, Quantity, Sym, Term

Share = tuple[int, int]
"""A probability as masks: the cells that count, and those of its condition."""

OPPOSITE: dict[Comparison, Comparison] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_MOST_VALUES_TO_CHOOSE_FROM = 4
_MOST_TERMS = 300


@dataclass(frozen=True, eq=False)
class Row:
    """The sum of the masses' multiples, plus the constant, compared with 0."""

    masses: Mapping[int, Expr]
    constant: Expr = S.Zero
    comparison: Comparison = "="
    reason: Reason = "fact"
    source: Translation | None = None
    fact: Fact | None = None
    """The premise that it comes from."""

    @property
    def direction(self) -> int:
        return {">": 1, "<": -1}.get(self.comparison[0], 0)

    @property
    def is_strict(self) -> bool:
        return self.comparison in ("<", ">")

    @cached_property
    def symbols(self) -> dict[Expr, Expr] | None:
        """The number that multiplies each symbol, and under 1 the rest; None unless that is all the symbols do."""
        if not all(coefficient.is_number for coefficient in self.masses.values()):
            return None
        if self.constant.is_number:
            return {S.One: self.constant}
        symbols = sorted(self.constant.free_symbols, key=str)
        if not self.constant.is_polynomial(*symbols):
            return None
        slopes = dict.fromkeys([*symbols, S.One], S.Zero)
        for term in sympy.Add.make_args(sympy.expand(self.constant)):
            symbol = next(iter(term.free_symbols), S.One)
            if not (slope := term / symbol).is_number:
                return None
            slopes[symbol] += slope
        return slopes

    def compared(self, comparison: Comparison) -> Row:
        source = self.source and replace(self.source, relation=replace(self.source.relation, comparison=comparison))
        return replace(self, comparison=comparison, source=source)


def masses_of(multiples: Iterable[tuple[int, Expr]]) -> dict[int, Expr]:
    masses: dict[int, Expr] = {}
    for mask, coefficient in multiples:
        masses[mask] = masses[mask] + coefficient if mask in masses else coefficient
    return {mask: coefficient for mask, coefficient in masses.items() if mask and coefficient != 0}


def _is_bulky(side: Term) -> bool:
    """Whether it has unknowns, and is too large to multiply out."""
    if isinstance(side, Num | Prob):
        return False
    value = side.value(lambda quantity: sympy.Symbol(str(quantity)))
    size = bulk(value)
    return not value.is_number and size.degree > 1 and (size.degree > HIGHEST_DEGREE or size.terms > _MOST_TERMS)


class Translator:
    """Turns relations into rows of one space."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._masks: dict[Event | None, int] = {}
        # A relation always gives the very same row, so that a system can tell which of them it holds already.
        self.row = cache(self._translated)
        self.product = cache(self._product)
        self.possible = cache(self._possible)
        self.total = Row(masses_of([(space.everything, S.One)]), -S.One, reason="total")

    def mask(self, event: Event | None) -> int:
        mask = self._masks.get(event)
        if mask is None:
            mask = self._masks[event] = self.space.mask(event)
        return mask

    def share(self, prob: Prob) -> Share:
        given = self.mask(prob.given)
        return self.mask(prob.event) & given, given

    def _possible(self, event: Event, fact: Fact) -> Row:
        source = Translation(Relation(Prob(event), ZERO, ">"))
        return self._row([(self.mask(event), S.One)], S.Zero, source, "possible", fact)

    def _translated(self, relation: Relation, using: tuple[Relation, ...] = ()) -> Row | None:
        """The relation with those values put in, if that makes it linear in the masses."""
        left, right = relation.left, relation.right
        try:
            if _is_bulky(left) or _is_bulky(right):
                return None
            if isinstance(left, Prob) and not using and right.is_closed:
                inside, given = self.share(left)
                if left.given is None:
                    return self._row([(inside, S.One)], -right.value(), Translation(relation))
                source = Translation(relation, Prob(left.given))
                return self._row([(inside, S.One), (given, -right.value())], S.Zero, source) if given else None
            return self._cleared(relation, using)
        except ArithmeticError:
            return None

    def rows(self, relation: Relation, known: Mapping[Share, list[Relation]]) -> Iterator[Row]:
        """Each way to make the relation linear, from those that use the fewest known values."""
        if row := self.row(relation):
            yield row
        probs = list(relation.find(Prob))
        shares = [*map(self.share, probs), *((self.mask(p.given), self.space.everything) for p in probs if p.given)]
        others = ([value for value in known.get(share, ()) if value != relation] for share in dict.fromkeys(shares))
        values = tuple(found[0] for found in others if found)
        sizes = range(1, len(values) + 1) if len(values) <= _MOST_VALUES_TO_CHOOSE_FROM else [len(values)]
        for using in itertools.chain.from_iterable(itertools.combinations(values, size) for size in sizes):
            if row := self.row(relation, using):
                yield row

    def _product(self, fact: Independent, relation: Relation, first: Relation, second: Prob) -> Row | None:
        """P(A and B | C) = P(A | C) P(B | C), where `first` gives P(A | C). It is `row`, only quicker."""
        inside, given = self.share(second)
        if not given or not isinstance(relation.left, Prob) or not isinstance(first.left, Prob):
            return None
        joint = self.share(relation.left)[0]
        if self.share(first.left) in ((joint, given), (inside, given)):
            row = self.row(relation, (first,))
            return row and replace(row, fact=fact, reason="independence")
        source = Translation(relation, ONE if second.given is None else Prob(second.given), (first,))
        return self._row([(joint, S.One), (inside, -first.right.value())], S.Zero, source, "independence", fact)

    def _row(
        self,
        multiples: list[tuple[int, Expr]],
        constant: Expr,
        source: Translation,
        reason: Reason = "fact",
        fact: Fact | None = None,
    ) -> Row:
        masses = masses_of(multiples)
        if self.space.everything in masses:
            constant += masses.pop(self.space.everything)
        return Row(masses, constant, source.relation.comparison, reason, source, fact or source.relation)

    def _cleared(self, relation: Relation, using: tuple[Relation, ...]) -> Row | None:
        if not all(self.mask(prob.given) for prob in relation.find(Prob)):
            return None
        everything = self.space.everything
        values = {self.share(known.left): known.right.value() for known in using if isinstance(known.left, Prob)}
        unknowns: dict[int, Expr] = defaultdict(Dummy)
        spellings: dict[Node, Node] = {}

        def mass(mask: int, *events: Event | None) -> Expr:
            if mask in (0, everything):
                return S.One if mask else S.Zero
            if (mask, everything) in values:
                return values[mask, everything]
            spellings.setdefault(Sym(unknowns[mask].name), Prob(all_of(*filter(None, events))))
            return unknowns[mask]

        def probability(prob: Quantity) -> Expr:
            if not isinstance(prob, Prob):
                raise ArithmeticError("not a probability")
            inside, given = share = self.share(prob)
            if share in values:
                return values[share]
            bottom = mass(given, prob.given)
            return quotient(mass(inside, prob.event, prob.given), bottom)

        top = relation.left.value(probability) - relation.right.value(probability)
        masks = {unknown: mask for mask, unknown in unknowns.items()}
        factor: Term = ONE
        if masks and not top.is_polynomial(*masks):
            top, bottom = sympy.fraction(sympy.cancel(top))
            scale, bottom = sympy.factor(bottom).as_independent(*masks, as_Add=False)
            top, factor = top / scale, spell(bottom).rewrite(spellings.get)
            conditions = {self.mask(prob.given): Prob(prob.given) for prob in relation.find(Prob) if prob.given}
            factor = conditions.get(masks.get(bottom, 0), factor)
            if relation.comparison != "=" and factor not in (ONE, *conditions.values()):
                return None
        multiples, constant = [], S.Zero
        for term in sympy.Add.make_args(sympy.expand(top)):
            unknown = next((symbol for symbol in term.free_symbols if symbol in masks), None)
            if unknown is None:
                constant += term
            elif (term / unknown).free_symbols.isdisjoint(masks):
                multiples.append((masks[unknown], term / unknown))
            else:
                return None
        return self._row(multiples, constant, Translation(relation, factor, using))
