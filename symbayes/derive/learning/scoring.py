"""From a formula over candidates to their exact scores, and the step that compares them."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import sympy
from sympy import Expr

from symbayes.derive.learning.criteria import Criterion
from symbayes.derive.learning.lesson import Lesson
from symbayes.derive.learning.shown import Shown
from symbayes.model.argmax import Candidates, V, name_of
from symbayes.model.cases import ChoiceByCases, Stretch, WinningCase, constraints, is_solvable, spelled_out, stretches
from symbayes.model.comparing import extremes
from symbayes.model.facts import Comparison, Fact, Relation
from symbayes.model.learning import BestHypothesis
from symbayes.model.lessons import Selection, values_of
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Score, Step
from symbayes.model.terms import ZERO, Prob, Sym, Term
from symbayes.model.values import filled, surely_positive

MOST_UNSOLVED_CANDIDATES = 4
MOST_PARAMETRIC_CANDIDATES = 20
Winners = tuple[str, ...]


class Table(NamedTuple):
    scores: tuple[Score, ...]
    shown: Shown


def table(over: Candidates, formula: Term, shown: Shown, lesson: Lesson) -> Table | None:
    """None if a score is not known. `shown` need not hold the votes that logic settles."""
    known = shown.values
    scores = []
    for member, instance in zip(over.members, over.instances(formula), strict=True):
        votes = [prob for prob in instance.find(Prob) if prob not in known and over.letter == V]
        numbers = filled(instance, known | {p: vote for p in votes if (vote := lesson.votes.of(p))})
        if not lesson.has_value(numbers, shown):
            return None
        scores.append(Score(name_of(member), tuple(dict.fromkeys((numbers, lesson.result(numbers))))))
    return Table(tuple(scores), shown)


def compared(criterion: Criterion, found: Table, lesson: Lesson) -> Step | None:
    """None if the data are impossible under every hypothesis, or the cases are too many to list."""
    values, best = values_of(found.scores), criterion.best
    premises = (criterion.statement, *found.shown.results)
    is_map = isinstance(criterion.target, BestHypothesis) and criterion.target.criterion == "MAP"
    if is_map and not any(values):
        return None
    symbols = {symbol for value in values for symbol in value.free_symbols}
    if not symbols:
        winners = tuple(found.scores[index].name for index in extremes(values, least=best.sense == "argmin"))
        return Step("compare-scores", Selection(criterion.target, winners, found.scores, best.score), premises)
    proved = (fact for step in (*criterion.steps, *found.shown.steps) for fact in step.claim.conclusions)
    blank = ChoiceByCases(criterion.target, (), found.scores, best.score)
    step = by_cases(blank, (*lesson.facts, *proved), lesson.writer.decimals, best.sense == "argmin", is_map)
    if step is None:
        lesson.remarks.append("The winner depends on the parameters in too many ways to list.")
    return step and replace(step, premises=premises)


def by_cases(blank: ChoiceByCases, facts: Sequence[Fact], decimals: bool, least: bool, is_map: bool) -> Step | None:
    """The claim with its cases filled in, if they can be listed. With `is_map`, some score has to be above 0."""
    values = values_of(blank.scores)
    whole, symbol = sympy.Add(*values), {symbol for value in values for symbol in value.free_symbols}.pop()
    possible = (Relation(spell(tidy(whole), decimals), ZERO, ">"),) if is_map else ()
    if len(values) <= MOST_PARAMETRIC_CANDIDATES and is_solvable(values, symbol):
        pieces = _allowed_stretches(values, constraints(facts, symbol), symbol)
        defined = [piece for piece in pieces if not is_map or piece.sign_of(whole)]
        rule, cases = "cases-solved", _solved_cases(defined, blank.scores, least)
        conditions = possible if defined != pieces else ()
    elif len(values) <= MOST_UNSOLVED_CANDIDATES:
        rule, cases = "cases-unsolved", tuple(spelled_out(blank.scores, least))
        conditions = () if surely_positive(whole, facts) else possible
    else:
        return None
    return Step(rule, replace(blank, cases=cases), conditions=conditions) if cases else None


def _allowed_stretches(values: list[Expr], demands: list[tuple[Expr, Comparison]], symbol: Expr) -> list[Stretch]:
    gaps = [first - second for first, second in itertools.combinations(values, 2)]
    pieces = stretches([*values, *gaps, *(value for value, _ in demands)], symbol)
    return [piece for piece in pieces if piece.allows(demands)]


def _solved_cases(pieces: Sequence[Stretch], scores: tuple[Score, ...], least: bool) -> tuple[WinningCase, ...]:
    """Neighbouring stretches with the same winners are one case. The first and the last are open-ended."""
    values = values_of(scores)

    def winners(piece: Stretch) -> Winners:
        beaten = [any(piece.sign_of(other - value) == (-1 if least else 1) for other in values) for value in values]
        return tuple(score.name for score, lost in zip(scores, beaten, strict=True) if not lost)

    groups = [(names, list(group)) for names, group in itertools.groupby(pieces, winners)]
    cases = []
    for index, (names, group) in enumerate(groups):
        first, last, letter = group[0], group[-1], Sym(group[0].symbol.name)
        when = []
        if len(group) == 1 and first.is_point and len(groups) > 1:
            when.append(Relation(letter, spell(first.low)))
        else:
            if index > 0:
                when.append(Relation(letter, spell(first.low), ">=" if first.is_point else ">"))
            if index + 1 < len(groups):
                when.append(Relation(letter, spell(last.high), "<=" if last.is_point else "<"))
        cases.append(WinningCase(tuple(when), names))
    return tuple(cases)
