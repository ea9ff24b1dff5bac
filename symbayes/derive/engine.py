"""Hands a problem to the family that can answer it."""

from importlib import import_module

from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.steps import Derivation

# Modules of this package, each with `answers(problem, strict)`. The first that a node of the problem names is used.
_FAMILIES = ("tables", "continuous", "learning", "experiments", "networks")


def derive(problem: Problem, strict: bool = False) -> Derivation:
    """An answer to every question. It is not yet checked."""
    named = {node.family for node in problem.find(Node)}
    family = next((family for family in _FAMILIES if family in named), "general")
    return Derivation(problem, import_module(f"symbayes.derive.{family}").answers(problem, strict))
