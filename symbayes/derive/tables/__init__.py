"""Answers questions about a table of examples."""

from dataclasses import replace

from symbayes.derive.engine import derive
from symbayes.derive.tables import checks
from symbayes.derive.tables.frequencies import from_frequencies
from symbayes.derive.tables.mdl import mdl_tree
from symbayes.derive.tables.naive_bayes import naive_bayes
from symbayes.model.problem import Problem
from symbayes.model.questions import Question
from symbayes.model.steps import Answer
from symbayes.model.tables import ApplyNaiveBayes, Examples
from symbayes.model.trees import FindMdlTree


def answers(problem: Problem, strict: bool) -> tuple[Answer, ...]:
    examples = checks.examples_of(problem)
    other_facts = checks.facts_apart_from_table(problem, examples)
    others = tuple(question for question in problem.questions if not checks.is_for_table(question, examples))
    if others and not other_facts:
        checks.known_names(problem, others[0], examples)
    if other_facts and not others:
        raise checks.stray_fact(problem, other_facts[0])
    apart = iter(derive(replace(problem, facts=other_facts, questions=others), strict).answers if others else ())
    first, *rest = (
        next(apart) if question in others else _answer(problem, question, examples, strict)
        for question in problem.questions
    )
    notes = tuple(note for column in examples.columns.values() for note in column.notes)
    if len(examples.target.values) == 1 and any(question.family == "tables" for question in problem.questions):
        advice = "If another column is the class, name it: The class is ..."
        notes += (f"The class, {examples.target.name}, has the same value in every row. {advice}",)
    if len(others) == len(problem.questions):
        notes = ("No question names a column, so the table is not used.",)
    return (replace(first, notes=(*first.notes, *notes)), *rest)


def _answer(problem: Problem, question: Question, examples: Examples, strict: bool) -> Answer:
    if isinstance(question, FindMdlTree):
        checks.learnable(examples)
        checks.filled_in(*examples.attributes)
        return mdl_tree(question, examples)
    checks.known_names(problem, question, examples)
    if isinstance(question, ApplyNaiveBayes):
        checks.classifiable(problem, question, examples)
        return naive_bayes(question, examples, problem, strict)
    return from_frequencies(question, examples, problem)
