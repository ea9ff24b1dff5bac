from fractions import Fraction

import pytest

from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.tokens import sentences, stem, tokenize


def quantities(text):
    return [token.quantity for token in with_quantities(tokenize(text), text) if token.quantity]


@pytest.mark.parametrize(
    ("text", "value", "written"),
    [
        ("3 per cent", "3/100", "3%"),
        ("Ninety-eight percent", "49/50", "98%"),
        ("0,25%", "1/400", "0.25%"),
        ("2,5 %", "1/40", "2.5%"),
        ("1/2 percent", "1/200", "0.5%"),
        ("33 1/3%", "1/3", "1/3"),
        ("half a percent", "1/200", "0.5%"),
        ("1 in every 1,000", "1/1000", "1/1000"),
        ("one in a million", "1/1000000", "1/1000000"),
        ("3 times out of 9", "1/3", "3/9"),
        ("two-thirds", "2/3", "2/3"),
        ("a quarter", "1/4", "1/4"),
        ("¾", "3/4", "3/4"),
        (".70", "7/10", "0.70"),
        ("two hundred and ten", "210", "210"),
        ("1,867,000", "1867000", "1867000"),
    ],
)
def test_a_number_is_one_exact_token(text, value, written):
    [quantity] = quantities(text)
    assert (quantity.value, quantity.written) == (Fraction(value), written)


def test_what_only_looks_like_one_number():
    assert [q.value for q in quantities("lines 1,2,3")] == [1, 2, 3]
    assert [q.value for q in quantities("40 in 2019")] == [40, 2019]
    assert quantities("a third oven in the second half") == []


def test_sentences_survive_wrapping_and_abbreviations():
    text = "Dr. Li's oven in the U.S. doesn't\nburn pies. Is it hot?\n- One tray\n- Two trays"
    cut = [" ".join(token.word for token in sentence) for sentence in sentences(tokenize(text))]
    assert cut == ["dr li 's oven in the u.s. does not burn pies", "is it hot ?", "- one tray", "- two trays"]


def test_irregular_forms_share_a_stem():
    assert stem("kept") == stem("keeping")
    assert stem("women") == stem("woman")
