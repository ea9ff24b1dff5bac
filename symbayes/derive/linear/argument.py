"""Writes linear proofs out as one step: the cells, the lines that are needed, and how they combine."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sympy import Expr, Integer, S

from symbayes.derive.linear.regions import conjunctions, regions
from symbayes.derive.linear.rows import Row, Translator
from symbayes.derive.linear.substitution import CONSTANT, Form, Line, Multiples, Substitution
from symbayes.derive.linear.system import Weights
from symbayes.model.algebra import sample_point
from symbayes.model.cells import CellArgument, CellLine, Multiple, Translation, cell_names
from symbayes.model.facts import Fact, Relation
from symbayes.model.numbers import exact_decimal
from symbayes.model.reals import vanishes
from symbayes.model.space import cells
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, Div, Neg, Prob, Term, product, total

_MOST_PLACES = 4
_MOST_CELLS_BY_HAND = 8


@dataclass(frozen=True)
class Deduction:
    row: Row
    proofs: tuple[Weights, ...]
    """The multiples that give the row; or for an equation, those that give >= and those that give <=."""
    concluded: bool = True

    @classmethod
    def as_stated(cls, row: Row) -> Deduction:
        """Only puts the row among the lines."""
        return cls(row, ({row: S.One},), concluded=False)


def argument(
    translator: Translator, deductions: Sequence[Deduction], letter: str, decimals: bool, conditions: Iterable[Relation]
) -> Step:
    used = list(dict.fromkeys(row for deduction in deductions for proof in deduction.proofs for row in proof))
    used.sort(key=lambda row: (row.reason == "possible", row.reason == "total"))
    writer = _Writer(translator, [*used, *(deduction.row for deduction in deductions)], letter, decimals)
    for row in used:
        writer.state(row)
    for deduction in deductions:
        writer.derive(deduction)
    claim = CellArgument(letter, writer.cells, tuple(writer.lines))
    return Step("cells", claim, tuple(dict.fromkeys(_premises(used))), tuple(dict.fromkeys(conditions)))


def _premises(rows: Iterable[Row]) -> Iterator[Fact]:
    for row in rows:
        if row.fact and row.source:
            yield from (row.fact, *row.source.using)


class _Writer:
    def __init__(self, translator: Translator, rows: list[Row], letter: str, decimals: bool) -> None:
        masks = (mask for row in rows for mask in row.masses)
        named = [event for region in regions(masks) for event in conjunctions(translator, region)]
        self.cells = tuple(sorted(named, key=lambda event: _reading_order(translator, translator.mask(event))))
        self._names = cell_names(letter, len(named))
        self._number = {next(cells(translator.mask(event))): number for number, event in enumerate(self.cells)}
        self._decimals = decimals
        self.lines: list[CellLine] = []
        self._line_of: dict[Row, int] = {}
        self._substitution = Substitution(self._substituted)

    def state(self, row: Row) -> None:
        self._line_of[row] = self._append(CellLine(self._relation(row), row.reason, row.source))

    def derive(self, deduction: Deduction) -> None:
        row, source = deduction.row, deduction.row.source if deduction.concluded else None
        if len(deduction.proofs) == 2:
            sides = zip((row.compared(">="), row.compared("<=")), deduction.proofs, strict=True)
            parts = tuple(Multiple(self._add_up(side, proof)) for side, proof in sides)
            self._append(CellLine(self._relation(row), "squeeze", source, parts))
        elif source and self._suits_substitution(row, deduction.proofs[0]):
            equations = [Line(self._line_of[used], self._form(used)) for used in deduction.proofs[0]]
            parts = self._multiples(self._substitution.multiples_for(self._form(row), equations))
            found = self.lines[parts[0].line]
            if len(parts) == 1 and found.relation == self._relation(row) and not found.source:
                self.lines[parts[0].line] = replace(found, source=source)
            else:
                self._append(CellLine(self._relation(row), "sum", source, parts, drops_cells=False))
        elif source or deduction.proofs[0] != {row: 1}:
            self._add_up(row, deduction.proofs[0], source)

    def _suits_substitution(self, row: Row, weights: Weights) -> bool:
        """Adding and subtracting equations is easy to follow. Multiples that come from nowhere are not."""
        values = (value for one in (row, *weights) for value in (one.constant, *one.masses.values()))
        plain = all(value.is_Rational for value in values) and not any(one.direction for one in (row, *weights))
        is_simple = len(weights) < 3 or all(abs(weight) == 1 for weight in weights.values())
        return plain and not is_simple and bool(row.masses) and len(self.cells) <= _MOST_CELLS_BY_HAND

    def _form(self, row: Row) -> Form:
        form: Form = defaultdict(int, {CONSTANT: row.constant})
        for mask, coefficient in row.masses.items():
            for number in (self._number[cell] for cell in cells(mask) if cell in self._number):
                form[number] += coefficient
        return {key: value for key, value in form.items() if value != 0}

    def _substituted(self, form: Form, cell: int | None, multiples: Multiples) -> int:
        def side(keys: Iterable[int], sign: int) -> Term:
            ordered = sorted(keys, key=lambda key: (_looks_negative(sign * form[key]), key))
            return total(self._addend(sign * form[key], key) for key in ordered)

        left = [cell] if cell is not None else [key for key in form if key != CONSTANT]
        relation = Relation(side(left, 1), side((key for key in form if key not in left), -1))
        return self._append(CellLine(relation, "sum", None, self._multiples(multiples), drops_cells=False))

    def _addend(self, coefficient: Expr, key: int) -> Term:
        if _looks_negative(coefficient):
            return Neg(self._addend(-coefficient, key))
        factors = [self._spell(coefficient)] * (coefficient != 1 or key == CONSTANT)
        return product(factors + [self._names[key]] * (key != CONSTANT))

    def _multiples(self, multiples: Multiples) -> tuple[Multiple, ...]:
        return tuple(Multiple(number, self._signed(times)) for number, times in multiples)

    def _add_up(self, row: Row, weights: Weights, source: Translation | None = None) -> int:
        """Whole multiples are easier to follow than fractions, so where it can it divides only at the end."""
        fractions = any(isinstance(self._spell(abs(w)), Div) for w in weights.values() if w.is_Rational)
        if fractions and len(weights) > 1 and row.masses and all(weight.is_Rational for weight in weights.values()):
            scale = Integer(math.lcm(*(int(weight.q) for weight in weights.values())))
            scaled = Row({mask: scale * c for mask, c in row.masses.items()}, scale * row.constant, row.comparison)
            self._line_of[scaled] = self._add_up(scaled, {used: scale * weight for used, weight in weights.items()})
            weights = {scaled: 1 / scale}
        drops_cells = bool(row.direction) and _leaves_cells(row, weights)
        return self._append(CellLine(self._relation(row), "sum", source, self._parts(weights), drops_cells))

    def _append(self, line: CellLine) -> int:
        self.lines.append(line)
        return len(self.lines) - 1

    def _parts(self, weights: Weights) -> tuple[Multiple, ...]:
        ordered = sorted(weights, key=lambda row: (_looks_negative(weights[row]), self._line_of[row]))
        return tuple(Multiple(self._line_of[row], self._signed(weights[row])) for row in ordered)

    def _relation(self, row: Row) -> Relation:
        left = [self._times(c, mask) for mask, c in row.masses.items() if not _looks_negative(c)]
        right = [self._times(-c, mask) for mask, c in row.masses.items() if _looks_negative(c)]
        if not row.masses and row.source and row.source.factor == ONE and not any(row.source.relation.find(Prob)):
            return row.source.relation
        if row.constant != 0:
            right.append([self._signed(-row.constant)])
        return Relation(total(itertools.chain(*left)), total(itertools.chain(*right)), row.comparison)

    def _times(self, coefficient: Expr, mask: int) -> list[Term]:
        names: list[Term] = [self._names[n] for n in sorted(self._number[c] for c in cells(mask) if c in self._number)]
        return names if coefficient == 1 else [product((self._spell(coefficient), total(names)))]

    def _signed(self, value: Expr) -> Term:
        return Neg(self._spell(-value)) if _looks_negative(value) else self._spell(value)

    def _spell(self, value: Expr) -> Term:
        short = not value.is_Rational or exact_decimal(value, _MOST_PLACES) is not None
        return spell(tidy(value), self._decimals and short)


def _leaves_cells(row: Row, weights: Weights) -> bool:
    """Whether the row has cells that the sum does not account for."""
    rest: dict[int, Expr] = defaultdict(int)
    for part, weight in (*weights.items(), (row, S.NegativeOne)):
        for mask, coefficient in part.masses.items():
            for cell in cells(mask):
                rest[cell] += weight * coefficient
    return not all(map(vanishes, rest.values()))


def _reading_order(translator: Translator, mask: int) -> list[int]:
    """A and B, A and not B, not A and B, ...: the first event changes slowest."""
    index, digits = next(cells(mask)), []
    for group in translator.space.groups:
        index, digit = divmod(index, len(group.atoms) + (not group.exhaustive))
        digits.append(digit)
    return digits


def _looks_negative(value: Expr) -> bool:
    return bool(value.xreplace(sample_point(value)).is_negative)
