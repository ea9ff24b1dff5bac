"""Finds a table in the text and cuts it into cells: Markdown, tabs, columns of spaces, or a LaTeX tabular."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from symbayes.errors import Span

_RULED = re.compile(r"(?:^[^\n|\t]*[|\t][^\n]*(?:\n|\Z)){2,}", re.MULTILINE)
_RULE = re.compile(r"[\s|:+=-]*")
_TABULAR = re.compile(
    r"(?:\\begin\{(?:center|table)\}\S*\s*)*\\begin\{(tabular|array)\}\{[^\n]*?\}(?P<body>[^\0]*?)\\end\{\1\}"
    r"(?:\s*\\end\{(?:center|table)\})*"
)
_TEX_CELL = re.compile(
    r"(?:\s|\\(?:hline|toprule|midrule|bottomrule)|\\cline\{[\d-]+\})*(?:\\text\w*\{)?(?P<text>[^\0]*?)\}?\s*"
)
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_NUMBER = re.compile(r"\d[\d,]*(?:[./]\d+)?%?|\.\d+")


@dataclass(frozen=True)
class Grid:
    span: Span
    lines: list[list[Span]]


def find_grid(source: str, spans: Sequence[Span]) -> Grid | None:
    """The first table that stands in one of the spans."""
    for grid in (*_tabular(source), *_ruled(source), *_spaced(source)):
        is_prose = any(span.start < grid.span.end and grid.span.start < span.end for span in spans)
        if is_prose and len(grid.lines) > 1 and not re.search(r"P[(\[]", grid.span.text(source)):
            return _with_corner(grid)
    return None


def _with_corner(grid: Grid) -> Grid:
    """The headings of the columns may start without a cell above the headings of the rows."""
    header, *lines = grid.lines
    if header and all(len(line) == len(header) + 1 for line in lines):
        return Grid(grid.span, [[Span(header[0].start, header[0].start), *header], *lines])
    return grid


def _lines(source: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return (line for line in re.compile(r"[^\n]+").finditer(source, start, end) if not _RULE.fullmatch(line.group()))


def _ruled(source: str) -> Iterator[Grid]:
    for match in _RULED.finditer(source):
        lines = [_ruled_cells(source, line) for line in _lines(source, *match.span())]
        if sum(bool(_NUMBER.search(cell.text(source))) for line in lines for cell in line[1:]) > 1:
            yield Grid(Span(*match.span()), lines)


def _ruled_cells(source: str, line: re.Match[str]) -> list[Span]:
    text = line.group()
    start = line.start() + (text.index("|") + 1 if text.lstrip().startswith("|") else 0)
    end = line.start() + len(text.rstrip().removesuffix("|"))
    cuts = [start - 1, *(at for at in range(start, end) if source[at] in "|\t"), end]
    return [Span(left + 1, right) for left, right in pairwise(cuts)]


def _tabular(source: str) -> Iterator[Grid]:
    for match in _TABULAR.finditer(source):
        rows = _cut(source, Span(*match.span("body")), r"\\\\")
        lines = [[_without_tex(source, cell) for cell in _cut(source, row, r"(?<!\\)&")] for row in rows]
        yield Grid(Span(*match.span()), [line for line in lines if len(line) > 1])


def _cut(source: str, span: Span, separator: str) -> list[Span]:
    cuts = [place for match in re.compile(separator).finditer(source, span.start, span.end) for place in match.span()]
    places = [span.start, *cuts, span.end]
    return [Span(start, end) for start, end in zip(places[::2], places[1::2], strict=True)]


def _without_tex(source: str, cell: Span) -> Span:
    match = _TEX_CELL.fullmatch(source, cell.start, cell.end)
    return Span(*match.span("text")) if match else cell


def _spaced(source: str) -> Iterator[Grid]:
    """A line of headings, and under it lines that end in the same number of numbers."""
    lines = list(_lines(source, 0, len(source)))
    for is_data, group in groupby(enumerate(lines), key=lambda pair: _numbers_at_end(pair[1].group()) > 1):
        places, rows = zip(*group, strict=True)
        if not is_data or len(rows) < 2 or not places[0]:
            continue
        width = min(_numbers_at_end(row.group()) for row in rows)
        above = lines[places[0] - 1]
        if header := _spaced_header(source, above, width):
            yield Grid(Span(above.start(), rows[-1].end()), [header, *(_spaced_row(source, r, width) for r in rows)])


def _numbers_at_end(line: str) -> int:
    words = line.split()[:0:-1]
    return next((count for count, word in enumerate(words) if not _NUMBER.fullmatch(word)), len(words))


def _pieces(source: str, line: re.Match[str], pattern: re.Pattern[str]) -> list[Span]:
    return [Span(*match.span()) for match in pattern.finditer(source, *line.span())]


def _spaced_header(source: str, line: re.Match[str], width: int) -> list[Span]:
    """Headings of several words need wider gaps between them; single words need not."""
    wide, narrow = (_pieces(source, line, pattern) for pattern in (_SPACED_CELL, re.compile(r"\S+")))
    if len(wide) in (width, width + 1):
        return wide
    is_sentence = line.group().rstrip().endswith((".", ":", "?"))
    return narrow if len(narrow) == width and not is_sentence else []


def _spaced_row(source: str, line: re.Match[str], width: int) -> list[Span]:
    words = _pieces(source, line, re.compile(r"\S+"))
    return [Span(words[0].start, words[-width - 1].end), *words[-width:]]
