"""Claims about unknowns: naming one, the values that it can have, and arguing by cases."""

from __future__ import annotations

from dataclasses import dataclass

from sympy import Expr

from symbayes.model.facts import Fact, Relation
from symbayes.model.layout import COMMA, Box, Fenced, Sign, joined, row
from symbayes.model.node import Node, Style
from symbayes.model.steps import Claim, Step
from symbayes.model.terms import Prob, Sym, Term


@dataclass(frozen=True)
class OneOf(Fact):
    """The term has one of these values. With none, it is a contradiction."""

    term: Term
    values: tuple[Term, ...]

    def layout(self, style: Style) -> Box:
        values = joined(COMMA, (value.layout(style) for value in self.values))
        return row(self.term.layout(style), Sign("∈", "relation"), Fenced(values, "{", "}"))


def one_of(term: Term, values: tuple[Term, ...]) -> Fact:
    return Relation(term, values[0]) if len(values) == 1 else OneOf(term, values)


@dataclass(frozen=True)
class Finding(Claim):
    """A claim that answers a question if its last conclusion gives the value asked for."""

    @property
    def result(self) -> Relation | None:
        last = self.conclusions[-1] if self.conclusions else None
        return last if isinstance(last, Relation) and values_in(last, last.left) else None

    def answers(self, subject: Node) -> bool:
        return self.result is not None and self.result.left == subject

    @property
    def exact(self) -> Expr | None:
        return self.result and self.result.right.value()


@dataclass(frozen=True)
class Naming(Claim):
    """A new symbol for a probability that is not known yet."""

    symbol: Sym
    probability: Prob

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return (Relation(self.probability, self.symbol),)


@dataclass(frozen=True)
class Constraint(Finding):
    """Equations that the symbols have to satisfy, the last of which is the result."""

    lines: tuple[Relation, ...]

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return self.lines[-1:]


@dataclass(frozen=True)
class Case(Node):
    """What follows if an unknown has this value."""

    value: Term
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Roots(Finding):
    """Every real root of a polynomial equation is kept, or is shown to clash with the facts."""

    unknown: Sym
    equation: Relation
    kept: tuple[Term, ...]
    rejected: tuple[Case, ...] = ()

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return (one_of(self.unknown, self.kept),)


@dataclass(frozen=True)
class ByCases(Finding):
    """The values that a term takes as an unknown takes each of its own."""

    unknown: Sym
    cases: tuple[Case, ...]
    term: Term
    values: tuple[Term, ...]

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return (one_of(self.term, self.values),)


def values_in(fact: Fact, term: Term) -> tuple[Term, ...] | None:
    """The values that the fact leaves for the term, if it is about that."""
    if isinstance(fact, OneOf) and fact.term == term:
        return fact.values
    if isinstance(fact, Relation) and fact.left == term and fact.comparison == "=" and fact.right.is_closed:
        return (fact.right,)
    return None
