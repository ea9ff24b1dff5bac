"""Settles which names in a problem stand for draws, once all its statements are known."""

from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.model.events import Atom, Event, Not
from symbayes.model.experiments import (
    Addend,
    Collection,
    DrawComparison,
    Drawing,
    DrawRange,
    EventName,
    Labelled,
    Placing,
    Statistic,
    draw_is,
)
from symbayes.model.facts import Fact, Partition, Variable
from symbayes.model.node import AnyNode, Node
from symbayes.model.problem import Problem
from symbayes.model.procedure import located
from symbayes.model.things import STANDARD


def with_draws_resolved(problem: Problem) -> Problem:
    """X = red becomes X is red, count(red) gets its drawing, and H = h1 is an ordinary event again."""
    names = _Names(problem)
    facts = tuple(map(names.resolved, problem.facts))
    return replace(
        problem,
        facts=(*facts, *_partitions(facts)),
        questions=tuple(map(names.resolved, problem.questions)),
    )


class _Names:
    def __init__(self, problem: Problem) -> None:
        self._source = problem.source
        self._drawings = {fact.name: fact for fact in problem.facts if isinstance(fact, Drawing)}
        sources = {source.name for drawing in self._drawings.values() for source in drawing.sources}
        stocked = [fact for fact in problem.facts if isinstance(fact, Collection | Placing)]
        stocked += [STANDARD[name] for name in sources & STANDARD.keys()]
        self._labels = {label for fact in stocked for stock in fact.stocks for label in stock.labels}
        self._labels -= {value for fact in problem.facts if isinstance(fact, Variable) for value in fact.values}
        self._labels -= {fact.name.name for fact in problem.facts if isinstance(fact, EventName)}

    def resolved(self, statement: AnyNode) -> AnyNode:
        with located(statement, self._source):  # type: ignore[arg-type]
            return statement.rewrite(self._change)

    def _is_draw(self, name: str) -> bool:
        return name.rstrip("0123456789") in self._drawings

    def _change(self, node: Node) -> Node | None:
        match node:
            case Atom(value, variable) if self._is_draw(variable):
                return draw_is(variable, Labelled(value))
            case Atom(name, "") if name in self._labels:
                return draw_is(self._only_drawing(name, f"X1 is {name}", single=True), Labelled(name))
            case Atom(name, "") if self._is_draw(name):
                raise SymbayesError("invalid", f"{name} is a draw, not an event.\nSay what it is, as in {name} is red.")
            case Statistic("count", (), trait):
                return replace(node, draws=(DrawRange(self._only_drawing(trait, f"count({trait} in X)")),))
            case DrawComparison((Addend(1, Statistic("value", (left,))),), "=" | "!=", (right,)):
                event = self._valued(left.name, right)
                return Not(event) if event and node.comparison == "!=" else event
        return None

    def _valued(self, name: str, right: Addend) -> Event | None:
        match right:
            case Addend(number, None):
                value = str(number)
            case Addend(1, Statistic("value", (other,))) if not self._is_draw(other.name):
                value = other.name
            case _:
                return None
        return draw_is(name, Labelled(value)) if self._is_draw(name) else Atom(value, name)

    def _only_drawing(self, trait: object, example: str, single: bool = False) -> str:
        drawings = list(self._drawings.values())
        if len(drawings) != 1 or (single and drawings[0].count != 1):
            raise SymbayesError("invalid", f"it is not clear which draw is {trait}.\nName it, as in {example}.")
        return drawings[0].name


def _partitions(facts: tuple[Fact, ...]) -> list[Fact]:
    """A drawing "from Bag1 if A, from Bag2 if B", with no otherwise, says that exactly one of A and B happens."""
    taken = {Atom(value) for fact in facts if isinstance(fact, Variable) for value in fact.values}
    taken |= {fact.name for fact in facts if isinstance(fact, EventName)}
    stated = {frozenset(fact.events) for fact in facts if isinstance(fact, Partition)}
    found: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Drawing) and len(fact.sources) > 1:
            cases = [source.when for source in fact.sources]
            plain = tuple(case for case in cases if isinstance(case, Atom) and not case.variable and case not in taken)
            if len(plain) == len(cases) and frozenset(plain) not in stated:
                stated.add(frozenset(plain))
                found.append(Partition(plain, span=fact.span))
    return found
