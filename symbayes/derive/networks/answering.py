"""Answers questions about a network whose tables are full."""

import difflib
from dataclasses import replace

from symbayes.derive.networks.explanation import explain
from symbayes.derive.networks.further import open_facts, with_symbols_fixed, without_unrelated
from symbayes.derive.networks.independence import comparison, separation
from symbayes.derive.networks.inference import ImpossibleConditionError, Inference
from symbayes.model.algebra import is_zero
from symbayes.model.events import Atom, atoms
from symbayes.model.facts import Independent, Relation, Statement
from symbayes.model.graph import Graph
from symbayes.model.networks import Explain, LikeliestValues
from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Question
from symbayes.model.steps import Answer, Equation, Step
from symbayes.model.tabulation import IncompleteError, network_of
from symbayes.model.terms import ZERO, Div, Prob, Quantity, Sym, Term
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Undefined


def full_answers(problem: Problem, assumed: tuple[Assumption, ...] = ()) -> tuple[Answer, ...]:
    """Raises IncompleteError if a table is not full, or an event is no part of the network."""
    problem = replace(problem, assumptions=(*problem.assumptions, *assumed)) if assumed else problem
    graph, further = network_of(problem.all_facts, problem.source)
    further = without_unrelated(further, graph, problem)
    for statement in (*further, *problem.questions):
        _refuse_strangers(statement, graph, problem)
    constraints = open_facts(further, graph, problem)
    found = (
        with_symbols_fixed(question, constraints, Inference(graph, problem))
        if constraints
        else _answer(question, Inference(graph, problem))
        for question in problem.questions
    )
    return tuple(replace(one, assumed=assumed) if assumed else one for one in found)


def _refuse_strangers(statement: Statement, graph: Graph, problem: Problem) -> None:
    subject = statement.subject if isinstance(statement, Question) else statement
    named = [Atom(name) for name in statement.variables] if isinstance(statement, Explain) else []
    may_name_variables = isinstance(subject, Independent)
    strangers = [atom for atom in named if atom.name not in graph.families] + [
        atom
        for atom in subject.find(Atom)
        if atom not in graph.places and not (may_name_variables and graph.knows(atom))
    ]
    for atom in strangers:
        name = atom.variable or atom.name
        close = difflib.get_close_matches(name, graph.families, 1) or [
            n for n in graph.families if n.lower() == name.lower()
        ]
        advice = f"Did you mean {close[0]}?" if close else f"Join it by an edge, as in {min(graph.families)} -> {name}."
        if name in graph.families:
            advice = f"Write one of: {', '.join(map(str, graph[name].cases[:20]))}."
        raise IncompleteError.at("invalid", problem.source, statement.span, f"{atom} is not in the network.", advice)


def _answer(question: Question, inference: Inference) -> Answer:
    subject = question.subject
    try:
        obstacle = _settle(subject, inference)
    except ImpossibleConditionError as impossible:
        rule = "undefined" if isinstance(subject, Term) else "impossible-evidence"
        inference.steps.append(Step(rule, Undefined(subject, impossible.zero.left), (impossible.zero,)))
    else:
        if obstacle:
            return Answer(question, "unsolved", notes=(obstacle,))
    return Answer.of(question, tuple(inference.steps))


def _settle(subject: Node, inference: Inference) -> str | None:
    """Adds the steps that answer a question about the subject, or says what prevents that."""
    if isinstance(subject, Prob):
        inference.probability(subject)
    elif isinstance(subject, LikeliestValues):
        return explain(subject, inference)
    elif isinstance(subject, Independent):
        return _independence(subject, inference)
    elif isinstance(subject, Sym):
        return f"No fact fixes {subject}."
    elif isinstance(subject, Term) and all(isinstance(quantity, Prob) for quantity in subject.find(Quantity)):
        _formula(subject, inference)
    else:
        return "This kind of question is not answered in a Bayesian network."
    return None


def _independence(fact: Independent, inference: Inference) -> str | None:
    if fact.given is not None and all(atom in inference.graph.places for atom in atoms(fact.given)):
        inference.possible(fact.given)
        inference.forget()
    step = separation(fact, inference.graph) or comparison(fact, inference)
    if step is None:
        return "The edges do not show it, and the numbers depend on a symbol or have an impossible condition."
    inference.steps.append(step)
    return None


def _formula(formula: Term, inference: Inference) -> None:
    premises = tuple(map(inference.probability, dict.fromkeys(formula.find(Prob))))
    values = stated_values(premises)
    conditions = []
    for quotient in reversed(list(formula.find(Div))):
        divisor = filled(quotient.bottom, values).value()
        if is_zero(divisor):
            zero = Equation.chain(quotient.bottom, filled(quotient.bottom, values), ZERO)
            inference.steps.append(Step("substitute", zero, premises))
            inference.steps.append(Step("undefined", Undefined(formula, quotient.bottom), (zero.result,)))
            return
        conditions += [Relation(inference.written(divisor), ZERO, "!=")] if divisor.free_symbols else []
    numbers = filled(formula, values)
    claim = Equation.chain(formula, numbers, inference.written(numbers.value()))
    inference.steps.append(Step("substitute", claim, premises, tuple(conditions)))
