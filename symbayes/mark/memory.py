"""What a student has written so far, and so what the numbers in a later formula may stand for."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from sympy import Dummy, Expr, S

from symbayes.mark.catalogue import Catalogue
from symbayes.mark.numbers import (
    NoValueError,
    equal,
    evaluate,
    is_number,
    is_short,
    is_whole,
    last_place,
    leaves,
    numeral,
    parts,
    root,
    rounds_to,
    sample,
    significant_digits,
    subterms,
)
from symbayes.model.terms import Num, Quantity, Sym, Term

_MOST_COMBINATIONS = 300
_MOST_CANDIDATES = 3


class Memory:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.key = catalogue, catalogue.key
        self.worked_out: dict[Term, Expr] = {}
        """The quantities that have had a value, with the value as it was last written."""
        self.seen: dict[Expr, None] = {}
        """The exact value of every part of every true formula."""
        self.rounded: dict[Expr, list[Expr]] = {}
        """Each number written as a rounded result, with the exact values that it stood for."""
        self.rough: list[tuple[Expr, Expr]] = []
        """The value of each part of a formula that was worked from rounded numbers, with its exact value."""
        self.beliefs: dict[Term, Expr] = {}
        """The quantities that a slip has given wrong values."""
        self.slips: list[tuple[Expr, Expr]] = []
        """Each wrong value, with the right one."""

    def note(self, term: Term) -> None:
        for part in subterms(term):
            if not isinstance(part, Num) and (value := self.key.value(part)) is not None and not value.free_symbols:
                self.seen[value] = None

    def note_rough(self, term: Term) -> None:
        for part in subterms(term):
            face, *exact = itertools.islice(self.values(part), 2) if parts(part) else (None,)
            self.rough += [(face, value) for value in exact if value != face and not value.free_symbols]

    def values(self, term: Term, slipped: bool = False) -> Iterator[Expr]:
        """The value as written, and then with its rounded numbers made exact; if `slipped`, its wrong ones right."""
        face = self.key.value(term)
        if face is None:
            return
        yield face
        # By identity, since equal digits may stand for different things.
        options = {id(part): found for part in subterms(term) if (found := self._stands_for(part, slipped))}
        choices = itertools.product(*([*found, None] for found in options.values()))
        for choice in itertools.islice(choices, _MOST_COMBINATIONS) if options else ():
            with suppress(ArithmeticError):
                yield self.value_with(term, dict(zip(options, choice, strict=True)), id)

    def within_rounding(self, term: Term, truths: Sequence[Expr]) -> list[Expr]:
        """The truths that the term would equal if its numbers of three digits or more were not rounded."""
        face = self.key.value(term)
        numbers = {part for part in subterms(term) if isinstance(part, Num) and self._may_be_rounded(part)}
        if face is None or not numbers or face.free_symbols:
            return []
        places = max(len(str(last_place(number).q)) for number in numbers)
        long = [truth for truth in truths if not truth.free_symbols and not is_short(truth, places - 1)]
        moved = (self.value_with(term, {n: n.value() + last_place(n) / 2}) for n in numbers if long)
        slack = sum(abs(sample(value) - sample(face)) for value in moved)
        return [truth for truth in long if abs(sample(face) - sample(truth)) <= slack]

    def as_believed(self, term: Term) -> Expr | None:
        """The value if the student's wrong values were right."""
        with suppress(ArithmeticError, NoValueError):
            return self.value_with(term, self.beliefs)
        return None

    def as_written(self, term: Term) -> Expr | None:
        """The value from the student's own results, rounded as they were."""
        with suppress(ArithmeticError, NoValueError):
            return self.value_with(term, self.worked_out)
        return None

    def unknowns(self, *terms: Term) -> list[Term]:
        """The quantities in them that are neither given nor yet worked out."""
        found = dict.fromkeys(leaf for term in terms for leaf in leaves(term) if self._is_unknown(leaf))
        return list(found)

    def believe(self, left: Term, right: Term) -> None:
        """Take a false equation as the student does, so that later lines can follow from it."""
        lone = isinstance(left, Quantity) and left not in self.key.givens
        unknowns = [left] if lone else [one for one in self.unknowns(left, right) if one not in self.beliefs]
        subject = unknowns[0] if len(unknowns) == 1 else left if isinstance(left, Quantity) else None
        if subject is None:
            return
        unknown = Dummy()
        with suppress(ArithmeticError, NoValueError):
            known = {**self.beliefs, subject: unknown}
            if (value := root(self.value_with(left, known) - self.value_with(right, known), unknown)) is not None:
                self.beliefs[subject] = value
                self.slip(value, self.key.value(subject))

    def slip(self, wrong: Expr | None, right: Expr | None) -> None:
        if wrong is not None and right is not None and not equal(wrong, right) and (wrong, right) not in self.slips:
            self.slips += [(wrong, right), (S.One - wrong, S.One - right)]

    def is_familiar(self, term: Term) -> bool:
        """Whether a number is one that the problem or the work has had."""
        value, number = self.key.value(term), numeral(term)
        if value is None:
            return False
        known = (*self.seen, *self.rounded, *(wrong for wrong, _ in self.slips), *self.catalogue.numbers)
        return any(equal(one, value) or (number and rounds_to(one, value, number)) for one in known)

    def _is_unknown(self, leaf: Term) -> bool:
        if isinstance(leaf, Sym):
            return self.key.lookup(leaf) is not None and leaf not in self.worked_out
        return isinstance(leaf, Quantity) and leaf not in self.key.givens and leaf not in self.worked_out

    def value_with(
        self, term: Term, swapped: Mapping[Any, Expr | None], by: Callable[[Term], object] | None = None
    ) -> Expr:
        def swap(part: Term) -> Expr | None:
            value = swapped.get(by(part) if by else part)
            return self.key.lookup(part) if value is None else value

        return evaluate(term, swap)

    def _may_be_rounded(self, number: Num) -> bool:
        return not is_whole(number) and significant_digits(number) > 2 and number.value() not in self.key.given_values

    def _stands_for(self, part: Term, slipped: bool) -> list[Expr]:
        found = self._unrounded(part) if isinstance(part, Num) else []
        if slipped and (value := self.key.value(part)) is not None:
            digits = part if isinstance(part, Num) and not is_whole(part) else None
            slips = self.slips
            found += [
                right for wrong, right in slips if equal(wrong, value) or (digits and rounds_to(wrong, value, digits))
            ]
        return list(dict.fromkeys(found))[:_MOST_CANDIDATES]

    def _unrounded(self, number: Num) -> list[Expr]:
        shown, digits = number.value(), significant_digits(number)
        found = list(self.rounded.get(shown, ()))
        if digits == 0 or shown in self.key.given_values or (is_whole(number) and digits == 1):
            return found
        found += [exact for face, exact in self.rough if rounds_to(face, shown, number)]
        nearby = [value for value in self.seen if rounds_to(value, shown, number)]
        nearby += () if is_whole(number) else self.catalogue.rounding_to(number)
        # Nobody rounds 0.15 to 0.2 without saying so: that is another number, not a rounded one.
        return found + [value for value in nearby if value != shown and (digits > 1 or not is_short(value, 2))]


def is_plain(term: Term) -> bool:
    """Whether it is a number, with nothing left to work out."""
    return is_number(term) or numeral(term) is not None
