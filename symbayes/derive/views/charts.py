"""The values for a probability tree, a two-way table, and prior against posterior."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from symbayes.derive.views.inquiry import Inquiry, NotApplicableError
from symbayes.model.argmax import name_of
from symbayes.model.charts import BeliefUpdate, Branch, Chart, Mark, NetworkGraph, ProbabilityTree, TwoWayTable
from symbayes.model.events import Atom, Event, all_of, atoms
from symbayes.model.facts import Edge, Independent
from symbayes.model.learning import BestHypothesis, Posterior, RunningPosterior
from symbayes.model.networks import IsNetwork, LikeliestValues, Network
from symbayes.model.node import Node
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.steps import Answer, Choice, Derivation
from symbayes.model.tabulation import Tabulation
from symbayes.model.terms import ONE, Prob, Term, integer
from symbayes.model.trees import DecisionTree, ShortestTree, TreeLength

MOST_PATHS = 32
MOST_CASES = 16
MOST_VARIABLES = 60
_MOST_VARIABLES_WHOLE = 20
_MOST_COLUMNS = 8
_SMALLEST_POPULATION, _LARGEST_POPULATION = 100, 10**8

Level = tuple[Event, ...]
Path = tuple[Event, ...]


def tree(answer: Answer, inquiry: Inquiry) -> ProbabilityTree:
    asked, levels = _asked(answer, inquiry), _levels(answer, inquiry)
    if len(levels) < 2:
        raise NotApplicableError("it needs two events or variables")
    if math.prod(map(len, levels)) > MOST_PATHS:
        raise NotApplicableError(f"it would have more than {MOST_PATHS} paths")
    space = inquiry.logic.space([asked.event, asked.given, *itertools.chain(*levels)])
    prefixes = (path for depth in range(len(levels)) for path in itertools.product(*levels[: depth + 1]))
    paths = [path for path in prefixes if space.mask(all_of(*path))]
    inquiry.ask(probability for path in paths for probability in (_last_step(path), Prob(all_of(*path))))

    def grown(stem: Path) -> tuple[Branch, ...]:
        branches = []
        for path in (path for path in paths if path[:-1] == stem):
            step, joint = inquiry.value(_last_step(path)), inquiry.value(Prob(all_of(*path)))
            if step is not None and joint is not None:
                children = grown(path) if joint.value() != 0 else ()
                branches.append(Branch(path[-1], step, joint, _mark(path, asked, inquiry), children))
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
    asked, levels = _asked(answer, inquiry), _levels(answer, inquiry)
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
    asked = _asked(answer, inquiry)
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


def network(answer: Answer, inquiry: Inquiry) -> NetworkGraph:
    if not any(isinstance(fact, Edge | Network | IsNetwork) for fact in inquiry.facts):
        raise NotApplicableError("the problem has no network; give its edges, as in A -> B")
    structure, subject = Tabulation(inquiry.facts).structure(), answer.question.subject
    conditions = [part.given for part in subject.find(Node) if isinstance(part, Prob | Independent | LikeliestValues)]
    observed = {atom for condition in conditions for atom in atoms(condition)}
    marks: dict[str, Mark] = dict.fromkeys(subject.variables if isinstance(subject, LikeliestValues) else (), "asked")
    for atom in filter(structure.knows, subject.find(Atom)):
        marks.setdefault(structure.variable(atom), "given" if atom in observed else "asked")
    partial = len(structure.families) > _MOST_VARIABLES_WHOLE and "asked" in marks.values()
    names = structure.ancestry(marks if partial else structure.families)
    if len(names) > MOST_VARIABLES:
        raise NotApplicableError(f"it would have more than {MOST_VARIABLES} variables")
    return NetworkGraph({name: structure[name].parents for name in names}, marks, len(names) < len(structure.families))


def _asked(answer: Answer, inquiry: Inquiry) -> Prob:
    """For a choice among hypotheses, the posterior of the winner."""
    if answer.status != "solved":
        raise NotApplicableError("the question is not solved")
    subject, claim = answer.question.subject, answer.claim
    if isinstance(subject, BestHypothesis | Posterior | RunningPosterior):
        try:
            setting = Setting(inquiry.facts, subject)
            winners = [h for h in setting.hypotheses if isinstance(claim, Choice) and name_of(h) in claim.winners]
            return Prob((winners or setting.hypotheses)[0], setting.data)
        except UnclearError as error:
            raise NotApplicableError("the hypotheses and the data are not clear") from error
    if not isinstance(subject, Prob):
        raise NotApplicableError("the question does not ask for a probability or a hypothesis")
    return subject


def _levels(answer: Answer, inquiry: Inquiry) -> list[Level]:
    """The partitions that the answer uses, each after those that it is conditioned on: causes before effects."""
    asked = _asked(answer, inquiry)
    used = [prob for step in answer.steps for prob in step.find(Prob)]
    if asked != answer.question.subject:
        used = [Prob(asked.given or asked.event, asked.event)]
    events = [event for prob in (asked, *used) for event in (prob.given, prob.event)]
    level_of = {atom: inquiry.cases(atom) for event in events for atom in atoms(event)}
    order: TopologicalSorter[Level] = TopologicalSorter(dict.fromkeys(level_of.values(), ()))
    stated = [prob for fact in inquiry.facts for prob in fact.find(Prob)]
    likelihoods = [prob for prob in used if prob.given != asked.given]
    for prob in (*stated, *likelihoods):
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
    return tuple(inquiry.value(one) or inquiry.required(one).right for one in probabilities)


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
    "network": ("network", network),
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
