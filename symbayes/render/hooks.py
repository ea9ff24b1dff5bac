"""Where a family says how its own kinds of node are shown, from a module of symbayes.render.claims:

@show_claim.register(Bounds)
def _show(claim: Bounds, context: Context) -> Iterator[Block]: ...
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from symbayes.model.facts import Fact
from symbayes.model.node import Node, Style
from symbayes.model.problem import Problem
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Term
from symbayes.plugins import modules_of
from symbayes.render.document import Block, Text
from symbayes.render.numbers import with_decimal
from symbayes.render.options import Options

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Context:
    problem: Problem
    options: Options
    answer: Answer
    step: Step | None = None
    """The step that is being shown, if one is."""

    @property
    def style(self) -> Style:
        return self.problem.style

    @property
    def subject(self) -> Text:
        """What the question asks for, in lower case: "the probability that it rains", or P(R)."""
        return name_question(self.answer.question, self)

    def value(self, term: Term, percent: bool = False) -> Text:
        """The term and its decimal: 1/3 ≈ 0.3333, 1/4 = 0.25, or with `percent` 1/4 = 25%."""
        return with_decimal(term, self.options.digits, percent)


class Hook(Generic[Result]):
    """Like functools.singledispatch, but a kind of node that it has not met makes it load every family."""

    def __init__(self) -> None:
        self._handlers: dict[type, Callable[[Any, Context], Result]] = {}

    def register(self, *kinds: type[Node]) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self._handlers.update(dict.fromkeys(kinds, handler))
            return handler

        return add

    def handler(self, kind: type[Node]) -> Callable[[Any, Context], Result]:
        if kind not in self._handlers:
            modules_of("symbayes.render.claims")
        return next(self._handlers[base] for base in kind.__mro__ if base in self._handlers)

    def __call__(self, node: Node, context: Context) -> Result:
        return self.handler(type(node))(node, context)


show_claim: Hook[Iterable[Block]] = Hook()
"""(claim, context): the body of a step. By default, the claim's own layout."""

show_certificate: Hook[Iterable[Block]] = Hook()
"""(certificate, context): what goes between a step's title and its claim. By default, nothing."""

closing_sentence: Hook[Text] = Hook()
"""(last claim, context): the answer in whole sentences. Its first letter is made a capital for you."""

name_question: Hook[Text] = Hook()
"""(question, context): what is asked, as the subject of a sentence. By default its wording, else its subject."""

show_facts: Hook[Iterable[Block]] = Hook()
"""(all the facts that share this handler, context): the givens. By default, their layouts after the word Given."""


def facts_shown(facts: Sequence[Fact], context: Context) -> list[Block]:
    groups: dict[Callable[[Any, Context], Iterable[Block]], list[Fact]] = {}
    for fact in facts:
        groups.setdefault(show_facts.handler(type(fact)), []).append(fact)
    return [block for handler, group in groups.items() for block in handler(group, context)]
