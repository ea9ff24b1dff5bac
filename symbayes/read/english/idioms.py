"""Rewrites the fixed expressions of words/idioms.toml, so that the frames meet each idea in one spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from symbayes.read.english.lexicon import tags
from symbayes.read.english.tokens import Quantity, Token
from symbayes.read.english.wordlists import table

_NUMBER = "NUMBER"
_ANY = "ANY"
_NAME = "NAME"
_ETC = "ETC"
_HALF = Quantity(Fraction(1, 2), "percent", "50%")
_ROUNDS = 2


@dataclass(frozen=True)
class _Idiom:
    slots: tuple[tuple[frozenset[str], bool], ...]
    """The words that may fill each place, and whether it may be empty."""
    replacement: tuple[str, ...]
    opens_sentence: bool

    def length_at(self, tokens: Sequence[Token], start: int) -> int:
        """How many tokens match here; 0 if the idiom does not."""
        at = start
        for choices, optional in self.slots:
            is_a_letter = 0 < at < len(tokens) and tokens[at].text == "A"  # "of A given B"
            if at < len(tokens) and not is_a_letter and _fills(tokens[at], choices):
                at += 1
            elif not optional:
                return 0
        return 0 if self.opens_sentence and start else at - start


def _fills(token: Token, choices: frozenset[str]) -> bool:
    if _ANY in choices:
        return tags().get(token.word, "PRONOUN") == "PRONOUN" and token.word.isalpha()
    if _NAME in choices:
        return token.text.istitle() and token.word not in tags()
    return token.word in choices or (_NUMBER in choices and _is_number(token))


def _is_number(token: Token) -> bool:
    return token.quantity is not None and token.word != "one"


@cache
def _by_first_word() -> dict[str, list[_Idiom]]:
    index: dict[str, list[_Idiom]] = {}
    for section in table("idioms").values():
        for pattern, replacement in section.items():
            places = pattern.removeprefix("^ ").split()
            slots = tuple((frozenset(place.rstrip("?").split("|")), place.endswith("?")) for place in places)
            idiom = _Idiom(slots, tuple(replacement.split()), pattern.startswith("^"))
            for choices, optional in slots:
                for word in choices:
                    index.setdefault(word, []).append(idiom)
                if not optional:
                    break
    return index


def rewritten(sentence: Sequence[Token]) -> list[Token]:
    """The sentence with its idioms replaced. It is done twice, since dropping a filler may bring an idiom together."""
    tokens = list(sentence)
    for _ in range(_ROUNDS):
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            firsts = [tokens[at].word, _NUMBER] if _is_number(tokens[at]) else [tokens[at].word]
            matches = [
                (idiom.length_at(tokens, at), idiom) for first in firsts for idiom in _by_first_word().get(first, ())
            ]
            length, idiom = max(matches, key=lambda match: match[0], default=(0, None))
            result += _replaced(tokens[at : at + length], idiom) if idiom and length else [tokens[at]]
            at += length or 1
        tokens = _without_idle_commas(result)
    end = next((at for at, token in enumerate(tokens) if token.word == _ETC), len(tokens))
    rest = tokens[end + 1 :]
    return tokens[:end] + (rest if any(map(_may_matter, rest)) else [])


def _may_matter(token: Token) -> bool:
    return tags().get(token.word) == "IF" or (token.quantity is not None and token.quantity.kind != "count")


def _without_idle_commas(tokens: list[Token]) -> list[Token]:
    """A filler leaves its two commas behind. One stays, unless they stood inside a verb: "is, in fact, present"."""
    kept: list[Token] = []
    for token in tokens:
        if token.word != "," or not kept or kept[-1].word != ",":
            kept.append(token)
        elif len(kept) > 1 and tags().get(kept[-2].word) in ("IS", "HAS", "AUX", "AND", "BUT", "THAT"):
            kept.pop()
    return kept


def _replaced(matched: Sequence[Token], idiom: _Idiom) -> list[Token]:
    start, end = matched[0].start, matched[-1 - (idiom.replacement[-1:] in ((_NAME,), (_ANY,)))].end
    tokens = []
    for word in idiom.replacement:
        if word == _NUMBER:
            tokens.append(next(token for token in matched if _is_number(token)))
        elif word in (_NAME, _ANY):
            tokens.append(matched[-1])
        elif word == _HALF.written:
            tokens.append(Token(start, end, word, word, _HALF))
        else:
            text = " ".join(token.text for token in matched) if word.isupper() else word
            tokens.append(Token(start, end, text, word))
    return tokens
