"""Reads a class's scripts from a folder, or from a CSV or xlsx file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from symbayes.errors import SymbayesError
from symbayes.files import StrPath, read_text
from symbayes.read.sheets import Row, Sheet, read_sheet

_WORK = re.compile(r"\b(?:work(?:ings?)?|script|solution|submission|response|answers?|text|steps|derivation)\b", re.I)
_NOT_WORK = re.compile(r"\b(?:id|date|time\w*|status|number|right|correct|model|question text)\b", re.IGNORECASE)
_STUDENT = re.compile(r"student|pupil|learner|candidate|name|\bid\b|\bsid\b|e-?mail|user|login", re.IGNORECASE)
_CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|.*~", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    student: tuple[str, ...]
    """A cell for each column that says who it is."""
    work: str = ""
    trouble: str = ""
    """Why the script could not be opened."""


@dataclass(frozen=True)
class Submissions:
    scripts: tuple[Submission, ...]
    student_columns: tuple[str, ...] = ("Student",)
    notes: tuple[str, ...] = ()


def read_submissions(path: StrPath, column: str | None = None, ignored: Sequence[StrPath] = ()) -> Submissions:
    """`column` names the one that holds the work. `ignored` are files in the folder that are nobody's script."""
    found = _from_folder(Path(path), ignored) if Path(path).is_dir() else _from_sheet(path, column)
    if not found.scripts:
        raise SymbayesError("file", f"{path} holds no scripts. Give a folder of text files, or a CSV or xlsx file.")
    return found


def _from_folder(folder: Path, ignored: Sequence[StrPath]) -> Submissions:
    skipped = {Path(path).resolve() for path in ignored}
    files = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.resolve() not in skipped]
    files = sorted((path for path in files if not any(map(_CLUTTER.fullmatch, path.parts))), key=_natural_order)
    stems = Counter(path.with_suffix("") for path in files)
    names = [path.with_suffix("") if stems[path.with_suffix("")] == 1 else path for path in files]
    return Submissions(
        tuple(_from_file(folder / path, name.as_posix()) for path, name in zip(files, names, strict=True))
    )


def _natural_order(path: Path) -> list[str]:
    return [part.rjust(20, "0") if part.isdigit() else part.lower() for part in re.split(r"([0-9]+)", str(path))]


def _from_file(path: Path, student: str) -> Submission:
    student = student.encode("utf-8", "replace").decode()
    try:
        text = read_text(path)
    except SymbayesError as error:
        return Submission((student,), trouble=str(error))
    return Submission((student,), text)


def _from_sheet(path: StrPath, column: str | None) -> Submissions:
    def is_header(cells: Sequence[str]) -> bool:
        named = [cell for cell in cells if _is_work(cell, column)]
        return bool(named) and any(_STUDENT.search(cell) and len(cell) < 40 and cell not in named for cell in cells)

    sheet = read_sheet(path, is_header=is_header, pad_short_rows=True)
    work = _work_column(sheet, column)
    header, rows = sheet.header.cells, sheet.rows
    if "=" in header[work] and not _is_work(header[work], column):
        header, rows = ("Student",) * len(header), (sheet.header, *rows)
    others = [index for index in range(len(header)) if index != work]
    named = [index for index in others if _STUDENT.search(header[index]) and not _WORK.search(header[index])]
    who = named if named and rows is sheet.rows else others[:1]
    rows = tuple(row for row in rows if (row.cells != sheet.header.cells or row is sheet.header) and not _is_fence(row))
    scripts = tuple(Submission(_student(row, who), _work_in(row.cells[work])) for row in rows)
    twice = [" ".join(student) for student, count in Counter(one.student for one in scripts).items() if count > 1]
    notes = [f"Each script has its own row, though there are several from: {', '.join(twice[:20])}."] if twice else []
    return Submissions(
        scripts, tuple(header[index] or "Student" for index in who) or ("Student",), (*sheet.notes, *notes)
    )


def _is_fence(row: Row) -> bool:
    """A line of Markdown that was copied along with the table."""
    return bool(re.fullmatch(r"(?:`{3,}|~{3,})\w*", "".join(row.cells).strip()))


def _work_in(cell: str) -> str:
    """Moodle writes - for a question that was left blank, and a spreadsheet may keep the ' that marks text."""
    return "" if cell.strip() == "-" else cell.removeprefix("'")


def _student(row: Row, columns: list[int]) -> tuple[str, ...]:
    cells = tuple(" ".join(row.cells[index].split()) for index in columns)
    return cells if any(cells) else (f"line {row.line}", *cells[1:])


def _is_work(heading: str, column: str | None) -> bool:
    if column is not None:
        return heading.casefold() == column.strip().casefold()
    heading = heading.replace("_", " ")
    return bool(_WORK.search(heading)) and not _NOT_WORK.search(heading)


def _work_column(sheet: Sheet, column: str | None) -> int:
    header = sheet.header.cells
    named = [index for index, heading in enumerate(header) if _is_work(heading, column)]
    equations = {index: sum("=" in row.cells[index] for row in sheet.rows) for index in range(len(header))}
    likely = [index for index in named or equations if 2 * equations[index] >= max(1, *equations.values())]
    found = named if len(named) == 1 or column is not None else likely
    if len(found) == 1:
        return found[0]
    cause = f"no column is called {column}." if column and not named else "it is not clear which column holds the work."
    raise sheet.error(sheet.header.line, cause, f"Name it with --column. The columns are: {', '.join(header[:30])}.")
