"""Names the mistake in a false link, by testing what each faulty rule would have given."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sympy import Expr, Rational

from symbayes.errors import SymbayesError
from symbayes.mark.agreement import is_truncation
from symbayes.mark.catalogue import World
from symbayes.mark.faults import Fault
from symbayes.mark.feedback import explain
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import equal, evaluate, is_number, leaves, numeral, parts, rounds_to, sample, subterms
from symbayes.model.events import negate
from symbayes.model.facts import Relation
from symbayes.model.report import Phrase
from symbayes.model.terms import ONE, Add, Div, Mul, Neg, Num, Prob, Quantity, Sym, Term

_MOST_OPERANDS_TO_GROUP = 5
_MOST_MEANINGS = 400
_POWERS_OF_TEN = frozenset(Rational(10) ** power for power in (-4, -3, -2, -1, 1, 2, 3, 4))


class Diagnosis(NamedTuple):
    mistake: str
    feedback: Phrase


@dataclass(frozen=True)
class FalseLink:
    head: Term
    """The first side of the chain."""
    before: Term
    """The last side that was true."""
    written: Term
    truth: Expr | None
    earlier: tuple[Term, Term] | None
    """The two ends of the statement before this one, if that was true."""


def diagnose(link: FalseLink, memory: Memory) -> Diagnosis | None:
    """None unless the name is sure."""
    with suppress(ArithmeticError, SymbayesError):
        return _Diagnostician(link, memory).diagnosis()
    return None


class _Diagnostician:
    def __init__(self, link: FalseLink, memory: Memory) -> None:
        self.link, self.memory, self.key, self.catalogue = link, memory, memory.key, memory.catalogue
        self.written, self.before = link.written, self._last_true_form()

    def diagnosis(self) -> Diagnosis | None:
        earlier, now = self.link.earlier or (), (self.link.head, self.written)
        solving = any(map(_has_numbers, earlier)) or _probabilities(earlier) == _probabilities(now)
        tests = (
            self._early_rounding,
            self._percent_slip,
            self._bad_evaluation,
            *[self._bad_rearrangement] * solving,
            self._misconception,
            self._mistyped,
            self._bad_rearrangement,
            self._bad_complement,
            self._misconception_in_numbers,
            self._miscopied,
            self._bad_result,
        )
        return next((found for test in tests if (found := test())), None)

    def _last_true_form(self) -> Term:
        """A statement that repeats one side of the statement before it is a step from that statement's other side."""
        link = self.link
        if link.before is link.head and link.earlier and link.earlier[0] == link.head and not is_plain(link.head):
            return link.earlier[1]
        return link.before

    def _is_true_with(self, swapped: dict[Term, Term]) -> bool:
        """Whether the link is true once the parts are replaced."""
        right, left = (_replaced(side, swapped) for side in (self.written, self.link.head))
        if self.link.truth is None:
            return left == right
        truths = [self.link.truth] if left == self.link.head else list(self.memory.values(left))
        with suppress(ArithmeticError):
            return any(equal(value, truth) for value in self.memory.values(right) for truth in truths)
        return False

    # Slips in numbers

    def _early_rounding(self) -> Diagnosis | None:
        number, shown = numeral(self.written), self.key.value(self.written)
        if shown is None or self.link.truth is None or (number is None and not self.written.is_closed):
            return None
        sources = [self.key.value(self.before), self.memory.as_written(self.before)]
        if self.link.earlier and self.link.before is self.link.head:
            values = list(self.memory.values(self.link.earlier[0]))
            sources += values[:1] if any(equal(value, self.link.truth) for value in values) else []
        for source in sources:
            off = source is not None and not equal(source, self.link.truth)
            if off and (equal(source, shown) or (number and rounds_to(source, shown, number))):
                return Diagnosis("early-rounding", explain("early-rounding"))
        return None

    def _percent_slip(self) -> Diagnosis | None:
        truth, shown, number = self.link.truth, self.key.value(self.written), numeral(self.written)
        if truth is None or shown is None or truth.free_symbols or shown.free_symbols:
            return None
        shifted = number and shown != 0 and any(rounds_to(truth * power, shown, number) for power in _POWERS_OF_TEN)
        if shifted and _has_percent(self.written) != _has_percent(self.before):
            return Diagnosis("percent-slip", explain("percent-slip")) if self._converts() else None
        numbers = [number for term in (self.before, *self.key.givens.values()) for number in term.find(Num)]
        written = dict.fromkeys(leaf for leaf in leaves(self.written) if isinstance(leaf, Num))
        slips = [(wrong, right) for wrong in written for right in numbers if _is_misconverted(wrong, right)]
        by_power = [{w: r for w, r in slips if w.value() / r.value() == power} for power in _POWERS_OF_TEN]
        mended = any(self._is_true_with(dict(some)) for mends in by_power for some in _subsets(list(mends.items())))
        if mended or any(self._mends(wrong, right) for wrong, right in slips):
            return Diagnosis("percent-slip", explain("percent-slip"))
        return None

    def _converts(self) -> bool:
        """Whether the step is a change of form, and not a calculation that happens to hold a % sign."""
        return _has_percent(self.written) or is_plain(self.before)

    def _bad_evaluation(self) -> Diagnosis | None:
        """A right expression in numbers or letters, followed by a wrong one."""
        if not (self.before.is_closed and self.written.is_closed) or isinstance(self.before, Sym):
            return None
        if any(self.before.find(Sym)):
            return (
                None if self.memory.unknowns(self.before) and self.before is self.link.head else self._slip("algebra")
            )
        if any(self.written.find(Sym)) or (is_plain(self.before) and not is_plain(self.written)):
            return None
        return None if is_truncation([self.before.value()], self.written) else self._slip("arithmetic")

    def _slip(self, mistake: str) -> Diagnosis:
        return Diagnosis(mistake, explain(mistake, wanted=self.before, written=self.written))

    def _mistyped(self) -> Diagnosis | None:
        typos = (_is_typo(wrong, self.key.givens[given]) for wrong, given in self._miscopies()[:1])
        return self._miscopied() if any(typos) else None

    def _miscopied(self) -> Diagnosis | None:
        found = self._miscopies()
        if not found:
            return None
        wrong, quantity = found[0]
        given = self.key.givens[quantity]
        return Diagnosis("miscopied-given", explain("miscopied-given", written=wrong, wanted=Relation(quantity, given)))

    def _miscopies(self) -> list[tuple[Term, Term]]:
        """Each number that is the only thing wrong, with the given that belongs in its place."""
        numbers = dict.fromkeys(leaf for side in (self.written, self.link.head) for leaf in leaves(side))
        found = []
        for wrong in filter(is_number, numbers):
            whole = wrong in (self.written, self.link.head)
            for quantity, given in self.key.givens.items():
                restated = self.catalogue.same(quantity, self.link.before) or self.catalogue.same(
                    quantity, self.written
                )
                if whole and not restated and not (wrong == self.link.head and _is_typo(wrong, given)):
                    continue
                plausible = restated or _is_typo(wrong, given) or (not self._is_known(wrong) and wrong.value() < 1)
                if is_number(given) and plausible and self._mends(wrong, given):
                    found.append((wrong, quantity))
        return found

    def _is_known(self, number: Term) -> bool:
        value = number.value()
        return value in self.key.given_values or 1 - value in self.key.given_values or value in self.memory.seen

    def _mends(self, wrong: Term, right: Term) -> bool:
        """Whether the link is true with the number changed everywhere, in one place, or with its complement too."""
        if self._is_true_with({wrong: right}):
            return True
        opposite = {part: Add((ONE, Neg(right))) for part in leaves(self.written) if _sum_to_one(part, wrong)}
        if opposite and self._is_true_with({**opposite, wrong: right}):
            return True
        copies = [part for part in subterms(self.written) if part == wrong]
        return len(copies) > 1 and any(self._is_true_with({_Only(copy): right}) for copy in copies)

    # Faulty rules

    def _misconception(self, as_written: bool = True) -> Diagnosis | None:
        """The largest part that is a faulty rule's formula for some probability, and is the only thing wrong."""
        wanted = [one for side in (self.link.head, self.link.before, self.written) for one in side.find(Prob)]
        if is_number(self.link.head):
            wanted += [one for one in self.key.given_values.get(self.link.head.value(), ()) if isinstance(one, Prob)]
        everything = list(dict.fromkeys([*wanted, *self.catalogue.probabilities]))
        world = World(self.catalogue.logic, everything if self.catalogue.is_small else wanted)
        typo = any(_is_typo(wrong, self.key.givens[given], surely=True) for wrong, given in self._miscopies())
        for part, mend in self._parts():
            if is_number(part) and (typo or (part is self.written and not as_written and not _is_unreduced(part))):
                continue
            candidates = wanted if part is self.written or not self.catalogue.is_small else everything
            faults = [f for f in self._faults_giving(part, candidates) if self._is_true_with(mend(f.wanted))]
            if as_written and faults:
                meanings = self._meanings(part, world, part is self.written)
                faults = [fault for fault in faults if fault.formula.value(world.value) in meanings]
            if fault := _the_one(faults, part, wanted):
                return Diagnosis(fault.mistake, explain(fault.mistake, wanted=fault.wanted, faulty=fault.formula))
            if faults:
                return None
        return None

    def _misconception_in_numbers(self) -> Diagnosis | None:
        """Part of the faulty formula was worked out unseen, as the 0.21 of 0.6 + 0.35 - 0.21 was."""
        return self._misconception(as_written=False) if self.written.is_closed else None

    def _parts(self) -> Iterator[tuple[Term, "_Mend"]]:
        found = [one for side in (self.written, self.link.head) for one in _groupings(side)]
        yield from sorted(found, key=lambda one: (one[0] is not self.written, -len(leaves(one[0]))))

    def _faults_giving(self, part: Term, candidates: list[Prob]) -> Iterator[Fault]:
        if self.key.value(part) is None:
            yield from (
                f
                for one in candidates
                for _, f in self.catalogue.faults(one, part.find(Prob))
                if _alike(f.formula, part)
            )
            return
        values, number = {sample(value) for value in self.memory.values(part)}, numeral(part)
        for wanted in dict.fromkeys(candidates):
            for value, fault in self.catalogue.faults(wanted, part.find(Prob)):
                close = number and len(number.text) > 3 and value is not None and rounds_to(value, part.value(), number)
                if value in values or close:
                    yield fault

    def _meanings(self, term: Term, world: World, whole: bool = False) -> set[Expr]:
        """The formulas that the term may be, with each number taken for a probability that has that value."""
        if isinstance(term, Quantity):
            return {world.value(term)}
        found = {term.value()} if isinstance(term, Num) and term.text.isdigit() else set()
        if term.is_closed and (is_number(term) or not whole or isinstance(term, Sym)):
            for value in self.memory.values(term):
                for one in self.catalogue.by_value.get(sample(value), ()) if self.catalogue.is_small else ():
                    if not whole or self._is_at_hand(one):
                        found.add(world.value(one))
        inner = () if whole and is_number(term) else parts(term)
        for values in itertools.islice(itertools.product(*(self._meanings(p, world) for p in inner)), _MOST_MEANINGS):
            with suppress(ArithmeticError):
                chosen = dict(zip(map(id, inner), values, strict=True))
                found |= {evaluate(term, lambda part, chosen=chosen: chosen.get(id(part)))} if inner else set()  # type: ignore[misc]
        return found

    def _is_at_hand(self, probability: Prob) -> bool:
        """A bare number says which formula was meant only if it is a given, its opposite, or an earlier result."""
        opposite = Prob(negate(probability.event), probability.given)
        known = (*self.key.givens, *self.memory.worked_out)
        return any(self.catalogue.same(one, other) for one in known for other in (probability, opposite))

    def _bad_complement(self) -> Diagnosis | None:
        match self.written:
            case Add((Num("1"), Neg(Prob()))) if isinstance(self.before, Prob):
                return Diagnosis(
                    "wrong-complement", explain("wrong-complement", wanted=self.before, faulty=self.written)
                )
        return None

    # Slips in solving

    def _bad_rearrangement(self) -> Diagnosis | None:
        """A true equation in an unknown, followed by a false one."""
        link = self.link
        if link.earlier is None:
            return None
        was, now = self.memory.unknowns(*link.earlier), self.memory.unknowns(link.head, link.before, self.written)
        solving = [one for one in was if one in now and one not in link.earlier]
        if link.before is not link.head:
            solving = self.memory.unknowns(link.before) if isinstance(link.before, Add | Mul | Div) else []
            solving = [one for one in solving if one in self.memory.unknowns(self.written) and link.head.is_closed]
        if not solving:
            return None
        results = [side for side in (link.head, self.written) if is_plain(side) and side not in link.earlier]
        if len(results) == 1 and not self._is_misplaced(results[0], link.earlier):
            return None
        return Diagnosis("algebra", explain("algebra"))

    def _is_misplaced(self, result: Term, earlier: tuple[Term, Term]) -> bool:
        """Whether a number is right for the step, or comes from a wrong move, and so is not a slip in arithmetic."""
        numbers = [leaf.value() for side in earlier for leaf in leaves(side) if is_number(leaf)]
        pairs = list(itertools.permutations(numbers, 2))
        moves = [value for a, b in pairs for value in (a + b, a - b, a * b, *([a / b] if b else []))]
        number = numeral(result)
        return any(move == result.value() or (number and rounds_to(move, result.value(), number)) for move in moves)

    def _bad_result(self) -> Diagnosis | None:
        """A right formula whose values are all at hand, followed by a wrong result."""
        compound = isinstance(self.before, Add | Mul | Div) and not self.before.is_closed
        if compound and is_plain(self.written) and not self.memory.unknowns(self.before):
            return self._slip("arithmetic")
        return None


@dataclass(frozen=True, eq=False)
class _Only(Term):
    """As a key of `_replaced`: this very occurrence of a term, not its equals."""

    term: Term

    __hash__ = object.__hash__
    __eq__ = object.__eq__


class _Mend(NamedTuple):
    """Puts a term in the place of some operands of a sum or product, or of a whole part."""

    place: Term
    others: tuple[Term, ...] = ()

    def __call__(self, term: Term) -> dict[Term, Term]:
        if not self.others:
            return {_Only(self.place): term}
        return {_Only(self.place): (Add if isinstance(self.place, Add) else Mul)((term, *self.others))}


def _replaced(term: Term, swapped: dict[Term, Term]) -> Term:
    only = {id(place.term): new for place, new in swapped.items() if isinstance(place, _Only)}
    return term.rewrite(lambda node: only.get(id(node)) or (swapped.get(node) if isinstance(node, Term) else None))


def _groupings(term: Term) -> Iterator[tuple[Term, _Mend]]:
    yield term, _Mend(term)
    operands = () if is_number(term) else parts(term)
    if isinstance(term, Add | Mul) and len(operands) <= _MOST_OPERANDS_TO_GROUP:
        for size in range(2, len(operands)):
            for chosen in itertools.combinations(range(len(operands)), size):
                others = tuple(one for index, one in enumerate(operands) if index not in chosen)
                yield type(term)(tuple(operands[index] for index in chosen)), _Mend(term, others)
    for operand in operands:
        yield from _groupings(operand)


def _the_one(faults: list[Fault], part: Term, wanted: list[Prob]) -> Fault | None:
    # Likelihood times prior is the joint probability, so only the way that it is written tells these two apart.
    unlike = "joint-for-conditional" if isinstance(part, Mul) else "missing-normaliser"
    if {"joint-for-conditional", "missing-normaliser"} <= {fault.mistake for fault in faults}:
        faults = [fault for fault in faults if fault.mistake != unlike]
    faults = [fault for fault in faults if any(fault.formula.find(Neg)) == any(part.find(Neg))] or faults
    faults = [fault for fault in faults if fault.wanted in wanted] or faults
    return faults[0] if len({fault.mistake for fault in faults}) == 1 else None


def _alike(first: Term, second: Term) -> bool:
    return type(first) is type(second) and set(leaves(first)) == set(leaves(second))


def _probabilities(terms: tuple[Term, ...]) -> set[Prob]:
    return {probability for term in terms for probability in term.find(Prob)}


def _has_numbers(term: Term) -> bool:
    return any(number != ONE for number in term.find(Num))


def _is_unreduced(number: Term) -> bool:
    """95/105 still shows how it was got."""
    return isinstance(number, Div) and number.value().q != number.bottom.value()


def _is_misconverted(wrong: Num, right: Num) -> bool:
    shifted = right.value() != 0 and wrong.value() / right.value() in _POWERS_OF_TEN
    return bool(shifted) and _has_percent(wrong) != _has_percent(right)


def _subsets(pairs: list[tuple[Num, Num]]) -> Iterator[tuple[tuple[Term, Term], ...]]:
    for size in range(2, len(pairs[:_MOST_OPERANDS_TO_GROUP]) + 1):
        yield from itertools.combinations(pairs[:_MOST_OPERANDS_TO_GROUP], size)


def _has_percent(term: Term) -> bool:
    return any(number.text.endswith("%") for number in term.find(Num))


def _sum_to_one(first: Term, second: Term) -> bool:
    return is_number(first) and first != second and first.value() + second.value() == 1


def _is_typo(wrong: Term, given: Term, surely: bool = False) -> bool:
    """Digits in another order or place; or, unless `surely`, one digit changed."""
    typed, meant = (str(term).replace(".", "").replace("%", "") for term in (wrong, given))
    if sorted(typed.replace("0", "")) == sorted(meant.replace("0", "")):
        return True
    return not surely and len(typed) == len(meant) > 2 and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1
