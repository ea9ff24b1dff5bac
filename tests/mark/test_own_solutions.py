"""What symbayes prints has to pass its own marker, and has to fail it once a number is changed."""

import random
import re
from decimal import Decimal

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import symbayes

CHANCES = st.integers(3, 97).map(lambda percent: f"0.{percent:02}")
FRACTIONS = st.tuples(st.integers(1, 6), st.integers(7, 13)).map(lambda pair: "{}/{}".format(*pair))
NUMBERS = st.one_of(CHANCES, FRACTIONS)
NUMERAL = re.compile(r"(?<![\w.^{(])(?<!\^\(-)[0-9]+(?:\.[0-9]+)?(?![0-9}]|\.[0-9])")


@st.composite
def textbook_problems(draw):
    number = draw(st.sampled_from([NUMBERS, CHANCES]))
    a, b, c = (draw(number) for _ in range(3))
    not_a = draw(st.sampled_from(["not A", "A'", "A^c", "\\bar{A}", "¬A"]))
    facts = draw(
        st.sampled_from(
            [
                f"P(A) = {a}\nP(B | A) = {b}\nP(B | {not_a}) = {c}",
                f"P(A) = p\nP(B | A) = {b}\nP(B | {not_a}) = q",
                f"A and B are independent.\nP(A) = {a}\nP(B) = {b}",
                f"A, C and D partition the sample space.\nP(A) = 0.2\nP(C) = 0.45\nP(D) = 0.35\n"
                f"P(B | A) = {a}\nP(B | C) = {b}\nP(B | D) = {c}",
            ]
        )
    )
    asked = draw(st.sampled_from(["A | B", "A or B", f"{not_a} | not B", "A and not B", "A | A or B"]))
    return f"{facts}\nFind P({asked})."


@st.composite
def choice_problems(draw):
    first = draw(st.integers(5, 60))
    priors = [first, second := draw(st.integers(5, 35)), 100 - first - second]
    each = [(index, prior / 100, draw(CHANCES)) for index, prior in enumerate(priors, 1)]
    facts, question = draw(
        st.sampled_from(
            [
                ("P(h{0}) = {1}; P(D | h{0}) = {2}", "the MAP hypothesis given D"),
                ("P(D | h{0}) = {2}", "the ML hypothesis given D"),
                ("L(h{0}) = {0} bits; P(D | h{0}) = {2}", "the MDL hypothesis given D"),
                ("P(h{0} | D) = {1}; P(+ | h{0}) = {2}", "the most probable classification of x"),
            ]
        )
    )
    return "\n".join(["H = {h1, h2, h3}", *(facts.format(*one) for one in each), f"Find {question}."])


PROBLEMS = st.one_of(textbook_problems(), choice_problems())
QUICKLY = settings(max_examples=12, phases=[Phase.generate])  # shrinking would solve hundreds of problems


@QUICKLY
@given(PROBLEMS)
def test_a_printed_solution_is_correct(problem):
    solution = symbayes.solve(problem)
    for format in ("text", "latex", "markdown"):
        report = symbayes.check(problem, solution.render(format))
        assert report.verdict == "correct", report.text()


@QUICKLY
@given(PROBLEMS, st.integers(0, 10**6))
def test_a_solution_with_a_number_changed_is_false_at_that_line(problem, seed):
    text = symbayes.solve(problem).text()
    for numeral in random.Random(seed).sample(places := list(_numbers_that_matter(text)), min(3, len(places))):
        changed = f"{Decimal(numeral[0]) * Decimal('0.617') or 0.3:f}"
        report = symbayes.check(problem, text[: numeral.start()] + changed + text[numeral.end() :])
        assert report.first_error_line == text.count("\n", 0, numeral.start()) + 1, report.text()


def _numbers_that_matter(text):
    """Not the numbers of steps, nor those in a line that multiplies by 0, nor those in a sentence's conditions."""
    for numeral in NUMERAL.finditer(text):
        before, after = text[: numeral.start()].rpartition("\n")[2], text[numeral.end() :].partition("\n")[0]
        in_working = before.startswith((" ", "Given")) or "=" in before
        if in_working and not re.search(r"[a-z]{3,} [a-z]+ |provided|\b0 ·", before + numeral[0] + after):
            yield numeral
