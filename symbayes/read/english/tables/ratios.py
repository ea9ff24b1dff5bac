"""Cases whose shares are given only by each other: "twice as many vans are sold as cars and lorries combined"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from symbayes.model.events import Atom, Event
from symbayes.model.facts import Relation
from symbayes.model.terms import Mul, Prob, total
from symbayes.read.english.facts import term
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, keys, span_of
from symbayes.read.english.lists import enumerations
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import AUXILIARIES, first_index, split_at, trimmed
from symbayes.read.english.tables.axes import Axis, Heading
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.wordlists import table as word_table

_COMPARING = ("Q", "twice", "thrice", "times", "EQUALLY")


@dataclass(frozen=True)
class _Ratio:
    """There are `factor` times as many of the first as of the second."""

    first: Phrase
    second: Phrase
    factor: str
    shared: Phrase
    """What is said of both: "are sold", "to win"."""


def ratio_table(sentences: Sequence[Sentence]) -> Table | None:
    """The table of a text that lists three or more cases, and has no numbers but their ratios."""
    stated = [sentence.words for sentence in sentences if not has(sentence.words, "ASK")]
    comparing = [words for words in stated if has(words, *_COMPARING)]
    clauses = [clause for words in comparing for clause in _clauses(words)]
    ratios = [ratio for clause in clauses if (ratio := _ratio(clause))]
    if len(ratios) < max(len(clauses), 2) or any(has(one.words, "Q") and has(one.words, "ASK") for one in sentences):
        return None
    opening = [words for words in stated if words[0].start < comparing[0][0].start]
    shared = [keys(ratio.shared) for ratio in ratios if keys(ratio.shared)]
    items = _listed(opening) or _counted(opening, ratios)
    if len(items) < 3 or any(said != shared[0] for said in shared):
        return None
    axis = Axis((), [Heading(item, Atom(f"@{item[0].start}")) for item in items])
    words = tuple(word for sentence in opening + comparing for word in sentence)
    topic = tuple(word for word in words if word.tag == "W" and not _named(axis, (word,)))
    table = Table(span_of(word for sentence in comparing for word in sentence), scene=topic, is_prose=True)
    table.add_axis(axis)
    for ratio, clause in zip(ratios, clauses, strict=True):
        first = _side(ratio.first, axis, [])
        second = _side(ratio.second, axis, first)
        strays = [word for word in heavy(ratio.first + ratio.second) if not _is_known(word, opening, axis)]
        if not first or not second or set(first) & set(second) or strays:
            return None
        left, right = (total(Prob(event) for event in side) for side in (first, second))
        right = right if ratio.factor == "1" else Mul((term(ratio.factor), right))
        table.facts.append(Relation(left, right, span=span_of(clause)))
    return table


def _clauses(words: Phrase) -> Iterator[Phrase]:
    """Cut at commas and at "and that", and without what only says where the ratio comes from."""
    cuts = [at for at, word in enumerate(words) if has([word], "COMMA", "THAT")]
    for start, end in pairwise([-1, *cuts, len(words)]):
        clause = trimmed(words[start + 1 : end])
        if has(clause, *_COMPARING) or (clause and not has(words[end : end + 1], "THAT")):
            yield clause


def _factor(words: Phrase) -> tuple[int, int, str] | None:
    """Where "twice" or "three times" starts and ends, and its value."""
    factors = word_table("rules")["comparisons"]["factors"]
    for at, word in enumerate(words):
        if f"is {word.word}" in factors:
            return at, at + 1, factors[f"is {word.word}"]
        if word.quantity and (has(words[at + 1 :][:1], "times") or word.quantity.kind == "fraction"):
            return at, at + 1 + has(words[at + 1 :][:1], "times"), word.quantity.written
    return None


def _ratio(words: Phrase) -> _Ratio | None:
    if has(words, "NOT", "IF", "OR", "THAN", "BOUND"):
        return None
    if (equally := first_index(words, "EQUALLY")) is not None:
        pair = split_at(tuple(word for word in words[:equally] if word.tag != "IS"), "AND")
        return _Ratio(pair[0], pair[1], "1", words[equally + 1 :]) if len(pair) == 2 else None
    if (found := _factor(words)) is None:
        return None
    start, end, factor = found
    before, after = words[:start], words[end:]
    if has(before[:2], "number") and has(before[-1:], "IS") and has(after[:3], "number"):
        return _Ratio(before[2:-1], after[(first_index(after, "number") or 0) + 1 :], factor, ())
    pivot = first_index(after[2:], "AS")
    if pivot is None or not has(after[:1], "AS"):
        return None
    inner, second = after[2 : 2 + pivot], after[3 + pivot :]
    if has(after[1:2], "likely") and has(before[-1:], "IS"):
        cut = first_index(second, "TO") or len(second)
        return _Ratio(before[:-1], second[:cut], factor, inner + second[cut:])
    verb = first_index(inner, *AUXILIARIES) or len(inner)
    return _Ratio(inner[:verb], second, factor, inner[verb:] + before) if has(after[1:2], "many") else None


def _listed(opening: list[Phrase]) -> list[Phrase]:
    """The items of a list that leaves nothing out: it has "only" or "or", or says how many there are."""
    for words in opening:
        for found in enumerations(words):
            is_sized = any(word.tag == "N" and word.key == f"#{len(found.items)}" for word in words)
            if is_sized or has(words[: found.start], "only") or has(words[found.start : found.end], "OR"):
                return [tuple(word for word in item if word.key) for item in found.items]
    return []


def _counted(opening: list[Phrase], ratios: list[_Ratio]) -> list[Phrase]:
    """The names in the ratios, if the text says that there are just so many."""
    sides = [side for ratio in ratios for side in (ratio.first, ratio.second)]
    names = {side[0].key: side for side in reversed(sides) if len(side) == 1 and side[0].text[0].isupper()}
    is_sized = any(word.tag == "N" and word.key == f"#{len(names)}" for words in opening for word in words)
    return sorted(names.values(), key=lambda name: name[0].start) if is_sized else []


def _named(axis: Axis, words: Phrase) -> list[Event]:
    """The cases of which the words have a word that no other case has."""
    owners = ([heading for heading in axis.headings if key in keys(heading.words[:1])] for key in keys(words))
    events = {headings[0].event for headings in owners if len(headings) == 1}
    return [event for event in axis.events if event in events]


def _is_known(word: Word, opening: list[Phrase], axis: Axis) -> bool:
    return (
        word.tag == "N" or word.word == "combined" or any(word.key in keys(words) for words in (*opening, axis.words))
    )


def _side(words: Phrase, axis: Axis, others: list[Event]) -> list[Event]:
    """The cases whose shares are added: one, or several "combined", or all "the other" ones."""
    is_sum = has(words, "combined", "JOINTLY")
    if has(words, "ELSE", "REST") and is_sum and others:
        rest = [event for event in axis.events if event not in others]
        return rest if all(word.key == f"#{len(rest)}" for word in words if word.tag == "N") else []
    events = _named(axis, words)
    is_plain = len(events) == len(split_at(words, "AND"))
    return events if is_plain and (len(events) == 1 or is_sum) else []
