"""What the phrases of a story can mean. A class's name, in capitals, is a terminal for later frames."""

from dataclasses import dataclass
from fractions import Fraction

from symbayes.read.experiments.words import Word


@dataclass(frozen=True)
class Inert:
    random: bool = False


@dataclass(frozen=True)
class Manner:
    replaced: bool
    words: tuple[Word, ...] = ()
    """Those that say which draw is meant."""


@dataclass(frozen=True)
class Ask:
    pass


@dataclass(frozen=True)
class Numbers:
    values: tuple[int, ...]


@dataclass(frozen=True)
class Sides:
    count: int


@dataclass(frozen=True)
class Device:
    kind: str
    count: int | None
    """None where it was spoken of before."""
    plural: bool
    colours: tuple[str, ...] = ()
    """Those by which two dice are told apart."""


@dataclass(frozen=True)
class Repeats:
    count: int


@dataclass(frozen=True)
class Place:
    role: str = ""
    """The preposition: "from", "to" or none."""
    tag: str = ""
    position: int | None = None
    """Counted from 1. "The other" is 0."""
    count: int | None = None
    """Of "two bags"."""
    each: bool = False
    is_deck: bool = False


@dataclass(frozen=True)
class Item:
    count: int | None
    """None for "the rest"."""
    words: tuple[Word, ...]
    """None of them for "of each"."""
    told: bool = False
    """Whether it says what some of a whole are, as in "5 are red"."""


@dataclass(frozen=True)
class Stocks:
    items: tuple[Item, ...]
    is_held: bool = False
    """Whether a word such as "contains" leads it, with a count before that: "a lot of 9 lamps contains 2 duds"."""
    are_named: bool = False
    """Whether each thing has a name of its own."""


@dataclass(frozen=True)
class Subkinds:
    """So many of each kind have a further trait: "3 apples and 2 pears are bruised"."""

    items: tuple[Item, ...]
    trait: tuple[Word, ...]


@dataclass(frozen=True)
class Change:
    """Things of known kinds that are added, or with a negative count taken away. None is all of a kind."""

    items: tuple[Item, ...]


@dataclass(frozen=True)
class Action:
    count: int
    words: tuple[Word, ...] = ()
    """What is drawn."""
    lost: bool = False
    place: int = 0
    """Of "a third ball"."""


@dataclass(frozen=True)
class Addition:
    """So many more of the kind that was drawn."""

    count: int


@dataclass(frozen=True)
class Choice:
    place: Place


@dataclass(frozen=True)
class Prior:
    places: tuple[Word, ...]
    chances: tuple[Word, ...]


@dataclass(frozen=True)
class Verified:
    """Something that is true of the collection anyway."""


def value_of(chance: Word) -> Fraction:
    assert chance.quantity is not None
    return chance.quantity.value
