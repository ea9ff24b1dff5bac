"""Decides whether a relation follows from the facts, without writing a proof."""

import itertools
from dataclasses import replace
from typing import Literal

from symbayes.derive.complete.examples import examples
from symbayes.derive.complete.theory import Theory
from symbayes.derive.linear.rows import OPPOSITE
from symbayes.model.facts import Relation
from symbayes.model.reals import SIGNS, sign, vanishes
from symbayes.model.terms import Sym, minus

Decision = Literal["follows", "refuted", "does-not-follow", "cannot-decide"]

_MOST_EXAMPLES = 12


def decide(theory: Theory, relation: Relation, whole: bool) -> Decision:
    """A relation is judged where its conditions are possible. Unless the theory is `whole`, examples prove nothing."""
    gap = minus(relation.left, relation.right)
    try:
        theory.linear_expression(gap)
    except ZeroDivisionError:
        return "refuted"
    values = theory.values(gap) or []
    if values and all(value.is_number or vanishes(value) for value in values):
        truths = {sign(value) in SIGNS[relation.comparison] for value in values}
        if len(truths) == 1:
            return "follows" if True in truths else "refuted"
    denial = replace(relation, comparison=OPPOSITE[relation.comparison])
    if _is_impossible(theory, relation):
        return "refuted"
    if _is_impossible(theory, denial):
        return "follows"
    return "does-not-follow" if whole and _can_hold(theory, denial) else "cannot-decide"


def _is_impossible(theory: Theory, relation: Relation) -> bool:
    # An equation in symbols would be solved for them, which is slow and seldom shows more.
    row = theory.translator.row(relation) if relation.comparison != "!=" else None
    worthwhile = relation.comparison != "!=" and (not any(relation.find(Sym)) or bool(row and row.symbols))
    return worthwhile and theory.trying(relation).clashes


def _can_hold(theory: Theory, relation: Relation) -> bool:
    found = itertools.islice(examples(theory, relation), _MOST_EXAMPLES)
    if any(example.holds(relation) for example in found):
        return True
    return relation.comparison != "!=" and next(examples(theory.trying(relation)), None) is not None
