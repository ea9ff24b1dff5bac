import json
from fractions import Fraction

import pytest

import symbayes
from symbayes.read.dialects.learning import DIALECT
from symbayes.read.parsing import parser
from symbayes.read.problem import read_problem
from tests.kernel.test_laws import alterations, nodes

TWO = "H = {a, b}; P(a) = 0.3; P(D | a) = 0.9; P(D | b) = 0.2. "
COIN = "H = {fair, bent}; X = {heads, tails}; P(fair) = 0.5; P(heads | fair) = 0.5; P(heads | bent) = 0.8. "
VOTE = "P(h1 | D) = 0.4; P(h2 | D) = 0.35; P(h3 | D) = 0.25; h1(x) = +; h2(x) = -; h3(x) = -. "
FIT = "H = {a, b}; P(D | a) = 0.6; P(D | b) = 0.61. "
SOFT = "H = {a, b}; V = {+, -}; P(a | D) = 0.4; P(+ | a) = 0.9; P(+ | b) = 0.2. "


def saved(text, strict=False):
    return json.loads(json.dumps(symbayes.solve(text, strict=strict).to_dict()))


def last(text, strict=False):
    solution = saved(text, strict)
    assert symbayes.verify(solution)
    return solution["answers"][-1]


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        (TWO + "Find $h_{\\text{MAP}}$.", "a"),
        (TWO + "What is the maximum a posteriori hypothesis given not D?", "b"),
        (TWO + "Which hypothesis is most probable?", "a"),
        (TWO + r"Find $\arg\max_{h \in H} P(D|h)$.", "a"),
        ("P(ill) = 0.01; P(+ | ill) = 0.9; P(- | not ill) = 0.95. Find the MAP hypothesis given +.", "not ill"),
        ("L_{C_1}(h_1) = 9; L_{C_2}(D|h_1) = 4; L(h2) = 6 bits, L(D | h2) = 8 bits. Find h_MDL.", "h1"),
        ("L(a) = log2(6); L(D | a) = log2(35); L(b) = log2(10); L(D | b) = log2(21). Find h_MDL.", "a, b"),
        ("L(a) = L(b) + 2; L(b) = 1; L(D | a) = 1; L(D | b) = 2. Find h_MDL.", "b"),
        ("H = {a, b}; L(a) = 1; L(b) = 50; P(D | a) = 0; P(D | b) = 0.1. Find h_MDL.", "b"),
        ("H = {a, b, c}; P(a) = 0; P(b) = 0.4; P(D | b) = 0.5; P(D | c) = 0.5. Find h_MAP.", "c"),
        ("H = {a, b}; P(a) = p; P(D | a) = 0.4; P(D | b) = 0.3; P(D) = 0.32. Find h_MAP.", "b"),
        ("H = {a, b}; P(a) = p; P(D | a) = 0.4; P(D | b) = 0.3; p > 0.6. Find h_MAP.", "a"),
        ("H = {a, b, c}; P(c | D) = 0.6. Find h_MAP.", "c"),
        (VOTE + "Find the most probable classification of x.", "-"),
        (VOTE + "Find h_MAP(x).", "+"),
        ("H = {C, E, L1}; P(C | D) = 0.4; P(E | D) = 0.3; C(x) = +; E(x) = -; L1(x) = -. Classify x.", "-"),
        ("P(a | D) = 0.5; P(b | D) = 0.5; a(x) = +; P(+ | b) = 0.3. Classify x.", "+"),
        ("P(a | D) = 0.6; P(b | D) = 0.4; a(x1) = b(x2) = +1; b(x1) = 1; a(x2) = 0. Classify x2.", "0"),
        (COIN + "We observe 7 heads in 10 tosses. Find the MAP hypothesis given D.", "bent"),
        (COIN + "We observe two tails. Find the most probable next observation.", "heads"),
    ],
)
def test_choices(text, choice):
    assert ", ".join(last(text)["choice"]) == choice
    (problem,) = read_problem(text)
    assert read_problem(str(problem))[0].questions == problem.questions


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (TWO + "P(E) = 1/8. Find L(E) + 1.", "4"),
        (SOFT + "Classify x. Find P(+ | D).", "12/25"),
        (COIN + "We observe heads. We observe tails, then heads. Find P(data | bent).", "16/125"),
        (COIN + "We observe 2 heads. Find P(heads | data).", "637/890"),
        ("P(ill) = 0.1; P(+ | ill) = 0.9; P(+ | not ill) = 0.1. Find P(next + | +).", "1/2"),
        ("H = {a, b}; P(a) = p; P(A | a) = 0.1; P(A | b) = 0.2; P(a | data) = 0.5. We observe A, A. Find p.", "4/5"),
    ],
)
def test_values(text, exact):
    assert last(text)["exact"] == exact


def test_a_long_sequence_is_exact_and_is_shown_as_powers():
    solution = symbayes.solve(COIN + "We observe 1300 heads and 700 tails. Find P(fair | data).")
    fair, bent = Fraction(1, 2) ** 2000, Fraction(4, 5) ** 1300 * Fraction(1, 5) ** 700
    assert Fraction(int(solution.exact.p), int(solution.exact.q)) == fair / (fair + bent)
    assert "0.8^1300" in solution.text()


def test_two_parameters_get_unsolved_conditions():
    cases = last("H = {a, b}; P(D | a) = p; P(D | b) = q. Find h_ML.")["cases"]
    assert {case["when"]: case["choice"] for case in cases} == {"p > q": ["a"], "q > p": ["b"], "Eq(p, q)": ["a", "b"]}


@pytest.mark.parametrize(
    "text",
    [
        FIT + "Find h_MAP.",
        VOTE + "Classify x.",
        SOFT + "Classify x.",
        COIN + "We observe heads, tails. Find h_MAP.",
        COIN + "We observe heads, heads. Find P(fair | data).",
    ],
)
def test_what_needs_an_assumption_is_open_without_it(text):
    assuming, strict = last(text), last(text, strict=True)
    assert (assuming["status"], bool(assuming["assumptions"])) == ("solved", True)
    assert (strict["status"], strict["assumptions"]) == ("undetermined", [])


def test_independence_may_be_stated():
    stated = "We observe 2 heads. The observations are independent given the hypothesis. Find P(fair | data)."
    assert last(COIN + stated, strict=True)["exact"] == "25/89"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (FIT + "Find h_MAP. Find P(a | D).", "undetermined"),
        (FIT + "Find the posterior distribution.", "undetermined"),
        (FIT + "Find h_MDL.", "undetermined"),
        ("P(a) = 0.3; P(b) = 0.2; P(c) = 0.5; P(D | a) = 0.3; P(D | b) = 0.2. Find h_MAP given D.", "undetermined"),
        ("P(a | D) = 0.4; P(b | D) = 0.3; P(c | D) = 0.3; a(x) = +; b(x) = -. Classify x.", "undetermined"),
        ("H = {a, b}; P(a) = 0.5; P(D | a) = 0; P(D | b) = 0. Find h_MAP.", "undefined"),
        (
            "H = {a, b}; P(a) = 0.5; P(A | a) = 1; P(A | b) = 0. We observe A, not A. Find P(next A | data).",
            "undefined",
        ),
        (TWO + "P(E | a) = P(E | b) = 0.5; P(D and E | a) = 0.4. We observe D and E. Find h_MAP.", "unsolved"),
    ],
)
def test_no_answer_is_made_up(text, status):
    assert last(text)["status"] == status


def test_a_prediction_without_priors_lies_between_those_of_the_hypotheses():
    text = "H = {a, b}; P(r | a) = 0.2; P(r | b) = 0.7. We observe r, r. Find P(next r | data)."
    assert last(text)["bounds"] == ["1/5", "7/10"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FIT + "L(a) = 3; L(b) = 5. Find h_ML.", "Occam's razor prefers a"),
        (FIT + "Find h_MAP.", "nearly a tie"),
        (VOTE + "Classify x.", "h1 favours +"),
        ("H = {a, b}; P(a) = 0.1; P(D | a) = 0.9; P(D | b) = 0.2. Find h_ML.", "the MAP hypothesis is b"),
    ],
)
def test_remarks(text, words):
    assert words in " ".join(last(text)["notes"])


def test_a_clear_winner_needs_no_remark():
    assert last(TWO + "Find h_MAP.")["notes"] == []


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        (TWO + "P(E | a) = 0.1; P(E | b) = 0.5. Find h_MAP.", "invalid", "could be D or E"),
        ("H = {h1, h2}; P(D | h1) = 0.1; P(D | h2) = 0.2; P(D | h3) = 0.9. Find h_ML.", "invalid", "h3 is not one"),
        ("H = {a, b}; P(a) = 0.3. Find h_MAP.", "invalid", "no data"),
        (VOTE + "Classify y.", "invalid", "gives y a label"),
        (VOTE + "h1(x) = -. Classify x.", "inconsistent", "another label"),
        (FIT + "L(a) = 3; L(a) = 4. Find h_MDL.", "inconsistent", "L(a) = 3"),
        (FIT + "L(a) = -3. Find h_MDL.", "invalid", "negative"),
        (COIN + "We observe 12 heads in 10 tosses. Find h_MAP.", "invalid", "do not add up"),
        (COIN + "We observe 300 heads. Find the posterior after each observation.", "limit", "at most 200"),
        (COIN + "We observe 900000 heads. Find h_MAP.", "limit", "observations"),
    ],
)
def test_errors(text, kind, words):
    with pytest.raises(symbayes.SymbayesError) as caught:
        symbayes.solve(text)
    assert (caught.value.kind, words in str(caught.value)) == (kind, True)


def test_the_grammar_has_no_hidden_conflict(caplog):
    with caplog.at_level("DEBUG", logger="lark"):
        parser.__wrapped__(DIALECT.grammars, DIALECT.starts, debug=True)
    assert [line for line in caplog.text.splitlines() if "conflict" in line.lower()] == []


def other_alterations(solution):
    """Changes to what only these derivations have: a direction, a bound letter, a winner, a rule of this family."""
    rules = {step["rule"] for step in solution["answers"][-1]["steps"]} | {"ml-definition", "compare-scores", "gibbs"}
    for node in list(nodes(solution["answers"][-1]["steps"])):
        changes = [("sense", {"argmax": "argmin"}.get(node.get("sense"), "argmax"))] * ("sense" in node)
        changes += [("name", "k")] * (node["kind"] in ("bound", "score"))
        changes += [("winners", [*node["winners"], node["winners"][0]])] if "winners" in node else []
        changes += [("rule", rule) for rule in rules - {node["rule"]}] if "rule" in node else []
        for key, other in changes:
            original, node[key] = node[key], other
            yield f"{original} -> {other}"
            node[key] = original


@pytest.mark.parametrize(
    "text",
    [
        FIT + "Find h_MAP.",
        TWO + "Find h_ML.",
        "H = {a, b}; L(a) = 2; P(a) = 0.5; P(D | a) = 0.3; P(D | b) = 0. Find h_MDL.",
        "P(a) = p; P(D | a) = 0.4; P(D | not a) = 0.15. Find h_MAP given D.",
        "H = {a, b}; P(a | D) = 0.7; a(x) = +; b(x) = -. Classify x.",
        "H = {a, b}; P(a | D) = 0.7; a(x) = +; b(x) = -. Find h_MAP(x).",
        "P(a) = 0.5; P(r | a) = 0.5; P(r | not a) = 0.8. We observe r, r. Find P(next r | data).",
        "H = {a, b}; P(D | a) = 0.5. Find h_ML.",
    ],
)
def test_any_one_alteration_is_rejected(text):
    solution = saved(text)
    assert symbayes.verify(solution)
    for changes in (alterations, other_alterations):
        assert [change for change in changes(solution) if symbayes.verify(solution)] == []


@pytest.mark.parametrize("names", ["a, b", "a, b, c"])
def test_a_choice_left_open_under_equal_priors_has_witnesses_with_equal_priors(names):
    saved = symbayes.solve(f"H = {{{names}}}; P(D | a) = 0.8; Find the MAP hypothesis given D.").to_dict()
    assert saved["answers"][0]["status"] == "undetermined"
    assert symbayes.verify(saved)


@pytest.mark.parametrize(
    ("asked", "formula"),
    [
        ("P(data)", lambda q: (Fraction(1, 4) + q**2) / 2),
        ("P(fair | data)", lambda q: 1 / (1 + 4 * q**2)),
        ("P(next heads | data)", lambda q: (Fraction(1, 8) + q**3) / (Fraction(1, 4) + q**2)),
    ],
)
def test_a_chance_that_is_not_given_leaves_the_data_open(asked, formula):
    text = COIN.replace("; P(heads | bent) = 0.8", "") + f"We observe heads, heads. Find {asked}."
    assert last(text)["status"] == "undetermined"
    shown = symbayes.solve(text).text().split("it may be ")[1].split(",")[0].split(" or ")
    assert set(map(Fraction, shown)) == {formula(Fraction(1, 2)), formula(Fraction(1, 5))}


def test_a_label_is_as_open_as_the_posteriors():
    found = last("H = {a, b, c}; P(a | D) = 0.4; a(x) = +; b(x) = -; c(x) = +. Find P(+ | D).")
    assert (found["status"], found["bounds"]) == ("undetermined", ["2/5", "1"])


def test_a_stated_independence_of_the_label_is_used():
    stated = SOFT + "The label is independent of the data given the hypothesis. "
    assert last(stated + "Find P(+ | D).", strict=True)["exact"] == "12/25"
    assert last(stated + "P(D) = 0.5. Find P(+ and D).")["status"] != "undetermined"
