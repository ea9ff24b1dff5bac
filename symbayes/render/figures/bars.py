"""Prior against posterior, as pairs of bars."""

from collections.abc import Iterator

from symbayes.model.charts import BeliefUpdate
from symbayes.model.layout import Digits, Sign, Words
from symbayes.model.numbers import exact_decimal
from symbayes.model.terms import Term
from symbayes.render.document import ABOUT, Figure, Paragraph, Table
from symbayes.render.drawing import Drawing, Plate, Shape, Stroke, Tone
from symbayes.render.figures.labels import Label, Lettering
from symbayes.render.numbers import close_fraction, decimal, readable

_MARGIN, _FULL_LENGTH, _THICKNESS, _LEGEND = 0.4, 18.0, 1.1, 2.2
_SERIES: tuple[tuple[str, Tone], ...] = (("prior", "faint"), ("posterior", "accent"))


def prior_against_posterior(update: BeliefUpdate, lettering: Lettering) -> Figure:
    names = [lettering.name(case) for case in update.cases]
    axis = _MARGIN + max(name.width for name in names) + 0.6
    unit = _FULL_LENGTH / max(float(close_fraction(term.value(), 4)) for term in (*update.priors, *update.posteriors))
    shapes = list(_legend(axis))
    top, right = _LEGEND, axis + _FULL_LENGTH
    for name, *pair in zip(names, update.priors, update.posteriors, strict=True):
        height = max(name.height, 2 * _THICKNESS) + 0.9
        middle = top + height / 2
        shapes += name.at((axis - 0.6, middle), "end")
        for term, (_, tone), bar_top in zip(pair, _SERIES, (middle - _THICKNESS, middle), strict=True):
            length, label = unit * float(close_fraction(term.value(), 4)), _decimal(term, lettering.options.digits)
            shapes.append(Plate((axis, bar_top + 0.04), length, _THICKNESS - 0.08, tone))
            shapes += label.at((axis + length + 0.4, bar_top + _THICKNESS / 2), "start")
            right = max(right, axis + length + 0.4 + label.width)
        top += height
    shapes.append(Stroke(((axis, _LEGEND), (axis, top)), "ink", 0.05))
    caption = "Each probability before and after learning ", update.evidence, "."
    rows = tuple(
        (case, *(readable(term, lettering.options.digits) for term in pair))
        for case, *pair in zip(update.cases, update.priors, update.posteriors, strict=True)
    )
    drawing = Drawing(right + _MARGIN, top + _MARGIN, tuple(shapes))
    return Figure(drawing, caption, (Paragraph(caption), Table(("", "Prior", "Posterior"), rows)))


def _legend(left: float) -> Iterator[Shape]:
    for index, (words, tone) in enumerate(_SERIES):
        yield Plate((left + 5 * index, 0.6), 0.8, 0.8, tone)
        yield from Label.of(Words(words)).at((left + 5 * index + 1.2, 1.0), "start")


def _decimal(term: Term, digits: int) -> Label:
    """Bars are for comparing, which fractions make hard."""
    value = term.value()
    exact = exact_decimal(value, digits) if value.is_Rational else None
    return Label.of(Digits(exact)) if exact else Label.of(Sign(ABOUT.text, "prefix"), decimal(value, digits))
