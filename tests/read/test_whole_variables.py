from pathlib import Path

import pytest

import symbayes

URNS = "Urn = {a, b}; P(a) = 0.1; P(D | a) = 0.9; P(D | b) = 0.2\n"


@pytest.mark.parametrize(("criterion", "winner"), [("MAP", "b"), ("ML", "a"), ("maximum likelihood", "a")])
def test_an_estimate_of_a_finite_variable_is_its_best_value(criterion, winner):
    (answer,) = symbayes.solve(f"{URNS}Find the {criterion} estimate of Urn given D.").to_dict()["answers"]
    assert answer["choice"] == [winner]


def test_an_estimate_of_an_unknown_name_is_refused():
    with pytest.raises(symbayes.SymbayesError, match="Box is not a variable"):
        symbayes.solve(f"{URNS}Find the MAP estimate of Box given D.")


def test_the_probability_of_a_variable_is_that_of_each_value():
    answers = symbayes.solve(f"{URNS}Find P(Urn | D).").to_dict()["answers"]
    assert [answer["exact"] for answer in answers] == ["1/3", "2/3"]


def test_so_it_is_in_a_network_file():
    bakery = symbayes.load(Path(__file__).parents[2] / "examples" / "bakery.bif")
    answers = bakery.ask("Find P(Kitchen | Crumb = dense).").to_dict()["answers"]
    assert {answer["question"]: answer["exact"] for answer in answers}["P(Kitchen = cold | Crumb = dense)"] == "205/498"
