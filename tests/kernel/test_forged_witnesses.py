"""Claims that a question is open, wrong in one respect, beside the nearest that are right."""

from symbayes.model.terms import Label
from symbayes.model.unknowns import OneOf
from symbayes.model.verdicts import Bounds, Several, Varies
from tests.kernel.forging import ACCEPTED, as_hypotheses, fact, facts, forged, sample, term, terms, witnesses

NEVER, ALWAYS = "P(not A) = 1", "P(A) = 1"


def chance(value, name="A"):
    return f"P({name}) = {value}; P(not {name}) = 1 - {value}"


def varies(known, subject, values, *examples):
    return forged(known, "varies", Varies(term(subject), terms(values)), (), certificate=witnesses(*examples))


def bounds(known, subject, ends, *examples, attained=(True, True), rule="bounds", conditions=""):
    claim = Bounds(term(subject), *(terms(ends) if isinstance(ends, str) else ends), *attained)
    return forged(known, rule, claim, conditions=conditions, certificate=witnesses(*examples))


def independence(known, question, *examples):
    return forged(known, "varies", Varies(fact(question)), (), certificate=witnesses(*examples))


def test_a_witness_is_a_distribution():
    assert varies("", "P(A)", "0; 1", chance(0), ALWAYS).verdict == ACCEPTED
    overdrawn = varies("", "P(A)", "0; 2", NEVER, chance(0.25)).swap("0.25", "2")
    assert "not a distribution" in overdrawn.verdict
    assert "witnesses are wrong" in varies("", "P(A)", "0; 1", NEVER, ALWAYS, ALWAYS).verdict
    assert "witnesses are wrong" in varies("", "P(A)", "0; 1", NEVER, f"{ALWAYS} -> {ALWAYS}").verdict


def test_two_witnesses_have_to_differ():
    assert "witnesses agree" in varies("", "P(A)", "1; 1", ALWAYS, ALWAYS).verdict
    assert varies("", "P(A)", "1; 0", ALWAYS, NEVER).verdict == ACCEPTED


def test_a_witness_gives_the_subject_a_value():
    assert "has probability 0" in varies("", "P(A | A)", "0; 1", NEVER, ALWAYS).verdict
    assert "has no value" in varies("P(A) = p", "1/p", "0; 1", NEVER, ALWAYS).verdict
    assert "kind Prob" in varies("", "P(A)", "0; 1", NEVER, ALWAYS).claiming(subject=Label("y")).verdict


def test_a_witness_gives_numbers_to_the_problems_symbols():
    def given(first, subject="p"):
        return varies("P(A) <= p", subject, "0.5; 1", f"{NEVER}; {first}", f"{NEVER}; p = 1").verdict

    assert given("p = 0.5") == ACCEPTED
    assert "not the problem's" in given("p = 0.5; q = 1")
    assert "has no number" in given("p >= 0.5")
    assert "has no number" in given("p = q")
    named = varies("P(B) = 0; P(A) = p", "p", "0; 1", f"{NEVER} & P(not B) = 1", f"{ALWAYS} & P(not B) = 1")
    assert named.verdict == ACCEPTED
    assert "kind Sym" in named.set("certificate.each.0.symbols", facts("2 p = 0")).verdict


def test_what_a_parameter_fixes_is_not_open():
    assert "differ in a parameter" in varies("P(A) = p", "P(A)", "0; 1", NEVER, ALWAYS).verdict


def test_a_witness_fits_structural_facts_and_lists_of_values():
    assert varies("A implies B", "P(A)", "0; 1", "P(not A, B) = 1", "P(A, B) = 1").verdict == ACCEPTED
    listed = varies("", "P(A)", "0; 1", NEVER, ALWAYS)
    assert "does not fit" in listed.set("premises", (OneOf(term("P(A)"), terms("0; 0.5")),)).verdict


def test_a_witness_fits_every_part_of_an_independence():
    tied = "P(A, B) = 0.5; P(not A, not B) = 0.5 & P(C) = 1"
    assert "does not fit" in varies("A, B, C are independent", "P(A)", "0.5; 0.5", tied, tied).verdict
    pairwise = "P(A, B, C) = 1/4; P(A, not B, not C) = 1/4; P(not A, B, not C) = 1/4; P(not A, not B, C) = 1/4"
    assert independence("", "A, B, C are independent", "P(A, B, C) = 1", pairwise).verdict == ACCEPTED
    half = "P(A, B, C, D) = 0.5; P(A, B, C, not D) = 0.5"
    under_d = pairwise.replace("C)", "C, D)")
    assert independence("", "A, B, C are independent given D", half, under_d).verdict == ACCEPTED


def test_an_independence_holds_in_the_first_witness_only():
    free, tied = "P(A, B) = 1", "P(A, B) = 0.5; P(not A, not B) = 0.5"
    assert "witnesses agree" in independence("", "A and B are independent", tied, tied).verdict
    assert "no values" in independence("", "A and B are independent", free, tied).claiming(values=terms("1")).verdict
    under = (text.replace("B)", "B, Y = u)") for text in (free, tied))
    given_y = independence("Y = {u, v}", "Y = {u, v}; A and B are independent given Y", *under)
    assert given_y.set("certificate", _with_atom(given_y, "Y = v")).verdict == ACCEPTED


def _with_atom(forgery, name):
    atom = fact(f"P({name}) = 1").left.event
    for index in "01":
        forgery = forgery.set(f"certificate.each.{index}.blocks.0.atoms", lambda atoms: (*atoms, atom))
    return forgery.step.certificate


def test_bounds_leave_room_and_are_shown():
    assert "leave no room" in bounds("P(A) >= 1; P(A) <= 1", "P(A)", "1; 1", ALWAYS, ALWAYS).verdict
    assert "not a premise" in bounds("P(A) >= 0.1", "P(A)", "0.5; 1", chance(0.5), ALWAYS).verdict
    assert "not a premise" in bounds("", "2 P(A)", "0; 1", NEVER, chance(0.5)).verdict
    assert bounds("P(A) = p", "p", "0; 1", NEVER, ALWAYS).verdict == ACCEPTED
    examples = (f"{one} & P(B) = 1" for one in (NEVER, ALWAYS))
    assert bounds("A and B are independent", "P(A)", "0; 1", *examples).verdict == ACCEPTED


def test_an_open_end_is_approached():
    def approached(subject, low, end=0.5):
        examples = f"{ALWAYS} -> {chance(end)}", ALWAYS
        return bounds(f"{subject} > {low}; {subject} <= 1", subject, f"{low}; 1", *examples, attained=(False, True))

    assert approached("P(A)", "0.5").verdict == ACCEPTED
    assert "not tight" in approached("P(A)", "0.4").verdict
    assert "not a fraction" in approached("sqrt(P(A))", "0", end=0).verdict
    zero = "(ln(6) - ln(2) - ln(3))"
    assert approached("P(A)", zero, end=0).verdict == ACCEPTED
    half = "P(A, B) = 0.5; P(not A, not B) = 0.5"
    examples = f"{half} -> P(not A, B) = 0.5; P(not A, not B) = 0.5", half
    known = "A implies B; P(B) = 0.5; P(A) > 0; P(A) <= 0.5"
    assert bounds(known, "P(A)", "0; 0.5", *examples, attained=(False, True)).verdict == ACCEPTED
    symbols = "p = 1 -> p = 0.5", "p = 1"
    assert bounds("p > 0.5; p <= 1", "p", "0.5; 1", *symbols, attained=(False, True)).verdict == ACCEPTED


def test_several_values_are_distinct_and_in_order():
    def several(*values):
        listed = terms("; ".join(values))
        claim, premise = Several(term("P(A)"), listed), OneOf(term("P(A)"), listed)
        return forged("", "several", claim, (premise,), certificate=witnesses(*map(chance, values))).verdict

    assert several("0.1", "0.2", "0.3") == ACCEPTED
    for values in (["0.1"], ["0.1", "0.1"], ["0.1", "0.3", "0.2"]):
        assert "not in order" in several(*values)


def observed(likelihood, under_b="0.04"):
    """P(a) = 0.5, P(r | a) = 0.9 and P(r | b) = 0.2. The witness does not tie the data to r."""
    rows = (("a", "0.9", likelihood), ("b", "0.2", under_b))
    return "; ".join(
        f"P({h}, {r}, {data}) = 0.5 * {first} * {second}"
        for h, outcome, whole in rows
        for r, first in (("r", outcome), ("not r", f"(1 - {outcome})"))
        for data, second in (("data", whole), ("not data", f"(1 - {whole})"))
    )


def test_a_witness_fits_the_observations():
    def likelihoods(*values, known="", subject="P(data | a)", found=None):
        text = f"H = {{a, b}}; P(a) = 0.5; P(r | a) = 0.9; P(r | b) = 0.2; {known}We observe r, r"
        forgery = varies(text, subject, found or "; ".join(values), *map(observed, values))
        return forgery.set("claim", as_hypotheses).set("certificate", as_hypotheses).verdict

    assert likelihoods("0.8", "0.9") == ACCEPTED
    assert "fit the observations" in likelihoods("0.8", "0.91")
    assert "fit the observations" in likelihoods("0.79", "0.9")
    assert "fit the observations" in likelihoods(
        "0.8", "0.5", known="P(data | b) < 0.1; ", subject="P(r)", found="0; 1"
    )
    assert varies("", "P(data)", "0; 1", "P(not data) = 1", "P(data) = 1").verdict == ACCEPTED
    unrelated = varies("H = {a, b}; We observe r, r", "P(A)", "0; 1", NEVER, ALWAYS)
    assert unrelated.verdict == ACCEPTED


def test_a_witness_keeps_a_label_independent_of_the_data_where_that_is_stated():
    def labels(known, *examples):
        forgery = varies(f"H = {{a, b}}; {known}", "P(+)", "0; 0.5", *examples)
        return forgery.set("certificate", as_hypotheses).verdict

    stated = "the label is independent of the data given the hypothesis"
    known = "P(D | a) >= 0; P(+ | a) >= 0"
    free, tied = "P(a, not b, D, not +, -) = 1", "P(a, not b, D, +, not -) = 0.5; P(a, not D, not +, -) = 0.5"
    assert labels(known, free, tied) == ACCEPTED
    assert "depends on the data" in labels(f"{known}; {stated}", free, tied)
    assert labels(f"P(+ | a) >= 0; {stated}", free, tied) == ACCEPTED
    minus, either = "P(not a, b, not +, -) = 1", "P(a, not b, +, not -) = 0.5; P(not a, b, not +, -) = 0.5"
    assert labels(f"a(x) = +; b(x) = -; {stated}", minus, either) == ACCEPTED


def in_symbols(known, ends, *examples, subject="P(A)", conditions=""):
    """What is known about the subject is a premise, as if it had been derived, and not a fact."""
    forgery = bounds(known, subject, ends, *examples, rule="bounds-in-symbols", conditions=conditions)
    return forgery.set("facts", tuple(one for one in forgery.facts if getattr(one, "left", None) != term(subject)))


def test_bounds_in_symbols_hold_for_every_value_of_the_symbols():
    known = "P(B) = p; P(A) <= p"
    low, high = "P(not A, B) = p; P(not A, not B) = 1 - p", "P(A, B) = p; P(not A, not B) = 1 - p"
    assert in_symbols(known, "0; p", low, high).verdict == ACCEPTED
    assert "is fixed" in in_symbols(known, "0; p", "P(not A, B) = 1; p = 1", high).verdict
    assert "only approached" in in_symbols(known, "0; p", f"{low} -> {low}", high).verdict
    assert "leave no room" in in_symbols(f"{known}; P(A) >= p", "p; p", high, high).verdict
    assert "malformed" in in_symbols(known, "0; p", low).verdict
    assert "kind Prob" in in_symbols(known, "0; p", low, high, subject="2 P(A)").verdict


def test_a_mass_in_symbols_is_never_negative():
    def cell(mass):
        high = f"P(A, B) = {mass}; P(not A, B) = p - ({mass}); P(not A, not B) = 1 - p"
        low = "P(not A, B) = p; P(not A, not B) = 1 - p"
        return in_symbols(f"P(B) = p; P(A) <= {mass}", f"0; {mass}", low, high).verdict

    assert [cell(mass) for mass in ("p^2", "p/2", "p", "p (1 - p)")] == [ACCEPTED] * 4
    for mass in ("2 p", "p/(2 - p)", "p (2 p - 1)", "-p^2"):
        assert "not a distribution" in cell(mass)


def test_a_bound_of_zero_or_one_needs_no_premise_at_its_own_end_only():
    whole, same = "P(A, B) = p; P(A, not B) = 1 - p", "P(A, B) = p; P(not A, not B) = 1 - p"
    assert in_symbols("P(B) = p; P(A) >= p", "p; 1", same, whole).verdict == ACCEPTED
    assert "not a premise" in in_symbols("P(B) = p; P(A) <= p", "1; p", whole, same).verdict


def test_a_sign_in_symbols_is_known_only_from_a_condition():
    inside, outside = (f"P({a}, B) = p; P(not A, not B) = 1 - p" for a in ("A", "not A"))

    def given_b(known="", conditions=""):
        return in_symbols(
            f"P(B) = p{known}", "0; 1", outside, inside, subject="P(A | B)", conditions=conditions
        ).verdict

    assert "depends on the parameters" in given_b()
    assert given_b(conditions="P(B) > 0") == ACCEPTED
    assert "depends on the parameters" in given_b(conditions="P(not B) > 0")
    assert given_b("; P(B) > 0", conditions="P(B) > 0") == ACCEPTED
    assert given_b("; P(B | B) = 1; P(not B | not B) = 1") == ACCEPTED
    assert "depends on the parameters" in given_b("; P(not B | not B) = 1")


def test_a_witness_in_symbols_fits_the_other_premises():
    low, high = "P(not A, B) = p; P(not A, not B) = 1 - p", "P(A, B) = p; P(not A, not B) = 1 - p"
    sound = in_symbols("P(B) = p; P(A) <= p; A implies B", "0; p", low, high)
    assert sound.verdict == ACCEPTED
    for premise in ("P(A, not B) > 0", "P(A) = 0"):
        assert sound.set("premises", facts(f"P(A) <= p; {premise}")).verdict != ACCEPTED


def test_only_a_term_has_bounds_or_values():
    for rule in ("bounds", "several"):
        assert "kind Term" in sample(rule).claiming(subject=fact("A and B are independent")).verdict


def test_a_share_is_a_probability_and_its_square_is_positive():
    def split(known, first, *rest):
        high = "; ".join([f"P(A, B) = {first}", *(f"P(not A, B) = {mass}" for mass in rest), "P(not A, not B) = 1 - p"])
        low = "P(not A, B) = p; P(not A, not B) = 1 - p"
        return in_symbols(f"{known}; P(A) <= {first}", f"0; {first}", low, high).verdict

    assert split("P(B) = p", "p (1 - p)^2", "p^2", "p^2 (1 - p)") == ACCEPTED
    assert "not a distribution" in split("P(B) = p; L(G) = 2 p", "p (1 - 2 p)", "2 p^2")
    assert "depends on the parameters" in split("P(B | B or not B) = p; P(B | B) = 1", "p")
