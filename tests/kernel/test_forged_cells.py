"""Arguments by cells that are wrong in one respect, beside the nearest that are right."""

import pytest

from symbayes.model.cells import CellArgument, CellLine, Multiple, Translation
from symbayes.model.facts import Relation
from symbayes.model.terms import ONE, Label, Sym
from tests.kernel.forging import ACCEPTED, event, fact, facts, forged, term

TWO, FOUR = "A; not A", "A, B; A, not B; not A, B; not A, not B"


def line(text, reason, source="", times="", factor="1", using="", drops=True):
    """`times` has a multiplier for each earlier line."""
    named = fact(text).rewrite(lambda node: Label(node.name) if isinstance(node, Sym) and node.name[0] == "x" else None)
    source = fact(source) if source and isinstance(source, str) else source
    parts = tuple(Multiple(index, term(weight)) for index, weight in enumerate(times.split()))
    return CellLine(named, reason, Translation(source, term(factor), facts(using)) if source else None, parts, drops)


def stated(text):
    return line(text.replace("P(A)", "x1").replace("P(not A)", "x2"), "fact", text)


def verdict(known, *lines, cells=TWO, conditions=""):
    claim = CellArgument("x", tuple(map(event, cells.split("; "))), lines)
    return forged(known, "cells", claim, conditions=conditions).verdict


def following(known, last, conditions=""):
    return verdict(known, *map(stated, known.split("; ")), last, conditions=conditions)


def test_the_cells_are_disjoint_and_add_up_to_exactly_one():
    assert "overlap" in verdict("", cells="A; A or B")
    assert "not all the cells" in verdict("", line("x1 + x2 > 1", "total"))


def test_a_line_is_linear_and_is_an_equation_or_a_bound():
    assert "not an equation or a bound" in verdict("P(A) != 0.5", stated("P(A) != 0.5"))
    assert "kind Translation" in verdict("P(A) = 0.5", line("x1 = 0.5", "fact"))
    assert "not linear" in verdict("", line("x1^2 = x1^2 + x1 x2", "sum"))
    assert verdict("P(A) = q", stated("P(A) = q")) == ACCEPTED


def test_bounds_have_to_meet_in_an_equation():
    assert following("P(A) >= 0.5; P(A) <= 0.5", line("x1 = 0.5", "squeeze", times="1 1")) == ACCEPTED
    assert "do not meet" in following("P(A) >= 0.5; P(A) <= 0.6", line("x1 = 0.5", "squeeze", times="1 1"))
    assert "do not meet" in following("P(A) >= 0.5; P(A) <= 0.5", line("x1 > 0.5", "squeeze", times="1 1"))


def test_a_condition_is_only_known_to_be_possible():
    assert verdict("P(B | A) = 0.5; B and C are independent", line("x1 > 0", "possible", "P(A) > 0")) == ACCEPTED
    assert "not a premise" in verdict("P(B | A) = 0.5", line("x1 > 0.5", "possible", "P(A) > 0.5"))


@pytest.mark.parametrize(
    "source",
    [
        "P(A, B) < P(A) P(B)",
        "P(A, B) = P(A | C) P(B | C)",
        "P(A, B) = P(A) P(B | C)",
        "P(A, B | C) = P(A | C) P(B | C)",
        "P(A or B) = P(A) P(B)",
        "P(C, B) = P(C) P(B)",
        "P(A, C) = P(A) P(C)",
        "P(A, A) = P(A) P(A)",
    ],
)
def test_an_independence_gives_only_its_own_product(source):
    def product(relation):
        written = line("x1 = 0.5 (x1 + x3)", "independence", relation, using="P(A) = 0.5")
        return verdict("P(A) = 0.5; A and B are independent", written, cells=FOUR)

    assert product("P(A, B) = P(A) P(B)") == ACCEPTED
    assert "not a premise" in product(source)


def test_a_multiplier_does_not_divide_by_what_may_be_zero():
    solved = line("x1 = 0.1/q", "sum", times="1/q")
    assert "may divide by 0" in following("q P(A) = 0.1", solved)
    assert following("q P(A) = 0.1", solved, "q > 0") == ACCEPTED
    assert following("(1 - q) P(A) = 0.1", line("x1 = 0.1/(1 - q)", "sum", times="1/(1-q)"), "1 - q > 0") == ACCEPTED


def test_an_inequality_keeps_its_direction():
    assert "wrong way round" in following("P(A) >= 0.5", line("-x1 >= -0.5", "sum", times="-1"))
    assert "wrong way round" in following("P(A) > 0.5", line("0 x1 > 0", "sum", times="0"))
    assert "may not be positive" in verdict("P(A) >= 0.5", line("-x1 >= -0.5", "fact", "P(A) >= 0.5", factor="-1"))


def test_a_line_says_when_it_drops_a_cell():
    assert following("P(not A) >= 0.5", line("x1 + x2 >= 0.5", "sum", times="1")) == ACCEPTED
    assert "is dropped" in following("P(not A) >= 0.5", line("x1 + x2 >= 0.5", "sum", times="1", drops=False))


def test_a_conclusion_does_not_divide_by_what_may_be_zero():
    certain = line("x1 = x1", "sum", "P(A | A) = 1", factor="P(A)")
    assert "divisor may be 0" in verdict("", certain)
    assert verdict("", certain, conditions="P(A) > 0") == ACCEPTED
    assert "divisor may be 0" in verdict("", line("x1 = x1", "sum", "P(A) = 0.7", factor="0"))
    assert following("P(A) = 0.5", line("x1 = 0.5", "sum", "P(A | A or not A) = 0.5", times="1")) == ACCEPTED
    assert "has a denominator" in verdict("P(A) = 0.5", line("x1/q = 0.5/q", "fact", "P(A) = 0.5", factor="1/q"))


def test_an_impossible_event_has_no_mass_and_is_no_condition():
    assert verdict("", line("x1 = x1", "sum", "P(A, not A) = 0")) == ACCEPTED
    assert "is impossible" in verdict("", line("x1 = x1", "sum", "P(A | A, not A) = 1"))
    assert "is impossible" in verdict("P(A) = 0", line("x1 = x1", "sum", "P(A | A) = 1", using="P(A) = 0"))


def test_only_the_values_of_probabilities_are_put_in():
    assert "value is not a premise" in verdict("P(A) >= 0.5", line("x1 = x1", "sum", "P(A) = 0.5", using="P(A) >= 0.5"))
    assert "kind Prob" in verdict("p = 0.5", line("x1 = x1", "sum", "P(A) = P(A)", using="p = 0.5"))
    assert "kind Prob" in verdict("", line("x1 = x1", "sum", Relation(Label("x1"), ONE)))


def test_a_denominator_is_cleared():
    odds = "P(A)/(1 - P(A)) = 3"
    assert verdict(odds, line("x1 = 3 (1 - x1)", "fact", odds, factor="1 - P(A)")) == ACCEPTED


def test_a_sum_is_strict_only_if_a_part_is():
    assert "need not be strict" in following("P(A) >= 0.5", line("x1 > 0.5", "sum", times="1"))


def test_an_event_that_cancels_need_not_be_made_of_cells():
    assert verdict("", line("x1 = x1", "sum", "P(C) = P(C)")) == ACCEPTED
