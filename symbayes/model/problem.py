"""A whole problem, as it was read."""

from __future__ import annotations

from dataclasses import dataclass, field

from symbayes.model.events import Event
from symbayes.model.facts import Fact, Statement
from symbayes.model.layout import Box, Words, row
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question


@dataclass(frozen=True)
class Meaning(Statement):
    """An event in words."""

    event: Event
    words: str

    def layout(self, style: Style) -> Box:
        return row(self.event.layout(style), Words(f": {_one_line(self.words)}"))


@dataclass(frozen=True)
class Assumption(Node):
    """Something taken that the text does not state. The kernel treats its facts as given."""

    words: str
    facts: tuple[Fact, ...] = ()

    def sentence(self, style: Style) -> str:
        """The words, and beside them the facts, so that nothing is assumed unseen."""
        stated = "; ".join(fact.notation(style) for fact in self.facts)
        return f"{self.words} ({stated})" if self.words and stated else self.words or stated


@dataclass(frozen=True)
class Problem(Node):
    facts: tuple[Fact, ...] = ()
    questions: tuple[Question, ...] = ()
    meanings: tuple[Meaning, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    """What the reading itself took for granted. Those that the solver takes are in each Answer."""
    doubts: tuple[str, ...] = ()
    """Why a reading of English is only plausible."""
    style: Style = field(default_factory=Style)
    source: str = field(default="", compare=False, repr=False)
    """The text that the spans refer to."""
    from_english: bool = field(default=False, compare=False)

    @property
    def all_facts(self) -> tuple[Fact, ...]:
        return (*self.facts, *(fact for assumption in self.assumptions for fact in assumption.facts))

    def notation(self, style: Style) -> str:
        """The problem as notation that reads back, with doubts and assumptions as comments."""
        lines = [f"# Doubt: {_one_line(doubt)}" for doubt in self.doubts]
        lines += [statement.notation(style) for statement in (*self.meanings, *self.facts)]
        for assumption in self.assumptions:
            lines += [
                f"# Assuming: {_one_line(assumption.words)}",
                *(fact.notation(style) for fact in assumption.facts),
            ]
        lines += [f"{question.label} {question.notation(style)}".strip() for question in self.questions]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.notation(self.style)


def _one_line(words: str) -> str:
    return " ".join(words.split())
