import pytest

import symbayes
from tests.mark.corpus import cases


@pytest.mark.parametrize("case", list(cases()), ids=lambda case: case.place)
def test_verdict_line_and_name(case):
    report = symbayes.check(case.problem, case.work)
    assert (report.verdict, report.first_error_line) == (case.verdict, case.line), report.text()
    assert case.mistake in (None, report.mistake), report.text()
