"""The smallest part of a list that still does the job."""

import itertools
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_MOST_TO_SEARCH = 16
_MOST_TESTS = 400


def smallest(items: Sequence[Item], suffices: Callable[[list[Item]], bool], start: Sequence[Item]) -> list[Item]:
    """A subset that suffices, as `start` does, and from which nothing can be dropped. Of a short list, the smallest.

    Whatever holds a subset that suffices has to suffice too.
    """
    tests = itertools.count()

    def test(chosen: set[int]) -> bool:
        next(tests)
        return suffices([items[index] for index in sorted(chosen)])

    best = {index for index, item in enumerate(items) if item in start}
    for index in sorted(best, reverse=True):
        if test(best - {index}):
            best.discard(index)
    indices = range(len(items))
    sizes = range(1, len(best) if len(items) <= _MOST_TO_SEARCH else 0)
    too_few: list[set[int]] = []
    for chosen in (set(subset) for size in sizes for subset in itertools.combinations(indices, size)):
        if any(chosen <= failed for failed in too_few):
            continue
        if test(chosen):
            best = chosen
            break
        if next(tests) > _MOST_TESTS:
            break
        # Growing a failure as far as it goes rules out all of its subsets at once.
        for index in indices:
            if index not in chosen and not test(chosen | {index}):
                chosen.add(index)
        too_few.append(chosen)
    return [items[index] for index in sorted(best)]
