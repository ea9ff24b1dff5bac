"""The most probable explanation, and the independences that a network's edges do or do not show."""

import itertools
from collections.abc import Sequence

from sympy import Expr

from symbayes.kernel.choices import check_solved_cases, check_unsolved_cases
from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.networks import Sums, contracted, graph_of
from symbayes.kernel.working import nonzero
from symbayes.model.algebra import same
from symbayes.model.cases import ChoiceByCases, constraints
from symbayes.model.comparing import extremes
from symbayes.model.events import Atom, Event, all_of, conjuncts
from symbayes.model.facts import Edge, Independent, Variable
from symbayes.model.graph import Array, Slice, Structure, requirements
from symbayes.model.networks import Explanation, IsNetwork, LikeliestValues, OpenPath, Separation
from symbayes.model.steps import Choice, Score, Step
from symbayes.model.tabulation import Tabulation
from symbayes.model.terms import Prob
from symbayes.model.values import stated_values
from symbayes.model.verdicts import Undefined

_TIES_TO_LIST = 16


@rule("impossible-evidence")
def _impossible_evidence(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Undefined)
    given = claim.subject.given if isinstance(claim.subject, Independent | LikeliestValues) else None
    require(given is not None and claim.zero == Prob(given), "this is not the question's condition")
    require(stated_values(step.premises)[claim.zero].value() == 0, "it is not 0")


@rule("likeliest-case")
def _likeliest_case(step: Step, ledger: Ledger) -> None:
    claim = _explanation(step)
    cases, values = _candidates(claim, step, ledger)
    require(claim.cases == cases and all(value.is_number for value in values), "these are not the candidates")
    best = extremes(values)
    require(claim.winners == tuple(claim.scores[index].name for index in best), "these are not the greatest")
    require(claim.ties == len(best) and nonzero(values[best[0]], step, ledger), "the evidence is impossible")


@rule("likeliest-cases-solved")
@rule("likeliest-cases-unsolved")
def _likeliest_by_cases(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, ChoiceByCases)
    require(claim.heading == shaped(claim.subject, LikeliestValues).score, "the heading is wrong")
    values = _candidates(claim, step, ledger)[1]
    if step.rule == "likeliest-cases-unsolved":
        check_unsolved_cases(values, step, ledger, least=False, is_map=True)
        return
    check_solved_cases(values, step, ledger, least=False, is_map=True)
    # The cases take each row's condition to be possible, which a network's table does not say.
    (symbol,) = {symbol for value in values for symbol in value.free_symbols}
    taken = (value for value, comparison in constraints(ledger.established, symbol) if comparison == ">")
    require(all(nonzero(value, step, ledger) for value in taken), "a value of the symbol is left out")


def _candidates(claim: Choice | ChoiceByCases, step: Step, ledger: Ledger) -> tuple[tuple[Event, ...], list[Expr]]:
    """Every candidate has a score, which is a premise."""
    asked, graph = shaped(claim.subject, LikeliestValues), graph_of(ledger)
    names, known = asked.variables_in(graph), stated_values(step.premises)
    require(graph.cells(names) == len(claim.scores), "a candidate is left out")
    cases = tuple(graph.event(names, world) for world in Slice(graph, ()).worlds(names))
    scores = tuple(Score(str(case), (known[Prob(all_of(case, asked.given))],)) for case in cases)
    require(claim.scores == scores, "a score is not its premise")
    return cases, [score.working[0].value() for score in scores]


@rule("maximise")
def _maximise(step: Step, ledger: Ledger) -> None:
    """Each listed case has the greatest joint probability, and so many cases have it."""
    claim, sums = _explanation(step), Sums(ledger)
    asked, graph = shaped(claim.subject, LikeliestValues), sums.graph
    names = asked.variables_in(graph)
    require(graph.is_numeric and sums.plan.evidence == requirements(asked.given), "the evidence is other")
    require(sorted(names) == sorted(stage.variable for stage in sums.plan.stages), "the variables are others")
    require(not sums.plan.kept, "a variable is not maximised over")
    weight, ties = _greatest(sums)
    greatest = graph.probability(weight, sums.names)
    require(greatest > 0 and claim.ties == ties, "the number of ties is wrong")
    require(len(set(claim.winners)) == len(claim.cases), "a winner is listed twice")
    require(len(claim.cases) >= min(ties, _TIES_TO_LIST), "a winner is left out")
    require(claim.winners == tuple(score.name for score in claim.scores), "the winners are not those scored")
    for case, score in zip(claim.cases, claim.scores, strict=True):
        chosen = Slice(graph, (*requirements(case), *sums.plan.evidence))
        joint = graph.probability(1, ())
        for name in sums.names:
            joint *= graph.entry(name, chosen.fixed).value()
        require(case == graph.event(names, chosen.fixed) and joint == greatest, "a case is not the most probable")
        require(len(score.working) == 1 and same(score.working[0].value(), greatest), "a score is wrong")


def _explanation(step: Step) -> Explanation:
    claim = shaped(step.claim, Explanation)
    require(claim.heading is None, "it has a heading")
    require([score.name for score in claim.scores] == list(map(str, claim.cases)), "the names are not the cases'")
    return claim


def _greatest(sums: Sums) -> tuple[int, int]:
    """Beside each factor goes one that counts the ways in which its maxima are reached."""
    import numpy

    live = dict(enumerate(map(sums.slice.weights, sums.names)))
    ways = {index: numpy.ones(array.shape, dtype=object) for index, array in live.items()}

    def multiplied(arrays: dict[int, Array], factors: Sequence[int], scope: Sequence[str]) -> Array:
        return contracted([(arrays.pop(factor), sums.scopes[factor]) for factor in factors], scope)

    for index, stage in enumerate(sums.plan.stages, len(sums.names)):
        joint, counts = (multiplied(arrays, stage.inputs, (*stage.scope, stage.variable)) for arrays in (live, ways))
        greatest = joint.max(axis=-1, keepdims=True)
        live[index] = greatest[..., 0]
        ways[index] = numpy.where(joint == greatest, counts, 0).sum(axis=-1, keepdims=True)[..., 0]
    return multiplied(live, sums.leftovers, ()).item(), multiplied(ways, sums.leftovers, ()).item()


@rule("d-separation")
def _d_separation(step: Step, ledger: Ledger) -> None:
    """Given the condition, the joint distribution is a product with one factor for each side."""
    claim, structure = shaped(step.claim, Choice), Tabulation(ledger.facts).structure()
    fact, sides = shaped(claim.subject, Independent), shaped(step.certificate, Separation).sides
    require(claim == Choice(fact, ("yes",)), "this rule only affirms")
    observed = _observed(fact.given, structure)
    side_of = {name: index for index, side in enumerate(sides) for name in side}
    relevant = structure.ancestry(structure.variables(*fact.events, fact.given))
    require(len(side_of) == sum(map(len, sides)) and side_of.keys() <= set(relevant) - observed, "a side is wrong")
    for index, (event, _) in enumerate(zip(fact.events, sides, strict=True)):
        require(all(side_of.get(name) == index for name in structure.variables(event)), "an event is not on its side")
    for name in relevant:
        joined = {side_of.get(member) for member in structure[name].members if member not in observed}
        require(len(joined) <= 1, "a table joins two sides")


@rule("open-path")
def _open_path(step: Step, ledger: Ledger) -> None:
    claim, structure = shaped(step.claim, OpenPath), Tabulation(ledger.facts).structure()
    require(all(type(fact) in (Edge, Variable, IsNetwork) for fact in ledger.facts), "more than edges is known")
    require(all(size > 1 for size in structure.sizes.values()), "a variable is constant")
    path, observed = claim.path, _observed(claim.subject.given, structure)
    ends = [structure.variable(shaped(event, Atom)) for event in claim.subject.events]
    require(path[0] in ends and path[-1] in ends and observed.isdisjoint(ends), "it does not join two of the events")
    require(1 < len(path) == len(set(path)), "it is not a path")
    for first, second in itertools.pairwise(path):
        require(first in structure[second].parents or second in structure[first].parents, "an edge is missing")
    informed = structure.ancestry(observed)
    for before, name, after in zip(path, path[1:], path[2:], strict=False):
        collider = {before, after} <= set(structure[name].parents)
        require(name in informed if collider else name not in observed, "the path is blocked")


def _observed(given: Event | None, structure: Structure) -> set[str]:
    require(all(map(structure.is_observation, conjuncts(given))), "the condition does not fix its variables")
    return set(structure.variables(given))
