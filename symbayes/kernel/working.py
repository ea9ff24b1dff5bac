"""Checks the lines under a law: the numbers put in, the arithmetic, and that nothing is divided by zero."""

from sympy import Dummy, Expr

from symbayes.kernel.ledger import Ledger, require, shaped
from symbayes.model.algebra import is_zero, same
from symbayes.model.facts import Relation
from symbayes.model.node import Node
from symbayes.model.reals import sign
from symbayes.model.space import Space
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ZERO, Prob, Quantity, Term
from symbayes.model.values import filled, stated_values, surely_positive


def lines_of(step: Step) -> tuple[Relation, ...]:
    lines = shaped(step.claim, Equation).lines
    require(lines and all(line.comparison == "=" for line in lines), "the lines are not equations")
    return lines


def check_working(step: Step, ledger: Ledger) -> None:
    """Given that the first line is true, the others follow from it and the premises."""
    law, *working = lines_of(step)
    values = stated_values(premise for premise in step.premises if premise != law)
    with_numbers = filled(law, values)
    require(with_numbers == law or working[:1] == [with_numbers], "the numbers put in are not those of the premises")
    unknowns = {quantity: Dummy() for quantity in with_numbers.find(Quantity)}
    require(len(unknowns) == 1, "the law has to have exactly one unknown")
    ((unknown, symbol),) = unknowns.items()
    left, right = (side.value(unknowns.__getitem__) for side in (with_numbers.left, with_numbers.right))
    for line in working:
        new_left, new_right = (side.value(unknowns.__getitem__) for side in (line.left, line.right))
        if not (same(new_left, left) and same(new_right, right)):
            require(line.left == unknown and line.right.is_closed, "a line does not follow from the one before")
            require(same(new_right, _solution(left - right, symbol, step, ledger)), "the arithmetic is wrong")


def check_defined(step: Step, ledger: Ledger, space: Space, probabilities: list[Prob]) -> None:
    """Every condition has a probability above 0: it holds wherever something that the premises make possible does."""
    values = stated_values(step.premises)
    cited = (prob for premise in step.premises for prob in premise.find(Prob))
    possible = {space.everything, *(space.mask(prob.given) for prob in cited)}
    for condition in {space.mask(prob.given) for prob in probabilities} - possible:
        implied = any(mask & ~condition == 0 for mask in possible)
        shown = implied or any(_shows_possible(condition, *item, space, step, ledger) for item in values.items())
        require(shown, "a condition may have probability 0")


def nonzero(value: Expr, step: Step, ledger: Ledger) -> bool:
    """Whether the value is not 0, outright or by one of the step's conditions."""
    if not value.free_symbols:
        return sign(value) != 0
    stated = (c.left.value() for c in step.conditions if c.right == ZERO and c.comparison in (">", "!="))
    if any(same(value, other) for other in stated):
        return not is_zero(value)
    return surely_positive(value, ledger.established)


def _shows_possible(condition: int, known: Node, term: Term, space: Space, step: Step, ledger: Ledger) -> bool:
    if not isinstance(known, Prob):
        return False
    given, event = space.mask(known.given), space.mask(known.event)
    parts = ((given & event, term.value()), (given & ~event, 1 - term.value()))
    return any(part & ~condition == 0 and nonzero(share, step, ledger) for part, share in parts)


def _solution(residual: Expr, unknown: Expr, step: Step, ledger: Ledger) -> Expr:
    slope = residual.diff(unknown)
    require(not slope.has(unknown), "the equation is not linear in its unknown")
    require(nonzero(slope, step, ledger) or nonzero(-slope, step, ledger), "the unknown's coefficient may be 0")
    return -residual.subs(unknown, 0) / slope
