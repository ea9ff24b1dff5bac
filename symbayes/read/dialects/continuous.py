"""Builds statements from the trees of grammar/continuous.lark."""

import re
from dataclasses import replace
from typing import Any, Literal

from lark import Token

from symbayes.model.continuous import (
    Distributed,
    FlatPrior,
    Infer,
    LawOf,
    MarginalLikelihood,
    Measurements,
    Moment,
    PointEstimate,
    Ranged,
    Sample,
    SampleMean,
)
from symbayes.model.distributions import PARAMETERS, TWO, Family, NamedDistribution
from symbayes.model.events import And, Atom, Event
from symbayes.model.facts import Comparison, Statement
from symbayes.model.learning import DATA, IndependentTrials, Next
from symbayes.model.questions import Find
from symbayes.model.terms import ONE, Div, Pow, Prob, Sym, Term
from symbayes.read.names import canonical
from symbayes.read.notation import NotationBuilder, comparison
from symbayes.read.observations import settled
from symbayes.read.parsing import Dialect

_NAMES: dict[Family, str] = {
    "Beta": "",
    "Uniform": "unif u",
    "Gamma": "",
    "Normal": "gaussian norm n",
    "Exponential": "expo exp",
    "Binomial": "binom bin b",
    "Bernoulli": "bern ber",
    "Poisson": "pois poi po",
}
_PARAMETER_NAMES: dict[Family, tuple[str, ...]] = {
    "Beta": ("a alpha", "b beta"),
    "Uniform": ("low min a", "high max b"),
    "Gamma": ("shape alpha a k", "rate beta b lambda scale"),
    "Normal": ("mean mu", "variance var sigma^2 sd std sigma"),
    "Exponential": ("rate lambda mean scale",),
    "Binomial": ("trials n size", "probability p prob theta"),
    "Bernoulli": ("probability p prob theta",),
    "Poisson": ("mean rate lambda mu",),
}
_COMMA_IN_A_VALUE = re.compile(r"(?<![<>])=[^<>|]*?([0-9.]+),(?!0[0-9]{2}\b)([0-9]+)")
Run = tuple[Term, Term]


class ContinuousBuilder(NotationBuilder):
    # Facts

    def distributed(self, names: list[str], *parts: Any) -> list[Statement]:
        tokens = {part.type: part for part in parts if isinstance(part, Token)}
        typed = tokens["DISTRIBUTION"].lstrip("\\").lower()
        family = next((name for name, short in _NAMES.items() if typed in (name.lower(), *short.split())), None)
        if family is None:
            cause = f"{tokens['DISTRIBUTION']} is not a distribution that symbayes knows."
            raise self.error("syntax", cause, f"Write one of: {', '.join(_NAMES)}.", tokens["DISTRIBUTION"])
        law = NamedDistribution(family, self._parameters(family, [part for part in parts if isinstance(part, tuple)]))
        return [*(Distributed(name, law) for name in names), *([IndependentTrials()] if "IID" in tokens else [])]

    def _parameters(self, family: Family, arguments: list[tuple[str, Term]]) -> tuple[Term, ...]:
        spellings = [names.split() for names in _PARAMETER_NAMES[family]]
        placed: dict[int, Term] = {}
        for position, (name, value) in enumerate(arguments):
            index = next((index for index, names in enumerate(spellings) if name in names), -1) if name else position
            inverse = name == "scale" or (family, name) == ("Exponential", "mean")
            placed[index] = Div(ONE, value) if inverse else Pow(value, TWO) if name in ("sd", "std", "sigma") else value
        if len(arguments) != len(spellings) or placed.keys() != set(range(len(spellings))):
            advice = f"Write {family}({', '.join(PARAMETERS[family])})."
            raise self.error("syntax", f"these are not the parameters of {family}.", advice)
        return tuple(placed[index] for index in sorted(placed))

    def argument(self, *parts: Any) -> tuple[str, Term]:
        name = parts[0].rstrip("= ").replace("²", "^2") if parts[1:] else ""
        return name and canonical(name).lower(), parts[-1]

    def variables(self, *names: Token) -> list[str]:
        return [self.names.spelled(name) for name in names]

    def flat_prior(self, names: list[str]) -> list[Statement]:
        return [FlatPrior(name) for name in names]

    def seen(self, event: Event) -> list[Statement]:
        return [Measurements(event)]

    def listed_values(self, name: Token, *values: Term) -> list[Statement]:
        return self.seen(self.measurements(Sample(self.names.spelled(name), tuple((value, ONE) for value in values))))

    # Events

    def measurements(self, *parts: Event | Run) -> Event:
        if comma := _COMMA_IN_A_VALUE.search(self.span.text(self.source)):
            cause = f"{comma[1]},{comma[2]} can be read as two observations, or as one number."
            raise self.error("syntax", cause, "Put a space after a comma in a list, and no comma in a number.")
        events: list[Event] = []
        for part in parts:
            last = events[-1] if events else None
            if isinstance(last, Sample) and isinstance(part, tuple):
                events[-1] = replace(last, runs=(*last.runs, part))
            elif isinstance(last, Ranged) and isinstance(part, Ranged) and (both := _between(last, part)):
                events[-1] = both
            else:
                events.append(self._named_event(part) if isinstance(part, tuple) else part)
        samples = [event.name for event in events if isinstance(event, Sample)]
        if twice := next((name for name in samples if samples.count(name) > 1), None):
            raise self.error(
                "invalid", f"{twice} is given twice.", f"For several observations write {twice} = 3, 5, 4."
            )
        return And(tuple(events)) if events[1:] else events[0]

    def _named_event(self, run: Run) -> Event:
        if not isinstance(run[0], Sym) or run[1] != ONE:
            raise self.error("syntax", f"{run[0]} is not an event.", "Say what has this value, as in X = 7.")
        return Atom(run[0].name)

    def measurement(self, *parts: Any) -> Event | Run:
        repeated = isinstance(parts[-1], list)
        chain, times = (parts[:-1], parts[-1][0]) if repeated else (parts, ONE)
        terms, signs = list(chain[::2]), [comparison(sign) for sign in chain[1::2]]
        if not signs:
            return terms[0], times
        if signs == ["="] and isinstance(terms[0], Sym):
            return Sample(terms[0].name, ((terms[1], times),))
        if not repeated and (ranged := _ranged(terms, signs)):
            return ranged
        advice = "Write X = 7, X > 2 or 0.2 < theta < 0.5."
        raise self.error("syntax", "this is not a value or a range of one variable.", advice)

    def repeats(self, times: Term) -> list[Term]:
        return [self._count(times)]

    def bracketed_values(self, name: Term, sign: Token, *values: Term) -> Event:
        if not isinstance(name, Sym) or comparison(sign) != "=":
            raise self.error("syntax", "this is not a list of observations.", "Write X = 3, 5, 4.")
        return Sample(name.name, tuple((value, ONE) for value in values))

    def summary(self, size: Term, name: Token, kind: Token, amount: Term) -> Event:
        mean = Div(amount, size) if re.search("sum|total", kind, re.IGNORECASE) else amount
        return SampleMean(self.names.spelled(name), self._count(size), mean)

    def the_data(self) -> Event:
        return DATA

    def _count(self, count: Term) -> Term:
        if not (isinstance(count, Sym) or (str(count).isdigit() and count.value() > 0)):
            raise self.error("invalid", f"{count} is not a number of observations.", "Write a whole number, or n.")
        return count

    # Questions. A name that is left out is "", until the whole problem is read.

    def infer(self, *parts: Any) -> list[Statement]:
        name = next((part.name for part in parts if isinstance(part, Sym)), "")
        given = next((part for part in parts if isinstance(part, Event)), None)
        wanted = [part for part in parts if isinstance(part, Token)]
        # In "the posterior mean and variance", the first word goes with both.
        afterwards = given or (DATA if "posterior" in wanted[0].lower() else None)
        return [self._wanted(part, name, afterwards) for part in wanted]

    def _wanted(self, typed: Token, name: str, given: Event | None) -> Statement:
        words = typed.lower()
        given = given or (DATA if "posterior " in f"{words} " else None)
        if typed.type == "LAW":
            return Infer(LawOf(name, given))
        if typed.type == "POSTERIOR_MOMENT":
            return Find(
                Moment("variance" if "variance" in words else "mean", name, None if "prior" in words else given)
            )
        if typed.type == "NAMED_ESTIMATE":
            letter, words = words.rsplit("_", 1)
            name = self.names.spelled(re.sub(r"\\hat|[\s{}]", "", typed[: len(letter)]))
        criterion: Literal["MAP", "ML"] = "ML" if re.search("ml|likelihood", words) else "MAP"
        return Infer(PointEstimate(criterion, name, given))

    def whose(self, name: Token) -> Sym:
        return Sym(self.names.spelled(name))

    def data(self, event: Event) -> Event:
        return event

    def formulas(self, *asked: Statement) -> list[Statement]:
        return list(asked)

    def evidence(self, event: Event, given: Event | None = None) -> list[Statement]:
        return [Infer(MarginalLikelihood(event, given))]

    def chance(self, sign: Token, *parts: Any) -> Statement:
        event, *given = (part for part in parts if isinstance(part, Event))
        return Find(Prob(Next(event) if isinstance(parts[0], Token) else event, *given))

    def moment(self, sign: Token, name: Token, given: Event | None = None) -> Statement:
        return Find(Moment("variance" if sign[0] in "Vv" else "mean", self.names.spelled(name), given))


def _ranged(terms: list[Term], signs: list[Comparison]) -> Ranged | None:
    directions = {sign[0] for sign in signs}
    middle = 0 if len(terms) == 2 and isinstance(terms[0], Sym) else 1
    variable = terms[middle]
    if len(terms) > 3 or not isinstance(variable, Sym) or directions not in ({"<"}, {">"}):
        return None
    before = (terms[0], "=" in signs[0]) if middle else (None, False)
    after = (terms[-1], "=" in signs[-1]) if terms[middle + 1 :] else (None, False)
    (low, includes_low), (high, includes_high) = (before, after) if directions == {"<"} else (after, before)
    return Ranged(variable.name, low, high, includes_low, includes_high)


def _between(first: Ranged, second: Ranged) -> Ranged | None:
    """theta > 0.2 and theta < 0.5 as one range."""
    above, below = (first, second) if first.low else (second, first)
    if first.name == second.name and above.high is None and below.low is None:
        return replace(above, high=below.high, includes_high=below.includes_high)
    return None


DIALECT = Dialect(
    grammars=("terms", "notation", "continuous"),
    starts=("distributed", "seen", "infer"),
    builder=ContinuousBuilder,
    finish=settled,
)
