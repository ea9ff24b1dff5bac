"""Every sentence that the text offers for each event: from its facts, their conditions, its story and its questions."""

from collections import defaultdict
from dataclasses import replace

from symbayes.model.events import And, Atom, Event, Not
from symbayes.read.english.concepts import Concept
from symbayes.read.english.describing.captions import cells_of
from symbayes.read.english.describing.constructions import Clause, sayings
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.sampling import only_acts
from symbayes.read.english.describing.usage import head_noun, is_adjective, is_label, is_participle, is_person, plain
from symbayes.read.english.describing.wording import STILTED, Saying, Wording
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, alike, has, heavy, is_plural
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.sense import Sense
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    has_verb,
    split_at,
    subject_and_predicate,
)

_REPEATED = 0.3
"""What it costs that a phrase only goes back to an event, and may leave some of it out."""
_TYPED = 0.8
"""What it costs that a phrase is cut from the text, and not from a clause that was read."""
_AFFIRMED = 0.8
"""What it costs that a "not" is taken out."""
_ONLOOKER = 0.8
"""What it costs that a sentence is about whoever comes upon the member."""


class Phrasings:
    """`stated` holds the sayings of the facts, and `told` those of the story and the questions."""

    def __init__(self, grounding: Grounding, wording: Wording) -> None:
        self._grounding = grounding
        self._scheme = grounding.scheme
        self._wording = wording
        self._usage = wording.usage
        self._amounts = sorted((s.amount for s in grounding.outline.statements), key=lambda word: word.start)
        self._rows = grounding.priors + grounding.rows
        self._subjects = {word.key for row in self._rows for word in row.parts.subject}
        self.cells = cells_of(grounding, wording.usage.source)
        self.stated: dict[Event, list[Saying]] = defaultdict(list)
        self.told: dict[Event, list[Saying]] = defaultdict(list)
        self._gather_named()
        self._gather_repeated()
        self._gather_told()
        self._gather_typed()

    def _gather_named(self) -> None:
        """The clause that first named each event."""
        verdicts = self._scheme.verdicts.values()
        concepts = [c for c in self._scheme.concepts if c.event not in verdicts and c not in self.cells]
        rows = {row.parts.event[-1:]: row for row in reversed(self._rows) if row.parts.event}
        for concept in concepts:
            own = set(concept.parts.subject + concept.parts.event)
            first = next(
                c for c in concepts if c.family is concept.family or set(c.parts.subject + c.parts.event) & own
            )
            parts = concept.parts if first is concept else self._completed(concept.parts, first.parts)
            clause = Clause(parts.subject, parts.event, parts.given or parts.scope, is_elliptic=first is not concept)
            row = rows.get(parts.event[-1:])
            if row and row.given and not clause.counted:
                clause = replace(clause, counted=row.parts.given, is_conditional=True)
            if row and isinstance(row.event, And):  # "serves only tea" also denies the coffee
                clause = replace(clause, words=tuple(word for word in clause.words if word.tag != "ONLY"))
            clause = replace(clause, is_kind=self._is_kind(concept))
            self.stated[concept.event] += sayings(clause, self._wording, self._amounts)

    def _gather_repeated(self) -> None:
        """The later facts and their conditions, for the events that have no good sentence yet."""
        naming = {concept.parts.event[-1] for concept in self._scheme.concepts if concept.parts.event}
        for row in self._rows:
            parts = row.parts
            if parts.event and parts.event[-1] not in naming and not row.is_judged and self._lacks(row.event):
                clause = Clause(parts.subject, parts.event, parts.given, row.given is not None)
                self._add(self.stated, clause, _REPEATED, row.event)
            for words in filter(None, (parts.given, parts.context, parts.subject)) if self._lacks(row.given) else ():
                is_clause = self._usage.before(words[0]) in ("if", "when", "whenever", "that", "given")
                clause = Clause(*subject_and_predicate(words)) if is_clause else Clause((), words, is_noun=True)
                self._add(self.stated, clause, _REPEATED, row.given)

    def _lacks(self, event: Event | None) -> bool:
        return isinstance(event, Atom) and all(said.cost > _REPEATED for said in self.stated[event])

    def _gather_told(self) -> None:
        outline = self._grounding.outline
        asked = [ask.options[0] for ask in outline.asks if ask.options and ask.kind == "probability"]
        late = [
            aside.words for aside in outline.asides if aside.words[0].start > outline.story_start and not aside.glue
        ]
        clauses = [(parts.subject, parts.event) for parts in asked]
        for words in (*(parts.given for parts in asked), *(parts.context for parts in asked), *late):
            for piece in split_at(words, ";"):
                clauses.append(
                    subject_and_predicate(piece) if has_verb(piece) and subject_and_predicate(piece)[0] else (piece, ())
                )
        is_lacking = any(self._lacks(concept.event) for concept in self._scheme.concepts)
        for subject, words in clauses:
            if is_lacking:
                self._add(self.stated, Clause((), subject, is_noun=True), _REPEATED)
            pieces = split_at(words, "AND", "OR", "BUT")
            for at, piece in enumerate(pieces):
                if not at or has_verb(piece):
                    own, said = subject_and_predicate(piece) if at else ((), piece)
                    is_unfinished = any(
                        not has_verb(later) for later in pieces[at + 1 :][:1]
                    )  # "has two | or three cars"
                    if at and not own and has(pieces[0][:1], "IS") and has(said[:1], "W") and is_participle(said[0]):
                        said = pieces[0][:1] + said  # "is weighed and | found light"
                    self._add(self.told, Clause(own or subject, said), is_unfinished)
                    typed = [self._usage.source[word.start : word.end] for word in said if word.tag == "NOT"]
                    if is_lacking and typed in (["not"], ["no"], ["n't"]):
                        affirmed = tuple(word for word in said if not has([word], "not", "no"))
                        self._add(self.stated, Clause(own or subject, affirmed), _AFFIRMED + is_unfinished)

    def _gather_typed(self) -> None:
        """Where only a word or two name an event, the verb that they follow in the text: "grow | wheat"."""
        prose = prose_of(self._usage.source)
        for concept in self._scheme.concepts:
            words = plain(concept.parts.event)
            offered = self.stated[concept.event] + self.told[concept.event]
            if not words or concept in self.cells or concept.negated or any(said.cost < STILTED for said in offered):
                continue
            is_whole = bool(concept.parts.subject) and words[0].tag in AUXILIARIES
            if not is_whole and concept.event not in self._scheme.verdicts.values() and not self._usage.skipped(words):
                typed = prose.predicate_around(prose.place_of(words[0]), prose.place_of(words[-1]))
                found = sayings(Clause((), typed), self._wording, self._amounts) if typed else []
                self.stated[concept.event] += [said.costing(_TYPED) for said in found]

    def _add(self, found: dict[Event, list[Saying]], clause: Clause, cost: float, wanted: Event | None = None) -> None:
        """Adds what the clause says, if it names just one event and has no "not" to be misplaced."""
        scheme, usage, subject, words = self._scheme, self._usage, clause.subject, clause.words
        if not words or has(subject + words, "NOT", "ELSE", "AND", "OR", "BUT", "ONLY"):
            return
        if has(subject, "it") and any(usage.source.startswith("due", word.start) for word in words):
            return  # "it is due to" speaks of what happened, and not of the member
        sense = sense_of(subject + words, scheme)
        if subject and len(sense.mentions) > 1:
            sense, clause = sense_of(words, scheme), replace(clause, is_member=True)
        event = sense.event
        if len(sense.mentions) != 1 or not isinstance(event, Atom | Not) or wanted not in (None, event):
            return
        mention = sense.mentions[0]
        if event not in scheme.verdicts.values():
            cost += self._difference(sense, words)
        if subject and not set(words) & set(heavy(mention.words) or mention.words):
            if not any(is_label(word) or usage.is_name(word) for word in subject):
                return
        elif usage.is_full_name(subject) and self._wording.member.is_person and subject[-1].key not in self._subjects:
            clause = replace(clause, is_member=True)  # one member, who is given a name only in the story
        head = head_noun(subject)
        if head and is_person(head.word) and only_acts(head.word, prose_of(usage.source)):
            cost += _ONLOOKER
        found[event] += [said.costing(cost) for said in sayings(clause, self._wording, self._amounts)]

    def _difference(self, sense: Sense, words: Phrase) -> float:
        """How much the words leave out of the clause that named the event, or add to it."""
        mention = sense.mentions[0]
        concept, family = mention.concept, mention.concept.family
        lost = [word for word in mention.missing if word in concept.parts.event]
        lost = [w for w in lost if not (family.is_partition and all(alike(w, c.words) for c in family.concepts))]
        own = tuple(word for word in heavy(sense.leftover) if word in words)
        added = [word for word in own if not alike(word, concept.parts.words)]
        return 0.5 * len(lost) + 0.7 * len(self._scheme.strays(own, sense.vocabulary)) + 0.3 * len(added)

    def _is_kind(self, concept: Concept) -> bool:
        """Whether the concept is one of some kinds that are counted or set side by side."""
        rows, family = self._rows, concept.family
        if any(row.statement.kind in ("count", "factor") and row.is_about(concept.event) for row in rows):
            return True
        return (
            family is self._scheme.hypotheses and not family.is_lone and any(map(is_plural, concept.parts.event[-1:]))
        )

    def _completed(self, parts: Parts, first: Parts) -> Parts:
        """ "By train" after "goes to work by bus": a later case leaves out what it shares with the first."""
        full, words = plain(first.event), plain(parts.event)
        own = tuple(word for word in words if word not in full)
        if not own or not full or parts.subject not in ((), first.subject):
            return parts
        is_whole = own[0] is words[0] and own[0].tag in ("W", *AUXILIARIES) and self._usage.starts_with_verb(own)
        if is_whole or not self._usage.starts_with_verb(full, first.subject):
            return parts
        lead = self._usage.before(own[0])
        cuts = [at for at in range(1, len(full)) if full[at].word == own[0].word and full[at].tag != "A"]
        cuts = cuts or [at + 1 for at, word in enumerate(full) if word.word == lead and word.tag in PREPOSITIONS]
        if own[0] is words[0] and own[0].tag in (*PREPOSITIONS, "A"):
            kinds = ("A",) if own[0].tag == "A" else PREPOSITIONS
            cuts = (
                cuts
                or [at for at, word in enumerate(full) if word.tag in kinds]
                or [len(full) - is_adjective(full[-1])] * (own[0].tag != "A")
            )
        return replace(parts, subject=first.subject, event=full[: cuts[-1]] + own) if cuts else parts
