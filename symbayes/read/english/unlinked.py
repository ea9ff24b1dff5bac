"""The part of the audit that finds a number which has lost its condition, or its link to the other events."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product

from symbayes.model.events import atoms, conjuncts
from symbayes.read.english.concepts import is_denying
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_verb,
    keys,
    listed,
    repeats,
    stray_doubts,
)
from symbayes.read.english.query import Query
from symbayes.read.english.rows import Row
from symbayes.read.english.syntax import has_verb, is_past, subject_and_predicate, trimmed


def unlinked_numbers(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    yield from _isolated_rows(grounding, queries)
    yield from _conditions_in_subjects(grounding)
    yield from _lost_failures(grounding)
    yield from _removals(grounding, queries)
    yield from _lost_denials(grounding)
    yield from _same_occasions(grounding)


def _isolated_rows(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    """A number about an event that nothing else mentions may be about a known one, in other words."""
    rows = grounding.priors + grounding.rows
    if not any(row.given for row in rows):
        return
    asked = {atom for query in queries for event in (query.event, query.given) for atom in atoms(event)}
    story = sum(grounding.outline.story, ())
    told = [word for before, word in pairwise(story) if before.tag == "PRONOUN" and word.key]  # "a tile she examined"
    for row in rows:
        linked = {atom for other in rows if other is not row for e in (other.event, other.given) for atom in atoms(e)}
        alone = row.event is not None and row.given is None and not set(atoms(row.event)) & (asked | linked)
        is_asked = bool(set(atoms(row.event)) & (asked | {a for other in rows for a in atoms(other.given)}))
        if len(conjuncts(row.given)) > 1 and row.event is not None and not is_asked:
            yield doubt(row.statement.clause.words, "{} has no bearing on the rest")
        said = [word for word in row.parts.event if word.key and is_verb(word)]
        if row.given is not None and not is_asked and (named := [word for word in told if repeats(word, said)]):
            yield doubt(named, "{} may be a condition that the reading lacks")
        is_of_another = row not in grounding.priors and _is_of_someone_else(row, grounding)
        if row.given is None and (is_of_another or _has_a_subject_of_its_own(row, grounding)):
            yield doubt(row.statement.clause.words, "{} is taken for the overall rate")
        if row.given is None and (unknown := _unknown_relative(row, grounding)):
            yield doubt(unknown, "nothing in the reading accounts for {}")
        if row.given is None and has(row.parts.given, "WHO") and has(row.parts.given[-2:], "AUX"):
            yield doubt(row.statement.clause.words, "{} is taken for the overall rate")  # "of those who can"
        if not is_asked and (_is_changed_to(row) or _is_overruled(row, rows)):
            yield doubt(row.statement.clause.words, "{} has no bearing on the rest")
        if alone and (row not in grounding.priors or len(grounding.priors) == 1):
            yield doubt(row.statement.clause.words, "{} has no bearing on the rest")


def _is_changed_to(row: Row) -> bool:
    """As in "sales rise to 80%", which replaces an earlier number."""
    words = row.statement.clause.words
    before = words[: words.index(row.statement.amount)]
    return has(before[-1:], "TO") and any(listed(word, "classes.lists.changes") for word in before[-2:-1])


def _removals(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    """ "10% of them are withdrawn" may change what the other numbers count."""
    rows = grounding.priors + grounding.rows
    events = [*(row.given for row in rows), *(event for query in queries for event in (query.event, query.given))]
    used = {atom for event in events for atom in atoms(event)}
    for row in rows if queries else ():
        if used.isdisjoint(atoms(row.event)) and any(listed(word, "content.removing") for word in row.parts.event):
            yield doubt(row.statement.clause.words, "{} may change what the numbers count")


def _is_overruled(row: Row, rows: Sequence[Row]) -> bool:
    """Whether "all the others" was taken for the rate of a case that has a number, in other words."""
    return not row.statement.soft and any(
        other.statement.soft and other.given == row.given is not None and has(other.statement.clause.words, "ELSE")
        for other in rows
    )


def _lost_failures(grounding: Grounding) -> Iterator[Doubt]:
    """In "the relays fail, one with 0.1 and one with 0.2" the numbers are of failing, though no event says so."""
    rows = grounding.priors + grounding.rows
    if not any(is_denying(word) for row in rows for word in row.parts.subject + row.parts.event):
        for row in (row for row in rows if not has_verb(row.parts.event)):
            words = row.statement.clause.words + row.statement.clause.remarks
            yield from stray_doubts([word for word in words if has([word], "fail", "fails")])


def _conditions_in_subjects(grounding: Grounding) -> Iterator[Doubt]:
    """Beside the chance that a clerk misfiles a card, "a misfiled card is found" has a condition."""
    plain = [row for row in grounding.priors + grounding.rows if row.given is None]
    for row, other in permutations(plain, 2):
        named = [word for word in heavy(row.parts.subject) if is_past(word) and repeats(word, other.parts.event)]
        if named and not row.is_about(other.event):
            yield doubt(named, "{} may be a condition that the reading lacks")


def _is_of_someone_else(row: Row, grounding: Grounding) -> bool:
    """A rate for Ms Rook is not for everyone, where another is for Mr Pell."""

    def is_titled(one: Row) -> bool:
        return any(listed(word, "content.titles") for word in one.statement.clause.words[:1])

    return (
        is_titled(row)
        and any(other.given and other.is_about(row.event) for other in grounding.rows)
        and any(map(is_titled, grounding.priors))
    )


def _has_a_subject_of_its_own(row: Row, grounding: Grounding) -> bool:
    """ "An old bus fails with 0.08, and a newer one with 0.02", and "these pass 85% of the time", are not of all."""
    words = row.statement.clause.words
    rates = [other for other in grounding.rows if other.given and other.is_about(row.event)]
    beside = [other.statement.clause.words for other in rates if other.statement.sentence == row.statement.sentence]
    subject = subject_and_predicate(words[: words.index(row.statement.amount)])[0]
    is_set_against = any(has(other[:1], "A", "the") for other in beside) and has(subject[:1], "A", "the")
    is_named = bool(subject) and all(_is_a_name(one[0]) for one in (subject, *map(trimmed, beside)))
    is_set_against = is_set_against or (is_named and any(other[0].key != subject[0].key for other in beside))
    is_pointed_at = has(subject[:1], "these") and bool(rates)
    return (
        (is_set_against or is_pointed_at)
        and not has(words, "overall", "all", "any", "RANDOM")
        and not has(subject, "PROB")
    )


def _is_a_name(word: Word) -> bool:
    return word.heavy and word.text.istitle()


def _lost_denials(grounding: Grounding) -> Iterator[Doubt]:
    """After "a book that has not been stamped", "such a book" is an unstamped one."""
    rows = grounding.priors + grounding.rows
    for row, other in permutations(rows, 2):
        is_denied = has(other.parts.given, "NOT") and row.is_about(other.given) and other.start < row.start
        if is_denied and has(row.parts.event, "such") and row.event != other.given:
            yield doubt(row.parts.event, "{} may be about what was denied, or about its opposite")


def _same_occasions(grounding: Grounding) -> Iterator[Doubt]:
    """ "It snows on 15% of winter days, and the pass shuts on 10% of winter days" counts the same days twice."""
    for prior, row in product(grounding.priors, grounding.rows):
        words = prior.statement.clause.words
        at = words.index(prior.statement.amount)
        is_same = bool(row.parts.given) and keys(row.parts.given) == keys(words[at:]) and has_verb(words[:at])
        is_counted = has(words[at + 1 :][:1], "OF") and not has(row.statement.clause.words, "IF")
        if is_same and is_counted and row.given == prior.event:
            yield doubt(row.parts.given, "{} is taken for a condition")


def _unknown_relative(row: Row, grounding: Grounding) -> Phrase:
    """ "Of those who attended" picks some out, even by a verb that elsewhere says nothing."""
    given = row.parts.given
    verbs = tuple(word for word in given[2:] if word.key) if has(given[:1], "those") and has(given[1:2], "WHO") else ()
    others = [word for word in sum(grounding.outline.phrases, ()) if word not in given]
    wider = [other for other in grounding.rows if other is not row and other.given is None and other.parts.given]
    return () if (row in grounding.priors and not wider) or any(repeats(word, others) for word in verbs) else verbs
