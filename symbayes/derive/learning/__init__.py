"""Learning from a finite set of hypotheses: MAP, ML, MDL, classifiers and observed sequences."""

from contextlib import suppress
from functools import cache

from symbayes.derive.general import with_assumptions, with_consistency_noted
from symbayes.derive.learning import choosing, predicting
from symbayes.derive.learning.granted import partitions_of
from symbayes.derive.learning.lesson import Lesson
from symbayes.errors import SymbayesError
from symbayes.model.facts import Partition
from symbayes.model.learning import (
    BestHypothesis,
    BestLabel,
    GibbsLabel,
    Learn,
    MapLabel,
    Posterior,
    Predicts,
    RunningPosterior,
)
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Find, Question
from symbayes.model.setting import UnclearError
from symbayes.model.steps import Answer

_MOST_OVERLAPPING = 6
"""n events that may overlap make 2^n cases, so more hypotheses than this are first tried as a partition."""


def answers(problem: Problem, strict: bool) -> tuple[Answer, ...]:
    lessons = cache(lambda assumed: Lesson(problem, assumed, strict))

    def attempt(assumed: tuple[Assumption, ...]) -> tuple[Answer, ...]:
        return tuple(_answer(question, lessons(assumed)) for question in problem.questions)

    def agrees(assumed: tuple[Assumption, ...]) -> bool:
        with suppress(SymbayesError):
            return lessons(assumed) is not None
        return False

    proposed = () if strict else partitions_of(problem)
    sizes = [len(fact.events) for one in proposed for fact in one.find(Partition)]
    many = max([*sizes, sum(1 for _ in problem.find(Predicts))]) > _MOST_OVERLAPPING
    found = attempt(proposed) if many and agrees(proposed) else with_assumptions(attempt, lambda: proposed)
    taken = tuple(one for one in proposed if one in found[0].assumed)
    if all(answer.status != "unsolved" for answer in found):
        return with_consistency_noted(found, lessons(taken).is_consistent)
    # Why a question has no answer takes longer to find, so that waits until the assumptions are chosen.
    unsolved = any(answer.status == "unsolved" and isinstance(answer.question, Learn) for answer in found)
    lesson = lessons(proposed if unsolved and agrees(proposed) else taken)
    lesson.explains = True
    return with_consistency_noted(attempt(lesson.assumed), lesson.is_consistent)


def _answer(question: Question, lesson: Lesson) -> Answer:
    try:
        if not isinstance(question, Learn):
            return predicting.find(question, lesson) if isinstance(question, Find) else lesson.ask(question)
        derivations = {
            BestHypothesis: choosing.best_hypothesis,
            BestLabel: choosing.best_label,
            MapLabel: choosing.map_label,
            GibbsLabel: predicting.gibbs,
            Posterior: predicting.whole_posterior,
            RunningPosterior: predicting.running_posterior,
        }
        return derivations[type(question.target)](question, lesson)
    except UnclearError as error:
        raise SymbayesError.at("invalid", lesson.problem.source, question.span, *error.args) from error
