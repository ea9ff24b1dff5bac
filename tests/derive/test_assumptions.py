import pytest

import symbayes

CASES = "P(X) = 0.25; P(Y) = 0.75; P(E | X) = 0.8; P(E | Y) = 0.4; "


def last(text, **options):
    return symbayes.solve(text, **options).to_dict()["answers"][-1]


def test_parallel_cases_that_sum_to_one_are_a_partition():
    answer = last(CASES + "Find P(X | E).")
    assert (answer["exact"], answer["assumptions"]) == ("2/5", ["X and Y partition the sample space"])
    assert [step["rule"] for step in answer["steps"]] == ["total-probability", "bayes"]


def test_strict_assumes_nothing():
    answer = last(CASES + "Find P(X | E).", strict=True)
    assert (answer["status"], answer["assumptions"]) == ("undetermined", [])


def test_nothing_is_assumed_that_is_not_needed():
    assert last(CASES + "Find P(X and E).")["assumptions"] == []


@pytest.mark.parametrize(
    "text",
    [
        "P(X) = 0.25; P(Y) = 0.75; Find P(X or Y).",
        "P(X) = 0.25; P(Y) = 0.7; P(E | X) = 0.8; P(E | Y) = 0.4; Find P(E).",
        CASES + "Find P(X and Y).",
        CASES + "X and Y are independent. Find P(E).",
        "P(X | D) = 0.4; P(Y | D) = 0.6; P(X) = 0.3; Find P(Y).",
        "P(E | X) = 0.8; P(E | not X) = 0.4; Find P(X | E).",
    ],
)
def test_a_sum_of_one_is_not_enough(text):
    answer = last(text)
    assert answer["status"] != "solved"
    assert answer["assumptions"] == []


def test_plus_and_minus_are_opposites():
    assert last("P(D) = 0.2; P(+ | D) = 0.9; P(- | not D) = 0.7; Find P(D | +).")["exact"] == "3/7"


def test_a_misspelt_name_is_pointed_out_and_not_assumed_away():
    answer = last("P(desease) = 0.2; P(T | disease) = 0.9; P(T | not disease) = 0.1; Find P(T).")
    assert answer["status"] == "undetermined"
    assert "desease and disease are taken as different events" in answer["notes"][-1]
