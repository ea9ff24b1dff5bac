"""Posteriors, and what they predict: the next observation, a label's probability, the Gibbs classifier."""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from symbayes.derive.learning import criteria
from symbayes.derive.learning.granted import are_linked
from symbayes.derive.learning.lesson import Lesson
from symbayes.derive.learning.scoring import table
from symbayes.derive.learning.shown import Shown, concluded, together
from symbayes.derive.learning.varying import varying
from symbayes.derive.textbook import Prover
from symbayes.derive.views.methods import bayes_table
from symbayes.errors import SymbayesError
from symbayes.kernel import RejectedError, check_steps
from symbayes.model.algebra import is_zero
from symbayes.model.argmax import Candidates, H, V
from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import (
    DATA,
    BestHypothesis,
    IndependentTrials,
    Labelling,
    Learn,
    Length,
    Next,
    Posterior,
    Predicts,
    RunningPosterior,
    Target,
    runs_of,
)
from symbayes.model.lessons import OpenThrough, Spread, Updates, WholePosterior
from symbayes.model.methods import PosteriorTable
from symbayes.model.node import Node
from symbayes.model.questions import Find
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Mul, Prob, Quantity, Sym, total
from symbayes.model.values import filled
from symbayes.model.verdicts import Undefined, Verdict

MOST_UPDATES = 200
_MOST_UPDATES_UNASKED = 12
_MOST_TO_BOUND = 5


def posteriors(setting: Setting, lesson: Lesson) -> Shown:
    """P(h | D) for each hypothesis: as stated, from a Bayes table, or in whatever way the facts allow."""
    wanted = [Prob(hypothesis, setting.data) for hypothesis in setting.hypotheses]
    if setting.data is not None and not any(map(lesson.is_stated, wanted)):
        target = Posterior(data=setting.data, among=setting.hypotheses)
        if steps := _bayes_table(target, setting, lesson):
            return concluded(steps)
    return lesson.find(wanted)


def _bayes_table(target: Posterior, setting: Setting, lesson: Lesson) -> tuple[Step, ...]:
    hypotheses, data = setting.hypotheses, criteria.data_of(setting)
    priors = lesson.find(map(Prob, hypotheses))
    if priors.missing or not lesson.are_alternatives(hypotheses):
        return ()
    prior_of = dict(zip(hypotheses, priors.results, strict=True))
    possible = [hypothesis for hypothesis in hypotheses if not is_zero(prior_of[hypothesis].right.value())]
    likelihoods = lesson.find(Prob(data, hypothesis) for hypothesis in possible)
    if likelihoods.missing or all(is_zero(result.right.value()) for result in likelihoods.results):
        return ()
    likelihood_of = dict(zip(possible, likelihoods.results, strict=True))
    step = bayes_table(Prob(hypotheses[0], data), prior_of, likelihood_of, lesson.writer.decimals, lesson.facts)
    assert isinstance(step.claim, PosteriorTable)
    whole = WholePosterior(step.claim.subject, step.claim.rows, step.claim.total, target)
    story = _story(lesson) if data == DATA else ()
    return (*priors.steps, *likelihoods.steps, *story, replace(step, rule="posterior", claim=whole))


def whole_posterior(question: Learn, lesson: Lesson) -> Answer:
    target = question.target
    assert isinstance(target, Posterior)
    setting = Setting(lesson.facts, target)
    if steps := _bayes_table(target, setting, lesson):
        return lesson.answer(question, steps)
    shown = lesson.find(Prob(hypothesis, setting.data) for hypothesis in setting.hypotheses)
    heading = Prob(H, setting.data)
    if found := table(criteria.hypotheses(setting), heading, shown, lesson):
        last = Step("posterior-list", Spread(target, found.scores, heading), shown.results)
        return lesson.answer(question, (*shown.steps, last))
    return unanswered(question, setting, shown, lesson)


def running_posterior(question: Learn, lesson: Lesson) -> Answer:
    setting = Setting(lesson.facts, question.target)
    if not lesson.counts or setting.data != DATA:
        raise UnclearError("there are no observations to go through.", "List them, as in: We observe heads, tails.")
    if sum(lesson.counts.values()) > MOST_UPDATES:
        cause = f"the posterior is listed for at most {MOST_UPDATES} observations."
        advice = "Write: Find the posterior distribution."
        raise SymbayesError.at("limit", lesson.problem.source, question.span, cause, advice)
    shown = _updates(question.target, setting, lesson)
    if not shown.steps and any(lesson.problem.find(Sym)):
        lesson.remarks.append("The table needs numbers. With symbols, write: Find the posterior distribution.")
    return lesson.answer(question, shown.steps) if shown.steps else unanswered(question, setting, shown, lesson)


def _story(lesson: Lesson) -> tuple[Step, ...]:
    """The posterior after each observation, where a few were listed one by one."""
    runs = runs_of(lesson.facts)
    if not 1 < len(runs) <= _MOST_UPDATES_UNASKED or any(run.count != 1 for run in runs):
        return ()
    return _updates(RunningPosterior(), Setting(lesson.facts, RunningPosterior()), lesson).steps


def _updates(target: Target, setting: Setting, lesson: Lesson) -> Shown:
    hypotheses = setting.hypotheses
    priors = lesson.find(map(Prob, hypotheses))
    if priors.missing or not lesson.are_alternatives(hypotheses) or not lesson.are_independent(hypotheses):
        return Shown(missing=priors.missing)
    possible = [h for h, prior in zip(hypotheses, priors.results, strict=True) if prior.right.value() != 0]
    shown = together([priors, lesson.find(Prob(outcome, h) for h in possible for outcome in lesson.counts)])
    known = {quantity: term.value() for quantity, term in shown.values.items()}
    if shown.missing or not all(value.is_Rational for value in known.values()):
        return Shown(missing=shown.missing)
    outcomes = tuple(run.outcome for run in runs_of(lesson.facts) for _ in range(run.count))
    beliefs = [known[Prob(hypothesis)] for hypothesis in hypotheses]
    rows = [tuple(prior.right for prior in priors.results)]
    for outcome in outcomes:
        weights = [belief * known.get(Prob(outcome, h), 0) for h, belief in zip(hypotheses, beliefs, strict=True)]
        if not (evidence := sympy.Add(*weights)):
            return Shown()
        beliefs = [weight / evidence for weight in weights]
        rows.append(tuple(map(spell, beliefs)))
    step = Step("updating", Updates(target, hypotheses, outcomes, tuple(rows)), (*lesson.independence, *shown.results))
    return Shown(steps=(*shown.steps, step))


def label_independence(setting: Setting, lesson: Lesson) -> tuple[Fact, ...] | None:
    """What has to be taken for the data to affect the label only through the hypothesis. None if it cannot be."""
    if setting.labels_next:
        return (IndependentTrials(),) if lesson.may_take(IndependentTrials()) else None
    votes = (Prob(label, hypothesis) for label in setting.labels for hypothesis in setting.hypotheses)
    if setting.data is None or all(lesson.votes.of(vote) for vote in votes):
        return ()
    evidence = list(lesson.counts) if setting.data == DATA and lesson.counts else []
    pairs = ((label, one) for label in setting.labels for one in (setting.data, *evidence))
    if any(are_linked(pair, setting.hypotheses, lesson.facts) for pair in pairs):
        return None
    return (IndependentTrials("label"),) if lesson.may_take(IndependentTrials("label")) else None


def ballots(labels: Sequence[Event], setting: Setting, lesson: Lesson) -> Shown:
    """Each hypothesis's weight, and what it says of each label where logic does not."""
    votes = [Prob(label, hypothesis) for label in labels for hypothesis in setting.hypotheses]
    return together([posteriors(setting, lesson), lesson.find(v for v in votes if not lesson.votes.of(v))])


def gibbs(question: Learn, lesson: Lesson) -> Answer:
    setting = Setting(lesson.facts, question.target)
    shown, heading = ballots(setting.labels, setting, lesson), criteria.vote(setting)
    found = table(Candidates(V, "V", setting.labels), heading, shown, lesson)
    if found is None or not lesson.are_alternatives(setting.hypotheses):
        return unanswered(question, setting, shown, lesson)
    last = Step("gibbs", Spread(question.target, found.scores, heading), shown.results)
    return lesson.answer(question, (*shown.steps, last))


def unanswered(question: Learn, setting: Setting, shown: Shown, lesson: Lesson) -> Answer:
    """Undefined if the data are impossible, and otherwise unsolved."""
    target = question.target
    if setting.data is not None and (not isinstance(target, BestHypothesis) or target.criterion == "MAP"):
        evidence = lesson.find([Prob(setting.data)])
        if evidence.results and evidence.results[0].right.value() == 0:
            last = Step("impossible-data", Undefined(target, Prob(setting.data)), evidence.results)
            return lesson.answer(question, (*evidence.steps, last))
    if isinstance(target, Posterior | RunningPosterior) and lesson.explains:
        for hypothesis in setting.hypotheses[:_MOST_TO_BOUND]:
            part = _by_solver(Find(Prob(hypothesis, setting.data)), lesson)
            if part.status == "undetermined":
                return lesson.answer(question, (*part.steps, _inherited("open-posterior", target, part)), part.notes)
    return lesson.unsolved(question, shown.missing)


def _inherited(rule: str, subject: Node, part: Answer, *premises: Fact) -> Step:
    assert isinstance(part.claim, Verdict)
    return Step(rule, OpenThrough(subject, part.claim), premises)


def find(question: Find, lesson: Lesson) -> Answer:
    """An ordinary question, which may hold lengths, the data, the next observation or a label."""
    quantities = list(dict.fromkeys(question.term.find(Quantity)))
    own = any(isinstance(one, Length) or any(one.find(Next)) for one in quantities)
    general = None if own else _by_solver(question, lesson)
    if general and (general.status == "solved" or not any(_is_label(one, lesson) for one in quantities)):
        return general
    shown = together(_predicted(one, lesson) for one in quantities)
    if not shown.missing:
        prover = Prover(shown.results, lesson.writer.decimals)
        restated = bool(shown.steps) and shown.steps[-1].claim.answers(question.term)
        if (last := () if restated else prover.prove(question.term)) is not None:
            return lesson.answer(question, (*shown.steps, *last))
    for condition in (Prob(one.given) for one in quantities if isinstance(one, Prob) and one.given):
        evidence = lesson.find([condition])
        if evidence.results and evidence.results[0].right.value() == 0:
            last_step = Step("undefined", Undefined(question.term, condition), evidence.results)
            return lesson.answer(question, (*evidence.steps, last_step))
    # Where no assumption gives it a value, what the facts alone leave open stands.
    unassumed = general if general and general.status == "undetermined" else None
    return _open_prediction(question, lesson) or unassumed or lesson.unsolved(question, shown.missing)


def _open_prediction(question: Find, lesson: Lesson) -> Answer | None:
    """A prediction is as open as the average that it equals."""
    average = _average(question.term, lesson) if lesson.explains and isinstance(question.term, Prob) else None
    if average is None:
        return None
    law, setting, independence = average
    shown = lesson.find(prob for prob in law.right.find(Prob) if prob.given in setting.hypotheses)
    part = _by_solver(Find(filled(law.right, shown.values)), lesson)
    if part.status != "undetermined" or (shown.missing and not lesson.is_about_data(question)):
        return None
    last = _inherited("open-prediction", question.term, part, independence, *shown.results)
    return lesson.answer(question, (*shown.steps, *part.steps, last), part.notes)


def _by_solver(question: Find, lesson: Lesson) -> Answer:
    """To the solver, data is an event of which only the likelihoods are known. Its bounds may then be too wide."""
    answer = lesson.ask(question)
    if answer.status == "undetermined" and IndependentTrials("label") in lesson.facts:
        try:
            check_steps(lesson.facts, answer.steps)
        except RejectedError:  # the solver does not know of that independence, and its distributions may break it
            return lesson.answer(question, (), ["With that independence, only P(label | data) is worked out."])
    if not lesson.is_about_data(question) and not (lesson.constrains_data and answer.status == "undetermined"):
        return answer
    hypotheses = Setting(lesson.facts, Posterior(data=DATA)).hypotheses
    understood = {DATA, *(atom for hypothesis in hypotheses for atom in atoms(hypothesis))}
    if answer.status == "solved":
        *steps, last = answer.steps
        about_hypothesis = isinstance(question.term, Prob) and question.term.given == DATA
        story = _story(lesson) if about_hypothesis else ()
        return lesson.answer(question, (*story, *steps, last), answer.notes)
    complete = not lesson.likelihoods.missing or lesson.likelihood_bounds.steps
    if answer.status == "undefined" or (complete and understood >= set(question.find(Atom))):
        return replace(answer, notes=tuple(dict.fromkeys(lesson.remarks)) or answer.notes)
    return varying(question, hypotheses, lesson) or lesson.unsolved(question)


def _is_label(quantity: Quantity, lesson: Lesson) -> bool:
    """Whether it is P(label | D), in a problem that is plainly about classifying."""
    labelled = any(lesson.problem.find(Labelling)) or any(lesson.problem.find(Predicts))
    classifies = labelled or lesson.counts or IndependentTrials("label") in lesson.facts
    if not classifies or not isinstance(quantity, Prob) or quantity.given is None:
        return False
    setting = Setting(lesson.facts, Labelling(data=quantity.given))
    try:
        return quantity.event in setting.labels and not setting.labels_next and quantity.given not in setting.hypotheses
    except UnclearError:
        return False


def _predicted(quantity: Quantity, lesson: Lesson) -> Shown:
    """The value of any quantity, by averaging if it is P(next e | D) or P(label | D)."""
    average = _average(quantity, lesson) if isinstance(quantity, Prob) else None
    if average is None:
        return Shown(missing=(quantity,)) if any(quantity.find(Next)) else lesson.find([quantity])
    law, setting, independence = average
    votes = lesson.find(prob for prob in law.right.find(Prob) if prob.given in setting.hypotheses)
    shown = together([posteriors(setting, lesson), votes])
    if not lesson.has_value(law.right, shown):
        return Shown(missing=shown.missing)
    step = lesson.worked("prediction", [law], shown, independence)
    return concluded((*shown.steps, step))


def _average(asked: Prob, lesson: Lesson) -> tuple[Relation, Setting, IndependentTrials] | None:
    """The law of total probability over the hypotheses, where what it needs may be taken."""
    if not any(asked.find(Next)) and not _is_label(asked, lesson):
        return None
    event = asked.event.event if isinstance(asked.event, Next) else asked.event
    if any(Prob(event, asked.given).find(Next)):
        lesson.remarks.append("Only one next observation can be asked about, as in P(next heads | data).")
        return None
    if asked.given is None or (lesson.counts and event != asked.event and asked.given != DATA):
        evidence = DATA if lesson.counts else Atom("D")
        example = replace(asked, given=evidence).notation(lesson.problem.style)
        raise UnclearError("the next observation has to be given the ones before it.", f"Write {example}.")
    setting = Setting(lesson.facts, Labelling(data=asked.given))
    independence = IndependentTrials("label" if event == asked.event else "observations")
    if not lesson.are_alternatives(setting.hypotheses) or not lesson.may_take(independence):
        return None
    if event == asked.event and label_independence(setting, lesson) is None:
        return None
    branches = (Mul((Prob(event, hypothesis), Prob(hypothesis, asked.given))) for hypothesis in setting.hypotheses)
    return Relation(asked, total(branches)), setting, independence
