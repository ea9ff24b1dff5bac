"""A table of examples, and what may be asked of it by counting: frequencies and naive Bayes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_, or_
from typing import Literal

from sympy import Expr

from symbayes.model.events import And, Atom, Event, Not, Or, all_of
from symbayes.model.facts import Fact, Independent, Variable
from symbayes.model.layout import COMMA, Box, Name, Sign, Words, applied, joined, listed, row
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question
from symbayes.model.steps import Choice, Claim
from symbayes.model.terms import ONE, Prob, Quantity, Term

EMPTY = "-"


@dataclass(frozen=True)
class Column(Variable):
    """One column of the table. Its values are in the order in which they first occur."""

    family = "tables"
    cells: str
    """For each row, the index of its value in hexadecimal, all to one width. An empty cell is that many dashes."""
    empty_lines: tuple[int, ...] = field(default=(), compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What a user should know about how the column was read."""

    @staticmethod
    def codes_for(count: int) -> list[str]:
        width = len(f"{count - 1:x}")
        return [f"{index:0{width}x}" for index in range(count)]

    @cached_property
    def entries(self) -> list[str]:
        """The value in each row, or "" if the cell is empty."""
        codes = self.codes_for(len(self.values))
        width = len(codes[0])
        meaning = dict(zip(codes, self.values, strict=True)) | {EMPTY * width: ""}
        cells = self.cells if width == 1 else (self.cells[at : at + width] for at in range(0, len(self.cells), width))
        return [meaning[cell] for cell in cells]


@dataclass(frozen=True)
class ClassColumn(Fact):
    """Names the column to predict, which is otherwise the last."""

    family = "tables"
    name: str

    def layout(self, style: Style) -> Box:
        return row(Words("The class is "), Name(self.name))


@dataclass(frozen=True)
class IgnoredColumns(Fact):
    """Columns that are not attributes, such as a serial number."""

    family = "tables"
    names: tuple[str, ...]

    def layout(self, style: Style) -> Box:
        return row(Words("Ignore "), listed(map(Name, self.names)))


class Examples:
    """The table that a problem's facts hold. A set of rows is the bits of an integer."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = tuple(facts)
        self.columns = {fact.name: fact for fact in facts if isinstance(fact, Column)}
        ignored = {name for fact in facts if isinstance(fact, IgnoredColumns) for name in fact.names}
        kept = [column for column in self.columns.values() if column.name not in ignored]
        named = [fact.name for fact in facts if isinstance(fact, ClassColumn)]
        self.target = self.columns[named[0]] if named else kept[-1]
        self.attributes = tuple(column for column in kept if column is not self.target)
        self.size = len(self.target.entries)
        self._masks: dict[Event | None, int] = {None: (1 << self.size) - 1}

    def rows(self, event: Event | None = None) -> int:
        """The rows in which the event happens. ValueError if the table cannot say."""
        match event:
            case Not(inner):
                return self.rows() & ~self.rows(inner)
            case And(parts):
                return reduce(and_, map(self.rows, parts))
            case Or(parts):
                return reduce(or_, map(self.rows, parts))
            case Atom(value, name) if event not in self._masks:
                column = self.columns[name]
                if len(column.entries) != self.size or EMPTY in column.cells or value not in column.values:
                    raise ValueError(f"the table does not say in which rows {event}")
                self._masks[event] = int("".join(["1" if entry == value else "0" for entry in column.entries]), 2)
        return self._masks[event]

    def count(self, *events: Event | None) -> int:
        """The number of rows in which all of the events happen."""
        return reduce(and_, map(self.rows, events), self.rows()).bit_count()

    def independence(self, evidence: Sequence[Atom]) -> Independent | None:
        """What naive Bayes takes for granted about these attributes. One attribute needs nothing."""
        attributes = tuple(Atom(seen.variable) for seen in evidence)
        return Independent(attributes, Atom(self.target.name)) if len(attributes) > 1 else None


@dataclass(frozen=True)
class RowCount(Quantity):
    """The number of rows in which an event happens, or of all rows."""

    event: Event | None = None

    def layout(self, style: Style) -> Box:
        return Name("n") if self.event is None else applied("n", self.event.layout(style))


@dataclass(frozen=True)
class Smoothing(Node):
    """Imaginary rows added to each likelihood: `weight` for each value, or for the m-estimate `weight` in all."""

    method: Literal["laplace", "m-estimate"]
    weight: Term = ONE
    share: Term | None = None
    """The m-estimate's p. By default all values of an attribute share alike."""

    def layout(self, style: Style) -> Box:
        equals = Sign("=", "relation")
        if self.method == "laplace":
            weight = (Words(" with "), Name("k"), equals, self.weight.layout(style)) if self.weight != ONE else ()
            return row(Words("Laplace smoothing"), *weight)
        share = (COMMA, Name("p"), equals, self.share.layout(style)) if self.share else ()
        return row(Words("the m-estimate with "), Name("m"), equals, self.weight.layout(style), *share)


@dataclass(frozen=True)
class NaiveBayes(Node):
    """The classifier applied to one instance. With `label` it stands for the probability that it gives that class."""

    evidence: tuple[Atom, ...]
    smoothing: Smoothing | None = None
    label: Atom | None = None

    def layout(self, style: Style) -> Box:
        instance = joined(COMMA, (seen.layout(style) for seen in self.evidence))
        asked = self.posterior.layout(style) if self.label else instance
        smoothing = (Words(" with "), self.smoothing.layout(style)) if self.smoothing else ()
        return row(asked, Words(" by naive Bayes"), *smoothing)

    @property
    def posterior(self) -> Prob:
        assert self.label is not None
        return Prob(self.label, all_of(*self.evidence))


@dataclass(frozen=True)
class ApplyNaiveBayes(Question):
    family = "tables"
    classifier: NaiveBayes

    @property
    def subject(self) -> Node:
        return self.classifier

    def layout(self, style: Style) -> Box:
        return row(Words("Find " if self.classifier.label else "Classify "), self.classifier.layout(style), Words("."))


@dataclass(frozen=True)
class CountedFactors(Claim):
    """The numbers that naive Bayes multiplies, each written as the counts that it comes from."""

    classifier: NaiveBayes
    classes: tuple[Atom, ...]
    priors: tuple[Term, ...]
    likelihoods: tuple[tuple[Term, ...], ...]
    """For each piece of evidence, its likelihood in each class."""


@dataclass(frozen=True)
class ClassScores(Choice):
    """For each class its prior times its likelihoods, and the classes for which that is greatest."""


@dataclass(frozen=True)
class Normalised(Claim):
    """A class's share of the naive Bayes scores, as a chain of equal terms."""

    classifier: NaiveBayes
    working: tuple[Term, ...]

    def answers(self, subject: Node) -> bool:
        return subject == self.classifier

    @property
    def exact(self) -> Expr:
        return self.working[-1].value()


@dataclass(frozen=True)
class NoRows(Claim):
    """No row meets the condition, so there is no frequency under it."""

    status = "undefined"
    condition: Event

    def answers(self, subject: Node) -> bool:
        return any(probability.given == self.condition for probability in subject.find(Prob))
