"""Finds the slip in a false link whose method is right: in rounding, copying, arithmetic or algebra."""

import itertools
from collections.abc import Iterator

from sympy import Rational

from symbayes.mark.agreement import is_truncation
from symbayes.mark.memory import is_plain
from symbayes.mark.naming.mending import MOST_OPERANDS_TO_GROUP, Diagnosis, FalseLink, named
from symbayes.mark.numbers import equal, is_number, leaves, numeral, rounds_to
from symbayes.model.facts import Relation
from symbayes.model.terms import Add, Div, Mul, Num, Sym, Term

_POWERS_OF_TEN = tuple(Rational(10) ** power for power in (-4, -3, -2, -1, 1, 2, 3, 4))


def early_rounding(link: FalseLink) -> Diagnosis | None:
    memory = link.memory
    number, shown = numeral(link.written), memory.key.value(link.written)
    if shown is None or link.truth is None or not link.written.is_closed:
        return None
    sources = [memory.key.value(link.source), memory.as_written(link.source)]
    if link.earlier and link.is_first:
        values = list(memory.values(link.earlier[0]))
        sources += values[:1] if any(equal(value, link.truth) for value in values) else []
    rough = (source for source in sources if source is not None and not equal(source, link.truth))
    explained = any(equal(source, shown) or (number and rounds_to(source, shown, number)) for source in rough)
    return named("early-rounding") if explained else None


def percent_slip(link: FalseLink) -> Diagnosis | None:
    truth, shown, number = link.truth, link.memory.key.value(link.written), numeral(link.written)
    if truth is None or shown is None or truth.free_symbols or shown.free_symbols:
        return None
    shifted = number and shown != 0 and any(rounds_to(truth * power, shown, number) for power in _POWERS_OF_TEN)
    if shifted and _has_percent(link.written) != _has_percent(link.source):
        # It has to be a change of form, and not a calculation that happens to hold a % sign.
        return named("percent-slip") if _has_percent(link.written) or is_plain(link.source) else None
    numbers = [number for term in (link.source, *link.memory.key.givens.values()) for number in term.find(Num)]
    written = dict.fromkeys(leaf for leaf in leaves(link.written) if isinstance(leaf, Num))
    slips = [(wrong, right) for wrong in written for right in numbers if _is_misconverted(wrong, right)]
    several = (some for size in (2, 3, 4) for some in itertools.combinations(slips[: 2 * MOST_OPERANDS_TO_GROUP], size))
    mended = any(link.is_mended_by(*slip) for slip in slips) or any(link.is_true_with(dict(some)) for some in several)
    return named("percent-slip") if mended else None


def bad_evaluation(link: FalseLink) -> Diagnosis | None:
    """A right expression in numbers or letters, followed by a wrong one."""
    source, written = link.source, link.written
    if not (source.is_closed and written.is_closed) or isinstance(source, Sym):
        return None
    if any(source.find(Sym)):
        is_equation = source is link.head and link.memory.unknowns(source)
        return None if is_equation else named("algebra", wanted=source, written=written)
    if any(written.find(Sym)) or (is_plain(source) and not is_plain(written)):
        return None
    return None if is_truncation([source.value()], written) else named("arithmetic", wanted=source, written=written)


def bad_result(link: FalseLink) -> Diagnosis | None:
    """A right formula whose values are all at hand, followed by a wrong result."""
    compound = isinstance(link.source, Add | Mul | Div) and not link.source.is_closed
    if compound and is_plain(link.written) and not link.memory.unknowns(link.source):
        return named("arithmetic", wanted=link.source, written=link.written)
    return None


def bad_rearrangement(link: FalseLink) -> Diagnosis | None:
    """A true equation in an unknown, followed by a false one."""
    unknowns = link.memory.unknowns
    if link.earlier is None:
        return None
    if link.is_first:
        solving = set(unknowns(*link.earlier)) & set(unknowns(link.head, link.written)) - set(link.earlier)
    else:
        simplifying = link.head.is_closed and isinstance(link.before, Add | Mul | Div)
        solving = set(unknowns(link.before)) & set(unknowns(link.written)) if simplifying else set()
    results = [side for side in (link.head, link.written) if is_plain(side) and side not in link.earlier]
    sure = len(results) != 1 or _comes_from_a_move(results[0], link.earlier)
    return named("algebra") if solving and sure else None


def miscopied(link: FalseLink, only_typos: bool = False) -> Diagnosis | None:
    for wrong, stated in _miscopies(link):
        if not only_typos or _is_typo(wrong, stated.right):
            return named("miscopied-given", written=wrong, wanted=stated)
    return None


def mistyped(link: FalseLink) -> Diagnosis | None:
    return miscopied(link, only_typos=True)


def has_sure_typo(link: FalseLink) -> bool:
    return any(_has_same_digits(wrong, stated.right) for wrong, stated in _miscopies(link))


def _miscopies(link: FalseLink) -> Iterator[tuple[Term, Relation]]:
    """Each number that is the only thing wrong, with the given that belongs in its place."""
    key, same = link.memory.key, link.memory.catalogue.same
    for wrong in dict.fromkeys(leaf for side in (link.written, link.head) for leaf in leaves(side) if is_number(leaf)):
        value = wrong.value()
        is_new = not (value in key.given_values or 1 - value in key.given_values or value in link.memory.seen)
        for quantity, given in key.givens.items():
            restated = same(quantity, link.before) or same(quantity, link.written)
            typo = wrong != link.written and _is_typo(wrong, given)
            substituted = wrong not in (link.written, link.head) and is_new and value < 1
            if is_number(given) and (restated or typo or substituted) and link.is_mended_by(wrong, given):
                yield wrong, Relation(quantity, given)


def _comes_from_a_move(result: Term, earlier: tuple[Term, Term]) -> bool:
    """Whether a number is two of the last equation's numbers combined, and so is no slip in arithmetic."""
    numbers = [leaf.value() for side in earlier for leaf in leaves(side) if is_number(leaf)]
    pairs, number = itertools.permutations(numbers, 2), numeral(result)
    moves = (value for a, b in pairs for value in (a + b, a - b, a * b, *([a / b] if b else [])))
    return any(move == result.value() or (number and rounds_to(move, result.value(), number)) for move in moves)


def _has_percent(term: Term) -> bool:
    return any(number.text.endswith("%") for number in term.find(Num))


def _is_misconverted(wrong: Num, right: Num) -> bool:
    shifted = right.value() != 0 and wrong.value() / right.value() in _POWERS_OF_TEN
    return bool(shifted) and _has_percent(wrong) != _has_percent(right)


def _digits(term: Term) -> str:
    return str(term).replace(".", "").replace("%", "")


def _has_same_digits(wrong: Term, given: Term) -> bool:
    return sorted(_digits(wrong).replace("0", "")) == sorted(_digits(given).replace("0", ""))


def _is_typo(wrong: Term, given: Term) -> bool:
    """The digits in another order or place, or one of them changed."""
    typed, meant = _digits(wrong), _digits(given)
    one_changed = len(typed) == len(meant) > 2 and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1
    return one_changed or _has_same_digits(wrong, given)
