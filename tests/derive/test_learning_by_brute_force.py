"""Random problems about hypotheses, against Fractions and a joint distribution that is written out in full."""

import itertools
import json
from fractions import Fraction
from math import prod

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import symbayes

few = settings(max_examples=8)
chances = st.sampled_from([Fraction(n, 10) for n in (1, 2, 4, 5, 8)])
rows = st.lists(st.tuples(st.integers(1, 4), chances), min_size=2, max_size=4)


def answers(*lines):
    saved = json.loads(json.dumps(symbayes.solve("\n".join(lines)).to_dict()))
    assert symbayes.verify(saved)
    return saved["answers"]


def setting(rows, event="D"):
    """The priors, the likelihoods, and the lines that state them."""
    priors = {f"h{i}": Fraction(weight, sum(w for w, _ in rows)) for i, (weight, _) in enumerate(rows, 1)}
    likelihoods = {name: chance for name, (_, chance) in zip(priors, rows, strict=True)}
    lines = [f"P({h}) = {priors[h]}; P({event} | {h}) = {likelihoods[h]}" for h in priors]
    return priors, likelihoods, "\n".join([f"H = {{{', '.join(priors)}}}", *lines])


def best(scores):
    return sorted(name for name, score in scores.items() if score == max(scores.values()))


def scores_of(answer):
    return {name: Fraction(score) for name, score in answer["scores"].items()}


@few
@given(rows)
def test_map_ml_mdl_and_the_posterior(rows):
    priors, likelihoods, facts = setting(rows)
    joint = {h: priors[h] * likelihoods[h] for h in priors}
    by_map, by_ml, by_mdl, posterior = answers(facts, "Find h_MAP. Find h_ML. Find h_MDL. Find the posterior.")
    assert (by_map["choice"], scores_of(by_map)) == (best(joint), joint)
    assert (by_ml["choice"], scores_of(by_ml)) == (best(likelihoods), likelihoods)
    assert by_mdl["choice"] == best(joint)
    assert scores_of(posterior) == {h: joint[h] / sum(joint.values()) for h in joint}


@few
@given(st.lists(st.tuples(st.integers(0, 3), chances), min_size=2, max_size=4))
def test_mdl_with_stated_lengths(rows):
    lines = [f"L(h{i}) = {bits} bits; P(D | h{i}) = {chance}" for i, (bits, chance) in enumerate(rows)]
    (answer,) = answers(*lines, "Find the MDL hypothesis given D.")
    assert answer["choice"] == best({f"h{i}": chance / 2**bits for i, (bits, chance) in enumerate(rows)})


@few
@given(rows, st.data())
def test_classifiers(rows, data):
    priors, likelihoods, facts = setting(rows)
    votes = {h: data.draw(st.sampled_from(["a", "b", "c", None])) for h in priors}
    soft = {"a": Fraction(1, 2), "b": Fraction(1, 5), "c": Fraction(3, 10)}
    said = [f"{h}(x) = {v}" if v else f"P(a | {h}) = 0.5; P(b | {h}) = 0.2" for h, v in votes.items()]
    assume(any(votes.values()))
    joint = {
        v: sum(priors[h] * likelihoods[h] * (votes[h] == v if votes[h] else soft[v]) for h in priors) for v in soft
    }
    expected = {v: joint[v] / sum(joint.values()) for v in soft}
    optimal, gibbs = answers(facts, "V = {a, b, c}", *said, "Classify x. Find the Gibbs classification of x.")
    assert optimal["choice"] == best(expected)
    assert scores_of(optimal) == scores_of(gibbs) == expected


@few
@given(rows, st.lists(st.sampled_from("rw"), min_size=1, max_size=4))
def test_sequences(rows, seen):
    priors, red, facts = setting(rows, "r")
    worlds = {
        (h, draws): priors[h] * prod(red[h] if draw == "r" else 1 - red[h] for draw in draws)
        for h in priors
        for draws in itertools.product("rw", repeat=len(seen) + 1)
    }

    def probability(event, upto):
        fitting = {world: p for world, p in worlds.items() if list(world[1][:upto]) == seen[:upto]}
        return sum(p for world, p in fitting.items() if event(*world)) / sum(fitting.values())

    asked = "Find P(h1 | data). Find P(next w | data). Find the posterior after each observation."
    first, upcoming, running = answers(facts, "X = {r, w}", f"We observe {', '.join(seen)}.", asked)
    assert Fraction(first["exact"]) == probability(lambda h, _: h == "h1", len(seen))
    assert Fraction(upcoming["exact"]) == probability(lambda _, draws: draws[-1] == "w", len(seen))
    for upto, row in enumerate(running["posteriors"], 1):
        assert {h: Fraction(p) for h, p in row.items()} == {
            name: probability(lambda h, _, name=name: h == name, upto) for name in priors
        }


@few
@given(st.lists(chances, min_size=3, max_size=3), st.integers(1, 2))
def test_exactly_one_case_holds_and_names_the_winners(chance, power):
    facts = f"H = {{a, b, c}}; P(a) = p/2; P(b) = 1/2; P(D | a) = {chance[0]}; P(D | b) = {chance[1]} p^{power}"
    (answer,) = answers(facts, f"P(D | c) = {chance[2]}", "Find the MAP hypothesis.")
    crossings = [chance[2] / (chance[0] + chance[2]), chance[2] / (chance[1] + chance[2]), chance[0] / chance[1]]
    for p in [*(Fraction(n, 12) for n in range(1, 12)), *(p for p in crossings if p < 1)]:
        scores = {"a": chance[0] * p, "b": chance[1] * p**power, "c": chance[2] * (1 - p)}
        holding = [case for case in answer["cases"] if sympy.parse_expr(case["when"], {"p": sympy.Rational(p)})]
        assert [case["choice"] for case in holding] == [best(scores)]


@few
@given(st.integers(1, 9), chances)
def test_a_missing_likelihood_leaves_the_choice_open_only_if_it_could_matter(tenths, chance):
    prior = Fraction(tenths, 10)
    (answer,) = answers(f"H = {{a, b}}; P(a) = {prior}; P(D | a) = {chance}", "Find the MAP hypothesis given D.")
    expected = ("solved", ["a"]) if prior * chance > 1 - prior else ("undetermined", None)
    assert (answer["status"], answer.get("choice")) == expected
