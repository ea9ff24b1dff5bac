"""Fits formulas and tables into a width. Each printer brings its own measure."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from symbayes.model.layout import (
    TIMES,
    Box,
    Digits,
    Fenced,
    Name,
    Overline,
    Radical,
    Row,
    Script,
    Sign,
    Stack,
    Words,
    row,
)
from symbayes.render.printers.boxes import ems

Part = TypeVar("Part")
EMPTY = Row(())
_DOT = Sign("·")
_MOST_DIGITS_KEPT_WHOLE = 8
_LEFT_SHARE = 0.42
_NARROWEST_SHARE = 0.18


@dataclass(frozen=True)
class DisplayRow:
    left: Box
    right: Box
    continued: bool = False
    """Whether it carries on the row above, and so is indented."""


@dataclass(frozen=True)
class Fitter:
    measure: Callable[[Box], float]
    indent: float
    """Of a continued row, and between the columns of a table."""

    def display(self, sides: Sequence[tuple[Box, Box]], width: float) -> list[DisplayRow]:
        """Lines of working as rows that fit. If a left side is too wide to align, each gets a row of its own."""
        column, widest = (max(self.measure(line[side]) for line in sides) for side in (0, 1))
        if column <= max(_LEFT_SHARE * width, width - widest):
            return [row for left, right in sides for row in self._rows(left, right, width - column)]
        rows = []
        for left, right in sides:
            rows += self._rows(EMPTY, left, width) if left != EMPTY else []
            rows += [replace(row, continued=True) for row in self._rows(EMPTY, right, width - self.indent)]
        return rows

    def _rows(self, left: Box, right: Box, width: float) -> list[DisplayRow]:
        room = width - self.indent - self.measure(_DOT)
        first, *others = [right] if self.measure(right) <= width else self.lines(right, room)
        return [DisplayRow(left, first), *(DisplayRow(EMPTY, _dotted(line), continued=True) for line in others)]

    def lines(self, box: Box, width: float) -> list[Box]:
        sized = ((piece, self.measure(piece)) for piece in self.pieces(box, width))
        return [Row(tuple(piece for piece, _ in line)) for line in packed(sized, width)]

    def pieces(self, box: Box, width: float) -> list[Box]:
        """The box in parts that fit, cut at its loosest signs. An operator starts a part and a comma ends one."""
        if self.measure(box) <= width:
            return [box]
        pieces: list[list[Box]] = []
        pending, used, wants_more = [box], 0.0, False
        while pending:
            part = pending.pop()
            size = self.measure(part)
            closes = isinstance(part, Sign) and part.role in ("postfix", "separator")
            room = width - min(self.indent, width / 4) - used * wants_more
            if size > room and (smaller := self._smaller(part, max(room, width / 2))) != [part]:
                pending += reversed(smaller)
                continue
            if not (pieces and (wants_more or closes) and used + size <= width):
                pieces.append([])
                used = 0
            pieces[-1].append(part)
            used += size
            applied = isinstance(part, Name | Script) and bool(pending) and isinstance(pending[-1], Fenced)
            wants_more = applied or (part.limits if isinstance(part, Script) else isinstance(part, Sign) and not closes)
        return [Row(tuple(piece)) for piece in pieces]

    def _smaller(self, box: Box, width: float) -> list[Box]:
        if isinstance(box, Sign) or (isinstance(box, Digits) and len(box.text) <= _MOST_DIGITS_KEPT_WHOLE):
            return [box]
        if self.measure(box) <= width:
            return [box]
        return list(self._cut(box, width) if isinstance(box, Name | Digits | Words) else _opened(box))

    def _cut(self, box: Name | Digits | Words, width: float) -> Iterator[Box]:
        kind = Digits if isinstance(box, Digits) else Words
        for word in re.findall(r"\S+\s*|\s+", box.text):
            for part in packed(((character, self.measure(kind(character))) for character in word), width):
                yield kind("".join(character for character, _ in part))

    def columns(self, natural: Sequence[float], width: float) -> list[dict[int, float]]:
        """The width of each column. Too many for one table make several, each with the first column."""
        least = [min(size, _NARROWEST_SHARE * width) + self.indent for size in natural]
        groups, used = [[0]], least[0]
        for index in range(1, len(natural)):
            if used + least[index] > width:
                groups.append([0])
                used = least[0]
            groups[-1].append(index)
            used += least[index]
        return [_shared({i: natural[i] for i in group}, width - self.indent * len(group)) for group in groups]


TYPESET = Fitter(ems, indent=1.5)


def packed(parts: Iterable[tuple[Part, float]], room: float) -> Iterator[list[tuple[Part, float]]]:
    """Parts with their sizes, in order, in groups that fit the room. One that is too large has a group to itself."""
    group: list[tuple[Part, float]] = []
    used = 0.0
    for part, size in parts:
        if group and used + size > room:
            yield group
            group, used = [], 0
        group.append((part, size))
        used += size
    yield group


def _dotted(line: Box) -> Box:
    """A product needs no sign within a line, but does where it runs on to the next."""
    if isinstance(line, Row) and line.items:
        return row(_dotted(line.items[0]), *line.items[1:])
    return _DOT if line == TIMES else line


def _shared(natural: dict[int, float], room: float) -> dict[int, float]:
    """Narrow columns keep their width, and the others share what is left."""
    widths = {}
    for done, index in enumerate(sorted(natural, key=natural.__getitem__)):
        widths[index] = min(natural[index], room / (len(natural) - done))
        room -= widths[index]
    return dict(sorted(widths.items()))


def _opened(box: Row | Fenced | Stack | Script | Overline | Radical) -> tuple[Box, ...]:
    """The same mathematics as a row, which can be broken."""
    match box:
        case Row(items):
            return items
        case Fenced(body, opening, closing):
            if isinstance(body, Stack) and not body.rule:
                return (Sign("C", "function"), Fenced(row(body.top, Sign(",", "separator"), body.bottom)))
            return (Sign(opening, "prefix"), body, Sign(closing, "postfix"))
        case Stack(top, bottom):
            return (Fenced(top, "[", "]"), Sign("/"), Fenced(bottom, "[", "]"))
        case Script(Fenced(body, opening, closing)):
            return (Sign(opening, "prefix"), body, replace(box, base=Sign(closing, "postfix")))
        case Script(base, below, above):
            scripts = ((Sign(mark, "postfix"), Fenced(s)) for mark, s in (("_", below), ("^", above)) if s is not None)
            return (base, *(part for script in scripts for part in script))
        case Overline(body):
            return (Sign("¬", "prefix"), Fenced(body))
        case Radical(body):
            return (Sign("sqrt", "function"), Fenced(body))
