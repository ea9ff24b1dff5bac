"""The audit of conditions: that each number is taken among those, and where and when, the text says."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symbayes.model.events import Atom, atoms, negate
from symbayes.read.english.concepts import find_mentions
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    repeats,
)
from symbayes.read.english.query import Query
from symbayes.read.english.rows import Row
from symbayes.read.english.syntax import PREPOSITIONS, first_index


def restates(query: Query, row: Row) -> bool:
    return row.event is not None and row.given == query.given and query.event in (row.event, negate(row.event))


def lost_conditions(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    """Among the rates for each case, one with no condition is the overall rate only if it is clearly meant so."""
    rows = grounding.priors + grounding.rows
    for row in rows:
        rates = [other for other in rows if other.given and other.is_about(row.event)]
        words = row.statement.clause.words
        if row.given is None and _is_said_of_some(row, grounding):
            yield doubt(row.parts.subject, "{} may be a condition that the reading lacks")
        if row.given is not None or row.event is None or not rates or row.statement.kind == "count":
            continue
        if _is_restricted(row, rates, grounding):
            yield doubt(words, "{} is taken for the overall rate", cost=3)
        elif not has(words, "overall", "all", "total") and _stands_with_rates(row, rates, grounding, queries):
            yield doubt(words, "{} is taken for the overall rate")


def _is_said_of_some(row: Row, grounding: Grounding) -> bool:
    """ "A guest who books early cancels with probability 0.1", where booking early is one of the events."""
    subject = row.parts.subject
    relative = subject[first_index(subject, "WHO") or len(subject) :]
    events = [other.event for other in grounding.priors + grounding.rows if other is not row]
    named = find_mentions(relative, grounding.scheme.concepts).mentions
    return has(row.statement.clause.words, "PROB") and any(
        mention.concept.event in events and not row.is_about(mention.concept.event) for mention in named
    )


def _is_restricted(row: Row, rates: list[Row], grounding: Grounding) -> bool:
    """Whether its clause has a condition, or words for those counted that the rest of the problem does not share."""
    if has(row.statement.clause.words, "IF") or has(row.parts.given + row.parts.subject, "NOT"):
        return True
    setting = (
        row.parts.context
        if any(has(rate.parts.context[:1], *PREPOSITIONS) and rate.parts.context != row.parts.context for rate in rates)
        else ()
    )
    others = [word for other in grounding.priors + grounding.rows if other is not row for word in other.parts.words]
    others += [word for ask in grounding.outline.asks for word in ask.words]
    is_first = all(row.start < rate.start for rate in rates)
    own = [word for word in heavy(row.parts.given + setting) if not repeats(word, others)]
    return any(word.negative or is_polar(word) or not is_first for word in own) or any(
        word.negative for word in row.parts.given
    )


def _stands_with_rates(row: Row, rates: list[Row], grounding: Grounding, queries: Sequence[Query]) -> bool:
    """Whether it stands where the rate of one more case would."""
    family = grounding.scheme.family_of(rates[0].given) if rates[0].given else None
    beside = [rate for rate in rates if rate.statement.sentence == row.statement.sentence]
    if beside and row.statement.clause.place is not None:
        return True
    if any(rate.start < row.start or has(rate.statement.clause.words, "ELSE") for rate in beside):
        return True
    is_last_case = family is not None and 1 < len(rates) == len(family.cases) - 1 and row.start > rates[0].start
    return is_last_case or any(restates(query, row) for query in queries)


def loose_conditions(grounding: Grounding) -> Iterator[Doubt]:
    """A condition that is named nowhere else is probably a known case in other words."""
    rows = grounding.priors + grounding.rows
    stated = {atom for row in rows for atom in atoms(row.event)}
    for row in rows:
        for atom in atoms(row.given):
            is_own = isinstance(atom, Atom) and atom.name.startswith("@")
            is_case = grounding.scheme.family_of(atom) is grounding.scheme.hypotheses
            if is_own and atom not in stated and not is_case and row.parts.given and not grounding.outline.data_end:
                yield doubt(row.parts.given, "{} is not linked to anything else", cost=1)


def other_settings(grounding: Grounding) -> Iterator[Doubt]:
    """Rates for one place or time do not go with priors for another, nor hold for every other."""
    settings = [word for row in grounding.priors for word in row.parts.context + row.parts.given]
    asked = [word for ask in grounding.outline.asks for word in ask.words]
    is_dated = any(word.word.isdigit() for word in settings)
    is_dated = is_dated or any(has(row.statement.clause.words, "ago") for row in grounding.priors)
    for row in grounding.rows:
        words = row.parts.context
        if find_mentions(words, grounding.scheme.concepts).mentions or has(words, "ELSE", "according", "A"):
            continue
        pointed = [
            w
            for w in words[1:]
            if w.tag == "W" and (w.text.istitle() or is_plural(w) or (is_dated and w.word.isdigit()))
        ]
        is_its_own = sum(other.statement.sentence == row.statement.sentence for other in grounding.rows) == 1
        pointed += heavy(words[1:]) if is_its_own and len(words) == 2 else ()
        known = (
            settings
            if any(word.text.istitle() or word.word.isdigit() for word in settings[1:])
            else [*settings, *asked, *grounding.scheme.scene]
        )
        is_other = has(words[:1], *PREPOSITIONS) and any(
            not repeats(word, known) and not (word.light and is_plural(word)) for word in pointed
        )
        if is_other or _is_elsewhere(words, settings) or (is_dated and has(row.statement.clause.words, "today")):
            yield doubt(words or row.statement.clause.words, "{} may be another place or time than the rest is about")


def _is_elsewhere(setting: Phrase, others: list[Word]) -> bool:
    """Whether the two differ in the word before one noun: "the south campus" and "the north campus"."""
    return any(
        noun.heavy and noun.key == head.key and ours.heavy and theirs.heavy and not repeats(ours, others)
        for ours, noun in pairwise(setting)
        for theirs, head in pairwise(others)
    )


def other_subjects(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    """Rates for "the gate is shut" say nothing of "the door is shut"."""
    told = [word for one in grounding.outline.statements for word in one.clause.words]
    told += [word for aside in grounding.outline.asides for word in aside.words]
    for query in queries:
        stated = [
            _definite(row.parts.subject) or _run_on(row.parts.given)
            for row in grounding.rows
            if row.is_about(query.event)
        ]
        is_left_out = any(subject and not any(repeats(w, query.ask.words) for w in subject) for subject in stated)
        is_of_someone = any(has(row.parts.subject, "he", "she") for row in grounding.rows if row.is_about(query.event))
        for parts in query.ask.options[:1]:
            is_anothers = is_of_someone and has(parts.subject[:1], "his", "her")
            asked = heavy(parts.subject) if is_anothers else _definite(parts.subject) * is_left_out
            if asked and not any(repeats(word, told) for word in asked):
                yield doubt(asked, "{} is not what the numbers are about")


def _definite(subject: Phrase) -> Phrase:
    return heavy(subject) if has(subject[:1], "the") else ()


def _run_on(setting: Phrase) -> Phrase:
    """The subject in "on stormy days the gate", where no comma parts it from the setting."""
    tails = (_definite(setting[at + 1 :]) for at, word in enumerate(setting) if word.tag == "W")
    return next(filter(None, tails), ())
