"""Whole solutions whose answers are false, and whose steps are sound but for one thing."""

from dataclasses import replace

import pytest

import symbayes
from symbayes.model.lessons import WholePosterior
from symbayes.model.problem import Problem
from symbayes.model.questions import Find
from symbayes.model.saving import to_json
from symbayes.model.steps import Answer, Derivation, Score
from symbayes.model.terms import ONE, ZERO, Sym
from symbayes.model.unknowns import ByCases, Case, Constraint, Naming, OneOf, Roots
from symbayes.model.verdicts import Clash, Varies
from tests.kernel.forging import answering, event, fact, facts, problem, step, term, terms, witnesses
from tests.kernel.samples import derivation_of

OBSERVED = "H = {a, b}; P(a) = 0.5; P(r | a) = 0.9; P(r | b) = 0.2; "
INDEPENDENT = "the observations are independent given the hypothesis; "


def with_last(sample, change):
    derivation = derivation_of(sample)
    *earlier, last = derivation.answers[0].steps
    return replace(derivation, answers=(replace(derivation.answers[0], steps=(*earlier, change(last))),))


def a_table_for_other_data():
    """The posterior given D is passed off as the posterior given not D."""
    known = "H = {a, b}; P(a) = 0.5; P(b) = 0.5; P(D | a) = 0.9; P(D | b) = 0.1; "
    table = derivation_of(f"--table {known}Find P(a | D).").answers[0].steps[-1]
    text = known + "Find the posterior distribution given not D."
    claim = WholePosterior(table.claim.subject, table.claim.rows, table.claim.total, problem(text).questions[0].subject)
    return answering(text, replace(table, claim=claim))


def a_frequency_called_open():
    text = "--data Find P(Mist = on)."
    examples = witnesses("P(Mist = on) = 1", "P(Mist = on) = 0; P(not Mist = on) = 1")
    return answering(text, step("varies", Varies(problem(text).questions[0].term, (ONE, ZERO)), certificate=examples))


def _ignoring_observations(text, likelihoods):
    subject = problem(text).questions[0].term
    examples = [_observed_world(likelihood) for likelihood in likelihoods]
    claim = Varies(subject, tuple(map(term, likelihoods)))
    return answering(text, step("varies", claim, certificate=_about_h(witnesses(*examples))))


def _observed_world(likelihood):
    """P(data | a) is as given, and P(data | b) = 0.04."""
    cells = {"a, r, data": f"0.5 * {likelihood}", "a, r, not data": f"0.45 - 0.5 * {likelihood}"}
    cells |= {"a, not r, not data": "0.05", "b, r, data": "0.02", "b, r, not data": "0.08", "b, not r, not data": "0.4"}
    return "; ".join(f"P({cell}) = {mass}" for cell, mass in cells.items())


def _about_h(node):
    return node.rewrite({event(name): replace(event(name), variable="H") for name in "ab"}.get)


def a_likelihood_of_independent_observations_called_open():
    """It is 0.81."""
    return _ignoring_observations(f"{OBSERVED}{INDEPENDENT}We observe r, r. Find P(data | a).", ("0.81", "0.85"))


def a_likelihood_below_what_the_observations_allow():
    """It is at least 0.8."""
    return _ignoring_observations(f"{OBSERVED}We observe r, r. Find P(data | a).", ("0.85", "0.7"))


def a_label_that_depends_on_the_data():
    """It is 0.4 * 0.9 + 0.6 * 0.2."""
    known = "H = {a, b}; P(a | D) = 0.4; P(+ | a) = 0.9; P(+ | b) = 0.2; "
    independence = "the label is independent of the data given the hypothesis; "
    return answering(f"{known}{independence}Find P(+ | D).", *derivation_of(f"{known}Find P(+ | D).").answers[0].steps)


def a_name_that_the_question_has():
    known, named = fact("P(A) = 0.3"), fact("P(A) = x")
    equated = Constraint((named, fact("0.3 = x")))
    steps = (
        step("naming", Naming(Sym("x"), known.left)),
        step("equate", equated, (named, known)),
        step("roots", Roots(Sym("x"), equated.lines[1], terms("0.3")), equated.lines[1:]),
        step("substitute", "P(A) + x = 0.3 + 0.3", "P(A) = 0.3; x = 0.3"),
    )
    question = Find(steps[-1].claim.result.left)
    return Derivation(Problem((known,), (question,)), (Answer.of(question, steps),))


def one_name_for_two_probabilities():
    """Nothing is known of B."""
    inner = (
        step("naming", Naming(Sym("x"), term("P(A)"))),
        step("equate", Constraint(facts("P(A) = x; 0.3 = x")), "P(A) = x; P(A) = 0.3"),
        step("roots", Roots(Sym("x"), fact("0.3 = x"), terms("0.3")), "0.3 = x"),
    )
    values = terms("0; 1")
    cases = ByCases(Sym("p"), tuple(Case(value, inner) for value in values), Sym("x"), terms("0.3"))
    return answering(
        "P(A) = 0.3; p^2 = p; Find P(B).",
        step("naming", Naming(Sym("x"), term("P(B)"))),
        step("roots", Roots(Sym("p"), fact("p^2 = p"), values), "p^2 = p"),
        step("by-cases", cases, (OneOf(Sym("p"), values), fact("P(A) = 0.3"))),
        step("value-found", "P(B) = x; P(B) = 0.3", "P(B) = x; x = 0.3"),
    )


def a_root_lost_to_a_divisor_that_a_step_brought_in():
    """q may be 0 as well as 1."""
    padded = fact("P(A) = 0.3 q/q")
    clash = step("clash", Clash(padded), (padded, *facts("P(A) = 0.3; q = 0")))
    roots = Roots(Sym("q"), fact("q^2 = q"), (ONE,), (Case(ZERO, (clash,)),))
    return answering(
        "P(A) = 0.3; q^2 = q; Find q.",
        step("given", "P(A) = 0.3; P(A) = 0.3 q/q", "P(A) = 0.3"),
        step("roots", roots, (fact("q^2 = q"), padded, fact("P(A) = 0.3"))),
    )


def odds_without_their_conditions():
    """With q = r = 0 there is no posterior."""
    derivation = derivation_of("--odds P(H) = p; P(E | H) = q; P(E | not H) = r; Find P(H | E).")
    ratios = ("prior-odds", "likelihood-ratio")
    steps = derivation.answers[0].steps
    renamed = (replace(one, rule="substitute", conditions=()) if one.rule in ratios else one for one in steps)
    return replace(derivation, answers=(replace(derivation.answers[0], steps=tuple(renamed)),))


def a_density_outside_its_support():
    return with_last("X ~ Uniform(0, t). Find the evidence for X = 3.", lambda last: replace(last, conditions=()))


def one_of_several_best_explanations():
    def first_only(last):
        claim = last.claim
        fewer = replace(claim, winners=claim.winners[:1], scores=claim.scores[:1], cases=claim.cases[:1])
        return replace(last, claim=fewer)

    rows = "; ".join(f"P({b} | {a}) = 0.9; P({b} | not {a}) = 0.1" for a, b in ("AB", "BC", "CD", "DE"))
    return with_last(f"A -> B -> C -> D -> E; P(A) = 0.5; {rows}; Find the MPE.", first_only)


def cases_that_leave_out_a_value():
    text = "A -> B; P(A) = p; P(B | A) = 0.9; P(B | not A) = 0.2; Find the most probable value of A given B."
    return with_last(text, lambda last: replace(last, conditions=()))


def a_made_up_score():
    def scored(last):
        return replace(last, claim=replace(last.claim, scores=(Score("P(A and B)", terms("7")),)))

    return with_last("--strict P(A) = 0.3; P(B) = 0.4; P(A and B) = 0.1; Are A and B independent?", scored)


def independence_under_an_impossible_condition():
    """Wherever C is possible, A and B are dependent given it."""
    text = "P(A, B, C) = 0; P(A, not B, C) = P(not A, B, C); P(not A, not B, C) = 0; Are A and B independent given C?"
    examples = witnesses("P(A, B, not C) = 1", "P(A, not B, C) = 0.5; P(not A, B, C) = 0.5")
    return answering(text, step("varies", Varies(problem(text).questions[0].subject), certificate=examples))


def a_condition_that_never_holds():
    return with_last("P(A) = 0.4; Find P(A).", lambda last: replace(last, conditions=facts("0 > 0")))


FORGERIES = [
    (a_table_for_other_data, "not of the kind PosteriorTable"),
    (a_frequency_called_open, "does not fit the facts"),
    (a_likelihood_of_independent_observations_called_open, "does not fit the observations"),
    (a_likelihood_below_what_the_observations_allow, "does not fit the observations"),
    (a_label_that_depends_on_the_data, "a label depends on the data"),
    (a_name_that_the_question_has, "a symbol of the question"),
    (one_name_for_two_probabilities, "the symbol is taken"),
    (a_root_lost_to_a_divisor_that_a_step_brought_in, "a step brought in the divisor"),
    (odds_without_their_conditions, "denominator may be 0"),
    (a_density_outside_its_support, "outside the support"),
    (one_of_several_best_explanations, "a winner is left out"),
    (cases_that_leave_out_a_value, "a value of the symbol is left out"),
    (a_made_up_score, "another's name"),
    (independence_under_an_impossible_condition, "a condition has probability 0"),
    (a_condition_that_never_holds, "never holds"),
]


@pytest.mark.parametrize(("forge", "cause"), FORGERIES)
def test_a_false_answer_does_not_verify(forge, cause):
    assert cause in (symbayes.rejection(to_json(forge())) or "accepted")
