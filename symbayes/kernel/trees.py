"""Rules that measure decision trees. They check a tree's bits, and take on trust that the search missed no tree.

Every length is the logarithm of a whole number, so lengths are compared as those numbers.
"""

import math

from symbayes.kernel.ledger import Ledger, RejectedError, require, rule, shaped
from symbayes.model.events import Atom
from symbayes.model.steps import Step
from symbayes.model.tables import Column, Examples
from symbayes.model.terms import Add, Call, Mul, Num, Term
from symbayes.model.trees import DecisionTree, ShortestTree, TreeCode, TreeLeaf, TreeLength, TreeTest

_MOST_BITS = 10**6


@rule("tree-code")
def _tree_code(step: Step, ledger: Ledger) -> None:
    examples = Examples(ledger.facts)
    code = TreeCode(examples.target.name, len(examples.target.values), len(examples.attributes))
    require(step.claim == code, "the code is not for this table")


@rule("single-leaf")
@rule("fitted-tree")
@rule("shortest-split")
def _tree_length(step: Step, ledger: Ledger) -> None:
    claim, examples = shaped(step.claim, TreeLength), Examples(ledger.facts)
    require(claim.role == step.rule, "the tree is not the one that the rule is about")
    shaped(claim.tree, TreeLeaf if claim.role == "single-leaf" else TreeTest)
    untested = {column.name: column for column in examples.attributes}
    tree, data = _measure(claim.tree, examples.rows(), untested, examples, claim.role == "fitted-tree")
    require({_two_to_the(bits) for bits in claim.tree_bits} == {tree}, "the tree's bits are wrong")
    require({_two_to_the(bits) for bits in claim.data_bits} == {data}, "the bits for the classes are wrong")
    require(_two_to_the(claim.total_bits) == tree * data, "the total is wrong")


@rule("mdl-tree")
def _mdl_tree(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, ShortestTree)
    totals = {one.role: _two_to_the(one.total_bits) for one in ledger.claims if isinstance(one, TreeLength)}
    needed = {"single-leaf", "shortest-split"} if Examples(ledger.facts).attributes else {"single-leaf"}
    require(needed <= totals.keys(), "a kind of tree was not measured")
    require(_two_to_the(claim.bits) == totals[claim.role] == min(totals.values()), "that is not the least total")


def _measure(
    tree: DecisionTree, rows: int, untested: dict[str, Column], table: Examples, fits: bool
) -> tuple[int, int]:
    """2 to the power L(h), and 2 to the power L(D | h). With `fits`, a leaf may err only among rows that look alike."""
    if isinstance(tree, TreeLeaf):
        classes, size = len(table.target.values), rows.bit_count()
        counts = {name: (rows & table.rows(Atom(name, table.target.name))).bit_count() for name in table.target.values}
        require(counts[tree.label] == max(counts.values()), "a leaf's label is not its commonest class")
        require((tree.rows, tree.errors) == (size, size - counts[tree.label]), "a leaf's rows are miscounted")
        if fits and tree.errors:
            alike = (any(rows & table.rows(value) == rows for value in column.events) for column in untested.values())
            require(all(alike), "a leaf's rows could be split further")
        most_errors = size - -(-size // classes)
        return 2 * classes, (most_errors + 1) * math.comb(size, tree.errors) * (classes - 1) ** tree.errors
    column = untested[tree.attribute]
    require(tuple(value for value, _ in tree.branches) == column.values, "a test lacks a branch for each value")
    others = {name: other for name, other in untested.items() if name != column.name}
    parts = [
        _measure(below, rows & table.rows(Atom(value, column.name)), others, table, fits)
        for value, below in tree.branches
    ]
    return 2 * len(untested) * math.prod(part[0] for part in parts), math.prod(part[1] for part in parts)


def _two_to_the(bits: Term) -> int:
    match bits:
        case Num():
            return _power(2, bits)
        case Call("log2", (number,)):
            return _whole(number)
        case Mul((times, rest)):
            return _power(_two_to_the(rest), times)
        case Add(terms):
            return math.prod(map(_two_to_the, terms))
    raise RejectedError("a length is not a sum of logarithms")


def _power(base: int, exponent: Term) -> int:
    require(_whole(exponent) * (base.bit_length() - 1) <= _MOST_BITS, "a length is too large")
    return int(base ** _whole(exponent))


def _whole(term: Term) -> int:
    value = term.value()
    require(value.is_Integer and value >= 0, "a count is not a whole number")
    return int(value)
