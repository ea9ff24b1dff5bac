"""Plain text, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from symbayes.model.layout import Box, Words, plain
from symbayes.render.document import (
    Block,
    Heading,
    Item,
    Numbered,
    Outline,
    Paragraph,
    Strong,
    Table,
    Text,
    Verbatim,
    Working,
)
from symbayes.render.printers.base import Printer, printable
from symbayes.render.printers.fitting import Fitter

_WIDTH = 100
_MARK = "*"


def _cells(text: str) -> int:
    """The width on a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _shown(box: Box) -> str:
    return printable(plain(box))


_FITTER = Fitter(lambda box: _cells(plain(box)), indent=3)


class TextPrinter(Printer):
    typeset = False
    _width = _WIDTH

    def blocks(self, blocks: Iterable[Block]) -> str:
        """Labelled paragraphs, such as Given and Assuming, stay close together."""
        parts, follows_label = [], False
        for block in blocks:
            if printed := self.block(block):
                labelled = isinstance(block, Paragraph) and bool(block.label)
                parts += ["\n" if labelled and follows_label else "\n\n", printed]
                follows_label = labelled and isinstance(block, Paragraph) and block.text != ()
        return "".join(parts[1:])

    def heading(self, heading: Heading) -> str:
        lines = self._wrapped(heading.text, self._width)
        return "\n".join([*lines, ("#=-"[min(heading.level, 2)]) * max(map(_cells, lines))])

    def paragraph(self, paragraph: Paragraph) -> str:
        return self._hanging(f"{paragraph.label}  " if paragraph.label else "", paragraph.text).rstrip()

    def working(self, working: Working) -> str:
        rows = _FITTER.display(self.sides(working), self._width)
        column = max(_cells(_shown(row.left)) for row in rows)
        lines = []
        for row in rows:
            left = _shown(row.left)
            right = "   " + _shown(row.right).lstrip() if row.continued else _shown(row.right)
            lines.append(" " * (column - _cells(left)) + left + right.rstrip())
        return "\n".join(lines)

    def table(self, table: Table) -> str:
        natural = self.column_widths(table, _FITTER.measure)
        return "\n\n".join(self._columns(table, widths) for widths in _FITTER.columns(natural, self._width - 2))

    def _columns(self, table: Table, widths: dict[int, float]) -> str:
        margin = "  " if table.marked else ""
        rule = margin + "   ".join("-" * int(width) for width in widths.values())
        lines = [*self._row(table.header, widths, margin), rule] if table.header else []
        for index, row in enumerate(table.rows):
            lines += self._row(row, widths, f"{_MARK} " if index in table.marked else margin)
        return "\n".join([*lines, rule, *self._row(table.footer, widths, margin)] if table.footer else lines)

    def _row(self, row: Sequence[Text], widths: dict[int, float], margin: str) -> Iterator[str]:
        cells = [(self._wrapped(row[index], int(width)), int(width)) for index, width in widths.items()]
        for depth in range(max(len(lines) for lines, _ in cells)):
            parts = [("".join(lines[depth : depth + 1]), width) for lines, width in cells]
            yield (margin + "   ".join(part + " " * (width - _cells(part)) for part, width in parts)).rstrip()
            margin = " " * len(margin)

    def outline(self, outline: Outline) -> str:
        return "\n".join(self._items(outline.items, ""))

    def _items(self, items: Sequence[Item], margin: str) -> Iterator[str]:
        for item in items:
            yield self._hanging(margin, item.text)
            yield from self._items(item.children, margin + "    ")

    def numbered(self, step: Numbered) -> str:
        label = f"{step.number}. "
        title = self._hanging(label, step.title)
        self._width -= len(label)
        body = self.blocks(step.blocks)
        self._width += len(label)
        return f"{title}\n{textwrap.indent(body, ' ' * len(label))}".rstrip()

    def _hanging(self, lead: str, text: Text) -> str:
        return lead + f"\n{' ' * len(lead)}".join(self._wrapped(text, max(self._width - len(lead), _WIDTH // 3)))

    def _wrapped(self, text: Text, width: int) -> list[str]:
        lines = [""]
        for word in self._words(text, width):
            if lines[-1].strip() and _cells((lines[-1] + word).rstrip()) > width:
                lines.append("")
            lines[-1] += word
        return [line.strip() for line in lines]

    def _words(self, text: Text, width: int) -> list[str]:
        """What is not to be broken: a word or a formula, with the punctuation that touches it."""
        words = [""]
        for part in self._parts(text, width):
            if words[-1].endswith(" ") or part.startswith(" ") or _cells(words[-1] + part.rstrip()) > width + 1:
                words.append("")
            words[-1] += part
        return words

    def _parts(self, text: Text, width: int) -> Iterator[str]:
        for run in self.runs(text):
            if isinstance(run, Strong):
                yield from self._parts(run.text, width)
            elif isinstance(run, str):
                for word in run.replace(" ", " \0").split("\0"):
                    yield from map(_shown, _FITTER.pieces(Words(word), width))
            else:
                yield from map(_shown, _FITTER.pieces(Words(run.text) if isinstance(run, Verbatim) else run, width))


PRINTER = TextPrinter
