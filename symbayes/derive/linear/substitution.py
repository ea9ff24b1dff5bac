"""Equations in the cells, solved as by hand: solve one for a cell, put that into the next, and so on back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sympy import Expr, S

Form = dict[int, Expr]
"""The left side less the right: the coefficient of each cell that has one, and under CONSTANT the rest."""
CONSTANT = -1


class Line(NamedTuple):
    number: int
    form: Form


Multiples = list[tuple[int, Expr]]
Write = Callable[[Form, int | None, Multiples], int]
"""Writes down a form, solved for a cell if one is given, as a sum of multiples of earlier lines. Gives its number."""


class Substitution:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._taken: set[int] = set()
        self._solved: dict[int, Line] = {}
        """For each cell in turn, a line that gives it in terms of cells that were not yet solved for."""

    def multiples_for(self, goal: Form, equations: Sequence[Line]) -> Multiples:
        """The lines to put into the goal, which has to follow from the equations."""
        for line in sorted(equations, key=lambda line: (len(_cells(line.form)), CONSTANT in line.form)):
            if line.number not in self._taken:
                self._taken.add(line.number)
                self._solve(line)
        return self._put_into(goal, None)[1]

    def _solve(self, line: Line) -> None:
        form, used = self._put_into(line.form, None)
        if not _cells(form):
            return
        cell, parts = max(_cells(form)), [(line.number, S.One), *((number, -times) for number, times in used)]
        size = form[cell]
        if used and abs(size) != 1:
            parts = [(self._write(form, None, parts), S.One)]
        solved = _sum({}, form, 1 / size)
        if used or len(_cells(form)) > 1 or size != 1:
            line = Line(self._write(solved, cell, [(number, times / size) for number, times in parts]), solved)
        self._solved[cell] = line

    def _put_into(self, form: Form, kept: int | None) -> tuple[Form, Multiples]:
        """The form with no solved cell left in it but the one kept, and the multiples that were taken off it."""
        used = []
        for cell in [cell for cell in _cells(form) if cell in self._solved and cell != kept]:
            line = self._up_to_date(cell)
            used.append((line.number, form[cell]))
            form = _sum(form, line.form, -form[cell])
        return form, sorted(used)

    def _up_to_date(self, cell: int) -> Line:
        line = self._solved[cell]
        form, used = self._put_into(line.form, cell)
        if used:
            parts = [(line.number, S.One), *((number, -times) for number, times in used)]
            self._solved[cell] = Line(self._write(form, cell, parts), form)
        return self._solved[cell]


def _cells(form: Form) -> list[int]:
    return sorted(cell for cell in form if cell != CONSTANT)


def _sum(first: Form, second: Form, times: Expr) -> Form:
    values = {key: first.get(key, 0) + times * second.get(key, 0) for key in first | second}
    return {key: value for key, value in values.items() if value != 0}
