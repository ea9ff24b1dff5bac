"""Reads a passage made wholly of statements about variables and their values.

"X is true" can only be about an event. Other values exclude each other only if the text lists them, so without such a
list they are taken for one variable's only where that makes every table of a network full.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from symbayes.model.events import Atom, Event, Not, conjuncts, negate
from symbayes.model.facts import Edge, Fact, Relation, Statement, Variable
from symbayes.model.networks import IS_A_NETWORK, Network
from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Meaning, Problem
from symbayes.model.questions import Question
from symbayes.model.tabulation import Tabulation
from symbayes.model.terms import Num, Prob, Term
from symbayes.model.values import stated_values
from symbayes.read.names import canonical
from symbayes.read.passage import Passage
from symbayes.read.variables.sentences import OtherGenreError, statements

AnyStatement = TypeVar("AnyStatement", bound=Statement)
_TRUTH = ("true", "false")
_KIND_WORDS = ("event", "variable", "node")
_FEWEST_UNLISTED = 3


def read_variables(passage: Passage) -> Problem | None:
    """None unless every word of the passage is accounted for."""
    try:
        said = [statement for stretch in passage.prose for statement in statements(passage.source, stretch)]
        return _Naming(said, passage).problem()
    except OtherGenreError:
        return None


class _Naming:
    """Gives each variable one name and each value one spelling: those of the notation, or of the first mention."""

    def __init__(self, said: Sequence[Statement], passage: Passage) -> None:
        self._said, self._passage = said, passage
        notation = passage.notation
        self._declared = {fact.name: fact.values for fact in notation.facts if isinstance(fact, Variable)}
        self._events = {atom.name for atom in notation.find(Atom) if not atom.variable} - self._declared.keys()
        ends = [name for edge in notation.find(Edge) for name in (edge.parent, edge.child)]
        self._names = {_key(name): name for name in (*ends, *self._events, *self._declared)}
        self._meanings: dict[Event, str] = {}
        self._used: dict[str, dict[str, str]] = defaultdict(dict)
        for statement in said:
            if isinstance(statement, Variable) and {value.lower() for value in statement.values} != set(_TRUTH):
                self._declared.setdefault(self._name(statement.name), statement.values)
            for atom in statement.find(Atom):
                self._used[self._name(atom.variable)].setdefault(atom.name.lower(), atom.name)
        truths = {name for name, values in self._used.items() if values.keys() <= set(_TRUTH)}
        self._unlisted = [name for name in self._used if name not in self._declared and name not in truths]

    def problem(self) -> Problem:
        notation = self._passage.notation
        named = [part for statement in self._said if (part := self._named(statement))]
        listed = [
            Variable(name, tuple(self._used[name].values())) for name in self._unlisted if len(self._used[name]) > 1
        ]
        facts = _in_order([*notation.facts, *(part for part in named if isinstance(part, Fact))])
        questions = _in_order([*notation.questions, *(part for part in named if isinstance(part, Question))])
        known = {meaning.event for meaning in notation.meanings}
        meanings = (Meaning(event, words) for event, words in self._meanings.items() if event not in known)
        decimals = notation.style.decimals or any(not n.text.isdigit() for part in named for n in part.find(Num))
        assumed = (Assumption("each of these has exactly one of the values named", tuple(listed)),) if listed else ()
        problem = replace(
            notation,
            facts=facts,
            questions=questions,
            meanings=(*notation.meanings, *meanings),
            assumptions=(*notation.assumptions, *assumed),
            style=replace(notation.style, decimals=decimals),
        )
        self._make_sure(problem, listed)
        return problem if self._passage.strict else _allowing_certainty(problem)

    def _make_sure(self, problem: Problem, listed: list[Variable]) -> None:
        """A name that only a question has may be another word for one that the facts have."""
        stated = {atom.variable or atom.name for fact in problem.facts for atom in fact.find(Atom)}
        stated.update(table.variable for fact in problem.facts if isinstance(fact, Network) for table in fact.tables)
        asked = {atom.variable or atom.name for question in problem.questions for atom in question.find(Atom)}
        if not asked <= stated or len(stated) < 2 or (listed and self._passage.strict):
            raise OtherGenreError
        if self._unlisted:
            full = len(stated) >= _FEWEST_UNLISTED and Tabulation(problem.all_facts).table_edges()
            if not full or not all(_has_whole_rows(variable, problem.facts) for variable in listed):
                raise OtherGenreError

    def _name(self, subject: str) -> str:
        words = subject.split()
        proper = [word for word in words if word.lower() not in _KIND_WORDS]
        words = proper if proper and not proper[0].isdigit() else words
        name = "".join(word[0].upper() + word[1:] for word in words) if words[1:] else words[0]
        return self._names.get(_key(name)) or self._names.setdefault(_key(canonical(name)), canonical(name))

    def _named(self, statement: Statement) -> Statement | None:
        if isinstance(statement, Edge):
            return replace(statement, parent=self._name(statement.parent), child=self._name(statement.child))
        if isinstance(statement, Variable):
            name = self._name(statement.name)
            if len({value.lower() for value in statement.values}) < len(statement.values):
                raise OtherGenreError
            if name in self._declared and {*map(str.lower, self._declared[name])} != {
                *map(str.lower, statement.values)
            }:
                raise OtherGenreError
            return replace(statement, name=name, values=self._declared[name]) if name in self._declared else None
        return statement.rewrite(self._event)

    def _event(self, node: Node) -> Event | None:
        if isinstance(node, Not):
            return negate(self._event(node.event) or node.event)
        if not isinstance(node, Atom):
            return None
        name, value = self._name(node.variable), node.name.lower()
        if name in self._declared:
            spellings = {spelling.lower(): spelling for spelling in self._declared[name]}
            if value not in spellings:
                raise OtherGenreError
            return Atom(spellings[value], name)
        if name not in self._unlisted:
            self._meanings.setdefault(Atom(name), f"{node.variable} is true")
            return Atom(name) if value == "true" else Not(Atom(name))
        if name in self._events:
            raise OtherGenreError
        return Atom(self._used[name][value], name)


def _allowing_certainty(problem: Problem) -> Problem:
    """Two variables, one of them certain: the rows for its impossible case are a table's, and not a contradiction."""
    priors = (term for prob, term in stated_values(problem.facts).items() if isinstance(prob, Prob) and not prob.given)
    if any(fact.family for fact in problem.facts) or not any(term.value() in (0, 1) for term in priors):
        return problem
    edges = Tabulation(problem.all_facts).table_edges() or []
    if len(edges) != 1 or len({atom.variable or atom.name for atom in problem.find(Atom)}) > 2:
        return problem
    return replace(problem, assumptions=(*problem.assumptions, Assumption(IS_A_NETWORK, tuple(edges))))


def _key(name: str) -> str:
    return name.lower() if name[1:] else name


def _in_order(parts: list[AnyStatement]) -> tuple[AnyStatement, ...]:
    return tuple(sorted(parts, key=lambda part: part.span.start if part.span else 0))


def _has_whole_rows(variable: Variable, facts: Sequence[Fact]) -> bool:
    """Whether the text gives every value a probability under each condition, and they sum to 1."""
    rows: dict[frozenset[Event], dict[Event, Term]] = defaultdict(dict)
    for fact in facts:
        if isinstance(fact, Relation) and isinstance(fact.left, Prob) and fact.left.event in variable.events:
            rows[frozenset(conjuncts(fact.left.given))][fact.left.event] = fact.right
    return all(
        len(row) == len(variable.values)
        and all(p.is_closed for p in row.values())
        and sum(p.value() for p in row.values()) == 1
        for row in rows.values()
    )
