"""Finds probabilities in a network, and keeps the steps."""

from collections.abc import Sequence

from sympy import Expr, Rational

from symbayes.derive.networks.planning import needed_tables, plan
from symbayes.derive.networks.working import Working, fits_on_a_page
from symbayes.model.algebra import is_zero
from symbayes.model.events import Event, all_of, negate
from symbayes.model.facts import Relation
from symbayes.model.graph import SMALL, Graph, Slice, requirements
from symbayes.model.networks import Elimination, Factorisation
from symbayes.model.numbers import exact_decimal
from symbayes.model.problem import Problem
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Equation, Equations, Step
from symbayes.model.terms import ONE, ZERO, Div, Num, Prob, Term, integer, minus, total
from symbayes.model.values import surely_positive

_WIDEST_KEPT = 3
"""An event such as A or B or C or D, about more variables than this, is found from its opposite."""
_MOST_OPPOSITES = 4
_MOST_DECIMAL_PLACES = 20


class ImpossibleConditionError(Exception):
    def __init__(self, zero: Relation) -> None:
        self.zero = zero


class Inference:
    """The derivation of one answer. Each method returns results of the form P(...) = value."""

    def __init__(self, graph: Graph, problem: Problem) -> None:
        self.graph, self.problem = graph, problem
        self.steps: list[Step] = []
        self._known: dict[Prob, Relation] = {}

    def probability(self, asked: Prob) -> Relation:
        """Raises ImpossibleConditionError if it is undefined."""
        if asked not in self._known:
            self._known[asked] = (
                self._joint(asked.event) if asked.given is None else self._conditional(asked, asked.given)
            )
        return self._known[asked]

    def forget(self) -> None:
        """Drop the steps so far, which the answer does not need."""
        self.steps.clear()
        self._known.clear()

    def possible(self, condition: Event) -> Relation:
        found = self.probability(Prob(condition))
        if is_zero(found.right.value()):
            raise ImpossibleConditionError(found)
        return found

    def together(self, events: Sequence[Event], common: Event | None) -> list[Relation]:
        """One elimination for events that each include the common one."""
        evidence = tuple(part for part in requirements(common) if self._width(part) == 1)
        network = Slice(self.graph, evidence)
        further = [[part for part in requirements(event) if part not in evidence] for event in events]
        named = self.graph.variables(*(part for parts in further for part in parts))
        names = self.factorise([*network.restricted, *named])
        elimination = plan(network, names, evidence, tuple(name for name in named if name not in network.fixed))
        self.steps.append(_pushed(elimination))
        worlds = list(enumerate(network.worlds(elimination.kept)))
        holds = self.graph.holds
        cells = [[place for place, world in worlds if all(holds(part, world) for part in parts)] for parts in further]
        write = self._written_out if fits_on_a_page(network, elimination) else self._outlined
        results = write(network, names, elimination, list(zip(map(Prob, events), cells, strict=True)))
        self._known.update(zip(map(Prob, events), results, strict=True))
        return results

    def factorise(self, names: Sequence[str]) -> tuple[str, ...]:
        ancestry = self.graph.ancestry(names)
        self.steps.append(Step("factorise", Factorisation(ancestry)))
        return ancestry

    def written(self, value: Expr) -> Term:
        if not value.is_Rational:
            return spell(tidy(value), self.graph.has_decimals)
        if value.p < 0 or value.q == 1:
            return spell(value, self.graph.has_decimals)
        short = self.graph.has_decimals and 10**_MOST_DECIMAL_PLACES % value.q == 0
        digits = exact_decimal(value, _MOST_DECIMAL_PLACES) if short else None
        return Div(integer(value.p), integer(value.q)) if digits is None else Num(digits)

    def _written_out(
        self, network: Slice, names: Sequence[str], elimination: Elimination, wanted: list[tuple[Prob, list[int]]]
    ) -> list[Relation]:
        working = Working(network, names, elimination, self.written)
        joints = list(map(working.joint, network.worlds(elimination.kept)))
        sums = ((asked, total(joints[place] for place in places)) for asked, places in wanted)
        chains = [Equation.chain(asked, term, self.written(term.value())) for asked, term in sums]
        claim = Equations(tuple(line for chain in chains for line in chain.lines)) if chains[1:] else chains[0]
        self.steps.append(Step("sum-out" if elimination.stages else "multiply", claim, certificate=working.tables))
        return [chain.result for chain in chains]

    def _outlined(
        self, network: Slice, names: Sequence[str], elimination: Elimination, wanted: list[tuple[Prob, list[int]]]
    ) -> list[Relation]:
        from symbayes.derive.networks.arrays import summed  # small networks start faster without NumPy

        weights = summed(network, names, elimination)
        values = ((asked, self.graph.probability(sum(weights[at] for at in places), names)) for asked, places in wanted)
        lines = [Relation(asked, self.written(value)) for asked, value in values]
        self.steps.append(Step("multiply-out", (Equations if lines[1:] else Equation)(tuple(lines))))
        return lines

    def _joint(self, event: Event) -> Relation:
        parts = requirements(event)
        wide = [part for part in parts if self._width(part) > _WIDEST_KEPT]
        if not 0 < len(wide) <= _MOST_OPPOSITES:
            return self.together([event], event)[0]
        others = [part for part in parts if part != wide[0]]
        whole = self.probability(Prob(all_of(*others))) if others else Relation(ONE, ONE)
        opposite = self.probability(Prob(all_of(*others, *requirements(negate(wide[0])))))
        premises = (whole, opposite) if others else (opposite,)
        formula, numbers = minus(whole.left, opposite.left), minus(whole.right, opposite.right)
        return self._conclude("subtract-opposite", Prob(event), formula, numbers, premises)

    def _conditional(self, asked: Prob, given: Event) -> Relation:
        if result := self._by_proportion(asked):
            return result
        both = all_of(asked.event, given)
        narrow = all(self._width(part) <= _WIDEST_KEPT for part in requirements(given))
        if narrow and self._width(asked.event) == 1 and both != given and Prob(given) not in self._known:
            self.together([both, given], given)
        bottom = self.possible(given)
        top = self.probability(Prob(both))
        evident = surely_positive(bottom.right.value(), self.problem.facts)
        conditions = () if evident else (Relation(bottom.right, ZERO, ">"),)
        formula, numbers = Div(top.left, bottom.left), Div(top.right, bottom.right)
        return self._conclude("normalise", asked, formula, numbers, (top, bottom), conditions)

    def _by_proportion(self, asked: Prob) -> Relation | None:
        """One variable's table, normalised, leaving out all that it is d-separated from. A small network shows more."""
        evidence, kept = requirements(asked.given), self.graph.variables(asked.event)
        if not self.graph.is_numeric or kept[1:] or any(self._width(part) > 1 for part in evidence):
            return None
        network = Slice(self.graph, evidence)
        names = self.graph.ancestry([*network.restricted, *kept])
        needed = needed_tables(network, names, kept)
        if kept[0] in network.fixed or (len(needed) > 1 and len(self.graph.families) <= SMALL):
            return None
        from symbayes.derive.networks.arrays import summed

        elimination = plan(network, names, evidence, kept, needed)
        weights = summed(network, names, elimination)
        if not any(weights):
            return None
        cells = zip(weights, network.worlds(kept), strict=True)
        inside = sum(weight for weight, world in cells if self.graph.holds(asked.event, world))
        result = Relation(asked, self.written(Rational(inside, sum(weights))))
        self.steps += (
            Step("factorise", Factorisation(names)),
            _pushed(elimination),
            Step("proportion", Equation((result,))),
        )
        return result

    def _conclude(
        self,
        rule: str,
        asked: Prob,
        formula: Term,
        numbers: Term,
        premises: tuple[Relation, ...],
        conditions: tuple[Relation, ...] = (),
    ) -> Relation:
        claim = Equation.chain(asked, formula, numbers, self.written(numbers.value()))
        self.steps.append(Step(rule, claim, premises, conditions))
        return claim.result

    def _width(self, event: Event) -> int:
        return 1 if event in self.graph.places else len(self.graph.variables(event))


def _pushed(elimination: Elimination) -> Step:
    return Step("push-sums" if elimination.stages else "put-in", elimination)
