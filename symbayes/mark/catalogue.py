"""The probabilities that a student is likely to work out in a problem, and the faulty formulas for them."""

import itertools
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from sympy import Expr, Rational

from symbayes.errors import SymbayesError
from symbayes.mark.faults import Cases, Fault, faults_for
from symbayes.mark.key import Key
from symbayes.mark.numbers import rounds_to, sample
from symbayes.model.events import And, Event, Not, Or, atoms, negate
from symbayes.model.space import Logic, cells
from symbayes.model.terms import Num, Prob, Term

_MOST_NUMERALS_REMEMBERED = 5_000
_MOST_CASES = 14
_MOST_CELLS_TO_COMBINE = 8
_MOST_NODES_TO_QUERY = 5


class Catalogue:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.logic = Logic(key.facts)
        self.rounding_to = lru_cache(maxsize=_MOST_NUMERALS_REMEMBERED)(self._rounding_to)
        self._faults: dict[Prob, list[tuple[Expr | None, Fault]]] = {}

    @cached_property
    def partitions(self) -> list[Cases]:
        """Each variable's values, and each other event with its opposite."""
        axes: dict[object, list[Event]] = {}
        for atom in self._atoms:
            axes.setdefault(self.logic.axis(atom), []).append(atom)
        exhaustive = [tuple(cases) for axis, cases in axes.items() if getattr(axis, "exhaustive", False)]
        covered = {case for cases in exhaustive for case in cases}
        return exhaustive + [(atom, Not(atom)) for atom in self._atoms if atom not in covered]

    @cached_property
    def probabilities(self) -> list[Prob]:
        """Those that the problem names, and in a small problem, all that are about one or two events."""
        named = self.key.problem.find(Prob) if self.key.is_general else self.key.givens
        found = [one for one in (*named, *self.key.results) if isinstance(one, Prob)]
        if self.is_small:
            cases = [case for cases in self.partitions for case in cases]
            found += [Prob(event) for event in (*cases, *map(negate, cases))]
            for first, second in self._pairs():
                found += [Prob(first, second), Prob(second, first), Prob(And((first, second)))]
                found += [Prob(Or((first, second)))] * (len(cases) <= _MOST_CASES // 2)
        return list(dict.fromkeys(found))

    @cached_property
    def by_value(self) -> dict[Expr, list[Prob]]:
        """The probabilities, by the `sample` of their values."""
        found: dict[Expr, list[Prob]] = {}
        for probability in self.probabilities:
            if (value := self.sampled(probability)) is not None:
                found.setdefault(value, []).append(probability)
        return found

    @cached_property
    def numbers(self) -> list[Expr]:
        """Every number that right work is likely to pass through."""
        terms = {term for answer in self.key.answers for step in answer.steps for term in step.claim.find(Term)}
        found: dict[Expr, None] = {}
        for term in (*self.key.givens, *self.probabilities, *sorted(terms, key=str)):
            with suppress(ArithmeticError, SymbayesError, NotImplementedError, LookupError):
                wanted = term.is_closed or term in self.key.givens or term in self.probabilities
                if wanted and (value := self.key.value(term)) is not None and not value.free_symbols:
                    found[value] = None
        for answer in self.key.answers:
            scores = [score.working[-1].value() for score in getattr(answer.claim, "scores", ())]
            if scores and all(score.is_Rational for score in scores) and sum(scores):
                found |= dict.fromkeys([sum(scores), *(score / sum(scores) for score in scores)])
        return list(found)

    @cached_property
    def every_probability(self) -> list[Expr] | None:
        """The values that a probability in this problem can have, if they are few enough to list."""
        if (
            not self.is_small
            or len(self.partitions) != 2
            or len(self.partitions[0]) * len(self.partitions[1]) > _MOST_CELLS_TO_COMBINE
        ):
            return None
        joints: list[Expr] = [self.sampled(Prob(And(pair))) for pair in itertools.product(*self.partitions)]
        if any(joint is None for joint in joints) or self.key.vocabulary.symbols:
            return None
        unions = [sum(some) for size in range(len(joints)) for some in itertools.combinations(joints, size + 1)]
        return [*unions, *self.numbers]

    @property
    def is_small(self) -> bool:
        return self.key.is_general and self.has_few_cases

    @property
    def has_few_cases(self) -> bool:
        return sum(map(len, self.partitions)) <= _MOST_CASES

    def faults(self, wanted: Prob, written: Iterable[Prob] = ()) -> list[tuple[Expr | None, Fault]]:
        """Each faulty formula that gives a wrong value here, with the `sample` of that value if it has one."""
        if not self._can_ask_anything:
            return self._wrong(wanted, self.candidates(wanted, written))
        if wanted not in self._faults:
            self._faults[wanted] = self._wrong(wanted, self.candidates(wanted))
        return self._faults[wanted]

    def candidates(self, wanted: Prob, written: Iterable[Prob] = ()) -> Iterator[Fault]:
        """The faulty formulas. Where each new probability is a slow derivation, only those made of ones at hand."""
        found = faults_for(wanted, self.partitions if self.has_few_cases else ())
        if self._can_ask_anything:
            return found
        at_hand = {*self.key.givens, *self.key.results, *written}
        return (fault for fault in found if at_hand.issuperset(fault.formula.find(Prob)))

    def _wrong(self, wanted: Prob, faults: Iterable[Fault]) -> list[tuple[Expr | None, Fault]]:
        truth, valued = self.sampled(wanted), ((self.sampled(fault.formula), fault) for fault in faults)
        return [(value, fault) for value, fault in valued if value is None or value != truth]

    def _rounding_to(self, number: Num) -> list[Expr]:
        return [value for value in self.numbers if rounds_to(value, number.value(), number)]

    def sampled(self, term: Term) -> Expr | None:
        try:
            value = self.key.value(term)
            return None if value is None else sample(value)
        except ArithmeticError:
            return None

    def same(self, first: Term, second: Term) -> bool:
        """Whether two terms are the same quantity, however their events are spelled."""
        if first == second or not (isinstance(first, Prob) and isinstance(second, Prob)):
            return first == second
        space = self.logic.space((first.event, first.given, second.event, second.given))
        conditions = [space.mask(one.given) for one in (first, second)]
        return (
            conditions[0] == conditions[1] and not (space.mask(first.event) ^ space.mask(second.event)) & conditions[0]
        )

    def holds_in_general(self, left: Term, right: Term) -> bool:
        """Whether the two would be equal whatever numbers the problem had. If in doubt, they would."""
        if not self.key.has_only_values:
            return True
        world = World(self.logic, (left, right))
        with suppress(ArithmeticError):
            return bool(left.value(world.value) == right.value(world.value))
        return True

    @cached_property
    def _can_ask_anything(self) -> bool:
        families = {fact.family for fact in self.key.facts} - {""}
        return self.key.is_general or (families == {"networks"} and len(self.partitions) <= _MOST_NODES_TO_QUERY)

    @cached_property
    def _atoms(self) -> list[Event]:
        return [atom for atom in self.key.vocabulary.atoms if atom.variable or atom.name not in self.logic.variables]

    def _pairs(self) -> Iterator[tuple[Event, Event]]:
        for first, second in itertools.combinations(self.partitions, 2):
            yield from itertools.product(first, second)


class World:
    """A distribution with no coincidences in it. Formulas that agree there are the same formula."""

    def __init__(self, logic: Logic, terms: Iterable[Term]) -> None:
        events = [event for term in terms for one in term.find(Prob) for event in (one.event, one.given)]
        self._space = logic.space(dict.fromkeys(atom for event in events for atom in atoms(event)))
        self._atoms = {atom for event in events for atom in atoms(event)}
        if self._space.size > 2**12:
            raise SymbayesError("limit", "There are too many events to compare formulas.")
        chance = random.Random(1)
        self._weights = [chance.randrange(1, 10**9) for _ in range(self._space.size)]

    def value(self, quantity: Term) -> Expr:
        if not isinstance(quantity, Prob):
            raise ArithmeticError("only probabilities have a value here")
        if not self._atoms.issuperset((*atoms(quantity.event), *atoms(quantity.given))):
            raise ArithmeticError("this world lacks one of the events")
        condition = self._space.mask(quantity.given)
        if not condition:
            raise ZeroDivisionError("the condition is impossible")
        return Rational(self._weight(self._space.mask(quantity.event) & condition), self._weight(condition))

    def _weight(self, mask: int) -> int:
        return sum(self._weights[cell] for cell in cells(mask))
