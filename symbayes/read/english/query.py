"""A question, as a reading takes it."""

from dataclasses import dataclass, field

from symbayes.model.events import Event
from symbayes.read.english.lexicon import Doubt, Phrase
from symbayes.read.english.outline import Ask

UNREAD = 6.0
"""What a question or a number that cannot be read at all costs."""


@dataclass(frozen=True)
class Sighting:
    """Evidence that a phrase reports, in order."""

    words: Phrase
    events: tuple[Event, ...]


@dataclass
class Query:
    ask: Ask
    event: Event | None = None
    given: Event | None = None
    among: tuple[Event, ...] = ()
    """The events to choose from, or to test for independence."""
    doubts: list[Doubt] = field(default_factory=list)
    passed_over: Phrase = ()
    """Weighty words that name no event, and were taken for scenery."""
    sightings: list[Sighting] = field(default_factory=list)
    draws: int = 1
    """How many members are picked, each of whom the event is to be true of."""
    is_negated: bool = False
    """Whether it asks for the chance that the event is not true of them all."""
    is_of_one: bool = False
    """Whether it asks instead for the chance that it is true of exactly one."""
    penalty: float = 0

    @property
    def is_read(self) -> bool:
        return self.event is not None or bool(self.among)

    @property
    def cost(self) -> float:
        doubts = sum(found.cost for found in self.doubts)
        return self.penalty + doubts + 0.1 * len(self.passed_over) + UNREAD * (not self.is_read)
