"""Walks a derivation, keeping account of what has been established."""

from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import TypeVar, cast

from sympy.polys.polyerrors import BasePolynomialError

from symbayes.model.facts import Fact, Relation
from symbayes.model.problem import Problem
from symbayes.model.reals import SIGNS, sign, vanishes
from symbayes.model.space import Logic
from symbayes.model.steps import Answer, Claim, Derivation, Step
from symbayes.model.terms import Sym
from symbayes.model.unknowns import Naming
from symbayes.plugins import modules_of

Shape = TypeVar("Shape")


class RejectedError(Exception):
    """A step that does not follow."""


class Ledger:
    """What is established at one point of a derivation."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)
        self.established: dict[Fact, Step | None] = dict.fromkeys(self.facts)
        """With the step that first showed each, or None if it is given."""
        self.claims: list[Claim] = []

    @cached_property
    def logic(self) -> Logic:
        return Logic(self.facts)

    def accept(self, step: Step) -> None:
        require(self.established.keys() >= set(step.premises), "a premise is neither a fact nor an earlier result")
        try:
            require(not any(map(_is_false, step.conditions)), "a condition never holds")
            _checker(step.rule)(step, self)
            for conclusion in step.claim.conclusions:
                self.established.setdefault(conclusion, step)
        except (ArithmeticError, BasePolynomialError, LookupError, TypeError, ValueError) as error:
            raise RejectedError(f"it is malformed ({type(error).__name__})") from error
        self.claims.append(step.claim)

    def accept_all(self, steps: Iterable[Step]) -> "Ledger":
        for number, step in enumerate(steps, 1):
            try:
                self.accept(step)
            except RejectedError as error:
                raise RejectedError(f"step {number} ({step.rule}): {error}") from error
        return self

    def supposing(self, supposition: Fact) -> "Ledger":
        """A ledger for one case of an argument. Nothing that is shown in it gets back into this one."""
        case = Ledger(self.facts)
        case.established = {supposition: None, **self.established}
        return case


def _is_false(condition: Relation) -> bool:
    """Whatever the symbols and the probabilities are."""
    if not (condition.left.is_closed and condition.right.is_closed):
        return False
    gap = condition.left.value() - condition.right.value()
    return (gap.is_number or vanishes(gap)) and sign(gap) not in SIGNS[condition.comparison]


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
        raise RejectedError(f"a part is not of the kind {shape.__name__}")
    return item


def claimed(step: Step, kind: type[Shape]) -> Shape:
    """The claim, which has to be of this very type: a subtype may assert more than the rule checks."""
    require(type(step.claim) is kind, f"the claim is not of the kind {kind.__name__}")
    return cast(Shape, step.claim)


def check_steps(facts: Iterable[Fact], steps: Iterable[Step]) -> Ledger:
    return Ledger(facts).accept_all(steps)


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
    if asked := set(answer.question.find(Sym)):
        require(asked.isdisjoint(one.symbol for one in answer.find(Naming)), "a step names a symbol of the question")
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
