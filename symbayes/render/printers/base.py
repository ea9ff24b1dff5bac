"""What all printers share: walking the blocks, and sorting running text into prose and formulas."""

import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeGuard

from symbayes.errors import SymbayesError
from symbayes.model.layout import COMMA, Box, Row, Sign, Words, plain
from symbayes.model.node import Node
from symbayes.render.document import (
    Block,
    Document,
    Figure,
    Heading,
    Numbered,
    Outline,
    Paragraph,
    Strong,
    Table,
    Text,
    Verbatim,
    Working,
)
from symbayes.render.options import Options
from symbayes.render.printers.boxes import lettered, shortened

Run = str | Box | Strong | Verbatim
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_TYPESET_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def printable(text: str) -> str:
    """The text on one line, with nothing in it that could steer a terminal or a typesetter."""
    return _CONTROLS.sub(" ", text)


class Printer(ABC):
    typeset = True

    def __init__(self, document: Document, options: Options) -> None:
        self.document, self.options = document, options
        self.style = replace(document.style, typeset=self.typeset)

    def whole(self) -> str:
        return self.blocks(self.document.blocks) + "\n"

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: Block) -> str:
        match block:
            case Heading():
                return self.heading(block)
            case Paragraph():
                return self.paragraph(block)
            case Working():
                return self.working(block) if block.lines else ""
            case Table():
                return self.table(block) if block.rows else ""
            case Outline():
                return self.outline(block) if block.items else ""
            case Numbered():
                return self.numbered(block)
            case Figure():
                return self.figure(block)
            case Document():
                return type(self)(block, self.options).blocks(block.blocks)

    def figure(self, figure: Figure) -> str:
        return self.blocks(figure.fallback)

    @abstractmethod
    def heading(self, heading: Heading) -> str: ...

    @abstractmethod
    def paragraph(self, paragraph: Paragraph) -> str: ...

    @abstractmethod
    def working(self, working: Working) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...

    @abstractmethod
    def outline(self, outline: Outline) -> str: ...

    @abstractmethod
    def numbered(self, step: Numbered) -> str: ...

    def runs(self, text: Text) -> Iterator[Run]:
        """Stretches of prose and whole formulas, in turn. The words of a formula's outer level count as prose."""
        leaves = (self._fit_to_read(leaf) if _has_words(leaf) else leaf for leaf in self._leaves(text))
        parts = (part for leaf in leaves for part in _split_at_words(leaf))
        for kind, group in itertools.groupby(parts, _kind):
            stretch = list(group)
            if kind is str:
                yield printable("".join(part for part in stretch if isinstance(part, str)))
            elif kind is Row:
                yield self._joined(part for part in stretch if isinstance(part, Box))
            else:
                yield from stretch

    def formula(self, text: Text) -> Box:
        """The text as one formula, with its prose as words."""
        return self._joined(map(self._as_box, self._leaves(text)))

    def plain(self, text: Text) -> str:
        return printable(plain(self.formula(text)))

    def figures(self) -> list[Figure]:
        """For a format that holds nothing else. If there is none, the document's notes say why."""
        found = [block for block in self.document.blocks if isinstance(block, Figure)]
        if not found:
            notes = (b.text for b in self.document.blocks if isinstance(b, Paragraph) and b.label == "Note")
            advice = "This format holds only figures. Choose one that suits the problem, as in --figure tree."
            raise SymbayesError("invalid", "\n".join([*map(self.plain, notes), advice]))
        return found

    def column_widths(self, table: Table, measure: Callable[[Box], float], bold: float = 1) -> list[float]:
        """What each column needs if no cell is broken. A marked row is wider by the factor `bold`."""
        rows = [(table.header, 1), (table.footer, 1)]
        scaled = [*rows, *((row, bold if index in table.marked else 1) for index, row in enumerate(table.rows))]
        return [
            max(1, *(scale * measure(self.formula(row[column])) for row, scale in scaled if row))
            for column in range(len(table.rows[0]))
        ]

    def sides(self, working: Working) -> list[tuple[Box, Box]]:
        """Each line as what stands before its sign, and the rest."""
        lefts = [self.formula(line.left) for line in working.lines]
        lines: list[tuple[Box, Box]] = []
        for index, line in enumerate(working.lines):
            sign = Sign(_TYPESET_SIGNS.get(line.sign.text, line.sign.text), "relation") if self.typeset else line.sign
            chained = index > 0 and lefts[index] == lefts[index - 1] and working.lines[index - 1].sign.text in "=≈"
            lines.append((Row(()) if chained else lefts[index], Row((sign, self.formula(line.right)))))
        return lines

    def _joined(self, boxes: Iterable[Box]) -> Box:
        items = tuple(boxes)
        return self._fit_to_read(items[0] if len(items) == 1 else Row(items))

    def _fit_to_read(self, box: Box) -> Box:
        box = box if self.options.detail == "full" else shortened(box)
        return lettered(box, self.document.letters) if self.document.letters else box

    def _as_box(self, run: Run) -> Box:
        if isinstance(run, Strong):
            return self.formula(run.text)
        return Words(run) if isinstance(run, str) else Words(run.text) if isinstance(run, Verbatim) else run

    def _leaves(self, text: Text) -> Iterator[Run]:
        if isinstance(text, tuple):
            for part in text:
                yield from self._leaves(part)
        elif text != "":
            yield text.layout(self.style) if isinstance(text, Node) else text


def _kind(run: Run) -> type:
    return Row if isinstance(run, Box) else type(run)


def _split_at_words(run: Run) -> Iterator[Run]:
    if _has_words(run):
        for item in run.items:
            if isinstance(item, Row) and set(item.items[1::2]) == {COMMA}:
                yield from (", " if part == COMMA else part for part in item.items)
            else:
                yield from _split_at_words(item)
    else:
        yield run.text if isinstance(run, Words) else run


def _has_words(box: Run) -> TypeGuard[Row]:
    return isinstance(box, Row) and any(isinstance(item, Words) or _has_words(item) for item in box.items)
