"""A sentence for each event of a reading.

The question speaks of one member, where the data speak of many, so its words are used wherever it has them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.model.events import And, Atom, Event, Not, Or, negate
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import denied, with_article
from symbayes.read.english.lexicon import Phrase, has, heavy, is_plural, keys, listed
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.syntax import PREPOSITIONS, has_verb, is_past, split_at, subject_and_predicate
from symbayes.read.english.verdicts import target
from symbayes.read.english.wording import Saying, Wording, acts, plain
from symbayes.read.english.wordlists import table

_NOT_PLAIN = ("NOT", "GROUP", "AND", "OR", "BUT", "IF", "again", "twice", "found", "someone", "one", "today", "us")
_LONGEST_TOLD = 8


class Describer:
    def __init__(self, grounding: Grounding, source: str) -> None:
        self._grounding = grounding
        scheme = self._scheme = grounding.scheme
        self._clauses = list(_told_clauses(grounding))
        subjects = [
            clause.subject
            for clause in self._clauses
            if has(clause.subject[:1], "A", "THE") and not has(clause.subject, "LABEL")
        ]
        counted = [row.parts.given for row in grounding.priors] + [scheme.population]
        self._words = Wording(source, [*counted, *subjects])
        self.sayings: dict[Event, Saying] = {}
        for family in scheme.families:
            if not set(family.events) & set(scheme.verdicts.values()):
                self._describe(family)
        for claim, verdict in scheme.verdicts.items():
            self._describe_verdict(claim, verdict, "positive" in source or "negative" in source)

    def sentence(self, event: Event, after: str = "") -> str:
        """The event in words. `after` is a subject just spoken of, which need not be named again."""
        if isinstance(event, And | Or):
            joint = " and " if isinstance(event, And) else " or "
            said = [saying for part in event.events if (saying := self._said(part))]
            if len(said) < len(event.events):
                return f",{joint}".join(map(self.sentence, event.events))
            if len({saying.subject for saying in said}) > 1:
                return joint.join(map(str, said))
            return f"{self._again(said[0].subject, after)} {joint.join(saying.predicate for saying in said)}"
        if saying := self._said(event):
            return str(replace(saying, subject=self._again(saying.subject, after)))
        return f"it is not so that {self.sentence(event.event)}" if isinstance(event, Not) else str(event)

    def wording(self, event: Event, given: Event | None) -> str:
        """The subject of the closing sentence; none if an event has only a letter."""
        said = [self._said(atom) for part in (event, given) if part for atom in part.find(Atom)]
        if not all(said) or said[0] is None:
            return ""
        asked = f"the probability that {self.sentence(event)}"
        return f"{asked}, given that {self.sentence(given, said[0].subject)}," if given else asked

    def one_of(self, events: Sequence[Event]) -> str:
        """That the events partition the space: "every fish is a catfish or a striper"."""
        said = [saying for event in events if (saying := self._said(event))]
        if len(said) < len(events):
            return ""
        if len({saying.subject for saying in said}) > 1:
            if len({saying.predicate for saying in said}) > 1:
                return f"either {_or([str(saying) for saying in said])}"
            return f"either {_or([saying.subject for saying in said])} {said[0].predicate}"
        first, *others = (saying.predicate.split() for saying in said)
        shared = 0
        while all(
            words[shared + 1 :] and words[shared] == first[shared] not in ("a", "an") for words in (first, *others)
        ):
            shared += 1
        subject = f"every {self._words.noun}" if said[0].subject == self._words.thing else said[0].subject
        return f"{subject} {_or([' '.join(first), *(' '.join(words[shared:]) for words in others)])}"

    def add_trials(self, trials: Sequence[Event]) -> None:
        if self._grounding.evidence and (said := self._said(self._grounding.evidence)):
            for event, place in zip(trials, table("numbers")["ordinals"], strict=False):
                self.sayings[event] = replace(said, predicate=f"{said.predicate} the {place} time")

    def _said(self, event: Event) -> Saying | None:
        if event in self.sayings:
            return self.sayings[event]
        opposite = self.sayings.get(negate(event))
        return replace(opposite, predicate=denied(opposite.predicate)) if opposite else None

    def _again(self, subject: str, after: str) -> str:
        return "it" if subject == after == self._words.thing and not self._words.is_person else subject

    def _describe(self, family: Family) -> None:
        concepts = list({c.event: c for c in reversed(family.concepts) if c.parts.subject + c.parts.event}.values())[
            ::-1
        ]
        names = [_name(concept, concepts) for concept in concepts]
        told = [self._as_told(concept.event) for concept in concepts]
        model = next(((saying, name) for saying, name in zip(told, names, strict=True) if saying and name), None)
        for concept, name, saying in zip(concepts, names, told, strict=True):
            swapped = _swapped(model[0], model[1], name) if model and all(names) else None
            is_whole = (
                _is_whole(concept.parts)
                and not concept.parts.subject
                and not (saying and saying.predicate.startswith("is a"))
            )
            is_ruled = (
                len({c for c in family.concepts if c.event == concept.event}) > 1
                and has(concept.parts.event[:1], "IS")
                and not concept.parts.subject
            )
            if swapped is None and (saying is None or is_whole or is_ruled):
                saying = self._as_stated(concept, concepts[0], name)
            self.sayings[concept.event] = swapped or saying or Saying("", "")
        nouns = [
            event
            for event in family.events
            if self.sayings.get(event, Saying("", "")).predicate.startswith(("is a ", "is an "))
        ]
        for event in family.events if nouns and family.is_partition else ():
            said = self.sayings[event].predicate.split()  # a catfish, like a striper
            if len(said) == 2 and said[0] == "is":
                self.sayings[event] = replace(self.sayings[event], predicate=f"is {with_article(said[1])}")

    def _as_told(self, event: Event) -> Saying | None:
        """A clause of the question or the story that says just this."""
        for clause in self._clauses:
            words = plain(clause.event)
            if (
                not acts(words)
                or has(words, "WHO")
                or has(clause.subject + words, *_NOT_PLAIN)
                or len(words) > _LONGEST_TOLD
            ):
                continue
            about = sense_of(clause.subject, self._scheme).event
            if (
                about == event
                and sense_of(clause.subject + words, self._scheme).event == event
                and not has(clause.subject[:1], "A")
            ):
                said = self._words.text(words)
                return Saying(
                    self._words.subject(clause.subject), said[:-2] + self._words.thing if said.endswith(" it") else said
                )
            if event == sense_of(words if about else clause.subject + words, self._scheme).event:
                is_own = about is None and keys(clause.subject) and not has(clause.subject[:1], "A")
                subject = self._words.subject(clause.subject) if is_own else self._standing_for(clause.subject, event)
                return Saying(
                    subject, self._words.predicate(words) if subject == self._words.thing else self._words.text(words)
                )
        return None

    def _standing_for(self, subject: Phrase, event: Event) -> str:
        """Whom a pronoun, or "a burnt pie", stands for."""
        if has(subject, "there", "you", "we", "i") and len(subject) == 1:
            return self._words.text(subject)
        own = self._scheme.concept_of(event).parts.subject if event not in self._scheme.verdicts.values() else ()
        if has(subject, "it") and has(own, "it") and not self._scheme.population:
            return "it"
        names = [
            row.parts.subject for row in self._grounding.priors + self._grounding.rows if _is_person(row.parts.subject)
        ]
        if has(subject, "he", "she") and names and not self._scheme.population:
            return self._words.subject(names[0])
        return self._words.subject(subject) if has(subject[:1], "A") and len(plain(subject)) == 2 else self._words.thing

    def _as_stated(self, concept: Concept, first: Concept, name: Phrase) -> Saying:
        """The clause that named the concept, completed from that of the first case where it leaves words out."""
        words, parts = self._words, concept.parts
        subject, said = plain(parts.subject), plain(parts.event)
        if not subject and has(said[:1], "THE", "A", "PRONOUN", "LABEL") and has_verb(said):
            subject, said = subject_and_predicate(said)
        is_count = concept.family.is_partition or bool(subject)
        is_count &= any(row.statement.kind == "count" and row.event == concept.event for row in self._grounding.priors)
        if (
            name
            and (is_count or not acts(said or plain(first.parts.event)))
            and (name[-1] in subject or is_count or not subject)
        ):
            return Saying(words.thing, f"is {'of' if has(name, 'type') else 'from'} {words.subject(name)}")
        if is_count and said and (subject or not acts(said)):
            return Saying(
                words.thing, f"is {words.complement(said[1:] if acts(said) and said[1:] and subject else said)}"
            )
        if concept is not first and not acts(said):
            said = _completed(said, plain(first.parts.event))
        if not subject and said[1:] and listed(said[has(said[:1], "AUX")], "content.making") and not parts.given:
            return words.occurrence(said[1 + has(said[:1], "AUX") :])  # "oven A makes 2% burnt pies"
        if self._grounding.outline.data_end and not subject and not acts(said):
            return Saying(words.thing, f"is {words.complement(said)}")  # a heading
        if not said or (not subject and not acts(said) and not parts.given):
            return words.occurrence(said or subject)
        if not subject or (has(subject, "it", "they") and self._scheme.population and len(subject) == 1):
            return Saying(words.thing, words.predicate(said))
        named = self._standing_for(subject, concept.event) if has(subject, "he", "she") else words.subject(subject)
        given = first.parts.given
        if (
            given
            and subject[0].start < (parts.given or subject)[-1].end
            and acts(said)
            and not has(said[:1], "IS")
            and first.parts.event[0].start < given[0].start
        ):
            return Saying(named, f"{words.predicate(said[:1])} {words.thing} {words.text(said[1:])}".strip())
        return Saying(named, words.text(said) if named in ("you", "we", "I") else words.predicate(said))

    def _describe_verdict(self, claim: Event, verdict: Event, is_signed: bool) -> None:
        family, said = self._scheme.hypotheses, self._said(claim)
        if family and target(family) and is_signed:
            self.sayings[verdict] = Saying("the test", "is positive" if claim == target(family) else "is negative")
        elif told := self._as_told(verdict):
            self.sayings[verdict] = told
        elif said and said.predicate.startswith(("is ", "has ")):
            verb, rest = said.predicate.split(" ", 1)
            self.sayings[verdict] = Saying(said.subject, f"is reported to {'be' if verb == 'is' else 'have'} {rest}")
        elif said:
            self.sayings[verdict] = Saying("it", f"is reported that {said}")


def _told_clauses(grounding: Grounding) -> Iterator[Parts]:
    """The clauses of the questions and of the story, each as subject and predicate."""
    outline = grounding.outline
    asked = [ask.options[0] for ask in outline.asks if ask.options and ask.kind == "probability"]
    yield from (Parts(parts.event, parts.subject) for parts in asked if parts.subject)
    late = [aside.words for aside in outline.asides if aside.words[0].start > outline.story_start and not aside.glue]
    for words in (*(parts.given for parts in asked), *(parts.context for parts in asked), *late):
        subject: Phrase = ()
        for piece in split_at(words, ";", "AND"):
            own, predicate = subject_and_predicate(piece)
            subject = own or subject
            yield from [Parts(predicate, subject)] if subject and has_verb(piece) else []


def _name(concept: Concept, siblings: list[Concept]) -> Phrase:
    """ "Oven B", where the cases differ by a label."""
    words = concept.parts.subject + concept.parts.event
    others = keys(word for other in siblings if other is not concept for word in other.words)
    for at, word in enumerate(words):
        if word.tag == "LABEL" and word.key not in others and word.key[0] not in ">≥" and len(siblings) > 1:
            noun = next((w for w in reversed(words[max(at - 2, 0) : at]) if w.tag != "COMMA"), None)
            return (noun, word) if noun and noun.tag == "W" and not is_past(noun) else (word,)
    named = tuple(
        word for word in concept.parts.subject if word.tag == "W" and word.text.istitle() and word.key not in others
    )
    return named if len(named) == 1 and len(siblings) > 1 and not is_plural(named[0]) else ()


def _swapped(saying: Saying, old: Phrase, new: Phrase) -> Saying | None:
    """The saying with one case's name in the place of another's."""
    pattern = re.compile(rf"(?<!\w){re.escape(old[-1].text)}(?!\w)")
    if not pattern.search(str(saying)):
        return None
    return Saying(*(pattern.sub(lambda _: new[-1].text, text) for text in (saying.subject, saying.predicate)))


def _completed(short: Phrase, full: Phrase) -> Phrase:
    """ "By train" after "goes to work by bus"."""
    if not short or not acts(full):
        return short or full
    if short[0].tag in PREPOSITIONS:
        return full[: max((at for at, word in enumerate(full) if word.tag in PREPOSITIONS), default=1)] + short
    return full[:1] + short


def _is_whole(parts: Parts) -> bool:
    return acts(plain(parts.event)) and bool(heavy(parts.event))


def _is_person(subject: Phrase) -> bool:
    return len(subject) == 1 and subject[0].tag == "W" and subject[0].text.istitle() and not is_plural(subject[0])


def _or(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}"
