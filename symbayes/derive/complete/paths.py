"""Any formula in independent events, as a sum of products: far shorter than an argument by cells."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

from symbayes.derive.linear.regions import conjunctions
from symbayes.derive.linear.rows import Translator
from symbayes.derive.textbook import Prover
from symbayes.derive.textbook.writing import Writer
from symbayes.model.events import And, Event, Not, Or, all_of, atoms, conjuncts, disjuncts, negate
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.space import Logic
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, Prob, Term, minus, product, total

MOST_PATHS = 256


def by_paths(term: Term, facts: Sequence[Fact], lemmas: Sequence[Step], decimals: bool) -> tuple[Step, ...] | None:
    independences = [fact for fact in facts if isinstance(fact, Independent) and fact.given is None]
    parts = (event for prob in term.find(Prob) for event in (all_of(prob.event, prob.given), prob.given))
    events = list(dict.fromkeys(filter(None, parts))) if independences else []
    if all(len(atoms(event)) == 1 for event in events):
        return None
    logic = Logic(facts)
    for fact in independences:
        if all(logic.sides(fact, atom) for event in events for atom in atoms(event)):
            paths = _Paths(fact, logic, Prover(facts, decimals, lemmas), Writer(tuple(facts), decimals))
            try:
                for event in events:
                    paths.add_up(event)
            except LookupError:
                continue
            return Prover(facts, decimals, [*lemmas, *paths.steps]).prove(term)
    return None


class _Paths:
    """Its methods return the result of the last step that they take, and raise LookupError if they lack a value."""

    def __init__(self, fact: Independent, logic: Logic, prover: Prover, writer: Writer) -> None:
        self._fact, self._logic, self._prover, self._writer = fact, logic, prover, writer
        self.steps: list[Step] = []

    def add_up(self, event: Event) -> Fact:
        """By the ways in which it can happen, or if they are fewer by those in which it can fail."""
        translator = Translator(self._logic.space([event]))
        inside, outside = (
            list(itertools.islice(conjunctions(translator, translator.mask(side)), MOST_PATHS + 1))
            for side in (event, negate(event))
        )
        if not 0 < min(len(inside), len(outside)) <= MOST_PATHS:
            raise LookupError(event)
        if len(inside) <= len(outside):
            return self._sum(event, inside, translator)
        opposite = outside[0] if len(outside) == 1 else negate(event)
        rule = "de-morgan" if {type(event), type(opposite)} == {And, Or} else "complement"
        return self._take(rule, event, minus(ONE, Prob(opposite)), self._sum(opposite, outside, translator))

    def _sum(self, event: Event, paths: list[Event], translator: Translator) -> Fact:
        results = [self._multiply(path) for path in paths]
        if len(paths) == 1:
            return results[0] if paths == [event] else self._take("same-event", event, Prob(paths[0]), *results)
        of_a_union = set(map(translator.mask, disjuncts(event))) == set(map(translator.mask, paths))
        return self._take("exclusive" if of_a_union else "joint-sum", event, total(map(Prob, paths)), *results)

    def _multiply(self, path: Event) -> Fact:
        by_side = defaultdict(list)
        for literal in conjuncts(path):
            by_side[self._logic.sides(self._fact, literal)].append(literal)
        events = [all_of(*literals) for literals in by_side.values()]
        if len(events) == 1:
            return self._look_up(path)
        factors = [minus(ONE, Prob(event.event)) if isinstance(event, Not) else Prob(event) for event in events]
        values = [self._look_up(event.event if isinstance(event, Not) else event) for event in events]
        return self._take("independence", path, product(factors), self._fact, *values)

    def _look_up(self, event: Event) -> Fact:
        steps = self._prover.prove(Prob(event))
        if not steps:
            raise LookupError(event)
        self.steps += steps
        return steps[-1].claim.conclusions[-1]

    def _take(self, rule: str, event: Event, formula: Term, *premises: Fact) -> Fact:
        self.steps.append(self._writer.solved(rule, Relation(Prob(event), formula), premises))
        return self.steps[-1].claim.conclusions[-1]
