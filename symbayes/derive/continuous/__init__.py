"""Answers questions about named distributions, and about their unknown parameters."""

from dataclasses import replace

from symbayes.derive.continuous.checks import check_problem
from symbayes.derive.continuous.estimates import estimate
from symbayes.derive.continuous.quantities import Inference
from symbayes.model.continuous import (
    FlatPrior,
    ImpossibleData,
    LawOf,
    MarginalLikelihood,
    Measured,
    Moment,
    PointEstimate,
)
from symbayes.model.events import conjuncts
from symbayes.model.hierarchy import Hierarchy, OutOfReachError
from symbayes.model.learning import IndependentTrials
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Question
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Prob

_INDEPENDENT = Assumption("", (IndependentTrials(),))


def answers(problem: Problem, strict: bool) -> tuple[Answer, ...]:
    check_problem(problem)
    return tuple(_within_assumptions(question, problem, strict) for question in problem.questions)


def _within_assumptions(question: Question, problem: Problem, strict: bool) -> Answer:
    subject, stated, assumed = question.subject, Hierarchy(problem.all_facts), []
    if isinstance(subject, PointEstimate) and subject.criterion == "MAP":
        lacks_prior = subject.name not in stated.laws.keys() | stated.flat
        assumed += [Assumption("no prior is given, so MAP is ML", (FlatPrior(subject.name),))] * lacks_prior
    facts = (*problem.all_facts, *(fact for assumption in assumed for fact in assumption.facts))
    try:
        answer = _answer(question, Hierarchy(facts), problem.style.decimals)
    except OutOfReachError as error:
        return Answer(question, "unsolved", notes=(str(error),))
    except ArithmeticError:
        return Answer(question, "unsolved", notes=("A formula on the way has no finite value.",))
    if IndependentTrials() not in facts and any(step.premises for step in answer.steps):
        assumed.append(_INDEPENDENT)
    if strict and assumed:
        needed = " ".join(f"{assumption.facts[0]}." for assumption in assumed)
        return Answer(question, "unsolved", notes=(f"This needs more than is stated. If it is true, add: {needed}",))
    return replace(answer, assumed=tuple(assumed))


def _answer(question: Question, hierarchy: Hierarchy, decimals: bool) -> Answer:
    subject = question.subject
    if not isinstance(subject, PointEstimate | LawOf | Moment | MarginalLikelihood | Prob):
        raise OutOfReachError("Beside a named distribution, ask for one probability, mean, variance or estimate.")
    for part in conjuncts(subject.given):
        observed = isinstance(part, Measured) and part.name in hierarchy.laws
        if isinstance(part, Measured) and observed and any(map(hierarchy.is_impossible, hierarchy.observations(part))):
            return Answer.of(question, (Step("impossible-observation", ImpossibleData(subject, part)),))
    if isinstance(subject, PointEstimate):
        steps, notes = estimate(subject, hierarchy, decimals)
    else:
        inference = Inference(hierarchy, decimals)
        steps, notes = inference.steps_to(subject), tuple(inference.notes)
    return replace(Answer.of(question, steps), notes=notes)
