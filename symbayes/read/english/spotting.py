"""What a problem's own text shows about its words, where no list does."""

from collections.abc import Sequence
from itertools import pairwise

from symbayes.read.english.lexicon import listed_words, tags
from symbayes.read.english.tokens import Token

_SHORTEST_PART = 3


def verbs_of(stretches: Sequence[Sequence[Token]]) -> frozenset[str]:
    """The words that somewhere stand where only a verb can: "who dredges", "does not moult"."""
    found = set()
    for words in ([token.word for token in tokens] for tokens in stretches):
        for first, before, word in zip(["", *words], words, words[1:], strict=False):
            is_denied = before == "not" and first in ("do", "does", "did", "will")
            is_counted = (first, before) == ("of", "them") and _may_be_a_deed(word)
            is_led = before in listed_words("classes.lists.before_verbs") or is_denied or is_counted
            if is_led and _may_be_a_verb(word):
                found |= {word, word.removesuffix("s"), word + "s"}
    return frozenset(found)


def _may_be_a_verb(word: str) -> bool:
    return word.isalpha() and word not in tags() and not word.endswith("ly") and word not in ("also", "either", "just")


def _may_be_a_deed(word: str) -> bool:
    """As in "half of them row", but not "half of them red" or "half of them rowers"."""
    return word not in listed_words("speech.lists.adjectives") and not word.endswith(("s", "men", "ed", "ing"))


def with_compounds_opened(stretches: Sequence[Sequence[Token]]) -> list[list[Token]]:
    """ "Backyard" is two words in a text that also has "back yard"."""
    cuts = {
        first.word + second.word.removesuffix("s"): len(first.word)
        for tokens in stretches
        for first, second in pairwise(tokens)
        if all(token.word.isalpha() and len(token.word) >= _SHORTEST_PART for token in (first, second))
    }
    return [[part for token in tokens for part in _parts(token, cuts)] for tokens in stretches]


def _parts(token: Token, cuts: dict[str, int]) -> list[Token]:
    cut = cuts.get(token.word.removesuffix("s"))
    if cut is None or token.word in tags():
        return [token]
    return [
        Token(token.start, token.start + cut, token.text[:cut], token.word[:cut]),
        Token(token.start + cut, token.end, token.text[cut:], token.word[cut:]),
    ]
