"""An argument about cells: name the regions of the Venn diagram, write the facts in them, and add those lines up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.node import Node
from symbayes.model.terms import ONE, Label, Term
from symbayes.model.unknowns import Finding

Reason = Literal["fact", "independence", "possible", "total", "sum", "squeeze"]
"""A premise; one product that an independence gives; a premise's condition is possible; the cells add up to 1; a
weighted sum of earlier lines, in which a cell may be dropped since none is negative; two opposite inequalities."""


@dataclass(frozen=True)
class Translation(Node):
    """A relation between probabilities, and how it becomes linear in the cells."""

    relation: Relation
    factor: Term = ONE
    """What both sides are multiplied by, to clear the denominators."""
    using: tuple[Relation, ...] = ()
    """The known values that are put in."""


@dataclass(frozen=True)
class Multiple(Node):
    line: int
    """Counted from 0."""
    times: Term = ONE


@dataclass(frozen=True)
class CellLine(Node):
    relation: Relation
    reason: Reason
    source: Translation | None = None
    """The premise that the line restates. For a sum or a squeeze, what it concludes, if anything."""
    parts: tuple[Multiple, ...] = ()
    drops_cells: bool = True
    """Whether a sum that is an inequality may use that no cell is negative."""

    @property
    def is_derived(self) -> bool:
        return self.reason in ("sum", "squeeze")


@dataclass(frozen=True)
class CellArgument(Finding):
    letter: str
    """The cells are called by this letter and their number. The names mean nothing outside the step."""
    cells: tuple[Event, ...]
    lines: tuple[CellLine, ...]

    @property
    def names(self) -> tuple[Label, ...]:
        return cell_names(self.letter, len(self.cells))

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return tuple(line.source.relation for line in self.lines if line.is_derived and line.source)


def cell_names(letter: str, count: int) -> tuple[Label, ...]:
    return tuple(Label(f"{letter}{number}") for number in range(1, count + 1))
