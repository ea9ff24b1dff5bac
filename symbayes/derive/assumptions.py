"""What textbooks leave unsaid, and any teacher would grant."""

from collections import defaultdict
from collections.abc import Iterator

from sympy import S

from symbayes.model.algebra import same, total
from symbayes.model.events import And, Atom, Event, atoms, conjuncts
from symbayes.model.facts import Partition, Relation
from symbayes.model.problem import Assumption, Problem
from symbayes.model.space import Logic
from symbayes.model.terms import Prob, Term
from symbayes.model.values import stated_values

Cases = tuple[Event, ...]


def partitions(problem: Problem) -> tuple[Assumption, ...]:
    """Events whose probabilities sum to exactly 1, and that are used as parallel cases, partition the space."""
    probabilities = list(
        dict.fromkeys(prob for part in (*problem.all_facts, *problem.questions) for prob in part.find(Prob))
    )
    logic = Logic(problem.all_facts)
    taken: set[Event] = set()
    found = []
    for cases in _candidates(problem, probabilities):
        if (
            taken.isdisjoint(cases)
            and not _ever_together(set(cases), probabilities)
            and not _is_partition(cases, logic)
        ):
            taken.update(cases)
            found.append(Assumption(_in_words(cases, problem), (Partition(cases),)))
    return tuple(found)


def _candidates(problem: Problem, probabilities: list[Prob]) -> Iterator[Cases]:
    rows: dict[Event | None, dict[Event, Term]] = defaultdict(dict)
    for prob, value in stated_values(problem.all_facts).items():
        if isinstance(prob, Prob) and isinstance(prob.event, Atom):
            rows[prob.given][prob.event] = value
    equal = [f for f in problem.all_facts if isinstance(f, Relation) and type(f.left) is type(f.right) is Prob]
    equally_likely = {prob.event for fact in equal for prob in fact.find(Prob) if prob.given is None}
    for parallel in _parallel_cases(probabilities):
        for row in rows.values():
            cases = tuple(case for case in row if case in parallel or row[case].value() == 0)
            if len(parallel.keys() & cases) > 1 and _sum_to_one([row[case] for case in cases]):
                yield cases
        if equally_likely == parallel.keys() and equally_likely.isdisjoint(rows.get(None, ())):
            yield tuple(parallel)
    # The outcomes of an observation: they sum to 1 under each of several conditions.
    whole = [tuple(row) for given, row in rows.items() if given and len(row) > 1 and _sum_to_one(list(row.values()))]
    for cases in whole:
        if sum(set(other) == set(cases) for other in whole) > 1:
            yield cases
    signs = (Atom("+"), Atom("-"))
    if set(signs) <= {atom for prob in probabilities for e in (prob.event, prob.given) for atom in atoms(e)}:
        yield signs


def _parallel_cases(probabilities: list[Prob]) -> list[dict[Event, None]]:
    """Atoms that each condition the same event, or that are each joined to it."""
    cases: dict[frozenset[Event], dict[Event, None]] = defaultdict(dict)
    for prob in probabilities:
        about = frozenset(atoms(prob.event))
        for case in conjuncts(prob.given):
            if isinstance(case, Atom):
                cases[about][case] = None
        for case in conjuncts(prob.event) if isinstance(prob.event, And) else ():
            if isinstance(case, Atom):
                cases[about - {case}][case] = None
    return [parallel for parallel in cases.values() if len(parallel) > 1]


def _sum_to_one(terms: list[Term]) -> bool:
    return same(total(term.value() for term in terms), S.One)


def _ever_together(cases: set[Event], probabilities: list[Prob]) -> bool:
    """Whether the author thinks that two of them may both happen, or that none may."""
    for prob in probabilities:
        required = cases.intersection((*conjuncts(prob.event), *conjuncts(prob.given)))
        if len(required) > 1 or cases <= {*atoms(prob.event), *atoms(prob.given)}:
            return True
    return False


def _is_partition(cases: Cases, logic: Logic) -> bool:
    if len({logic.axis(case) for case in cases}) > 1:
        return False
    space = logic.space(cases)
    return sum(map(space.mask, cases)) == space.everything


def _in_words(cases: Cases, problem: Problem) -> str:
    meanings = {meaning.event: meaning.words for meaning in problem.meanings}
    if not all(case in meanings for case in cases):
        return ""
    return "exactly one of these holds: " + ", or ".join(meanings[case] for case in cases)
