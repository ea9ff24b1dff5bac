"""The words that tell parallel phrases apart, and so can be the names of their cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.read.english.clauses import position
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, is_polar, is_verb
from symbayes.read.english.syntax import is_past
from symbayes.read.english.trees.marks import akin, echoes

Naming = tuple[Phrase, ...]


def namings(phrases: Sequence[Phrase], amounts: Sequence[Word], rates: Sequence[Phrase]) -> Iterator[Naming]:
    """The ways to name the cases, likeliest first. `amounts` are the phrases' numbers, `rates` the other clauses."""
    if names := _telling(phrases, amounts, rates):
        yield names
        # The first clause has the most words, so any one of them may be the name.
        yield from (((word,), *names[1:]) for word in reversed(names[0]) if len(names[0]) > 1)
    if names and all(names):  # "the second" is the second one listed
        yield tuple((*name, position(place, name[0])) for place, name in enumerate(names))


def own_words(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The words of each phrase that no other has."""
    return [tuple(word for word in phrase if word.key and _count(word, phrases) == 1) for phrase in phrases]


def _count(word: Word, phrases: Sequence[Phrase]) -> int:
    return sum(any((word.key, word.negative) == (twin.key, twin.negative) for twin in phrase) for phrase in phrases)


def _telling(phrases: Sequence[Phrase], amounts: Sequence[Word], rates: Sequence[Phrase]) -> Naming:
    """Labels, or proper names, or two opposites, or the words that come up again. Nothing unless each has a name."""
    own = own_words(phrases)
    if len(own) == 2 and has(phrases[0], "NOT") != has(phrases[1], "NOT") and not all(map(heavy, own)):
        return ()
    labels = tuple(tuple(word for word in words if word.tag == "LABEL") for words in own)
    proper = tuple(tuple(w for w in words if w.tag == "LABEL" or (w.heavy and w.text[0].isupper())) for words in own)
    proper = tuple(words[1:] if words[1:] and is_plural(words[0]) else words for words in proper)  # "Bolts from Hull"
    if all(labels) or all(proper):
        return labels if all(labels) else proper
    if len(amounts) == len(own):
        own[0] = _in_parallel(own[0], amounts[0], own[1], amounts[1])
    opposed = tuple(
        tuple(word for word in words if akin(word, other) and not echoes(word, other))
        or tuple(word for word in words if akin(word, other))
        for words, other in zip(own, own[::-1], strict=True)
    )
    if len(own) == 2 and all(opposed):
        return opposed
    names = [_best(words, rates) or _nested(phrase, phrases) for words, phrase in zip(own, phrases, strict=True)]
    if all(name == heavy(phrase)[-1:] for name, phrase in zip(names[1:], phrases[1:], strict=True)) and not any(
        echoes(word, rate) for word in names[0] for rate in rates
    ):
        names[0] = tuple(word for word in heavy(phrases[0])[-1:] if word in names[0]) or names[0]
    if len(names) > 2 and all(names[:-1]) and _is_the_rest(phrases[-1], names[-1]):
        return (*names[:-1], ())
    return tuple(names) if all(names) else ()


def _in_parallel(first: Phrase, amount: Word, second: Phrase, its_amount: Word) -> Phrase:
    """The first clause also has what the others leave out. Its name stands on the side of the number that theirs do."""
    sides = {word.start > its_amount.start for word in heavy(second) or second}
    return tuple(word for word in first if (word.start > amount.start) in sides) or first


def _best(words: Phrase, rates: Sequence[Phrase]) -> Phrase:
    """Those that come up again in just one rate; of them the weighty ones; and of those, any that are no verbs."""
    uses = {word: sum(echoes(word, rate) for rate in rates) for word in words}
    once = tuple(word for word in words if uses[word] == 1)
    fresh = tuple(word for word in words if uses[word] < 2)
    spelled = tuple(word for word in once if any(word.word == other.word for rate in rates for other in rate))
    words = heavy(spelled) or tuple(word for word in spelled if is_polar(replace(word, light=False))) or words
    once = tuple(word for word in once if word in words)
    fresh = tuple(word for word in fresh if word in words)
    words = heavy(once) or once or heavy(fresh) or fresh or words
    return tuple(word for word in words if not is_verb(word) or is_past(word)) or words


def _nested(phrase: Phrase, phrases: Sequence[Phrase]) -> Phrase:
    """ "Ripe", beside "half ripe" and "green"."""
    last = () if has(phrase, "NOT", "neither", "ELSE") else heavy(phrase)[-1:]
    return tuple(word for word in last if _count(word, phrases) == 2 < len(phrases))


def _is_the_rest(phrase: Phrase, name: Phrase) -> bool:
    """ "No pets", "neither" and "other kinds" have no name of their own."""
    return has(phrase, "no") or (has(phrase, "ELSE", "neither", "both") and not heavy(name))
