"""Whether a side agrees with the value that its chain has so far. The policies on rounding are here."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Expr, Rational

from symbayes.mark.memory import Memory
from symbayes.mark.numbers import (
    equal,
    is_number,
    is_whole,
    numeral,
    rounds_to,
    sample,
    significant_digits,
    truncates_to,
)
from symbayes.model.terms import Div, Num, Term, factors

_NEAR_ZERO_OR_ONE = Rational(1, 20)


class Agreement(NamedTuple):
    truths: list[Expr]
    """The values of the chain that it agrees with."""
    remark: str = ""


class Manner(NamedTuple):
    """How a side was offered."""

    approximate: bool = False
    may_truncate: bool = False
    exact: bool = False
    slipped: bool = False
    """Whether wrong values from earlier lines may stand for the right ones."""


def agreement(truths: Sequence[Expr], term: Term, manner: Manner, memory: Memory) -> Agreement | None:
    if found := _agreeing(truths, term, manner, memory):
        return Agreement(found)
    shown = memory.key.value(term)
    if shown is None or shown.free_symbols or not term.is_closed:
        return None
    percent = any(number.text.endswith("%") for number in term.find(Num))
    fractions = [truth for truth in truths if not truth.free_symbols and 0 < sample(truth) <= 1]
    if not percent and (shown > 1 or _is_times_100(term)):
        found = _agreeing([100 * truth for truth in fractions], term, manner, memory)
        return Agreement([value / 100 for value in found], "percent") if found else None
    return None


def is_truncation(truths: Sequence[Expr], term: Term) -> bool:
    number = numeral(term)
    if number is None or is_whole(number) or not significant_digits(number):
        return False
    return any(truncates_to(truth, term.value(), number) for truth in truths)


def as_percentage(truths: Sequence[Expr], before: Term, term: Term, memory: Memory) -> Agreement | None:
    """0.269 × 100 = 26.9%, or 18/67 × 100 = 26.9%."""
    if not (isinstance(term, Num) and term.text.endswith("%")):
        return None
    scaled = [
        truth / 100 for truth in truths if _is_times_100(before) or (not truth.free_symbols and sample(truth) > 1)
    ]
    found = _agreeing(scaled, term, Manner(), memory)
    return Agreement(found, "percent") if found else None


def _is_times_100(term: Term) -> bool:
    return Num("100") in factors(term) or (isinstance(term, Div) and Num("100") in factors(term.top)[1:])


def _agreeing(truths: Sequence[Expr], term: Term, manner: Manner, memory: Memory) -> list[Expr]:
    number, shown = numeral(term), memory.key.value(term)
    if shown is None:
        return []
    if exact := [truth for truth in truths if equal(truth, shown)]:
        return exact
    if number is not None and not manner.slipped:
        return [truth for truth in truths if not manner.exact and _is_rounding(truth, shown, number, manner)]
    for value in memory.values(term, manner.slipped):
        if found := [truth for truth in truths if equal(truth, value)]:
            return found
    if manner.approximate and isinstance(term, Div) and is_number(term):
        return [truth for truth in truths if _is_nearest_fraction(truth, term)]
    return [] if number else memory.within_rounding(term, truths)


def _is_rounding(truth: Expr, shown: Expr, number: Num, manner: Manner) -> bool:
    if truth.free_symbols:
        return False
    if shown == 0 or number.text == "1":
        # 0 and 1 say "impossible" and "certain", not "to the nearest whole number".
        near = abs(sample(truth) - shown) < _NEAR_ZERO_OR_ONE and rounds_to(truth, shown, number)
        return bool(near) and (manner.approximate or len(number.text) > 3)
    return rounds_to(truth, shown, number) or (manner.may_truncate and truncates_to(truth, shown, number))


def _is_nearest_fraction(truth: Expr, fraction: Div) -> bool:
    """≈ 1/4, as "about one in four"."""
    if truth.free_symbols or sample(truth) <= 0:
        return False
    top, bottom = fraction.top.value(), fraction.bottom.value()
    return bool(2 * abs(1 / sample(truth) - bottom) <= 1 if top == 1 else 2 * abs(sample(truth) * bottom - top) <= 1)
