import pytest

from symbayes.read.bif import read_bif
from symbayes.read.problem import read_problem
from symbayes.read.query import read_query
from tests.read.test_bif import PLAIN

NETWORK = read_bif(PLAIN)


@pytest.mark.parametrize(
    "text",
    [
        "Find P(Age = 5+)",
        "Find P(Age=<5 | Flow = >=7.5).",
        "Find P(Age = <5, Flow = Low/Mid.).",
        "Find P(Age = <5 | Flow = None and Age = 5+, Flow = Low/Mid. )",
    ],
)
def test_it_reads_as_the_whole_reader_does(text):
    quick, (whole,) = read_query(text, NETWORK), read_problem(text + "\n", background=NETWORK)
    assert quick == whole and quick.questions[0].span == whole.questions[0].span


@pytest.mark.parametrize(
    "text",
    ["Find P(Age != 5+).", "Find P(Age = 6+).", "Find P(Age = 5+ or Flow = None).", "Find P(Age = 5+). Find the MPE."],
)
def test_anything_else_is_left_to_the_whole_reader(text):
    assert read_query(text, NETWORK) is None
