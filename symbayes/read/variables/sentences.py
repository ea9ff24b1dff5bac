"""Parses sentences by grammar/variables.lark. An atom here holds a value and a variable in the author's own words."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import lark

from symbayes.errors import Span
from symbayes.model.events import Atom, Event, Not, all_of, any_of
from symbayes.model.facts import Edge, Relation, Statement, Variable
from symbayes.model.networks import Explain
from symbayes.model.questions import Find, Question
from symbayes.model.terms import Div, Num, Prob, Term
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.tokens import Token, tokenize
from symbayes.read.parsing import parser

_LONGEST_NAME = 4
Chances = list[tuple[str | None, Term]]
"""Each probability, with the further value that it is for."""


class OtherGenreError(Exception):
    """The passage is for another reader."""


def statements(source: str, stretch: Span) -> Iterator[Statement]:
    for tokens in _sentences(with_quantities(tokenize(source, stretch.start, stretch.end), source)):
        words = ["#" if token.quantity else token.word for token in tokens]
        starts = itertools.accumulate((len(word) + 1 for word in words), initial=0)
        try:
            tree = parser(("variables",), ("start",)).parse(" ".join(words))
        except lark.UnexpectedInput as error:
            raise OtherGenreError from error
        for statement in _Builder(dict(zip(starts, tokens, strict=False))).build(tree):
            yield replace(statement, span=Span(tokens[0].start, tokens[-1].end))


def _sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """A full stop ends a sentence whatever follows it, and so does a line break before a capital or a bullet."""
    sentence: list[Token] = []
    for token, following in itertools.zip_longest(tokens, tokens[1:]):
        if token.word not in (".", ";", "\n") and (sentence or token.word not in "-*•"):
            sentence.append(token)
        fresh_line = (
            token.word == "\n" and sentence and (sentence[-1].quantity or not (following and following.text.islower()))
        )
        if sentence and (token.word in (".", ";", "?") or fresh_line or following is None):
            yield sentence
            sentence = []


class _Builder:
    """Each method is named for a rule, and is called with that rule's children already built."""

    def __init__(self, tokens: dict[int, Token]) -> None:
        self._tokens = tokens

    def build(self, tree: Any) -> Any:
        return getattr(self, tree.data)(*map(self.build, tree.children)) if isinstance(tree, lark.Tree) else tree

    def start(self, *parts: Any) -> list[Statement]:
        label = parts[0].replace(" ", "") if parts[1:] else ""
        return [replace(part, label=label) if isinstance(part, Question) else part for part in parts[-1]]

    def stated(self, facts: list[Relation], given: list[Any] | None = None) -> list[Relation]:
        return facts if given is None else self.conditional(given, facts)

    def conditional(self, given: list[Any], facts: list[Relation]) -> list[Relation]:
        plain = [(fact.left.event, fact.right) for fact in facts if isinstance(fact.left, Prob) and not fact.left.given]
        _require(len(plain) == len(facts))
        return [Relation(Prob(event, _joined(given)), number) for event, number in plain]

    def run_on(self, clauses: list[Any], chances: Chances) -> list[Relation]:
        """With no "then", the only bare comma ends the condition."""
        _require(clauses.count(",") == 1)
        comma = clauses.index(",")
        return self.conditional(clauses[:comma], self.with_chances(clauses[comma + 1 :], chances))

    def with_chances(self, clauses: list[Any], chances: Chances) -> list[Relation]:
        """In "A is true and B is true with probability 1/2" the first might be certain, so one clause is allowed."""
        event = clauses[0]
        _require(len(clauses) == 1 and (isinstance(event, Atom) or (isinstance(event, Not) and len(chances) == 1)))
        return [Relation(Prob(event if value is None else Atom(value, event.variable)), p) for value, p in chances]

    def probability_is(self, clauses: list[Any], *rest: Any) -> list[Relation]:
        return [Relation(Prob(_joined(clauses), _joined(rest[0]) if rest[1:] else None), self._number(rest[-1]))]

    def chance_that(self, number: lark.Token, clauses: list[Any]) -> list[Relation]:
        return self.probability_is(clauses, number)

    def chances(self, first: lark.Token, *rest: lark.Token) -> Chances:
        further = zip(map(self._word, rest[1::3]), map(self._number, rest[2::3]), strict=True)
        return [(None, self._number(first)), *further]

    def asked(self, clauses: list[Any], given: list[Any] | None = None) -> list[Statement]:
        return [Find(Prob(_joined(clauses), _joined(given) if given else None))]

    def asked_after(self, given: list[Any], clauses: list[Any]) -> list[Statement]:
        return self.asked(clauses, given)

    def explanation(self, given: list[Any] | None = None) -> list[Statement]:
        return [Explain((), _joined(given) if given else None)]

    def values(self, subjects: list[str], *parts: lark.Token) -> list[Statement]:
        return [Variable(subject, tuple(map(self._word, parts[::2]))) for subject in subjects]

    def parents(self, children: list[str], parents: list[str]) -> list[Statement]:
        return [Edge(parent, child) for child in children for parent in parents]

    def clauses(self, *parts: Any) -> list[Any]:
        return list(parts)

    def clause(self, subjects: list[str], *rest: lark.Token) -> Event:
        _require(len(subjects) == 1 or len(rest) == 1)  # "A and B are not true" has two meanings
        event = all_of(*(Atom(self._word(rest[-1]), subject) for subject in subjects))
        return Not(event) if rest[1:] else event

    def subjects(self, *parts: Any) -> list[str]:
        _require(not parts[1:] or (parts[-2].endswith("and") and not any("or" in join for join in parts[1::2])))
        return list(parts[::2])

    def subject(self, *words: lark.Token) -> str:
        _require(len(words) <= _LONGEST_NAME and not (words[1:] and words[0] in ("a", "no")))
        return " ".join(map(self._word, words))

    def _word(self, word: lark.Token) -> str:
        token = self._tokens[word.start_pos or 0]
        _require(token.quantity is None or token.text.isdigit())
        return token.text

    def _number(self, number: lark.Token) -> Term:
        quantity = self._tokens[number.start_pos or 0].quantity
        if quantity is None:
            raise OtherGenreError
        top, _, bottom = quantity.written.partition("/")
        return Div(Num(top), Num(bottom)) if bottom else Num(top)


def _joined(clauses: list[Any]) -> Event:
    """A list takes its meaning from its last join. One that has both "and" and "or" has two."""
    joins = {join.lstrip(", ") for join in clauses[1::2]} - {""}
    _require(len(joins) <= 1)
    return (any_of if joins == {"or"} else all_of)(*clauses[::2])


def _require(holds: object) -> None:
    if not holds:
        raise OtherGenreError
