"""Shows that the facts do not fix a term: by its tight bounds, or failing those by two examples."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sympy import Expr

from symbayes.derive.complete.examples import Example, examples, extremes
from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.complete.theory import Theory
from symbayes.derive.complete.written import WrittenTheory
from symbayes.model.facts import Comparison, Fact, Relation
from symbayes.model.node import Node
from symbayes.model.reals import sign
from symbayes.model.steps import Claim, Step
from symbayes.model.terms import Prob, Sym, Term
from symbayes.model.unknowns import OneOf
from symbayes.model.verdicts import Bounds, Several, Varies, Witness, Witnesses

_MOST_EXAMPLES = 30
_FEW_EXAMPLES = 10
_MOST_SETTINGS = 3


@dataclass(frozen=True)
class _End:
    value: Term
    example: Example
    limit: Example | None = None
    """If the bound is only approached, what the example has to move towards."""


def several(knowledge: Knowledge, options: OneOf) -> Step | None:
    theory = knowledge.about(options.term, Theory)
    found = [_example_with(theory, Relation(options.term, value)) for value in options.values]
    witnesses = [knowledge.witness(options.term, example) for example in found]
    return witnessed("several", Several(options.term, options.values), (options,), witnesses)


def bounds(knowledge: Knowledge, term: Term) -> Step | None:
    theory = knowledge.about(term, Theory)
    alias = next((relation for relation in theory.constraints.aliases if relation.right == term), None)
    bounded = alias.left if alias else term
    ends = list(_ends(theory, bounded))
    if len(ends) < 2 or ends[0].value == ends[1].value or _depends_on_parameters(theory, term, ends):
        return None
    low, high = ends
    sides: list[tuple[_End, Comparison, int]] = [
        (low, ">" if low.limit else ">=", 0),
        (high, "<" if high.limit else "<=", 1),
    ]
    relations = [
        Relation(bounded, end.value, comparison)
        for end, comparison, trivial in sides
        if end.limit or end.value.value() != trivial or not isinstance(bounded, Prob)
    ]
    written = knowledge.about(term, WrittenTheory)
    unproved = [relation for relation in relations if relation not in written.facts]
    if unproved and not written.keep(written.deduce(*unproved)):
        return None
    claim = Bounds(term, low.value, high.value, not low.limit, not high.limit)
    witnesses = [knowledge.witness(term, end.example, end.limit) for end in ends]
    return witnessed("bounds", claim, (*relations, *filter(None, [alias])), witnesses)


def varies(knowledge: Knowledge, term: Term) -> Step | None:
    for theory in _with_parameters_set(knowledge.about(term, Theory), term):
        valued = _valued(examples(theory, term), term)
        first = next(valued, None)
        second = first and next((other for other in valued if sign(other[0] - first[0])), None)
        if first and second:
            pair = sorted((first, second), key=lambda found: found[0].evalf())
            claim = Varies(term, tuple(theory.spell(value) for value, _ in pair))
            return witnessed("varies", claim, (), [knowledge.witness(term, example) for _, example in pair])
    return None


def witnessed(rule: str, claim: Claim, premises: tuple[Fact, ...], found: Iterable[Witness | None]) -> Step | None:
    witnesses = list(found)
    return (
        Step(rule, claim, premises, certificate=Witnesses(tuple(filter(None, witnesses)))) if all(witnesses) else None
    )


def _ends(theory: Theory, term: Term) -> Iterator[_End]:
    for extreme in extremes(theory, term):
        if extreme is None:
            return
        value = theory.spell(extreme[0])
        if example := _example_with(theory, Relation(term, value)):
            yield _End(value, example)
        elif theory.is_linear and (inner := next(_valued(examples(theory, term), term), None)):
            yield _End(value, inner[1], Example(theory, extreme[1]))


def _example_with(theory: Theory, relation: Relation) -> Example | None:
    return next(examples(theory.trying(relation)), None)


def _depends_on_parameters(theory: Theory, term: Term, ends: list[_End]) -> bool:
    """Whether the bounds are tighter for some values of the parameters, so that the overall ones would mislead."""
    if not _parameters(theory, term):
        return False
    overall = [end.value.value() for end in ends]
    ranges = [[end and end[0] for end in extremes(case, term)] for case in _with_parameters_set(theory, term)]
    return not ranges or any(found != overall for found in ranges)


def _parameters(theory: Theory, subject: Node) -> list[Sym]:
    asked = any(subject.find(Sym))
    return [] if asked else [s for s in theory.open_symbols() if not theory.setting.is_private(s.value())]


def _with_parameters_set(theory: Theory, term: Term) -> Iterator[Theory]:
    if not _parameters(theory, term):
        yield theory
        return
    settings = dict.fromkeys(example.symbols() for example in itertools.islice(examples(theory), _FEW_EXAMPLES))
    for values in sorted(settings, key=_awkwardness)[:_MOST_SETTINGS]:
        yield theory.trying(*values)


def _awkwardness(values: tuple[Relation, ...]) -> tuple[bool, int]:
    """At 0 or 1 a parameter often fixes what it otherwise leaves open; and short numbers are easier to read."""
    return any(value.right.value() in (0, 1) for value in values), sum(len(str(value.right)) for value in values)


def _valued(found: Iterable[Example], term: Term) -> Iterator[tuple[Expr, Example]]:
    for example in itertools.islice(found, _MOST_EXAMPLES):
        try:
            yield example.value(term), example
        except ArithmeticError:
            continue
