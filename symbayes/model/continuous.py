"""What a problem about named distributions and their parameters states, asks and concludes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from sympy import Expr

from symbayes.model.distributions import NamedDistribution
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.layout import COMMA, TIMES, Box, Fenced, Name, Script, Sign, Words, applied, joined, row
from symbayes.model.node import Node, Style
from symbayes.model.questions import Question
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Claim, Status
from symbayes.model.terms import ONE, Quantity, Sym, Term, total

_EQUALS, _GIVEN = Sign("=", "relation"), Sign("|", "relation")


@dataclass(frozen=True)
class Distributed(Fact):
    """X ~ Binomial(10, theta). A symbol among the parameters may have a distribution too: its prior."""

    family = "continuous"
    name: str
    distribution: NamedDistribution

    def layout(self, style: Style) -> Box:
        return row(Name(self.name), Sign("~", "relation"), self.distribution.layout(style))


@dataclass(frozen=True)
class FlatPrior(Fact):
    """No value of the parameter is likelier than another beforehand."""

    family = "continuous"
    name: str

    def layout(self, style: Style) -> Box:
        return row(Name(self.name), Words(" has a flat prior"))


@dataclass(frozen=True)
class Measurements(Fact):
    """Says what `data` stands for. Reading writes the event into the questions, so no finished problem holds this."""

    event: Event


@dataclass(frozen=True)
class Measured(Event):
    """Says what value or values a variable takes."""

    family = "continuous"
    name: str


@dataclass(frozen=True)
class Sample(Measured):
    """One observation of the variable, or several in this order: each value with how many times it comes in a row."""

    runs: tuple[tuple[Term, Term], ...]

    @property
    def size(self) -> Term:
        return total(times for _, times in self.runs)

    @property
    def single(self) -> Term | None:
        """The value, if there is only one observation."""
        return self.runs[0][0] if self.size == ONE else None

    def layout(self, style: Style) -> Box:
        def run(value: Term, times: Term) -> Box:
            repeats = () if times == ONE else (Words(" ("), times.layout(style), Words(" times)"))
            return row(value.layout(style), *repeats)

        comma = row(COMMA, TIMES) if style.typeset else COMMA  # in print, 243,245 would look like one number
        return row(Name(self.name), _EQUALS, joined(comma, (run(*pair) for pair in self.runs)))


@dataclass(frozen=True)
class SampleMean(Measured):
    """So many observations of the variable, of which only the mean is told."""

    size: Term
    mean: Term

    def layout(self, style: Style) -> Box:
        size, mean = self.size.layout(style), self.mean.layout(style)
        return row(size, Words(" observations of "), Name(self.name), Words(" with mean "), mean)


@dataclass(frozen=True)
class Ranged(Measured):
    """The variable is above `low`, or below `high`, or both."""

    low: Term | None
    high: Term | None
    includes_low: bool = False
    includes_high: bool = False

    def layout(self, style: Style) -> Box:
        variable = Sym(self.name)
        if self.low is None:
            return Relation(variable, self.high or variable, "<=" if self.includes_high else "<").layout(style)
        if self.high is None:
            return Relation(variable, self.low, ">=" if self.includes_low else ">").layout(style)
        first = Relation(self.low, variable, "<=" if self.includes_low else "<")
        last = Relation(variable, self.high, "<=" if self.includes_high else "<")
        return row(first.layout(style), last.sign(style), self.high.layout(style))


def _conditioned(box: Box, given: Event | None, style: Style) -> Box:
    return box if given is None else row(box, _GIVEN, given.layout(style))


def _given_in_words(given: Event | None, style: Style) -> tuple[Box, ...]:
    return () if given is None else (Words(" given "), given.layout(style))


@dataclass(frozen=True)
class Moment(Quantity):
    family = "continuous"
    order: Literal["mean", "variance"]
    name: str
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        body = _conditioned(Name(self.name), self.given, style)
        return row(Sign("E", "function"), Fenced(body, "[", "]")) if self.order == "mean" else applied("Var", body)


@dataclass(frozen=True)
class MarginalLikelihood(Quantity):
    """The evidence: the probability, or the density, of observations once the parameter is integrated out."""

    event: Event
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        return applied("p", _conditioned(self.event.layout(style), self.given, style))

    def phrase(self, style: Style) -> Box:
        return row(Words("the evidence for "), self.event.layout(style), *_given_in_words(self.given, style))


@dataclass(frozen=True)
class PointEstimate(Quantity):
    criterion: Literal["MAP", "ML"]
    name: str
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        return Script(Name(self.name), Name(self.criterion))

    def phrase(self, style: Style) -> Box:
        return row(Words(f"the {self.criterion} estimate of "), Name(self.name), *_given_in_words(self.given, style))


@dataclass(frozen=True)
class LawOf(Node):
    """The distribution of a variable. Of one that is itself observed in `given`, it is that of the next observation."""

    name: str
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        return _conditioned(Name(self.name), self.given, style)

    def phrase(self, style: Style) -> Box:
        return row(Words("the distribution of "), Name(self.name), *_given_in_words(self.given, style))


@dataclass(frozen=True)
class Infer(Question):
    """Asks for something that is named in words."""

    family = "continuous"
    target: PointEstimate | MarginalLikelihood | LawOf

    @property
    def subject(self) -> Node:
        return self.target

    def layout(self, style: Style) -> Box:
        return row(Words("Find "), self.target.phrase(style), Words("."))


@dataclass(frozen=True)
class Proportional(Claim):
    """The likelihood, or the posterior density, as a function of the parameter between `low` and `high`."""

    role: Literal["likelihood", "posterior"]
    name: str
    given: Event | None
    in_full: Term | None
    """The product of the densities, constants and all, unless it is too long to write."""
    forms: tuple[Term, ...]
    """The same with its constant factors dropped, ever tidier."""
    low: Term | None
    high: Term | None


@dataclass(frozen=True)
class LogDerivative(Claim):
    """The logarithm of the function that the step before found, and its derivative."""

    role: Literal["likelihood", "posterior"]
    name: str
    logarithm: Term
    derivative: tuple[Term, ...]
    """Equal terms. The last is a line in the parameter, over something positive."""


Course = Literal["turns", "falls", "rises", "dips", "flat"]


@dataclass(frozen=True)
class Peak(Claim):
    """How the function runs from one end of its range to the other, and so where it is greatest."""

    subject: PointEstimate
    course: Course
    places: tuple[Term, ...]
    """Equal terms for the one best value."""

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    @property
    def exact(self) -> Expr | None:
        return self.places[-1].value()


@dataclass(frozen=True)
class NoPeak(Peak):
    """The function rises for ever, and `places` is empty."""

    status: ClassVar[Status] = "undefined"

    @property
    def exact(self) -> None:
        return None


@dataclass(frozen=True)
class ManyPeaks(NoPeak):
    """The function is flat, or unbounded at both ends. `places` is the two ends, if both are finite."""

    status = "undetermined"

    def outcome(self) -> dict[str, object]:
        ends = [exact_string(end.value()) for end in self.places]
        roots = {"roots": ends} if self.course == "dips" else {}
        return {"bounds": ends, "bounds_attained": [True, True], **roots} if ends else {}


@dataclass(frozen=True)
class Follows(Claim):
    """A variable has this distribution, written ever more simply."""

    subject: LawOf
    forms: tuple[NamedDistribution, ...]

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        found = self.forms[-1]
        return {"distribution": found.name, "parameters": [exact_string(term.value()) for term in found.parameters]}


@dataclass(frozen=True)
class ImpossibleData(Claim):
    """The condition holds an observation that cannot happen, whatever the parameter is."""

    status = "undefined"
    subject: Node
    observation: Measured

    def answers(self, subject: Node) -> bool:
        return self.subject == subject
