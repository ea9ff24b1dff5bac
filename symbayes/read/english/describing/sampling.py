"""Which nouns the text counts, takes shares of, or picks one of."""

from collections.abc import Iterator
from functools import lru_cache

from symbayes.read.english.describing.prose import Prose
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.typed import is_aside, is_known_verb
from symbayes.read.english.describing.usage import is_adjective, is_gerund, is_in, is_person
from symbayes.read.english.inflection import singular
from symbayes.read.english.lexicon import Word, has, is_plural, lemmas, listed, listed_words

_RANDOM = ("random", "randomly")
_PICKED, _SHARED, _COUNTED, _ONE_OF_MANY, _MET = 4, 2, 1.5, 1.2, 1
_MOST_CASES = 6


def is_noun(word: str, prose: Prose) -> bool:
    """Whether some noun phrase is about it, and it is not just a verb, an adverb or a word before a noun."""
    for at in prose.places(word):
        own, after = prose[at], prose[at + 1]
        is_last = is_plural(own) or after.tag != "W" or prose.role(at + 1) is not Role.OTHER or is_aside(after)
        is_verb = prose.role(at) is Role.ACTIVE and (prose[at - 1].tag != "W" or _is_a_verb(at, prose))
        is_verb = is_verb or (is_plural(own) and prose.role(at) is Role.ACTIVE and listed(own, "content.linking"))
        if is_last and not (is_verb and is_known_verb(own)) and not is_aside(own) and not is_adjective(own):
            return True
    return not prose.places(word) and not listed_words("content.light_verbs") & lemmas(word)


def _is_a_verb(at: int, prose: Prose) -> bool:
    """ "The firm employs 40" reads as a plural until the object comes."""
    return prose.role(at) is Role.ACTIVE and has([prose[at + 1]], "A", "THE", "Q") and prose[at - 1].tag != "Q"


def only_acts(noun: str, prose: Prose) -> bool:
    """Whether there is just one of them, who does something to what is counted: "a warden catches an eel"."""
    places = prose.places(noun)
    is_single = not any(is_plural(prose[at]) for at in places)
    is_a_test = is_single and noun in listed_words("content.about")
    if is_a_test or (len(places) == 1 and _gives_a_chance(places[0], prose)):
        return True
    if any(is_plural(prose[at]) or (places[1:] and _is_picked(at, prose)) for at in places) or len(places) > 2:
        return False
    many = {singular(word.word) for word in prose.words if is_plural(word) or is_in(word, "lists.invariant")}
    many &= {singular(prose[head].word) for _, head in prose.heads_after("OF")}
    many = (many | {singular(word.word) for word, _ in sampled_nouns(prose)}) - {noun}
    verbs = [prose.next(at) for at in places]
    if len(places) == 1 and is_person(noun) and listed(prose[verbs[0]], "speech.lists.complaining"):
        return True
    verbs = [
        verb for verb in verbs if not is_gerund(prose[verb]) and (prose[verb].tag != "IS" or prose[verb + 2].tag == "A")
    ]
    objects = (prose[at] for verb in verbs for at in _rest_of_clause(verb, prose))
    return any(word.tag == "W" and singular(word.word) in many for word in objects)


def _gives_a_chance(at: int, prose: Prose) -> bool:
    """As in "analysts put the chance at 40%"."""
    return prose.role(at + 1) is Role.ACTIVE and prose[at + 1].tag == "W" and has(prose.words[at + 2 : at + 4], "PROB")


def _rest_of_clause(verb: int, prose: Prose) -> Iterator[int]:
    at = verb + 1
    while prose.role(verb) is Role.ACTIVE and not has([prose[at]], "STOP", ",", "IF", "PROB"):
        yield at
        at += 1


@lru_cache(maxsize=4)
def sampled_nouns(prose: Prose) -> list[tuple[Word, float]]:
    """Each with how surely it is the population. A noun gets each kind of vote once."""
    found: dict[tuple[str, float], Word] = {}
    for at, head in prose.heads_after("A", "OF", "Q", "the"):
        if weight := _weight(at, head, prose):
            found.setdefault((singular(prose[head].word), weight), prose[head])
    for _, head in prose.heads_after("A"):
        noun = prose[head]
        is_many = any(is_plural(prose[at]) and prose.role(at) is Role.OTHER for at in prose.places(noun.word))
        if is_many and not is_plural(noun) and prose[head + 1].tag != "LABEL":
            found.setdefault((noun.word, _ONE_OF_MANY), noun)
    return [(noun, weight) for (_, weight), noun in found.items()]


def _weight(at: int, head: int, prose: Prose) -> float:
    opening, before, noun = prose[at], prose[at - 1], prose[head]
    if prose[head + 1].tag == "LABEL" or listed(noun, "classes.lists.units") or _is_a_verb(head, prose):
        return 0
    if not is_noun(noun.word, prose):
        return 0
    is_many = is_plural(noun) or is_in(noun, "lists.invariant")
    if opening.tag == "OF":
        if before.word == "one":
            return _PICKED * (is_many and not _is_few(prose[at + 1]) and not _is_few(prose[at + 2]))
        return _SHARED * (is_many and has([before], "Q", "RATE", "third", "number"))
    if has([opening], "A", "one") and not is_plural(noun):
        is_taken = listed(before, "speech.lists.picking")
        is_asked = has([before], "THAT", "IF") and any(is_plural(prose[own]) for own in prose.places(noun.word))
        is_rated = opening.word == "one" and prose[head + 1].word == "in"
        return _PICKED if _is_picked(head, prose) else _SHARED * is_rated or _MET * (is_taken or is_asked)
    return _COUNTED * (opening.tag == "Q" and is_many and not _is_few(opening))


def _is_few(number: Word) -> bool:
    """A few of them are the cases, and not the population."""
    is_small = number.word.isdecimal() and len(number.word) == 1 and int(number.word) <= _MOST_CASES
    return is_small or number.word in ("one", "two", "three", "four", "five", "six", "%")


def _is_picked(head: int, prose: Prose) -> bool:
    if has(prose.words[max(head - 3, 0) : head], *_RANDOM) and prose[head - 1].tag == "W":
        return True
    after = [word for word in prose.words[head + 1 : head + 6] if not has([word], "IS", ",", "up")]
    after = after[bool(after) and listed(after[0], "speech.lists.picking") :]
    return has(after[:1], "randomly") or [word.word for word in after[:2]] == ["at", "random"]
