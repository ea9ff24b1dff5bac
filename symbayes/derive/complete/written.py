"""A theory that writes each of its findings out as a step: by the textbook's laws if it can, and else by cells."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

import sympy
from sympy import Expr, S

from symbayes.derive.complete.constraints import is_number
from symbayes.derive.complete.equating import equation_in, polynomial_of, standard_form, textbook_equations
from symbayes.derive.complete.record import Record, conditions_of
from symbayes.derive.complete.setting import Setting
from symbayes.derive.complete.theory import Theory
from symbayes.derive.linear.argument import Deduction, argument
from symbayes.derive.linear.proofs import deduction, parametric_deduction, refutation
from symbayes.derive.linear.rows import Row
from symbayes.derive.textbook import Prover
from symbayes.derive.textbook.writing import Writer
from symbayes.model.cells import Translation
from symbayes.model.events import Event, all_of
from symbayes.model.facts import Fact, Relation
from symbayes.model.reals import sign
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ONE, ZERO, Div, Prob, Sym, Term
from symbayes.model.unknowns import ByCases, Case, Constraint, Naming, OneOf, Roots
from symbayes.model.values import filled, gives_value, stated_values, surely_positive
from symbayes.model.verdicts import Clash


class WrittenTheory(Theory):
    def __init__(
        self, facts: Iterable[Fact], atoms: Iterable[Event], setting: Setting, like: Theory | None = None
    ) -> None:
        facts = tuple(facts)
        self.record = Record(facts)
        self.absurdity: Step | None = None
        """If the facts clash, the last step of the proof."""
        super().__init__(facts, atoms, setting, like)

    def assuming(self, *facts: Fact) -> Self:
        twin = copy.copy(self)
        twin.record = self.record.extended(*facts)
        return Theory.assuming(twin, *facts)

    @property
    def lemmas(self) -> list[Step]:
        """What has been found, other than in symbols that are the solver's own or have since got a value."""
        fixed = self.fixed_symbols()
        stale = {*self.setting.names.values(), *fixed}

        def is_current(fact: Fact) -> bool:
            return stale.isdisjoint(fact.find(Sym)) or fact in fixed.values()

        return [step for step in self.record.steps if all(map(is_current, step.claim.conclusions))]

    def prove(self, term: Term, textbook_failed: bool = False) -> Step | None:
        """A step whose last conclusion gives the term's value, or its several values."""
        values = self.values(term)
        if values is None:
            return None
        if self.cases and not self.expression(term).is_number:
            return self._by_cases(term, values)
        return self._prove(term, values[0], textbook_failed and not self.lemmas)

    def deduce(self, *relations: Relation, bases: Mapping[Relation, Collection[int]] | None = None) -> Step | None:
        """One argument by cells that concludes all these. An inequality in symbols may need its basis."""
        deductions: list[Deduction] = []
        conditions: list[Relation] = []
        for relation in relations:
            row = self.translator.row(relation)
            found = row and self._deduction(row, (bases or {}).get(relation, ()))
            if not found or not row or not row.source:
                return None
            divisors: list[Term] = [Prob(prob.given) for prob in relation.find(Prob) if prob.given is not None]
            divisors += [quotient.bottom for quotient in relation.find(Div) if not quotient.bottom.is_closed]
            for divisor in dict.fromkeys(term for term in (*divisors, row.source.factor) if term != ONE):
                if positive := self._positive(divisor):
                    deductions += [positive] * (positive not in deductions)
                else:
                    conditions.append(Relation(divisor, ZERO, ">" if isinstance(divisor, Prob) else "!="))
            conditions += self._conditions(weight for proof in found.proofs for weight in proof.values())
            deductions.append(found)
        return self.argue(deductions, conditions)

    def _prove(self, term: Term, value: Expr, textbook_failed: bool = False) -> Step | None:
        if known := self.fixed_symbols().get(term):
            return self.record.proof_of(known) or Step("result", Equation((known,)), (known,))
        if not textbook_failed and (step := self._textbook(term, value)):
            return step
        parts = list(dict.fromkeys(term.find(Prob)))
        if isinstance(term, Prob):
            parts = [Prob(all_of(term.event, term.given)), Prob(term.given)] if term.given else []
        found = {part: self.expression(part) for part in parts}
        if found and not any(map(self.setting.is_private, found.values())):
            # The parts are fixed, so the last step can be one that the reader knows.
            if isinstance(term, Prob):
                harder = [Relation(p, self.spell(v)) for p, v in found.items() if not self._textbook(p, v)]
                self.keep(self.deduce(*harder) if harder else None)
            else:
                for part, part_value in found.items():
                    self._prove(part, part_value)
            if step := self._textbook(term, value):
                return step
        return self.keep(self.deduce(Relation(term, self.spell(value))))

    def _textbook(self, term: Term, value: Expr) -> Step | None:
        facts, lemmas = (self.facts, []) if self.setting.is_private(value) else (list(self.stated), self.lemmas)
        steps = Prover(facts, self.setting.decimals, lemmas).prove(term)
        found = steps[-1].claim.exact if steps else None
        if not steps or found is None or (value.is_number and (not found.is_number or conditions_of(steps))):
            return None
        self.record.add(*steps)
        return steps[-1]

    def keep(self, step: Step | None) -> Step | None:
        if step:
            self.record.add(step)
        return step

    def _deduction(self, row: Row, basis: Collection[int]) -> Deduction | None:
        found = deduction(self.linear, row) if row.symbols is not None else None
        if found or (row.direction and not basis) or not self.constraints.mentions or self.elimination is None:
            return found
        return parametric_deduction(self.space, self.elimination.rows, row, basis)

    def _positive(self, term: Term) -> Deduction | None:
        row = self.translator.row(Relation(term, ZERO, ">"))
        if row is None or row.symbols is None or not row.source or row.source.factor != ONE:
            return None
        if isinstance(term, Prob) and (stated := self.constraints.possible.get(self.translator.mask(term.event))):
            return Deduction.as_stated(stated)
        found = deduction(self.linear, row)
        return found and Deduction(row, found.proofs, concluded=False)

    def _conditions(self, weights: Iterable[Expr]) -> Iterator[Relation]:
        for weight in (weight for weight in weights if weight.free_symbols):
            for divisor, _ in sympy.factor_list(sympy.denom(sympy.together(weight)))[1]:
                if divisor.free_symbols and not any(surely_positive(d, self.stated) for d in (divisor, -divisor)):
                    yield Relation(
                        min(self.spell(divisor), self.spell(-divisor), key=lambda t: len(str(t))), ZERO, "!="
                    )

    def argue(self, deductions: Sequence[Deduction], conditions: Iterable[Relation] = ()) -> Step:
        return argument(self.translator, deductions, self.setting.cell_letter, self.setting.decimals, conditions)

    def _by_cases(self, term: Term, values: list[Expr]) -> Step | None:
        unknown = self.cases[0][0].left
        options = OneOf(unknown, tuple(value.right for value, _ in self.cases))
        if term == unknown or not isinstance(unknown, Sym):
            return self.record.proof_of(options)
        lasts = [case.prove(term) for _, case in self.cases]
        cases = tuple(self._case(*case, last) for case, last in zip(self.cases, lasts, strict=True) if last)
        if len(cases) < len(lasts):
            return None
        claim = ByCases(unknown, cases, term, tuple(map(self.spell, values)))
        conditions = conditions_of(step for case in cases for step in case.steps)
        return self.keep(Step("by-cases", claim, (options, *_outer_premises(unknown, cases)), conditions))

    def _case(self, value: Relation, case: WrittenTheory, last: Step) -> Case:
        return Case(value.right, case.record.derivation(last, beyond=self.record))

    # The findings of Theory, with their steps.

    def _refute(self, falsehood: Relation | None) -> None:
        known: Iterable[Relation | None] = ()
        if falsehood is None:
            weights = refutation(self.linear)
            gap = -sympy.expand(sympy.Add(*(weight * row.constant for row, weight in weights.items())))
            falsehood = Relation(ZERO, self.spell(gap), ">=" if sign(gap) else ">")
            row = Row({}, -gap, falsehood.comparison, source=Translation(falsehood))
            self.keep(self.argue([Deduction(row, (weights,))]))
        else:
            known = (self.constraints.number_for(prob) for prob in dict.fromkeys(falsehood.find(Prob)))
        self._conclude_clash(falsehood, *filter(None, known))

    def _conclude_clash(self, absurdity: Fact, *values: Relation) -> None:
        self.clashes, self.absurdity = True, Step("clash", Clash(absurdity), (absurdity, *values))

    def _establish(self, term: Term, value: Expr) -> Relation | None:
        if isinstance(term, Sym):
            equation = next(
                (e for e in textbook_equations(self) if polynomial_of(e).free_symbols == {term.value()}), None
            )
            if equation and sympy.degree(polynomial_of(equation), term.value()) == 1:
                roots = Roots(term, equation, (self.spell(value),))
                return self.conclude(Step("roots", roots, (equation,)))
        step = self._prove(term, value)
        return self.conclude(step) if step and not conditions_of(self.record.derivation(step)) else None

    def conclude(self, step: Step) -> Relation:
        self.record.add(step)
        conclusion = step.claim.conclusions[-1]
        assert isinstance(conclusion, Relation)
        return conclusion

    def _restate(self, fact: Relation, values: tuple[Relation, ...]) -> Relation:
        restated = filled(fact, stated_values(values))
        if (
            gives_value(fact)
            and isinstance(fact.left, Prob)
            and is_number(restated.right)
            and _has_value(restated.right)
        ):
            return self.conclude(
                Writer(self.stated, self.setting.decimals).solved("value-found", fact, (fact, *values))
            )
        return self.conclude(Step("equate", Constraint((fact, restated)), (fact, *values)))

    def _name(self, prob: Prob, support: Fact | None) -> Relation:
        return self.conclude(Step("naming", Naming(self.setting.name(prob), prob), (support,) if support else ()))

    def _look_up(self, prob: Prob) -> Relation | None:
        step = self._textbook(prob, S.One)
        return self.conclude(step) if step else None

    def _split(self, polynomial: Expr) -> bool:
        equation = equation_in(self, list(polynomial.free_symbols) or [s.value() for s in self.open_symbols()])
        if equation is None:
            return False
        polynomial = polynomial_of(equation)
        if polynomial.is_number:
            self._conclude_clash(equation)
            return True
        tried = list(self._cases(polynomial))
        kept = [(value, case) for value, case in tried if not case.absurdity]
        rejected = tuple(self._case(value, case, case.absurdity) for value, case in tried if case.absurdity)
        unknown = Sym(next(iter(polynomial.free_symbols)).name)
        shown = Relation(standard_form(polynomial), ZERO)
        roots = Roots(unknown, shown, tuple(value.right for value, _ in kept), rejected)
        self.record.add(Step("roots", roots, (equation, *_outer_premises(unknown, rejected))))
        if not kept:
            self._conclude_clash(OneOf(unknown, ()))
        return self._keep(kept)


def _has_value(term: Term) -> bool:
    try:
        term.value()
    except ArithmeticError:
        return False
    return True


def _outer_premises(unknown: Sym, cases: Iterable[Case]) -> tuple[Fact, ...]:
    """What the cases rest on and do not prove themselves."""
    premises: dict[Fact, None] = {}
    for case in cases:
        inner: set[Fact] = {Relation(unknown, case.value)}
        for step in case.steps:
            premises.update(dict.fromkeys(premise for premise in step.premises if premise not in inner))
            inner.update(step.claim.conclusions)
    return tuple(premises)
