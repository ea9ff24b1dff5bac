"""Walks a derivation, keeping account of what has been established."""

from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import TypeVar

from symbayes.model.facts import Fact
from symbayes.model.problem import Problem
from symbayes.model.space import Logic
from symbayes.model.steps import Answer, Claim, Derivation, Step
from symbayes.model.terms import Sym
from symbayes.plugins import modules_of

Shape = TypeVar("Shape")


class RejectedError(Exception):
    """A step that does not follow."""


class Ledger:
    """What is established at one point of a derivation."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)
        self.established = set(self.facts)
        self.claims: list[Claim] = []

    @cached_property
    def logic(self) -> Logic:
        return Logic(self.facts)

    def accept(self, step: Step) -> None:
        require(self.established.issuperset(step.premises), "a premise is neither a fact nor an earlier result")
        try:
            _checker(step.rule)(step, self)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise RejectedError(f"it is malformed ({type(error).__name__})") from error
        self.established.update(step.claim.conclusions)
        self.claims.append(step.claim)


Checker = Callable[[Step, Ledger], None]
_RULES: dict[str, Checker] = {}


def rule(name: str) -> Callable[[Checker], Checker]:
    def register(checker: Checker) -> Checker:
        if _RULES.setdefault(name, checker) is not checker:
            raise TypeError(f"two rules are called {name}")
        return checker

    return register


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RejectedError(otherwise)


def shaped(item: object, shape: type[Shape]) -> Shape:
    """The item, which has to be of this type."""
    if not isinstance(item, shape):
        raise RejectedError(f"a {shape.__name__.lower()} is expected")
    return item


def check_steps(facts: Iterable[Fact], steps: Iterable[Step]) -> Ledger:
    ledger = Ledger(facts)
    for number, step in enumerate(steps, 1):
        try:
            ledger.accept(step)
        except RejectedError as error:
            raise RejectedError(f"step {number} ({step.rule}): {error}") from error
    return ledger


def check_derivation(derivation: Derivation) -> None:
    """Raise RejectedError unless every question of the problem has an answer that follows from its facts."""
    problem = derivation.problem
    asked = tuple(answer.question for answer in derivation.answers)
    require(asked and asked == problem.questions, "the answers are not to the problem's questions")
    for answer in derivation.answers:
        assumed = (fact for assumption in answer.assumed for fact in assumption.facts)
        check_steps((*problem.all_facts, *assumed), answer.steps)
        _check_conclusion(answer, problem)


def _check_conclusion(answer: Answer, problem: Problem) -> None:
    if answer.status in ("unsolved", "unread"):
        return
    require(answer.steps, "an answer has no derivation")
    claim = answer.steps[-1].claim
    require(claim.answers(answer.question.subject), "the last step does not answer the question")
    require(claim.status == answer.status, "the status is not what the last step shows")
    if claim.exact is not None and claim.exact.free_symbols:
        parameters = {symbol.value() for symbol in problem.find(Sym)}
        require(claim.exact.free_symbols <= parameters, "the answer is in a symbol that the problem does not have")


def _checker(name: str) -> Checker:
    if name not in _RULES:
        import_module("symbayes.kernel.laws")
    if name not in _RULES:
        modules_of("symbayes.kernel")
    require(name in _RULES, "there is no such rule")
    return _RULES[name]
