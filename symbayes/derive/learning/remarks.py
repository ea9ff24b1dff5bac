"""What a lecturer would add to a choice: a near tie, Occam's razor, and where another criterion disagrees."""

from collections.abc import Iterator, Sequence

import sympy
from sympy import Expr, Rational

from symbayes.derive.learning.lesson import Lesson
from symbayes.derive.learning.shown import Shown
from symbayes.model.argmax import name_of
from symbayes.model.comparing import extremes
from symbayes.model.events import Event
from symbayes.model.learning import BestHypothesis, Length
from symbayes.model.lessons import Selection, values_of
from symbayes.model.node import Node
from symbayes.model.reals import sign
from symbayes.model.setting import Setting
from symbayes.model.steps import Claim
from symbayes.model.terms import Prob, Quantity

NEAR = Rational(95, 100)
"""A rival is close if it is at least this share as probable as the winner."""


def on_hypotheses(claim: Claim, setting: Setting, lesson: Lesson) -> list[str]:
    if not isinstance(claim, Selection) or not isinstance(claim.subject, BestHypothesis):
        return []
    criterion = claim.subject.criterion
    named = {name_of(hypothesis): hypothesis for hypothesis in setting.hypotheses}
    close = _close_rivals(claim, in_bits=criterion == "MDL")
    notes = [_near_tie(claim, close)] if close else []
    if criterion != "MDL" and len(contenders := [*claim.winners, *close]) > 1:
        notes += _occam([named[name] for name in contenders], lesson)
    if lesson.counts or any(lesson.is_stated(Prob(setting.data or h, h)) for h in setting.hypotheses):
        notes += _disagreement(claim, criterion, setting, lesson)
    return notes


def _close_rivals(claim: Selection, in_bits: bool = False) -> list[str]:
    values = dict(zip((score.name for score in claim.scores), values_of(claim.scores), strict=True))
    best = values[claim.winners[0]]
    margin = best - sympy.log(NEAR) / sympy.log(2) if in_bits else best * NEAR
    rivals = [name for name in values if name not in claim.winners]
    return [name for name in rivals if sign(values[name] - margin) != (1 if in_bits else -1)]


def _near_tie(claim: Selection, close: Sequence[str]) -> str:
    in_bits = isinstance(claim.subject, BestHypothesis) and claim.subject.criterion == "MDL"
    margin = "0.08 bits" if in_bits else "5%"
    return f"This is nearly a tie: {_series(close)} {_verb(close, 'come')} within {margin} of the best score."


def _occam(contenders: Sequence[Event], lesson: Lesson) -> list[str]:
    lengths = [Length(hypothesis) for hypothesis in contenders]
    values = _numbers(lengths, lesson) if all(map(lesson.is_coded, lengths)) else None
    if values is None:
        return []
    shortest = extremes(values, least=True)
    if len(shortest) == len(contenders):
        return ["Occam's razor does not decide between them: their descriptions are equally long."]
    names = [name_of(contenders[index]) for index in shortest]
    stated = ", ".join(result.notation(lesson.problem.style) for result in lesson.find(lengths).results)
    return [f"Occam's razor prefers {_series(names)}, the shortest of these to describe ({stated}, in bits)."]


def _disagreement(claim: Selection, criterion: str, setting: Setting, lesson: Lesson) -> Iterator[str]:
    hypotheses = setting.hypotheses
    likelihoods = _numbers([Prob(setting.data or h, h) for h in hypotheses], lesson)
    if likelihoods is None:
        return
    if criterion != "ML":
        fittest = [name_of(hypotheses[index]) for index in extremes(likelihoods)]
        if set(fittest).isdisjoint(claim.winners):
            cost = "the priors outweigh that" if criterion == "MAP" else "not by enough to pay for a longer description"
            yield f"{_series(fittest)} {_verb(fittest, 'fit')} the data best and would win by ML, but {cost}."
    elif any(lesson.is_stated(Prob(h)) for h in hypotheses) and (
        priors := _numbers(list(map(Prob, hypotheses)), lesson)
    ):
        products = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
        winners = tuple(name_of(hypotheses[index]) for index in extremes(products))
        if winners != claim.winners:
            yield f"ML ignores the priors. With them, the MAP hypothesis is {_series(winners, 'or')}."


def on_labels(claim: Claim, setting: Setting, shown: Shown, lesson: Lesson) -> list[str]:
    if not isinstance(claim, Selection):
        return []
    close = _close_rivals(claim)
    notes = [_near_tie(claim, close)] if close else []
    known = shown.values

    def numbers(probs: Sequence[Prob], certain: bool) -> list[Expr]:
        terms = [known.get(prob) or (lesson.votes.of(prob) if certain else None) for prob in probs]
        values = [term.value() for term in terms if term]
        return values if len(values) == len(probs) and all(value.is_number for value in values) else []

    weights = numbers([Prob(hypothesis, setting.data) for hypothesis in setting.hypotheses], certain=False)
    best = [setting.hypotheses[index] for index in extremes(weights)] if weights else []
    for hypothesis in best:
        votes = numbers([Prob(label, hypothesis) for label in setting.labels], certain=True)
        says = [name_of(setting.labels[index]) for index in extremes(votes)] if votes else []
        if says and set(says).isdisjoint(claim.winners):
            article = "the" if len(best) == 1 else "a"
            notes.append(
                f"This differs from what {article} MAP hypothesis says: {name_of(hypothesis)} favours "
                f"{_series(says, 'or')}, but the other hypotheses together outweigh it."
            )
    return notes


def _numbers(quantities: Sequence[Quantity], lesson: Lesson) -> list[Expr] | None:
    shown = lesson.find(quantities)
    known: dict[Node, Expr] = {quantity: term.value() for quantity, term in shown.values.items()}
    if shown.missing or not all(value.is_number for value in known.values()):
        return None
    return [known[quantity] for quantity in quantities]


def _series(names: Sequence[str], conjunction: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _verb(subjects: Sequence[str], verb: str) -> str:
    return verb + "s" * (len(subjects) == 1)
