"""LaTeX that needs only amsmath, and in which nothing runs off the page."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from symbayes.model.layout import Words, plain
from symbayes.render.document import (
    Block,
    Figure,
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
from symbayes.render.printers.base import Printer
from symbayes.render.printers.boxes import is_tall
from symbayes.render.printers.fitting import DisplayRow, packed
from symbayes.render.printers.tex import FITTER, Tex, prose
from symbayes.render.printers.tikz import tikz

_FRAGMENT_EMS = 31.5  # the narrowest of article's own text widths, less a margin of error
_STANDALONE_EMS = 38.0
_BOLD = 1.17
_LONG_WORD_EMS = 8
_ROWS_KEPT_TOGETHER = 6
_MATH = Tex()
_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage{amsmath}
\setlength{\textwidth}{16cm}
\setlength{\oddsidemargin}{0cm}
\setlength{\textheight}{22.5cm}
\setlength{\topmargin}{-1.2cm}
\setlength{\mathindent}{1.5em}
"""
SETTINGS = r"""\raggedright\allowdisplaybreaks\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}
\setlength{\abovedisplayskip}{0.4em}\setlength{\belowdisplayskip}{0.4em}\setlength{\jot}{0.45em}
\clubpenalty=10000 \widowpenalty=10000 \displaywidowpenalty=10000\relax"""


class LatexPrinter(Printer):
    tallest = 42.0
    """In ems, of anything that cannot cross a page."""

    @property
    def width(self) -> float:
        return self.options.width or (_STANDALONE_EMS if self.options.standalone else _FRAGMENT_EMS)

    def whole(self) -> str:
        body = f"\\par\\begingroup\n{SETTINGS}\n\n{self.blocks(self.document.blocks)}\n\\par\\endgroup\n"
        return self.in_document(_PREAMBLE, body)

    def in_document(self, preamble: str, body: str) -> str:
        draws = r"\begin{tikzpicture}" in body
        if not self.options.standalone:
            return "% Needs \\usepackage{amsmath,tikz}\n" * draws + body
        packages = "\\usepackage{tikz}\n" * draws
        return f"{preamble}{packages}\\begin{{document}}\n{body}\\end{{document}}\n"

    def blocks(self, blocks: Iterable[Block]) -> str:
        return stacked(map(self.block, blocks))

    def heading(self, heading: Heading) -> str:
        size, scale = {0: (r"\LARGE", 1.75), 1: (r"\large", 1.2)}.get(heading.level, ("", 1))
        text = self.inline(heading.text, self.width / _BOLD / scale)
        return rf"\medbreak{{{size}\bfseries\boldmath {text}\par}}\nopagebreak"

    def paragraph(self, paragraph: Paragraph) -> str:
        label = rf"\textbf{{{prose(paragraph.label)}}}\quad " if paragraph.label else ""
        if paragraph.role != "result" or self.lines_taken(paragraph.text, self.width) > _ROWS_KEPT_TOGETHER:
            return label + (r"\nopagebreak" if paragraph.text == () else self.inline(paragraph.text, self.width))
        words = label + self.inline(paragraph.text, self.width - 1.5)
        text = rf"\parbox{{\dimexpr\linewidth-1.3em}}{{\raggedright {words}}}"
        return rf"\smallskip{{\setlength{{\fboxsep}}{{0.6em}}\fbox{{{text}}}}}\vspace{{0.4em}}"

    def working(self, working: Working) -> str:
        return self.aligned(FITTER.display(self.sides(working), self.width))

    def aligned(self, rows: Sequence[DisplayRow]) -> str:
        end_of_row = " \\\\\n" if len(rows) > _ROWS_KEPT_TOGETHER else " \\\\*\n"
        return "\\begin{align*}\n" + end_of_row.join(map(_MATH.aligned, rows)) + "\n\\end{align*}"

    def figure(self, figure: Figure) -> str:
        picture = tikz(figure.drawing, self.width, self.tallest - 1.2 * self.lines_taken(figure.caption, self.width))
        caption = self.inline(figure.caption, self.width)
        return f"\\medskip{{\\centering\n{picture}\\par\\nopagebreak\n{{\\small {caption}\\par}}}}"

    def table(self, table: Table) -> str:
        return "\n\n".join(tabular for tabular, _ in self.tabulars(table))

    def tabulars(self, table: Table) -> Iterator[tuple[str, float]]:
        """A tabular cannot cross a page, so a long table becomes several. Each comes with its height in ems."""
        natural = wanted = self.column_widths(table, FITTER.measure, _BOLD)
        gaps, indent = FITTER.indent * len(natural), 1.5
        if sum(natural) + gaps > self.width - indent:
            # The indent goes first, and then the headings break, before any formula does.
            broken, indent = replace(table, header=tuple(map(self._longest_word, table.header))), 0
            narrow = self.column_widths(broken, FITTER.measure, _BOLD)
            wanted = narrow if sum(narrow) <= self.width - gaps < sum(natural) else natural
        for widths in FITTER.columns(wanted, self.width - indent):
            yield from self._tabulars(table, widths, {i for i in widths if widths[i] < natural[i]}, indent)

    def _longest_word(self, text: Text) -> Text:
        parts: list[Text] = []
        for run in self.runs(text):
            parts += run.split() if isinstance(run, str) else [run]
        return max(parts, key=lambda part: FITTER.measure(self.formula(part)), default="")

    def _tabulars(
        self, table: Table, widths: dict[int, float], wrapped: set[int], indent: float
    ) -> Iterator[tuple[str, float]]:
        def line(row: Sequence[Text], bold: bool = False) -> tuple[str, float]:
            cells = [self._cell(row[index], width, index in wrapped, bold) for index, width in widths.items()]
            tall = any(is_tall(self.formula(row[index])) for index in widths)
            wraps_tall = any(is_tall(self.formula(row[index])) for index in wrapped)
            depth = max((self.lines_taken(row[index], widths[index]) for index in wrapped), default=1)
            return " & ".join(cells) + r" \\" + "[0.7em]" * tall, max(1.25 * depth + 0.25, 3.1 * tall, 1.5) + 1.8 * (
                depth - 1
            ) * wraps_tall

        rule = (r"\hline", 0.0)
        head = [rule, line(table.header), rule] if table.header else [rule]
        body = [line(row, number in table.marked) for number, row in enumerate(table.rows)]
        chunks = list(packed(body, self.tallest - sum(height for _, height in head) - 3 * bool(table.footer)))
        chunks[-1] += [rule, line(table.footer)] if table.footer else []
        columns = "".join(f"p{{{width:.1f}em}}" if index in wrapped else "l" for index, width in widths.items())
        begin = rf"\hspace*{{{indent}em}}{{\renewcommand{{\arraystretch}}{{1.2}}\begin{{tabular}}{{{columns}}}"
        for chunk in chunks:
            lines, heights = zip(*head, *chunk, rule, strict=True)
            yield "\n".join([begin, *lines, r"\end{tabular}}\vspace{0.4em}"]), sum(heights)

    def lines_taken(self, text: Text, width: float) -> int:
        size = FITTER.measure(self.formula(text))
        return 1 if size <= width else math.ceil(1.15 * size / width)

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
        title = rf"\textbf{{{step.number}. {self.inline(step.title, self.width / _BOLD)}}}\nopagebreak"
        return stacked([title, *map(self.block, step.blocks)])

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


def stacked(parts: Iterable[str]) -> str:
    """Blocks one under another. A display that starts a paragraph would have an empty line above it."""
    joined: list[str] = []
    for part in filter(None, parts):
        if joined and joined[-1].endswith(r"\nopagebreak") and part.startswith(r"\medbreak"):
            part = r"\medskip" + part.removeprefix(r"\medbreak")  # or the heading above could end a page
        if not part.startswith(r"\begin{align*}") or not joined:
            joined += ["\n\n", part]
        else:
            joined += ["\n\\vspace{-1.5em}\n" if joined[-1].endswith(r"\par}") else "\n", part]
    return "".join(joined[1:])


def _breakable(text: str, width: float) -> str:
    """The prose, with places to break inside any word that is too long for a line."""
    if all(FITTER.measure(Words(word)) <= max(width / 2, min(width, _LONG_WORD_EMS)) for word in text.split()):
        return prose(text)
    words = (FITTER.pieces(Words(word), width / 2) for word in re.split(r"(?<= )", text))
    return "".join(r"\allowbreak{}".join(prose(plain(piece)) for piece in pieces) for pieces in words)


PRINTER = LatexPrinter
