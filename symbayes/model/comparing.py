"""Exact comparison of numbers."""

from collections.abc import Sequence

from sympy import Expr

from symbayes.model.facts import Comparison
from symbayes.model.reals import SIGNS, sign


def holds(difference_sign: int, comparison: Comparison) -> bool:
    """Whether "left comparison right" is true, from the sign of left - right."""
    return difference_sign in SIGNS[comparison]


def extremes(numbers: Sequence[Expr], least: bool = False) -> list[int]:
    """The index of every greatest number, or of every least one."""
    best = [0]
    for index in range(1, len(numbers)):
        lead = sign(numbers[index] - numbers[best[0]]) * (-1 if least else 1)
        best = [index] if lead > 0 else [*best, index] if lead == 0 else best
    return best
