"""The numbers that a tableau holds: plain integers where they will do, since they are by far the quickest."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.reals import HIGHEST_DEGREE, radical_degree

Number = Any
"""An int, a Fraction, or an element of a SymPy domain."""
Vector = dict[int, Number]


class Integers:
    """A row is scaled so that it holds integers with no common factor."""

    def number(self, value: Expr) -> Number:
        return Fraction(int(value.p), int(value.q)) if value.q != 1 else int(value.p)

    def expression(self, number: Number) -> Expr:
        return sympy.Rational(number.numerator, number.denominator)

    def size(self, number: Number) -> Any:
        """Something that compares, with 0 and with other sizes, as the number does."""
        return number

    def quotient(self, top: Number, bottom: Number) -> Number:
        return Fraction(top, bottom)

    def whole(self, integer: int) -> Number:
        return integer

    def is_constant(self, number: Number) -> bool:
        return True

    def cleared(self, vector: Mapping[int, Number]) -> Vector:
        scale = math.lcm(*(value.denominator for value in vector.values()))
        return {key: value.numerator * (scale // value.denominator) for key, value in vector.items() if value}

    def tidied(self, vector: Vector, pivot: int | None = None) -> Vector:
        """The vector divided by what keeps it small, which is positive unless the pivot is negative."""
        divisor = math.gcd(*vector.values()) * (-1 if pivot is not None and vector[pivot] < 0 else 1)
        return vector if divisor == 1 else {key: value // divisor for key, value in vector.items()}

    def common_multiple(self, pivots: Iterable[Number]) -> int:
        return math.lcm(*pivots)

    def cofactor(self, multiple: int, pivot: Number) -> Number:
        return multiple // pivot


class Field(Integers):
    """For irrational numbers, and for symbols. A row is scaled so that its pivot is 1."""

    def __init__(self, values: Iterable[Expr]) -> None:
        distinct = list({sympy.S.One, *values})
        if radical_degree(*distinct) > HIGHEST_DEGREE:
            cause = f"The roots in these facts have a degree above {HIGHEST_DEGREE}."
            raise SymbayesError("limit", f"{cause} Write decimals in place of some of them.")
        self._domain, elements = sympy.construct_domain(distinct, field=True, extension=True)
        self._numbers = dict(zip(distinct, elements, strict=True))

    def number(self, value: Expr) -> Number:
        if value not in self._numbers:
            self._numbers[value] = self._domain.from_sympy(value)
        return self._numbers[value]

    def expression(self, number: Number) -> Expr:
        return self._domain.to_sympy(self._domain.one * number)

    def size(self, number: Number) -> Any:
        return self.expression(number).evalf(50, maxn=4 * limits.LITERAL_DIGITS)

    def quotient(self, top: Number, bottom: Number) -> Number:
        return self._domain.one * top / (self._domain.one * bottom)

    def whole(self, integer: int) -> Number:
        return self._domain.convert(integer)

    def is_constant(self, number: Number) -> bool:
        return not self.expression(number).free_symbols

    def cleared(self, vector: Mapping[int, Number]) -> Vector:
        return {key: value for key, value in vector.items() if value}

    def tidied(self, vector: Vector, pivot: int | None = None) -> Vector:
        return vector if pivot is None else {key: value / vector[pivot] for key, value in vector.items()}

    def common_multiple(self, pivots: Iterable[Number]) -> int:
        return 1

    def cofactor(self, multiple: int, pivot: Number) -> Number:
        return pivot


def numbers_for(values: Iterable[Expr]) -> Integers:
    listed = list(values)
    return Integers() if all(value.is_Rational for value in listed) else Field(listed)
