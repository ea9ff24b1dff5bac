import pytest
from sympy import Rational

import symbayes
from symbayes import SymbayesError

PLAIN = """network pump {
}
variable Age {
  type discrete [ 2 ] { <5, 5+ };
}
variable Flow {
  type discrete [ 3 ] { None, Low/Mid., >=7.5 };
}
probability ( Age ) {
  table 0.75, 0.25;
}
probability ( Flow | Age ) {
  (<5) 0.1, 0.2, 0.7;
  (5+) 0.5, 0.4, 0.1;
}
"""
ROWS = "(<5) 0.1, 0.2, 0.7;\n  (5+) 0.5, 0.4, 0.1;"
QUESTION, ANSWER = "Find P(Age = <5 | Flow = >=7.5).", Rational(525, 550)


@pytest.fixture
def ask(tmp_path):
    def run(text, encoding="utf-8", **options):
        (tmp_path / "pump.bif").write_bytes(text.encode(encoding))
        return symbayes.load(tmp_path / "pump.bif").ask(QUESTION, **options)

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("\n", "\r\n"),
        (ROWS, "(5+) .5, 4e-1, 1.0E-01; (<5) 1/10 +0.2 0.70;"),
        (ROWS, "table 0.1 0.5 0.2 0.4 0.7 0.1;"),
        (ROWS, "default 0.5, 0.4, 0.1; (<5) 0.1, 0.2, 0.7;"),
        ("0.2, 0.7;", "0.2, // a remark; 0.3\n /* (5+) */ 0.7;"),
        ("network pump {", '// saved by hand\nnetwork "the pump" { property "a; b" = {1};'),
        ("5+ };", "5+ }; property position = (1, 2);"),
        ("( Flow | Age )", '( "Flow" "Age" )'),
        ("network pump {\n}\n", ""),
    ],
)
def test_spellings_read_alike(ask, old, new):
    solution = ask(PLAIN.replace(old, new), strict=True)
    assert solution.exact == ANSWER and symbayes.verify(solution.to_dict())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(ask, encoding):
    assert ask(PLAIN.replace("None", "Größe"), encoding).exact == ANSWER


def test_a_row_that_is_nearly_1_is_rescaled_and_that_is_said(ask):
    text = PLAIN.replace("0.1, 0.2, 0.7", "0.3333333, 0.3333333, 0.3333333")
    solution = ask(text)
    assert solution.exact == Rational(250, 275)
    assert "line 13" in solution.to_dict()["answers"][0]["assumptions"][0]
    with pytest.raises(SymbayesError) as caught:
        ask(text, strict=True)
    assert (caught.value.kind, caught.value.line) == ("invalid", 13)


@pytest.mark.parametrize(
    ("old", "new", "kind", "line", "words"),
    [
        ("0.4, 0.1", "0.4, 0.095", "invalid", 14, "sums to 0.995"),
        ("0.5, 0.4, 0.1", "1.5, -0.6, 0.1", "invalid", 14, "-0.6 is not a probability"),
        ("  (5+) 0.5, 0.4, 0.1;\n", "", "invalid", 12, "missing row: (5+)"),
        ("(5+)", "(<5)", "invalid", 14, "row twice"),
        ("(5+)", "(6+)", "invalid", 14, "Age has no value 6+"),
        ("(5+)", "(5+, <5)", "invalid", 14, "names 2"),
        ("0.75, 0.25", "0,75, 0,25", "invalid", 10, "not a comma"),
        ("( Age )", "( Age | Flow )", "invalid", 12, "cycle"),
        ("( Age )", "( Age | Age )", "invalid", 9, "cycle"),
        ("| Age", "| Agee", "invalid", 12, "Agee is not declared"),
        ("[ 3 ]", "[ 4 ]", "invalid", 7, "3 are listed"),
        ("variable Flow", "variable Age", "invalid", 6, "declared twice"),
        ("probability ( Age ) {\n  table 0.75, 0.25;\n}", "", "invalid", 3, "Age has no table"),
        ("0.25;", "0.25", "syntax", 11, '";"'),
        ("0.1;\n}", "0.1;", "syntax", 14, "ends too soon"),
        ("0.75", "1e-999999999", "limit", 10, "digits"),
        (PLAIN, "", "syntax", 1, "no variable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named_with_their_line(ask, old, new, kind, line, words):
    with pytest.raises(SymbayesError) as caught:
        ask(PLAIN.replace(old, new))
    assert (caught.value.kind, caught.value.line) == (kind, line) and words in caught.value.message


def test_a_saved_table_has_to_sum_to_1(ask):
    saved = ask(PLAIN.replace("network pump", "network")).to_dict()
    saved["problem"]["facts"][-1]["tables"][1]["rows"][0] = "0.2 0.2 0.7"
    saved["reading"] = saved["reading"].replace("= 0.1\n", "= 0.2\n", 1)
    assert not symbayes.verify(saved)
