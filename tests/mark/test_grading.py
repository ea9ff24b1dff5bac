import csv
import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import openpyxl
import pytest

import symbayes
from symbayes.mark import Marker
from tests.running import run

PROBLEM = "P(F) = 0.04\nP(A | F) = 0.95\nP(A | not F) = 0.1\nFind P(F | A)."
CLASS = [
    ("Student 1", "P(A) = 0.134\nP(F|A) = 0,038/0,134 = 0,28"),
    ("Student 2", "P(F|A) = P(A|F)\n= 0.95"),
    ("=1+1", "P(A) = 0.038 + 0.096\n= 0.143"),
    ("Student 4", ""),
    ("Étudiant 5", "P(F|A) = 0.038 @ 0.134"),
]
VERDICTS = ["correct", "incorrect", "incorrect", "incomplete", "unread"]


@pytest.fixture
def problem(tmp_path):
    (path := tmp_path / "problem.txt").write_text(PROBLEM)
    return path


def saved(path, rows, encoding="utf-8", **format):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **format).writerows(rows)
    return path


def verdicts(*arguments, **options):
    return [row.verdict for row in symbayes.grade(PROBLEM, *arguments, **options).rows]


def test_a_course_site_s_html_and_blanks_are_read_as_a_browser_shows_them(tmp_path):
    right = "<p>P(A) = 0.038 + 0.096 = 0.134</p><p>P(F|A) = 0.038/0.134 &asymp; 0.284 &lt; 1</p>"
    wrong = "<p>P(A) = 0.134<br>P(F|A) = 0.95<sup>2</sup></p>"
    rows = [("Surname", "Response 1"), ("A", right), ("B", wrong), ("C", "-"), ("```",)]
    marks = symbayes.grade(PROBLEM, saved(tmp_path / "in.csv", rows)).rows
    assert [row.verdict for row in marks] == ["correct", "incorrect", "incomplete"]
    assert (marks[1].first_error_line, marks[2].feedback) == (2, "Nothing was submitted.")


def test_the_marks_file_has_a_row_for_each_student_and_no_formula(problem, tmp_path):
    result = run(
        "grade", problem, saved(tmp_path / "in.csv", [("Student", "Work"), *CLASS]), "-o", tmp_path / "out.csv"
    )
    rows = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig", newline="")))
    assert [row["Verdict"] for row in rows] == VERDICTS
    assert (rows[2]["Student"], rows[2]["First error line"], rows[2]["Line to look at"]) == ("'=1+1", "2", "'= 0.143")
    assert result.status == 0 and "inverse-conditional" in result.out and "Étudiant 5" in result.out


def test_workbooks_are_read_and_written_as_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Quiz 2",), (), ("Work", "Name"), *((work, f"{name}.") for name, work in CLASS[:2]), ("=19/67", "x")]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert verdicts(tmp_path / "in.xlsx") == ["correct", "incorrect", "correct"]
    symbayes.grade(PROBLEM, [*CLASS, ("\x07", "= 1\x01")]).save(tmp_path / "out.xlsx")
    written = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert not any(cell.data_type == "f" for sheet in written for row in sheet for cell in row)
    assert written["Marks"]["A4"].value == "=1+1"
    assert dict(written["Mistakes"].values)["arithmetic"] == 1
    assert written["To look at"]["A2"].value == "Étudiant 5"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, delimiter):
    rows = [("Homework 3",), ("Student name", "Submission date", "Your answer"), *((s, "1 May", w) for s, w in CLASS)]
    assert verdicts(saved(tmp_path / "in.csv", rows, encoding, delimiter=delimiter)) == VERDICTS


def test_a_table_with_no_header_loses_no_student(tmp_path):
    assert verdicts(saved(tmp_path / "in.csv", CLASS)) == VERDICTS


def test_two_columns_of_work_need_a_choice(tmp_path):
    path = saved(tmp_path / "in.csv", [("ID", "Response 1", "Response 2"), ("7", "P(A) = 0.134", "P(F|A) = 19/67")])
    with pytest.raises(symbayes.SymbayesError, match="--column"):
        verdicts(path)
    assert verdicts(path, column="response 2") == ["correct"]


def test_a_folder_may_hold_anything(tmp_path, problem):
    (tmp_path / "s10.txt").write_text("0.284")
    (tmp_path / "s2.tex").write_bytes("P(F|A) = 0.95".encode("utf-16"))
    (tmp_path / "s3.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "s4").mkdir()
    (tmp_path / "s4" / "text.html").write_text("<p>P(F|A) &lt; 1</p><p>P(F|A) = 0.5</p>")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    for _ in range(2):
        assert run("grade", problem, tmp_path, "-o", tmp_path / "marks.csv").status == 0
        rows = list(csv.reader((tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="")))[1:]
        assert [row[:3] for row in rows] == [
            ["s2", "incorrect", "1"],
            ["s3", "unread", ""],
            ["s4/text", "incorrect", "2"],
            ["s10", "correct", ""],
        ]


def test_bad_input_leaves_the_old_marks(tmp_path, problem):
    (marks := tmp_path / "marks.csv").write_text("old")
    assert run("grade", problem, saved(tmp_path / "in.csv", [("Student", "Work")]), "-o", marks).status == 2
    assert run("grade", problem, marks, "-o", marks).status == 2
    assert marks.read_text() == "old"


def test_any_executor_gives_the_same_marks_in_order():
    seen = []
    with ThreadPoolExecutor(2) as pool:
        assert verdicts(CLASS * 12, executor=pool, progress=lambda *counts: seen.append(counts)) == VERDICTS * 12
    assert seen[-1] == (60, 60) and len(seen) > 1


@pytest.fixture
def fragile_marker(monkeypatch):
    mark = Marker.mark

    def fragile(self, work):
        while work == "endless":
            pass
        if work == "fatal":
            os._exit(1)
        return mark(self, work) if work != "faulty" else 1 / 0

    monkeypatch.setattr(Marker, "mark", fragile)


def test_an_endless_or_failing_script_costs_only_its_own_mark(fragile_marker):
    with ThreadPoolExecutor(1) as pool:
        rows = symbayes.grade(PROBLEM, {"a": "endless", "b": "faulty"}, executor=pool, seconds=0.3).rows
    assert [row.verdict for row in rows] == ["unread", "unread"] and "0.3 seconds" in rows[0].feedback


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the workers have to inherit the patch")
def test_a_script_that_kills_its_worker_costs_only_its_own_mark(fragile_marker):
    scripts = [(str(index), "fatal" if index == 3 else "0.284") for index in range(60)]
    assert verdicts(scripts) == ["correct"] * 3 + ["unread"] + ["correct"] * 56


def test_a_report_and_a_class_s_marks_are_real_pdf_files(tmp_path):
    symbayes.grade(PROBLEM, CLASS).save(tmp_path / "marks.pdf")
    assert (tmp_path / "marks.pdf").read_bytes().startswith(b"%PDF")
    assert symbayes.check(PROBLEM, CLASS[1][1]).pdf().startswith(b"%PDF")


def test_a_client_that_lends_an_executor_may_stand_for_one():
    with ThreadPoolExecutor() as pool:
        assert verdicts(CLASS, executor=SimpleNamespace(get_executor=lambda: pool)) == VERDICTS
