"""Code lengths, the likelihood of a sequence, and what it says of the hypotheses and of the next observation."""

from dataclasses import replace

import sympy

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.methods import check_table, require_partition
from symbayes.kernel.working import lines_of
from symbayes.model.algebra import same
from symbayes.model.events import Event, atoms
from symbayes.model.facts import Relation
from symbayes.model.learning import (
    DATA,
    IndependentTrials,
    Labelling,
    Length,
    Next,
    Posterior,
    RunningPosterior,
    Target,
    likelihood_formula,
    runs_of,
    tally,
)
from symbayes.model.lessons import EachOf, Limits, OpenThrough, Updates, WholePosterior
from symbayes.model.setting import Setting
from symbayes.model.steps import Step
from symbayes.model.terms import Call, Mul, Neg, Prob, Term, total
from symbayes.model.values import filled, stated_values


def _laws(step: Step) -> list[Relation]:
    """The first line of each equation in the step, once the lines under it are found to follow."""
    claims = step.claim.equations if isinstance(step.claim, EachOf) else (step.claim,)
    known = stated_values(step.premises)
    laws = []
    for claim in claims:
        law, numbers, *others = lines_of(replace(step, claim=claim))
        require(numbers == Relation(law.left, filled(law.right, known)), "the numbers put in are not the premises'")
        value = numbers.right.value(lambda _: sympy.Dummy())
        follows = all(line.left == law.left and same(line.right.value(), value) for line in others)
        require(follows and (others or numbers.right.is_closed), "the arithmetic is wrong")
        laws.append(law)
    require(laws, "nothing is claimed")
    return laws


@rule("complements")
def _complements(step: Step, ledger: Ledger) -> None:
    stated = {premise.left: premise for premise in step.premises if isinstance(premise, Relation)}
    for equation in shaped(step.claim, EachOf).equations:
        premises = tuple(stated[prob] for prob in equation.lines[0].right.find(Prob))
        ledger.accept(Step("complement", equation, premises))


@rule("code-length")
def _code_length(step: Step, ledger: Ledger) -> None:
    coded = {length for fact in ledger.facts for length in fact.find(Length)}
    for law in _laws(step):
        length = shaped(law.left, Length)
        require(length not in coded, "the facts give this length a code of its own")
        require(law.right == Neg(Call("log2", (Prob(length.event, length.given),))), "this is not the optimal code")


@rule("sequence-likelihood")
def _sequence_likelihood(step: Step, ledger: Ledger) -> None:
    counts = tally(ledger.facts)
    hypotheses = Setting(ledger.facts, Posterior(data=DATA)).hypotheses
    require(sum(counts.values()) == 1 or IndependentTrials() in step.premises, "the observations may be dependent")
    for law in _laws(step):
        hypothesis = shaped(shaped(law.left, Prob).given, Event)
        require(counts and hypothesis in hypotheses, "the condition is not a hypothesis")
        require(
            law == Relation(Prob(DATA, hypothesis), likelihood_formula(counts, hypothesis)), "it is another product"
        )


@rule("dependent-observations")
def _dependent_observations(step: Step, ledger: Ledger) -> None:
    """The Fréchet bounds. Every value between them is possible."""
    counts, known = tally(ledger.facts), stated_values(step.premises)
    expected = []
    for hypothesis in Setting(ledger.facts, Posterior(data=DATA)).hypotheses:
        chances = {outcome: known[Prob(outcome, hypothesis)].value() for outcome in counts}
        misses = sum(counts[outcome] * (1 - chance) for outcome, chance in chances.items())
        likelihood = Prob(DATA, hypothesis)
        expected += [(likelihood, ">=", max(0, 1 - misses)), (likelihood, "<=", min(chances.values()))]
    claimed = [(line.left, line.comparison, line.right.value()) for line in shaped(step.claim, Limits).lines]
    require(claimed == expected, "these are not the bounds")


@rule("posterior")
def _posterior(step: Step, ledger: Ledger) -> None:
    table = shaped(step.claim, WholePosterior)
    setting = Setting(ledger.facts, shaped(table.target, Posterior))
    require(tuple(row.case for row in table.rows) == setting.hypotheses, "these are not the hypotheses")
    require(table.subject == Prob(setting.hypotheses[0], setting.data), "these are not the data")
    check_table(table, step, ledger)


@rule("updating")
def _updating(step: Step, ledger: Ledger) -> None:
    claim, known = shaped(step.claim, Updates), stated_values(step.premises)
    setting = Setting(ledger.facts, shaped(claim.subject, RunningPosterior))
    require((claim.hypotheses, DATA) == (setting.hypotheses, setting.data), "these are not the hypotheses and the data")
    require(len(claim.outcomes) == sum(tally(ledger.facts).values()), "these are not the observations")
    observed = tuple(run.outcome for run in runs_of(ledger.facts) for _ in range(run.count))
    require(claim.outcomes == observed != (), "these are not the observations")
    require(len(observed) == 1 or IndependentTrials() in step.premises, "the observations may be dependent")
    require_partition(list(claim.hypotheses), ledger)
    require(claim.beliefs[0] == tuple(known[Prob(h)] for h in claim.hypotheses), "these are not the priors")
    beliefs = [[term.value() for term in row] for row in claim.beliefs]
    for outcome, before, after in zip(observed, beliefs[:-1], beliefs[1:], strict=True):
        pairs = zip(claim.hypotheses, before, strict=True)
        weights = [belief and belief * known[Prob(outcome, h)].value() for h, belief in pairs]
        evidence = sympy.Add(*weights)
        require(evidence.is_positive, "an observation may be impossible")
        require(after == [weight / evidence for weight in weights], "a posterior is wrong")


def _average(asked: Prob, step: Step, ledger: Ledger) -> Term:
    """Total probability over the hypotheses, for the next observation or for a label."""
    event = asked.event.event if isinstance(asked.event, Next) else asked.event
    setting = Setting(ledger.facts, Labelling(data=asked.given))
    about_label = event == asked.event
    require(not about_label or (event in setting.labels and not setting.labels_next), "it is not a label")
    about_data = asked.given == DATA or not tally(ledger.facts)
    unrelated = set(atoms(event)).isdisjoint(atoms(asked.given))
    require(unrelated if about_label else about_data, "the condition is not the data")
    require(IndependentTrials("label" if about_label else "observations") in step.premises, "it may depend on the data")
    require_partition(list(setting.hypotheses), ledger)
    return total(Mul((Prob(event, h), Prob(h, asked.given))) for h in setting.hypotheses)


@rule("prediction")
def _prediction(step: Step, ledger: Ledger) -> None:
    (law,) = _laws(step)
    require(law.right == _average(shaped(law.left, Prob), step, ledger), "this is not the law of total probability")


def _inherited(step: Step, ledger: Ledger) -> OpenThrough:
    claim = shaped(step.claim, OpenThrough)
    require(claim.source == ledger.claims[-1] and claim.source.status == "undetermined", "nothing was left open")
    return claim


@rule("open-prediction")
def _open_prediction(step: Step, ledger: Ledger) -> None:
    claim = _inherited(step, ledger)
    average = filled(_average(shaped(claim.subject, Prob), step, ledger), stated_values(step.premises))
    require(claim.source.subject == average, "what is open is not this average")


@rule("open-posterior")
def _open_posterior(step: Step, ledger: Ledger) -> None:
    claim = _inherited(step, ledger)
    require(isinstance(claim.subject, Posterior | RunningPosterior), "it is not a posterior")
    setting = Setting(ledger.facts, shaped(claim.subject, Target))
    require(
        claim.source.subject in [Prob(h, setting.data) for h in setting.hypotheses], "what is open is no part of it"
    )
