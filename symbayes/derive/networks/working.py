"""Elimination as a student writes it: every entry of every factor, as a sum of products."""

from collections.abc import Callable, Sequence

from sympy import Expr

from symbayes.model.graph import SMALL, Slice, World
from symbayes.model.networks import Elimination, FactorEntry, FactorTables
from symbayes.model.terms import Term, product, total

MOST_PRODUCTS = 72


def fits_on_a_page(network: Slice, plan: Elimination) -> bool:
    if len(network.graph.families) > SMALL:
        return False
    scopes = [plan.kept, *((stage.variable, *stage.scope) for stage in plan.stages)]
    return sum(map(network.cells, scopes)) <= MOST_PRODUCTS


class Working:
    def __init__(self, network: Slice, names: Sequence[str], plan: Elimination, write: Callable[[Expr], Term]) -> None:
        self._graph, self._names, self._plan = network.graph, names, plan
        self._entries: list[dict[tuple[int, ...], FactorEntry]] = []
        for stage in plan.stages:
            entries = {}
            for world in network.worlds(stage.scope):
                cases = ({**world, stage.variable: case} for case in network.cases(stage.variable))
                working = total(self._product(stage.inputs, case) for case in cases)
                entries[tuple(map(world.__getitem__, stage.scope))] = FactorEntry(working, write(working.value()))
            self._entries.append(entries)

    @property
    def tables(self) -> FactorTables:
        return FactorTables(tuple(tuple(entries.values()) for entries in self._entries))

    def joint(self, world: World) -> Term:
        """The probability of the evidence and one world of the kept variables."""
        return self._product(self._plan.leftovers(len(self._names)), world)

    def _product(self, factors: Sequence[int], world: World) -> Term:
        return product(self._entry(factor, world) for factor in factors)

    def _entry(self, factor: int, world: World) -> Term:
        stage = factor - len(self._names)
        if stage < 0:
            return self._graph.entry(self._names[factor], world)
        return self._entries[stage][tuple(map(world.__getitem__, self._plan.stages[stage].scope))].value
