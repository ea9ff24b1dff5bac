"""Probabilities as relative frequencies in the table."""

import itertools
from collections.abc import Iterator

from symbayes.derive.solver import Solver
from symbayes.model.events import all_of
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.questions import AreIndependent, Find, Question
from symbayes.model.space import Logic
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Equation, Step
from symbayes.model.tables import Examples, NoRows, RowCount
from symbayes.model.terms import Div, Prob, integer


def from_frequencies(question: Question, examples: Examples, problem: Problem) -> Answer:
    """Counts each probability that the question needs. The general solver does any arithmetic with them."""
    if not isinstance(question, Find | AreIndependent) or any(node.family for node in question.find(Node)):
        note = "Of a table, ask for a probability, an independence, a naive Bayes class or the MDL decision tree."
        return Answer(question, "unsolved", notes=(note,))
    asked = dict.fromkeys(_needed(question, examples))
    for probability in asked:
        if probability.given is not None and not examples.count(probability.given):
            if isinstance(question, Find):
                return Answer.of(question, (Step("no-rows", NoRows(probability.given)),))
            return Answer(question, "unsolved", notes=(f"No row of the table has {probability.given}.",))
    counted = tuple(_counted(probability, examples) for probability in asked)
    if isinstance(question, Find) and isinstance(question.term, Prob):
        return Answer.of(question, counted)
    return Solver(tuple(examples.columns.values()), problem.style, problem.source, counted).answer(question)


def _needed(question: Question, examples: Examples) -> Iterator[Prob]:
    if not isinstance(question, AreIndependent):
        yield from question.subject.find(Prob)
        return
    for case in Logic(examples.columns.values()).independences(question.independence):
        for size in range(1, len(case.events) + 1):
            yield from (Prob(all_of(*events), case.given) for events in itertools.combinations(case.events, size))


def _counted(probability: Prob, examples: Examples) -> Step:
    both = all_of(probability.event, probability.given)
    counts = Div(integer(examples.count(both)), integer(examples.count(probability.given)))
    formula = Div(RowCount(both), RowCount(probability.given))
    return Step("frequency", Equation.chain(probability, formula, counts, spell(counts.value())))
