"""Urns, dice, coins, cards and repeated trials.

A question about the draws alone is counted. Any other goes to the general solver, with what can be counted as lemmas.
"""

from collections.abc import Iterator
from dataclasses import replace

from symbayes.derive import general
from symbayes.derive.experiments.explaining import Explainer, Proofs, steps_for
from symbayes.derive.experiments.stages import Known
from symbayes.derive.solver import Solver
from symbayes.derive.textbook.writing import Writer
from symbayes.model.events import And, Atom, Event, Not, Or, all_of, atoms, conjuncts, negate
from symbayes.model.experiments import Collection, Drawing, EventName, Placing
from symbayes.model.facts import Relation, Statement
from symbayes.model.problem import Problem
from symbayes.model.procedure import Procedure, located
from symbayes.model.questions import Find, Question
from symbayes.model.space import Logic
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Prob

_MOST_EVENTS_TO_CROSS = 6


def answers(problem: Problem, strict: bool) -> tuple[Answer, ...]:
    counts = _Counts(problem)
    direct = {question: steps for question in problem.questions if (steps := counts.derivation(question))}
    others = [question for question in problem.questions if question not in direct]
    if not others and not counts.other_facts:
        return tuple(Answer.of(question, direct[question]) for question in problem.questions)

    def answer(solver: Solver, question: Question) -> Answer:
        return Answer.of(question, direct[question]) if question in direct else solver.answer(question)

    if len(counts.events_in(None)) < 2:
        found = general.answers(problem, strict, counts.lemmas(others, crossed=False), answer)
        if all(one.status == "solved" for one in found):
            return found
    found = general.answers(problem, strict, counts.lemmas(others, crossed=True), answer)
    return tuple(counts.with_what_is_missing(one) if one.status == "unsolved" else one for one in found)


class _Counts:
    def __init__(self, problem: Problem) -> None:
        facts = problem.all_facts
        self._source, self._procedure = problem.source, Procedure(facts, problem.source)
        self._writer = Writer(facts, problem.style.decimals)
        self._proofs: Proofs = {}
        self.other_facts = [fact for fact in facts if not isinstance(fact, Collection | Drawing | Placing | EventName)]
        cases = self._procedure.outside_cases(Logic(facts)).items()
        before = Solver(self.other_facts, problem.style)
        self._cases = [Known(case, truths) for case, truths in cases if case and before.value(Prob(case)) != 0]
        self._without_priors = [Prob(case) for case, _ in cases if case and before.value(Prob(case)) is None]

    def with_what_is_missing(self, answer: Answer) -> Answer:
        """An answer that is left open, with a note on which facts would close it."""
        staged = {atom for case in self._cases if case.event for atom in atoms(case.event)}
        loose = [
            atom for atom in answer.question.find(Atom) if atom not in staged and not self._procedure.decides(atom)
        ]
        drawn = self.events_in(answer.question) or self.events_in(None)
        notes = []
        if self._without_priors:
            missing = ", ".join(map(str, self._without_priors))
            notes.append(f"What is drawn depends on chances that are not given: {missing}. State them.")
        if loose and drawn:
            example = Prob(loose[0], drawn[0])
            notes.append(f"The facts do not say how {loose[0]} is related to the draws. State, for example, {example}.")
        return replace(answer, notes=tuple(notes)) if notes else answer

    def derivation(self, question: Question) -> tuple[Step, ...]:
        """The steps for a probability that the draws alone decide, if the question is one."""
        if not (isinstance(question, Find) and isinstance(question.term, Prob)):
            return ()
        with located(question, self._source):
            result = self._counted(question.term)
        # Other facts may fix a symbol.
        is_final = result is not None and not (self.other_facts and result.right.value().free_symbols)
        return steps_for([result], self._proofs) if result and is_final else ()

    def events_in(self, question: Question | None) -> list[Event]:
        """The largest events about the draws alone that the question, or any other fact, speaks of."""
        statements: list[Statement] = [*self.other_facts, *([question] if question else [])]
        events = (part for statement in statements for event in _outermost(statement) for part in self._drawn(event))
        return list(dict.fromkeys(event.event if isinstance(event, Not) else event for event in events))

    def lemmas(self, questions: list[Question], crossed: bool) -> tuple[Step, ...]:
        """With `crossed`, they fix the whole joint distribution of the events, so that no clash or answer is missed."""
        results: list[Relation] = []
        statements: list[Statement] = [*self.other_facts, *questions]
        for statement in statements:
            with located(statement, self._source):
                events = self.events_in(statement if isinstance(statement, Question) else None)
                results += [r for event in (*events, *self._joints(statement)) for r in self._in_each_case(event)]
                results += [result for prob in statement.find(Prob) if (result := self._counted(prob))]
                if crossed and 1 < len(events) <= _MOST_EVENTS_TO_CROSS:
                    results += self._crossed((), events)
        return steps_for(results, self._proofs)

    def _explainer(self, asked: Prob) -> Explainer:
        return Explainer(self._procedure, asked, self._writer, self._proofs)

    def _counted(self, asked: Prob) -> Relation | None:
        whole = all_of(asked.event, asked.given)
        if not self._procedure.decides(whole):
            return None
        explainer = self._explainer(asked)
        if explainer.stages.depends_on_outside(self._procedure.formula(whole)):
            return None
        if asked.given is None:
            return explainer.probability(asked.event, Known())
        return explainer.conditional(asked.event, asked.given)

    def _in_each_case(self, event: Event) -> list[Relation]:
        overall = self._counted(Prob(event))
        explainer = self._explainer(Prob(event))
        return [*([overall] if overall else []), *(explainer.probability(event, case) for case in self._cases)]

    def _crossed(self, chosen: tuple[Event, ...], events: list[Event]) -> Iterator[Relation]:
        results = self._in_each_case(all_of(*chosen)) if chosen else []
        if chosen and (not events or all(result.right.value() == 0 for result in results)):
            yield from results
            return
        for side in (events[0], negate(events[0])):
            yield from self._crossed((*chosen, side), events[1:])

    def _drawn(self, event: Event) -> list[Event]:
        if self._procedure.decides(event):
            return [event]
        parts = (event.event,) if isinstance(event, Not) else event.events if isinstance(event, And | Or) else ()
        return [drawn for part in parts for drawn in self._drawn(part)]

    def _joints(self, statement: Statement) -> Iterator[Event]:
        """What a probability's event and condition say together about the draws."""
        for prob in statement.find(Prob):
            for event in (prob.event, prob.given, all_of(prob.event, prob.given)):
                if parts := [part for part in conjuncts(event) if self._procedure.decides(part)]:
                    yield all_of(*parts)


def _outermost(statement: Statement) -> list[Event]:
    events: list[Event] = []

    def note(node: object) -> Event | None:
        if not isinstance(node, Event):
            return None
        events.append(node)
        return node

    statement.rewrite(note)
    return events
