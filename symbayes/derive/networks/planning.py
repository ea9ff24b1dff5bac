"""Chooses the order in which variables are taken out."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

from symbayes.model.events import Event
from symbayes.model.graph import Slice
from symbayes.model.networks import Elimination, Stage
from symbayes.model.sizes import PRODUCTS, limit_tables

Neighbours = dict[str, set[str]]
Cost = Callable[[str, Neighbours, Slice], tuple[int, ...]]
_WORTH_A_SECOND_ORDER = 3_000
_HOPELESS_DEGREE = 40


def plan(
    network: Slice,
    names: Sequence[str],
    evidence: tuple[Event, ...],
    kept: tuple[str, ...],
    needed: Container[str] | None = None,
) -> Elimination:
    """Smallest table first. Where that leaves much work, fewest new links first is tried too.

    Any table that is not `needed` is cancelled.
    """
    scopes = {index: network.scope(name) for index, name in enumerate(names) if needed is None or name in needed}
    hidden = [names[index] for index in scopes if names[index] not in network.fixed and names[index] not in kept]

    def staged(cost: Cost) -> tuple[Stage, ...]:
        return _stages(scopes, len(names), _order(scopes.values(), hidden, network, cost), network) if hidden else ()

    stages = staged(_table_size)
    if _work(stages, network) > _WORTH_A_SECOND_ORDER:
        stages = min(stages, staged(_new_links), key=lambda candidate: _work(candidate, network))
    elimination = Elimination(evidence, kept, stages, tuple(i for i in range(len(names)) if i not in scopes))
    limit_tables(network, names, elimination)
    return elimination


def needed_tables(network: Slice, names: Sequence[str], kept: tuple[str, ...]) -> set[str]:
    """Those joined to a kept variable by variables that are not fixed, or to evidence that might be impossible."""
    relevant, children = set(names), network.graph.children
    needed = {*kept, *filter(network.may_vanish, network.restricted)}
    pending = list(needed)
    while pending:
        for name in network.scope(pending.pop()):
            for table in (name, *children[name]):
                if table not in needed and table in relevant:
                    needed.add(table)
                    pending.append(table)
    return needed


def _table_size(name: str, neighbours: Neighbours, network: Slice) -> tuple[int, ...]:
    around = neighbours[name]
    return (network.cells(around) if len(around) < _HOPELESS_DEGREE else PRODUCTS**4,)


def _new_links(name: str, neighbours: Neighbours, network: Slice) -> tuple[int, ...]:
    around = neighbours[name]
    if len(around) >= _HOPELESS_DEGREE:
        return (len(around) ** 2, 0)
    return sum(len(around - neighbours[other]) - 1 for other in around) // 2, network.cells(around)


def _order(scopes: Iterable[tuple[str, ...]], hidden: list[str], network: Slice, cost: Cost) -> list[str]:
    """Greedy. Of equals the one furthest down goes first, so the sums nest as they do in a textbook."""
    neighbours: Neighbours = defaultdict(set)
    for scope in scopes:
        for name in scope:
            neighbours[name].update(scope)
    for name, around in neighbours.items():
        around.remove(name)
    rank = network.graph.rank
    costs = {name: cost(name, neighbours, network) for name in hidden}
    heap = [(value, -rank[name], name) for name, value in costs.items()]
    heapq.heapify(heap)
    order = []
    while heap:
        value, _, name = heapq.heappop(heap)
        if costs.get(name) != value:
            continue
        order.append(name)
        del costs[name]
        around = neighbours.pop(name)
        if len(around) >= _HOPELESS_DEGREE:
            return [*order, *costs]  # it will be refused whatever follows
        for other in around:
            neighbours[other] |= around
            neighbours[other] -= {name, other}
        for other in around:
            if other in costs and (value := cost(other, neighbours, network)) != costs[other]:
                costs[other] = value
                heapq.heappush(heap, (value, -rank[other], other))
    return order


def _stages(scopes: dict[int, tuple[str, ...]], tables: int, order: list[str], network: Slice) -> tuple[Stage, ...]:
    """Each factor waits for the first of its variables to be taken out."""
    turn = {name: index for index, name in enumerate(order)}
    waiting: dict[int, list[int]] = defaultdict(list)
    scopes, never = dict(scopes), itertools.repeat(len(order))
    for index, scope in scopes.items():
        waiting[min(map(turn.get, scope, never), default=-1)].append(index)
    stages = []
    for position, name in enumerate(order):
        inputs = waiting[position]
        others = {other for index in inputs for other in scopes[index] if other != name}
        scope = tuple(sorted(others, key=network.graph.rank.__getitem__))
        stages.append(Stage(name, tuple(inputs), scope))
        waiting[min(map(turn.get, scope, never), default=-1)].append(tables + position)
        scopes[tables + position] = scope
    return tuple(stages)


def _work(stages: tuple[Stage, ...], network: Slice) -> int:
    return sum(network.cells(stage.scope) * network.sizes[stage.variable] for stage in stages)
