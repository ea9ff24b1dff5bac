"""Every sample's steps are accepted, and every single alteration of them is rejected unless it leaves them true."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache

import pytest

from symbayes.kernel import check_derivation, ledger
from symbayes.plugins import modules_of
from tests.kernel.altering import Alteration, alterations
from tests.kernel.samples import HERE, SAMPLES, derivation_of, places_in

STEPS = [(sample, rule) for sample, rules in SAMPLES.items() for rule in rules]
STILL_TRUE = [
    (rules.split(), places.split(), changes.split(", "))
    for line in (HERE / "still_true.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
    for rules, places, changes in [line.split(" | ")]
]


@cache
def may_be_true(*alteration: str) -> bool:
    return any(
        all(
            any(fnmatchcase(word, pattern) for pattern in patterns)
            for word, patterns in zip(alteration, line, strict=True)
        )
        for line in STILL_TRUE
    )


@cache
def rules_that_claim(kind: type) -> list[str]:
    return list(dict.fromkeys(rule for sample, rule in STEPS if type(places_in(sample)[rule].step.claim) is kind))


def falsifications(sample: str, rule: str) -> Iterator[Alteration]:
    step = places_in(sample)[rule].step
    others = (other for other in rules_that_claim(type(step.claim)) if other != rule)
    renamings = (Alteration("rule", f"to {other}", replace(step, rule=other)) for other in others)
    return (one for one in (*alterations(step), *renamings) if not may_be_true(rule, one.place, one.change))


def test_every_rule_has_a_sample():
    modules_of("symbayes.kernel")
    assert {rule for _, rule in STEPS} == ledger._RULES.keys()


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_genuine_derivation_is_accepted(sample):
    derivation = derivation_of(sample)
    check_derivation(derivation)
    assert set(SAMPLES[sample]) <= places_in(sample).keys()


@pytest.mark.parametrize(("sample", "rule"), STEPS)
def test_an_altered_step_is_rejected(sample, rule):
    place = places_in(sample)[rule]
    assert place.objection(place.step) is None
    assert [one[:2] for one in falsifications(sample, rule) if place.objection(one.step) is None] == []
