"""What a problem about learning leaves unsaid, and any teacher would grant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, starmap

from sympy import Add

from symbayes.derive.assumptions import partitions
from symbayes.model.algebra import same
from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Partition, Relation
from symbayes.model.learning import DATA, BestLabel, Labelling, Learn, Posterior, Predicts, Target, tally
from symbayes.model.problem import Assumption, Problem
from symbayes.model.setting import Events, Setting, UnclearError
from symbayes.model.space import Logic
from symbayes.model.terms import Prob
from symbayes.model.values import stated_values

_OPPOSITES = (("+", "-"), ("heads", "tails"), ("Heads", "Tails"))


def partitions_of(problem: Problem) -> tuple[Assumption, ...]:
    """The hypotheses, if their probabilities add up to 1; the labels; and whatever any problem may assume."""
    logic = Logic(problem.all_facts)
    general = [one for one in partitions(problem) for fact in one.facts if isinstance(fact, Partition)]
    own = [Assumption(words, (Partition(cases),)) for words, cases in _cases(problem) if _are_loose(cases, logic)]
    taken: set[Atom] = set()
    found = []
    for assumption in (*own, *general):
        if taken.isdisjoint(assumption.find(Atom)):
            taken.update(assumption.find(Atom))
            found.append(assumption)
    return tuple(found)


def _cases(problem: Problem) -> Iterator[tuple[str, Events]]:
    facts = problem.all_facts
    targets: list[Target] = [question.target for question in problem.questions if isinstance(question, Learn)]
    targets += [BestLabel(fact.instance) for fact in facts if isinstance(fact, Predicts)]
    observed = [atom for outcome in tally(facts) for atom in atoms(outcome)]
    for target in dict.fromkeys([*targets, *[Posterior(data=DATA)] * bool(observed)]):
        setting = Setting(facts, target)
        with suppress(UnclearError):
            if _add_up(setting.hypotheses, facts):
                yield "exactly one hypothesis is true", setting.hypotheses
            if isinstance(target, Labelling) and not setting.labels_next:
                yield "the instance has exactly one label", setting.labels
    mentioned = set(problem.find(Atom))
    for pair in (tuple(map(Atom, names)) for names in _OPPOSITES):
        if mentioned.issuperset(pair) and not set(observed).isdisjoint(pair):
            yield "", pair


def _are_loose(cases: Events, logic: Logic) -> bool:
    """Whether they are indivisible events that are not yet known to be a partition."""
    if not all(isinstance(case, Atom) for case in cases):
        return False
    if len({logic.axis(case) for case in cases}) > 1:
        return True
    space = logic.space(cases)
    return sum(map(space.mask, cases)) != space.everything


def _add_up(hypotheses: Events, facts: Sequence[Fact]) -> bool:
    values = stated_values(facts)
    conditions = {prob.given for prob in values if isinstance(prob, Prob) and prob.event == hypotheses[0]}
    rows = ([values.get(Prob(hypothesis, given)) for hypothesis in hypotheses] for given in conditions)
    if any(None not in row and same(Add(*(term.value() for term in row if term)), 1) for row in rows):
        return True
    return not conditions and set(equalities(hypotheses)) <= set(facts)


def equalities(hypotheses: Events) -> tuple[Relation, ...]:
    return tuple(starmap(Relation, pairwise(map(Prob, hypotheses))))


def equal_priors(setting: Setting, facts: Sequence[Fact]) -> Assumption | None:
    """Only if no fact has anything to say about the priors: all that is known is given a hypothesis."""
    hypotheses, logic = set(setting.hypotheses), Logic(facts)
    axes = logic.related_axes((*setting.hypotheses, setting.data))
    probabilities = (prob for fact in facts for prob in fact.find(Prob))
    if any(prob.given not in hypotheses and _touches(prob, axes, logic) for prob in probabilities):
        return None
    return Assumption("equal priors, as none are given", equalities(setting.hypotheses))


def _touches(prob: Prob, axes: set[object], logic: Logic) -> bool:
    return any(logic.axis(atom) in axes for atom in (*atoms(prob.event), *atoms(prob.given)))


def are_linked(events: Iterable[Event | None], hypotheses: Events, facts: Sequence[Fact]) -> bool:
    """Whether facts connect two of the events other than through the hypotheses. Then independence may be false."""
    logic = Logic(facts)
    ignored = {logic.axis(atom) for hypothesis in hypotheses for atom in atoms(hypothesis)}
    neighbours: dict[object, set[object]] = defaultdict(set)
    for fact in facts:
        structural = isinstance(fact, Implies | Partition | Exclusive | Exhaustive)
        for part in [fact] if structural else fact.find(Prob):
            axes = {logic.axis(atom) for atom in part.find(Atom)} - ignored
            for axis in axes:
                neighbours[axis] |= axes
    reached: set[object] = set()
    for own in dict.fromkeys(frozenset(map(logic.axis, atoms(event))) for event in events):
        if own & reached:
            return True
        pending = set(own)
        while pending:
            reached |= pending
            pending = {other for axis in pending for other in neighbours[axis]} - reached
    return False
