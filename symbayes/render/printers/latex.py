"""LaTeX that needs only amsmath, and in which nothing runs off the page."""

import re
from collections.abc import Iterator, Sequence

from symbayes.model.layout import Box, Words, plain
from symbayes.render.document import Heading, Item, Numbered, Outline, Paragraph, Strong, Table, Text, Verbatim, Working
from symbayes.render.printers.base import Printer
from symbayes.render.printers.boxes import ems, is_tall, text_ems
from symbayes.render.printers.fitting import DisplayRow, Fitter
from symbayes.render.printers.tex import Tex, code_points, prose

_FRAGMENT_EMS = 31.5  # the narrowest of article's own text widths, less a margin of error
_STANDALONE_EMS = 38.0
_BOLD = 1.17
_ROWS_TOGETHER = 24
_MATH = Tex()
_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage{amsmath}
\setlength{\textwidth}{16cm}
\setlength{\oddsidemargin}{0cm}
\setlength{\textheight}{22.5cm}
\setlength{\topmargin}{-1.2cm}
\setlength{\mathindent}{1.5em}
"""


def _measure(box: Box) -> float:
    shown = plain(box)
    return ems(box) + (0 if shown.isascii() else text_ems(code_points(shown)) - text_ems(shown))


FITTER = Fitter(_measure, indent=1.5)


def aligned_rows(rows: Sequence[DisplayRow], tex: Tex) -> list[str]:
    lines = []
    for row in rows:
        right = (r"\quad {}" if row.continued else "") + tex.math(row.right).strip()
        lines.append(f"{tex.math(row.left).strip()} &{right}".lstrip())
    return lines


class LatexPrinter(Printer):
    @property
    def width(self) -> float:
        return _STANDALONE_EMS if self.options.standalone else _FRAGMENT_EMS

    def whole(self) -> str:
        settings = r"\raggedright\allowdisplaybreaks\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}"
        spacing = "".join(rf"\setlength{{\{side}displayskip}}{{0.4em}}" for side in ("above", "below"))
        body = f"\\par\\begingroup\n{settings}\n{spacing}\n\n{self.blocks(self.document.blocks)}\n\\par\\endgroup\n"
        return f"{_PREAMBLE}\\begin{{document}}\n{body}\\end{{document}}\n" if self.options.standalone else body

    def heading(self, heading: Heading) -> str:
        size = r"\large" if heading.level == 1 else ""
        text = self.inline(heading.text, self.width / _BOLD / (1.2 if size else 1))
        return rf"\medskip{{{size}\bfseries\boldmath {text}\par}}\nopagebreak"

    def paragraph(self, paragraph: Paragraph) -> str:
        label = rf"\textbf{{{prose(paragraph.label)}}}\quad " if paragraph.label else ""
        return label + self.inline(paragraph.text, self.width)

    def working(self, working: Working) -> str:
        rows = aligned_rows(FITTER.display(self.sides(working), self.width), _MATH)
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"

    def table(self, table: Table) -> str:
        def size(cell: Text, bold: bool) -> float:
            return _measure(self.formula(cell)) * (_BOLD if bold else 1)

        rows = [
            (table.header, False),
            (table.footer, False),
            *((r, i in table.marked) for i, r in enumerate(table.rows)),
        ]
        natural = [max(size(row[i], bold) for row, bold in rows if row) for i in range(len(table.rows[0]))]
        return "\n\n".join(
            tabular
            for widths in FITTER.columns(natural, self.width - 1.5)
            for tabular in self._tabulars(table, widths, natural)
        )

    def _tabulars(self, table: Table, widths: dict[int, float], natural: Sequence[float]) -> Iterator[str]:
        """A tabular cannot cross a page, so a long table becomes several."""
        wrapped = {index for index, width in widths.items() if width < natural[index]}
        columns = "".join(f"p{{{width:.1f}em}}" if index in wrapped else "l" for index, width in widths.items())

        def line(row: Sequence[Text], bold: bool = False) -> str:
            cells = [self._cell(row[index], width, index in wrapped, bold) for index, width in widths.items()]
            return " & ".join(cells) + r" \\" + (r"[0.9em]" if any(is_tall(self.formula(c)) for c in row) else "")

        head = [r"\hline", *([line(table.header), r"\hline"] if table.header else [])]
        chunks: list[list[str]] = [[]]
        height = 0.0
        for number, row in enumerate(table.rows):
            boxes = [(self.formula(row[index]), width) for index, width in widths.items()]
            depth = max((1 + _measure(box) // max(width, 1) * 1.3) * (1 + is_tall(box)) for box, width in boxes)
            if chunks[-1] and height + depth > _ROWS_TOGETHER:
                chunks.append([])
                height = 0
            chunks[-1].append(line(row, number in table.marked))
            height += depth
        chunks[-1] += [r"\hline", line(table.footer)] if table.footer else []
        for chunk in chunks:
            begin = rf"\hspace*{{1.5em}}{{\renewcommand{{\arraystretch}}{{1.3}}\begin{{tabular}}{{{columns}}}"
            yield "\n".join([begin, *head, *chunk, r"\hline", r"\end{tabular}}"])

    def _cell(self, cell: Text, width: float, wrapped: bool, bold: bool) -> str:
        text = self.inline(cell, width / (_BOLD if bold else 1) if wrapped else self.width, display=True)
        if is_tall(self.formula(cell)):
            text = r"\rule{0pt}{1.8em}" + text
        text = rf"{{\bfseries\boldmath {text}}}" if bold and text else text
        return rf"\rightskip=0pt plus 1fil\relax {text}" if wrapped else text

    def outline(self, outline: Outline) -> str:
        return "{\\setlength{\\parskip}{0.1em}\\medskip\n" + "\n".join(self._items(outline.items, 0)) + "}"

    def _items(self, items: Sequence[Item], depth: int) -> Iterator[str]:
        margin = min(1.5 * depth, self.width / 2)
        for item in items:
            indent = rf"\hspace*{{{margin}em}}" if depth else ""
            yield rf"\hangindent={margin + 1.5}em {indent}{self.inline(item.text, self.width - margin - 1.5)}\par"
            yield from self._items(item.children, depth + 1)

    def numbered(self, step: Numbered) -> str:
        parts = [rf"\textbf{{{step.number}. {self.inline(step.title, self.width / _BOLD)}}}\nopagebreak"]
        for block in step.blocks:
            parts += ["\n" if isinstance(block, Working) else "\n\n", self.block(block)]
        return "".join(parts)

    def inline(self, text: Text, width: float, display: bool = False) -> str:
        parts = []
        for run in self.runs(text):
            if isinstance(run, str):
                parts.append(_breakable(run, width))
            elif isinstance(run, Strong):
                parts.append(rf"{{\bfseries\boldmath {self.inline(run.text, width / _BOLD, display)}}}")
            elif isinstance(run, Verbatim):
                parts.append(rf"\texttt{{{_breakable(run.text, width / 2)}}}")
            else:
                style = r"\displaystyle " if display and is_tall(run) else ""
                pieces = FITTER.pieces(run, width - 1)
                formula = r"\allowbreak ".join(_MATH.math(piece).strip() for piece in pieces)
                parts.append(f"${style}{formula}$" if formula else "")
        return "".join(parts)


def _breakable(text: str, width: float) -> str:
    """The prose, with places to break inside any word that is too long for a line."""
    if all(_measure(Words(word)) <= width / 2 for word in text.split()):
        return prose(text)
    words = (FITTER.pieces(Words(word), width / 2) for word in re.split(r"(?<= )", text))
    return "".join(r"\allowbreak{}".join(prose(plain(piece)) for piece in pieces) for pieces in words)


PRINTER = LatexPrinter
