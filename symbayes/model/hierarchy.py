"""How the distributions of a problem hang together: which parameter is unknown, its range, and what data say of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sympy
from sympy import Expr

from symbayes.model.calculus import Signs, holds_symbol
from symbayes.model.continuous import Distributed, FlatPrior, Measured, Sample, SampleMean
from symbayes.model.distributions import Ends, NamedDistribution
from symbayes.model.events import Event, conjuncts
from symbayes.model.facts import Fact, Relation
from symbayes.model.spelling import spell
from symbayes.model.terms import ONE, ZERO, Mul, Pow, Sym, Term, product


class OutOfReachError(ArithmeticError):
    """The question makes sense, but these rules do not answer it. The message is a sentence that says why."""


class Observation(NamedTuple):
    source: Measured
    distribution: NamedDistribution
    value: Term
    times: Term

    @property
    def bounds(self) -> Iterator[Relation]:
        """That the value is in the support."""
        low, high = self.distribution.support
        yield from [Relation(self.value, low, ">=")] if low else []
        yield from [Relation(high, self.value, ">=")] if high else []

    @property
    def density(self) -> Term:
        once = self.distribution.density(self.value)
        return once if self.times == ONE else Pow(once, self.times)


class Hierarchy:
    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = tuple(facts)
        self.laws = {fact.name: fact.distribution for fact in facts if isinstance(fact, Distributed)}
        self.flat = {fact.name for fact in facts if isinstance(fact, FlatPrior)}
        self.inequalities = [fact for fact in facts if isinstance(fact, Relation)]

    def unknowns(self, name: str) -> set[str]:
        """The parameters of a variable that have a prior."""
        return self.laws[name].symbols & (self.laws.keys() | self.flat)

    def observations(self, given: Event | None) -> list[Observation]:
        found = []
        for part in conjuncts(given):
            if isinstance(part, Measured) and part.name not in self.laws:
                raise OutOfReachError(f"{part.name} has no distribution, so it cannot be observed beside other data.")
            if isinstance(part, Sample):
                found += [Observation(part, self.laws[part.name], *run) for run in part.runs]
            elif isinstance(part, SampleMean):
                found.append(Observation(part, self.laws[part.name], part.mean, part.size))
            else:
                raise OutOfReachError(f"A condition has to give observed values, and {part} does not.")
        return found

    def are_several(self, given: Event | None, more: int = 0) -> bool:
        """Whether these observations, and so many more, have to be independent given the parameter."""
        return sympy.Add(more, *(seen.times.value() for seen in self.observations(given))) not in (0, 1)

    def signs(self, given: Event | None = None, parameter: str = "", also: Iterable[Relation] = ()) -> Signs:
        """What is known of the symbols: what is stated, and that the parameters and the observations are possible."""
        observed = (part for part in conjuncts(given) if not isinstance(part, Measured) or part.name in self.laws)
        observations = [seen for part in observed for seen in self.observations(part)]
        implied = [
            *(bound for seen in observations for bound in seen.bounds),
            *(Relation(seen.times, ONE, ">=") for seen in observations),
            *(requirement for law in self.laws.values() for requirement in law.requirements),
        ]
        random = {parameter, *self.laws}
        fixed = (known for known in implied if random.isdisjoint(symbol.name for symbol in known.find(Sym)))
        return Signs(dict.fromkeys([*self.inequalities, *fixed, *also]))

    def is_impossible(self, seen: Observation) -> bool:
        count = Mul((seen.value, seen.times if isinstance(seen.source, SampleMean) else ONE)).value()
        if seen.distribution.is_discrete and count.is_number and not count.is_Integer:
            return True
        return any(Signs(()).truth(bound) is False for bound in seen.bounds)

    def likelihood(self, parameter: str, given: Event | None) -> Term:
        """The density of the data. Of a sample that is told by its mean, this is so only up to a constant factor."""
        observations = self.observations(given)
        if impossible := next(filter(self.is_impossible, observations), None):
            raise OutOfReachError(f"{impossible.source} cannot happen.")
        for seen in {id(seen.source): seen for seen in observations}.values():
            name = seen.source.name
            if parameter not in seen.distribution.symbols:
                raise OutOfReachError(f"The distribution of {name} does not have the parameter {parameter}.")
            if others := self.unknowns(name) - {parameter}:
                raise OutOfReachError(f"{name} depends on {min(others)} too, and one unknown is handled at a time.")
            if seen.distribution.trials and holds_symbol(seen.distribution.trials, parameter):
                raise OutOfReachError(f"{parameter} is a number of trials, so there is no derivative to take.")
            if isinstance(seen.source, SampleMean) and not seen.distribution.is_summed_up_by_mean(parameter):
                raise OutOfReachError(f"The mean of {name} is not enough for {parameter}: list the observations.")
            if any(symbol.name in (parameter, *self.laws) for symbol in seen.source.find(Sym)):
                raise OutOfReachError(f"In {seen.source}, an observed value is itself unknown.")
        return product(seen.density for seen in observations)

    def joint_density(self, event: Event) -> tuple[Term, str | None]:
        """The density of observations times the prior of their parameter, and its name if there is one."""
        observations = self.observations(event)
        unknowns = {name for seen in observations for name in self.unknowns(seen.source.name)}
        if not all(isinstance(seen.source, Sample) and not self.is_impossible(seen) for seen in observations):
            raise OutOfReachError(f"{event} cannot happen.")
        if not unknowns:
            return product(seen.density for seen in observations), None
        if unknowns & self.flat:
            raise OutOfReachError("The evidence needs a prior that is a distribution, and a flat one is not.")
        return Mul((self.likelihood(min(unknowns), event), self.prior(min(unknowns)))), min(unknowns)

    def prior(self, parameter: str) -> Term:
        if parameter in self.flat:
            return ONE
        law = self.laws[parameter]
        if self.unknowns(parameter):
            raise OutOfReachError(f"The prior of {parameter} has a prior of its own, which is not handled.")
        if law.is_discrete:
            raise OutOfReachError(f"The prior of {parameter} is not continuous.")
        return law.density(Sym(parameter))

    def range(self, parameter: str, given: Event | None, with_prior: bool) -> Ends:
        """The values of the parameter that the data, the stated inequalities and perhaps the prior allow."""
        observations, signs = self.observations(given), self.signs(given, parameter)
        limits = [*self.inequalities, *(bound for seen in observations for bound in seen.bounds)]
        limits += [limit for seen in observations for limit in seen.distribution.requirements]
        if with_prior and parameter in self.laws:
            limits += Observation(Measured(parameter), self.laws[parameter], Sym(parameter), ONE).bounds
        ends: dict[int, Expr] = {}
        symbol = sympy.Symbol(parameter)
        bearing = dict.fromkeys(limit for limit in limits if _gap(limit).has(symbol))
        plain = [limit for limit in bearing if not _gap(limit).diff(symbol).has(symbol)]
        # That p / (1 + p) lies between 0 and 1 says nothing new once p > 0.
        for limit in (limit for limit in bearing if limit in plain or not Signs(plain).truth(limit)):
            side, end = _solved(limit, parameter, signs)
            tighter = signs.of(side * (end - ends.get(side, end)))
            if tighter >= {-1, 1}:
                raise OutOfReachError(f"It is not known which of {spell(end)} and {spell(ends[side])} is greater.")
            ends[side] = end if tighter <= {0, 1} else ends[side]
        if len(ends) == 2 and 1 not in signs.of(ends[-1] - ends[1]):
            raise OutOfReachError(f"No range of values of {parameter} is left that could give these data.")
        typed = {term.value(): term for limit in limits for term in (limit.left, limit.right)} | {0: ZERO}
        low, high = (typed.get(ends[side]) or spell(ends[side]) if side in ends else None for side in (1, -1))
        return low, high


def _gap(limit: Relation) -> Expr:
    return limit.left.value() - limit.right.value()


def _solved(limit: Relation, parameter: str, signs: Signs) -> tuple[int, Expr]:
    """An inequality as a lower end (1) or an upper end (-1) for the parameter."""
    symbol, gap = sympy.Symbol(parameter), _gap(limit)
    slope = gap.diff(symbol)
    if slope.has(symbol) or signs.of(slope) not in ({1}, {-1}) or limit.comparison in ("=", "!="):
        raise OutOfReachError(f"The range of {parameter} is not found from {limit}. State it, as in {parameter} > 0.")
    (side,) = signs.of(slope)
    return -side if limit.comparison[0] == "<" else side, sympy.cancel(symbol - gap / slope)
