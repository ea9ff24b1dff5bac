import pytest

from symbayes import SymbayesError
from symbayes.model.events import Atom
from symbayes.model.space import Logic
from symbayes.read.problem import read_problem


@pytest.mark.parametrize(
    ("facts", "event", "possible"),
    [
        ("A and B are disjoint", "A and B", False),
        ("A and B are disjoint", "not A and not B", True),
        ("A, B, C partition the space", "not A and not B", True),
        ("A, B, C partition the space", "not A and not B and not C", False),
        ("A implies B; B implies C", "A and not C", False),
        ("A implies B; B implies C", "C and not A", True),
        ("A and B are disjoint; B and C are disjoint", "A and C", True),
        ("A and B are disjoint; B and C are disjoint", "B and C", False),
        ("X = {a, b, c}; a and b partition the space", "c", False),
        ("P(X = a) = 0.1", "X = a and X = b", False),
        ("P(X = a) = 0.1", "not X = a and not X = b", True),
    ],
)
def test_which_events_can_happen(facts, event, possible):
    (problem,) = read_problem(f"{facts}; Find P({event}).")
    asked = problem.questions[0].term.event
    assert bool(Logic(problem.facts).space([asked]).mask(asked)) == possible


def test_too_many_cells_are_refused():
    with pytest.raises(SymbayesError, match="combine in more than"):
        Logic([]).space(Atom(f"A{number}") for number in range(30))
