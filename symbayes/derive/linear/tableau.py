"""Sparse Gauss-Jordan elimination, and the simplex method on top of it.

A vector says that the sum of its columns' multiples, plus its constant, is 0. No column is negative. Keys below
CONSTANT are tags: they take no part, and only record which multiples of the original rows a vector is made of.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from symbayes.derive.linear.numbers import Integers, Number, Vector
from symbayes.errors import SymbayesError

CONSTANT = -1
MOST_WORK = 20_000_000
_STALLS_BEFORE_BLAND = 40


class Tableau:
    def __init__(self, numbers: Integers, basis: Collection[int] = ()) -> None:
        """The columns of `basis` are taken as pivots before others."""
        self.numbers, self._basis = numbers, basis
        self.rows: dict[int, Vector] = {}
        """By basic column, whose coefficient is positive there and 0 in every other row."""
        self.divisors: list[Number] = []
        """The pivots that hold symbols: the rows are right wherever none of these is 0."""
        self._users: defaultdict[int, set[int]] | None = defaultdict(set)
        self._work = 0

    @property
    def entries(self) -> int:
        return sum(map(len, self.rows.values()))

    def copy(self) -> Tableau:
        twin = Tableau(self.numbers)
        twin.rows, twin._users = dict(self.rows), None
        return twin

    def reduced(self, vector: Vector) -> Vector:
        """A positive multiple of the vector, less the rows that clear its basic columns."""
        basic = [column for column in vector if column in self.rows]
        scale = self.numbers.common_multiple(self.rows[column][column] for column in basic)
        result = {key: value * scale for key, value in vector.items()}
        for column in basic:
            row = self.rows[column]
            self._subtract(result, vector[column] * self.numbers.cofactor(scale, row[column]), row)
        return self.numbers.tidied(result) if result else result

    def add(self, vector: Vector, preferred: int | None = None) -> Vector | None:
        """Take in an equation. If it has no column that the others do not account for, return what is left of it."""
        row = self.reduced(vector)
        columns = [key for key in row if key >= 0]
        if not columns:
            return row
        users: dict[int, set[int]] = self._users or {}
        if preferred is None or preferred not in row:
            columns = [column for column in columns if column in self._basis] or columns
            preferred = min(columns, key=lambda c: (not self.numbers.is_constant(row[c]), len(users.get(c, ())), -c))
        if not self.numbers.is_constant(row[preferred]):
            self.divisors.append(row[preferred])
        self._pivot(row, preferred)
        return None

    def make_feasible(self) -> Vector | None:
        """Pivot until no basic column is negative. If that cannot be, return a row that says a positive sum is 0."""
        size = self.numbers.size
        for basic in list(self.rows):
            stalls = 0
            while (row := self.rows.get(basic)) and size(row.get(CONSTANT, 0)) > 0:
                column = self._entering(row, stalls)
                if column is None:
                    return row
                stalls = 0 if self._exchange(column, basic) else stalls + 1
        return None

    def minimise(self, objective: Vector, until_negative: bool = False) -> tuple[Vector, int | None]:
        """The objective at its least, with no negative coefficient; or else a column along which it falls for ever.

        With `until_negative` it stops as soon as its value is below 0.
        """
        objective, stalls = self.reduced(objective), 0
        while (column := self._entering(objective, stalls)) is not None:
            if until_negative and self.numbers.size(objective.get(CONSTANT, 0)) < 0:
                break
            moved = self._exchange(column)
            if moved is None:
                return objective, column
            objective, stalls = self.reduced(objective), 0 if moved else stalls + 1
        return objective, None

    def point(self, raised: Vector | None = None) -> Vector:
        """The columns that are not 0 when the nonbasic ones have these values, and by default are 0."""
        values = {CONSTANT: self.numbers.whole(1), **(raised or {})}
        point = dict(values)
        for basic, row in self.rows.items():
            rest = dot(row, values)
            if rest:
                point[basic] = self.numbers.quotient(-rest, row[basic])
        return point

    def _entering(self, row: Vector, stalls: int) -> int | None:
        size = self.numbers.size
        falling = [(value, key) for key, number in row.items() if key >= 0 and (value := size(number)) < 0]
        if not falling:
            return None
        return min(falling)[1] if stalls < _STALLS_BEFORE_BLAND else min(key for _, key in falling)

    def _exchange(self, column: int, rising: int | None = None) -> bool | None:
        """Raise the column until a basic one falls, or `rising` rises, to 0. Whether it moved; None if none does."""
        size, quotient = self.numbers.size, self.numbers.quotient
        self._users = None
        steps = [
            (size(quotient(-row.get(CONSTANT, 0), row[column])), basic != rising, basic)
            for basic, row in self.rows.items()
            if column in row and (basic == rising or size(row[column]) > 0 >= size(row.get(CONSTANT, 0)))
        ]
        if not steps:
            return None
        step, _, leaving = min(steps)
        self._pivot(self.rows.pop(leaving), column)
        return bool(step > 0)

    def _pivot(self, row: Vector, column: int) -> None:
        row = self.numbers.tidied(row, column)
        holders = self.rows if self._users is None else self._users.pop(column, ())
        changed = [basic for basic in holders if column in self.rows[basic]]
        for basic in changed:
            other = self.rows[basic]
            result = dict(other) if row[column] == 1 else {key: value * row[column] for key, value in other.items()}
            self._subtract(result, other[column], row)
            self.rows[basic] = self.numbers.tidied(result)
        self.rows[column] = row
        if self._users is not None:
            for key in row:
                if key >= 0:
                    self._users[key].update(changed, (column,))

    def _subtract(self, vector: Vector, times: Number, row: Vector) -> None:
        self._work += len(row)
        if self._work > MOST_WORK:
            raise SymbayesError("limit", "The facts make too large a system of equations.")
        for key, value in row.items():
            if key not in vector:
                vector[key] = -times * value
            elif rest := vector[key] - times * value:
                vector[key] = rest
            else:
                del vector[key]


def dot(first: Vector, second: Vector) -> Number:
    shorter, longer = (first, second) if len(first) < len(second) else (second, first)
    return sum(value * longer[key] for key, value in shorter.items() if key in longer)
