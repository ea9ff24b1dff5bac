"""The most probable explanation: few candidates are scored one by one, and many by pushing the maxima in."""

import itertools

from symbayes.derive.networks.inference import Inference
from symbayes.derive.networks.planning import plan
from symbayes.errors import SymbayesError
from symbayes.model.cases import ChoiceByCases, constraints
from symbayes.model.comparing import extremes
from symbayes.model.events import all_of
from symbayes.model.facts import Relation
from symbayes.model.graph import Slice, requirements
from symbayes.model.networks import Explanation, LikeliestValues, Maximisation
from symbayes.model.steps import Score, Step
from symbayes.model.terms import ZERO, Prob

FEW_CANDIDATES = 16
MOST_CANDIDATES = 256
MOST_TIES_LISTED = 16


def explain(asked: LikeliestValues, inference: Inference) -> str | None:
    graph = inference.graph
    names = asked.variables_in(graph)
    evidence = requirements(asked.given)
    candidates = graph.cells(names)
    if not names:
        raise SymbayesError("invalid", "The evidence fixes every variable, so nothing is left to explain.")
    if candidates > FEW_CANDIDATES and graph.is_numeric and all(len(graph.variables(part)) == 1 for part in evidence):
        network = Slice(graph, evidence)
        if {*names} == graph.families.keys() - network.fixed.keys() and 0 not in network.sizes.values():
            _maximise(asked, names, network, inference)
            return None
    if candidates > MOST_CANDIDATES:
        cause = f"There are more than {MOST_CANDIDATES} candidates, and each would have to be scored by itself."
        raise SymbayesError("limit", f"{cause}\nName fewer variables: Find the most probable values of A and B.")
    return _score_each(asked, names, inference)


def _score_each(asked: LikeliestValues, names: tuple[str, ...], inference: Inference) -> str | None:
    graph = inference.graph
    cases = tuple(graph.event(names, world) for world in Slice(graph, ()).worlds(names))
    events = [all_of(case, asked.given) for case in cases]
    inference.together(list(dict.fromkeys(events)), asked.given)
    found = [inference.probability(Prob(event)) for event in events]
    values = [result.right.value() for result in found]
    if asked.given is not None and all(value == 0 for value in values):
        inference.possible(asked.given)
    scores = tuple(Score(str(case), (result.right,)) for case, result in zip(cases, found, strict=True))
    if any(value.free_symbols for value in values):
        return _by_cases(ChoiceByCases(asked, (), scores, asked.score), found, inference)
    winners = tuple(scores[index].name for index in extremes(values))
    claim = Explanation(asked, winners, scores, cases=cases, ties=len(winners))
    inference.steps.append(Step("likeliest-case", claim, tuple(found)))
    return None


def _by_cases(blank: ChoiceByCases, found: list[Relation], inference: Inference) -> str | None:
    from symbayes.derive.learning.scoring import by_cases

    facts = (*inference.problem.all_facts, *(fact for step in inference.steps for fact in step.claim.conclusions))
    step = by_cases(blank, facts, inference.graph.has_decimals, least=False, is_map=True)
    if step is None:
        return "The winner depends on the symbols in too many ways to list. Ask for the values of fewer variables."
    # The cases leave out a value of the symbol at which a row's condition is impossible, which a network allows.
    symbols = {symbol for score in blank.scores for symbol in score.working[-1].value().free_symbols}
    demands = constraints(facts, symbols.pop()) if step.rule == "cases-solved" else []
    possible = (Relation(inference.written(v), ZERO, ">") for v, sign in demands if sign == ">" and v.free_symbols)
    conditions = tuple(dict.fromkeys((*step.conditions, *possible)))
    inference.steps.append(Step(f"likeliest-{step.rule}", step.claim, tuple(found), conditions))
    return None


def _maximise(asked: LikeliestValues, names: tuple[str, ...], network: Slice, inference: Inference) -> None:
    from symbayes.derive.networks.arrays import Maximum

    graph, evidence = inference.graph, requirements(asked.given)
    everything = graph.ancestry(graph.families)
    order = Maximisation(evidence, (), plan(network, everything, evidence, ()).stages)
    best = Maximum(network, everything, order)
    if best.weight == 0 and asked.given is not None:
        inference.possible(asked.given)
    inference.factorise(everything)
    cases = tuple(graph.event(names, world) for world in itertools.islice(best.worlds(), MOST_TIES_LISTED))
    value = inference.written(graph.probability(best.weight, everything))
    scores = tuple(Score(str(case), (value,)) for case in cases)
    claim = Explanation(asked, tuple(score.name for score in scores), scores, cases=cases, ties=best.ties)
    inference.steps += Step("push-maxima", order), Step("maximise", claim)
