"""Writes out equations in the symbols alone, for an unknown to be solved from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import sympy
from sympy import Expr

from symbayes.derive.complete.constraints import is_number
from symbayes.derive.complete.elimination import Residue
from symbayes.derive.complete.polynomials import eliminant, numerator
from symbayes.derive.complete.record import conditions_of
from symbayes.derive.linear.argument import Deduction
from symbayes.derive.linear.rows import Row
from symbayes.derive.textbook import Prover
from symbayes.model.cells import Translation
from symbayes.model.facts import Relation
from symbayes.model.reals import vanishes
from symbayes.model.spelling import spell
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ZERO, Prob, Sym, Term, total
from symbayes.model.unknowns import Constraint
from symbayes.model.values import filled, gives_value, stated_values

if TYPE_CHECKING:
    from symbayes.derive.complete.written import WrittenTheory

_MOST_FACTS_TO_EQUATE = 12


def polynomial_of(equation: Relation) -> Expr:
    return numerator(equation.left.value() - equation.right.value())


def standard_form(polynomial: Expr) -> Term:
    """With whole coefficients, and from the highest power down."""
    terms = sympy.expand(polynomial).as_content_primitive()[1].as_ordered_terms()
    return total(spell(-term if terms[0].could_extract_minus_sign() else term) for term in terms)


def equation_in(theory: WrittenTheory, symbols: list[Expr]) -> Relation | None:
    """An equation in just one of these symbols, or one that is absurd."""
    found: dict[Expr, Relation] = {}
    for equation in _equations(theory):
        found.setdefault(polynomial_of(equation), equation)
        polynomial = eliminant(list(found), symbols)
        if polynomial in found:
            return found[polynomial]
        if polynomial is not None:
            premises = tuple(found.values())
            claim = Constraint((*premises, Relation(standard_form(polynomial), ZERO)))
            return theory.conclude(Step("eliminate", claim, premises))
    return None


def isolate(theory: WrittenTheory, symbol: Sym) -> Step | None:
    """The symbol in terms of the others, if an equation ties it to them."""
    unknown = symbol.value()

    def is_linear(polynomial: Expr) -> bool:
        slope = polynomial.diff(unknown)
        return slope != 0 and not slope.has(unknown) and not theory.setting.is_private(polynomial)

    if not theory.elimination or not any(map(is_linear, theory.elimination.polynomials)):
        return None
    equation = next((found for found in _equations(theory) if is_linear(polynomial_of(found))), None)
    if equation is None:
        return None
    polynomial = polynomial_of(equation)
    slope = polynomial.diff(unknown)
    result = Relation(symbol, theory.spell(sympy.factor(-polynomial.subs(unknown, 0) / slope)))
    conditions = () if slope.is_number else (Relation(standard_form(slope), ZERO, "!="),)
    return Step("isolate", Equation((equation, result)), (equation,), conditions)


def textbook_equations(theory: WrittenTheory) -> Iterator[Relation]:
    """Each given value, set equal to what the other facts make it."""
    stated = [fact for fact in reversed(theory.facts) if isinstance(fact, Relation) and fact.comparison == "="]
    stated.sort(key=lambda fact: (not fact.left.is_closed, gives_value(fact) and not is_number(fact.right)))
    for fact in stated[:_MOST_FACTS_TO_EQUATE]:
        equation = _equated(theory, fact) if any(fact.find(Prob)) else fact
        if equation and not vanishes(polynomial := polynomial_of(equation)) and polynomial.free_symbols:
            yield equation


def _equations(theory: WrittenTheory) -> Iterator[Relation]:
    """The most readable come first."""
    yield from textbook_equations(theory)
    for residue in theory.elimination.residues() if theory.elimination else ():
        yield _by_cells(theory, residue)


def _equated(theory: WrittenTheory, fact: Relation) -> Relation | None:
    prover = Prover([other for other in theory.facts if other != fact], theory.setting.decimals)
    values = []
    for prob in dict.fromkeys(fact.find(Prob)):
        steps = prover.prove(prob)
        # A step that holds only on some condition would lose the roots that break it.
        if not steps or conditions_of(steps):
            return None
        theory.record.add(*steps)
        values.append(theory.conclude(steps[-1]))
    return theory.conclude(Step("equate", Constraint((fact, filled(fact, stated_values(values)))), (fact, *values)))


def _by_cells(theory: WrittenTheory, residue: Residue) -> Relation:
    value, weights, condition = residue
    if value.as_ordered_terms()[0].could_extract_minus_sign():
        value, weights = -value, {row: -weight for row, weight in weights.items()}
    equation = Relation(total(map(theory.spell, sympy.expand(value).as_ordered_terms())), ZERO)
    if condition and condition.source:
        row = Row(dict.fromkeys(condition.masses, value), source=Translation(equation, condition.source.relation.left))
        return theory.conclude(theory.argue([Deduction.as_stated(condition), Deduction(row, (weights,))]))
    return theory.conclude(theory.argue([Deduction(Row({}, value, source=Translation(equation)), (weights,))]))
