"""The MDL decision tree, set beside the single leaf and a tree that fits the rows."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from symbayes.derive.tables.search import TreeSearch, most_errors
from symbayes.model.questions import Question
from symbayes.model.steps import Answer, Step
from symbayes.model.tables import Examples, IgnoredColumns
from symbayes.model.terms import Call, Mul, Term, integer, total
from symbayes.model.trees import DecisionTree, ShortestTree, TreeCode, TreeLength, TreeRole, TreeTest

_MOST_SUMMANDS = 12


class Length(NamedTuple):
    """`times` the logarithm of a whole number."""

    times: int
    number: Term


def mdl_tree(question: Question, examples: Examples) -> Answer:
    search = TreeSearch(examples)
    trees: dict[TreeRole, DecisionTree] = {"single-leaf": search.single_leaf()}
    ties: dict[TreeRole, int] = {"single-leaf": 1}
    if isinstance(fitted := search.fitted(), TreeTest):
        trees["fitted-tree"] = fitted
    if examples.attributes:
        trees["shortest-split"], ties["shortest-split"] = search.shortest_split()
    code = TreeCode(examples.target.name, len(examples.target.values), len(examples.attributes))
    measured = {role: _measured(role, tree, code) for role, tree in trees.items()}
    least = min(weight for _, weight in measured.values())
    winners = [role for role in ties if measured[role][1] == least]
    steps = (
        Step("tree-code", code),
        *(Step(role, claim) for role, (claim, _) in measured.items()),
        Step("mdl-tree", ShortestTree(winners[0], _bits(least))),
    )
    return Answer(question, "solved", steps, notes=tuple(_remarks(sum(ties[role] for role in winners), examples)))


def _measured(role: TreeRole, tree: DecisionTree, code: TreeCode) -> tuple[TreeLength, int]:
    """The claim about a tree's length, and 2 to the power of that length."""
    leaves, tests = list(tree.leaves()), Counter(_choices(tree, code.attributes))
    nodes = len(leaves) + tests.total()
    naming = [Length(times, integer(choices)) for choices, times in tests.items() if choices > 1]
    naming.append(Length(len(leaves), integer(code.classes)))
    tree_weight = _weight(naming) << nodes
    tree_bits = _chain([integer(nodes), *map(_written, naming)], tree_weight)

    bounds = Counter(most_errors(leaf.rows, code.classes) + 1 for leaf in leaves)
    errors = Counter((leaf.rows, leaf.errors) for leaf in leaves if leaf.errors)
    listing = [Length(times, integer(options)) for options, times in sorted(bounds.items()) if options > 1]
    listing += [Length(times, Call("binomial", tuple(map(integer, pair)))) for pair, times in errors.items()]
    if errors and code.classes > 2:
        listing.append(Length(sum(leaf.errors for leaf in leaves), integer(code.classes - 1)))
    data_weight = _weight(listing)
    data_bits = _chain(list(map(_written, listing)), data_weight)
    return TreeLength(role, tree, tree_bits, data_bits, _bits(tree_weight * data_weight)), tree_weight * data_weight


def _choices(tree: DecisionTree, untested: int) -> Iterator[int]:
    """For each test, how many attributes it was chosen from."""
    if isinstance(tree, TreeTest):
        yield untested
        for _, subtree in tree.branches:
            yield from _choices(subtree, untested - 1)


def _weight(lengths: list[Length]) -> int:
    return int(math.prod(int(length.number.value()) ** length.times for length in lengths))


def _written(length: Length) -> Term:
    logarithm = Call("log2", (length.number,))
    return logarithm if length.times == 1 else Mul((integer(length.times), logarithm))


def _chain(summands: list[Term], weight: int) -> tuple[Term, ...]:
    shown = [total(summands)] if len(summands) <= _MOST_SUMMANDS else []
    return tuple(dict.fromkeys([*shown, _bits(weight)]))


def _bits(weight: int) -> Term:
    return integer(weight.bit_length() - 1) if weight.bit_count() == 1 else Call("log2", (integer(weight),))


def _remarks(ties: int, examples: Examples) -> Iterator[str]:
    if ties > 1:
        yield f"{ties:,} trees tie for the least total. The one shown prefers a leaf to a test, and an earlier column."
    for column in examples.attributes:
        if len(column.values) == examples.size > 3:
            advice = f"To leave it out, add: {IgnoredColumns((column.name,))}."
            yield f"{column.name} has another value in every row, but counts as an attribute. {advice}"
