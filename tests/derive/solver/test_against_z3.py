import contextlib
import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest
from sympy import Rational

from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.solver import Solver
from symbayes.errors import Span, SymbayesError
from symbayes.kernel import check_derivation
from symbayes.model.events import Atom
from symbayes.model.facts import Independent, Relation
from symbayes.model.node import Style
from symbayes.model.problem import Problem
from symbayes.model.questions import Find
from symbayes.model.spelling import spell
from symbayes.model.steps import Derivation
from symbayes.model.terms import Mul, Prob, Sym
from symbayes.model.verdicts import Bounds, Several
from symbayes.render import render
from tests.derive.solver.oracle import Generator, Oracle

TINY = Rational(1, 10**9)


def problem_of(seed, independent=False, symbol=False):
    rng = random.Random(seed)
    names = list("ABC"[: rng.choice((2, 2, 3)) if not independent else 2])
    generator = Generator(rng, names, independent)
    facts, asked = generator.facts(), generator.probability()
    if symbol:
        facts += dict.fromkeys(Relation(generator.probability(), Sym("p")) for _ in range(rng.randint(1, 2)))
        asked = Sym("p")
    lines = [replace(fact, span=Span(2 * number, 2 * number + 1)) for number, fact in enumerate(facts)]
    return generator, lines, asked, Solver(lines, Style(), "x\n" * len(lines))


def check_clash(names, facts, message):
    named = [
        facts[int(line.split()[1].rstrip(":")) - 1] for line in message.splitlines() if line.startswith("    line")
    ]
    assert not Oracle(names, named).allows()
    assert all(Oracle(names, fewer).allows() for fewer in itertools.combinations(facts, len(named) - 1))


def check_bounds(oracle, asked, bounds):
    for end, attained, beyond, inwards in (
        (bounds.low, bounds.low_attained, "<", TINY),
        (bounds.high, bounds.high_attained, ">", -TINY),
    ):
        assert not oracle.allows(Relation(asked, end, beyond))
        assert oracle.allows(Relation(asked, end)) == attained
        assert oracle.allows(Relation(asked, spell(end.value() + inwards), beyond))


def compare(seed, **kind):
    """Check one random problem against z3, and say what became of it."""
    generator, facts, asked, solver = problem_of(seed, **kind)
    oracle = Oracle(generator.names, facts)
    try:
        solver.check()
    except SymbayesError as error:
        assert error.kind == "inconsistent", error
        check_clash(generator.names, facts, error.message)
        return "inconsistent"
    assert oracle.allows()
    answer = solver.answer(Find(asked))
    derivation = Derivation(Problem(tuple(facts), (answer.question,)), (answer,))
    check_derivation(derivation)
    assert render(derivation, "latex")
    if answer.status == "undefined":
        assert not oracle.allows(where=[oracle.defined(asked)])
    elif answer.status == "solved" and answer.claim.exact.is_Rational:
        value = spell(answer.claim.exact)
        assert solver.value(asked) == answer.claim.exact
        assert oracle.allows(Relation(asked, value)) and not oracle.allows(Relation(asked, value, "!="))
    elif isinstance(answer.claim, Bounds) and all(e.value().is_Rational for e in (answer.claim.low, answer.claim.high)):
        assert solver.value(asked) in (None, asked.value(lambda _: None))
        check_bounds(oracle, asked, answer.claim)
    elif isinstance(answer.claim, Several) and all(value.value().is_Rational for value in answer.claim.values):
        assert all(oracle.allows(Relation(asked, value)) for value in answer.claim.values)
        assert not oracle.allows(*(Relation(asked, value, "!=") for value in answer.claim.values))
    return type(answer.claim).__name__ if answer.status == "undetermined" else answer.status


def compare_decisions(seed, **kind):
    generator, facts, _, solver = problem_of(seed, **kind)
    oracle = Oracle(generator.names, facts)
    if not oracle.allows():
        return
    for _ in range(4):
        prob = generator.probability()
        right = generator.rng.choice((spell(generator.value(prob)), Prob(generator.event())))
        claim = Relation(prob, right, generator.rng.choice(("=", "=", "=", "<", ">=", "!=")))
        decision = solver.decide(claim)
        can_fail = oracle.allows(where=[oracle.defined(claim), ~oracle.holds(claim)])
        if decision == "follows":
            assert oracle.allows(claim) and not can_fail
        elif decision == "refuted":
            assert not oracle.allows(claim)
        elif decision == "does-not-follow":
            assert can_fail
        else:
            assert kind or (prob.given and not right.is_closed), f"{claim} is linear, so it has to be decided"
        yield decision


def test_values_bounds_and_clashes_of_linear_facts():
    outcomes = Counter(compare(seed) for seed in range(50))
    assert "unsolved" not in outcomes and "Varies" not in outcomes
    assert min(outcomes[kind] for kind in ("solved", "Bounds", "inconsistent")) > 5


@pytest.mark.parametrize("kind", [{"independent": True}, {"symbol": True}])
def test_facts_that_are_not_linear(kind):
    outcomes = Counter()
    for seed in range(16):
        with contextlib.suppress(TimeoutError):
            outcomes[compare(seed, **kind)] += 1
    assert outcomes["solved"] > 2 and outcomes["inconsistent"] > 0 and outcomes["unsolved"] < 3


def test_decisions():
    decisions = Counter(decision for seed in range(30) for decision in compare_decisions(seed))
    assert min(decisions[kind] for kind in ("follows", "refuted", "does-not-follow")) > 10


def compare_inequalities(seed):
    """Random bounds on probabilities and on their products. Whether a clash is found, and whether there is one."""
    rng = random.Random(seed)
    generator = Generator(rng, ["A", "B"])

    def bound(left):
        return Relation(left, spell(Rational(rng.randint(0, 10), 10)), rng.choice(("<", "<=", ">", ">=")))

    probs = [generator.probability() for _ in range(3)]
    facts = [*map(bound, probs), bound(Mul(tuple(rng.sample(probs, 2))))]
    facts += [Independent((Atom("A"), Atom("B")))] * rng.randrange(2)
    clash = Knowledge(facts).clash()
    return "none" if clash is None else "rows" if clash.clashes else "ranges", not Oracle(["A", "B"], facts).allows()


def test_clashes_among_nonlinear_inequalities():
    outcomes = Counter()
    for seed in range(100):
        with contextlib.suppress(TimeoutError):
            outcomes[compare_inequalities(seed)] += 1
    assert outcomes["ranges", True] > 3
    assert outcomes["ranges", False] == outcomes["rows", False] == 0
