"""Reads a table of examples as the background of a problem."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.files import StrPath
from symbayes.model.problem import Problem
from symbayes.model.tables import EMPTY, Column
from symbayes.read.sheets import Row, Sheet, read_sheet
from symbayes.read.text import clean

MOST_COLUMNS = 1_000
_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")
_STANDS_FOR_MISSING = frozenset({"?", "na", "n/a", "#n/a", "nan", "null"})
_MOST_NUMBERS_AS_CATEGORIES = 10


def read_table(path: StrPath) -> Problem:
    """A Column fact for each column of a CSV or xlsx file."""
    sheet = read_sheet(path)
    names = _names(sheet)
    rows = [row for row in sheet.rows if row.cells != sheet.header.cells]
    if not rows:
        raise sheet.error(sheet.header.line, "there are no rows under this header.", "Add one row for each example.")
    notes = [*sheet.notes]
    if repeats := [row.line for row in sheet.rows if row.cells == sheet.header.cells]:
        notes.append(f"Line {repeats[0]} of the table repeats the header, and such lines are not counted.")
    columns = []
    all_cells = list(itertools.chain.from_iterable(row.cells for row in rows))
    for index, name in enumerate(names):
        cells = all_cells[index :: len(names)]
        if name and any(cells):
            columns.append(_column(name, cells, rows))
        else:
            notes.append(f"The column {name} is empty, and is left out." if name else _UNNAMED)
    if not columns:
        raise sheet.error(sheet.header.line, "no column has both a name and values.", "Name each column in this row.")
    columns[0] = replace(columns[0], notes=(*notes, *columns[0].notes))
    return Problem(facts=tuple(columns))


_UNNAMED = "The first column has no name, so it is taken for row labels and left out."


def _tidied(cell: str) -> str:
    """The cell as it would be read if it were typed in a problem."""
    return " ".join((cell if cell.isascii() else clean(cell)).split())


def _names(sheet: Sheet) -> list[str]:
    line, names = sheet.header.line, [_tidied(cell) for cell in sheet.header.cells]
    if len(names) > MOST_COLUMNS:
        raise SymbayesError("limit", f"{sheet.name} has more than {MOST_COLUMNS:,} columns. Keep those that matter.")
    for index, name in enumerate(names):
        labels_rows = index == 0 and not name and len({row.cells[0] for row in sheet.rows}) == len(sheet.rows)
        if not name and not labels_rows:
            raise sheet.error(line, f"column {index + 1} has no name.", "Give it one in this row.")
        if name in names[:index]:
            advice = "The first row has to name the columns, each with a name of its own."
            raise sheet.error(line, f"two columns are called {name}.", advice)
    recurring = [name for index, name in enumerate(names) if any(row.cells[index] == name for row in _unlike(sheet))]
    if 2 * len(recurring) > len(names):
        cause = f"this row looks like data, not column names: {recurring[0]} occurs again further down."
        raise sheet.error(line, cause, "Add a first row that names the columns.")
    return names


def _unlike(sheet: Sheet) -> Iterator[Row]:
    """The first rows, less any that repeat the header."""
    return (row for row in sheet.rows[:200] if row.cells != sheet.header.cells)


def _column(name: str, cells: Sequence[str], rows: Sequence[Row]) -> Column:
    value_of = {cell: _tidied(cell) for cell in dict.fromkeys(cells)}
    values = tuple(dict.fromkeys(filter(None, value_of.values())))
    codes = Column.codes_for(len(values))
    code_of = dict(zip(values, codes, strict=True)) | {"": EMPTY * len(codes[0])}
    coded = "".join(map({cell: code_of[value] for cell, value in value_of.items()}.__getitem__, cells))
    empty = (row.line for row, cell in zip(rows, cells, strict=True) if not value_of[cell])
    return Column(name, values, coded, tuple(empty) if EMPTY in coded else (), tuple(_remarks(name, values)))


def _remarks(name: str, values: Sequence[str]) -> Iterator[str]:
    """Where taking each cell as a category, exactly as it is spelled, may not be what was meant."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for value in values:
        plain = re.sub(r"\.0*$|(?<=\.[0-9])0+$", "", value.replace(",", ".")) if _NUMBER.fullmatch(value) else value
        spellings[plain.casefold()].append(value)
    if alike := next((group for group in spellings.values() if len(group) > 1), None):
        yield f"In the column {name}, {alike[0]} and {alike[1]} are counted as different values."
    if mark := next((value for value in values if value.lower() in _STANDS_FOR_MISSING), None):
        yield f"In the column {name}, {mark} is counted as a value like any other, not as a missing one."
    if len(values) > _MOST_NUMBERS_AS_CATEGORIES and all(map(_NUMBER.fullmatch, values)):
        yield f"Each of the {len(values):,} numbers in the column {name} is a category of its own: none are grouped."
