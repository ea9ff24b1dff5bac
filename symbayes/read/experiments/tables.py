"""Several draws from things that a table counts, by two traits or by container and kind."""

import re

from symbayes.model.experiments import Collection
from symbayes.read.experiments import stocks
from symbayes.read.experiments.containers import understand_actions
from symbayes.read.experiments.meanings import Item
from symbayes.read.experiments.scene import Scene, name_from
from symbayes.read.experiments.setting_phrases import tagged
from symbayes.read.experiments.text import Text, UnreadError
from symbayes.read.experiments.urns import add_draws
from symbayes.read.experiments.words import Word

_ROW = re.compile(r"^\s*\|.*\|\s*$", re.MULTILINE)
_CELL = re.compile(r"(?<=\|)[^|\n]*(?=\|)")
_SEVERAL_DRAWS = r"replace|\b(both|second|then|neither)\b|\b(two|three|four|[2-9]) \w+ are\b"

Row = list[list[Word]]


def tabulated(text: Text) -> Scene | None:
    lines = list(_ROW.finditer(text.source))
    if len(lines) < 4 or text.source[lines[0].end() : lines[-1].start()].count("\n") >= len(lines) + 1:
        return None
    inside = [word for word in text.words if lines[0].start() <= word.span.start < lines[-1].end()]
    head, _, *rows = ([_cell(inside, cell) for cell in _CELL.finditer(text.source, *line.span())] for line in lines)
    by_container = any(word.among("CONTAINER") for word in (*head[0], *rows[0][0]))
    if not (by_container or text.says(_SEVERAL_DRAWS)):
        return None  # one draw from a two-way table needs no experiment
    counts = _counts(head, rows, inside)
    caption = [word for word in text.words if word.sentence == inside[0].sentence - 1]
    scene = Scene(introduced=inside[0])
    is_caption = not any(word.among("loaded") or word.among("DRAW") or word.asked for word in caption)
    if is_caption and not any(word.quantity and word.count != len(counts) for word in caption):
        scene.void = {word.stem for word in (*caption, *head[0]) if word.is_content}
        text.drop(*caption)
    text.drop(*inside)
    understand_actions(text)
    if by_container:
        scene.places = [tagged(label[-1]) for label, _ in counts]
        noun = next(word for word in (*head[0], *rows[0][0]) if word.among("CONTAINER")).singular
        names, groups = [name_from(noun, place.tag) for place in scene.places], [items for _, items in counts]
    else:
        names, groups = ["Lot"], [[Item(one.count, (*label, *one.words)) for label, items in counts for one in items]]
    add_draws(text, scene, [Collection(*pair) for pair in zip(names, stocks.labelled(groups, scene), strict=True)])
    return scene


def _cell(words: list[Word], cell: re.Match[str]) -> list[Word]:
    return [word for word in words if cell.start() <= word.span.start < cell.end() and word.text != "."]


def _counts(head: Row, rows: list[Row], table: list[Word]) -> list[tuple[list[Word], list[Item]]]:
    """The label and the counts of each row. Totals are checked, and left out."""
    if any(
        len(row) != len(head) or not row[0] or any(len(c) != 1 or c[0].count is None for c in row[1:]) for row in rows
    ):
        raise UnreadError("this is not a table of counts", table)
    numbers = [[cell[0].number for cell in row[1:]] for row in rows]
    has_totals = [[word.text for word in cell] == ["total"] for cell in (head[-1], rows[-1][0])]
    sums = [*(numbers if has_totals[0] else ()), *(map(list, zip(*numbers, strict=True)) if has_totals[1] else ())]
    labels = head[1 : len(head) - has_totals[0]]
    if any(sum(line[:-1]) != line[-1] for line in sums) or not all(c and all(w.is_content for w in c) for c in labels):
        raise UnreadError("the headings or the totals of this table were not understood", table)
    return [
        (row[0], [Item(count, tuple(label)) for label, count in zip(labels, line, strict=False) if count])
        for row, line in list(zip(rows, numbers, strict=True))[: len(rows) - has_totals[1]]
    ]
