"""The audit of counts. They are read only where one member is picked from one population that is wholly counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from symbayes.model.events import atoms
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.hypotheses import counts_a_kind
from symbayes.read.english.lexicon import Doubt, doubt, has, keys, listed
from symbayes.read.english.rows import Row


def count_doubts(grounding: Grounding, drawn: Sequence[int]) -> Iterator[Doubt]:
    counts = [row for row in grounding.priors + grounding.rows if row.statement.kind == "count"]
    counts.sort(key=lambda row: row.start)
    yield from _several_draws(grounding, bool(counts), drawn)
    for row in counts:
        words = row.statement.clause.words
        if _is_a_draw(row):
            yield doubt(words, "{} picks several, and only one can be read", cost=4)
        elif (
            row in grounding.priors and len(grounding.priors) > 1 and (has(words, "each", "one") or _counts_packs(row))
        ):
            yield doubt(words, "{} counts something inside something else", cost=4)
        elif has(row.parts.context, "one", "another") and row.start > counts[0].start:
            yield doubt(row.parts.context, "{} may be only a part of what was counted first", cost=4)
        elif row in grounding.priors and _leaves_some_out(row, grounding.priors):
            yield doubt(words, "{} may not count everything there is, or not one population", cost=4)
        elif row.event is None and row.statement.value == _counted_by(grounding.priors):
            continue  # "10 keys, 6 copies and 4 originals"
        elif row not in grounding.priors and _is_listed(row, counts) and not _is_part_of_a_case(row, grounding):
            yield doubt(words, "{} is listed beside other counts, but is not read as one of the cases", cost=4)
        elif row in grounding.priors and len(grounding.priors) == 1 and _is_listed(row, counts):
            yield doubt(words, "{} is listed beside other counts, but is read as a part of one", cost=4)


def _counted_by(priors: list[Row]) -> Fraction:
    return sum((row.statement.value or Fraction(0) for row in priors), Fraction(0))


def _several_draws(grounding: Grounding, is_counted: bool, drawn: Sequence[int]) -> Iterator[Doubt]:
    """Where there are no rates, a word for drawing again or a loose number may mean that more than one is picked."""
    outline, rows = grounding.outline, grounding.priors + grounding.rows
    if not rows or any(row.given for row in rows) or any(len(atoms(row.event)) > 1 for row in rows):
        return
    told = [aside.words for aside in outline.asides] + [ask.words for ask in outline.asks]
    words = [word for phrase in told + [row.statement.clause.words for row in rows] for word in phrase]
    if is_counted and (again := [word for word in words if word.key and listed(word, "content.redrawing")]):
        yield doubt(again[:1], "{} may mean that more than one is picked", cost=1)
    scheme = grounding.scheme
    sizes = {f"#{len(scheme.peers)}", f"#{len(grounding.priors)}"}
    if scheme.hypotheses and scheme.hypotheses.is_partition:
        sizes |= {f"#{len(scheme.hypotheses.events)}"} | keys(scheme.hypotheses.words)
    sizes |= {f"#{draws}" for draws in drawn if draws > 1}
    if loose := [
        word for phrase in told for word in phrase if word.tag == "N" and word.key not in sizes and not is_counted
    ]:
        yield doubt(loose[:1], "the number {} is not used", cost=1)


def _counts_packs(row: Row) -> bool:
    """As in "3 boxes of pens"."""
    words = row.statement.clause.words
    after = words[words.index(row.statement.amount) + 1 :]
    return has(after[1:2], "OF") and listed(after[0], "content.collections")


def _is_a_draw(row: Row) -> bool:
    """ "Two are drawn", "3 are sold at random"."""
    words = row.statement.clause.words
    after = words[words.index(row.statement.amount) + 1 :]
    is_picked = has(after, "RANDOM") or any(listed(word, "content.picking") for word in after[:4])
    return is_picked and has(after[:4], "IS") and row.event is not None and not has(after, "TO")


def _leaves_some_out(row: Row, priors: list[Row]) -> bool:
    """ "3 cows and some goats", "among others", or two lists that are counted as one."""
    words = row.statement.clause.words
    after = words[words.index(row.statement.amount) + 1 :]
    lists = Counter(prior.statement.sentence for prior in priors)
    is_open = has(after, "some", "several", "many", "few", "others", "other", "REST") or has(
        words, "including", "includes"
    )
    return len(priors) > 1 and (is_open or sum(size > 1 for size in lists.values()) > 1)


def _is_listed(row: Row, counts: list[Row]) -> bool:
    """Whether it is one of a list such as "3 red, 2 green and 4 black"."""
    plain = [other.statement for other in counts if counts_a_kind(other.statement) and not other.statement.is_whole]
    beside = [statement for statement in plain if statement.sentence == row.statement.sentence]
    return len(beside) > 1 and row.statement in beside


def _is_part_of_a_case(row: Row, grounding: Grounding) -> bool:
    """As in "7 nurses and 3 doctors are women", where all the nurses were counted in another sentence."""
    wholes = [prior for prior in grounding.priors if prior.event == row.given]
    return bool(wholes) and wholes[0].start < row.start and row.statement.clause.words[0] is row.statement.amount
