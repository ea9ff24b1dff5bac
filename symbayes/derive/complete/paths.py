"""Any formula in independent events, as a sum of products: far shorter than an argument by cells."""

import itertools
from collections.abc import Sequence

from symbayes.derive.linear.regions import conjunctions
from symbayes.derive.linear.rows import Translator
from symbayes.derive.textbook import Prover
from symbayes.derive.textbook.writing import Writer
from symbayes.model.events import all_of, atoms, disjuncts, negate
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.space import Logic
from symbayes.model.steps import Step
from symbayes.model.terms import Prob, Term, total

MOST_PATHS = 64


def by_paths(term: Term, facts: Sequence[Fact], lemmas: Sequence[Step], decimals: bool) -> tuple[Step, ...] | None:
    logic = Logic(facts)
    independent = [fact for fact in facts if isinstance(fact, Independent) and fact.given is None]
    probs = list(term.find(Prob))
    used = [atom for prob in probs for event in (prob.event, prob.given) for atom in atoms(event)]
    if not used or not any(all(logic.sides(fact, atom) for atom in used) for fact in independent):
        return None
    steps = list(lemmas)
    wanted = (event for prob in probs for event in (all_of(prob.event, prob.given), prob.given) if event is not None)
    for event in dict.fromkeys(wanted):
        prover = Prover(facts, decimals, steps)
        found = prover.prove(Prob(event))
        for side in (event, negate(event)):
            found = found or _summed(
                Prob(side), prover, Translator(logic.space([event])), Writer(tuple(facts), decimals)
            )
        if not found:
            return None
        steps += found
    return Prover(facts, decimals, steps).prove(term)


def _summed(prob: Prob, prover: Prover, translator: Translator, writer: Writer) -> tuple[Step, ...] | None:
    paths = list(itertools.islice(conjunctions(translator, translator.mask(prob.event)), MOST_PATHS + 1))
    if not 1 < len(paths) <= MOST_PATHS:
        return None
    steps: list[Step] = []
    premises: list[Fact] = []
    for path in paths:
        found = prover.prove(Prob(path))
        if not found:
            return None
        steps += found
        premises.append(found[-1].claim.conclusions[-1])
    of_a_union = set(map(translator.mask, disjuncts(prob.event))) == set(map(translator.mask, paths))
    law = Relation(prob, total(map(Prob, paths)))
    return (*dict.fromkeys(steps), writer.solved("exclusive" if of_a_union else "joint-sum", law, tuple(premises)))
