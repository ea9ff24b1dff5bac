"""Finds the faulty rule of probability that a false link follows."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from sympy import Expr

from symbayes.mark.catalogue import World
from symbayes.mark.faults import Fault
from symbayes.mark.memory import Memory
from symbayes.mark.naming.mending import Diagnosis, FalseLink, named
from symbayes.mark.naming.slips import has_sure_typo
from symbayes.mark.numbers import evaluate, is_number, leaves, numeral, parts, rounds_to, sample
from symbayes.model.events import negate
from symbayes.model.terms import Add, Div, Mul, Neg, Num, Prob, Quantity, Sym, Term

_MOST_MEANINGS = 400


def misconception(link: FalseLink, as_written: bool = True) -> Diagnosis | None:
    """The largest part that is a faulty rule's formula for some probability, and is the only thing wrong."""
    catalogue, wanted = link.memory.catalogue, _spoken_of(link)
    everything = list(dict.fromkeys([*wanted, *catalogue.probabilities])) if catalogue.is_small else wanted
    cases = [Prob(case) for cases in catalogue.partitions for case in cases] if catalogue.has_few_cases else []
    world, typo = World(catalogue.logic, [*everything, *cases]), has_sure_typo(link)
    for part, place in link.places():
        whole = part is link.written
        # Different mistakes give the same number, so a bare result is never named by its value alone.
        if is_number(part) and (typo or (whole and not as_written and not _is_unreduced(part))):
            continue
        giving = list(_faults_giving(part, wanted if whole else everything, link.memory))
        mending = {one for one in {fault.wanted for fault in giving} if link.is_true_at(place, one)}
        faults = [fault for fault in giving if fault.wanted in mending]
        if as_written and faults:
            meanings = _meanings(part, world, link.memory, whole)
            faults = [fault for fault in faults if fault.formula.value(world.value) in meanings]
        if faults:
            fault = _the_one(faults, part, wanted)
            return fault and named(fault.mistake, wanted=fault.wanted, faulty=fault.formula)
    return None


def misconception_in_numbers(link: FalseLink) -> Diagnosis | None:
    """Part of the faulty formula was worked out unseen, as the 0.21 of 0.6 + 0.35 - 0.21 was."""
    return misconception(link, as_written=False) if link.written.is_closed else None


def bad_complement(link: FalseLink) -> Diagnosis | None:
    match link.written:
        case Add((Num("1"), Neg(Prob()))) if isinstance(link.source, Prob):
            return named("wrong-complement", wanted=link.source, faulty=link.written)
    return None


def _spoken_of(link: FalseLink) -> list[Prob]:
    found = [one for side in (link.head, link.before, link.written) for one in side.find(Prob)]
    givens = link.memory.key.given_values.get(link.head.value(), ()) if is_number(link.head) else ()
    return list(dict.fromkeys([*found, *(one for one in givens if isinstance(one, Prob))]))


def _faults_giving(part: Term, candidates: list[Prob], memory: Memory) -> Iterator[Fault]:
    values, number = {sample(value) for value in memory.values(part)}, numeral(part)
    for wanted in candidates:
        for value, fault in memory.catalogue.faults(wanted, part.find(Prob)):
            close = number and len(number.text) > 3 and value is not None and rounds_to(value, part.value(), number)
            if value in values or close or (not values and _alike(fault.formula, part)):
                yield fault


def _meanings(term: Term, world: World, memory: Memory, whole: bool = False) -> set[Expr]:
    """The formulas that the term may be, with each number taken for a probability that has that value."""
    if isinstance(term, Quantity):
        return {world.value(term)}
    found = {term.value()} if isinstance(term, Num) and term.text.isdigit() else set()
    if term.is_closed and memory.catalogue.is_small and (is_number(term) or isinstance(term, Sym) or not whole):
        equals = (one for value in memory.values(term) for one in memory.catalogue.by_value.get(sample(value), ()))
        found |= {world.value(one) for one in equals if not whole or _is_at_hand(one, memory)}
    if parts(term) and not (whole and is_number(term)):
        choices = itertools.product(*(_meanings(part, world, memory) for part in parts(term)))
        for values in itertools.islice(choices, _MOST_MEANINGS):
            with suppress(ArithmeticError):
                found.add(_with_operands(term, values))
    return found


def _with_operands(term: Term, values: tuple[Expr, ...]) -> Expr:
    chosen = dict(zip(map(id, parts(term)), values, strict=True))
    return evaluate(term, lambda part: chosen.get(id(part)))


def _is_at_hand(probability: Prob, memory: Memory) -> bool:
    """A bare number says which formula was meant only if it is a given, its opposite, or an earlier result."""
    opposite = Prob(negate(probability.event), probability.given)
    known = (*memory.key.givens, *memory.worked_out)
    return any(memory.catalogue.same(one, other) for one in known for other in (probability, opposite))


def _the_one(faults: list[Fault], part: Term, wanted: list[Prob]) -> Fault | None:
    # Likelihood times prior is the joint probability, so only the way that it is written tells these two apart.
    unlike = "joint-for-conditional" if isinstance(part, Mul) else "missing-normaliser"
    if {"joint-for-conditional", "missing-normaliser"} <= {fault.mistake for fault in faults}:
        faults = [fault for fault in faults if fault.mistake != unlike]
    faults = [fault for fault in faults if any(fault.formula.find(Neg)) == any(part.find(Neg))] or faults
    faults = [fault for fault in faults if fault.wanted in wanted] or faults
    return faults[0] if len({fault.mistake for fault in faults}) == 1 else None


def _alike(first: Term, second: Term) -> bool:
    return type(first) is type(second) and set(leaves(first)) == set(leaves(second))


def _is_unreduced(number: Term) -> bool:
    """95/105 still shows how it was got."""
    return isinstance(number, Div) and number.value().q != number.bottom.value()
