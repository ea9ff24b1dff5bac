"""Finds decision trees: the one with the shortest description, and the familiar one that fits the rows.

A length of L bits is held as its weight 2^L, a whole number, so adding lengths is multiplying and every comparison is
exact. A set of rows, and a set of attributes, is the bits of an integer.
"""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

from symbayes.errors import SymbayesError
from symbayes.model.tables import Examples
from symbayes.model.trees import DecisionTree, TreeLeaf, TreeTest

MOST_ROWS = 10_000
MOST_GROUPS = 1_000_000
MOST_VALUES = 5_000
_ROWS_AT_FULL_SPEED = 2_000
_GROUPS_WORTH_A_BAR = 5_000


class Best(NamedTuple):
    weight: int
    test: int | None
    """The attribute at the root, or None for a leaf."""
    ties: int
    """How many trees have this weight."""


def most_errors(rows: int, classes: int) -> int:
    return rows * (classes - 1) // classes


def row_groups(examples: Examples) -> int:
    """At most how many groups of rows the tests on a path can pick out. The search visits no more."""
    subsets = Counter({1: 1})  # by the number of groups that a subset of the attributes makes
    for column in examples.attributes:
        for groups, count in list(subsets.items()):
            subsets[min(groups * len(column.values), examples.size)] += count
    return sum(groups * count for groups, count in subsets.items())


class TreeSearch:
    def __init__(self, examples: Examples) -> None:
        self._groups = row_groups(examples)
        _refuse_if_large(examples, self._groups)
        self._examples = examples
        self._classes = [examples.rows(label) for label in examples.target.events]
        self._values = [[examples.rows(value) for value in column.events] for column in examples.attributes]
        self._all_attributes = (1 << len(self._values)) - 1
        self._empty_leaf = 2 * len(self._classes)
        self._leaf_weight = cache(self._weigh_leaf)
        self._known: dict[tuple[int, int], Best] = {}

    def single_leaf(self) -> DecisionTree:
        return self._leaf(self._examples.rows(), 0)

    def shortest_split(self) -> tuple[DecisionTree, int]:
        """The shortest of the trees that have a test, and how many are as short."""
        from tqdm import tqdm

        rows, untested = self._examples.rows(), self._all_attributes
        branches = [(test, value) for test, values in enumerate(self._values) for value in values]
        hidden = None if self._groups >= _GROUPS_WORTH_A_BAR else True  # None: shown on a terminal
        for test, value in tqdm(branches, "Searching trees", leave=False, unit=" branches", disable=hidden):
            self._best(value, untested ^ 1 << test)
        best = self._best_test(rows, untested, None)
        assert best is not None
        return self._tree(best, rows, untested, 0), best.ties

    def fitted(self) -> DecisionTree:
        """Splits on the greatest information gain, as ID3 does, until no test tells a leaf's rows apart."""
        return self._grown(self._examples.rows(), self._all_attributes, 0)

    def _best(self, rows: int, untested: int) -> Best:
        size = rows.bit_count()
        leaf = Best(
            self._leaf_weight(size, size - max([(rows & label).bit_count() for label in self._classes])), None, 1
        )
        if not untested or leaf.weight < 2 * untested.bit_count() * self._empty_leaf:
            return leaf
        if (rows, untested) not in self._known:
            self._known[rows, untested] = self._best_test(rows, untested, leaf) or leaf
        return self._known[rows, untested]

    def _best_test(self, rows: int, untested: int, best: Best | None) -> Best | None:
        """The better of `best` and the best tree with a test at its root. The earlier wins a tie."""
        for test, values in enumerate(self._values):
            if not untested >> test & 1:
                continue
            # Each branch starts at the least that it could cost, so a hopeless test is given up early.
            weight, ties = 2 * untested.bit_count() * self._empty_leaf ** len(values), 1
            for value in values:
                if best and weight > best.weight:
                    break
                if branch := rows & value:
                    below = self._best(branch, untested ^ 1 << test)
                    weight, ties = weight // self._empty_leaf * below.weight, ties * below.ties
            if best is None or weight < best.weight:
                best = Best(weight, test, ties)
            elif weight == best.weight:
                best = best._replace(ties=best.ties + ties)
        return best

    def _weigh_leaf(self, rows: int, errors: int) -> int:
        classes = len(self._classes)
        wrong_labels: int = (classes - 1) ** errors
        return self._empty_leaf * (most_errors(rows, classes) + 1) * math.comb(rows, errors) * wrong_labels

    def _tree(self, best: Best, rows: int, untested: int, default: int) -> DecisionTree:
        if best.test is None:
            return self._leaf(rows, default)
        others, default = untested ^ 1 << best.test, self._commonest(rows, default)
        parts = [rows & value for value in self._values[best.test]]
        return self._test(best.test, [self._tree(self._best(part, others), part, others, default) for part in parts])

    def _grown(self, rows: int, untested: int, default: int) -> DecisionTree:
        leaf = self._leaf(rows, default)
        tests = [test for test in range(len(self._values)) if untested >> test & 1] if leaf.errors else []
        parts = {test: [rows & value for value in self._values[test]] for test in tests}
        useful = [test for test in tests if rows not in parts[test]]
        if not useful:
            return leaf
        test = min(useful, key=lambda test: self._disorder(parts[test]))
        default = self._commonest(rows, default)
        return self._test(test, [self._grown(part, untested ^ 1 << test, default) for part in parts[test]])

    def _disorder(self, parts: list[int]) -> float:
        """The entropy left after a split. It only picks a tree to compare with, so it need not be exact."""
        counts = ((part.bit_count(), (part & label).bit_count()) for part in parts if part for label in self._classes)
        return round(math.fsum(count * math.log2(size / count) for size, count in counts if count), 8)

    def _commonest(self, rows: int, default: int) -> int:
        """The commonest class. A tie, and so a leaf with no rows, goes to the class that is commonest above."""
        counts = [(rows & label).bit_count() for label in self._classes]
        return default if counts[default] == max(counts) else counts.index(max(counts))

    def _leaf(self, rows: int, default: int) -> TreeLeaf:
        label = self._commonest(rows, default)
        errors = rows & ~self._classes[label]
        return TreeLeaf(self._examples.target.values[label], rows.bit_count(), errors.bit_count())

    def _test(self, test: int, subtrees: list[DecisionTree]) -> TreeTest:
        column = self._examples.attributes[test]
        return TreeTest(column.name, tuple(zip(column.values, subtrees, strict=True)))


def _refuse_if_large(examples: Examples, groups: int) -> None:
    advice = "Leave attributes out (Ignore A and B.), or use fewer rows."
    if examples.size > MOST_ROWS:
        raise SymbayesError("limit", f"The search for the MDL tree takes at most {MOST_ROWS:,} rows. Use a sample.")
    if sum(len(column.values) for column in examples.attributes) > MOST_VALUES:
        cause = f"The search for the MDL tree takes at most {MOST_VALUES:,} values, over all attributes."
        raise SymbayesError("limit", f"{cause} {advice}")
    most_groups = MOST_GROUPS * _ROWS_AT_FULL_SPEED // max(examples.size, _ROWS_AT_FULL_SPEED)
    if groups > most_groups:
        size = f"{len(examples.attributes)} attributes and {examples.size:,} rows"
        cause = f"With {size}, the search for the MDL tree may have to weigh more than {most_groups:,} groups of rows."
        raise SymbayesError("limit", f"{cause} {advice}")
