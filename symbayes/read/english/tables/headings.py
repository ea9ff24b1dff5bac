"""Finds the headings of a table in a sentence: word for word, as a range of numbers, or by some of their words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbayes.errors import Span
from symbayes.model.events import Event, any_of
from symbayes.read.english.lexicon import Phrase, Word, alike, has, heavy, keys, likeness, listed, repeats, span_of
from symbayes.read.english.syntax import AUXILIARIES
from symbayes.read.english.tables.axes import Axis, Heading, core, spelling
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.tables.ranges import Range, Stretch, labelled, stretches
from symbayes.read.english.tokens import stem

_LONGEST_HEADING = 12
_SHORTEST_ABBREVIATION = 3
_NO_NAMES = ("no", "not")
_AT_LEAST_ONE = Range((1, 0))


@dataclass(frozen=True)
class Mark:
    """Words that name some of the cases: one event for each axis that they may be about."""

    words: Phrase
    events: dict[Axis, Event]
    is_range: bool = False


class Marker:
    def __init__(self, table: Table, source: str) -> None:
        self._table = table
        self._source = source
        self._marks: dict[int, Mark] = {}

    def marked(self, words: Phrase) -> Phrase:
        """The sentence with its headings and ranges noted, and made plain words: "never", "D or F", "55 or older"."""
        words = self._with_ranges(words)
        plain: list[Word] = []
        at = 0
        while at < len(words):
            mark = self._spelled_from(words[at:]) if words[at].start not in self._marks else None
            plain += _as_name(mark.words) if mark else [words[at]]
            self._marks |= {word.start: mark for word in mark.words} if mark else {}
            at += len(mark.words) if mark else 1
        return tuple(plain)

    def marks_in(self, words: Phrase) -> list[Mark]:
        """The marks of a run of words without connectives, in order."""
        noted = {id(mark): mark for word in words if (mark := self._marks.get(word.start))}
        marks = [
            replace(mark, words=tuple(word for word in words if self._marks.get(word.start) is mark))
            for mark in noted.values()
        ]
        taken = [axis for mark in marks for axis in mark.events if len(mark.events) == 1]
        free = tuple(word for word in words if word.start not in self._marks)
        guesses = [mark for axis in self._table.axes if axis not in taken for mark in self._resembled(free, axis)]
        return sorted(marks + _without_rivals(guesses), key=lambda mark: mark.words[-1].start)

    def _spelled_from(self, words: Phrase) -> Mark | None:
        """The longest heading that the words open with."""
        for length in range(min(len(words), _LONGEST_HEADING), 0, -1):
            run = words[:length]
            if has((run[0], run[-1]), "COMMA", "MARK") or (length == 1 and run[0].text.lower() in _NO_NAMES):
                continue
            if length == 1 and run[0].tag == "A":
                continue  # "A donor is picked", beside a column A
            typed = spelling(self._source, span_of(run))
            axes = [axis for axis in self._table.axes if not axis.is_numeric]
            if events := {axis: h.event for axis in axes for h in axis.headings if typed and h.spelling == typed}:
                return Mark(run, events)
        return None

    def _with_ranges(self, words: Phrase) -> Phrase:
        for stretch in stretches(self._source, span_of(words)):
            places = [at for at, word in enumerate(words) if _overlaps(word, stretch.span)]
            events = self._ranged(stretch)
            if places and events and not _picks_one(words[places[0] :], stretch):
                words, label = labelled(words, stretch.span, self._source)
                self._marks[label.start] = Mark((label,), events, is_range=True)
        return words

    def _ranged(self, stretch: Stretch) -> dict[Axis, Event]:
        """The range's event on each axis that it fits. A unit has to be that of the axis, though years go unsaid."""
        axes = [axis for axis in self._table.axes if axis.is_numeric]
        named = [axis for axis in axes if stem(stretch.noun) in self._nouns(axis)]
        if not named and stretch.has_unit:
            is_age = stem(stretch.noun) == "year"
            axes = [axis for axis in axes if is_age and not any(listed(w, "classes.lists.units") for w in axis.words)]
        return {axis: event for axis in named or axes if (event := axis.within(stretch.range))}

    def _nouns(self, axis: Axis) -> set[str]:
        """What the numbers of the axis count or measure."""
        spelled = {piece for heading in axis.headings for piece in heading.spelling if piece.isalpha()}
        return (spelled | keys(axis.title)) - {"or", "and", "to", "of", "number"}

    def _resembled(self, words: Phrase, axis: Axis) -> Iterator[Mark]:
        if axis.is_numeric:
            yield from self._any_at_all(words, axis)
            return
        elsewhere = keys(word for other in self._table.axes if other is not axis for word in other.title)
        words = tuple(word for word in words if word.key not in elsewhere)
        headings = [heading for heading in axis.headings if not (axis.is_lone and has(heading.words, "NOT"))]
        for opposed in (False, True):
            matches = [match for heading in headings if (match := _match(words, heading, opposed))]
            for group in _best(matches):
                if event := _named(group, axis, words):
                    yield Mark(group[0].said, {axis: axis.opposite(event) if opposed else event})
            if matches or len(axis.headings) > 2:
                return

    def _any_at_all(self, words: Phrase, axis: Axis) -> Iterator[Mark]:
        """ "Has a car", "has no cars" and "does not have any cars" are about having at least one."""
        for at, word in enumerate(words):
            is_counted = word.key in self._nouns(axis) and has(words[:at][-1:], "a", "an", "any", "no", "without")
            if is_counted and (event := axis.within(_AT_LEAST_ONE)):
                yield Mark((word,), {axis: event}, is_range=True)
                return


def _as_name(words: Phrase) -> Iterator[Word]:
    """The words of a heading, of which none is a connective, a number or the verb of a clause of its own."""
    for word in words:
        if has([word], "W", "LABEL", "THE", "A", "PREP") or (word is words[0] and word.tag in AUXILIARIES):
            yield replace(word, light=False)
        else:
            yield replace(word, tag="LABEL" if word.quantity else "W", key=word.word, word="HEADING", quantity=None)


def _overlaps(word: Word, span: Span) -> bool:
    return word.start < span.end and span.start < word.end


def _picks_one(words: Phrase, stretch: Stretch) -> bool:
    """ "One is chosen" and "one of the drivers" count nothing."""
    is_one = words[0].word == "one" and stretch.range.is_point
    return is_one and has(words[1:4], "OF", "IS", "RANDOM") and not has(words[1:3], "AND", "OR", "IF", "COMMA")


@dataclass(frozen=True)
class _Match:
    heading: Heading
    said: Phrase
    """The words of the sentence that are in the heading."""
    named: Phrase
    """The heading's own words for them."""

    @property
    def missing(self) -> Phrase:
        own = tuple(word for word in core(self.heading.words) if word.key)
        return tuple(word for word in heavy(own) or own if word not in self.named)


def _match(words: Phrase, heading: Heading, opposed: bool) -> _Match | None:
    """With `opposed`, one of the words has to be the opposite of the heading's."""
    pairs = [
        (word, own) for word in words for own in heading.words if word.key and own.key and _fits(word, own, heading)
    ]
    against = [pair for pair in pairs if likeness(*pair)[1]]
    if not pairs or len(against) != opposed:
        return None
    if has(heading.words, "NOT"):
        denials = [word for word in words if word.tag == "NOT" and word.start < pairs[-1][0].start]
        if not denials:
            return None
        pairs.insert(0, (denials[-1], heading.words[0]))
    return _Match(heading, tuple(dict.fromkeys(word for word, _ in pairs)), tuple(own for _, own in pairs))


def _fits(word: Word, own: Word, heading: Heading) -> bool:
    """The same word, one of its family, or in a heading such as "Mod/Lib Republican" one that it shortens."""
    is_short = has(heading.words, "/") and len(own.word) >= _SHORTEST_ABBREVIATION and word.word.startswith(own.word)
    is_idle = word.light and word.key != own.key and likeness(word, own)[1]  # "works" is not always "does not fail"
    return (bool(likeness(word, own)[0]) and not is_idle) or is_short


def _best(matches: list[_Match]) -> Iterator[list[_Match]]:
    """The headings that take in the most words, grouped by those words. One that is wholly there wins its group."""
    groups: dict[frozenset[Word], list[_Match]] = {}
    for match in matches:
        groups.setdefault(frozenset(match.said), []).append(match)
    for said, group in groups.items():
        whole = [match for match in group if keys(core(match.heading.words)) <= keys(match.named)]
        is_denied = any(m.heading.is_denial and not m.missing and said & set(m.said) for m in matches if m not in group)
        if not any(said < other for other in groups) and not is_denied:
            yield whole if len(whole) == 1 else group


def _named(group: list[_Match], axis: Axis, words: Phrase) -> Event | None:
    """What the words name: one heading, or all that end in them, as "smoker" does the light and the heavy."""
    first = group[0]
    if len(group) > 1:
        are_kinds = all(core(match.heading.words)[-1] in match.named for match in group)
        is_open = any(
            has(h.words, "NOT") and alike(first.said[-1], h.words) and h.words[0].tag != "NOT" for h in axis.headings
        )
        are_kinds &= not any(listed(word, "classes.lists.restrictive") for match in group for word in match.missing)
        fits = are_kinds and len(group) < len(axis.headings) and not is_open
        return any_of(*(match.heading.event for match in group)) if fits else None
    own = [word for word in core(first.heading.words) if word in first.named]
    others = [word for h in axis.headings if h is not first.heading and not axis.is_lone for word in h.words]
    is_telling = any(word.heavy and not repeats(word, others) for word in own) or len(first.said) > 1
    if not first.missing:
        return first.heading.event
    if not is_telling or not heavy(own) or any(listed(word, "classes.lists.restrictive") for word in first.missing):
        return None
    is_definite = has(words[: words.index(first.said[0])][-1:], "the", "this")
    lacks_modifier = first.missing[0].start < own[0].start
    return None if is_definite and lacks_modifier and not axis.is_lone else first.heading.event  # "the school"


def _without_rivals(marks: list[Mark]) -> list[Mark]:
    """A word serves the heading that takes in the most. Headings of both axes with the same words become one mark."""
    kept: dict[frozenset[Word], Mark] = {}
    for mark in marks:
        said = frozenset(mark.words)
        if not any(said < set(other.words) for other in marks):
            kept[said] = replace(mark, events=kept[said].events | mark.events) if said in kept else mark
    return list(kept.values())
