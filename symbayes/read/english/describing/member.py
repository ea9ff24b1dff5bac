"""Whom or what a problem's events are said of: "the bolt", "the voter", "Nadia"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from symbayes.read.english.describing.usage import (
    Usage,
    head_noun,
    is_adjective,
    is_ailment,
    is_gerund,
    is_in,
    is_label,
    is_participle,
    is_person,
    is_whole,
    may_be_person,
    noun_run,
    plain,
)
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import singular
from symbayes.read.english.lexicon import (
    SAME_FAMILY,
    Phrase,
    Word,
    alike,
    has,
    heavy,
    is_plural,
    keys,
    likeness,
    listed,
    listed_words,
)
from symbayes.read.english.syntax import has_verb, subject_and_predicate
from symbayes.read.english.wordlists import table

_CHOSEN = "(?:chosen|selected|sampled|picked|drawn)"
_PICKED = re.compile(
    rf"\b(?:an?|one|the) (?:randomly {_CHOSEN}|random) ([a-z]+)(?= (?:is|was|has|who|with|will)\b)"
    rf"|\b(?:[Aa]n?|[Oo]ne) ([a-z]+) (?:is |was )?(?:randomly {_CHOSEN}|{_CHOSEN} at)"
)
_COUNTED = re.compile(
    r"\b\d[\d,]+ (?:[A-Z]\w+ |[a-z]+ed )*([a-z]{3,}s|people|children)\b"
    r"|(?:%|percent|percentage|proportion|fraction|number) of (?:the |all )?([a-z]{3,}s|people|children)\b"
)
_SURE, _ASKED, _LIKELY, _POSSIBLE = 5, 4, 2, 1


@dataclass(frozen=True)
class Member:
    noun: str = ""
    """What one of the population is called, if there is a population."""
    others: frozenset[str] = frozenset()
    """Every noun that the text has for it."""
    hero: str = ""
    """The one whom the story is about, if any: "Nadia", "the farmer"."""
    pronoun: str = ""
    """The text's "he" or "she", if it has just one of them; else "it", if it has that."""

    counted: frozenset[str] = frozenset()
    """Every noun that the numbers are shares of, be it the member's or not, but for those that name a case."""

    @property
    def subject(self) -> str:
        return f"the {self.noun}" if self.noun else self.hero

    @property
    def is_person(self) -> bool:
        return is_person(self.noun) if self.noun else bool(self.hero)

    def is_called(self, noun: Word) -> bool:
        one = table("speech")["one_of"].get(noun.word) or singular(noun.word)
        is_anyone = is_in(noun, "anyone") and (is_person(one) == self.is_person or one == "one" or not self.noun)
        return (
            noun.tag == "W"
            and not noun.negative
            and (one in self.others or one.split()[-1] in self.others or is_anyone)
        )

    def again(self, subject: str) -> str:
        """The subject, when it has just been named."""
        if subject == self.hero or is_person(subject):
            return self.pronoun if self.pronoun in ("he", "she") and subject in (self.hero, self.subject) else subject
        is_thing = subject.startswith("the ") and singular(subject) == subject and len(subject.split()) < 4
        return "it" if is_thing and (self.pronoun == "it" or not may_be_person(subject)) else subject


def member_of(grounding: Grounding, usage: Usage) -> Member:
    """The noun that the numbers and the question most often take for granted."""
    votes: Counter[str] = Counter()
    known: set[str] = set()
    naming = _naming_words(grounding)
    for noun, weight in dict.fromkeys([*_counted_nouns(grounding, usage), *_picked_nouns(grounding, usage)]):
        if noun.key in keys(grounding.tried):
            continue
        is_naming = max((likeness(noun, word)[0] for word in naming), default=0)
        if (not is_naming or (is_naming == SAME_FAMILY and weight == _SURE)) and _can_be_member(noun, usage):
            word = singular(usage.text((noun,)))
            word = table("speech")["one_of"].get(word, word)
            votes[word] += 1 if is_in(noun, "anyone") else weight
            known |= {word} if weight > _POSSIBLE or votes[word] > 1 else set()
    if not known - listed_words("speech.anyone"):
        for word in _introduced(usage.source):
            if not any(word.startswith(other.key) for other in naming):
                votes[word] += _LIKELY
    hero = _hero(grounding, usage)
    best = max(sorted(votes, key=usage.source.find), key=lambda word: votes[word], default="")
    best = "" if hero and votes[best] < _ASKED else best
    is_of_people = usage.uses("people", "survey", "poll") or any(is_person(word.word) for word in naming)
    others = {word.lower() for word in {*known, best} if word and may_be_person(word) == may_be_person(best)}
    return Member(
        best or ("person" if is_of_people and not hero else ""),
        frozenset(others),
        hero,
        _pronoun(usage),
        frozenset(word for word in votes if word in known),
    )


def _naming_words(grounding: Grounding) -> Phrase:
    """The words that name an event by themselves, and so are not true of every member."""
    named: list[Word] = []
    for family in grounding.scheme.families:
        own = [heavy(concept.words) or concept.words for concept in family.concepts if concept.words]
        shared = set.intersection(*map(keys, own)) if len(family.events) > 1 and own else set()
        telling = [[word for word in words if word.key not in shared] for words in own]
        named += [words[0] for words in telling if len(words) == 1]
    return tuple(named)


def _counted_nouns(grounding: Grounding, usage: Usage) -> Iterator[tuple[Word, int]]:
    """What the numbers are shares of."""
    population = grounding.scheme.population
    yield from ((word, _POSSIBLE) for word in population if is_plural(word))
    for row in grounding.priors + grounding.rows:
        for words in filter(None, map(plain, (row.parts.given, row.parts.scope))):
            noun, before = head_noun(words), usage.before(words[0])
            is_share = noun and (before == "of" or (is_plural(noun) and before not in ("if", "when", "that")))
            if noun and is_share and not any(map(is_label, words[words.index(noun) + 1 :][:1])):
                yield noun, _POSSIBLE if row.given else _SURE if is_plural(noun) else _LIKELY
        subject = plain(row.parts.subject)
        noun = head_noun(subject)
        if noun and has(subject[:1], "THE", "A") and not has(subject, "LABEL"):
            yield from [(noun, _POSSIBLE)] if is_plural(noun) and not has_verb(subject) else []
            yield from [(noun, _LIKELY)] if has(subject[:1], "A") and noun.key in keys(population) else []


def _picked_nouns(grounding: Grounding, usage: Usage) -> Iterator[tuple[Word, int]]:
    """What the story or the question picks one of. A noun that also names an event is no more than possible."""
    outline = grounding.outline
    naming = [word for concept in grounding.scheme.concepts for word in concept.words if word not in concept.weak]
    late = [aside.words for aside in outline.asides if aside.words[0].start > outline.story_start]
    asked = [ask.options[0] for ask in outline.asks if ask.options]
    for words in (*(words for parts in asked for words in (parts.subject, parts.given, parts.context)), *late):
        subject, said = map(plain, subject_and_predicate(words) if has_verb(words) else (words, ()))
        if said[1:] and listed(said[0], "speech.lists.picking") and has(said[1:2], "A", "one"):
            subject = said[1:]  # "an inspector picks a tin"
        noun = head_noun(subject)
        if noun is None or (has(subject[:1], "A") and is_plural(noun)):
            continue
        is_counted = is_plural(noun) and (usage.before(words[0]) == "of" or has(subject[:1], "one"))
        is_known = has(subject[:1], "the") and not is_plural(noun) and usage.uses(f"{noun.word}s")
        is_known = is_known and not alike(noun, naming)
        if has(subject[:1], "A", "this") or (has(words, "RANDOM") and not has(subject, "OF")) or is_counted or is_known:
            yield noun, _POSSIBLE if alike(noun, naming) else _ASKED
        elif has(subject[:1], "the") and (is_person(noun.word) or is_in(noun, "anyone")):
            yield noun, _POSSIBLE if alike(noun, naming) else _LIKELY


def _introduced(source: str) -> Iterator[str]:
    """Nouns from the sentences that only set the scene: "a survey of 200 cyclists"."""
    unfit = [listed_words(path) for path in ("speech.lists.occasions", "classes.lists.units", "speech.lists.wholes")]
    for match in (*_PICKED.finditer(source), *_COUNTED.finditer(source)):
        word = singular(match[1] or match[2])
        yield from [] if any(word in words for words in unfit) else [word]


def _can_be_member(noun: Word, usage: Usage) -> bool:
    if noun.word in table("speech")["one_of"] or len(singular(noun.word)) < 3:
        return len(noun.word) > 3
    if (
        is_whole(noun)
        or is_in(noun, "lists.occasions")
        or is_ailment(noun)
        or noun.negative
        or is_in(noun, "lists.measures")
    ):
        return False
    return is_plural(noun) or not (usage.is_name(noun) or is_adjective(noun) or is_participle(noun) or is_gerund(noun))


def _hero(grounding: Grounding, usage: Usage) -> str:
    """The only name that is a subject, or else the first person to be brought in with "a"."""
    outline = grounding.outline
    subjects = [row.parts.subject for row in grounding.priors + grounding.rows]
    subjects += [ask.options[0].subject for ask in outline.asks if ask.options]
    subjects += [subject_and_predicate(aside.words)[0] for aside in outline.asides]
    subjects = sorted(filter(None, map(plain, subjects)), key=lambda words: words[0].start)
    names = {usage.text(words) for words in subjects if usage.is_full_name(words)}
    is_repeated = usage.uses("his", "her") and any(usage.source.count(name) > 1 for name in names)
    if not (usage.uses("he", "she") or is_repeated) or len(names) > 1:
        return ""
    for words in subjects if not names else ():
        start, end = noun_run(words)
        if has(words[:1], "A") and end > start and not any(map(is_label, words)) and may_be_person(words[end - 1].word):
            return f"the {usage.text(words[end - 1 : end])}"
    return names.pop() if names else ""


def _pronoun(usage: Usage) -> str:
    if found := [pronoun for pronoun in ("he", "she") if usage.uses(pronoun)]:
        return found[0] if len(found) == 1 else ""
    return "it" if re.search(r"\b(?:that|probability|[Ii]f|given) it\b(?! is known)", usage.source) else ""
