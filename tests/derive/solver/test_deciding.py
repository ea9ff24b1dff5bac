import pytest
import sympy

from symbayes.derive.solver import Solver
from symbayes.model.facts import Edge
from symbayes.model.questions import Find
from symbayes.read.problem import read_problem

SCREENING = "P(D) = 0.02; P(T | D) = 0.9; P(T | not D) = 0.1"
LETTERS = "P(D) = p; P(T | D) = s; P(T | not D) = f"
INDEPENDENT = "A and B are independent"
TWO_ROOTS = "P(A) = p; P(B) = 1 - p; A and B are independent; P(A and B) = 0.21"


def read(text):
    return read_problem(text.replace("; ", "\n") + "\nFind P(Z).", True)[0]


def solver_of(text, *others):
    problem = read(text)
    return Solver((*problem.facts, *others), problem.style)


@pytest.mark.parametrize(
    ("facts", "claim", "decision"),
    [
        (SCREENING, "P(T) = 0.116", "follows"),
        (SCREENING, "P(D | T) = P(T | D)", "refuted"),
        (SCREENING, "P(X | T) = P(X and T) / P(T)", "follows"),
        (SCREENING, "P(X and T) = P(X) P(T)", "does-not-follow"),
        (SCREENING, "P(X or T) >= 0.116", "follows"),
        (SCREENING, "P(X and T) <= P(X | T)", "follows"),
        (SCREENING, "P(T | D and not D) = 0", "refuted"),
        (LETTERS, "P(D | T) = s p / (s p + f (1 - p))", "follows"),
        (LETTERS, "P(D | T) = s p / (s p + f)", "does-not-follow"),
        (LETTERS, "P(not T | D) = 1 - s", "follows"),
        (INDEPENDENT, "P(A | not B) = P(A | B)", "follows"),
        (INDEPENDENT, "P(A or B) = P(A) + P(B)", "does-not-follow"),
        (INDEPENDENT, "P(A and B) P(A or B) <= P(A) P(B)", "cannot-decide"),
        (TWO_ROOTS, "p (1 - p) = 0.21", "follows"),
        (TWO_ROOTS, "p = 0.3", "does-not-follow"),
        (TWO_ROOTS, "p = 0.5", "refuted"),
        ("P(B | A) = p; P(not B | A) = q", "p + q = 1", "follows"),
        ("P(B | A) = p; P(not B | A) = q", "P(A) = 0", "refuted"),
    ],
)
def test_decide(facts, claim, decision):
    assert solver_of(facts).decide(read(claim).facts[-1]) == decision


def test_value():
    p, s, f = sympy.symbols("p s f")
    solver = solver_of(LETTERS)
    assert sympy.expand(solver.value(read("P(T) = 0").facts[0].left)) == sympy.expand(p * s + f * (1 - p))
    assert solver.value(read("P(T and X) = 0").facts[0].left) is None


def test_a_fact_that_is_not_understood_might_settle_what_seems_open():
    solver, claim = solver_of("P(A) = 0.5; P(B) = 0.5", Edge("C", "A")), read("P(A and B) = 0.25").facts[0]
    assert solver.decide(claim) == "cannot-decide"
    assert solver.answer(Find(claim.left)).status == "unsolved"
    assert solver.witness() is None


def test_witness():
    solver = solver_of("P(A) = 0.5; P(B) = 0.25")
    (block,) = solver.witness(*read("P(A and B) = 0.25").facts).blocks
    assert sorted(str(cell.right) for cell in block.cells) == ["0.25", "0.25", "0.5"]
    assert solver.witness(*read("P(A and B) > 0.25").facts) is None
