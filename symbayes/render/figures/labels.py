"""Labels for figures, with their sizes."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symbayes.model.charts import Mark
from symbayes.model.layout import Box, Row, Sign
from symbayes.model.node import Node, Style
from symbayes.model.terms import Prob, Term
from symbayes.render.document import ABOUT, Text
from symbayes.render.drawing import Anchor, Caption, Point, Tone
from symbayes.render.numbers import decimal, is_long, readable
from symbayes.render.options import Options
from symbayes.render.printers.tex import FITTER
from symbayes.render.styling import with_numbers

LINE = 1.25
INKS: dict[Mark, Tone] = {"asked": "accent", "given": "second", "other": "ink"}
WASHES: dict[Mark, Tone] = {"asked": "accent-wash", "given": "second-wash", "other": "paper"}
_WIDEST = 11.0
_WIDEST_EXACT = 6.5
_MOST_ADDED = 6
_SHORT_NUMBER = re.compile(r"[0-9.,/%]{1,11}")


@dataclass(frozen=True)
class Label:
    lines: tuple[Box, ...]

    @classmethod
    def of(cls, *boxes: Box, widest: float = _WIDEST) -> "Label":
        return cls(tuple(FITTER.lines(Row(boxes), widest)))

    @property
    def width(self) -> float:
        return max(map(FITTER.measure, self.lines))

    @property
    def height(self) -> float:
        return LINE * len(self.lines)

    def at(self, point: Point, anchor: Anchor = "middle", tone: Tone = "ink") -> Iterator[Caption]:
        """Its lines, centred on the height of the point."""
        x, y = point
        for line, middle in zip(self.lines, itertools.count(y - (self.height - LINE) / 2, LINE), strict=False):
            yield Caption((x, middle), line, anchor, tone)


@dataclass(frozen=True)
class Lettering:
    style: Style
    options: Options

    def name(self, node: Node) -> Label:
        return Label.of(node.layout(replace(self.style, typeset=True)))

    def text(self, term: Term) -> Text:
        """The value, for a format that cannot draw."""
        return readable(term, self.options.digits) if is_long(term) else with_numbers(term, self.options)

    def spelled(self, term: Term) -> str:
        return with_numbers(term, self.options).notation(self.style)

    def value(self, term: Term) -> Label:
        """The value on one line: exact, unless a rounded one is much shorter."""
        exact = with_numbers(term, self.options).layout(self.style)
        if FITTER.measure(exact) > _WIDEST_EXACT and term.value().is_number:
            return Label.of(Sign(ABOUT.text, "prefix"), decimal(term.value(), self.options.digits))
        return Label.of(exact, widest=1.5 * _WIDEST)


def reading_guide(asked: Prob, parts: str, values: Sequence[tuple[Mark, str]]) -> Text:
    """How the answer is read off the coloured paths or cells. The numbers serve a page that is printed in grey."""
    blue, orange = ([value for mark, value in values if mark == wanted] for wanted in ("asked", "given"))
    words = f" is the total of the blue {parts}" if asked.given is None else " is blue divided by (blue + orange)"
    shown = blue if asked.given is None else blue + orange
    if not blue or len(shown) > _MOST_ADDED or not all(map(_SHORT_NUMBER.fullmatch, shown)):
        return asked, words, "."
    numbers = " + ".join(blue) if asked.given is None else f"{_grouped(blue)} / {_grouped(shown)}"
    return asked, words, f": {numbers}."


def _grouped(values: Sequence[str]) -> str:
    total = " + ".join(values)
    return f"({total})" if values[1:] or "/" in total else total
