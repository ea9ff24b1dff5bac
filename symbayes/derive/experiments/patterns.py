"""Sorts the outcomes of some draws into patterns: so many of this class of thing, and so many of that."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy
from sympy import Expr

from symbayes.errors import SymbayesError
from symbayes.model.experiments import Collection
from symbayes.model.tallies import Check, Formula, Outside, Run, Tally, reduced
from symbayes.model.things import Thing, number_on, whole_weights

MOST_PATTERNS = 100_000
_MOST_ADDITIONS = 2_000_000
_MOST_PATTERNS_OF_A_SUM = 200

Hand = Mapping[Thing, int]
"""How many are drawn of each class, which is named by one of its things."""
Seen = Mapping[Run, Hand]


@dataclass(frozen=True, eq=False)
class Slot:
    """A run of draws whose order does not matter, and what they come from."""

    run: Run
    collection: Collection
    amounts: Mapping[Thing, Any]
    """What is there before any slot is drawn."""
    replaced: bool
    classes: Mapping[Thing, tuple[Thing, ...]]
    by_sum: bool = False
    """Whether only the sum of the draws matters."""


@dataclass(frozen=True, eq=False)
class Part:
    """One way for a slot to turn out."""

    slot: Slot
    hand: Hand
    available: Mapping[Thing, Any]
    """How much there is of each class when the slot is drawn."""
    ways: Any = None
    """Only where the hand stands for every hand with its sum: the weight of them all."""

    def probability(self) -> Expr:
        weights, size = whole_weights(self.available), self.slot.run.size
        if self.ways is not None:
            ways = self.ways
        elif self.slot.replaced:
            orders = math.factorial(size) // math.prod(map(math.factorial, self.hand.values()))
            ways = orders * math.prod(weights[thing] ** count for thing, count in self.hand.items())
        else:
            ways = math.prod(math.comb(weights[thing], count) for thing, count in self.hand.items())
        total = sum(weights.values())
        return sympy.S.One * ways / (total**size if self.slot.replaced else math.comb(total, size))


Pattern = tuple[Part, ...]
"""It leaves out the slots at the end that make no difference."""


def classes_of(things: Sequence[Thing], seen_by: Sequence[Tally]) -> dict[Thing, tuple[Thing, ...]]:
    """The things that no tally tells apart, with those that are counted first."""
    groups: dict[tuple[Hashable, ...], list[Thing]] = defaultdict(list)
    for thing in things:
        groups[tuple(tally.sees(thing) for tally in seen_by)].append(thing)
    ordered = sorted(groups.items(), key=lambda group: [seen is False for seen in group[0]])
    return {members[0]: tuple(members) for _, members in ordered}


def decided(formula: Formula, seen: Seen) -> Formula:
    """What is still open of the formula once these draws are known."""

    def value(tally: Tally) -> int:
        things: Counter[Any] = Counter()
        for run, hand in seen.items():
            for thing, count in hand.items() if tally.covers(run) else ():
                things[tally.sees(thing)] += count
        match tally.function:
            case "count" | "sum":
                return sum(int(number) * count for number, count in things.items())
            case "product":
                return math.prod(int(number) ** count for number, count in things.items())
        return len(things) if tally.function == "distinct" else int((max if tally.function == "max" else min)(things))

    def is_known(tally: Tally) -> bool:
        return sum(run.size for run in seen if tally.covers(run)) == sum(run.size for run in tally.runs)

    def truth(leaf: Check | Outside) -> bool | None:
        return leaf.holds(value) if isinstance(leaf, Check) and all(is_known(t) for _, t in leaf.terms) else None

    return reduced(formula, truth)


def sort_patterns(
    slots: Sequence[Slot], formula: Formula, seen: Seen, whole: bool = False
) -> dict[bool, list[Pattern]]:
    """The patterns in which the formula holds, and those in which it fails. With `whole`, none leaves out a slot."""
    found: dict[bool, list[Pattern]] = {True: [], False: []}
    pending: list[tuple[Pattern, Formula]] = [((), formula)]
    tried = 0
    while pending:
        pattern, rest = pending.pop()
        if isinstance(rest, bool) and not (whole and len(pattern) < len(slots)):
            found[rest].append(pattern)
            continue
        known = {**seen, **{part.slot.run: part.hand for part in pattern}}
        slot = slots[len(pattern)]
        parts = list(_parts(slot, pattern))
        if (tried := tried + len(parts) * (1 + len(pattern) // 10)) > MOST_PATTERNS:
            raise too_many_cases()
        pending += [((*pattern, part), decided(rest, {**known, slot.run: part.hand})) for part in reversed(parts)]
    return found


def too_many_cases() -> SymbayesError:
    return SymbayesError("limit", "this event has too many cases to count.\nUse fewer draws or a simpler event.")


def _parts(slot: Slot, earlier: Pattern) -> Iterator[Part]:
    left: dict[Thing, Any] = defaultdict(int, slot.amounts)
    for part in earlier:
        if not slot.replaced and part.slot.run.drawing == slot.run.drawing:
            for thing, count in part.hand.items():
                left[thing] -= count
    available = {name: sum(left[thing] for thing in members) for name, members in slot.classes.items()}
    available = {name: amount for name, amount in available.items() if amount != 0}
    size = slot.run.size
    most = [size if slot.replaced else min(size, amount) for amount in available.values()]
    bound = min(math.comb(size + len(most) - 1, size), math.prod(cap + 1 for cap in most), math.comb(sum(most), size))
    if slot.by_sum and bound > _MOST_PATTERNS_OF_A_SUM:
        # One thing that bears the whole sum stands for the draws.
        sums = _sums(whole_weights(available), size, slot.replaced)
        yield from (Part(slot, {(str(total),): 1}, available, ways) for total, ways in sums.items())
    elif bound > MOST_PATTERNS:
        raise too_many_cases()
    else:
        yield from (Part(slot, hand, available) for hand in _hands(list(available), most, size))


def _hands(things: list[Thing], most: list[int], size: int) -> Iterator[Hand]:
    room = [0] * (len(most) + 1)
    for index in reversed(range(len(most))):
        room[index] = room[index + 1] + most[index]
    pending: list[tuple[int, int, dict[Thing, int]]] = [(0, size, {})]
    while pending:
        index, left, hand = pending.pop()
        if not left:
            yield hand
            continue
        for count in range(max(0, left - room[index + 1]), min(left, most[index]) + 1):
            pending.append((index + 1, left - count, {**hand, things[index]: count} if count else hand))


def _sums(weights: Mapping[Thing, Any], size: int, replaced: bool) -> dict[int, Any]:
    """The coefficients of the generating function of the sum."""
    numbers = [(number_on(thing) or 0, weight) for thing, weight in weights.items()]
    spread = max(number for number, _ in numbers) - min(number for number, _ in numbers)
    steps = size * len(numbers) if replaced else size * sum(weight for _, weight in numbers)
    if steps * min(size * spread, math.comb(size + len(numbers), size)) > 2 * _MOST_ADDITIONS:
        raise too_many_cases()
    by_size: list[dict[int, Any]] = [{0: 1}, *(defaultdict(int) for _ in range(size))]
    if replaced:
        additions = [(count, number, weight) for count in range(size) for number, weight in numbers]
    else:
        each = (number for number, weight in numbers for _ in range(weight))
        additions = [(count, number, 1) for number in each for count in reversed(range(size))]
    for count, number, weight in additions:
        for total, ways in by_size[count].items():
            by_size[count + 1][total + number] += ways * weight
    return by_size[size]
