"""Whether a predicate's words belong together, or were joined from different places in the text."""

import re
from itertools import pairwise

from symbayes.read.english.describing.member import Member
from symbayes.read.english.describing.predicates import Predicate
from symbayes.read.english.describing.prose import Prose
from symbayes.read.english.describing.typed import forms, is_aside, is_known_verb, words_of
from symbayes.read.english.describing.usage import is_adjective, is_in, is_participle
from symbayes.read.english.inflection import singular
from symbayes.read.english.lexicon import Word, has, is_plural
from symbayes.read.english.syntax import PREPOSITIONS

_NEVER_LAST = ("A", "THE", "OF", "AND", "OR", "BUT", "WHO", "THAT", "AS", "THAN", "IS", "AUX", "TO")
_NEVER_STRANDED = ("at", "from", "by", "next")
_NEVER_TWICE = (("A", "THE"), ("OF", *PREPOSITIONS), ("IS",))
_LONGEST_LIST = 14


def holds_together(predicate: Predicate, prose: Prose, member: Member) -> bool:
    words = predicate.words
    if not _is_finished(predicate, prose) or (has(words, "between") and not has(words, "AND")):
        return False
    if _is_a_question(predicate):
        return False
    return all(
        _are_neighbours(first, second, prose)
        for first, second in pairwise(words)
        if _is_odd(first, second) or (_is_compound(first, second, predicate) and not member.is_called(second))
    )


def is_a_subject(text: str, source: str) -> bool:
    """Whether it is a noun phrase, and not a stray pronoun or the start of another clause."""
    words = words_of(text)
    if len(words) < 2:
        return not has(words, "them", "him", "her", "his", "their", "its", "each", "Q")
    numbered = re.search(r"(?<=[a-z] )[A-Z]\w+ \d$", text)  # by a reader, where the text leaves the cases unnamed
    if numbered and text.istitle() and numbered[0] not in source:
        return False
    is_cut_off = has(words[-1:], "AS", "OF", "AND", "IS", *PREPOSITIONS) or has(words[:2], "-", "since")
    return not is_cut_off and not (has(words[-1:], "he", "she", "i", "we", "they") and not has(words, "nor", "OR"))


def _is_a_question(predicate: Predicate) -> bool:
    """Whether the subject comes after the auxiliary: "will the dog bark", "does the scan show it"."""
    helper, main = predicate.helper, predicate.main
    if helper is None or helper.tag != "AUX":
        return False
    if has([main], "he", "she", "we", "you", "they"):
        return True
    has_verb = any(is_known_verb(word) and has([after], "A", "THE") for word, after in pairwise(predicate.rest[1:]))
    return main.tag in ("A", "THE") and (has_verb or not has([helper], "do", "does", "did", "done"))


def _is_finished(predicate: Predicate, prose: Prose) -> bool:
    """ "In a normal" is not, unless the text too has no noun after it."""
    *earlier, last = predicate.words
    if (
        has([last], *_NEVER_LAST, *_NEVER_STRANDED)
        and last.text not in ("A", "same")
        and not (last.tag == "AUX" and has(earlier[-1:], "the"))
    ):
        return False
    is_open = has(earlier[-1:], "A", "the") and (is_adjective(last) or is_participle(last))
    is_open = is_open or (has(earlier[-1:], *PREPOSITIONS) and is_aside(last))
    return not is_open or any(
        prose[at + 1].tag != "W" and (prose[at - 1].tag == earlier[-1].tag or is_plural(prose[at]))
        for at in prose.places(last.word)
    )


def _is_odd(first: Word, second: Word) -> bool:
    is_doubled = singular(first.word) == singular(second.word) or any(
        first.tag in kind and second.tag in kind for kind in _NEVER_TWICE
    )
    is_doubled = is_doubled or (first.tag == "W" and is_adjective(first) and second.tag == "A")
    is_doubled = is_doubled or (
        first.tag == "W" and second.tag == "OF" and is_known_verb(first) and not is_participle(first)
    )
    return (is_doubled and not has([first], "is", "was")) or (first.tag == "HAS" and second.word == "is")


def _is_compound(first: Word, second: Word, predicate: Predicate) -> bool:
    is_verb = first is predicate.main and predicate.is_active
    return first.tag == second.tag == "W" and not (is_verb or is_aside(first) or is_aside(second))


def _are_neighbours(first: Word, second: Word, prose: Prose) -> bool:
    places = prose.places(second.word)
    is_sorted = any(prose[at - 1].tag == "OF" and is_in(prose[at - 2], "lists.kinds") for at in places)
    if not places or second.text.istitle() or is_sorted:  # "three kinds of cover: fire, theft and flood"
        return True
    return any(_leads_to(at, second, prose) for at in prose.places(first.word))


def _leads_to(at: int, word: Word, prose: Prose) -> bool:
    """Directly, or across the other items of a list."""
    following = prose.words[at + 1 : at + _LONGEST_LIST]
    end = next((end for end, own in enumerate(following) if forms(own.word) & forms(word.word)), None)
    if end is None:
        return False
    between = following[:end]
    is_list = has(between, "AND", "OR", ",") and not has(between, "STOP", "IS", "PROB")
    return is_list or all(is_aside(own) or is_adjective(own) or own.tag == "Q" for own in between)
