"""Facts beyond the edges and the tables. Each either agrees with the network, clashes with it, or binds its symbols."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.derive.networks.independence import comparison, separation
from symbayes.derive.networks.inference import ImpossibleConditionError, Inference
from symbayes.errors import SymbayesError
from symbayes.model.algebra import is_zero
from symbayes.model.comparing import holds
from symbayes.model.events import And, Atom, Event, Not, Or
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Independent, Partition, Relation, Variable
from symbayes.model.graph import Graph
from symbayes.model.networks import IsNetwork
from symbayes.model.problem import Problem
from symbayes.model.questions import Find, Question
from symbayes.model.reals import sign
from symbayes.model.steps import Answer
from symbayes.model.tabulation import Tabulation
from symbayes.model.terms import ZERO, Mul, Prob, Sym
from symbayes.model.values import filled, stated_values


def without_unrelated(further: tuple[Fact, ...], graph: Graph, problem: Problem) -> tuple[Fact, ...]:
    """Facts with no event of the network and no symbol bear on none of its answers, once they agree with each other."""
    unrelated = [fact for fact in further if any(fact.find(Atom)) and not any(fact.find(Sym))]
    unrelated = [fact for fact in unrelated if not any(map(graph.knows, fact.find(Atom)))]
    if not unrelated or any(atom.variable in graph.families for fact in unrelated for atom in fact.find(Atom)):
        return further
    from symbayes.derive.solver import Solver

    variables = [fact for fact in problem.all_facts if isinstance(fact, Variable)]
    Solver([*variables, *unrelated], problem.style, problem.source).check()
    return tuple(fact for fact in further if fact not in unrelated)


def open_facts(further: Sequence[Fact], graph: Graph, problem: Problem) -> list[Fact]:
    """Those whose truth depends on a symbol. Raises "inconsistent" for one that is false in the network."""
    found: list[Fact] = []
    for fact in further:
        for part in _as_numbers(fact):
            try:
                agrees, instead = _test(part, Inference(graph, problem))
            except ImpossibleConditionError as impossible:
                agrees, instead = False, str(impossible.zero)
            if agrees is None:
                found.append(part)
            elif not agrees:
                cause = f"{fact} clashes with the network's tables" + f", which give {instead}" * bool(instead)
                raise SymbayesError.at("inconsistent", problem.source, fact.span, f"{cause}.", "Correct or remove it.")
    return found


def with_symbols_fixed(question: Question, constraints: Sequence[Fact], inference: Inference) -> Answer:
    """The network gives each probability in terms of the symbols, and the general solver does the rest."""
    from symbayes.derive.general import with_consistency_noted
    from symbayes.derive.solver import Solver

    problem = inference.problem
    unsolved = Answer(question, "unsolved", notes=(f"The solver could not combine {constraints[0]} with the network.",))
    if not isinstance(question, Find) or not all(isinstance(fact, Relation) for fact in constraints):
        return unsolved
    needed = dict.fromkeys(probability for part in (*constraints, question) for probability in part.find(Prob))
    try:
        results = [inference.probability(probability) for probability in needed]
    except ImpossibleConditionError:
        return unsolved
    variables = [fact for fact in problem.all_facts if isinstance(fact, Variable)]
    entries = [fact for fact in problem.all_facts if isinstance(fact, Relation) and any(fact.right.find(Sym))]
    facts = dict.fromkeys([*variables, *entries, *constraints, *results])
    solver = Solver(facts, problem.style, problem.source)
    solver.check()
    answer = solver.answer(question)
    if answer.status != "solved":
        return unsolved
    return with_consistency_noted((replace(answer, steps=(*inference.steps, *answer.steps)),), solver.is_consistent)[0]


def check_partial_tables(problem: Problem) -> bool:
    """Whether the facts are shown to fit a network whose tables are not full. Raises "inconsistent" for a clash."""
    from symbayes.derive.solver import Solver

    tabulation = Tabulation((*problem.all_facts, IsNetwork()), problem.source)
    entries, further = tabulation.partial_tables()
    if not further:
        return True
    variables = [fact for fact in problem.all_facts if isinstance(fact, Variable | Partition)]
    solver = Solver([*variables, *map(_as_product, entries), *further], problem.style, problem.source)
    solver.check()
    # The solver does not see the independence that missing edges imply.
    return len(tabulation.structure().families) <= 2 and solver.is_consistent()


def _as_product(entry: Relation) -> Relation:
    """An entry of a table does not say that its condition is possible."""
    if not isinstance(entry.left, Prob) or entry.left.given is None:
        return entry
    joint = Prob(And((entry.left.event, entry.left.given)))
    return replace(entry, left=joint, right=Mul((entry.right, Prob(entry.left.given))))


def _as_numbers(fact: Fact) -> Iterator[Fact]:
    """A statement about which events can happen together, as probabilities that are 0."""
    never: list[Event] = [And((fact.cause, Not(fact.effect)))] if isinstance(fact, Implies) else []
    if isinstance(fact, Partition | Exclusive):
        never += map(And, itertools.combinations(fact.events, 2))
    if isinstance(fact, Partition | Exhaustive):
        never.append(Not(Or(fact.events)))
    yield from (Relation(Prob(event), ZERO) for event in never) if never else [fact]


def _test(fact: Fact, inference: Inference) -> tuple[bool | None, str]:
    """Whether the fact is true, if the network settles that, and what the network says instead."""
    if isinstance(fact, Independent):
        step = separation(fact, inference.graph) or comparison(fact, inference)
        return (None if step is None else step.claim.outcome()["choice"] == ["yes"]), ""
    if not isinstance(fact, Relation):
        return None, ""
    results = [inference.probability(probability) for probability in fact.find(Prob)]
    numbers, instead = filled(fact, stated_values(results)), " and ".join(map(str, results))
    if not (numbers.left.is_closed and numbers.right.is_closed):
        return None, ""
    try:
        difference = numbers.left.value() - numbers.right.value()
    except ArithmeticError:
        return False, instead
    if is_zero(difference):
        return holds(0, fact.comparison), instead
    return (holds(sign(difference), fact.comparison) if difference.is_number else None), instead
