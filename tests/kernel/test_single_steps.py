"""Single steps, each beside the smallest changes that make it wrong."""

from dataclasses import replace

import pytest

from symbayes.api import checked_derivation
from symbayes.kernel import RejectedError, check_derivation, check_steps
from symbayes.model.facts import Relation
from symbayes.model.problem import Assumption
from symbayes.model.steps import Equation, Equations, Step
from symbayes.model.terms import Add, Neg, Sym
from symbayes.read.problem import read_problem

AB = "P(A) = 0.5; P(B) = 0.4"
FREE = AB + "; A and B are independent"
JOINT = "P(A, B) = 0.2; P(B) = 0.4"
CASES = "P(E | H) = 0.5; P(H) = 0.4"
CHAIN = "P(A) = 0.5; P(B | A) = 0.4; P(C | A, B) = 0.1"
UNDER_C = "P(A | C) = 0.5; P(B | C) = 0.4"

# The facts, the rule and its first line, and then any more lines. A comparison after "if" is a condition.
SOUND = [
    ("P(A) = 0.5", "given", "P(A) = 0.5"),
    ("P(A) = 2 P(B); P(B) = 0.2", "rearrange", "P(A) = 2 P(B); P(A) = 2 * 0.2; P(A) = 0.4"),
    ("2 P(A) + 0.1 = P(B); P(B) = 0.5", "rearrange", "2 P(A) + 0.1 = P(B); 2 P(A) + 0.1 = 0.5; P(A) = 0.2"),
    ("q P(A) = 0.1", "rearrange", "q P(A) = 0.1; P(A) = 0.1/q if q > 0"),
    ("1 - q P(A) = 0.9", "rearrange", "1 - q P(A) = 0.9; P(A) = 0.1/q if q != 0"),
    ("sqrt(2) P(A) = 1", "rearrange", "sqrt(2) P(A) = 1; P(A) = 1/sqrt(2)"),
    ("P(A, B) = 0.2", "same-event", "P(B, A) = P(A, B); P(B, A) = 0.2"),
    (AB, "impossible", "P(A, not A) = 0"),
    (AB, "certain", "P(A | A) = 1"),
    (AB, "certain", "P(not A | not A) = 1"),
    ("P(A | B) = 0", "certain", "P(B or C | B or C) = 1"),
    ("P(A) = p", "certain", "P(A | A) = 1 if p > 0"),
    ("P(A) = 0.2", "complement", "P(not A) = 1 - P(A); P(not A) = 1 - 0.2"),
    ("P(A', B') = 0.2", "de-morgan", "P(A or B) = 1 - P(A', B'); P(A or B) = 1 - 0.2"),
    (JOINT, "conditional", "P(A | B) = P(A, B)/P(B); P(A | B) = 0.2/0.4"),
    (CASES + "; P(E) = 0.8", "bayes", "P(H | E) = P(E | H) P(H)/P(E); P(H | E) = (0.5 * 0.4)/0.8"),
    (CASES, "product", "P(E, H) = P(E | H) P(H); P(E, H) = 0.5 * 0.4"),
    (CHAIN, "chain", "P(A, B, C) = P(A) P(B | A) P(C | A, B); P(A, B, C) = 0.5 * 0.4 * 0.1"),
    (
        CASES + "; P(E | H') = 0.1",
        "total-probability",
        "P(E) = P(E | H) P(H) + P(E | H') (1 - P(H)); P(E) = 0.5 * 0.4 + 0.1 (1 - 0.4)",
    ),
    ("P(E | H) = 0.5; P(H) = 1; P(H') = 0", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 1"),
    (AB + "; A and B are disjoint", "exclusive", "P(A or B) = P(A) + P(B); P(A or B) = 0.5 + 0.4"),
    ("P(A, B) = 0.2; P(A, B') = 0.1", "joint-sum", "P(A) = P(A, B) + P(A, B'); P(A) = 0.2 + 0.1"),
    (AB + "; P(A, B) = 0.1", "addition", "P(A or B) = P(A) + P(B) - P(A, B); P(A or B) = 0.5 + 0.4 - 0.1"),
    (FREE, "independence", "P(A, B) = P(A) P(B); P(A, B) = 0.5 * 0.4"),
    (FREE, "independence", "P(A | B) = P(A); P(A | B) = 0.5"),
    (
        UNDER_C + "; A and B are independent given C",
        "independence",
        "P(A, B | C) = P(A | C) P(B | C); P(A, B | C) = 0.5 * 0.4",
    ),
    (AB, "substitute", "P(A) + P(B) = 0.5 + 0.4; P(A) + P(B) = 0.9"),
    ("P(A | B, C) > 0", "certain", "P(B | B) = 1"),
    (
        "P(A', B', C) = 0.2; P(A', B', C') = 0.1",
        "complement",
        "P(A or B) = 1 - P(A', B', C) - P(A', B', C'); P(A or B) = 1 - 0.2 - 0.1",
    ),
    ("P(E | H) = 0.5; P(H) = 1; P(H') = 0; q = 0", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 1"),
]
UNSOUND = [
    ("P(A) = 0.5", "given", "P(B) = 0.5"),
    ("P(A) >= 0.5", "rearrange", "P(A) >= 0.5"),
    ("2 P(A) = 0.5", "rearrange", "2 P(B) = 0.5"),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; P(A) >= 0.25"),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; 3 P(A) = 0.25"),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; 3 P(A) = 0.5"),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; P(A) = 0.3"),
    ("P(A) = 2 P(B)", "rearrange", "P(A) = 2 P(B)"),
    ("P(A)^2 = 0", "rearrange", "P(A)^2 = 0; P(A) = 0"),
    ("q P(A) = 0.1", "rearrange", "q P(A) = 0.1; P(A) = 0.1/q"),
    ("q P(A) = 0.1", "rearrange", "q P(A) = 0.1; P(A) = 0.1/q if q >= 0"),
    ("q P(A) = 0.1", "rearrange", "q P(A) = 0.1; P(A) = 0.1/q if q != 1"),
    ("P(A) = 2 P(B); P(B) = 0.2", "rearrange", "P(A) = 2 P(B); P(A) = 0.4"),
    (AB, "impossible", "P(A, C) = 0"),
    (AB, "impossible", "P(A, not A) = 1"),
    (AB, "certain", "P(C) = 1"),
    (AB, "certain", "P(A or not A) = 0.5"),
    (AB, "certain", "P(C | C) = 1"),
    ("P(A) = 0", "certain", "P(A | A) = 1"),
    ("P(A) = 1", "certain", "P(not A | not A) = 1"),
    ("P(A) = p", "certain", "P(A | A) = 1"),
    ("p = 0.5", "certain", "P(A | A) = 1"),
    ("P(A) = 0.2", "complement", "P(not A) = 0.9 - P(A); P(not A) = 0.9 - 0.2"),
    ("P(A) = 0.2", "complement", "P(not A, B) = 1 - P(A); P(not A, B) = 1 - 0.2"),
    ("P(A) = 0.2", "complement", "P(not A or B) = 1 - P(A); P(not A or B) = 1 - 0.2"),
    ("P(E | H) = 0.5; P(H') = 0.4", "product", "P(E, H) = P(E | H) (2 - P(H')); P(E, H) = 0.5 (2 - 0.4)"),
    (CASES, "product", "P(E) = P(E | H) P(H); P(E) = 0.5 * 0.4"),
    (AB, "product", "P(A) = P(A) P(B); 0.5 = 0.5 * 0.4"),
    ("P(A, B) = 0.2; P(A) = 0.4", "product", "P(B, A) = P(A, B) P(A); P(B, A) = 0.2 * 0.4"),
    (CHAIN, "chain", "P(C) = P(A) P(B | A) P(C | A, B); P(C) = 0.5 * 0.4 * 0.1"),
    (JOINT, "conditional", "P(C | B) = P(A, B)/P(B); P(C | B) = 0.2/0.4"),
    ("P(A, B) = 0.2; P(B | B or C) = 0.4", "conditional", "P(A | B) = P(A, B)/P(B | B or C); P(A | B) = 0.2/0.4"),
    (CASES + "; P(H' | G) = 0", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 0.4"),
    (CASES + "; P(H' | H' or G) = 0", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 0.4"),
    (CASES + "; P(H') = 0.6", "total-probability", "P(E) = P(E | H) P(H); P(E) = 0.5 * 0.4"),
    ("P(A, B) = 0.2; P(A, B' | A) = 0.1", "joint-sum", "P(A) = P(A, B) + P(A, B' | A); P(A) = 0.2 + 0.1"),
    (AB, "exclusive", "P(A or B) = P(A) + P(B); P(A or B) = 0.5 + 0.4"),
    (AB + "; P(A, B) = 0.1", "addition", "P(C) = P(A) + P(B) - P(A, B); P(C) = 0.5 + 0.4 - 0.1"),
    (AB + "; P(A, B) = 0.1", "addition", "P(A or B) = P(A) + P(B) + P(A, B); P(A or B) = 0.5 + 0.4 + 0.1"),
    (FREE, "independence", "P(A or B) = P(A) P(B); P(A or B) = 0.5 * 0.4"),
    (FREE, "independence", "P(A, A) = P(A) P(A); P(A, A) = 0.5 * 0.5"),
    (FREE, "independence", "P(A or A) = P(A); P(A or A) = 0.5"),
    (FREE + "; P(C) = 0.1", "independence", "P(A | C) = P(A); P(A | C) = 0.5"),
    (UNDER_C + "; A and B are independent", "independence", "P(A, B | C) = P(A | C) P(B | C); P(A, B | C) = 0.5 * 0.4"),
    (UNDER_C + "; A and B are independent given C", "independence", "P(A, B) = P(A | C) P(B | C); P(A, B) = 0.5 * 0.4"),
    (
        "P(A) = 0.5; P(B | C) = 0.4; A and B are independent",
        "independence",
        "P(A, B) = P(A) P(B | C); P(A, B) = 0.5 * 0.4",
    ),
    (AB, "substitute", "P(A) + P(B) = 0.5 + 0.3"),
    (AB, "substitute", "P(A) + P(B) = 0.5 + 0.4; P(A) + P(B) = 0.8"),
    (AB, "substitute", "P(A) + P(B) = 0.5 + 0.4; P(A) = 0.9"),
    (AB, "substitute", "P(A) + P(B) = 0.5 + 0.4; P(A) + P(B) = 0.8; P(A) + P(B) = 0.9"),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; 2 P(A) = 0.6"),
    *(
        (
            f"P(A) = 0.5; P(B | A) = 0.4; P(C | {given}) = 0.1",
            "chain",
            f"P({given}, C) = P(A) P(B | A) P(C | {given}); P({given}, C) = 0.5 * 0.4 * 0.1",
        )
        for given in ("A, D", "A, B, D")
    ),
    ("2 P(A) = 0.5", "rearrange", "2 P(A) = 0.5; P(A) = 0.25 + 0 P(A)"),
    ("P(A | B, C) > 0", "certain", "P(not B | not B) = 1"),
    (
        CASES + "; P(E | H') = 0.1",
        "total-probability",
        "P(E or G) = P(E | H) P(H) + P(E | H') (1 - P(H)); P(E or G) = 0.5 * 0.4 + 0.1 (1 - 0.4)",
    ),
    *(
        (f"P({e} | {h}) = 0.5; P({h}) = 0.4", "total-probability", f"P({e}) = P({e} | {h}) P({h}); P({e}) = 0.5 * 0.4")
        for e in ("E", "E'")
        for h in ("H", "H'")
    ),
]


def facts_of(text):
    return read_problem(text)[0].facts if text else ()


def accepted(facts, step):
    try:
        check_steps(facts, [step])
    except RejectedError:
        return False
    return True


def step_of(facts, rule, text):
    lines, _, conditions = text.partition(" if ")
    return Step(rule, Equation(facts_of(lines)), facts_of(facts), facts_of(conditions))


@pytest.mark.parametrize("case", SOUND)
def test_a_sound_step_is_accepted_under_its_own_rule_and_premises_only(case):
    step = step_of(*case)
    assert accepted(step.premises, step)
    assert not accepted(step.premises[1:], step)
    assert not accepted(step.premises, replace(step, claim=Equation(())))
    assert not accepted(step.premises, replace(step, claim=Equations(step.claim.lines))) or step.rule == "substitute"
    others = {rule for _, rule, _ in SOUND} - {step.rule, "substitute"}
    assert [rule for rule in others if accepted(step.premises, replace(step, rule=rule))] == []


@pytest.mark.parametrize("case", UNSOUND)
def test_an_unsound_step_is_rejected(case):
    step = step_of(*case)
    assert not accepted(step.premises, step)


@pytest.mark.parametrize(
    ("structure", "ties", "lines", "sound"),
    [
        ("A, B partition", "P(A) = P(B)", "P(A) = 1/2; P(B) = 1/2", True),
        ("A, B partition", "P(A) = P(B)", "P(A) = 1/3; P(B) = 1/2", False),
        ("A, B partition", "", "P(A) = 1/2; P(B) = 1/2", False),
        ("A, B are disjoint", "P(A) = P(B)", "P(A) = 1/2; P(B) = 1/2", False),
        ("A, B are exhaustive", "P(A) = P(B)", "P(A) = 1/2; P(B) = 1/2", False),
        ("A, B partition", "P(A | C) = P(B)", "P(A | C) = 1/2; P(B) = 1/2", False),
    ],
)
def test_equal_shares_need_a_partition(structure, ties, lines, sound):
    step = Step("equally-likely", Equations(facts_of(lines)), facts_of(ties))
    assert accepted((*facts_of(structure), *step.premises), step) == sound


def test_a_rejection_names_its_step_and_its_cause():
    step = step_of(*SOUND[0])
    assert check_steps(step.premises, [step]).claims == [step.claim]
    with pytest.raises(RejectedError, match=r"step 2 \(guess\): there is no such rule"):
        check_steps(step.premises, [step, replace(step, rule="guess")])


def verifies(derivation, **changes):
    try:
        check_derivation(replace(derivation, answers=(replace(derivation.answers[0], **changes),)))
    except RejectedError:
        return False
    return True


def test_an_answer_is_tied_to_its_question_and_its_last_step():
    whole = checked_derivation("P(A) = p; P(B | A) = 0.5; Find P(not (A and B)).")
    steps = whole.answers[0].steps
    assert verifies(whole)
    assert verifies(checked_derivation("A and B are independent. Are A and B independent?"))
    assert verifies(whole, status="unsolved", steps=())
    assert not verifies(whole, steps=())
    assert not verifies(whole, steps=steps[:-1])
    assert not verifies(whole, steps=steps[1:])
    assert not verifies(whole, status="undefined")
    assert not verifies(replace(whole, problem=replace(whole.problem, questions=whole.problem.questions * 2)))
    with pytest.raises(RejectedError):
        check_derivation(replace(whole, problem=replace(whole.problem, questions=()), answers=()))


def test_an_answer_holds_no_symbol_from_outside_the_problem():
    whole = checked_derivation("P(A) = p; P(B) = 0.5; Find P(B).")
    asked = whole.problem.questions[0].term
    for right, sound in ((Sym("p"), True), (Add((Sym("p"), Neg(Sym("z")))), False)):
        fact = Relation(asked, right)
        step = Step("given", Equation((fact,)), (fact,))
        assert verifies(whole, steps=(step,), assumed=(Assumption("", (fact,)),)) == sound
