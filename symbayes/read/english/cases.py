"""Turns a guess at the priors into the family of cases, with every name that the text has for them."""

from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import Event, negate
from symbayes.read.english.alternatives import are_opposite
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Word,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    listed,
    repeats,
)
from symbayes.read.english.mentions import contrast
from symbayes.read.english.outline import Outline
from symbayes.read.english.phrases import is_denied, new_concept, sense_of
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.query import UNREAD
from symbayes.read.english.rows import Row
from symbayes.read.english.scheme import Scheme


def set_up_cases(grounding: Grounding) -> None:
    scheme, cases = grounding.scheme, grounding.proposal.cases
    if not cases:
        return
    events: list[Event] = []
    if len(cases) == 1 or (len(cases) == 2 and are_opposite(*cases)):
        named = cases[-1] if has(cases[0].event, "NOT") and not has(cases[-1].event, "NOT") else cases[0]
        concept = new_concept(named.event, named.subject, scheme)
        concept.parts = replace(concept.parts, given=named.given)
        family = Family([concept])
        first = negate(concept.event) if is_denied(cases[0].event) else concept.event
        events = [first, negate(first)][: len(cases)]
        if len(cases) == 2 and has(cases[0].event, "NOT") == has(cases[1].event, "NOT"):
            family.add(scheme.concept(cases[1], has(cases[1].event, "NOT"), events[1]))
            family.exhaustive = True
    else:
        family = Family([scheme.concept(parts, has(parts.event, "NOT")) for parts in cases], exhaustive=True)
        events = family.events
        _keep_to_names(family, scheme)
    events = _with_known_letters(family, events, grounding)
    _add_general_name(family, grounding.outline)
    _add_ordinals(family, events, grounding.outline)
    _add_other_digit(family, grounding.outline)
    scheme.hypotheses = family
    scheme.families.append(family)
    scheme.peers += [event for event in family.cases[:1] if len(family.events) == 1 and event not in scheme.peers]
    grounding.priors = [Row(*row) for row in zip(grounding.proposal.priors, cases, events, strict=False)]


def _keep_to_names(family: Family, scheme: Scheme) -> None:
    """Of "150 lamps made in Peru and 250 made in Chad", only the first says lamps, but they all are."""
    first, *others = family.concepts
    if not all(any(map(_is_name, concept.words)) for concept in family.concepts):
        return
    said = [word for concept in others for word in concept.words if not _is_name(word)]
    own = [word for word in heavy(first.words) if not (_is_name(word) or repeats(word, said))]
    if all(repeats(word, first.words) for word in heavy(said)):
        first.weak += tuple(own)
        opens = has(first.parts.event[:1], "A")
        scheme.population += tuple(w for w in own if (is_plural(w) and not is_verb(w)) or (opens and w is own[0]))


def _is_name(word: Word) -> bool:
    return word.tag == "LABEL" or word.text.istitle()


def _add_general_name(family: Family, outline: Outline) -> None:
    """Where some people have gout, "the disease" is gout, and the other way round."""
    concept = family.concepts[0]
    if family.is_lone and all(listed(word, "content.ailments") for word in concept.words):
        defined = [aside.words for aside in outline.asides[:1] if [w.tag for w in aside.words[:3]] == ["W", "IS", "A"]]
        for words in defined:  # "Gout is a ..."
            family.add(Concept(concept.event, words[:1], Parts()))
    if (
        not family.is_lone
        or any(map(is_polar, concept.words))
        or (not has(concept.parts.event, "HAS", "WITH") and concept.parts.subject)
    ):
        return
    phrases = (
        [s.clause.words for s in outline.statements]
        + [a.words for a in outline.asides]
        + [a.words for a in outline.asks]
    )
    for words in phrases:
        for before, word in pairwise(words):
            if (
                before.word in ("the", "this")
                and listed(word, "content.ailments")
                and not has(concept.parts.event[:1], "IS")
            ):
                family.add(Concept(concept.event, (replace(word, light=False),), Parts()))
                return


def _add_other_digit(family: Family, outline: Outline) -> None:
    """Where the only numbered things are 0 and 1, what is not the one is the other."""
    labels = {word.key: word for s in outline.statements for word in s.clause.words if word.tag == "LABEL"}
    concept = family.concepts[0]
    own = [word for word in concept.words if word.tag == "LABEL"]
    if family.is_lone and len(own) == 1 and set(labels) == {"#0", "#1"} and own[0].key in labels:
        other = next(word for key, word in labels.items() if key != own[0].key)
        words = tuple(other if word is own[0] else word for word in concept.words)
        family.add(Concept(negate(concept.event), words, Parts()))
        family.exhaustive = True


def _add_ordinals(family: Family, events: list[Event], outline: Outline) -> None:
    """ "The second oven" is the second one listed, unless ordinals are needed for something else."""
    said = [word for statement in outline.statements for parts in statement.options[:1] for word in parts.event]
    named = [
        word
        for statement in outline.statements
        for parts in statement.options[:1]
        for word in parts.given + parts.subject
    ]
    ordinals = {word.key: word for word in named + [w for ask in outline.asks for w in ask.words] if ordinal(word.word)}
    if len(events) > 1 and len(ordinals) > 1 and not any(word.key[:1] == "#" for word in (*said, *family.words)):
        for place, event in enumerate(events, 1):
            if word := ordinals.get(f"#{place}"):
                family.add(Concept(event, (word,), Parts()))


def _with_known_letters(family: Family, events: list[Event], grounding: Grounding) -> list[Event]:
    """A case that the problem has given a letter is that letter's event."""
    scheme = grounding.scheme
    for concept in list(family.concepts):
        sense = sense_of(concept.parts.subject + concept.parts.event, scheme)
        if len(sense.mentions) > 1:
            grounding.penalty += UNREAD
        if len(sense.mentions) != 1 or sense.event is None or contrast(sense.mentions[0], sense.leftover, scheme):
            continue
        lettered = sense.families[0]
        if lettered in scheme.families and lettered.is_lone:
            old, new = concept.event, sense.event
            events = [new if event == old else negate(new) if event == negate(old) else event for event in events]
            concept.event = new
            scheme.families.remove(lettered)
            for other in lettered.concepts:
                family.add(other)
    return events
