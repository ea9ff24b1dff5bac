"""Checks bounds that depend on parameters, such as max(0, p + q - 1) <= P(A and B) <= min(p, q).

Each piece of a bound has to be a premise, and to have a witness wherever it is the piece that counts.
"""

from collections.abc import Sequence

import sympy
from sympy import Expr, S

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.witnesses import Distribution
from symbayes.model.events import negate
from symbayes.model.facts import Comparison, Relation
from symbayes.model.reals import pieces, sign, vanishes
from symbayes.model.steps import Step
from symbayes.model.terms import ZERO, Prob, Sym
from symbayes.model.values import stated_values
from symbayes.model.verdicts import Bounds, Witness, Witnesses


@rule("bounds-in-symbols")
def _bounds_in_symbols(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Bounds)
    subject = shaped(claim.subject, Prob)
    require(claim.low_attained and claim.high_attained, "a bound is not said to be reached")
    require(not vanishes(claim.high.value() - claim.low.value()), "the bounds leave no room")
    ends: list[tuple[Comparison, int]] = [(">=", 1), ("<=", -1)]
    lows, highs = pieces(claim.low, "max"), pieces(claim.high, "min")
    sides = [(piece, side, *end) for side, end in zip((lows, highs), ends, strict=True) for piece in side]
    for (piece, side, comparison, direction), witness in zip(
        sides, shaped(step.certificate, Witnesses).each, strict=True
    ):
        value = piece.value()
        trivial = value == (direction < 0) * S.One
        require(trivial or Relation(subject, piece, comparison) in step.premises, "a bound is not a premise")
        margins = [direction * (value - other.value()) for other in side if other != piece]
        family = _Family(witness, ledger, step, margins)
        require(vanishes(family.value(subject) - value), "a bound is not tight")


class _Family(Distribution):
    """A distribution for all values of the parameters that the facts allow and that leave no margin negative."""

    def __init__(self, witness: Witness, ledger: Ledger, step: Step, margins: Sequence[Expr]) -> None:
        require(witness.limit is None, "a bound is only approached")
        require(not witness.symbols, "a parameter is fixed")
        stated = {p: value.value() for p, value in stated_values(ledger.facts).items() if isinstance(p, Prob)}
        stated |= {Prob(negate(prob.event), prob.given): 1 - value for prob, value in stated.items()}
        conditions = {prob.given for fact in ledger.facts for prob in fact.find(Prob)}
        self._shares = [value for value in stated.values() if value.free_symbols]
        self._positive = [value for prob, value in stated.items() if prob.given is None and prob.event in conditions]
        self._positive += [value for prob, value in stated.items() if Relation(prob, ZERO, ">") in step.conditions]
        self._margins = [S.One, *margins]
        subject = shaped(step.claim, Bounds).subject
        bounds = [p for p in step.premises if isinstance(p, Relation) and p.left == subject and p.comparison != "="]
        super().__init__(witness, ledger, [premise for premise in step.premises if premise not in bounds])

    def _default(self, symbol: Sym, facts: object) -> Expr:
        return symbol.value()

    def _sign(self, value: Expr) -> int:
        if value.is_number or vanishes(value):
            return sign(value)
        require(any(vanishes(value - other) for other in self._positive), "a sign depends on the parameters")
        return 1

    def _is_mass(self, value: Expr) -> bool:
        return any(self._is_product_of_shares(sympy.cancel(value / margin)) for margin in self._margins)

    def _is_product_of_shares(self, value: Expr) -> bool:
        """Whether it is a number that is not negative, times probabilities that the facts state."""
        if not value.is_polynomial():
            return False
        scale, factors = sympy.factor_list(value)
        for factor, power in factors:
            ratios = (sympy.cancel(factor / share) for share in self._shares)
            ratio = next((ratio for ratio in ratios if ratio.is_number), factor)
            scale *= ratio**power
        return bool(scale.is_number and sign(scale) >= 0)
