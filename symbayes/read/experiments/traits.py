"""The parts of an event: which draws it is about, what they are like, and how many of them."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from symbayes.errors import SymbayesError
from symbayes.model.events import And, Event, Not, all_of, any_of, negate
from symbayes.model.experiments import (
    DrawRange,
    Labelled,
    NumberTrait,
    is_numeral,
)
from symbayes.model.things import MOST_KINDS, Thing, having, number_on
from symbayes.read.experiments.frames import Frames
from symbayes.read.experiments.meanings import value_of
from symbayes.read.experiments.scene import Drawn, Scene
from symbayes.read.experiments.words import Word, phrase_ends

_LINKS = frozenset({"or", "and", ",", "nor", "but", "not"})
_FREQUENCIES = {"once": 1, "twice": 2, "thrice": 3}


@dataclass(frozen=True)
class Label:
    """A word for a trait, and the drawing that its clause is about if the clause names one."""

    trait: Event
    on: Drawn | None = None


class Said(NamedTuple):
    event: Event
    size: int = 0
    """How many draws the words themselves speak of."""
    exact_count: bool = False


class Amount(NamedTuple):
    test: Event
    """A trait of the count."""
    plain: int | None = None
    """The number, if it stands bare and so may be all the draws that there are."""


class Subject(NamedTuple):
    kind: str
    """"these" for the places listed, "last" or "next", or "all"."""
    numbers: tuple[int, ...] = ()


class Traits(Frames):
    def __init__(
        self, words: Sequence[Word], scene: Scene, sizes: Mapping[Drawn, int], at: int, observed: bool
    ) -> None:
        """`at` is where the words stand in the source. `observed` is whether something was said of an earlier draw."""
        super().__init__(words)
        self.scene, self.sizes, self.at, self.observed = scene, sizes, at, observed

    # Which draws

    def _bearers(self, label: Label | None) -> list[Drawn]:
        """The drawings that the trait can be said of. They have to be of one kind."""
        drawings = [label.on] if label and label.on else self.scene.drawings
        found = [drawn for drawn in drawings if label is None or fitting(label.trait, drawn) is not None]
        if label is None and self.scene.staged:
            found = [drawn for drawn in found if drawn.kind == found[-1].kind]
        return found if len({drawn.kind for drawn in found}) == 1 else []

    def _pool(self, label: Label | None) -> list[Drawn]:
        """Those that are meant where no place is named."""
        found = self._bearers(label)
        told = [drawn for drawn in found if drawn.steps[0][0] <= self.at]
        return (told or found)[-1:] if self.scene.staged else found

    def _names(self, drawings: list[Drawn]) -> list[str]:
        return [d.name + str(place) * (self.sizes[d] > 1) for d in drawings for place in range(1, self.sizes[d] + 1)]

    def _size(self, label: Label | None) -> int:
        pool = self._pool(label)
        return (
            0
            if self.scene.goal or any(drawn.is_in_batches for drawn in pool)
            else sum(self.sizes[drawn] for drawn in pool)
        )

    def _all(self, label: Label | None) -> tuple[DrawRange, ...]:
        return tuple(DrawRange(drawn.name) for drawn in self._pool(label))

    def _draws(self, subject: Subject, label: Label | None) -> list[str]:
        if subject.kind == "all":
            names = self._names(self._pool(label))
            return (
                names
                if (subject.numbers or self._size(label)) and len(names) > 1 and subject.numbers in ((), (len(names),))
                else []
            )
        bearers = self._bearers(label)
        if label and label.on and self.sizes[label.on] == 1:
            return self._names(bearers) if len(subject.numbers) < 2 else []
        if len(bearers) > 1 and any(self.sizes[drawn] > 1 for drawn in bearers):
            return []
        names = self._names(bearers)
        if subject.kind == "next":
            is_first_alone = len(bearers) != 1 or bearers[0].steps[0][1] < 2
            return names[1:] if len(names) == 2 and is_first_alone else []
        if subject.kind == "last":
            return (
                names[-subject.numbers[0] :] if all(d.size for d in bearers) and subject.numbers[0] < len(names) else []
            )
        return [names[place - 1] for place in subject.numbers] if 0 < max(subject.numbers) <= len(names) else []

    def _how_many(self, label: Label) -> int | None:
        """How many such things there are to draw, if that is settled."""
        pool = self._pool(label)
        if len(pool) != 1 or not pool[0].stock:
            return None
        return sum(pool[0].stock[thing] for thing in self._things(label))

    def on_nth(self, *places: Word) -> Subject:
        return Subject("these", tuple(place.number for place in places))

    def on_first_few(self, count: Word) -> Subject | None:
        return Subject("these", tuple(range(1, count.number + 1))) if 1 < count.number < 100 else None

    def on_last_few(self, count: Word | None = None) -> Subject | None:
        return Subject("last", (count.number if count else 1,)) if count is None or count.number > 1 else None

    def on_next_draw(self) -> Subject:
        return Subject("next", (2,))

    def on_pair(self, count: Word | None = None) -> Subject | None:
        return Subject("all", (2,)) if count is None or count.number == 2 else None

    def on_everything(self, count: Word | None = None) -> Subject:
        return Subject("all", (count.number,) if count else ())

    def on_so_many(self, count: Word) -> Subject:
        return Subject("all", (count.number,))

    def on_scope(self, count: Word | None = None) -> int:
        return count.number if count else 0

    # Traits

    def _label(self, trait: Event, *parts: Label) -> Label | None:
        drawings = {part.on for part in parts}
        label = Label(trait, drawings.pop() if drawings else None)
        return (
            label if not drawings and any(fitting(trait, drawn) is not None for drawn in self.scene.drawings) else None
        )

    def _things(self, label: Label) -> frozenset[Thing]:
        return frozenset(thing for drawn in self._bearers(label) for thing in fitting(label.trait, drawn) or ())

    def on_labels(self, *words: Word) -> Label | None:
        labels = [word.meaning for word in words]
        label = self._label(all_of(*(label.trait for label in labels)), *labels)
        return label if label and (len(words) == 1 or self._things(label)) else None

    def on_numeral(self, number: Word, suit: Word | None = None) -> Label | None:
        if suit is None:
            label = self._label(Labelled(str(number.number)))
            is_card = label and any(len(thing) > 2 for drawn in self._bearers(label) for thing in drawn.things)
            return None if label and is_card and not self._things(label) else label
        is_suit = all(len(thing) > 2 and thing[1] == str(suit.meaning.trait) for thing in self._things(suit.meaning))
        of = self.words[self.start].span.end + len(" of ") == suit.span.start
        return self._label(And((Labelled(str(number.number)), suit.meaning.trait))) if is_suit and of else None

    def on_number_quality(self, amount: Amount) -> Label | None:
        is_prefixed = self.words[self.start].count is None
        return None if is_prefixed and self._number_follows() else self._label(amount.test)

    def on_bounded_label(self, word: Word, amount: Amount) -> Label | None:
        return self._label(all_of(word.meaning.trait, amount.test), word.meaning)

    def on_multiple(self, *factors: Word) -> Label | None:
        if len(factors) == 1 and self._number_follows():
            return None
        join = all_of if "and" in self._texts else any_of
        return self._label(join(*(NumberTrait("multiple of", factor.number) for factor in factors)))

    def on_multiple_of_one(self, factor: Word, other: Word) -> Label | None:
        first, second = (NumberTrait("multiple of", word.number) for word in (factor, other))
        return self._label(all_of(first, Not(second))) if self.words[self.end - 2].text == "by" else None

    def on_multiple_of_neither(self, *factors: Word) -> Label | None:
        return self._label(Not(any_of(*(NumberTrait("multiple of", factor.number) for factor in factors))))

    def on_factor(self, whole: Word) -> Label | None:
        factors = [number for number in range(1, min(whole.number, MOST_KINDS) + 1) if whole.number % number == 0]
        is_whole = factors and not self._number_follows()
        return self._label(any_of(*(Labelled(str(factor)) for factor in factors))) if is_whole else None

    def _number_follows(self) -> bool:
        """In "a multiple of 3 or 5" or "below 3 or 5", the second number does not stand alone."""
        following = self.words[self.end :]
        links = list(itertools.takewhile(lambda word: word.text in _LINKS, following))
        return 0 < len(links) < len(following) and following[len(links)].count is not None

    def on_but_not(self, label: Label, other: Label) -> Label | None:
        """ "A red card that is not a king"."""
        both = self._label(all_of(label.trait, negate(other.trait)), label, other)
        narrows = both and self._things(both) and self._things(both) < self._things(label)
        return both if narrows and all(self.sizes[drawn] == 1 for drawn in self.scene.drawings) else None

    def on_not_trait(self, label: Label) -> Label:
        return Label(negate(label.trait), label.on)

    def on_every_trait(self, *labels: Label) -> Label | None:
        label = self._label(all_of(*(label.trait for label in labels)), *labels)
        # "A red and a blue" are two things, since no one thing is both.
        numeric = any(any(part.trait.find(NumberTrait)) or isinstance(part.trait, Not) for part in labels)
        return label if label and (len(labels) == 1 or numeric or self._things(label)) else None

    def on_any_trait(self, *labels: Label) -> Label | None:
        texts = [word.text for word in self.words[self.start : self.end]]
        if (
            len(labels) > 1
            and isinstance(labels[0].trait, Not)
            and not any(w.before_verb for w in self.words[self.start + 1 : self.end] if w.text == "or")
        ):
            return None  # "not 1 or 5" is neither; "is not 1 or is 5" would have a verb
        last = len(texts) - texts[::-1].index("or") if "or" in texts else 0
        if len({isinstance(label.trait, And) for label in labels}) > 1 and texts[last] != "a":
            return None  # in "a red king or queen", the queen may be red too
        return (
            self._label(any_of(*(label.trait for label in labels)), *labels)
            if len(labels) == 1 or "or" in texts
            else None
        )

    def on_no_trait(self, *labels: Label) -> Label | None:
        return self._label(Not(any_of(*(label.trait for label in labels))), *labels)

    # Amounts

    def on_exactly(self, count: Word) -> Amount:
        return Amount(Labelled(str(count.number)))

    def on_zero(self) -> Amount | None:
        is_pair = self.words[self.start].text != "neither" or self._size(None) in (0, 2)
        return Amount(Labelled("0")) if is_pair else None

    def on_number_options(self, *counts: Word) -> Amount | None:
        if len(counts) > 1 and self.words[self.end - 2].text != "or":
            return None
        return Amount(
            any_of(*(Labelled(str(c.number)) for c in counts)), counts[0].number if len(counts) == 1 else None
        )

    def on_at_least(self, count: Word) -> Amount:
        return Amount(NumberTrait("at least", count.number))

    def on_at_most(self, count: Word) -> Amount:
        return Amount(NumberTrait("at most", count.number))

    def on_above(self, count: Word) -> Amount:
        return Amount(NumberTrait("above", count.number))

    def on_below(self, count: Word) -> Amount:
        return Amount(NumberTrait("below", count.number))

    def on_within(self, low: Word, high: Word) -> Amount:
        return Amount(And((NumberTrait("at least", low.number), NumberTrait("at most", high.number))))

    def on_strictly_within(self, low: Word, high: Word) -> Amount:
        return Amount(And((NumberTrait("above", low.number), NumberTrait("below", high.number))))

    def on_portion(self, share: Word) -> Amount | None:
        """ "More than half", "60% or more"."""
        if not all(drawn.size for drawn in self._pool(None)):
            return None
        count = value_of(share) * self._size(None)

        def says(name: str) -> bool:
            return any(phrase_ends(name, self.words[: self.end], at) for at in range(self.start, self.end))

        if "least" in self._texts or says("OR_MORE"):
            return Amount(NumberTrait("at least", math.ceil(count)))
        if "most" in self._texts or says("OR_FEWER"):
            return Amount(NumberTrait("at most", math.floor(count)))
        if says("ABOVE"):
            return Amount(NumberTrait("above", math.floor(count)))
        if says("BELOW"):
            return Amount(NumberTrait("below", math.ceil(count)))
        return Amount(Labelled(str(count))) if count.denominator == 1 else None

    def on_frequency(self) -> Amount:
        *bound, word = (word.text for word in self.words[self.start : self.end])
        relation = " ".join(bound) if bound[:1] == ["at"] else "above" if bound[1:] else ""
        number = _FREQUENCIES[word]
        test = NumberTrait(cast(Any, relation), number) if relation else Labelled(str(number))
        return Amount(test, None if bound else number)


def fitting(trait: Event, drawn: Drawn) -> frozenset[Thing] | None:
    """The things of the drawing that have the trait, or None if it cannot be said of them."""
    numerals = any(is_numeral(label.label) for label in trait.find(Labelled))
    if numerals and all(number_on(thing) is None for thing in drawn.things):
        return None
    try:
        return having(trait, drawn.things)
    except SymbayesError:
        return None
