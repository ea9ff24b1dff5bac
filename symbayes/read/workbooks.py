"""Reads the cells of an xlsx workbook as text.

openpyxl opens the workbook. Its rows are walked here: openpyxl would take several times as long, fill in every gap
between two cells, and need a second pass to give both a formula and its result.
"""

import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.extras import missing_extra

Records = Iterator[tuple[int, list[str]]]

_ROWS_TO_GLANCE_AT = 30
_STYLES = "xl/styles.xml"
_ROW, _VALUE, _FORMULA, _INLINE, _RUN, _TEXT = (
    f"{{http://schemas.openxmlformats.org/spreadsheetml/2006/main}}{tag}" for tag in ("row", "v", "f", "is", "r", "t")
)
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_")


def read_worksheet(content: bytes, name: str) -> tuple[Records, list[str]]:
    """The numbered rows of the first visible worksheet that holds a table, and a note if there are others."""
    with _failures_named(name):
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > limits.FILE_BYTES:
            raise SymbayesError("limit", f"{name} unpacks to over {limits.FILE_BYTES // 10**6} MB. Save it as CSV.")
        book = _Workbook(content)
        title = next(filter(book.holds_table, book.parts), next(iter(book.parts)))

    def records() -> Records:
        with _failures_named(name):
            yield from book.records(title)

    return records(), [f'Only the worksheet "{title}" of {name} is read.'] * (len(book.parts) > 1)


@contextmanager
def _failures_named(name: str) -> Iterator[None]:
    try:
        yield
    except SymbayesError:
        raise
    except ImportError as error:
        raise missing_extra("xlsx", f"Reading {name}") from error
    except Exception as error:  # a damaged file fails in openpyxl, zipfile or the XML parser, in many ways
        raise SymbayesError("file", f"{name} is not a readable xlsx workbook. Save it as xlsx or CSV.") from error


class _Workbook:
    def __init__(self, content: bytes) -> None:
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import Stylesheet

        reader: Any = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
        self._archive = reader.archive
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            reader.read_manifest()
            reader.read_strings()
            reader.read_workbook()
            sheets = [(sheet, part) for sheet, part in reader.parser.find_sheets() if part.Type.endswith("/worksheet")]
            tree: Any = fromstring(self._archive.read(_STYLES) if _STYLES in self._archive.namelist() else "<none/>")
            styles: Any = Stylesheet.from_tree(tree)
        visible = [(sheet, part) for sheet, part in sheets if sheet.state == "visible"] or sheets
        self.parts: dict[str, str] = {sheet.name: part.target for sheet, part in visible}
        self._strings = [_plain(text) for text in reader.shared_strings]
        self._epoch = reader.wb.epoch
        self._is_duration = {str(style): style in styles.timedelta_formats for style in styles.date_formats}
        """For each style that shows a number as a date or a time."""

    def holds_table(self, title: str) -> bool:
        first = itertools.islice(self.records(title), _ROWS_TO_GLANCE_AT)
        return sum(sum(map(bool, cells)) > 1 for _, cells in first) > 1

    def records(self, title: str) -> Records:
        from openpyxl.utils import column_index_from_string

        number = 0
        with self._archive.open(self.parts[title]) as source:
            for row in (element for _, element in iterparse(source) if element.tag == _ROW):
                number, column, cells = int(row.get("r", number + 1)), 0, list[str]()
                for cell in row:
                    place = cell.get("r")
                    column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
                    if text := self._text(cell):
                        cells += [""] * (column - len(cells))
                        cells[column - 1] = text
                row.clear()
                yield number, cells

    def _text(self, cell: Element) -> str:
        kind, saved = cell.get("t", "n"), cell.findtext(_VALUE)
        if kind == "s" and saved:
            return self._strings[int(saved)]
        if kind == "inlineStr" and (inline := cell.find(_INLINE)) is not None:
            return _plain("".join(part.findtext(_TEXT, "") for part in (inline, *inline.findall(_RUN))))
        # Text that the spreadsheet only took for a formula has no result, and stays as typed.
        has_result = saved != "#NAME?" and (saved or (kind == "str" and saved is not None))
        if not has_result and (formula := cell.findtext(_FORMULA)):
            return f"={formula}"
        if not saved:
            return ""
        if kind == "n":
            return self._number(saved, cell.get("s", "0"))
        if kind == "d":
            return saved.replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00")
        return {"0": "FALSE", "1": "TRUE"}.get(saved, saved) if kind == "b" else _plain(saved)

    def _number(self, saved: str, style: str) -> str:
        if style in self._is_duration:
            from openpyxl.utils.datetime import from_excel

            with suppress(OverflowError, ValueError):
                moment = from_excel(float(saved), self._epoch, timedelta=self._is_duration[style])
                return str(moment).removesuffix(" 00:00:00")
        return saved if saved.isdigit() else f"{float(saved):.15g}"


def _plain(text: str) -> str:
    """The format writes a control character as _x000D_."""
    if "_x" in text or "\r" in text:
        text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
