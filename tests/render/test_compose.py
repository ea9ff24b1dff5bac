import re

import pytest

import symbayes
from symbayes.model.steps import Answer, Derivation
from symbayes.read.problem import read_problem
from symbayes.render import render
from tests.render.pages import HARD, SCREENING, causes, solved

BAYES = "P(A) = 0.4; P(B | A) = 0.5; P(B | not A) = 1; "


def last_sentence(text, **options):
    return " ".join(solved(text).text(**options).split("\n\n")[-1].split())


def test_a_solution_has_the_form_of_a_textbook_one():
    assert solved(SCREENING).text() == (
        "D: the part is cracked\n"
        "T: the scanner beeps\n\n"
        "Given  P(D) = 0.02, P(T | D) = 0.9, P(T | not D) = 0.05\n\n"
        "1. Complement rule\n"
        "   P(not D) = 1 - P(D)\n"
        "            = 1 - 0.02\n"
        "            = 0.98\n\n"
        "2. Law of total probability\n"
        "   P(T) = P(T | D) P(D) + P(T | not D) P(not D)\n"
        "        = 0.9 · 0.02 + 0.05 · 0.98\n"
        "        = 0.067\n\n"
        "3. Bayes' rule\n"
        "   P(D | T) = P(T | D) P(D) / P(T)\n"
        "            = (0.9 · 0.02) / 0.067\n"
        "            = 18/67 ≈ 0.2687\n\n"
        "The probability that the part is cracked, given that the scanner beeps, is 18/67 ≈ 0.2687.\n"
    )


def test_questions_share_their_steps():
    text = solved(BAYES + "Find P(A | B). Find P(B).").text()
    assert text.count("Law of total probability") == 1
    assert text.endswith("So P(B) = 0.8 = 80%. (See step 2.)\n")


def test_an_assumption_is_printed_with_its_facts():
    text = solved("P(A) = 0.4; P(C) = 0.6; P(B | A) = 0.5; P(B | C) = 1; Find P(A | B).").text()
    assert "Assuming  A and C partition the sample space" in text


def test_a_symbolic_answer_states_its_conditions():
    assert "provided that" in last_sentence("P(H) = p; P(E | H) = q; P(E | not H) = r; Find P(H | E).")


def test_an_unsolved_question_says_what_stopped_it():
    (problem,) = read_problem("P(A) = 0.5; Find P(B).")
    answer = Answer(problem.questions[0], "unsolved", notes=("There are too many events.",))
    text = render(Derivation(problem, (answer,)))
    assert "P(B) was not found" in text
    assert text.endswith("Note  There are too many events.\n")


@pytest.mark.parametrize(
    ("meaning", "asked", "sentence"),
    [
        ("the bus is late", "not A", "The probability that the bus is not late is 0.6 = 60%."),
        ("The bus is late.", "A", "The probability that the bus is late is 0.4 = 40%."),
        ("a bus is late", "not A", "So P(not A) = 0.6 = 60%."),
        ("the bus is late and full", "not A", "So P(not A) = 0.6 = 60%."),
        ("rain", "A", "So P(A) = 0.4 = 40%."),
    ],
)
def test_the_closing_sentence_uses_words_only_where_they_stay_true(meaning, asked, sentence):
    assert last_sentence(f"A: {meaning}\nP(A) = 0.4\nFind P({asked}).") == sentence


@pytest.mark.parametrize(("joint", "sentence"), [("0.2", "Yes: A and B are"), ("0.3", "No: A and B are not")])
def test_a_yes_or_no_question(joint, sentence):
    text = f"P(A) = 0.5; P(B) = 0.4; P(A and B) = {joint}; Are A and B independent?"
    assert last_sentence(text) == f"{sentence} independent."


def test_the_three_levels_of_detail():
    brief, normal, full = (solved(SCREENING).text(detail=detail) for detail in ("brief", "normal", "full"))
    assert "P(T) = 0.9 · 0.02 + 0.05 · 0.98" in brief
    assert "P(T | D) P(D)" not in brief
    assert "Using" not in normal
    assert "Using P(D) = 0.02:" in full
    assert "likelihood times the prior" in full


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"complement": "prime", "conjunction": "cap"}, "P(A ∩ B') = P(B' | A) P(A)"),
        ({"complement": "c", "conjunction": "comma", "probability": "Pr"}, "Pr(A, B^c) = Pr(B^c | A) Pr(A)"),
        ({"numbers": "fractions"}, "Given  P(A) = 2/5, P(not B | A) = 1/4"),
        ({"numbers": "decimals"}, "Given  P(A) = 0.4, P(not B | A) = 0.25"),
    ],
)
def test_notation_can_be_chosen(options, expected):
    assert expected in solved("P(A) = 40%; P(not B | A) = 1/4; Find P(A and not B).").text(**options)


def test_decimals_are_not_forced_on_a_fraction_that_has_none():
    assert "P(A) = 1/3" in solved("P(A) = 1/3; Find P(not A).").text(numbers="decimals")


@pytest.mark.parametrize("options", [{"digits": 0}, {"digits": 2.5}, {"detail": "all"}, {"figures": ["pie"]}])
def test_a_bad_option_is_named(options):
    with pytest.raises(symbayes.SymbayesError, match=r"digits is|Choose from"):
        solved(SCREENING).text(**options)


def test_long_names_get_letters_that_are_not_in_use():
    text = solved(causes(["Shipment from the North Warehouse", "S"], "The parcel arrives badly damaged")).text()
    assert 'S1: "Shipment from the North Warehouse"' in text
    assert "P(S1 | T) = P(T | S1) P(S1) / P(T)" in text


def test_a_long_sum_is_abridged_except_at_full_detail():
    solution = solved(causes([f"h{number}" for number in range(50)]))
    assert "P(E | h2) P(h2) + ⋯ + P(E | h49) P(h49)" in solution.text()
    assert "(87 more)" in solution.text()
    assert all(f"P(E | h{number}) P(h{number})" in solution.text(detail="full") for number in range(50))


def test_thousands_of_digits_are_printed_only_at_full_detail():
    solution = solved(HARD["thousands of digits"])
    assert len(solution.text()) < 1000
    assert "≈ 2.449e-11" in solution.text()  # 2 (0.99)^2500, to four figures
    assert len(re.findall(r"\d", solution.text(detail="full"))) > 20_000


def test_the_names_and_formulas_in_a_note_are_mathematics():
    near_tie = "H = {h1, h2}; P(h1) = 0.5; P(D | h1) = 0.7; P(D | h2) = 0.71; Find the MAP hypothesis given D."
    assert "tie: $h_{1}$ comes" in solved(near_tie).latex()
    unused = solved("P(A) = 0.3; P(B | A) = 0.5; P(C | A) = 0.25; Find P(A and B).").latex()
    assert r"$P(C \mid A) = 0.25$" in unused.partition("Note")[2]


def test_a_figure_follows_the_answer_and_says_how_to_read_it_in_numbers():
    page = solved("P(D) = 0.02; P(T | D) = 0.9; P(T | D') = 0.05; Find P(D | T).").latex(
        figures=["tree", "frequencies"]
    )
    after_answer = page.partition(r"\fbox")[2]
    assert "0.018 / (0.018 + 0.049)" in after_answer
    assert "18 / (18 + 49)" in after_answer


def test_a_notebook_gets_mathematics():
    assert "$$\n\\begin{aligned}" in solved(SCREENING)._repr_markdown_()
    assert r"\frac{18}{67}" in solved(SCREENING)._repr_latex_()


def test_equations_in_cells_are_solved_by_substitution():
    # With x = P(A and B): P(B) = x/0.6 and P(A) = x/0.3, so 4x = 0.8 and P(A) = 2/3.
    text = symbayes.solve("P(A | B) = 0.6; P(B | A) = 0.3; P(A or B) = 0.8; Find P(A).").text()
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "(4) x3 = (2/3) x1 (1), solved for x3" in lines
    assert "(6) 4 x1 = 0.8 putting (4) and (5) into (3)" in lines
    assert "(9) x1 + x2 = 2/3 putting in (7) and (8)" in lines


def test_a_score_that_only_loses_a_zero_is_shown_once():
    text = symbayes.solve("P(D | h1) = 0.52; P(D | h2) = 0.80; Find the ML hypothesis given D.").text()
    assert "* h2 0.8" in [" ".join(line.split()) for line in text.splitlines()]
