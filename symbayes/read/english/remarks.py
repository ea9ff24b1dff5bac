"""Parts a long sentence into the shorter ones that it joins, so that each number keeps only its own clause."""

from itertools import pairwise

from symbayes.read.english.judgements import jargon
from symbayes.read.english.lexicon import Phrase, has, is_plural, is_polar, listed
from symbayes.read.english.syntax import first_index, has_verb, trimmed

_SOFT = ("all", "no", "none", "every", "never", "always")
_OR_NOT = [",", "whether", "or", "not"]


def without_remarks(words: Phrase, counting: bool) -> list[Phrase]:
    """The sentence in pieces: any opening remark, the part with the numbers, and any closing remark."""
    numbers = ("Q", "REST", "twice", "N") if counting else ("Q", "REST", "twice")
    places = [at for at, word in enumerate(words) if has([word], *numbers)]
    if not places:
        return _after_generality(words)
    if (shorter := _without_indifference(words)) != words:
        return without_remarks(shorter, counting)
    start = _opening_end(words, places[0])
    words = _without_gloss(words, places[-1])
    end = next((at for at in range(places[-1] + 1, len(words)) if _opens_remark(words, at)), len(words))
    pieces = (words[: max(start - 1, 0)], words[start:end], words[end:])
    restated = next((at for at in range(places[0], end) if words[at].word == "RESTATED"), None)
    if restated is not None:
        pieces = (pieces[0], words[start:restated], words[restated + 1 :])
    return [trimmed(piece) for piece in pieces if trimmed(piece)]


def without_closure(words: Phrase) -> Phrase:
    """ "... and there are no others" only says that the cases are all the cases, which the reading prints anyway."""
    joints = [at for at, word in enumerate(words) if has([word], "AND", "WITH") and at]
    tail = words[joints[-1] :] if joints else ()
    closes = any(has([a], "no", "nothing", "none") and b.tag == "ELSE" for a, b in pairwise(tail[-3:]))
    return trimmed(words[: joints[-1]]) if closes and not has(tail, "Q", "N") and not has(words, "ONLY") else words


def _without_indifference(words: Phrase) -> Phrase:
    """What holds "whichever colour it is" or "whether insured or not" holds overall."""
    start = (
        0 if has(words[:1], "whether") else first_index(words, "whichever", "whatever", "regardless", "irrespective")
    )
    closing = [at for at in range(1, len(words)) if [word.word for word in words[at - 1 : at + 3]] == _OR_NOT]
    start = closing[0] if closing else start
    if start is None:
        return words
    end = start + (first_index(words[start:], ",") or len(words))
    is_apart = end < len(words) or start > 0
    return trimmed(words[:start] + words[end + 1 :]) if is_apart and not has(words[start:end], "Q", "N") else words


def _without_gloss(words: Phrase, number: int) -> Phrase:
    """ "... gives a false negative: it says that she is well when she is not" only explains a term."""
    for at in range(number, len(words) - 1):
        if words[at].word in (":", "RESTATED") and jargon(words[:at]) and has(words[at + 1 : at + 2], "PRONOUN", "THE"):
            return words[:at]
    return words


def _after_generality(words: Phrase) -> list[Phrase]:
    """ "All the pies are boxed, and one is taken out" says something of all, and then tells a story."""
    for at in range(2, len(words) - 1):
        if has(words[:1], "all") and words[at].tag == "AND" and has(words[at + 1 : at + 2], "A", "one"):
            return [trimmed(words[:at]), words[at + 1 :]]
    return [words] if words else []


def _opening_end(words: Phrase, number: int) -> int:
    """Where the clause of the first number begins, if a whole sentence comes before it."""
    anchor = first_index(words[: number + 1], "PROB", "RATE") or number
    if has(words[number - 1 : number], ":") and has(words[number + 1 : number + 2], "OF"):
        anchor = number
    if has(words[:1], "IF", "OF", "FOR", *_SOFT):
        return 0
    comma = first_index(words[:anchor], ",") or 0
    if has(words[:1], "in", "at") and has(words[:comma], "EQUALLY"):  # "in a school with as many boys as girls, ..."
        return comma + 1
    for at in range(anchor - 1, 1, -1):
        joins = words[at].tag in ("AND", "BUT") and words[at - 1].tag == "COMMA" and words[at - 2].tag != "N"
        joins = joins and has(words[at + 1 : at + 2], "Q", "THE", "IF", "OF", "FOR", "PRONOUN")
        joins = joins or (words[at].word == "," and anchor == at + 2 and has(words[anchor:number], "being"))
        is_whole = (
            has_verb(words[:at]) and not has(words[:at], "never", "always") and not has(words[at - 3 : at], "WHO")
        )
        if is_whole and (joins or words[at].word in (":", ";", "SUCH_THAT")):
            return at + 1
    return 0


def _opens_remark(words: Phrase, at: int) -> bool:
    rest = trimmed(words[at:])
    if not rest or has((rest[0], rest[-1]), "otherwise"):
        return False
    if words[at].word == ";":
        return not has(rest[:1], *_SOFT)
    if words[at].word == "," and has(words[at + 1 : at + 2], "these") and has_verb(rest):
        return True
    if words[at].word == "," and has(words[at + 1 : at + 2], "AND", "BUT"):
        is_cue = has(rest[:1], "THE") and has(rest, "INDEPENDENT")
        return (
            is_cue
            or has(rest[has(rest[:1], "THAT") :][:1], "there", "A", "this")
            or (rest[0].tag == "IF" and has(rest, ","))
        )
    return False


def is_change(words: Phrase) -> bool:
    """ "The price rose by 15%" and "stout contains 7% alcohol" state no probability."""
    numbers = [at for at, word in enumerate(words) if word.tag == "Q"]
    is_about_chance = has(words, "PROB", "RATE", "risk") or has(words[: max(numbers, default=0)], "it", "this")
    return bool(numbers) and not is_about_chance and all(_is_amount(words[:at], words[at + 1 :]) for at in numbers)


def _is_amount(before: Phrase, after: Phrase) -> bool:
    if has(before[-1:], "by"):
        return any(listed(word, "classes.lists.changes") for word in before)
    if before and listed(before[-1], "classes.lists.changes") and not has(after[:1], "OF", "TIME"):
        return True
    if has(after[:1], "more", "fewer") and has(after[2:3], "THAN") and has(after[3:4], "in", "last"):
        return True  # "7% more visitors than last year"
    if has(after[:1], "more", "less") and has(after[1:2], "THAN"):
        return any(listed(word, "content.measuring") for word in before)
    what = after[: first_index(after, "AND", "BUT", "COMMA")]
    is_stuff = 0 < len(what) <= 2 and what[0].tag != "OF" and not is_plural(what[-1]) and not is_polar(what[-1])
    return is_stuff and any(listed(word, "content.measuring") for word in before[-1:])
