"""The kernel on arguments by cells, witnesses and roots."""

from dataclasses import replace

import pytest

from symbayes.derive.engine import derive
from symbayes.kernel import RejectedError, check_derivation
from symbayes.model.cells import CellLine
from symbayes.model.facts import Relation
from symbayes.model.steps import Choice, Step
from symbayes.model.unknowns import Roots
from symbayes.model.verdicts import Bounds, Witnesses
from symbayes.read.problem import read_problem

TWO_ROOTS = "P(A) = p; P(B) = 1 - p; A and B are independent; P(A and B) = 0.21; "
OPEN_END = "P(A) >= 0.9; P(B) > 0.8; Find P(A and B)."


def derivation_of(text):
    return derive(read_problem(text.replace("; ", "\n"), True)[0], strict=True)


def closed_end(node):
    if isinstance(node, Bounds):
        return replace(node, low_attained=True)
    return replace(node, comparison=">=") if isinstance(node, Relation) and node.comparison == ">" else None


def without_conditions(node):
    return replace(node, conditions=()) if isinstance(node, Step) else None


def without_a_root(node):
    return replace(node, rejected=()) if isinstance(node, Roots) else None


def without_a_piece(node):
    if isinstance(node, Step) and isinstance(node.claim, Bounds):
        claim = replace(node.claim, low=node.claim.low.terms[1])
        return replace(node, claim=claim, certificate=Witnesses(node.certificate.each[1:]))
    return None


def made_strict(node):
    return replace(node, comparison=">") if isinstance(node, Relation) and node.comparison == ">=" else None


def called_the_total(node):
    return replace(node, reason="total", source=None) if isinstance(node, CellLine) and not node.is_derived else None


def other_verdict(node):
    return replace(node, winners=("yes" if node.winners == ("no",) else "no",)) if isinstance(node, Choice) else None


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (OPEN_END, closed_end),
        ("P(A) = p; P(B) = q; Find P(A and B).", without_a_piece),
        ("P(A) = 0.75; P(B) = 0.5; Find P(A and B).", made_strict),
        ("P(A) = 0.75; P(B) = 0.5; Find P(A and B).", called_the_total),
        ("A and B are independent; P(A) = 0.3; Find P(A | B).", without_conditions),
        ("P(A | B) = p; P(B | A) = q; P(A or B) = r; Find P(A).", without_conditions),
        ("P(A) = p; P(B) = p; A and B are independent; P(A or B) = 0.75; Find p.", without_a_root),
        ("P(A) = 0.3; P(B) = 0.4; P(A or B) = 0.58; Are A and B independent?", other_verdict),
        ("P(A) = 0.3; P(A | B) > 0.5; Are A and B independent?", other_verdict),
    ],
)
def test_a_claim_of_more_than_was_shown_is_rejected(text, change):
    derivation = derivation_of(text)
    check_derivation(derivation)
    with pytest.raises(RejectedError):
        check_derivation(replace(derivation, answers=tuple(answer.rewrite(change) for answer in derivation.answers)))


def test_witnesses_have_to_fit_every_fact():
    derivation = derivation_of("P(A) = 0.75; P(B) = 0.5; Find P(A and B).")
    facts = read_problem("P(A) = 0.75\nP(B) = 0.5\nA and B are independent.\nFind P(A).", True)[0].facts
    with pytest.raises(RejectedError, match="does not fit"):
        check_derivation(replace(derivation, problem=replace(derivation.problem, facts=facts)))
