"""The most probable explanation: few candidates are scored one by one, and many by pushing the maxima in."""

import itertools

from symbayes.derive.networks.inference import Inference
from symbayes.derive.networks.planning import plan
from symbayes.errors import SymbayesError
from symbayes.model.comparing import extremes
from symbayes.model.events import all_of
from symbayes.model.graph import Slice, requirements
from symbayes.model.networks import Explanation, LikeliestValues, Maximisation
from symbayes.model.steps import Score, Step
from symbayes.model.terms import Prob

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
    _score_each(asked, names, inference)
    return None


def _score_each(asked: LikeliestValues, names: tuple[str, ...], inference: Inference) -> None:
    graph = inference.graph
    cases = tuple(graph.event(names, world) for world in Slice(graph, ()).worlds(names))
    events = [all_of(case, asked.given) for case in cases]
    inference.together(list(dict.fromkeys(events)), asked.given)
    found = [inference.probability(Prob(event)) for event in events]
    values = [result.right.value() for result in found]
    if asked.given is not None and all(value == 0 for value in values):
        inference.possible(asked.given)
    scores = tuple(Score(str(case), (result.right,)) for case, result in zip(cases, found, strict=True))
    winners = tuple(scores[index].name for index in extremes(values))
    claim = Explanation(asked, winners, scores, cases=cases, ties=len(winners))
    inference.steps.append(Step("likeliest-case", claim, tuple(found)))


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
