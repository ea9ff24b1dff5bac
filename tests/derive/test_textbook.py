from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from symbayes.derive.textbook import Prover
from symbayes.kernel import check_steps
from symbayes.read.problem import read_problem
from tests import joint

TEST = "P(D) = 0.1; P(T | D) = 0.8; P(T | not D) = 0.3; "


def prove(text):
    (problem,) = read_problem(text)
    steps = Prover(problem.facts, problem.style.decimals).prove(problem.questions[-1].term)
    if steps is not None:
        check_steps(problem.facts, steps)
    return steps


def lines(step):
    return [str(line.right) for line in step.claim.lines]


@pytest.mark.parametrize(
    ("text", "rules", "answer"),
    [
        (TEST + "Find P(D | T).", "complement total-probability bayes", "8/35"),
        (TEST + "Find P(D and T).", "product", "2/25"),
        (TEST + "Find P(T | D).", "given", "4/5"),
        (TEST + "Find P(D) + P(not T | D).", "complement substitute", "3/10"),
        ("P(A and B) = 0.1; P(B) = 0.4; Find P(A | B).", "conditional", "1/4"),
        ("P(A and B) = 0.1; Find P(B and A).", "same-event", "1/10"),
        ("P(A or B) = 0.7; Find P(not A and not B).", "de-morgan", "3/10"),
        ("P(A) = 0.5; P(B) = 0.4; P(A or B) = 0.7; Find P(A and B).", "addition", "1/5"),
        ("P(A) = 0.5; P(B) = 0.4; A and B are disjoint. Find P(A or B).", "exclusive", "9/10"),
        ("P(A) = 0.5; A and B are disjoint. Find P(A and B).", "impossible", "0"),
        ("P(A) = 0.5; A implies B. Find P(B | A).", "certain", "1"),
        ("P(A) = 0.5; Find P(A or not A | B or not B).", "certain", "1"),
        ("P(A) = 0.5; P(A and B) = 0.2; Find P(A and not B).", "joint-sum", "3/10"),
        ("P(A) = 1/2; P(B | A) = 1/3; P(C | A, B) = 1/4; Find P(A, B, C).", "chain", "1/24"),
        ("P(A) = 0.2; P(B) = 0.5; A and B are independent. Find P(A | B).", "independence", "1/5"),
        ("P(A)=P(B)=P(C)=1/2; A, B, C are independent. Find P(A or B or C).", "independence de-morgan", "7/8"),
        ("P(T | D) = 0.8; P(T | not D) = 0.3; P(T) = 0.35; Find P(D).", "total-probability", "1/10"),
        ("P(H | G) = 0.5; P(E | H, G) = 0.6; P(E | G) = 0.4; Find P(H | E, G).", "bayes", "3/4"),
        ("P(A) = 3 P(B); P(B) = 0.2; Find P(A).", "rearrange", "3/5"),
        ("X = {a, b, c}; a, b, c are equally likely. Find P(a or b).", "equally-likely exclusive", "2/3"),
        (
            "X = {a, b, c}; P(a) = 0; P(b) = 0.4; P(c) = 0.6; P(E | b) = 0.5; P(E | c) = 1; Find P(E).",
            "total-probability",
            "4/5",
        ),
    ],
)
def test_takes_the_route_of_a_textbook(text, rules, answer):
    steps = prove(text)
    assert [step.rule for step in steps] == rules.split()
    assert steps[-1].claim.exact == Fraction(answer)


def test_numbers_stay_as_typed_until_the_last_line():
    (step,) = prove("P(A) = 3/9; P(B | A) = 0.50; Find P(A and B).")
    assert lines(step) == ["P(B | A) P(A)", "0.50 · (3/9)", "1/6"]


def test_percentages_are_worked_as_decimals():
    (step,) = prove("P(A) = 12.5%; Find P(not A).")
    assert lines(step) == ["1 - P(A)", "1 - 0.125", "0.875"]


def test_a_symbolic_answer_states_what_it_divides_by():
    steps = prove("P(H) = p; P(E | H) = q; P(E | not H) = r; Find P(H | E).")
    p, q, r = sympy.symbols("p q r")
    assert sympy.cancel(steps[-1].claim.exact - p * q / (p * q + (1 - p) * r)) == 0
    assert list(map(str, steps[-1].conditions)) == ["q p + r (1 - p) > 0"]


def test_a_divisor_that_cannot_be_zero_needs_no_condition():
    assert prove("P(K) = p; P(C | K) = 1; P(C | not K) = 1/5; Find P(K | C).")[-1].conditions == ()


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = 0.5; P(B) = 0.5; Find P(A and B).",
        "P(A) = 0; P(A and B) = 0; Find P(B | A).",
        "P(A) = 0.5; P(B) = 0; A and B are independent. Find P(A | B).",
        "P(A)=P(B)=P(C)=1/2; A, B, C are pairwise independent. Find P(A and B and C).",
        "P(A | C) = 0.5; P(B | C) = 0.5; A and B are independent. Find P(A and B | C).",
    ],
)
def test_finds_no_route_to_what_does_not_follow(text):
    assert prove(text) is None


@settings(max_examples=60)
@given(joint.weights, st.permutations(joint.NAMES), joint.events, st.none() | joint.literals)
def test_agrees_with_brute_force_given_a_whole_tree(weights, order, event, condition):
    first, second, third = order
    paths = [f"{a}{first} and {b}{second}" for a in ("", "not ") for b in ("", "not ")]
    facts = [(first, None), (second, first), (second, f"not {first}"), *((third, path) for path in paths)]
    text = "\n".join(joint.fact(weights, *fact) for fact in facts)
    steps = prove(f"{text}\nFind {joint.notation(event, condition)}.")
    assert steps[-1].claim.exact == joint.probability(weights, event, condition)


@settings(max_examples=60)
@given(joint.weights, st.lists(st.tuples(joint.events, st.none() | joint.literals), min_size=2, max_size=7))
def test_every_step_is_true_of_the_distribution_that_any_facts_came_from(weights, probabilities):
    asked, *known = probabilities
    text = "\n".join(joint.fact(weights, *fact) for fact in known)
    steps = prove(f"{text}\nFind {joint.notation(*asked)}.")
    assert steps is None or steps[-1].claim.exact == joint.probability(weights, *asked)
