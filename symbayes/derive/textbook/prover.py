"""Joins the search and the writing: from facts and a wanted term to steps."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from sympy import Expr

from symbayes.derive.ordering import after_its_proofs
from symbayes.derive.textbook.laws import LawFinder, two_way_splits
from symbayes.derive.textbook.quantities import Quantities
from symbayes.derive.textbook.search import find_route
from symbayes.derive.textbook.writing import Writer
from symbayes.errors import SymbayesError
from symbayes.model.algebra import sample_point
from symbayes.model.events import Event, atoms
from symbayes.model.facts import Fact, Independent, Partition, Relation, Variable
from symbayes.model.reals import vanishes
from symbayes.model.space import Logic, Space
from symbayes.model.steps import Equation, Equations, Step
from symbayes.model.terms import ONE, Div, Prob, Quantity, Sym, Term, integer
from symbayes.model.values import filled, gives_value, stated_values

_MARGIN = 1e-9
_SEARCH_BUDGET = 12_000
_BUDGET_PER_FACT = 8
_CELLS_AT_FULL_BUDGET = 2**14
_MOST_TWO_WAY_SPLITS = 12


class Prover:
    """Takes the facts to be consistent. The conclusions of `lemmas` count as facts, and their steps come along."""

    def __init__(self, facts: Iterable[Fact], decimals: bool = True, lemmas: Iterable[Step] = ()) -> None:
        self._facts = tuple(facts)
        self._logic = Logic(self._facts)
        self._writer = Writer(self._facts, decimals)
        self._partitions = [fact.events for fact in self._facts if isinstance(fact, Partition | Variable)]
        self._known: dict[Term, Relation] = {}
        self._proofs: dict[Fact, Step] = {}
        self._relations: list[Relation] = []
        self._related = False
        for fact in self._facts:
            self._note(fact)
        for lemma in itertools.chain(lemmas, self._equal_shares()):
            self._learn(lemma)

    def prove(self, term: Term) -> tuple[Step, ...] | None:
        """Steps whose last gives the term's value, or None if the laws do not reach it."""
        if not self._related:
            self._related = True
            self._use_relations()
        result = self._value_of(term) if isinstance(term, Quantity) else None
        if result is None:
            last = None if isinstance(term, Quantity) else self._substituted(term)
        elif (last := self._proofs.get(result)) is None or last.claim.conclusions[-1] != result:
            last = self._writer.solved("given", result, (result,))
        return None if last is None else tuple(dict.fromkeys(after_its_proofs(last, self._proofs.get)))

    def _note(self, fact: Fact) -> None:
        if isinstance(fact, Relation) and gives_value(fact):
            self._known.setdefault(fact.left, fact)
        elif isinstance(fact, Relation) and fact.comparison == "=":
            self._relations.append(fact)

    def _learn(self, step: Step) -> None:
        for conclusion in step.claim.conclusions:
            if conclusion not in step.premises:
                self._proofs.setdefault(conclusion, step)
            if isinstance(conclusion, Relation) and gives_value(conclusion):
                self._known[conclusion.left] = conclusion
            else:
                self._note(conclusion)

    def _equal_shares(self) -> Iterator[Step]:
        following = {relation.left: relation.right for relation in self._relations}
        partitions = {frozenset(map(Prob, cases)) for cases in self._partitions} if following else set()
        later = set(following.values())
        for first in [case for case in following if case not in later]:
            chain = [first]
            while (case := following.get(chain[-1])) and len(chain) <= len(following):
                chain.append(case)
            if len(set(chain)) == len(chain) and frozenset(chain) in partitions:
                lines = tuple(Relation(case, Div(ONE, integer(len(chain)))) for case in chain)
                yield Step("equally-likely", Equations(lines), tuple(map(Relation, chain, chain[1:])))

    def _use_relations(self) -> None:
        """Solve each stated relation, such as P(A) = 2 P(B), once all but one of its quantities are known."""
        pending = list(self._relations)
        for derive in (False, True):
            while solved := [relation for relation in pending if self._use_relation(relation, derive)]:
                pending = [relation for relation in pending if relation not in solved]

    def _use_relation(self, relation: Relation, derive: bool) -> bool:
        quantities = dict.fromkeys(relation.find(Quantity))
        results = [self._value_of(quantity) if derive else self._known.get(quantity) for quantity in quantities]
        if results.count(None) == 1:
            try:
                self._learn(self._writer.solved("rearrange", relation, (relation, *filter(None, results))))
            except ArithmeticError:
                return False
        return results.count(None) <= 1

    def _substituted(self, term: Term) -> Step | None:
        results = [self._value_of(quantity) for quantity in dict.fromkeys(term.find(Quantity))]
        if None in results:
            return None
        results += [self._known.get(symbol) for symbol in dict.fromkeys(term.find(Sym))]
        premises = tuple(filter(None, results))
        with_numbers = filled(term, stated_values(premises))
        if with_numbers == term and term.value().free_symbols:
            return None
        try:
            return Step("substitute", Equation.chain(term, with_numbers, self._writer.result(with_numbers)), premises)
        except ArithmeticError:
            return None

    def _value_of(self, quantity: Quantity) -> Relation | None:
        if quantity not in self._known and isinstance(quantity, Prob):
            self._search(quantity)
        return self._known.get(quantity)

    def _search(self, goal: Prob) -> None:
        known = self._connected_to(goal)
        events = [event for prob in (goal, *known) for event in (prob.event, prob.given) if event is not None]
        axes = {self._logic.axis(atom) for event in events for atom in atoms(event)}
        partitions = [cases for cases in self._partitions if self._logic.axis(atoms(cases[0])[0]) in axes]
        independences = [fact for fact in self._facts if isinstance(fact, Independent)]
        try:
            space = self._logic.space(itertools.chain(events, *partitions))
        except SymbayesError:
            return
        quantities = Quantities(space)
        results: dict[int, Relation] = {}
        for prob in known:
            results.setdefault(quantities.number(prob.event, prob.given, as_typed=True), self._known[prob])
        target = quantities.number(goal.event, goal.given, as_typed=True)
        if target in results:
            self._learn(self._writer.solved("same-event", Relation(goal, results[target].left), (results[target],)))
            return
        conditions = [prob.given for prob in known if prob.given is not None]
        partitions += _new_splits(space, partitions, [*conditions, *(atom for e in events for atom in atoms(e))])
        finder = LawFinder(quantities, self._logic, partitions, independences)
        budget = _SEARCH_BUDGET * _CELLS_AT_FULL_BUDGET // max(space.size, _CELLS_AT_FULL_BUDGET)
        route = find_route(finder, _samples(results), target, budget + 500 + _BUDGET_PER_FACT * len(known))
        for move in route or ():
            for step in self._writer.steps(move, quantities, results):
                self._learn(step)
            results[move.unknown] = self._known[quantities.spellings[move.unknown]]

    def _connected_to(self, goal: Prob) -> list[Prob]:
        """The known probabilities that share an event with the goal, directly or through each other."""
        probs = [prob for prob in self._known if isinstance(prob, Prob)]
        axes = {prob: self._logic.related_axes((prob.event, prob.given)) for prob in (goal, *probs)}
        members = defaultdict(list)
        for prob in probs:
            for axis in axes[prob]:
                members[axis].append(prob)
        reached, pending = set(), list(axes[goal])
        while pending:
            for prob in members.pop(pending.pop(), ()):
                reached.add(prob)
                pending += axes[prob]
        return [prob for prob in probs if prob in reached]


def _new_splits(space: Space, partitions: list[tuple[Event, ...]], events: list[Event]) -> list[tuple[Event, ...]]:
    """Two-way splits, other than those that only restate a declared partition or single out one of its cases."""
    taken = {space.mask(case) for cases in partitions for case in cases}
    splits: list[tuple[Event, ...]] = []
    for split in two_way_splits(events):
        masks = set(map(space.mask, split))
        if masks.isdisjoint(taken) or (sum(map(len, partitions)) <= _MOST_TWO_WAY_SPLITS and not masks <= taken):
            taken |= masks
            splits.append(split)
    return splits[:_MOST_TWO_WAY_SPLITS]


def _samples(results: dict[int, Relation]) -> dict[int, Fraction]:
    values = {number: result.right.value() for number, result in results.items()}
    point = sample_point(*values.values())
    return {number: _as_fraction(value.xreplace(point)) for number, value in values.items()}


def _as_fraction(sample: Expr) -> Fraction:
    """Nothing is rounded to 0 or 1, which would let a case be dropped."""
    if sample.is_Rational:
        return Fraction(int(sample.p), int(sample.q))
    if vanishes(sample) or vanishes(sample - 1):
        return Fraction(not vanishes(sample))
    size = abs(complex(sample))
    return Fraction(1, 2) if math.isnan(size) else Fraction(min(max(size, _MARGIN), 1 - _MARGIN))
