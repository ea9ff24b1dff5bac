"""Hands a problem to the family that can answer it."""

from importlib import import_module

from symbayes.errors import SymbayesError
from symbayes.model.facts import Variable
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.steps import Answer, Derivation

# Modules of this package, each with `answers(problem, strict)`. The first that a node of the problem names is used.
_FAMILIES = ("tables", "continuous", "learning", "experiments", "networks")
_FEWEST_NETWORK_FACTS = 5  # three variables in a chain; for two, being a network says nothing
_MANY_FACTS = 12


def derive(problem: Problem, strict: bool = False) -> Derivation:
    """An answer to every question. It is not yet checked."""
    named = _families_named(problem)
    family = next((family for family in _FAMILIES if family in named), "general")
    if family == "general" and not strict and len(problem.facts) >= _FEWEST_NETWORK_FACTS:
        return Derivation(problem, _perhaps_a_network(problem))
    return Derivation(problem, _answers(family, problem, strict))


def _families_named(problem: Problem) -> set[str]:
    """A network's own statements are large and hold no other family's, so they are not searched."""
    parts = (*problem.all_facts, *problem.questions, *problem.meanings)
    statements = [part for part in parts if not isinstance(part, Variable)]
    searched = (part for part in statements if part.family != "networks")
    return {part.family for part in parts} | {node.family for part in searched for node in part.find(Node)}


def _answers(family: str, problem: Problem, strict: bool) -> tuple[Answer, ...]:
    found: tuple[Answer, ...] = import_module(f"symbayes.derive.{family}").answers(problem, strict)
    return found


def _perhaps_a_network(problem: Problem) -> tuple[Answer, ...]:
    """A small problem is taken for a network only once that is seen to be needed; a large one is looked at first."""
    if len(problem.facts) > _MANY_FACTS:
        return _as_a_network(problem, solver_tried=False) or _answers("general", problem, strict=False)
    try:
        plain = _answers("general", problem, strict=False)
    except SymbayesError:
        if assuming := _as_a_network(problem, solver_tried=True):
            return assuming
        raise
    if _settled(plain) == len(plain):
        return plain
    assuming = _as_a_network(problem, solver_tried=True)
    return assuming if _settled(assuming) > _settled(plain) else plain


def _as_a_network(problem: Problem, solver_tried: bool) -> tuple[Answer, ...]:
    from symbayes.derive.networks import implied

    return implied.answers(problem, solver_tried)


def _settled(answers: tuple[Answer, ...]) -> int:
    return sum(answer.status in ("solved", "undefined") for answer in answers)
