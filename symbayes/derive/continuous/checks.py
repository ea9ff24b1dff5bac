"""Refuses distributions that cannot be, and statements that these rules would have to ignore."""

from symbayes.errors import ErrorKind, SymbayesError
from symbayes.model.calculus import Signs
from symbayes.model.continuous import Distributed, FlatPrior, LawOf, Measured, Moment, PointEstimate
from symbayes.model.distributions import PARAMETERS, NamedDistribution
from symbayes.model.events import Atom
from symbayes.model.facts import Fact, Relation, Statement
from symbayes.model.hierarchy import Hierarchy, Observation
from symbayes.model.learning import IndependentTrials
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.terms import ONE, Sym, Term, UnknownQuantityError

_EXAMPLE = "as in: theta ~ Beta(2, 2); X ~ Binomial(10, theta)."


def check_problem(problem: Problem) -> None:
    if not any(isinstance(fact, Distributed) for fact in problem.all_facts):
        statement = next(part for part in (*problem.questions, *problem.facts) if _is_continuous(part))
        advice = f"State them, {_EXAMPLE} To choose among listed hypotheses, write: Find the MAP hypothesis given D."
        raise _error(problem, statement, "this needs named distributions, and there are none.", advice)
    for fact in problem.all_facts:
        if not isinstance(fact, Distributed | FlatPrior | IndependentTrials) and not _is_inequality(fact):
            advice = "Solve it as a problem of its own. Write an observation in the question: ... given X = 7."
            raise _error(problem, fact, "this cannot be combined with named distributions.", advice)
    for statement in (*problem.all_facts, *problem.questions):
        _check_numbers(problem, statement)
    hierarchy = Hierarchy(problem.all_facts)
    inequalities = [fact for fact in problem.all_facts if isinstance(fact, Relation)]
    for index, fact in enumerate(inequalities):
        if random := next((symbol for symbol in fact.find(Sym) if symbol.name in hierarchy.laws), None):
            advice = f"Put its range in its distribution, as in {random} ~ Uniform(0, 1/2)."
            raise _error(problem, fact, f"{random} has a distribution, which sets its range.", advice)
        if Signs(inequalities[:index]).truth(fact) is False:
            raise _error(
                problem, fact, "this cannot hold beside what is stated before it.", "Check it.", "inconsistent"
            )
    for fact in problem.all_facts:
        if isinstance(fact, Distributed):
            _check_distribution(problem, fact, hierarchy, inequalities)
    for question in problem.questions:
        for node in question.find(Node):
            _check_name(problem, question, node, hierarchy)


def _is_continuous(statement: Statement) -> bool:
    return any(node.family == "continuous" for node in statement.find(Node))


def _is_inequality(fact: Fact) -> bool:
    closed = isinstance(fact, Relation) and fact.left.is_closed and fact.right.is_closed
    return isinstance(fact, Relation) and closed and fact.comparison not in ("=", "!=")


def _check_numbers(problem: Problem, statement: Statement) -> None:
    for part in (*statement.find(NamedDistribution), *statement.find(Measured)):
        try:
            for term in part.find(Term):
                term.value()
        except (ArithmeticError, UnknownQuantityError) as error:
            raise _error(problem, statement, f"{part} holds something that is not a number.", "Check it.") from error


def _ancestors(name: str, hierarchy: Hierarchy) -> set[str]:
    found = hierarchy.laws[name].symbols
    while (
        further := {symbol for near in found & hierarchy.laws.keys() for symbol in hierarchy.laws[near].symbols} - found
    ):
        found |= further
    return found


def _check_distribution(problem: Problem, fact: Distributed, hierarchy: Hierarchy, stated: list[Relation]) -> None:
    law = fact.distribution
    usage = f"The parameters are {law.name}({', '.join(PARAMETERS[law.name])})."
    if hierarchy.laws[fact.name] != law or fact.name in hierarchy.flat:
        raise _error(problem, fact, f"{fact.name} has two distributions.", "Keep one.", "inconsistent")
    if fact.name in _ancestors(fact.name, hierarchy):
        raise _error(
            problem,
            fact,
            f"the distribution of {fact.name} depends on {fact.name} itself.",
            f"Give each its own name, {_EXAMPLE}",
        )
    if law.trials and law.trials.value().is_number and not law.trials.value().is_Integer:
        raise _error(problem, fact, "the number of trials is not a whole number.", usage)
    for requirement in law.requirements:
        if Signs(stated).truth(requirement) is False:
            raise _error(problem, fact, f"{law.name} needs {requirement}, which is false.", usage)
        for name in {symbol.name for symbol in requirement.find(Sym)} & hierarchy.laws.keys():
            prior = Observation(Measured(name), hierarchy.laws[name], Sym(name), ONE)
            if _may_break(requirement, prior):
                cause = f"{law.name} needs {requirement}, but {name} ~ {prior.distribution} allows other values."
                raise _error(problem, fact, cause, f"Give {name} a prior with that range.")


def _may_break(requirement: Relation, prior: Observation) -> bool:
    """Whether the requirement fails at an end of the prior's range, or far out along it."""
    gap, symbol = requirement.left.value() - requirement.right.value(), prior.value.value()
    gap = -gap if requirement.comparison[0] == "<" else gap
    ends = zip(prior.distribution.support, (-(10**100), 10**100), strict=True)
    return any(gap.subs(symbol, far if end is None else end.value()).is_negative for end, far in ends)


def _check_name(problem: Problem, question: Statement, node: Node, hierarchy: Hierarchy) -> None:
    parameters = {name for law in hierarchy.laws.values() for name in law.symbols}
    known = parameters | hierarchy.laws.keys()
    if isinstance(node, Atom) and node.variable in known:
        raise _error(problem, question, "this is more than one plain question.", "Ask for each probability apart.")
    if isinstance(node, Atom):
        advice = "Write values, as in P(theta > 1/2 | X = 7), or define data: We observe X = 3, 5, 4."
        raise _error(problem, question, f"{node} is not an event of this problem.", advice)
    if isinstance(node, Measured | Moment | LawOf | PointEstimate) and node.name not in known:
        advice = f"Write one of: {', '.join(sorted(known))}."
        raise _error(problem, question, f"no distribution mentions {node.name}.", advice)


def _error(
    problem: Problem, statement: Statement, cause: str, advice: str, kind: ErrorKind = "invalid"
) -> SymbayesError:
    return SymbayesError.at(kind, problem.source, statement.span, cause, advice)
