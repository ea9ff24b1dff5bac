"""A statement as a probability of the scheme's events, and what it costs to read it so."""

from dataclasses import dataclass, field

from symbayes.model.events import Event, all_of, atoms
from symbayes.read.english.concepts import Concept
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import Doubt, Phrase
from symbayes.read.english.statements import Statement

NEW_CONCEPT = 1.5
"""More than a stray word costs: a reading that links two phrases in doubt is likelier than one that links none."""


@dataclass(eq=False)
class Row:
    """P(event | given) is the statement's number. For a count, so many of `given` are `event`."""

    statement: Statement
    parts: Parts
    event: Event | None
    given: Event | None = None
    new: list[Concept] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    penalty: float = 0
    unnamed: Phrase = ()
    """A condition that names nothing known."""
    is_judged: bool = False
    """Whether it says how often a verdict is right or wrong, and not what the verdict is."""

    @property
    def cost(self) -> float:
        return self.parts.cost + self.penalty + NEW_CONCEPT * len(self.new) + sum(found.cost for found in self.doubts)

    @property
    def start(self) -> int:
        return self.statement.amount.start

    def is_about(self, event: Event | None) -> bool:
        """Whether its event is this one or the opposite."""
        return atoms(self.event) == atoms(event)


def conjunction(*events: Event | None) -> Event | None:
    present = [event for event in events if event is not None]
    return all_of(*present) if present else None
