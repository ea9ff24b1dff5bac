"""Questions about a table. Its headings are all the events there are, so any other word is scenery or a doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from symbayes.model.events import Event, all_of, any_of, atoms, conjuncts
from symbayes.read.english.axes import Axis
from symbayes.read.english.concepts import is_denying
from symbayes.read.english.frames import Parts
from symbayes.read.english.headings import Mark, Marker
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    alike,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    listed,
    repeats,
    stray_doubts,
)
from symbayes.read.english.logic import JOINTS, Item, combined, shape_of, without_idle_joints
from symbayes.read.english.outline import Ask, Outline, is_instruction
from symbayes.read.english.query import Query
from symbayes.read.english.rows import conjunction
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import AUXILIARIES, first_index, has_verb, split_at, subject_and_predicate
from symbayes.read.english.tables import Table

_QUANTIFIERS = {"both": "BOTH", "either": "EITHER", "neither": "NEITHER"}
_NEVER_SCENERY = ("Q", "BOUND", "NOT", "FORMULA", "ELSE", "REST", "GROUP", "THAN", "ONLY", "EQUALLY", "ALL_BUT")
_RIVAL = 0.3
"""Ways to cut a question into subject and predicate that are this close in cost must agree."""


@dataclass
class Lookup:
    """What a phrase says of the table."""

    event: Event | None = None
    doubts: list[Doubt] = field(default_factory=list)
    axes: list[Axis] = field(default_factory=list)
    unsure: list[Word] = field(default_factory=list)
    """Words of the scene that may be a heading in other words, if the question does not name that axis."""


class TableAsker:
    def __init__(self, table: Table, marker: Marker, scene: Phrase) -> None:
        """`scene` holds the words that come before the table."""
        self._table = table
        self._marker = marker
        self._topic = tuple(word for axis in table.axes for word in axis.title) + table.scene
        self._scene = scene

    def query(self, ask: Ask, outline: Outline) -> Query:
        if ask.kind == "independence":
            return self._independence(ask)
        ways = sorted((self._read(ask, parts) for parts in ask.options), key=lambda way: way.cost)
        query = ways[0] if ways else Query(ask)
        rivals = [way for way in ways[1:] if way.is_read and way.cost <= query.cost + _RIVAL]
        if any((way.event, way.given) != (query.event, query.given) for way in rivals):
            query.doubts.append(doubt(ask.words, "{} may state a condition, or two things at once"))
        for aside in outline.asides:
            if aside.part in (0, ask.part) and not is_instruction(aside.words) and not aside.asks:
                story = self._story(aside.words)
                query.given = conjunction(query.given, story.event)
                query.doubts += self._doubts([story]) if story.event is None else story.doubts
        if query.event and set(conjuncts(query.event)) & set(conjuncts(query.given)):
            query.doubts.append(doubt(ask.words, "{} seems to name one event twice"))
        if has(ask.words, "odds"):
            query.doubts.append(doubt(ask.words, "{} may ask for odds, such as 3 to 1, and not for a probability"))
        return query

    def _independence(self, ask: Ask) -> Query:
        found = [self.lookup(words) for words in split_at(ask.words, "AND", "INDEPENDENT", "COMMA")]
        among = tuple(one.event for one in found if one.event)
        doubts = [each for one in found for each in one.doubts]
        return Query(ask, among=among if len(set(among)) == 2 else (), doubts=doubts)

    def _read(self, ask: Ask, parts: Parts) -> Query:
        parts = self._with_adverb(parts)
        event, among = self._event_and_condition(parts.event)
        conditions = [self.lookup(words) for words in (parts.context, parts.given, among)]
        used = [axis for one in conditions for axis in one.axes]
        if shared := self._shared_predicate(parts.subject, event):
            about, said = Lookup(), shared
        else:
            about = self.lookup(parts.subject)
            head = parts.subject[: first_index(parts.subject, "WHO", "WITH")]
            said = self.lookup(event, self._titled(head) or self._unused(used + about.axes))
        query = Query(ask, said.event, conjunction(*(one.event for one in (*conditions, about))), penalty=parts.cost)
        query.doubts = self._doubts([*conditions, about, said])
        if set(atoms(about.event)) & set(atoms(said.event)):
            query.doubts.append(doubt(ask.words, "{} seems to name one event twice"))
        if conditions[1].event is None and has(ask.words, "IF") and not _picks(parts.given) and keys(parts.given):
            query.doubts.append(doubt(parts.given, "{} may be a condition that the reading lacks"))
        if has(parts.subject, "both", "all", "no", "neither") and has(ask.words, "PROB") and not shared:
            query.doubts.append(doubt(parts.subject, "{} may mean that more than one is picked"))
        if about.event and has(parts.subject, "OR", "AND") and not has(parts.subject, "WHO", "WITH"):
            query.doubts.append(doubt(parts.subject, "it is not clear what {} joins, or how"))
        is_one_thing = has(event, *JOINTS, "WHO") or _picks(event[:1])
        if not parts.subject and len(said.axes) > 1 and has_verb(event[1:]) and not is_one_thing:
            query.doubts.append(doubt(event, "{} may state a condition, or two things at once"))
        return query

    def _with_adverb(self, parts: Parts) -> Parts:
        """In "a member seldom swims" the heading goes with the verb, which is its title."""
        marks = self._marker.marks_in(parts.subject)
        if not marks or marks[-1].words[-1] is not parts.subject[-1] or self._marker.marks_in(parts.event):
            return parts
        at = parts.subject.index(marks[-1].words[0])
        is_adverb = self._titled(parts.event) in marks[-1].events and bool(keys(parts.subject[:at]))
        return (
            replace(parts, subject=parts.subject[:at], event=parts.subject[at:] + parts.event) if is_adverb else parts
        )

    def _doubts(self, found: list[Lookup]) -> list[Doubt]:
        doubts = [each for one in found for each in one.doubts]
        unsure = [word for one in found for word in one.unsure]
        if unsure and len({axis for one in found for axis in one.axes}) < len(self._table.axes):
            doubts.append(doubt(unsure, "{} may be a condition that the reading lacks", cost=0.7))
        return doubts

    def _event_and_condition(self, words: Phrase) -> tuple[Phrase, Phrase]:
        """Inside what is asked, only "for" and "among" start a condition."""
        for at, word in enumerate(words):
            if word.tag == "FOR" and self.lookup(words[:at]).event and self.lookup(words[at + 1 :]).event:
                return words[:at], words[at + 1 :]
        return words, ()

    def _shared_predicate(self, subject: Phrase, predicate: Phrase) -> Lookup | None:
        """ "The mother or the daughter is tall", where the axes differ only in their titles."""
        axes = self._table.axes
        sides = [self._titled(side) for side in split_at(subject, "AND", "OR")]
        is_pair = set(sides) == set(axes) or has(subject[:1], "both", "neither")
        if not (is_pair and axes[0].is_qualified) or has(predicate, "NOT") or self._marker.marks_in(subject):
            return None
        found = [self.lookup(predicate, axis) for axis in axes]
        events = [one.event for one in found if one.event]
        if len(set(events)) < 2:
            return None
        shape = "none" if has(subject, "neither") else "some" if has(subject, "OR") else "every"
        strays = self._strays(tuple(word for word in subject if word.word not in _QUANTIFIERS), [])
        return Lookup(combined(shape, events), found[0].doubts + stray_doubts(strays), axes)

    def _titled(self, words: Phrase) -> Axis | None:
        """The one axis whose title the words use."""
        axes = self._table.axes
        telling = [word for word in words if word.key and sum(repeats(word, axis.title) for axis in axes) == 1]
        named = [axis for axis in axes if any(repeats(word, axis.title) for word in telling)]
        return named[0] if len(named) == 1 else None

    def _unused(self, used: list[Axis]) -> Axis | None:
        left = [axis for axis in self._table.axes if axis not in used]
        return left[0] if len(left) == 1 else None

    def lookup(self, words: Phrase, default: Axis | None = None) -> Lookup:
        """`default` is the axis meant by a heading that both have, if its own words do not say."""
        found = Lookup()
        for clause in split_at(words, ";"):
            items: list[Item] = []
            for is_joint, group in groupby(clause, key=lambda word: word.tag in JOINTS):
                run = tuple(group)
                default = default if is_joint else self._titled(run) or default
                items += [Item(word.tag) for word in run] if is_joint else self._read_run(run, default, items, found)
            found.event = conjunction(found.event, self._connected(without_idle_joints(items), clause, found))
        return found

    def _connected(self, items: list[Item], words: Phrase, found: Lookup) -> Event | None:
        events = [item.event for item in items if item.event]
        if len(items) == len(events) < 2:
            return events[0] if events else None
        shape = shape_of([item.name for item in items])
        if shape is None or shape == "only" or len(set(events)) < 2:
            found.doubts.append(doubt(words, "it is not clear what {} joins, or how"))
            return any_of(*events) if events else None
        if shape == "every" and self._clash(events):
            found.doubts.append(doubt(words, "{} joins two cases that exclude each other"))
        return combined(shape, events)

    def _clash(self, events: list[Event]) -> bool:
        return any(sum(event in axis.events for event in set(events)) > 1 for axis in self._table.axes)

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
        denials = [word for word in denials if not repeats(word, self._topic) or word.tag == "NOT"]
        events = []
        for mark in marks:
            axis = self._axis_of(mark, words, default)
            if axis is None:
                found.doubts.append(doubt(mark.words, "{} may be a row or a column"))
                continue
            own = [word for word in denials if word.start < mark.words[-1].start]
            if len(own) > 1 or (own and mark is not marks[-1]):
                found.doubts.append(doubt(words, "it is not clear what is denied in {}"))
            used += own
            found.axes.append(axis)
            events.append(axis.denied(mark.events[axis]) if own else mark.events[axis])
        leftover = tuple(word for word in words if word not in used)
        strays = self._strays(leftover, marks, words)
        found.doubts += stray_doubts(strays)
        if not (marks and has_verb(words)) or any(a.tag == "IS" and b.tag == "A" for a, b in pairwise(words)):
            own = [word for mark in marks for axis in mark.events for word in axis.words]
            passed = [word for word in heavy(leftover) if word not in strays and not repeats(word, own)]
            found.unsure += [word for word in passed if not self._is_everyone(word, words)]
        return conjunction(*events), len(events) == 1 and any(word in used for word in denials)

    def _axis_of(self, mark: Mark, words: Phrase, default: Axis | None) -> Axis | None:
        axis = next(iter(mark.events)) if len(mark.events) == 1 else self._titled(words) or default
        return axis if axis in mark.events else None

    def _strays(self, leftover: Phrase, marks: list[Mark], words: Phrase = ()) -> Phrase:
        """The left-over words that may matter."""
        own = tuple(word for mark in marks for axis in mark.events for word in axis.words if word.tag == "W")
        common = tuple(
            w for axis in self._table.axes for w in axis.words if all(alike(w, h.words) for h in axis.headings)
        )
        headings = tuple(word for axis in self._table.axes for heading in axis.headings for word in heading.words)
        strays = []
        for word in leftover:
            if has([word], *_NEVER_SCENERY) or (word.tag == "MARK" and word.text[0].isalpha()):
                strays.append(word)
            elif not word.key or (word.tag == "W" and repeats(word, own + common)):
                continue
            elif (word.heavy and alike(word, headings) and not repeats(word, self._scene)) or not (
                self._is_scenery(word) or _goes_with_heading(word, marks, words)
            ):
                strays.append(word)
        return tuple(strays)

    def _is_scenery(self, word: Word) -> bool:
        """Whether the word only restates what the table is about."""
        if word.quantity:
            return word.quantity.value == self._table.total
        if repeats(word, self._topic) or word.key in {a.word + b.key for a, b in pairwise(self._topic)}:
            return True
        if word.key in keys(self._scene) or (repeats(word, self._scene) and not is_plural(word)):
            has_opposite = any(
                alike(word, [other]) and not repeats(word, [other]) for other in self._scene if other.key
            )
            return not is_marked(word) or (is_polar(word) and not has_opposite)
        if listed(word, "content.roles"):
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

    def _story(self, words: Phrase) -> Lookup:
        """What a sentence besides the question says of the one who is picked."""
        subject, predicate = subject_and_predicate(words)
        picks = _picks(words)
        if words[0].start < self._table.span.start:
            is_one = has(subject[:1], "A", "one") and has(predicate[:1], "IS") and not any(map(is_plural, subject))
            is_few = any(word.quantity and 1 < word.quantity.value < 10 for word in subject[:1])
            if not (picks and (is_one or is_few)) or has(subject, "sample", "survey", "group"):
                return Lookup()
            words = subject
        elif picks:
            words = _without_purpose(words)
        found = self.lookup(tuple(word for word in words if not listed(word, "rules.tables.picking")))
        is_general = any(map(is_plural, subject)) or has(subject, "all", "every", "each", "most", "some")
        if found.event and (not subject or (is_general and not has(subject[:1], "A", "one")) or has(words, "IF")):
            found.doubts += [] if picks and not is_general else [doubt(words, "{} is taken to be what was observed")]
        return found


def _picks(words: Phrase) -> bool:
    return has(words, "RANDOM") or any(listed(word, "rules.tables.picking") and not is_plural(word) for word in words)


def _relative_pieces(words: Phrase) -> Iterator[Phrase]:
    """Cut before each relative clause, so that a "not" stays in its own."""
    cuts = [at for at, word in enumerate(words) if at and has([word], "WHO", "without")]
    return (words[start:end] for start, end in pairwise([0, *cuts, len(words)]))


def _goes_with_heading(word: Word, marks: list[Mark], words: Phrase) -> bool:
    """Whether it is the verb before a heading, or the noun of an object, as in "wears soft lenses"."""
    if not marks or word.tag != "W" or word.negative:
        return False
    if listed(word, "rules.tables.linking"):
        return word.word != "old" or marks[0].is_range
    if word.word == "years" and marks[-1].is_range:
        return True
    mark = marks[-1]
    before = words[: words.index(mark.words[0])]
    is_object = has_verb(before) and not has([w for w in before if w.tag not in ("A", "THE", "NOT")][-1:], "IS")
    ends_object = word is words[-1] or has(words[words.index(word) + 1 :][:1], "PRONOUN")
    touches = word.start == mark.words[-1].end + 1
    return is_object and ends_object and touches and not (mark.is_range or is_marked(word) or word.text.istitle())


def _without_purpose(words: Phrase) -> Phrase:
    """ "One is picked at random to win a prize" says nothing of who is picked."""
    for at, (word, after) in enumerate(pairwise(words[1:]), 1):
        if (word.word == "RANDOM" or listed(word, "rules.tables.picking")) and after.tag == "TO":
            return words if has(words[at:], "AND", "BUT", "COMMA") else words[: at + 1]
    return words
