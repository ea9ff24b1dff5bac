import pytest

import symbayes

TABLE = "Sky,Wind,Sail\nclear,calm,no\nclear,fresh,yes\ngrey,fresh,yes\ngrey,gale,no\n"


def solved(tmp_path, table, text="Find P(Sail = yes | Sky = grey)."):
    (tmp_path / "days.csv").write_text(table, "utf-8")
    return symbayes.solve(text, data=tmp_path / "days.csv").to_dict()["answers"][-1]


@pytest.mark.parametrize(
    ("table", "note"),
    [
        ("Sailing log\n\n" + TABLE, "taken as a title"),
        (TABLE + "Sky,Wind,Sail\n", "Line 6 of the table repeats the header"),
        (TABLE.replace("\n", ",\n").replace("Sail,", "Sail,Remarks"), "Remarks is empty"),
        ("".join(f"{index or ''},{line}\n" for index, line in enumerate(TABLE.splitlines())), "row labels"),
        (TABLE.replace("gale", "Fresh"), "fresh and Fresh are counted as different"),
        (TABLE.replace("gale", "N/A"), "not as a missing one"),
    ],
)
def test_each_treatment_is_stated(tmp_path, table, note):
    answer = solved(tmp_path, table)
    assert answer["exact"] == "1/2"
    assert note in answer["notes"][0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (TABLE.replace("grey,gale", ",gale"), "empty cell in the column Sky on line 5"),
        (TABLE.replace("Wind", "Sky"), "two columns are called Sky"),
        (TABLE.replace("Wind", ""), "column 2 has no name"),
        ("Sky,Wind,Sail\n", "no rows"),
        (TABLE.partition("\n")[2], "looks like data"),
    ],
)
def test_faults_are_named(tmp_path, table, message):
    with pytest.raises(symbayes.SymbayesError, match=message):
        solved(tmp_path, table)


def test_an_empty_cell_matters_only_in_a_column_that_is_used(tmp_path):
    table = TABLE.replace("gale", "")
    assert solved(tmp_path, table)["exact"] == "1/2"
    assert solved(tmp_path, table, "Ignore Wind. Find the MDL decision tree.")["status"] == "solved"


def test_a_value_matches_however_its_dashes_and_spaces_were_typed(tmp_path):
    table = TABLE.replace("fresh", "4–5\xa0 knots")
    assert solved(tmp_path, table, "Find P(Sail = yes | Wind = 4-5 knots).")["exact"] == "1"
