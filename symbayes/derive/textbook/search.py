"""Finds the cheapest way from the known quantities to a wanted one.

Laws are collected outwards from the goal, and values then flow through them cheapest first (Knuth's generalisation
of Dijkstra's algorithm). Symbols stand at sample values here: the search needs only to know what is zero.
"""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from symbayes.derive.textbook.laws import Law, LawFinder

_MOST_KNOWNS_TO_WORK_BACK_FROM = 40
_DEEPEST = 8
_STEP = 10


@dataclass(frozen=True, eq=False)
class Move:
    """A law solved for one of its quantities."""

    law: Law
    unknown: int
    value: Fraction
    inputs: tuple[int, ...]
    earlier: frozenset["Move"]

    @property
    def effort(self) -> int:
        """In tenths of a step. Rearranging breaks ties, and solving total probability is worth more than two steps."""
        if self.unknown == self.law.left or self.law.rule == "complement":
            return _STEP
        return 25 if self.law.rule == "total-probability" else 11

    @property
    def cost(self) -> int:
        return self.effort + sum(move.effort for move in self.earlier)


def find_route(finder: LawFinder, known: Mapping[int, Fraction], goal: int, budget: int) -> list[Move] | None:
    """The moves that reach the goal, in order. `budget` limits the total size of the laws tried."""
    laws: list[Law] = []
    frontier = [goal, *known] if len(known) <= _MOST_KNOWNS_TO_WORK_BACK_FROM else [goal]
    seen = {goal, *known}
    best: dict[int, Move] = {}
    for depth in range(1, _DEEPEST + 1):
        fresh: list[int] = []
        for law in itertools.chain.from_iterable(map(finder.about, frontier)):
            laws.append(law)
            quantities = law.quantities
            fresh += sorted(quantities - seen)
            seen |= quantities
            budget -= len(quantities)
            if budget < 0:
                break
        found_before, best, frontier = goal in best, _propagate(laws, known, goal), fresh
        if not frontier or budget < 0 or (goal in best and (found_before or best[goal].cost <= _STEP * (depth + 1))):
            break
    return _in_order(best, goal) if goal in best else None


def _propagate(laws: list[Law], known: Mapping[int, Fraction], goal: int) -> dict[int, Move]:
    values: dict[int, Fraction] = {}
    best: dict[int, Move] = {}
    waiting = [law.quantities for law in laws]
    uses = defaultdict(list)
    for index, quantities in enumerate(waiting):
        for quantity in quantities:
            uses[quantity].append(index)
    queue: list[tuple[int, int, Move]] = []
    tried: set[int] = set()

    def offer(indices: Iterable[int]) -> None:
        for index in indices:
            if len(waiting[index]) == 1 and index not in tried:
                tried.add(index)
                if move := _solve(laws[index], next(iter(waiting[index])), values, best):
                    heapq.heappush(queue, (move.cost, index, move))

    def settle(quantity: int, value: Fraction) -> None:
        values[quantity] = value
        for index in uses[quantity]:
            waiting[index].discard(quantity)
            if value == 0 and laws[index].rule == "total-probability":
                waiting[index].difference_update(term[0] for term in laws[index].terms if term[1] == quantity)

    for quantity, value in known.items():
        settle(quantity, value)
    offer(range(len(laws)))
    while queue and goal not in best:
        move = heapq.heappop(queue)[2]
        if move.unknown not in values:
            best[move.unknown] = move
            settle(move.unknown, move.value)
            offer(uses[move.unknown])
    return best


def _solve(law: Law, unknown: int, values: Mapping[int, Fraction], best: Mapping[int, Move]) -> Move | None:
    if law.only_for not in (None, unknown) or any(
        values.get(n) == 0 for n in (law.divisor, law.witness) if n is not None
    ):
        return None

    if unknown in (law.divisor, law.witness) or any(
        term.count(unknown) + term.count(~unknown) > 1 for term in law.terms
    ):
        return None  # in a degenerate instance, where two of its probabilities are one

    def residual(trial: int) -> Fraction:
        def factor(number: int) -> Fraction:
            if number < 0:
                return 1 - factor(~number)
            return Fraction(trial) if number == unknown else values.get(number, Fraction(0))

        right = sum(sign * math.prod(map(factor, term)) for sign, term in law.signed_terms())
        return right / (Fraction(1) if law.divisor is None else factor(law.divisor)) - factor(law.left)

    at_zero = residual(0)
    slope = residual(1) - at_zero
    if slope == 0:
        return None
    factors = (max(number, ~number) for term in law.terms for number in term)
    needed = dict.fromkeys((law.left, *factors, law.divisor, law.witness))
    inputs = tuple(number for number in needed if number is not None and number in values)
    moves = [best[number] for number in inputs if number in best]
    return Move(law, unknown, -at_zero / slope, inputs, frozenset(moves).union(*(move.earlier for move in moves)))


def _in_order(best: Mapping[int, Move], goal: int) -> list[Move]:
    ordered: dict[Move, None] = {}

    def visit(move: Move) -> None:
        if move not in ordered:
            for number in move.inputs:
                if number in best:
                    visit(best[number])
            ordered[move] = None

    visit(best[goal])
    return list(ordered)
