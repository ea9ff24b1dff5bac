"""A posterior by odds and the likelihood ratio, or by the Bayes table."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from sympy import Add, Expr, fraction, together

from symbayes.derive.views.inquiry import Inquiry, NotApplicableError
from symbayes.kernel import check_derivation, shaped
from symbayes.model.algebra import is_zero
from symbayes.model.events import Event, negate
from symbayes.model.facts import Fact, Relation
from symbayes.model.methods import PosteriorRow, PosteriorTable
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Answer, Derivation, Equation, Step
from symbayes.model.terms import ZERO, Div, Mul, Prob, Term, total
from symbayes.model.values import filled, stated_values, surely_positive

MOST_CASES = 200
Method = Callable[[Event, Event, Inquiry], tuple[Step, ...]]


def by_method(derivation: Derivation, method: str) -> Derivation:
    """The same answers by that method, checked. One that it does not suit keeps its steps and gains a note."""
    inquiry = Inquiry(derivation)
    rederived = replace(derivation, answers=tuple(_again(answer, method, inquiry) for answer in derivation.answers))
    check_derivation(rederived)
    return rederived


def _again(answer: Answer, method: str, inquiry: Inquiry) -> Answer:
    name, steps_for = METHODS[method]
    asked = answer.question.subject
    if answer.status != "solved":
        return answer
    try:
        if not isinstance(asked, Prob) or asked.given is None:
            raise NotApplicableError("it is for finding a conditional probability")
        return replace(answer, steps=steps_for(asked.event, asked.given, inquiry), assumed=inquiry.assumed)
    except NotApplicableError as reason:
        return replace(answer, notes=(*answer.notes, f"The {name} is not used here: {reason}."))


def _by_odds(hypothesis: Event, evidence: Event, inquiry: Inquiry) -> tuple[Step, ...]:
    others = [case for case in inquiry.cases(hypothesis) if case != hypothesis]
    rival = others[0] if len(others) == 1 else negate(hypothesis)
    needed = [Prob(hypothesis), Prob(rival), Prob(evidence, hypothesis), Prob(evidence, rival)]
    inquiry.ask(needed)
    prior = _ratio("prior-odds", needed[0], needed[1], inquiry)
    weight = _ratio("likelihood-ratio", needed[2], needed[3], inquiry)

    factors = tuple(shaped(step.claim, Equation).result for step in (weight, prior))
    numbers = Mul(tuple(factor.right for factor in factors))
    law = Mul(tuple(factor.left for factor in factors))
    odds = Equation.chain(Div(Prob(hypothesis, evidence), Prob(rival, evidence)), law, numbers, _simplest(numbers))

    in_favour, against = map(spell, fraction(together(numbers.value())))
    share = Div(in_favour, total((in_favour, against)))
    probability = Equation.chain(Prob(hypothesis, evidence), share, _simplest(share))
    return (
        *inquiry.steps(needed),
        prior,
        weight,
        Step("posterior-odds", odds, factors),
        Step("odds-to-probability", probability, (odds.result,)),
    )


def _ratio(rule: str, top: Prob, bottom: Prob, inquiry: Inquiry) -> Step:
    premises = inquiry.required(top), inquiry.required(bottom)
    if is_zero(premises[1].right.value()):
        raise NotApplicableError(f"{bottom.notation(inquiry.problem.style)} is 0, so the odds are infinite")
    numbers = filled(Div(top, bottom), stated_values(premises))
    claim = Equation.chain(Div(top, bottom), numbers, _simplest(numbers))
    return Step(rule, claim, premises, _positive(premises[1].right, inquiry.facts))


def _by_table(hypothesis: Event, evidence: Event, inquiry: Inquiry) -> tuple[Step, ...]:
    cases = inquiry.cases(hypothesis)
    if len(cases) > MOST_CASES:
        raise NotApplicableError(f"it would have more than {MOST_CASES} rows")
    inquiry.ask([*map(Prob, cases), *(Prob(evidence, case) for case in cases)])
    priors = {case: inquiry.required(Prob(case)) for case in cases}
    likelihoods = {case: inquiry.required(Prob(evidence, case)) for case in cases if priors[case].right.value() != 0}
    table = bayes_table(Prob(hypothesis, evidence), priors, likelihoods, inquiry.problem.style.decimals, inquiry.facts)
    return (*inquiry.steps([*map(Prob, cases), *(Prob(evidence, case) for case in likelihoods)]), table)


def bayes_table(
    subject: Prob,
    priors: Mapping[Event, Relation],
    likelihoods: Mapping[Event, Relation],
    decimals: bool,
    facts: tuple[Fact, ...],
) -> Step:
    """The step that finds every posterior. A case whose prior is 0 needs no likelihood."""
    premises = (*priors.values(), *likelihoods.values())
    decimals = decimals and not any(any(line.right.find(Div)) for line in premises)
    products = {case: priors[case].right.value() * line.right.value() for case, line in likelihoods.items()}
    whole: Expr = Add(*products.values())
    rows = tuple(
        PosteriorRow(
            case,
            prior.right,
            likelihoods[case].right if case in products else None,
            spell(tidy(products[case]), decimals) if case in products else ZERO,
            spell(tidy(products[case] / whole)) if case in products else ZERO,
        )
        for case, prior in priors.items()
    )
    table = PosteriorTable(subject, rows, spell(tidy(whole), decimals))
    return Step("posterior-table", table, premises, _positive(table.total, facts))


def _simplest(term: Term) -> Term:
    return spell(tidy(term.value()))


def _positive(term: Term, facts: tuple[Fact, ...]) -> tuple[Relation, ...]:
    return () if surely_positive(term.value(), facts) else (Relation(term, ZERO, ">"),)


METHODS: dict[str, tuple[str, Method]] = {"odds": ("odds form", _by_odds), "table": ("Bayes table", _by_table)}
