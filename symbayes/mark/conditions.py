"""Judges a choice that depends on a parameter, as in "h1 if p > 1/3"."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sympy import Expr, Rational, Symbol

from symbayes.errors import Span, SymbayesError
from symbayes.mark.choices import Chosen
from symbayes.mark.key import Key
from symbayes.mark.numbers import equal, sample
from symbayes.model.cases import ChoiceByCases
from symbayes.model.facts import Relation
from symbayes.model.reals import SIGNS
from symbayes.model.terms import Num, Sym
from symbayes.read.problem import read_notation
from symbayes.read.work.conclusions import spellings, without_formulas

_CLAUSE_END = re.compile(
    r"[;.](?: |$)|,? (?:and|but|while) (?=\w+ (?:if|when|for)\b|if\b|when\b)|, (?=\w+ (?:if|when|for)\b)"
)
_CONDITION = re.compile(
    r"\b(?i:if|iff|when|whenever|for|provided|as long as)\b(?: and only if)? (.+?)(?:,| then\b|:|$)"
)
_POINTS_FOR_ONE_SYMBOL = 400
Point = dict[Expr, Expr]


def conditional_choices(text: str, key: Key) -> Iterator[Chosen]:
    for answer in key.answers:
        claim = answer.claim
        for clause in _CLAUSE_END.split(without_formulas(text)) if isinstance(claim, ChoiceByCases) else ():
            assert isinstance(claim, ChoiceByCases)
            names = [score.name for score in claim.scores if re.search(spellings(score.name), clause)]
            stated = _CONDITION.search(clause)
            relations = _relations(stated[1], key) if stated else ()
            if relations and names and " over " not in clause and " than " not in clause:
                seen = [winners for point, winners in _winners(claim, relations) if _hold(relations, point)]
                right = bool(seen) and all(not set(names).isdisjoint(winners) for winners in seen)
                yield Chosen(answer, f"{names[0]} {stated[0].rstrip(',:')}", bool(seen), (), right)  # type: ignore[index]


def _relations(text: str, key: Key) -> list[Relation]:
    with suppress(SymbayesError):
        stated = read_notation(text, Span(0, len(text)))
        relations = [fact for fact in stated.facts if isinstance(fact, Relation)] if stated else []
        closed = all(one.left.is_closed and one.right.is_closed for one in relations)
        if closed and all(symbol.name in key.vocabulary.symbols for one in relations for symbol in one.find(Sym)):
            return relations
    return []


def _winners(claim: ChoiceByCases, stated: Sequence[Relation]) -> Iterator[tuple[Point, tuple[str, ...]]]:
    """The true winners on a grid, and at each fraction that the student names."""
    symbols = sorted({Symbol(symbol.name) for symbol in claim.find(Sym)}, key=str)
    count = max(2, round(_POINTS_FOR_ONE_SYMBOL ** (1 / max(len(symbols), 1))))
    grid = [Rational(2 * index + 1, 2 * count) for index in range(count)]
    ends = [side.value() for one in stated for side in (one.left, one.right) if not any(side.find(Sym))]
    # A decimal end may be rounded, so nothing within its rounding counts against it.
    digits = [len(n.text.partition(".")[2]) for one in stated for n in (one.left, one.right) if isinstance(n, Num)]
    margin = max((Rational(1, 2 * 10**places) for places in digits if places > 1), default=0)
    values = [value for value in grid if all(abs(value - end) > margin for end in ends)] + ([] if margin else ends)
    for chosen in itertools.product(values, repeat=len(symbols)):
        point = dict(zip(symbols, chosen, strict=True))
        yield from ((point, case.winners) for case in claim.cases if _hold(case.when, point))


def _hold(relations: Sequence[Relation], point: Point) -> bool:
    for relation in relations:
        left, right = (side.value().xreplace(point) for side in (relation.left, relation.right))
        if (0 if equal(left, right) else 1 if sample(left) > sample(right) else -1) not in SIGNS[relation.comparison]:
            return False
    return True
