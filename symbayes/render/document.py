"""A document, apart from any output format."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from symbayes.model.layout import Box, Sign
from symbayes.model.node import Node, Style

if TYPE_CHECKING:
    from symbayes.render.drawing import Drawing

EQUALS, ABOUT = Sign("=", "relation"), Sign("≈", "relation")


@dataclass(frozen=True)
class Strong:
    text: Text


@dataclass(frozen=True)
class Verbatim:
    """Something that a user typed, shown as typed."""

    text: str


Text: TypeAlias = "str | Node | Box | Strong | Verbatim | tuple[Text, ...]"
"""Running text. A string is prose, never markup. Nodes and boxes are mathematics, and neighbours join in one formula:
("so ", probability, EQUALS, value, ".")."""


@dataclass(frozen=True)
class Heading:
    text: Text
    level: int = 1
    """0 is the title of the whole document."""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    label: str = ""
    """A word that leads it, such as Given or Note."""
    role: Literal["plain", "result", "warning"] = "plain"


@dataclass(frozen=True)
class Line:
    left: Text
    sign: Sign
    right: Text


@dataclass(frozen=True)
class Working:
    """Displayed lines, aligned at their signs. A left side that is () or repeats the one above is left blank."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    marked: frozenset[int] = frozenset()
    """The rows that stand out, counted from 0: the winners, or a line that is wrong."""
    footer: tuple[Text, ...] = ()
    """A row of totals."""


@dataclass(frozen=True)
class Item:
    text: Text
    children: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Outline:
    """A list, or with children a tree."""

    items: tuple[Item, ...]


@dataclass(frozen=True)
class Numbered:
    """One step."""

    number: int
    title: Text
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    caption: Text
    fallback: tuple[Block, ...]
    """The same content, for a format that cannot draw."""


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    style: Style = field(default_factory=Style)
    title: str = "Solution"
    """For a window's title bar or a slide. It is not printed on the page."""
    letters: Mapping[str, str] = field(default_factory=dict)
    """What stands for a long name inside brackets, as in P(...). One of the blocks has to explain them."""


Block: TypeAlias = Heading | Paragraph | Working | Table | Outline | Numbered | Figure | Document
"""A document inside another keeps its own style."""


def separated(separator: Text, texts: Iterable[Text]) -> tuple[Text, ...]:
    return tuple(part for text in texts for part in (separator, text))[1:]


def series(texts: Iterable[Text], conjunction: str = "and") -> Text:
    """A, B and C."""
    *others, last = texts
    return (separated(", ", others), f" {conjunction} ", last) if others else last
