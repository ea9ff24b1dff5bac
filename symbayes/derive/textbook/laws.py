"""The instances of each law that have a given probability on their left.

To add a law: yield it here, check it in symbayes.kernel.laws, and name it in symbayes/render/wording.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symbayes.derive.textbook.quantities import Quantities, pushed_in
from symbayes.model.events import Event, Not, all_of, any_of, atoms, conjuncts, disjuncts, negate
from symbayes.model.facts import Fact, Independent
from symbayes.model.space import Logic

_MOST_PARTS_TO_SPLIT = 6
_MOST_PARTS_TO_PERMUTE = 4

Product = tuple[int, ...]
"""Numbers of quantities. ~n stands for 1 minus quantity n, and no factors for 1."""


@dataclass(frozen=True, eq=False)
class Law:
    """left = (the sum of the terms, each with its sign) / divisor."""

    rule: str
    left: int
    terms: tuple[Product, ...]
    signs: tuple[int, ...] = ()
    divisor: int | None = None
    witness: int | None = None
    """A quantity that is not in the law but has to be above 0 for its left side to be defined."""
    fact: Fact | None = None
    only_for: int | None = None
    """The one quantity that it may be solved for, if not for any."""

    @property
    def quantities(self) -> set[int]:
        factors = {max(factor, ~factor) for term in self.terms for factor in term}
        return factors | {number for number in (self.left, self.divisor, self.witness) if number is not None}

    def signed_terms(self) -> Iterator[tuple[int, Product]]:
        return zip(self.signs or itertools.repeat(1), self.terms, strict=False)


class LawFinder:
    def __init__(
        self,
        quantities: Quantities,
        logic: Logic,
        partitions: Sequence[tuple[Event, ...]],
        independences: Sequence[Independent],
    ) -> None:
        self._quantities, self._number, self._mask = quantities, quantities.number, quantities.mask
        self._logic, self._partitions, self._independences = logic, partitions, independences
        self._partition_of = {case: cases for cases in reversed(partitions) for case in cases}
        self._summed: set[tuple[int, int]] = set()

    def about(self, left: int) -> Iterator[Law]:
        """In the order that a teacher prefers them, which breaks ties."""
        inside, condition = self._quantities.shares[left]
        prob = self._quantities.spellings[left]
        event, given = pushed_in(prob.event), prob.given and pushed_in(prob.given)
        if not condition:
            return
        if inside in (0, condition):
            rule, terms = ("certain", ((),)) if inside else ("impossible", ())
            yield Law(rule, left, terms, witness=self._witness(given), only_for=left)
            return
        yield from self._unions(left, disjuncts(event), given)
        yield from self._complements(left, prob.event, given)
        yield from self._by_independence(left)
        yield from self._quotients(left, event, given)
        yield from self._products(left, conjuncts(event), given)
        yield from self._by_cases(left, event, given)

    def _witness(self, given: Event | None) -> int | None:
        return None if given is None or self._mask(given) == self._mask(None) else self._number(given, None)

    def _complements(self, left: int, event: Event, given: Event | None) -> Iterator[Law]:
        cases = self._partition_of.get(event, ())
        others = [case for case in cases if case != event] if len(cases) == 2 else [pushed_in(negate(event))]
        yield Law("complement", left, ((), (self._number(others[0], given),)), (1, -1))
        if len(cases) > 2 and (key := (id(cases), self._mask(given))) not in self._summed:
            self._summed.add(key)
            possible = [case for case in cases if case != event and self._mask(case) & self._mask(given)]
            rest = [(self._number(case, given),) for case in possible]
            yield Law("complement", left, ((), *rest), (1, *[-1] * len(rest)))

    def _quotients(self, left: int, event: Event, given: Event | None) -> Iterator[Law]:
        parts = conjuncts(given)
        splits: list[tuple[Event, Event | None]] = [] if given is None else [(given, None)]
        for evidence, background in [*splits, *_splits(parts)]:
            divisor = self._number(evidence, background)
            update = (self._number(evidence, all_of(event, background)), self._number(event, background))
            yield Law("bayes", left, (update,), divisor=divisor, only_for=left)
            joint = self._number(all_of(event, evidence), background)
            yield Law("conditional", left, ((joint,),), divisor=divisor, only_for=left)

    def _products(self, left: int, parts: tuple[Event, ...], given: Event | None) -> Iterator[Law]:
        for first, second in _splits(parts):
            yield Law("product", left, ((self._number(first, all_of(second, given)), self._number(second, given)),))
        if len(parts) > 2:
            few = len(parts) <= _MOST_PARTS_TO_PERMUTE
            for order in itertools.permutations(parts) if few else (parts, parts[::-1]):
                conditions = [given, *(all_of(*order[:count], given) for count in range(1, len(order)))]
                yield Law("chain", left, (tuple(map(self._number, order, conditions)),), only_for=left)

    def _unions(self, left: int, parts: tuple[Event, ...], given: Event | None) -> Iterator[Law]:
        masks = [self._mask(part) & self._mask(given) for part in parts]
        if len(parts) > 1 and all(masks) and sum(masks) == self._quantities.shares[left][0]:
            yield Law("exclusive", left, tuple((self._number(part, given),) for part in parts))
        elif len(parts) > 1:
            for events in dict.fromkeys([parts[:3] if len(parts) == 3 else (), (any_of(*parts[:-1]), parts[-1])]):
                subsets = [s for size in range(len(events)) for s in itertools.combinations(events, size + 1)]
                terms = tuple((self._number(all_of(*subset), given),) for subset in subsets)
                if terms:
                    yield Law("addition", left, terms, tuple(1 if len(subset) % 2 else -1 for subset in subsets))

    def _by_cases(self, left: int, event: Event, given: Event | None) -> Iterator[Law]:
        inside, condition = self._quantities.shares[left]
        settled = {id(self._partition_of.get(part)) for part in conjuncts(all_of(event, given))}
        for partition in self._partitions:
            cases = [] if id(partition) in settled else [case for case in partition if self._mask(case) & inside]
            if len(cases) < 2:
                continue
            if all(self._mask(case) & condition & ~inside for case in cases):
                terms = tuple((self._number(event, all_of(c, given)), self._number(c, given)) for c in cases)
                yield Law("total-probability", left, terms)
                if len(partition) == 2:
                    weight = terms[0][1]
                    yield Law("total-probability", left, (terms[0], (terms[1][0], ~weight)), only_for=weight)
            yield Law("joint-sum", left, tuple((self._number(all_of(event, case), given),) for case in cases))

    def _by_independence(self, left: int) -> Iterator[Law]:
        given = conjuncts(self._quantities.spellings[left].given)
        for fact in self._independences:
            for condition in self._logic.conditions(fact):
                extra = [part for part in given if part not in conjuncts(condition)]
                if len(extra) + len(conjuncts(condition)) != len(given):
                    continue
                if extra:
                    yield from self._without_condition(left, fact, condition, extra)
                else:
                    yield from self._factorised(left, fact, condition)

    def _without_condition(self, left: int, fact: Independent, kept: Event | None, extra: list[Event]) -> Iterator[Law]:
        prob = self._quantities.spellings[left]
        simpler = self._number(prob.event, kept)
        if self._are_independent(fact, (simpler,), kept, extra):
            yield Law("independence", left, ((simpler,),), witness=self._witness(prob.given), fact=fact, only_for=left)
            yield Law("independence", left, ((simpler,),), fact=fact, only_for=simpler)

    def _factorised(self, left: int, fact: Independent, given: Event | None) -> Iterator[Law]:
        groups = self._unrelated_groups(fact, conjuncts(pushed_in(self._quantities.spellings[left].event)))
        factors = tuple(self._number(group, given) for group in groups)
        if self._are_independent(fact, factors, given, []):
            yield Law("independence", left, (factors,), fact=fact)
        if all(isinstance(group, Not) for group in groups):
            # "None of them" is written at once as (1 - P(A)) (1 - P(B)).
            opposites = tuple(self._number(negate(group), given) for group in groups)
            if self._are_independent(fact, opposites, given, []):
                yield Law("independence", left, (tuple(~number for number in opposites),), fact=fact)

    def _unrelated_groups(self, fact: Independent, parts: tuple[Event, ...]) -> list[Event]:
        groups: list[tuple[frozenset[int], Event]] = []
        for part in parts:
            sides = self._logic.sides(fact, part)
            if sides is None:
                return []
            for related in [group for group in groups if group[0] & sides]:
                groups.remove(related)
                sides, part = sides | related[0], all_of(related[1], part)
            groups.append((sides, part))
        return [event for _, event in groups]

    def _are_independent(self, fact: Independent, factors: Product, given: Event | None, extra: list[Event]) -> bool:
        """Whether the factors, as they will be spelled, and the extra condition are about different sides."""
        spelled = [self._quantities.spellings[factor] for factor in factors]
        events = [prob.event for prob in spelled] + ([all_of(*extra)] if extra else [])
        sides = [self._logic.sides(fact, event) for event in events]
        used = [side for group in sides for side in group or ()]
        same_condition = all(set(conjuncts(prob.given)) == set(conjuncts(given)) for prob in spelled)
        return same_condition and len(events) > 1 and None not in sides and len(used) == len(set(used))


def two_way_splits(events: Sequence[Event]) -> Iterator[tuple[Event, Event]]:
    """An event and its complement, for each of these and each atom in them."""
    for event in dict.fromkeys([*events, *(atom for whole in events for atom in atoms(whole))]):
        if not isinstance(event, Not):
            yield event, negate(event)


def _splits(parts: tuple[Event, ...]) -> list[tuple[Event, Event]]:
    """Each part against all the others, both ways round."""
    if not 2 <= len(parts) <= _MOST_PARTS_TO_SPLIT:
        return []
    pairs = [(part, all_of(*parts[:index], *parts[index + 1 :])) for index, part in enumerate(parts)]
    return list(dict.fromkeys([*pairs, *((rest, part) for part, rest in pairs)]))
