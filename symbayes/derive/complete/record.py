"""Which step proved each result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbayes.model.facts import Fact, Relation
from symbayes.model.steps import Step


class Record:
    def __init__(self, facts: Iterable[Fact], steps: Iterable[Step] = ()) -> None:
        self._given = set(facts)
        self._proofs: dict[Fact, Step] = {}
        self.add(*steps)

    def extended(self, *facts: Fact) -> Record:
        """A copy in which these are given too."""
        twin = Record([*self._given, *facts])
        twin._proofs = {fact: step for fact, step in self._proofs.items() if fact not in facts}
        return twin

    @property
    def steps(self) -> list[Step]:
        return list({id(step): step for step in self._proofs.values()}.values())

    def proof_of(self, fact: Fact) -> Step | None:
        return self._proofs.get(fact)

    def add(self, *steps: Step) -> None:
        for step in steps:
            for conclusion in step.claim.conclusions:
                if conclusion not in self._given and conclusion not in step.premises:
                    self._proofs.setdefault(conclusion, step)

    def derivation(self, last: Step, beyond: Record | None = None) -> tuple[Step, ...]:
        """The step, after all that it rests on, except for what is proved in `beyond`."""
        done: set[int] = set()

        def visit(step: Step) -> Iterator[Step]:
            done.add(id(step))
            for premise in step.premises:
                proof = self._proofs.get(premise)
                if proof and id(proof) not in done and not (beyond and beyond.proof_of(premise)):
                    yield from visit(proof)
            yield step

        return tuple(visit(last))


def conditions_of(steps: Iterable[Step]) -> tuple[Relation, ...]:
    return tuple(dict.fromkeys(condition for step in steps for condition in step.conditions))
