"""The kernel's own count of an experiment, against a listing of every history and against closed forms."""

import random
from fractions import Fraction
from functools import cache
from unittest.mock import patch

import pytest

from symbayes.errors import SymbayesError
from symbayes.kernel import RejectedError, counting
from symbayes.kernel.counting import chance
from symbayes.model.procedure import Procedure
from symbayes.read.problem import read_problem
from tests.derive.test_experiments_by_enumeration import Experiment


@cache
def asked_in(text):
    problem = read_problem(text.replace("; ", "\n"))[0]
    procedure = Procedure(problem.facts)
    return procedure, procedure.formula(problem.questions[0].term.event)


@cache
def listed(seed):
    experiment = Experiment(random.Random(seed))
    event, holds = experiment.event(seed % 2)
    return "\n".join([*experiment.lines, f"Find P({event})."]), experiment.chance(holds)


@pytest.mark.parametrize("seed", range(60))
def test_the_count_agrees_with_a_listing(seed):
    text, expected = listed(seed)
    assert Fraction(str(chance(*asked_in(text), {}))) == expected


BAG = "Bag holds 1, 2, 2, 3; "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BAG + "X = 3 draws from Bag without replacement; Find P(product(X) = 12).", "1/4"),
        (
            BAG + "X = 3 draws from Bag with replacement; Put X in Bag; Y = 1 draw from Bag; "
            "Find P(product(X) = 27 and Y = 3).",
            "1/112",
        ),
        (
            BAG
            + "X = 2 draws from Bag with replacement; Put X in Bag; Y = 1 draw from Bag; Find P(sum(X) = 4 and Y = 2).",
            "5/24",
        ),
        (
            "X = 2 draws from a deck without replacement; Find P(distinct(suit in X) = 1 and count(ace in X) = 1).",
            "8/221",
        ),
        (BAG + "X = 3 draws from Bag without replacement; Find P(distinct(X) = 3).", "1/2"),
        (BAG + "X = 4 draws from Bag without replacement; Find P(sum(X) = 8).", "1"),
        ("X = 2 rolls of a die; Find P(sum(X) = 7 and max(X) = 6).", "1/18"),
    ],
)
def test_the_count_agrees_with_one_made_by_hand(text, expected):
    assert str(chance(*asked_in(text), {})) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X = 1 roll of a die; Find P(X = 1 and G).", "do not decide"),
        (BAG + "X = 1 draw from Bag if G, from a die otherwise; Find P(X = 1).", "not settled"),
        (
            BAG + "X = 3 draws from Bag without replacement; Y = 2 draws from Bag without replacement; Find P(Y1 = 1).",
            "runs out",
        ),
    ],
)
def test_what_cannot_be_counted_is_rejected(text, cause):
    with pytest.raises(RejectedError, match=cause):
        chance(*asked_in(text), {})


def test_a_drawing_needs_a_collection_in_every_case():
    with pytest.raises(LookupError, match="no collection"):
        chance(*asked_in(BAG + "X = 1 roll of a die; Y = 1 draw from Bag if X = 1; Find P(Y = 1)."), {})


@pytest.mark.parametrize(
    ("text", "work"),
    [
        ("X = 30 rolls of a die; Find P(sum(X) = 100).", 30_000),
        ("X = 6 rolls of a die; Y = 6 rolls of a die; Find P(sum(X) = 6 and sum(Y) = 6).", 3_000),
        ("X = 13 draws from a deck without replacement; Find P(distinct(rank in X) = 13).", 2_500),
    ],
)
def test_the_work_is_limited_and_grows_with_the_worlds_and_not_the_outcomes(text, work):
    with patch.object(counting, "MOST_WORK", work):
        assert 0 < chance(*asked_in(text), {}) < 1
    with patch.object(counting, "MOST_WORK", work // 2), pytest.raises(SymbayesError, match="too many cases"):
        chance(*asked_in(text), {})
