"""A sentence for each event of a reading: the best that the text offers, or else its own words in quotation marks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import Atom, Event, negate
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.describing.captions import heading
from symbayes.read.english.describing.doers import Doers
from symbayes.read.english.describing.member import member_of
from symbayes.read.english.describing.naming import Name, by_name, fits, in_full, names_of, numbered
from symbayes.read.english.describing.parallels import alike_lines, by_names, completed, in_one_frame, of_one
from symbayes.read.english.describing.phrasings import Phrasings
from symbayes.read.english.describing.quoting import own_words, quoted
from symbayes.read.english.describing.typed import words_of
from symbayes.read.english.describing.usage import (
    Usage,
    head_noun,
    in_quotes,
    may_be_person,
)
from symbayes.read.english.describing.wording import QUOTED, Saying, Wording
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import past_participle, singular, with_article
from symbayes.read.english.lexicon import alike, has, keys, listed
from symbayes.read.english.tokens import stem
from symbayes.read.english.verdicts import target
from symbayes.read.english.wordlists import table

_TOLD = 0.1
"""The facts name an event in full, where a question may only go back to it."""


class Describer:
    def __init__(self, grounding: Grounding, source: str) -> None:
        self._grounding = grounding
        self._scheme = scheme = grounding.scheme
        self.usage = Usage(source)
        self.member = member_of(grounding, self.usage)
        self._wording = Wording(self.usage, self.member)
        self._phrasings = Phrasings(grounding, self._wording)
        self._cells = self._phrasings.cells
        self.sayings: dict[Event, Saying] = {}
        self.names: dict[Event, Name] = {}
        for family in scheme.families:
            if not set(family.events) & set(scheme.verdicts.values()):
                self._describe(family)
        for first, second in pairwise(event for event in scheme.peers if event in self.sayings):
            if self.sayings[first].subject == self.sayings[second].subject:
                self.sayings[second] = completed(self.sayings[second], self.sayings[first])
        for claim, verdict in scheme.verdicts.items():
            is_named = isinstance(verdict, Atom) or len(self.cases_beside(claim)) == 2
            if is_named and (said := self._verdict(claim, verdict)):
                self.sayings[verdict] = said
        self._keep_apart()
        self.sayings = {event: said for event, said in self.sayings.items() if not _is_idle(event, said)}

    def said(self, event: Event) -> Saying | None:
        """An event or its opposite, as its line has it."""
        if event in self.sayings:
            return self.sayings[event]
        opposite = self.sayings.get(negate(event))
        is_signed = opposite and opposite.predicate.endswith(("is positive", "tests positive"))
        if opposite and is_signed and not self.cases_beside(negate(event))[2:]:
            return replace(opposite, predicate=opposite.predicate.replace("positive", "negative"))
        return opposite and opposite.denied()

    def as_asked(self, event: Event) -> Saying | None:
        """In the question's own words and tense, if they are as good."""
        said = self.said(event)
        told = [one for one in self._phrasings.told[event] if one.cost < 0.75 and " and " not in one.predicate]
        if said and '"' not in said.predicate and said.subject:
            told = [one for one in told if one.subject == said.subject]
        return min(told, key=lambda one: one.cost, default=said)

    def cases_beside(self, event: Event) -> list[Saying]:
        """The lines of the cases that the event is one of."""
        family = self._scheme.family_of(event)
        is_case = family is not None and family.is_partition and event in self.sayings
        return [self.sayings[case] for case in family.events if case in self.sayings] if family and is_case else []

    def add_trials(self, trials: Sequence[Event]) -> None:
        if self._grounding.evidence and (said := self.said(self._grounding.evidence)):
            for event, place in zip(trials, table("numbers")["ordinals"], strict=False):
                if str(said) == "the test is positive":
                    self.sayings[event] = replace(said, subject=f"the {place} test")
                elif tried := self._grounding.tried:
                    self.sayings[event] = self._of_one(said, f"the {place} {singular(tried[0].word)}")
                else:
                    self.sayings[event] = replace(said, predicate=f"{said.predicate} the {place} time")

    def _of_one(self, said: Saying, one: str) -> Saying:
        """The evidence as said of one of the things tried, or else its bare words."""
        if said.subject and one.rsplit(maxsplit=1)[-1] not in said.predicate:
            return replace(said, subject=one)
        assert self._grounding.evidence is not None
        words = self._scheme.concept_of(self._grounding.evidence).words
        own = tuple(word for word in words if word.heavy and word.key != self._grounding.tried[0].key)
        return Saying("", f"{in_quotes(self.usage.text(own or words))} for {one}", QUOTED)

    def _offered(self, event: Event) -> list[Saying]:
        return [*self._phrasings.stated[event], *(said.costing(_TOLD) for said in self._phrasings.told[event])]

    def _describe(self, family: Family) -> None:
        concepts = {c.event: c for c in reversed(family.concepts) if c.parts.subject + c.parts.event}
        concepts = {event: concepts[event] for event in family.events if event in concepts}
        names = names_of(family, self.usage)
        lone = {event: numbered(concept, self.usage) for event, concept in concepts.items() if family.is_lone}
        self.names |= names | {event: name for event, name in lone.items() if name}
        offered = {event: self._offered(event) for event in concepts}
        for event, concept in concepts.items():
            if concept in self._cells:
                offered[event] = [heading(concept, self._cells, self._wording)]
            elif event in names:
                name, others = names[event], [name for other, name in names.items() if other != event]
                offered[event] = [
                    in_full(said, name) for said in offered[event] if fits(said, name, others, self._wording)
                ]
                offered[event].append(by_name(name, self._wording))
            else:
                offered[event] = [said for said in offered[event] if _tells(said, concept, family)]
                offered[event].append(self._quoted(concept))
                if has(concept.words, "positive") and self.usage.uses("test") and not concept.negated:
                    offered[event].append(Saying("the test", "is positive", 1))
            self.sayings[event] = min(offered[event], key=lambda said: said.cost)
        if family.is_partition and offered and not names:
            self.sayings |= in_one_frame(offered)
        lines = {event: self.sayings[event] for event in concepts}
        if not self._cells.keys().isdisjoint(concepts.values()):
            return
        if names and len(concepts) == len(names):
            self.sayings |= by_names(lines, names, self.usage.source)
        elif family.is_partition:
            own = {event: own_words(concept, self._scheme, self.usage) for event, concept in concepts.items()}
            self.sayings |= alike_lines(lines, concepts, own, self._wording)
        else:
            origins = {
                event: said for event, said in lines.items() if re.match(r"(comes|is \w+) (from|by) ", said.predicate)
            }
            self.sayings |= {event: of_one(said, self._wording) for event, said in origins.items()}

    def _quoted(self, concept: Concept) -> Saying:
        return quoted(concept, self._scheme, self.usage)

    def _verdict(self, claim: Event, verdict: Event) -> Saying | None:
        family, said, usage = self._scheme.hypotheses, self.said(claim), self.usage
        if family and target(family) and usage.uses("positive", "negative", "sensitivity", "specificity"):
            return Saying("the test", "is positive" if claim == target(family) else "is negative")
        if said and re.search(r"\breceived as\b|\b[01] is received", usage.source):
            sent = self.names[claim].label if claim in self.names else singular(said.predicate.split()[-1].strip('"'))
            if re.search(rf"\b{re.escape(sent)}(?:e?s|'s)? (?:\w+ ){{0,2}}received", usage.source):
                return Saying(with_article(sent), "is received")
        if told := [one for one in self._phrasings.told[verdict] if one.cost < 1]:
            return min(told, key=lambda one: one.cost)
        if family and target(family) and usage.uses("alarm"):
            return Saying("the alarm", "is raised" if claim == target(family) else "is not raised")
        if said is None or not said.subject:
            return said and Saying("the test" if usage.uses("test") else "the report", f"says {said}", QUOTED)
        rows = [row for row in self._grounding.rows if row.is_about(verdict)]
        verbs = [
            word
            for row in rows
            for word in row.parts.event
            if word.tag == "W" and listed(word, "speech.lists.classing")
        ]
        verb, _, rest = said.predicate.partition(" ")
        if verbs and rest and verb in ("is", "was", "has") and not rest.startswith(("not", "been", "from")):
            state = f"having {rest}" if verb == "has" else rest
            return Saying(said.subject, f"is {past_participle(verbs[0].text.lower())} as {state}")
        heads = [head_noun(row.parts.subject) for row in rows if has(row.parts.subject[:1], "A", "the")]
        sources = [singular(head.word) for head in heads if head and not self.member.is_called(head)]
        sources = [source for source in sources if source == "test" or may_be_person(source)]
        sources += Doers(self._wording).reporters()
        return Saying(f"the {next(iter(sources), 'test' if usage.uses('test') else 'report')}", f"says that {said}")

    def _keep_apart(self) -> None:
        """Two events with the same sentence have lost what tells them apart."""
        named = {c.event: c for c in reversed(self._scheme.concepts) if c.event not in self._scheme.verdicts.values()}
        unlettered = [event for event in self.sayings if isinstance(event, Atom) and event.name.startswith("@")]
        uses = Counter(str(self.sayings[event]) for event in unlettered)
        for event in unlettered:
            if uses[str(self.sayings[event])] > 1 and event in named:
                self.sayings[event] = self._quoted(named[event])


def _tells(said: Saying, concept: Concept, family: Family) -> bool:
    """Whether a case's line has a word by which it differs from the other cases."""
    others = keys(word for other in family.concepts if other.event != concept.event for word in other.words)
    own = [word for word in concept.caption or concept.words if word.key and word.key not in others]
    if not (others and own) or any(word.tag != "W" for word in own):
        return True
    words = [replace(word, key=stem(word.word)) for word in words_of(str(said))]
    spellings = tuple(singular(one.text.lower().split()[0]) for one in own)
    return any(alike(word, own) or singular(word.word).endswith(spellings) for word in words)


def _is_idle(event: Event, said: Saying) -> bool:
    """Whether the text has a letter for the event, and says of it only that it is one."""
    is_lettered = isinstance(event, Atom) and not event.name.startswith("@")
    return is_lettered and not said.subject and re.match(r'"(events?|partition)\b', said.predicate) is not None
