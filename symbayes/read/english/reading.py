"""Finds the best readings of an outline, and puts each as a Problem."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symbayes.model.events import Atom, Event
from symbayes.model.facts import Fact
from symbayes.model.node import Node
from symbayes.model.problem import Meaning, Problem
from symbayes.model.questions import Find
from symbayes.model.terms import Num, Prob
from symbayes.read.english.asking import Asker, Query
from symbayes.read.english.audit import audit
from symbayes.read.english.concepts import Family
from symbayes.read.english.cues import read_cues
from symbayes.read.english.describing import Describer
from symbayes.read.english.facts import facts_of
from symbayes.read.english.grounding import Grounding, ground
from symbayes.read.english.hypotheses import proposals
from symbayes.read.english.lexicon import Doubt, span_of
from symbayes.read.english.outline import Outline
from symbayes.read.passage import Passage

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


def best_readings(outlines: Sequence[Outline], known: list[Family]) -> list[Reading]:
    """The cheapest reading, and those within the margin of it. Cost counts words unplaced, never solvability."""
    guesses = [
        (outline, proposal)
        for outline in outlines
        for proposal in proposals(outline.statements, [aside.words for aside in outline.asides])
    ]
    guesses.sort(key=lambda guess: guess[1].cost - 0.5 * len(guess[1].priors))
    found: list[Reading] = []
    for outline, proposal in guesses[:_MOST_PROPOSALS]:
        limit = min((reading.cost for reading in found), default=float("inf")) + MARGIN
        if proposal.cost > limit:
            continue
        grounding = ground(outline, proposal, known)
        if grounding.cost <= limit:
            found.append(_completed(grounding))
    found.sort(key=lambda reading: reading.cost)
    return [reading for reading in found if reading.cost <= found[0].cost + MARGIN]


def _completed(grounding: Grounding) -> Reading:
    read_cues(grounding)
    facts = facts_of(grounding)
    asker = Asker(grounding)
    queries = [asker.query(ask) for ask in grounding.outline.asks]
    return Reading(grounding, [*facts, *grounding.facts], queries, audit(grounding, queries))


def as_problem(reading: Reading, notation: Problem, passage: Passage) -> Problem:
    """The reading together with what the notation said."""
    grounding = reading.grounding
    asked = next((ask.options[0] for ask in grounding.outline.asks if ask.options), None)
    describer = Describer(grounding.scheme, passage.source, asked.subject or asked.given if asked else ())
    questions = [
        Find(
            Prob(query.event, query.given),
            wording=describer.wording(query.event, query.given),
            label=query.ask.label,
            span=span_of(query.ask.words),
        )
        for query in reading.queries
        if query.event is not None and Prob(query.event, query.given) not in [q.subject for q in notation.questions]
    ]
    problem = replace(
        notation,
        facts=(*notation.facts, *reading.facts),
        questions=tuple(sorted((*notation.questions, *questions), key=lambda q: q.span.start if q.span else 0)),
        assumptions=(*notation.assumptions, *(() if passage.strict else grounding.assumptions)),
        doubts=(*notation.doubts, *(found.reason for found in reading.doubts)),
    )
    problem = replace(problem, meanings=(*notation.meanings, *_meanings(problem, describer, grounding)))
    letters = describer.letters({atom.name for atom in problem.find(Atom)})

    def lettered(node: Node) -> Node | None:
        return letters.get(node) if isinstance(node, Event) else None

    decimals = notation.style.decimals or any(not number.text.isdigit() for number in problem.find(Num))
    return replace(problem.rewrite(lettered), style=replace(notation.style, decimals=decimals))


def _meanings(problem: Problem, describer: Describer, grounding: Grounding) -> Iterator[Meaning]:
    used = set(problem.find(Atom)) - {meaning.event for meaning in problem.meanings}
    places = {concept.event: concept.parts.words for concept in reversed(grounding.scheme.concepts)}
    for event, saying in describer.sayings.items():
        if event in used:
            yield Meaning(event, str(saying), span=span_of(places[event]))
