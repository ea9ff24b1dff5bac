"""Reads the cells of an xlsx workbook as text."""

import datetime
import io
import itertools
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from symbayes import limits
from symbayes.errors import SymbayesError

_MOST_UNPACKED_BYTES = 5 * limits.FILE_BYTES
_ROWS_TO_GLANCE_AT = 30


def read_worksheet(content: bytes, name: str) -> tuple[Iterator[tuple[int, list[str]]], list[str]]:
    """The numbered rows of the first visible worksheet that holds a table, and a note if there are others."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            title, rows, others = _cells(content, name)
    except SymbayesError:
        raise
    except ImportError as error:
        advice = 'pip install ".[xlsx]" in the symbayes folder'
        raise SymbayesError("file", f"Reading {name} needs openpyxl: {advice}.") from error
    except Exception as error:  # a damaged file fails in openpyxl, zipfile or the XML parser, in many ways
        raise SymbayesError("file", f"{name} is not a readable xlsx workbook. Save it as xlsx or CSV.") from error
    notes = [f'Only the worksheet "{title}" of {name} is read.'] if others else []
    return enumerate(([_text(value) for value in row] for row in rows), 1), notes


def _cells(content: bytes, name: str) -> tuple[str, list[tuple[Any, ...]], bool]:
    from openpyxl import load_workbook

    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _MOST_UNPACKED_BYTES:
        raise SymbayesError("limit", f"{name} unpacks to more than {_MOST_UNPACKED_BYTES // 10**6} MB. Split it.")
    sheets = load_workbook(io.BytesIO(content), read_only=True).worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    sheet = next(filter(_holds_table, visible), visible[0])
    rows = list(_rows(sheet))
    if any(isinstance(value, str) and value.startswith("=") for row in rows for value in row):
        results = _rows(load_workbook(io.BytesIO(content), read_only=True, data_only=True)[sheet.title])
        rows = [tuple(map(_result, *pair)) for pair in zip(rows, results, strict=True)]
    return sheet.title, rows, len(visible) > 1


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs write a wrong size, and openpyxl would trust it
    yield from sheet.iter_rows(values_only=True)


def _holds_table(sheet: Any) -> bool:
    first = itertools.islice(_rows(sheet), _ROWS_TO_GLANCE_AT)
    return sum(sum(value is not None for value in row) > 1 for row in first) > 1


def _result(typed: object, computed: object) -> object:
    """A formula's saved result. Text that the spreadsheet only took for a formula has none, and stays as typed."""
    return typed if computed in (None, "#NAME?") else computed


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
