"""Works out what a group of facts fixes, until nothing more becomes linear.

The rows with numbers for coefficients are decided exactly. Whatever they fix is put into the other facts, which may
make those linear too. For what is left, probabilities are given symbols, the cells are eliminated, and each root of
what remains is tried as a case of its own.
"""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Self

import sympy
from sympy import Dummy, Expr, S

from symbayes.derive.complete.constraints import Constraints, is_number, require_manageable
from symbayes.derive.complete.elimination import Elimination, is_in_reach
from symbayes.derive.complete.polynomials import eliminant, numerator, value_given
from symbayes.derive.complete.setting import Setting
from symbayes.derive.linear.rows import Row, Translator, masses_of
from symbayes.derive.linear.system import System
from symbayes.derive.textbook import Prover
from symbayes.model.algebra import quotient
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.node import Node
from symbayes.model.reals import SIGNS, is_plainly_algebraic, radical_degree, real_roots, sign, vanishes
from symbayes.model.space import Space, cells
from symbayes.model.spelling import spell, tidy
from symbayes.model.terms import Prob, Quantity, Sym, Term
from symbayes.model.values import filled, gives_value

_FEW_CELLS = 8
_MOST_NAMES = 3
_MOST_TO_LOOK_UP = 3
_HIGHEST_DEGREE_TO_SIMPLIFY = 8


class Theory:
    def __init__(
        self, facts: Iterable[Fact], atoms: Iterable[Event], setting: Setting, like: Theory | None = None
    ) -> None:
        """`like` is a theory of the same events whose rows are worth starting from."""
        self.setting = setting
        self.stated = tuple(facts)
        """The facts as they were given, and those that a case assumes."""
        self.facts = list(self.stated)
        """The same with all that has been found, and with the values of symbols put in."""
        self.atoms = tuple(atoms)
        self.space: Space = like.space if like else setting.logic.space(self.atoms)
        require_manageable(self.space)
        self.translator: Translator = like.translator if like else Translator(self.space)
        self.linear: System = like.linear if like else System(self.space, [])
        self._thorough = True
        self._settle()

    def assuming(self, *facts: Fact) -> Self:
        twin = copy.copy(self)
        twin.stated, twin.facts = (*self.stated, *facts), [*self.facts, *facts]
        twin._settle()
        return twin

    def trying(self, *facts: Fact) -> Self:
        """Like `assuming`, for one guess among many: unless it is small, no more is done than linear algebra."""
        twin = copy.copy(self)
        twin._thorough = self.is_small
        return twin.assuming(*facts)

    @property
    def is_small(self) -> bool:
        return self.space.size <= _FEW_CELLS

    @property
    def is_linear(self) -> bool:
        """Whether every point that fits the rows is a model of the facts."""
        constraints = self.constraints
        return not constraints.divides and len(constraints.aliases) == len(constraints.nonlinear)

    def values(self, term: Term) -> list[Expr] | None:
        """Every value that the term can have, least first, if they are few. ArithmeticError if it has none."""
        value = self.expression(term)
        if value.is_number or (not self.cases and not self.setting.is_private(value)):
            return [value]
        found: list[Expr] = []
        for _, case in self.cases:
            values = case.values(term)
            if values is None:
                return None
            found += [value for value in values if not any(vanishes(value - other) for other in found)]
        if all(value.is_number for value in found):
            return sorted(found, key=lambda value: value.evalf(40)) or None
        return found if len(found) == 1 else None

    def expression(self, term: Term) -> Expr:
        """The term in the symbols, and in Dummies for what else is free. ArithmeticError if it is never defined."""
        value = self.linear_expression(term)
        if value.is_number or not self.constraints.nonlinear or self.elimination is None:
            return value
        if not self.elimination.is_degenerate:
            numbers = {fact.left.value(): fact.right.value() for fact in self.fixed_symbols().values()}
            with contextlib.suppress(ArithmeticError):
                value = self._evaluate(term, self.elimination.system.expressions(), numbers)
        return value_given(self.elimination.polynomials, value)

    def linear_expression(self, term: Term) -> Expr:
        expression = self.linear.expressions()
        symbols = {s.value(): s.value() for s in term.find(Sym) if s in self.constraints.mentions}
        return self._evaluate(term, expression, {s: expression(Row({}, s), s) for s in symbols})

    def spell(self, value: Expr) -> Term:
        return spell(tidy(value), self.setting.decimals)

    def can_happen(self, event: Event | None) -> bool:
        return self.translator.mask(event) & ~self.linear.dead_cells() != 0

    def must_happen_sometimes(self, event: Event | None) -> bool:
        """Whether the event's probability is above 0 in every model."""
        mask = self.translator.mask(event)
        if event is None or any(known & ~mask == 0 for known in self.constraints.possible):
            return True
        return self.linear.extended(Row(masses_of([(mask, S.One)]))).clash is not None

    @cached_property
    def elimination(self) -> Elimination | None:
        """All the equations, with the symbols as parameters."""
        return Elimination(self.space, self.constraints) if is_in_reach(self.space, self.constraints) else None

    def fixed_symbols(self) -> dict[Node, Relation]:
        stated = (fact for fact in reversed(self.facts) if isinstance(fact, Relation) and isinstance(fact.left, Sym))
        return {fact.left: fact for fact in stated if gives_value(fact) and is_number(fact.right)}

    def open_symbols(self) -> list[Sym]:
        fixed = self.fixed_symbols()
        return [symbol for symbol in self.constraints.mentions if symbol not in fixed]

    def _evaluate(self, term: Term, expression: Callable[[Row], Expr], symbols: dict[Expr, Expr]) -> Expr:
        masses: dict[int, Expr] = {self.space.everything: S.One}

        def mass(mask: int) -> Expr:
            if mask not in masses:
                masses[mask] = expression(Row({mask: S.One}))
            return masses[mask]

        def probability(prob: Quantity) -> Expr:
            if not isinstance(prob, Prob):
                raise LookupError(prob)
            inside, given = self.translator.share(prob)
            bottom = mass(given)
            return quotient(mass(inside), bottom)

        numbers: dict[Node, Term] = {
            Sym(symbol.name): spell(value) for symbol, value in symbols.items() if value.is_number
        }
        value = (filled(term, numbers) if numbers else term).value(probability).xreplace(symbols)
        if value.has(S.NaN, S.ComplexInfinity):
            raise ZeroDivisionError("division by zero")
        return value if value.is_Rational else sympy.cancel(value) if value.free_symbols else _simplest(value)

    # Settling. A subclass overrides the methods that make a finding, to write it down as well.

    def _settle(self) -> None:
        self.clashes = False
        self.cases: list[tuple[Relation, Self]] = []
        """If an unknown has several values, each with the theory that assumes it."""
        stages = [self._put_in_symbols, self._find_falsehood, self._find_symbols, self._find_probabilities]
        if self._thorough:
            stages += [self._use_independence, self._find_empty_cells, self._name_probabilities, self._solve]
        while not (self.clashes or self.cases):
            vars(self).pop("elimination", None)
            self.constraints = Constraints(self.facts, self.setting.logic, self.translator)
            self.linear = self.linear.leading_to(self.constraints.linear)
            if self.linear.clash is not None:
                self._refute(None)
            elif not (self.constraints.mentions or self.constraints.nonlinear) or not any(stage() for stage in stages):
                return

    def _learn(self, facts: Iterable[Fact | None]) -> bool:
        fresh = [fact for fact in dict.fromkeys(facts) if fact is not None and fact not in self.facts]
        self.facts += fresh
        return bool(fresh)

    def _put_in_symbols(self) -> bool:
        fixed, changed = self.fixed_symbols(), False
        for index, fact in enumerate(self.facts if fixed else ()):
            values = tuple(fixed[symbol] for symbol in dict.fromkeys(fact.find(Sym)) if symbol in fixed)
            if isinstance(fact, Relation) and values and fact not in values:
                self.facts[index], changed = self._restate(fact, values), True
        return changed

    def _find_falsehood(self) -> bool:
        """A relation that is no row, such as P(A) != 0, is tested once all that it holds is known."""
        for part in self.constraints.nonlinear:
            known = {prob: self.constraints.number_for(prob) for prob in part.relation.find(Prob)}
            if part.fact is part.relation and all(known.values()) and not any(part.relation.find(Sym)):
                values: dict[Node, Term] = {prob: value.right for prob, value in known.items() if value}
                if not is_true(filled(part.relation, values)):
                    self._refute(part.relation)
                else:
                    self.facts.remove(part.relation)
                return True
        return False

    def _find_symbols(self) -> bool:
        values = ((symbol, self.linear_expression(symbol)) for symbol in self.open_symbols())
        return any(self._learn([self._establish(symbol, value)]) for symbol, value in values if value.is_number)

    def _unknown_handles(self) -> list[Prob]:
        handles = dict.fromkeys(prob for part in self.constraints.nonlinear for prob in part.handles)
        return [prob for prob in handles if not self.constraints.number_for(prob) and self.can_happen(prob.given)]

    def _find_probabilities(self) -> bool:
        values = [(prob, self.linear_expression(prob)) for prob in self._unknown_handles()]
        fixed = ((prob, value) for prob, value in values if value.is_number and self.must_happen_sometimes(prob.given))
        return self._learn([self._establish(prob, value) for prob, value in fixed])

    def _use_independence(self) -> bool:
        """P(A | B) = P(A) is not linear, so the textbook's laws are asked for it."""
        parts = [part for part in self.constraints.nonlinear if isinstance(part.fact, Independent)]
        wanted = {prob: None for part in parts for prob in part.handles if not self.constraints.number_for(prob)}
        return bool(self.constraints.possible) and any(self._learn([self._look_up(prob)]) for prob in wanted)

    def _find_empty_cells(self) -> bool:
        """Elimination with symbols knows no inequality, so what those force has to be said as equations."""
        if not self.constraints.nonlinear or not is_in_reach(self.space, self.constraints):
            return False
        forced = [c for c in cells(self.linear.dead_cells()) if self.linear.combination(Row({1 << c: S.One})) is None]
        return self._learn([self._establish(Prob(self.space.cell(cell)), S.Zero) for cell in forced])

    def _name_probabilities(self) -> bool:
        """Give a probability that stands in the way a value in the symbols; or if it has none, a symbol of its own."""
        parts = (part for part in self.constraints.nonlinear if part.row is None and part.relation.comparison == "=")
        handles = dict.fromkeys(prob for part in parts for prob in part.handles)
        unknown = [prob for prob in handles if self.translator.share(prob) not in self.constraints.known]
        for prob in unknown if self.constraints.mentions else ():
            if prob.given is None and not (value := self.linear_expression(prob)).atoms(Dummy):
                return self._learn([self._establish(prob, value)])
        named = self.constraints.mentions.keys() & self.setting.names.values()
        most = _MOST_NAMES if self.space.size <= 2 * _FEW_CELLS else int(not self.constraints.mentions)
        for prob in unknown if len(named) < most else ():
            condition = self.translator.mask(prob.given)
            inside = [row.fact for mask, row in self.constraints.possible.items() if not mask & ~condition]
            if prob.given is None or inside:
                return self._learn([self._name(prob, inside[0] if prob.given else None)])
        return False

    def _solve(self) -> bool:
        if len(self.constraints.aliases) == len(self.constraints.nonlinear):
            return False
        polynomials = self.elimination.polynomials if self.elimination else list(self._textbook_polynomials())
        polynomial = eliminant(polynomials, [symbol.value() for symbol in self.open_symbols()])
        return polynomial is not None and self._split(polynomial)

    def _textbook_polynomials(self) -> Iterator[Expr]:
        """With too many cells to eliminate: a stated number, less what the textbook's laws make it from the rest."""
        stated = [values[0] for values in self.constraints.known.values() if is_number(values[0].right)]
        for fact in stated[-_MOST_TO_LOOK_UP:] if len(self.open_symbols()) == 1 else ():
            value = _by_textbook([other for other in self.facts if other != fact], fact.left)
            if value is not None:
                yield numerator(value - fact.right.value())

    def _split(self, polynomial: Expr) -> bool:
        """Try each root of a polynomial that has to be 0."""
        return self._keep([case for case in self._cases(polynomial) if not case[1].clashes])

    def _cases(self, polynomial: Expr) -> Iterator[tuple[Relation, Self]]:
        for symbol in polynomial.free_symbols:
            for root in real_roots(polynomial, symbol):
                value = Relation(Sym(symbol.name), spell(root, self.setting.decimals))
                yield value, self.assuming(value)

    def _keep(self, cases: list[tuple[Relation, Self]]) -> bool:
        self.clashes = not cases
        if len(cases) == 1:
            return self._learn([cases[0][0]])
        self.cases = cases
        return True

    def _refute(self, falsehood: Relation | None) -> None:
        """The rows clash, or this fact is false."""
        self.clashes = True

    def _establish(self, term: Term, value: Expr) -> Relation | None:
        return Relation(term, spell(value))

    def _restate(self, fact: Relation, values: tuple[Relation, ...]) -> Relation:
        return filled(fact, {value.left: value.right for value in values})

    def _name(self, prob: Prob, support: Fact | None) -> Relation:
        return Relation(prob, self.setting.name(prob))

    def _look_up(self, prob: Prob) -> Relation | None:
        value = _by_textbook(self.facts, prob)
        return Relation(prob, spell(value)) if value is not None and value.is_number else None


def _by_textbook(facts: list[Fact], term: Term) -> Expr | None:
    steps = Prover(facts).prove(term)
    return steps[-1].claim.exact if steps and not any(step.conditions for step in steps) else None


def is_true(relation: Relation) -> bool:
    """For a relation between numbers. One that divides by 0 is not."""
    try:
        difference = relation.left.value() - relation.right.value()
    except ArithmeticError:
        return False
    return sign(difference) in SIGNS[relation.comparison]


def _simplest(number: Expr) -> Expr:
    """An irrational number in a form that shows if it is rational after all."""
    if is_plainly_algebraic(number) and (digits := number.evalf(60, chop=True)).is_Number:
        near = sympy.Rational(digits).limit_denominator(10**20)
        if vanishes(number - near):
            return near
    if radical_degree(number) > _HIGHEST_DEGREE_TO_SIMPLIFY:
        return number
    return min(number, sympy.expand(sympy.radsimp(number)), key=sympy.count_ops)
