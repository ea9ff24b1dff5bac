"""Whom or what a problem's events are said of: "the bolt", "the voter", "Nadia"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbayes.read.english.describing.hero import hero_of
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.sampling import is_noun, only_acts, sampled_nouns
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
from symbayes.read.english.syntax import first_index, has_verb, subject_and_predicate
from symbayes.read.english.tokens import stem
from symbayes.read.english.wordlists import table

_SURE, _ASKED, _LIKELY, _POSSIBLE = 5, 4, 2, 1
_VAGUE = 0.4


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

    kinds: frozenset[str] = frozenset()
    """The words that name an event, in the singular."""

    @property
    def subject(self) -> str:
        return f"the {self.noun}" if self.noun else self.hero

    @property
    def is_person(self) -> bool:
        return is_person(self.noun) if self.noun else bool(self.hero)

    @property
    def may_be_person(self) -> bool:
        return may_be_person(self.noun) if self.noun else bool(self.hero)

    def is_kind(self, noun: Word) -> bool:
        return singular(noun.word) in self.kinds or noun.word.startswith("non")

    def is_called(self, noun: Word) -> bool:
        one = table("speech")["one_of"].get(noun.word) or singular(noun.word)
        is_anyone = is_in(noun, "anyone") and (is_person(one) == self.is_person or one == "one" or not self.subject)
        is_compound = len(self.noun) > 3 and one[4:].endswith(self.noun) and not self.is_person
        return (
            noun.tag == "W"
            and not noun.negative
            and (one in self.others or one.split()[-1] in self.others or is_anyone or is_compound)
        )

    def again(self, subject: str) -> str:
        """The subject, when it has just been named."""
        if subject == self.hero or is_person(subject):
            return self.pronoun if self.pronoun in ("he", "she") and subject in (self.hero, self.subject) else subject
        is_thing = subject.startswith("the ") and singular(subject) == subject and len(subject.split()) < 4
        return "it" if is_thing and (self.pronoun == "it" or not may_be_person(subject)) else subject


def member_of(grounding: Grounding, usage: Usage) -> Member:
    """The noun that the numbers and the question most often take for granted."""
    naming, hero = _naming_words(grounding), hero_of(usage)
    votes, known = _votes(grounding, usage, naming)
    for noun, weight in _sampled(grounding, usage, set(votes)):
        votes[_one(noun, usage)] += _VAGUE if is_in(noun, "anyone") or noun.word == "member" else weight
    best = max(sorted(votes, key=usage.source.find), key=lambda word: votes[word], default="")
    if best and hero and _gives_way(best, votes[best], hero, grounding, usage):
        best = ""
    is_of_people = usage.uses("people", "survey", "poll") or any(is_person(word.word) for word in naming)
    others = {word.lower() for word in {*known, best} if word and may_be_person(word) == may_be_person(best)}
    others = {word for word in others if word == best.lower() or not _is_someones(word, usage)}
    others -= listed_words("speech.lists.origins") - {best}
    return Member(
        best or ("person" if is_of_people and not hero else ""),
        frozenset(others if best or not hero else ()),
        hero,
        _pronoun(usage),
        frozenset(known),
        frozenset(singular(word.word) for word in _telling_words(grounding)),
    )


def _votes(grounding: Grounding, usage: Usage, naming: Phrase) -> tuple[dict[str, float], set[str]]:
    """For the nouns of the reading; and those of them that are surely counted."""
    votes: dict[str, float] = defaultdict(float)
    known: set[str] = set()
    prose = prose_of(usage.source)
    for noun, weight in dict.fromkeys([*_counted_nouns(grounding, usage), *_picked_nouns(grounding, usage)]):
        if noun.key in keys(grounding.tried) or not (is_noun(noun.word, prose) or is_person(noun.word)):
            continue
        if not _can_be_member(noun, usage) or (weight < _SURE and only_acts(noun.word, prose)):
            continue
        is_naming = max((likeness(noun, word)[0] for word in naming), default=0)
        if not is_naming or (is_naming == SAME_FAMILY and weight == _SURE):
            word = _one(noun, usage)
            votes[word] += 1 if is_in(noun, "anyone") else weight
            known |= {word} if weight > _POSSIBLE or votes[word] > 1 else set()
    return votes, known


def _gives_way(noun: str, votes: float, hero: str, grounding: Grounding, usage: Usage) -> bool:
    """Whether the events are the hero's, and the noun is only for someone or something in the story."""
    if hero == f"the {noun}":
        return False
    if _is_someones(noun, usage):
        return True
    subjects = [word for row in grounding.priors + grounding.rows for word in row.parts.subject]
    is_scenery = not has(subjects, noun.lower()) and not re.search(
        rf"(?:%|percent) of (?:\w+ )?{re.escape(noun)}s\b", usage.source
    )
    return votes < _ASKED and (has(subjects, "he", "she", hero.lower().split()[-1]) or is_scenery)


def _is_someones(noun: str, usage: Usage) -> bool:
    """As the rival is in "her main rival"."""
    return is_person(noun) and re.search(rf"\b(?:his|her) (?:\w+ )?{re.escape(noun)}\b", usage.source) is not None


def _naming_words(grounding: Grounding) -> Phrase:
    """The words that name an event by themselves, and so are not true of every member."""
    named: list[Word] = []
    for family in grounding.scheme.families:
        own = [heavy(concept.words) or concept.words for concept in family.concepts if concept.words]
        shared = set.intersection(*map(keys, own)) if len(family.events) > 1 and own else set()
        telling = [[word for word in words if word.key not in shared] for words in own]
        named += [words[0] for words in telling if len(words) == 1]
        events = [concept.parts.event for concept in family.concepts]
        named += [words[-1] for words in events if [word.tag for word in words] == ["IS", "A", "W"]]
    return tuple(named)


def _sampled(grounding: Grounding, usage: Usage, known: set[str]) -> Iterator[tuple[Word, float]]:
    """One mention of a noun is enough only where the reading has no noun at all."""
    prose, telling, cases = prose_of(usage.source), _telling_words(grounding), grounding.scheme.hypotheses
    own = {word for case in cases.concepts for word in case.words} if cases and cases.concepts[1:] else set()
    naming = _naming_words(grounding) + tuple(word for word in telling if word in own)
    found = [
        (noun, weight)
        for noun, weight in sampled_nouns(prose)
        if not _is_among(noun, naming) and _can_be_member(noun, usage) and not only_acts(noun.word, prose)
    ]
    mentions = Counter(_one(noun, usage) for noun, _ in found)
    for noun, weight in found:
        one, is_picked = _one(noun, usage), weight >= _ASKED and not _is_among(prose[prose.place_of(noun) - 1], telling)
        is_likely = one in known or is_picked or (not known and weight > _POSSIBLE)
        if mentions[one] > 1 or (is_likely and not _is_among(noun, telling)):
            yield noun, weight


def _is_among(typed: Word, words: Phrase) -> bool:
    return typed.tag == "W" and alike(replace(typed, key=stem(typed.word)), words)


def _telling_words(grounding: Grounding) -> Phrase:
    """The words that some event has, but not every case."""
    scheme = grounding.scheme
    common = keys(scheme.words_of_every_case + scheme.population)
    own = [word for concept in scheme.concepts for word in heavy(concept.words) if word not in concept.parts.subject]
    return (*(word for word in own if word.key not in common), *_naming_words(grounding), *grounding.tried)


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
    late = outline.story
    asked = [ask.options[0] for ask in outline.asks if ask.options]
    for words in (*(words for parts in asked for words in (parts.subject, parts.given, parts.context)), *late):
        subject, said = map(plain, subject_and_predicate(words) if has_verb(words) else (words, ()))
        if said[1:] and listed(said[0], "speech.lists.picking") and has(said[1:2], "A", "one"):
            subject = said[1:]  # "an inspector picks a tin"
        owner = first_index(subject, "OWNER")
        noun = subject[owner - 1] if owner and is_person(subject[owner - 1].word) else head_noun(subject)
        if noun is None or (has(subject[:1], "A") and is_plural(noun)):
            continue
        is_counted = is_plural(noun) and (usage.before(words[0]) == "of" or has(subject[:1], "one"))
        is_known = has(subject[:1], "the") and not is_plural(noun) and usage.uses(f"{noun.word}s")
        is_known = is_known and not alike(noun, naming)
        if has(subject[:1], "A", "this") or (has(words, "RANDOM") and not has(subject, "OF")) or is_counted or is_known:
            yield noun, _POSSIBLE if alike(noun, naming) else _ASKED
        elif has(subject[:1], "the") and (is_person(noun.word) or is_in(noun, "anyone")):
            yield noun, _POSSIBLE if alike(noun, naming) else _LIKELY


def _one(noun: Word, usage: Usage) -> str:
    word = singular(usage.text((noun,)))
    return str(table("speech")["one_of"].get(word, word))


def _can_be_member(noun: Word, usage: Usage) -> bool:
    if noun.word in table("speech")["one_of"] or len(singular(noun.word)) < 3:
        return len(noun.word) > 3
    if (
        is_whole(noun)
        or noun.word in listed_words("speech.lists.plural_only")
        or is_in(noun, "lists.occasions")
        or is_in(noun, "lists.days")
        or is_ailment(noun)
        or (usage.before(noun) == "total" and not is_plural(noun))
        or noun.negative
        or is_in(noun, "lists.measures")
    ):
        return False
    if usage.is_name(noun) and is_plural(noun):
        return re.search(rf"(?:of|all|the|\d) (?:\w+ )?{re.escape(noun.text)}", usage.source) is not None
    return is_plural(noun) or not (usage.is_name(noun) or is_adjective(noun) or is_participle(noun) or is_gerund(noun))


def _pronoun(usage: Usage) -> str:
    if found := [pronoun for pronoun in ("he", "she") if usage.uses(pronoun)]:
        return found[0] if len(found) == 1 else ""
    return "it" if re.search(r"\b(?:that|probability|[Ii]f|given) it\b(?! is known)", usage.source) else ""
