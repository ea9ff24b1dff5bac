"""The assumption that the facts are a Bayesian network: one full table for each variable, connected, with no cycle."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from symbayes.derive.assumptions import partitions
from symbayes.derive.networks.answering import full_answers
from symbayes.errors import SymbayesError
from symbayes.model.events import Atom
from symbayes.model.facts import Edge, Fact, Variable
from symbayes.model.graph import Structure
from symbayes.model.networks import IS_A_NETWORK, IsNetwork
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Find, Question
from symbayes.model.steps import Answer
from symbayes.model.tabulation import Tabulation

SOLVER_CELLS = 32
"""The largest part of a network in which the general solver looks for an answer that needs no assumption."""
INDEPENDENCE_CELLS = 8
_PAIRS = (("1", "0"), ("T", "F"), ("t", "f"))


class _Proposal(NamedTuple):
    assumed: tuple[Assumption, ...]
    structure: Structure


def answers(problem: Problem, solver_tried: bool, fewest_variables: int = 3) -> tuple[Answer, ...]:
    """Nothing if the facts are not a network, or clash with being one."""
    proposal = _proposal(problem, ())
    if proposal is None and (cases := _two_valued(problem) or partitions(problem)):
        proposal = _proposal(problem, cases)
    if proposal is None or len(proposal.structure.families) < fewest_variables:
        return ()
    try:
        assuming = full_answers(problem, proposal.assumed)  # which also shows that the facts agree
    except SymbayesError as error:
        if error.kind == "limit":
            raise
        return ()
    return assuming if solver_tried else _all_unassumed(problem, proposal.structure) or assuming


def unassumed(problem: Problem, question: Question, structure: Structure, strict: bool) -> Answer | None:
    """The answer, if the general solver finds one from the few facts that are near the question."""
    from symbayes.derive import general

    facts = () if question.family else _facts_near(question, problem, structure)
    if all(isinstance(fact, Variable) for fact in facts):
        return None
    try:
        (answer,) = general.answers(replace(problem, facts=facts, questions=(question,), assumptions=()), strict)
    except SymbayesError:
        return None
    return answer if answer.status == "solved" else None


def _proposal(problem: Problem, cases: tuple[Assumption, ...]) -> _Proposal | None:
    """`cases` says which events are the values of one variable."""
    facts = (*problem.all_facts, *(fact for assumption in cases for fact in assumption.facts))
    edges = Tabulation(facts).table_edges()
    if edges is None:
        return None
    stated = {fact for fact in facts if isinstance(fact, Edge)}
    fresh = tuple(edge for edge in edges if edge not in stated)
    try:
        structure = Tabulation((*facts, *fresh, IsNetwork())).structure()
    except SymbayesError:
        return None
    if not _is_connected(structure):
        return None
    network = Assumption(IS_A_NETWORK, fresh) if edges else Assumption("", (IsNetwork(),))
    return _Proposal((*cases, network) if network.facts else cases, structure)


def _two_valued(problem: Problem) -> tuple[Assumption, ...]:
    """A variable that is only ever 0 or 1, or T or F, has no other value."""
    declared = {fact.name for fact in problem.all_facts if isinstance(fact, Variable)}
    used = defaultdict(set)
    for atom in problem.find(Atom):
        if atom.variable and atom.variable not in declared:
            used[atom.variable].add(atom.name)
    pairs = tuple(Variable(name, pair) for name, values in used.items() for pair in _PAIRS if values <= set(pair))
    return (Assumption("these variables have no other values", pairs),) if pairs else ()


def _is_connected(structure: Structure) -> bool:
    pending = list(structure.families)[:1]
    reached = set(pending)
    while pending:
        name = pending.pop()
        fresh = {*structure[name].parents, *structure.children[name]} - reached
        reached |= fresh
        pending += fresh
    return len(reached) == len(structure.families)


def _all_unassumed(problem: Problem, structure: Structure) -> tuple[Answer, ...]:
    found = []
    for question in problem.questions:
        answer = unassumed(problem, question, structure, strict=False)
        if answer is None:
            return ()
        found.append(answer)
    return tuple(found)


def _facts_near(question: Question, problem: Problem, structure: Structure) -> tuple[Fact, ...]:
    """The facts about the question's variables and their ancestors, or if those are many about the variables alone."""
    if not structure.knows(question):
        return ()
    asked = structure.variables(*question.find(Atom))
    most = SOLVER_CELLS if isinstance(question, Find) else INDEPENDENCE_CELLS
    near = next((set(names) for names in (structure.ancestry(asked), asked) if structure.cells(names) <= most), None)
    if near is None:
        return ()
    return tuple(fact for fact in problem.all_facts if near.issuperset(_variables_of(fact, structure)))


def _variables_of(fact: Fact, structure: Structure) -> tuple[str, ...]:
    return (fact.name,) if isinstance(fact, Variable) else structure.variables(*fact.find(Atom))
