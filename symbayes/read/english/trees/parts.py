"""Counts and ratios as shares, so that a tree meets one kind of number."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural
from symbayes.read.english.tokens import Quantity


def with_parts(words: Phrase) -> Phrase:
    """ "12 of the 30 pupils" and "of 30 pupils, 12" as shares, where they are the only counts of their clause."""
    counts = [at for at, word in enumerate(words) if word.tag == "N"]
    for first, second in pairwise(counts):
        between = [word.tag for word in words[first + 1 : second]]
        is_fronted = len(counts) == 2 and has(words[:first][:1], "OF") and first < 3 and between[-1:] == ["COMMA"]
        if between[-3:] == ["COMMA", "OF", "WHO"] and len(counts) > 3 and not len(counts) % 2:
            return with_parts((*words[: second - 2], words[second], *words[second - 2 : second], *words[second + 1 :]))
        is_relative = between[-1:] == ["COMMA"] and has(words[second + 2 :][:1], "whom", "which")
        if is_relative and len(counts) > 2 and has(words[second + 1 :][:1], "OF"):
            return _with_each_part(words, first, second)
        if is_relative and has(words[second + 1 :][:1], "OF") and any(map(is_plural, words[first + 1 :][:1])):
            return with_parts(
                (
                    words[second + 1],
                    words[first],
                    words[first + 1],
                    words[second - 1],
                    words[second],
                    *words[second + 3 :],
                )
            )
        part, whole = (words[at] for at in ((second, first) if is_fronted else (first, second)))
        assert part.quantity and whole.quantity
        if (is_fronted or between in (["OF"], ["OF", "THE"])) and part.quantity.value <= whole.quantity.value > 0:
            share = replace(part, tag="Q", key="", quantity=_fraction(part.quantity.value, whole.quantity.value))
            return with_parts(tuple(share if word is part else word for word in words if word is not whole))
    return words


def _with_each_part(words: Phrase, whole: int, part: int) -> Phrase:
    """ "Crate 1 holds 40 figs, 6 of which are ripe, and crate 2 ..." as "in crate 1, 6/40 of figs are ripe"."""
    start = max((at + 1 for at in range(whole) if words[at].tag in ("AND", "BUT", "COMMA")), default=0)
    holder, (count, size) = words[start : whole - 1], (words[part].quantity, words[whole].quantity)
    if not (count and size and count.value <= size.value > 0 and holder and has(holder[-1:], "LABEL")):
        return words
    share = replace(words[part], tag="Q", key="", quantity=_fraction(count.value, size.value))
    clause = (
        coined("in", holder[0], "PREP"),
        *holder,
        words[part - 1],
        share,
        words[part + 1],
        *words[whole + 1 : part - 1],
    )
    rest = words[part + 3 :]
    later = [at for at, word in enumerate(rest) if word.tag == "N"]
    if len(later) > 1 and has(rest[later[1] - 2 : later[1]], "WHO"):
        rest = (*rest[: later[1] - 2], rest[later[1]], *rest[later[1] - 2 : later[1]], *rest[later[1] + 1 :])
        later[1] -= 2
    return (*words[:start], *clause, *(_with_each_part(rest, *later[:2]) if len(later) > 1 else rest))


def _fraction(part: Fraction, whole: Fraction | int) -> Quantity:
    return Quantity(part / whole, "fraction", f"{part}/{whole}")


def with_ratio(words: Phrase) -> Phrase:
    """ "5 : 2 : 3" as the list of shares 5/10, 2/10, 3/10."""
    for start in range(len(words)):
        end = start
        while (
            has(words[end + 1 : end + 2], ":", "to")
            and all(_is_whole(w) for w in (words[end], *words[end + 2 :][:1]))
            and words[end + 2 :]
        ):
            end += 2
        numbers = words[start : end + 1 : 2]
        is_ratio = len(numbers) > 2 or has(words[start:end], ":") or has(words[:start], "ratio", "proportion")
        whole = sum(number.quantity.value for number in numbers if number.quantity)
        if start < end and is_ratio and whole and not has(words, "odds", "Q"):
            shares = [
                replace(w, tag="Q", key="", quantity=_fraction(w.quantity.value, whole))
                if w.quantity
                else replace(w, word=":", tag="COMMA")
                for w in words[start : end + 1]
            ]
            return (*words[:start], *shares, *words[end + 1 :])
    return words


def _is_whole(word: Word) -> bool:
    return word.quantity is not None and word.quantity.kind == "count"
