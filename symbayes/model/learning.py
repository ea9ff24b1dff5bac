"""What a problem about a finite set of hypotheses states and asks."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from symbayes.model.argmax import name_of
from symbayes.model.events import Atom, Event, Not, nested
from symbayes.model.facts import Fact, Implies, event_list
from symbayes.model.layout import COMMA, Box, Digits, Fenced, Name, Script, Sign, Words, applied, joined, listed, row
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question
from symbayes.model.space import Logic
from symbayes.model.terms import ONE, ZERO, Pow, Prob, Quantity, Term, integer, product

Criterion = Literal["MAP", "ML", "MDL"]
DATA = Atom("data")
"""The event that the observations are the ones stated, in that order."""
NEXT = "next"
"""The name of the instance that is the next observation."""
_NUMERAL = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Next(Event):
    """The event happens at the observation after the last one stated."""

    family = "learning"
    event: Event

    def layout(self, style: Style) -> Box:
        return row(Sign("next", "prefix"), nested(self.event, style))


@dataclass(frozen=True)
class Length(Quantity):
    """A description length in bits. One that no fact mentions is -log2 of the matching probability."""

    family = "learning"
    event: Event
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        condition = () if self.given is None else (Sign("|", "relation"), self.given.layout(style))
        return applied("L", row(self.event.layout(style), *condition))


@dataclass(frozen=True)
class Run(Node):
    """The same outcome several times in a row."""

    outcome: Event
    count: int = 1

    def layout(self, style: Style) -> Box:
        if self.count != 1:
            return self.counted(style)
        bare = isinstance(self.outcome, Atom) and not self.outcome.variable
        return _value(name_of(self.outcome)) if bare else nested(self.outcome, style)

    def counted(self, style: Style) -> Box:
        return row(Digits(str(self.count)), Words(" "), nested(self.outcome, style))


@dataclass(frozen=True)
class Observed(Fact):
    """Defines DATA. Several of these follow each other."""

    family = "learning"
    runs: tuple[Run, ...]

    def layout(self, style: Style) -> Box:
        counted = any(run.count != 1 for run in self.runs)
        runs = [run.counted(style) if counted else run.layout(style) for run in self.runs]
        return row(Words("We observe "), listed(runs) if counted else joined(COMMA, runs))


@dataclass(frozen=True)
class IndependentTrials(Fact):
    """Given the hypothesis, the observations and the next one are independent; or the data and a new label are."""

    family = "learning"
    about: Literal["observations", "label"] = "observations"

    def layout(self, style: Style) -> Box:
        if self.about == "label":
            return Words("the label is independent of the data given the hypothesis")
        return Words("the observations are independent given the hypothesis")


@dataclass(frozen=True)
class Predicts(Implies):
    """h1(x) = +: if the hypothesis `cause` is true, the instance has the label `effect`.

    Where a problem has several instances, each is a variable whose values are the labels.
    """

    family = "learning"
    effect: Atom
    instance: str = "x"

    def layout(self, style: Style) -> Box:
        hypothesis = Name(self.cause.name) if isinstance(self.cause, Atom) else self.cause.operand(style)
        return row(hypothesis, Fenced(Name(self.instance)), Sign("=", "relation"), _value(self.effect.name))


@dataclass(frozen=True, kw_only=True)
class Target(Quantity):
    """Something learned from data. What is left out here, model/setting.py finds from the facts."""

    family = "learning"
    data: Event | None = None
    among: tuple[Event, ...] = ()
    """The hypotheses."""

    def phrase(self) -> tuple[Box, ...]:
        """What it is, in words."""
        raise NotImplementedError

    def layout(self, style: Style) -> Box:
        return row(*self.phrase())


@dataclass(frozen=True)
class BestHypothesis(Target):
    criterion: Criterion = "MAP"

    def phrase(self) -> tuple[Box, ...]:
        return (Words(f"the {self.criterion} hypothesis"),)

    def layout(self, style: Style) -> Box:
        return Script(Name("h"), Words(self.criterion))


@dataclass(frozen=True)
class Posterior(Target):
    """The posterior probability of every hypothesis."""

    def phrase(self) -> tuple[Box, ...]:
        return (Words("the posterior distribution"),)


@dataclass(frozen=True)
class RunningPosterior(Target):
    def phrase(self) -> tuple[Box, ...]:
        return (Words("the posterior after each observation"),)


@dataclass(frozen=True)
class Labelling(Target):
    instance: str = "x"


@dataclass(frozen=True)
class BestLabel(Labelling):
    """What the Bayes optimal classifier says."""

    def phrase(self) -> tuple[Box, ...]:
        if self.instance == NEXT:
            return (Words("the most probable next observation"),)
        return Words("the most probable classification of "), Name(self.instance)

    def layout(self, style: Style) -> Box:
        return Script(Name("v"), Words("OB"))


@dataclass(frozen=True)
class GibbsLabel(Labelling):
    """The probability of each label, when one hypothesis is drawn from the posterior and asked."""

    def phrase(self) -> tuple[Box, ...]:
        return Words("the Gibbs classification of "), Name(self.instance)


@dataclass(frozen=True)
class MapLabel(Labelling):
    """What the MAP hypothesis says."""

    def phrase(self) -> tuple[Box, ...]:
        return Words("the MAP classification of "), Name(self.instance)

    def layout(self, style: Style) -> Box:
        return row(BestHypothesis().layout(style), Fenced(Name(self.instance)))


@dataclass(frozen=True)
class Learn(Question):
    target: Target = field(default_factory=BestHypothesis)

    @property
    def subject(self) -> Node:
        return self.target

    def layout(self, style: Style) -> Box:
        target = self.target
        among = (Words(" among "), event_list(target.among, style)) if target.among else ()
        data = () if target.data is None else (Words(" given "), target.data.layout(replace(style, conjunction="and")))
        return row(Words("Find "), *target.phrase(), *among, *data, Words("."))


def runs_of(facts: Iterable[Fact]) -> tuple[Run, ...]:
    return tuple(run for fact in facts if isinstance(fact, Observed) for run in fact.runs)


def tally(facts: Iterable[Fact]) -> dict[Event, int]:
    """How often each outcome was observed, in order of first appearance."""
    counts: Counter[Event] = Counter()
    for run in runs_of(facts):
        counts[run.outcome] += run.count
    return {outcome: count for outcome, count in counts.items() if count}


def likelihood_formula(counts: Mapping[Event, int], hypothesis: Event) -> Term:
    """P(data | h) for independent observations."""
    each = ((Prob(outcome, hypothesis), count) for outcome, count in counts.items())
    return product(prob if count == 1 else Pow(prob, integer(count)) for prob, count in each)


class Votes:
    """P(label | h) where h predicts a label outright. It does not say that h is possible."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = tuple(facts)
        self._logic = Logic(fact for fact in facts if not isinstance(fact, Implies))
        self._predicted: dict[Event | None, set[Event]] = defaultdict(set)
        for fact in facts:
            if isinstance(fact, Predicts):
                self._predicted[fact.cause].add(fact.effect)

    def of(self, vote: Prob) -> Term | None:
        predicted = self._predicted.get(vote.given, set())
        if vote.event in predicted:
            return ONE
        axis = self._logic.axis(vote.event)
        return ZERO if any(vote.event == Not(label) or self._logic.axis(label) == axis for label in predicted) else None


def _value(name: str) -> Box:
    return Digits(name) if _NUMERAL.fullmatch(name) else Name(name)
