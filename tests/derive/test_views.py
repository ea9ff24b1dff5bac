import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import symbayes
from symbayes.api import checked_derivation
from symbayes.derive.views.charts import charts_for
from tests import joint
from tests.kernel.test_laws import alterations

TWO_CASES = "P(D) = 10%; P(T | D) = 0.8; P(T | not D) = 3/10; Find P(D | T)."
THREE_CASES = "X = {a, b, c}; P(a) = 1/2; P(b) = 1/3; P(E | a) = 0.1; P(E | b) = 0.6; P(E | c) = 1; Find P(b | E)."
ASSUMED_PARTITION = "P(A) = 0.3; P(B) = 0.7; P(E | A) = 0.5; P(E | B) = 0.2; Find P(A | not E)."
SYMBOLS = "P(H) = p; P(E | H) = q; P(E | not H) = r; Find P(H | E)."
TWO_TESTS = """P(D) = 0.1; P(S | D) = 0.8; P(S | not D) = 0.3; P(T | D) = 0.9; P(T | not D) = 0.2
S and T are independent given D. S and T are independent given not D. Find P(D | S and T)."""
LAST_RULES = {"odds": "odds-to-probability", "table": "posterior-table"}


def chart(text, kind):
    ((found,),) = charts_for(checked_derivation(text), [kind])
    return found


def bayes_problem(weights, asked):
    facts = [joint.fact(weights, "A"), joint.fact(weights, "B", "A"), joint.fact(weights, "B", "not A")]
    return "; ".join(facts) + f"; Find {joint.notation(*asked)}."


def fraction(term):
    return Fraction(str(term.value()))


@pytest.mark.parametrize("method", LAST_RULES)
@pytest.mark.parametrize("text", [TWO_CASES, THREE_CASES, ASSUMED_PARTITION, SYMBOLS, TWO_TESTS])
def test_each_method_reaches_the_same_answer_and_verifies(text, method):
    usual = symbayes.solve(text)
    saved = json.loads(json.dumps(usual.by(method).to_dict()))
    assert saved["answers"][0]["steps"][-1]["rule"] == LAST_RULES[method]
    assert (usual.by(method).exact - usual.exact).cancel() == 0
    assert symbayes.verify(saved)


@pytest.mark.parametrize("method", LAST_RULES)
def test_any_one_alteration_of_a_method_is_rejected(method):
    saved = symbayes.solve(TWO_CASES).by(method).to_dict()
    accepted = {change for change in alterations(saved) if symbayes.verify(saved)}
    assert accepted == set()


@pytest.mark.parametrize(
    ("text", "method", "reason"),
    [
        ("P(A) = 0.3; Find P(not A).", "table", "for finding a conditional probability"),
        ("P(A) = 0.3; P(B | A) = 0.5; P(B | not A) = 0; Find P(A | B).", "odds", "P(B | not A) is 0"),
        ("P(A and B) = 0.1; P(B) = 0.4; Find P(A | B).", "odds", "it needs P(A)"),
    ],
)
def test_a_method_that_does_not_suit_keeps_the_usual_steps_and_says_why(text, method, reason):
    usual = symbayes.solve(text)
    assert usual.by(method).to_dict()["answers"][0]["steps"] == usual.to_dict()["answers"][0]["steps"]
    assert reason in " ".join(usual.by(method).text().split())


def test_a_case_with_no_weight_needs_no_likelihood():
    text = "X = {a, b, c}; P(a) = 0.5; P(b) = 0.5; P(c) = 0; P(E | a) = 0.1; P(E | b) = 0.3; Find P(a | E)."
    solution = symbayes.solve(text).by("table")
    assert "Bayes table\n" in solution.text()
    assert str(solution.exact) == "1/4"


QUESTIONS = st.sampled_from([("A", "B"), ("not A", "not B"), ("B", None), ("A or B", None), ("A", "A or B")])


@settings(max_examples=15)
@given(joint.weights, QUESTIONS)
def test_charts_agree_with_brute_force_and_their_marks_give_the_answer(weights, asked):
    text = bayes_problem(weights, asked)
    tree, table = chart(text, "tree"), chart(text, "frequencies")
    paths = []
    for first in tree.branches:
        assert fraction(first.probability) == joint.probability(weights, str(first.event))
        for second in first.children:
            assert fraction(second.probability) == joint.probability(weights, str(second.event), str(first.event))
            assert fraction(second.joint) == joint.probability(weights, f"{first.event} and {second.event}")
            paths.append((second.mark, fraction(second.joint)))
    cells = [
        (mark, fraction(count) / table.population)
        for marks, counts in zip(table.marks, table.cells, strict=False)
        for mark, count in zip(marks, counts, strict=False)
    ]
    assert cells == paths
    blue, orange = (sum(value for mark, value in paths if mark == wanted) for wanted in ("asked", "given"))
    assert (blue / (blue + orange) if asked[1] else blue) == joint.probability(weights, *asked)


def test_prior_against_posterior():
    update = chart(THREE_CASES, "bars")
    assert [str(term.value()) for term in update.priors] == ["1/2", "1/3", "1/6"]
    assert [str(term.value()) for term in update.posteriors] == ["3/25", "12/25", "2/5"]


def test_frequencies_use_the_smallest_round_population():
    assert chart("P(D) = 0.02; P(T | D) = 0.9; P(T | not D) = 0.05; Find P(D | T).", "frequencies").population == 1000


def test_a_tree_leaves_out_branches_that_the_facts_do_not_fix():
    first, second = chart("P(A) = 0.5; P(B | A) = 0.4; Find P(A and B).", "tree").branches
    assert (len(first.children), len(second.children)) == (2, 0)


@pytest.mark.parametrize("kind", ["tree", "table", "frequencies", "bars", "decision-tree", "network"])
def test_a_chart_that_cannot_be_made_says_why(kind):
    assert chart("P(A) = 0.5; P(B) = 0.4; Find P(A | B).", kind).startswith("No ")


def test_a_choice_of_hypothesis_is_charted_by_the_posterior_of_its_winner():
    text = "H = {h1, h2}; P(h1) = 0.2; P(D | h1) = 0.9; P(D | h2) = 0.3; Find the MAP hypothesis given D."
    assert [str(term.value()) for term in chart(text, "bars").posteriors] == ["3/7", "4/7"]
    assert [[leaf.mark for leaf in branch.children] for branch in chart(text, "tree").branches] == [
        ["given", "other"],
        ["asked", "other"],
    ]


def test_a_network_marks_what_is_asked_and_what_is_observed():
    tables = "P(A) = 0.1; P(B | A) = 0.5; P(B | not A) = 0.2; P(C | B) = 0.7; P(C | not B) = 0.4"
    graph = chart(f"A -> B; B -> C; {tables}; Find P(A | not C).", "network")
    assert graph.parents == {"A": (), "B": ("A",), "C": ("B",)}
    assert graph.marks == {"A": "asked", "C": "given"}


def test_a_tree_puts_causes_first_when_the_likelihoods_are_worked_out():
    text = """Small holds 3 mint, 2 toffee; Large holds 1 mint, 4 toffee; Tin = {Small, Large}; P(Small) = 1/3
    X = 2 draws from Tin with replacement
    M means count(mint in X) = 2
    Find P(Small | M)."""
    small, _ = chart(text, "tree").branches
    assert (small.event.name, fraction(small.children[0].probability)) == ("Small", Fraction(9, 25))
