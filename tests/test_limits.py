"""Each limit of docs/limits.md refuses, and input just inside it is answered."""

import contextlib

import pytest
import sympy

import symbayes
from symbayes import limits

HALF = "P(A) = 0.5\n"


def names(count):
    return ", ".join(f"A{number}" for number in range(count))


PAST_A_LIMIT = {
    "text": " " * (limits.PROBLEM_CHARACTERS + 1),
    "statements": HALF * (limits.STATEMENTS + 1),
    "one statement": "P(A) = 0" + "+0" * limits.STATEMENT_CHARACTERS,
    "event's name": f"P({'a' * 201}) = 1",
    "symbol's name": f"P(A) = p{'1' * 200}",
    "brackets": "P(A) = " + "\\frac{1}{1+" * 41 + "1" + "}" * 41,
    **{f"prefix {sign}": f"P({sign * 2000}A) = 1" for sign in ("no ", "non-", "\\sim ", "∼", "not no ")},
    **{f"postfix {sign}": f"P(A{sign * 2000}) = 1" for sign in ("ᶜ", "^\\complement", "^ c")},
    "negations between brackets": "P(" + ("not " * 30 + "(") * 30 + "A" + ")" * 31 + " = 1",
    "divisions between brackets": "P(A) = " + "(" * 30 + "1" + ("/1" * 30 + ")") * 30,
    "pairs": f"{names(2000)} are pairwise independent.",
    "edges": f"{names(100)} -> {names(100).replace('A', 'B')}",
    "digits": "P(A) = 0." + "1" * 1001,
    "result": "P(A) = 0.5^(10^9)",
    "symbol in an exponent": "P(A) = 2^(-10^9 n)",
    "degree": "P(A) = p^2001",
    "power of roots": "P(A) = (sqrt(2) - 1)^100000",
    "terms": "P(A) = (p + q + r)^500",
    "terms by stages": "P(A) = ((1 - p)^40 + q)^40",
    "factorial": "P(A) = 1/(9!)!",
    "binomial": "P(A) = C(p, 40000)",
    "a number in a fact": "P(A) = 0.3^40000",
    "terms of a product": "P(A) = " + "*".join(f"(1 - p{number})" for number in range(15)),
    "under a root": "P(A) = 1/sqrt(3^2001 + 2)",
    "a tower of powers": "P(A) = " + "p^(" * 6 + "p" + ")" * 6,
    "a tower of functions": "P(A) = " + "exp(-" * 6 + "1" + ")" * 6,
}
INSIDE = {
    "blank lines": ("\n;" * 50_000 + HALF + "Find P(A).", "1/2"),
    "negations": (HALF + f"Find P({'not ' * 90}A).", "1/2"),
    "brackets": ("P(A) = " + "\\frac{1}{1*" * 39 + "1" + "}" * 39 + "\nFind P(A).", "1"),
    "operators": (HALF + f"Find P({'(A and not (A or ' * 19}A{'))' * 19}).", "0"),
    "a high root": ("P(A) = 0.5^(1e-9); P(B | A) = 0; Find P(A and B).", "0"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(name):
    with pytest.raises(symbayes.SymbayesError) as refusal:
        symbayes.solve(PAST_A_LIMIT[name] + "\nFind P(A).")
    assert refusal.value.kind == "limit"


@pytest.mark.parametrize("name", INSIDE)
def test_input_inside_the_limits_is_answered(name):
    text, exact = INSIDE[name]
    solution = symbayes.solve(text)
    assert str(solution.exact) == exact
    assert symbayes.verify(solution.to_dict())


ONCE_SLOW = {
    "many symbols": (
        f"{names(12)} partition the sample space.\n"
        + "\n".join(f"P(A{i}) = p{i}; P(D | A{i}) = q{i}" for i in range(12))
        + "\nFind P(A0 | D).",
        "p0*q0/(" + " + ".join(f"p{i}*q{i}" for i in range(12)) + ")",
    ),
    "a steep exponent": ("P(A) = 0.5^(1000n); P(B | A) = 1/3; Find P(A and B).", "(1/2)**(1000*n)/3"),
    "nested powers": ("P(A) = (((1 - p)^6 + p)^6 + p)^6; Find P(not A).", "1 - (((1 - p)**6 + p)**6 + p)**6"),
    "a ninth root": ("P(A) = p; (1 - p)^9 = 0.1; Find p.", "1 - (1/10)**(1/9)"),
    "a sum of roots": ("P(A) = 1/(sqrt(2) + sqrt(3) + sqrt(5)); Find P(not A).", "1 - 1/(sqrt(2) + sqrt(3) + sqrt(5))"),
    "too small for a float": ("P(A) = 0.5^2000.5; P(B | A) = 1; P(B | not A) = 0; Find P(A | B).", "1"),
}


@pytest.mark.parametrize("name", ONCE_SLOW)
def test_small_input_with_hard_algebra_is_answered(name):
    text, exact = ONCE_SLOW[name]
    solution = symbayes.solve(text)
    point = {symbol: sympy.Rational(1, 7 + n) for n, symbol in enumerate(sorted(solution.exact.free_symbols, key=str))}
    assert abs((solution.exact / sympy.sympify(exact)).subs(point).evalf(30) - 1) < 1e-25
    assert symbayes.verify(solution.to_dict())


def test_an_unknown_that_is_out_of_reach_is_not_called_its_own_answer():
    events = [f"A{number}" for number in range(15)]
    text = f"{names(15)} are independent. {' = '.join(f'P({event})' for event in events)} = p."
    assert symbayes.solve(f"{text} P({' or '.join(events)}) = 0.9. Find p.").status == "unsolved"


def test_work_without_end_is_stopped(monkeypatch):
    def endless(*_):
        with contextlib.suppress(BaseException):  # as a garbage collection does
            while True:
                sum(range(1000))
        while True:
            with contextlib.suppress(Exception):
                sum(range(1000))

    monkeypatch.setenv("SYMBAYES_SECONDS", "0.1")
    with monkeypatch.context() as patch, pytest.raises(symbayes.SymbayesError, match="SYMBAYES_SECONDS") as refusal:
        patch.setattr("symbayes.api.derive", endless)
        symbayes.solve(HALF + "Find P(A).")
    assert refusal.value.kind == "limit"
    monkeypatch.setenv("SYMBAYES_SECONDS", "inf")
    assert symbayes.solve(HALF + "Find P(A).").solved


@pytest.mark.parametrize("typed", ["soon", "0", "-1", "nan"])
def test_the_time_limit_has_to_be_a_number_of_seconds(monkeypatch, typed):
    monkeypatch.setenv("SYMBAYES_SECONDS", typed)
    with pytest.raises(symbayes.SymbayesError, match="such as 600"):
        symbayes.solve(HALF + "Find P(A).")


def nested(wrap, depth, core):
    for _ in range(depth):
        core = wrap(core)
    return core


@pytest.mark.parametrize("depth", [120, 155, 5000])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda part: {"kind": "and", "events": [part]},
        lambda part: {"kind": "not", "event": part},
        lambda part: {"kind": [part]},
        lambda part: [part],
    ],
)
def test_a_saved_solution_of_any_depth_gets_a_verdict(wrap, depth):
    saved = symbayes.solve(HALF + "Find P(A).").to_dict()
    probability = saved["problem"]["facts"][0]["left"]
    probability["event"] = nested(wrap, depth, probability["event"])
    assert symbayes.verify(saved) is False
