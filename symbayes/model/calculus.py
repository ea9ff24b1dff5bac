"""The little calculus that estimation needs: products of powers, the slope of their logarithm, and signs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sympy
from sympy import Expr, S

from symbayes.model.algebra import is_zero
from symbayes.model.facts import Relation
from symbayes.model.node import Node
from symbayes.model.reals import SIGNS
from symbayes.model.terms import Call, Div, Mul, Pow, Sym, Term

_ANY_SIGN = frozenset({-1, 0, 1})


class Power(NamedTuple):
    base: Term
    exponent: Expr


def powers(term: Term, exponent: Expr = S.One) -> Iterator[Power]:
    """The term as a product of powers. Nothing is multiplied out, so an exponent may be large."""
    match term:
        case Mul(factors):
            for factor in factors:
                yield from powers(factor, exponent)
        case Div(top, bottom):
            yield from (*powers(top, exponent), *powers(bottom, -exponent))
        case Pow(base, raised):
            yield from powers(base, exponent * raised.value())
        case Call("sqrt", (inside,)):
            yield from powers(inside, exponent / 2)
        case _:
            yield Power(term, exponent)


def holds_symbol(node: Node, name: str) -> bool:
    return Sym(name) in node.find(Sym)


def log_slope(term: Term, name: str) -> Expr:
    """The derivative of the term's logarithm. Two terms are proportional exactly when they have the same."""
    symbol, slopes = sympy.Symbol(name), []
    for base, exponent in powers(term):
        if exponent.has(symbol):
            raise ArithmeticError("the parameter is in an exponent")
        if isinstance(base, Call) and base.function == "exp":
            slopes.append(exponent * base.arguments[0].value().diff(symbol))
        elif holds_symbol(base, name):
            slopes.append(exponent * base.value().diff(symbol) / base.value())
    return sympy.Add(*slopes)


def _signs_beside(value: Expr, gap: Expr, allowed: set[int]) -> set[int]:
    """The signs left for a value that is a multiple of the gap plus a number, when the gap has an allowed sign."""
    symbol = min(gap.free_symbols, key=str)
    multiple = sympy.cancel(value.diff(symbol) / gap.diff(symbol))
    shift = sympy.expand(value - multiple * gap)
    if not (multiple.is_Rational and shift.is_Rational):
        return set(_ANY_SIGN)
    parts = {(sign * int(sympy.sign(multiple)), int(sympy.sign(shift))) for sign in allowed}
    return {sign for first, second in parts for sign in (_ANY_SIGN if first * second < 0 else [first or second])}


class Signs:
    """Which signs an expression may have, given some inequalities. It may allow too many, but never too few."""

    def __init__(self, known: Iterable[Relation]) -> None:
        self._stand_ins: list[tuple[Expr, Expr]] = []
        self._known: list[tuple[Expr, set[int]]] = []
        for relation in known:
            gap = relation.left.value() - relation.right.value()
            if gap.free_symbols:
                self._known.append((gap, SIGNS[relation.comparison]))
                self._eliminate(-gap if relation.comparison[0] == "<" else gap, relation.comparison)

    def of(self, value: Expr) -> set[int]:
        if value.is_Rational:
            return {int(sympy.sign(value))}
        if is_zero(value):
            return {0}
        signs = set(_ANY_SIGN)
        for gap, allowed in self._known:
            if value.free_symbols == gap.free_symbols:
                signs &= _signs_beside(value, gap, allowed)
        rewritten = value.subs(self._stand_ins)
        for form in (rewritten, sympy.factor(rewritten)):
            impossible = {-1: form.is_nonnegative, 0: form.is_nonzero, 1: form.is_nonpositive}
            signs -= {sign for sign, ruled_out in impossible.items() if ruled_out}
        return signs

    def truth(self, relation: Relation) -> bool | None:
        """Whether the relation holds, or None if that depends on the symbols."""
        signs, allowed = self.of(relation.left.value() - relation.right.value()), SIGNS[relation.comparison]
        return False if signs.isdisjoint(allowed) else True if signs <= allowed else None

    def _eliminate(self, gap: Expr, comparison: str) -> None:
        """Puts gap > 0, or gap >= 0, into the assumptions of a new symbol that stands in for an old one."""
        if comparison in ("=", "!="):
            return
        gap = gap.subs(self._stand_ins)
        if gap.is_Pow and gap.base.is_Symbol and gap.exp.is_even and comparison in "<>":
            self._stand_ins.append((gap.base, sympy.Dummy(nonzero=True)))
            return
        for symbol in sorted(gap.free_symbols, key=str):
            if not symbol.is_Dummy and (slope := gap.diff(symbol)).is_Rational and slope:
                slack = sympy.Dummy(positive=True) if comparison in "<>" else sympy.Dummy(nonnegative=True)
                self._stand_ins.append((symbol, sympy.expand(symbol + (slack - gap) / slope)))
                return
