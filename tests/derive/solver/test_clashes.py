import re

import pytest

import symbayes


def message(text):
    with pytest.raises(symbayes.SymbayesError) as caught:
        symbayes.solve(text.replace("; ", "\n") + "\nFind P(Z).", strict=True)
    assert caught.value.kind == "inconsistent"
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "lines", "reason"),
    [
        (
            "P(A) = 0.5; P(C) = 0.1; P(B) = 0.6; P(A and B) = 0.05",
            [1, 3, 4],
            "Lines 1 and 3 make P(A and B) at least 0.1",
        ),
        ("P(A) = 0.5; P(B | A) = 0.4; P(A and B) = 0.2; P(not A and B) = 0.1; P(B) = 0.1", [3, 5], "at least 0.2"),
        ("P(A) = 0; P(B | A) = 0.4", [1, 2], "P(A) = 0, so P(B | A) has no value"),
        ("P(A and not A) = 0.3", [1], "The laws of probability make"),
        ("A implies B; P(A) = 0.5; P(B) = 0.3", [1, 2, 3], "at least 0.5"),
        ("A and B are mutually exclusive; P(A) = 0.7; P(B) = 0.5", [1, 2, 3], "add up to 1.2"),
        ("P(A) = 0.3; P(A) < P(B); P(B) <= 0.3", [1, 2, 3], "more than 0.3"),
        ("P(A) = p(1 - p); P(B) = 0.5; P(A) > 0.25", [1, 3], "No value of p fits"),
        ("A and B are independent; P(A) < 0.3; P(B) < 0.3; P(A and B) > 0.1", [1, 2, 3, 4], "No assignment"),
        ("P(A) = 0.5; P(A) != 0.5", [1, 2], "P(A) = 0.5"),
        ("P(A) = p; P(B) = 1 - p; A and B are independent; P(A and B) = 0.3", [1, 2, 3, 4], "No value of p fits"),
        ("A and B are independent; P(A and B) = 0.3; P(A or B) = 0.5", [1, 2, 3], "No assignment"),
    ],
)
def test_a_smallest_set_of_lines_and_why(text, lines, reason):
    said = message(text)
    assert [int(number) for number in re.findall(r"^    line (\d+):", said, re.MULTILINE)] == lines
    assert reason in said and "rounding" not in said


@pytest.mark.parametrize(
    ("text", "rounded"),
    [
        ("H = {a, b, c}; P(a) = 0.33; P(b) = 0.33; P(c) = 0.33", True),
        ("H = {a, b, c}; P(a) = 33%; P(b) = 33%; P(c) = 33%", True),
        ("P(A and B) = 0.1; P(B) = 0.3; P(A | B) = 0.333", True),
        ("P(A) = 1/3 = 0.33", True),
        ("H = {a, b, c}; P(a) = 0.33; P(b) = 0.33; P(c) = 0.31", False),
        ("P(A) = 0.5; P(not A) = 0.6", False),
    ],
)
def test_the_remark_on_rounding(text, rounded):
    assert ("only by rounding" in message(text)) == rounded


def test_a_long_clash_is_abridged():
    names = [f"h{number}" for number in range(60)]
    said = message(f"H = {{{', '.join(names)}}}; " + "; ".join(f"P({name}) = 1/61" for name in names))
    assert "61 facts" in said and "add up to 60/61" in said and len(said.splitlines()) < 20


def test_a_local_clash_is_found_among_too_many_events():
    chain = "; ".join(f"P(A{n + 1} | A{n}) = 0.5" for n in range(24))
    assert "line 25" in message(chain + "; P(not A1 | A0) = 0.4")
