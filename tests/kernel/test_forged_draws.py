"""Steps about draws whose numbers are right, but which are not instances of their rules; and the nearest that are."""

import pytest

from symbayes.model.experiments import FavourableOutcomes
from symbayes.model.steps import Equation
from symbayes.model.terms import Label
from tests.kernel.forging import ACCEPTED, Forgery, facts, problem, step

COINS = "X = 2 tosses of a coin; A means X1 is heads; B means X2 is heads"
TINS = "Tin = {Bag, Jar}; Bag holds 1 red, 2 blue; Jar holds 3 red, 1 blue; Y = 1 draw from Tin; A means Y is red"


def drawn(rule, lines, premises="", known=COINS, outcomes=None):
    def read(text):
        return facts(f"{known}; {text}")[len(facts(known)) :] if text else ()

    listed = None if outcomes is None else FavourableOutcomes(tuple(tuple(one.split()) for one in outcomes))
    return Forgery(step(rule, Equation(read(lines)), read(premises), certificate=listed), problem(known).facts)


def test_a_method_is_named_by_whether_the_draws_go_back():
    mixed = "Bag holds 2 red, 2 blue; X = 2 draws from Bag without replacement; Y = 1 toss of a coin"
    assert drawn("draws-in-turn", "P(X1 is red and Y is heads) = (1/2) (1/2)", known=mixed).verdict == ACCEPTED
    single = mixed.replace("2 draws", "1 draws")
    assert drawn("independent-trials", "P(X is red and Y is heads) = (1/2) (1/2)", known=single).verdict == ACCEPTED


def test_only_an_event_about_draws_is_counted():
    assert "one result" in drawn("listed-chances", "P(A) = 1/2; P(B) = 1/2").verdict
    assert "not about draws" in drawn("listed-chances", "P(G) = 1/2").verdict
    assert (
        "kind Prob" in drawn("listed-chances", "P(A) = 1/2; P(A) = 1/2").set("claim.lines.1.right", Label("y")).verdict
    )


def test_an_ordinary_event_in_the_condition_is_a_case_with_one_count():
    assert drawn("listed-chances", "P(A | Bag) = 1/3", known=TINS).verdict == ACCEPTED
    assert "from case to case" in drawn("listed-chances", "P(A) = 1/3", known=TINS).verdict
    assert "not a case" in drawn("listed-chances", "P(A | Bag, Jar) = 1/3", known=TINS).verdict


def test_listed_outcomes_are_different_and_favourable():
    def listing(*outcomes):
        return drawn("favourable", "P(A or B) = 3/4", outcomes=outcomes).verdict

    assert listing("heads heads", "heads tails", "tails heads") == ACCEPTED
    assert "do not make up" in listing("heads heads", "heads tails")
    assert "not favourable" in listing("heads heads", "heads tails", "heads tails")
    assert "not favourable" in listing("heads heads", "heads tails", "tails heads", "tails tails")
    assert drawn("favourable", "P(A | A) = 1", outcomes=["heads"]).verdict == ACCEPTED


@pytest.mark.parametrize(
    ("rule", "law", "numbers", "premises"),
    [
        ("opposite-draws", "P(A, B) = 0.75 - P(not A)", "0.75 - 0.5", "P(not A) = 0.5"),
        ("opposite-draws", "P(A) = 1 - P(not A | B)", "1 - 0.5", "P(not A | B) = 0.5"),
        ("opposite-draws", "P(A) = 1 - P(B)", "1 - 0.5", "P(B) = 0.5"),
        ("separate-draws", "P(A, B) = P(A) P(not B)", "0.5 * 0.5", "P(A) = 0.5; P(not B) = 0.5"),
        ("separate-draws", "P(A, B) = P(A) P(B | A)", "0.5 * 0.5", "P(A) = 0.5; P(B | A) = 0.5"),
        ("earlier-stage", "P(B) = P(B | A) P(A) + P(B | A) P(not A)", "0.5", ""),
        ("earlier-stage", "P(B) = P(B | A) P(A) + P(B | A) P(A)", "0.5", ""),
        ("earlier-stage", "P(B) = P(B | A or B) P(A or B) + P(B | not B) P(not B)", "0.5", ""),
    ],
)
def test_a_formula_that_is_right_by_chance_is_not_the_rule(rule, law, numbers, premises):
    left = law.partition(" = ")[0]
    assert "not an instance" in drawn(rule, f"{law}; {left} = {numbers}", premises).verdict
