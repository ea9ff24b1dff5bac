"""Answers whether events are independent."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator

from sympy import Expr

from symbayes.derive.complete.examples import examples
from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.complete.openness import witnessed
from symbayes.derive.complete.theory import Theory
from symbayes.derive.complete.written import WrittenTheory
from symbayes.model.events import all_of, negate
from symbayes.model.facts import Comparison, Independent, Relation
from symbayes.model.node import Node, Style
from symbayes.model.reals import vanishes
from symbayes.model.space import Logic
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Choice, Score, Step
from symbayes.model.terms import ZERO, Prob, Term, product, total
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Varies

ValueOf = Callable[[Prob], Relation | None]
"""Gives an established relation that states the probability's value, if it has one."""

_MOST_EXAMPLES = 30
_MOST_NAMED = 3


def stated(knowledge: Knowledge, asked: Independent) -> Step | None:
    logic = knowledge.groups.logic
    for fact in knowledge.groups.facts:
        if isinstance(fact, Independent) and all(_is_part(case, fact, logic) for case in logic.independences(asked)):
            return Step("stated-independence", Choice(asked, ("yes",)), (fact,))
    return None


def tested(knowledge: Knowledge, asked: Independent, value_of: ValueOf) -> Step | None:
    """By the first test whose quantities the facts fix; failing those, by cells."""

    def value_or_name(prob: Prob) -> Relation | None:
        named = Relation(prob, knowledge.setting.names.get(prob, ZERO))
        return value_of(prob) or (named if named in knowledge.about(asked, WrittenTheory).facts else None)

    return (
        _multiplied(knowledge, asked, value_of, by_cells=False)
        or _compared(knowledge, asked, value_of)
        or _multiplied(knowledge, asked, value_or_name, by_cells=True)
    )


def _multiplied(knowledge: Knowledge, asked: Independent, value_of: ValueOf, by_cells: bool) -> Step | None:
    """Compare each joint probability with the product of its parts."""
    premises: dict[Relation, None] = {}
    scores: list[Score] = []
    settled = True
    for equation in _products(asked, knowledge.groups.logic):
        values = tuple(filter(None, map(value_of, equation.find(Prob))))
        with_numbers = filled(equation, stated_values(values))
        if with_numbers.left.is_closed and with_numbers.right.is_closed:
            gap = with_numbers.left.value() - with_numbers.right.value()
            equal = vanishes(gap) or (False if gap.is_number else None)
            found, shown = values, _scores(equation, with_numbers, knowledge.setting.decimals)
        else:
            deduced = _deduced(knowledge, asked, Relation(equation.left, with_numbers.right)) if by_cells else None
            equal = deduced.comparison == "=" if deduced else None
            found, shown = (*values, *filter(None, [deduced])), []
        if equal is False:
            return Step("independence-test", Choice(asked, ("no",), tuple(shown)), found)
        settled &= equal is True
        premises.update(dict.fromkeys(found))
        scores += shown
    return Step("independence-test", Choice(asked, ("yes",), tuple(scores)), tuple(premises)) if settled else None


def _compared(knowledge: Knowledge, asked: Independent, value_of: ValueOf) -> Step | None:
    """For two events: compare two of P(A), P(A | B) and P(A | not B)."""
    if len(asked.events) != 2 or list(knowledge.groups.logic.independences(asked)) != [asked]:
        return None
    for event, other in itertools.permutations(asked.events):
        conditions = (all_of(other, asked.given), asked.given, all_of(negate(other), asked.given))
        known = list(itertools.islice(filter(None, (value_of(Prob(event, given)) for given in conditions)), 2))
        gap = known[0].right.value() - known[1].right.value() if len(known) == 2 else None
        if gap is not None and (gap.is_number or vanishes(gap)):
            scores = tuple(Score(str(value.left), (value.left, value.right)) for value in known)
            return Step("conditional-test", Choice(asked, ("yes" if vanishes(gap) else "no",), scores), tuple(known))
    return None


def either_way(knowledge: Knowledge, asked: Independent) -> Step | None:
    """An example in which they are independent, and one in which they are not."""
    theory = knowledge.about(asked, Theory)
    equations = list(_products(asked, knowledge.groups.logic))
    candidates = itertools.islice(examples(theory, total(equation.left for equation in equations)), _MOST_EXAMPLES)
    pair = (
        next((found for found in examples(theory.assuming(asked)) if all(map(found.holds, equations))), None),
        next((found for found in candidates if False in map(found.holds, equations)), None),
    )
    return witnessed("varies", Varies(asked), (), (knowledge.witness(asked, found) for found in pair))


def what_would_settle(
    knowledge: Knowledge, asked: Independent, value: Callable[[Term], Expr | None], style: Style
) -> Iterator[str]:
    """What the test still needs, if that is little."""
    equations = list(_products(asked, knowledge.groups.logic))
    values = {prob: value(prob) for equation in equations for prob in equation.find(Prob)}
    needed = [prob.notation(style) for prob, found in values.items() if found is None]
    if 0 < len(needed) <= _MOST_NAMED:
        *others, last = needed
        yield f"Knowing {', '.join(others)}{' and ' * bool(others)}{last} would settle it."
    elif not needed and len(equations) == 1:
        known: dict[Node, Term] = {prob: spell(found, style.decimals) for prob, found in values.items()}
        yield f"They are independent exactly when {filled(equations[0], known).notation(style)}."


def _is_part(case: Independent, fact: Independent, logic: Logic) -> bool:
    sides = [logic.sides(fact, event) for event in case.events]
    used = [side for found in sides for side in found or ()]
    return None not in sides and len(used) == len(set(used)) and case.given in logic.conditions(fact)


def _products(fact: Independent, logic: Logic) -> Iterator[Relation]:
    for case in logic.independences(fact):
        for size in range(2, len(case.events) + 1):
            for events in itertools.combinations(case.events, size):
                yield Relation(Prob(all_of(*events), case.given), product(Prob(event, case.given) for event in events))


def _scores(equation: Relation, with_numbers: Relation, decimals: bool) -> list[Score]:
    def score(formula: Term, numbers: Term) -> Score:
        return Score(str(formula), tuple(dict.fromkeys((formula, numbers, spell(tidy(numbers.value()), decimals)))))

    return [score(equation.left, with_numbers.left), score(equation.right, with_numbers.right)]


def _deduced(knowledge: Knowledge, asked: Independent, equation: Relation) -> Relation | None:
    """The equation, or a strict inequality between its sides, where not all of its probabilities are fixed."""
    written = knowledge.about(asked, WrittenTheory)
    comparisons: tuple[Comparison, ...] = ("=", "<", ">")
    for relation in (Relation(equation.left, equation.right, comparison) for comparison in comparisons):
        if relation in written.facts or written.keep(written.deduce(relation)):
            return relation
    return None
