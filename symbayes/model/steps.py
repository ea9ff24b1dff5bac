"""Derivations as data: steps, what they claim, and the answers that they add up to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from sympy import Expr

from symbayes.model.facts import Fact, Relation
from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Question
from symbayes.model.spelling import exact_string
from symbayes.model.terms import Term

Status = Literal["solved", "undetermined", "undefined", "unsolved", "unread"]


@dataclass(frozen=True)
class Claim(Node):
    """What a step asserts. The last claim of a derivation is the answer itself."""

    status: ClassVar[Status] = "solved"

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        """What later steps may take as premises."""
        return ()

    def answers(self, subject: Node) -> bool:
        """Whether this claim is a complete answer to a question about the subject."""
        return False

    @property
    def exact(self) -> Expr | None:
        return None

    def outcome(self) -> dict[str, object]:
        """The keys that this claim, as the last, adds to an answer's JSON."""
        return {} if self.exact is None else {"exact": exact_string(self.exact)}


@dataclass(frozen=True)
class Equation(Claim):
    """Lines of working: a law, the law with the numbers in, and so on to the result, which is the last line."""

    lines: tuple[Relation, ...]

    @classmethod
    def chain(cls, left: Term, *rights: Term) -> Equation:
        """left = first = second = ..., leaving out a line that repeats the one before."""
        changed = [right for index, right in enumerate(rights) if index == 0 or right != rights[index - 1]]
        return cls(tuple(Relation(left, right) for right in changed))

    @property
    def result(self) -> Relation:
        return self.lines[-1]

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return (self.result,)

    def answers(self, subject: Node) -> bool:
        result = self.result
        return result.left == subject and result.comparison == "=" and result.right.is_closed

    @property
    def exact(self) -> Expr | None:
        return self.result.right.value() if self.result.right.is_closed else None


@dataclass(frozen=True)
class Equations(Equation):
    """Several results that one rule gives at once, a line each."""

    @property
    def conclusions(self) -> tuple[Fact, ...]:
        return self.lines


@dataclass(frozen=True)
class Score(Node):
    """One candidate's row in a table of scores."""

    name: str
    working: tuple[Term, ...]
    """Equal terms, from the formula or its numbers to the value, which is the last."""


@dataclass(frozen=True)
class Choice(Claim):
    """The winners of an argmax or argmin, or "yes" or "no", with the scores that decide it."""

    subject: Node
    winners: tuple[str, ...]
    scores: tuple[Score, ...] = ()
    heading: Term | None = None
    """The formula that the scores are values of."""

    def answers(self, subject: Node) -> bool:
        return self.subject == subject

    def outcome(self) -> dict[str, object]:
        scores = {score.name: exact_string(score.working[-1].value()) for score in self.scores}
        return {**super().outcome(), "choice": list(self.winners), "scores": scores}


@dataclass(frozen=True)
class Step(Node):
    rule: str
    claim: Claim
    premises: tuple[Fact, ...] = ()
    """Facts, assumptions and earlier conclusions. Which events can happen together is background, and not cited."""
    conditions: tuple[Relation, ...] = ()
    """What the symbols have to satisfy for the step to hold, such as q > 0."""
    certificate: Node | None = None
    """Whatever else the kernel needs so that it can check without searching."""


@dataclass(frozen=True)
class Answer(Node):
    question: Question
    status: Status
    steps: tuple[Step, ...] = ()
    """The whole derivation. A step that an earlier answer has too is shown only once."""
    assumed: tuple[Assumption, ...] = ()
    notes: tuple[str, ...] = ()
    """Remarks in whole sentences: what stopped the solver, a fact not used, a near tie. The kernel ignores them."""

    @classmethod
    def of(cls, question: Question, steps: tuple[Step, ...], assumed: tuple[Assumption, ...] = ()) -> Answer:
        return cls(question, steps[-1].claim.status, steps, assumed)

    @property
    def claim(self) -> Claim | None:
        """The claim that settles the question, if one does."""
        return None if self.status in ("unsolved", "unread") else self.steps[-1].claim

    @property
    def conditions(self) -> tuple[Relation, ...]:
        return tuple(dict.fromkeys(condition for step in self.steps for condition in step.conditions))


@dataclass(frozen=True)
class Derivation(Node):
    """A problem with its answers: what the kernel checks, the renderers show and JSON saves."""

    problem: Problem
    answers: tuple[Answer, ...]
