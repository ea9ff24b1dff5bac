"""The problem's own words for an event that has no safe sentence."""

import re
from itertools import pairwise

from symbayes.read.english.concepts import Concept
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.usage import Usage, in_quotes, plain
from symbayes.read.english.describing.wording import QUOTED, Saying
from symbayes.read.english.lexicon import Phrase, has, heavy, keys
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.syntax import PREPOSITIONS

_LOOSE = ("A", "THE", "OF", "AND", "OR", "BUT", "AS", "WHO", "THAT", "COMMA", "IS", *PREPOSITIONS)


def quoted(concept: Concept, scheme: Scheme, usage: Usage) -> Saying:
    words = own_words(concept, scheme, usage)
    if len(words) == 1 and words[0].text.isdigit() and (noun := usage.counted_by(len(scheme.peers))):
        return Saying("", f"{noun} {words[0].text}", QUOTED)
    return Saying("", in_quotes(usage.text(words)), QUOTED)


def own_words(concept: Concept, scheme: Scheme, usage: Usage) -> Phrase:
    """One unbroken stretch of the text: that with most of the words that no other event has."""
    words = plain(concept.parts.subject + concept.parts.event)
    if concept.caption and (usage.skipped(words) or len(_runs(words, (), usage)) > 1):
        words = plain(concept.caption) or words
    others = keys(
        word
        for other in scheme.concepts
        if other.event != concept.event
        for word in other.parts.subject + other.parts.event
    )
    own = [word for word in words if word.key and word.key not in others] or list(concept.words)
    own = [word for word in own if word not in concept.weak] or own
    if all(other.parts.subject in ((), concept.parts.subject) for other in concept.family.concepts):
        own = [word for word in own if word in concept.parts.event] or own
    prose = prose_of(usage.source)

    def worth(run: Phrase) -> tuple[int, int]:
        """A word that the text comes back to is likelier to be the event's."""
        uses = [
            word.heavy * len(prose.places(word.word)) + (word in concept.parts.event) for word in run if word in own
        ]
        return sum(uses) + len(uses), len(heavy(run))

    best = max(reversed(_runs(words, concept.parts.subject, usage)), key=worth, default=words)
    return _trimmed(best) or best


def _runs(words: Phrase, subject: Phrase, usage: Usage) -> list[Phrase]:
    runs = [words[:1]]
    for before, word in pairwise(words):
        gap = usage.source[before.end : word.start]
        is_next_item = (before.tag in PREPOSITIONS or before in subject[-1:]) and re.fullmatch(
            r"\D*(?:,| and| or) ", gap
        )
        if usage.is_unbroken(before, word) or is_next_item:
            runs[-1] += (word,)
        else:
            runs.append((word,))
    return runs


def _trimmed(words: Phrase) -> Phrase:
    while has(words[-1:], *_LOOSE) and not has(words[-2:-1], "it", "he", "she"):
        words = words[:-1]
    while has(words[:1], "IS", "OF", "AND", "OR", "them", "his", "her", "their", "A") and words[0].tag != "LABEL":
        words = words[1:]
    return words
