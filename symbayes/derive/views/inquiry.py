"""Asks a solved problem further questions, assuming no more than its solution does."""

from collections.abc import Iterable
from dataclasses import replace

from symbayes.derive.engine import derive
from symbayes.errors import SymbayesError
from symbayes.kernel import check_derivation
from symbayes.model.events import Event, Not, any_of, negate
from symbayes.model.facts import Relation
from symbayes.model.questions import Find
from symbayes.model.space import Group, Logic
from symbayes.model.steps import Answer, Derivation, Step
from symbayes.model.terms import Prob, Term
from symbayes.model.values import filled


class NotApplicableError(Exception):
    """The view does not suit the question. The message says why, as a clause."""


class Inquiry:
    def __init__(self, derivation: Derivation) -> None:
        self.problem = derivation.problem
        self.assumed = tuple(dict.fromkeys(one for answer in derivation.answers for one in answer.assumed))
        self.facts = (*self.problem.all_facts, *(fact for one in self.assumed for fact in one.facts))
        self.logic = Logic(self.facts)
        self._answers: dict[Prob, Answer] = {}

    def cases(self, event: Event) -> tuple[Event, ...]:
        """The partition that the event is a case of, or else the event and its complement."""
        group = self.logic.axis(event)
        if isinstance(group, Group):
            return group.atoms if group.exhaustive else (*group.atoms, Not(any_of(*group.atoms)))
        return (event.event, event) if isinstance(event, Not) else (event, negate(event))

    def ask(self, probabilities: Iterable[Prob]) -> None:
        """Work these out together, which is quicker than one by one."""
        wanted = [probability for probability in dict.fromkeys(probabilities) if probability not in self._answers]
        if not wanted:
            return
        problem = replace(self.problem, questions=tuple(map(Find, wanted)))
        try:
            found = derive(problem, strict=not self.assumed)
            if not self._assumes_no_more(found):
                found = derive(replace(problem, assumptions=(*problem.assumptions, *self.assumed)), strict=True)
        except SymbayesError as error:
            raise NotApplicableError("the values that it needs are beyond the solver") from error
        check_derivation(found)
        self._answers.update(zip(wanted, found.answers, strict=True))

    def _assumes_no_more(self, found: Derivation) -> bool:
        return {one for answer in found.answers for one in answer.assumed} <= set(self.assumed)

    def result(self, probability: Prob) -> Relation | None:
        """The probability with its value, if the facts fix that."""
        self.ask([probability])
        answer = self._answers[probability]
        claim = answer.claim
        conclusions = claim.conclusions if claim and claim.status == "solved" else ()
        stated = answer.steps[0].premises if [step.rule for step in answer.steps] == ["given"] else ()
        results = (line for line in (*stated, *conclusions) if isinstance(line, Relation) and line.comparison == "=")
        return next((line for line in results if line.left == probability and line.right.is_closed), None)

    def value(self, probability: Prob) -> Term | None:
        """The result's number, with 40% as 0.4 like any number that is worked out."""
        result = self.result(probability)
        return None if result is None else filled(result.left, {result.left: result.right})

    def required(self, probability: Prob) -> Relation:
        result = self.result(probability)
        if result is None:
            raise NotApplicableError(f"it needs {probability.notation(self.problem.style)}, which has no one value")
        return result

    def steps(self, probabilities: Iterable[Prob]) -> tuple[Step, ...]:
        """What establishes their results, which have been asked for."""
        steps = (step for probability in probabilities for step in self._answers[probability].steps)
        return tuple(dict.fromkeys(step for step in steps if step.rule != "given"))
