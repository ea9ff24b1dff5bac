"""Decision trees, and claims about the bits that describe them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Expr

from symbayes.model.layout import Box, Words
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question
from symbayes.model.steps import Claim
from symbayes.model.terms import Term


@dataclass(frozen=True)
class TreeLeaf(Node):
    label: str
    rows: int
    errors: int
    """How many of the rows that reach the leaf are of another class."""

    def leaves(self) -> Iterator[TreeLeaf]:
        yield self


@dataclass(frozen=True)
class TreeTest(Node):
    attribute: str
    branches: tuple[tuple[str, TreeLeaf | TreeTest], ...]
    """Each value of the attribute, with the tree under it."""

    def leaves(self) -> Iterator[TreeLeaf]:
        for _, subtree in self.branches:
            yield from subtree.leaves()


DecisionTree = TreeLeaf | TreeTest
TreeRole = Literal["single-leaf", "fitted-tree", "shortest-split"]


@dataclass(frozen=True)
class MdlTree(Node):
    def layout(self, style: Style) -> Box:
        return Words("the MDL decision tree")


@dataclass(frozen=True)
class FindMdlTree(Question):
    family = "tables"

    @property
    def subject(self) -> Node:
        return MdlTree()

    def layout(self, style: Style) -> Box:
        return Words("Find the MDL decision tree.")


@dataclass(frozen=True)
class TreeCode(Claim):
    """What the code for trees has to tell apart."""

    target: str
    classes: int
    attributes: int


@dataclass(frozen=True)
class TreeLength(Claim):
    """The bits for a tree, for the classes given the tree, and for both. Each is a chain of equal terms."""

    role: TreeRole
    tree: TreeLeaf | TreeTest
    tree_bits: tuple[Term, ...]
    data_bits: tuple[Term, ...]
    total_bits: Term


@dataclass(frozen=True)
class ShortestTree(Claim):
    """The winner among the trees that earlier steps measured."""

    role: TreeRole
    bits: Term

    def answers(self, subject: Node) -> bool:
        return subject == MdlTree()

    @property
    def exact(self) -> Expr:
        return self.bits.value()
