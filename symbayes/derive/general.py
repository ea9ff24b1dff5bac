"""Answers questions with the general solver, taking assumptions only where they are needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from symbayes.derive.assumptions import partitions
from symbayes.derive.solver import Solver
from symbayes.errors import SymbayesError
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Question
from symbayes.model.steps import Answer, Step

Answerer = Callable[[Solver, Question], Answer]
MAY_CLASH = "Consistency was not established: no clash was found among the facts, but this holds only if there is none."


def answers(
    problem: Problem, strict: bool, lemmas: Sequence[Step] = (), answer: Answerer = Solver.answer
) -> tuple[Answer, ...]:
    """A family may add `lemmas` that it has proved, and may `answer` its own kinds of question."""

    solvers: dict[tuple[Assumption, ...], Solver] = {}

    def answered(assumed: tuple[Assumption, ...]) -> tuple[Answer, ...]:
        found = [answer(solvers[assumed], question) for question in problem.questions]
        if answer is Solver.answer and not lemmas:
            found = list(solvers[assumed].with_unused_noted(found))
        return tuple(replace(one, assumed=(*assumed, *one.assumed)) for one in found)

    def attempt(assumed: tuple[Assumption, ...]) -> tuple[Answer, ...]:
        facts = (*problem.all_facts, *(fact for assumption in assumed for fact in assumption.facts))
        solvers[assumed] = Solver(facts, problem.style, problem.source, lemmas)
        solvers[assumed].explains = False
        solvers[assumed].check()
        attempts[assumed] = answered(assumed)
        return attempts[assumed]

    attempts: dict[tuple[Assumption, ...], tuple[Answer, ...]] = {}
    best = with_assumptions(attempt, lambda: () if strict else partitions(problem))
    kept = next(assumed for assumed, found in attempts.items() if found is best)
    # Why a question is open takes longer to show than an answer, so it is shown only for the attempt that is kept.
    if any(one.status == "unsolved" for one in best):
        solvers[kept].explains = True
        best = answered(kept)
    return with_consistency_noted(best, solvers[kept].is_consistent)


def with_consistency_noted(found: tuple[Answer, ...], is_consistent: Callable[[], bool]) -> tuple[Answer, ...]:
    """Anything follows from facts that clash, so a result has to say if they might."""
    settled = ("solved", "undefined")
    if all(one.status not in settled for one in found) or is_consistent():
        return found
    return tuple(
        replace(one, notes=(*one.notes, MAY_CLASH)) if one.status in settled and MAY_CLASH not in one.notes else one
        for one in found
    )


def with_assumptions(
    attempt: Callable[[tuple[Assumption, ...]], tuple[Answer, ...]], propose: Callable[[], tuple[Assumption, ...]]
) -> tuple[Answer, ...]:
    """The answers with no assumption, unless the proposed ones agree with the facts and settle more questions."""
    too_large = None
    try:
        plain = attempt(())
    except SymbayesError as error:
        if error.kind != "limit":
            raise
        plain, too_large = (), error
    if (too_large or _solved(plain) < len(plain)) and (assumed := propose()):
        try:
            assuming = attempt(assumed)
        except SymbayesError as error:
            if error.kind != "inconsistent":
                raise
        else:
            if _solved(assuming) > _solved(plain):
                return assuming
    if too_large:
        raise too_large
    return plain


def _solved(found: tuple[Answer, ...]) -> int:
    return sum(answer.status == "solved" for answer in found)
