"""SymPy values written out: as terms for a derivation, and as strings for JSON."""

import sympy
from sympy import Expr, Rational
from sympy.printing.str import StrPrinter

from symbayes.model.bulk import bulk, multiplicity
from symbayes.model.numbers import exact_decimal, integer_digits
from symbayes.model.reals import HIGHEST_DEGREE, Root
from symbayes.model.terms import Call, Div, Function, Neg, Num, Pow, Sym, Term, integer, product, total

_FUNCTIONS: dict[type, Function] = {
    sympy.exp: "exp",
    sympy.log: "ln",
    sympy.binomial: "binomial",
    sympy.factorial: "factorial",
    sympy.gamma: "gamma",
}
_MOST_OPERATIONS_TO_FACTOR = 60
_HIGHEST_POWER_TO_FACTOR = 12
_MOST_TERMS_TO_FACTOR = 500
_MOST_SYMBOLS_TO_FACTOR = 8


def spell(value: Expr, decimals: bool = False) -> Term:
    """A term with exactly this value, in the order a person would write it: 1 - p, not -p + 1."""
    if value.is_Rational:
        return _spell_number(value, decimals)
    if value.is_Symbol:
        return Sym(value.name)
    if isinstance(value, sympy.CRootOf):
        return Root(tuple(map(int, value.poly.all_coeffs())), int(value.index))
    if value.is_Add:
        parts = [spell(part, decimals) for part in value.as_ordered_terms()]
        return total(sorted(parts, key=lambda part: isinstance(part, Neg)))
    if value.is_Mul or (value.is_Pow and value.exp.could_extract_minus_sign()):
        return _spell_product(value, decimals)
    if value.is_Pow:
        base = spell(value.base, decimals)
        return Call("sqrt", (base,)) if value.exp == sympy.S.Half else Pow(base, spell(value.exp))
    if value in (sympy.pi, sympy.E):
        return Call("pi", ()) if value == sympy.pi else Call("exp", (Num("1"),))
    if type(value) in _FUNCTIONS:
        return Call(_FUNCTIONS[type(value)], tuple(spell(argument, decimals) for argument in value.args))
    raise ValueError(f"no term for a {type(value).__name__}")


def tidy(value: Expr) -> Expr:
    """A symbolic value factored or expanded, if that is clearly shorter. The form it came in shows its origin."""
    if value.is_Rational or bulk(value).terms > _MOST_TERMS_TO_FACTOR or bulk(value).degree > HIGHEST_DEGREE:
        return value
    if sympy.count_ops(value) > _MOST_OPERATIONS_TO_FACTOR:
        return value
    if value.is_number:
        return _tidy_number(value)
    if any(multiplicity(power.exp) > _HIGHEST_POWER_TO_FACTOR for power in value.atoms(sympy.Pow, sympy.exp)):
        return value
    factored = sympy.factor(value) if len(bulk(value).unknowns) <= _MOST_SYMBOLS_TO_FACTOR else value
    shortest = min([factored, *([sympy.expand(value)] if value.is_polynomial() else [])], key=_length)
    one_symbol = len(value.free_symbols) == 1
    return shortest if _length(shortest) <= _length(value) * (1 if one_symbol else 0.75) else value


def size(term: Term) -> int:
    return sum(1 for _ in term.find(Term))


def _length(value: Expr) -> int:
    return size(spell(value, decimals=True))


def _tidy_number(number: Expr) -> Expr:
    """With no square root left in a denominator, and no fraction left in a fraction."""
    rooted = any(part.exp.is_Rational and part.exp.q == 2 for part in sympy.denom(number).atoms(sympy.Pow))
    cleared = sympy.radsimp(number) if rooted else number
    forms = (cleared, sympy.together(cleared), sympy.together(sympy.expand(cleared)))
    return min(forms, key=lambda form: size(spell(form)))


def exact_string(value: Expr) -> str:
    """The value as SymPy prints it, however many digits it has."""
    return str(_LongNumberPrinter().doprint(value))


class _LongNumberPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Integer(self, number: Rational) -> str:
        return integer_digits(number.p)

    def _print_Rational(self, number: Rational) -> str:
        return integer_digits(number.p) + (f"/{integer_digits(number.q)}" if number.q != 1 else "")


def _spell_number(value: Rational, decimals: bool) -> Term:
    if value < 0:
        return Neg(_spell_number(-value, decimals))
    digits = exact_decimal(value, 10 if decimals else 0)
    return Div(integer(value.p), integer(value.q)) if digits is None else Num(digits)


def _spell_product(value: Expr, decimals: bool) -> Term:
    coefficient, rest = value.as_coeff_Mul()
    powers = [factor.as_base_exp() for factor in rest.as_ordered_factors()]
    negative, powers = _orient(coefficient < 0, powers)
    top = [(base, exponent) for base, exponent in powers if not exponent.could_extract_minus_sign()]
    bottom = [(base, -exponent) for base, exponent in powers if exponent.could_extract_minus_sign()]
    above, below = ([spell(base**exponent, decimals) for base, exponent in side] for side in (top, bottom))
    size = _spell_number(abs(coefficient), decimals)
    multiplier, divisor = (size.top, [size.bottom]) if isinstance(size, Div) else (size, [])
    term = product(above if multiplier == Num("1") else [multiplier, *above])
    if divisor or below:
        term = Div(term, product([*divisor, *below]))
    return Neg(term) if negative else term


def _orient(negative: bool, powers: list[tuple[Expr, Expr]]) -> tuple[bool, list[tuple[Expr, Expr]]]:
    """Turn each factor such as p - 1, which is negative for a probability, into 1 - p."""
    oriented = []
    for base, exponent in powers:
        midpoint = base.xreplace(dict.fromkeys(base.free_symbols, sympy.S.Half))
        turn = bool(base.is_Add and exponent.is_Integer and midpoint.evalf().is_negative)
        oriented.append((-base if turn else base, exponent))
        negative = bool(negative) != (turn and bool(exponent.is_odd))
    return negative, oriented
