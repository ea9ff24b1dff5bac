"""Reads the commonest question about a network file by itself. The whole reader would take as long as the answer."""

from typing import Any

from lark import UnexpectedInput

from symbayes.errors import Span
from symbayes.model.events import And, Atom, Event
from symbayes.model.networks import Network
from symbayes.model.node import Style
from symbayes.model.problem import Problem
from symbayes.model.questions import Find
from symbayes.model.terms import Prob
from symbayes.read.parsing import parser

_STYLES = {"and": Style(decimals=False), ",": Style(conjunction=",", decimals=False)}


def read_query(source: str, background: Problem) -> Problem | None:
    """What read_problem would give, or None if the text is anything but one question about values of the network."""
    network = background.facts[-1]
    if not isinstance(network, Network) or not source.startswith("Find P("):
        return None
    try:
        tree: Any = parser(("query",), ("start",)).parse(source)
    except UnexpectedInput:
        return None
    *sides, close = tree.children
    events: list[Event] = []
    for side in sides:
        pairs = [pair.split("=", 1) for pair in side.children[::2]]
        atoms = tuple([Atom(value.strip(), name.strip()) for name, value in pairs])
        if not all(map(network.graph.places.__contains__, atoms)):
            return None
        events.append(And(atoms) if atoms[1:] else atoms[0])
    join = next((str(side.children[1]) for side in sides if side.children[1:]), "and")
    question = Find(Prob(*events), span=Span(0, close.end_pos))
    return Problem(
        background.facts, (question,), assumptions=background.assumptions, style=_STYLES[join], source=source
    )
