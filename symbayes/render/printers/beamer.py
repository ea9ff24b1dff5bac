"""Beamer frames that reveal one step at a time, with as many steps to a frame as fit."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from symbayes.render.document import (
    Block,
    Document,
    Figure,
    Heading,
    Item,
    Numbered,
    Outline,
    Paragraph,
    Table,
    Text,
    Working,
)
from symbayes.render.printers.boxes import depth
from symbayes.render.printers.fitting import packed
from symbayes.render.printers.latex import SETTINGS, LatexPrinter, stacked
from symbayes.render.printers.tex import FITTER

Piece = tuple[str, float]
"""LaTeX that stays on one frame, and its height in ems."""

_FRAME_EMS = 21.0
_LINE, _GAP = 1.3, 0.7
_PREAMBLE = r"""\documentclass[aspectratio=169,t,fleqn]{beamer}
\usefonttheme{serif}
\setbeamertemplate{navigation symbols}{}
"""


class BeamerPrinter(LatexPrinter):
    tallest = _FRAME_EMS - 3

    @property
    def width(self) -> float:
        return self.options.width or (37 if self.options.standalone else 28.5)

    def whole(self) -> str:
        title: Text = self.document.title
        frames = []
        for is_heading, group in itertools.groupby(self.document.blocks, lambda block: isinstance(block, Heading)):
            if is_heading:
                title = next(block.text for block in reversed(list(group)) if isinstance(block, Heading))
            else:
                room = _FRAME_EMS - 1.7 * (self.lines_taken(title, self.width / 1.5) - 1)
                frames += [self._frame(title, frame, room) for frame in packed(self._in_order(group, room), room)]
        return self.in_document(_PREAMBLE, "\n".join(frames))

    def fits_a_frame(self) -> bool:
        """Whether the whole document would, in a frame of the author's own, whose type is not small."""
        pieces = (piece for block in self.document.blocks for piece in self._pieces(block))
        return sum(height for _, height in pieces) <= _FRAME_EMS

    def _in_order(self, blocks: Iterable[Block], room: float) -> list[Piece]:
        """A result shares a frame with the step that gave it, if the two fit."""
        pieces: list[Piece] = []
        for block in blocks:
            for latex, height in self._together(block):
                if _is_result(block) and pieces and pieces[-1][1] + height <= room:
                    pieces[-1] = f"{pieces[-1][0]}\n\n{latex}", pieces[-1][1] + height
                else:
                    pieces.append((latex, height))
        return pieces

    def _frame(self, title: Text, pieces: Sequence[Piece], room: float) -> str:
        shrink = "[shrink]" * (sum(height for _, height in pieces) > room)
        body = "\n\n".join(latex for latex, _ in pieces).removeprefix("\\pause\n")
        heading = self.inline(title, self.width / 1.5)
        return f"\\begin{{frame}}{shrink}\n\\frametitle{{{heading}}}\n\\small{SETTINGS}\n\n{body}\n\\end{{frame}}\n"

    def _together(self, block: Block) -> Iterator[Piece]:
        """The block in as few pieces as will fit frames. Steps and results wait for a click."""
        waits = isinstance(block, Numbered | Figure) or _is_result(block)
        for group in packed(self._pieces(block), _FRAME_EMS):
            latex = stacked(latex for latex, _ in group)
            yield "\\pause\n" * waits + latex, sum(height for _, height in group)

    def _pieces(self, block: Block) -> Iterator[Piece]:
        match block:
            case Numbered(number, title, blocks):
                yield self.numbered(Numbered(number, title, ())), _LINE + _GAP
                yield from (piece for inner in blocks for piece in self._pieces(inner))
            case Working(lines) if lines:
                rows = FITTER.display(self.sides(block), self.width)
                sized = ((row, 0.55 + 1.12 * max(depth(row.left), depth(row.right))) for row in rows)
                for group in packed(sized, self.tallest):
                    yield self.aligned([row for row, _ in group]), _GAP + sum(height for _, height in group)
            case Table(rows=rows) if rows:
                yield from ((tabular, height + _GAP) for tabular, height in self.tabulars(block))
            case Outline(items) if items:
                for part in packed(((item, self._height(item)) for item in items), self.tallest):
                    yield self.block(Outline(tuple(item for item, _ in part))), 1 + sum(height for _, height in part)
            case Document(blocks):
                printer = BeamerPrinter(block, self.options)
                yield from (piece for inner in blocks for piece in printer._together(inner))
            case Figure():
                yield self.figure(block), _FRAME_EMS
            case Paragraph(text) | Heading(text):
                label = block.label if isinstance(block, Paragraph) else ""
                frame = 1.5 * _is_result(block)
                yield self.block(block), _GAP + frame + _LINE * self.lines_taken((label, "   ", text), self.width - 2)

    def _height(self, item: Item) -> float:
        return (_LINE + 0.1) * self.lines_taken(item.text, self.width - 3) + sum(map(self._height, item.children))


def _is_result(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.role == "result"


PRINTER = BeamerPrinter
