"""Events about draws with every name resolved: conditions on tallies, joined by and and or."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from symbayes.model.events import Event
from symbayes.model.facts import Comparison
from symbayes.model.things import Thing, number_has, number_on

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Run(NamedTuple):
    """Consecutive draws of one drawing, counted from 1."""

    drawing: str
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Tally:
    """The count, sum, product, max, min or number of distinct values over some draws."""

    function: str
    runs: tuple[Run, ...]
    counted: frozenset[Thing] = frozenset()
    aspect: int | None = None
    trait: Event | None = field(default=None, compare=False)

    def covers(self, block: Run) -> bool:
        return any(run.drawing == block.drawing and run.first <= block.first <= run.last for run in self.runs)

    def sees(self, thing: Thing) -> Hashable:
        """All that matters to this tally about a thing."""
        if self.function == "count":
            return thing in self.counted
        if self.function == "distinct":
            return thing if self.aspect is None else thing[self.aspect : self.aspect + 1]
        return number_on(thing)


@dataclass(frozen=True)
class Check:
    """A weighted sum of tallies and a constant, either compared with 0 or tested for a trait."""

    terms: tuple[tuple[int, Tally], ...]
    constant: int
    test: Comparison | Event
    wanted: bool = True

    def holds(self, value: Callable[[Tally], int]) -> bool:
        total = self.constant + sum(coefficient * value(tally) for coefficient, tally in self.terms)
        passes = _COMPARISONS[self.test](total, 0) if isinstance(self.test, str) else number_has(total, self.test)
        return passes == self.wanted


@dataclass(frozen=True)
class Outside:
    """An ordinary event, which the draws do not decide."""

    atom: Event
    wanted: bool = True


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    parts: tuple[Formula, ...]


Formula = bool | Check | Outside | Junction


def junction(needs_all: bool, parts: Iterable[Formula]) -> Formula:
    kept = tuple(part for part in parts if part is not needs_all)
    if any(isinstance(part, bool) for part in kept):
        return not needs_all
    return Junction(needs_all, kept) if len(kept) > 1 else kept[0] if kept else needs_all


def opposite(formula: Formula) -> Formula:
    if isinstance(formula, Junction):
        return Junction(not formula.needs_all, tuple(map(opposite, formula.parts)))
    return not formula if isinstance(formula, bool) else replace(formula, wanted=not formula.wanted)


def reduced(formula: Formula, truth: Callable[[Check | Outside], bool | None]) -> Formula:
    """What is left of the formula once each leaf that has a truth value is given it."""
    if isinstance(formula, Junction):
        return junction(formula.needs_all, (reduced(part, truth) for part in formula.parts))
    known = formula if isinstance(formula, bool) else truth(formula)
    return formula if known is None else known


def assuming(formula: Formula, truths: Mapping[Event, bool]) -> Formula:
    """The formula where these ordinary events are known to have happened or not."""
    return reduced(
        formula, lambda leaf: truths[leaf.atom] == leaf.wanted if isinstance(leaf, Outside) and truths else None
    )


def leaves(formula: Formula) -> Iterator[Check | Outside]:
    if isinstance(formula, Junction):
        for part in formula.parts:
            yield from leaves(part)
    elif not isinstance(formula, bool):
        yield formula


def tallies(*formulas: Formula) -> list[Tally]:
    checks = (leaf for formula in formulas for leaf in leaves(formula) if isinstance(leaf, Check))
    return list(dict.fromkeys(tally for check in checks for _, tally in check.terms))


def drawings_in(*formulas: Formula) -> set[str]:
    return {run.drawing for tally in tallies(*formulas) for run in tally.runs}


def blocks(drawing: str, count: int | None, seen_by: Iterable[Tally]) -> list[Run]:
    """The drawing cut into runs that each tally covers wholly or not at all. Within one, order does not matter."""
    runs = [run for tally in seen_by for run in tally.runs if run.drawing == drawing]
    cuts = sorted({0, count or 0, *(run.first - 1 for run in runs), *(run.last for run in runs)})
    return [Run(drawing, start + 1, end) for start, end in itertools.pairwise(cuts)]
