import json
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

import symbayes
from symbayes.mark.foresight import foresee
from tests.running import run

PROBLEM = "P(F) = 0.04\nP(A | F) = 0.95\nP(A | not F) = 0.1\nFind P(F | A)."
SLIP = "Total probability:\n\nP(A) = 0.038 + 0.096\n= 0.143\nP(F|A) = 0.038/0.143\n= 0.266\n"


def statuses(problem, work, **options):
    return [line["status"] for line in symbayes.check(problem, work, **options).to_dict()["lines"]]


def remarks(work, problem=PROBLEM):
    saved = symbayes.check(problem, work).to_dict()
    assert saved["verdict"] in ("correct", "incomplete")
    return " ".join([*saved["remarks"], *(remark for line in saved["lines"] for remark in line["remarks"])])


def test_the_first_false_line_has_the_true_value_and_later_lines_follow_through():
    saved = symbayes.check(PROBLEM, SLIP).to_dict()
    assert [line["status"] for line in saved["lines"]] == ["prose", "prose", "true", "false", "follows", "follows"]
    assert saved["lines"][3]["true_value"] == "67/500"
    assert (saved["first_error_line"], saved["mistake"], saved["right_answer"]) == (4, "arithmetic", False)


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("P(A) = 0.143\nP(F|A) = 0.038/0.143 = 0.9", ["false", "false"]),
        ("P(A) = 0.143\nP(not A) = 0.857", ["false", "follows"]),
        ("P(A) = 0.143\nP(F and A) = 0.038\nP(F|A) = P(F and A)/P(A) = 0.266", ["false", "true", "follows"]),
        ("P(F) = 0.4\nP(F and A) = 0.95*0.4 = 0.38", ["false", "follows"]),
        ("P(A) = 0.95*0.04 = 0.038\nP(F|A) = 0.038/0.038 = 1", ["false", "follows"]),
        ("Let x = P(F|A)\n0.143x = 0.038\nx = 0.266", ["true", "false", "follows"]),
    ],
)
def test_a_slip_is_counted_once_and_a_second_slip_again(work, expected):
    assert statuses(PROBLEM, work) == expected


def test_a_right_answer_from_wrong_work_is_pointed_out():
    report = symbayes.check(PROBLEM, "P(F|A) = 0.38/0.134\n= 19/67")
    assert report.verdict == "incorrect" and report.to_dict()["right_answer"]
    assert "does not justify" in report.feedback


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_hints_only_gives_no_value_away(format):
    full, hints = (symbayes.check(PROBLEM, SLIP, hints_only=flag) for flag in (False, True))
    assert "0.134" in full.render(format) and "67" in full.render(format)
    for shown in (hints.render(format), json.dumps(hints.to_dict())):
        assert "0.134" not in shown and "67" not in shown.replace("#6", "") and "arithmetic" in shown


def test_truncation_is_false_unless_it_is_allowed():
    assert statuses(PROBLEM, "P(F|A) = 0.283") == ["false"]
    assert statuses(PROBLEM, "P(F|A) = 0.283", allow_truncation=True) == ["true"]
    assert statuses(PROBLEM, "P(F|A) = 0.282", allow_truncation=True) == ["false"]


@pytest.mark.parametrize(("shown", "status"), [("0.12", "true"), ("0.13", "true"), ("0.14", "false"), ("0", "false")])
def test_an_exact_tie_rounds_either_way(shown, status):
    assert statuses("P(A) = 7/8; Find P(not A).", f"P(not A) = {shown}") == [status]


def test_what_is_let_pass_gets_a_remark():
    assert "and then" in remarks("0.95*0.04 = 0.038 + 0.096 = 0.134")
    assert "% sign" in remarks("P(F|A) = 0.038/0.134 = 28.4")
    assert "No work" in remarks("0.284")
    lucky = "P(A) = 0.5; P(B) = 0.4; P(A or B) = 0.7; Find P(A and B)."
    assert "happens to hold" in remarks("P(A and B) = P(A)P(B) = 0.2", lucky)
    assert not remarks("P(A and B) = P(A) + P(B) - P(A or B) = 0.5 + 0.4 - 0.7 = 0.2", lucky)


def test_one_true_reading_is_enough_and_none_is_unread():
    problem = "P(A) = p; P(B | A) = 1/2; Find P(A and B)."
    assert statuses(problem, "P(A and B) = 1/2p") == ["true"]
    assert statuses(problem, "P(A and B) = 1/3p") == ["unread"]


def test_a_report_on_english_begins_with_the_reading():
    problem = "20% of the loaves are rye. 50% of the rye loaves are sliced. What is the probability that a loaf is rye and sliced?"  # noqa: E501
    text = symbayes.check(problem, "0.1").text()
    assert text.startswith("The problem is read as follows.") and text.index("rye") < text.index("Correct")


def test_nothing_is_marked_against_a_doubtful_reading():
    with pytest.raises(symbayes.SymbayesError) as caught:
        symbayes.check("Most glorps are rather frabjous on Tuesdays. How likely is a wug?", "0.5")
    assert caught.value.kind == "unread"


def test_wrong_answers_are_those_of_the_faulty_rules():
    found = {(one.mistake, one.answer) for one in foresee(symbayes.solve(PROBLEM).derivation)[0].outcomes}
    assert found >= {
        ("inverse-conditional", Rational(95, 100)),
        ("base-rate-neglect", Rational(95, 105)),
        ("missing-normaliser", Rational(38, 1000)),
        ("unweighted-total", Rational(38, 1050)),
        ("wrong-complement", Rational(38, 38 + 48)),
    }
    assert Rational(19, 67) not in {value for _, value in found}


@pytest.mark.parametrize("work", ["P(F|A) = 9^9^9^9", "P(F|A) = " + "(" * 500 + "1" + ")" * 500, "P(A) = 1e999999999"])
def test_a_runaway_formula_is_unread(work):
    assert symbayes.check(PROBLEM, work).verdict == "unread"


PIECES = (
    "P(F) P(F|A) P(Z) P( ) ( [ ] { } = ≈ < + - * / ^ ! 0.04 1 0 40% 1,5 x p so of or is , : ; . | $ & \\ \\frac \n _ '"
)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", "  ", "Let ", "answer", "log", "..."]), max_size=16))
def test_any_text_gets_a_report(pieces):
    work = "".join(pieces)
    assert len(symbayes.check(PROBLEM, work).to_dict()["lines"]) == len(work.rstrip().split("\n"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_what_a_student_typed_stays_text_in_latex(tmp_path):
    work = SLIP + "\\input{/etc/hostname} 50% & $ # ~ ^ _ }\n" + "P(A) = " + " + ".join(["0.001"] * 40)
    (tmp_path / "report.tex").write_text(symbayes.check(PROBLEM, work).latex(standalone=True), "utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "report.tex"], cwd=tmp_path, capture_output=True, timeout=100)
    assert done.returncode == 0 and b"Overfull" not in done.stdout and b"hostname" not in done.stdout


def test_what_a_student_typed_stays_text_in_html():
    assert "<script>" not in symbayes.check(PROBLEM, "P(F) = <script>alert(1)</script>").html()


def test_the_command_exits_by_the_verdict(tmp_path):
    (problem := tmp_path / "problem.txt").write_text(PROBLEM)
    (work := tmp_path / "work.txt").write_bytes(SLIP.replace("\n", "\r\n").encode("utf-16"))
    result = run("check", problem, work, "--format", "json")
    assert (result.status, json.loads(result.out)["first_error_line"]) == (1, 4)
    work.write_text("P(F|A) = 19/67")
    assert run("check", problem, work).status == 0
    assert run("check", problem, work, "-o", work).status == 2
    assert run("check", problem, tmp_path / "missing.txt").status == 2
