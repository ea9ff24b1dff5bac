"""Drawings in TikZ, with no library."""

from symbayes.render.drawing import COLOURS, Caption, Drawing, Plate, Point, Polygon, Shape, Stroke
from symbayes.render.printers.tex import Tex
from symbayes.render.printers.text import TextPrinter

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_MIDLINE = 0.27
_PAGE_EMS = (31.5, 44)


class TikzPrinter(TextPrinter):
    """The document's figures alone."""

    def whole(self) -> str:
        return "\n".join(tikz(figure.drawing, *_PAGE_EMS) + "\n" for figure in self.figures())


def tikz(drawing: Drawing, width: float, height: float) -> str:
    scale = drawing.scale_to_fit(width, height)
    shapes = [_shape(shape, scale) for shape in drawing.shapes]
    used = [tone for tone in COLOURS if any(f"symbayes-{tone}" in shape for shape in shapes)]
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={scale:.3f}em, y=-{scale:.3f}em, line join=round,",
            rf"  every node/.style={{inner sep=0, scale={scale:.3f}}}]",
            *(rf"\definecolor{{symbayes-{tone}}}{{HTML}}{{{COLOURS[tone]}}}" for tone in used),
            rf"\useasboundingbox (0,0) rectangle {_point((drawing.width, drawing.height))};",
            *shapes,
            r"\end{tikzpicture}",
        ]
    )


def _shape(shape: Shape, scale: float) -> str:
    match shape:
        case Stroke(points, tone, thickness):
            return rf"\draw[symbayes-{tone}, line width={thickness * scale:.3f}em] {' -- '.join(map(_point, points))};"
        case Polygon(points, fill):
            return rf"\fill[symbayes-{fill}] {' -- '.join(map(_point, points))} -- cycle;"
        case Plate((x, y), width, height, fill, border, radius):
            pen = f", draw=symbayes-{border}" if border else ""
            corners = f", rounded corners={radius * scale:.2f}em" if radius else ""
            outline = f"{_point((x, y))} rectangle {_point((x + width, y + height))}"
            return rf"\path[fill=symbayes-{fill}{pen}{corners}] {outline};"
        case Caption((x, y), box, anchor, tone):
            place = f"[anchor={_ANCHORS[anchor]}, text=symbayes-{tone}] at {_point((x, y + _MIDLINE))}"
            return rf"\node{place} {{${Tex().math(box)} $}};"


def _point(point: Point) -> str:
    return f"({point[0]:.2f},{point[1]:.2f})"


PRINTER = TikzPrinter
