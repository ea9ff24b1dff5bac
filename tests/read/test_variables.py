from pathlib import Path

import pytest
from sympy import Rational

import symbayes
from symbayes.errors import Span
from symbayes.model.problem import Problem
from symbayes.read.genres.networks import read_prose
from symbayes.read.passage import Passage

PRIOR = "Frost is true with probability 0.2. "
ROW = "If Frost is true, then Leak is true with probability 0.6. "
REST = (
    "If Frost is false, then Leak is true with probability 0.1. If Leak is true, then Flood is true with probability "
    "0.5. If Leak is false, then Flood is false with probability 1. "
)
QUESTION = "What is the probability that Frost is true given that Flood is true?"
ANSWER = Rational(12, 20)  # only a leak floods: 0.2 * 0.6 against 0.8 * 0.1


def reading(text, strict=False):
    return read_prose(Passage(text, (Span(0, len(text)),), Problem(), strict))


@pytest.mark.parametrize(
    "row",
    [
        ROW,
        "when the frost variable is TRUE, leak is False with a chance of 40%.\n",
        "Leak is true 3/5 of the time if Frost is not false. ",
        "The probability that Leak is true given that Frost is true is 60 percent. ",
        "Given that Frost is true, there is a 60% chance that Leak is true; ",
        "If Frost is true then Leak is true with probability .6 and false with probability .4. ",
        "\nP(Leak | Frost) = 0.6\n",
    ],
)
def test_ways_to_state_a_row(row):
    assert symbayes.solve(PRIOR + row + REST + QUESTION).exact == ANSWER


@pytest.mark.parametrize(
    ("question", "exact"),
    [
        ("If Flood is true, what is the probability that Frost is false?", 1 - ANSWER),
        ("Find the probability that Frost and Leak are both true.", Rational(12, 100)),
        ("How likely is it that Frost is true or Leak is true?", Rational(28, 100)),
        ("What is the chance that Flood is false, Leak is true and Frost is false?", Rational(4, 100)),
    ],
)
def test_ways_to_ask(question, exact):
    assert symbayes.solve(PRIOR + ROW + REST + question).exact == exact


def test_the_network_is_an_assumption_unless_the_text_gives_it():
    text = PRIOR + ROW + REST + "What is the probability that Flood is true given that Frost is true?"
    assert symbayes.solve(text).exact == Rational(3, 10)
    assert symbayes.solve(text, strict=True).status == "undetermined"
    assert symbayes.solve("Leak depends on Frost. Flood depends only on Leak. " + text, strict=True).exact == Rational(
        3, 10
    )


def test_named_values():
    text = (
        "The tide is low with probability 0.5, high with probability 0.3 and turning with probability 0.2. "
        "If the tide is low, the ford is open with probability 1. If the tide is high, the ford is open with "
        "probability 0. If the tide is turning, the ford is open with probability 0.5. When the ford is open, the "
        "post is late 10% of the time. When the ford is not open, the post is late 60% of the time. "
        "Given that the post is late, what is the probability that the tide is high?"
    )
    assert symbayes.solve(text).exact == Rational(18, 30)  # 0.18 of 0.05 + 0.18 + 0.07
    assert reading(text, strict=True) is None
    assert reading("The tide is either low, high or turning. " + text, strict=True) is not None
    assert reading(text.replace("turning with probability 0.2", "turning with probability 0.3")) is None


def test_a_certain_cause_leaves_its_other_row_unused():
    text = PRIOR.replace("0.2", "100%") + ROW + "If Frost is false, Leak is true with probability 0.1. "
    assert symbayes.solve(text + "What is the probability that Leak is true?").exact == Rational(3, 5)


@pytest.mark.parametrize(
    "sentence",
    [
        "If Frost is true, then Leak is true with probability at least 0.6. ",
        "If Frost is true, then Leak is true with probability 0.6 in winter. ",
        "Unless Frost is true, Leak is true with probability 0.6. ",
        "Leak is true with probability 0.6 only if Frost is true. ",
        "If Frost is true, then each Leak is true with probability 0.6. ",
        "If Frost is true, then it is true with probability 0.6. ",
        "If Frost is true and Leak is true or Flood is true, then Leak is true with probability 0.6. ",
        "If Frost and Flood are not true, then Leak is true with probability 0.6. ",
        "If Frost is true, Flood is true, Leak is true with probability 0.6. ",
        "If Frost is true, then Leak is likely with probability 0.6. ",
        ROW + "The pipe was lagged last year. ",
        ROW + "What is the probability that Burst is true? ",
    ],
)
def test_a_word_that_is_not_accounted_for_leaves_the_passage_to_others(sentence):
    assert reading(PRIOR + ROW + REST + QUESTION) is not None
    assert reading(PRIOR + sentence + REST + QUESTION) is None


def test_a_file_is_asked_in_words():
    bakery = symbayes.load(Path(__file__).parents[2] / "examples" / "bakery.bif")
    asked = bakery.ask("What is the probability that the kitchen is cold, given that the rise is under?")
    assert asked.exact == Rational(15, 21)  # 0.25 * 0.6 against 0.6 * 0.1
