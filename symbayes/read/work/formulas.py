"""Reads one side of an equation, in every way that it can be read."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedInput

from symbayes import limits
from symbayes.errors import Span, SymbayesError
from symbayes.model.events import Event, negate
from symbayes.model.terms import Call, Div, Num, Prob, Term, integer
from symbayes.read.names import Names
from symbayes.read.notation import NotationBuilder
from symbayes.read.parsing import Dialect, parser
from symbayes.read.text import LISTING_COMMA, masked
from symbayes.read.work import functions

_MOST_READINGS = 16
_PLUS_OR_MINUS = re.compile(r"±|\+/-|\\pm\b")
# Spacing may stand for brackets: surely in 1/8 ÷ 1/2, and perhaps in 0.1 / 0.1+0.3 and 1/8/1/2.
_DIVIDING_FRACTION = re.compile(r"((?:÷|\\div| /) *)([\w.]+/[\w.]+)(?![\w./^(])")
_DIVIDING_BRACKETS = re.compile(r"((?:÷|\\div) *)((?:[\w.]+|\([^()]*\))/(?:[\w.]+|\([^()]*\)))(?![\w./^(])")
_ARGUMENTS = re.compile(r"(?<![\w\\])[^\W\d]+\([^()|,]*,[^()|]*\)")
_TIGHT_DIVISOR = re.compile(r"((?:÷|\\div| /) +)([\w.%]+(?:[-+*×·][\w.%]+)+)(?![^ )])")
_TIGHT_DIVIDEND = re.compile(r"(?<![^ (])([\w.%*×·]+(?:[-+][\w.%*×·]+)+)(?= +(?:÷|\\div|/ ))")
_TWO_FRACTIONS = re.compile(r"(?<![\w./])([0-9]+/[0-9]+)/([0-9]+/[0-9]+)(?![\w./])")
_MAYBE_DECIMAL_COMMA = re.compile(r"[0-9]{1,3},[0-9](?!00)[0-9]{2}")


class WorkBuilder(NotationBuilder):
    picks: list[int]
    """Which reading to take at each choice in turn."""
    widths: list[int]
    """How many readings each choice had."""

    def choose(self, readings: Sequence[Term], token: Token | None = None) -> Term:
        if len(readings) == 1:
            return readings[0]
        self.widths.append(len(readings))
        return readings[self.picks.pop(0) if self.picks else 0]

    def side(self, term: Term, against: Term | None = None) -> Term:
        return term if against is None else Div(term, against)

    def number(self, typed: Token) -> Term:
        if _MAYBE_DECIMAL_COMMA.fullmatch(typed):
            return self.choose([Num(typed.replace(",", ".")), Num(typed.replace(",", "").lstrip("0") or "0")])
        return super().number(typed)

    def odds(self, event: Event, given: Event | None = None) -> Term:
        return Div(Prob(event, given), Prob(negate(event), given))

    def bare_root(self, typed: Token) -> Term:
        return Call("sqrt", (self.number(typed),))

    def bare_logarithm(self, term: Term) -> Term:
        """With no base written, any of the usual three may be meant."""
        natural = Call("ln", (term,))
        return self.choose([Call("log2", (term,)), natural, Div(natural, Call("ln", (Num("10"),)))])

    def work_call(self, name: Token, *arguments: Term) -> Term:
        return self.choose(functions.applied(name, arguments))

    def recurring(self, typed: Token) -> Term:
        whole, fixed, period = re.findall(r"([0-9]*)\.([0-9]*)\D+([0-9]+)", typed)[0]
        top = int(whole + fixed + period) - int(whole + fixed or "0")
        return Div(integer(top), integer(10 ** len(fixed) * (10 ** len(period) - 1)))


def readings(text: str, names: Names, dialects: Sequence[Dialect]) -> tuple[Term, ...]:
    """There is none if the text is not a formula, or is too large."""
    if _nesting(text) > limits.NESTING:
        return ()
    if _PLUS_OR_MINUS.search(text):
        return tuple(term for sign in "+-" for term in readings(_PLUS_OR_MINUS.sub(sign, text), names, dialects))
    text = _DIVIDING_BRACKETS.sub(r"\1(\2)", _DIVIDING_FRACTION.sub(r"\1(\2)", text))
    spaced = _TIGHT_DIVISOR.sub(r"\1(\2)", _TIGHT_DIVIDEND.sub(r"(\1)", _TWO_FRACTIONS.sub(r"(\1)/(\2)", text)))
    found = (term for version in dict.fromkeys((text, spaced)) for term in _parsed(version, names, dialects))
    return tuple(dict.fromkeys(found))


def _parsed(text: str, names: Names, dialects: Sequence[Dialect]) -> tuple[Term, ...]:
    hidden = _ARGUMENTS.sub(_listed, masked(text))
    for dialect in dialects:
        tree = _tree(hidden, dialect.grammars)
        if tree is not None:
            try:
                return _all_readings(text, tree, names, _builder(dialect))
            except (SymbayesError, RecursionError, ValueError):
                return ()
    return ()


def _listed(call: re.Match[str]) -> str:
    return call[0].replace(",", LISTING_COMMA) if functions.is_function(call[0].partition("(")[0]) else call[0]


@lru_cache(maxsize=20_000)
def _tree(text: str, grammars: tuple[str, ...]) -> Tree[Token] | None:
    try:
        return parser((*grammars, "work"), ("side",)).parse(text)
    except UnexpectedInput:
        return None


@cache
def _builder(dialect: Dialect) -> Any:
    return WorkBuilder if dialect.builder is NotationBuilder else type("Builder", (WorkBuilder, dialect.builder), {})


def _all_readings(text: str, tree: Tree[Token], names: Names, builder_type: Any) -> tuple[Term, ...]:
    found: list[Term] = []
    pending: list[list[int]] = [[]]
    while pending and len(found) < _MOST_READINGS:
        picks = pending.pop(0)
        builder = builder_type(text, Span(0, len(text)), names, {})
        builder.picks, builder.widths = list(picks), []
        found.append(builder.build(tree))
        for position in range(len(picks), len(builder.widths)):
            unchanged = [0] * (position - len(picks))
            pending += [[*picks, *unchanged, pick] for pick in range(1, builder.widths[position])]
    return tuple(dict.fromkeys(found))


def _nesting(text: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[(\[{)\]}]", text):
        depth += 1 if bracket in "([{" else -1
        deepest = max(deepest, depth)
    return deepest
