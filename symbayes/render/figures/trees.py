"""Trees that grow to the right: of probabilities, and of decisions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from symbayes.model.charts import Branch, Mark, ProbabilityTree
from symbayes.model.layout import Name, Words
from symbayes.model.trees import DecisionTree, TreeLeaf
from symbayes.render.document import Figure, Item, Outline, Paragraph, Text
from symbayes.render.drawing import Drawing, Plate, Point, Shape, Stroke, Tone
from symbayes.render.figures.labels import INKS, WASHES, Label, Lettering, reading_guide

_MARGIN, _PADDING, _FAN, _GAP = 0.4, 0.45, 2.4, 0.85
_MARK_WORDS: dict[Mark, str] = {"asked": " (asked)", "given": " (given)", "other": ""}


@dataclass(frozen=True)
class Twig:
    """A node, with the label on the edge that leads to it."""

    edge: Label | None
    node: Label | None
    children: tuple[Twig, ...] = ()
    end: Label | None = None
    """For the column to the right of the leaves."""
    mark: Mark = "other"
    fill: Tone | None = None
    """In place of the colour of the mark."""

    @cached_property
    def own_height(self) -> float:
        """An edge's label stands above the middle line, so it needs as much room below."""
        heights = (2 * self.edge.height - 1 if self.edge else 0, *(x.height + 0.3 for x in (self.node, self.end) if x))
        return max(heights) + _GAP

    @cached_property
    def height(self) -> float:
        return max(self.own_height, sum(child.height for child in self.children))


def tree_drawing(root: Twig, end_heading: Label | None = None) -> Drawing:
    columns = list(_columns([root]))
    ends = [twig.end for twig in _all([root]) if twig.end] + ([end_heading] if end_heading else [])
    end_left = columns[-1][1] + columns[-1][2] + 1.6
    top = _MARGIN + (end_heading.height + 0.3 if end_heading else 0)
    shapes, _ = _grown(root, top, columns, end_left)
    if end_heading:
        shapes += end_heading.at((end_left, _MARGIN + end_heading.height / 2), "start", "faint")
    width = end_left + max((end.width for end in ends), default=-1.6) + _MARGIN
    return Drawing(width, top + root.height + _MARGIN, tuple(shapes))


Column = tuple[float, float, float]
"""Where the edges' labels start, where the nodes start, and how wide the nodes are."""


def _columns(level: Sequence[Twig]) -> Iterator[Column]:
    left = _MARGIN
    while level:
        edges = max((twig.edge.width + 2 * _PADDING for twig in level if twig.edge), default=0)
        nodes = max((twig.node.width + 2 * _PADDING for twig in level if twig.node), default=0)
        yield left, left + edges, nodes
        left += edges + nodes + _FAN
        level = [child for twig in level for child in twig.children]


def _all(twigs: Sequence[Twig]) -> Iterator[Twig]:
    for twig in twigs:
        yield twig
        yield from _all(twig.children)


def _grown(twig: Twig, top: float, columns: Sequence[Column], end_left: float) -> tuple[list[Shape], float]:
    """The shapes of the twig and all beyond it, and the height at which it stands."""
    edge_left, left, width = columns[0]
    shapes: list[Shape] = []
    middles = []
    child_top = top + (twig.height - sum(child.height for child in twig.children)) / 2
    for child in twig.children:
        beyond, middle = _grown(child, child_top, columns[1:], end_left)
        shapes += beyond
        middles.append(middle)
        child_top += child.height
    y = (middles[0] + middles[-1]) / 2 if middles else top + twig.height / 2
    y = min(max(y, top + twig.own_height / 2), top + twig.height - twig.own_height / 2)
    for child, middle in zip(twig.children, middles, strict=True):
        shapes.insert(0, _edge(((left + width, y), (columns[1][0], middle), (columns[1][1], middle)), child.mark))
    ink = INKS[twig.mark]
    if twig.edge:
        shapes += twig.edge.at(((edge_left + left) / 2, y - twig.edge.height / 2 - 0.1), tone=ink)
    if twig.node:
        height, border = twig.node.height + 0.3, "faint" if twig.mark == "other" else ink
        shapes.append(Plate((left, y - height / 2), width, height, twig.fill or WASHES[twig.mark], border, radius=0.3))
        shapes += twig.node.at((left + width / 2, y))
    if twig.end:
        shapes += twig.end.at((end_left, y), "start", ink)
    return shapes, y


def _edge(points: tuple[Point, ...], mark: Mark) -> Stroke:
    return Stroke(points) if mark == "other" else Stroke(points, INKS[mark], 0.13)


def probability_tree(tree: ProbabilityTree, lettering: Lettering) -> Figure:
    def twig(branch: Branch) -> Twig:
        children = tuple(map(twig, branch.children))
        marks = {branch.mark, *(child.mark for child in children)}
        mark: Mark = "asked" if "asked" in marks else "given" if "given" in marks else "other"
        end = None if children else lettering.value(branch.joint)
        return Twig(lettering.value(branch.probability), lettering.name(branch.event), children, end, mark)

    def item(branch: Branch) -> Item:
        end: Text = () if branch.children else ("  →  ", lettering.text(branch.joint), _MARK_WORDS[branch.mark])
        return Item((branch.event, ": ", lettering.text(branch.probability), end), tuple(map(item, branch.children)))

    drawing = tree_drawing(Twig(None, None, tuple(map(twig, tree.branches))), Label.of(Words("path")))
    ends = [(leaf.mark, lettering.spelled(leaf.joint)) for leaf in _leaves(tree.branches)]
    caption = "Multiply along each path. ", reading_guide(tree.asked, "paths", ends)
    fallback = Paragraph("The tree, with the product along each path:"), Outline(tuple(map(item, tree.branches)))
    return Figure(drawing, caption, fallback)


def _leaves(branches: Sequence[Branch]) -> Iterator[Branch]:
    for branch in branches:
        yield from _leaves(branch.children) if branch.children else (branch,)


def decision_tree(tree: DecisionTree) -> Figure:
    """It has no fallback, since the steps list the tree."""

    def twig(edge: Label | None, subtree: DecisionTree) -> Twig:
        if isinstance(subtree, TreeLeaf):
            count = Label.of(Words(f"{subtree.rows - subtree.errors:,} of {subtree.rows:,}"))
            return Twig(edge, Label.of(Name(subtree.label)), end=count, fill="accent-wash")
        children = tuple(twig(Label.of(Name(value)), branch) for value, branch in subtree.branches)
        return Twig(edge, Label.of(Name(subtree.attribute), Words("?")), children)

    return Figure(tree_drawing(twig(None, tree), Label.of(Words("rows right"))), "The shortest decision tree.", ())
