"""A problem as it is put to a student: notation typeset, and English in the author's own words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from symbayes.errors import Span, SymbayesError
from symbayes.model.facts import Statement, Variable
from symbayes.model.problem import Problem
from symbayes.model.questions import Question
from symbayes.model.terms import Prob
from symbayes.read.parsing import dialects_for
from symbayes.read.problem import read_notation
from symbayes.read.statements import Sentence, sentences
from symbayes.read.text import masked
from symbayes.render import Options
from symbayes.render.compose import compose_problem
from symbayes.render.document import Document, Heading, Paragraph, Text, separated
from symbayes.render.styling import chosen_style
from symbayes.solution import Solution

_COMMENT = re.compile(r"^ *#.*\n?|(?<= )#(?![0-9]).*", re.MULTILINE)
_NEW_PARAGRAPH = re.compile(r"\n *\n|\n(?= *\(?(?:[a-h]|[ivx]{1,4})\) )")
_MATHEMATICS = re.compile(r"(?<!\\)\$([^\s$](?:[^$]*[^\s$\\])?)\$(?![0-9])|\\\((.+?)\\\)")
_TEX_ESCAPE = re.compile(r"\\([%$&#_])")


def stated(solution: Solution, **options: Any) -> Document:
    problem, chosen = solution.derivation.problem, Options(**options)
    if not is_worded(problem):
        return compose_problem(solution.derivation, chosen)
    return Document(tuple(_paragraphs(problem)), chosen_style(problem.style, chosen), "Problem")


def stated_and_solved(
    solution: Solution, figures: Sequence[str] = (), slides: bool = False, **options: Any
) -> Document:
    """English is restated as givens, since that shows how it was read. Notation need not be."""
    worked = solution.document(figures=figures, restate=is_worded(solution.derivation.problem), **options)
    problem = stated(solution, **options)
    opening = (Heading("Problem"), problem, Heading("Solution")) if slides else (problem, Paragraph((), "Solution"))
    return replace(worked, blocks=(*opening, *worked.blocks))


def is_worded(problem: Problem) -> bool:
    """Whether any of it is English, even a sentence that only sets the scene."""
    found, meanings = _sentences(problem), {meaning.span for meaning in problem.meanings}
    like_meanings = {part.span for one in found for part in one.statements if part.tree.data == "meaning"}
    return any(one.failure for one in found) or not like_meanings <= meanings


def _statements(problem: Problem) -> tuple[Statement, ...]:
    return (*problem.meanings, *problem.facts, *problem.questions)


def _sentences(problem: Problem) -> list[Sentence]:
    from_files = tuple(fact for fact in problem.facts if isinstance(fact, Variable) and fact.span is None)
    return _parsed(problem.source, from_files)


@lru_cache(maxsize=256)
def _parsed(source: str, verbatim: tuple[Variable, ...]) -> list[Sentence]:
    """Remembered, because a variant is stated on the sheet and again in the key."""
    hidden = masked(source, verbatim)
    return sentences(source, hidden, dialects_for(hidden))


def _paragraphs(problem: Problem) -> Iterator[Paragraph]:
    notation = {parsed.span for sentence in _sentences(problem) for parsed in sentence.statements}
    typeset: dict[Span, list[Statement]] = {}
    for one in _statements(problem):
        if one.span is not None and one.span in notation:
            typeset.setdefault(one.span, []).append(one)
    parts: list[Text] = []
    position = 0
    for span in [*sorted(typeset, key=lambda span: span.start), Span(len(problem.source), len(problem.source))]:
        words = _COMMENT.sub("", problem.source[position : span.start])
        if position:  # after notation, the end of a line may be all that ends the statement
            words = re.sub(r"^([.; ]*)\n", r"\1\n\n", words.lstrip("$"))
        if parts and isinstance(parts[-1], Question):
            words = words.removeprefix(".")
        first, *others = _NEW_PARAGRAPH.split(words.rstrip("$") if span in typeset else words)
        parts += _prose(first)
        for paragraph in others:
            yield from _paragraph(parts)
            parts = list(_prose(paragraph))
        parts += separated(", ", typeset.get(span, ()))
        position = span.end
    yield from _paragraph(parts)


def _prose(words: str) -> Iterator[Text]:
    words, position = re.sub(r"\s+", " ", words), 0
    for found in _MATHEMATICS.finditer(words):
        if formula := _formula(found[1] or found[2]):
            yield from (_TEX_ESCAPE.sub(r"\1", words[position : found.start()]), formula)
            position = found.end()
    yield _TEX_ESCAPE.sub(r"\1", words[position:])


def _formula(tex: str) -> Text:
    """What stands between dollars in a sentence, if it is a fact, a term or an event."""
    for frame in ("{}", "Find {}.", "Find P({})."):
        source = frame.format(tex)
        with suppress(SymbayesError):
            read = read_notation(source, Span(0, len(source)))
            if read and (nodes := read.facts or [question.subject for question in read.questions]):
                return nodes[0].event if "P(" in frame and isinstance(nodes[0], Prob) else separated(", ", nodes)
    return ()


def _paragraph(parts: list[Text]) -> Iterator[Paragraph]:
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    if any(part != "" for part in parts):
        yield Paragraph(tuple(parts))
