"""The problem word for word as it was typed.

The readers drop and move words, and may cut a clause anywhere so long as its number lands on the right event. A line
is checked against this instead.
"""

import re
from functools import lru_cache

from symbayes.read.english.describing.usage import is_adjective, is_in
from symbayes.read.english.inflection import is_adverb, singular
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, lemmas, listed, listed_words, tags
from symbayes.read.english.syntax import AUXILIARIES
from symbayes.read.english.tokens import Token, tokenize
from symbayes.read.english.wordlists import table

_STOP = Word(0, 0, ".", ".", "STOP")
_LABEL = re.compile(r"[A-Z]|[A-Za-z]_?\{?\d+\}?|II+|IV")
_OPENERS = ("STOP", "IF", "BUT", "whereas", ";", ":")
_HYPHEN = "-"


class Typed:
    """Past either end there is a full stop."""

    def __init__(self, source: str) -> None:
        self.words = words_of(source)
        self._starts: dict[int, int] = {}

    def __getitem__(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else _STOP

    def previous(self, at: int) -> int:
        """The place of the word before, past any adverb."""
        at -= 1
        while is_aside(self[at]):
            at -= 1
        return at

    def next(self, at: int) -> int:
        at += 1
        while is_aside(self[at]):
            at += 1
        return at

    def opening(self, at: int) -> Word:
        """The word before the nouns and adjectives that lead up to here."""
        while self[at].tag == "W":
            at -= 1
        return self[at]

    def clause_start(self, at: int) -> int:
        """From here on stands the subject of a verb at this place."""
        if at not in self._starts:
            self._starts[at] = self._clause_start(at)
        return self._starts[at]

    def _clause_start(self, at: int) -> int:
        start, has_noun = at, False
        while not has([self[start - 1]], *_OPENERS):
            word, after = self[start - 1], self[start]
            is_frame = word.tag == "THAT" and after.tag not in ("W", *AUXILIARIES)
            is_joint = word.tag in ("COMMA", "AND") or is_in(word, "lists.occasions")  # "on wet days | the lift"
            if has_noun and (is_frame or (is_joint and after.tag in ("A", "THE", "PRONOUN"))):
                break
            has_noun = has_noun or word.tag in ("W", "LABEL", "PRONOUN", "Q")
            start -= 1
        return start

    def clause_before(self, at: int) -> Phrase:
        return self.words[self.clause_start(at) : at]

    def clause_after(self, at: int) -> Phrase:
        end = at + 1
        while not has([self[end]], *_OPENERS):
            end += 1
        return self.words[at + 1 : end]


@lru_cache(maxsize=256)
def words_of(text: str) -> Phrase:
    """Every number is tagged Q, and the end of a sentence STOP."""
    found: list[Word] = []
    for token in tokenize(text):
        before = found[-1] if found else _STOP
        if tag := _tag(token, before, text[token.end : token.end + 4]):
            is_tied = text[token.start - 1 : token.start] == _HYPHEN and token.start == before.end + 1
            key = token.text if tag == "LABEL" else ""
            found.append(Word(token.start, token.end, token.text, token.word, tag, key, unit=_HYPHEN * is_tied))
    return tuple(found)


def _tag(token: Token, before: Word, following: str) -> str:
    """Nothing for a mark that does not matter."""
    word = token.word
    if word == "(" and before.text == "P":
        return "STOP"
    if word in ".?!|" or (word == "\n" and following[:1].strip() in ("", "-", "(", "*")):
        return "" if word == "." and listed(before, "content.titles") else "STOP"
    follows_noun = before.tag == "W" and not is_verb(before) and not is_aside(before)
    if word[0].isdigit() or word[0] in ".%" or word in listed_words("speech.lists.amounts"):
        is_numbered = follows_noun and not is_plural(before) and len(word) == 1 and word.isdigit()
        return "LABEL" if is_numbered and not following.startswith(("%", " per", " of ", " out", "/")) else "Q"
    is_article = token.text == "A" and before.tag in ("STOP", "COMMA", "THAT", "Q")
    if _LABEL.fullmatch(token.text) and not is_article and (token.text != "I" or follows_noun):
        return "LABEL"
    return tags().get(word, "W" if word[0].isalnum() else "")


def is_tied(word: Word) -> bool:
    """Whether a hyphen ties it to the word before."""
    return word.unit == _HYPHEN


@lru_cache(maxsize=4096)
def forms(word: str) -> frozenset[str]:
    return lemmas(word) | {singular(word)}


def is_aside(word: Word) -> bool:
    """Whether it can stand between a subject and its verb."""
    return _is_aside(word.word) and word.tag != "PROB" and not is_adjective(word)


@lru_cache(maxsize=4096)
def _is_aside(word: str) -> bool:
    return word in listed_words("speech.lists.asides") or (is_adverb(word) and word != "first")


@lru_cache(maxsize=4096)
def is_known_verb(word: Word) -> bool:
    is_irregular = not lemmas(word.word).isdisjoint(table("spelling")["verbs"])
    return is_verb(word) or is_irregular or listed(word, "speech.lists.verbs")
