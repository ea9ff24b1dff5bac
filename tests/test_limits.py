"""Each limit of docs/limits.md refuses, and input just inside it is answered."""

import pytest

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
