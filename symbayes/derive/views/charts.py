"""The values for a probability tree, a two-way table, and prior against posterior."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from symbayes.derive.views.inquiry import Inquiry, NotApplicableError
from symbayes.model.charts import BeliefUpdate, Branch, Chart, Mark, ProbabilityTree, TwoWayTable
from symbayes.model.events import Event, all_of, atoms
from symbayes.model.steps import Answer, Derivation
from symbayes.model.terms import ONE, Prob, Term, integer
from symbayes.model.trees import DecisionTree, ShortestTree, TreeLength

MOST_PATHS = 32
MOST_CASES = 16
_MOST_COLUMNS = 8
_SMALLEST_POPULATION, _LARGEST_POPULATION = 100, 10**8

Level = tuple[Event, ...]
Path = tuple[Event, ...]


def tree(answer: Answer, inquiry: Inquiry) -> ProbabilityTree:
    asked, levels = _asked(answer), _levels(answer, inquiry)
    if math.prod(map(len, levels)) > MOST_PATHS:
        raise NotApplicableError(f"it would have more than {MOST_PATHS} paths")
    space = inquiry.logic.space([asked.event, asked.given, *itertools.chain(*levels)])
    prefixes = (path for depth in range(len(levels)) for path in itertools.product(*levels[: depth + 1]))
    paths = [path for path in prefixes if space.mask(all_of(*path))]
    inquiry.ask(probability for path in paths for probability in (_last_step(path), Prob(all_of(*path))))

    def grown(stem: Path) -> tuple[Branch, ...]:
        branches = []
        for path in (path for path in paths if path[:-1] == stem):
            step, joint = inquiry.result(_last_step(path)), inquiry.result(Prob(all_of(*path)))
            if step is not None and joint is not None:
                children = grown(path) if joint.right.value() != 0 else ()
                branches.append(Branch(path[-1], step.right, joint.right, _mark(path, asked, inquiry), children))
        return tuple(branches)

    branches = grown(())
    if not _settles(branches, (), asked, inquiry):
        raise NotApplicableError("the facts do not fix the probabilities on its branches")
    return ProbabilityTree(asked, branches)


def _settles(branches: Sequence[Branch], stem: Path, asked: Prob, inquiry: Inquiry) -> bool:
    """Whether every outcome that bears on the question is on a path that is marked for it."""
    space = inquiry.logic.space([asked.event, asked.given, *stem, *(branch.event for branch in branches)])
    bearing = space.mask(asked.given or asked.event) & space.mask(all_of(*stem) if stem else None)
    for branch in branches:
        ends_well = branch.mark != "other" or branch.joint.value() == 0
        if ends_well or (branch.children and _settles(branch.children, (*stem, branch.event), asked, inquiry)):
            bearing &= ~space.mask(branch.event)
    return not bearing


def two_way(answer: Answer, inquiry: Inquiry) -> TwoWayTable:
    asked, levels = _asked(answer), _levels(answer, inquiry)
    if len(levels) == 2:
        rows, columns = levels
    elif asked.given is not None:
        rows, columns = inquiry.cases(asked.event), inquiry.cases(asked.given)
    elif len(levels) > 2:
        rows, columns = levels[0], inquiry.cases(asked.event)
    else:
        raise NotApplicableError("it needs two events or variables")
    if len(rows) > MOST_CASES or len(columns) > _MOST_COLUMNS:
        raise NotApplicableError(f"it would have more than {MOST_CASES} rows or {_MOST_COLUMNS} columns")
    grid = [[*(Prob(all_of(row, column)) for column in columns), Prob(row)] for row in rows]
    inquiry.ask([*itertools.chain(*grid), *map(Prob, columns)])
    cells = (*(_values(line, inquiry) for line in grid), (*_values(map(Prob, columns), inquiry), ONE))
    marks = tuple(tuple(_mark((row, column), asked, inquiry) for column in columns) for row in rows)
    return TwoWayTable(asked, rows, columns, cells, marks)


def frequencies(answer: Answer, inquiry: Inquiry) -> TwoWayTable:
    """The two-way table for the smallest round population in which every count is whole."""
    table = two_way(answer, inquiry)
    values = [cell.value() for line in table.cells for cell in line]
    if not all(value.is_Rational for value in values):
        raise NotApplicableError("the probabilities are not all fractions")
    common = math.lcm(*(int(value.q) for value in values))
    candidates = (math.lcm(common, 10**power) for power in range(9))
    round_ones = [10**power for power in range(2, 9) if 10**power % common == 0]
    population = min(round_ones, default=next(n for n in candidates if n >= _SMALLEST_POPULATION))
    if population > _LARGEST_POPULATION:
        raise NotApplicableError(f"whole counts would need a population of over {_LARGEST_POPULATION:,}")
    counts = tuple(tuple(integer(int(cell.value() * population)) for cell in line) for line in table.cells)
    return replace(table, cells=counts, population=population)


def belief_update(answer: Answer, inquiry: Inquiry) -> BeliefUpdate:
    asked = _asked(answer)
    if asked.given is None:
        raise NotApplicableError("the question has no evidence")
    cases = inquiry.cases(asked.event)
    if len(cases) > MOST_CASES:
        raise NotApplicableError(f"it would have more than {MOST_CASES} cases")
    before, after = [Prob(case) for case in cases], [Prob(case, asked.given) for case in cases]
    inquiry.ask([*before, *after])
    priors, posteriors = _values(before, inquiry), _values(after, inquiry)
    if not all(term.value().is_number for term in (*priors, *posteriors)):
        raise NotApplicableError("a bar needs a number, not a formula")
    return BeliefUpdate(asked.given, cases, priors, posteriors)


def decision_tree(answer: Answer, inquiry: Inquiry) -> DecisionTree:
    winner = answer.claim
    if not isinstance(winner, ShortestTree):
        raise NotApplicableError("the answer is not a decision tree")
    measured = (step.claim for step in answer.steps if isinstance(step.claim, TreeLength))
    best = next(claim.tree for claim in measured if claim.role == winner.role)
    if len(list(best.leaves())) > MOST_PATHS:
        raise NotApplicableError(f"it would have more than {MOST_PATHS} leaves")
    return best


def _asked(answer: Answer) -> Prob:
    if answer.status != "solved":
        raise NotApplicableError("the question is not solved")
    if not isinstance(answer.question.subject, Prob):
        raise NotApplicableError("the question does not ask for one probability")
    return answer.question.subject


def _levels(answer: Answer, inquiry: Inquiry) -> list[Level]:
    """The partitions that the answer uses, each after those that the facts condition it on."""
    used = [_asked(answer), *(prob for step in answer.steps for prob in step.find(Prob))]
    named = dict.fromkeys(atom for prob in used for event in (prob.given, prob.event) for atom in atoms(event))
    level_of = {atom: inquiry.cases(atom) for atom in named}
    order: TopologicalSorter[Level] = TopologicalSorter(dict.fromkeys(level_of.values(), ()))
    for prob in (prob for fact in inquiry.facts for prob in fact.find(Prob)):
        for later, earlier in itertools.product(atoms(prob.event), atoms(prob.given)):
            if later in level_of and earlier in level_of and level_of[later] != level_of[earlier]:
                order.add(level_of[later], level_of[earlier])
    try:
        return list(order.static_order())
    except CycleError:
        return list(dict.fromkeys(level_of.values()))


def _last_step(path: Path) -> Prob:
    return Prob(path[-1], all_of(*path[:-1]) if path[:-1] else None)


def _values(probabilities: Iterable[Prob], inquiry: Inquiry) -> tuple[Term, ...]:
    return tuple(inquiry.required(probability).right for probability in probabilities)


def _mark(path: Path, asked: Prob, inquiry: Inquiry) -> Mark:
    space = inquiry.logic.space([asked.event, asked.given, *path])
    outcomes, given = space.mask(all_of(*path)), space.mask(asked.given)
    if not outcomes or outcomes & ~given:
        return "other"
    if not outcomes & ~space.mask(asked.event):
        return "asked"
    return "given" if asked.given is not None and not outcomes & space.mask(asked.event) else "other"


CHARTS: dict[str, tuple[str, Callable[[Answer, Inquiry], Chart]]] = {
    "tree": ("probability tree", tree),
    "table": ("two-way table", two_way),
    "frequencies": ("table of frequencies", frequencies),
    "bars": ("chart of prior and posterior", belief_update),
    "decision-tree": ("decision tree", decision_tree),
}


def charts_for(derivation: Derivation, kinds: Sequence[str]) -> list[list[Chart | str]]:
    """For each answer, the charts that suit it. If a kind suits none, the last answer has a sentence saying why."""
    inquiry = Inquiry(derivation)
    found: list[list[Chart | str]] = [[] for _ in derivation.answers]
    for name, chart_of in map(CHARTS.__getitem__, kinds):
        reasons = []
        for answer, charts in zip(derivation.answers, found, strict=True):
            try:
                chart = chart_of(answer, inquiry)
            except NotApplicableError as reason:
                reasons.append(reason)
            else:
                charts += [] if any(chart in earlier for earlier in found) else [chart]
        if len(reasons) == len(found):
            found[-1].append(f"No {name} is drawn: {reasons[-1]}.")
    return found
