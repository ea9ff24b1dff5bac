"""Genuine derivations, and the ledger as it stands before each of their steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from symbayes.api import checked_derivation
from symbayes.derive.views.methods import by_method
from symbayes.errors import SymbayesError
from symbayes.kernel import Ledger, RejectedError
from symbayes.model.facts import Relation
from symbayes.model.problem import Problem
from symbayes.model.steps import Derivation, Step
from symbayes.model.unknowns import ByCases, Roots
from symbayes.read.tables import read_table

HERE = Path(__file__).parent
CHAIN = "P(X0) = 0.3; " + "; ".join(
    f"X{i} -> X{i + 1}; P(X{i + 1} | X{i}) = 0.{9 - i % 3}; P(X{i + 1} | not X{i}) = 0.{1 + i % 4}" for i in range(10)
)
"""A network that is too large to be written out in full."""


def _samples() -> Iterator[tuple[str, tuple[str, ...]]]:
    for line in (HERE / "samples.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            words, text = line.split(": ", 1)
            flags = [word for word in words.split() if word.startswith("--")]
            yield " ".join([*flags, text]), tuple(word for word in words.split() if word not in flags)


SAMPLES = dict(_samples())
"""Each problem, with its flags in front, and the rules that it is a sample of."""


@cache
def derivation_of(sample: str) -> Derivation:
    flags = [word for word in sample.split() if word.startswith("--")]
    text = sample.split(" ", len(flags))[-1].replace("CHAIN", CHAIN).replace("; ", "\n")
    table = read_table(HERE / "nursery.csv") if "--data" in flags else Problem()
    derivation = checked_derivation(text, "--strict" in flags, table)
    method = next((flag[2:] for flag in flags if flag in ("--odds", "--table")), None)
    return by_method(derivation, method) if method else derivation


@dataclass
class Place:
    """A genuine step, with what was established when it was taken."""

    step: Step
    before: Ledger

    def objection(self, step: Step) -> str | None:
        """Why another step is rejected in this one's place, even though its premises are granted."""
        ledger = self.before
        established, claims = ledger.established, ledger.claims
        ledger.established, ledger.claims = dict.fromkeys(step.premises) | established, list(claims)
        try:
            ledger.accept(step)
        except (RejectedError, SymbayesError) as error:
            return str(error)
        finally:
            ledger.established, ledger.claims = established, claims
        return None


@cache
def places_in(sample: str) -> dict[str, Place]:
    """The last use of each rule."""
    derivation, places = derivation_of(sample), {}
    for answer in derivation.answers:
        assumed = (fact for assumption in answer.assumed for fact in assumption.facts)
        places |= dict(_places(Ledger((*derivation.problem.all_facts, *assumed)), answer.steps))
    return places


def _places(ledger: Ledger, steps: tuple[Step, ...]) -> Iterator[tuple[str, Place]]:
    for step in steps:
        claim = step.claim
        for case in claim.rejected if isinstance(claim, Roots) else claim.cases if isinstance(claim, ByCases) else ():
            yield from _places(ledger.supposing(Relation(claim.unknown, case.value)), case.steps)
        before = Ledger(ledger.facts)
        before.established, before.claims = dict(ledger.established), list(ledger.claims)
        yield step.rule, Place(step, before)
        ledger.accept(step)
