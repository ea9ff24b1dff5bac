"""The condition of a statement: among whom its probability is taken."""

from bisect import bisect
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import Event, all_of, conjuncts, negate
from symbayes.read.english.concepts import Concept, find_mentions, is_denying
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    is_verb,
    keys,
    listed,
    repeats,
    stray_doubts,
)
from symbayes.read.english.mentions import is_looked_for, is_reporting
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.rows import Row, conjunction
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.sense import Sense
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import PREPOSITIONS, first_index, has_verb, is_gerund, is_past


class ConditionReader:
    def __init__(self, scheme: Scheme, priors: list[Row], rows: list[Row], statements: list[Statement]) -> None:
        """`rows` grows as `statements`, those that are not priors, are read."""
        self.scheme = scheme
        self.priors = priors
        self.rows = rows
        self._firm = [statement for statement in statements if statement.options and not statement.soft]
        # A word in every condition, as "fabric" is in "cotton fabric" and "nylon fabric", tells none apart.
        phrases = [statement.options[0].given or statement.options[0].subject for statement in self._firm]
        counts = Counter(key for phrase in phrases for key in keys(phrase))
        everywhere = [word for phrase in phrases for word in phrase if counts[word.key] > max(1, len(phrases) - 2)]
        is_other_kind = bool(heavy(scheme.population)) and not any(
            scheme.is_common(word) for phrase in phrases for word in heavy(phrase)
        )
        self._shared = tuple(
            word for word in everywhere if not is_marked(word) and not (is_other_kind and is_plural(word))
        )
        # What opens a problem introduces its topic: "cigarette smokers" are later just smokers.
        opening = [phrase for phrase, s in zip(phrases, self._firm, strict=True) if s.sentence == 0][:1]
        self._topic = tuple(
            word for phrase in opening for word, after in pairwise(phrase) if after.tag == "W" and not is_marked(word)
        )

    def read(self, statement: Statement, parts: Parts) -> Row:
        """A row with no event yet. Its parts have lost their subject, if that was a condition."""
        row = Row(statement, parts, None)
        self._read_place(row)
        self._read_phrase(row, _without_place(parts.given), explicit=True)
        self._read_subject(row)
        scenery = [word for prior in self.priors for word in prior.parts.context]
        self._read_phrase(row, tuple(word for word in parts.context if word not in scenery), explicit=False)
        if parts.scope and not has(parts.context, "ELSE") and not row.unnamed:
            self._read_phrase(row, parts.scope, explicit=row.given is None)
        if row.given is None and not row.unnamed:
            row.given = self._case_before(statement)
        return row

    def _add(self, row: Row, event: Event | None) -> None:
        """A clause's own case overrides one that it would inherit."""
        taken = [family for part in conjuncts(row.given) if (family := self.scheme.family_of(part))]
        fresh = [part for part in conjuncts(event) if self.scheme.family_of(part) not in taken]
        row.given = conjunction(row.given, *fresh)

    def _read_place(self, row: Row) -> None:
        """The second of a bare list of rates goes with the second case."""
        family, clause = self.scheme.hypotheses, row.statement.clause
        if family and clause.place is not None and clause.bare_list == len(family.cases):
            listed = [prior.event for prior in self.priors]
            row.given = listed[clause.place] if len(listed) == clause.bare_list else family.cases[clause.place]
            row.parts = replace(row.parts, subject=row.parts.subject[:-1])
        elif family and family.is_partition and clause.bare_list:
            row.doubts.append(doubt(clause.words, "the list of {} does not match the cases"))

    def _read_phrase(self, row: Row, words: Phrase, explicit: bool) -> None:
        """An explicit condition has to name something; a context may only be scenery."""
        if not words:
            return
        sense = sense_of(words, self.scheme, claims=False)
        strays = self._strays(words, sense)
        event = sense.event
        if event is None and (event := self._pointed_at(words, row, explicit)):
            strays = tuple(w for w in strays if w.key and not (has([w], "former", "latter", "bother") or is_denying(w)))
        if event is None and any(not self._is_common(word) for word in heavy(sense.leftover)):
            is_scenery = not explicit and (row.given is not None or not has(words[:1], "OF", *PREPOSITIONS))
            row.unnamed = row.unnamed if is_scenery else joined(row.unnamed, words)
            strays = tuple(word for word in strays if is_marked(word)) if is_scenery else ()
        if event is not None and len(strays) == 1 and self._is_varied_noun(strays[0], sense):
            strays = ()
        if event is not None and self._leads_parallel_conditions(row):
            strays = tuple(word for word in strays if is_marked(word) or word not in _closing_phrase(words))
        row.doubts += sense.doubts + stray_doubts(strays)
        self._add(row, event)

    def _is_varied_noun(self, word: Word, sense: Sense) -> bool:
        """The noun of "wheat acreage" or "Ann's pies", where no other condition has it, is only for variety."""
        follows = any(0 < word.start - other.end <= 3 for mention in sense.mentions for other in mention.words)
        is_once = sum(word.key in keys(statement.clause.words) for statement in self._firm) == 1
        is_case = sense.families == [self.scheme.hypotheses] and sense.families[0].is_partition
        return follows and is_once and is_case and not (is_marked(word) or is_past(word) or word.text.istitle())

    def _leads_parallel_conditions(self, row: Row) -> bool:
        """Of "if he got an A in algebra ... if he got a B", the first spells out what the others leave unsaid."""
        beside = [s for s in self._firm if s.sentence == row.statement.sentence]
        others = [s.options[0].given for s in beside[1:]]
        return bool(others) and beside[0] is row.statement and all(keys(w) and not _closing_phrase(w) for w in others)

    def _is_common(self, word: Word) -> bool:
        return self.scheme.is_common(word) or word in self._shared or repeats(word, self.scheme.words_of_every_case)

    def _strays(self, words: Phrase, sense: Sense) -> Phrase:
        subjects = tuple(word for row in self.rows for word in row.parts.subject if word.tag == "W")
        doing = tuple(word for word in words[:1] if is_gerund(word) and is_reporting(word))  # "for detecting gout"
        known = subjects + doing + self._shared + self._topic + self.scheme.words_of_every_case
        return sense.strays(words, self.scheme, known)

    def _read_subject(self, row: Row) -> None:
        """A subject is a condition if it names an event, and either a case or something that more is said of."""
        subject, predicate = row.parts.subject, row.parts.event
        if not subject:
            return
        sense = sense_of(subject, self.scheme, claims=False)
        if len(self.priors) == 1 and subject == self.priors[0].parts.subject and heavy(self.priors[0].parts.event):
            return  # "it", for the same one as before
        if has(subject, "GROUP") or (len(sense.mentions) > 1 and has(subject, "AND", "OR")):
            return
        event = sense.event
        if event is None and (has(subject, "NOT", "ELSE") or _is_with_one(subject)):
            event = self._pointed_at(subject, row, explicit=True)
        elif event is not None:
            says_more = any(word.heavy and not repeats(word, sense.vocabulary) for word in predicate)
            concept = sense.mentions[0].concept if sense.mentions else None
            is_case = concept is not None and concept.family is self.scheme.hypotheses
            is_restated = bool(keys(predicate)) and all(repeats(w, sense.vocabulary) for w in predicate if w.key)
            if is_restated and row.given is not None and has(subject, "LABEL"):
                return  # "that A applies, given that B applies"
            if not says_more and not (is_case and concept and not (concept.family.is_lone and concept.weak)):
                return
            is_restricted = has(subject[:1], "A") or has(subject, "WHO", "WITH")
            strays = self._strays(subject, sense)
            row.doubts += sense.doubts + stray_doubts(tuple(w for w in strays if is_restricted or not w.key))
        elif row.given is None and self._is_unknown_kind(subject, predicate):
            row.unnamed = joined(row.unnamed, subject)
        if event is not None or (row.unnamed and subject and subject[-1] in row.unnamed):
            self._add(row, event)
            row.parts = replace(row.parts, subject=(), given=joined(row.parts.given, subject))

    def _is_unknown_kind(self, subject: Phrase, predicate: Phrase) -> bool:
        """ "A night worker is late ...", when lateness is known for another kind of worker."""
        is_kind = has(subject[:1], "A", "those") or has(subject, "WHO", "WITH", "LABEL", "OWNER")
        known = sense_of(predicate, self.scheme)
        rates = [row for row in self.rows if row.given and (not keys(predicate) or row.is_about(known.event))]
        own = [word for word in heavy(subject) if not self._is_common(word) and not repeats(word, known.vocabulary)]
        return is_kind and bool(rates) and bool(own)

    def _pointed_at(self, words: Phrase, row: Row, explicit: bool) -> Event | None:
        """The case meant by "otherwise", "the other pies" or "those who do not"."""
        family = self.scheme.hypotheses
        if family is None or not words:
            return None
        if has(words[-1:], "them") and any(words[-1] in prior.statement.clause.words for prior in self.priors):
            return None  # "30% of them row and 20% swim" counts the same people twice
        earlier = sorted(
            (other for other in self.rows if other.given and other.start < row.start), key=lambda r: r.start
        )
        if has(words[-1:], "former", "latter") and len(self.priors) == 2:
            return self.priors[has(words[-1:], "latter")].event
        if has(words, "ELSE"):
            taken = [other.given for other in earlier if other.given and other.is_about(earlier[-1].event)]
            left = [case for case in family.cases if case not in taken]
            if len(left) == 1 or len(family.cases) == 2:
                return left[-1] if left else None
            return all_of(*map(negate, taken)) if taken else None
        denies = has(words, "NOT") != any(map(is_denying, words))
        words = tuple(word for word in words if not is_denying(word) and word.word != "bother")
        points = denies or has(words[-2:], "it", "them", "AUX", "IS", "HAS", "present") or _is_with_one(words)
        points = points or (has(words, "WHO") and any(repeats(word, family.words) for word in words if word.key))
        family = (self.scheme.family_of(earlier[-1].given) if earlier and earlier[-1].given else None) or family
        if not (explicit and points) or len(family.cases) != 2 or not all(map(self._is_common, heavy(words))):
            return None
        affirmed = family.cases[0]
        if earlier and (last := earlier[-1].given) in family.cases and last:
            said = earlier[-1].parts.given
            affirmed = family.opposite(last) if has(said, "NOT") != any(map(is_denying, said)) else last
        elif any(map(is_denying, family.concepts[0].words)):
            affirmed = family.opposite(affirmed)
        return family.opposite(affirmed) if denies else affirmed

    def _case_before(self, statement: Statement) -> Event | None:
        """Where each prior is followed by its own rate, as in "A bakes 60%, and 2% burn; B bakes 40%, and 5% burn"."""
        starts = [prior.start for prior in self.priors]
        places = Counter(bisect(starts, other.amount.start) for other in self._firm)
        if len(starts) < 2 or set(places) != set(range(1, len(starts) + 1)) or len(set(places.values())) > 1:
            return None
        prior = self.priors[bisect(starts, statement.amount.start) - 1]
        return prior.event if 0 <= statement.sentence - prior.statement.sentence <= 1 else None

    def with_inner_condition(self, statement: Statement, parts: Parts) -> Parts:
        """In "the chance of a burnt pie in oven 2" and "rejects a good pie", the case is a condition."""
        words, family = parts.event, self.scheme.hypotheses
        named = [m for m in find_mentions(words, self.scheme.concepts).mentions if m.concept.family is family]
        if not named or is_looked_for(named[0], words) or has(words, "AND", "OR", "BUT"):
            return parts
        if family in sense_of(joined(parts.given + parts.context, parts.subject), self.scheme, claims=False).families:
            return parts
        concept = named[0].concept
        following = words[words.index(named[0].words[-1]) + 1 :][:1]
        if concept.family.is_lone and named[0].missing and any(self.says_more(word, concept) for word in following):
            return parts  # "a local station" is not "a local paper"
        places = [words.index(word) for word in heavy(named[0].words) or named[0].words]
        start, end = min(places), max(places) + 1
        while (
            start and not has([words[start - 1]], "OF", *PREPOSITIONS) and not self.says_more(words[start - 1], concept)
        ):
            start -= 1
        while end < len(words) and words[end].key and self.scheme.is_common(words[end]) and not is_verb(words[end]):
            end += 1
        if not _opens_condition(words, start, statement.clause.words):
            return parts
        start -= has(words[start - 1 : start], "OF", *PREPOSITIONS)
        rest = words[:start] + words[end:]
        if not any(self.says_more(word, concept) for word in rest):
            return parts
        return replace(parts, event=rest, given=joined(parts.given, words[start:end]))

    def says_more(self, word: Word, concept: Concept) -> bool:
        """Whether the word says something beyond the concept and the population."""
        return word.heavy and not self.scheme.is_common(word) and not repeats(word, concept.family.words)


def _opens_condition(words: Phrase, start: int, clause: Phrase) -> bool:
    if not start or (has(clause, "RATE") and not has_verb(words)):
        return has(clause, "RATE") and not has_verb(words)  # "the oven 2 failure rate"
    opener = words[start - 1]
    if opener.tag in ("PREP", "OF"):
        is_noun_predicate = has(words[:1], "IS") and has(words[1:2], "A")  # "is a pie from oven 2" says both
        return has(clause, "PROB", "RATE", "TIME") and not is_noun_predicate
    is_object = (is_verb(opener) or opener.word.endswith("ing")) and (
        words[start].tag == "A" or any(map(is_plural, words[start:][:2]))
    )
    return opener.tag == "FOR" or is_object


def _is_with_one(words: Phrase) -> bool:
    return has(words[-2:-1], "WITH") and has(words[-1:], "it", "them", "one")


def _without_place(words: Phrase) -> Phrase:
    """The "of a college" in "the freshmen of a college" only says where the problem is set."""
    is_placed = len(words) > 3 and has(words[-3:-2], "of", "in", "at") and has(words[-2:-1], "A")
    return words[:-3] if is_placed and listed(words[-1], "content.places") else words


def _closing_phrase(words: Phrase) -> Phrase:
    at = first_index(words, "in", "on", "at")
    return words[at:] if at and has(words[:at], "LABEL") else ()
