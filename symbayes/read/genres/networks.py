"""English that states variables' values outright: "If the pump is on, then the valve is open with probability 0.9"."""

import re

from symbayes.model.problem import Problem
from symbayes.read.passage import Passage

_CONDITION = re.compile(r"\b(?:if|when|whenever|given|assuming|provided)\b|\|", re.IGNORECASE)
_VALUES = re.compile(
    r"\b(?:true|false|with (?:an? |the )?(?:probability|chance))\b|\b(?:of the time|depends? on)\b", re.I
)


def read_prose(passage: Passage) -> tuple[Problem, ...] | None:
    loaded = any(fact.kind == "network" for fact in passage.notation.facts)
    if not loaded and not all(cue.search(passage.source) for cue in (_VALUES, _CONDITION)):
        return None
    from symbayes.read.variables import read_variables

    problem = read_variables(passage)
    return None if problem is None else (problem,)
