"""Every sentence that the text offers for each event: from its facts, their conditions, its story and its questions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbayes.model.events import Atom, Event, Not, negate
from symbayes.read.english.captions import cell_of
from symbayes.read.english.concepts import Concept
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, alike, has, heavy, is_plural, is_verb, listed
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.sense import Sense
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    first_index,
    has_verb,
    split_at,
    subject_and_predicate,
)
from symbayes.read.english.usage import head_noun, is_ailment, is_gerund, is_in, is_label, is_participle, plain
from symbayes.read.english.wording import Saying, Wording, verb_of
from symbayes.read.english.wordlists import table

_OF_THE_FRAME = ("Q", "PROB", "GROUP", "REST", "FORMULA", "IF", "ASK", "TIME", "COMMA", "again", "twice", "either")
_NEVER_LAST = (
    "A",
    "THE",
    "OF",
    "AND",
    "OR",
    "BUT",
    "TO",
    "WHO",
    "THAT",
    "AS",
    "WITH",
    "FOR",
    "NOT",
    "THAN",
    "IS",
    "AUX",
)
_POINTING = ("it", "them", "one", "ones", "this", "these", "those", "such", "so", "us", "him")
_ORDINALS = ("first", "second", "third")
_LONG = 8
_ON_OCCASIONS = re.compile(r" ?(?:(?:of (?:the |all |its |his |her )?)?([a-z]+))?")


@dataclass(frozen=True)
class _Clause:
    subject: Phrase
    words: Phrase
    counted: Phrase = ()
    """Those whom its number is a share of."""
    is_member: bool = False
    """Whether the subject only picks out some of the population."""
    is_noun: bool = False
    is_counted: bool = False
    """Whether its noun is one of the kinds that the members are of."""
    is_elliptic: bool = False
    """Whether it has words of an earlier clause put back."""


class Phrasings:
    """`stated` holds the sayings of the facts, and `told` those of the story and the questions."""

    def __init__(self, grounding: Grounding, wording: Wording) -> None:
        self._grounding = grounding
        self._scheme = grounding.scheme
        self._wording = wording
        self._usage = wording.usage
        self._amounts = sorted((s.amount for s in grounding.outline.statements), key=lambda word: word.start)
        self._subjects = {word.key for row in grounding.priors + grounding.rows for word in row.parts.subject}
        self.stated: dict[Event, list[Saying]] = defaultdict(list)
        self.told: dict[Event, list[Saying]] = defaultdict(list)
        self._gather_stated()
        self._gather_told()

    def _gather_stated(self) -> None:
        scheme, rows = self._scheme, self._grounding.priors + self._grounding.rows
        for family in scheme.families:
            concepts = [
                c for c in family.concepts if c.event not in scheme.verdicts.values() and not self.is_heading(c)
            ]
            for concept in concepts:
                parts = concept.parts if concept is concepts[0] else self._completed(concept.parts, concepts[0].parts)
                clause = _Clause(
                    parts.subject,
                    parts.event,
                    parts.given or parts.scope,
                    is_counted=self._is_counted(concept),
                    is_elliptic=concept is not concepts[0],
                )
                self.stated[concept.event] += self._sayings(clause)
        defining = {concept.parts.event[-1] for concept in scheme.concepts if concept.parts.event}
        for row in rows:
            parts = row.parts
            if parts.event and parts.event[-1] not in defining and not row.is_judged:
                self._add(self.stated, _Clause(parts.subject, parts.event), 0.3, row.event)
            for words in filter(None, (parts.given, parts.context, parts.subject)) if row.given else ():
                is_clause = self._usage.before(words[0]) in ("if", "when", "whenever", "that", "given")
                clause = _Clause(*subject_and_predicate(words)) if is_clause else _Clause((), words, is_noun=True)
                self._add(self.stated, clause, 0.3, row.given)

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
        for subject, words in clauses:
            self._add(self.stated, _Clause((), subject, is_noun=True), 0.3)
            for at, piece in enumerate(split_at(words, "AND", "OR", "BUT")):
                if not at or has_verb(piece):
                    own, said = subject_and_predicate(piece) if at else ((), piece)
                    self._add(self.told, _Clause(own or subject, said), 0)

    def _add(self, found: dict[Event, list[Saying]], clause: _Clause, cost: float, wanted: Event | None = None) -> None:
        """Adds what the clause says, if it names just one event and has no "not" to be misplaced."""
        scheme, usage, subject, words = self._scheme, self._usage, clause.subject, clause.words
        if not words or has(subject + words, "NOT", "ELSE", "AND", "OR", "BUT", "ONLY"):
            return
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
        found[event] += [said.costing(cost) for said in self._sayings(clause)]

    def _difference(self, sense: Sense, words: Phrase) -> float:
        """How much the words leave out of the clause that named the event, or add to it."""
        mention = sense.mentions[0]
        concept, family = mention.concept, mention.concept.family
        lost = [word for word in mention.missing if word in concept.parts.event]
        lost = [w for w in lost if not (family.is_partition and all(alike(w, c.words) for c in family.concepts))]
        own = tuple(word for word in heavy(sense.leftover) if word in words)
        added = [word for word in own if not alike(word, concept.parts.words)]
        return 0.5 * len(lost) + 0.7 * len(self._scheme.strays(own, sense.vocabulary)) + 0.3 * len(added)

    def _sayings(self, clause: _Clause) -> list[Saying]:
        subject, words = _own_subject(plain(clause.subject)), _own_predicate(plain(clause.words))
        if subject and words[1:] and self._usage.source[subject[-1].end : words[0].start] == "-":
            subject, words = subject + words[:1], words[1:]
        if has(subject + words, *_OF_THE_FRAME):
            return []
        found = self._constructions(replace(clause, subject=subject, words=words), self._wording.about(clause.counted))
        return [said.costing(self._awkwardness(said)) for said in found if said]

    def _constructions(self, clause: _Clause, wording: Wording) -> Iterator[Saying | None]:
        subject, words = clause.subject, clause.words
        if not words or (subject and self._constitutes(words)):
            yield from (wording.kind(subject), wording.counted(subject)) if subject else ()
        elif not clause.is_member and not clause.is_noun and (gap := self._gap(words)):
            yield from self._with_gap(subject, *gap, wording)
        elif not has(words[-1:], *_NEVER_LAST):
            leaps = self._usage.skipped(words[1:] if has(words[:1], *AUXILIARIES) or is_verb(words[0]) else words)
            is_verbal = not clause.is_noun and wording.starts_with_verb(words, subject)
            for said in self._with_verb(clause, wording) if is_verbal else self._without_verb(clause, wording):
                yield said and said.costing(0 if clause.is_elliptic else 1.5 * leaps)

    def _with_gap(
        self, subject: Phrase, before: Phrase, link: str, after: Phrase, wording: Wording
    ) -> Iterator[Saying | None]:
        noun = head_noun(after)
        if has(after[:1], "W") and not link and not before[1:]:
            yield from (wording.kind(after), wording.counted(after))  # "the line makes 2% faulty parts"
            if noun and wording.member.is_called(noun) and subject and not wording.kind(after):
                yield wording.done_to_member(subject, before, link, after[after.index(noun) + 1 :])
        elif subject:
            yield wording.done_to_member(subject, before, link, () if has(after[:1], "OF") else after)

    def _with_verb(self, clause: _Clause, wording: Wording) -> Iterator[Saying | None]:
        subject, words = clause.subject, clause.words
        if subject and is_ailment(subject[-1]) and listed(words[-1], "content.linking"):
            yield wording.occurrence(subject)
        elif is_gerund(words[0]) and listed(words[0], "content.picking") and (picked := wording.kind(words[1:])):
            yield picked
        elif said := wording.clause(subject, words, clause.is_member):
            is_cut_short = len(words) == 1 and (words[0].tag in AUXILIARIES or listed(words[0], "content.making"))
            yield said.costing(2 * is_cut_short)

    def _without_verb(self, clause: _Clause, wording: Wording) -> Iterator[Saying | None]:
        subject, words = clause.subject, clause.words
        head = head_noun(subject)
        if subject and not (clause.is_member or (head and wording.member.is_called(head))):
            deed = table("speech")["deeds"].get(words[0].word) if len(words) == 1 else None
            yield Saying(wording.subject(subject), deed, 0.5) if deed else None
            yield (
                wording.occurrence(subject if is_ailment(subject[-1]) else words)
                if is_ailment(subject[-1]) or is_in(words[0], "lists.weather")
                else None
            )
            return
        yield wording.kind(words)
        is_share = is_plural(words[-1]) and re.fullmatch(r"\d+|%|percent", self._usage.before(words[0]))
        yield wording.counted(words) if clause.is_counted or is_share else wording.occurrence(words)

    def _is_counted(self, concept: Concept) -> bool:
        return any(
            row.statement.kind in ("count", "factor")
            and concept.event in (row.event, negate(row.event or concept.event))
            for row in self._grounding.priors + self._grounding.rows
        ) or (
            concept.family is self._scheme.hypotheses
            and len(concept.family.events) > 1
            and bool(concept.parts.event)
            and is_plural(concept.parts.event[-1])
        )

    def is_heading(self, concept: Concept) -> bool:
        return cell_of(concept.parts.event, self._usage.source) is not None

    def _constitutes(self, words: Phrase) -> bool:
        verb = words[-1]
        typed = self._usage.source[verb.start : verb.end]
        return len(words) == 1 and (
            verb.tag == "IS"
            or listed(verb, "speech.lists.constituting")
            or typed.endswith(" up")
            or typed.startswith("account")
        )

    def _gap(self, words: Phrase) -> tuple[Phrase, str, Phrase] | None:
        """Where the number is the verb's object: the words before it, any preposition that leads to it, the rest."""
        source, verb = self._usage.source, verb_of(words)
        amount = next((word for word in self._amounts if word.start >= verb.end), None)
        if (
            amount is None
            or amount in words
            or verb.tag not in ("W", *AUXILIARIES)
            or (not self._wording.starts_with_verb(words, words[:1]) and not is_verb(verb))
        ):
            return None
        before = tuple(word for word in words if verb.start <= word.start < amount.start)
        between = source[before[-1].end : amount.start].split()
        found = _ON_OCCASIONS.match(source, amount.end)
        noun = (found[1] or "") if found else ""
        is_chance = (
            noun.startswith(("chance", "probab", "likel", "times", "rate", "more", "less", "as"))
            or noun.removesuffix("s") in table("speech")["lists"]["occasions"].split()
        )
        links = [word for word in between if word in ("in", "by", "to", "on", "for", "among", "from", "at")]
        hedges = (
            "about",
            "only",
            "around",
            "roughly",
            "approximately",
            "nearly",
            "just",
            "the",
            "other",
            "remaining",
            "some",
        )
        if is_chance or any(word not in (*links, *hedges) for word in between) or len(links) > 1:
            return None
        return before, "".join(links), tuple(word for word in words if word not in before and word.start > verb.start)

    def _awkwardness(self, said: Saying) -> float:
        words = said.predicate.split()
        pointing = (
            sum(word in _POINTING for word in words[1:])
            + (said.subject.split()[-1] in _ORDINALS)
            + (words[-1] in _ORDINALS and words[-2] == "the")
        )
        is_many = len(words) > 2 and words[-1].endswith("s") and not words[-1].endswith(("ss", "us", "is"))
        circular = (
            self._wording.member.noun in words
            and said.subject == self._wording.member.subject
            and words[0] not in ("is", "was")
        )
        return (
            1.2 * pointing
            + 0.15 * is_many
            + 0.2 * max(len(str(said).split()) - _LONG - 2, 0)
            + circular
            + 0.1 * (words[0] in ("will", "would"))
        )

    def _completed(self, parts: Parts, first: Parts) -> Parts:
        """ "By train" after "goes to work by bus": a later case leaves out what it shares with the first."""
        full, words = plain(first.event), plain(parts.event)
        own = tuple(word for word in words if word not in full)
        if (
            not own
            or not full
            or parts.subject not in ((), first.subject)
            or not self._wording.starts_with_verb(full, first.subject)
        ):
            return parts
        if has(own[:1], *AUXILIARIES) or (
            own[0].tag == "W" and (is_verb(own[0]) or own[0].key == full[0].key) and own[0] is words[0]
        ):
            return parts
        link = own[0].word if own[0].tag in PREPOSITIONS else self._usage.before(own[0])
        places = [at for at, word in enumerate(full) if word.tag in PREPOSITIONS]
        same = [at for at in places if full[at].word == link]
        if own[0].tag in PREPOSITIONS and (own[0] is words[0] or same):
            return replace(parts, subject=first.subject, event=full[: (same or places or [len(full)])[-1]] + own)
        if same and len(words) - len(own) < 2:
            moved = replace(full[same[-1]], start=own[0].start - 1, end=own[0].start - 1)
            return replace(parts, subject=first.subject, event=(*full[: same[-1]], moved, *own))
        return parts


def _own_subject(words: Phrase) -> Phrase:
    """Without whoever is said to think so."""
    for at, word in enumerate(words[:-1]):
        if at and listed(word, "classes.lists.attributing") and has([words[at + 1]], "THE", "A", "THAT", "PRONOUN"):
            return words[at + 1 + has([words[at + 1]], "THAT") :]
    return words


def _own_predicate(words: Phrase) -> Phrase:
    """Without the words that lead up to the verb, as "is found to" does, or on to the number."""
    for at, word in enumerate(words[:-1][:3]):
        is_led = at == 0 or has(words[at - 1 : at], "found", "known", "seen")
        if (
            has([word], "TO", "WHO", "THAT")
            and is_led
            and (word.tag != "TO" or is_verb(words[at + 1]) or words[at + 1].tag in AUXILIARIES)
        ):
            words = words[at + 1 :]
            break
    if words[2:] and is_participle(words[0]) and has(words[1:2], "by"):
        verbs = [at for at in range(4, len(words) - 1) if is_verb(words[at]) and has([words[at + 1]], *PREPOSITIONS)]
        words = words[verbs[0] :] if verbs else words  # "made by the firm | came from ..."
    frame = first_index(words, "PROB", "likelihoods")
    return words[: max((at for at in range(frame or 0) if words[at].tag == "WITH"), default=None)]
