"""The measures of a test, from a table of its results against the truth: sensitivity, predictive value."""

from symbayes.model.events import Event
from symbayes.read.english.judgements import jargon
from symbayes.read.english.lexicon import Phrase, Word, has, is_polar, listed
from symbayes.read.english.outline import Ask
from symbayes.read.english.query import Query
from symbayes.read.english.tables.axes import Axis
from symbayes.read.english.tables.lookups import TableIndex

_MEASURES = ("sensitivity", "specificity", "rate", "PPV", "NPV")


def measure_of_test(ask: Ask, index: TableIndex) -> Query | None:
    axes = index.table.axes
    tested = [(axis, positive) for axis in axes if (positive := _positive(axis))]
    if len(axes) != 2 or len(tested) != 1 or not has(ask.words, *_MEASURES):
        return None
    test, positive = tested[0]
    truth = axes[axes[0] is test]
    rest = index.lookup(tuple(word for word in ask.words if not _is_term(word)))
    if (present := _present(truth)) is None or rest.event or rest.unsure:
        return None
    results, cases = {"+": positive, "-": test.opposite(positive)}, {"+": present, "-": truth.opposite(present)}
    if signs := jargon(ask.words):
        return Query(ask, results[signs[0]], cases[signs[1]], doubts=rest.doubts)
    sign = "+" if has(ask.words, "PPV") else "-" if has(ask.words, "NPV") else ""
    return Query(ask, cases[sign], results[sign], doubts=rest.doubts) if sign else None


def _is_term(word: Word) -> bool:
    return has([word], "PPV", "NPV", "test") or jargon((word,)) is not None


def _positive(axis: Axis) -> Event | None:
    found = [heading.event for heading in axis.headings if has(heading.words, "positive") and not heading.is_denial]
    return found[0] if len(found) == 1 and len(axis.headings) == 2 else None


def _present(axis: Axis) -> Event | None:
    """The case that the test looks for: "Gout" beside "No gout", "Diseased", "Present"."""
    affirmed = [heading for heading in axis.headings if not has(heading.words, "NOT")]
    found = [heading.event for heading in affirmed if _is_sought(heading.words, axis.is_lone)]
    return found[0] if len(found) == 1 and len(axis.headings) == 2 else None


def _is_sought(words: Phrase, is_lone: bool) -> bool:
    is_status = has(words, "present") or any(listed(word, "content.report.status") for word in words)
    is_plain = is_lone and not any(map(is_polar, words))  # not "Healthy" beside "Not healthy"
    return (is_status or is_plain) and not has(words, "free", "absent") and not any(word.negative for word in words)
