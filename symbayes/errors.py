"""The one exception that users meet."""

from dataclasses import dataclass
from typing import Literal

ErrorKind = Literal["syntax", "unread", "invalid", "inconsistent", "limit", "file"]
_EXCERPT_WIDTH = 100


@dataclass(frozen=True)
class Span:
    """The characters `start` to `end` of a source text."""

    start: int
    end: int

    def line(self, source: str) -> int:
        return source.count("\n", 0, self.start) + 1

    def text(self, source: str) -> str:
        return source[self.start : self.end]

    def excerpt(self, source: str) -> str:
        """The span's first line, cut to a readable width, with carets under the span."""
        line_start = source.rfind("\n", 0, self.start) + 1
        line_end = source.find("\n", self.start)
        line_end = len(source) if line_end < 0 else line_end
        first = (
            max(line_start, self.start - _EXCERPT_WIDTH // 2) if line_end - line_start > _EXCERPT_WIDTH else line_start
        )
        last = min(line_end, first + _EXCERPT_WIDTH)
        opening, closing = "..." * (first > line_start), "..." * (last < line_end)
        shown = "".join(character if character.isprintable() else " " for character in source[first:last])
        carets = "^" * max(1, min(self.end, last) - self.start)
        return f"    {opening}{shown}{closing}\n    {' ' * (len(opening) + self.start - first)}{carets}"


class SymbayesError(Exception):
    """Bad input, with where it is, what is wrong and how to put it right."""

    def __init__(self, kind: ErrorKind, message: str, line: int | None = None) -> None:
        super().__init__(kind, message, line)
        self.kind = kind
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"

    @classmethod
    def at(cls, kind: ErrorKind, source: str, span: Span | None, cause: str, advice: str) -> "SymbayesError":
        """An error that points at its place in the source."""
        if span is None or not source:
            return cls(kind, f"{cause}\n{advice}")
        return cls(kind, f"{cause}\n{span.excerpt(source)}\n{advice}", span.line(source))
