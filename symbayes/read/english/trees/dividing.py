"""Which words of a question say what is known, and which what is asked."""

from symbayes.read.english.lexicon import Phrase, has, is_plural, is_verb
from symbayes.read.english.syntax import AUXILIARIES, first_index, has_verb, is_past, trimmed
from symbayes.read.english.trees.figures import UnfitError
from symbayes.read.english.trees.marks import Mark

_RELATIVES = ("WHO", "THAT")


def conditions_and_target(words: Phrase) -> tuple[list[Phrase], Phrase]:
    """What comes before "what is" and after "if", and what the probability is of."""
    ask = first_index(words, "ASK")
    chance = next((at for at in range(ask or 0, len(words)) if words[at].tag in ("PROB", "RATE")), None)
    if chance is None:
        raise UnfitError(words, "{} is not a question about a probability")
    start = chance if ask is None else ask
    topic = tuple(word for word in words[start + 1 : chance] if word.tag not in ("IS", "THE", "A", "AUX"))
    rest = words[chance + 1 : -1 if ask is None and has(words[-1:], "IS") else None]
    target = rest[: first_index(rest, "IF")]
    if not trimmed(target) and (resumed := first_index(rest, "THAT")):  # "the chance, given ..., that ..."
        return [words[:start], rest[:resumed]], topic + rest[resumed + 1 :]
    return [words[:start], rest[len(target) :]], topic + target[has(target[:1], "THAT") :]


def given_and_sought(target: Phrase, found: list[Mark], is_share: bool) -> tuple[list[Mark], list[Mark]]:
    """The marks that only say who is meant, and those that are asked about. `is_share` for "what share of ..."."""
    turns = [at for at in range(1, len(found)) if (found[at].case is None) != (found[at - 1].case is None)]
    if len(turns) > 1:
        raise UnfitError(target, "{} seems to name one event twice")
    if not turns:
        named = [word.key for mark in found if mark.is_claim for word in mark.words if word.key]
        if len(set(named)) < len(named):
            raise UnfitError(target, "{} seems to name one event twice")
        if found and _only_say_who(target, found):
            raise UnfitError(target, "{} does not ask about any event that the facts name")
        return [], found
    first, second = found[: turns[0]], found[turns[0] :]
    opening, rest = target[: target.index(first[0].words[0])], target[target.index(first[-1].words[-1]) + 1 :]
    between, ends_in_evidence = rest[: rest.index(second[0].words[0])], second[0].case is None
    if has(between, "AND", "BUT") and not has(opening, "WHO") and not has(opening[1:], "THAT"):
        return [], found
    if has(between, "among") or (has(between[-2:], "for") and not has(between, *AUXILIARIES)):
        return second, first
    if _has_main_verb(opening) and has(opening[-3:], "A") and has(between, *_RELATIVES) and ends_in_evidence:
        return [], found  # "bought a brand 2 tyre that will need repair"
    is_subject = not _has_main_verb(opening) and _is_predicate(rest[: rest.index(second[0].words[-1]) + 1])
    is_its_verb = is_plural(second[0].words[0]) and has(between[-1:] or first[-1].words[-1:], "W")
    is_subject = is_subject or (has(opening[1:], *_RELATIVES) and not _has_main_verb(opening) and is_its_verb)
    is_counted = is_share and not has(opening, *_RELATIVES, *AUXILIARIES) and has(between, *_RELATIVES)
    if has(between, "AND", "BUT") or not (is_subject or is_counted):
        raise UnfitError(target, "{} may state a condition, or two things at once")
    is_definite = ends_in_evidence and has(between[-1:], "the", "this") and not has(between, "IS", "HAS")
    return (second, first) if is_definite else (first, second)  # "oven 1 baked the burnt pie"


def _only_say_who(target: Phrase, found: list[Mark]) -> bool:
    """Whether the marks are all in the subject, and something else is then said of it."""
    before, after = target[: target.index(found[0].words[0])], target[target.index(found[-1].words[-1]) + 1 :]
    is_subject = has(before, *_RELATIVES, "WITH", "without") or (has(before[-1:], "A") and not has_verb(before))
    copula = first_index(after, "IS", "HAS")
    if has(before, "WHO") and copula is None and not has(after, "AND", "OR", "COMMA") and _ends_in_a_verb(after):
        return True
    if not is_subject or copula is None:
        return False
    return not has(after[:copula], "AND", "IF", *_RELATIVES) and has(after[copula:], "A", "PRONOUN")


def _ends_in_a_verb(words: Phrase) -> bool:
    """As "... for the drug | uses it" does."""
    return has(words[-1:], "it", "them", "one") and any(map(is_verb, words[-2:-1]))


def _has_main_verb(opening: Phrase) -> bool:
    """Whether the words before the first mark are past the subject."""
    head = opening[: first_index(opening, *_RELATIVES, "WITH", "without")]
    if has(head[-2:-1], "by") and has(head[-1:], "A", "the") and any(map(is_past, head[-3:-2])):
        head = head[:-2]  # "a call handled by a"
    return has(head, *AUXILIARIES) or (has_verb(head) and not is_past(head[-1]) and not has(opening[-1:], "PREP"))


def _is_predicate(words: Phrase) -> bool:
    """Whether the words have a verb that is not that of a relative clause."""
    relative = first_index(words, *_RELATIVES)
    if relative is not None:
        return has(words[relative + 2 :], *AUXILIARIES)
    return has(words, *AUXILIARIES) or any(is_verb(word) or is_past(word) for word in words)
