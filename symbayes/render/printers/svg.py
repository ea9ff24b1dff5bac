"""Drawings in plain SVG, which slides and word processors take as well as browsers."""

from collections.abc import Iterator
from html import escape

from symbayes.errors import SymbayesError
from symbayes.model.layout import Box, Digits, Fenced, Name, Overline, Row, Script, Sign, Words, plain
from symbayes.render.drawing import COLOURS, Caption, Drawing, Plate, Point, Polygon, Shape, Stroke, Tone
from symbayes.render.printers.base import printable
from symbayes.render.printers.boxes import letter_and_index, typeset_sign
from symbayes.render.printers.text import TextPrinter

_EM = 16
_FONTS = "'Latin Modern Roman', 'STIX Two Text', Cambria, 'Times New Roman', serif"
_MIDLINE = 0.27


class SvgPrinter(TextPrinter):
    """The document's figure alone."""

    def whole(self) -> str:
        figure, *others = self.figures()
        if others:
            advice = "Give one --figure and one question, or write HTML, which holds them all."
            raise SymbayesError("invalid", f"An SVG file holds one figure, and there are {len(others) + 1}. {advice}")
        return svg(figure.drawing, self.plain(figure.caption)) + "\n"


def svg(drawing: Drawing, description: str) -> str:
    width, height = _length(drawing.width), _length(drawing.height)
    paper = Plate((0, 0), drawing.width, drawing.height, "paper")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' font-size="{_EM}" font-family="{_FONTS}" role="img">',
            f"<title>{escape(description)}</title>",
            *map(_shape, (paper, *drawing.shapes)),
            "</svg>",
        ]
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Stroke(points, tone, thickness):
            pen = f'stroke="{_colour(tone)}" stroke-width="{_length(thickness)}" stroke-linejoin="round"'
            return f'<polyline points="{_points(points)}" fill="none" {pen}/>'
        case Polygon(points, fill):
            return f'<polygon points="{_points(points)}" fill="{_colour(fill)}"/>'
        case Plate((x, y), width, height, fill, border, radius):
            place = f'x="{_length(x)}" y="{_length(y)}" width="{_length(width)}" height="{_length(height)}"'
            return f'<rect {place} rx="{_length(radius)}" fill="{_colour(fill)}" stroke="{_colour(border)}"/>'
        case Caption((x, y), box, anchor, tone):
            place = f'x="{_length(x)}" y="{_length(y + _MIDLINE)}" text-anchor="{anchor}"'
            return f'<text {place} fill="{_colour(tone)}">{"".join(_spans(box))}</text>'


def _spans(box: Box) -> Iterator[str]:
    match box:
        case Name(text) if parts := letter_and_index(text):
            yield f'<tspan font-style="italic">{parts[0]}</tspan>'
            yield _shifted(Words(parts[1]), 0.25) if parts[1] else ""
        case Name(text) | Digits(text) | Words(text):
            yield escape(printable("−" if text == "-" else text))
        case Sign("P", "function"):
            yield from _spans(Name("P"))
        case Sign(_, role):
            yield escape(plain(Sign(typeset_sign(box).replace("⋅", "·"), role)))
        case Row(items):
            yield from (span for item in items for span in _spans(item))
        case Fenced(body, opening, closing):
            yield from (escape(opening), *_spans(body), escape(closing))
        case Script(base, below, above):
            yield from _spans(base)
            yield from (_shifted(script, drop) for script, drop in ((below, 0.25), (above, -0.4)) if script is not None)
        case Overline(Name() as name):
            letter, *index = _spans(name)
            yield from (f'<tspan text-decoration="overline">{letter}</tspan>', *index)
        case Overline(body):
            yield from ("¬", *_spans(Fenced(body)))  # SVG would run nested bars into one
        case _:
            yield escape(printable(plain(box)))


def _shifted(box: Box, drop: float) -> str:
    """Not every viewer has baseline-shift, so a zero-width space takes the line back."""
    script = f'<tspan dy="{_length(drop)}" font-size="72%">{"".join(_spans(box))}</tspan>'
    return f'{script}<tspan dy="{_length(-drop)}">\u200b</tspan>'


def _length(ems: float) -> str:
    return f"{round(ems * _EM, 1):g}"


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_length(x)},{_length(y)}" for x, y in points)


def _colour(tone: Tone | None) -> str:
    return f"#{COLOURS[tone]}" if tone else "none"


PRINTER = SvgPrinter
