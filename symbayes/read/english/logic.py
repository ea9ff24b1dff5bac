"""How "and", "or", "neither" and "exactly one" combine events. grammar/english_logic.lark holds the forms."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lark.exceptions import UnexpectedInput

from symbayes.model.events import Event, Not, all_of, any_of, negate
from symbayes.read.english.frames import parser

JOINTS = ("AND", "OR", "BUT", "COMMA")


class Item(NamedTuple):
    """A terminal of the grammar, and its event if it names one."""

    name: str
    event: Event | None = None


def without_idle_joints(items: Sequence[Item]) -> list[Item]:
    """Drops the commas and conjunctions left by runs that name nothing. An "or" is kept, to be refused."""
    idle = ("AND", "BUT", "COMMA")
    kept: list[Item] = []
    for item in items:
        if item.name in JOINTS and kept and kept[-1].name in idle:
            kept.pop()
        if item.name not in idle or (kept and kept[-1].name != "OR"):
            kept.append(item)
    while kept and kept[-1].name in idle:
        kept.pop()
    return kept


def shape_of(names: Sequence[str]) -> str | None:
    """The rule that the terminals fit, such as "some" or "none"."""
    if len(names) > 2 and not {"OR", "NOT"} & set(names):  # "A and B both occur"
        names = [name for at, name in enumerate(names) if name != "BOTH" or not at]
    return _parsed(" ".join(names))


@lru_cache(maxsize=256)
def _parsed(terminals: str) -> str | None:
    try:
        return str(next(parser("english_logic.lark", "start").parse(terminals).iter_subtrees()).data)
    except UnexpectedInput:
        return None


def combined(shape: str, events: Sequence[Event]) -> Event:
    return _COMBINED[shape](list(events))


def _exactly(count: int, events: list[Event]) -> Event:
    choices = combinations(events, count)
    return any_of(*(all_of(*(event if event in chosen else negate(event) for event in events)) for chosen in choices))


_COMBINED: dict[str, Callable[[list[Event]], Event]] = {
    "every": lambda events: all_of(*events),
    "some": lambda events: any_of(*events),
    "none": lambda events: all_of(*map(negate, events)),
    "shared_not": lambda events: all_of(events[0], *map(negate, events[1:])),
    "one": lambda events: _exactly(1, events),
    "two": lambda events: _exactly(2, events),
    "two_or_more": lambda events: any_of(*(all_of(*pair) for pair in combinations(events, 2))),
    "not_every": lambda events: Not(all_of(*events)),
    "at_most_one": lambda events: Not(any_of(*(all_of(*pair) for pair in combinations(events, 2)))),
}
