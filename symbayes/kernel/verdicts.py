"""Checks conclusions that are read off earlier results: a value, a clash, "undefined", and independence."""

import itertools
from collections.abc import Iterator

from symbayes.kernel.ledger import Ledger, claimed, require, rule, shaped
from symbayes.model.events import all_of, negate
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.reals import SIGNS, sign, vanishes
from symbayes.model.steps import Choice, Equation, Step
from symbayes.model.terms import Div, Prob, Term, product
from symbayes.model.unknowns import OneOf, values_in
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Clash, Undefined


@rule("result")
def _result(step: Step, ledger: Ledger) -> None:
    require(shaped(step.claim, Equation).lines == step.premises, "the result is not the one that was found")


@rule("clash")
def _clash(step: Step, ledger: Ledger) -> None:
    absurdity, *others = step.premises
    require(shaped(step.claim, Clash).absurdity == absurdity, "the clash is not the premise")
    if isinstance(absurdity, OneOf):
        require(not absurdity.values, "a value is left")
        return
    relation = filled(shaped(absurdity, Relation), stated_values(others))
    try:
        difference = relation.left.value() - relation.right.value()
    except ZeroDivisionError:
        require(all(_has_value(premise, ledger) for premise in step.premises), "a step brought in the divisor")
        return
    require(sign(difference) not in SIGNS[relation.comparison], "the premise is true")


def _has_value(fact: Fact, ledger: Ledger) -> bool:
    """A fact says that its divisors are not 0. A result need not, since a step may write 1 as q/q."""
    proof = ledger.established[fact]
    if proof is None:
        return True
    if proof.rule == "equate":
        return all(_has_value(premise, ledger) for premise in proof.premises)
    return all(one.bottom.is_closed and one.bottom.value().is_number for one in fact.find(Div))


@rule("undefined")
def _undefined(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Undefined)
    conditions = [Prob(prob.given) for prob in claim.subject.find(Prob) if prob.given is not None]
    divisors = [quotient.bottom for quotient in claim.subject.find(Div)]
    require(claim.zero in (*conditions, *divisors), "the question does not divide by this")
    (value,) = shaped(values_in(step.premises[0], claim.zero), tuple)
    require(vanishes(value.value()), "it is not 0")


@rule("independence-test")
def _independence_test(step: Step, ledger: Ledger) -> None:
    """Independent if every joint probability is the product of its parts, and not if one is not."""
    claim = _tested(step)
    values = stated_values(step.premises)
    for score in claim.scores:
        first, *others = (filled(term, values).value() for term in score.working)
        require(all(vanishes(first - other) for other in others), "the arithmetic is wrong")
    tests = (_compare(step, *sides) for sides in _products(shaped(claim.subject, Independent), ledger))
    if claim.winners == ("yes",):
        require(all(test == {0} for test in tests), "a product is not shown to be the joint probability")
    else:
        require(claim.winners == ("no",) and any(0 not in test for test in tests), "no product is shown to differ")


def _tested(step: Step) -> Choice:
    claim = claimed(step, Choice)
    require(claim.heading is None, "it has a heading")
    require(all(score.name == str(score.working[0]) for score in claim.scores), "a score has another's name")
    return claim


def _products(fact: Independent, ledger: Ledger) -> Iterator[tuple[Term, Term]]:
    for case in ledger.logic.independences(fact):
        for size in range(2, len(case.events) + 1):
            for events in itertools.combinations(case.events, size):
                yield Prob(all_of(*events), case.given), product(Prob(event, case.given) for event in events)


def _compare(step: Step, joint: Term, parts: Term) -> set[int]:
    """The signs that the premises leave for the joint probability less the product."""
    values = stated_values(step.premises)
    left, right = filled(joint, values), filled(parts, values)
    if left.is_closed and right.is_closed:
        difference = left.value() - right.value()
        return {sign(difference)} if difference.is_number or vanishes(difference) else {-1, 0, 1}
    relations = (premise for premise in step.premises if isinstance(premise, Relation))
    return next((SIGNS[p.comparison] for p in relations if (p.left, p.right) == (joint, right)), {-1, 0, 1})


@rule("conditional-test")
def _conditional_test(step: Step, ledger: Ledger) -> None:
    """Two events are independent exactly when any two of P(A), P(A | B) and P(A | not B) are equal."""
    claim = _tested(step)
    (asked,) = ledger.logic.independences(shaped(claim.subject, Independent))
    first, second = (shaped(premise, Relation) for premise in step.premises)
    allowed = (
        {Prob(event, given) for given in (asked.given, all_of(other, asked.given), all_of(negate(other), asked.given))}
        for event, other in itertools.permutations(asked.events)
    )
    values = stated_values((first, second))
    require([score.working for score in claim.scores] == list(values.items()), "the values are not the premises")
    require(len(values) == 2 and any(values.keys() <= probs for probs in allowed), "this is not the test")
    equal = sign(first.right.value() - second.right.value()) == 0
    require(claim.winners == ("yes" if equal else "no",), "the conclusion is the wrong one")


@rule("stated-independence")
def _stated_independence(step: Step, ledger: Ledger) -> None:
    """Events that are made of different ones among independent events are independent."""
    claim = _tested(step)
    (fact,) = (shaped(premise, Independent) for premise in step.premises)
    require(claim.winners == ("yes",) and not claim.scores, "this rule only affirms")
    for case in ledger.logic.independences(shaped(claim.subject, Independent)):
        sides = [shaped(ledger.logic.sides(fact, event), frozenset) for event in case.events]
        require(case.given in ledger.logic.conditions(fact), "the condition is another")
        require(len(frozenset().union(*sides)) == sum(map(len, sides)), "the events share a part")
