import datetime
import zipfile

import openpyxl
import pytest

from symbayes import SymbayesError
from symbayes.read.sheets import read_sheet

CLEAN = "Soil,Größe,Sprouts\nclay,None,no\nsand,big,yes\n"
CELLS = [("Soil", "Größe", "Sprouts"), ("clay", "None", "no"), ("sand", "big", "yes")]


def saved(tmp_path, text, encoding="utf-8", **options):
    path = tmp_path / "seeds.csv"
    path.write_bytes(text.encode(encoding))
    return read_sheet(path, **options)


def cells(sheet):
    return [row.cells for row in (sheet.header, *sheet.rows)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", " ,\xa0"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("big", ' "big"').rstrip(),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Seed trial\n" + CLEAN,
        "Seed trial,,\nSpring,,\n,,\n" + CLEAN,
        "Seed trial, spring\n\n" + CLEAN.replace(",", ";"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_untidy_files_read_like_the_clean_one(tmp_path, text):
    assert cells(saved(tmp_path, text)) == CELLS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert cells(saved(tmp_path, CLEAN, encoding)) == CELLS


def test_a_title_is_reported(tmp_path):
    assert "line 3" in saved(tmp_path, "Seed trial\n\n" + CLEAN).notes[0]


def test_rows_keep_their_lines_past_a_cell_with_line_breaks(tmp_path):
    sheet = saved(tmp_path, 'Student;Work\r\nS1;"P(A|B) = 0,5\r\n= 1/2"\r\n\r\nS2;P(A|B) = 0,4\r\n')
    assert sheet.rows == ((2, ("S1", "P(A|B) = 0,5\n= 1/2")), (5, ("S2", "P(A|B) = 0,4")))


def test_the_caller_may_know_the_header(tmp_path):
    sheet = saved(
        tmp_path, "Course,Statistics\nStudent,Work\nS1\n", is_header=lambda r: "Work" in r, pad_short_rows=True
    )
    assert cells(sheet) == [("Student", "Work"), ("S1", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "loam,big\n", "line 4: this row has 2 cells"),
        (CLEAN + "loam,big,yes,no\n", "line 4: this row has 4 cells"),
        (CLEAN + 'loam,big,"yes\nclay,big,no\n', "line 4: a quotation mark"),
        (" \n,,\n", "is empty"),
        ("PK\x03\x04 and no more", "not a readable xlsx"),
    ],
)
def test_faults_are_named(tmp_path, text, message):
    with pytest.raises(SymbayesError, match=message) as error:
        saved(tmp_path, text)
    assert error.value.kind == "file"


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    data = book.create_sheet("Data")
    for row in (["Trial"], [], [None, "Pots", "Lit", "Note"], [None, 3.0, True, "=half"], [None, 0.1, False]):
        data.append(row)
    book.save(tmp_path / "trial.xlsx")
    sheet = read_sheet(tmp_path / "trial.xlsx")
    assert sheet.header == (3, ("Pots", "Lit", "Note"))
    assert sheet.rows == ((4, ("3", "TRUE", "=half")), (5, ("0.1", "FALSE", "")))
    assert '"Data"' in sheet.notes[0]


def test_a_workbook_s_dates_and_far_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Day", "Took", "Nam\u0065\u0301"])
    book.active.append([datetime.date(2024, 2, 1), datetime.timedelta(hours=26), "two\r\nlines"])
    book.active.append([datetime.datetime(2024, 2, 1, 9, 30), datetime.time(0, 45), 1e-7])
    book.active["XFD900000"].number_format = "0.0"
    book.save(tmp_path / "log.xlsx")
    sheet = read_sheet(tmp_path / "log.xlsx")
    assert sheet.header.cells == ("Day", "Took", "Nam\u00e9")
    assert [row.cells for row in sheet.rows] == [
        ("2024-02-01", "1 day, 2:00:00", "two\nlines"),
        ("2024-02-01 09:30:00", "00:45:00", "1e-07"),
    ]


def test_a_workbook_as_a_spreadsheet_program_writes_it(tmp_path):
    """With shared strings, results saved beside formulas, text in runs, and cells that do not give their place."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = """<row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="str"><f>"C"</f><v>C</v></c></row>
        <row><c r="B3"><f>1/4</f><v>0.25</v></c><c t="e"><f>half of it</f><v>#NAME?</v></c>
        <c t="inlineStr"><is><r><t>in </t></r><r><t>runs</t></r><rPh sb="0" eb="1"><t>no</t></rPh></is></c></row>"""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    openpyxl.Workbook().save(tmp_path / "empty.xlsx")
    with zipfile.ZipFile(tmp_path / "empty.xlsx") as empty, zipfile.ZipFile(tmp_path / "full.xlsx", "w") as full:
        parts = {name: empty.read(name).decode() for name in empty.namelist()}
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
        parts["xl/sharedStrings.xml"] = f"<sst {main}><si><t>A</t></si><si><t>B_x000D_</t></si></sst>"
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        for name, text in parts.items():
            full.writestr(name, text)
    sheet = read_sheet(tmp_path / "full.xlsx")
    assert (sheet.header, *sheet.rows) == ((2, ("A", "B", "C")), (3, ("0.25", "=half of it", "in runs")))


@pytest.mark.parametrize(("limit", "rows"), [("MOST_ROWS", 11), ("MOST_CELLS", 6)])
def test_a_table_past_a_limit_is_refused(tmp_path, monkeypatch, limit, rows):
    text = "a,b\n" + "1,2\n" * rows
    monkeypatch.setattr(f"symbayes.read.sheets.{limit}", 10)
    with pytest.raises(SymbayesError, match="more than 10 "):
        saved(tmp_path, text)
    assert saved(tmp_path, text[:-4]).rows
