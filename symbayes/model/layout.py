"""How mathematics is laid out, apart from any output format.

Every node of the model lays itself out as these few boxes, and every format prints the boxes. So a new kind of node
needs no change to any format, and a new format needs to know no node.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Role = Literal["relation", "binary", "prefix", "postfix", "separator", "function"]


@dataclass(frozen=True)
class Name:
    """A name that the user chose. It may hold any character."""

    text: str


@dataclass(frozen=True)
class Digits:
    """A number such as 0.4, 40% or 1e-4."""

    text: str


@dataclass(frozen=True)
class Sign:
    """An operator, as a Unicode sign (∩, ·, ≈, P) or a word (and, log). The invisible product is the empty sign."""

    text: str
    role: Role = "binary"


@dataclass(frozen=True)
class Words:
    """Running text inside a formula, with its own spaces."""

    text: str


@dataclass(frozen=True)
class Row:
    items: tuple[Box, ...]


@dataclass(frozen=True)
class Fenced:
    body: Box
    opening: str = "("
    closing: str = ")"


@dataclass(frozen=True)
class Stack:
    """A fraction, or with no rule the inside of a binomial coefficient."""

    top: Box
    bottom: Box
    rule: bool = True


@dataclass(frozen=True)
class Script:
    """Sub- and superscripts. With `limits` they go under and over, as for a sum or an argmax."""

    base: Box
    below: Box | None = None
    above: Box | None = None
    limits: bool = False


@dataclass(frozen=True)
class Overline:
    body: Box


@dataclass(frozen=True)
class Radical:
    body: Box


Box = Name | Digits | Sign | Words | Row | Fenced | Stack | Script | Overline | Radical

COMMA = Sign(",", "separator")
TIMES = Sign("")

_GREEK_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega"
)
GREEK = frozenset(_GREEK_LETTERS.split())
_PLAIN_NAME = re.compile(r"[^\W\d_]\w*|[+-]")
_RESERVED = frozenset({"and", "or", "not", "given", "find", "what", "are", "is", "implies", "partition"})


def row(*items: Box) -> Row:
    return Row(items)


def joined(separator: Box, boxes: Iterable[Box]) -> Row:
    return Row(tuple(item for box in boxes for item in (separator, box))[1:])


def applied(function: str, *arguments: Box) -> Row:
    return row(Sign(function, "function"), Fenced(joined(COMMA, arguments)))


def listed(boxes: Iterable[Box], conjunction: str = "and") -> Box:
    """A, B and C."""
    *others, last = boxes
    return row(joined(COMMA, others), Words(f" {conjunction} "), last) if others else last


def plain(box: Box) -> str:
    """The box on one line. For the model's own nodes this is notation that reads back."""
    match box:
        case Name(text):
            bare = _PLAIN_NAME.fullmatch(text) and text.lower() not in _RESERVED
            return text if bare else '"' + text.replace('"', '""') + '"'
        case Digits(text) | Words(text):
            return text
        case Sign():
            return _spaced(box)
        case Row(items):
            return "".join(map(plain, items))
        case Fenced(body, opening, closing):
            return opening + plain(body) + closing
        case Stack(top, bottom, rule):
            return f"{_grouped(top)}/{_grouped(bottom)}" if rule else f"{plain(top)}, {plain(bottom)}"
        case Script(base, below, above, limits):
            scripts = [mark + _grouped(script) for mark, script in (("_", below), ("^", above)) if script is not None]
            return plain(base) + "".join(scripts) + " " * limits
        case Overline(body):
            return f"{_grouped(body)}'"
        case Radical(body):
            return f"sqrt({plain(body)})"


def _spaced(sign: Sign) -> str:
    if sign.role in ("relation", "binary"):
        return f" {sign.text} " if sign.text else " "
    return sign.text + " " * (sign.role == "separator" or (sign.role == "prefix" and sign.text.isalpha()))


def _grouped(box: Box) -> str:
    if isinstance(box, Row) and len(box.items) == 1:
        return _grouped(box.items[0])
    return plain(box) if isinstance(box, Name | Digits | Words | Fenced | Sign) else f"({plain(box)})"
