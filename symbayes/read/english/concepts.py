"""The events of a problem, each known by the words that first named it, and the search for them in a phrase."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, product, takewhile
from math import inf

from symbayes.model.events import Event, negate
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import (
    SAME_SENSE,
    Phrase,
    Word,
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
from symbayes.read.english.syntax import is_past

_LIGHT_WEIGHT = 0.3
_OPPOSED_LOSS = 0.25
_HEADLESS_LOSS = 0.05


@dataclass(eq=False)
class Concept:
    event: Event
    words: Phrase
    """The content words that name it."""
    parts: Parts
    """The clause that named it."""
    negated: bool = False
    """Whether it was named with a "not", as a class such as "not sure" is."""
    weak: Phrase = ()
    """Those of its words that do not name it by themselves: "the bus", in "the bus is late"."""
    excluded: Word | None = None
    """A word that it denies in passing: English, in "speaks a language other than English"."""
    family: "Family" = field(init=False, repr=False)
    caption: Phrase = ()
    """The words to quote for it, if its clause makes no sentence."""

    @property
    def is_compound(self) -> bool:
        return has(self.parts.event, "AND", "OR")


@dataclass(eq=False)
class Family:
    """Concepts of which only one holds at a time. Most have one member: an event that happens or does not."""

    concepts: list[Concept]
    exhaustive: bool = False

    def __post_init__(self) -> None:
        for concept in self.concepts:
            concept.family = self

    def add(self, concept: Concept) -> None:
        concept.family = self
        self.concepts.append(concept)

    @property
    def events(self) -> list[Event]:
        events = [concept.event for concept in self.concepts]
        return list(dict.fromkeys(events)) if events[1:] else events

    @property
    def is_lone(self) -> bool:
        """Whether it is one event, whose complement has no name."""
        return len(self.events) == 1

    @property
    def is_partition(self) -> bool:
        """Whether its cases are events of their own, and not one event and its complement."""
        events = self.events
        return len(events) > 1 and events[1] != negate(events[0])

    @property
    def cases(self) -> list[Event]:
        """Its events, and for a lone one its complement."""
        events = self.events
        return [events[0], negate(events[0])] if len(events) == 1 else events

    @property
    def words(self) -> Phrase:
        return tuple(word for concept in self.concepts for word in concept.words)

    def opposite(self, event: Event) -> Event:
        events = self.events
        if self.exhaustive and len(events) == 2 and event in events:
            return events[1 - events.index(event)]
        return negate(event)


@dataclass(frozen=True)
class Match:
    word: Word
    named: Word
    """The concept's own word."""
    strength: float
    opposed: bool


@dataclass(frozen=True)
class Mention:
    concept: Concept
    event: Event
    matches: tuple[Match, ...]
    denied: bool = False
    """Whether a "not" was applied to it."""

    @property
    def words(self) -> Phrase:
        return tuple(match.word for match in self.matches)

    @property
    def missing(self) -> Phrase:
        """The concept's weighty words that the phrase leaves out."""
        matched = [match.named for match in self.matches]
        return tuple(word for word in heavy(self.concept.words) if not any(word.key == m.key for m in matched))


@dataclass(frozen=True)
class Found:
    mentions: list[Mention]
    leftover: Phrase
    """Every word that is not part of a mention."""


def find_mentions(words: Phrase, concepts: list[Concept]) -> Found:
    """The concepts that a phrase without connectives names, best first, each word serving once."""
    if not any(word.key for word in words):
        return Found([], words)
    return _search(words, tuple(concepts), tuple((concept.words, concept.event) for concept in concepts))


@lru_cache(maxsize=512)
def _search(words: Phrase, known: tuple[Concept, ...], _as_they_stand: object) -> Found:
    """A reading looks at the same phrase many times; the last argument tells when a concept has changed."""
    concepts = list(known)
    remaining = [word for word in words if word.key]
    chosen: list[tuple[Concept, list[Match]]] = []
    while best := _best(remaining, words, concepts, [concept for concept, _ in chosen]):
        chosen.append(best)
        used = [match.word for match in best[1]]
        if has(used, "LABEL") and not has([word for word in remaining if word not in used], "LABEL"):
            concepts = [concept for concept in concepts if concept.family is not best[0].family]
        remaining = [word for word in remaining if word not in used]
    chosen.sort(key=lambda pair: min(words.index(match.word) for match in pair[1]))
    used = [match.word for _, matches in chosen for match in matches]
    denials = [word for word in words if word not in used and (word.tag == "NOT" or denies(word, words))]
    mentions = []
    for concept, matches in chosen:
        reach = max(words.index(match.word) for match in matches)
        closing = [
            word for word in denials if (concept, matches) == chosen[-1] and not heavy(words[words.index(word) + 1 :])
        ]
        own = [word for word in denials if words.index(word) < reach or word in closing]
        own = [word for word in own if not _denies_a_noun(words[words.index(word) :], used)]
        denials = [word for word in denials if word not in own]
        used += own
        mentions.append(_signed(concept, matches, len(own)))
    return Found(mentions, tuple(word for word in words if word not in used))


def _denies_a_noun(words: Phrase, matched: list[Word]) -> bool:
    """In "who is not a new hire quits", the "not" is spent before the event is named."""
    passed = list(takewhile(lambda word: word not in matched, words))
    if ends_a_relative(tuple(passed)):
        return True
    goes_on = words[len(passed) :][:1]
    return has(words[1:2], "A") and bool(heavy(passed)) and len(keys(passed)) + any(map(is_verb, goes_on)) > 1


def ends_a_relative(words: Phrase) -> bool:
    """As "not been weighed | catches" does: the denial is of the first verb, and the sentence goes on with another."""
    return any(is_past(first) and is_verb(second) and is_plural(second) for first, second in pairwise(words))


def said_of(words: Phrase, concept: Concept) -> Mention:
    """What the words say of a concept that they are known to be about: "fail" denies "the pump works"."""
    matches = _matches([word for word in words if word.key], concept)
    matched = [match.word for match in matches]
    denials = sum(word.tag == "NOT" or (is_denying(word) and word not in matched) for word in words)
    silent = not heavy(match.named for match in matches)  # "takes both" leaves the verb as it was, be it "fails"
    return _signed(concept, matches, denials + silent * sum(map(is_denying, concept.words)))


def is_denying(word: Word) -> bool:
    return word.tag == "W" and listed(word, "classes.lists.denying")


def denies(word: Word, words: Phrase) -> bool:
    """ "Drivers stopped are drunk" does not deny that they are."""
    return is_denying(word) and not (is_past(word) and has(words[words.index(word) + 1 :][:1], "IS", "HAS", "AUX"))


def _signed(concept: Concept, matches: list[Match], denials: int) -> Mention:
    matched = [match.named for match in matches]
    unsaid = sum(is_denying(word) and word not in matched for word in concept.words)
    flips = denials + unsaid + concept.negated + (concept.excluded in matched) + any(match.opposed for match in matches)
    event = concept.family.opposite(concept.event) if flips % 2 else concept.event
    return Mention(concept, event, tuple(matches), bool(denials % 2))


def _best(
    words: list[Word], phrase: Phrase, concepts: list[Concept], taken: list[Concept]
) -> tuple[Concept, list[Match]] | None:
    """The concept that the words of the phrase that are still free name best."""
    matched = {concept: matches for concept in concepts if (matches := _matches(words, concept))}
    agreed = {
        match.word for matches in matched.values() for match in matches if not match.opposed and match.named.heavy
    }
    matched = {
        c: kept
        for c, matches in matched.items()
        if (kept := [m for m in matches if not (m.opposed and m.word in agreed)])
    }
    scored = []
    explained = [word for concept in taken for word in concept.parts.context]
    for concept, matches in matched.items():
        is_free = concept.event not in [other.event for other in taken] and not all(
            repeats(m.word, explained) for m in matches
        )
        if (
            is_free
            and not _is_replaced(concept, matches, phrase)
            and (_names(concept, matches, matched, concepts, bool(taken)) or _is_echo(concept, matches, phrase))
        ):
            weight = sum(match.strength * (1 if match.named.heavy else _LIGHT_WEIGHT) for match in matches)
            scored.append((weight - 0.01 * len(heavy(concept.words)), concept))
    if not scored:
        return None
    top = max(score for score, _ in scored)
    winners = [concept for score, concept in scored if score == top]
    rivals = [c for c in winners if c.event != winners[0].event and _same_words(matched[c], matched[winners[0]])]
    return None if rivals else (winners[0], matched[winners[0]])


def _is_echo(concept: Concept, matches: list[Match], phrase: Phrase) -> bool:
    """Whether the phrase only repeats the verb: "back it" for "back the plan", "take part" for "take part in it"."""
    opening = [word for word in concept.parts.event if word.key][: len(matches)]
    is_verb_alone = opening == [match.named for match in matches] and len(keys(phrase)) == len(matches)
    is_echo = len(matches) > 1 or has(phrase[-1:], "it", "them") or has(phrase[:1], "he", "she", "they")
    return is_verb_alone and concept.family.is_lone and is_echo


def _is_replaced(concept: Concept, matches: list[Match], words: Phrase) -> bool:
    """Whether the phrase has another word just where the concept has one that it lacks: red wine is not white wine."""
    named, said = [match.named for match in matches], [match.word for match in matches]
    for match, side in product(matches, (-1, 1)):
        ours, theirs = _beside(concept.words, match.named, side), _beside(words, match.word, side)
        if ours and theirs and ours not in named and theirs not in said and ours.tag == theirs.tag:
            is_modifier = (
                side < 0
                and ours.tag == "W"
                and not any(is_verb(w) and not w.word.endswith("ing") for w in (ours, theirs))
            )
            if ours.heavy and theirs.heavy and (is_modifier or ours.tag == "LABEL") and ours not in concept.weak:
                return not (not concept.family.is_lone and any(word.tag == "LABEL" for word in named))
    return False


def _beside(words: Sequence[Word], word: Word, side: int) -> Word | None:
    """The word that touches this one on that side."""
    at = words.index(word) + side
    other = words[at] if 0 <= at < len(words) else None
    return other if other and 0 <= (word.start - other.end if side < 0 else other.start - word.end) <= 1 else None


def _same_words(first: list[Match], second: list[Match]) -> bool:
    return [match.word for match in first] == [match.word for match in second]


def _matches(words: list[Word], concept: Concept) -> list[Match]:
    """Each of the concept's words with the free word of the phrase that is most like it."""
    candidates = []
    for named in concept.words:
        for word in words:
            strength, opposed = likeness(word, named)
            # "Works" is the opposite of "fails", but not in "works in the bakery".
            has_no_opposite = opposed and word.key != named.key and len(concept.family.events) > 2
            if (
                strength
                and not has_no_opposite
                and not (opposed and word.light and is_verb(word) and word is not words[-1])
            ):
                candidates.append(Match(word, named, strength - _OPPOSED_LOSS * opposed, opposed))
    if not candidates:
        return []
    matches: list[Match] = []
    for match in sorted(candidates, key=lambda match: -match.strength):
        if not any(match.word is other.word or match.named is other.named for other in matches):
            matches.append(match)
    # A word that only modifies another, as "accident" does in "accident prone", says less without it.
    found = [match.named for match in matches]
    heads = [_beside(concept.words, match.named, 1) for match in matches]
    lost = [head is not None and head.heavy and head not in found and head not in concept.weak for head in heads]
    return [replace(m, strength=m.strength - _HEADLESS_LOSS * loss) for m, loss in zip(matches, lost, strict=True)]


def _names(
    concept: Concept, matches: list[Match], matched: dict[Concept, list[Match]], concepts: list[Concept], second: bool
) -> bool:
    """Whether these matches pick the concept out: by a word that no other has, or by all of its words."""
    named = [match.named for match in matches]
    strong = [word for word in heavy(concept.words) if word not in concept.weak]
    predicate = concept.parts.event
    purpose = next(
        (w.start for at, w in enumerate(predicate) if w.tag in ("TO", "FOR") and len(heavy(predicate[:at])) > 1), inf
    )
    linked = [word for word, after in pairwise(predicate) if after.tag == "WITH"]  # "infected with flu" is "has flu"
    polar = [
        word for word in strong if word.tag == "W" and word.start < purpose and is_polar(word) and word not in linked
    ]
    polar = [word for word in polar if not is_denying(word) and not listed(word, "senses.mild")]
    polar = [
        word for word in polar if not (is_verb(word) and _beside(concept.words, word, 1) in named)
    ]  # "work permit"
    bounds = [word for word in strong if word.key[0] in ">≥" and set(polar).isdisjoint(named)]
    needed = [word for word in strong if listed(word, "classes.lists.restrictive")] + bounds
    labelled = any(word.tag == "LABEL" for word in named)
    if not set(needed) <= set(named):
        return False
    is_doer = any(map(_is_doer, matches))
    if polar and not (labelled or is_doer) and set(polar).isdisjoint(named) and concept.family.is_lone:
        return False
    quality = predicate[1:2] if has(predicate[:1], "IS") and has(predicate[2:3], "on", "in", "during") else ()
    if (
        concept.family.is_lone
        and not labelled
        and any(w in strong and w not in named and not is_past(w) for w in quality)
    ):
        return False  # "in March" does not name "is windy on a day in March"
    others = [other for other in concepts if other.event != concept.event]
    distinctive = [word for word in strong if not any(repeats(word, other.words) for other in others)]
    by_subject = not distinctive and not (concept.family.is_lone and strong and set(strong).isdisjoint(named))
    for match in matches:
        rivals = (m for other in others for m in matched.get(other, ()) if m.word is match.word)
        tells = (match.named in strong or by_subject) and (match.named.heavy or not (second or strong))
        tells = tells or (concept.family.is_lone and _is_doer(match))
        if tells and all(rival.strength < match.strength for rival in rivals):
            return True
    return bool(strong) and set(strong) <= set(named)


def _is_doer(match: Match) -> bool:
    """ "Users" and "non-users" name those who use, however light the verb."""
    return (
        is_verb(match.named)
        and match.word.word.endswith(("er", "ers"))
        and (is_plural(match.word) or match.word.negative or match.strength == SAME_SENSE)
    )
