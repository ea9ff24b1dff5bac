"""Whether the text really says a sentence: that verb, in that voice, of that noun. If not, what it says instead."""

import re
from collections.abc import Iterator
from dataclasses import replace

from symbayes.read.english.describing.complements import is_what_it_is, noun_of
from symbayes.read.english.describing.doers import Doers
from symbayes.read.english.describing.predicates import predicate_of
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.seams import holds_together, is_a_subject
from symbayes.read.english.describing.typed import forms, is_aside, is_known_verb, words_of
from symbayes.read.english.describing.usage import (
    has_a_singular,
    is_adjective,
    is_gerund,
    is_in,
    is_verbal,
    is_whole,
    may_be_person,
)
from symbayes.read.english.describing.wording import QUOTED, Saying, Wording
from symbayes.read.english.inflection import past_participle, singular, with_article
from symbayes.read.english.lexicon import Word, has, listed, listed_words
from symbayes.read.english.syntax import PREPOSITIONS

_MENDED = 0.6


def checked(said: Saying, wording: Wording) -> Iterator[Saying]:
    """The saying if the text bears it out, or else what can be made of it."""
    if said.cost > QUOTED or not is_a_subject(said.subject, wording.usage.source) or not words_of(said.predicate):
        return
    said = _with_one_complement(said)
    check = _Check(said, wording)
    if check.holds_together():
        yield from [said] if check.is_said() else (mended.costing(_MENDED) for mended in check.mended())


def is_backed(said: Saying, wording: Wording) -> bool:
    return next(checked(said, wording), None) == said


def _with_one_complement(said: Saying) -> Saying:
    """ "Is false alarms" is "is a false alarm"."""
    owned = re.fullmatch(r"(is|was) (the \w+['’]s [a-z]+s)", said.predicate)
    if owned and has_a_singular(words_of(owned[2])[-1]):
        return replace(said, predicate=f"{owned[1]} one of {owned[2]}")
    found = re.fullmatch(r"(is|was) ((?:[a-z-]+ )?[a-z-]+s)", said.predicate)
    words = words_of(found[2]) if found and said.subject != "there" else ()
    is_noun = bool(words) and has_a_singular(words[-1]) and all(has([word], "W", "no") for word in words)
    if not found or not is_noun or is_verbal(words[0]):
        return said
    return replace(said, predicate=f"{found[1]} {with_article(singular(found[2]))}")


class _Check:
    def __init__(self, said: Saying, wording: Wording) -> None:
        self._said, self._member = said, wording.member
        self._prose, self._doers = prose_of(wording.usage.source), Doers(wording)
        self._predicate = predicate_of(said.predicate)
        self._verb, self._rest = self._predicate.main, self._predicate.rest
        self._is_of_member = said.subject == self._member.subject

    def holds_together(self) -> bool:
        return holds_together(self._predicate, self._prose, self._member)

    def is_said(self) -> bool:
        predicate = self._predicate
        if not self._said.subject or self._said.subject == "there":
            return True
        if listed(predicate.main, "speech.lists.dividing") and has(self._rest, "by", "into", "between", "among"):
            return False
        if predicate.is_active:
            return self._is_done()
        if self._hides_a_verb():
            return False
        if not self._is_of_member:
            return True
        if predicate.follows_is:
            return (
                is_what_it_is(predicate, self._prose, self._member, self._doers)
                and self._is_its_own()
                and not self._patient()
            )
        return self._is_its_own() and not (is_gerund(self._verb) and not has(self._rest[:1], "W"))

    def _hides_a_verb(self) -> bool:
        """As "has depend on rain" does."""
        places = self._prose.places(self._verb.word)
        is_plain = self._verb.tag == "W" and not is_verbal(self._verb) and is_known_verb(self._verb)
        is_had = self._predicate.helper is not None and self._predicate.helper.tag == "HAS"
        return is_plain and is_had and has(self._rest[:1], *PREPOSITIONS) and all(map(self._prose.is_finite, places))

    def _links(self) -> list[int | None]:
        """For each place of the complement, the "is" or "has" that it follows there, if any."""
        prose, word = self._prose, self._predicate.content
        links: list[int | None] = []
        for place in prose.places(word.word) if word else ():
            at = prose.previous(place)
            while has([prose[at]], "A", "THE", "no", "be", "been") or (prose[at].tag == self._verb.tag != "W"):
                at = prose.previous(at)
            is_rate = has(prose.words[place + 1 : place + 3], "RATE", "PROB")
            is_alike = self._predicate.helper is not None and prose[at].tag == self._predicate.helper.tag
            links.append(at if is_alike and prose[at - 1].word != "there" and not is_rate else None)
        return links

    def _is_its_own(self) -> bool:
        """What the text says only of something else is not said of the member."""
        links = self._links()
        verbs = list(filter(None, links))
        is_loose = (
            None in links and bool(self._member.noun) and self._predicate.follows_is and self._verb.tag in ("W", "A")
        )
        return not verbs or is_loose or self._doers.may_be_member(verbs)

    def _patient(self) -> str:
        """For a passive that the text has only in the active, its object there, if that is never the member."""
        prose, uses = self._prose, self._uses() if self._predicate.is_passive else []
        heads = [self._doers.object_of(at) for at in uses if prose.role(at) is Role.ACTIVE]
        nouns = [prose[at] for at in heads if at is not None]
        if len(heads) < len(uses) or any(self._member.is_called(noun) or self._member.is_kind(noun) for noun in nouns):
            return ""
        is_person = self._member.is_person and bool(self._rest) and self._rest[0].word == "by"
        return next((singular(noun.word) for noun in nouns if is_person and not is_whole(noun)), "")

    def _uses(self) -> list[int]:
        """Where the verb is one; if anywhere with the same complement, then only there."""
        prose, noun = self._prose, self._predicate.content
        uses = [at for at in prose.places(self._verb.word) if prose.role(at) is not Role.OTHER]
        uses = [at for at in uses if not has(prose.words[at + 1 : at + 3], "PROB") or prose[at + 1].tag in PREPOSITIONS]
        near = [at for at in uses if noun and any(forms(noun.word) & forms(w.word) for w in prose.clause_after(at))]
        return near or uses

    def _is_done(self) -> bool:
        prose, uses = self._prose, self._uses()
        if self._is_a_noun():
            return False
        if not uses:
            return self._is_coined()
        own = [at for at in uses if prose.role(at) is not Role.PASSIVE]
        is_undergone = self._is_undergone(uses)
        own = [at for at in own if prose.role(at) is Role.ACTIVE or not (is_undergone or self._is_a_participle(at))]
        if self._said.subject.istitle() and not self._is_of_member and self._said.subject != self._member.hero:
            own = [at for at in own if not self._doers.is_of_a_pronoun(at) or self._has_subject(at)]
        if not self._is_of_member:
            return any(self._rest or not self._needs_object(at) for at in own)
        own = [at for at in own if not self._doers.is_done_to_member(at)]
        if not self._rest and not self._member.may_be_person and all(map(self._needs_object, own)):
            return False
        if is_undergone or (listed(self._verb, "speech.lists.dealing") and not self._member.may_be_person):
            return self._doers.is_member(own)
        return self._doers.may_be_member(own)

    def _is_a_participle(self, at: int) -> bool:
        """For a past form that may be either. What a thing is said to have done, with no object, was done to it."""
        is_thing = not may_be_person(self._said.subject) and self._said.subject.startswith("the ")
        is_bare = not self._rest or self._rest[0].tag in PREPOSITIONS
        is_finite = any(map(self._prose.is_finite, self._prose.places(self._verb.word)))
        is_own = is_finite or any(listed(self._verb, f"speech.lists.{name}") for name in ("intransitive", "happening"))
        return self._prose.verb_after(at) is not None or (is_thing and is_bare and not is_own)

    def _has_subject(self, verb: int) -> bool:
        return any(word.text in self._said.subject.split() for word in self._prose.words[:verb])

    def _is_undergone(self, uses: list[int]) -> bool:
        """Things are rated and graded, and do not rate or grade."""
        is_rated = listed(self._verb, "speech.lists.grading") and not self._member.may_be_person
        return self._is_of_member and (is_rated or any(map(self._doers.is_done_to_member, uses)))

    def _is_a_noun(self) -> bool:
        """Whether the verb is really the member's own noun, or the first of two nouns: "water damage"."""
        prose, verb = self._prose, self._verb
        if self._is_of_member and singular(verb.word) == self._member.noun:
            return True
        return has(self._rest[:1], "W") and any(
            prose[at + 1].word == self._rest[0].word and prose[at - 1].tag in ("OF", "A") and not is_gerund(prose[at])
            for at in prose.places(verb.word)
            if prose.role(at) is Role.OTHER and prose[at].word == singular(verb.word)
        )

    def _is_coined(self) -> bool:
        """Whether it is safe to use a verb that the text does not."""
        prose, verb = self._prose, self._verb
        places = prose.places(verb.word)
        is_noun = bool(places) and not (listed(verb, "content.linking") and self._rest and not is_verbal(verb))
        is_deed = listed(verb, "speech.lists.intransitive") or is_in(verb, "lists.weather")
        is_idiom = any(prose[at - 1].word == "in" and prose[at + 1].tag == "OF" for at in places)
        return is_deed or is_idiom or (is_known_verb(verb) and not is_noun)

    def _needs_object(self, at: int) -> bool:
        prose = self._prose
        is_object = has([prose[prose.next(at)]], "A", "THE", "it", "them") or self._doers.is_done_to_member(at)
        is_object = is_object or (has([prose[at + 1]], "Q") and self._doers.object_of(at) is not None)
        is_gap = prose[prose.clause_start(at) - 1].tag == "THAT" and prose[prose.clause_start(at) - 2].tag == "Q"
        return (is_object or is_gap) and not listed(self._verb, "speech.lists.intransitive")

    def mended(self) -> Iterator[Saying]:
        said = self._said
        if self._predicate.is_active:
            yield from self._in_the_passive() or self._of_its_doer()
        elif patient := self._patient():
            yield replace(said, subject=f"the {patient}")
        elif (noun := noun_of(self._predicate)) and self._verb.tag == "A" and is_in(noun, "lists.origins"):
            yield replace(said, predicate=re.sub(r"\ban? ", "from the ", said.predicate, count=1))
        elif not self._is_its_own() and self._member.noun in listed_words("speech.lists.occasions"):
            doers = filter(None, map(self._doers.noun, filter(None, self._links())))
            yield from [replace(said, subject=f"the {doer}") for doer in doers][:1]

    def _in_the_passive(self) -> list[Saying]:
        """ "The essay flags" is "the essay is flagged", and "firm X sends" is "the tile is sent by firm X"."""
        said, verb, helper = self._said, self._verb, self._predicate.helper
        has_object = any(has([word], "A", "THE") or _is_noun(word) for word in self._rest[:1])
        is_agent = self._is_of_member or len(said.subject.split()) > 1 or said.subject.istitle()
        if (
            has_object
            or not is_agent
            or not self._member.noun
            or not (self._is_undergone(self._uses()) or any(map(self._doers.is_done_to_member, self._uses())))
        ):
            return []
        done = f"{'will be' if helper and helper.word == 'will' else 'is'} {past_participle(verb.word)}"
        agent = "" if self._is_of_member else f" by {said.subject}"
        return [Saying(self._member.subject, done + said.predicate[verb.end :] + agent, said.cost)]

    def _of_its_doer(self) -> list[Saying]:
        said, member = self._said, self._member
        uses = [at for at in self._uses() if self._prose.role(at) is not Role.PASSIVE]
        doer = next(filter(None, map(self._doers.noun, uses)), "")
        if not doer or not self._is_of_member or self._is_a_noun() or f"the {doer}" == said.subject:
            return []
        anyone = rf"\ban? (?:{re.escape(member.noun)}{'|person' * member.is_person})$"
        predicate = re.sub(anyone, member.subject, said.predicate) if member.noun else said.predicate
        is_cut_short = not self._rest and all(map(self._needs_object, uses))
        return [] if is_cut_short else [Saying(f"the {doer}", predicate, said.cost)]


def _is_noun(word: Word) -> bool:
    return (
        word.tag == "W"
        and word.text.islower()
        and not (is_aside(word) or is_adjective(word) or is_in(word, "lists.particles"))
    )
