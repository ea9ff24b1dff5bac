"""What one reading takes the problem's events to be, and which other words it can pass over."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from symbayes.model.events import Atom, Event, negate
from symbayes.read.english.concepts import Concept, Family, is_denying
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import (
    SAME_SENSE,
    SAME_WORD,
    Phrase,
    Word,
    alike,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    likeness,
    listed,
    repeats,
)


@dataclass
class Scheme:
    scene: Phrase = ()
    """The words of the sentences that only set the scene."""
    population: Phrase = ()
    """The words for everything that is counted: "the pies of one bakery"."""
    families: list[Family] = field(default_factory=list)
    hypotheses: Family | None = None
    """The cases that the other probabilities are conditional on."""
    verdicts: dict[Event, Event] = field(default_factory=dict)
    """For each hypothesis, the event that a test, witness or signal says that it holds."""
    peers: list[Event] = field(default_factory=list)
    """What "both" and "neither" refer to."""

    @property
    def concepts(self) -> list[Concept]:
        return [concept for family in self.families for concept in family.concepts]

    @property
    def words_of_every_case(self) -> Phrase:
        """ "Grade", where the cases are grades A, B and C."""
        cases = [c for c in self.hypotheses.concepts if c.parts.words] if self.hypotheses else []
        shared = cases[0].words if len(cases) > 1 else ()
        return tuple(word for word in shared if all(repeats(word, case.words) for case in cases))

    def family_of(self, event: Event) -> Family | None:
        return next((family for family in self.families if event in family.cases), None)

    def concept_of(self, event: Event) -> Concept:
        """The concept that has the most words for the event or its opposite."""
        named = [concept for concept in self.concepts if event in (concept.event, negate(concept.event))]
        return max(named, key=lambda concept: len(concept.words))

    def add(self, concept: Concept) -> None:
        """Where it differs from another only in light words, as "rains today" from "rains tomorrow", those count."""
        for other in self.concepts:
            ours, theirs = keys(heavy(concept.words)), keys(heavy(other.words))
            if ours & theirs and (ours <= theirs or theirs <= ours) and other.family.is_lone:
                own = keys(concept.words) ^ keys(other.words)
                for one in (concept, other):
                    one.words = tuple(
                        replace(w, light=False) if w.light and w.key in own and w in one.parts.event else w
                        for w in one.words
                    )
        self.families.append(Family([concept]))
        self.peers.append(concept.event)

    def concept(self, parts: Parts, negated: bool = False, event: Event | None = None) -> Concept:
        """A concept named by a clause, not yet part of the scheme. Its atom is named for where it stands."""
        subject, predicate = self._content(parts.subject), self._content(parts.event)
        if not subject + predicate:
            subject, predicate = (tuple(word for word in words if word.key) for words in (parts.subject, parts.event))
        is_bare_plural = bool(subject) and is_plural(subject[-1]) and not has(parts.subject[:1], "THE")
        is_acted_on = (
            has(parts.event[:1], "IS") and all(map(is_verb, predicate)) and (is_bare_plural or not heavy(predicate))
        )
        predicate = _weighted(predicate, subject)
        weak = [word for word in subject if heavy(predicate) and not is_acted_on and _is_mere_subject(word, parts)]
        narrowed = [noun for before, noun in pairwise(predicate) if _is_narrowed(noun, before)]
        weak += [noun for noun in narrowed if repeats(noun, self.scene) or not any(map(is_plural, self.population))]
        place = "-".join(str(word.start) for word in (subject + predicate or parts.words))
        return Concept(event or Atom(f"@{place}"), subject + predicate, parts, negated, tuple(weak))

    def _content(self, words: Phrase) -> Phrase:
        common = {(word.key, word.negative) for word in self.population}
        return tuple(word for word in words if word.key and (word.key, word.negative) not in common)

    def is_common(self, word: Word) -> bool:
        """Whether the word is true of the whole population, or says nothing."""
        return word.light or any(
            likeness(word, other) in ((SAME_WORD, False), (SAME_SENSE, False)) or is_short_for(word, other)
            for other in self.population
        )

    def strays(self, words: Iterable[Word], explained: Phrase = ()) -> Phrase:
        """The words that may matter and that nothing accounts for."""
        return tuple(word for word in words if self._is_stray(word, explained))

    def _is_stray(self, word: Word, explained: Phrase) -> bool:
        if word.tag in ("Q", "BOUND", "NOT", "FORMULA", "ELSE", "REST", "GROUP", "THAN") or word.word in _UNREAD_CUES:
            return not (word.tag in ("THAN", "GROUP") and has(explained, word.word))
        if not word.key or self.is_common(word) or repeats(word, explained):
            return False
        if word.unit and any((other.key, other.unit) == (word.key, word.unit) for other in self.scene):
            return False
        return word.word != "new" and (is_marked(word) or not (repeats(word, self.scene) or self._is_compound(word)))

    def _is_compound(self, word: Word) -> bool:
        """Whether it only joins a word of the population to another: a cardholder, among cards."""
        heads = [known.key for known in self.population if len(known.key) > 3]
        return any(
            word.word.startswith(head) and listed(replace(word, word=word.word[len(head) :]), "content.light_words")
            for head in heads
        )


def is_short_for(word: Word, compound: Word) -> bool:
    """As "notes" is for "banknotes"."""
    short, long = word.word.removesuffix("s"), compound.word.removesuffix("s")
    return len(short) > 3 and long[3:].endswith(short) and not is_marked(word)


def is_marked(word: Word) -> bool:
    """Whether the word is of a kind that is never mere scenery: a number, an operator, one with an opposite."""
    if word.tag == "N" or not word.key or (word.key[0] in ">≥#" and word.word != "first"):
        return True
    is_pointed = is_polar(word) and not listed(word, "senses.mild")
    return is_pointed or any(listed(word, f"classes.lists.{name}") for name in ("operators", "restrictive"))


def _modifies(word: Word, noun: Word) -> bool:
    """As "business" does in "business reasons"."""
    return (
        noun.tag == "W"
        and noun.heavy
        and noun.start - word.end == 1
        and not (is_verb(word) or word.word.endswith("ly") or is_polar(noun))
    )


def _is_narrowed(noun: Word, before: Word) -> bool:
    """Whether a plural noun has a word before it without which it means more: voters, in "swing voters"."""
    touching = before.heavy and noun.start - before.end == 1
    return (
        touching
        and is_plural(noun)
        and not is_polar(noun)
        and not (is_verb(before) and not before.word.endswith("ing"))
    )


def _weighted(predicate: Phrase, subject: Phrase) -> Phrase:
    """The predicate, with weight given to the light words that have to name the event."""
    is_bare = all(map(is_denying, heavy(predicate))) and not has(subject, "LABEL")
    return tuple(
        replace(word, light=False)
        if (is_bare and _can_tell(word, subject)) or (after and _modifies(word, after))
        else word
        for word, after in zip_longest(predicate, predicate[1:])
    )


def _is_mere_subject(word: Word, parts: Parts) -> bool:
    """ "The bus" of "the bus is late" names no event; "the disease" of "the disease is rare" does."""
    is_ailment = listed(word, "content.ailments") and not has(parts.subject, "WITH", "WHO", "FOR", "TO")
    return word.tag != "LABEL" and not is_ailment and not alike(word, parts.event)


def _can_tell(word: Word, subject: Phrase) -> bool:
    """Whether a light word names the event when no weightier one does: "studies", "is a student"."""
    is_pointed = is_polar(replace(word, light=False)) and not listed(word, "content.linking")
    return not heavy(subject) or is_pointed or listed(word, "content.particular_verbs") or not is_verb(word)


_UNREAD_CUES = ("EQUALLY", "ALL_BUT", "EXCLUSIVE", "RATHER_THAN")
