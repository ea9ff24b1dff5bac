"""The language of tests, inspectors and signals.

"Sensitivity", "false positive", "95% accurate", "is wrongly classed as faulty" and "is received as a 0" all state
P(the verdict is v | the truth is u).
"""

from dataclasses import replace
from functools import lru_cache

from symbayes.model.events import Atom, Event, negate
from symbayes.read.english.concepts import Concept, Family, find_mentions, is_denying
from symbayes.read.english.conditions import ConditionReader
from symbayes.read.english.frames import Parts
from symbayes.read.english.judgements import correctness, is_manner, jargon
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    alike,
    coined,
    doubt,
    has,
    heavy,
    is_polar,
    is_verb,
    likeness,
    listed,
    listed_words,
    repeats,
    stray_doubts,
)
from symbayes.read.english.mentions import is_looked_for, is_reporting
from symbayes.read.english.rows import Row
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import split_at
from symbayes.read.english.wordlists import word_set


def target(family: Family) -> Event | None:
    """The case that a positive verdict points to: the ill, the faulty, the guilty."""
    for concept in family.concepts:
        for word in heavy(concept.words) if len(family.cases) == 2 else ():
            if (opposed := opposes_status(word)) is not None:
                return family.opposite(concept.event) if opposed != concept.negated else concept.event
    lone = family.concepts[0]
    return lone.event if len(family.events) == 1 and not any(map(is_polar, lone.words)) else None


@lru_cache(maxsize=1024)
def opposes_status(word: Word) -> bool | None:
    """False for "ill", True for "healthy", None for a word that is neither."""
    found = (likeness(word, coined(status, word)) for status in sorted(listed_words("content.report.status")))
    return next((opposed for strength, opposed in found if strength), None)


class VerdictReader:
    def __init__(self, conditions: ConditionReader, judging: bool) -> None:
        self._conditions = conditions
        self._scheme = conditions.scheme
        self._judging = judging
        """False if the question is itself about being right, so that "correct" is an ordinary event."""

    def read(self, statement: Statement, parts: Parts) -> list[Row]:
        """The rows of a statement about verdicts; none if it is not one."""
        family = self._scheme.hypotheses
        said = parts.subject + parts.event
        may_judge = jargon(said) or has(said, "AS") or any(map(is_verdict_word, said))
        if family is None or statement.kind != "share" or not may_judge:
            return []
        row = self._conditions.read(statement, replace(parts, subject=()))
        row.parts = parts
        if signs := jargon(said):
            return self._from_jargon(row, signs, family)
        named, leftover = self._cases_in(parts, family)
        judgement = tuple(
            word for word in parts.event or parts.subject[-1:] if not alike(word, family.words) or not word.key
        )
        right = correctness(judgement) if self._judging else None
        truth, claim = self._truth_and_claim(row, named, right)
        others = tuple(word for word in leftover if word in parts.event and not is_verdict_word(word))
        others = tuple(
            word for word in others if not (has(parts.event, "AS") and word is parts.event[0] and not is_marked(word))
        )
        if claim is None and any(listed(word, "content.report.neutral") for word in parts.event):
            others = tuple(word for word in others if word.tag != "N" and is_marked(word))  # "names the colour rightly"
        if claim is None and (right is None or self._scheme.strays(others, family.words)):
            return []
        if claim is not None and truth is None and right is None:
            return []
        others = tuple(word for word in others if not _is_judged_verb(word, parts.event))
        row.doubts += stray_doubts(self._scheme.strays(others, family.words))
        row.doubts += stray_doubts(self._scheme.strays(heavy(row.unnamed))) if truth is None else []
        row.unnamed = ()
        if right is None:
            return [replace(row, event=self._verdict(claim), given=truth)] if claim else []
        if claim is not None:
            truth = truth or (claim if right else family.opposite(claim))
            return [replace(row, event=self._verdict(claim), given=truth)]
        if truth is None and any(listed(word, "content.report.positive") for word in parts.event):
            sought = target(family)
            truth = sought and (sought if right else family.opposite(sought))
            return [replace(row, event=self._verdict(sought), given=truth)] if sought else []
        cases = [truth] if truth else family.cases
        return [
            replace(row, event=self._judged(case, right), given=case, doubts=list(row.doubts), is_judged=True)
            for case in cases
        ]

    def _cases_in(self, parts: Parts, family: Family) -> tuple[list[tuple[Event, bool]], Phrase]:
        """Each case that the subject and predicate name, with whether it stands where a claim does."""
        named: list[tuple[Event, bool]] = []
        leftover: Phrase = ()
        pieces = split_at(parts.event, "AS", "be", "THAT", "TO")
        for piece in (parts.subject, *pieces):
            found = find_mentions(piece, family.concepts)
            leftover += found.leftover
            for mention in (mention for mention in found.mentions if not is_looked_for(mention, piece)):
                first = min(heavy(mention.words) or mention.words, key=piece.index)
                before = parts.event[: parts.event.index(first)] if first in parts.event else ()
                verbs = [word for word in before if is_reporting(word) and not repeats(word, family.words)]
                says = any(listed(word, "content.report.saying") for word in verbs) or has(before[:1], "IS")
                claimed = bool(verbs) and (says or piece is not pieces[0] or has(before, "positive", "negative"))
                claimed = claimed or has(before[-3:], "AS")
                named.append((mention.event, claimed or (bool(verbs) and bool(parts.given) and not named)))
        return named, leftover

    def _truth_and_claim(
        self, row: Row, named: list[tuple[Event, bool]], right: bool | None
    ) -> tuple[Event | None, Event | None]:
        truth = row.given or next((event for event, claimed in named if not claimed), None)
        claim = next((event for event, claimed in named if claimed), None)
        family = self._scheme.hypotheses
        if family is None or (truth is not None and truth not in family.cases):
            return None, None
        if row.given is None and truth is None and right and claim and not _has_saying(row.parts.event):
            return claim, None
        sought = target(family)
        if sought and (right is not None or claim is not None) and has(row.parts.event, "positive", "negative"):
            claim = (
                family.opposite(sought) if has(row.parts.event, "negative") != has(row.parts.event, "not") else sought
            )
        elif sought and right is False and claim is None and truth not in (None, sought):
            claim = sought
        return truth, claim

    def _from_jargon(self, row: Row, signs: str, family: Family) -> list[Row]:
        sought = target(family)
        if sought is None:
            return []
        claim, truth = (sought if sign == "+" else family.opposite(sought) for sign in signs)
        if row.given not in (None, truth):
            row.doubts.append(doubt(row.parts.given, "{} does not fit the term that it stands with"))
        if has(row.parts.event, "IS") and row.parts.given and row.given is None:
            row.doubts.append(doubt(row.statement.clause.words, "{} may count all results, not only those of one case"))
        return [replace(row, event=self._verdict(claim), given=truth, unnamed=())]

    def _judged(self, truth: Event, right: bool) -> Event:
        return self._verdict(truth) if right else negate(self._verdict(truth))

    def _verdict(self, claim: Event) -> Event:
        verdicts = self._scheme.verdicts or verdicts_for(self._scheme)
        return verdicts.get(claim) or negate(verdicts[negate(claim)])


def is_verdict_word(word: Word) -> bool:
    return is_reporting(word) or correctness((word,)) is not None or word.word == "negative"


def _is_judged_verb(word: Word, words: Phrase) -> bool:
    """The verb of "wrongly reacts", which can only be how the verdict is given."""
    before = words[: words.index(word)][-1:]
    return any(map(is_manner, before)) and not is_marked(word)


def _has_saying(words: Phrase) -> bool:
    return any(listed(word, "content.report.saying") for word in words)


def verdicts_for(scheme: Scheme) -> dict[Event, Event]:
    """For each case, the event that the verdict names it."""
    family = scheme.hypotheses
    assert family is not None
    if len(family.cases) > 2:
        return {case: Atom(f"@says {index}") for index, case in enumerate(family.cases)}
    sought = target(family) or family.cases[0]
    return {sought: Atom("@says"), family.opposite(sought): negate(Atom("@says"))}


def learn_verdict_words(scheme: Scheme, row: Row) -> None:
    """Where a screen "correctly picks out" the ill, to be picked out is the positive verdict."""
    sought = target(scheme.hypotheses) if scheme.hypotheses else None
    family = scheme.family_of(scheme.verdicts[sought]) if sought else None
    if family is None or row.event != family.events[0] or has(row.parts.event, "NOT", "AS"):
        return
    verbs = [word for word in row.parts.event if is_verb(word) and correctness((word,)) is None]
    for verb in verbs[:1]:
        is_its_own = not (listed(verb, "content.report.neutral") or listed(verb, "content.linking"))
        is_phrasal = has(row.parts.event, "out", "up")
        if (is_its_own or is_phrasal) and not is_denying(verb) and not alike(verb, family.words):
            family.add(Concept(family.events[0], (replace(verb, light=False),), row.parts))


def add_verdicts(scheme: Scheme, parts: Parts) -> None:
    """Makes the verdicts events of the scheme, which "tests positive" then names."""
    assert scheme.hypotheses is not None
    scheme.verdicts = verdicts_for(scheme)
    place = parts.words[0]
    oriented = target(scheme.hypotheses) is not None
    spellings = [(coined(word, place),) for word in sorted(word_set("content", "sounding"))] if oriented else [()]
    events = [event for event in scheme.verdicts.values() if isinstance(event, Atom)]
    concepts = [Concept(event, words, parts) for event in events for words in spellings]
    scheme.families.append(Family(concepts, exhaustive=len(events) > 1))
