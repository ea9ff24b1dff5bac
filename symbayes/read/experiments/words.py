"""Words, and the classes that they belong to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from symbayes.errors import Span
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.tokens import Quantity, base_forms
from symbayes.read.english.tokens import stem as snowball_stem
from symbayes.read.english.wordlists import table, word_set

_TAG = re.compile(r"[A-Z]\d?|[IVX]{2,4}")
_BREAKS = frozenset({"and", "or", "but", "if", "while", "whereas", "so", "then", "what", "find"})
_OPEN_VERBS = ("DRAW", "PUT", "HOLD", "RETURN", "ROLL")


@dataclass(eq=False)
class Word:
    """A word, number or mark; or with `meaning`, a whole phrase that has been understood."""

    text: str
    span: Span
    sentence: int
    typed: str = ""
    quantity: Quantity | None = None
    plural: bool = False
    """Of a number: "sixes"."""
    meaning: Any = None
    parts: list[Word] = field(default_factory=list)
    asked: bool = False
    """Whether it stands in the event of a question."""
    before_verb: bool = False
    """Of "or": whether a whole clause follows."""
    after_verb: bool = False
    """Of a label: whether it is said of something, as in "all are red", and does not name it, as in "all red balls"."""
    randomly: bool = False
    """Whether "at random" stood beside it."""

    @property
    def stem(self) -> str:
        return stem(self.text)

    @property
    def count(self) -> int | None:
        return int(self.quantity.value) if self.quantity and self.quantity.kind == "count" else None

    @property
    def number(self) -> int:
        """Of a word that is known to be a count or an ordinal."""
        return self.count if self.count is not None else ordinal(self.text) or 0

    @property
    def is_content(self) -> bool:
        plain = self.text[:1].isalpha() and self.quantity is None and ordinal(self.text) is None
        return plain and self.text not in listed("function")

    @property
    def is_name(self) -> bool:
        return self.is_content and self.typed.istitle()

    @property
    def is_plural(self) -> bool:
        irregular = self.text in table("spelling")["plurals"]
        return irregular or (self.text.endswith("s") and not self.text.endswith(("ss", "us", "is")))

    @property
    def singular(self) -> str:
        if not self.is_plural:
            return self.text
        endings = (("ies", "y"), ("es", "")) if re.search("([^aeiouk]i|ch|sh|x|ss)es$", self.text) else ()
        forms = [self.text.removesuffix(old) + new for old, new in (*endings, ("s", "")) if self.text.endswith(old)]
        return base_forms().get(self.text) or forms[0]

    def among(self, name: str) -> bool:
        """Whether it is in that list, or is a one-word entry of that class."""
        return self.stem in stems(name) if name.islower() else bool(phrase_ends(name, [self], 0))


NOTHING = Word("", Span(0, 0), -1)
"""What stands before the first word, and after the last."""


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """As for any English, but a "container" is not what "contains", nor "left" what "leaves"."""
    kept = word_set("experiments", "unstemmed")
    return word if word in kept else word[:-1] if word[:-1] in kept and word[-1] == "s" else snowball_stem(word)


@cache
def listed(name: str) -> frozenset[str]:
    """The words of a list, as they are spelt."""
    return frozenset(table("experiments")["lists"][name].split())


@cache
def stems(name: str) -> frozenset[str]:
    return frozenset(map(stem, table("experiments")["lists"][name].split()))


@cache
def classes() -> dict[str, dict[str, list[tuple[str, ...]]]]:
    """The phrases of each class, by their first stem."""
    found: dict[str, dict[str, list[tuple[str, ...]]]] = {}
    for name, entries in table("experiments")["classes"].items():
        for entry in entries.split(","):
            phrase = tuple(map(stem, entry.split()))
            found.setdefault(name, {}).setdefault(phrase[0], []).append(phrase)
    return found


def phrase_ends(name: str, words: Sequence[Word], at: int) -> list[int]:
    """Where each phrase of the class that starts here ends."""
    if at >= len(words):
        return []
    if name not in classes():
        return [at + 1] * _is_of_open_class(name, words[at])
    phrases = classes()[name].get(words[at].stem, ())
    return [at + len(p) for p in phrases if p == tuple(word.stem for word in words[at : at + len(p)])]


def _is_of_open_class(name: str, word: Word) -> bool:
    match name:
        case "COUNT" | "COUNTS":
            return word.count is not None and word.plural == (name == "COUNTS")
        case "CHANCE":
            return word.quantity is not None and word.count is None and word.quantity.value <= 1
        case "ORDINAL":
            return word.quantity is None and ordinal(word.text) is not None
        case "WORD":
            return word.is_content and not any(map(word.among, _OPEN_VERBS))
        case "RANDOMLY_DONE":
            return word.is_content and word.randomly
        case "TAG":
            return bool(_TAG.fullmatch(word.typed))
        case "CAPITALS":
            return word.typed.isascii() and word.typed.isalpha() and word.typed.isupper()
        case "COLOUR":
            return word.among("colours")
        case "PLURAL":
            return word.is_content and word.is_plural
        case "ANY":
            is_plain = word.text[:1].isalpha() or word.count is not None or word.text == "'s"
            return is_plain and word.text not in _BREAKS and (word.quantity is None or word.count is not None)
    return type(word.meaning).__name__.upper() == name
