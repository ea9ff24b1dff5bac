"""What a release let users store, and programs written against it, keep working. Add to these; change none."""

import json
from pathlib import Path

import pytest

import symbayes

STORED = Path(__file__).parent / "0.1"
CASES = [json.loads(line) for line in (STORED / "solutions.jsonl").read_text("utf-8").splitlines()]
OUTCOMES = ("status", "exact", "bounds", "choice", "scores")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_saved_solution_verifies(case):
    assert symbayes.rejection(case["solution"]) is None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_problem_file_has_the_same_answers(case):
    data = STORED / case["data"] if "data" in case else None
    answers = symbayes.solve(case["problem"], data=data).to_dict()["answers"]
    for answer, saved in zip(answers, case["solution"]["answers"], strict=True):
        assert [answer.get(key) for key in OUTCOMES] == [saved.get(key) for key in OUTCOMES]


def test_a_program_against_the_first_api(tmp_path):
    problem = "P(A) = 0.25; P(B | A) = 0.8; P(B | not A) = 0.4; Find P(A | B)."
    solution = symbayes.solve(problem, False, None, trust_reading=False)
    assert (str(solution.exact), solution.status, solution.solved) == ("2/5", "solved", True)
    assert solution.reading == symbayes.reading(problem) == symbayes.ProblemFile.from_text(problem).reading()
    assert all("Bayes" in page for page in (solution.text(), solution.latex(), solution.markdown(), solution.html()))
    assert symbayes.verify(solution.by("odds").to_dict()) is True

    (tmp_path / "problem.txt").write_text(problem)
    assert str(symbayes.load(tmp_path / "problem.txt").ask("Find P(B).").exact) == "1/2"

    report = symbayes.check(problem, "P(A|B) = 0.8", hints_only=True)
    assert (report.verdict, report.first_error_line, report.mistake) == ("incorrect", 1, "inverse-conditional")
    marks = symbayes.grade(problem, {"Student 1": "P(A|B) = 0.4", "Student 2": "P(A|B) = 0.8"})
    assert [row.verdict for row in marks.rows] == ["correct", "incorrect"]

    (tmp_path / "notes.md").write_text(f"```symbayes\n{problem}\n```\n")
    symbayes.build(tmp_path / "notes.md", tmp_path / "filled.md")
    assert "Bayes' rule" in (tmp_path / "filled.md").read_text("utf-8")
    symbayes.sheet(STORED / "screening.template", tmp_path / "bank.xml", 3, 1)
    assert (tmp_path / "bank.xml").read_text("utf-8").count('type="numerical"') >= 3

    with pytest.raises(symbayes.SymbayesError) as caught:
        symbayes.solve("P(A) = 2; Find P(A).")
    assert (caught.value.kind, caught.value.line) == ("invalid", 1)
