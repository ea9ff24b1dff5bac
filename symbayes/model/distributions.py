"""Named distributions: their densities, ranges and moments. The kernel takes these formulas as laws."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from symbayes.model.facts import Relation
from symbayes.model.layout import Box, applied
from symbayes.model.node import Node, Style
from symbayes.model.terms import ONE, ZERO, Add, Call, Div, Mul, Neg, Num, Pow, Sym, Term, minus

Family = Literal[
    "Beta",
    "Uniform",
    "Gamma",
    "Normal",
    "Exponential",
    "Binomial",
    "Bernoulli",
    "Poisson",
    "BetaBinomial",
    "NegativeBinomial",
]
PARAMETERS: dict[Family, tuple[str, ...]] = {
    "Beta": ("a", "b"),
    "Uniform": ("low", "high"),
    "Gamma": ("shape", "rate"),
    "Normal": ("mean", "variance"),
    "Exponential": ("rate",),
    "Binomial": ("trials", "probability"),
    "Bernoulli": ("probability",),
    "Poisson": ("mean",),
    "BetaBinomial": ("trials", "a", "b"),
    "NegativeBinomial": ("successes", "probability"),
}
TWO = Num("2")
Ends = tuple[Term | None, Term | None]
"""The ends of an interval. None is infinite."""


@dataclass(frozen=True)
class NamedDistribution(Node):
    name: Family
    parameters: tuple[Term, ...]

    def layout(self, style: Style) -> Box:
        return applied(self.name, *(parameter.layout(style) for parameter in self.parameters))

    @property
    def is_discrete(self) -> bool:
        return self.name in ("Binomial", "Bernoulli", "Poisson", "BetaBinomial", "NegativeBinomial")

    @property
    def trials(self) -> Term | None:
        """The parameter that has to be a whole number."""
        return self.parameters[0] if self.name in ("Binomial", "BetaBinomial") else None

    @property
    def symbols(self) -> set[str]:
        return {symbol.name for symbol in self.find(Sym)}

    def density(self, x: Term) -> Term:
        """The density at x within the support, or for a count its probability."""
        match self.name, self.parameters:
            case "Beta", (a, b):
                return Div(Mul((Pow(x, minus(a, ONE)), Pow(minus(ONE, x), minus(b, ONE)))), Call("beta", (a, b)))
            case "Uniform", (low, high):
                return Div(ONE, high if low == ZERO else minus(high, low))
            case "Gamma", (shape, rate):
                above = Mul((Pow(rate, shape), Pow(x, minus(shape, ONE)), _decay(Mul((rate, x)))))
                return Div(above, Call("gamma", (shape,)))
            case "Normal", (mean, variance):
                height = Div(ONE, Call("sqrt", (Mul((TWO, Call("pi", ()), variance)),)))
                return Mul((height, _decay(Div(Pow(x if mean == ZERO else minus(x, mean), TWO), Mul((TWO, variance))))))
            case "Exponential", (rate,):
                return Mul((rate, _decay(Mul((x, rate)))))
            case "Binomial", (n, p):
                return Mul((Call("binomial", (n, x)), Pow(p, x), Pow(minus(ONE, p), minus(n, x))))
            case "Bernoulli", (p,):
                return Mul((Pow(p, x), Pow(minus(ONE, p), minus(ONE, x))))
            case "Poisson", (mean,):
                return Div(Mul((Pow(mean, x), _decay(mean))), Call("factorial", (x,)))
            case "BetaBinomial", (n, a, b):
                updated = Call("beta", (Add((a, x)), Add((b, n, Neg(x)))))
                return Mul((Call("binomial", (n, x)), Div(updated, Call("beta", (a, b)))))
            case "NegativeBinomial", (r, p):
                ways = Div(Call("gamma", (Add((r, x)),)), Mul((Call("factorial", (x,)), Call("gamma", (r,)))))
                return Mul((ways, Pow(p, r), Pow(minus(ONE, p), x)))
        raise ValueError("the parameters do not fit the distribution")

    @property
    def support(self) -> Ends:
        match self.name:
            case "Beta" | "Bernoulli":
                return ZERO, ONE
            case "Uniform":
                return self.parameters[0], self.parameters[1]
            case "Normal":
                return None, None
        return ZERO, self.trials

    @property
    def requirements(self) -> tuple[Relation, ...]:
        """What the parameters have to satisfy."""
        first, last = self.parameters[0], self.parameters[-1]
        chance = (Relation(last, ZERO, ">="), Relation(last, ONE, "<="))
        match self.name:
            case "Uniform":
                return (Relation(last, first, ">"),)
            case "Normal":
                return (Relation(last, ZERO, ">"),)
            case "Binomial" | "NegativeBinomial":
                return Relation(first, ZERO, ">="), *chance
            case "Bernoulli":
                return chance
            case "Poisson":
                return (Relation(first, ZERO, ">="),)
        return tuple(Relation(parameter, ZERO, ">") for parameter in self.parameters)

    @property
    def moments(self) -> tuple[Term, Term]:
        """The mean and the variance."""
        match self.name, self.parameters:
            case "Beta", (a, b):
                return Div(a, Add((a, b))), Div(Mul((a, b)), Mul((Pow(Add((a, b)), TWO), Add((a, b, ONE)))))
            case "Uniform", (low, high):
                return Div(Add((low, high)), TWO), Div(Pow(minus(high, low), TWO), Num("12"))
            case "Gamma", (shape, rate):
                return Div(shape, rate), Div(shape, Pow(rate, TWO))
            case "Normal", (mean, variance):
                return mean, variance
            case "Exponential", (rate,):
                return Div(ONE, rate), Div(ONE, Pow(rate, TWO))
            case "Binomial", (n, p):
                return Mul((n, p)), Mul((n, p, minus(ONE, p)))
            case "Bernoulli", (p,):
                return p, Mul((p, minus(ONE, p)))
            case "Poisson", (mean,):
                return mean, mean
            case "BetaBinomial", (n, a, b):
                below = Mul((Pow(Add((a, b)), TWO), Add((a, b, ONE))))
                return Div(Mul((n, a)), Add((a, b))), Div(Mul((n, a, b, Add((a, b, n)))), below)
            case "NegativeBinomial", (r, p):
                return Div(Mul((r, minus(ONE, p))), p), Div(Mul((r, minus(ONE, p))), Pow(p, TWO))
        raise ValueError("the parameters do not fit the distribution")

    def is_summed_up_by_mean(self, parameter: str) -> bool:
        """Whether, as far as the parameter goes, n observations are as good as n copies of their mean."""
        fixed = self.parameters[1:] if self.name == "Normal" else self.parameters[:-1]
        exponential = self.name in ("Normal", "Exponential", "Binomial", "Bernoulli", "Poisson")
        return exponential and not any(Sym(parameter) in term.find(Sym) for term in fixed)

    def averaged_over(self, parameter: str, belief: NamedDistribution) -> NamedDistribution | None:
        """The distribution of an observation once its parameter is integrated out, if that has a name."""
        if belief.name == "Uniform" and [end.value() for end in belief.parameters] == [0, 1]:
            belief = NamedDistribution("Beta", (ONE, ONE))
        if belief.name == "Exponential":
            belief = NamedDistribution("Gamma", (ONE, *belief.parameters))
        unknown = Sym(parameter)
        if sum(symbol == unknown for symbol in self.find(Sym)) != 1:
            return None
        match self.name, self.parameters, belief.name, belief.parameters:
            case "Binomial", (n, p), "Beta", (a, b) if p == unknown:
                return NamedDistribution("BetaBinomial", (n, a, b))
            case "Bernoulli", (p,), "Beta" | "Uniform", _ if p == unknown:
                return NamedDistribution("Bernoulli", (belief.moments[0],))
            case "Poisson", (mean,), "Gamma", (shape, rate) if mean == unknown:
                return NamedDistribution("NegativeBinomial", (shape, Div(rate, Add((rate, ONE)))))
            case "Normal", (mean, noise), "Normal", (centre, doubt) if mean == unknown:
                return NamedDistribution("Normal", (centre, Add((doubt, noise))))
        return None


def _decay(exponent: Term) -> Term:
    return Call("exp", (Neg(exponent),))
