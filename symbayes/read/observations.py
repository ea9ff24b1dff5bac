"""Writes into each question about a named distribution what other statements tell: the data, and values of symbols."""

import re
from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.model.continuous import (
    Distributed,
    FlatPrior,
    LawOf,
    MarginalLikelihood,
    Measured,
    Measurements,
    Moment,
    PointEstimate,
    Sample,
)
from symbayes.model.distributions import NamedDistribution
from symbayes.model.events import And, Atom, Event, Not, conjuncts
from symbayes.model.facts import Fact, Independent, Relation, Statement, Variable
from symbayes.model.learning import DATA, IndependentTrials, Observed
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.questions import Question
from symbayes.model.terms import ONE, ZERO, Neg, Num, Prob, Sym, Term, integer

_NUMERAL = re.compile(r"(-?)([0-9]+(?:\.[0-9]+)?)")
_DATA_NAMES = (DATA, Atom("D"))


def settled(problem: Problem) -> Problem:
    if not any(isinstance(node, Distributed | PointEstimate) for node in problem.find(Node)):
        return problem
    problem = _with_values_put_in(_with_trials_as_bernoulli(problem))
    laws = {fact.name: fact.distribution for fact in problem.facts if isinstance(fact, Distributed)}
    told = [(fact, _observations(fact, laws, problem)) for fact in problem.facts]
    data = _joined([part for _, parts in told for part in parts])
    facts = [IndependentTrials() if _says_independent(fact, laws) else fact for fact, parts in told if not parts]
    questions = tuple(_in_full(question, data, laws, problem) for question in problem.questions)
    if data and questions and not any(set(conjuncts(data)) <= set(question.find(Measured)) for question in questions):
        source = next(fact for fact, parts in told if parts)
        raise _error(problem, source, "no question uses these data.", "Condition on them, as in E[theta | data].")
    return replace(problem, facts=tuple(facts), questions=questions)


def _with_values_put_in(problem: Problem) -> Problem:
    """n = 10, beside X ~ Binomial(n, theta)."""
    random = {fact.name for fact in problem.facts if isinstance(fact, Distributed | FlatPrior)}
    random |= {estimate.name for estimate in problem.find(PointEstimate)}
    others = [part for part in (*problem.facts, *problem.questions) if not isinstance(part, Relation)]
    used = {symbol for part in others for symbol in part.find(Sym) if symbol.name not in random}
    for fact in problem.facts:
        stated = isinstance(fact, Relation) and fact.comparison == "=" and fact.left in used
        if (
            isinstance(fact, Relation)
            and stated
            and fact.right.is_closed
            and fact.left not in set(fact.right.find(Sym))
        ):
            values: dict[Node, Node] = {fact.left: fact.right}
            rest = replace(problem, facts=tuple(other for other in problem.facts if other != fact))
            return _with_values_put_in(rest.rewrite(values.get))
    return problem


def _with_trials_as_bernoulli(problem: Problem) -> Problem:
    """P(heads) = theta, beside "We observe 7 heads and 3 tails", makes heads a variable that is 1 or 0."""
    chances = [fact for fact in problem.facts if isinstance(fact, Relation) and isinstance(fact.left, Prob)]
    match chances:
        case [Relation(Prob(Atom(name, "") as success, given), Sym(parameter) as chance, "=") as stated]:
            if given not in (None, Atom(parameter)):
                return problem
        case _:
            return problem
    observed = {run.outcome for fact in problem.facts if isinstance(fact, Observed) for run in fact.runs}
    hits = {success} if success in observed else {Atom(name + ending) for ending in ("", "s", "es")}
    misses = observed - hits - {Not(success)}
    if len(misses) > 1 or (misses and Not(success) in observed):
        cause = f"these are not trials with two outcomes, of which one is {success}."
        raise _error(problem, stated, cause, f"Write the data as: We observe 7 {success} and 3 not {success}.")
    values = dict.fromkeys(hits, ONE) | dict.fromkeys((*misses, Not(success)), ZERO)

    def counted(node: Node) -> Node | None:
        if isinstance(node, Observed):
            runs = tuple((values[run.outcome], integer(run.count)) for run in node.runs)
            return Measurements(Sample(name, runs), span=node.span)
        if node is stated:
            return Distributed(name, NamedDistribution("Bernoulli", (chance,)), span=stated.span)
        return Sample(name, ((values[node], ONE),)) if isinstance(node, Event) and node in values else None

    return replace(problem, meanings=()).rewrite(counted)


def _observations(fact: Fact, laws: dict[str, NamedDistribution], problem: Problem) -> tuple[Event, ...]:
    """What a statement observes, if anything."""
    match fact:
        case Measurements(event):
            return conjuncts(event)
        case Relation(Sym(name), value, "=") if name in laws and value.is_closed:
            return (Sample(name, ((value, ONE),)),)
        case Variable(name, values) if name in laws:
            return (Sample(name, tuple((_number(Atom(value), fact, problem), ONE) for value in values)),)
        case Observed(runs):
            observable = [name for name in laws if not any(name in law.symbols for law in laws.values())]
            if len(observable) != 1:
                raise _error(problem, fact, "this does not say what is observed.", "Write We observe X = 3, 5, 4.")
            numbers = tuple((_number(run.outcome, fact, problem), integer(run.count)) for run in runs)
            return (Sample(observable[0], numbers),)
    return ()


def _number(outcome: Event, fact: Fact, problem: Problem) -> Term:
    numeral = _NUMERAL.fullmatch(outcome.name) if isinstance(outcome, Atom) else None
    if numeral is None:
        advice = f"Write numbers (We observe X = 7), or say what its probability is: P({outcome}) = theta."
        raise _error(problem, fact, f"{outcome} is not a value of a variable.", advice)
    return Neg(Num(numeral[2])) if numeral[1] else Num(numeral[2])


def _joined(parts: list[Event]) -> Event | None:
    """Observations of one variable, in several statements, follow each other."""
    joined: dict[object, Event] = {}
    for index, part in enumerate(parts):
        key = part.name if isinstance(part, Sample) else index
        earlier = joined.get(key)
        if isinstance(earlier, Sample) and isinstance(part, Sample):
            part = Sample(part.name, earlier.runs + part.runs)
        joined[key] = part
    events = tuple(joined.values())
    return And(events) if events[1:] else next(iter(events), None)


def _says_independent(fact: Fact, laws: dict[str, NamedDistribution]) -> bool:
    """Whether it says that all the observed variables are independent, given the parameter or with no prior at all."""
    if not isinstance(fact, Independent):
        return False
    parameters = {name for law in laws.values() for name in law.symbols}
    observable = {Atom(name) for name in laws if name not in parameters}
    given, priors = set(conjuncts(fact.given)), {Atom(name) for name in parameters & laws.keys()}
    return set(fact.events) == observable and priors <= given <= set(map(Atom, parameters))


def _in_full(question: Question, data: Event | None, laws: dict[str, NamedDistribution], problem: Problem) -> Question:
    def with_data(node: Node) -> Node | None:
        return data if node in _DATA_NAMES else None

    def completed(node: Node) -> Node | None:
        if not isinstance(node, PointEstimate | LawOf | Moment | MarginalLikelihood | Prob):
            return None
        node = replace(node, given=data) if isinstance(node, PointEstimate) and node.given is None else node
        node = node.rewrite(with_data)
        if isinstance(node, PointEstimate | LawOf | Moment) and not node.name:
            return replace(node, name=_only_parameter(question, laws, problem))
        return node

    return question.rewrite(completed)


def _only_parameter(question: Question, laws: dict[str, NamedDistribution], problem: Problem) -> str:
    parameters = {name for law in laws.values() for name in law.symbols}
    candidates = parameters & laws.keys() or parameters
    if len(candidates) != 1:
        raise _error(
            problem, question, "this does not say of what.", "Name it: Find the MAP estimate of theta given X = 7."
        )
    return min(candidates)


def _error(problem: Problem, statement: Statement, cause: str, advice: str) -> SymbayesError:
    return SymbayesError.at("invalid", problem.source, statement.span, cause, advice)
