"""The faulty rules: for a probability, each formula that a student with a named misconception would write for it."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbayes.model.events import And, Event, Not, Or, all_of, atoms, negate
from symbayes.model.terms import ONE, ZERO, Div, Prob, Term, integer, minus, product, total

Cases = tuple[Event, ...]
_MOST_CASES_TO_DROP_FROM = 6


class Fault(NamedTuple):
    mistake: str
    wanted: Prob
    formula: Term


def faults_for(wanted: Prob, partitions: Sequence[Cases]) -> Iterator[Fault]:
    """`partitions` are the ways to split the problem into cases: an event and its opposite, or a variable's values."""
    rules = (_conditional, _conjunction, _disjunction, _negated_compound, _total)
    for rule in rules:
        for mistake, formula in rule(wanted.event, wanted.given, partitions):
            yield Fault(mistake, wanted, formula)


Rule = Iterator[tuple[str, Term]]


def _conditional(event: Event, given: Event | None, partitions: Sequence[Cases]) -> Rule:
    if given is None:
        return
    joint = Prob(all_of(event, given))
    yield "inverse-conditional", Prob(given, event)
    for other in _alternatives(given, partitions):
        yield "inverse-conditional", Div(joint, Prob(other))
        yield "wrong-complement", minus(ONE, Prob(event, other))
    yield "wrong-complement", minus(ONE, Prob(negate(event), negate(given)))
    for cases in _containing(event, partitions):
        yield "base-rate-neglect", Div(Prob(given, event), total(Prob(given, case) for case in cases))
    yield "missing-normaliser", product((Prob(given, event), Prob(event)))
    yield "joint-for-conditional", joint
    yield "assumed-independence", Prob(event)


def _conjunction(event: Event, given: Event | None, _: Sequence[Cases]) -> Rule:
    if not isinstance(event, And):
        return
    if len(event.events) == 2:
        for first, second in itertools.permutations(event.events):
            yield "joint-for-conditional", Prob(first, all_of(second, given))
    yield "assumed-independence", product(Prob(part, given) for part in event.events)
    yield "assumed-disjoint", ZERO
    opposites = tuple(map(negate, event.events))
    yield "wrong-complement", minus(ONE, Prob(And(opposites), given))
    for index, opposite in enumerate(opposites):
        one_denied = (*event.events[:index], opposite, *event.events[index + 1 :])
        yield "wrong-complement", minus(ONE, Prob(And(one_denied), given))
    if all(isinstance(part, Not) for part in event.events):
        yield "assumed-disjoint", minus(ONE, *(Prob(part, given) for part in opposites))
        yield "wrong-complement", Prob(Or(event.events), given)


def _disjunction(event: Event, given: Event | None, _: Sequence[Cases]) -> Rule:
    if isinstance(event, Or):
        yield "assumed-disjoint", total(Prob(part, given) for part in event.events)
        yield "wrong-complement", minus(ONE, Prob(Or(tuple(map(negate, event.events))), given))
        yield "wrong-complement", minus(ONE, Prob(And(event.events), given))


def _negated_compound(event: Event, given: Event | None, _: Sequence[Cases]) -> Rule:
    if isinstance(event, Not) and isinstance(event.event, And | Or):
        yield "wrong-complement", Prob(type(event.event)(tuple(map(negate, event.event.events))), given)


def _total(event: Event, given: Event | None, partitions: Sequence[Cases]) -> Rule:
    for cases in partitions:
        if any(atom in atoms(case) for case in cases for atom in atoms(event) + atoms(given)):
            continue
        for case in cases:
            yield "assumed-disjoint", minus(Prob(Or((case, event)), given), Prob(case, given))
        likelihoods = [Prob(event, all_of(case, given)) for case in cases]
        yield "unweighted-total", total(likelihoods)
        yield "unweighted-total", Div(total(likelihoods), integer(len(cases)))
        terms = [product((likelihood, Prob(case, given))) for likelihood, case in zip(likelihoods, cases, strict=True)]
        sizes = range(1, len(cases)) if len(cases) <= _MOST_CASES_TO_DROP_FROM else (len(cases) - 1,)
        for size in reversed(sizes):
            yield from (("dropped-case", total(kept)) for kept in itertools.combinations(terms, size))


def _containing(event: Event, partitions: Sequence[Cases]) -> list[Cases]:
    return [cases for cases in partitions if event in cases] or [(event, negate(event))]


def _alternatives(event: Event, partitions: Sequence[Cases]) -> list[Event]:
    return [case for cases in _containing(event, partitions) for case in cases if case != event]
