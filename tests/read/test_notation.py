import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import symbayes
from symbayes import SymbayesError
from symbayes.model.events import Atom
from symbayes.model.facts import Relation
from symbayes.model.node import Style
from symbayes.model.terms import Add, Div, Mul, Neg, Num, Pow, Prob, Sym
from symbayes.read.parsing import CORE, parser
from symbayes.read.problem import read_problem


def read(text):
    """The statements in one house style, so that spellings can be compared."""
    (problem,) = read_problem(text)
    return "; ".join(problem.notation(Style()).splitlines())


def refusal(text):
    with pytest.raises(SymbayesError) as caught:
        read_problem(text)
    return caught.value


SPELLINGS = {
    "P(A | B)": r"P(A|B); P(A given B); Pr(A | B); P[A|B]; \mathbb{P}(A \mid B); P\left(A \mid B\right); P(A/B)",
    "P(not A)": r"P(A'); P(A’); P(~A); P(!A); P(¬A); P(A^c); P(A^{C}); P(\bar{A}); P(\overline A); P(\neg A)",
    "P(not A | B)": r"p(A'|B); P(\text{not } A \mid B)",
    "P(A and B)": r"P(A, B); P(A & B); P(A∩B); P(A ∧ B); P(A \cap B); P(A n B); P(A AND B); P(AB)",
    "P(A and not B)": r"P(AB'); P(AB^c); P(A - B); P(A \setminus B)",
    "P(A or B)": r"P(A ∪ B); P(A∨B); P(A \cup B); P(A U B); P(A + B)",
    "P(A or (not B and C))": "P(A or not B and C); P(A ∪ B' ∩ C)",
    "P(h1)": r"P(h_1); P(h_{1}); P(h₁); P(\text{h1})",
}


@pytest.mark.parametrize(
    ("meant", "typed"), [(m, t) for m, all_typed in SPELLINGS.items() for t in all_typed.split("; ")]
)
def test_spellings_of_a_probability(meant, typed):
    assert read(f"P(A) = P(B) = 0.5\nFind {typed}.").endswith(f"; Find {meant}.")


@pytest.mark.parametrize(
    "name", ["E", "I", "N", "S", "P", "U", "n", "beta", "lambda", "Größe", "+", "-", "orange", '"a; b#c"']
)
def test_no_name_is_special(name):
    assert read(f"P({name} and X | {name}) = 0.5") == f"P({name} and X | {name}) = 0.5"


@pytest.mark.parametrize(
    "typed",
    [
        "0.4",
        ".4",
        "40%",
        r"40\%",
        "40 percent",
        "2/5",
        r"\frac{2}{5}",
        r"\frac25",
        "4e-1",
        "400 in 1,000",
        "0,4",
        "1 − 0.6",
        "2 x 0.2",
    ],
)
def test_spellings_of_a_number(typed):
    assert 5 * read_problem(f"P(A) = {typed}")[0].facts[0].right.value() == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("P(A) = 0.1, P(B) = 0.2 and P(C) = 0.3. Find P(A).", "P(A) = 0.1; P(B) = 0.2; P(C) = 0.3; Find P(A)."),
        (r"$$P(A) = 0.1 \quad P(B) = 0.2$$ # two facts", "P(A) = 0.1; P(B) = 0.2"),
        (r"\(P(A) = 0.1\) \(P(B) = 0.2\)", "P(A) = 0.1; P(B) = 0.2"),
        ("\\begin{align*}\nP(A) &= 0.1 \\\\\nP(B) &= 0.2\n\\end{align*}", "P(A) = 0.1; P(B) = 0.2"),
        ("P(A) = P(B) = 1/4", "P(A) = 1/4; P(B) = 1/4"),
        ("2P(A) = P(B) = 1/4", "2 P(A) = 1/4; P(B) = 1/4"),
        ("P(A) = 1/2 P(B); 0.1 < P(B) ≤ 0.9", "P(A) = (1/2) P(B); 0.1 < P(B); P(B) <= 0.9"),
        ("P(A) = p; P(B) = q; P(C) = pq^2", "P(A) = p; P(B) = q; P(C) = p q^2"),
        (r"P(A) = \theta^2; P(B) = θ", "P(A) = theta^2; P(B) = theta"),
        ("P(AB) = 0.1; P(O) = ab", "P(AB) = 0.1; P(O) = ab"),
        ("X = {1,2,3}; P(X = 2) = 0,5", 'X = {"1", "2", "3"}; P(X = 2) = 0.5'),
        ("H = {h1, h2}; P(h1) = 0.1", "H = {h1, h2}; P(H = h1) = 0.1"),
        ("P(Soil ≠ sand) = 0.1", "P(not (Soil = sand)) = 0.1"),
        ("P(X = a) = 0.2; P(X = b) = 0.8", "X = {a, b}; P(X = a) = 0.2; P(X = b) = 0.8"),
        ("P(X = a) = 0.2; P(X = b) = 0.7", "P(X = a) = 0.2; P(X = b) = 0.7"),
        ("P(X = no | no rain) = 0.2", "X = {yes, no}; P(X = no | not rain) = 0.2"),
        ("P(neither A nor B) = P(A but not B)", "P(not A and not B) = P(A and not B)"),
        ("A, B independent. Is A independent of C?", "A and B are independent; Are A and C independent?"),
        ("You are given P(A).P(B) = 0.1", "P(A) P(B) = 0.1"),
        ("X = a and Y = 2 are independent", "(X = a) and (Y = 2) are independent"),
        ("P(T+ | D) = 0.9", "T = {+, -}; P(T = + | D) = 0.9"),
        ("A, B, C partition the sample space.", "A, B and C partition the sample space"),
        ("A and B are mutually exclusive and exhaustive.", "A and B partition the sample space"),
        ("A and B are independent given C and D", "A and B are independent given (C and D)"),
        ("Let A and B be independent events with P(A) = 0.3.", "A and B are independent; P(A) = 0.3"),
        ("A implies B, B implies C", "A implies B; B implies C"),
        ("A, B -> C -> D", "A -> C; B -> C; C -> D"),
        ("S: the snow settles\nP(S) = 0.1\nP(S) = ?", "S: the snow settles; P(S) = 0.1; Find P(S)."),
        ("If P(A) = 0.3, find (a) P(A') and (b) P(A).", "P(A) = 0.3; (a) Find P(not A).; (b) Find P(A)."),
        ("P(A) = 0.3\nFind:\n(i) P(A')\n(ii) P(A)", "P(A) = 0.3; (i) Find P(not A).; (ii) Find P(A)."),
        ("1. P(A) = 0.3\n2. What is P(A)?", "P(A) = 0.3; Find P(A)."),
        ("Are A and B independent?", "Are A and B independent?"),
    ],
)
def test_statements(typed, meant):
    assert read(typed) == meant
    assert read_problem(str(read_problem(typed)[0]))[0].facts == read_problem(typed)[0].facts


@pytest.mark.parametrize(
    ("text", "kind", "line", "advice"),
    [
        ("", "syntax", 1, "Write facts and a question"),
        ("# nothing\n", "syntax", 1, "empty"),
        ("P(A) = 0.5\nP(B | A = 0.4", "syntax", 2, "bracket is not closed"),
        ("P(A) = 0.5\n\nFnd P(A)", "syntax", 3, 'Write "Find"'),
        ("A and B are independant.", "syntax", 1, 'Write "independent"'),
        ("P(A) 0.3", "syntax", 1, "Give it a value"),
        ("P(A) = 0.3 roughly", "syntax", 1, "roughly"),
        ("P(A) = 1/2p", "syntax", 1, "(1/2) p or as 1 / (2p)"),
        ("P(A) = 1,250%", "syntax", 1, "1.250% or as 1250%"),
        ("P(A) = 0.3 P(B) = 0.4", "syntax", 1, "two facts"),
        ("P(B) = 0.1\nP(A) = 1.2", "invalid", 2, "write 1.2%"),
        ("P(A) = -0.1", "invalid", 1, "from 0 to 1"),
        ("P(A) = 1/(2 - 2)", "invalid", 1, "divides by zero"),
        ("H = {a, b}\nP(H = c) = 0.1", "invalid", 2, "one of: a, b"),
        ("H = {a, b}; G = {a, c}\nP(a) = 0.1", "invalid", 2, "H = a or G = a"),
        ("H = {a, b}\nP(E | H) = 0.1", "invalid", 2, "H = a"),
        ("P(A) = 0.1\nFind A.", "invalid", 2, "Find P(A)"),
        ("P(A) = 0.1\nFind E(X).", "invalid", 2, "no fact mentions E"),
        ("P(A) = 1e999999999", "limit", 1, "shorter"),
        ("P(A) = " + "(" * 500 + "1" + ")" * 500, "limit", 1, "nested"),
        ("P(" + "not " * 2000 + "A) = 1", "limit", 1, "nested"),
    ],
)
def test_bad_input_names_its_line_and_the_remedy(text, kind, line, advice):
    error = refusal(text)
    assert (error.kind, error.line) == (kind, line)
    assert advice in str(error)


def test_a_tower_of_powers_is_refused_before_it_is_computed():
    assert refusal("P(A) = 9^(9^(9^9))").kind == "limit"


def test_the_grammar_has_no_hidden_conflict(caplog):
    from lark import logger

    logger.setLevel("DEBUG")
    parser.__wrapped__(CORE.grammars, CORE.starts, debug=True)
    logger.setLevel("CRITICAL")
    assert "conflict" not in caplog.text.lower()


leaves = st.sampled_from(
    [Num("2"), Num("0.50"), Num("30%"), Num("7"), Sym("p"), Sym("q"), Sym("e"), Sym("theta"), Sym("rate")]
)
terms = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.builds(Neg, inner),
        st.builds(Add, st.tuples(inner, inner)),
        st.builds(Mul, st.tuples(inner, inner) | st.tuples(inner, inner, inner)),
        st.builds(Div, inner, leaves | st.builds(Mul, st.tuples(leaves, leaves)) | st.builds(Div, leaves, leaves)),
        st.builds(Pow, inner, st.just(Num("2"))),
    ),
    max_leaves=7,
)


@settings(max_examples=150)
@given(terms)
@example(Mul((Num("2"), Mul((Sym("rate"), Sym("theta"))))))
@example(Mul((Mul((Num("2"), Sym("rate"))), Sym("theta"))))
def test_printed_arithmetic_reads_back_with_the_same_value(term):
    printed = str(Relation(Prob(Atom("A")), term, "<="))
    assert (read_problem(printed)[0].facts[0].right.value() - term.value()).simplify() == 0


PIECES = [
    *"PAB()|=.,;'^-+*/{}$\\\"#:?%\n 0125p",
    "P(",
    "Find ",
    " and ",
    "not ",
    r"\frac",
    " are independent",
    "->",
    "1e",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_nonsense_raises_only_the_one_error(text):
    try:
        assert read_problem(f"P(A) = {text}")
    except SymbayesError as error:
        assert error.message


@pytest.mark.parametrize(
    ("asked", "exact"),
    [
        ("Find P(AnB).", "1/10"),
        ("Find P(AUB).", "4/5"),
        ("Find P(A'UB').", "9/10"),
        ("Find P(A'nB).", "3/10"),
        ("P(U | AB) = 0.5. Find P(AUB).", "1/20"),
        ("P(AnT) = 0.3. Find P(not AnT).", "7/10"),
        ("Find: P(A OR B) =", "4/5"),
        ("P(A or B) = ____", "4/5"),
    ],
)
def test_as_exam_papers_are_typed(asked, exact):
    assert str(symbayes.solve(f"P(A) = 0.5; P(B) = 0.4; P(A and B) = 0.1. {asked}").exact) == exact


def test_a_word_with_a_question_mark_is_no_symbol():
    with pytest.raises(symbayes.SymbayesError) as refusal:
        symbayes.solve("The cat is on a mat. Why?")
    assert refusal.value.kind == "unread"


def test_an_event_that_is_independent_of_itself_is_told_how_to_say_so():
    with pytest.raises(symbayes.SymbayesError, match="listed twice") as refusal:
        symbayes.solve("A and not A are independent. P(A) > 0. Find P(A).")
    advised = refusal.value.message.rpartition("write ")[2]
    assert symbayes.solve(f"{advised} P(A) > 0. Find P(A).").exact == 1
