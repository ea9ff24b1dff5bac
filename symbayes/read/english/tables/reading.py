"""The reading of a problem whose numbers are all in a table: its letters and its questions are looked up there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.errors import Span
from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Implies
from symbayes.model.problem import Problem
from symbayes.read.english.audit import audit
from symbayes.read.english.definitions import Defined, words_at
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.hypotheses import Proposal
from symbayes.read.english.lexicon import Doubt, Phrase, has
from symbayes.read.english.outline import Ask, Outline, outline
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.reading import Reading
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.tables.checks import count_doubts
from symbayes.read.english.tables.lookups import TableIndex
from symbayes.read.english.tables.questions import TableAsker


def holds_every_number(table: Table, found: Outline) -> bool:
    has_others = any(not statement.soft for statement in found.statements)
    return table.is_prose or not (has_others or table.has_rates or any(ask.kind == "choice" for ask in found.asks))


def table_reading(table: Table, known: Defined, notation: Problem, source: str) -> Reading:
    """A heading that the text gives a letter is renamed in the table."""
    scene = tuple(word for one in known.sentences for word in one.words if word.start < table.span.start)
    doubts = list(_link_letters(table, known, notation, scene, source))
    index = TableIndex(table, scene, source)
    sentences = [_marked(sentence, index) for sentence in known.sentences]
    found = outline(
        [sentence for sentence in sentences if sentence.words], False, [table.span.start, table.span.end - 1]
    )
    found.statements, found.scene = [], table.scene
    asker = TableAsker(index)
    queries = [asker.query(ask, found) for ask in found.asks]
    linked = {atom for axis in table.axes for event in axis.events for atom in atoms(event)}
    lettered = [family for family in known.families if linked.isdisjoint(family.events)]
    named = [concept for family in known.families for concept in family.concepts if concept.parts.words]
    families = table.families
    for family in families:
        for concept in family.concepts:
            concept.parts = next((other.parts for other in named if other.event == concept.event), concept.parts)
    scheme = Scheme(scene + table.scene, _population(table, found), families + lettered)
    grounding = Grounding(found, scheme, Proposal(), doubts=doubts + list(count_doubts(table, scene)))
    audited = [] if found.asks else audit(grounding, queries)
    found.asks = [_as_agreed(ask, index, scheme) for ask in found.asks]
    return Reading(grounding, [], queries, audited)


def _marked(sentence: Sentence, index: TableIndex) -> Sentence:
    """Without the words that are the table, if it is in prose."""
    span = index.table.span
    return replace(
        sentence, words=index.marked(tuple(w for w in sentence.words if not span.start <= w.start < span.end))
    )


def _population(table: Table, found: Outline) -> Phrase:
    subjects = [ask.options[0].subject for ask in found.asks if ask.options]
    return tuple(word for words in subjects[:1] for word in words[-1:] if table.is_prose and word.tag == "W")


def _link_letters(table: Table, known: Defined, notation: Problem, scene: Phrase, source: str) -> Iterator[Doubt]:
    """Each event of the notation is the heading that its meaning names, or else its name: P(Male | Smoker)."""
    for atom in dict.fromkeys([*known.meanings, *notation.find(Atom)]):
        index = TableIndex(table, scene, source)
        words = known.meanings.get(atom) or _name(atom, table, source)
        found = index.lookup(index.marked(words)) if words else None
        if found is None or found.event is None:
            continue
        yield from found.doubts
        is_heading = any(found.event in axis.events for axis in table.axes)
        if is_heading and all(isinstance(one, Atom) and one.name[0] == "@" for one in atoms(found.event)):
            table.rename(found.event, atom)
        elif found.event != atom:
            span = Span(words[0].start, words[-1].end)
            table.facts += [Implies(atom, found.event, span=span), Implies(found.event, atom, span=span)]


def _name(event: Event, table: Table, source: str) -> Phrase:
    name = event.name if isinstance(event, Atom) and not event.variable else ""
    match = re.compile(rf"\b{re.escape(name)}\b").search(source, table.span.end)
    return words_at(source, Span(*match.span())) if name and match else ()


def _as_agreed(ask: Ask, index: TableIndex, scheme: Scheme) -> Ask:
    """Events are described in the question's words only where those name them without the table's help."""

    def agreed(phrases: Sequence[Phrase]) -> bool:
        return all(sense_of(words, scheme).event == index.lookup(words).event for words in phrases)

    options = [
        parts
        if agreed([parts.subject, parts.event, parts.given, parts.context]) and not has(parts.event, "NOT")
        else Parts(subject=parts.subject if index.lookup(parts.subject).event is None else ())
        for parts in ask.options[:1]
    ]
    return replace(ask, options=tuple(options))
