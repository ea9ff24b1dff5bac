"""The English reader: word problems to candidate readings. docs/english.md describes its stages."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from symbayes.model.problem import Problem
    from symbayes.read.passage import Passage


def read_prose(passage: "Passage") -> "tuple[Problem, ...]":
    """The readings of a problem's prose, best first, or SymbayesError("unread")."""
    from symbayes.read.english.reader import read  # other readers of prose need only the tokens

    return read(passage)
