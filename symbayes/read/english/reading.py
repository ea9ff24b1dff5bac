"""Finds the best readings of an outline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from symbayes.model.events import Atom, atoms
from symbayes.model.facts import Fact
from symbayes.model.node import Node
from symbayes.model.terms import Prob
from symbayes.read.english.asking import Asker
from symbayes.read.english.audit import audit
from symbayes.read.english.concepts import Family
from symbayes.read.english.cues import read_cues
from symbayes.read.english.facts import facts_of
from symbayes.read.english.grounder import ground
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.hypotheses import proposals
from symbayes.read.english.lexicon import Doubt
from symbayes.read.english.outline import Outline
from symbayes.read.english.overlaps import count_among_all, group_doubts
from symbayes.read.english.query import Query
from symbayes.read.english.trials import trial_facts

MARGIN = 0.6
"""Readings this close in cost are all solved, and must agree."""
_MOST_PROPOSALS = 24


@dataclass
class Reading:
    grounding: Grounding
    facts: list[Fact]
    queries: list[Query]
    audited: list[Doubt]

    @property
    def cost(self) -> float:
        return (
            self.grounding.cost + sum(query.cost for query in self.queries) + sum(found.cost for found in self.audited)
        )

    @property
    def doubts(self) -> list[Doubt]:
        asked = [found for query in self.queries for found in query.doubts]
        return list(dict.fromkeys([*self.grounding.all_doubts, *asked, *self.audited]))

    @property
    def gist(self) -> object:
        """What is stated and asked, whatever the events are called."""
        taken = (fact for assumption in self.grounding.assumptions for fact in assumption.facts)
        stated = [*self.facts, *taken]
        asked = [Prob(query.event, query.given) for query in self.queries if query.event]
        named = dict.fromkeys(atom for fact in self.facts if fact.span for atom in fact.find(Atom))
        places: dict[Node, Node] = {atom: Atom(str(place)) for place, atom in enumerate(named)}
        draws = [(query.draws, query.is_negated, query.is_of_one) for query in self.queries]
        return {fact.rewrite(places.get) for fact in stated}, [term.rewrite(places.get) for term in asked], draws


def best_readings(outlines: Sequence[Outline], known: list[Family], priors: Collection[int] = ()) -> list[Reading]:
    """The cheapest reading, and those within the margin of it. Cost counts words unplaced, never solvability.

    `priors` are the places of the numbers that a tree without a doubt took for its priors. Few other guesses are tried.
    """
    guesses = [
        (outline, proposal)
        for outline in outlines
        for proposal in proposals(outline.statements, [aside.words for aside in outline.asides])
    ]
    guesses.sort(key=lambda guess: guess[1].cost - 0.5 * len(guess[1].priors))
    if priors:
        same = [guess for guess in guesses if {prior.amount.start for prior in guess[1].priors} == set(priors)]
        guesses = [guess for guess in guesses if guess is guesses[0] or any(guess is own for own in same[:2])]
    found: list[Reading] = []
    for outline, proposal in guesses[:_MOST_PROPOSALS]:
        limit = min((reading.cost for reading in found), default=float("inf")) + MARGIN
        if proposal.cost <= limit and (grounding := ground(outline, proposal, known, limit)):
            found.append(_completed(grounding))
    found.sort(key=lambda reading: reading.cost)
    return [reading for reading in found if reading.cost <= found[0].cost + MARGIN]


def _completed(grounding: Grounding) -> Reading:
    read_cues(grounding)
    count_among_all(grounding)
    grounding.doubts += group_doubts(grounding)
    facts = facts_of(grounding)
    asker = Asker(grounding)
    queries = [asker.query(ask) for ask in grounding.outline.asks]
    is_plain_too = any(grounding.evidence in atoms(event) for query in queries for event in (query.event, query.given))
    facts = trial_facts(facts, grounding, is_plain_too)
    return Reading(grounding, [*facts, *grounding.facts], queries, audit(grounding, queries))
