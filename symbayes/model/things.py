"""The things in a collection, and which of them have a trait."""

import math
from collections.abc import Iterable, Mapping

import sympy
from sympy import Expr

from symbayes.errors import SymbayesError
from symbayes.model.events import And, Event, Not, Or
from symbayes.model.experiments import Collection, Labelled, NumberTrait, Stock, is_numeral

MOST_KINDS = 10_000

Thing = tuple[str, ...]
"""A thing is its labels."""

RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
SUITS = {"heart": "red", "diamond": "red", "club": "black", "spade": "black"}
ASPECTS = {"rank": 0, "suit": 1, "colour": 2, "color": 2}
"""Where each stands among the labels of a card."""
PROPERTIES = ("even", "odd", "prime", "square")

_CARDS = (
    Stock((rank, suit, colour, *["face"] * (rank in RANKS[-3:]))) for suit, colour in SUITS.items() for rank in RANKS
)
STANDARD = {
    "die": Collection("die", (Stock(("1",), last=6),), endless=True),
    "coin": Collection("coin", (Stock(("heads",)), Stock(("tails",))), endless=True),
    "deck": Collection("deck", tuple(_CARDS)),
}


def contents(stocks: Iterable[Stock]) -> dict[Thing, int | Expr]:
    """How many there are of each thing, or its chance."""
    amounts: dict[Thing, int | Expr] = {}
    for stock in stocks:
        amount = stock.count if stock.chance is None else stock.chance.value()
        for thing in things_of(stock):
            amounts[thing] = amounts.get(thing, 0) + amount
        if len(amounts) > MOST_KINDS:
            raise _too_many()
    return amounts


def things_of(stock: Stock) -> list[Thing]:
    if stock.last is None:
        return [stock.labels]
    numbers = range(int(stock.labels[0]), stock.last + 1)
    if numbers.stop - numbers.start > MOST_KINDS:
        raise _too_many()
    return [(str(number),) for number in numbers]


def whole_weights(amounts: Mapping[Thing, int | Expr]) -> dict[Thing, int | Expr]:
    """Chances scaled to whole numbers, which are much faster to count with. Symbols are left as they are."""
    exact = {thing: sympy.Integer(amount) if isinstance(amount, int) else amount for thing, amount in amounts.items()}
    if not all(amount.is_Rational for amount in exact.values()):
        return dict(amounts)
    scale = math.lcm(*(int(amount.q) for amount in exact.values()))
    return {thing: int(amount * scale) for thing, amount in exact.items()}


def number_on(thing: Thing) -> int | None:
    return next((int(label) for label in thing if is_numeral(label)), None)


def number_has(number: int, trait: Event) -> bool:
    return bool(having(trait, frozenset({(str(number),)})))


def having(trait: Event, things: frozenset[Thing]) -> frozenset[Thing]:
    """Those of the things that have the trait. A label that none bears is taken for a slip, unless it is a number."""
    match trait:
        case Not(inner):
            return things - having(inner, things)
        case And(parts):
            return things.intersection(*(having(part, things) for part in parts))
        case Or(parts):
            return frozenset[Thing]().union(*(having(part, things) for part in parts))
        case Labelled(label):
            for spelling in (label, label.removesuffix("s"), label + "s"):
                if found := frozenset(thing for thing in things if spelling in thing):
                    return found
            if is_numeral(label):
                return frozenset()
            if label not in PROPERTIES:
                known = ", ".join(sorted({label for thing in things for label in thing})[:25])
                raise SymbayesError("invalid", f"nothing that is drawn there is {trait}.\nThe labels are: {known}.")
    return frozenset(thing for thing, number in numbers_on(things).items() if _passes(number, trait))


def numbers_on(things: Iterable[Thing]) -> dict[Thing, int]:
    numbers = {}
    for thing in sorted(things):
        if (number := number_on(thing)) is None:
            advice = "Speak of its label, or give every thing in the collection a number."
            raise SymbayesError("invalid", f"{' '.join(thing[:2])} has no number on it.\n{advice}")
        numbers[thing] = number
    return numbers


def _passes(number: int, trait: Event) -> bool:
    match trait:
        case Labelled("even" | "odd" as parity):
            return number % 2 == (parity == "odd")
        case Labelled("prime"):
            return bool(sympy.isprime(number))
        case Labelled("square"):
            return number >= 0 and math.isqrt(number) ** 2 == number
        case NumberTrait("multiple of", factor):
            return number % factor == 0 if factor else number == 0
        case NumberTrait(relation, bound):
            outcomes = {"above": number > bound, "below": number < bound}
            return (outcomes | {"at least": number >= bound, "at most": number <= bound})[relation]
    raise SymbayesError("invalid", f"{trait} is not a trait of a thing.\nWrite a label, such as red.")


def _too_many() -> SymbayesError:
    return SymbayesError("limit", f"A collection may have at most {MOST_KINDS:,} kinds of thing.\nGroup them.")
