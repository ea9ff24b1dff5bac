"""Probabilities of ranges, as terms with exact values."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import sympy
from sympy import Expr, S

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.continuous import Ranged, Sample
from symbayes.model.distributions import NamedDistribution
from symbayes.model.hierarchy import OutOfReachError
from symbayes.model.layout import TIMES, Box, Name, Script, Sign, applied, row
from symbayes.model.node import Style
from symbayes.model.spelling import spell
from symbayes.model.terms import Lookup, Sym, Term, integer

MOST_SUMMANDS = 1_000
MOST_SHAPE = 20_000
_HIGHEST_DEGREE = 500


def _integral(body: Box, name: str, low: Term | None, high: Term | None, style: Style) -> Box:
    infinity = Sign("∞", "function")
    below = row(Sign("-", "prefix"), infinity) if low is None else low.layout(style)
    sign = Script(Sign("∫", "function"), below, infinity if high is None else high.layout(style))
    return row(sign, TIMES, body, TIMES, Sign("d", "function"), Name(name))


@dataclass(frozen=True)
class StandardNormal(Term):
    """Φ(z), the probability that a standard normal variable is below z."""

    z: Term

    def value(self, lookup: Lookup | None = None) -> Expr:
        return sympy.erfc(-self.z.value() / sympy.sqrt(2)) / 2

    def layout(self, style: Style) -> Box:
        return applied("Φ", self.z.layout(style))


@dataclass(frozen=True)
class PolynomialIntegral(Term):
    body: Term
    name: str
    low: Term
    high: Term

    def value(self, lookup: Lookup | None = None) -> Expr:
        symbol, body = sympy.Symbol(self.name), self.body.value()
        degree = sum(power.exp for power in body.atoms(sympy.Pow) if power.has(symbol))
        if not body.is_polynomial(symbol) or degree > _HIGHEST_DEGREE:
            raise OutOfReachError("The posterior is no named distribution, and is not a polynomial that is integrated.")
        antiderivative = sympy.Poly(body, symbol).integrate()
        return antiderivative.eval(self.high.value()) - antiderivative.eval(self.low.value())

    def layout(self, style: Style) -> Box:
        return _integral(self.body.layout(style), self.name, self.low, self.high, style)


@dataclass(frozen=True)
class Area(Term):
    """The integral of a density from `low` to `high`, or for a count the sum. The ends lie within the support."""

    distribution: NamedDistribution
    name: str
    low: Term | None
    high: Term | None

    @classmethod
    def of(cls, event: Ranged | Sample, distribution: NamedDistribution) -> Area | None:
        """None if the event has probability 0 outright. OutOfReachError if symbols hide where its ends lie."""
        if isinstance(event, Sample):
            event = Ranged(event.name, event.runs[0][0], event.runs[0][0], True, True)
        low, high, least, most = (
            end.value() if end else None for end in (event.low, event.high, *distribution.support)
        )
        most = None if distribution.is_discrete and _most_count(distribution) is None else most
        if not all(end is None or end.is_number for end in (low, high, least, most)):
            raise OutOfReachError("The probability of a range is found only where its ends are numbers.")
        if distribution.is_discrete and low is not None:
            low = sympy.ceiling(low) if event.includes_low else sympy.floor(low) + 1
        if distribution.is_discrete and high is not None:
            high = sympy.floor(high) if event.includes_high else sympy.ceiling(high) - 1
        low = max((end for end in (low, least) if end is not None), default=None)
        high = min((end for end in (high, most) if end is not None), default=None)
        if low is not None and high is not None and (low > high or (low == high and not distribution.is_discrete)):
            return None
        typed = {end.value(): end for end in (*distribution.support, event.low, event.high) if end is not None}
        ends = (None if end is None else typed.get(end) or spell(end) for end in (low, high))
        return cls(distribution, event.name, *ends)

    def value(self, lookup: Lookup | None = None) -> Expr:
        return self._value

    @cached_property
    def _value(self) -> Expr:
        if self.distribution.is_discrete:
            counts, is_complement = self.counts()
            mass = sympy.Add(*(self.distribution.density(integer(count)).value() for count in counts))
            return 1 - mass if is_complement else mass
        above = S.One if self.high in (None, self.distribution.support[1]) else self._below(self.high)
        return above - (S.Zero if self.low in (None, self.distribution.support[0]) else self._below(self.low))

    def counts(self) -> tuple[list[int], bool]:
        """The counts inside the range, or if they are fewer those outside it; and whether it is the latter."""
        low, high = (None if end is None else int(end.value()) for end in (self.low, self.high))
        most = _most_count(self.distribution)
        inside = math.inf if high is None else high - (low or 0) + 1
        outside = (low or 0) if high is None else math.inf if most is None else most + 1 - inside
        if min(inside, outside) > MOST_SUMMANDS:
            raise SymbayesError("limit", f"This probability is a sum of more than {MOST_SUMMANDS:,} terms.")
        if high is not None and inside <= outside + 1:
            return list(range(low or 0, high + 1)), False
        return [*range(low or 0), *(range(high + 1, most + 1) if high is not None and most else ())], True

    def _below(self, end: Term | None) -> Expr:
        assert end is not None
        x, parameters = end.value(), [parameter.value() for parameter in self.distribution.parameters]
        match self.distribution.name, parameters:
            case "Uniform", (low, high):
                return (x - low) / (high - low)
            case "Exponential", (rate,):
                return 1 - sympy.exp(-rate * x)
            case "Normal", (mean, variance):
                return sympy.erfc((mean - x) / sympy.sqrt(variance) / sympy.sqrt(2)) / 2
            case "Gamma", (shape, rate):
                _limit_shape(shape, MOST_SUMMANDS)
                if shape.is_Integer:
                    return 1 - sympy.exp(-rate * x) * sum((rate * x) ** j / math.factorial(j) for j in range(shape))
                return sympy.lowergamma(shape, rate * x, evaluate=False) / sympy.gamma(shape)
            case "Beta", (a, b):
                if a.is_Integer and b.is_Integer and x.is_Rational:
                    return _at_least(int(a), int(a + b - 1), x)
                _limit_shape(a + b, MOST_SUMMANDS)
                if a.is_Integer and b.is_Integer:
                    return (
                        1 - Area(NamedDistribution("Binomial", (spell(a + b - 1), end)), "", None, spell(a - 1)).value()
                    )
                if (x * (a + b) - a).is_positive:  # by symmetry, so that a small upper tail loses no digits
                    return 1 - sympy.betainc_regularized(b, a, 0, 1 - x)
                return sympy.betainc_regularized(a, b, 0, x)
        raise ValueError("the parameters do not fit the distribution")

    def layout(self, style: Style) -> Box:
        if not self.distribution.is_discrete:
            density = self.distribution.density(Sym(self.name))
            return _integral(density.layout(style), self.name, self.low, self.high, style)
        index = Sym(next(letter for letter in ("j", "i", "j1") if letter not in self.distribution.symbols))
        first = row(index.layout(style), Sign("=", "relation"), (self.low or integer(0)).layout(style))
        high = self.high or self.distribution.support[1]
        last = Sign("∞", "function") if high is None else high.layout(style)
        return row(Script(Sign("Σ", "function"), first, last, True), self.distribution.density(index).layout(style))


def _most_count(distribution: NamedDistribution) -> int | None:
    """A symbolic number of trials serves as no bound, since the terms past it are 0."""
    most = distribution.support[1]
    return int(most.value()) if most and most.value().is_number else None


def _limit_shape(shape: Expr, most: int) -> None:
    if shape.is_number and shape > most:
        raise SymbayesError("limit", f"The probability of a range is found here only for parameters up to {most:,}.")


def _at_least(successes: int, trials: int, chance: Expr) -> Expr:
    """The chance of that many successes or more, which is the Beta(successes, trials + 1 - successes) area below it."""

    _limit_shape(sympy.Integer(trials), min(MOST_SHAPE, limits.RESULT_BITS // int(chance.q).bit_length()))
    hit, miss = int(chance.p), int(chance.q - chance.p)
    term = ways = hit**trials
    for count in range(trials, successes, -1):
        term = term * count * miss // ((trials - count + 1) * hit)
        ways += term
    return sympy.Rational(ways, int(chance.q) ** trials)
