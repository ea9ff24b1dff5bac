"""Puts the steps of a derivation in order."""

from collections.abc import Callable, Iterator

from symbayes.model.facts import Fact
from symbayes.model.steps import Step


def after_its_proofs(last: Step, proof_of: Callable[[Fact], Step | None]) -> Iterator[Step]:
    """Each step after those that prove its premises. A chain of them may be too long for recursion."""
    done, path = {id(last)}, [(last, iter(last.premises))]
    while path:
        step, premises = path[-1]
        proofs = filter(None, map(proof_of, premises))
        if proof := next((proof for proof in proofs if id(proof) not in done), None):
            done.add(id(proof))
            path.append((proof, iter(proof.premises)))
        else:
            path.pop()
            yield step
