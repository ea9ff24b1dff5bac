"""A ratio of two kinds, put as the share of each: "cows outnumber goats 3 to 1" is "3/4 are cows and 1/4 are goats"."""

from dataclasses import replace
from fractions import Fraction

from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural, keys
from symbayes.read.english.syntax import first_index, has_verb, subject_and_predicate, trimmed
from symbayes.read.english.tokens import Quantity

Side = tuple[Word, Phrase]
"""A number, and the words for what it counts."""


def with_ratio_as_shares(words: Phrase) -> Phrase:
    return _as_shares(words, _with_one(words))


def _with_one(words: Phrase) -> Phrase:
    """ "Four ewes for every ram" is for every one ram."""
    at = first_index(words, "every")
    if not (at and words[at - 1].word == "for" and has(words[at + 1 :][:1], "W") and has(words[:at], "N")):
        return words
    one = replace(coined("1", words[at], "N"), quantity=Quantity(Fraction(1), "count", "1"))
    return (*words[: at + 1], one, *words[at + 1 :])


def _as_shares(original: Phrase, words: Phrase) -> Phrase:
    numbers = [at for at, word in enumerate(words) if word.quantity and word.tag in ("N", "LABEL")]
    numbers = [at for at in numbers if words[at].tag == "N" or not has(words[at - 1 : at], "W")][-2:]
    if len(numbers) < 2 or has(words, "Q", "odds", "NOT", "IF"):
        return original
    sides = _stated(words, *numbers) or _for_every(words, *numbers)
    if sides is None or not all(keys(kind) for _, kind in sides):
        return original
    whole = sum(number.quantity.value for number, _ in sides if number.quantity)
    first, second = (_share(number, int(whole), kind) for number, kind in sides)
    return (*first, coined("and", second[0], "AND"), *second) if whole else original


def _share(number: Word, whole: int, kind: Phrase) -> Phrase:
    assert number.quantity
    part = number.quantity.value
    share = replace(number, tag="Q", key="", quantity=Quantity(part / (whole or 1), "fraction", f"{part}/{whole}"))
    return (share, coined("are", number, "IS"), *kind)


def _stated(words: Phrase, first: int, second: int) -> tuple[Side, Side] | None:
    """ "The ratio of cows to goats is 3 to 1"; "cows outnumber goats by 3 to 1"."""
    if second != first + 2 or not has([words[first + 1]], "to", ":") or not _is_only_a_place(words[second + 1 :]):
        return None
    if (verb := first_index(words[:first], "outnumber", "outnumbers", "outnumbered")) and words[verb - 1].tag == "W":
        return (words[first], words[verb - 1 : verb]), (words[second], _kind(words[verb + 1 : first]))
    opening = first_index(words[:first], "ratio")
    named = words[opening + 2 : first] if opening is not None and words[opening + 1].tag == "OF" else ()
    if joint := first_index(named, "to"):
        return (words[first], named[:joint]), (words[second], _kind(named[joint + 1 :]))
    return None


def _is_only_a_place(words: Phrase) -> bool:
    return not keys(words) or (has(words[:1], "PREP") and has(words[1:2], "A", "THE") and not has_verb(words))


def _for_every(words: Phrase, first: int, second: int) -> tuple[Side, Side] | None:
    """ "For every 2 cows there are 3 goats"; "mill A makes 3 sacks for every 2 made by mill B"."""
    opens = [[word.word for word in words[max(at - 2, 0) : at]] == ["for", "every"] for at in (first, second)]
    if opens[0] and has(words[first:second], "there"):
        return (words[first], _kind(words[first + 1 : second])), (words[second], _kind(words[second + 1 :]))
    if not opens[1]:
        return None
    if has(words[:first], "there"):
        return (words[first], _kind(words[first + 1 : second])), (words[second], _kind(words[second + 1 :]))
    maker, source = subject_and_predicate(words[:first])[0], first_index(words[second:], "by", "from")
    if not has_verb(words[:first]) or source is None:
        return None
    return (words[first], (words[second + source], *maker)), (words[second], words[second + source :])


def _kind(words: Phrase) -> Phrase:
    """The words up to the first plural noun."""
    end = next((at + 1 for at, word in enumerate(words) if is_plural(word)), first_index(words, "IS", "PREP"))
    return trimmed(words[:end])
