"""The kinds of claim that learning from a finite set of hypotheses adds."""

from __future__ import annotations

from dataclasses import dataclass

from sympy import Expr

from symbayes.model.argmax import name_of
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import Target
from symbayes.model.methods import PosteriorTable
from symbayes.model.node import Node
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Choice, Claim, Equation, Score
from symbayes.model.terms import Prob, Term
from symbayes.model.verdicts import Verdict


@dataclass(frozen=True)
class EachOf(Claim):
    """One rule, worked for several hypotheses."""

    equations: tuple[Equation, ...]

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return tuple(equation.result for equation in self.equations)


@dataclass(frozen=True)
class Restated(Equation):
    """A target as an argmax or argmin."""


@dataclass(frozen=True)
class Kinship(Claim):
    """How a criterion follows from MAP in a special case. No later step rests on it."""

    lines: tuple[Relation, ...]


@dataclass(frozen=True)
class Selection(Choice):
    """The best hypotheses or labels."""


@dataclass(frozen=True)
class Spread(Claim):
    """The probability of every hypothesis, or of every label."""

    subject: Target
    scores: tuple[Score, ...]
    heading: Term

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        return {"scores": {score.name: exact_string(score.working[-1].value()) for score in self.scores}}


@dataclass(frozen=True)
class WholePosterior(PosteriorTable):
    """A Bayes table that is wanted for all of its rows. Its subject is the first."""

    target: Target

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return tuple(Relation(Prob(row.case, self.subject.given), row.posterior) for row in self.rows)

    def answers(self, subject: Node) -> bool:
        return self.target == subject

    def outcome(self) -> dict[str, object]:
        return {"scores": {name_of(row.case): exact_string(row.posterior.value()) for row in self.rows}}


@dataclass(frozen=True)
class Updates(Claim):
    """The posterior after each observation."""

    subject: Target
    hypotheses: tuple[Event, ...]
    outcomes: tuple[Event, ...]
    beliefs: tuple[tuple[Term, ...], ...]
    """The priors, and then a row for each outcome."""

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        names = list(map(name_of, self.hypotheses))
        rows = [{name: exact_string(p.value()) for name, p in zip(names, row, strict=True)} for row in self.beliefs]
        return {"scores": rows[-1], "posteriors": rows[1:]}


@dataclass(frozen=True)
class OpenChoice(Claim):
    """Two distributions that fit the facts, which are the certificate, have different winners."""

    status = "undetermined"
    subject: Target
    heading: Term
    alternatives: tuple[tuple[Score, ...], ...]
    winners: tuple[tuple[str, ...], ...]

    def answers(self, subject: Node) -> bool:
        return self.subject == subject


@dataclass(frozen=True)
class OpenThrough(Claim):
    """The subject is open because what the step before was about is: a part of it, or a formula that it equals."""

    status = "undetermined"
    subject: Node
    source: Verdict

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        return self.source.outcome() if isinstance(self.subject, Prob) else {}


@dataclass(frozen=True)
class Outranking(Claim):
    """The scores are not all known, but the winner's is above all the others."""

    subject: Target
    winner: str
    bounds: tuple[Relation, ...]
    """A floor for the winner and a ceiling for each other candidate, in the candidates' order."""

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        return {"choice": [self.winner], "scores": {}}


@dataclass(frozen=True)
class Limits(Claim):
    """All that follows about the likelihood of observations that may depend on each other."""

    lines: tuple[Relation, ...]

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return self.lines


def values_of(scores: tuple[Score, ...]) -> list[Expr]:
    return [score.working[-1].value() for score in scores]
