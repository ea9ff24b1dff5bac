"""One reading of the statements of a problem, and what it costs."""

from dataclasses import dataclass, field

from symbayes.model.events import Event, atoms
from symbayes.model.facts import Fact
from symbayes.model.problem import Assumption
from symbayes.read.english.hypotheses import Proposal
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
)
from symbayes.read.english.outline import Outline
from symbayes.read.english.query import UNREAD
from symbayes.read.english.rows import Row
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.statements import Statement


@dataclass
class Grounding:
    outline: Outline
    scheme: Scheme
    proposal: Proposal
    priors: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    """Every other statement that was read."""
    unread: list[Statement] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    """What the prose says without a number."""
    assumptions: list[Assumption] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    penalty: float = 0
    tried: Phrase = ()
    """The noun for what shows the evidence in each trial, where that is not the member itself."""
    trials: int = 0
    """How often the evidence is looked at, if more than once."""

    @property
    def evidence(self) -> Event | None:
        """The event that the conditional probabilities are all of, if there is just one."""
        named = {atom for row in self.rows if row.given for atom in atoms(row.event)}
        return named.pop() if len(named) == 1 else None

    @property
    def all_doubts(self) -> list[Doubt]:
        return list(dict.fromkeys([*(found for row in self.priors + self.rows for found in row.doubts), *self.doubts]))

    @property
    def cost(self) -> float:
        own = self.proposal.cost + self.penalty + sum(found.cost for found in self.doubts) + UNREAD * len(self.unread)
        return own + sum(row.cost for row in self.rows)
