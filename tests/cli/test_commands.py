import json
import re
import subprocess
import sys

import pytest

import symbayes
from tests.running import run

PROBLEM = "G: the café is “full”\nP(G) = 0,25\nP(W | G) = 0.8\nP(W | G’) = 0.4\nFind P(G | W).\n"


@pytest.fixture
def problem(tmp_path):
    path = tmp_path / "problem.txt"
    path.write_text(PROBLEM, "utf-8")
    return path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(problem, encoding, line_end):
    expected = run("solve", problem)
    problem.write_bytes(PROBLEM.replace("\n", line_end).encode(encoding))
    assert run("solve", problem) == expected
    assert "2/5" in expected.out


def test_a_saved_solution_verifies_until_it_is_altered(problem, tmp_path):
    saved = tmp_path / "solution.json"
    assert run("solve", problem, "-o", saved).status == 0
    assert run("verify", saved).status == 0
    solution = json.loads(saved.read_text("utf-8"))
    solution["answers"][0]["exact"] = "3/5"
    saved.write_text(json.dumps(solution))
    result = run("verify", saved)
    assert (result.status, result.out) == (1, 'Rejected: "exact" is not what the derivation shows.\n')


def test_a_reading_solves_to_the_same_answer(problem):
    assert symbayes.solve(run("read", problem).out).exact == symbayes.load(problem).solve().exact


def test_ask_adds_a_question(problem):
    answers = json.loads(run("solve", problem, "--ask", "Find P(W).", "--format", "json").out)["answers"]
    assert [answer["exact"] for answer in answers] == ["2/5", "1/2"]


def test_an_open_question_exits_with_1():
    assert run("solve", "--text", "P(A) = 0.5; Find P(A and B).").status == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve"], "Give one problem"),
        (["solve", "no-such-file.txt"], "Cannot read no-such-file.txt"),
        (["solve", "--text", "P(A) = 1.2; Find P(A)."], "line 1: a probability cannot be 1.2"),
        (["solve", "--text", "P(A) = 0.2"], "asks nothing"),
        (["solve", "--text", "P(A) = 0.2; Find P(A).", "-o", "no/such/folder/out.txt"], "Cannot write"),
        (["verify", __file__], "is not JSON"),
    ],
)
def test_bad_input_exits_with_2_and_says_why_on_standard_error(arguments, message):
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_the_input_is_never_overwritten(problem):
    assert run("solve", problem, "-o", problem).status == 2
    assert problem.read_text("utf-8") == PROBLEM


def test_a_document_that_is_not_text_is_named_as_such(problem):
    problem.write_bytes(b"PK\x03\x04 a word processor's file")
    assert "not a text file" in run("solve", problem).err


def test_the_program_reads_standard_input():
    command = [sys.executable, "-m", "symbayes", "solve", "-", "--format", "json"]
    result = subprocess.run(command, input=PROBLEM.encode(), capture_output=True, check=True)
    assert json.loads(result.stdout)["answers"][0]["exact"] == "2/5"


def test_help_does_not_import_sympy():
    command = [sys.executable, "-X", "importtime", "-m", "symbayes", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "solve" in result.stdout
    assert "sympy" not in result.stderr


def test_version():
    assert run("--version").out == f"symbayes {symbayes.__version__}\n"


def test_a_suffix_that_cannot_be_written_is_refused(problem, tmp_path):
    result = run("solve", problem, "-o", tmp_path / "solution.docx")
    assert (result.status, list(tmp_path.iterdir())) == (2, [problem])
    assert "pdf" in result.err


def test_a_report_as_pdf(problem, tmp_path):
    (tmp_path / "work.txt").write_text("P(G | W) = 0.4")
    assert run("check", problem, tmp_path / "work.txt", "-o", tmp_path / "report.pdf").status == 0
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF-")


def test_a_missing_extra_names_its_packages_and_this_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = run("serve")
    assert result.status == 2
    assert sys.executable in result.err
    assert re.search(' -m pip install "starlette>=[0-9.]+" "uvicorn>=[0-9.]+"$', result.err)
