"""HTML with MathML and inline SVG: no script, and nothing to fetch. A fragment is styled by STYLESHEET."""

import re
from collections.abc import Sequence
from html import escape

from symbayes.model.layout import Box
from symbayes.render.document import (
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
from symbayes.render.printers import mathml
from symbayes.render.printers.base import Printer, printable
from symbayes.render.printers.fitting import TYPESET
from symbayes.render.printers.svg import svg

_WIDTH_EMS = 36
_INLINE_EMS = 18
_WITH_PUNCTUATION = re.compile(r"\(?<math(?:(?!</math>).)*</math>[,.;:?)]+")
STYLESHEET = """\
.symbayes { font-family: "Latin Modern Roman", "STIX Two Text", Cambria, Georgia, serif; line-height: 1.5;
  overflow-wrap: anywhere; }
.symbayes math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; }
.symbayes h2, .symbayes h3 { font-size: 1.1em; margin: 1.6em 0 0.6em; padding-bottom: 0.2em;
  border-bottom: 1px solid #8a929c66; break-after: avoid; }
.symbayes p, .symbayes ul { margin: 0.55em 0; }
.symbayes ul { list-style: none; padding: 0; }
.symbayes ul ul { margin: 0 0 0 0.4em; padding-left: 1.1em; border-left: 1px solid #8a929c66; }
.symbayes .bar > mrow { border-top: 0.055em solid; padding-top: 0.12em; }
.symbayes .bar > mo { font-size: 0; }
.symbayes .whole { white-space: nowrap; }
.symbayes .label { margin-right: 0.5em; }
.symbayes .step { margin: 1em 0; break-inside: avoid; }
.symbayes .step > :not(:first-child) { margin: 0.3em 0 0.3em 1.4em; }
.symbayes .result, .symbayes .warning { padding: 0.55em 0.9em; margin: 1em 0; border-left: 3px solid #0b5cad;
  background: #0b5cad14; }
.symbayes .warning { border-color: #b85c00; background: #b85c0018; }
.symbayes .scroll { overflow: auto hidden; padding: 0.15em 0; }
.symbayes table { border-collapse: collapse; overflow-wrap: normal; }
.symbayes td, .symbayes th { vertical-align: baseline; }
.symbayes .working td { padding: 0.3em 0; line-height: 1; white-space: nowrap; }
.symbayes .working .continued { padding-left: 1.5em; }
.symbayes .data { border-block: 1.5px solid; }
.symbayes .data th, .symbayes .data td { padding: 0.3em 0.7em; text-align: left; font-weight: normal; }
.symbayes .data thead { border-bottom: 1px solid; }
.symbayes .data tfoot { border-top: 1px solid; }
.symbayes .marked { background: #0b5cad22; box-shadow: inset 3px 0 #0b5cad; }
.symbayes figure { margin: 1.4em 0; text-align: center; break-inside: avoid; }
.symbayes svg { max-width: 100%; height: auto; }
.symbayes figcaption { font-size: 0.9em; margin-top: 0.4em; }
.symbayes code { white-space: pre-wrap; font-size: 0.88em; }
"""
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 42em; margin: 2em auto; padding: 0 1em; font-size: 18px; color: #1b1f24; background: #fff; }}
{stylesheet}</style>
</head>
<body>
{body}</body>
</html>
"""


def page(title: str, body: str) -> str:
    return _PAGE.format(title=escape(printable(title)), stylesheet=STYLESHEET, body=body)


class HtmlPrinter(Printer):
    def whole(self) -> str:
        body = f'<div class="symbayes">\n{self.blocks(self.document.blocks)}\n</div>\n'
        return page(self.document.title, body) if self.options.standalone else body

    def math(self, box: Box, display: bool) -> str:
        return mathml.math(box, display)

    def prose(self, words: str) -> str:
        return escape(words)

    def heading(self, heading: Heading) -> str:
        tag = f"h{min(heading.level + 1, 6)}"
        return f"<{tag}>{self.inline(heading.text)}</{tag}>"

    def paragraph(self, paragraph: Paragraph) -> str:
        label = f'<strong class="label">{escape(paragraph.label)}</strong> ' if paragraph.label else ""
        role = "" if paragraph.role == "plain" else f' class="{paragraph.role}"'
        return f"<p{role}>{label}{self.inline(paragraph.text)}</p>"

    def working(self, working: Working) -> str:
        rows = []
        for row in TYPESET.display(self.sides(working), _WIDTH_EMS):
            left, right = self.math(row.left, True), self.math(row.right, True)
            continued = ' class="continued"' * row.continued
            rows.append(f'<tr><td align="right">{left}</td><td{continued}>{right}</td></tr>\n')
        return f'<div class="scroll"><table class="working" role="presentation">\n{"".join(rows)}</table></div>'

    def table(self, table: Table) -> str:
        def line(row: Sequence[Text], tag: str = "td", marked: bool = False) -> str:
            cells = "".join(f"<{tag}>{self.inline(cell, display=True)}</{tag}>" for cell in row)
            return f'<tr class="marked">{cells}</tr>\n' if marked else f"<tr>{cells}</tr>\n"

        head = f"<thead>{line(table.header, 'th')}</thead>\n" if table.header else ""
        body = "".join(line(row, marked=index in table.marked) for index, row in enumerate(table.rows))
        foot = f"<tfoot>{line(table.footer)}</tfoot>\n" if table.footer else ""
        return f'<div class="scroll"><table class="data">\n{head}<tbody>\n{body}</tbody>\n{foot}</table></div>'

    def outline(self, outline: Outline) -> str:
        return self._items(outline.items)

    def _items(self, items: Sequence[Item]) -> str:
        entries = "".join(f"<li>{self.inline(item.text)}{self._items(item.children)}</li>\n" for item in items)
        return f"<ul>\n{entries}</ul>" if items else ""

    def numbered(self, step: Numbered) -> str:
        title = f"<p><strong>{step.number}. {self.inline(step.title)}</strong></p>"
        return f'<div class="step">\n{title}\n{self.blocks(step.blocks)}\n</div>'

    def figure(self, figure: Figure) -> str:
        picture = svg(figure.drawing, self.plain(figure.caption))
        return f"<figure>\n{picture}\n<figcaption>{self.inline(figure.caption)}</figcaption>\n</figure>"

    def inline(self, text: Text, display: bool = False) -> str:
        parts = []
        for run in self.runs(text):
            if isinstance(run, str):
                parts.append(self.prose(run))
            elif isinstance(run, Strong):
                parts.append(f"<strong>{self.inline(run.text, display)}</strong>")
            elif isinstance(run, Verbatim):
                parts.append(f"<code>{escape(printable(run.text))}</code>")
            else:
                # A browser breaks a line only between two <math> elements.
                parts += [self.math(piece, display) for piece in TYPESET.lines(run, _INLINE_EMS)]
        return _WITH_PUNCTUATION.sub(r'<span class="whole">\g<0></span>', "".join(parts))


PRINTER = HtmlPrinter
