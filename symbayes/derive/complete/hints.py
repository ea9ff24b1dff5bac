"""Finds a fact that would settle an open question."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator

from symbayes.derive.complete.examples import Example, examples
from symbayes.derive.complete.theory import Theory
from symbayes.model.events import And, Event, Not, all_of, atoms, negate
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.node import Style
from symbayes.model.space import cells
from symbayes.model.spelling import spell
from symbayes.model.terms import Prob, Sym, Term

_EFFORT = 12_000
"""The entries of the tableau, summed over all the facts that are tried."""
_MOST_TRIED = 60
_MOST_NONLINEAR = 8
_MOST_PAIRED = 4
_MOST_SYMBOLS = 4


def what_would_settle(theory: Theory, term: Term, style: Style) -> str:
    tries = min(_EFFORT // theory.linear.tableau.entries, _MOST_TRIED if theory.is_linear else _MOST_NONLINEAR)
    symbols = len(theory.open_symbols())
    tries = tries if theory.is_small or symbols <= _MOST_SYMBOLS * theory.is_linear else 0
    example = _typical(theory, term) if tries else None
    found = (_as_in(example, prob) for prob in _candidates(theory, term)) if example else ()
    failed: list[Relation] = []
    for fact in itertools.islice(filter(None, found), tries):
        if _settles(theory, term, fact):
            return f"Knowing {fact.left.notation(style)} would settle it.{_or_independence(theory, term, style)}"
        failed.append(fact)
    itself = Prob(negate(term.event), term.given) if isinstance(term, Prob) else term
    for first, second in itertools.islice(itertools.combinations(failed[:_MOST_PAIRED], 2), tries):
        if _settles(theory, term, first, second):
            both = f"{first.left.notation(style)} and {second.left.notation(style)}"
            return f"Knowing {itself.notation(style)} would settle it, and so would {both} together."
    return f"Knowing {itself.notation(style)} would settle it."


def _or_independence(theory: Theory, term: Term, style: Style) -> str:
    asked = tuple(dict.fromkeys(a for prob in term.find(Prob) for a in (*atoms(prob.event), *atoms(prob.given))))
    if len(asked) == 2 == len(theory.space.groups) == len(theory.atoms) and _settles(theory, term, Independent(asked)):
        return f" So would knowing that {Independent(asked).notation(style)}."
    return ""


def _typical(theory: Theory, term: Term) -> Example | None:
    """An example with as few cells at 0 as can be, since at the edge a fact fixes more than it usually does."""
    if theory.is_linear:
        return Example(theory, theory.linear.inner_point())
    return max(itertools.islice(examples(theory, term), 8), key=lambda found: len(found.point.cells), default=None)


def _as_in(example: Example, prob: Prob) -> Relation | None:
    with contextlib.suppress(ArithmeticError):
        return Relation(prob, spell(example.value(prob)))
    return None


def _settles(theory: Theory, term: Term, *facts: Fact) -> bool:
    more = theory.assuming(*facts)
    with contextlib.suppress(ArithmeticError):
        values = [] if more.clashes else more.values(term) or []
        return len(values) == 1 and (values[0].is_number or not any(term.find(Sym)))
    return False


def _candidates(theory: Theory, term: Term) -> Iterator[Prob]:
    """Simple probabilities that are still open and do not just restate the question, the likeliest to help first."""
    translator = theory.translator
    seen = set() if any(term.find(Sym)) else set(theory.constraints.known)
    if isinstance(term, Prob):
        seen.add(translator.share(term))
    for prob in _simple_probabilities(theory, term):
        inside, given = translator.share(prob)
        if inside in (0, given) or (inside, given) in seen or (given & ~inside, given) in seen:
            continue
        seen.add((inside, given))
        if theory.can_happen(prob.given) and not theory.linear_expression(prob).is_number:
            yield prob


def _simple_probabilities(theory: Theory, term: Term) -> Iterator[Prob]:
    stated = [prob for fact in theory.stated if isinstance(fact, Relation) for prob in fact.find(Prob)]
    conditions = dict.fromkeys(prob.given for prob in stated if prob.given is not None)
    outcomes = dict.fromkeys(prob.event for prob in stated if prob.given is not None)
    yield from (Prob(condition) for condition in conditions if len(atoms(condition)) == 1)
    for outcome in outcomes:
        cases = [*theory.atoms, *map(negate, conditions)]
        yield from (Prob(outcome, case) for case in cases if set(atoms(case)).isdisjoint(atoms(outcome)))
    yield from map(Prob, theory.atoms)
    for first, second in itertools.combinations(theory.atoms, 2):
        yield from (Prob(And((first, second))), Prob(second, first))
    for prob in term.find(Prob):
        parts: list[Event] = list(dict.fromkeys([*atoms(prob.event), *atoms(prob.given)]))
        yield from (Prob(all_of(prob.event, prob.given)), Prob(all_of(*parts)), Prob(all_of(*map(Not, parts))))
        if prob.given is not None:
            yield from (Prob(prob.given), Prob(prob.given, prob.event))
    for index in itertools.islice(cells(theory.space.everything), _MOST_TRIED) if theory.atoms else ():
        yield Prob(theory.space.cell(index))
