"""Evaluating terms with parts swapped, comparing values, and what a numeral's digits promise."""

import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache

import sympy
from sympy import Expr, Rational

from symbayes.model import algebra
from symbayes.model.numbers import exact_decimal
from symbayes.model.terms import Add, Call, Div, Mul, Neg, Num, Pow, Term

Swap = Callable[[Term], Expr | None]
_DIGITS = 50
_DIGITS_OF_A_FLOAT, _NOISY_DIGITS = range(15, 18), 3
_NEGLIGIBLE = Rational(1, 10**40)


class NoValueError(Exception):
    """A term holds something that the facts do not fix."""


def parts(term: Term) -> tuple[Term, ...]:
    match term:
        case Add(inner) | Mul(inner) | Call(_, inner):
            return inner
        case Div(first, second) | Pow(first, second):
            return first, second
        case Neg(inner):
            return (inner,)
    return ()


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in parts(term):
        yield from subterms(part)


def leaves(term: Term) -> list[Term]:
    """Its quantities, symbols and numbers, where 3/4 is one number."""
    return [term] if is_number(term) or not parts(term) else [leaf for part in parts(term) for leaf in leaves(part)]


def is_number(term: Term) -> bool:
    """0.4, 40% or 2/5."""
    if isinstance(term, Div):
        return all(isinstance(side, Num) and side.text.isdigit() for side in (term.top, term.bottom))
    return isinstance(term, Num)


def evaluate(term: Term, swap: Swap) -> Expr:
    """The value, where `swap` gives that of any part it wishes to, and has to give that of each quantity."""
    swapped = swap(term)
    if swapped is not None:
        return swapped
    if isinstance(term, Num):
        return term.value()
    values = [evaluate(part, swap) for part in parts(term)]
    match term:
        case Add():
            return sum(values[1:], values[0])
        case Mul():
            return algebra.product(values)
        case Neg():
            return -values[0]
        case Div():
            return algebra.quotient(*values)
        case Pow():
            return algebra.power(*values)
        case Call(function, _):
            return algebra.call(function, values)
    if not term.is_closed:
        raise NoValueError
    return term.value()


def equal(first: Expr, second: Expr) -> bool:
    if first.is_Rational and second.is_Rational:
        return bool(first == second)
    if abs(sample(first) - sample(second)) > _NEGLIGIBLE * (abs(sample(first)) + _NEGLIGIBLE):
        return False
    # SymPy cannot prove every identity of logarithms or symbolic powers, so 40 digits have to do for those.
    difference = first - second
    return not (difference.free_symbols and difference.is_rational_function()) or algebra.is_zero(difference)


@lru_cache(maxsize=20_000)
def sample(value: Expr) -> Rational:
    """A number that stands for the value: itself, its first digits, or its value at an unremarkable point."""
    point = {symbol: Rational(zlib.crc32(symbol.name.encode()) % 4001 + 997, 10007) for symbol in value.free_symbols}
    number = value.xreplace(point) if point else value
    if not number.is_Rational:
        number = number.evalf(_DIGITS)
    if not number.is_real:
        raise ArithmeticError("not a real number")
    return Rational(number)


def numeral(term: Term) -> Num | None:
    """The term's digits, if it is only a number: 0.27, -3.2 or 2.7 × 10^-3."""
    match term:
        case Num():
            return term
        case Neg(inner):
            return numeral(inner)
        case Mul((Num(digits), Pow(Num("10"), Num(power) | Neg(Num(power)) as exponent))):
            if power.isdigit() and len(power) < 4 and digits.replace(".", "").isdigit():
                return Num(f"{digits}e{'-' * isinstance(exponent, Neg)}{power}")
    return None


@lru_cache(maxsize=20_000)
def last_place(number: Num) -> Rational:
    """What 1 in its last digit is worth."""
    digits, _, exponent = number.text.rstrip("%").partition("e")
    places = len(digits.partition(".")[2]) + 2 * number.text.endswith("%") - int(exponent or 0)
    if "." in digits and significant_digits(number) in _DIGITS_OF_A_FLOAT:
        places -= _NOISY_DIGITS  # as in 0.30000000000000004
    return Rational(10) ** -places


def significant_digits(number: Num) -> int:
    return len(number.text.rstrip("%").partition("e")[0].replace(".", "").lstrip("0"))


def is_whole(number: Num) -> bool:
    return number.text.isdigit()


def rounds_to(value: Expr, shown: Expr, number: Num) -> bool:
    """Whether `shown`, written with these digits, is the value rounded. At a tie either way is."""
    if not value.is_Rational:
        return not value.free_symbols and rounds_to(sample(value), shown, number)
    place = last_place(number)  # on integers, as this is the marker's innermost loop
    return bool(2 * abs(value.p * shown.q - shown.p * value.q) * place.q <= place.p * value.q * shown.q)


def truncates_to(value: Expr, shown: Expr, number: Num) -> bool:
    return not value.free_symbols and bool(0 <= abs(sample(value)) - abs(shown) < last_place(number))


def is_short(value: Expr, places: int) -> bool:
    """Whether it is a decimal of at most that many places."""
    return bool(value.is_Rational) and exact_decimal(value, places) is not None


def root(difference: Expr, unknown: Expr) -> Expr | None:
    """Where an expression is zero, if with its fractions cleared it is linear in the unknown."""
    top = sympy.numer(sympy.together(difference))
    slope = sympy.diff(top, unknown)
    return None if slope.has(unknown) or algebra.is_zero(slope) else -top.xreplace({unknown: sympy.S.Zero}) / slope
