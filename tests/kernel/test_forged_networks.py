"""Steps about networks that are wrong in one respect, beside the nearest that are right."""

from unittest.mock import patch

import pytest

import symbayes
from symbayes.model import sizes
from symbayes.model.cases import WinningCase
from symbayes.model.facts import Variable
from symbayes.model.networks import (
    Elimination,
    Explanation,
    Factorisation,
    LikeliestValues,
    Maximisation,
    OpenPath,
    Separation,
    Stage,
)
from symbayes.model.steps import Choice, Score
from symbayes.model.terms import Prob
from symbayes.model.verdicts import Undefined
from tests.kernel.forging import ACCEPTED, asked, event, fact, facts, forged, genuine, sample, term, terms
from tests.kernel.samples import CHAIN

BOTH = Factorisation(("A", "B"))


def pair(prior="0.3", first="0.9", second="0.2"):
    return f"A -> B; P(A) = {prior}; P(B | A) = {first}; P(B | not A) = {second}"


def after(known, rule, claim, *earlier, premises=()):
    return forged(known, rule, claim, premises).set("claims", earlier)


def test_the_evidence_is_about_variables_of_the_factorisation():
    plan = Elimination((event("B"),), ("A",), ())
    assert "left out" in after(pair(), "put-in", plan, Factorisation(("A",))).verdict


def test_a_table_is_cancelled_only_in_a_proportion_and_if_it_is_above_zero():
    plan = Elimination((event("A"),), ("B",), (), cancelled=(0,))
    assert after(pair(), "put-in", plan, BOTH).verdict == ACCEPTED
    for prior in ("0", "p"):
        assert "may sum to 0" in after(pair(prior), "put-in", plan, BOTH).verdict
    assert "are cancelled" in after(pair(), "multiply-out", "P(A, B) = 0.9", BOTH, plan).verdict


def test_a_proportion_is_of_numbers_whose_sum_is_above_zero():
    plan = Elimination((event("A"),), ("B",), ())
    assert after(pair("1", "1", "0"), "proportion", "P(B | A) = 1", BOTH, plan).verdict == ACCEPTED
    assert "arithmetic is wrong" in after(pair("0"), "proportion", "P(B | A) = 0.9", BOTH, plan).verdict
    assert "evidence is other" in after(pair("p"), "proportion", "P(B | A) = 0.9", BOTH, plan).verdict


def test_every_entry_of_a_factor_is_worked_out():
    summed = sample("sum-out")
    entry = summed.step.certificate.stages[0][0]
    assert "numbers are wrong" in summed.set("certificate.stages.0.0.working", entry.value).verdict
    other = summed.swap(entry.value, term("0.5")).set("claim.lines", lambda lines: lines[:1])
    assert "arithmetic is wrong" in other.verdict
    assert "malformed" in summed.set("certificate.stages", lambda stages: stages * 2).verdict
    assert "another rule" in summed.set("rule", "multiply").verdict


def test_a_saved_elimination_is_held_to_the_limits():
    proportion = sample("proportion")
    with patch.object(sizes, "KEPT_ENTRIES", 1):
        assert "the limit is 1" in proportion.verdict
    with patch.object(sizes, "POLYNOMIAL_TERMS", 1):
        plan = Elimination((), ("B",), (Stage("A", (0, 1), ("B",)),))
        assert "polynomial of more than" in after(pair("p"), "multiply-out", "P(B) = 0", BOTH, plan).verdict


@pytest.mark.parametrize(
    ("top", "bottom"), [("P(A, B | C)", "P(B)"), ("P(A, B)", "P(B | C)"), ("P(A, B)", "P(C)")], ids=str
)
def test_a_joint_probability_is_divided_by_that_of_the_condition(top, bottom):
    lines = f"P(A | B) = {top}/{bottom}; P(A | B) = 0.1/0.5"
    assert "bottom is wrong" in forged(f"{top} = 0.1; {bottom} = 0.5", "normalise", lines).verdict


def test_a_part_is_subtracted_from_its_whole():
    lines = "P(B) = P(A) - P(A, not B); P(B) = 0.5 - 0.1"
    assert "too small" in forged("P(A) = 0.5; P(A, not B) = 0.1", "subtract-opposite", lines).verdict


def test_a_question_without_a_condition_is_defined():
    claim = Undefined(LikeliestValues((), None), Prob(None))
    assert "not the question's condition" in forged("", "impossible-evidence", claim).verdict


def test_the_likeliest_case_is_among_all_of_them_with_scores_that_are_numbers():
    best = sample("likeliest-case")
    first = best.claim.scores[0].working[0]
    assert "not the candidates" in best.swap(first, term("q")).verdict
    assert "left out" in best.claiming(scores=best.claim.scores[:1], cases=best.claim.cases[:1]).verdict
    backwards = best.claiming(scores=best.claim.scores[::-1], cases=best.claim.cases[::-1])
    assert "not its premise" in backwards.verdict
    zeros = best.swap(first, term("0")).swap(best.claim.scores[1].working[0], term("0"))
    assert "is impossible" in zeros.claiming(winners=("A", "not A"), ties=2).verdict


def test_cases_in_a_network_cover_every_value_that_the_conditions_allow():
    solved = sample("likeliest-cases-solved")
    assert "left out" in solved.set("conditions", ()).set("facts", lambda known: (*known, fact("p + 1 > 0"))).verdict
    vanishing = genuine(solved.step.rule, f"{pair('0.5', 'p', 'p/2')}; Find the most probable value of A given B.")
    cases = (WinningCase(facts("p = 0"), ("A", "not A")), WinningCase(facts("p > 0"), ("A",)))
    assert "may be impossible" in vanishing.claiming(cases=cases).set("conditions", ()).verdict


def maximised(known, *cases, score="0.56", ties=1, variables=(), kept=(), given=None):
    stages = (Stage("B", (1,), ("A",)), Stage("A", (0, 2), ()))[: 2 - len(kept)]
    scores = tuple(Score(str(event(case)), terms(score)) for case in cases)
    names = tuple(one.name for one in scores)
    claim = Explanation(LikeliestValues(variables, None), names, scores, cases=tuple(map(event, cases)), ties=ties)
    return after(known, "maximise", claim, BOTH, Maximisation((), kept, stages)).verdict


def test_an_explanation_has_the_greatest_joint_probability():
    best = "not A, not B"
    assert maximised(pair(), best) == ACCEPTED
    assert "evidence is other" in maximised(pair("p"), best)
    assert "variables are others" in maximised(pair(), "not A", variables=("A",))
    assert "not maximised over" in maximised(pair(), "not B", variables=("B",), kept=("A",))
    assert "listed twice" in maximised(pair(), best, best)
    assert "not the most probable" in maximised(pair(), "A, B")
    assert "not the most probable" in maximised(pair(), "not B, not A")
    assert "score is wrong" in maximised(pair(), best, score="0.56; 7")


def test_evidence_that_is_impossible_has_no_explanation():
    plan = Maximisation((event("A"),), (), (Stage("B", (1,), ()),))
    score = Score("B", terms("0"))
    claim = Explanation(LikeliestValues((), event("A")), ("B",), (score,), cases=(event("B"),))
    assert "number of ties" in after(pair("0"), "maximise", claim, BOTH, plan).verdict


def test_many_ties_need_not_all_be_listed():
    even = "; ".join(f"P({b} | {a}) = 0.5; P({b} | not {a}) = 0.5" for a, b in ("AB", "BC", "CD", "DE"))
    listed = genuine("maximise", f"A -> B -> C -> D -> E; P(A) = 0.5; {even}; Find the MPE.")
    assert (listed.verdict, listed.claim.ties, len(listed.claim.cases)) == (ACCEPTED, 32, 16)


def separated(known, question, *sides):
    claim = Choice(asked(f"{known}; Are {question}?"), ("yes",))
    return forged(known, "d-separation", claim, (), certificate=Separation(tuple(map(tuple, sides)))).verdict


def test_each_event_is_wholly_on_its_own_side_and_the_condition_on_none():
    assert separated("A -> B -> C", "A and C independent given B", "A", "C") == ACCEPTED
    assert "side is wrong" in separated("A -> B -> C", "A and B independent given B", "A", "B")
    assert "not on its side" in separated("A -> B; C -> D", "(A or C) and D independent", "A", "CD")
    assert "does not fix" in separated("A -> B; C -> D", "A and C independent given (B or D)", "A", "C")


def opened(known, question, path):
    return forged(known, "open-path", OpenPath(asked(f"{known}; Are {question}?"), tuple(path)), ())


def test_an_open_path_runs_along_edges_between_two_of_the_events():
    chain, ends = "A -> B -> C", "A and C independent"
    assert opened(chain, "A and B independent", "AB").verdict == ACCEPTED
    assert "not a path" in opened(chain, ends, "A").verdict
    assert "not a path" in opened(chain, ends, "ABA").verdict
    assert "edge is missing" in opened(chain, ends, "AC").verdict
    assert "does not join" in opened(chain, f"{ends} given C", "ABC").verdict
    assert "kind Atom" in opened(chain, "(A or B) and C independent", "ABC").verdict
    assert "more than edges" in opened(pair(), "A and B independent", "AB").verdict
    constant = opened(chain, ends, "ABC").set("facts", lambda known: (*known, Variable("B", ("only",))))
    assert "is constant" in constant.verdict


def test_evidence_that_may_be_impossible_cannot_be_cancelled():
    text = CHAIN.replace("P(X1 | X0) = 0.9", "P(X1 | X0) = 0") + "; Find P(X5 | X4, X1, X0)."
    assert symbayes.solve(text).status == "undefined"
    careless = patch("symbayes.derive.networks.inference.needed_tables", lambda *_: {"X5"})
    with careless, pytest.raises(symbayes.SymbayesError, match="may sum to 0"):
        symbayes.solve(text)
