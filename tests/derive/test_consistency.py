"""A result says so when the facts behind it might clash."""

import pytest
from sympy import Rational, sympify

import symbayes
from symbayes.derive.general import MAY_CLASH

RING = "".join(f"P(A{i} and A{(i + 1) % 16}) = 0.1\n" for i in range(16))


def last_answer(text):
    return symbayes.solve(text).to_dict()["answers"][-1]


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = p; 2^p > 3; P(B) = 0.2; Find P(not B).",
        "P(A | B) > P(A); P(B | A) < P(B); P(C) = 0.2; Find P(not C).",
        RING + "P(A0) = 0.2; Find P(not A0).",
        "A -> B -> C; P(A) = 0.2; P(C | B) = 0.3; P(A and C) = 0.1; Find P(not A).",
        "H = {a, b}; P(a) = 0.3; P(D | a) = 0.9; P(D | b) = 0.1; P(E) = p; 2^p > 3; Find h_MAP.",
    ],
)
def test_facts_that_might_clash_are_noted(text):
    answer = last_answer(text)
    assert answer["status"] == "solved"
    assert MAY_CLASH in answer["notes"]


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = p; p (1 - p) > 0.2; P(B) = 0.2; Find P(not B).",
        "P(A) = p; P(B | A) = q; P(B | not A) = 1 - q; Find P(A | B).",
        "A -> B -> C; P(A) = 0.2; P(C | B) = 0.3; Find P(not A).",
        "A -> B; P(B) = 0.4; P(A | B) = 0.5; Find P(A and B).",
    ],
)
def test_facts_that_agree_are_not(text):
    answer = last_answer(text)
    assert answer["status"] == "solved"
    assert MAY_CLASH not in answer["notes"]


@pytest.mark.parametrize(
    "text",
    [
        RING + "P(A1 and not A2) = 0.5; P(A2 and not A3) = 0.5; P(A0) = 0.2; Find P(not A0).",
        "A -> B -> C; P(A) = 0.2; P(C | B) = 0.3; P(not C | B) = 0.6; Find P(not A).",
        "A -> B -> C; P(A) = 0.2; P(C | B) = 0.3; P(C | not B) = 0.6; P(C) = 0.9; Find P(not A).",
    ],
)
def test_a_clash_far_from_the_question_is_found(text):
    with pytest.raises(symbayes.SymbayesError) as refusal:
        symbayes.solve(text)
    assert refusal.value.kind == "inconsistent"


def test_a_row_of_a_partial_table_may_have_an_impossible_condition():
    assert last_answer("A -> B -> C; P(A) = 0.2; P(C | B) = 0.3; P(B) = 0; Find P(not A).")["exact"] == "4/5"


def test_a_positive_irrational_number_needs_no_condition():
    answer = last_answer("P(B) = sqrt(10^400 + 1) - 10^200; P(A and B) = 0; Find P(A | B).")
    assert (answer["exact"], answer["conditions"]) == ("0", [])


CASES = "H = {a, b, c}; P(c) = 0.55; P(D | a) = 0.8; P(D | b) = 0.5; P(D | c) = 0.2; "


@pytest.mark.parametrize("facts", ["P(a) = p q; p q = 0.25", "P(a) = p; P(b) = 5 p^2 - 0.1125"])
def test_a_condition_of_known_probability_is_no_clash_with_an_equation_in_symbols(facts):
    saved = symbayes.solve(f"{CASES}{facts}; Find P(D).").to_dict()
    value = sympify(saved["answers"][0]["exact"]).subs({"p": Rational(1, 4), "q": 1})
    assert value == Rational(41, 100)
