"""The textbook laws. Each says whether an equation is an instance of it, under any further condition.

A probability is read as a Share: the cells inside its event over the cells of its condition. So a law is recognised
however its events are spelled.
"""

import itertools
from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import check_defined, check_working, lines_of
from symbayes.model.algebra import same
from symbayes.model.events import And, Not, Or, conjuncts, disjuncts
from symbayes.model.facts import Independent, Relation
from symbayes.model.steps import Equations, Step
from symbayes.model.terms import ONE, ZERO, Add, Div, Mul, Neg, Prob, Term, factors, summands
from symbayes.model.values import filled, gives_value, stated_values


class Share(NamedTuple):
    inside: int
    given: int


class Instance:
    """The first line of a step, with its events as sets of cells."""

    def __init__(self, step: Step, ledger: Ledger) -> None:
        require(not isinstance(step.claim, Equations), "a law gives one result")
        self.step, self.logic = step, ledger.logic
        self.line = lines_of(step)[0]
        stated = [self.line, *step.premises]
        self.space = self.logic.space(e for line in stated for p in line.find(Prob) for e in (p.event, p.given))
        self.right = self.line.right

    @property
    def left(self) -> Share:
        return self.share(self.subject)

    @property
    def subject(self) -> Prob:
        return shaped(self.line.left, Prob)

    def share(self, term: Term) -> Share:
        prob = _as_probability(term)
        given = self.space.mask(prob.given)
        return Share(self.space.mask(prob.event) & given, given)

    def telescoped(self, term: Term) -> Share:
        """A product in which each factor's condition is the next larger one's event, multiplied out."""
        shares = sorted(map(self.share, shaped(term, Mul).factors), key=lambda s: (s.given, s.inside))
        require(all(a.given == b.inside for a, b in itertools.pairwise(shares)), "the factors do not chain")
        return Share(shares[0].inside, shares[-1].given)

    def adds_up(self, parts: Iterable[Share], whole: Share) -> bool:
        """Whether the parts are disjoint, share the whole's condition, and together are the whole."""
        covered = 0
        for part in parts:
            if part.given != whole.given or part.inside & covered:
                return False
            covered |= part.inside
        return covered == whole.inside


def _as_probability(term: Term) -> Prob:
    """1 - P(A) may stand for P(not A)."""
    match term:
        case Add((one, Neg(Prob(event, given)))) if one == ONE:
            return Prob(Not(event), given)
    return shaped(term, Prob)


def law(name: str) -> Callable[[Callable[[Instance], bool]], Callable[[Instance], bool]]:
    def register(holds: Callable[[Instance], bool]) -> Callable[[Instance], bool]:
        @rule(name)
        def check(step: Step, ledger: Ledger) -> None:
            instance = Instance(step, ledger)
            require(holds(instance), "the first line is not an instance of this rule")
            check_defined(step, ledger, instance.space, list(instance.line.find(Prob)))
            check_working(step, ledger)

        return holds

    return register


@law("given")
def _given(it: Instance) -> bool:
    return it.line in it.step.premises and gives_value(it.line)


@law("rearrange")
def _rearrange(it: Instance) -> bool:
    return it.line in it.step.premises and not gives_value(it.line)


@law("same-event")
def _same_event(it: Instance) -> bool:
    return it.left == it.share(shaped(it.right, Prob))


@law("impossible")
def _impossible(it: Instance) -> bool:
    return it.right == ZERO and it.left.inside == 0


@law("certain")
def _certain(it: Instance) -> bool:
    return it.right == ONE and it.left.inside == it.left.given


def _is_one_minus_the_rest(it: Instance, by_de_morgan: bool) -> bool:
    one, *subtracted = shaped(it.right, Add).terms
    rest = [shaped(shaped(term, Neg).term, Prob) for term in subtracted]
    dual = len(rest) == 1 and {type(it.subject.event), type(rest[0].event)} == {And, Or}
    parts = [it.left, *map(it.share, rest)]
    return one == ONE and dual == by_de_morgan and it.adds_up(parts, Share(it.left.given, it.left.given))


@law("complement")
def _complement(it: Instance) -> bool:
    return _is_one_minus_the_rest(it, by_de_morgan=False)


@law("de-morgan")
def _de_morgan(it: Instance) -> bool:
    return _is_one_minus_the_rest(it, by_de_morgan=True)


@law("conditional")
def _conditional(it: Instance) -> bool:
    fraction = shaped(it.right, Div)
    return _is_ratio(it.left, it.share(fraction.top), it.share(fraction.bottom))


@law("bayes")
def _bayes(it: Instance) -> bool:
    fraction = shaped(it.right, Div)
    return _is_ratio(it.left, it.telescoped(fraction.top), it.share(fraction.bottom))


def _is_ratio(left: Share, top: Share, bottom: Share) -> bool:
    return top.given == bottom.given and left == (top.inside, bottom.inside)


@law("product")
def _product(it: Instance) -> bool:
    return len(factors(it.right)) == 2 and it.left == it.telescoped(it.right)


@law("chain")
def _chain(it: Instance) -> bool:
    return len(factors(it.right)) > 2 and it.left == it.telescoped(it.right)


@law("total-probability")
def _total_probability(it: Instance) -> bool:
    zero = [it.share(p) for p, v in stated_values(it.step.premises).items() if isinstance(p, Prob) and v.value() == 0]
    branches = [it.telescoped(term) for term in summands(it.right)]
    covered = reduce(or_, (branch.inside for branch in branches))
    weightless = reduce(or_, (share.inside for share in zero if share.given == it.left.given), 0)
    dropped = it.left.inside & ~covered & weightless
    several = len(branches) > 1 or dropped != 0
    return several and it.adds_up([*branches, Share(dropped, it.left.given)], it.left)


def _is_sum_of_parts(it: Instance, of_a_union: bool) -> bool:
    parts = [it.share(shaped(term, Prob)) for term in shaped(it.right, Add).terms]
    alternatives = {it.space.mask(event) & it.left.given for event in disjuncts(it.subject.event)}
    return (alternatives == {part.inside for part in parts}) == of_a_union and it.adds_up(parts, it.left)


@law("exclusive")
def _exclusive(it: Instance) -> bool:
    return _is_sum_of_parts(it, of_a_union=True)


@law("joint-sum")
def _joint_sum(it: Instance) -> bool:
    return _is_sum_of_parts(it, of_a_union=False)


@law("addition")
def _addition(it: Instance) -> bool:
    """Inclusion and exclusion: the events, less their pairs, plus their triples, and so on."""
    terms = shaped(it.right, Add).terms
    written = [(isinstance(term, Neg), it.share(term.term if isinstance(term, Neg) else term)) for term in terms]
    events = [share.inside for _, share in written[: len(terms).bit_length()]]
    subsets = (subset for size in range(len(events)) for subset in itertools.combinations(events, size + 1))
    expected = [(len(subset) % 2 == 0, Share(reduce(and_, subset), it.left.given)) for subset in subsets]
    return written == expected and reduce(or_, events) == it.left.inside


@law("independence")
def _independence(it: Instance) -> bool:
    """P(A and B) = P(A) P(B), or P(A | B) = P(A)."""
    (fact,) = (premise for premise in it.step.premises if isinstance(premise, Independent))
    parts = [_as_probability(factor) for factor in factors(it.right)]
    condition = set(conjuncts(parts[0].given))
    dropped = set(conjuncts(it.subject.given)) - condition
    groups = [[part.event] for part in parts] + [list(dropped)] * bool(dropped)
    sides = [it.logic.sides(fact, And(tuple(group))) for group in groups]
    used = [side for group in sides for side in group or ()]
    return (
        condition in [set(conjuncts(given)) for given in it.logic.conditions(fact)]
        and all(set(conjuncts(part.given)) == condition for part in parts)
        and condition <= set(conjuncts(it.subject.given))
        and len(sides) > 1
        and None not in sides
        and len(used) == len(set(used))
        and it.left.inside == reduce(and_, (it.space.mask(part.event) for part in parts), it.left.given)
    )


@rule("equally-likely")
def _equally_likely(step: Step, ledger: Ledger) -> None:
    """The premises tie each case of a partition to the one before it."""
    lines = shaped(step.claim, Equations).lines
    cases = [shaped(line.left, Prob) for line in lines]
    require(step.premises == tuple(itertools.starmap(Relation, itertools.pairwise(cases))), "the cases are not equal")
    space = ledger.logic.space(case.event for case in cases)
    masks = [space.mask(case.event) for case in cases]
    require(sum(masks) == reduce(or_, masks) == space.everything, "the cases are not a partition")
    require(all(case.given is None for case in cases), "the cases have a condition")
    require(all(len(cases) * line.right.value() == 1 for line in lines_of(step)), "the shares are wrong")


@rule("substitute")
def check_substitution(step: Step, ledger: Ledger) -> None:
    """A formula's value, from those of the quantities in it, wherever the formula has one."""
    first, *others = lines_of(step)
    require(first.right == filled(first.left, stated_values(step.premises)), "the numbers put in are not the premises'")
    value = first.right.value()
    require(
        all(line.left == first.left and same(line.right.value(), value) for line in others), "the arithmetic is wrong"
    )
