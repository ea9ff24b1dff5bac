"""What is true in a problem: the facts and the solution's assumptions, asked once for a whole class."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from sympy import Expr

from symbayes.derive.engine import derive
from symbayes.derive.solver import Decision, Solver
from symbayes.errors import SymbayesError
from symbayes.mark.numbers import NoValueError, evaluate, sample
from symbayes.model.continuous import PointEstimate
from symbayes.model.events import And, Atom
from symbayes.model.facts import Exclusive, Fact, Independent, Relation
from symbayes.model.learning import BestLabel
from symbayes.model.node import Node
from symbayes.model.questions import AreIndependent, Find, Question
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Choice, Derivation
from symbayes.model.terms import ZERO, Prob, Quantity, Sym, Term, total
from symbayes.model.values import gives_value, stated_values
from symbayes.read.work.vocabulary import Vocabulary

_MOST_EVENTS_TO_TRY = 10
_MOST_REMEMBERED = 20_000
Asked = TypeVar("Asked")
Found = TypeVar("Found")


class Key:
    def __init__(self, derivation: Derivation, strict: bool = False) -> None:
        self.problem, self.answers, self._strict = derivation.problem, derivation.answers, strict
        self.assumed = tuple(dict.fromkeys(one for answer in self.answers for one in answer.assumed))
        self._granted = replace(self.problem, assumptions=(*self.problem.assumptions, *self.assumed))
        self.facts = self._granted.all_facts
        self.givens = {left: right for left, right in stated_values(self.facts).items() if isinstance(left, Term)}
        self.is_general = all(map(_is_general, (fact for fact in self.facts if not _is_other_value(fact))))
        """Whether the general solver knows all the facts. A family is much slower to ask."""
        results = (fact for answer in self.answers for step in answer.steps for fact in step.claim.conclusions)
        self.results = {left: right for left, right in stated_values(results).items() if isinstance(left, Quantity)}
        """The values that the solution works out."""
        for answer in self.answers:
            subject, exact = answer.question.subject, answer.claim.exact if answer.claim else None
            if isinstance(subject, Quantity) and exact is not None and subject not in self.results:
                with suppress(ValueError):
                    self.results[subject] = spell(exact)
            self.results = self._label_chances(answer) | self.results
        self.vocabulary = Vocabulary(self._granted, (atom for one in self.results for atom in one.find(Atom)))
        self._values: dict[Term, Expr | None] = {}
        self._decisions: dict[Fact, Decision] = {}
        self._answers: dict[Question, Answer | None] = {}

    def value(self, term: Term) -> Expr | None:
        """None if the facts do not fix it. ArithmeticError if it divides by zero."""
        try:
            return evaluate(term, self.lookup)
        except NoValueError:
            return None

    def lookup(self, term: Term) -> Expr | None:
        """The value of a quantity, or of a symbol that the facts fix."""
        return _remembered(self._values, term, self._find) if isinstance(term, Quantity | Sym) else None

    def decide(self, fact: Fact) -> Decision:
        return _remembered(self._decisions, fact, self._decide)

    def answer(self, question: Question) -> Answer | None:
        """The answer to a question that the problem did not ask."""
        return _remembered(self._answers, question, self._derive)

    @cached_property
    def given_values(self) -> dict[Expr, list[Term]]:
        """The givens, by the `sample` of their values."""
        found: dict[Expr, list[Term]] = {}
        for quantity, term in self.givens.items():
            found.setdefault(sample(term.value()), []).append(quantity)
        return found

    @cached_property
    def has_only_values(self) -> bool:
        """Whether the facts give only values and say which events can happen together."""
        return self.is_general and all(gives_value(f) for f in self.facts if isinstance(f, Relation | Independent))

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self.facts, self.problem.style)

    def _label_chances(self, answer: Answer) -> dict[Quantity, Term]:
        """The classifier's scores are P(label | data), which its steps never write as an equation."""
        subject, claim = answer.question.subject, answer.claim
        if not (isinstance(subject, BestLabel) and isinstance(claim, Choice)) or len(self.answers) > 1:
            return {}
        scores = {score.name: score.working[-1] for score in claim.scores}
        labels = {atom.name: atom for atom in self._granted.find(Atom) if atom.name in scores}
        conditions = {one.given for one in self.givens if isinstance(one, Prob) and one.event not in labels.values()}
        data = {subject.data} if subject.data else conditions
        if len(data) != 1 or None in data or total(scores.values()).value() != 1:
            return {}
        return {Prob(label, given): scores[name] for name, label in labels.items() for given in data}

    def _find(self, term: Term) -> Expr | None:
        if isinstance(term, Sym) and term.name not in self.vocabulary.symbols:
            return None
        estimates = [one for one in self.results if isinstance(one, PointEstimate) and Sym(one.name) == term]
        if len(estimates) == 1:
            return self.results[estimates[0]].value()  # students solve "derivative = 0" for the parameter itself
        known = self.givens.get(term) or (self.results.get(term) if isinstance(term, Quantity) else None)
        if known is not None and not (self.is_general and any(known.find(Sym))):
            return evaluate(known, self.lookup) if known.is_closed and term != known else known.value()
        if _is_general(term) and (self.is_general or len(self.vocabulary.atoms) <= _MOST_EVENTS_TO_TRY):
            # What follows from the facts that the general solver knows, follows from them all.
            value = self._solver.value(term)
            if self.is_general or (value is not None and not value.free_symbols):
                return value
        answer = self.answer(Find(term))
        return answer.claim.exact if answer and answer.claim and answer.status == "solved" else None

    def _derive(self, question: Question) -> Answer | None:
        try:
            return derive(replace(self._granted, questions=(question,)), self._strict).answers[0]
        except (SymbayesError, ArithmeticError, LookupError):
            return None

    def _decide(self, fact: Fact) -> Decision:
        if isinstance(fact, Relation):
            return self._solver.decide(fact)
        if isinstance(fact, Independent):
            answer = self._solver.answer(AreIndependent(fact))
            if isinstance(answer.claim, Choice):
                return "follows" if answer.claim.winners == ("yes",) else "refuted"
            return "does-not-follow" if answer.status == "undetermined" else "cannot-decide"
        if isinstance(fact, Exclusive):
            overlaps = total(Prob(And(pair)) for pair in itertools.combinations(fact.events, 2))
            return self._solver.decide(Relation(overlaps, ZERO))
        return "cannot-decide"


def _is_general(node: Node) -> bool:
    return not any(part.family for part in node.find(Node))


def _is_other_value(fact: Fact) -> bool:
    """Whether it gives the value of something that is no probability, such as a code length."""
    return isinstance(fact, Relation) and gives_value(fact) and not isinstance(fact.left, Prob | Sym)


def _remembered(memory: dict[Asked, Found], asked: Asked, find: Callable[[Asked], Found]) -> Found:
    if asked not in memory:
        if len(memory) > _MOST_REMEMBERED:
            memory.clear()
        memory[asked] = find(asked)
    return memory[asked]
