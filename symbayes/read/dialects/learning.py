"""The notation of grammar/learning.lark."""

import re
from dataclasses import replace
from typing import Any

from lark import Token

from symbayes.errors import SymbayesError
from symbayes.model.events import And, Atom, Event, negate
from symbayes.model.facts import Statement, Variable
from symbayes.model.learning import (
    DATA,
    NEXT,
    BestHypothesis,
    BestLabel,
    Criterion,
    GibbsLabel,
    IndependentTrials,
    Labelling,
    Learn,
    Length,
    MapLabel,
    Next,
    Observed,
    Posterior,
    Predicts,
    Run,
    RunningPosterior,
    Target,
    tally,
)
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.questions import Find, Question
from symbayes.model.terms import Add, Div, Mul, Prob, Term
from symbayes.read.notation import Events, NotationBuilder
from symbayes.read.parsing import Dialect

_EACH = Atom("h")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_DIGITS_IN_A_COUNT = 9


class LearningBuilder(NotationBuilder):
    def length(self, event: Event, given: Event | None = None) -> Term:
        return Length(event, given)

    def upcoming(self, event: Event) -> Event:
        return Next(event)

    def prefix_not(self, sign: Token, event: Event) -> Event:
        if isinstance(event, Next):
            return Next(super().prefix_not(sign, event.event))
        return super().prefix_not(sign, event)

    def predictions(self, *parts: Any) -> list[Statement]:
        *predictors, label = parts
        return [Predicts(hypothesis, Atom(self.name(label)), instance) for hypothesis, instance in predictors]

    def predictor(self, hypothesis: Token, instance: Token) -> tuple[Event, str]:
        return Atom(self.name(hypothesis)), self.name(instance)

    def observed(self, *parts: Any) -> list[Statement]:
        runs = tuple(run for part in parts if isinstance(part, Run) for run in self._letter_by_letter(part))
        if isinstance(parts[-1], Token):
            rest = self._count(parts[-1]) - sum(run.count for run in runs)
            if rest < 0 or (rest and len(runs) > 1):
                raise self.error("invalid", "the counts do not add up to this.", "Count every outcome.", parts[-1])
            runs += (Run(negate(runs[0].outcome), rest),) if rest else ()
        if not any(run.count for run in runs):
            raise self.error("invalid", "nothing is observed here.", "Write a count above 0.")
        return [Observed(runs)]

    def independent_trials(self, words: Token) -> list[Statement]:
        return [IndependentTrials("label" if "label" in words.lower() else "observations")]

    def run(self, outcome: Event) -> Run:
        return Run(outcome)

    def counted(self, count: Token, outcome: Event) -> Run:
        return Run(outcome, self._count(count))

    def repeated(self, outcome: Event, times: Token) -> Run:
        return Run(outcome, self._count(times))

    def named_outcome(self, name: Token) -> Event:
        return Atom(self.name(name))

    def learn(self, targets: list[Target] | Target, *details: Any) -> list[Statement]:
        among = next((detail for detail in details if isinstance(detail, tuple)), ())
        data = next((detail for detail in details if isinstance(detail, Event)), None)
        asked = targets if isinstance(targets, list) else [targets]
        return [Learn(replace(target, among=among, data=data or target.data)) for target in asked]

    def classify(self, instance: str, *details: Any) -> list[Statement]:
        method = next((detail for detail in details if isinstance(detail, Labelling)), BestLabel())
        return self.learn(replace(method, instance=instance), *details)

    def optimum(self, operator: Token, score: Term) -> Target:
        data = next((atom for atom in score.find(Atom) if atom != _EACH), DATA)
        prior, likelihood = Prob(_EACH), Prob(data, _EACH)
        products = (Mul((likelihood, prior)), Mul((prior, likelihood)))
        lengths = (Length(_EACH), Length(data, _EACH))
        known: dict[Term, Criterion] = dict.fromkeys((Add(lengths), Add(lengths[::-1])), "MDL")
        if "max" in operator:
            posteriors = (Prob(_EACH, data), *products, *(Div(top, Prob(data)) for top in products))
            known = dict.fromkeys(posteriors, "MAP")
            known[likelihood] = "ML"
        if score not in known:
            advice = "Write argmax P(h | D), argmax P(D | h) or argmin L(h) + L(D | h)."
            raise self.error("syntax", "this is not the MAP, ML or MDL criterion.", advice)
        return BestHypothesis(known[score], data=data)

    def restated(self, symbol: Target, optimum: Target) -> list[Statement]:
        """A definition that is copied from lecture notes says nothing new."""
        if replace(optimum, data=None) != symbol:
            raise self.error("invalid", f"this formula defines {optimum}, not {symbol}.", "Correct or remove it.")
        return []

    def asked_optimum(self, symbol: Target, optimum: Target) -> list[Statement]:
        return [*self.restated(symbol, optimum), Learn(optimum)]

    def one_posterior(self, hypothesis: Token, data: Event | None = None) -> list[Statement]:
        return [Find(Prob(self.atom(hypothesis), data or DATA))]

    def targets(self, *targets: Target) -> list[Target]:
        return list(targets)

    def best_hypothesis(self, words: Token, symbol: Token | None = None) -> Target:
        if symbol is not None and _criterion(symbol) != _criterion(words):
            raise self.error("syntax", f"{symbol} is not {words} hypothesis.", "Write one of the two.", symbol)
        return BestHypothesis(_criterion(words))

    def symbolic_target(self, symbol: Token, instance: Token | None = None) -> Target:
        if instance is not None and _criterion(symbol) != "MAP":
            raise self.error("syntax", f"{symbol} cannot be applied to an instance.", f"Write Find {symbol}.", symbol)
        return BestHypothesis(_criterion(symbol)) if instance is None else MapLabel(self.name(instance))

    def posterior(self) -> Target:
        return Posterior()

    def running_posterior(self) -> Target:
        return RunningPosterior()

    def labelling(self, words: Token, instance: str = "x") -> Target:
        named = words.lower().split()
        return (GibbsLabel if "gibbs" in named else MapLabel if "map" in named else BestLabel)(
            NEXT if NEXT in named else instance
        )

    def method(self, words: Token) -> Target:
        return self.labelling(words)

    def instance(self, name: Token) -> str:
        return self.name(name)

    def among(self, events: Events) -> Events:
        return events

    def implied_data(self) -> None:
        return None

    def _count(self, typed: Token) -> int:
        word = typed.lower().split()[0].replace(",", "").replace("twice", "two")
        if len(word) > _MOST_DIGITS_IN_A_COUNT:
            raise self.error("limit", "this is a billion observations or more.", "Write fewer.", typed)
        return _NUMBER_WORDS.index(word) + 1 if word in _NUMBER_WORDS else int(word)

    def _letter_by_letter(self, run: Run) -> list[Run]:
        """HHT and + + - are several observations."""
        name = run.outcome.name if isinstance(run.outcome, Atom) and run.count == 1 else ""
        letters = name.replace(" ", "")
        spaced = re.fullmatch(r"\S( \S)+|[+-]+", name) or set(letters) <= self.names.events
        return [Run(Atom(letter)) for letter in letters] if len(letters) > 1 and spaced else [run]


def _criterion(words: str) -> Criterion:
    if re.search(r"(?i)mdl|description", words):
        return "MDL"
    return "ML" if re.search(r"(?i)ml|likelihood", words) else "MAP"


def finish(problem: Problem) -> Problem:
    """Settles what only the whole problem shows. It is for readers of English too."""
    problem = _with_data_named(_with_singular_outcomes(_with_instances_apart(_with_one_spelling(problem))))
    return replace(problem, questions=tuple(_in_full(question, problem) for question in problem.questions))


def _with_one_spelling(problem: Problem) -> Problem:
    """The labels +1 and 1 are the same."""
    first: dict[str, Atom] = {}
    for label in (fact.effect for fact in problem.facts if isinstance(fact, Predicts)):
        first.setdefault(label.name.removeprefix("+"), label)
    return problem.rewrite(
        lambda node: (
            replace(node, effect=first[node.effect.name.removeprefix("+")]) if isinstance(node, Predicts) else None
        )
    )


def _with_data_named(problem: Problem) -> Problem:
    """A D that no fact has is the observations. One observation that the facts go on to condition on is itself."""
    counts = tally(problem.facts)
    others = [fact for fact in problem.facts if not isinstance(fact, Observed)]
    named = {atom for fact in others for atom in fact.find(Atom)} | set(counts)
    conditions = {prob.given for fact in others for prob in fact.find(Prob)}
    data = next(iter(counts)) if list(counts.values()) == [1] and conditions.issuperset(counts) else DATA
    aliases = {Atom("D"), Atom("d"), DATA} - named

    def renamed(node: Node) -> Node | None:
        if isinstance(node, Target) and (node.data in aliases or (node.data is None and data != DATA)):
            return replace(node, data=data if counts else None if node.data == DATA else node.data)
        if not counts and node == DATA and aliases == {Atom("d"), DATA}:
            return Atom("D")
        return data if counts and node in aliases else None

    return replace(problem, questions=tuple(question.rewrite(renamed) for question in problem.questions))


def _with_instances_apart(problem: Problem) -> Problem:
    predictions = [fact for fact in problem.facts if isinstance(fact, Predicts)]
    labels: dict[tuple[Event, str], Atom] = {}
    for one in predictions:
        if labels.setdefault((one.cause, one.instance), one.effect) != one.effect:
            cause = f"{one.cause} already gives {one.instance} another label."
            raise SymbayesError.at("inconsistent", problem.source, one.span, cause, "Keep one of the two.")
    if len({one.instance for one in predictions}) < 2:
        return problem
    return problem.rewrite(
        lambda node: replace(node, effect=Atom(node.effect.name, node.instance)) if isinstance(node, Predicts) else None
    )


def _with_singular_outcomes(problem: Problem) -> Problem:
    """3 limes are 3 of the outcome lime."""
    others = [fact for fact in problem.facts if not isinstance(fact, Observed)]
    known = {atom.name for fact in others for atom in fact.find(Atom)}
    known |= {value for fact in others if isinstance(fact, Variable) for value in fact.values}

    def singular(node: Node) -> Node | None:
        if not isinstance(node, Atom) or node.name in known:
            return None
        forms = (node.name[:-1], node.name[:-2], node.name[:-3] + "y") if node.name.endswith("s") else ()
        return next((replace(node, name=form) for form in (*forms, node.name + "s") if form in known), None)

    return problem.rewrite(lambda node: node.rewrite(singular) if isinstance(node, Observed) else None)


def _in_full(question: Question, problem: Problem) -> Question:
    """ "In H" and P(H | D) are about each value of H, and P(lime | data) is about the next observation."""
    variables = {fact.name: fact for fact in problem.facts if isinstance(fact, Variable)}

    def values_of(event: Event) -> Events:
        named = isinstance(event, Atom) and not event.variable and variables.get(event.name)
        return tuple(map(Atom, named.values)) if named else ()

    match question:
        case Learn(Target(among=(only,))):
            if not values_of(only) and only != Atom("H"):
                advice = f"List its values, as in {only} = {{h1, h2}}, or give it a distribution."
                raise SymbayesError.at("invalid", problem.source, question.span, f"{only} is not a variable.", advice)
            return replace(question, target=replace(question.target, among=values_of(only)))
        case Find(Prob(event, given)) if given is not None and values_of(event):
            marks = {"span": question.span, "label": question.label}
            return Learn(Posterior(data=given, among=values_of(event)), **marks)  # type: ignore[arg-type]
    observed = {atom.name for outcome in tally(problem.facts) for atom in outcome.find(Atom)}
    observed.update(*(variable.values for variable in variables.values() if observed & set(variable.values)))

    def upcoming(node: Node) -> Node | None:
        if not isinstance(node, Prob) or node.given != DATA or isinstance(node.event, And) or any(node.find(Next)):
            return None
        return Prob(Next(node.event), DATA) if {atom.name for atom in node.event.find(Atom)} <= observed else None

    return question.rewrite(upcoming)


DIALECT = Dialect(
    grammars=("terms", "notation", "learning"),
    starts=("predictions", "observed", "learn", "relations", "question", "structure", "meaning"),
    builder=LearningBuilder,
    finish=finish,
)
