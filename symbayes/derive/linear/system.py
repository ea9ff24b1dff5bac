"""A set of rows, and what can be asked of it."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy
from sympy import Dummy, Expr, S

from symbayes.derive.linear.numbers import Integers, Number, Vector, numbers_for
from symbayes.derive.linear.rows import Row
from symbayes.derive.linear.tableau import CONSTANT, Tableau, dot
from symbayes.model.space import Space, cells

Weights = dict[Row, Expr]
"""A multiple of each row that a proof uses."""

_OWN = CONSTANT - 1
_FEW = 8


@dataclass(frozen=True)
class Point:
    """A value for each cell that is not 0, and for each symbol."""

    cells: dict[int, Expr]
    symbols: dict[Expr, Expr]

    def mass(self, mask: int) -> Expr:
        return sympy.Add(*(self.cells[cell] for cell in cells(mask) if cell in self.cells))


def cleared(value: Expr, weights: Weights) -> tuple[Expr, Weights]:
    """Both times the least polynomial that leaves no symbol in a denominator."""
    bottoms = (sympy.denom(sympy.cancel(part)) for part in (value, *weights.values()))
    scale = sympy.lcm_list([bottom.as_content_primitive()[1] for bottom in bottoms])
    return sympy.cancel(value * scale), {row: sympy.cancel(weight * scale) for row, weight in weights.items()}


class Equations:
    """The rows after elimination. Their coefficients may hold symbols, which are then parameters."""

    def __init__(
        self,
        space: Space,
        rows: Sequence[Row],
        traced: bool = False,
        extra: Iterable[Expr] = (),
        basis: Collection[int] = (),
    ) -> None:
        """With `traced`, the multiples of the rows that prove each result are kept.

        `extra` are numbers that questions will hold. `basis` is where a like system ended, and so a good start.
        """
        self.space, self._traced = space, traced
        self.rows: list[Row] = []
        self._width = space.size
        self._symbols: dict[Expr, tuple[int, int]] = {}
        self.numbers: Integers = numbers_for(itertools.chain(extra, *map(self._coefficients, rows)), space.size)
        self.tableau = Tableau(self.numbers, basis)
        self._leftovers: list[Vector] = []
        self._strict: list[Vector] = []
        self._take(rows)

    def _take(self, rows: Sequence[Row]) -> None:
        vectors = [(row, self._vector(row, index)) for index, row in enumerate(rows, len(self.rows))]
        self.rows = [*self.rows, *rows]
        self._strict = [*self._strict, *(self._oriented(vector, row) for row, vector in vectors if row.is_strict)]
        for row, vector in sorted(vectors, key=lambda pair: (pair[0].symbols is None, len(pair[1]))):
            self._add(row, vector)

    def _new_column(self) -> int:
        self._width += 1
        return self._width - 1

    def combination(self, row: Row) -> Weights | None:
        """The multiples of the equations that add up to the row; or for an inequality, to it less some cells."""
        rest = self.tableau.reduced(self._vector(row, None))
        numbers = self.numbers
        left_over = (value for key, value in rest.items() if key >= CONSTANT)
        if all(row.direction and numbers.is_constant(v) and numbers.size(v) * row.direction > 0 for v in left_over):
            return self._weights(rest, -rest[_OWN])
        return None

    def corner(self) -> Point:
        """The solution in which the nonbasic cells are 0."""
        return self._decoded(self.tableau.point())

    def constraints(self) -> Iterator[tuple[Expr, Weights]]:
        """Polynomials in the symbols that have to be 0, each with polynomial multiples of the rows that give it."""
        for rest in self._leftovers:
            yield cleared(self.numbers.expression(rest[CONSTANT]), self._weights(rest, self.numbers.whole(1)))

    def expressions(self) -> Callable[..., Expr]:
        """Gives rows their values. Where one is not fixed, a new Dummy stands for it, and later ones may hold that."""
        found, names = Tableau(self.numbers), {CONSTANT: S.One}

        def expression(row: Row, name: Expr | None = None) -> Expr:
            vector = self._vector(row, None)
            vector = {key: value for key, value in self._hull.reduced(vector).items() if key >= _OWN}
            tag = _OWN - len(names)
            vector[tag] = -vector.pop(_OWN)
            names[tag] = Dummy() if name is None else name
            rest = found.add(vector)
            if rest is None:
                return names[tag]
            divisor = -rest.pop(tag)
            return sympy.Add(*(self._ratio(value, divisor) * names[key] for key, value in rest.items()))

        for symbol in self._symbols:
            expression(Row({}, symbol), symbol)
        return expression

    @property
    def divisors(self) -> list[Expr]:
        return [self.numbers.expression(divisor) for divisor in self.tableau.divisors]

    @cached_property
    def _hull(self) -> Tableau:
        return self.tableau

    def _coefficients(self, row: Row) -> Iterable[Expr]:
        return (*row.masses.values(), row.constant)

    def _constant(self, row: Row) -> Vector:
        return {CONSTANT: self.numbers.number(row.constant)}

    def _form(self, row: Row) -> Vector:
        form = self._constant(row)
        for mask, coefficient in row.masses.items():
            number = self.numbers.number(coefficient)
            for cell in cells(mask):
                form[cell] = form[cell] + number if cell in form else number
        return form

    def _vector(self, row: Row, index: int | None) -> Vector:
        form = self._form(row)
        if index is None or self._traced:
            form[_OWN if index is None else _OWN - 1 - index] = self.numbers.whole(1)
        return self.numbers.cleared(form)

    def _oriented(self, vector: Vector, row: Row) -> Vector:
        """The vector, or its negative, so that the row says that it is not below 0."""
        return vector if row.direction > 0 else {key: -value for key, value in vector.items()}

    def _add(self, row: Row, vector: Vector) -> None:
        if not row.direction and (rest := self.tableau.add(vector)) and CONSTANT in rest:
            self._leftovers.append(rest)

    def _ratio(self, top: Number, bottom: Number) -> Expr:
        return self.numbers.expression(self.numbers.quotient(top, bottom))

    def _decoded(self, point: Vector) -> Point:
        expression = self.numbers.expression
        return Point(
            {cell: expression(point[cell]) for cell in sorted(point) if 0 <= cell < self.space.size},
            {
                s: expression(point.get(up, 0)) - expression(point.get(down, 0))
                for s, (up, down) in self._symbols.items()
            },
        )

    def _weights(self, vector: Vector, divisor: Number) -> Weights:
        tags = sorted((key for key in vector if key < _OWN), reverse=True)
        return {self.rows[_OWN - 1 - tag]: self._ratio(vector[tag], divisor) for tag in tags}


class System(Equations):
    """Rows with numbers for coefficients, inequalities too. A symbol is one more unknown, of either sign."""

    @cached_property
    def clash(self) -> Weights | None:
        """None if some point fits the rows. Otherwise, if traced, multiples of them whose sum is absurd."""
        for rest in self._leftovers[:1]:
            return self._weights(rest, -rest[CONSTANT])
        absurd = self.tableau.make_feasible() or self._satisfy_strict_rows()
        return None if absurd is None else self._weights(absurd, self.numbers.whole(-1))

    def extended(self, *rows: Row) -> System:
        """The system with these rows too. It starts from where this one stands, and is not traced."""
        values = [value for row in rows for value in self._coefficients(row)]
        if self._traced or self._leftovers or not all(value.is_Rational for value in values):
            return System(self.space, [*self.rows, *rows])
        twin = copy.copy(self)
        for name in ("clash", "_all_columns", "_spread", "_hull"):
            vars(twin).pop(name, None)
        twin.tableau, twin._symbols, twin._leftovers = self.tableau.copy(), dict(self._symbols), []
        twin._take(rows)
        return twin

    def leading_to(self, rows: Sequence[Row]) -> System:
        """The system of these rows, made from this one if they include its own."""
        own = set(self.rows)
        if not own or not own.issubset(rows):
            return System(self.space, rows)
        others = [row for row in rows if row not in own]
        return self.extended(*others) if others else self

    def point(self) -> Point:
        """A point that fits the rows, with many cells at 0."""
        return self._decoded(self._mean(self._points))

    def inner_point(self) -> Point:
        """A point at which only what has to be 0 is."""
        return self._decoded(self._mean(self._spread[0]))

    def dead_cells(self) -> int:
        """The mask of the cells that have to be 0."""
        return sum(1 << column for column in self._spread[1] if column < self.space.size)

    def least(self, top: Row, bottom: Row) -> tuple[Expr, Point] | None:
        """The infimum of a ratio, with a point that reaches it but may not fit the strict rows. None if there is none.

        This is Dinkelbach's method. The bottom is never negative, and has to be positive somewhere.
        """
        numerator, denominator = self._form(top), self._form(bottom)
        point = max(self._spread[0], key=lambda point: self.numbers.size(dot(denominator, point)))
        while True:
            ratio = self.numbers.quotient(dot(numerator, point), dot(denominator, point))
            gap = {**numerator, **{key: -ratio * value + numerator.get(key, 0) for key, value in denominator.items()}}
            objective, endless = self.tableau.minimise(self.numbers.cleared(gap))
            if endless is None and CONSTANT not in objective:
                return self.numbers.expression(ratio), self._decoded(self._mean([point]))
            point = self.tableau.point()
            if endless is not None or not dot(denominator, point):
                return None

    def _coefficients(self, row: Row) -> Iterable[Expr]:
        return (*row.masses.values(), *(row.symbols or {}).values())

    def _constant(self, row: Row) -> Vector:
        form: Vector = {}
        for symbol, slope in (row.symbols or {}).items():
            number = self.numbers.number(slope)
            if symbol is S.One:
                form[CONSTANT] = number
                continue
            if symbol not in self._symbols:
                self._symbols[symbol] = self._new_column(), self._new_column()
            above, below = self._symbols[symbol]
            form[above], form[below] = number, -number
        return form

    def _add(self, row: Row, vector: Vector) -> None:
        if not row.direction:
            super()._add(row, vector)
            return
        vector = self._oriented(vector, row)
        if any(key >= CONSTANT and self.numbers.size(value) < 0 for key, value in vector.items()):
            slack = self._new_column()
            self.tableau.add({**vector, slack: self.numbers.whole(-1)}, slack)

    def _satisfy_strict_rows(self) -> Vector | None:
        """Collect points until each strict row holds at one, and so all hold at their mean."""
        self._points = [self.tableau.point()]
        pending = [form for form in self._strict if not dot(form, self._points[0])]
        if len(pending) > _FEW and (inner := self._nudged()):
            self._points = [inner]
            pending = [form for form in self._strict if not dot(form, inner)]
        while pending:
            objective, point = self._raised(pending[0])
            if point is None:
                return objective
            self._points.append(point)
            pending = [form for form in pending if not dot(form, point)]
        return None

    def _raised(self, form: Vector) -> tuple[Vector, Vector | None]:
        """A point at which the form is positive; or if there is none, the objective that shows it."""
        objective, endless = self.tableau.minimise({key: -value for key, value in form.items()}, until_negative=True)
        if endless is not None:
            return objective, self.tableau.point({endless: self.numbers.whole(1)})
        return objective, self.tableau.point() if CONSTANT in objective else None

    def _nudged(self) -> Vector | None:
        """The vertex with every nonbasic column raised a little, if no basic one then falls below 0."""
        numbers, rows = self.numbers, self.tableau.rows
        rates = {column: numbers.whole(1 + pow(3, column, 7)) for column in self._all_columns if column not in rows}
        room = []
        for row in rows.values():
            if numbers.size(fall := dot(row, rates)) > 0:
                if CONSTANT not in row:
                    return None
                room.append(numbers.quotient(-row[CONSTANT], fall))
        # Scaling the whole point up, and not the rates down, keeps the arithmetic in whole numbers.
        scale = int(1 / numbers.size(min(room, key=numbers.size, default=numbers.whole(1)))) + 1
        return self.tableau.point({**rates, CONSTANT: numbers.whole(2 * scale)})

    @cached_property
    def _all_columns(self) -> list[int]:
        return [*cells(self.space.everything), *range(self.space.size, self._width)]

    @cached_property
    def _spread(self) -> tuple[list[Vector], set[int]]:
        """Points that between them make every column positive that can be, and the columns that cannot."""
        if self.clash is not None:
            raise ValueError("no point fits the rows")
        points = list(self._points)
        dead = set(self._all_columns).difference(*points)
        while dead:
            point = self._nudged()
            if point is None or dead.isdisjoint(point):
                point = self._raised(dict.fromkeys(dead, self.numbers.whole(1)))[1]
            if point is None:
                break
            points.append(point)
            dead.difference_update(point)
        return points, dead

    @cached_property
    def _hull(self) -> Tableau:
        """Every equation that holds at all the points: those stated, and those that the inequalities force."""
        dead = self._spread[1]
        hull = self.tableau.copy()
        for column in sorted(dead):
            hull.add({column: self.numbers.whole(1)})
        return hull

    def _mean(self, points: list[Vector]) -> Vector:
        """Each point counts as much as its constant, by which it is scaled."""
        total: Vector = {}
        for point in points:
            for key, value in point.items():
                total[key] = value + total.get(key, 0)
        return {key: self.numbers.quotient(value, total[CONSTANT]) for key, value in total.items()}
