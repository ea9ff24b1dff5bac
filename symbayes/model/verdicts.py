"""Claims that say why there is no single answer, and the distributions that bear them out."""

from __future__ import annotations

from dataclasses import dataclass

from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.node import Node
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Claim
from symbayes.model.terms import Term


@dataclass(frozen=True)
class Block(Node):
    """A joint distribution of some indivisible events."""

    atoms: tuple[Event, ...]
    cells: tuple[Relation, ...]
    """P(cell) = number. The cells that are not listed have probability 0."""


@dataclass(frozen=True)
class Witness(Node):
    """One distribution that fits the facts: independent blocks, and a value for each symbol."""

    blocks: tuple[Block, ...]
    symbols: tuple[Relation, ...] = ()
    limit: Witness | None = None
    """If set, this stands for the distributions very close to `limit`, on the way to it from here."""


@dataclass(frozen=True)
class Witnesses(Node):
    each: tuple[Witness, ...]


@dataclass(frozen=True)
class Verdict(Claim):
    subject: Node

    def answers(self, subject: Node) -> bool:
        return self.subject == subject


@dataclass(frozen=True)
class Bounds(Verdict):
    """The tight bounds. The certificate has a witness for each end."""

    status = "undetermined"
    low: Term
    high: Term
    low_attained: bool = True
    high_attained: bool = True

    def outcome(self) -> dict[str, object]:
        return {
            "bounds": [exact_string(end.value()) for end in (self.low, self.high)],
            "bounds_attained": [self.low_attained, self.high_attained],
        }


@dataclass(frozen=True)
class Several(Verdict):
    """The subject has one of these values, least first, and the certificate has a witness for each."""

    status = "undetermined"
    values: tuple[Term, ...]

    def outcome(self) -> dict[str, object]:
        roots = [exact_string(value.value()) for value in self.values]
        return {"roots": roots, "bounds": [roots[0], roots[-1]], "bounds_attained": [True, True]}


@dataclass(frozen=True)
class Varies(Verdict):
    """Two witnesses give a term these two values; or, with no values, a statement is true in the first only."""

    status = "undetermined"
    values: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Undefined(Verdict):
    status = "undefined"
    zero: Term
    """The probability of a condition, or a divisor, that is 0."""


@dataclass(frozen=True)
class Clash(Claim):
    """The facts lead to this, which is false."""

    absurdity: Fact
