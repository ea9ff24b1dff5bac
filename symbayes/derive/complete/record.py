"""Which step proved each result."""

from __future__ import annotations

from collections.abc import Iterable

from symbayes.derive.ordering import after_its_proofs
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

        def proof_of(fact: Fact) -> Step | None:
            return None if beyond and beyond.proof_of(fact) else self.proof_of(fact)

        return tuple(after_its_proofs(last, proof_of))


def conditions_of(steps: Iterable[Step]) -> tuple[Relation, ...]:
    return tuple(dict.fromkeys(condition for step in steps for condition in step.conditions))
