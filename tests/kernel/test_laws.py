import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import symbayes
from symbayes.kernel import RejectedError, check_steps
from symbayes.model.steps import Equation, Step
from symbayes.read.problem import read_problem
from tests import joint

RULES = (
    "given complement de-morgan conditional product chain addition exclusive independence total-probability "
    "joint-sum bayes same-event impossible certain equally-likely rearrange substitute"
)
PROBLEMS = [
    "P(D) = 0.1; P(T | D) = 0.8; P(T | not D) = 0.3; Find P(D | not T).",
    "P(H) = p; P(E | H) = q; P(E | not H) = 0; Find P(H | E).",
    "P(A) = 0.5; P(B) = 0.4; P(A or B) = 0.7; Find P(A and not B) + P(A).",
    "P(A) = 0.5; P(B) = 0.4; P(C) = 0.1; A, B, C are independent. Find P(A | A or B or C).",
    "P(A) = 1/2; P(B | A) = 1/3; P(C | A, B) = 1/4; Find P(A, B, C).",
    "X = {a, b, c}; a, b, c are equally likely. Find P(a or b).",
    "P(A) = 3 P(B); P(B) = 0.2; Find P(not A).",
]


def nodes(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from nodes(part)


def alterations(saved):
    """The saved solution again and again, each time with one number, event or rule of a step changed."""
    for node in list(nodes(saved["answers"][-1]["steps"])):
        key, others = {
            "num": ("text", [node.get("text", "") + "1"]),
            "sym": ("name", ["z"]),
            "atom": ("name", ["Z"]),
            "step": ("rule", [rule for rule in RULES.split() if rule != node.get("rule")]),
        }.get(node["kind"], ("", []))
        for other in others:
            original, node[key] = node[key], other
            yield f"{original} -> {other}"
            node[key] = original


def assert_only_the_original_verifies(text):
    saved = json.loads(json.dumps(symbayes.solve(text).to_dict()))
    assert symbayes.verify(saved)
    accepted = [change for change in alterations(saved) if symbayes.verify(saved)]
    assert accepted == []


@pytest.mark.parametrize("text", PROBLEMS)
def test_any_one_alteration_is_rejected(text):
    assert_only_the_original_verifies(text)


@settings(max_examples=8)
@given(joint.weights, st.sampled_from(["A", "not A"]), st.sampled_from(["B", "not B", "A or B"]))
def test_any_one_alteration_is_rejected_whatever_the_numbers(weights, event, condition):
    facts = [joint.fact(weights, *fact) for fact in [("A", None), ("B", "A"), ("B", "not A")]]
    assert_only_the_original_verifies("\n".join([*facts, f"Find P({event} | {condition})."]))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("answers", 0, "exact"), "1/2"),
        (("answers", 0, "status"), "undetermined"),
        (("answers", 0, "question"), "P(T | D)"),
        (("answers", 0, "assumptions"), ["anything"]),
        (("answers", 0, "steps"), []),
        (("answers", 0, "steps", 0), "bayes"),
        (("answers", 0, "asked", "term", "event", "name"), "T"),
        (("answers",), []),
        (("reading",), "P(D) = 0.2"),
        (("problem", "facts", 0, "right", "text"), "0.2"),
        (("problem", "facts", 0, "right", "text"), "__import__('os')"),
        (("schema",), 2),
    ],
)
def test_the_answer_is_tied_to_the_steps_and_the_steps_to_the_reading(path, value):
    saved = copy.deepcopy(symbayes.solve(PROBLEMS[0]).to_dict())
    place = saved
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    assert not symbayes.verify(saved)


@pytest.mark.parametrize(
    ("facts", "rule", "lines"),
    [
        ("P(A) = 0.5; P(B) = 0.4", "product", "P(A, B) = P(A) P(B); P(A, B) = 0.5 * 0.4"),
        ("P(A) = 0.5; P(B) = 0.4", "exclusive", "P(A or B) = P(A) + P(B); P(A or B) = 0.5 + 0.4"),
        ("P(A | B) = 0.5", "complement", "P(A | not B) = 1 - P(A | B); P(A | not B) = 1 - 0.5"),
        ("P(A | B) = 0.5", "same-event", "P(B | A) = P(A | B); P(B | A) = 0.5"),
        ("P(E | H) = 0.5; P(H) = 0.4", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 0.4"),
        ("P(A, B) = q; P(B) = q", "conditional", "P(A | B) = P(A, B)/P(B); P(A | B) = q/q"),
        ("P(A) = 0.5; A and B are independent", "independence", "P(A | B) = P(A); P(A | B) = 0.5"),
        ("P(A) = 0.5; A and B are independent", "independence", "P(A, A) = P(A) P(A); P(A, A) = 0.5 * 0.5"),
        ("P(A) = 0.5; P(C) = 0.4; A and B are independent", "independence", "P(A, C) = P(A) P(C); P(A, C) = 0.5 * 0.4"),
        ("A implies B", "certain", "P(B | A) = 1"),
    ],
)
def test_faulty_laws_and_conditions_that_may_be_impossible_are_rejected(facts, rule, lines):
    stated, working = (read_problem(text)[0].facts for text in (facts, lines))
    with pytest.raises(RejectedError):
        check_steps(stated, [Step(rule, Equation(working), stated)])
