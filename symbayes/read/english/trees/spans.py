"""The stretches of a clause that say among whom its number is taken."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, keys
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    ends_in_ing,
    first_index,
    has_verb,
    is_past,
    verb_positions,
)

_ENDS = ("COMMA", "Q", "PROB", "RATE", "IF", "TIME", "BUT")
_LONGEST_OPENING = 3
_LINKS = (*PREPOSITIONS, "OF", "without")


def conditions(words: Phrase, named: Collection[Word]) -> Iterator[Phrase]:
    """Each stretch that its first word marks as a condition. `named` are the words that name a case."""
    at = 0
    while at < len(words):
        end = _end_of_condition(words, at, named)
        if end > at + 1 or (end > at and words[at].tag == "ELSE"):
            yield words[at:end]
        at = max(end, at + 1)


def _end_of_condition(words: Phrase, at: int, named: Collection[Word]) -> int:
    """`at` itself, if no condition starts there."""
    word = words[at]
    limit = at + 1 + _length(words[at + 1 :], *_ENDS)
    is_first = not at or has([words[at - 1]], "COMMA", "THAT")
    if word.word == "otherwise":
        return at + 1
    if word.tag == "IF" or (word.word == "where" and is_first):
        subjects = (end for end in range(at + 3, limit) if has([words[end]], "he", "she", "they", "we", "you", "it"))
        limit = next((end for end in subjects if has_verb(words[at:end]) and has_verb(words[end:limit])), limit)
        return _without_copula(words, at, limit)
    if word.tag == "OF" and at and words[at - 1].tag == "Q" and not has(words[max(at - 3, 0) : at], "PROB"):
        is_object = has_verb(words[_start_of_clause(words, at - 1) : at - 1]) and not has(
            words[: at - 1], "PROB", "RATE"
        )
        claims = [
            end for end in range(at, limit - 1) if words[end].tag == "TO" and has(words[end + 1 :][:1], "be", "have")
        ]
        end = min([at + _length(words[at:limit], "AS"), *claims])
        phrase = words[at + 1 : end]
        is_object = is_object and not (has(phrase, "are", "were") and not has(phrase, "WHO", "THAT", "IF"))
        nouns = [place for place, other in enumerate(phrase) if is_plural(other)]
        if is_object and nouns and has(words[at - 2 : at - 1], "leave", "leaves") and is_past(phrase[-1]):
            return at + 2 + nouns[0]  # "leaves 5% of its tiles | unglazed"
        if is_object and len(phrase) > 1 and is_plural(phrase[-2]) and has(phrase[-1:], "ON_TIME", "late", "early"):
            return end - 1  # "delivers 90% of its parcels | on time"
        return end if is_object and not has(words[at - 2 : at - 1], "AUX") else _end_of_noun(words, at + 1, end, named)
    if is_first and has([word], *_LINKS) and word.tag != "TO":
        return _end_of_noun(words, at + 1, _without_copula(words, at, limit), named, has(words[limit:][:1], "COMMA"))
    if has([word], "OF") and has(words[at + 1 :][:1], "these") and has(words[at + 2 :][:1], "Q"):
        return at + 2
    if word.word == "among":
        return _end_of_noun(words, at + 1, _without_copula(words, at, limit), named)
    return at


def _length(words: Phrase, *ends: str) -> int:
    found = first_index(words, *ends)
    return len(words) if found is None else found


def _start_of_clause(words: Phrase, at: int) -> int:
    return max((place + 1 for place in range(at) if words[place].tag in ("COMMA", "THAT", "IF", "AND")), default=0)


def _without_copula(words: Phrase, start: int, end: int) -> int:
    """Less the "is" of "... if it snows is 0.3"."""
    is_stated = has(words[end : end + 1], "Q", "PROB", "RATE")
    while is_stated and end > start + 1 and has([words[end - 1]], "IS", "THE", "A", "WITH", "ONLY", "HAS", "there"):
        end -= 1
    return end


def _end_of_noun(words: Phrase, start: int, limit: int, named: Collection[Word], is_whole: bool = False) -> int:
    """Where the noun phrase gives way to the verb."""
    phrase = words[start:limit]
    if has(phrase[:1], "these", "them") and has(phrase[1:2], "W") and is_verb(phrase[1]) and not is_plural(phrase[1]):
        return start + 1 if not is_past(phrase[1]) or not has(phrase, *AUXILIARIES) else limit  # "of these pass"
    if is_whole or (has(phrase[-3:], "there") and has(phrase[-1:], "none", "one", "not", "IS")):
        return limit
    last = max((at for at, word in enumerate(phrase) if word in named), default=-1)
    verbs = [at for at, _ in verb_positions(phrase) if _may_be_the_verb(phrase, at, named)] if has_verb(phrase) else []
    if verbs and has(phrase[verbs[0] :][:2], *AUXILIARIES):
        return start + verbs[0]
    if later := [at for at in verbs if at > last] or verbs:
        return start + later[0]
    if all(word.key or word.tag == "THE" for word in phrase) and [
        at for at, w in enumerate(phrase) if is_plural(w)
    ] == [len(phrase) - 1]:
        return limit  # one noun phrase: "the narrow body flights"
    for at in range(max(last, 0) + 1, len(phrase)):
        is_end = is_plural(phrase[at - 1]) or has([phrase[at - 1]], "not", "without", "PRONOUN")
        is_end = is_end or (
            phrase[at - 1] in named
            and (
                is_past(phrase[at])
                or (is_verb(phrase[at]) and has(phrase, "WHO", "THAT"))
                or bool(keys(phrase[at + 1 :]))
            )
        )
        if (
            is_end
            and phrase[at].tag in ("W", *AUXILIARIES)
            and not is_plural(phrase[at])
            and not ends_in_ing(phrase[at])
            and not has(phrase[at + 1 :][:1], "OWNER")
        ):
            return start + at
    return limit


def _may_be_the_verb(phrase: Phrase, at: int, named: Collection[Word]) -> bool:
    """Not a name, a noun after a name, or the participle of "made by A"."""
    word, after = phrase[at], phrase[at + 1 :]
    is_noun = at > 0 and phrase[at - 1] in named and not has(after[:1], "A", "THE") and not is_plural(phrase[at - 1])
    is_noun = (
        is_noun
        and word.tag == "W"
        and (is_plural(word) or (not (after or is_past(word) or phrase[at - 1].tag == "LABEL") and word.light))
    )
    is_participle = has(after[:1], *PREPOSITIONS) and any(other in named for other in after) and not has([word], "IS")
    return word not in named and not is_noun and not has(after[:1], "OWNER") and not is_participle


def around(words: Phrase, name: Phrase, nouns: Phrase = ()) -> Phrase | None:
    """The subject or prepositional phrase that has the name in it; None if the name is said of the subject."""
    start, end = words.index(name[0]), words.index(name[-1]) + 1
    opening = max((at + 1 for at in range(start) if words[at].tag in _ENDS), default=0)
    relative = max((at for at in range(opening + 1, start) if words[at].tag in ("WHO", "THAT")), default=None)
    if relative is not None and words[relative - 1].tag in ("W", "PRONOUN", "THE"):
        start = relative
    for _ in range(_LONGEST_OPENING):
        start -= start > opening and _is_in_noun(words[start - 1]) and words[start].tag not in ("A", "THE")
    limit = end + _length(words[end:], *_ENDS, "AND", "OR", "AS", "THAT")
    before = words[opening:start]
    end += _length_of_noun(words[end:limit], nouns, has(before[-1:], *_LINKS))
    is_a_share = any(a.tag == "Q" and b.tag == "OF" for a, b in pairwise(words[:start])) and end == len(words)
    if has(before[-1:], *_LINKS) and has(before[-2:-1], "are", "were") and is_a_share and relative is None:
        return None  # "30% of the rowers are on the board"
    if has(before[-1:], *_LINKS):
        return words[start - 1 : end]
    if has(before[-1:], "IS", "AND", "OR") and relative is None:
        return None
    return words[start:end]


def _is_in_noun(word: Word) -> bool:
    return word.tag in ("A", "THE", "NOT", "OWNER", "LABEL", "CUE", "ELSE") or (
        word.tag == "W" and not is_verb(word) and not is_past(word)
    )


def _length_of_noun(words: Phrase, nouns: Phrase, is_closing: bool) -> int:
    """How many words after a name finish its noun: "'s pies", "trail". Any other may be the verb."""
    at = int(has(words[:1], "OWNER"))
    if at == len(words) or words[at].tag not in ("W", "PRONOUN") or is_past(words[at]):
        return at
    is_known = (
        words[at].key in keys(nouns) or has([words[at]], "one", "ones") or (words[at].light and not is_verb(words[at]))
    )
    return at + (is_known or (is_closing and at + 1 == len(words)) or has(words[at + 1 :][:1], *AUXILIARIES))


def points_back(words: Phrase) -> bool:
    """Whether the number is of those that were counted just before: "of these, 30% ...", "30% of such pies"."""
    for at, word in enumerate(words):
        is_led = not at or has(words[at - 1 : at], "OF", "among")
        after = words[at + 1 :]
        after = after[1:] if any(map(is_plural, after[:1])) and not has(after[1:2], "respectively") else after
        is_bare = not has(after[:1], "WHO", "THAT", "WITH", "without", *PREPOSITIONS) and (
            not keys(after[:1]) or has_verb((word, *after[:2]))
        )
        if (
            is_led
            and is_bare
            and (has([word], "these", "them", "such") or (word.word == "those" and after != words[at + 1 :]))
        ):
            return True
    return False
