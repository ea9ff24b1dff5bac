"""Reads a CSV or xlsx file, however it was saved, as a header and rows of text."""

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.files import StrPath, decode, read_bytes

MOST_ROWS = 1_000_000
MOST_CELLS = 10_000_000
_SAMPLE = 200
_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[^\S\n]*\n', re.IGNORECASE)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    line: int
    """The line on which the row starts; in a workbook, its row number."""
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    """Every row is as wide as the header. No cell has space around it, and no row or column is wholly empty."""

    name: str
    header: Row
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    """A sentence for each thing in the file that was passed over: a title, another worksheet."""

    def error(self, line: int, cause: str, advice: str) -> SymbayesError:
        return _error(self.name, line, cause, advice)


HeaderTest = Callable[[Sequence[str]], bool]


def read_sheet(path: StrPath, *, is_header: HeaderTest | None = None, pad_short_rows: bool = False) -> Sheet:
    """The header is the first row that passes `is_header`, or failing that the first row that is not a title.

    A row with too many cells is an error, and so is one with too few unless `pad_short_rows`.
    """
    name, content = Path(path).name, read_bytes(path)
    if content.startswith(_OLD_EXCEL):
        raise SymbayesError(
            "file", f"{name} is an old or locked workbook. Save it as xlsx with no password, or as CSV."
        )
    if content.startswith(b"PK\x03\x04"):
        from symbayes.read.workbooks import read_worksheet

        records, notes = read_worksheet(content, name)
        pad_short_rows = True  # a workbook does not store the empty cells at the end of a row
    else:
        records, notes = _text_records(decode(content, name), name), []
    rows = _filled_rows(records, name)
    start = _header_index(rows[:_SAMPLE], is_header)
    if start:
        notes.append(f"The header of {name} is on line {rows[start].line}; what stands above it is taken as a title.")
    header, *body = _rectangular(rows[start:], name, pad_short_rows)
    return Sheet(name, header, tuple(body), tuple(notes))


def _error(name: str, line: int, cause: str, advice: str) -> SymbayesError:
    return SymbayesError("file", f"{name}, line {line}: {cause}\n{advice}")


def _text_records(text: str, name: str) -> Iterator[tuple[int, list[str]]]:
    for odd, plain in (("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), *((mark, "") for mark in _INVISIBLE)):
        text = text.replace(odd, plain)
    text = unicodedata.normalize("NFC", text)
    declared = _DECLARED_DELIMITER.match(text)
    if declared:
        text = text[declared.end() - 1 :]
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda delimiter: _fit(text, delimiter))
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    # A last record of our own shows whether a quotation mark was left open: it is then swallowed.
    line, held = 1, None
    reader = _reader(text + "\n\0", delimiter)
    for cells in reader:
        if held:
            yield held
        held, line = (line, cells), reader.line_num + 1
    if held and held[1] != ["\0"]:
        raise _error(name, held[0], "a quotation mark is never closed.", 'Close it, or write "" for the mark itself.')


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows the delimiter cuts into the same number of cells, and that number."""
    sample = itertools.islice(_reader(text[:100_000], delimiter), _SAMPLE)
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _filled_rows(records: Iterator[tuple[int, list[str]]], name: str) -> list[Row]:
    rows: list[Row] = []
    width = 0
    for count, (line, cells) in enumerate(records):
        if "".join(cells).strip():
            rows.append(Row(line, tuple(map(str.strip, cells))))
            width = max(width, len(cells))  # shorter rows are filled up later
        if len(rows) > MOST_ROWS + 1 or count > 2 * MOST_ROWS:
            raise SymbayesError("limit", f"{name} has more than {MOST_ROWS:,} rows. Use a sample of them.")
        if width * (len(rows) - 1) > MOST_CELLS:
            raise SymbayesError("limit", f"{name} has more than {MOST_CELLS:,} cells. Keep the columns that matter.")
    if not rows:
        raise SymbayesError("file", f"{name} is empty. It needs a row of column names, and the data under it.")
    return rows


def _header_index(rows: list[Row], is_header: HeaderTest | None) -> int:
    if named := [index for index, row in enumerate(rows) if is_header and is_header(row.cells)]:
        return named[0]
    filled = [sum(map(bool, row.cells)) for row in rows]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1])[0]
    for index, (row, below) in enumerate(itertools.pairwise(rows)):
        stands_apart = below.line > row.line + 1 and filled[index] < usual - 1
        lacks_corner = not row.cells[0] and bool(below.cells[0]) and filled[index] == usual - 1
        remark = row.cells[0].startswith("# ") and filled[index] != usual
        if lacks_corner or not (2 * filled[index] <= usual or stands_apart or remark):
            return index
    return len(rows) - 1


def _rectangular(rows: list[Row], name: str, pad_short_rows: bool) -> list[Row]:
    names = rows[0].cells
    width = max(index for index, cell in enumerate(names, 1) if cell)
    for index, (line, cells) in enumerate(rows):
        if len(cells) != width:
            if any(cells[width:]) or (len(cells) < width and not pad_short_rows):
                size = max(position for position, cell in enumerate(cells, 1) if cell or position <= width)
                cause = (
                    f"this row has {size} cell{'s' * (size > 1)}, but the header on line {rows[0].line} has {width}."
                )
                advice = "Name every column, and quote a cell that holds the separator."
                raise _error(name, line, cause, advice if size > width else "Fill the row in, or delete it.")
            rows[index] = Row(line, (cells + ("",) * width)[:width])
    used = [any(row.cells[column] for row in rows) for column in range(width)]
    return rows if all(used) else [Row(line, tuple(itertools.compress(cells, used))) for line, cells in rows]
