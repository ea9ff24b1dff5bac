"""Questions: what a problem asks."""

from __future__ import annotations

from dataclasses import dataclass, field

from symbayes.model.facts import Independent, Statement, event_list
from symbayes.model.layout import Box, Words, row
from symbayes.model.node import Node, Style
from symbayes.model.terms import Term


@dataclass(frozen=True)
class Question(Statement):
    wording: str = field(default="", kw_only=True)
    """What is asked, as the subject of the closing sentence: "the probability that the part is faulty"."""
    label: str = field(default="", kw_only=True)
    """The part's own mark, such as "(a)"."""

    @property
    def subject(self) -> Node:
        """What the last claim of an answer has to be about."""
        raise NotImplementedError


@dataclass(frozen=True)
class Find(Question):
    """The value of a probability, an unknown, or any formula in them."""

    term: Term

    @property
    def subject(self) -> Node:
        return self.term

    def layout(self, style: Style) -> Box:
        return row(Words("Find "), self.term.layout(style), Words("."))


@dataclass(frozen=True)
class AreIndependent(Question):
    independence: Independent

    @property
    def subject(self) -> Node:
        return self.independence

    def layout(self, style: Style) -> Box:
        events = event_list(self.independence.events, style)
        return row(Words("Are "), events, Words(" independent"), *self.independence.condition(style), Words("?"))
