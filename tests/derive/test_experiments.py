import json
import math
from fractions import Fraction

import pytest

import symbayes

BAG = "Bag holds 3 red, 4 black, 2 blue; X = 3 draws from Bag without replacement; "
TWO_BAGS = "Tin holds 3 red, 4 black; Jar holds 5 red, 1 black; "
CHOSEN = TWO_BAGS + "Bag = {Tin, Jar}; P(Tin) = 1/3; X = 2 draws from Bag without replacement; "
HAND = "X = 5 draws from a deck without replacement; "

# The text, the answer, and the rule of the last step.
CASES = [
    (BAG + "Find P(count(red in X) >= 1).", "16/21", "opposite-draws"),
    (BAG + "Find P(count(red) = 2 and count(blue) = 1).", "1/14", "hypergeometric"),
    (BAG + "Find P(X1 is red and X2 = black).", "1/6", "draws-in-turn"),
    (BAG + "Find P(X2 is blue | X1 is red).", "1/4", "favourable"),
    (BAG + "Find P(X2 is blue).", "2/9", "earlier-stage"),
    (BAG + "Find P(X1 is blue | X3 is red).", "1/4", "bayes"),
    ("X = 2 rolls of a die; Find P(X1 + X2 = 9).", "1/9", "favourable"),
    ("X = 2 rolls of a die; Find P(count(6 in X) = 2 | count(6 in X) > 0).", "1/11", "conditional"),
    ("X = 1 roll of a die; Y = 1 toss of a coin; Find P(X is prime and Y is tails).", "1/4", "separate-draws"),
    ("X = 7 tosses of a coin; Find P(count(heads in X) = 2).", "21/128", "binomial"),
    (
        "X = 40 tosses of a coin; Find P(count(heads in X) >= 21).",
        str((1 - Fraction(math.comb(40, 20), 2**40)) / 2),
        "binomial",
    ),
    ("X = 3 rolls of a die; Find P(count(1 in X) = 1 and count(2 in X) = 1).", "1/9", "multinomial"),
    ("X = repeated rolls of a die; Find P(first(6 in X) = 3).", "25/216", "independent-trials"),
    ("Wheel gives a (0.2), b (0.3), c (0.5); X = 1 spin of Wheel; Find P(a or c).", "7/10", "listed-chances"),
    ("Shot gives hit (p), miss (1 - p); X = 2 trials of Shot; Find P(count(hit) = 2).", "p**2", "independent-trials"),
    (TWO_BAGS + "X = 1 draw from Tin; Put X in Jar; Y = 1 draw from Jar; Find P(Y is red).", "38/49", "earlier-stage"),
    (CHOSEN + "R means count(red in X) = 2; Find P(Tin | R).", "3/31", "bayes"),
    (CHOSEN + "Find P(X2 is red | X1 is red).", "31/44", None),
    (TWO_BAGS + "X = 1 draw from Tin if A, from Jar if B; P(A) = 0.3; Find P(X is black).", "121/420", None),
    ("X = 1 roll of a die; P(T | X is 6) = 3/4; P(T | X is not 6) = 1/4; Find P(X is 6 | T).", "3/8", "bayes"),
    # Published figures: a flush (with straight flushes), and the Chevalier de Méré's bet.
    (HAND + "Find P(distinct(suit in X) = 1).", str(Fraction(5148, 2598960)), "hypergeometric"),
    ("X = 4 rolls of a die; Find P(count(6 in X) > 0).", "671/1296", "opposite-draws"),
]


@pytest.mark.parametrize(("text", "exact", "rule"), CASES)
def test_the_answer_and_its_rule(text, exact, rule):
    solution = symbayes.solve(text)
    (answer,) = solution.to_dict()["answers"]
    assert answer["exact"] == exact
    assert rule in (None, answer["steps"][-1]["rule"])
    assert symbayes.solve(symbayes.reading(text)).exact == solution.exact


def nodes(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from nodes(part)


@pytest.mark.parametrize("text", [text for text, _, _ in CASES[:16]])
def test_any_one_alteration_is_rejected(text):
    saved = json.loads(json.dumps(symbayes.solve(text).to_dict()))
    assert symbayes.verify(saved)
    rules = {rule for _, _, rule in CASES if rule}
    for node in list(nodes(saved["answers"][-1]["steps"])):
        key, others = {
            "num": ("text", [node.get("text", "") + "1"]),
            "addend": ("coefficient", [node.get("coefficient", 0) + 1]),
            "labelled": ("label", ["5" if node.get("label") != "5" else "4"]),
            "indexed-sum": ("low", [node.get("low", 0) + 1]),
            "step": ("rule", rules - {node.get("rule")}),
        }.get(node["kind"], ("", []))
        for other in others:
            original, node[key] = node[key], other
            assert not symbayes.verify(saved), f"{original} -> {other}"
            node[key] = original


def test_large_experiments_are_counted():
    # The coefficient of x^175 in (x + ... + x^6)^50, by inclusion and exclusion.
    ways = sum((-1) ** k * math.comb(50, k) * math.comb(174 - 6 * k, 49) for k in range(21))
    assert str(symbayes.solve("X = 50 rolls of a die; Find P(sum(X) = 175).").exact) == str(Fraction(ways, 6**50))
    birthdays = symbayes.solve("Day gives 1 to 365; X = 23 trials of Day; Find P(distinct(X) < 23).").exact
    assert round(float(birthdays), 6) == 0.507297


def test_thousands_of_digits_print_readably():
    text = symbayes.solve(
        "Part gives bad (0.001), good (0.999); X = 3000 trials of Part; Find P(count(bad) = 2)."
    ).text()
    assert len(text) < 700
    assert f"{math.comb(3000, 2) * 0.001**2 * 0.999**2998:.4f}" in text


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        (BAG + "Find P(X1 is green).", "invalid", "The labels are: black, blue, red"),
        (BAG + "Find P(X is red).", "invalid", "several draws"),
        (BAG + "Find P(X4 is red).", "invalid", "no draw X4"),
        (BAG + "Find P(sum(X) = 4).", "invalid", "no number"),
        (BAG + "Find P(red).", "invalid", "which draw"),
        ("Bag holds 2 red, 1 blue; X = 2 draws from Bag; Find P(X1 is red).", "invalid", "without replacement"),
        ("Bag holds 2 red; X = 3 draws from Bag without replacement; Find P(X1 is red).", "invalid", "holds only 2"),
        ("X = 1 draw from Bag; Find P(X is red).", "invalid", "no collection"),
        ("Coin gives heads (0.6), tails (0.6); X = 1 toss of Coin; Find P(X is heads).", "invalid", "add up to"),
        ("X = repeated rolls of a die; Find P(sum(X) = 9).", "invalid", "no end"),
        ("X = 1 roll of a die; Y = 1 toss of a coin if X is 1; Find P(Y is heads).", "invalid", "otherwise"),
        ("X = 9999999 rolls of a die; Find P(X1 = 1).", "limit", "5,000"),
        ("X = 900 rolls of a die; Find P(product(X) > 9).", "limit", "too many cases"),
    ],
)
def test_bad_input_is_explained(text, kind, words):
    with pytest.raises(symbayes.SymbayesError, match=words) as raised:
        symbayes.solve(text)
    assert (raised.value.kind, raised.value.line) == (kind, 1)


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (TWO_BAGS + "Bag = {Tin, Jar}; P(Tin) = 1; X = 1 draw from Bag; Find P(X is red).", "3/7"),
        ("Coin gives heads (p), tails (1 - p); X = 2 tosses of Coin; p = 0.3; Find P(count(heads) = 2).", "9/100"),
        ("X = 1 roll of a die; P(T | X is even) = 1; P(T | X is odd) = 0; Find P(X is 2 | T).", "1/3"),
    ],
)
def test_other_facts_bear_on_the_answer(text, exact):
    assert str(symbayes.solve(text).exact) == exact


def test_a_fact_that_the_count_refutes_is_inconsistent():
    with pytest.raises(symbayes.SymbayesError) as raised:
        symbayes.solve("X = 1 roll of a die; P(X is 6) = 0.5; Find P(X is 1).")
    assert raised.value.kind == "inconsistent"


def test_an_impossible_condition_is_undefined_and_a_missing_prior_is_not_guessed():
    def status(text):
        return symbayes.solve(text).to_dict()["answers"][0]["status"]

    assert status("X = 2 rolls of a die; Find P(X1 is 1 | sum(X) = 13).") == "undefined"
    assert status(TWO_BAGS + "Bag = {Tin, Jar}; X = 1 draw from Bag; Find P(X is red).") != "solved"


def test_symmetry_is_given_as_the_reason_only_where_a_draw_is_skipped():
    assert "By symmetry" in str(symbayes.solve(BAG + "Find P(X3 is red)."))
    assert "By symmetry" in str(symbayes.solve(BAG + "Find P(X3 is red | X1 is red)."))
    assert "By symmetry" not in str(symbayes.solve(BAG + "Find P(X2 is red | X1 is red)."))


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (TWO_BAGS + "Bag = {Tin, Jar}; X = 1 draw from Bag; Find P(Tin | X is red).", "not given: P(Bag = Tin)"),
        (BAG + "P(Rain) = 0.3; Find P(Rain and X1 is red).", "how Rain is related to the draws"),
    ],
)
def test_an_open_question_says_what_is_missing(text, missing):
    solution = symbayes.solve(text)
    assert solution.to_dict()["answers"][0]["status"] == "unsolved"
    assert missing in " ".join(str(solution).split())


JARS = "Jar A holds 2 white and 3 pink beads. Jar B holds 4 white and 2 pink beads. "
POSTERIOR = JARS + "A jar is picked at random and two beads are drawn. Both are white. Find the chance of jar A."
EGGS = "20% of the eggs are cracked. Four eggs are chosen. What is the probability that exactly one is cracked?"


@pytest.mark.parametrize(
    ("problem", "work", "line"),
    [
        (POSTERIOR, "P(WW | A) = C(2,2)/C(5,2) = 1/10\nP(WW | B) = C(4,2)/C(6,2)\nP(A | WW) = 0.1/0.5 = 1/5", None),
        (POSTERIOR, "P(WW | A) = C(2,2)/C(5,2) = 1/20\nP(A | WW) = 1/9", 1),
        (EGGS, "P(X = 1) = C(4,1)(0.2)(0.8)^3 = 0.4096", None),
        (EGGS, "P(exactly one) = 0.2 * 0.8^3 = 0.1024", 1),
        (EGGS, "C(4,1) = 4\n0.8^3 = 0.64\nP = 4*0.2*0.64 = 0.512", 2),
    ],
)
def test_work_with_binomial_coefficients_is_marked(problem, work, line):
    report = symbayes.check(problem, work).to_dict()
    assert (report["verdict"], report.get("first_error_line")) == ("incorrect" if line else "correct", line)
