"""A student's work, as it was read: chains of formulas, and the words around them."""

from dataclasses import dataclass, field
from typing import Literal

from symbayes.model.events import Event
from symbayes.model.facts import Fact
from symbayes.model.terms import Term

Sign = Literal["=", "≈", "∝", "<", "<=", ">", ">=", "!="]


@dataclass(frozen=True)
class Side:
    """What stands on one side of a sign."""

    line: int
    text: str
    readings: tuple[Term, ...] = ()
    """Each formula that it may mean. There is none if it is words, or was not understood."""
    in_words: bool = False
    cut_short: bool = False
    """Whether its digits end in dots, as in 0.666..."""


@dataclass(frozen=True)
class Link:
    sign: Sign
    side: Side
    unsure: bool = False
    """Whether the writer may have meant something else by it, so that it must not be called false."""


@dataclass
class Chain:
    """head = side = side ..., which may run over several lines."""

    head: Side
    links: list[Link] = field(default_factory=list)
    defines: bool = False
    """Whether it follows a word such as Let."""
    lead: str = ""
    """The words that lead up to it."""
    supposed: bool = False
    """Whether it is only said to hold in another case: "if they were independent, ..."."""

    @property
    def sides(self) -> list[Side]:
        return [self.head, *(link.side for link in self.links)]


@dataclass(frozen=True)
class Mention:
    """A formula or number that stands in no equation."""

    side: Side
    lead: str = ""
    """The words that lead up to it."""
    after: str = ""
    alone: bool = False
    """Whether it is a whole clause."""


@dataclass(frozen=True)
class Sentence:
    """A whole line as it was typed, for what its words say."""

    line: int
    text: str


@dataclass(frozen=True)
class Assertion:
    """Facts in words, such as "A and B are independent"."""

    line: int
    facts: tuple[Fact, ...]
    alone: bool
    """Whether they are the whole line."""


@dataclass(frozen=True)
class EventName:
    """The student's own name for an event."""

    name: str
    words: str
    event: Event | None = None


Item = Chain | Mention | Sentence | Assertion


@dataclass(frozen=True)
class Work:
    lines: tuple[str, ...]
    """The physical lines as they were typed."""
    items: tuple[Item, ...]
    event_names: tuple[EventName, ...] = ()
    guessed: frozenset[int] = frozenset()
    """The lines on which words, or a guess at them, may have made the mathematics say what the student did not."""
