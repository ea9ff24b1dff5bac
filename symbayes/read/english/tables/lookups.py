"""A phrase to the event that it names in a table. The headings are all the events there are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from symbayes.model.events import Event, all_of, any_of, conjuncts
from symbayes.read.english.concepts import is_denying
from symbayes.read.english.lexicon import Doubt, Phrase, Word, doubt, has, heavy, repeats, stray_doubts
from symbayes.read.english.logic import JOINTS, Item, combined, shape_of, without_idle_joints
from symbayes.read.english.rows import conjunction
from symbayes.read.english.syntax import AUXILIARIES, has_verb, split_at
from symbayes.read.english.tables.axes import Axis
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.tables.headings import Mark, Marker
from symbayes.read.english.tables.scenery import Scenery

_QUANTIFIERS = {"both": "BOTH", "either": "EITHER", "neither": "NEITHER"}


@dataclass
class Lookup:
    """What a phrase says of the table."""

    event: Event | None = None
    doubts: list[Doubt] = field(default_factory=list)
    axes: list[Axis] = field(default_factory=list)
    unsure: list[Word] = field(default_factory=list)
    """Words of the scene that may be a heading in other words, if the question does not name that axis."""


class TableIndex:
    def __init__(self, table: Table, scene: Phrase, source: str) -> None:
        """`scene` holds the words that come before the table."""
        self.table = table
        self._scenery = Scenery(table, scene)
        self._marker = Marker(table, source)

    def marked(self, sentence: Phrase) -> Phrase:
        """The sentence as it has to be before any of its phrases is looked up."""
        return self._marker.marked(sentence)

    def marks_in(self, words: Phrase) -> list[Mark]:
        return self._marker.marks_in(words)

    def titled(self, words: Phrase) -> Axis | None:
        """The one axis whose title the words use."""
        axes = self.table.axes
        telling = [word for word in words if word.key and sum(repeats(word, axis.title) for axis in axes) == 1]
        named = [axis for axis in axes if any(repeats(word, axis.title) for word in telling)]
        return named[0] if len(named) == 1 else None

    def lookup(self, words: Phrase, default: Axis | None = None) -> Lookup:
        """`default` is the axis meant by a heading that both have, if its own words do not say."""
        found = Lookup()
        for clause in split_at(words, ";"):
            items: list[Item] = []
            for is_joint, group in groupby(clause, key=lambda word: word.tag in JOINTS):
                run = tuple(group)
                default = default if is_joint else self.titled(run) or default
                items += [Item(word.tag) for word in run] if is_joint else self._read_run(run, default, items, found)
            found.event = conjunction(found.event, self._connected(without_idle_joints(items), clause, found))
        return found

    def _connected(self, items: list[Item], words: Phrase, found: Lookup) -> Event | None:
        events = [item.event for item in items if item.event]
        if len(items) == len(events) < 2:
            return events[0] if events else None
        names = [item.name for item in items]
        shape = shape_of(names) if {"AND", "OR", "BUT"} & set(names) else None
        if shape is None or shape == "only" or len(set(events)) < 2:
            found.doubts.append(doubt(words, "it is not clear what {} joins, or how"))
            return any_of(*events) if events else None
        if shape == "every" and self._clash(events):
            found.doubts.append(doubt(words, "{} joins two cases that exclude each other"))
        return combined(shape, events)

    def _clash(self, events: list[Event]) -> bool:
        return any(sum(event in axis.events for event in set(events)) > 1 for axis in self.table.axes)

    def _read_run(self, run: Phrase, default: Axis | None, earlier: list[Item], found: Lookup) -> list[Item]:
        """The terminals of the logic grammar for a run of words without connectives."""
        quantifiers = [word for word in run if word.word in _QUANTIFIERS]
        opening = [w for w in run[: run.index(quantifiers[0])] if w.tag == "NOT"] if quantifiers else []
        body = tuple(word for word in run if word not in quantifiers + opening)
        items = [Item("NOT") for _ in opening] + [Item(_QUANTIFIERS[word.word]) for word in quantifiers]
        pieces = [self._read_piece(piece, default, found) for piece in _relative_pieces(body)]
        named = [(event, is_denied) for event, is_denied in pieces if event]
        if not named:
            is_member = earlier and not quantifiers and (has_verb(body) or has(body, "WITH")) and heavy(body)
            found.doubts += stray_doubts(heavy(body)) if is_member else []
            return items
        events = [event for event, _ in named]
        if self._clash([part for event in events for part in conjuncts(event)]):
            found.doubts.append(doubt(run, "{} names more than one case"))
        if len(named) > 1 and named[0][1]:
            found.doubts.append(doubt(run, "it is not clear what is denied in {}"))
        has_own_verb = not any(item.event for item in earlier) or has(body, *AUXILIARIES) or has_verb(body[:1])
        return [*items, Item("NO" if named[0][1] else "YES" if has_own_verb else "BARE", all_of(*events))]

    def _read_piece(self, words: Phrase, default: Axis | None, found: Lookup) -> tuple[Event | None, bool]:
        """The event of one clause, and whether it is a denial."""
        marks = self._marker.marks_in(words)
        used = [word for mark in marks for word in mark.words]
        denials = [word for word in words if word not in used and (word.tag == "NOT" or is_denying(word))]
        denials = [word for word in denials if not repeats(word, self._scenery.topic) or word.tag == "NOT"]
        events = []
        for mark in marks:
            axis = self._axis_of(mark, words, default)
            if axis is None:
                found.doubts.append(doubt(mark.words, "{} may be a row or a column"))
                continue
            is_subject = self.table.is_prose and len(marks) == 1 and mark.words[0] is words[0]  # "B does not win"
            own = [word for word in denials if word.start < mark.words[-1].start or is_subject]
            if len(own) > 1 or (own and mark is not marks[-1]):
                found.doubts.append(doubt(words, "it is not clear what is denied in {}"))
            used += own
            found.axes.append(axis)
            events.append(axis.denied(mark.events[axis]) if own else mark.events[axis])
        leftover = tuple(word for word in words if word not in used)
        strays = self._scenery.strays(leftover, marks, words)
        found.doubts += stray_doubts(strays)
        found.unsure += self._scenery.unsure(tuple(word for word in leftover if word not in strays), marks, words)
        return conjunction(*events), len(events) == 1 and any(word in used for word in denials)

    def _axis_of(self, mark: Mark, words: Phrase, default: Axis | None) -> Axis | None:
        axis = next(iter(mark.events)) if len(mark.events) == 1 else self.titled(words) or default
        return axis if axis in mark.events else None


def _relative_pieces(words: Phrase) -> Iterator[Phrase]:
    """Cut before each relative clause, so that a "not" stays in its own."""
    cuts = [at for at, word in enumerate(words) if at and has([word], "WHO", "without")]
    return (words[start:end] for start, end in pairwise([0, *cuts, len(words)]))
