"""Patterns written as the textbook's formulas."""

import itertools
from collections.abc import Sequence

from sympy import Add, Mul

from symbayes.derive.experiments.patterns import Part, Pattern, Slot
from symbayes.model.experiments import IndexedSum
from symbayes.model.spelling import spell, tidy
from symbayes.model.tallies import Check, Formula
from symbayes.model.terms import Call, Div, Pow, Sym, Term, integer, minus, product, total
from symbayes.model.things import Thing, things_of

MOST_TERMS = 12
_MOST_LISTED = 12


def is_weighted(slot: Slot) -> bool:
    """Whether its outcomes have stated chances, and are not simply equally likely."""
    return any(stock.chance is not None for stock in slot.collection.stocks)


def sum_of_terms(patterns: Sequence[Pattern], decimals: bool) -> list[Term] | None:
    """Lines of working with a term for each pattern, if they are few or run in a row."""
    if not patterns or any(part.ways is not None for pattern in patterns for part in pattern):
        return None
    if len(patterns) > MOST_TERMS:
        series = _series(patterns, decimals)
        return [series] if series else None
    if len(patterns[0]) == 1 and len(patterns[0][0].available) == 2:
        patterns = patterns[::-1]  # the count rises from term to term
    terms = [product(f for part in pattern for f in _factors(part, decimals)) for pattern in patterns]
    fractions = [term for term in terms if isinstance(term, Div) and isinstance(term.bottom, Call)]
    if fractions == terms and len({fraction.bottom for fraction in fractions}) == 1:
        whole = Div(total(fraction.top for fraction in fractions), fractions[0].bottom)
        return [whole, Div(spell(whole.top.value()), spell(whole.bottom.value()))]
    return [total(terms)]


def one_draw(patterns: Sequence[Pattern], slot: Slot, decimals: bool) -> list[Term]:
    parts = [pattern[0] for pattern in patterns]
    if is_weighted(slot):
        members = [thing for part in parts for name in part.hand for thing in slot.classes[name]]
        few = len(members) <= MOST_TERMS
        return [
            total(_chance(slot, [thing], decimals) for thing in members) if few else _chance(slot, members, decimals)
        ]
    favourable = sum(part.available[name] for part in parts for name in part.hand)
    return [Div(integer(favourable), integer(sum(slot.amounts.values())))]


def favourable_over_possible(patterns: Sequence[Pattern], slots: Sequence[Slot], decimals: bool) -> list[Term]:
    probability = Add(*(Mul(*(part.probability() for part in pattern)) for pattern in patterns))
    if any(map(is_weighted, slots)):
        return [spell(tidy(probability), decimals)]
    possible: list[Term] = []
    for _, group in itertools.groupby(slots, key=lambda slot: slot.run.drawing):
        same_drawing = list(group)
        left, sizes = sum(same_drawing[0].amounts.values()), [slot.run.size for slot in same_drawing]
        if same_drawing[0].replaced:
            possible.append(_power(integer(left), sum(sizes)))
        else:
            possible += [_choose(left - sum(sizes[:index]), size) for index, size in enumerate(sizes)]
    count = product(possible).value()
    return [Div(spell(probability * count), bottom) for bottom in (product(possible), spell(count))]


def listed_outcomes(patterns: Sequence[Pattern], slots: Sequence[Slot]) -> tuple[tuple[str, ...], ...]:
    """The favourable outcomes, where they are few, ordered, and each is told by its labels."""
    size = sum(slot.run.size for slot in slots)
    plain = all(len(thing) == 1 and amount == 1 for slot in slots for thing, amount in slot.amounts.items())
    if not plain or size > 4 or not all(slot.replaced or slot.run.size == 1 for slot in slots):
        return ()
    if len(patterns) > _MOST_LISTED or any(len(p) < len(slots) or any(part.ways for part in p) for p in patterns):
        return ()
    if len({slot.run.drawing for slot in slots}) < len(slots) and not all(slot.replaced for slot in slots):
        return ()
    outcomes: list[tuple[Thing, ...]] = []
    for pattern in patterns:
        for orders in itertools.product(*map(_orders, pattern)):
            choices = itertools.product(*(members for order in orders for members in order))
            outcomes += itertools.islice(choices, _MOST_LISTED + 1)
    places = {thing: place for slot in slots for place, thing in enumerate(slot.amounts)}
    outcomes.sort(key=lambda outcome: [places[thing] for thing in outcome])
    return tuple(tuple(thing[0] for thing in outcome) for outcome in outcomes) if len(outcomes) <= _MOST_LISTED else ()


def all_different(formula: Formula, slots: Sequence[Slot]) -> tuple[bool, Term] | None:
    """Whether the formula says, or denies, that equally likely draws all differ; and the chance that they do."""
    if not isinstance(formula, Check) or len(slots) != 1 or len(formula.terms) != 1:
        return None
    (slot,), ((_, tally),) = slots, formula.terms
    size, kinds = slot.run.size, len(slot.amounts)
    uniform = slot.replaced and len(set(slot.amounts.values())) == 1 and len(slot.classes) == kinds
    if not uniform or tally.function != "distinct" or tally.runs != (slot.run,) or not 1 < size <= kinds:
        return None
    *fewer, every = (formula.holds(lambda _, n=n: n) for n in range(1, size + 1))  # type: ignore[misc]
    if every in fewer:
        return None
    ways = product(integer(kinds - drawn) for drawn in range(size))
    short = ways if size <= MOST_TERMS // 2 else Div(_factorial(kinds), _factorial(kinds - size))
    return every, Div(short, _power(integer(kinds), size))


def _orders(part: Part) -> set[tuple[tuple[Thing, ...], ...]]:
    drawn = [part.slot.classes[name] for name, count in part.hand.items() for _ in range(count)]
    return set(itertools.permutations(drawn))


def _factors(part: Part, decimals: bool) -> tuple[Term, ...]:
    size, counts = part.slot.run.size, list(part.hand.values())
    if not part.slot.replaced and size > 1:
        ways = product(_binomial(integer(part.available[name]), integer(count)) for name, count in part.hand.items())
        return (Div(ways, _choose(sum(part.available.values()), size)),)
    powers = tuple(_power(_share(part, name, decimals), count) for name, count in part.hand.items())
    if len(counts) == 1:
        return powers
    if len(counts) == 2:
        return _binomial(integer(size), integer(counts[0])), *powers
    return Div(_factorial(size), product(map(_factorial, counts))), *powers


def _series(patterns: Sequence[Pattern], decimals: bool) -> Term | None:
    part = patterns[0][0]
    if len(part.available) != 2 or any(len(pattern) != 1 for pattern in patterns):
        return None
    success, failure = part.available
    counts = sorted(pattern[0].hand.get(success, 0) for pattern in patterns)
    taken = {symbol.name for stock in part.slot.collection.stocks for symbol in stock.find(Sym)}
    index = next((letter for letter in "kjim" if letter not in taken), None)
    if index is None or counts[-1] - counts[0] != len(counts) - 1:
        return None
    size, k = integer(part.slot.run.size), Sym(index)
    if part.slot.replaced:
        p, q = (_share(part, name, decimals) for name in (success, failure))
        body = product([_binomial(size, k), *([Pow(p, size)] if p == q else [Pow(p, k), Pow(q, minus(size, k))])])
    else:
        good, bad = (integer(amount) for amount in part.available.values())
        ways = product([_binomial(good, k), _binomial(bad, minus(size, k))])
        body = Div(ways, _choose(sum(part.available.values()), part.slot.run.size))
    return IndexedSum(index, counts[0], counts[-1], body)


def _share(part: Part, name: Thing, decimals: bool) -> Term:
    if is_weighted(part.slot):
        return _chance(part.slot, part.slot.classes[name], decimals)
    return Div(integer(part.available[name]), integer(sum(part.available.values())))


def _chance(slot: Slot, things: Sequence[Thing], decimals: bool) -> Term:
    """As it was typed, if one outcome has it."""
    value = Add(*(slot.amounts[thing] for thing in things))
    typed = (stock.chance for stock in slot.collection.stocks if things[0] in things_of(stock) and stock.chance)
    return next((c for c in typed if c.value() == value and "%" not in str(c)), spell(tidy(value), decimals))


def _power(base: Term, exponent: int) -> Term:
    return base if exponent == 1 else Pow(base, integer(exponent))


def _binomial(top: Term, bottom: Term) -> Term:
    return Call("binomial", (top, bottom))


def _choose(things: int, size: int) -> Term:
    return integer(things) if size == 1 else _binomial(integer(things), integer(size))


def _factorial(number: int) -> Term:
    return Call("factorial", (integer(number),))
