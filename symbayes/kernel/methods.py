"""Bayes' rule in its other two forms: with odds, and as a table."""

from functools import reduce
from operator import or_

from sympy import Add

from symbayes.kernel.laws import check_substitution
from symbayes.kernel.ledger import Ledger, claimed, require, rule, shaped
from symbayes.kernel.working import lines_of, nonzero
from symbayes.model.algebra import same
from symbayes.model.events import Event
from symbayes.model.facts import Relation
from symbayes.model.methods import PosteriorTable
from symbayes.model.steps import Step
from symbayes.model.terms import Div, Mul, Prob, Term
from symbayes.model.values import stated_values


@rule("prior-odds")
def _prior_odds(step: Step, ledger: Ledger) -> None:
    top, bottom = _ratio(lines_of(step)[0].left)
    require(top.given is None and bottom.given is None, "prior odds have no condition")
    require_partition([top.event, bottom.event], ledger)
    _check_ratio(step, bottom, ledger)


@rule("likelihood-ratio")
def _likelihood_ratio(step: Step, ledger: Ledger) -> None:
    top, bottom = _ratio(lines_of(step)[0].left)
    require(top.event == bottom.event, "the likelihoods are of different evidence")
    require_partition([shaped(top.given, Event), shaped(bottom.given, Event)], ledger)
    _check_ratio(step, bottom, ledger)


@rule("posterior-odds")
def _posterior_odds(step: Step, ledger: Ledger) -> None:
    """The two ratios have denominators that are not 0, and so the evidence is possible."""
    law, *working = lines_of(step)
    top, bottom = _ratio(law.left)
    evidence = shaped(top.given, Event)
    ratios = Div(Prob(evidence, top.event), Prob(evidence, bottom.event)), Div(Prob(top.event), Prob(bottom.event))
    require(bottom.given == evidence and law.right == Mul(ratios), "the first line is not an instance of this rule")
    for ratio, name in zip(ratios, ("likelihood-ratio", "prior-odds"), strict=True):
        proof = ledger.established[Relation(ratio, _value_of(ratio, step))]
        require(proof is None or proof.rule == name, "a ratio's denominator may be 0")
    numbers = Mul(tuple(_value_of(ratio, step) for ratio in ratios))
    require(working and working[0].right == numbers, "the numbers put in are not those of the premises")
    follows = all(line.left == law.left and same(line.right.value(), numbers.value()) for line in working)
    require(follows, "the arithmetic is wrong")


@rule("odds-to-probability")
def _odds_to_probability(step: Step, ledger: Ledger) -> None:
    (premise,) = step.premises
    top, bottom = _ratio(shaped(premise, Relation).left)
    require(top.given == bottom.given, "the odds have two conditions")
    require_partition([top.event, bottom.event], ledger)
    odds = _value_of(Div(top, bottom), step).value()
    follows = all(line.left == top and same(line.right.value(), odds / (1 + odds)) for line in lines_of(step))
    require(follows, "the arithmetic is wrong")


@rule("posterior-table")
def _posterior_table(step: Step, ledger: Ledger) -> None:
    check_table(claimed(step, PosteriorTable), step, ledger)


def check_table(table: PosteriorTable, step: Step, ledger: Ledger) -> None:
    known = stated_values(step.premises)
    evidence, total = shaped(table.subject.given, Event), table.total.value()
    cases = [row.case for row in table.rows]
    require(table.subject.event in cases, "what is asked is not in the table")
    require_partition(cases, ledger)
    require(same(total, Add(*(row.product.value() for row in table.rows))), "the total is wrong")
    require(nonzero(total, step, ledger), "the evidence may have probability 0")
    for row in table.rows:
        cited = known.get(Prob(row.case)), known.get(Prob(evidence, row.case))
        require((row.prior, row.likelihood) == cited, "a prior or a likelihood is not that of the premises")
        require(row.likelihood is not None or row.prior.value() == 0, "a likelihood is missing")
        product = row.prior.value() * (row.likelihood or row.prior).value()
        require(same(row.product.value(), product), "a product is wrong")
        require(same(row.posterior.value() * total, product), "a posterior is wrong")


def _ratio(term: Term) -> tuple[Prob, Prob]:
    fraction = shaped(term, Div)
    return shaped(fraction.top, Prob), shaped(fraction.bottom, Prob)


def _value_of(term: Term, step: Step) -> Term:
    equations = [premise for premise in step.premises if isinstance(premise, Relation) and premise.comparison == "="]
    return {line.left: line.right for line in equations if line.right.is_closed}[term]


def _check_ratio(step: Step, bottom: Prob, ledger: Ledger) -> None:
    require(nonzero(_value_of(bottom, step).value(), step, ledger), "the denominator may be 0")
    check_substitution(step, ledger)


def require_partition(cases: list[Event], ledger: Ledger) -> None:
    space = ledger.logic.space(cases)
    masks = [space.mask(case) for case in cases]
    whole = sum(masks) == reduce(or_, masks) == space.everything
    require(whole and len(set(cases)) == len(cases), "the cases are not a partition")
