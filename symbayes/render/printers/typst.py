"""Typst source, the way to a PDF with no TeX. Whatever a user wrote goes in string literals, never in markup."""

from collections.abc import Iterator, Sequence

from symbayes.model.layout import Box, Digits, Fenced, Name, Overline, Radical, Row, Script, Sign, Stack, Words, plain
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
from symbayes.render.drawing import COLOURS, Caption, Plate, Point, Polygon, Shape, Stroke, Tone
from symbayes.render.printers.base import Printer, printable
from symbayes.render.printers.boxes import ems, is_tall, letter_and_index, power_of_ten, script_base, typeset_sign
from symbayes.render.printers.fitting import TYPESET

_WIDTH_EMS, _HEIGHT_EMS = 39, 52
_ROWS_KEPT_TOGETHER = 6
_APOSTROPHE = "'"
_CLASSES = {"relation": "relation", "binary": "binary", "separator": "punctuation"}
_TONES: dict[str, tuple[Tone, Tone]] = {"result": ("accent", "accent-wash"), "warning": ("second", "second-wash")}
PREAMBLE = """\
#set page(paper: "a4", margin: (x: 2.5cm, y: 2.4cm), numbering: "1")
#set text(font: "New Computer Modern", size: 11pt)
#set par(spacing: 0.95em)
#show heading: set block(above: 1.5em, below: 0.9em)
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 2): set text(size: 11.5pt)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): set block(breakable: true, inset: (left: 1.5em))
#show math.equation.where(block: true): set par(leading: 0.8em)
"""


class TypstPrinter(Printer):
    def whole(self) -> str:
        preamble = f"#set document(title: {_quoted(self.document.title)})\n{PREAMBLE}\n"
        return preamble * self.options.standalone + super().whole()

    def heading(self, heading: Heading) -> str:
        if heading.level == 0:
            title = self.inline(Strong(heading.text), _WIDTH_EMS / 1.8)
            return f"#block(sticky: true, text(size: 1.8em)[{title}])"
        return f"#heading(level: {heading.level})[{self.inline(heading.text, _WIDTH_EMS / 1.6)}]"

    def paragraph(self, paragraph: Paragraph) -> str:
        label = f"#strong({_quoted(paragraph.label)})#h(0.8em);" if paragraph.label else ""
        text = label + self.inline(paragraph.text, _WIDTH_EMS - 2)
        if paragraph.role == "plain":
            return f"#block(sticky: true)[{text}]" if paragraph.text == () else text
        bar, wash = map(_colour, _TONES[paragraph.role])
        look = f"fill: {wash}.lighten(45%), stroke: (left: 1.5pt + {bar})"
        return f"#block(width: 100%, inset: 0.75em, above: 1.3em, {look})[{text}]"

    def working(self, working: Working) -> str:
        rows = TYPESET.display(self.sides(working), _WIDTH_EMS - 1.5)
        lines = (f"{_math(row.left)} & {'quad ' * row.continued}{_math(row.right)}" for row in rows)
        display = "$ " + " \\\n  ".join(lines) + " $"
        return display if len(rows) > _ROWS_KEPT_TOGETHER else f"#block(breakable: false, {display})"

    def table(self, table: Table) -> str:
        natural = self.column_widths(table, ems)
        return "\n\n".join(self._table(table, widths, natural) for widths in TYPESET.columns(natural, _WIDTH_EMS - 1.5))

    def _table(self, table: Table, widths: dict[int, float], natural: Sequence[float]) -> str:
        def line(row: Sequence[Text], marked: bool = False) -> str:
            fill = f"table.cell(fill: {_colour('accent-wash')})" * marked
            return ", ".join(f"{fill}[{self.inline(row[i], width + 1.1, display=True)}]" for i, width in widths.items())

        thick, thin = "table.hline(stroke: 0.8pt)", "table.hline(stroke: 0.4pt)"
        columns = "".join(f"{width + 1.3:.1f}em, " if width < natural[i] else "auto, " for i, width in widths.items())
        lines = [
            f"columns: ({columns}), stroke: none, align: left + horizon, inset: (x: 0.65em, y: 0.5em)",
            f"table.header({thick}, {line(table.header)}, {thin})" if table.header else thick,
            *(line(row, index in table.marked) for index, row in enumerate(table.rows)),
            *([thin, line(table.footer)] if table.footer else []),
            thick,
        ]
        breakable = str(len(table.rows) > 12).lower()
        return f"#block(inset: (left: 1.5em), breakable: {breakable}, table(\n  " + ",\n  ".join(lines) + "))"

    def outline(self, outline: Outline) -> str:
        return "#block[\n" + "\n".join(self._items(outline.items, 0)) + "\n]"

    def _items(self, items: Sequence[Item], depth: int) -> Iterator[str]:
        margin = min(1.5 * depth, _WIDTH_EMS / 2)
        for item in items:
            yield f"#block(spacing: 0.65em, inset: (left: {margin}em))[{self.inline(item.text, _WIDTH_EMS - margin)}]"
            yield from self._items(item.children, depth + 1)

    def numbered(self, step: Numbered) -> str:
        title = self.inline(Strong((f"{step.number}. ", step.title)), _WIDTH_EMS)
        body = f"#block(sticky: true, above: 1.3em)[{title}]\n{self.blocks(step.blocks)}"
        short = body.count("\n") < 10
        return f"#block(breakable: false, above: 1.3em)[\n{body}\n]" if short else body

    def figure(self, figure: Figure) -> str:
        drawing = figure.drawing
        shapes = "\n".join(map(_shape, drawing.shapes))
        canvas = f"box(width: {drawing.width:.2f}em, height: {drawing.height:.2f}em)[\n{shapes}\n]"
        picture = f"#text(size: {drawing.scale_to_fit(_WIDTH_EMS, _HEIGHT_EMS):.3f}em, {canvas})"
        caption = f"#text(size: 0.9em)[{self.inline(figure.caption, _WIDTH_EMS)}]"
        return f"#block(width: 100%, breakable: false, spacing: 1.6em, align(center)[\n{picture}\n\n{caption}\n])"

    def inline(self, text: Text, width: float, display: bool = False) -> str:
        parts = []
        for run in self.runs(text):
            if isinstance(run, str):
                parts.append(f"#{_quoted(_breakable(run.replace(_APOSTROPHE, '’'), width))};")
            elif isinstance(run, Strong):
                parts.append(f"#strong[{self.inline(run.text, width / 1.2, display)}];")
            elif isinstance(run, Verbatim):
                parts.append(f"#raw({_quoted(_breakable(run.text, width / 2))});")
            else:
                parts.append("#sym.zws;".join(_inline(line, display) for line in TYPESET.lines(run, width - 1)))
        return "".join(parts)


def _inline(box: Box, display: bool) -> str:
    if display and is_tall(box):
        # Typst gives an inline formula the height of a line of text, unless told to measure it.
        return f'#box(text(top-edge: "bounds", bottom-edge: "bounds", $display({_math(box)})$));'
    return f"#box(${_math(box)}$);"


def _breakable(text: str, width: float) -> str:
    return " ".join("\u200b".join(map(plain, TYPESET.pieces(Words(word), width))) for word in text.split(" "))


def _quoted(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _math(box: Box) -> str:
    match box:
        case Name(text):
            if (parts := letter_and_index(text)) is None:
                return _upright("−" if text == "-" else text)
            letter, index = parts
            return f"attach({letter}, br: {index if len(index) == 1 else _upright(index)})" if index else letter
        case Digits(text):
            return _math(power) if (power := power_of_ten(text)) else _upright(text.replace("-", "−"))
        case Words(text):
            return _upright(text)
        case Sign():
            return _sign(box)
        case Row(items):
            # A space between two parts would be printed if either is a string.
            return "#none;".join(map(_math, items)) or "#none;"
        case Fenced(Stack(top, bottom, False)):
            return f"binom({_math(top)}, {_math(bottom)})"
        case Fenced(body, opening, closing):
            fenced = f"{_symbol(opening, 'opening')}{_math(body)}#none;{_symbol(closing, 'closing')}"
            return f"lr({fenced})" if is_tall(body) else fenced
        case Stack(top, bottom):
            return f"frac({_math(top)}, {_math(bottom)})"
        case Script(_, below, above, limits):
            places = (("b", below), ("t", above))
            scripts = "".join(f", {place}: {_math(script)}" for place, script in places if script is not None)
            return f"attach({'limits' if limits else 'scripts'}({_math(script_base(box))}){scripts})" + " thin" * limits
        case Overline(body):
            return f"overline({_math(body)})"
        case Radical(body):
            return f"sqrt({_math(body)})"


def _upright(text: str) -> str:
    return f"upright({_quoted(text)})"


def _symbol(character: str, kind: str) -> str:
    return f'class("{kind}", \\u{{{ord(character):x}}})' if character else ""


def _sign(sign: Sign) -> str:
    text, kind = typeset_sign(sign), _CLASSES.get(sign.role, "normal")
    if not text:
        return "thin"
    if text == "′":
        return "attach(zws, tr: prime)"
    if len(text) == 1:
        return text if text.isalpha() or text in "∑∏∫" else _symbol(text, kind)
    if sign.role in ("relation", "binary"):
        return f'class("relation", upright({_quoted(text)}))'
    return _upright(text + " " * (sign.role == "prefix"))


def _shape(shape: Shape) -> str:
    match shape:
        case Stroke(points, tone, thickness):
            path = ", ".join(f"curve.{'line' if index else 'move'}({_point(p)})" for index, p in enumerate(points))
            return f"#place(top + left, curve(stroke: {thickness}em + {_colour(tone)}, {path}))"
        case Polygon(points, fill):
            return f"#place(top + left, polygon(fill: {_colour(fill)}, {', '.join(map(_point, points))}))"
        case Plate((x, y), width, height, fill, border, radius):
            look = f"fill: {_colour(fill)}, stroke: {f'0.05em + {_colour(border)}' if border else 'none'}"
            plate = f"rect(width: {width:.2f}em, height: {height:.2f}em, radius: {radius}em, {look})"
            return f"#place(top + left, dx: {x:.2f}em, dy: {y:.2f}em, {plate})"
        case Caption((x, y), box, anchor, tone):
            room = ems(box) + 4
            side, before = {"start": ("left", 0), "middle": ("center", room / 2), "end": ("right", room)}[anchor]
            text = f"align({side} + horizon, text(fill: {_colour(tone)}, ${_math(box)}$))"
            place = f"dx: {x - before:.2f}em, dy: {y - 1.05:.2f}em"
            return f"#place(top + left, {place}, box(width: {room:.2f}em, height: 2em, {text}))"


def _point(point: Point) -> str:
    return f"({point[0]:.2f}em, {point[1]:.2f}em)"


def _colour(tone: Tone) -> str:
    return f'rgb("#{COLOURS[tone]}")'


PRINTER = TypstPrinter
