"""What marking found in one student's work."""

from dataclasses import dataclass
from typing import Literal

from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Problem

Verdict = Literal["correct", "incorrect", "incomplete", "unread"]
Status = Literal["true", "false", "follows", "unread", "prose"]
"""A line that `follows` is false, but right given an earlier slip."""
Phrase = tuple[str | Node, ...]
"""A sentence with formulas in it."""


@dataclass(frozen=True)
class MarkedLine:
    number: int
    text: str
    status: Status
    mistake: str | None = None
    feedback: Phrase = ()
    """Why it is false or was not understood. It gives nothing away."""
    truth: Phrase = ()
    """The true value at this line."""
    remarks: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Marking:
    problem: Problem
    assumed: tuple[Assumption, ...]
    lines: tuple[MarkedLine, ...]
    unanswered: tuple[Node, ...]
    """What is asked and never gets a value."""
    right_answer: bool
    """Whether the work ends with the right answer to every question, however it got there."""
    answers: tuple[Phrase, ...] = ()
    remarks: tuple[Phrase, ...] = ()

    @property
    def first_error(self) -> MarkedLine | None:
        return next((line for line in self.lines if line.status == "false"), None)

    @property
    def verdict(self) -> Verdict:
        if self.first_error:
            return "incorrect"
        if any(line.status == "unread" for line in self.lines):
            return "unread"
        return "incomplete" if self.unanswered else "correct"

    def numbers(self, status: Status) -> list[int]:
        return [line.number for line in self.lines if line.status == status]


@dataclass(frozen=True)
class Mark:
    """One student's row in a marks file."""

    student: tuple[str, ...]
    verdict: Verdict
    feedback: str
    first_error_line: int | None = None
    mistake: str | None = None
    right_answer: bool = False
    line: str = ""
    """The first false line, or else the first that was not understood, as it was typed."""
    needs_a_look: bool = True
    """Whether some of the script was not understood, before any false line."""

    @property
    def name(self) -> str:
        return " ".join(filter(None, self.student))


@dataclass(frozen=True)
class ClassMarks:
    problem: Problem
    student_columns: tuple[str, ...]
    marks: tuple[Mark, ...]
