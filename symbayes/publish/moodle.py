"""Variants as a question bank in Moodle XML."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sympy import Expr, Rational

from symbayes.errors import SymbayesError
from symbayes.mark.foresight import Outcome
from symbayes.model.layout import Box
from symbayes.model.numbers import rounded
from symbayes.model.steps import Answer, Choice
from symbayes.publish.statement import stated
from symbayes.publish.variants import Variant, are_apart, decimal_places
from symbayes.render import Options
from symbayes.render.compose import part_label
from symbayes.render.document import Block, Document, Figure, Paragraph, Table, Working
from symbayes.render.numbers import close_fraction
from symbayes.render.printers.base import printable
from symbayes.render.printers.fitting import TYPESET
from symbayes.render.printers.html import HtmlPrinter
from symbayes.render.printers.tex import Tex

_MATH = Tex(browser=True)
_WIDTH_EMS = 36


class MoodlePrinter(HtmlPrinter):
    """HTML with TeX for Moodle's MathJax filter."""

    def math(self, box: Box, display: bool) -> str:
        return rf"\({escape(_MATH.math(box), quote=False)}\)"

    def prose(self, words: str) -> str:
        """A zero-width space keeps a user's words from opening a formula."""
        return escape(words).replace("\\", "\\\u200b").replace("$$", "$\u200b$")

    def working(self, working: Working) -> str:
        rows = " \\\\\n".join(map(_MATH.aligned, TYPESET.display(self.sides(working), _WIDTH_EMS)))
        return rf"<p>\[\begin{{aligned}}{escape(rows, quote=False)}\end{{aligned}}\]</p>"

    def table(self, table: Table) -> str:
        """Moodle does not have the stylesheet that marks a winner."""
        return super().table(table).replace('<tr class="marked">', '<tr style="background: #dce8f5">')

    def figure(self, figure: Figure) -> str:
        """Moodle may strip SVG."""
        return self.blocks(figure.fallback)


def question_bank(variants: Sequence[Variant], title: str, figures: Sequence[str], **options: Any) -> str:
    """Each question of the template has a category, from which a quiz can draw a variant at random."""
    quiz, chosen = Element("quiz"), Options(**options)
    pages = [(stated(v.solution, **options), v.solution.document(figures=figures, **options)) for v in variants]
    parts = len(variants[0].foresights)
    if any(len(variant.foresights) != parts for variant in variants):
        raise SymbayesError("invalid", "For Moodle, every variant has to ask the same number of questions.")
    for part in range(parts):
        path = "$course$/top/" + printable(title).replace("/", "//") + f"/Question {part + 1}" * (parts > 1)
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for number, (variant, (problem, worked)) in enumerate(zip(variants, pages, strict=True), 1):
            name = f"{printable(title)} {number:03}" + f".{part + 1}" * (parts > 1)
            quiz.append(_question(name, variant, part, (problem, worked), chosen))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _question(name: str, variant: Variant, part: int, pages: tuple[Document, Document], options: Options) -> Element:
    problem, worked = pages

    def html(*blocks: Block) -> str:
        return MoodlePrinter(replace(worked, blocks=blocks), options).whole()

    answer = variant.solution.derivation.answers[part]
    claim, value = answer.claim, answer.claim.exact if answer.claim else None
    if not isinstance(claim, Choice) and (value is None or not value.is_number):
        raise _not_a_number(answer)
    places = 0 if isinstance(claim, Choice) else decimal_places(value, options.digits)
    which = f"Answer only {part_label(answer.question, part).rstrip('.')}. " * (len(variant.foresights) > 1)
    instruction = f"Give a decimal, to {places} places." if places else "Choose one."
    question = Element("question", type="numerical" if places else "multichoice")
    _text(question, "name", name)
    _text(question, "questiontext", html(problem, Paragraph(which + instruction)), html=True)
    _text(question, "generalfeedback", html(*worked.blocks), html=True)
    if isinstance(claim, Choice):
        _add_choices(question, claim)
        return question
    for number, slip in _numbers(value, variant.foresights[part].outcomes, places):
        feedback = html(Paragraph(slip.feedback)) if slip else ""
        added = _add_answer(question, rounded(number, places + 2), slip is None, feedback)
        SubElement(added, "tolerance").text = rounded(Rational(1, 10**places), places)
    return question


def _numbers(right: Expr, outcomes: Sequence[Outcome], places: int) -> Iterator[tuple[Rational, Outcome | None]]:
    """The right value first, since the first match wins, and then each wrong one whose interval overlaps no other."""
    taken: list[Expr] = []
    for value, outcome in [(right, None), *((one.answer, one) for one in outcomes if one.answer is not None)]:
        number = close_fraction(value, places)
        if all(are_apart(number, other, places) for other in taken):
            taken.append(number)
            yield number, outcome


def _add_choices(question: Element, claim: Choice) -> None:
    names = ("yes", "no") if claim.winners in (("yes",), ("no",)) else [score.name for score in claim.scores]
    if len(names) < 2 or not set(claim.winners) <= set(names):
        raise SymbayesError("invalid", "For Moodle, a choice needs its candidates listed. Write a sheet instead.")
    SubElement(question, "single").text = "true"
    for name in names:
        _add_answer(question, escape(printable(name)), name in claim.winners, "").set("format", "html")


def _add_answer(question: Element, text: str, right: bool, feedback: str) -> Element:
    answer = SubElement(question, "answer", fraction="100" if right else "0")
    SubElement(answer, "text").text = text
    _text(answer, "feedback", feedback or ("Correct." if right else ""), html=True)
    return answer


def _text(parent: Element, tag: str, text: str, html: bool = False) -> None:
    element = SubElement(parent, tag, {"format": "html"} if html else {})
    SubElement(element, "text").text = text


def _not_a_number(answer: Answer) -> SymbayesError:
    advice = "Give every symbol a value, or write a sheet in another format."
    return SymbayesError("invalid", f"Moodle takes a number or a choice, which '{answer.question}' lacks. {advice}")
