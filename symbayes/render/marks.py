"""A class's marks, as a spreadsheet, a document or JSON. What students typed stays text in each."""

import csv
import io
import re
from collections import Counter
from dataclasses import asdict
from typing import Any

from symbayes.extras import missing_extra
from symbayes.model.report import ClassMarks, Mark
from symbayes.render.document import Block, Document, Item, Outline, Paragraph, Table, Verbatim

Cell = str | int | None
_COLUMNS = ("Verdict", "First error line", "Mistake", "Final answer", "Line to look at", "Feedback")
_VERDICTS = ("correct", "incorrect", "incomplete", "unread")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_000
_WIDEST_COLUMN = 70
_MOST_LISTED = 30


def marks_csv(marks: ClassMarks) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_defused(cell) for cell in row] for row in _rows(marks))
    # Without a byte order mark, Excel takes UTF-8 for its own code page.
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def marks_xlsx(marks: ClassMarks) -> bytes:
    try:
        from openpyxl import Workbook
    except ImportError as error:
        raise missing_extra("xlsx", "Writing xlsx") from error
    book = Workbook(write_only=True)
    _add_sheet(book, "Marks", _rows(marks))
    _add_sheet(book, "Mistakes", [("Mistake", "Scripts"), *mistake_counts(marks).items()])
    looks = [(*mark.student, mark.feedback) for mark in marks.marks if mark.needs_a_look]
    _add_sheet(book, "To look at", [(*marks.student_columns, "Why"), *looks])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def marks_json(marks: ClassMarks) -> dict[str, Any]:
    return {
        "schema": 1,
        "reading": str(marks.problem),
        "verdicts": verdict_counts(marks),
        "mistakes": mistake_counts(marks),
        "to_look_at": [mark.name for mark in marks.marks if mark.needs_a_look],
        "marks": [asdict(mark) | {"student": mark.name} for mark in marks.marks],
    }


def compose_marks(marks: ClassMarks, with_rows: bool) -> Document:
    """The counts and the scripts that need a teacher's eye, and if `with_rows`, every student's mark."""
    blocks: list[Block] = []
    if marks.problem.from_english:
        problem = marks.problem
        blocks += [Paragraph("The problem is read as follows.")]
        blocks += [Outline(tuple(map(Item, (*problem.meanings, *problem.facts, *problem.questions))))]
    if with_rows:
        rows = ((Verbatim(m.name), m.verdict, str(m.first_error_line or ""), m.mistake or "") for m in marks.marks)
        blocks.append(Table(("Student", "Verdict", "Line", "Mistake"), tuple(rows)))
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdict_counts(marks).items() if count)
    blocks.append(Paragraph(f"{len(marks.marks):,} script{'s' * (len(marks.marks) != 1)}: {counts}.", role="result"))
    blocks.append(Table(("Mistake", "Scripts"), tuple((name, str(n)) for name, n in mistake_counts(marks).items())))
    looks = [mark for mark in marks.marks if mark.needs_a_look]
    if looks:
        more = f" The first {_MOST_LISTED} are:" if len(looks) > _MOST_LISTED else ""
        blocks.append(Paragraph(f"{len(looks):,} need{'s' * (len(looks) == 1)} a teacher's eye.{more}"))
        blocks.append(Outline(tuple(Item((Verbatim(m.name), ": ", m.feedback)) for m in looks[:_MOST_LISTED])))
    return Document(tuple(blocks), marks.problem.style, "Marks")


def verdict_counts(marks: ClassMarks) -> dict[str, int]:
    return {verdict: sum(mark.verdict == verdict for mark in marks.marks) for verdict in _VERDICTS}


def mistake_counts(marks: ClassMarks) -> dict[str, int]:
    names = Counter(mark.mistake or "(no name)" for mark in marks.marks if mark.verdict == "incorrect")
    return dict(names.most_common())


def _rows(marks: ClassMarks) -> list[tuple[Cell, ...]]:
    return [(*marks.student_columns, *_COLUMNS), *map(_row, marks.marks)]


def _row(mark: Mark) -> tuple[Cell, ...]:
    final = "right" if mark.right_answer else ""
    return *mark.student, mark.verdict, mark.first_error_line, mark.mistake, final, mark.line, mark.feedback


def _defused(cell: Cell) -> Cell:
    """A spreadsheet would run a CSV cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = _NOT_IN_XML.sub(" ", cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def _add_sheet(book: Any, title: str, rows: list[tuple[Cell, ...]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), 1):
        width = max(len(str(cell or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(width + 2, _WIDEST_COLUMN)
    for index, row in enumerate(rows):
        values = [_NOT_IN_XML.sub(" ", value)[:_LONGEST_CELL] if isinstance(value, str) else value for value in row]
        cells = [WriteOnlyCell(sheet, value if value != "" else None) for value in values]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or text that starts with = is stored as a formula
            if index == 0:
                cell.font = Font(bold=True)
        sheet.append(cells)
