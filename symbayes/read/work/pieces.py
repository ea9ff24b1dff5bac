"""Cuts a script into pieces, and gathers the pieces into rows: a row is a line, or a formula broken over several."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lark import Token

from symbayes.read.parsing import parser

ENDS_OPERAND = frozenset({"NUMBER", "PROBABILITY", "SYMBOL", "CLOSE", "POSTFIX", "DOTS"})
STARTS_OPERAND = frozenset({"NUMBER", "PROBABILITY", "SYMBOL", "OPEN", "COMMAND"})
MATHEMATICS = ENDS_OPERAND | STARTS_OPERAND | {"OPERATOR"}
_RULE = re.compile(r"[-_—─=]{3,}")
_MOST_LINES_IN_BRACKETS = 8


class Piece(NamedTuple):
    kind: str
    """A terminal of grammar/script.lark, or SYMBOL for a word that has turned out to be mathematics."""
    text: str
    line: int
    gap: int = 0
    """The spaces before it. An edge of typeset mathematics counts as two."""


NOTHING = Piece("", "", 0)
Row = list[Piece]


def text_of(pieces: Sequence[Piece]) -> str:
    return "".join(" " * bool(piece.gap) + piece.text for piece in pieces).strip()


def at(pieces: Sequence[Piece], index: int) -> Piece:
    return pieces[index] if 0 <= index < len(pieces) else NOTHING


def rows(text: str) -> list[Row]:
    lines = _stacked_fractions([line for line in _lines(text) if line])
    found: list[Row] = []
    for index, line in enumerate(lines):
        if found and _continues(found[-1], line, lines[index : index + _MOST_LINES_IN_BRACKETS]):
            repeated = line[0].kind in ("OPERATOR", "RELATION") and line[0].text == found[-1][-1].text
            found[-1] += line[1:] if repeated else [line[0]._replace(gap=1), *line[1:]]
        else:
            found.append(_without_bullets(line))
    return found


def _lines(text: str) -> Iterator[Row]:
    line: Row = []
    gap = 0
    for token in parser(("script",), ("script",)).parse(text).children:
        assert isinstance(token, Token)
        if token.type in ("NEWLINE", "ROW_END"):
            yield line
            line, gap = [], 0
        elif token.type in ("SPACE", "EDGE"):
            gap += len(token) if token.type == "SPACE" else 2
        else:
            line.append(Piece(token.type, str(token), token.line or 1, gap))
            gap = 0
    yield line


def _depth(pieces: Sequence[Piece]) -> int:
    return sum((piece.kind == "OPEN") - (piece.kind == "CLOSE") for piece in pieces)


def is_table_row(row: Row) -> bool:
    cells = sum(piece.gap > 1 and at(row, index).kind != "OPERATOR" for index, piece in enumerate(row[1:]))
    equation = row[0].kind == "RELATION" or any(piece.text == "=" or piece.kind == "PROBABILITY" for piece in row)
    numbered = row[0].text.isdigit() and at(row, 1).gap > 1
    return row[0].text == "|" or ((cells > 1 or numbered) and not equation)


def _has_relation(pieces: Sequence[Piece]) -> bool:
    return any(piece.kind == "RELATION" for piece in pieces)


def _continues(row: Row, line: Row, coming: list[Row]) -> bool:
    """Whether the line goes on with a formula that the row broke off."""
    last, first = row[-1], line[0]
    if not _has_relation(row) or (is_table_row(row) and is_table_row(line)):
        return False
    if last.kind == "RELATION" or (last.kind == "OPERATOR" and at(row, len(row) - 2).kind in ENDS_OPERAND):
        return first.kind in STARTS_OPERAND or first.text == last.text or last.kind == "OPERATOR"
    if _depth(row) > 0:
        return any(_depth(row) + sum(map(_depth, coming[: count + 1])) == 0 for count in range(len(coming)))
    if last.text == "}" and first.text == "{":
        return True
    if first.kind == "OPERATOR" and last.kind in ENDS_OPERAND and at(line, 1).kind in STARTS_OPERAND:
        bullet = first.text in "-*·" and (_has_relation(line) or any(piece.kind == "WORD" for piece in line[:3]))
        return not bullet or (first.gap > row[0].gap + 1 and first.text != "*" and not _is_fact(line[1:]))
    in_letters = last.kind in ENDS_OPERAND | {"APPLIED"} or at(row, len(row) - 2).kind in ("OPERATOR", "RELATION")
    if first.kind == "OPERATOR" and first.text not in "-*" and in_letters and not _has_relation(line):
        return len(line) > 1 and not all(piece.kind == "WORD" and len(piece.text) > 2 for piece in line[1:3])
    head = text_of(list(itertools.takewhile(lambda piece: piece.kind != "RELATION", row)))
    if first.kind in STARTS_OPERAND - {"NUMBER"} and last.kind in ("PROBABILITY", "CLOSE"):
        return bool(head) and first.gap > row[0].gap + len(head) + 1  # a product, set under its own first factor
    return first.kind == "OPERATOR" and last.kind in ENDS_OPERAND | {"WORD"} and first.gap > row[0].gap + 1


def _is_fact(line: Row) -> bool:
    return at(line, 0).kind == "PROBABILITY" and at(line, 1).kind == "RELATION"


def _without_bullets(line: Row) -> Row:
    while len(line) > 1 and (line[1].gap > 1 or line[0].text != "+") and line[0].text in "-*·+":
        if not line[1].gap and not _is_fact(line[1:]):
            break
        line = line[1:]
    return line


def _stacked_fractions(lines: list[Row]) -> list[Row]:
    """A row of dashes is a fraction bar if formulas stand above and below it, and otherwise decoration."""
    found: list[Row] = []
    pending = list(reversed(lines))
    while pending:
        line = pending.pop()
        start, end = _bar(line)
        below = pending[-1] if pending and pending[-1][0].line == line[0].line + 1 else None
        above = found[-1] if found and found[-1][-1].line == line[0].line - 1 else None
        if start == end:
            found.append(line)
        elif _bar(line[end:]) != (0, 0) and not _has_relation(line):
            continue  # the rule under the headings of a table
        elif above and below and not _has_relation(below) and below[0].kind in STARTS_OPERAND:
            found[-1] = _fraction(above, line[:start], pending.pop(), line[end:])
        elif line[:start] or line[end:]:
            found.append([*line[:start], Piece("STOP", "-", line[0].line), *line[end:]])
    return found


def _bar(line: Row) -> tuple[int, int]:
    for start, piece in enumerate(line):
        end = start + 1
        while at(line, end).text == piece.text and not line[end].gap:
            end += 1
        if _RULE.fullmatch(text_of(line[start:end])):
            return start, end
    return 0, 0


def _fraction(above: Row, before: Row, below: Row, after: Row) -> Row:
    cut = max((index + 1 for index, piece in enumerate(above) if piece.kind == "RELATION"), default=0)
    line = (before or above)[0].line
    opening, closing, over = Piece("OPEN", "(", line), Piece("CLOSE", ")", line), Piece("OPERATOR", "/", line)
    return [*above[:cut], *before, opening, *above[cut:], closing, over, opening, *below, closing, *after]
