"""Steps about unknowns, odds and independence that are wrong in one respect, beside the nearest that are right."""

from dataclasses import replace

import pytest

from symbayes.model.methods import PosteriorRow, PosteriorTable
from symbayes.model.steps import Choice, Equations, Score
from symbayes.model.terms import Sym
from symbayes.model.unknowns import ByCases, Case, Constraint, OneOf, Roots
from symbayes.model.verdicts import Clash, Undefined
from tests.kernel.forging import ACCEPTED, event, fact, facts, forged, step, term, terms

P = Sym("p")


@pytest.mark.parametrize(
    ("condition", "possible"),
    [
        ("1 > 0", True),
        ("2 > 1", True),
        ("1 > 2", False),
        ("p > p", False),
        ("0 < P(A)", True),
        ("(p + 1)^2 != p^2 + 2p + 1", False),
    ],
)
def test_a_condition_can_hold(condition, possible):
    verdict = forged("P(A) = 0.5", "given", "P(A) = 0.5", conditions=condition).verdict
    assert verdict == (ACCEPTED if possible else "a condition never holds")


def test_a_law_is_solved_for_one_unknown_in_which_it_is_linear():
    assert "exactly one unknown" in forged("P(A) = 2 P(B)", "rearrange", "P(A) = 2 P(B)").verdict
    assert "not linear" in forged("P(A)^2 = 0", "rearrange", "P(A)^2 = 0; P(A) = 0").verdict
    assert forged("1 - 2 P(A) = 0", "rearrange", "1 - 2 P(A) = 0; P(A) = 0.5").verdict == ACCEPTED


def test_a_law_takes_probabilities_only_where_it_has_them():
    assert "kind Prob" in forged("", "equally-likely", Equations(facts("p = 1"))).verdict
    sum_of_parts = "P(A) = P(A, B) + (1 - P(not A or B)); P(A) = 0.1 + (1 - 0.5)"
    assert "kind Prob" in forged("P(A, B) = 0.1; P(not A or B) = 0.5", "joint-sum", sum_of_parts).verdict
    stranger = forged("P(A) = 0.5; P(C) = 0.5; A and B are independent", "independence", "P(A, C) = P(A) P(C)")
    assert "not an instance" in stranger.verdict


def test_an_equation_follows_from_others():
    def eliminated(result):
        return forged("p = 2q; q^2 = 1", "eliminate", Constraint(facts(f"p = 2q; q^2 = 1; {result}"))).verdict

    assert eliminated("p^2/8 = 1/2") == ACCEPTED
    assert "does not follow" in eliminated("p^2 = -4")


def test_a_symbol_is_isolated():
    def isolated(equation, result, conditions=""):
        return forged(equation, "isolate", f"{equation}; {result}", conditions=conditions).verdict

    assert isolated("1 = q p", "p = 1/q", "q > 0") == ACCEPTED
    assert "kind Sym" in isolated("p = 1", "2 p = 2")
    assert "not solved" in isolated("p^2 = 1", "p = 1", "p > 0")
    assert "not solved" in isolated("p = q", "p = 2 p - q")


def roots(kept, *rejected, conditions=""):
    claim = Roots(P, fact("p^2 = p"), terms(kept), rejected)
    return forged("p^2 = p; p > 0", "roots", claim, conditions=conditions)


def test_every_root_is_kept_or_clashes():
    clash = step("clash", Clash(fact("p > 0")), "p > 0; p = 0")
    assert roots("0; 1").verdict == roots("1", Case(term("0"), (clash,))).verdict == ACCEPTED
    assert "not the premise" in roots("0; 1").claiming(equation=fact("p = p")).verdict
    assert "not a root" in roots("0; 1; 2").verdict
    restated = step("result", "p = 0", "p = 0")
    assert "kind Clash" in roots("1", Case(term("0"), (restated,))).verdict
    provided = Case(term("0"), (restated, replace(clash, conditions=facts("q > 0"))))
    assert "has a condition" in roots("1", provided).verdict
    assert roots("1", provided, conditions="q > 0").verdict == ACCEPTED
    assert "kind Relation" in roots("0; 1").set("premises", (OneOf(P, ()),)).verdict


def test_every_value_of_every_case_is_listed():
    def by_cases(values, subject="q"):
        found = step("roots", Roots(Sym("q"), fact("q^2 = q"), terms("0; 1")), "q^2 = q")
        claim = ByCases(P, (Case(term("0"), (found,)),), Sym(subject), terms(values))
        return forged("q^2 = q", "by-cases", claim, (OneOf(P, terms("0")),)).verdict

    assert by_cases("0; 1") == ACCEPTED
    assert "another value" in by_cases("1")
    assert "kind tuple" in by_cases("0; 1", subject="r")


def clash(absurdity, values=""):
    absurdity = fact(absurdity) if isinstance(absurdity, str) else absurdity
    return forged("", "clash", Clash(absurdity), (absurdity, *facts(values)))


def test_a_clash_is_false():
    assert clash(OneOf(P, ())).verdict == ACCEPTED
    assert "a value is left" in clash(OneOf(P, terms("1"))).verdict
    assert "is true" in clash("p > 0", "p = 1").verdict
    assert "kind Relation" in clash("A and B are independent").verdict


def test_dividing_by_zero_is_a_clash_only_if_a_fact_does_it():
    def equated(lines, premises):
        return step("equate", Constraint(facts(lines)), premises)

    assert clash("1/p = 2", "p = 0").verdict == ACCEPTED
    assert clash("1/p = 2", "p = 0/2").after(step("result", "p = 0/2")).verdict == ACCEPTED
    put_in = equated("q/p = 2; 1/p = 2", "q/p = 2; q = 1")
    derived = clash("1/p = 2", "p = 0").set("facts", facts("q/p = 2; q = 1")).after(put_in)
    assert derived.verdict == ACCEPTED
    assert "brought in" in derived.set("facts", facts("q = 1")).after(step("substitute", "q/p = 2")).verdict
    for padded in ("1/p = 4/2", "1/P(A) = 2"):
        assert "brought in" in clash(padded, "p = 0; P(A) = 0").after(step("substitute", padded)).verdict


def test_undefined_needs_a_value_of_zero():
    assert "kind tuple" in forged("P(B) <= 0.5", "undefined", Undefined(term("P(A | B)"), term("P(B)"))).verdict


def independent(known, winner, question="A and B are independent", rule="independence-test", scores=()):
    return forged(known, rule, Choice(fact(question), (winner,), scores)).verdict


def test_independence_needs_every_product_and_dependence_one():
    three = "P(A) = 0.5; P(B) = 0.5; P(C) = 0.5; P(A, B) = 0.25; P(A, C) = 0.25; P(B, C) = 0.25; P(A, B, C) = "
    question = "A, B, C are independent"
    assert independent(three + "1/8", "yes", question) == independent(three + "1/4", "no", question) == ACCEPTED
    assert "not shown to be" in independent(three + "1/4", "yes", question)


def test_a_product_in_symbols_is_compared_only_if_it_is_equal():
    assert independent("P(A) = p; P(B) = 1 - p; P(A, B) = p - p^2", "yes") == ACCEPTED
    for known in ("P(A) = p; P(B) = q; P(A, B) = r", "P(A) = 0.5; P(B) = 0.5", "P(A, B) = 0.5"):
        assert "not shown to be" in independent(known, "yes")
        assert "shown to differ" in independent(known, "no")


def test_the_conditional_test_compares_two_probabilities():
    twice = Score("P(A)", terms("P(A); 0.3"))
    assert "not the test" in independent("P(A) = 0.3; P(A) = 0.3", "yes", rule="conditional-test", scores=(twice,))
    assert "kind Relation" in independent("P(A) = 0.3; A implies B", "yes", rule="conditional-test")


def test_a_stated_independence_covers_events_made_of_different_parts():
    def follows(question, known="A, B, C are independent", scores=()):
        return independent(known, "yes", f"{question} are independent", "stated-independence", scores)

    assert follows("(A or B) and C") == ACCEPTED
    assert "share a part" in follows("(A or B) and (B or C)")
    assert "kind frozenset" in follows("A and D")
    assert "kind Independent" in follows("A and B", "P(A) = 0.5")
    assert "only affirms" in follows("A and B", scores=(Score("1", terms("1")),))


@pytest.mark.parametrize(
    ("rule", "top", "bottom", "cause"),
    [
        ("prior-odds", "P(H)", "P(not H | E)", "have no condition"),
        ("prior-odds", "P(H | E)", "P(not H)", "have no condition"),
        ("prior-odds", "P(H)", "P(G)", "not a partition"),
        ("prior-odds", "P(H or G)", "P(not H)", "not a partition"),
        ("likelihood-ratio", "P(E | H)", "P(F | not H)", "different evidence"),
        ("likelihood-ratio", "P(E | H)", "P(E | G)", "not a partition"),
        ("likelihood-ratio", "P(E)", "P(E | G)", "kind Event"),
        ("likelihood-ratio", "P(E | H)", "P(E)", "kind Event"),
    ],
)
def test_odds_are_of_a_case_and_its_opposite(rule, top, bottom, cause):
    assert cause in forged(f"{top} = 0.2; {bottom} = 0.5", rule, f"{top}/{bottom} = 0.2/0.5").verdict


def test_posterior_odds_show_their_numbers():
    known = "P(E | H)/P(E | not H) = 2; P(H)/P(not H) = 3"
    law = "P(H | E)/P(not H | E) = (P(E | H)/P(E | not H)) (P(H)/P(not H))"
    sound = forged(known, "posterior-odds", f"{law}; P(H | E)/P(not H | E) = 2 * 3")
    assert sound.verdict == ACCEPTED
    assert sound.set("premises", lambda given: (*given, fact("P(H)/P(not H) = P(G)"))).verdict == ACCEPTED
    assert "numbers put in" in sound.set("claim.lines.1.right", term("6")).verdict
    assert "numbers put in" in forged(known, "posterior-odds", law).verdict
    assert "kind Event" in sound.set("claim.lines.0.left.top.given", None).verdict


def table(known, total, *rows):
    made = (
        PosteriorRow(event(case), *(term(cell) if cell != "-" else None for cell in rest.split()))
        for case, rest in rows
    )
    return forged(known, "posterior-table", PosteriorTable(term("P(H | E)"), tuple(made), term(total)))


def test_a_bayes_table_adds_up():
    known = "P(H) = 0.5; P(not H) = 0.5; P(E | H) = 0.2"
    both = f"{known}; P(E | not H) = 0.6"
    sound = table(both, "0.4", ("H", "0.5 0.2 0.1 1/4"), ("not H", "0.5 0.6 0.3 3/4"))
    assert sound.verdict == ACCEPTED
    assert "kind Event" in sound.set("claim.subject.given", None).verdict
    assert "total is wrong" in table(both, "1", ("H", "0.5 0.2 0.1 0.1"), ("not H", "0.5 0.6 0.3 0.3")).verdict
    assert "product is wrong" in table(both, "1", ("H", "0.5 0.2 0.7 0.1"), ("not H", "0.5 0.6 0.3 0.3")).verdict
    assert "is missing" in table(known, "0.35", ("H", "0.5 0.2 0.1 2/7"), ("not H", "0.5 - 0.25 5/7")).verdict
    empty = PosteriorRow(event("H, not H"), term("0"), None, term("0"), term("0"))
    assert "not a partition" in sound.set("claim.rows", lambda rows: (*rows, empty, empty)).verdict
