"""Students who round as they go, in problems with random numbers. The marks come from Python's own fractions."""

import random
from fractions import Fraction

import pytest

import symbayes


def rounded(value, places):
    return f"{int(value * 10**places + Fraction(1, 2)) / 10**places:.{places}f}"


def is_right(shown, truth):
    return 2 * abs(Fraction(shown) - truth) <= Fraction(1, 10 ** len(shown.partition(".")[2]))


@pytest.mark.parametrize("seed", range(8))
def test_only_a_result_that_is_off_is_false(seed):
    chance = random.Random(seed)
    typed = [
        chance.choice([f"0.{chance.randrange(15, 90)}", f"{chance.randrange(2, 6)}/{chance.choice([7, 9, 11])}"])
        for _ in "abc"
    ]
    prior, hit, miss = map(Fraction, typed)
    problem = "P(A) = {}; P(B | A) = {}; P(B | not A) = {}; Find P(A | B).".format(*typed)
    joint, other = prior * hit, (1 - prior) * miss
    for _ in range(6):
        places = [chance.randrange(2, 5) for _ in range(4)]
        top, rest = rounded(joint, places[0]), rounded(other, places[1])
        bottom = rounded(Fraction(top) + Fraction(rest), places[2])
        result = rounded(Fraction(top) / Fraction(bottom), places[3])
        work = [
            f"P(A and B) = ({typed[0]})({typed[1]}) = {top}",
            f"P(A' and B) = (1 - {typed[0]})({typed[2]}) = {rest}",
            f"P(B) = {top} + {rest}",
            f"= {bottom}",
            f"P(A|B) = {top}/{bottom}",
            f"= {result}",
        ]
        line = 4 if not is_right(bottom, joint + other) else None if is_right(result, joint / (joint + other)) else 6
        report = symbayes.check(problem, "\n".join(work))
        assert (report.first_error_line, report.mistake) == (line, line and "early-rounding"), report.text()
        assert report.verdict == ("incorrect" if line else "correct")
