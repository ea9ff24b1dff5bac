"""Variable elimination: the factorisation, the order of the sums, and their values, which are worked out again here."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from sympy import Expr, Rational

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import lines_of, nonzero
from symbayes.model.algebra import same
from symbayes.model.events import negate
from symbayes.model.graph import Array, Graph, Slice, World, requirements
from symbayes.model.networks import Elimination, Factorisation, FactorTables, Maximisation
from symbayes.model.sizes import limit_tables, limit_terms
from symbayes.model.steps import Step
from symbayes.model.tabulation import network_of
from symbayes.model.terms import ONE, Div, Prob, Term, minus, product, total
from symbayes.model.values import stated_values

_GRAPHS: WeakKeyDictionary[Ledger, Graph] = WeakKeyDictionary()
_MOST_OPERANDS = 8


def graph_of(ledger: Ledger) -> Graph:
    if ledger not in _GRAPHS:
        _GRAPHS[ledger] = network_of(ledger.facts)[0]
    return _GRAPHS[ledger]


class Sums:
    """The elimination that the two steps before this one have set up."""

    def __init__(self, ledger: Ledger, in_proportion: bool = False) -> None:
        self.names = shaped(ledger.claims[-2], Factorisation).variables
        self.plan = shaped(ledger.claims[-1], Elimination)
        require(in_proportion or not self.plan.cancelled, "tables are cancelled")
        self.graph = graph_of(ledger)
        self.slice = Slice(self.graph, self.plan.evidence)
        self.tables = sorted(set(range(len(self.names))).difference(self.plan.cancelled))
        self.scopes = {index: self.slice.scope(self.names[index]) for index in self.tables}
        self.scopes.update(enumerate((stage.scope for stage in self.plan.stages), len(self.names)))
        self.leftovers = self.plan.leftovers(len(self.names))
        limit_tables(self.slice, self.names, self.plan)

    def last_table(self) -> Array:
        """The weight of each of the worlds of the kept variables."""
        live = {index: self.slice.weights(self.names[index]) for index in self.tables}
        for index, stage in enumerate(self.plan.stages, len(self.names)):
            live[index] = contracted([(live.pop(factor), self.scopes[factor]) for factor in stage.inputs], stage.scope)
            if not self.graph.is_numeric:
                limit_terms(live[index])
        return contracted([(array, self.scopes[factor]) for factor, array in live.items()], self.plan.kept).ravel()

    def worlds_in(self, term: Term) -> Iterator[tuple[int, World]]:
        """The cells of the last table that make up the event of a probability, with their places in it."""
        probability = shaped(term, Prob)
        parts = set(requirements(probability.event))
        require(probability.given is None and parts.issuperset(self.plan.evidence), "the event lacks the evidence")
        further = parts.difference(self.plan.evidence)
        worlds = enumerate(self.slice.worlds(self.plan.kept))
        return (cell for cell in worlds if all(self.graph.holds(part, cell[1]) for part in further))


@rule("factorise")
def _factorise(step: Step, ledger: Ledger) -> None:
    names = shaped(step.claim, Factorisation).variables
    require(names == graph_of(ledger).ancestry(names), "a variable's parent is left out")


@rule("put-in")
@rule("push-sums")
@rule("push-maxima")
def _push(step: Step, ledger: Ledger) -> None:
    """A variable that is taken out too early stays in some other factor, and so would be left over at the end."""
    names, plan = shaped(ledger.claims[-1], Factorisation).variables, shaped(step.claim, Elimination)
    network = Slice(graph_of(ledger), plan.evidence)
    named = "push-maxima" if isinstance(plan, Maximisation) else "push-sums" if plan.stages else "put-in"
    require(step.rule == named, "this is another rule")
    require(set(names).issuperset(network.restricted), "the evidence is about a variable that was left out")
    live = dict(enumerate(map(network.scope, names)))
    apart = {name for index in plan.cancelled for name in live.pop(index)}
    for index in plan.cancelled:  # the rows of the tables that have no evidence sum to 1
        require(network.graph.is_numeric and not network.may_vanish(names[index]), "a cancelled table may sum to 0")
    for index, stage in enumerate(plan.stages, len(names)):
        mentioned = {name for factor in stage.inputs for name in live.pop(factor)}
        require(sorted(mentioned) == sorted((*stage.scope, stage.variable)), "a factor has the wrong variables")
        live[index] = stage.scope
    accounted = [*plan.kept, *network.fixed, *apart, *(stage.variable for stage in plan.stages)]
    require(sorted(accounted) == sorted(names), "each variable has to be dealt with once")
    require(all(name in plan.kept for scope in live.values() for name in scope), "a variable is left in a factor")


@rule("multiply")
@rule("sum-out")
def _sum_out(step: Step, ledger: Ledger) -> None:
    """Every entry of every factor is written out."""
    sums = Sums(ledger)
    require((step.rule == "sum-out") == bool(sums.plan.stages), "this is another rule")
    values: list[dict[tuple[int, ...], Term]] = []

    def multiplied(factors: Sequence[int], world: World) -> Term:
        return product(
            sums.graph.entry(sums.names[index], world)
            if index < len(sums.names)
            else values[index - len(sums.names)][tuple(world[name] for name in sums.scopes[index])]
            for index in factors
        )

    for stage, entries in zip(sums.plan.stages, shaped(step.certificate, FactorTables).stages, strict=True):
        table = {}
        for world, entry in zip(sums.slice.worlds(stage.scope), entries, strict=True):
            cases = ({**world, stage.variable: case} for case in sums.slice.cases(stage.variable))
            require(entry.working == total(multiplied(stage.inputs, case) for case in cases), "the numbers are wrong")
            require(same(entry.working.value(), entry.value.value()), "the arithmetic is wrong")
            table[tuple(world[name] for name in stage.scope)] = entry.value
        values.append(table)
    begun = set()
    for line in lines_of(step):
        working = total(multiplied(sums.leftovers, world) for _, world in sums.worlds_in(line.left))
        require(line.left in begun or line.right == working, "the numbers are wrong")
        require(same(line.right.value(), working.value()), "the arithmetic is wrong")
        begun.add(line.left)


@rule("multiply-out")
def _eliminate(step: Step, ledger: Ledger) -> None:
    """Only the results are written out."""
    sums = Sums(ledger)
    last = sums.last_table()
    for line in lines_of(step):
        weight = sum(last[place] for place, _ in sums.worlds_in(line.left))
        require(same(line.right.value(), sums.graph.probability(weight, sums.names)), "the arithmetic is wrong")


@rule("proportion")
def _proportion(step: Step, ledger: Ledger) -> None:
    """The last table is in proportion to the distribution of the kept variables, given the evidence."""
    sums = Sums(ledger, in_proportion=True)
    (line,) = lines_of(step)
    asked, weights = shaped(line.left, Prob), sums.last_table()
    require(sums.graph.is_numeric and requirements(asked.given) == sums.plan.evidence, "the evidence is other")
    cells = zip(weights, sums.slice.worlds(sums.plan.kept), strict=True)
    inside, whole = sum(weight for weight, world in cells if sums.graph.holds(asked.event, world)), sum(weights)
    require(whole > 0 and line.right.value() == Rational(inside, whole), "the arithmetic is wrong")


def contracted(factors: list[tuple[Array, Sequence[str]]], scope: Sequence[str]) -> Array:
    """The product of the factors, summed over each variable that is not in the scope."""
    import numpy

    while len(factors) > _MOST_OPERANDS:
        some, factors = factors[:_MOST_OPERANDS], factors[_MOST_OPERANDS:]
        names = list({name for _, names in some for name in names})
        factors.append((contracted(some, names), names))
    axes: dict[str, int] = {}
    operands: list[Array] = []
    for array, among in factors:
        operands += array, [axes.setdefault(name, len(axes)) for name in among]
    return numpy.asarray(numpy.einsum(*operands, [axes[name] for name in scope]), dtype=object)


@rule("normalise")
def _normalise(step: Step, ledger: Ledger) -> None:
    """P(A | B) = P(A and B) / P(B). Its events are compared as they are written, so they may have any size."""
    law = lines_of(step)[0]
    asked, fraction = shaped(law.left, Prob), shaped(law.right, Div)
    top, bottom = shaped(fraction.top, Prob), shaped(fraction.bottom, Prob)
    require(top.given is None and bottom.given is None and bottom.event == asked.given, "the bottom is wrong")
    require({*requirements(top.event)} == {*requirements(asked.event), *requirements(asked.given)}, "the top is wrong")
    values = stated_values(step.premises)
    require(nonzero(values[bottom].value(), step, ledger), "the condition may have probability 0")
    _check_value(step, Div(values[top], values[bottom]))


@rule("subtract-opposite")
def _subtract_opposite(step: Step, ledger: Ledger) -> None:
    """P(A and B) = P(A) - P(A and not B), or P(B) = 1 - P(not B)."""
    law = lines_of(step)[0]
    *whole, opposite = probabilities = list(law.right.find(Prob))
    require(law.right == minus(whole[0] if whole else ONE, opposite), "it is not a difference")
    require(all(p.given is None for p in (shaped(law.left, Prob), *probabilities)), "it has a condition")
    common = {part for probability in whole for part in requirements(probability.event)}
    (split,) = set(requirements(shaped(law.left, Prob).event)) - common
    require(common <= set(requirements(shaped(law.left, Prob).event)), "the whole is too small")
    require({*requirements(opposite.event)} == {*common, *requirements(negate(split))}, "that is not the opposite")
    values = stated_values(step.premises)
    _check_value(step, minus(values[whole[0]] if whole else ONE, values[opposite]))


def _check_value(step: Step, with_numbers: Term) -> None:
    law, first, *others = lines_of(step)
    require(first.right == with_numbers, "the numbers put in are not those of the premises")
    require(all(line.left == law.left for line in (first, *others)), "the subject changes")
    value: Expr = with_numbers.value()
    require(all(same(line.right.value(), value) for line in others), "the arithmetic is wrong")
