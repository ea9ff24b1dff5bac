"""What the notation reader hands to a reader of English."""

from dataclasses import dataclass

from symbayes.errors import Span
from symbayes.model.problem import Problem


@dataclass(frozen=True)
class Passage:
    source: str
    """The whole text, with plain line ends and quotation marks."""
    prose: tuple[Span, ...]
    """Each stretch that is not notation, in order. It may hold several sentences and line breaks, but no comment."""
    notation: Problem
    """What the other statements said."""
    strict: bool = False
