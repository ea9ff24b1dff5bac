"""Bayesian networks: their tables, the questions peculiar to them, and what the steps of an elimination claim."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from symbayes.model.argmax import Bound
from symbayes.model.events import Atom, Event, all_of
from symbayes.model.facts import Edge, Fact, Independent, Relation
from symbayes.model.graph import Family, Graph, Slice, requirements
from symbayes.model.layout import Box, Name, Words, listed, row
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question
from symbayes.model.steps import Choice, Claim
from symbayes.model.terms import Div, Num, Prob, Term

IS_A_NETWORK = "the facts are a Bayesian network"


@dataclass(frozen=True)
class IsNetwork(Fact):
    """Every variable is a node. Its parents are given by the edges, or if there are none by its table."""

    family = "networks"

    def layout(self, style: Style) -> Box:
        return Words(IS_A_NETWORK[0].upper() + IS_A_NETWORK[1:])


@dataclass(frozen=True)
class ConditionalTable(Node):
    """A row for each combination of the parents' values, the last parent changing fastest.

    A row has a number for each value, with spaces between: "0.25 0.75" or "1/3 2/3".
    """

    variable: str
    values: tuple[str, ...]
    parents: tuple[str, ...]
    rows: tuple[str, ...]


@dataclass(frozen=True)
class Network(Fact):
    """A whole network, as a file gives it. A row does not say that its condition is possible."""

    family = "networks"
    tables: tuple[ConditionalTable, ...]
    rescaled_lines: tuple[int, ...] = field(default=(), compare=False)
    """Where the file has a row that missed 1 and was divided by its sum."""

    def __hash__(self) -> int:
        return len(self.tables)  # every check of an answer hashes it, and a problem has only one

    @cached_property
    def graph(self) -> Graph:
        """ValueError unless the tables are full, their rows sum to 1 and there is no cycle."""
        entry = cache(_entry)
        families = [
            Family(
                table.variable,
                tuple(Atom(value, table.variable) for value in table.values),
                table.parents,
                tuple(tuple(map(entry, numbers.split())) for numbers in table.rows),
            )
            for table in self.tables
        ]
        return Graph(families)

    def notation(self, style: Style) -> str:
        edges = (Edge(parent, table.variable) for table in self.tables for parent in table.parents)
        return "\n".join(fact.notation(style) for fact in (IsNetwork(), *edges, *self._entries()))

    def _entries(self) -> Iterator[Relation]:
        for table in self.tables:
            family = self.graph[table.variable]
            conditions = itertools.product(*(self.graph[parent].cases for parent in table.parents))
            for condition, numbers in zip(conditions, family.rows, strict=True):
                given = all_of(*condition) if condition else None
                yield from map(Relation, (Prob(case, given) for case in family.cases), numbers)


def _entry(text: str) -> Term:
    top, _, bottom = text.partition("/")
    return Div(Num(top), Num(bottom)) if bottom else Num(top)


@dataclass(frozen=True)
class Explain(Question):
    """The likeliest joint values of these variables, or if none is named of all that the evidence leaves open."""

    family = "networks"
    variables: tuple[str, ...] = ()
    given: Event | None = None

    @property
    def subject(self) -> Node:
        return LikeliestValues(self.variables, self.given)

    def layout(self, style: Style) -> Box:
        return row(Words("Find "), self.subject.layout(style), Words("."))


@dataclass(frozen=True)
class LikeliestValues(Node):
    variables: tuple[str, ...]
    given: Event | None

    @property
    def score(self) -> Term:
        """The formula for a candidate's score."""
        return Prob(all_of(Bound("case"), self.given))

    def variables_in(self, graph: Graph) -> tuple[str, ...]:
        if self.variables:
            return self.variables
        evidence = (part for part in requirements(self.given) if len(graph.variables(part)) == 1)
        fixed = Slice(graph, evidence).fixed
        return tuple(name for name in graph.ancestry(graph.families) if name not in fixed)

    def layout(self, style: Style) -> Box:
        given = () if self.given is None else (Words(" given "), self.given.layout(style))
        if not self.variables:
            return row(Words("the most probable explanation"), *given)
        opening = "the most probable values of " if self.variables[1:] else "the most probable value of "
        return row(Words(opening), listed(map(Name, self.variables)), *given)


@dataclass(frozen=True)
class Factorisation(Claim):
    """The joint distribution of these variables is the product of their tables, since no parent is left out."""

    variables: tuple[str, ...]


@dataclass(frozen=True)
class Stage(Node):
    """Multiplies some factors and takes one variable out, which gives a new factor over `scope`.

    Factors are numbered from 0: first the tables of the factorisation, and then the result of each stage.
    """

    variable: str
    inputs: tuple[int, ...]
    scope: tuple[str, ...]


@dataclass(frozen=True)
class Elimination(Claim):
    """With the evidence put in, the sums of the last factorisation can be done in these stages, leaving `kept`."""

    evidence: tuple[Event, ...]
    """Each is about one variable."""
    kept: tuple[str, ...]
    stages: tuple[Stage, ...]
    cancelled: tuple[int, ...] = ()
    """Tables whose product sums to a constant above 0, so that a conditional probability does not need them."""

    def leftovers(self, tables: int) -> list[int]:
        """The factors that no stage uses, after a factorisation into so many tables."""
        used = {index for stage in self.stages for index in stage.inputs}.union(self.cancelled)
        return [index for index in range(tables + len(self.stages)) if index not in used]


@dataclass(frozen=True)
class Maximisation(Elimination):
    """The same with maxima in place of sums."""


@dataclass(frozen=True)
class FactorEntry(Node):
    working: Term
    value: Term


@dataclass(frozen=True)
class FactorTables(Node):
    """Every entry of every stage's factor, in the order of Slice.worlds."""

    stages: tuple[tuple[FactorEntry, ...], ...]


@dataclass(frozen=True)
class Explanation(Choice):
    """Each score is the joint probability of the evidence and one of `cases`."""

    cases: tuple[Event, ...] = ()
    ties: int = 1
    """How many winners there are. Where there are very many, not all are listed."""

    def outcome(self) -> dict[str, object]:
        return {**super().outcome(), "ties": self.ties}


@dataclass(frozen=True)
class Separation(Node):
    """Groups of variables, one for each independent event, such that no table mentions two groups."""

    sides: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class OpenPath(Claim):
    """A path that the condition does not block, so the edges alone allow both dependence and independence."""

    status = "undetermined"
    subject: Independent
    path: tuple[str, ...]

    def answers(self, subject: Node) -> bool:
        return self.subject == subject
