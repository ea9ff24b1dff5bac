"""Builds statements from the trees of grammar/notation.lark. Each rule for a statement gives a list of them."""

import itertools
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from lark import Token

from symbayes import limits
from symbayes.model.events import Atom, Event, all_of
from symbayes.model.facts import (
    Comparison,
    Edge,
    Exclusive,
    Exhaustive,
    Implies,
    Independent,
    Partition,
    Relation,
    Statement,
    Variable,
)
from symbayes.model.problem import Meaning
from symbayes.model.questions import AreIndependent, Find
from symbayes.model.terms import Prob, Term
from symbayes.read.terms import TermBuilder

_COMPARISONS: dict[Comparison, tuple[str, ...]] = {
    "=": ("=", "=="),
    "<": ("<", "\\lt"),
    ">": (">", "\\gt"),
    "<=": ("<=", "≤", "⩽", "\\le", "\\leq", "\\leqslant"),
    ">=": (">=", "≥", "⩾", "\\ge", "\\geq", "\\geqslant"),
    "!=": ("!=", "≠", "\\ne", "\\neq"),
}
_RUN_ON = re.compile(r"= *(?![2-9] |[0-9]{2,} )([\w.,/%]+) +(Pr?\([^=]*?\)) *=")
Events = tuple[Event, ...]
Pair = TypeVar("Pair")


def comparison(sign: str) -> Comparison:
    return next(meant for meant, spellings in _COMPARISONS.items() if sign.strip("& \n") in spellings)


class NotationBuilder(TermBuilder):
    def question(self, *asked: Find) -> list[Statement]:
        return list(asked)

    def labelled(self, label: Token, term: Term) -> Find:
        return Find(term, label=str(label))

    def unlabelled(self, term: Term) -> Find:
        return Find(term)

    def blank(self, term: Term, sign: Token | None = None) -> list[Statement]:
        if sign is not None and comparison(sign) != "=":
            raise self.error("syntax", f"a question cannot end in {sign.strip()} ?.", f"Write Find {term}.")
        return [Find(term)]

    def are_independent(self, events: Events, given: Event | None = None) -> list[Statement]:
        return [AreIndependent(Independent(self._several(events), given))]

    def is_independent(self, first: Event, second: Event, given: Event | None = None) -> list[Statement]:
        return self.are_independent((first, second), given)

    def relations(self, *parts: Any) -> list[Statement]:
        terms, signs = parts[::2], [comparison(sign) for sign in parts[1::2]]
        if run_on := _RUN_ON.search(self.span.text(self.source)):
            cause = f"this can be read as two facts, or as one in which {run_on[2]} is multiplied by {run_on[1]}."
            raise self.error("syntax", cause, f"Put ; before {run_on[2]} for two facts, or * for one.")
        closed = [term for term in terms if term.is_closed]
        if set(signs) != {"="} or not 0 < len(closed) < len(terms):
            return list(map(Relation, terms, terms[1:], signs))
        # P(A) = P(B) = 1/4 gives each its value, and P(A) = 1/4 = 0.25 also says that the two numbers agree.
        valued = [Relation(term, closed[0]) for term in terms if not term.is_closed]
        return [*valued, *map(Relation, closed, closed[1:])]

    def variable(self, name: Token, *values: Token) -> list[Statement]:
        names = tuple(map(self.name, values))
        if len(set(names)) < len(names):
            raise self.error("invalid", f"{self.name(name)} has a value twice.", "List each value once.")
        return [Variable(self.name(name), names)]

    def partition(self, events: Events) -> list[Statement]:
        return [Partition(self._several(events))]

    def described(self, events: Events, *details: Any) -> list[Statement]:
        properties = next((detail for detail in details if isinstance(detail, list)), [])
        given = next((detail for detail in details if isinstance(detail, Event)), None)
        kinds = {words[-1] for words in properties}
        if given is not None and not kinds <= {"independent", "likely", "probable"}:
            raise self.error("syntax", "only independence takes a condition.", "Write P(A and B | C) = 0 instead.")
        if properties:
            self._several(events)
        facts: list[Statement] = []
        exclusive = bool(kinds & {"exclusive", "disjoint"})
        if "complementary" in kinds or (exclusive and "exhaustive" in kinds):
            facts.append(Partition(events))
        elif exclusive or "exhaustive" in kinds:
            facts.append(Exclusive(events) if exclusive else Exhaustive(events))
        if "independent" in kinds:
            pairwise = ["pairwise", "independent"] in properties
            groups = self._few(itertools.combinations(events, 2)) if pairwise else [events]
            facts += [Independent(group, given) for group in groups]
        if kinds & {"likely", "probable"}:
            facts += [Relation(Prob(first, given), Prob(second, given)) for first, second in itertools.pairwise(events)]
        return facts

    def properties(self, *typed: str) -> list[list[str]]:
        return [words.lower().split() for words in typed]

    def independent(self) -> str:
        return "independent"

    def condition(self, event: Event) -> Event:
        return event

    def implies(self, causes: Events, effect: Event) -> list[Statement]:
        return [Implies(all_of(*causes), effect)]

    def independent_of(self, first: Events, second: Events, given: Event | None = None) -> list[Statement]:
        if len(first) > 1 or len(second) > 1:
            advice = "Write A, B and C are independent, or a statement for each pair."
            raise self.error("syntax", "independence of several events at once has more than one meaning.", advice)
        return [Independent(first + second, given)]

    def edges(self, *parts: Any) -> list[Statement]:
        layers = [[self._node(event) for event in events] for events in parts[::2]]
        pairs = (pair for layer in itertools.pairwise(layers) for pair in itertools.product(*layer))
        return list(itertools.starmap(Edge, self._few(pairs)))

    def events(self, *events: Event) -> Events:
        return events

    def connected(self, *parts: Any) -> Event:
        kinds = {sign.type for sign in parts[1::2]}
        if len(kinds) > 1:
            raise self.error("syntax", "this event mixes and with or.", "Put brackets around one part.")
        return self.either(*parts) if kinds == {"OR"} else self.both(*parts)

    def meaning(self, event: Event, words: Token) -> list[Statement]:
        return [Meaning(event, self.place(words).text(self.source).strip(" $"))]

    def _few(self, pairs: Iterable[Pair]) -> list[Pair]:
        listed = list(itertools.islice(pairs, limits.PAIRS + 1))
        if len(listed) > limits.PAIRS:
            raise self.error("limit", f"this is about more than {limits.PAIRS:,} pairs.", "List fewer events.")
        return listed

    def _several(self, events: Events) -> Events:
        if len(events) < 2:
            raise self.error("syntax", "this needs at least two events.", "List them, as in A, B and C.")
        return events

    def _node(self, event: Event) -> str:
        if not isinstance(event, Atom) or event.variable:
            raise self.error("syntax", f"{event} is not a name.", "Write a name here, as in Rain -> Late.")
        return event.name
