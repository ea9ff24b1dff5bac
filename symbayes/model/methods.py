"""The Bayes table: prior, likelihood, product and posterior for each case."""

from __future__ import annotations

from dataclasses import dataclass

from sympy import Expr

from symbayes.model.events import Event
from symbayes.model.node import Node
from symbayes.model.steps import Claim
from symbayes.model.terms import Prob, Term


@dataclass(frozen=True)
class PosteriorRow(Node):
    case: Event
    prior: Term
    likelihood: Term | None
    """A case whose prior is 0 needs none."""
    product: Term
    posterior: Term


@dataclass(frozen=True)
class PosteriorTable(Claim):
    subject: Prob
    """The posterior of one of the cases."""
    rows: tuple[PosteriorRow, ...]
    total: Term

    @property
    def result(self) -> Term:
        return {row.case: row.posterior for row in self.rows}[self.subject.event]

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    @property
    def exact(self) -> Expr:
        return self.result.value()
