"""A problem's words, in which each phrase that is understood is replaced by its meaning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from symbayes.errors import Span
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.tokens import Quantity, Token, sentences, tokenize
from symbayes.read.experiments.frames import Frames
from symbayes.read.experiments.meanings import Ask
from symbayes.read.experiments.words import Word, phrase_ends
from symbayes.read.passage import Passage

Meaning = TypeVar("Meaning")
STOP = "."
_LOOKAHEAD = 3
_SILENT = frozenset("\"'$?*_`")


class UnreadError(Exception):
    """Words that could not be accounted for."""

    def __init__(self, cause: str, words: Sequence[Word] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = Span(words[0].span.start, words[-1].span.end) if words else None


class Text:
    def __init__(self, passage: Passage) -> None:
        self.source = passage.source
        self.words: list[Word] = []
        self.removed: list[Word] = []
        """Phrases that may stand anywhere, and so are taken out."""
        self.questions: dict[Word, str] = {}
        """What follows each "Find the probability that", as typed."""
        found = (one for span in passage.prose for one in sentences(tokenize(self.source, span.start, span.end)))
        for number, tokens in enumerate(found):
            self.words += _words(with_quantities(tokens, self.source), number)
            self.words.append(Word(STOP, Span(tokens[-1].end, tokens[-1].end), number))
        # A frame may take in the last stop, and may look a little way past its end.
        self.words += [replace(word) for word in self.words[-1:] * _LOOKAHEAD]
        self.as_typed = list(self.words)
        self.dropped: list[Word] = []

    def understand(self, frames: type[Frames], rule: str, remove: bool = False) -> list[Word]:
        """Replace each longest match of the rule, from left to right, by one word that has its meaning."""
        matcher, words, made = frames(self.words), [], []
        at = 0
        while at < len(self.words):
            if not (matches := matcher.matches(rule, at)):
                words.append(self.words[at])
                at += 1
                continue
            end, (meaning,) = max(matches, key=lambda match: match[0])
            parts = self.words[at:end]
            span = Span(parts[0].span.start, parts[-1].span.end)
            phrase = Word("", span, parts[0].sentence, meaning=meaning, parts=parts, asked=parts[0].asked)
            made.append(phrase)
            (self.removed if remove else words).append(phrase)
            at = end
            if remove and len(words) > 1 and words[-1].text == self.words[at].text == "," and words[-2].among("DRAW"):
                del words[-1]  # "pick, without replacement, two"
                at += 1
        self.words = words
        return made

    def mark_questions(self) -> None:
        """A question's event runs to the end of its sentence, or to a condition."""
        question = None
        for at, word in enumerate(self.words):
            is_cue = word.text == "given" or (word.stem != "give" and bool(phrase_ends("CONDITION", self.words, at)))
            question = None if word.text == STOP or is_cue else question
            word.asked = question is not None
            if question and word.text not in ("is", ","):
                self.questions[question] = " ".join(self.source[question.span.end : word.span.end].split())
            question = word if isinstance(word.meaning, Ask) else question

    def restore(self, phrase: Word) -> None:
        """Undo the understanding of a phrase."""
        at = self.words.index(phrase)
        self.words[at : at + 1] = phrase.parts

    def drop(self, *words: Word) -> None:
        self.words = [word for word in self.words if word not in words]
        self.dropped += words

    def phrases(self, kind: type) -> list[Word]:
        found = [word for word in (*self.words, *self.removed) if isinstance(word.meaning, kind)]
        return sorted(found, key=lambda word: word.span.start)

    def meanings(self, kind: type[Meaning]) -> list[Meaning]:
        return [word.meaning for word in self.phrases(kind)]

    def has(self, name: str) -> bool:
        """Whether a phrase of the class is among the words that are left."""
        return any(phrase_ends(name, self.words, at) for at in range(len(self.words)))

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.source, re.IGNORECASE))

    def quoted(self, words: Sequence[Word]) -> str:
        """From the first of the words to the last, as typed."""
        return " ".join(self.source[words[0].span.start : words[-1].span.end].split())

    def sentence(self, number: int) -> list[Word]:
        return [word for word in self.words if word.sentence == number and word.text != STOP]

    def before(self, word: Word) -> list[Word]:
        """The earlier words of its sentence."""
        return [other for other in self.sentence(word.sentence) if other.span.start < word.span.start]

    def after(self, word: Word) -> list[Word]:
        return [other for other in self.sentence(word.sentence) if other.span.start > word.span.start]

    def split_ratios(self) -> None:
        """In an event, "2 out of 5" and "a 6 in 10 rolls" hold two counts, not one fraction."""
        words: list[Word] = []
        for word in self.words:
            if word.asked and word.quantity and re.search(r"\s(in|of)\s", word.text):
                tokens = tokenize(self.source, word.span.start, word.span.end)
                cut = next(index for index, token in enumerate(tokens) if token.word in ("in", "of"))
                halves = [*with_quantities(tokens[:cut], self.source), *with_quantities(tokens[cut:], self.source)]
                words += _words(halves, word.sentence, asked=True)
            else:
                words.append(word)
        self.words = words


def leaves(word: Word) -> Iterator[Word]:
    """The plain words of a phrase."""
    if word.meaning is None:
        yield word
    for part in word.parts:
        yield from leaves(part)


def only(values: Sequence[Any], cause: str, words: Sequence[Word] = ()) -> Any:
    """The one value that all agree on, or None if there is none."""
    if len(set(values)) > 1:
        raise UnreadError(cause, words)
    return values[0] if values else None


def _words(tokens: Sequence[Token], sentence: int, asked: bool = False) -> list[Word]:
    words: list[Word] = []
    for token in tokens:
        previous = words[-1] if words else None
        touches = previous is not None and token.start - previous.span.end <= (token.word == "s")
        if previous and previous.count is not None and token.word in ("s", "'s") and touches:
            previous.plural = True
        elif token.word == "given" and previous and previous.text in ("a", "any", "each"):
            continue  # "on any given day"
        elif token.word not in _SILENT:
            quantity = token.quantity or _plural_number(token)
            span, plural = Span(token.start, token.end), quantity is not token.quantity
            words.append(Word(token.word, span, sentence, token.text, quantity, plural, asked=asked))
    return words


def _plural_number(token: Token) -> Quantity | None:
    """Sixes. "Ones" is more often a pronoun."""
    if not token.word.endswith("s") or token.word == "ones":
        return None
    singular = token.word.removesuffix("es" if token.word.endswith("xes") else "s")
    (word,) = with_quantities([Token(0, len(singular), singular, singular)], singular)
    return word.quantity if word.quantity and word.quantity.kind == "count" and word.quantity.value <= 12 else None
