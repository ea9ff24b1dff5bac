"""Brute force over a joint distribution. It shares no code with the package."""

import itertools
from fractions import Fraction

from hypothesis import strategies as st

NAMES = "ABC"
WORLDS = [dict(zip(NAMES, values, strict=True)) for values in itertools.product((False, True), repeat=len(NAMES))]

weights = st.lists(st.integers(1, 9), min_size=len(WORLDS), max_size=len(WORLDS))
literals = st.sampled_from([*NAMES, *(f"not {name}" for name in NAMES)])
events = literals | st.builds(
    lambda parts, word: f" {word} ".join(parts),
    st.lists(literals, min_size=2, max_size=3, unique_by=lambda literal: literal[-1]),
    st.sampled_from(["and", "or"]),
)


def holds(event, world):
    def literal(text):
        return world[text[-1]] != text.startswith("not")

    return any(all(map(literal, part.split(" and "))) for part in event.split(" or "))


def probability(weights, event, given=None):
    inside = [(w, world) for w, world in zip(weights, WORLDS, strict=True) if not given or holds(given, world)]
    return Fraction(sum(w for w, world in inside if holds(event, world)), sum(w for w, _ in inside))


def notation(event, given=None):
    return f"P({event} | {given})" if given else f"P({event})"


def fact(weights, event, given=None):
    return f"{notation(event, given)} = {probability(weights, event, given)}"
