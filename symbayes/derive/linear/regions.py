"""Names for sets of cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from symbayes.derive.linear.rows import Translator
from symbayes.model.events import Event, all_of, conjuncts
from symbayes.model.space import cells


def regions(masks: Iterable[int]) -> list[int]:
    """The fewest disjoint masks of which each of these is a union."""
    memberships: dict[int, list[int]] = defaultdict(list)
    for number, mask in enumerate(dict.fromkeys(masks)):
        for cell in cells(mask):
            memberships[cell].append(number)
    found: dict[tuple[int, ...], int] = defaultdict(int)
    for cell, numbers in memberships.items():
        found[tuple(numbers)] |= 1 << cell
    return list(found.values())


def conjunctions(translator: Translator, mask: int) -> Iterator[Event]:
    """Short conjunctions that do not overlap and together are the mask."""
    while mask:
        literals = conjuncts(translator.space.cell(next(cells(mask))))
        earlier = [translator.space.everything]
        for literal in literals:
            earlier.append(earlier[-1] & translator.mask(literal))
        kept: list[Event] = []
        covered = translator.space.everything
        for literal, before in zip(reversed(literals), reversed(earlier[:-1]), strict=True):
            if before & covered & ~mask:
                kept.append(literal)
                covered &= translator.mask(literal)
        yield all_of(*reversed(kept or literals))
        mask &= ~(covered if kept else earlier[-1])
