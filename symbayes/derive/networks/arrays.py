"""Elimination on whole numbers: each table is its numerators, so nothing is reduced until the end."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy

from symbayes.model.graph import Array, Slice, World
from symbayes.model.networks import Elimination
from symbayes.model.sizes import limit_terms

Factor = tuple[Array, tuple[str, ...]]


def summed(network: Slice, names: Sequence[str], plan: Elimination) -> list[Any]:
    """The weight of each of the worlds of the kept variables."""
    live = _tables(network, names, plan)
    for index, stage in enumerate(plan.stages, len(names)):
        joint = _product([live.pop(factor) for factor in stage.inputs], (stage.variable, *stage.scope))
        live[index] = numpy.add.reduce(joint, keepdims=True)[0, ...], stage.scope
        if not network.graph.is_numeric:
            limit_terms(live[index][0])
    return list(_product(list(live.values()), plan.kept).flat)


class Maximum:
    """The greatest weight of a world, how many worlds have it, and which."""

    def __init__(self, network: Slice, names: Sequence[str], plan: Elimination) -> None:
        self._network, self._stages = network, plan.stages
        self._best: list[Array] = []
        live = _tables(network, names, plan)
        counts: dict[int, Factor] = {}
        for index, stage in enumerate(plan.stages, len(names)):
            axes = (stage.variable, *stage.scope)
            joint = _product([live.pop(factor) for factor in stage.inputs], axes)
            greatest = joint.max(axis=0, keepdims=True)
            self._best.append(joint == greatest)
            ways = _product([(self._best[-1], axes), *(counts.pop(f) for f in stage.inputs if f in counts)], axes)
            live[index] = greatest[0, ...], stage.scope
            counts[index] = ways.sum(axis=0, keepdims=True).astype(object)[0, ...], stage.scope
        self.weight: int = _product(list(live.values()), ()).item()
        self.ties: int = _product(list(counts.values()), ()).item() if counts else 1

    def worlds(self) -> Iterator[World]:
        """Each is found by undoing the stages, last first."""
        pending: list[dict[str, int]] = [{}]
        while pending:
            places = pending.pop()
            if len(places) == len(self._stages):
                yield {name: self._network.cases(name)[place] for name, place in places.items()}
                continue
            stage, best = self._stages[-1 - len(places)], self._best[-1 - len(places)]
            options = best[(slice(None), *(places[name] for name in stage.scope))].nonzero()[0]
            pending += [places | {stage.variable: int(place)} for place in reversed(options)]


def _tables(network: Slice, names: Sequence[str], plan: Elimination) -> dict[int, Factor]:
    used = set(range(len(names))).difference(plan.cancelled)
    return {index: (network.weights(names[index]), network.scope(names[index])) for index in used}


def _product(factors: list[Factor], axes: tuple[str, ...]) -> Array:
    """Smallest first, so that few products have the full size."""
    first, *others = sorted([_aligned(factor, axes) for factor in factors], key=lambda array: array.size)
    for array in others:
        first = first * array
    return first


def _aligned(factor: Factor, axes: tuple[str, ...]) -> Array:
    """The array with these axes in this order, of length 1 where it lacks one. It always has at least one."""
    array, scope = factor
    if scope == axes and axes:
        return array
    order = [scope.index(name) for name in axes if name in scope]
    return array.transpose(order)[tuple([slice(None) if name in scope else None for name in axes]) or None]
