"""Settles what each name in a problem refers to, and checks that the problem makes sense."""

from collections import Counter, defaultdict
from dataclasses import replace

from sympy import Expr

from symbayes.errors import SymbayesError
from symbayes.model.algebra import limit_stated
from symbayes.model.events import Atom, Not
from symbayes.model.facts import Fact, Independent, Relation, Statement, Variable
from symbayes.model.node import AnyNode, Node
from symbayes.model.problem import Problem
from symbayes.model.questions import Find, Question
from symbayes.model.reals import sign
from symbayes.model.terms import Num, Prob, Sym, Term, total
from symbayes.model.values import stated_values

_OPPOSITES = [
    (spelled(first), spelled(second))
    for first, second in (("true", "false"), ("yes", "no"), ("+", "-"))
    for spelled in (str.lower, str.title, str.upper)
]


def resolved(problem: Problem, background: Problem) -> Problem:
    """The problem after its background, with each bare value (h1) tied to its variable (H = h1)."""
    explicit = {atom.variable for atom in problem.find(Atom)}
    known = [fact for fact in background.facts if isinstance(fact, Variable)]
    if not problem.facts and "" not in explicit:  # a query of a large network names few of its variables
        known = [variable for variable in known if variable.name in explicit]
    implicit = _implicit_variables(problem, background) if explicit - {"", *(v.name for v in known)} else []
    facts = (*implicit, *problem.facts)
    scope = _Scope(problem.source, [*known, *facts])
    declared = [fact for fact in facts if isinstance(fact, Variable) and fact.name not in explicit]
    bare = tuple(variable.name for variable in declared if scope.has_own_values(variable))
    return replace(
        problem,
        facts=(*background.facts, *map(scope.resolve, facts)),
        questions=tuple(scope.resolve(one) for question in problem.questions for one in scope.for_each_value(question)),
        meanings=(*background.meanings, *map(scope.resolve, problem.meanings)),
        assumptions=(*background.assumptions, *problem.assumptions),
        style=replace(problem.style, bare=bare),
    )


def validate(problem: Problem) -> None:
    """Refuse numbers that cannot be meant, and a question about a symbol that no fact has."""
    for fact in problem.facts:
        if isinstance(fact, Relation):
            _check_numbers(fact, problem)
        elif isinstance(fact, Independent):
            _check_distinct(fact, problem)
    for question in problem.questions:
        if isinstance(question, Find) and not any(node.family for node in question.find(Node)):
            for symbol in dict.fromkeys(question.find(Sym)):
                _check_mentioned(question, symbol, problem)


class _Scope:
    def __init__(self, source: str, facts: list[Fact]) -> None:
        self._source = source
        self._variables: dict[str, Variable] = {}
        self._owners: dict[str, list[str]] = defaultdict(list)
        for fact in facts:
            if isinstance(fact, Variable):
                self._declare(fact)

    def has_own_values(self, variable: Variable) -> bool:
        unique = all(len(self._owners[value]) == 1 and value not in self._variables for value in variable.values)
        return unique and not any(value.lstrip("-").isdigit() for value in variable.values)

    def resolve(self, statement: AnyNode) -> AnyNode:
        def change(node: Node) -> Node | None:
            if isinstance(node, Prob):
                return node.rewrite(lambda part: self._atom(part, statement))
            # Outside P(...) a variable may be named, as in "X and Y are independent".
            return None if isinstance(node, Atom) and self._is_variable(node) else self._atom(node, statement)

        return statement.rewrite(change)

    def for_each_value(self, question: Question) -> list[Question]:
        """Find P(X | E), where X is a variable, asks for the probability of each of its values."""
        match question:
            case Find(Prob(Atom() as whole, given)) if self._is_variable(whole):
                return [replace(question, term=Prob(case, given)) for case in self._variables[whole.name].events]
        return [question]

    def _declare(self, variable: Variable) -> None:
        earlier = self._variables.setdefault(variable.name, variable)
        if set(earlier.values) != set(variable.values):
            raise self._error(variable, f"{variable.name} already has other values.", "Declare a variable once.")
        for value in variable.values if earlier is variable else ():
            self._owners[value].append(variable.name)

    def _is_variable(self, atom: Atom) -> bool:
        return not atom.variable and atom.name in self._variables and atom.name not in self._owners

    def _atom(self, atom: Node, statement: Node) -> Atom | None:
        if not isinstance(atom, Atom):
            return None
        if self._is_variable(atom):
            example = Atom(self._variables[atom.name].values[0], atom.name)
            raise self._error(statement, f"{atom} is a variable, not an event.", f"Give it a value, as in {example}.")
        owners = self._owners.get(atom.name, [])
        if atom.variable in self._variables and atom.variable not in owners:
            values = ", ".join(self._variables[atom.variable].values[:20])
            raise self._error(statement, f"{atom.variable} has no value {atom.name}.", f"Write one of: {values}.")
        if not atom.variable and len(owners) > 1:
            options = " or ".join(str(Atom(atom.name, owner)) for owner in owners[:3])
            raise self._error(statement, f"{atom} is a value of several variables.", f"Write {options}.")
        return Atom(atom.name, owners[0]) if owners and not atom.variable else atom

    def _error(self, statement: Node, cause: str, advice: str) -> SymbayesError:
        span = statement.span if isinstance(statement, Statement) else None
        return SymbayesError.at("invalid", self._source, span, cause, advice)


def _implicit_variables(problem: Problem, background: Problem) -> list[Fact]:
    """Declarations that go without saying: the values are opposites, as yes and no are, or take up all of 1."""
    declared = {fact.name for fact in (*background.facts, *problem.facts) if isinstance(fact, Variable)}
    used: dict[str, dict[str, None]] = defaultdict(dict)
    for atom in problem.find(Atom):
        if atom.variable and atom.variable not in declared:
            used[atom.variable][atom.name] = None
    stated = stated_values(problem.facts) if used else {}
    found: list[Fact] = []
    for name, values in used.items():
        priors = [stated.get(Prob(Atom(value, name))) for value in values]
        if pair := next((pair for pair in _OPPOSITES if set(values) <= set(pair)), None):
            found.append(Variable(name, pair))
        elif all(priors) and _is_one(total(filter(None, priors))):
            found.append(Variable(name, tuple(values)))
    return found


def _is_one(term: Term) -> bool:
    try:
        return bool(term.value() == 1)
    except ArithmeticError:
        return False  # `validate` says why


def _check_numbers(fact: Relation, problem: Problem) -> None:
    def refuse(cause: str, advice: str) -> SymbayesError:
        return SymbayesError.at("invalid", problem.source, fact.span, cause, advice)

    try:
        value = fact.right.value(_stand_in)
        limit_stated(fact.left.value(_stand_in), value)
    except ArithmeticError as error:
        raise refuse("this has no value: it divides by zero or is not a real number.", "Check its numbers.") from error
    except SymbayesError as error:
        raise SymbayesError(error.kind, error.message, fact.span.line(problem.source) if fact.span else None) from error
    if isinstance(fact.left, Prob) and fact.comparison == "=" and value.is_number and not _is_probability(value):
        typed = fact.right.notation(problem.style)
        percent = isinstance(fact.right, Num) and value <= 100 and not typed.endswith("%")
        advice = f"If you mean a percentage, write {typed}%." if percent else "Write a value from 0 to 1."
        raise refuse(f"a probability cannot be {typed}: it lies between 0 and 1.", advice)


def _check_distinct(fact: Independent, problem: Problem) -> None:
    times = Counter(event.event if isinstance(event, Not) else event for event in fact.events)
    if twice := next((Prob(event, fact.given) for event in times if times[event] > 1), None):
        advice = f"List it once. If it is independent of itself, write {twice} = {twice} * {twice}."
        raise SymbayesError.at("invalid", problem.source, fact.span, f"{twice.event} is listed twice.", advice)


def _is_probability(number: Expr) -> bool:
    return sign(number) >= 0 and sign(1 - number) >= 0


def _stand_in(quantity: Term) -> Expr:
    return Sym(str(quantity)).value()


def _check_mentioned(question: Find, symbol: Sym, problem: Problem) -> None:
    if not any(symbol in fact.find(Sym) for fact in problem.facts):
        advice = f"For the probability of an event, write Find P({symbol})."
        raise SymbayesError.at("invalid", problem.source, question.span, f"no fact mentions {symbol}.", advice)
