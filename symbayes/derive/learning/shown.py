"""Values that have been found, with the steps that show them."""

from collections.abc import Iterable
from typing import NamedTuple

from symbayes.model.facts import Relation
from symbayes.model.lessons import EachOf
from symbayes.model.node import Node
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import Prob, Quantity, Term
from symbayes.model.values import stated_values


class Shown(NamedTuple):
    """The values that were found of some quantities, the steps to them, and the quantities that were not found."""

    results: tuple[Relation, ...] = ()
    steps: tuple[Step, ...] = ()
    missing: tuple[Quantity, ...] = ()

    @property
    def values(self) -> dict[Node, Term]:
        return stated_values(self.results)


def together(parts: Iterable[Shown]) -> Shown:
    parts = list(parts)
    return Shown(
        tuple(dict.fromkeys(result for part in parts for result in part.results)),
        tuple(dict.fromkeys(step for part in parts for step in part.steps)),
        tuple(dict.fromkeys(quantity for part in parts for quantity in part.missing)),
    )


def concluded(steps: tuple[Step, ...]) -> Shown:
    """What the last of the steps concludes."""
    return Shown(tuple(one for one in steps[-1].claim.conclusions if isinstance(one, Relation)), steps)


def result_of(step: Step) -> Relation:
    assert isinstance(step.claim, Equation)
    return step.claim.result


def _is_plain(step: Step) -> bool:
    """Whether it is one equation that rests on nothing but the probabilities in it."""
    if type(step.claim) is not Equation or step.conditions:
        return False
    cited = {premise.left if isinstance(premise, Relation) else premise for premise in step.premises}
    return cited == set(step.claim.lines[0].right.find(Prob))


def merged(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The same small rule for several hypotheses is one step, in the place of the last, if nothing before needs it."""
    for rule, plural in (("complement", "complements"), ("code-length", "code-length")):
        alike = [step for step in steps if step.rule == rule and _is_plain(step)]
        if len(alike) < 2:
            continue
        last = steps.index(alike[-1])
        cited = {premise for step in steps[: last + 1] for premise in step.premises}
        free = [step for step in alike if result_of(step) not in cited]
        if len(free) > 1:
            claim = EachOf(tuple(step.claim for step in free if isinstance(step.claim, Equation)))
            premises = tuple(dict.fromkeys(premise for step in free for premise in step.premises))
            gone = set(free)
            steps = (*(s for s in steps[:last] if s not in gone), Step(plural, claim, premises), *steps[last + 1 :])
    return steps
