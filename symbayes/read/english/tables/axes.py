"""The rows of a table, or its columns: cases of which exactly one holds, each known by its heading."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from symbayes.errors import Span
from symbayes.model.events import Atom, Event, Not, any_of, negate
from symbayes.read.english.alternatives import are_opposite
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.definitions import words_at
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import Phrase, coined, has, heavy, keys, listed, spoken
from symbayes.read.english.tables.ranges import LOWEST, Range, stretches
from symbayes.read.english.tokens import tokenize


@dataclass(eq=False)
class Heading:
    words: Phrase
    event: Event
    spelling: tuple[str, ...] = ()
    """The stem of each of its words as typed, if it is to be looked for word for word."""
    range: Range | None = None
    typed: Phrase = ()
    """The heading as one word, where its own words are not what was typed: "65+", "Nearly always"."""

    @property
    def is_denial(self) -> bool:
        return has(self.words, "NOT") and bool(keys(self.words))


@dataclass(eq=False)
class Axis:
    title: Phrase
    headings: list[Heading]
    is_qualified: bool = False
    """Whether the other axis has the same headings, so that only the title tells them apart."""

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(heading.event for heading in self.headings)

    @property
    def is_lone(self) -> bool:
        """Whether it is one event and its complement."""
        return len(self.headings) == 2 and self.events[0] == negate(self.events[1])

    @property
    def is_opposed(self) -> bool:
        """Whether it has two headings that are opposites: "Passed" and "Failed"."""
        return len(self.headings) == 2 and are_opposite(*(Parts(heading.words) for heading in self.headings))

    @property
    def words(self) -> Phrase:
        return self.title + tuple(word for heading in self.headings for word in heading.words)

    @property
    def is_numeric(self) -> bool:
        return all(heading.range for heading in self.headings)

    def denied(self, event: Event) -> Event:
        """A heading that says so, as "Not insured" does beside "Insured" and "Unknown"; or else the complement."""
        own = keys(word for heading in self.headings if heading.event == event for word in heading.words)
        saying = [heading for heading in self.headings if heading.is_denial and keys(heading.words) <= own]
        saying = [
            heading for heading in saying if not has(heading.words, "never")
        ]  # the widowed are not married either
        return saying[0].event if len(saying) == 1 and saying[0].event != event else negate(event)

    def opposite(self, event: Event) -> Event:
        if len(self.headings) == 2 and event in self.events:
            return self.events[1 - self.events.index(event)]
        return negate(event)

    def within(self, asked: Range) -> Event | None:
        """The headings that make up the range; None if it cuts through one, or takes in all or none."""
        ranges = {heading.event: heading.range for heading in self.headings if heading.range}
        if self.is_whole:
            asked, ranges = asked.whole(), {event: own.whole() for event, own in ranges.items()}
        elif self._is_continuous(sorted(ranges.values())):
            asked, ranges = asked.loose(), {event: own.loose() for event, own in ranges.items()}
        inside = [event for event, own in ranges.items() if asked.holds(own)]
        touched = [event for event, own in ranges.items() if asked.meets(own)]
        return any_of(*inside) if inside == touched and 0 < len(inside) < len(ranges) else None

    @property
    def is_whole(self) -> bool:
        """Whether the headings leave gaps that only whole numbers close: 0, 1, 2, or 18-34, 35-54."""
        ranges = sorted(heading.range for heading in self.headings if heading.range)
        ends = [end for own in ranges for end, _ in (own.low, own.high) if end != inf]
        return all(end == int(end) for end in ends) and any(a.high[0] + 1 == b.low[0] for a, b in pairwise(ranges))

    def _is_continuous(self, ranges: list[Range]) -> bool:
        shares_ends = any(first.high == second.low for first, second in pairwise(ranges))
        return shares_ends or any(listed(word, "classes.lists.continuous") for word in self.words if word.tag == "W")

    def rename(self, old: Event, new: Event) -> None:
        for heading in self.headings:
            if heading.event in (old, negate(old)):
                heading.event = new if heading.event == old else negate(new)

    def family(self) -> Family:
        named = [heading for heading in self.headings if not (self.is_lone and isinstance(heading.event, Not))]
        return Family([self._concept(heading) for heading in named], exhaustive=len(named) > 1)

    def _concept(self, heading: Heading) -> Concept:
        """A heading's every word names it, even one such as "never" or "other"."""
        title = self.title if self.is_qualified else ()
        alone = not keys(heading.words)
        words = tuple(replace(word, key=word.word, light=False) if alone else word for word in heading.words)
        content = tuple(replace(word, light=False) for word in (*words, *title) if word.key)
        weak = tuple(word for word in content if word in title or word.start > core(words)[-1].start)
        parts = Parts(heading.typed or heading.words, title, context=self.title)
        return Concept(heading.event, content, parts, heading.is_denial, weak)


def core(words: Phrase) -> Phrase:
    """A heading without what only says when or where: "speeding", of "speeding in the last year"."""
    adjuncts = (at for at, word in enumerate(words) if word.word in ("while", "when", "during", "in", "("))
    return words[: next((at for at in adjuncts if keys(words[:at])), len(words))]


def axis_of(source: str, cells: list[Span], title: Phrase) -> Axis:
    headings = [
        Heading(words_at(source, cell), Atom(f"@{cell.start}"), spelling(source, cell), _range(source, cell))
        for cell in cells
    ]
    axis = Axis(title, headings)
    if len(headings) == 2:
        _join_opposites(axis)
    is_numeric = axis.is_numeric
    for cell, heading in zip(cells, headings, strict=True):
        heading.range = heading.range if is_numeric else None
        is_reworded = heading.spelling and heading.spelling != _spelled(spoken(heading.words))
        if heading.words and (is_numeric or is_reworded or not keys(heading.words)):
            text = cell.text(source).strip(" *")
            heading.typed = (replace(coined(text.lower(), heading.words[0]), text=text, end=heading.words[-1].end),)
    return axis


def spelling(source: str, span: Span) -> tuple[str, ...]:
    """A capital letter by itself is a name, and is not the word "a"."""
    tokens = [token for token in tokenize(source, span.start, span.end) if token.word[:1].isalnum()]
    return tuple(token.text if len(token.text) == 1 else token.stem for token in tokens)


def _spelled(text: str) -> tuple[str, ...]:
    return spelling(text, Span(0, len(text)))


def _range(source: str, cell: Span) -> Range | None:
    found = list(stretches(source, cell))
    if not found:
        return Range(LOWEST, LOWEST) if has(words_at(source, cell)[:1], "no", "none") else None
    before = words_at(source, Span(cell.start, found[0].span.start))
    is_label = found[0].range.is_point and bool(keys(before))  # "Line 2"
    return found[0].range if len(found) == 1 and not is_label else None


def _join_opposites(axis: Axis) -> None:
    """ "Smokes" and "Does not smoke" are one event, and so are "Yes" and "No" under a title."""
    kept, denied = sorted(axis.headings, key=lambda heading: has(heading.words, "NOT") or _is_complement(heading))
    if not (has(denied.words, "NOT") or _is_complement(denied)) or has(kept.words, "NOT"):
        return
    if spoken(kept.words).lower() == "yes" and axis.title:
        kept.words, kept.spelling = _as_predicate(axis.title), ()
    elif keys(denied.words) and not (are_opposite(Parts(kept.words), Parts(denied.words)) or _is_complement(denied)):
        return
    denied.event = negate(kept.event)
    denied.spelling = denied.spelling if heavy(denied.words) and not _is_complement(denied) else ()


def _is_complement(heading: Heading) -> bool:
    """As in "B^c" and "B′"."""
    return has(heading.words, "LABEL") and has(heading.words, "^", "′", "¬", "~")


def _as_predicate(title: Phrase) -> Phrase:
    verb = coined("is", title[0], "IS") if title[0].word.endswith(("ed", "er")) else coined("has", title[0], "HAS")
    return title if has(title[:1], "IS", "HAS", "AUX") else (verb, *title)
