"""Signs that a table of whole numbers does not count each member just once."""

from collections.abc import Iterator
from itertools import pairwise

from symbayes.read.english.lexicon import Doubt, Phrase, doubt, has, is_plural, listed
from symbayes.read.english.syntax import is_past
from symbayes.read.english.tables.axes import Axis
from symbayes.read.english.tables.cells import Table

_PER_CENT = 100


def count_doubts(table: Table, scene: Phrase) -> Iterator[Doubt]:
    """A total that the table or the text gives for the cells settles it."""
    if table.total is None or any(word.tag == "N" and word.key == f"#{table.total}" for word in scene):
        return
    counts = [word for word, after in pairwise(scene) if word.tag == "N" and is_plural(after)]
    counts = [word for word in counts if word.key != f"#{len(table.axes[0].headings)}"]
    if len(table.axes) == 1 and counts:
        yield doubt(counts[:1], "{} is not the total of the table")
    if table.has_totals:
        return
    if table.total != _PER_CENT and (measure := _measure(scene)):
        yield doubt(measure, "the table may give {}, and not counts")
    if several := [word for word in scene if has([word], "multiple") or (word.key == ">1" and not word.negative)]:
        yield doubt(several, "with {}, some may be counted twice")
    for axis in table.nested:
        if _may_be_whole_and_part(axis):
            yield doubt(axis.headings[1].words, "{} may be counted within the other heading")


def _measure(scene: Phrase) -> Phrase:
    """The "prices" of "the table shows the prices"."""
    places = [at for at, word in enumerate(scene) if listed(word, "rules.tables.showing")]
    following = [word for at in places for word in scene[at + 1 : at + 3]]
    return tuple(word for word in following if word.tag == "RATE" or listed(word, "rules.tables.quantities"))


def _may_be_whole_and_part(axis: Axis) -> bool:
    """As "Tested" and "Faulty" may be, where the first is the larger in every line."""
    words = [word for heading in axis.headings for word in heading.words]
    is_count = any(listed(word, "rules.tables.measures") or (word.light and is_plural(word)) for word in words)
    return not axis.is_lone and not axis.is_opposed and (is_count or any(map(is_past, words)))
