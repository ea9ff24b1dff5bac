"""Coins or dice of several kinds, of which one is chosen and thrown."""

import itertools
from dataclasses import dataclass
from typing import Any

from symbayes.model.experiments import Collection, Drawing, DrawSource, Stock
from symbayes.model.things import STANDARD, contents
from symbayes.read.experiments import stocks
from symbayes.read.experiments.devices import biases, know_coins
from symbayes.read.experiments.faces import numbered_stocks
from symbayes.read.experiments.meanings import Choice, Item, Place
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene, name_from
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.urns import add_choice
from symbayes.read.experiments.words import Word

Faces = tuple[Stock, ...] | tuple[Item, ...]


@dataclass(frozen=True)
class Make:
    """What a coin or die is like. A "biased" one has no faces yet."""

    name: str
    faces: Faces = ()


@dataclass(frozen=True)
class Kind:
    place: Place
    count: int | None
    """None for "the rest"."""
    makes: tuple[Make, ...]

    @property
    def make(self) -> Make | None:
        known = [make for make in self.makes if make.faces] or self.makes
        return known[-1] if known else None


@dataclass(frozen=True)
class Several:
    count: int


class KindPhrases(Phrases):
    def on_fair_make(self) -> Make:
        return Make("Fair")

    def on_biased_make(self) -> Make:
        return Make("Biased")

    def on_two_faced(self) -> Make:
        side = "heads" if any(text.startswith("head") for text in self._texts) else "tails"
        return Make(name_from("two", side), (Stock((side,)),))

    def on_stated_make(self, bias: Word) -> Make:
        return Make("Biased", bias.meaning.stocks())

    def on_sided_make(self, count: Word) -> Make | None:
        return (
            Make(f"Die{count.number}", numbered_stocks(tuple(range(1, count.number + 1))))
            if 1 < count.number <= 100
            else None
        )

    def on_coloured_make(self, *words: Word) -> Make | None:
        items = tuple(Item(count.number, (label,)) for count, label in zip(words[::2], words[1::2], strict=True))
        return Make("Die", items) if any(word.among("SIDE") for word in self._matched) else None

    def on_counted_kind(self, count: Word | None = None) -> tuple[Place, int]:
        return Place(), count.number if count else 1

    def on_other_kinds(self, count: Word | None = None) -> tuple[Place, int | None]:
        return Place(), count.number if count else 1 if self._texts[
            -1
        ] == "other" and not self._next.is_plural else None

    def on_tagged_kind(self, tag: Word) -> tuple[Place, int] | None:
        place = Place(position=tag.number) if tag.among("ORDINAL") else self.on_tagged_place(tag)
        return (place, 1) if place else None

    def on_kind(self, lead: Any, *makes: Make) -> Kind | None:
        if any(first in (",", "and") and second in ("a", "an") for first, second in itertools.pairwise(self._texts)):
            return None  # the next kind begins there
        is_named = lead[0] != Place() and any(word.among("DIE") or word.among("COIN_NAME") for word in self._matched)
        return Kind(lead[0], lead[1], makes) if makes or is_named else None

    def on_bare_kind(self, make: Make) -> Kind:
        return Kind(Place(), 1, (make,))

    def on_one_chosen(self, count: Word | None = None) -> Choice | None:
        return None if self._is_asked else Choice(Place(count=count.number if count else None))

    def on_several(self, count: Word) -> Several | None:
        return None if self._is_asked else Several(count.number)


def mixture(text: Text) -> Scene | None:
    is_coin = text.has("COIN_NAME") and text.says(r"\b(head|tail)")
    if is_coin == text.has("DIE"):
        return None
    biases(text)
    text.understand(KindPhrases, "in_all", remove=True)
    choices = text.understand(KindPhrases, "one_chosen")
    phrases = text.understand(KindPhrases, "kind")
    start = choices[0].span.start if choices else len(text.source)
    described = [p for p in phrases if p.meaning.makes and p.span.start < start and not p.asked]
    if not described or (len(described) > 1) != bool(choices):
        return None
    kinds = [phrase.meaning for phrase in described]
    if len(kinds) == 1 and not any(isinstance(face, Item) for face in kinds[0].make.faces):
        return None
    if any(kind.place.position not in (None, at) and not kind.place.tag for at, kind in enumerate(kinds, 1)):
        raise UnreadError("these are not described in order", described)
    scene = Scene(places=[kind.place for kind in kinds], void={"quarter", "penni", "nickel", "dime"})
    collections = _collections(described, is_coin, scene)
    for phrase in phrases:
        if phrase not in described:
            phrase.meaning = _referred_to(phrase, kinds, scene)
    text.understand(Phrases, "prior")
    text.understand(KindPhrases, "several")
    repeats = text.understand(Phrases, "repeats")
    size = only([phrase.meaning.count for phrase in repeats], "the numbers of throws do not agree", repeats)
    scene.facts = list(collections)
    counts = _counts(text, kinds)
    source = add_choice(text, scene, [one.name for one in collections], counts) if choices else collections[0].name
    things = frozenset(thing for one in collections for thing in contents(one.stocks))
    scene.drawings = [Drawn("X", size, things, [(start, size or 1)], "coin" if is_coin else "die")]
    scene.facts.append(Drawing("X", size, (DrawSource(source),), noun="toss" if is_coin else "roll"))
    scene.introduced = described[0]
    text.drop(*repeats)
    return scene


def _collections(described: list[Word], is_coin: bool, scene: Scene) -> list[Collection]:
    faces: list[Any] = []
    for phrase in described:
        makes = phrase.meaning.makes
        fair = STANDARD["coin" if is_coin else "die"].stocks
        stated = {make.faces for make in makes if make.faces} or {fair for make in makes if make.name == "Fair"}
        if len(stated) != 1 or (is_coin and stated != {fair} and any(make.name == "Fair" for make in makes)):
            raise UnreadError("it is not clear what this one gives", [phrase])
        faces.append(stated.pop())
    coloured = {isinstance(one[0], Item) for one in faces}
    if len(coloured) > 1:
        raise UnreadError("these do not have faces of one kind", described)
    if coloured == {True}:
        faces = stocks.labelled(faces, scene)
    elif is_coin:
        know_coins(scene)
    else:
        scene.know_numbers()
    names = [phrase.meaning.make.name for phrase in described]
    if len(set(names)) < len(names) or any(place.tag for place in scene.places):
        names = [name_from("coin" if is_coin else "die", p.tag or str(i)) for i, p in enumerate(scene.places, 1)]
    return [Collection(name, held, endless=True) for name, held in zip(names, faces, strict=True)]


def _referred_to(phrase: Word, kinds: list[Kind], scene: Scene) -> Place:
    kind: Kind = phrase.meaning
    if kind.place != Place() and not kind.makes:
        return kind.place
    make = kind.make
    assert make is not None
    fits = [
        index
        for index, known in enumerate(kinds, 1)
        if any(other.name == make.name and make.faces in ((), other.faces) for other in known.makes)
    ]
    if not fits and make == Make("Biased"):
        fits = [index for index, known in enumerate(kinds, 1) if Make("Fair") not in known.makes]
    if len(fits) != 1 or kind.count != 1 or kind.place != Place():
        raise UnreadError("it is not clear which one this is", [phrase])
    known = scene.places[fits[0] - 1]
    return known if known != Place() else Place(position=fits[0])


def _counts(text: Text, kinds: list[Kind]) -> list[int]:
    totals = [one.count for one in text.meanings(Several)] + [one.place.count for one in text.meanings(Choice)]
    stated = sum(kind.count or 0 for kind in kinds)
    total = only([count for count in totals if count], "the totals do not agree", text.phrases(Several))
    rests = sum(kind.count is None for kind in kinds)
    if rests > 1 or (rests and not (total and total > stated)) or (not rests and total not in (None, stated)):
        raise UnreadError("these do not add up to the number that there are", text.phrases(Several))
    return [total - stated if kind.count is None else kind.count for kind in kinds]
