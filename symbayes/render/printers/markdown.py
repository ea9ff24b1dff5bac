"""Markdown as GitHub reads it: fenced `math` blocks, and $...$ wherever CommonMark leaves that alone."""

import re
from collections.abc import Iterator, Sequence

from symbayes.model.layout import Box, plain
from symbayes.render.document import Heading, Item, Numbered, Outline, Paragraph, Strong, Table, Text, Verbatim, Working
from symbayes.render.printers.base import Printer, printable
from symbayes.render.printers.fitting import TYPESET
from symbayes.render.printers.tex import Tex

_WIDTH_EMS = 40
_MATH = Tex(browser=True)
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~&]|(?<=:)/(?=/)|(?<=www)\.|@")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?=\s|$))")
_ALTERED_BY_COMMONMARK = re.compile(r"\\\W|[*`|]|\]\(|\W_|&\w")


class MarkdownPrinter(Printer):
    display_fences = ("```math", "```")

    def heading(self, heading: Heading) -> str:
        return f"{'#' * (heading.level + 1)} {self.inline(heading.text)}"

    def paragraph(self, paragraph: Paragraph) -> str:
        label = f"**{_escaped(paragraph.label)}** " if paragraph.label else ""
        return ("> " if paragraph.role == "warning" else "") + _as_text(label + self.inline(paragraph.text)).rstrip()

    def working(self, working: Working) -> str:
        rows = " \\\\\n".join(map(_MATH.aligned, TYPESET.display(self.sides(working), _WIDTH_EMS)))
        opening, closing = self.display_fences
        return f"{opening}\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n{closing}"

    def table(self, table: Table) -> str:
        def line(row: Sequence[Text], marked: bool = False) -> str:
            cells = [self.inline(cell).replace("|", r"\|").replace(r"\\|", r"\|") for cell in row]
            return "| " + "**▸** " * marked + " | ".join(cells) + " |"

        count = len(table.rows[0])
        body = [line(row, index in table.marked) for index, row in enumerate(table.rows)]
        footer = [line(table.footer)] if table.footer else []
        return "\n".join([line(table.header or ("",) * count), "|" + " --- |" * count, *body, *footer])

    def outline(self, outline: Outline) -> str:
        return "\n".join(self._items(outline.items, ""))

    def _items(self, items: Sequence[Item], margin: str) -> Iterator[str]:
        for item in items:
            yield f"{margin}- {_as_text(self.inline(item.text))}"
            yield from self._items(item.children, margin + "  ")

    def numbered(self, step: Numbered) -> str:
        return f"**{step.number}. {self.inline(step.title)}**\n\n{self.blocks(step.blocks)}".rstrip()

    def inline(self, text: Text) -> str:
        parts = []
        for run in self.runs(text):
            if isinstance(run, str):
                parts.append(_escaped(run))
            elif isinstance(run, Strong):
                parts.append(f"**{self.inline(run.text).strip()}**")
            elif isinstance(run, Verbatim):
                parts.append(_code(printable(run.text)))
            else:
                parts.append(_formula(run))
        return "".join(parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda sign: "\\" + sign[0], text)


def _as_text(line: str) -> str:
    """The line, kept from starting a list or a code block."""
    return _BLOCK_START.sub(r"\1\\\2", line.lstrip())


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if text.strip() else ""


def _formula(box: Box) -> str:
    tex = _MATH.math(box).replace(r"\,", r"\thinspace ").replace("<", r"\lt ").replace(">", r"\gt ").strip()
    body = tex.removesuffix(r"\%")
    if not body or _ALTERED_BY_COMMONMARK.search(body):
        return _escaped(printable(plain(box)))
    return f"${body}$" + "%" * (body != tex)


PRINTER = MarkdownPrinter
