"""Checks that a question is open, by evaluating every fact in distributions that give different answers."""

import itertools
import math
from collections.abc import Iterator, Sequence

import sympy
from sympy import Dummy, Expr, S

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.model.events import Atom, Event, all_of, atoms
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Independent, Partition, Relation, Variable
from symbayes.model.learning import (
    DATA,
    IndependentTrials,
    Labelling,
    Length,
    Observed,
    Posterior,
    likelihood_formula,
    tally,
)
from symbayes.model.node import Node
from symbayes.model.reals import SIGNS, sign, vanishes
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.space import Logic, cells
from symbayes.model.steps import Step
from symbayes.model.terms import Prob, Quantity, Sym, Term
from symbayes.model.unknowns import OneOf, values_in
from symbayes.model.verdicts import Bounds, Several, Varies, Witness, Witnesses

_EPSILON = Dummy("epsilon")
_ABOUT_LEARNING = (Observed, IndependentTrials, Length)
"""Facts that hold these bear only on DATA and on code lengths, which are checked where they matter."""


class Distribution:
    """A witness, which has to fit the facts. On the way to a limit, values are functions of a tiny epsilon."""

    def __init__(self, witness: Witness, ledger: Ledger, premises: Sequence[Fact] = ()) -> None:
        self._logic: Logic = ledger.logic
        self._facts = ledger.facts
        self._spaces = [self._logic.space(block.atoms) for block in witness.blocks]
        axes = [self._logic.related_axes(block.atoms) for block in witness.blocks]
        self._block_of = {axis: index for index, own in enumerate(axes) for axis in own}
        require(len(self._block_of) == sum(map(len, axes)), "the blocks share an event")
        require(all(isinstance(atom, Atom) for b in witness.blocks for atom in b.atoms), "an event has its own logic")
        require(not witness.limit or _shape(witness.limit) == _shape(witness), "the limit is of other events")
        self._masses: list[dict[int, Expr]] = [{} for _ in witness.blocks]
        self.symbols: dict[Expr, Expr] = {}
        for part, weight in ((witness, _EPSILON), (witness.limit, 1 - _EPSILON)) if witness.limit else ((witness, 1),):
            self._add(part, weight)
        facts = [fact for fact in (*ledger.facts, *premises) if not any(any(fact.find(k)) for k in _ABOUT_LEARNING)]
        mentioned = {symbol.value(): symbol for fact in (*ledger.facts, *premises) for symbol in fact.find(Sym)}
        require(mentioned.keys() >= self.symbols.keys(), "a symbol is not the problem's")
        for symbol in [symbol for value, symbol in mentioned.items() if value not in self.symbols]:
            self.symbols[symbol.value()] = self._default(symbol, facts)
        require(all(map(self.holds, facts)), "a witness does not fit the facts")

    def _add(self, witness: Witness, weight: Expr) -> None:
        for space, masses, block in zip(self._spaces, self._masses, witness.blocks, strict=True):
            values = [cell.right.value() for cell in block.cells]
            require(vanishes(sympy.Add(*values) - 1) and all(map(self._is_mass, values)), "not a distribution")
            for cell, value in zip(block.cells, values, strict=True):
                event = shaped(cell.left, Prob).event
                require(cell == Relation(Prob(event), cell.right), "it is not the probability of a cell")
                (point,) = cells(space.mask(event))
                masses[point] = masses.get(point, S.Zero) + weight * value
        for stated in witness.symbols:
            symbol, value = shaped(stated.left, Sym).value(), stated.right.value()
            require(stated.comparison == "=" and value.is_number, "a symbol has no number")
            self.symbols[symbol] = self.symbols.get(symbol, S.Zero) + weight * value

    def value(self, term: Term) -> Expr:
        """ArithmeticError if the term is not defined here."""
        value = term.value(self._probability).xreplace(self.symbols)
        require(not value.has(S.NaN, S.ComplexInfinity), "a term has no value")
        return value

    def holds(self, fact: Fact) -> bool:
        if isinstance(fact, Relation):
            return self._sign(self.value(fact.left) - self.value(fact.right)) in SIGNS[fact.comparison]
        if isinstance(fact, Independent):
            return all(self._are_independent(case) for part in self._within_blocks(fact) for case in part)
        if isinstance(fact, OneOf):
            return any(self.holds(Relation(fact.term, value)) for value in fact.values)
        # The structural facts hold in every cell, but a table's column says more than which values it has.
        return type(fact) is Variable or isinstance(fact, Partition | Exclusive | Exhaustive | Implies)

    def is_possible(self, event: Event | None) -> bool:
        return event is None or self._sign(self._mass(event)) > 0

    def require_observations(self) -> None:
        """Under each hypothesis, DATA has a probability that the observations can have together."""
        counts = tally(self._facts)
        for hypothesis in filter(self.is_possible, Setting(self._facts, Posterior(data=DATA)).hypotheses):
            likelihood = self.value(Prob(DATA, hypothesis))
            if IndependentTrials() in self._facts:
                fits = self._sign(likelihood - self.value(likelihood_formula(counts, hypothesis))) == 0
            else:
                chances = {outcome: self.value(Prob(outcome, hypothesis)) for outcome in counts}
                least = 1 - sum(counts[outcome] * (1 - chance) for outcome, chance in chances.items())
                gaps = (likelihood - least, *(chance - likelihood for chance in chances.values()))
                fits = all(self._sign(gap) >= 0 for gap in gaps)
            require(fits, "a witness does not fit the observations")

    def _default(self, symbol: Sym, facts: Sequence[Fact]) -> Expr:
        """A symbol that is given no value has that of the probability that it names, if there is one."""
        named = (fact.left for fact in facts if isinstance(fact, Relation) and fact.right == symbol)
        return next(map(self.value, named), symbol.value())

    def _sign(self, value: Expr) -> int:
        return _sign_near_zero(value)

    def _is_mass(self, value: Expr) -> bool:
        return sign(value) >= 0

    def _probability(self, quantity: Quantity) -> Expr:
        prob = shaped(quantity, Prob)
        condition = S.One if prob.given is None else self._mass(prob.given)
        require(self._sign(condition) > 0, "a condition has probability 0")
        return self._mass(all_of(prob.event, prob.given)) / condition

    def _block(self, event: Event) -> int:
        (block,) = {self._block_of[self._logic.axis(atom)] for atom in atoms(event)}
        return block

    def _mass(self, event: Event) -> Expr:
        block = self._block(event)
        masses = self._masses[block]
        return sympy.Add(*(masses[point] for point in cells(self._spaces[block].mask(event)) if point in masses))

    def _are_independent(self, fact: Independent) -> bool:
        whole = S.One if fact.given is None else self._mass(fact.given)
        sizes = range(2, len(fact.events) + 1)
        for events in itertools.chain.from_iterable(itertools.combinations(fact.events, size) for size in sizes):
            joint = self._mass(all_of(*events, fact.given)) * whole ** (len(events) - 1)
            if self._sign(joint - math.prod(self._mass(all_of(event, fact.given)) for event in events)):
                return False
        return True

    def _within_blocks(self, fact: Independent) -> Iterator[Iterator[Independent]]:
        """The fact for the events of each block, since events in different blocks are independent already."""
        together: dict[int, list[Event]] = {}
        for event in fact.events:
            case = next(self._logic.independences(Independent((event,), fact.given)))
            together.setdefault(self._block(all_of(*case.events, case.given)), []).append(event)
        return (self._logic.independences(Independent(tuple(events), fact.given)) for events in together.values())


def _shape(witness: Witness) -> tuple[object, ...]:
    return [block.atoms for block in witness.blocks], {stated.left for stated in witness.symbols}


def _lowest_term(polynomial: Expr) -> tuple[float, Expr]:
    terms = reversed(sympy.Poly(polynomial, _EPSILON).terms())
    return next(((power, value) for (power,), value in terms if sign(value)), (math.inf, S.Zero))


def _sign_near_zero(value: Expr) -> int:
    """The sign for every small enough epsilon."""
    if not value.has(_EPSILON):
        return sign(value)
    require(value.is_rational_function(_EPSILON), "a value is not a fraction")
    return math.prod(sign(_lowest_term(part)[1]) for part in value.as_numer_denom())


def _tends_to(value: Expr, end: Expr) -> bool:
    top, bottom = (_lowest_term(part)[0] for part in (value - end).as_numer_denom())
    return top > bottom


def _distributions(step: Step, ledger: Ledger, count: int, exactly: bool = True) -> list[Distribution]:
    witnesses = shaped(step.certificate, Witnesses).each
    require(len(witnesses) == count and not (exactly and any(w.limit for w in witnesses)), "the witnesses are wrong")
    distributions = [Distribution(witness, ledger, step.premises) for witness in witnesses]
    if tally(ledger.facts) and any(DATA in part.find(Atom) for part in (step.claim, *ledger.facts)):
        for distribution in distributions:
            distribution.require_observations()
    for fact in _label_independences(step.claim, ledger):
        require(all(distribution.holds(fact) for distribution in distributions), "a label depends on the data")
    return distributions


def _label_independences(claim: Node, ledger: Ledger) -> list[Independent]:
    """What it means that the label is independent of the data given the hypothesis, if the claim is about a label."""
    if IndependentTrials("label") not in ledger.facts:
        return []
    setting = Setting(ledger.facts, Labelling())
    try:
        data, labels = setting.data, setting.labels
    except UnclearError:
        return []
    if data is None or set(claim.find(Atom)).isdisjoint(atom for label in labels for atom in atoms(label)):
        return []
    return [Independent((label, data), hypothesis) for label in labels for hypothesis in setting.hypotheses]


def _require_no_parameters(subject: Node, distributions: list[Distribution]) -> None:
    """Values that differ only because a parameter does leave nothing open."""
    first, *others = (distribution.symbols for distribution in distributions)
    asked = next(subject.find(Sym), None) is not None
    require(asked or all(other == first for other in others), "the witnesses differ in a parameter")


@rule("bounds")
def _bounds(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Bounds)
    subject = shaped(claim.subject, Term)
    names = [subject, *(p.left for p in step.premises if isinstance(p, Relation) and p == Relation(p.left, subject))]
    require(sign(claim.high.value() - claim.low.value()) > 0, "the bounds leave no room")
    ends = ((claim.low, claim.low_attained, ">", 0), (claim.high, claim.high_attained, "<", 1))
    distributions = _distributions(step, ledger, 2, exactly=False)
    for distribution, (end, attained, side, extreme) in zip(distributions, ends, strict=True):
        comparison = side + "=" * attained
        stated = (p for p in step.premises if isinstance(p, Relation) and p.comparison == comparison)
        trivial = attained and end.value() == extreme and any(isinstance(name, Prob) for name in names)
        require(trivial or any(p.left in names and p.right == end for p in stated), "a bound is not a premise")
        value = distribution.value(subject)
        require(
            _sign_near_zero(value - end.value()) == 0 if attained else _tends_to(value, end.value()),
            "a bound is not tight",
        )


@rule("several")
def _several(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Several)
    subject = shaped(claim.subject, Term)
    values = [value.value() for value in claim.values]
    require(values_in(step.premises[0], subject) == claim.values, "these are not the values that were found")
    require(
        len(values) > 1 and all(sign(b - a) > 0 for a, b in itertools.pairwise(values)), "the values are not in order"
    )
    for distribution, value in zip(_distributions(step, ledger, len(values)), values, strict=True):
        require(sign(distribution.value(subject) - value) == 0, "a witness gives another value")


@rule("varies")
def _varies(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Varies)
    first, second = distributions = _distributions(step, ledger, 2)
    if isinstance(claim.subject, Independent):
        require(first.holds(claim.subject) and not second.holds(claim.subject), "the witnesses agree")
        require(not claim.values, "a statement has no values")
        require(any(map(first.is_possible, ledger.logic.conditions(claim.subject))), "a condition has probability 0")
        return
    _require_no_parameters(claim.subject, distributions)
    values = [distribution.value(shaped(claim.subject, Term)) for distribution in distributions]
    require(sign(values[0] - values[1]) != 0, "the witnesses agree")
    for found, stated in zip(values, claim.values, strict=True):
        require(sign(found - stated.value()) == 0, "a witness gives another value")
