"""Text to sentences of tokens, each of which remembers where it stood."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal

from symbayes.read.english.wordlists import table, word_set

Kind = Literal["count", "decimal", "fraction", "percent"]

_PIECE = re.compile(
    r"""(?:[A-Za-z]\.){2,}                                # U.S., i.e.
      | \d+(?:st|nd|rd|th)\b
      | (?:(?<=\bthe\ )|(?<=\bat\ )|(?<=\bby\ ))(?:1?\d|2[0-3]):[0-5]\d\b(?![:%]|\ ratio)   # the 7:40 bus
      | 0·\d+                                             # a raised decimal point
      | \d+(?:,\d+)*(?:\.\d+)?(?:[eE]-\d{1,2}\b)? | (?<![\w.])\.\d+
      | [^\W\d_]+(?:_?\d+|_\{\d+\})?(?:['’][^\W\d_]{1,2}\b)?
      | (?<=\d)['’]s\b | \n | \S""",
    re.VERBOSE,
)
_ONE_NUMBER = re.compile(r"[1-9]\d{0,2}(,\d\d)*(,\d{3})+(\.\d+)?|0,\d+|[^,]+")
_DECIMAL_COMMA = re.compile(r"\d+,\d\d?\s*(%|per ?cent)")
_PLAIN_MARKS = str.maketrans("’‘“”–—−", "''\"\"---")
_SHORT_LINE = 50


@dataclass(frozen=True, slots=True)
class Quantity:
    """An exact number, and its spelling in notation: "3 in 9" is written "3/9", not "1/3"."""

    value: Fraction
    kind: Kind
    written: str


@dataclass(frozen=True, slots=True)
class Token:
    """A word, number or mark: `text` as typed at source[start:end], `word` in lower case with plain quotes."""

    start: int
    end: int
    text: str
    word: str
    quantity: Quantity | None = None

    @property
    def stem(self) -> str:
        return stem(self.word)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What the forms of a word share: keeps, kept and keeping are all "keep"."""
    return str(_stemmer().stemWord(base_forms().get(word, word)))


@cache
def base_forms() -> dict[str, str]:
    """Irregular verbs and plurals, from the form to the dictionary word."""
    spelling = table("spelling")
    verbs = {form: base for base, forms in spelling["verbs"].items() for form in forms.split()}
    return verbs | dict(spelling["plurals"])


@cache
def _stemmer() -> Any:
    """Snowball's English stemmer, found under another name because its package loads thirty languages on import."""
    installed = find_spec("snowballstemmer")
    if installed is None:
        raise ModuleNotFoundError("No module named 'snowballstemmer'")
    package = sys.modules["_symbayes_snowball"] = ModuleType("_symbayes_snowball")
    package.__path__ = list(installed.submodule_search_locations or ())
    return import_module(".english_stemmer", package.__name__).EnglishStemmer()


def tokenize(source: str, start: int = 0, end: int | None = None) -> list[Token]:
    """The tokens of source[start:end]. Contractions are opened up; a hyphen inside a word is dropped."""
    tokens: list[Token] = []
    for match in _PIECE.finditer(source, start, len(source) if end is None else end):
        text, at = match.group(), match.start()
        if text == "-" and source[at - 1 : at].isalnum() and re.match(r"[^\W\d]|[, ]", source[at + 1 : at + 2]):
            continue
        if text[0].isdigit() and not _ONE_NUMBER.fullmatch(text) and not _DECIMAL_COMMA.match(source, at):
            pieces = re.finditer(r"[^,]+|,", text)
            tokens += [Token(at + p.start(), at + p.end(), p.group(), p.group()) for p in pieces]
        else:
            word = text.lower().translate(_PLAIN_MARKS).replace("0·", "0.")
            tokens += _opened(Token(at, match.end(), text, word))
    return tokens


def _opened(token: Token) -> list[Token]:
    spelling = table("spelling")
    words = spelling["contractions"].get(token.word, "").split()
    if not words and "'" in token.word[1:]:
        endings = spelling["endings"].items()
        words = next(([token.word.removesuffix(e), full] for e, full in endings if token.word.endswith(e)), [])
    if not words:
        return [token]
    cut = token.start + min(len(words[0]), len(token.text) - 1)
    head = token.text[: cut - token.start]
    return [
        Token(token.start, cut, head if head.lower() == words[0] else words[0], words[0]),
        Token(cut, token.end, words[1], words[1]),
    ]


def sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The tokens by sentence, without line breaks or full stops; a question keeps its mark."""
    sentence: list[Token] = []
    line_start = tokens[0].start if tokens else 0
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if token.word == "\n":
            ends = bool(sentence) and _line_ends_sentence(sentence[-1], following, token.start - line_start)
            line_start = token.end
        elif token.word in ".!":
            ends = bool(sentence) and _stop_ends_sentence(sentence[-1], following)
        else:
            sentence.append(token)
            ends = token.word == "?"
        if ends:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _stop_ends_sentence(last: Token, following: Token | None) -> bool:
    if following is None or following.word == "\n":
        return True
    if last.word in word_set("spelling", "abbreviations"):
        return False
    # Text typed all in lower case still has sentences.
    return not following.text.islower() or following.word in word_set("spelling", "openers")


def _line_ends_sentence(last: Token, following: Token | None, length: int) -> bool:
    """Text pasted from a page is wrapped in mid-sentence; a list has a sentence on each line."""
    if following is None or following.word in ("\n", "-", "*", "•", "(", "|"):
        return True
    if last.text in word_set("spelling", "unfinished") or following.text.islower():
        return False
    return length < _SHORT_LINE or following.word in word_set("spelling", "openers")
