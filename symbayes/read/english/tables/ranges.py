"""Ranges of numbers, however they are written: "18-34", "55+", "at least two", "between 30 and 49 years"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, floor, inf

from symbayes.errors import Span
from symbayes.read.english.lexicon import Phrase, Word, lemmas, listed_words
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.tokens import Token, tokenize
from symbayes.read.english.wordlists import table

End = tuple[Fraction | float, int]
"""A number, and 1 for "just above it", -1 for "just below it" or 0."""
LOWEST: End = (0, 0)
HIGHEST: End = (inf, 0)
_CURRENCIES = frozenset("$£€\\")


@dataclass(frozen=True, order=True)
class Range:
    low: End = LOWEST
    high: End = HIGHEST

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    def holds(self, other: "Range") -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high

    def whole(self) -> "Range":
        """The whole numbers in it."""
        (low, above), (high, below) = self.low, self.high
        first = floor(low) + 1 if above else ceil(low)
        return Range((first, 0), self.high if high == inf else (ceil(high) - 1 if below else floor(high), 0))

    def loose(self) -> "Range":
        """Without its ends, for a measurement that never falls exactly on one."""
        return Range((self.low[0], 1), (self.high[0], -1))

    def __str__(self) -> str:
        (low, above), (high, below) = self.low, self.high
        lower = f"{'more than' if above else 'at least'} {_written(low)}" if low or above else ""
        upper = f"{'less than' if below else 'at most'} {_written(high)}" if high != inf else ""
        return _written(low) if self.is_point else " and ".join(filter(None, (lower, upper)))


def _written(number: Fraction | float) -> str:
    return str(int(number)) if number == int(number) else str(float(number))


@dataclass(frozen=True)
class Stretch:
    """A range as it stands in the text."""

    span: Span
    range: Range
    noun: str
    """The word after the number, which may be its unit or what it counts."""

    @property
    def has_unit(self) -> bool:
        return _is_unit(self.noun)


def stretches(source: str, span: Span) -> Iterator[Stretch]:
    """Each range in the span; a number by itself is one too."""
    tokens = [t for t in with_quantities(tokenize(source, span.start, span.end), source) if t.word not in _CURRENCIES]
    done = 0
    for at, token in enumerate(tokens):
        if at >= done and (number := _number(token)) is not None:
            start, done, found, noun = _around(tokens, at, number)
            start -= start > 0 and tokens[start - 1].word == "aged"
            yield Stretch(Span(tokens[start].start, tokens[done - 1].end), found, noun)


def labelled(words: Phrase, span: Span, source: str) -> tuple[Phrase, Word]:
    """The words with those in the span made one label, and that label."""
    before = tuple(word for word in words if word.end <= span.start)
    after = tuple(word for word in words if word.start >= span.end)
    inside = words[len(before) : len(words) - len(after)]
    start, end = min([span.start, *(word.start for word in inside)]), max([span.end, *(word.end for word in inside)])
    text = source[start:end]
    label = Word(start, end, text, text.lower(), "LABEL", f"≥{text}")
    return (*before, label, *after), label


def _number(token: Token) -> Fraction | None:
    return token.quantity.value if token.quantity and token.quantity.kind in ("count", "decimal") else None


def _is_unit(word: str) -> bool:
    return not listed_words("classes.lists.units").isdisjoint(lemmas(word))


def _around(tokens: Sequence[Token], at: int, number: Fraction) -> tuple[int, int, Range, str]:
    """The first token of the range that this number opens, the token after its last, the range, and the next word."""
    words = [token.word for token in tokens] + [""] * 6
    start = at - next((len(filler) for filler in _fillers() if words[max(at - len(filler), 0) : at] == filler), 0)
    opener = words[start - 1] if start else ""
    joins = words[at + 1] in ("-", "to", "through") or (opener == "between" and words[at + 1] == "and")
    if joins and at + 2 < len(tokens) and (last := _number(tokens[at + 2])) is not None and last > number:
        return start - (opener in ("between", "from")), at + 3, Range((number, 0), (last, 0)), words[at + 3]
    for phrase, sign in _signs("before"):
        if words[max(start - len(phrase), 0) : start] == phrase:
            return start - len(phrase), at + 1, _bounded(number, sign), words[at + 1]
    for skipped in range(_noun_length(words[at + 1 :]) + 1):
        for phrase, sign in _signs("after"):
            end = at + 1 + skipped + len(phrase)
            if words[at + 1 + skipped : end] == phrase and words[end] != "than" and not _is_number_at(tokens, end):
                return at, end, _bounded(number, sign), words[at + 1 if skipped else end]
    return at - (opener == "exactly"), at + 1, Range((number, 0), (number, 0)), words[at + 1]


def _is_number_at(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and tokens[at].quantity is not None


def _noun_length(following: list[str]) -> int:
    """How many words may stand between a number and its "or more": "cars", "years old", "years of age"."""
    return 3 if following[1:3] == ["of", "age"] else 2 if following[1] == "old" else 1


def _bounded(number: Fraction, sign: str) -> Range:
    if sign.startswith(">"):
        return Range(low=(number, int(sign == ">")))
    return Range(high=(number, -int(sign == "<")))


@cache
def _fillers() -> list[list[str]]:
    return [phrase.split() for phrase in table("rules")["ranges"]["fillers"]]


@cache
def _signs(side: str) -> list[tuple[list[str], str]]:
    """The words on one side of a number that make it a bound, longest first."""
    bounds = table("classes")["bounds"]
    comparatives = [(word, sign) for sign, words in bounds["comparatives"].items() for word in words.split()]
    plain = [(phrase, sign) for sign, phrases in bounds["before"].items() for phrase in phrases]
    found = [(phrase, sign) for sign, phrases in table("rules")["ranges"][side].items() for phrase in phrases]
    if side == "before":
        found += plain + [(f"{word} than", sign) for word, sign in comparatives]
    else:
        words = comparatives + [(phrase, sign) for phrase, sign in plain if "=" not in sign]
        found += [(f"{joint} {word}", f"{sign}=") for word, sign in words for joint in ("or", "and")]
    return sorted(((phrase.split(), sign) for phrase, sign in found), key=lambda pair: -len(pair[0]))
