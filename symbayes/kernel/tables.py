"""Rules that count the rows of a table."""

from sympy import Expr, Mul, Rational

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import lines_of
from symbayes.model.events import Atom, all_of
from symbayes.model.steps import Step
from symbayes.model.tables import (
    ClassScores,
    CountedFactors,
    Examples,
    NaiveBayes,
    Normalised,
    NoRows,
    RowCount,
    Smoothing,
)
from symbayes.model.terms import Div, Prob, factors, integer


@rule("frequency")
def _frequency(step: Step, ledger: Ledger) -> None:
    formula, counted, *reduced = lines = lines_of(step)
    asked, examples = shaped(formula.left, Prob), Examples(ledger.facts)
    both = all_of(asked.event, asked.given)
    require(all(line.left == asked for line in lines), "the lines are about different things")
    require(formula.right == Div(RowCount(both), RowCount(asked.given)), "the formula is not a relative frequency")
    counts = Div(integer(examples.count(both)), integer(examples.count(asked.given)))
    require(counted.right == counts, "the counts are not those of the table")
    value = counts.value()
    require(all(line.right.value() == value for line in reduced), "the arithmetic is wrong")


@rule("no-rows")
def _no_rows(step: Step, ledger: Ledger) -> None:
    require(Examples(ledger.facts).count(shaped(step.claim, NoRows).condition) == 0, "some row meets the condition")


@rule("count-factors")
def _count_factors(step: Step, ledger: Ledger) -> None:
    claim, examples = shaped(step.claim, CountedFactors), Examples(ledger.facts)
    evidence, smoothing = claim.classifier.evidence, claim.classifier.smoothing
    require(claim.classes == examples.target.events, "the classes are not those of the table")
    observed = {seen.variable for seen in evidence}
    attributes = {column.name for column in examples.attributes}
    require(len(observed) == len(evidence) and observed <= attributes, "the evidence is not of distinct attributes")
    priors = tuple(Div(integer(examples.count(label)), integer(examples.size)) for label in claim.classes)
    require(claim.priors == priors, "a prior is not the share of its class")
    for seen, likelihoods in zip(evidence, claim.likelihoods, strict=True):
        for label, written in zip(claim.classes, likelihoods, strict=True):
            above, below = _likelihood(seen, label, smoothing, examples)
            fraction = shaped(written, Div)
            require((fraction.top.value(), fraction.bottom.value()) == (above, below), "a likelihood is miscounted")


def _likelihood(seen: Atom, label: Atom, smoothing: Smoothing | None, examples: Examples) -> tuple[Expr, Expr]:
    matching, rows = examples.count(seen, label), examples.count(label)
    if smoothing is None:
        return matching, rows
    weight, values = smoothing.weight.value(), len(examples.columns[seen.variable].values)
    if smoothing.method == "laplace":
        return matching + weight, rows + weight * values
    return matching + weight * (smoothing.share.value() if smoothing.share else Rational(1, values)), rows + weight


@rule("naive-bayes")
def _naive_bayes(step: Step, ledger: Ledger) -> None:
    choice = shaped(step.claim, ClassScores)
    classifier = shaped(choice.subject, NaiveBayes)
    counted = shaped(ledger.claims[-1], CountedFactors)
    require(counted.classifier == classifier, "the counts are for another question")
    require(classifier.label is None and choice.heading is None, "scores are not a probability")
    independence = Examples(ledger.facts).independence(classifier.evidence)
    require(step.premises == ((independence,) if independence else ()), "the attributes may depend on each other")
    require([score.name for score in choice.scores] == [label.name for label in counted.classes], "a class is missing")
    for score, prior, *likelihoods in zip(choice.scores, counted.priors, *counted.likelihoods, strict=True):
        expected = [term.value() for term in (prior, *likelihoods)]
        require([term.value() for term in factors(score.working[0])] == expected, "the factors are not those counted")
        require(all(term.value() == Mul(*expected) for term in score.working), "the arithmetic is wrong")
    best = max(score.working[-1].value() for score in choice.scores)
    winners = tuple(score.name for score in choice.scores if score.working[-1].value() == best)
    require(choice.winners == winners, "the winners are not those with the highest score")


@rule("normalise-scores")
def _normalise_scores(step: Step, ledger: Ledger) -> None:
    claim, choice = shaped(step.claim, Normalised), shaped(ledger.claims[-1], ClassScores)
    classifier, label = shaped(choice.subject, NaiveBayes), shaped(claim.classifier.label, Atom)
    require(classifier == NaiveBayes(claim.classifier.evidence, claim.classifier.smoothing), "the scores are others'")
    require(label.variable == Examples(ledger.facts).target.name, "the label is not a class")
    scores = {score.name: score.working[-1].value() for score in choice.scores}
    fraction = shaped(claim.working[0], Div)
    shown = (fraction.top.value(), fraction.bottom.value())
    require(shown == (scores[label.name], sum(scores.values())), "the fraction is not the score over their sum")
    require(all(term.value() == fraction.value() for term in claim.working), "the arithmetic is wrong")
