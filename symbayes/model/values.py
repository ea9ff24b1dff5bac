"""Known values, and putting them into formulas."""

import itertools
from collections.abc import Iterable, Mapping

from sympy import Expr, S

from symbayes.model.facts import Fact, Relation
from symbayes.model.node import AnyNode, Node
from symbayes.model.numbers import exact_decimal
from symbayes.model.reals import sign
from symbayes.model.terms import Num, Prob, Quantity, Sym, Term

_MOST_SYMBOLS_TO_BOUND = 6


def gives_value(fact: Fact) -> bool:
    """Whether the fact reads "quantity = number", where the number may hold symbols."""
    if not isinstance(fact, Relation) or fact.comparison != "=":
        return False
    return isinstance(fact.left, Quantity | Sym) and fact.right.is_closed


def stated_values(facts: Iterable[Fact]) -> dict[Node, Term]:
    return {fact.left: fact.right for fact in facts if isinstance(fact, Relation) and gives_value(fact)}


def filled(formula: AnyNode, values: Mapping[Node, Term]) -> AnyNode:
    """The formula with the values written in as they were typed, but 40% as 0.4."""

    def written(node: Node) -> Node | None:
        if isinstance(node, Quantity | Sym):
            return values[node].rewrite(_without_percent) if node in values else node
        return None

    return formula.rewrite(written)


def surely_positive(value: Expr, facts: Iterable[Fact]) -> bool:
    """Whether the value is above 0 for all values of its symbols, given that those are probabilities."""
    if value.is_number:
        return _is_positive(value)
    symbols = list(value.free_symbols)
    stated = stated_values(facts).items()
    probabilities = {term.value() for quantity, term in stated if isinstance(quantity, Prob) and isinstance(term, Sym)}
    if len(symbols) > _MOST_SYMBOLS_TO_BOUND or not probabilities.issuperset(symbols) or not value.is_polynomial():
        return False
    # What is linear in each symbol is least at a corner of the unit cube.
    corners = (
        dict(zip(symbols, ends, strict=True)) for ends in itertools.product((S.Zero, S.One), repeat=len(symbols))
    )
    positive = all(_is_positive(value.xreplace(corner)) for corner in corners)
    return positive and max(value.as_poly(*symbols).degree_list()) <= 1


def _is_positive(number: Expr) -> bool:
    try:
        return sign(number) > 0
    except ArithmeticError:
        return False


def _without_percent(node: Node) -> Node | None:
    if isinstance(node, Num) and node.text.endswith("%"):
        return Num(exact_decimal(node.value(), len(node.text) + 2) or node.text)
    return None
