"""Events that overlap: "of 30 pupils, 18 swim, 9 row and 5 do both"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from symbayes.model.events import Not, atoms
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    alike,
    coined,
    doubt,
    has,
    heavy,
    is_plural,
    is_verb,
    listed,
)
from symbayes.read.english.rows import conjunction
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import has_verb
from symbayes.read.english.tokens import Quantity

_SHARE_OF_ALL = "SHARE_OF_ALL"
"""The word of such a number. It counts among everyone, whatever condition its clause has."""
_MOST_EVENTS = 4


def as_shares(sentences: list[Sentence]) -> list[Sentence] | None:
    """The counts as shares of their total. None unless the text has just those, and says "both" or the like."""
    stated = [sentence.words for sentence in sentences if not sentence.asks and not has(sentence.words, "ASK")]
    counts = [word for words in stated for at, word in enumerate(words) if _is_count(words, at)]
    if len(counts) < 3 or any(has(sentence.words, "Q", "REST") for sentence in sentences):
        return None
    if not any(has(words, "both", "neither", "ALL", "SOME") for words in stated):
        return None
    total = counts[0].quantity
    if _counts_an_event(stated, counts[0]) or any(_opens_elsewhere(words, counts) for words in stated):
        return None
    if total is None or any(word.quantity and word.quantity.value > total.value for word in counts):
        return None
    return [replace(sentence, words=_with_shares(sentence.words, total, counts)) for sentence in sentences]


def _counts_an_event(stated: list[Phrase], first: Word) -> bool:
    """The first number of "18 pupils swim, 12 row and 5 do both" is no total."""
    words = next(words for words in stated if first in words)
    clause = tuple(takewhile(lambda word: not has([word], "N", "COMMA"), words[words.index(first) + 1 :]))
    is_listed = has(words[words.index(first) + 1 :], "N") and not has(words[: words.index(first)][-2:], "OF", "FOR")
    return (
        is_listed
        and has_verb(clause)
        and not has(clause, "THAT", "WHO", "AND")
        and not has_verb(words[: words.index(first)])
    )


def _opens_elsewhere(words: Phrase, counts: list[Word]) -> bool:
    """ "In one class, 18 swim" does not count among the whole school."""
    return counts[0] not in words and has(words[:1], "PREP", "OF", "FOR") and has(words[1:2], "A", "N", "one")


def _is_count(words: Phrase, at: int) -> bool:
    """A small number may only say how many events there are: "the two papers", "three sports:"."""
    word, before, after = words[at], words[:at][-1:], words[at + 1 :][:2]
    if word.tag != "N" or word.quantity is None:
        return False
    is_size = has(before, "THE", "exactly") or (word.word.isalpha() and at > 0 and not has(before, "COMMA", "AND"))
    return not (word.quantity.value <= _MOST_EVENTS and is_size and any(map(is_plural, after)))


def _with_shares(words: Phrase, total: Quantity, counts: list[Word]) -> Phrase:
    result: list[Word] = []
    for at, word in enumerate(words):
        following = words[at + 1 : at + 2]
        if word.tag == "N" and word.quantity and word.quantity.value == total.value:
            result += [] if has(result[-1:], "THE", "OF") or not following else [coined("the", word, "THE")]
        elif word in counts and word.quantity:
            share = Quantity(word.quantity.value / total.value, "fraction", f"{word.quantity.value}/{total.value}")
            result += [coined(",", word, "COMMA")] if _runs_on(result) else []
            result.append(replace(word, tag="Q", word=_SHARE_OF_ALL, key="", quantity=share))
            result += [coined("of", word, "OF")] if any(map(_is_noun, following)) else []
        elif not (word.tag == "WHO" and has(result[-1:], _SHARE_OF_ALL)):  # "there are 5 who do both"
            result.append(word)
    return tuple(result)


def _runs_on(before: list[Word]) -> bool:
    """As in "in a class of 30 pupils 18 swim"."""
    return has(before[:1], "PREP", "OF", "FOR") and is_plural(before[-1]) and not has(before, "Q")


def _is_noun(word: Word) -> bool:
    return (is_plural(word) or listed(word, "rules.tables.anyone")) and not (is_verb(word) and not word.light)


def count_among_all(grounding: Grounding) -> None:
    """ "5 of the swimmers row" counts those who do both."""
    for row in grounding.rows:
        if row.statement.amount.word == _SHARE_OF_ALL and row.event:
            row.event, row.given = conjunction(row.given, row.event), None


def group_doubts(grounding: Grounding) -> Iterator[Doubt]:
    """ "Both" is no event of its own. After "30% do not swim" it may mean not swimming, unless it has the verb."""
    scheme, rows = grounding.scheme, grounding.priors + grounding.rows
    for row in grounding.priors:
        if has(row.parts.subject, "GROUP") and len(scheme.peers) > 2:
            yield doubt(row.parts.subject, "it is not clear which events {} is about")
        if has(row.parts.event, "both", "neither") and not has(row.parts.event, "AND", "OR"):
            yield doubt(row.parts.event, "it is not clear which events {} is about", cost=10)
    denied = [row.event.event for row in rows if isinstance(row.event, Not) and row.event.event in scheme.peers]
    denied = [event for event in denied if event not in [row.event for row in rows]]
    phrases = [row.parts.subject + row.parts.event for row in rows if len(atoms(row.event)) > 1]
    phrases += [parts.subject + parts.event for ask in grounding.outline.asks for parts in ask.options[:1]]
    for words in phrases:
        is_silent = any(not any(alike(word, words) for word in scheme.concept_of(event).words) for event in denied)
        is_silent = is_silent or (bool(denied) and _has_only_a_light_verb(words))
        if is_silent and has(words, "GROUP") and not has(words, "AND", "OR", "occur", "occurs"):
            yield doubt(words, "{} may be about what was denied, or about its opposite")


def _has_only_a_light_verb(words: Phrase) -> bool:
    """As "9% reported both" has, after "20% reported having no car"."""
    return any(listed(word, "content.report.saying") for word in words) and not heavy(words)
