"""Which words of a question only restate what a table is about."""

from itertools import pairwise

from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    alike,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    listed,
    repeats,
)
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import has_verb
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.tables.headings import Mark

_NEVER_SCENERY = ("Q", "BOUND", "NOT", "FORMULA", "ELSE", "REST", "GROUP", "THAN", "ONLY", "EQUALLY", "ALL_BUT")


class Scenery:
    def __init__(self, table: Table, scene: Phrase) -> None:
        """`scene` holds the words that come before the table."""
        self._table = table
        self._scene = scene
        self.topic = tuple(word for axis in table.axes for word in axis.title) + table.scene
        self._headings = tuple(word for axis in table.axes for heading in axis.headings for word in heading.words)
        self._common = tuple(
            word
            for axis in table.axes
            for word in axis.words
            if all(alike(word, heading.words) for heading in axis.headings)
        )

    def strays(self, leftover: Phrase, marks: list[Mark], words: Phrase) -> Phrase:
        """Those left-over words of a clause that may matter."""
        return tuple(word for word in leftover if self._is_stray(word, marks, words))

    def unsure(self, passed: Phrase, marks: list[Mark], words: Phrase) -> Phrase:
        """Words of the scene that may be a heading in other words: "recovered", where the rows say "Success"."""
        is_noun = any(first.tag == "IS" and second.tag == "A" for first, second in pairwise(words))
        if marks and has_verb(words) and not is_noun:
            return ()
        return tuple(w for w in heavy(passed) if not repeats(w, _own(marks)) and not self._is_everyone(w, words))

    def _is_stray(self, word: Word, marks: list[Mark], words: Phrase) -> bool:
        if has([word], *_NEVER_SCENERY) or (word.tag == "MARK" and word.text[0].isalpha()):
            return True
        if not word.key or (word.tag == "W" and repeats(word, _own(marks) + self._common)):
            return False
        if word.heavy and alike(word, self._headings) and not repeats(word, self._scene):
            return True
        return self._changes_the_claim(word, words) or not (self._is_known(word) or _is_link(word, marks, words))

    def _changes_the_claim(self, word: Word, words: Phrase) -> bool:
        """ "Wants to be a nurse", "lives with a nurse"; and "thinks", unless the table is of opinions."""
        if not is_verb(word) or repeats(word, self._scene + self.topic):
            return False
        is_poll = any(listed(other, "rules.tables.polling") for other in self._scene + self.topic)
        following = words[words.index(word) + 1 :][:1]
        is_indirect = has(following, "WITH") or (has(following, "TO") and listed(word, "rules.tables.wishing"))
        return is_indirect or (listed(word, "rules.tables.opining") and not is_poll)

    def _is_known(self, word: Word) -> bool:
        if word.quantity:
            return word.quantity.value == self._table.total
        if repeats(word, self.topic) or word.key in {first.word + second.key for first, second in pairwise(self.topic)}:
            return True
        if word.key in keys(self._scene) or (repeats(word, self._scene) and not is_plural(word)):
            has_opposite = any(alike(word, [w]) and not repeats(word, [w]) for w in self._scene if w.key)
            return not is_marked(word) or (is_polar(word) and not has_opposite)
        if listed(word, "content.roles") or listed(word, "content.goods"):
            return not self._counted_kinds()
        is_other_verb = self._table.is_prose and is_verb(word) and not listed(word, "rules.tables.picking")
        return word.light and not is_other_verb and not listed(word, "classes.lists.units")

    def _is_everyone(self, word: Word, words: Phrase) -> bool:
        """Whether it is the noun for all who are counted, or the place where they are: "a cyclist in the city"."""
        before = words[: words.index(word)]
        if has(before[-3:], "PREP", "OF") and has(before[-2:], "the", "this") and not is_plural(word):
            return True
        for at, other in enumerate(self._scene):
            is_listed = has(self._scene[max(at - 2, 0) : at + 2], "AND", "OR", "whether", "many")
            is_counted = has(self._scene[max(at - 2, 0) : at], "N")
            if other.key == word.key and is_plural(other) and (is_counted or not is_listed):
                return True
        return word.tag == "N" or listed(word, "rules.tables.picking")

    def _counted_kinds(self) -> Phrase:
        """The "adults" of "a sample of 200 adults", who need not all be students."""
        nouns = [after for word, after in pairwise(self._scene) if word.tag == "N" and is_plural(after)]
        return tuple(word for word in nouns if not listed(word, "rules.tables.anyone"))


def _own(marks: list[Mark]) -> Phrase:
    return tuple(word for mark in marks for axis in mark.events for word in axis.words if word.tag == "W")


def _is_link(word: Word, marks: list[Mark], words: Phrase) -> bool:
    """Whether it is the verb before a heading, or the noun of an object, as in "wears soft lenses"."""
    if not marks or word.tag != "W" or word.negative:
        return False
    mark = marks[-1]
    if word.word in ("years", "old"):
        return mark.is_range
    if listed(word, "rules.tables.linking"):
        return True
    before = words[: words.index(mark.words[0])]
    is_object = has_verb(before) and not has([w for w in before if w.tag not in ("A", "THE", "NOT")][-1:], "IS")
    ends_object = word is words[-1] or has(words[words.index(word) + 1 :][:1], "PRONOUN")
    touches = word.start == mark.words[-1].end + 1
    return is_object and ends_object and touches and not (mark.is_range or is_marked(word) or word.text.istitle())
