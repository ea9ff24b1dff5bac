"""The checked values that a figure shows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from symbayes.model.events import Event
from symbayes.model.terms import Prob, Term
from symbayes.model.trees import DecisionTree

Mark = Literal["asked", "given", "other"]
"""Whether some outcomes lie in the question's event and condition, only in its condition, or in neither."""


@dataclass(frozen=True)
class Branch:
    event: Event
    probability: Term
    """Given the branches that lead to it."""
    joint: Term
    """Of the whole path to its end."""
    mark: Mark
    children: tuple[Branch, ...] = ()


@dataclass(frozen=True)
class ProbabilityTree:
    asked: Prob
    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class TwoWayTable:
    asked: Prob
    rows: tuple[Event, ...]
    columns: tuple[Event, ...]
    cells: tuple[tuple[Term, ...], ...]
    """Joint probabilities or counts. Each row ends with its total, and the last row holds the totals of the columns."""
    marks: tuple[tuple[Mark, ...], ...]
    population: int | None = None
    """If the cells are expected counts, out of how many."""


@dataclass(frozen=True)
class BeliefUpdate:
    evidence: Event
    cases: tuple[Event, ...]
    priors: tuple[Term, ...]
    posteriors: tuple[Term, ...]


@dataclass(frozen=True)
class NetworkGraph:
    parents: Mapping[str, tuple[str, ...]]
    marks: Mapping[str, Mark]
    partial: bool = False
    """Whether it holds only the question's variables and their ancestors."""


Chart = ProbabilityTree | TwoWayTable | BeliefUpdate | NetworkGraph | DecisionTree
