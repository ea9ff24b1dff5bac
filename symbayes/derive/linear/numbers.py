"""The numbers that a tableau holds: plain integers where they will do, since they are by far the quickest."""

import math
import operator
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy import Expr

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.reals import HIGHEST_DEGREE, is_plainly_algebraic, radical_degree

Number = Any
"""An int, a Fraction, or an element of a SymPy domain."""
Vector = dict[int, Number]

_HIGHEST_JOINT_DEGREE = 16
_MOST_CELLS_WITH_ROOTS = 128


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
        parts = {part for value in distinct for part in _indivisible_parts(value)}
        degree = radical_degree(*distinct)
        most = HIGHEST_DEGREE if degree in map(radical_degree, parts) else _HIGHEST_JOINT_DEGREE
        if degree > most:
            cause = f"The roots in these facts have a degree above {most}."
            raise SymbayesError("limit", f"{cause} Write decimals in place of some of them.")
        # SymPy would adjoin each power and reciprocal of a root as if it were a new one.
        self._by_parts = all(map(is_plainly_algebraic, parts)) or all(part.is_Symbol for part in parts)
        built_from = [sympy.S.One, *sorted(parts, key=sympy.default_sort_key)] if self._by_parts else distinct
        try:
            self._domain, elements = sympy.construct_domain(built_from, field=True, extension=True)
        except NotImplementedError as error:
            raise SymbayesError("limit", "The roots in these facts are too close to tell apart.") from error
        self._numbers = dict(zip(built_from, elements, strict=True))
        self._sizes: dict[Number, Any] = {}

    def number(self, value: Expr) -> Number:
        if value not in self._numbers:
            self._numbers[value] = self._converted(value)
        return self._numbers[value]

    def _converted(self, value: Expr) -> Number:
        if not (self._by_parts and _is_compound(value) and self._numbers.keys() >= set(_indivisible_parts(value))):
            return self._domain.from_sympy(value)
        if value.is_Pow:
            return self.number(value.base) ** int(value.exp)
        return reduce(operator.add if value.is_Add else operator.mul, map(self.number, value.args))

    def expression(self, number: Number) -> Expr:
        return self._domain.to_sympy(self._domain.one * number)

    def size(self, number: Number) -> Any:
        if number not in self._sizes:
            self._sizes[number] = self.expression(number).evalf(50, maxn=4 * limits.LITERAL_DIGITS)
        return self._sizes[number]

    def quotient(self, top: Number, bottom: Number) -> Number:
        return self._domain.one * top / (self._domain.one * bottom)

    def whole(self, integer: int) -> Number:
        return self._domain.convert(integer)

    def is_constant(self, number: Number) -> bool:
        if self._domain.is_FractionField and self._by_parts:
            return isinstance(number, int) or bool(number.numer.is_ground and number.denom.is_ground)
        return self._by_parts or not self.expression(number).free_symbols

    def cleared(self, vector: Mapping[int, Number]) -> Vector:
        return {key: value for key, value in vector.items() if value}

    def tidied(self, vector: Vector, pivot: int | None = None) -> Vector:
        return vector if pivot is None else {key: value / vector[pivot] for key, value in vector.items()}

    def common_multiple(self, pivots: Iterable[Number]) -> int:
        return 1

    def cofactor(self, multiple: int, pivot: Number) -> Number:
        return pivot


def _is_compound(value: Expr) -> bool:
    return bool(value.is_Add or value.is_Mul or (value.is_Pow and value.exp.is_Integer))


def _indivisible_parts(value: Expr) -> Iterator[Expr]:
    """The roots, symbols and functions that the value is made from by adding, multiplying and dividing."""
    if _is_compound(value):
        yield from (part for argument in value.args for part in _indivisible_parts(argument))
    elif not value.is_Rational:
        yield value


def numbers_for(values: Iterable[Expr], cells: int) -> Integers:
    listed = list(values)
    if cells > _MOST_CELLS_WITH_ROOTS and radical_degree(*(value for value in listed if not value.is_Rational)) > 2:
        raise SymbayesError("limit", "Too many events are tied together to work with roots. Write decimals for them.")
    return Integers() if all(value.is_Rational for value in listed) else Field(listed)
