"""Whether events in a network are independent: from the edges if they show it, and otherwise from the numbers."""

import itertools
from collections import defaultdict, deque
from collections.abc import Iterator

from symbayes.derive.networks.inference import ImpossibleConditionError, Inference
from symbayes.errors import SymbayesError
from symbayes.model.algebra import is_zero
from symbayes.model.events import Atom, all_of, conjuncts
from symbayes.model.facts import Independent, Relation
from symbayes.model.graph import Structure
from symbayes.model.networks import OpenPath, Separation
from symbayes.model.space import Logic
from symbayes.model.steps import Choice, Score, Step
from symbayes.model.terms import Prob, product

MOST_COMPARISONS = 256


def separation(fact: Independent, structure: Structure) -> Step | None:
    """Each event's side is what its variables are joined to by the tables, once the observed ones are gone."""
    if not all(map(structure.is_observation, conjuncts(fact.given))):
        return None
    observed = set(structure.variables(fact.given))
    relevant = structure.ancestry(structure.variables(*fact.events, fact.given))
    joined: dict[str, set[str]] = defaultdict(set)
    for name in relevant:
        for member in structure[name].members:
            joined[member].update(structure[name].members)
    sides, taken = [], set(observed)
    for event in fact.events:
        side = set(structure.variables(event))
        pending = list(side)
        while pending:
            fresh = joined[pending.pop()] - side - observed
            side |= fresh
            pending += fresh
        if not taken.isdisjoint(side):
            return None
        taken |= side
        sides.append(tuple(name for name in relevant if name in side))
    return Step("d-separation", Choice(fact, ("yes",)), certificate=Separation(tuple(sides)))


def open_path(fact: Independent, structure: Structure) -> Step | None:
    simple = all(isinstance(event, Atom) for event in fact.events)
    if not simple or not all(map(structure.is_observation, conjuncts(fact.given))) or 1 in structure.sizes.values():
        return None
    ends, observed = structure.variables(*fact.events), set(structure.variables(fact.given))
    paths = (path for start in ends for path in _open_paths(start, observed, structure) if path[-1] in ends)
    path = next(paths, None) if observed.isdisjoint(ends) else None
    return Step("open-path", OpenPath(fact, path)) if path else None


def _open_paths(start: str, observed: set[str], structure: Structure) -> Iterator[tuple[str, ...]]:
    """Shortest first. A variable is visited at most twice: once from a parent, and once from a child."""
    informed = set(structure.ancestry(observed))
    pending: deque[tuple[tuple[str, ...], bool]] = deque([((start,), False)])
    seen = set()
    while pending:
        path, from_parent = pending.popleft()
        name = path[-1]
        down = () if name in observed else structure.children[name]
        up = structure[name].parents if (name in informed if from_parent else name not in observed) else ()
        for move in (*((child, True) for child in down), *((parent, False) for parent in up)):
            if move not in seen and move[0] not in path:
                seen.add(move)
                pending.append(((*path, move[0]), move[1]))
                yield pending[-1][0]


def comparison(fact: Independent, inference: Inference) -> Step | None:
    """Each joint probability against the product of its parts. None if a symbol or an impossible case interferes."""
    scores: list[Score] = []
    premises: dict[Relation, None] = {}
    settled = True
    for count, (joint, parts) in enumerate(_products(fact, Logic(inference.problem.all_facts))):
        if count == MOST_COMPARISONS:
            advice = "Ask about fewer variables, or about some of their values."
            raise SymbayesError("limit", f"This needs more than {MOST_COMPARISONS} comparisons.\n{advice}")
        try:
            whole, *found = map(inference.probability, (joint, *parts))
        except ImpossibleConditionError:
            settled = False
            continue
        numbers = product(part.right for part in found)
        pair = [
            Score(str(joint), (joint, whole.right)),
            Score(str(product(parts)), (product(parts), numbers, inference.written(numbers.value()))),
        ]
        difference = whole.right.value() - numbers.value()
        if difference.is_number and not is_zero(difference):
            return Step("independence-test", Choice(fact, ("no",), tuple(pair)), (whole, *found))
        settled &= is_zero(difference)
        scores += pair
        premises |= dict.fromkeys([whole, *found])
    return Step("independence-test", Choice(fact, ("yes",), tuple(scores)), tuple(premises)) if settled else None


def _products(fact: Independent, logic: Logic) -> Iterator[tuple[Prob, list[Prob]]]:
    for case in logic.independences(fact):
        for size in range(2, len(case.events) + 1):
            for events in itertools.combinations(case.events, size):
                yield Prob(all_of(*events), case.given), [Prob(event, case.given) for event in events]
