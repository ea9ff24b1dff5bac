"""A marking report, as a document and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from symbayes.model.facts import Relation
from symbayes.model.node import Node, Style
from symbayes.model.report import MarkedLine, Marking, Phrase
from symbayes.model.spelling import exact_string
from symbayes.model.terms import Term
from symbayes.render.document import Block, Document, Item, Outline, Paragraph, Strong, Table, Text, Verbatim, separated
from symbayes.render.numbers import approximately
from symbayes.render.options import Options

SCHEMA = 1
_MARKS = {"true": "true", "false": "false", "follows": "follows", "unread": "unread", "prose": ""}


def without_answers(marking: Marking) -> Marking:
    """With hints only."""
    return replace(marking, lines=tuple(replace(line, truth=()) for line in marking.lines), answers=())


def compose_report(marking: Marking, options: Options) -> Document:
    rows = [line for line in marking.lines if line.text.strip()]
    table = Table(
        ("Line", "Mark", "Work"),
        tuple((str(line.number), _MARKS[line.status], Verbatim(line.text.strip())) for line in rows),
        frozenset(index for index, line in enumerate(rows) if line.status == "false"),
    )
    blocks = (*_setting(marking), table, Paragraph(_verdict(marking), role="result"), *_findings(marking, options))
    return Document(blocks, marking.problem.style, "Marking")


def report_json(marking: Marking) -> dict[str, Any]:
    style, error = marking.problem.style, marking.first_error
    return {
        "schema": SCHEMA,
        "verdict": marking.verdict,
        "first_error_line": error.number if error else None,
        "mistake": error.mistake if error else None,
        "feedback": feedback(marking),
        "right_answer": marking.right_answer,
        "answers": [in_words(answer, style) for answer in marking.answers],
        "remarks": [in_words(remark, style) for remark in marking.remarks],
        "reading": str(marking.problem),
        "assumptions": [assumption.sentence(style) for assumption in marking.assumed],
        "lines": [_line_json(line, style) for line in marking.lines],
    }


def feedback(marking: Marking) -> str:
    """What a teacher can send as it is."""
    style = marking.problem.style
    first = marking.first_error or next((line for line in marking.lines if line.status == "unread"), None)
    if first is None:
        return in_words(_verdict(marking), style)
    parts = [(f"Line {first.number}: ", *first.feedback), _truth(first), _following(marking), _cancelling(marking)]
    return " ".join(in_words(part, style) for part in parts if part)


def in_words(phrase: Phrase, style: Style) -> str:
    return "".join(part.notation(style) if isinstance(part, Node) else part for part in phrase)


def _line_json(line: MarkedLine, style: Style) -> dict[str, Any]:
    truth = line.truth[0] if line.truth else None
    truth = truth.right if isinstance(truth, Relation) else truth
    return {
        "line": line.number,
        "text": line.text,
        "status": line.status,
        "mistake": line.mistake,
        "feedback": in_words(line.feedback, style) or None,
        "true_value": exact_string(truth.value()) if isinstance(truth, Term) else truth,
        "remarks": [in_words(remark, style) for remark in line.remarks],
    }


def _setting(marking: Marking) -> Iterator[Block]:
    problem = marking.problem
    if problem.from_english:
        yield Paragraph("The problem is read as follows.")
        yield Outline(tuple(map(Item, (*problem.meanings, *problem.facts, *problem.questions))))
    if marking.assumed:
        yield Paragraph(separated("; ", (one.sentence(problem.style) for one in marking.assumed)), "Assuming")


def _verdict(marking: Marking) -> Phrase:
    if error := marking.first_error:
        return (f"Incorrect: the first false line is line {error.number}.",)
    if marking.verdict == "unread":
        return (
            f"A teacher must look: no line is false, but {_lines(marking.numbers('unread'))} could not be checked.",
        )
    if marking.verdict == "incomplete":
        return ("Incomplete: nothing is false, but the work does not reach ", *_listed(marking.unanswered), ".")
    return ("Correct.",)


def _findings(marking: Marking, options: Options) -> Iterator[Block]:
    for line in marking.lines:
        if line.status in ("false", "unread"):
            name: Text = (Strong(line.mistake.replace("-", " ").capitalize() + "."), " ") if line.mistake else ()
            value = [approximately(one.right, options.digits) for one in line.truth if isinstance(one, Relation)]
            truth: Text = (" ", *_truth(line)[:-1], *value, ".") if line.truth else ()
            yield Paragraph((name, line.feedback, truth), f"Line {line.number}")
        yield from (Paragraph(remark, f"Remark on line {line.number}") for remark in line.remarks)
    yield from (Paragraph(phrase) for phrase in (_following(marking), _cancelling(marking)) if phrase)
    yield from (Paragraph(remark, "Remark") for remark in marking.remarks)
    if marking.answers and marking.verdict != "correct" and not marking.right_answer:
        yield Paragraph(separated("; ", marking.answers), "Answer")


def _truth(line: MarkedLine) -> Phrase:
    if not line.truth:
        return ()
    return ("In fact " if isinstance(line.truth[0], Relation) else "The right one is ", *line.truth, ".")


def _following(marking: Marking) -> Phrase:
    numbers = marking.numbers("follows")
    verb = "follows" if len(numbers) == 1 else "follow"
    return (f"{_lines(numbers).capitalize()} {verb} through from an earlier slip.",) if numbers else ()


def _cancelling(marking: Marking) -> Phrase:
    lucky = marking.right_answer and marking.verdict == "incorrect" and bool(marking.answers)
    return ("The final answer is right, but the work does not justify it.",) if lucky else ()


def _lines(numbers: list[int]) -> str:
    return ("line " if len(numbers) == 1 else "lines ") + "".join(map(str, _listed(tuple(map(str, numbers)))))


def _listed(parts: Phrase) -> Phrase:
    signs = [*[", "] * (len(parts) - 2), " and "][: len(parts) - 1]
    return tuple(piece for part, sign in zip(parts, [*signs, ""], strict=True) for piece in (part, sign) if piece)
