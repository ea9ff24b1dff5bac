"""Expected values were worked out from the definitions, apart from the solver."""

import json

import pytest
import sympy
from sympy import Rational, sqrt

import symbayes

p, q, r = sympy.symbols("p q r")
TWO_TESTS = (
    "P(T | D) = 0.9; P(U | D) = 0.8; P(T | not D) = 0.1; P(U | not D) = 0.3; "
    "T and U are independent given D; T and U are independent given not D; "
)
TWO_ROOTS = "P(A) = p; P(B) = 1 - p; A and B are independent; P(A and B) = 0.21; "
THREE_ALIKE = "A, B and C are independent; P(A) = p; P(B) = p; P(C) = p; "


def solved(text):
    solution = symbayes.solve(text.replace("; ", "\n"), strict=True)
    saved = json.loads(json.dumps(solution.to_dict()))
    assert symbayes.verify(saved)
    assert solution.text() and solution.latex()
    return solution, saved["answers"][-1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = 0.5; Find P(D).", Rational(1, 10)),
        ("A, B, C partition the sample space; P(A) = 2 P(B); P(B) = 3 P(C); Find P(A).", Rational(3, 5)),
        ("P(A) >= 0.5; P(not A) >= 0.5; Find P(A).", Rational(1, 2)),
        ("P(A) / P(not A) = 3; Find P(A).", Rational(3, 4)),
        ("P(A) = 0.3; P(B) = 0.4; Find P(A or B) + P(A and B).", Rational(7, 10)),
        ("P(A) = 0.3; P(B) = 0.4; Find P(A | B) / P(B | A).", Rational(3, 4)),
        ("P(A | B) = 2 P(A | not B); P(B) = 0.25; P(A) = 0.5; Find P(A | B).", Rational(4, 5)),
        ("P(A | B) = 2 P(A | not B); P(A and B) = 0.2; P(A) = 0.5; Find P(B).", Rational(1, 4)),
        ("P(A) = 1; P(B) = p; Find P(A and B).", p),
        ("P(A | B) = p; P(B | A) = q; P(A or B) = r; Find P(A).", p * r / (p + q - p * q)),
        ("P(A) = p; P(B) = q; A and B are mutually exclusive; P(A or B) = 0.5; Find p + q.", Rational(1, 2)),
        ("p = 0.3; P(A) = 2p; Find P(not A).", Rational(2, 5)),
        ("P(A) = p; P(B) = p; A and B are independent; P(A or B) = 0.75; Find p.", Rational(1, 2)),
        ("P(A) = p; P(B) = p; A and B are independent; P(A or B) = 0.5; Find P(A and not B).", (sqrt(2) - 1) / 2),
        ("A, B, C partition the sample space; P(A) = p; P(B) = 2p; P(C) = p^2; Find p.", (sqrt(13) - 3) / 2),
        ("P(D) = p; P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = 0.5; Find p.", Rational(1, 10)),
        ("P(B | A) = p; P(not B | A) = 2p; Find p.", Rational(1, 3)),
        ("P(A) = p; P(B | A) = q; P(A and B) = 0.3 p; Find q.", Rational(3, 10)),
        ("P(A) = 1/p; P(B | A) = 1; P(B | not A) = 0.5; P(B) = 0.6; Find p.", 5),
        ("P(A) = p; P(B | A) = q; P(B | not A) = r; P(B) = 0.3; Find p.", (Rational(3, 10) - r) / (q - r)),
        (THREE_ALIKE + "P(A or B or C) = 0.9; Find p.", 1 - Rational(1, 10) ** Rational(1, 3)),
        (TWO_ROOTS + "Find P(A and not B) + P(B and not A).", Rational(29, 50)),
        ("A and B are independent; P(A and B) = 0.12; P(A or B) = 0.58; P(A) > P(B); Find P(A).", Rational(2, 5)),
        (
            "A, B and C are independent; P(A, B) = 0.06; P(A, C) = 0.1; P(B, C) = 0.15; Find P(A, B, C).",
            Rational(3, 100),
        ),
    ],
)
def test_values(text, value):
    solution, answer = solved(text)
    assert answer["status"] == "solved"
    assert sympy.simplify(solution.exact - value) == 0


def test_the_textbook_route_comes_first():
    _, answer = solved("P(A) = p; P(B | A) = 0.2; P(B | not A) = 0.7; P(B) = 0.3; Find p.")
    assert [step["rule"] for step in answer["steps"]][-3:] == ["total-probability", "equate", "roots"]


def test_an_argument_by_cells_cites_only_the_facts_that_it_needs():
    solution, answer = solved("P(C | T) = 0.2; P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = 0.5; Find P(D).")
    (step,) = answer["steps"]
    assert len(step["premises"]) == 3 and len(step["claim"]["cells"]) == 4
    assert "Not needed: P(C | T) = 0.2." in solution.text()


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("A and B are independent; P(A) = 0.3; Find P(A | B).", ["P(B) > 0"]),
        ("P(A) = p; P(B | A) = q; P(B | not A) = r; P(B) = 0.3; Find p.", ["Ne(q - r, 0)"]),
    ],
)
def test_what_an_answer_needs_is_said(text, conditions):
    assert solved(text)[1]["conditions"] == conditions


@pytest.mark.parametrize(
    ("text", "bounds", "attained"),
    [
        ("P(A) = 0.75; P(B) = 0.5; Find P(A and B).", ["1/4", "1/2"], [True, True]),
        ("P(A) >= 0.9; P(B) > 0.8; Find P(A and B).", ["7/10", "1"], [False, True]),
        ("P(T | D) = 0.8; P(T | not D) = 0.3; Find P(D | T).", ["0", "1"], [False, False]),
        (TWO_TESTS + "Find P(T and U).", ["3/100", "18/25"], [False, False]),
        ("A and B are independent; P(A and B) = 0.2; Find P(A).", ["1/5", "1"], [True, True]),
        ("P(A | B) = p; P(A) = 0.3; P(B) = 0.8; Find p.", ["1/8", "3/8"], [True, True]),
        ("P(B | not A) = 0.5; P(A | B) = p; Find p.", ["0", "1"], [True, False]),
        ("P(A) = p; P(B) = q; Find P(A and B).", ["Max(0, p + q - 1)", "Min(p, q)"], [True, True]),
        ("P(A) = p; P(B | A) = q; Find P(B).", ["p*q", "p*q - p + 1"], [True, True]),
        ("P(A) = sqrt(2)/2; P(B) = 0.5; Find P(A and B).", ["-1/2 + sqrt(2)/2", "1/2"], [True, True]),
    ],
)
def test_bounds(text, bounds, attained):
    _, answer = solved(text)
    assert (answer["status"], answer["bounds"], answer["bounds_attained"]) == ("undetermined", bounds, attained)


def test_bounds_that_are_not_known_to_be_tight_are_not_given():
    # The least value is 2 sqrt(0.2) - 0.2, which no linear argument shows.
    _, answer = solved("A and B are independent; P(A and B) = 0.2; Find P(A or B).")
    assert answer["status"] == "undetermined" and not answer.get("bounds")


@pytest.mark.parametrize(
    ("text", "roots"),
    [
        (TWO_ROOTS + "Find p.", [0.3, 0.7]),
        (TWO_ROOTS + "Find P(A and not B).", [0.09, 0.49]),
        ("A and B are independent; P(A and B) = 0.12; P(A or B) = 0.58; Find P(A).", [0.3, 0.4]),
        (THREE_ALIKE + "P(A and B and not C) = 1/9; Find p.", [0.449099, 0.844030]),
    ],
)
def test_every_root_in_range(text, roots):
    _, answer = solved(text)
    assert answer["status"] == "undetermined"
    assert [float(sympy.sympify(root)) for root in answer["roots"]] == pytest.approx(roots, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("P(T | D) = 0.8; P(T | not D) = 0.3; Find P(D | T).", "Knowing P(D) would settle it."),
        ("P(D) = 0.1; P(T | D) = 0.8; Find P(D | T).", "Knowing P(T | not D) would settle it."),
        ("P(A) = 0.75; P(B) = 0.5; Find P(A or B).", "So would knowing that A and B are independent."),
        ("P(A) = 0.75; P(B) = 0.5; Are A and B independent?", "Knowing P(A and B) would settle it."),
        ("P(A) = p; P(B) = 0.5; P(A and B) = 0.2; Are A and B independent?", "exactly when 0.2 = p · 0.5."),
    ],
)
def test_a_fact_that_would_settle_it(text, hint):
    solution, answer = solved(text)
    assert answer["status"] == "undetermined" and hint in " ".join(solution.text().split())


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = 0; Find P(B | A).",
        "Find P(B | A and not A).",
        "P(A) = 0.4; P(A or B) = 0.4; Find P(C | B and not A).",
        "P(A) = p; P(B | A) = 0; P(B | not A) = 0; Find P(A | B).",
        "P(A) = p; P(not A) = 1; Find P(B | A).",
        "P(A) = 0; P(B) = 0.4; Find P(B) / P(A).",
    ],
)
def test_division_by_zero_is_undefined(text):
    assert solved(text)[1]["status"] == "undefined"


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("P(A) = 0.3; P(B) = 0.4; P(A or B) = 0.58; Are A and B independent?", "yes"),
        ("P(A) = 0.3; P(B) = 0.4; A and B are mutually exclusive; Are A and B independent?", "no"),
        ("P(A) = 0.3; P(A | B) = 0.3; Are A and B independent?", "yes"),
        ("P(A | B) = 0.3; P(A | not B) = 0.4; Are A and B independent?", "no"),
        ("P(A | B) = P(A); Are A and B independent?", "yes"),
        ("P(A) = 0.3; P(A | B) > 0.5; Are A and B independent?", "no"),
        ("P(A) = 0; Are A and B independent?", "yes"),
        ("A, B and C are independent; Are A and not C independent?", "yes"),
        ("P(A) = p; P(B) = q; P(A or B) = p + q - p q; Are A and B independent?", "yes"),
        ("P(A and B | C) = 0.06; P(A | C) = 0.2; P(B | C) = 0.3; Are A and B independent given C?", "yes"),
        (TWO_TESTS + "P(D) = 0.5; Are T and U independent?", "no"),
        (
            "P(A) = 1/2; P(B) = 1/2; P(C) = 1/2; P(A and B) = 1/4; P(A and C) = 1/4; P(B and C) = 1/4; "
            "P(A and B and C) = 1/4; Are A, B and C independent?",
            "no",
        ),
    ],
)
def test_independence(text, choice):
    _, answer = solved(text)
    assert answer["choice"] == [choice] and not answer.get("conditions")


def test_what_is_beyond_the_solver_is_not_called_undetermined():
    assert solved("P(A) = (1/2)^n; P(not A) = 7/8; Find n.")[1]["status"] == "unsolved"


def test_a_formula_in_many_independent_events():
    names = [f"A{number}" for number in range(12)]
    pairs = " or ".join(f"({names[index]} and {names[index + 1]})" for index in range(0, 12, 2))
    facts = "; ".join(f"P({name}) = 0.5" for name in names)
    solution, _ = solved(f"{', '.join(names)} are independent; {facts}; Find P({pairs}).")
    assert solution.exact == 1 - Rational(3, 4) ** 6


def test_unrelated_groups_do_not_multiply():
    facts = "; ".join(f"P(A{n}) = 0.75; P(B{n} | A{n}) = 0.4" for n in range(30))
    assert solved(f"{facts}; Find P(B7).")[1]["bounds"] == ["3/10", "11/20"]


def test_past_the_limit_only_what_nearby_facts_prove_is_answered():
    chain = "; ".join(f"P(A{n + 1} | A{n}) = 0.5" for n in range(24))
    solution, answer = solved(f"{chain}; Find P(A0 | A24).")
    assert answer["status"] == "unsolved" and "network" in solution.text()
    assert solved(f"{chain}; P(A0) = 0.2; Find P(A0 and not A1).")[0].exact == Rational(1, 10)
