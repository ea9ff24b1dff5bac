"""A sentence for each event of a reading: the best that the text offers, or else its own words in quotation marks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from symbayes.model.events import Atom, Event, negate
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.describing.captions import heading
from symbayes.read.english.describing.member import member_of
from symbayes.read.english.describing.naming import Name, by_name, fits, in_full, names_of, numbered, renamed
from symbayes.read.english.describing.phrasings import Phrasings
from symbayes.read.english.describing.usage import (
    Usage,
    head_noun,
    in_quotes,
    is_adjective,
    is_verbal,
    may_be_person,
    plain,
)
from symbayes.read.english.describing.wording import QUOTED, Saying, Wording
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import past_participle, singular, with_article
from symbayes.read.english.lexicon import Word, has, listed
from symbayes.read.english.syntax import has_verb
from symbayes.read.english.verdicts import target
from symbayes.read.english.wordlists import table

_FULL_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")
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
        for claim, verdict in scheme.verdicts.items():
            is_named = isinstance(verdict, Atom) or len(self.cases_beside(claim)) == 2
            if is_named and (said := self._verdict(claim, verdict)):
                self.sayings[verdict] = said
        self._keep_apart()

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
        told = [one for one in self._phrasings.told[event] if one.cost < 0.75]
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
                offered[event] = [
                    in_full(said, names[event]) for said in offered[event] if fits(said, names[event], self._wording)
                ]
                offered[event].append(by_name(names[event], self._wording))
            else:
                offered[event].append(self._quoted(concept))
                if has(concept.words, "positive") and self.usage.uses("test") and not concept.negated:
                    offered[event].append(Saying("the test", "is positive", 1))
            self.sayings[event] = min(offered[event], key=lambda said: said.cost)
        if names and len(concepts) == len(names) and self._cells.keys().isdisjoint(concepts.values()):
            self._make_parallel(names)
        elif family.is_partition:
            self._lend_sentence(concepts)
            self._keep_nouns(concepts)
            self._share_articles(list(concepts))

    def _make_parallel(self, names: dict[Event, Name]) -> None:
        """Cases that differ only by a name are all said as the best of them is."""
        model = min(names, key=lambda event: self.sayings[event].cost)
        said = self.sayings[model]
        for event, name in names.items():
            own, parallel = self.sayings[event], renamed(said, names[model], name)
            is_better = own.cost > said.cost + 0.5 or own.subject != said.subject
            is_real = all(full in self.usage.source for full in _FULL_NAME.findall(str(parallel)))
            if parallel and (not name.is_proper or (is_better and is_real)):
                self.sayings[event] = parallel

    def _lend_sentence(self, concepts: dict[Event, Concept]) -> None:
        """A case with no sentence takes one that ends in another case's words: "is planted | with corn"."""
        bare = {
            event: replace(c.parts, event=c.parts.event[has(c.parts.event[:1], "IS") :])
            for event, c in concepts.items()
        }
        short = {event: parts for event, parts in bare.items() if parts.event and not has_verb(parts.event)}
        texts = {event: self.usage.text(plain(parts.event)) for event, parts in short.items()}
        for model, event in product(short, repeat=2):
            said = self.sayings[model]
            is_fit = said.subject and said.predicate.endswith(f" {texts[model]}") and concepts[event] not in self._cells
            if is_fit and not self.sayings[event].subject and short[event].subject == short[model].subject:
                opening = re.sub(r"\ban? $", "", said.predicate.removesuffix(texts[model]))
                self.sayings[event] = replace(said, predicate=opening + texts[event])

    def _keep_nouns(self, concepts: dict[Event, Concept]) -> None:
        """Among "nurses" and "porters", "support staff" is a noun too."""
        kinds = [event for event in concepts if self.sayings[event].predicate.startswith("is ")]
        for event, concept in concepts.items() if len(kinds) == len(concepts) - 1 > 1 else ():
            words = concept.parts.event
            if event not in kinds and not concept.parts.subject and len(words) < 3 and all(w.tag == "W" for w in words):
                self.sayings[event] = self._quoted(concept)

    def _share_articles(self, events: list[Event]) -> None:
        """ "Are bream", beside "are eels", is "is a bream"."""
        if any(self.sayings[event].predicate.startswith(("is a ", "is an ")) for event in events):
            for event in events:
                said = self.sayings[event]
                word = self._scheme.concept_of(event).parts.event[-1:]
                if word and said.predicate == f"is {word[0].text}" and _may_be_counted(word[0]):
                    self.sayings[event] = replace(said, predicate=f"is {with_article(word[0].text)}")

    def _quoted(self, concept: Concept) -> Saying:
        words = plain(concept.parts.subject + concept.parts.event)
        if self.usage.skipped(words) and concept.caption:
            words = plain(concept.caption) or words
        elif self.usage.skipped(words) and concept.parts.event:
            others = {word for other in self._scheme.concepts if other is not concept for word in other.words}
            own = [
                part
                for part in (concept.parts.subject, concept.parts.event)
                if set(part) & set(concept.words) - others - set(concept.weak)
            ]
            words = plain(sum(own, ())) or words
        if len(words) == 1 and words[0].text.isdigit() and (noun := self.usage.counted_by(len(self._scheme.peers))):
            return Saying("", f"{noun} {words[0].text}", QUOTED)
        return Saying("", in_quotes(self.usage.text(words)), QUOTED)

    def _verdict(self, claim: Event, verdict: Event) -> Saying | None:
        family, said, usage = self._scheme.hypotheses, self.said(claim), self.usage
        if family and target(family) and usage.uses("positive", "negative", "sensitivity", "specificity"):
            return Saying("the test", "is positive" if claim == target(family) else "is negative")
        if told := [one for one in self._phrasings.told[verdict] if one.cost < 1]:
            return min(told, key=lambda one: one.cost)
        if family and target(family) and usage.uses("alarm"):
            return Saying("the alarm", "is raised" if claim == target(family) else "is not raised")
        if claim in self.names and self.names[claim].label.isdigit() and usage.uses("received"):
            return Saying(with_article(self.names[claim].label), "is received")
        if said is None or not said.subject:
            return said and Saying("the report", f"is {said.predicate}", QUOTED)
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
        return Saying(f"the {next(iter(sources), 'test' if usage.uses('test') else 'report')}", f"says that {said}")

    def _keep_apart(self) -> None:
        """Two events with the same sentence have lost what tells them apart."""
        named = {c.event: c for c in reversed(self._scheme.concepts) if c.event not in self._scheme.verdicts.values()}
        unlettered = [event for event in self.sayings if isinstance(event, Atom) and event.name.startswith("@")]
        uses = Counter(str(self.sayings[event]) for event in unlettered)
        for event in unlettered:
            if uses[str(self.sayings[event])] > 1 and event in named:
                self.sayings[event] = self._quoted(named[event])


def _may_be_counted(word: Word) -> bool:
    is_quality = is_adjective(word) or is_verbal(word) or word.word.endswith(("tion", "al", "y"))
    return word.tag == "W" and not is_quality and not listed(word, "speech.lists.uncounted")
