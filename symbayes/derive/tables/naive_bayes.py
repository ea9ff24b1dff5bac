"""Naive Bayes: count the priors and likelihoods, multiply, and compare."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Rational

from symbayes.model.events import Atom
from symbayes.model.problem import Assumption, Problem
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Score, Step
from symbayes.model.tables import (
    ApplyNaiveBayes,
    ClassScores,
    CountedFactors,
    Examples,
    NaiveBayes,
    Normalised,
    Smoothing,
)
from symbayes.model.terms import ONE, Add, Div, Mul, Num, Term, integer, product, total

_NEAR_TIE = Rational(95, 100)


def naive_bayes(question: ApplyNaiveBayes, examples: Examples, problem: Problem, strict: bool) -> Answer:
    classifier = replace(question.classifier, label=None)
    independence = examples.independence(classifier.evidence)
    premises = (independence,) if independence else ()
    assumed = () if independence in (None, *problem.facts) else (Assumption("", premises),)
    if assumed and strict:
        note = f"Naive Bayes rests on an assumption. Allow assumptions, or state it: {independence}."
        return Answer(question, "unsolved", notes=(note,))
    counted = _counted(classifier, examples)
    choice = _choice(counted)
    steps: tuple[Step, ...] = (Step("count-factors", counted), Step("naive-bayes", choice, premises))
    notes = tuple(_remarks(counted, choice))
    if label := question.classifier.label:
        scores = {score.name: score.working[-1] for score in choice.scores}
        if not any(score.value() for score in scores.values()):
            return Answer(question, "unsolved", steps, assumed, notes)
        share = Div(scores[label.name], total(scores.values()))
        steps += (Step("normalise-scores", Normalised(question.classifier, (share, spell(share.value())))),)
    return Answer(question, "solved", steps, assumed, notes)


def _counted(classifier: NaiveBayes, examples: Examples) -> CountedFactors:
    classes = tuple(Atom(value, examples.target.name) for value in examples.target.values)
    priors = tuple(Div(integer(examples.count(label)), integer(examples.size)) for label in classes)
    likelihoods = tuple(
        tuple(_likelihood(seen, label, classifier.smoothing, examples) for label in classes)
        for seen in classifier.evidence
    )
    return CountedFactors(classifier, classes, priors, likelihoods)


def _likelihood(seen: Atom, label: Atom, smoothing: Smoothing | None, examples: Examples) -> Term:
    matching, rows = integer(examples.count(seen, label)), integer(examples.count(label))
    if smoothing is None:
        return Div(matching, rows)
    weight, values = smoothing.weight, integer(len(examples.columns[seen.variable].values))
    if smoothing.method == "m-estimate":
        return Div(Add((matching, Mul((weight, smoothing.share or Div(ONE, values))))), Add((rows, weight)))
    return Div(Add((matching, weight)), Add((rows, values if weight == ONE else Mul((weight, values)))))


def _choice(counted: CountedFactors) -> ClassScores:
    scores = []
    for label, *fractions in zip(counted.classes, counted.priors, *counted.likelihoods, strict=True):
        multiplied = product(map(_added_up, fractions))
        scores.append(Score(label.name, (multiplied, spell(multiplied.value()))))
    best = max(score.working[-1].value() for score in scores)
    winners = tuple(score.name for score in scores if score.working[-1].value() == best)
    return ClassScores(counted.classifier, winners, tuple(scores))


def _added_up(fraction: Term) -> Term:
    """(2 + 1)/(9 + 3) as 3/12, which still shows the counts."""
    if isinstance(fraction, Div):
        top, bottom = (spell(side.value(), decimals=True) for side in (fraction.top, fraction.bottom))
        if isinstance(top, Num) and isinstance(bottom, Num):
            return Div(top, bottom)
    return spell(fraction.value())


def _remarks(counted: CountedFactors, choice: ClassScores) -> Iterator[str]:
    zeros = [
        (seen, label)
        for seen, likelihoods in zip(counted.classifier.evidence, counted.likelihoods, strict=True)
        for label, likelihood in zip(counted.classes, likelihoods, strict=True)
        if likelihood.value() == 0
    ]
    first, *others = sorted(choice.scores, key=lambda score: score.working[-1].value(), reverse=True)
    best = first.working[-1].value()
    if best == 0:
        yield "Every score is 0, so these counts cannot tell the classes apart. Add: with Laplace smoothing."
    elif zeros:
        seen, label = zeros[0]
        yield (
            f"No row has both {seen} and {label}, and that one count of 0 rules out {label.name} whatever the other "
            "attributes say. Laplace smoothing avoids this."
        )
    if others and _NEAR_TIE * best <= others[0].working[-1].value() < best:
        yield f"This is a near tie: the score of {others[0].name} is within 5% of that of {first.name}."
