"""Cases that are numbers, "25% own one car, 15% two and 5% three or more", as the table that they would make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from math import inf

from symbayes.model.events import Atom
from symbayes.model.facts import Relation
from symbayes.model.terms import Prob
from symbayes.read.english.facts import term
from symbayes.read.english.inflection import singular
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, keys, listed, repeats, span_of
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index, has_verb, subject_and_predicate
from symbayes.read.english.tables.axes import Axis, Heading
from symbayes.read.english.tables.cells import Table
from symbayes.read.english.tables.ranges import HIGHEST, LOWEST, End, Range, labelled, stretches

_NONE = Range(LOWEST, LOWEST)
_ONE = Range((1, 0), (1, 0))
_UNREAD = ("IF", "BOUND", "ELSE", "WHO", "ALL_BUT", "NOT", "GROUP", "ONLY", "THAN", "FORMULA")


@dataclass(frozen=True)
class _Pattern:
    """The words round the first range, which the other clauses share."""

    verb: Phrase
    noun: Phrase

    def filled(self, label: Word, numbers: Range) -> Phrase:
        noun = self.noun
        if noun and is_plural(noun[0]) and numbers == _ONE:
            noun = (replace(noun[0], text=singular(noun[0].text), word=singular(noun[0].word)), *noun[1:])
        has_noun = bool(noun) and singular(noun[0].word) in label.word
        return (*self.verb, label, *noun[has_noun:])


def distribution(sentences: Sequence[Sentence], source: str) -> Table | None:
    """The table, if every number of the text is the share of one range of the same quantity."""
    stated = [sentence.words[: first_index(sentence.words, "ASK")] for sentence in sentences]
    data = tuple(word for words in stated if has(words, "Q", "REST") for word in words)
    shares = [word for word in data if word.tag in ("Q", "REST")]
    if len(shares) < 2 or sum(word.tag == "Q" for one in sentences for word in one.words) > len(shares):
        return None
    words, ranges = _with_ranges(data[first_index(data, "Q", "PROB") :], source)
    total = sum(share.quantity.value for share in shares if share.quantity)
    if (
        total > 1
        or not _are_paired(words, shares, ranges)
        or has(data, "IF", "BOUND", "ALL_BUT")
        or has(words, *_UNREAD)
    ):
        return None
    if (pattern := _pattern(words, ranges)) is None or any(a.meets(b) for a, b in combinations(ranges.values(), 2)):
        return None
    axis = Axis(pattern.noun[:1], [_heading(label, numbers, pattern) for label, numbers in ranges.items()])
    facts = [
        Relation(Prob(heading.event), term(share.quantity.written), span=span_of((share, label)))
        for share, label, heading in zip(shares, ranges, axis.headings, strict=True)
        if share.quantity
    ]
    for gap in _gaps(list(ranges.values()), axis.is_whole) if total < 1 and not has(shares, "REST") else ():
        text = "no" if gap == _NONE and pattern.noun else str(gap)
        label = Word(words[0].start + len(axis.headings), words[-1].end, text, text, "LABEL", f"≥{text}")
        axis.headings.append(_heading(label, gap, pattern))
    table = Table(span_of(data), scene=tuple(word for word in data if word.tag == "W"), is_prose=True)
    table.add_axis(axis)
    table.facts += facts
    return table


def _heading(label: Word, numbers: Range, pattern: _Pattern) -> Heading:
    return Heading(pattern.filled(label, numbers), Atom(f"@{label.start}-{label.end}"), (), numbers)


def _with_ranges(words: Phrase, source: str) -> tuple[Phrase, dict[Word, Range]]:
    """The words with a label for each range, and the range of each label."""
    shares = {word.start for word in words if word.tag == "Q" and word.quantity and word.quantity.value < 1}
    found = [(one.span, one.range) for one in stretches(source, span_of(words)) if one.span.start not in shares]
    found += [(span_of([word]), _NONE) for word in words if word.word in ("no", "none")]
    ranges = {}
    for span, numbers in sorted(found, key=lambda pair: pair[0].start):
        words, label = labelled(words, span, source)
        ranges[label] = numbers
    return words, ranges


def _are_paired(words: Phrase, shares: list[Word], ranges: dict[Word, Range]) -> bool:
    """Whether each share stands beside its range, or they stand in two lists of one length."""
    order = "".join("Q" if word in shares else "R" for word in words if word in shares or word in ranges)
    count = len(shares)
    return order in ("QR" * count, "RQ" * count, "R" * count + "Q" * count, "Q" * count + "R" * count)


def _pattern(words: Phrase, ranges: dict[Word, Range]) -> _Pattern | None:
    """None unless the clauses differ only in their ranges, but for words left out and a phrase that closes the last."""
    places = [words.index(label) for label in ranges]
    opening = words[: places[0]]
    opening = opening[max(at for at, word in enumerate(words[: places[0]]) if word.tag in ("Q", "PROB")) + 1 :]
    tails = [words[at + 1 :][: first_index(words[at + 1 :], "Q", "REST", "COMMA", "AND", "OR")] for at in places]
    tails = [tail[: first_index(tail, "IS", "WITH", "respectively")] for tail in tails]
    nouns = [tail for tail in tails if keys(tail[:1])]
    noun = next((tail for tail in nouns if is_plural(tail[0])), nouns[0] if nouns else ())
    known = (*words[: places[0]], *(nouns[0] if nouns else ()))
    closing = tails[-1][first_index(tails[-1], *PREPOSITIONS) or len(tails[-1]) :]
    if not all(repeats(word, known) for word in words[places[0] :] if word.tag == "W" and word not in closing):
        return None
    is_said_of = has_verb(opening) or has(opening[-1:], "OF")
    is_name = has(opening[-1:], "W") and not has_verb(opening[-2:]) and not has(opening[-2:], *AUXILIARIES)  # "line 2"
    is_counted = any(not numbers.is_point for numbers in ranges.values()) or any(map(is_plural, noun[:1]))
    has_more = any(_says_more(tail) for tail in tails)
    if not is_said_of or is_name or has_more or not is_counted:
        return None
    return _Pattern(subject_and_predicate(opening[has(opening[:1], "OF", "THAT") :])[1], noun)


def _says_more(tail: Phrase) -> bool:
    """Whether the range is only part of the subject: "... of two-year-olds swim"."""
    own = tail[: first_index(tail, "OF", *PREPOSITIONS, "THE", "A")]
    is_measure = bool(own) and listed(own[0], "classes.lists.units")
    return has(tail, *AUXILIARIES) or has_verb(own[1:]) or len(own) > 2 or (is_measure and has(own[1:], "olds"))


def _gaps(ranges: list[Range], is_whole: bool) -> Iterator[Range]:
    """The numbers that no clause speaks of."""
    ends = [LOWEST, *(end for own in sorted(ranges) for end in (_below(own), _above(own))), HIGHEST]
    for low, high in list(pairwise(ends))[::2]:
        gap = Range(low, high)
        if low[0] != inf and not (gap := gap.whole() if is_whole else gap).is_empty:
            yield gap


def _below(numbers: Range) -> End:
    return numbers.low[0], numbers.low[1] - 1


def _above(numbers: Range) -> End:
    return numbers.high[0], numbers.high[1] + 1
