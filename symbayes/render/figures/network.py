"""A directed acyclic graph in layers, parents above children."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from statistics import fmean

from symbayes.model.charts import Mark, NetworkGraph
from symbayes.model.layout import Name
from symbayes.render.document import Figure, Item, Outline, Paragraph, series
from symbayes.render.drawing import Drawing, Plate, Point, Polygon, Shape, Stroke
from symbayes.render.figures.labels import INKS, WASHES, Label

Vertex = str | tuple[str, str, int]
"""A variable, or the place where an edge passes through a layer."""

_MARGIN, _SPACING, _DROP, _SWEEPS = 0.4, 1.0, 2.8, 12
_ARROW_LENGTH, _ARROW_HALF_WIDTH = 0.55, 0.2


def network(graph: NetworkGraph) -> Figure:
    labels = {name: Label.of(Name(name)) for name in graph.parents}
    depths = _depths(graph.parents)
    routes: list[list[Vertex]] = [
        [parent, *((parent, child, depth) for depth in range(depths[parent] + 1, depths[child])), child]
        for child, parents in graph.parents.items()
        for parent in parents
    ]
    layers: list[list[Vertex]] = [[] for _ in range(max(depths.values()) + 1)]
    for vertex in dict.fromkeys([*depths, *itertools.chain(*routes)]):
        layers[depths[vertex] if isinstance(vertex, str) else vertex[2]].append(vertex)
    widths = {v: labels[v].width + 1.2 if isinstance(v, str) else 0.0 for layer in layers for v in layer}
    xs = _positions(layers, [pair for route in routes for pair in itertools.pairwise(route)], widths)
    height = max(label.height for label in labels.values()) + 0.6
    drop = max(_DROP, (max(xs.values()) - min(xs.values())) / 12)
    tops = {v: _MARGIN + depth * (height + drop) for depth, layer in enumerate(layers) for v in layer}

    shapes: list[Shape] = []
    for first, *passes, last in routes:
        points = [(xs[v], tops[v] + dy) for v in passes for dy in (0, height)]
        before, after = (passes[-1], passes[0]) if passes else (first, last)
        start = (_port(xs[first], widths[first], xs[after]), tops[first] + height)
        shapes += _arrow([start, *points, (_port(xs[last], widths[last], xs[before]), tops[last])])
    for name, label in labels.items():
        mark: Mark = graph.marks.get(name, "other")
        corner = (xs[name] - widths[name] / 2, tops[name])
        shapes.append(Plate(corner, widths[name], height, WASHES[mark], INKS[mark], radius=0.6))
        shapes += label.at((xs[name], tops[name] + height / 2))
    right = max(xs[vertex] + widths[vertex] / 2 for vertex in xs)
    drawing = Drawing(right + _MARGIN, max(tops.values()) + height + _MARGIN, tuple(shapes))
    return Figure(drawing, _caption(graph), (Paragraph("The parents of each variable:"), _outline(graph)))


def _caption(graph: NetworkGraph) -> str:
    lead = "The part of the network that bears on the question." if graph.partial else "The network."
    colours = {"asked": " Blue is asked about.", "given": " Orange is observed."}
    return lead + "".join(words for mark, words in colours.items() if mark in graph.marks.values())


def _outline(graph: NetworkGraph) -> Outline:
    lines = ((Name(name), ": ", series(map(Name, above)) if above else "none") for name, above in graph.parents.items())
    return Outline(tuple(map(Item, lines)))


def _depths(parents: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Each variable below all its parents, and a root just above its highest child."""
    depths: dict[str, int] = {}
    for name in TopologicalSorter(parents).static_order():
        depths[name] = max((depths[parent] + 1 for parent in parents[name]), default=0)
    for root in (name for name in parents if not parents[name]):
        depths[root] = min((depths[child] - 1 for child in parents if root in parents[child]), default=0)
    return depths


def _positions(
    layers: list[list[Vertex]], links: Sequence[tuple[Vertex, Vertex]], widths: Mapping[Vertex, float]
) -> dict[Vertex, float]:
    """Sweeps down and up, drawing each vertex towards its neighbours. The sweep with the fewest crossings wins."""
    neighbours: dict[bool, dict[Vertex, list[Vertex]]] = {True: {}, False: {}}
    for upper, lower in links:
        neighbours[True].setdefault(lower, []).append(upper)
        neighbours[False].setdefault(upper, []).append(lower)
    xs: dict[Vertex, float] = {}
    for layer in layers:
        xs |= _spread(dict.fromkeys(layer, 0.0), widths)
    attempts = []
    for downwards in itertools.islice(itertools.cycle((True, False)), _SWEEPS):
        for layer in layers if downwards else reversed(layers):
            pulls = {v: fmean(xs[other] for other in neighbours[downwards].get(v, [v])) for v in layer}
            xs |= _spread(pulls, widths)
        attempts.append(dict(xs))
    between = [[link for link in links if link[0] in layer] for layer in layers]

    def cost(at: Mapping[Vertex, float]) -> tuple[int, float]:
        pairs = (pair for group in between for pair in itertools.combinations(group, 2))
        crossings = sum((at[a] - at[c]) * (at[b] - at[d]) < 0 for (a, b), (c, d) in pairs)
        return crossings, sum((at[a] - at[b]) ** 2 for a, b in links)

    best = min(attempts, key=cost)
    left = min(best[vertex] - widths[vertex] / 2 for vertex in best)
    return {vertex: x - left + _MARGIN for vertex, x in best.items()}


def _spread(wanted: Mapping[Vertex, float], widths: Mapping[Vertex, float]) -> dict[Vertex, float]:
    """The nearest places at which none overlap: neighbours that collide move as one block."""
    order = sorted(wanted, key=wanted.__getitem__)
    gaps = ((widths[a] + widths[b]) / 2 + _SPACING for a, b in itertools.pairwise(order))
    offsets = list(itertools.accumulate(gaps, initial=0.0))
    blocks: list[list[float]] = []
    for vertex, offset in zip(order, offsets, strict=True):
        blocks.append([wanted[vertex] - offset])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = (fmean(block) for block in blocks for _ in block)
    return {vertex: offset + shift for vertex, offset, shift in zip(order, offsets, shifts, strict=True)}


def _port(middle: float, width: float, towards: float) -> float:
    """Where an edge meets a node: on the side that it comes from, so that arrowheads stay apart."""
    return middle + max(width / 2 - 0.5, 0.2) * math.tanh((towards - middle) / 8)


def _arrow(points: list[Point]) -> Iterator[Shape]:
    (x0, y0), (x1, y1) = points[-2:]
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    x, y = x1 - _ARROW_LENGTH * dx, y1 - _ARROW_LENGTH * dy
    barbs = ((x + side * dy, y - side * dx) for side in (_ARROW_HALF_WIDTH, -_ARROW_HALF_WIDTH))
    yield Stroke((*points[:-1], (x, y)), "ink", 0.05)
    yield Polygon(((x1, y1), *barbs), "ink")
