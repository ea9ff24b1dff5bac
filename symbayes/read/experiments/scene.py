"""The experiment that a story tells of, and the words by which an event may speak of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from sympy import Rational

from symbayes.model.events import Event, Not
from symbayes.model.experiments import Labelled
from symbayes.model.facts import Fact
from symbayes.model.numbers import exact_decimal
from symbayes.model.terms import Div, Num, Term, integer
from symbayes.model.things import PROPERTIES, Thing
from symbayes.read.english.wordlists import table
from symbayes.read.experiments.meanings import Place
from symbayes.read.experiments.text import UnreadError
from symbayes.read.experiments.words import Word, stem

NAMES = "XYZWVU"


@dataclass(eq=False)
class Drawn:
    """One drawing of the experiment."""

    name: str
    size: int | None
    """None if only the events say how many draws there are."""
    things: frozenset[Thing]
    steps: list[tuple[int, int]]
    """Each time the story tells of it: where in the source, and how many draws there have then been."""
    kind: str = "collection"
    place: int | None = None
    role: str = ""
    """The stem of a word that picks it out: the "transferred" ball, the "lost" card."""
    several: bool = False
    """Whether it is known to be more than one draw."""
    depletes: bool = False
    """Whether it is taken, without the text saying so, that its draws do not go back."""

    in_turn: bool = False
    """Whether the story sets the draws one after another."""
    stock: Mapping[Thing, int] = field(default_factory=dict)
    """How many there are of each thing, if that is settled and the draws stay out."""

    @property
    def is_in_batches(self) -> bool:
        """Whether it is told as "one, and then two more", so that a count may be of the last batch alone."""
        return len(self.steps) > 1 and self.size != len(self.steps)


@dataclass
class Scene:
    facts: list[Fact] = field(default_factory=list)
    drawings: list[Drawn] = field(default_factory=list)
    lexicon: dict[str, Event] = field(default_factory=dict)
    """The trait that each stem names."""
    void: set[str] = field(default_factory=set)
    """Further stems that say nothing in an event."""
    places: list[Place] = field(default_factory=list)
    owners: list[Word] = field(default_factory=list)
    """The words with which each place is brought in."""
    chosen: dict[int, Event] = field(default_factory=dict)
    """If one of the places is chosen, the event that it is this one."""
    staged: bool = False
    """Whether earlier drawings only prepare the last."""
    aspects: set[str] = field(default_factory=set)
    """The stems of the respects in which "the same" compares whole things."""
    assumptions: list[str] = field(default_factory=list)
    introduced: Word | None = None
    """The phrase that first says what there is."""
    knows_names: bool = True
    """Whether a person's name says nothing in an event: so it is when nobody can win or lose."""
    is_narrow: bool = False
    """Whether the outcome is told in the story's own words, so that a verb such as "take" may be one of them."""
    may_overlap: bool = False
    """Whether only their adding up to the whole suggests that no thing is of two kinds."""
    goal: Event | None = None
    """The trait that ends the draws, if they go on until one has it."""
    honesty: Word | None = None
    """The chance that a witness tells the truth."""

    def next_name(self) -> str:
        if len(self.drawings) == len(NAMES):
            raise UnreadError("the story has too many stages")
        return NAMES[len(self.drawings)]

    def is_void(self, word: Word) -> bool:
        """Whether it only says that something is drawn, or names what is drawn or where from."""
        is_listed = any(map(word.among, ("void", "CONTAINER", "DECK", "HANDLE", "FORM", "FAIR", "ROLL")))
        if self.is_narrow and word.is_content:
            is_listed = any(map(word.among, ("light", "plain", "trials", "SAMPLE", "GROUP")))
        return is_listed or word.stem in self.void or isinstance(word.meaning, Place)

    def know_numbers(self) -> None:
        self.lexicon |= {stem(name): Labelled(name) for name in PROPERTIES[:3]}
        self.aspects |= {"", "number", "valu", "face", "result", "outcom", "side"}

    def know_opposites(self, labels: list[str]) -> None:
        """With just two kinds of thing, "good" is "not defective" and "male" is "man"."""
        for pair in table("experiments")["opposites"]["pairs"]:
            sides = [[stem(word) for word in side.split()] for side in pair]
            named = [[label for label in labels if stem(label) in side] for side in sides]
            if max(map(len, named)) == 1 and sum(map(len, named)) == len(labels):
                for side, own, other in zip(sides, named, named[::-1], strict=True):
                    trait = Labelled(own[0]) if own else Not(Labelled(other[0]))
                    self.lexicon = dict.fromkeys(side, trait) | self.lexicon

    def know_opposite_of(self, name: str) -> None:
        """To "miss" is not to "hit"."""
        for pair in table("experiments")["opposites"]["pairs"]:
            sides = [[stem(word) for word in side.split()] for side in pair]
            for side, other in zip(sides, sides[::-1], strict=True):
                if name in side:
                    self.lexicon = dict.fromkeys(other, Not(self.lexicon[name])) | self.lexicon

    def place_of(self, word: Word, previous: int | None = None) -> int | None:
        """Which of the places the phrase names, if it names one."""
        if word in self.owners:
            return self.owners.index(word)
        place: Place = word.meaning
        tagged = [index for index, known in enumerate(self.places) if place.tag and known.tag == place.tag]
        if tagged:
            return tagged[0]
        if place.position == 0 and previous is not None and len(self.places) == 2:
            return 1 - previous
        if place.position and place.position <= len(self.places):
            stated = [index for index, known in enumerate(self.places) if known.position == place.position]
            if stated or not self.places[place.position - 1].position:
                return stated[0] if stated else place.position - 1
        if place.tag or place.position is not None:
            raise UnreadError("it is not clear which container this is", [word])
        return None


def name_from(*words: str) -> str:
    """A name that the notation reads back as it is."""
    return "".join(re.sub(r"[\W_]", "", word[:1].upper() + word[1:]) for word in words)


def chance_term(value: Fraction, like: Word) -> Term:
    """The value, as a decimal if the text's own number is one."""
    decimal = exact_decimal(Rational(value.numerator, value.denominator), 30)
    if decimal and (value.denominator == 1 or (like.quantity and like.quantity.kind != "fraction")):
        return Num(decimal)
    return Div(integer(value.numerator), integer(value.denominator))
