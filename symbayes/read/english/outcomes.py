"""The event of a statement: one that is known, a new one, or none if the clause leaves it to its neighbour."""

from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import Event, atoms, conjuncts, negate
from symbayes.read.english.concepts import Concept, Found
from symbayes.read.english.conditions import ConditionReader
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    coined,
    doubt,
    has,
    heavy,
    is_plural,
    is_verb,
    keys,
    listed,
    repeats,
    spoken,
    stray_doubts,
)
from symbayes.read.english.mentions import contrast
from symbayes.read.english.phrases import is_denied, new_concept, sense_of
from symbayes.read.english.rows import Row, conjunction
from symbayes.read.english.sense import Sense
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import first_index


def impossible(words: Phrase) -> Doubt:
    return doubt(words, "{} joins two cases that were taken to exclude each other", cost=10)


class OutcomeReader:
    def __init__(self, conditions: ConditionReader) -> None:
        self._conditions = conditions
        self._scheme = conditions.scheme
        self._rows = conditions.rows

    def read(self, statement: Statement, parts: Parts) -> Row:
        row = self._conditions.read(statement, self._conditions.with_inner_condition(statement, parts))
        row.parts = replace(row.parts, event=self._with_who_as_and(row.parts.event))
        words = row.parts.subject + row.parts.event
        known = sense_of(words, self._scheme)
        if known.event is not None and known.event in conjuncts(row.given):
            if not row.parts.given and not heavy(known.leftover):
                row.given = conjunction(*(part for part in conjuncts(row.given) if part != known.event))
            else:
                known = Sense(leftover=known.leftover)
        if self._names_only_a_case(row, known):
            row.given = known.event
        elif known.mentions or has(row.parts.event, "GROUP"):
            self._read_named(row, words)
        elif self._leaves_event_out(row, words):
            pass
        elif has(row.parts.event, "AND", "OR"):
            concept = new_concept(row.parts.event, row.parts.subject, self._scheme)
            row.event, row.new = negate(concept.event) if is_denied(row.parts.event) else concept.event, [concept]
        else:
            self._read_named(row, words)
        return row

    def _with_who_as_and(self, words: Phrase) -> Phrase:
        """ "Are students who cycle" and "are foreign students" each say two things, if students are a case."""
        if len(words) == 3 and words[0].tag == "IS" and words[1].heavy and is_plural(words[2]):
            kind, quality = (sense_of(side, self._scheme) for side in (words[2:], words[1:2]))
            if (
                kind.mentions
                and kind.families == [self._scheme.hypotheses]
                and kind.families[0].is_lone
                and not (quality.mentions or kind.mentions[0].missing)
            ):
                return (words[0], words[2], coined("and", words[1], "AND"), words[0], words[1])
        at = first_index(words, "who", "that", "which", "with")
        if not at or not has(words[:1], "IS") or not keys(words[at:]):
            return words
        before = sense_of(words[:at], self._scheme)
        is_case = before.families == [self._scheme.hypotheses] and not any(
            repeats(w, before.vocabulary) for w in heavy(words[at:])
        )
        return (*words[:at], replace(words[at], tag="AND"), *words[at + 1 :]) if is_case else words

    def _names_only_a_case(self, row: Row, known: Sense) -> bool:
        """ "And 2% in oven B" is not a second prior for oven B."""
        stated = [prior.statement.value or 0 for prior in self._conditions.priors if prior.event == known.event]
        lone = [
            prior
            for prior in self._conditions.priors
            if len(self._conditions.priors) == 1 and prior.is_about(known.event)
        ]
        stated += [1 - (prior.statement.value or 0) for prior in lone if self._rows and not stated]
        if not stated or row.statement.value in stated or row.statement.kind == "factor" or not known.mentions:
            return False
        if row.given is not None and self._scheme.family_of(row.given) is not self._scheme.hypotheses:
            return False
        own = [word for word in known.leftover if word in row.statement.clause.words]
        return not any(self._conditions.says_more(word, known.mentions[0].concept) for word in own)

    def _leaves_event_out(self, row: Row, words: Phrase) -> bool:
        """As in "and 5% of the buns", "so do 5% of the buns" and "in oven 2 the rate is 5%"."""
        statement = row.statement
        content = [word for word in words if word.key and word.key not in keys(self._scheme.population)]
        only_counts = statement.kind in ("count", "factor") and not has(statement.clause.words, "PROB")
        says = any(word in row.parts.event and (word.heavy or _is_particular(word, statement)) for word in content)
        if only_counts and not says:
            return True
        if has(words[:2], "same") and len(content) == 1:
            return True
        if row.given is None and not row.unnamed:
            return not content
        family = self._scheme.hypotheses
        own = (
            tuple(word for concept in family.concepts for word in concept.parts.subject + concept.parts.event)
            if family
            else ()
        )
        has_model = any(other.given or other.unnamed for other in self._rows)
        if has_model and not keys(row.parts.event):
            return True
        return all(repeats(word, own) or (word.light and (has_model or word in row.parts.subject)) for word in content)

    def _read_named(self, row: Row, words: Phrase) -> None:
        scheme = self._scheme
        sense = sense_of(words, scheme, lambda run, found: self._naming(row, run, found))
        stated = [event for event in conjuncts(sense.event) if event not in conjuncts(row.given)]
        row.event, row.new = conjunction(*stated), sense.new
        subject = tuple(word for word in row.parts.subject if word.tag == "W")
        strays = scheme.strays(sense.leftover, sense.vocabulary + subject + self._trailing(row))
        if sense.families == [scheme.hypotheses] and row.given is None:
            more = [word for word in sense.leftover if self._conditions.says_more(word, sense.mentions[0].concept)]
            row.penalty += 2 * bool(more)
        row.doubts += sense.doubts + stray_doubts(strays)
        is_joint = has(words, "AND", "OR", "BUT", "COMMA") or (
            has(words, "WHO", "WITH") and has(row.parts.event[:1], "IS")
        )
        if len(set(sense.families)) > 1 and not is_joint:
            row.doubts.append(doubt(words, "{} may state a condition, or two things at once"))
        # One case cannot be likely given another.
        clashes = row.given is not None and len(stated) == 1 and scheme.family_of(row.given) in sense.families
        if (
            has(words, "GROUP")
            and set(atoms(row.given)) & set(atoms(sense.event))
            and not has(row.statement.clause.words, "IF")
        ):
            row.doubts.append(doubt(row.statement.clause.words, "{} seems to name one event twice"))
        if sense.impossible or (clashes and not has(words, "OR", "GROUP")):
            row.doubts.append(impossible(row.statement.clause.words))

    def _trailing(self, row: Row) -> Phrase:
        """A closing phrase such as "in the final year" goes with every clause of its sentence."""
        words = row.parts.event
        if not any(other.statement.sentence == row.statement.sentence for other in self._rows):
            return ()
        starts = [
            at for at, word in enumerate(words) if word.word in ("in", "during", "at", "on") and heavy(words[:at])
        ]
        return tuple(word for word in words[starts[-1] :] if word.tag == "W") if starts else ()

    def _naming(self, row: Row, run: Phrase, found: Found) -> Concept | None:
        """A run names a new concept if it names no known one, or cannot mean the one that it resembles."""
        subject = tuple(word for word in run if word in row.parts.subject)
        predicate = run[len(subject) :]
        is_whole = len(predicate) == len(row.parts.event)
        fresh = [mention for mention in found.mentions if mention.event not in conjuncts(row.given)]
        if not fresh:
            content = [word for word in found.leftover if word.key and word in predicate]
            says_something = any(is_whole or is_verb(word) or not self._scheme.is_common(word) for word in content)
            return new_concept(predicate, subject, self._scheme) if says_something else None
        if len(fresh) > 1:
            return None
        mention = fresh[0]
        about = [other for other in self._conditions.priors + self._rows if other.is_about(mention.event)]
        beside = [other for other in about if other.given == row.given and is_whole and not row.unnamed]
        if any(_differs(other, row, run, mention.event) for other in beside):
            return new_concept(predicate, subject, self._scheme)
        differing = contrast(mention, found.leftover, self._scheme)
        is_parallel = row.given is not None and any(other.given not in (None, row.given) for other in about)
        if differing and (not is_parallel or has(differing, "LABEL")):
            return new_concept(predicate, subject, self._scheme)
        is_hearsay = [
            any(listed(a, "classes.lists.attributing") and has([b], "THAT", "they") for a, b in pairwise(words))
            for words in (run, mention.concept.parts.event)
        ]
        if differing or (is_parallel and is_hearsay[0] != is_hearsay[1] and not self._scheme.verdicts):
            first = spoken(mention.concept.parts.subject + mention.concept.parts.event)
            row.doubts.append(doubt(run, "{} is taken to mean {}", first, cost=0.7))
        return None


def _differs(other: Row, row: Row, words: Phrase, event: Event) -> bool:
    """Whether a clause must be about something else than an earlier one that it resembles, under the same condition."""
    first, second = other.statement.value, row.statement.value
    if first is None or second is None or other.statement.kind != row.statement.kind or row.statement.kind == "factor":
        return False
    if other.event != event:
        return row.statement.kind == "share" and first + second != 1
    return first != second and keys(words) != keys(other.parts.subject + other.parts.event)


def _is_particular(word: Word, statement: Statement) -> bool:
    return statement.kind == "count" and listed(word, "content.particular_verbs")
