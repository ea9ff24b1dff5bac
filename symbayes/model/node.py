"""The base of every value in the model."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Literal, Self, TypeVar

from symbayes.model.layout import Box, plain

AnyNode = TypeVar("AnyNode", bound="Node")
_SAVED_FIELDS: dict[str, tuple[str, ...]] = {}


@dataclass(frozen=True)
class Node:
    """A frozen tree. Its class name and fields are its saved form, so they may be added to but never renamed.

    Fields hold nodes, strings, integers, booleans, None and tuples of these. A field with compare=False is not saved.
    """

    kinds: ClassVar[dict[str, type[Node]]] = {}
    kind: ClassVar[str]
    family: ClassVar[str] = ""
    """The package of symbayes.derive that answers a problem holding this node, if the general solver cannot."""

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()
        if Node.kinds.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"two kinds of node are called {cls.kind}")

    def layout(self, style: Style) -> Box:
        raise NotImplementedError(f"a {self.kind} is not mathematics")

    def notation(self, style: Style) -> str:
        return plain(self.layout(replace(style, typeset=False) if style.typeset else style))

    def __str__(self) -> str:
        return self.notation(Style())

    def find(self, wanted: type[AnyNode]) -> Iterator[AnyNode]:
        """Every node of that type in this tree, in reading order."""
        pending: list[object] = [self]
        while pending:
            item = pending.pop()
            if isinstance(item, wanted):
                yield item
            if isinstance(item, Node):
                pending.extend(getattr(item, name) for name in reversed(saved_fields(item)))
            elif isinstance(item, tuple):
                pending.extend(reversed(item))

    def is_deeper_than(self, levels: int) -> bool:
        pending: list[tuple[object, int]] = [(self, 1)]
        while pending:
            item, depth = pending.pop()
            if isinstance(item, tuple):
                pending.extend((part, depth) for part in item)
            elif isinstance(item, Node):
                if depth > levels:
                    return True
                pending.extend((getattr(item, name), depth + 1) for name in saved_fields(item))
        return False

    def rewrite(self, change: Callable[[Node], Node | None]) -> Self:
        """A copy in which each outermost node that `change` gives a replacement for is replaced."""
        rewritten: Self = _rewrite(self, change)
        return rewritten


def saved_fields(node: Node | type[Node]) -> tuple[str, ...]:
    if node.kind not in _SAVED_FIELDS:
        _SAVED_FIELDS[node.kind] = tuple(field.name for field in fields(node) if field.compare)
    return _SAVED_FIELDS[node.kind]


def _rewrite(item: Any, change: Callable[[Node], Node | None]) -> Any:
    if isinstance(item, tuple):
        return tuple(_rewrite(part, change) for part in item)
    if not isinstance(item, Node):
        return item
    replacement = change(item)
    if replacement is not None:
        return replacement
    return replace(item, **{name: _rewrite(getattr(item, name), change) for name in saved_fields(item)})


@dataclass(frozen=True)
class Style(Node):
    """The author's way of writing, which the solution keeps."""

    complement: Literal["not", "'", "^c", "bar", "~", "!", "¬"] = "not"
    conjunction: Literal["and", ",", "∩", "∧", "&"] = "and"
    disjunction: Literal["or", "∪", "∨"] = "or"
    probability: Literal["P", "Pr"] = "P"
    decimals: bool = True
    """Whether a result that has a short exact decimal is written as one."""
    bare: tuple[str, ...] = ()
    """The variables whose values are written alone: h1 for H = h1."""
    typeset: bool = False
    """Whether fractions are stacked and signs are mathematical, as on a page and not on one line."""
