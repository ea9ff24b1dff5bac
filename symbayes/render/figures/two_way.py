"""The two-way table, of probabilities or of natural frequencies."""

import itertools
from collections.abc import Iterator, Sequence

from symbayes.model.charts import TwoWayTable
from symbayes.model.layout import Digits, Words
from symbayes.render.document import Figure, Paragraph, Table, Text
from symbayes.render.drawing import Drawing, Plate, Shape, Stroke
from symbayes.render.figures.labels import INKS, WASHES, Label, Lettering, reading_guide

_MARGIN, _PADDING = 0.3, 0.9


def two_way_table(table: TwoWayTable, lettering: Lettering) -> Figure:
    if table.population is None:
        cells: list[list[Text]] = [list(map(lettering.text, line)) for line in table.cells]
        values = [list(map(lettering.value, line)) for line in table.cells]
        spelled = [list(map(lettering.spelled, line)) for line in table.cells]
        lead = "Joint probabilities."
    else:
        spelled = [[f"{int(cell.value()):,}" for cell in line] for line in table.cells]
        counts = [list(map(Digits, line)) for line in spelled]
        cells, values = [list(line) for line in counts], [list(map(Label.of, line)) for line in counts]
        lead = f"Expected counts out of {table.population:,}."
    total = Label.of(Words("Total"))
    heads = [*map(lettering.name, table.rows), total]
    grid = [[Label.of(Words("")), *map(lettering.name, table.columns), total]]
    grid += [[head, *line] for head, line in zip(heads, values, strict=True)]
    rows = tuple((event, *line) for event, line in zip(table.rows, cells, strict=False))
    fallback = Paragraph(lead), Table(("", *table.columns, "Total"), rows, footer=("Total", *cells[-1]))
    marked = [pair for line in zip(table.marks, spelled, strict=False) for pair in zip(*line, strict=False)]
    return Figure(_drawing(grid, table), (lead, " ", reading_guide(table.asked, "cells", marked)), fallback)


def _drawing(grid: Sequence[Sequence[Label]], table: TwoWayTable) -> Drawing:
    widths = (max(label.width for label in column) + 2 * _PADDING for column in zip(*grid, strict=True))
    heights = (max(label.height for label in line) + 0.75 for line in grid)
    xs, ys = (list(itertools.accumulate(sizes, initial=_MARGIN)) for sizes in (widths, heights))
    rules = [Stroke(((xs[0], y), (xs[-1], y)), "ink", 0.04) for y in (ys[1], ys[-2])]
    rules += [Stroke(((xs[0], y), (xs[-1], y)), "ink", 0.08) for y in (ys[0], ys[-1])]
    rules += [Stroke(((x, ys[0]), (x, ys[-1])), "faint", 0.04) for x in (xs[1], xs[-2])]
    return Drawing(xs[-1] + _MARGIN, ys[-1] + _MARGIN, (*_cells(grid, table, xs, ys), *rules))


def _cells(grid: Sequence[Sequence[Label]], table: TwoWayTable, xs: list[float], ys: list[float]) -> Iterator[Shape]:
    marks = {(i, j): mark for i, line in enumerate(table.marks, 1) for j, mark in enumerate(line, 1)}
    for i, (top, bottom) in enumerate(itertools.pairwise(ys)):
        for j, (left, right) in enumerate(itertools.pairwise(xs)):
            mark, middle = marks.get((i, j), "other"), (top + bottom) / 2
            if mark != "other":
                yield Plate((left, top), right - left, bottom - top, WASHES[mark])
            if j == 0:
                yield from grid[i][j].at((left + _PADDING, middle), "start")
            else:
                yield from grid[i][j].at((right - _PADDING, middle), "end", INKS[mark])
