import pytest

import symbayes
from symbayes.read.text import clean


def test_terminal_codes_hide_nothing():
    text = "\x1b[31mP(A) = 0.2\x1b[0m\n\x1b]0;title\x07\x1b[1;32mP(B | A) = 0.5\x1b(B\x1b[m\nFind P(A and B)."
    assert str(symbayes.solve(text).exact) == "1/10"


def test_a_joiner_stays_only_where_it_is_spelling():
    assert clean("می\u200cرود क्\u200dष") == "می\u200cرود क्\u200dष"
    assert clean("\u200dP(Ra\u200din)\u200c = 0.\u200d5") == "P(Rain) = 0.5"


@pytest.mark.parametrize("name", ["می\u200cرود", "वर्षा", "ฝนตกหนัก"])
def test_a_name_may_hold_joiners_and_vowel_signs(name):
    solution = symbayes.solve(f"P({name}) = 0.2; Find P(not {name}).")
    assert str(solution.exact) == "4/5"
    assert str(symbayes.solve(solution.to_dict()["reading"]).exact) == "4/5"
