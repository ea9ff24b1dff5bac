"""Labels stay apart, inside the picture, and clear of its lines."""

import itertools
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbayes.model.charts import NetworkGraph
from symbayes.model.trees import TreeLeaf, TreeTest
from symbayes.render.document import Figure
from symbayes.render.drawing import Caption, Stroke
from symbayes.render.figures.network import network
from symbayes.render.figures.trees import decision_tree
from symbayes.render.printers.tex import FITTER
from tests.render.pages import FIGURES, HARD, HOSTILE, SCREENING, solved

NAMES = st.sampled_from(["A", "Rain", "a rather long name for a variable", "W" * 30, *HOSTILE])
TREES = st.recursive(
    st.builds(TreeLeaf, NAMES, st.integers(5, 5000), st.integers(0, 5)),
    lambda trees: st.builds(TreeTest, NAMES, st.lists(st.tuples(NAMES, trees), min_size=2, max_size=4).map(tuple)),
    max_leaves=12,
)


def extent(caption):
    (x, y), width = caption.at, FITTER.measure(caption.box)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[caption.anchor]
    return left, y - 0.5, left + width, y + 0.5


def assert_legible(drawing):
    boxes = [extent(shape) for shape in drawing.shapes if isinstance(shape, Caption)]
    assert boxes
    assert all(
        left >= 0 and right <= drawing.width and 0 <= top < bottom <= drawing.height
        for left, top, right, bottom in boxes
    )
    for first, second in itertools.combinations(boxes, 2):
        assert first[2] <= second[0] or second[2] <= first[0] or first[3] <= second[1] or second[3] <= first[1]
    segments = [
        pair for shape in drawing.shapes if isinstance(shape, Stroke) for pair in itertools.pairwise(shape.points)
    ]
    points = [(x0 + (x1 - x0) * t / 20, y0 + (y1 - y0) * t / 20) for (x0, y0), (x1, y1) in segments for t in range(21)]
    assert not any(left < x < right and top < y < bottom for left, top, right, bottom in boxes for x, y in points)


@pytest.mark.parametrize("name", [name for name in HARD if name != "many cases"])
def test_figures_of_hard_problems(name):
    figures = [block for block in solved(HARD[name]).document(figures=FIGURES).blocks if isinstance(block, Figure)]
    assert len(figures) >= 3
    for figure in figures:
        assert_legible(figure.drawing)


@settings(max_examples=25)
@given(TREES)
def test_any_decision_tree(tree):
    assert_legible(decision_tree(tree).drawing)


@settings(max_examples=25)
@given(st.lists(st.tuples(NAMES, st.sets(st.integers(0, 11), max_size=3)), min_size=1, max_size=12))
def test_any_network(variables):
    names = [f"{name} {index}" for index, (name, _) in enumerate(variables)]
    parents = {names[i]: tuple(names[j] for j in sorted(above) if j < i) for i, (_, above) in enumerate(variables)}
    assert_legible(network(NetworkGraph(parents, {})).drawing)


def test_svg_holds_the_values_and_hostile_names_as_text():
    def labels(text):
        picture = ElementTree.fromstring(solved(text).render("svg", figures=["tree"]))
        return ["".join(label.itertext()) for label in picture.iter("{http://www.w3.org/2000/svg}text")]

    assert {"0.018", "0.002", "0.049", "0.931", "not D"} <= set(labels(SCREENING))
    assert all(name in "".join(labels(HARD["hostile names"])) for name in HOSTILE)
