"""Bayesian networks: exact variable elimination, independence, and the most probable explanation."""

from dataclasses import replace
from itertools import filterfalse

from symbayes.derive.networks import implied
from symbayes.derive.networks.answering import full_answers
from symbayes.derive.networks.further import check_partial_tables
from symbayes.derive.networks.independence import open_path, separation
from symbayes.errors import SymbayesError
from symbayes.model.facts import Edge, Fact, Variable
from symbayes.model.graph import Structure
from symbayes.model.networks import IsNetwork, Network
from symbayes.model.problem import Problem
from symbayes.model.questions import AreIndependent, Question
from symbayes.model.steps import Answer
from symbayes.model.tabulation import IncompleteError, Tabulation

_NEEDS_A_NETWORK = (
    "The most probable values are found in a Bayesian network. Give its edges (A -> B) and a full table for each "
    "variable."
)


def answers(problem: Problem, strict: bool) -> tuple[Answer, ...]:
    if strict:
        _refuse_rescaled_rows(problem)
    if not any(map(_is_structure, reversed(problem.all_facts))):
        found = () if strict else implied.answers(problem, solver_tried=True, fewest_variables=1)
        return found or tuple(_without_a_network(problem, question, strict) for question in problem.questions)
    try:
        return full_answers(problem)
    except IncompleteError:
        if not strict and (found := implied.answers(problem, solver_tried=True, fewest_variables=1)):
            return found
        return tuple(_from_a_part(problem, question) for question in problem.questions)


def _is_structure(fact: Fact) -> bool:
    return isinstance(fact, Edge | IsNetwork | Network)


def _without_a_network(problem: Problem, question: Question, strict: bool) -> Answer:
    from symbayes.derive import general

    if question.family:
        return Answer(question, "unsolved", notes=(_NEEDS_A_NETWORK,))
    return general.answers(replace(problem, questions=(question,)), strict)[0]


def _from_a_part(problem: Problem, question: Question) -> Answer:
    """Where the tables are not full, the edges alone or the numbers alone may still settle a question."""
    from symbayes.derive.general import with_consistency_noted

    try:
        return full_answers(replace(problem, questions=(question,)))[0]
    except IncompleteError as error:
        gap = error
    if not any(isinstance(fact, Network) for fact in problem.all_facts):
        structure = Tabulation((*problem.all_facts, IsNetwork()), problem.source).structure()
        numbers = replace(problem, facts=tuple(filterfalse(_is_structure, problem.all_facts)), assumptions=())
        consistent = check_partial_tables(problem)
        answer = _from_the_edges(question, Tabulation(problem.all_facts).structure(), numbers.facts)
        if answer := answer or implied.unassumed(numbers, question, structure, strict=True):
            return with_consistency_noted((answer,), lambda: consistent)[0]
    raise SymbayesError(gap.kind, gap.message, gap.line)


def _from_the_edges(question: Question, structure: Structure, others: tuple[Fact, ...]) -> Answer | None:
    if not isinstance(question, AreIndependent) or not structure.knows(question):
        return None
    step = separation(question.independence, structure)
    if step is None and all(isinstance(fact, Variable) for fact in others):
        step = open_path(question.independence, structure)
    return None if step is None else Answer.of(question, (step,))


def _refuse_rescaled_rows(problem: Problem) -> None:
    for fact in problem.facts:
        if isinstance(fact, Network) and fact.rescaled_lines:
            advice = "Correct the file, or leave out --strict to have such rows rescaled."
            raise SymbayesError("invalid", f"this row does not sum to exactly 1.\n{advice}", fact.rescaled_lines[0])
