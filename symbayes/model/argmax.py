"""Formulas that range over candidates: argmax, argmin and sums."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from symbayes.model.events import Atom, Event
from symbayes.model.layout import Box, Fenced, Name, Script, Sign, row
from symbayes.model.node import Node, Style
from symbayes.model.terms import Add, Quantity, Term, total

Sense = Literal["argmax", "argmin"]


@dataclass(frozen=True)
class Bound(Event):
    """The letter that stands for each candidate in turn."""

    name: str

    def layout(self, style: Style) -> Box:
        return Name(self.name)

    def operand(self, style: Style) -> Box:
        return self.layout(style)


H, V = Bound("h"), Bound("v")
"""Each hypothesis, and each label."""


@dataclass(frozen=True)
class Candidates(Node):
    """h ∈ H, with the members of H."""

    letter: Bound
    name: str
    members: tuple[Event, ...]

    def layout(self, style: Style) -> Box:
        return row(self.letter.layout(style), Sign("∈", "relation"), Name(self.name))

    def instances(self, formula: Term) -> list[Term]:
        """The formula for each member, with any sum in it written out."""
        return [written_out(formula.rewrite({self.letter: member}.get)) for member in self.members]  # type: ignore[arg-type]


@dataclass(frozen=True)
class Best(Quantity):
    """The candidates at which the score is greatest, or least."""

    sense: Sense
    over: Candidates
    score: Term

    def layout(self, style: Style) -> Box:
        return _operator(self.sense, self.over, self.score, style)


@dataclass(frozen=True)
class SumOver(Quantity):
    over: Candidates
    term: Term

    def layout(self, style: Style) -> Box:
        return _operator("Σ", self.over, self.term, style)


def written_out(formula: Term) -> Term:
    return formula.rewrite(lambda node: total(node.over.instances(node.term)) if isinstance(node, SumOver) else None)


def name_of(candidate: Event) -> str:
    """What a candidate is called in a choice: h1, or "not h1"."""
    if isinstance(candidate, Atom):
        return candidate.name
    return candidate.notation(Style(bare=tuple(atom.variable for atom in candidate.find(Atom))))


def _operator(sign: str, over: Candidates, body: Term, style: Style) -> Box:
    operand = Fenced(body.layout(style)) if isinstance(body, Add) else body.layout(style)
    return row(Script(Sign(sign, "function"), over.layout(style), limits=True), operand)
