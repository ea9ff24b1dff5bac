"""Terms: arithmetic exactly as it is written. SymPy would reorder and evaluate it, so it gets only the values."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Literal

import sympy
from sympy import Expr

from symbayes.model import algebra
from symbayes.model.events import Event
from symbayes.model.layout import (
    GREEK,
    TIMES,
    Box,
    Digits,
    Fenced,
    Name,
    Radical,
    Row,
    Script,
    Sign,
    Stack,
    applied,
    row,
)
from symbayes.model.node import Node, Style
from symbayes.model.numbers import integer_digits, numeral_value

Lookup = Callable[["Quantity"], Expr]


class UnknownQuantityError(LookupError):
    """A term was evaluated that holds a quantity whose value nobody gave."""


@dataclass(frozen=True)
class Term(Node):
    def value(self, lookup: Lookup | None = None) -> Expr:
        """The exact value, with `lookup` giving that of each quantity. ArithmeticError if there is none, as for 1/0."""
        raise NotImplementedError

    @property
    def is_closed(self) -> bool:
        """Whether it holds only numbers and symbols."""
        return next(self.find(Quantity), None) is None


@dataclass(frozen=True)
class Quantity(Term):
    """Something whose value depends on the facts, such as a probability or a code length."""

    def value(self, lookup: Lookup | None = None) -> Expr:
        if lookup is None:
            raise UnknownQuantityError(self)
        return lookup(self)


@dataclass(frozen=True)
class Prob(Quantity):
    event: Event
    given: Event | None = None

    def layout(self, style: Style) -> Box:
        body = self.event.layout(style)
        if self.given is not None:
            body = row(body, Sign("|", "relation"), self.given.layout(style))
        return row(Sign(style.probability, "function"), Fenced(body))


@dataclass(frozen=True)
class Label(Quantity):
    """The name of something asked for that is not a formula, such as h_MAP."""

    name: str
    subscript: str = ""

    def layout(self, style: Style) -> Box:
        return Script(Name(self.name), Name(self.subscript)) if self.subscript else Name(self.name)


@dataclass(frozen=True)
class Num(Term):
    """A number that is not negative, in the digits that were typed: 12, 0.40, 40% or 1e-4."""

    text: str

    @cached_property
    def _value(self) -> Expr:
        return numeral_value(self.text)

    def value(self, lookup: Lookup | None = None) -> Expr:
        return self._value

    def layout(self, style: Style) -> Box:
        return Digits(self.text)


@dataclass(frozen=True)
class Sym(Term):
    """A parameter or unknown. Its SymPy symbol has no assumptions, so equal names are equal symbols."""

    name: str

    def value(self, lookup: Lookup | None = None) -> Expr:
        return sympy.Symbol(self.name)

    def layout(self, style: Style) -> Box:
        return Name(self.name)


@dataclass(frozen=True)
class Neg(Term):
    """A negative. Inside a sum it is a subtraction."""

    term: Term

    def value(self, lookup: Lookup | None = None) -> Expr:
        return -self.term.value(lookup)

    def layout(self, style: Style) -> Box:
        return row(Sign("-", "prefix"), _bracket(self.term, style, Add | Neg))


@dataclass(frozen=True)
class Add(Term):
    terms: tuple[Term, ...]

    def value(self, lookup: Lookup | None = None) -> Expr:
        return algebra.total(term.value(lookup) for term in self.terms)

    def layout(self, style: Style) -> Box:
        items = [_bracket(term, style, Add) for term in self.terms[:1]]
        for term in self.terms[1:]:
            sign, size = ("-", term.term) if isinstance(term, Neg) else ("+", term)
            items += [Sign(sign), _bracket(size, style, Add | Neg)]
        return Row(tuple(items))


@dataclass(frozen=True)
class Mul(Term):
    factors: tuple[Term, ...]

    def value(self, lookup: Lookup | None = None) -> Expr:
        return algebra.product(factor.value(lookup) for factor in self.factors)

    def layout(self, style: Style) -> Box:
        loose = Add | Neg if style.typeset else Add | Neg | Div
        items = [_bracket(factor, style, loose) for factor in self.factors[:1]]
        for before, factor in itertools.pairwise(self.factors):
            if _needs_dot(factor) or _is_word(before) or _is_word(factor):
                items.append(Sign("·"))
            elif style.typeset or not (isinstance(before, Num) and isinstance(factor, Sym) and len(factor.name) == 1):
                items.append(TIMES)
            items.append(_bracket(factor, style, loose))
        return Row(tuple(items))


@dataclass(frozen=True)
class Div(Term):
    top: Term
    bottom: Term

    def value(self, lookup: Lookup | None = None) -> Expr:
        return algebra.quotient(self.top.value(lookup), self.bottom.value(lookup))

    def layout(self, style: Style) -> Box:
        if style.typeset:
            return Stack(self.top.layout(style), self.bottom.layout(style))
        dotted = isinstance(self.top, Mul) and any(map(_needs_dot, self.top.factors[1:]))
        top = _bracket(self.top, style, Term if dotted else Add | Div | Neg)
        tight = all(isinstance(side, Num | Sym) and "." not in str(side) for side in (self.top, self.bottom))
        return row(
            top, Sign("/", "postfix" if tight else "binary"), _bracket(self.bottom, style, Add | Mul | Div | Neg)
        )


@dataclass(frozen=True)
class Pow(Term):
    base: Term
    exponent: Term

    def value(self, lookup: Lookup | None = None) -> Expr:
        return algebra.power(self.base.value(lookup), self.exponent.value(lookup))

    def layout(self, style: Style) -> Box:
        whole = isinstance(self.base, Sym | Quantity) or (isinstance(self.base, Num) and self.base.text[-1] != "%")
        base = self.base.layout(style)
        return Script(base if whole else Fenced(base), above=self.exponent.layout(style))


Function = Literal["sqrt", "exp", "ln", "log2", "binomial", "factorial", "gamma", "beta", "pi"]


@dataclass(frozen=True)
class Call(Term):
    function: Function
    arguments: tuple[Term, ...]

    def value(self, lookup: Lookup | None = None) -> Expr:
        return algebra.call(self.function, [argument.value(lookup) for argument in self.arguments])

    def layout(self, style: Style) -> Box:
        boxes = [argument.layout(style) for argument in self.arguments]
        match self.function:
            case "pi":
                return Sign("π", "function")
            case "sqrt":
                return Radical(boxes[0])
            case "factorial":
                whole = isinstance(self.arguments[0], Num | Sym)
                return row(boxes[0] if whole else Fenced(boxes[0]), Sign("!", "postfix"))
            case "binomial" if style.typeset:
                return Fenced(Stack(boxes[0], boxes[1], rule=False))
            case "log2" if style.typeset:
                return row(
                    Script(Sign("log", "function"), Digits("2")),
                    boxes[0] if isinstance(boxes[0], Fenced) else Fenced(boxes[0]),
                )
        return applied({"binomial": "C", "gamma": "Γ", "beta": "B"}.get(self.function, self.function), *boxes)


ZERO, ONE = Num("0"), Num("1")


def integer(number: int) -> Term:
    return Neg(Num(integer_digits(-number))) if number < 0 else Num(integer_digits(number))


def total(terms: Iterable[Term]) -> Term:
    parts = tuple(terms)
    return Add(parts) if len(parts) > 1 else parts[0] if parts else ZERO


def product(factors: Iterable[Term]) -> Term:
    parts = tuple(factors)
    return Mul(parts) if len(parts) > 1 else parts[0] if parts else ONE


def minus(first: Term, *others: Term) -> Term:
    return total((first, *map(Neg, others)))


def summands(term: Term) -> tuple[Term, ...]:
    return term.terms if isinstance(term, Add) else (term,)


def factors(term: Term) -> tuple[Term, ...]:
    return term.factors if isinstance(term, Mul) else (term,)


def _bracket(term: Term, style: Style, loose: type | UnionType) -> Box:
    return Fenced(term.layout(style)) if isinstance(term, loose) else term.layout(style)


def _needs_dot(factor: Term) -> bool:
    """Whether the factor, set beside another, could be taken for more digits or a mixed number."""
    match factor:
        case Pow(base, _):
            return _needs_dot(base)
        case Mul(parts):
            return _needs_dot(parts[0])
        case Call("factorial", _) | Num() | Div() | Neg():
            return True
    return False


def _is_word(factor: Term) -> bool:
    if isinstance(factor, Mul):
        return _is_word(factor.factors[0]) or _is_word(factor.factors[-1])
    letters = factor.name.rstrip("0123456789") if isinstance(factor, Sym) else ""
    return len(letters) > 1 and letters not in GREEK
