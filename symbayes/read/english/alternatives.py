"""Whether clauses name different cases of one population, and what it costs to take them so."""

from collections.abc import Sequence
from itertools import combinations, permutations

from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import (
    Phrase,
    alike,
    has,
    heavy,
    is_plural,
    keys,
    likeness,
    repeats,
)
from symbayes.read.english.syntax import PREPOSITIONS


def cost_as_cases(cases: Sequence[Parts]) -> float | None:
    joint = [case for case in cases if has(case.event, "AND", "GROUP")]
    pairs = permutations(cases, 2)
    is_a_part = any(alike(word, heavy(b.event)) for a, b in pairs if b.given for word in _own_condition(a, b))
    if is_a_part or any(has(case.event, "both") for case in joint):
        return None
    if any(has(case.given, "ELSE") for case in cases) or (0 < len(joint) < len(cases) and _overlap(joint, cases)):
        return None
    cost = sum(case.cost for case in cases)
    for first, second in combinations(cases, 2):
        difference, gap = cost_of_difference(name_of(first), name_of(second)), cost_of_one_population(first, second)
        one_subject = heavy(first.subject) and cost_of_difference(first.subject, second.subject) is None
        if (
            difference is None
            or gap is None
            or (one_subject and not all(keys(c.subject) == keys(first.subject) for c in cases))
        ):
            return None
        cost += (difference + gap) / (len(cases) - 1)
    return cost


def _own_condition(case: Parts, other: Parts) -> Phrase:
    """What the one is counted among and the other is not."""
    return tuple(word for word in heavy(case.given) if not (is_plural(word) or alike(word, other.given + other.scope)))


def _overlap(joint: Sequence[Parts], cases: Sequence[Parts]) -> bool:
    """Whether "watch football and rugby" stands beside "watch football"."""
    simple = [keys(heavy(case.event)) for case in cases if case not in joint and not has(case.event, "ONLY")]
    return any(
        has(case.event, "GROUP") or any(own and own <= keys(case.event) for own in simple) for case in joint
    ) and bool(simple)


def name_of(parts: Parts) -> Phrase:
    return parts.subject + parts.event


def cost_of_difference(first: Phrase, second: Phrase) -> float | None:
    """The cost of taking two phrases for different cases; None if they say the same."""
    if not keys(first) or not keys(second):
        return None
    own = [[w for w in one if w.key and not repeats(w, other)] for one, other in ((first, second), (second, first))]
    if all(heavy(words) for words in own) or has(first, "NOT") != has(second, "NOT"):
        return 0
    if all(own):
        return 0.5
    return 1.5 if any(heavy(words) for words in own) else None


def cost_of_one_population(first: Parts, second: Parts) -> float | None:
    """The cost of taking two statements to count the same population; None if they clearly do not."""
    one, other = (
        (parts.given or parts.scope) + (parts.context if has(parts.context[:1], *PREPOSITIONS) else ())
        for parts in (first, second)
    )
    own = [[w for w in heavy(a) if not repeats(w, b)] for a, b in ((one, other), (other, one))]
    if has(first.given, "NOT", "ELSE") != has(second.given, "NOT", "ELSE") and first.given and second.given:
        return None
    if (has(own[0] + own[1], "LABEL") and all(own)) or any(alike(word, other) for word in own[0]):
        return None
    return 1.5 if all(own) else 0.2 * len([word for word in own[1] if word in second.given])


def are_opposite(first: Parts, second: Parts) -> bool:
    """Whether the second phrase only denies the first: smokers and non-smokers, men and women."""
    one, other = name_of(first), name_of(second)
    opposed = any(likeness(a, b)[1] and not repeats(b, one) for a in one if a.key for b in other if b.key)
    if opposed:
        return has(one, "NOT") == has(other, "NOT")
    return has(one, "NOT") != has(other, "NOT") and all(repeats(word, one) for word in heavy(second.event))
