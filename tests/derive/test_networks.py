import itertools
import json
import random
from fractions import Fraction

import pytest
from sympy import Rational, Symbol, simplify

import symbayes
from symbayes import SymbayesError
from tests.random_networks import RandomNetwork

TABLES = "P(A) = 0.3\nP(B | A) = 0.9\nP(B | not A) = 0.2\nP(C | B) = 0.7\nP(C | not B) = 0.1\n"
CHAIN = "A -> B -> C\n" + TABLES
WITH_P = CHAIN.replace("0.3", "p")


def checked(solution):
    saved = json.loads(json.dumps(solution.to_dict()))
    assert symbayes.verify(saved)
    return saved["answers"][-1]


def answer(text, **options):
    return checked(symbayes.solve(text, **options))


def refusal(text, **options):
    with pytest.raises(SymbayesError) as caught:
        symbayes.solve(text, **options)
    return caught.value


def loaded(network, folder):
    (folder / "random.bif").write_text(network.bif())
    return symbayes.load(folder / "random.bif")


def assert_agrees(solution, expected):
    assert solution.status == ("undefined" if expected is None else "solved")
    assert solution.exact == (None if expected is None else Rational(expected))


@pytest.mark.parametrize(("seed", "size", "most_values"), [(0, 3, 3), (1, 4, 3), (2, 5, 2), (3, 6, 3), (4, 11, 2)])
def test_any_events_agree_with_brute_force(seed, size, most_values, tmp_path):
    network = RandomNetwork(random.Random(seed), size, most_values)
    file = loaded(network, tmp_path)
    for asked, known in [*itertools.product((1, 2, 4), (1, 2, 3, 4)), *[(1, 1), (1, 2), (1, 3)] * 3]:
        (event, holds), (condition, given) = network.event(asked), network.event(known)
        assert_agrees(file.ask(f"Find P({event} | {condition})."), network.probability(holds, given))
    event, holds = network.event(4)
    assert Fraction(checked(file.ask(f"Find P({event})."))["exact"]) == network.probability(holds)


@pytest.mark.parametrize("seed", range(4))
def test_notation_and_the_reading_of_a_file_mean_the_same(seed, tmp_path):
    network = RandomNetwork(random.Random(seed), 4)
    (event, holds), (condition, given) = network.event(1), network.event(2)
    question = f"Find P({event} | {condition})."
    for text in (network.notation() + question, loaded(network, tmp_path).ask(question).reading):
        assert_agrees(symbayes.solve(text, strict=True), network.probability(holds, given))


@pytest.mark.parametrize(("seed", "size"), [(0, 3), (1, 4), (2, 7), (3, 8), (4, 11), (5, 9)])
def test_most_probable_explanation_agrees_with_brute_force(seed, size, tmp_path):
    network = RandomNetwork(random.Random(seed), size, 2 + (size < 8))
    seen = network.names[-1]
    joint = [(world, weight) for world, weight in network.joint if world[seen] == "s1"]
    best = max(weight for _, weight in joint)
    winners = [{f"{n} = {v}" for n, v in world.items() if n != seen} for world, weight in joint if weight == best]
    found = checked(loaded(network, tmp_path).ask(f"Find the most probable explanation given {seen} = s1."))
    assert found["ties"] == len(winners) == len(found["choice"])
    assert all(set(choice.split(" and ")) in winners for choice in found["choice"])
    assert Fraction(found["scores"][found["choice"][0]]) == best


def test_many_ties_are_counted():
    rows = "".join(f"X{i} -> X{i + 1}; P(X{i + 1} | X{i}) = 1/2; P(X{i + 1} | not X{i}) = 1/2\n" for i in range(69))
    found = answer(f"P(X0) = 1/2\n{rows}Find the MPE.")
    assert (found["ties"], len(found["choice"])) == (2**70, 16)


def test_the_likeliest_value_of_one_variable_sums_over_the_others():
    text = "A -> B; B = {x, y, z}; P(A) = 0.4; P(x | A) = 1; P(y | A) = 0; P(x | not A) = 0; P(y | not A) = 0.5\n"
    assert answer(text + "Find the most probable explanation.")["choice"] == ["A and B = x"]
    assert answer(text + "Find the most probable value of A.")["choice"] == ["not A"]


def test_the_explanation_is_by_cases_of_a_symbol():
    cases = answer(WITH_P + "Find the most probable explanation given C.")["cases"]
    assert cases == [  # 0.63p against 0.14(1 - p)
        {"when": "p < 2/11", "choice": ["not A and B"]},
        {"when": "Eq(p, 2/11)", "choice": ["A and B", "not A and B"]},
        {"when": "p > 2/11", "choice": ["A and B"]},
    ]


@pytest.mark.parametrize("seed", range(3))
def test_independence_agrees_with_brute_force(seed, tmp_path):
    network = RandomNetwork(random.Random(seed), 5, 2)
    file = loaded(network, tmp_path)
    for first, second, third in list(itertools.permutations(network.names, 3))[seed::5]:
        one, other, given = (lambda world, name=name: world[name] == "s0" for name in (first, second, third))
        both = network.probability(lambda world, one=one, other=other: one(world) and other(world), given)
        found = file.ask(f"Are ({first} = s0) and ({second} = s0) independent given {third} = s0?").to_dict()[
            "answers"
        ][0]
        if both is None:
            assert found["status"] == "undefined"
        else:
            independent = both == network.probability(one, given) * network.probability(other, given)
            assert found["choice"] == ["yes" if independent else "no"]


@pytest.mark.parametrize(
    ("question", "separated"),
    [("A and B", True), ("A and B | C", False), ("A and B | D", False), ("A and D", False), ("A and D | C", True)],
)
def test_edges_alone_show_d_separation(question, separated):
    events, _, given = question.partition(" | ")
    found = answer(f"A -> C; B -> C; C -> D\nAre {events} independent{' given ' * bool(given)}{given}?")
    assert (found["status"], found.get("choice")) == (("solved", ["yes"]) if separated else ("undetermined", None))


def test_the_network_is_assumed_only_where_it_is_needed():
    assuming = answer(TABLES + "Find P(C | A).")
    assert assuming["exact"] == "16/25"  # 0.9 * 0.7 + 0.1 * 0.1
    assert assuming["assumptions"] == ["the facts are a Bayesian network (A -> B; B -> C)"]
    assert answer(TABLES + "Find P(C | A).", strict=True)["status"] == "undetermined"
    assert answer(TABLES + "Find P(A | B).")["assumptions"] == []
    assert answer("The facts are a Bayesian network.\n" + TABLES + "Find P(C | A).", strict=True)["exact"] == "16/25"


def test_a_large_problem_assumes_nothing_for_a_question_that_its_facts_settle():
    rows = "".join(f"P(X{i + 1} | X{i}) = 0.8; P(X{i + 1} | not X{i}) = 0.4\n" for i in range(30))
    for question, exact in [("X0 | X1", "2/3"), ("not X20 | X19", "1/5")]:
        found = answer(f"P(X0) = 0.5\n{rows}Find P({question}).")
        assert (found["exact"], found["assumptions"]) == (exact, [])
    found = answer(f"P(X0) = 0.5\n{rows}Find P(X30 | X0).")
    assert Fraction(found["exact"]) == Fraction(2, 3) + Fraction(1, 3) * Fraction(2, 5) ** 30
    assert len(found["assumptions"]) == 1


@pytest.mark.parametrize(
    "text",
    [
        TABLES + "P(D) = 0.5; Find P(A and D).",
        TABLES.replace("P(C | not B) = 0.1", "P(C) = 0.4") + "Find P(C | A).",
        TABLES + "P(A and B and C) = 0.16; Find P(C | A).",
    ],
    ids=["not connected", "a table is not full", "a fact clashes"],
)
def test_what_is_not_a_network_is_not_assumed_to_be(text):
    assert answer(text)["status"] == "undetermined"


def test_cases_that_sum_to_one_are_one_variable():
    text = "P(h1) = 0.2; P(h2) = 0.3; P(h3) = 0.5; P(D | h1) = 0.1; P(D | h2) = 0.5; P(D | h3) = 0.9\n"
    assert answer(text + "P(F | D) = 0.3; P(F | not D) = 0.8; Find P(h1 | F).")["exact"] == "15/49"  # 0.15 / 0.49


def test_a_row_does_not_say_that_its_condition_is_possible():
    never = CHAIN.replace("0.3", "0")
    assert answer(never + "Find P(C).")["exact"] == "11/50"
    for question in ("Find P(B | A).", "Find the MPE given A.", "Are B and C independent given A?", "Find 1/P(A)."):
        assert answer(never + question)["status"] == "undefined"


def test_pruning_does_not_hide_impossible_evidence():
    rows = "".join(f"X{i} -> X{i + 1}; P(X{i + 1} | X{i}) = 1; P(X{i + 1} | not X{i}) = 0.5\n" for i in range(12))
    assert answer(f"P(X0) = 0.5\n{rows}Find P(X12 | X11, X1, not X4).")["status"] == "undefined"
    assert answer(f"P(X0) = 0.5\n{rows}Find P(X12 | X11, X1, X4).")["exact"] == "1"


def test_symbols():
    p, q = Symbol("p"), Symbol("q")
    small = symbayes.solve(WITH_P.replace("0.2", "q") + "Find P(A | C).").exact
    assert simplify(small - 64 * p / (64 * p + (1 - p) * (60 * q + 10))) == 0
    rows = "".join(f"X{i} -> X{i + 1}; P(X{i + 1} | X{i}) = p; P(X{i + 1} | not X{i}) = 1 - p\n" for i in range(14))
    large = symbayes.solve(f"P(X0) = 1/2\n{rows}Find P(X0 | X14).")
    assert checked(large) and simplify(large.exact - (1 + (2 * p - 1) ** 14) / 2) == 0


def test_a_further_fact_fixes_a_symbol_or_is_checked():
    assert answer(WITH_P + "P(C) = 0.346; Find p.")["exact"] == "3/10"
    assert answer(CHAIN + "P(C) = 0.346; P(Z) = 0.5; Find P(A | C).")["exact"] == "96/173"
    for fact in ("P(C) = 0.5", "A and C are independent", "A implies B", "A and C are mutually exclusive"):
        error = refusal(f"{CHAIN}{fact}\nFind P(B).")
        assert (error.kind, error.line) == ("inconsistent", 7)


@pytest.mark.parametrize(
    ("text", "kind", "line", "words"),
    [
        (CHAIN + "C -> A\nFind P(C).", "invalid", 7, "cycle: A -> B -> C -> A"),
        (CHAIN.replace("P(C | not B) = 0.1", "") + "Find P(C).", "invalid", 5, "P(C | not B)"),
        (CHAIN + "P(not B | A) = 0.2\nFind P(C).", "inconsistent", 7, "sum to 1.1"),
        (CHAIN + "Find P(c).", "invalid", 7, "Did you mean C?"),
    ],
)
def test_faults_are_named_with_their_line(text, kind, line, words):
    error = refusal(text)
    assert (error.kind, error.line) == (kind, line) and words in error.message


def test_too_large_a_table_is_refused():
    lines = [f"P(R{i}) = 0.5" for i in range(26)]
    pairs = list(itertools.combinations(range(26), 2))
    for i, j in pairs:
        lines += [f"R{i}, R{j} -> C{i}x{j}"]
        lines += [f"P(C{i}x{j} | {a}R{i}, {b}R{j}) = 0.4" for a in ("", "not ") for b in ("", "not ")]
    error = refusal("\n".join([*lines, f"Find P(R0 | {', '.join(f'C{i}x{j}' for i, j in pairs)})."]))
    assert error.kind == "limit" and "table" in error.message


def test_one_of_many_is_found_from_its_opposite():
    rows = "".join(f"A -> X{i}; P(X{i} | A) = 1/2; P(X{i} | not A) = 0\n" for i in range(40))
    found = answer(f"P(A) = 1/3\n{rows}Find P({' or '.join(f'X{i}' for i in range(40))}).")
    assert Fraction(found["exact"]) == (1 - Fraction(1, 2**40)) / 3


@pytest.mark.parametrize("fault", ["P(not X29 | X28) = 0.3", "P(X29 | X28) = 0.3"])
def test_a_clash_far_from_the_question_is_found(fault):
    rows = "".join(f"P(X{i + 1} | X{i}) = 0.8; P(X{i + 1} | not X{i}) = 0.4\n" for i in range(30))
    error = refusal(f"P(X0) = 0.5\n{rows}{fault}\nFind P(X1).")
    assert (error.kind, error.line) == ("inconsistent", 32)
