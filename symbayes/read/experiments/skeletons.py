"""Strips an event to the words that its frames match: "at least one of the balls is red" to "at least one red".

A word is dropped only if it is known to say nothing where it stands. Any other stays, and stops the reading.
"""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from symbayes.model.events import Not, negate
from symbayes.model.things import number_on
from symbayes.read.english.wordlists import word_set
from symbayes.read.experiments.clauses import EDGES, Clause
from symbayes.read.experiments.meanings import Place
from symbayes.read.experiments.scene import Drawn, Scene
from symbayes.read.experiments.text import UnreadError
from symbayes.read.experiments.traits import Label
from symbayes.read.experiments.words import NOTHING, Word, stem


@dataclass
class _Spot:
    """A word, and what stands around it."""

    scene: Scene
    before: Word
    word: Word
    rest: list[Word]

    @property
    def after(self) -> Word:
        return self.ahead(0)

    def ahead(self, distance: int) -> Word:
        return self.rest[distance] if distance < len(self.rest) else NOTHING

    def is_label(self, word: Word) -> bool:
        return word.stem in self.scene.lexicon

    @property
    def has_long_numbers(self) -> bool:
        return any((number_on(thing) or 0) > 10 for drawn in self.scene.drawings for thing in drawn.things)


def _by_says_nothing(spot: _Spot) -> bool:
    """In "drawn by Ann"; not in "by the third roll" or "larger by 2"."""
    return spot.before.text == "followed" or not any(w.quantity or w.among("ORDINAL") for w in spot.rest[:3])


def _to_says_nothing(spot: _Spot) -> bool:
    is_equal = spot.before.stem in ("equal", "add", "sum", "total", "point", "amount")
    return not spot.after.quantity or is_equal


def _holding_says_nothing(spot: _Spot) -> bool:
    """A number that "contains a 2" need not be 2."""
    one_number = spot.has_long_numbers and all(drawn.size in (1, None) for drawn in spot.scene.drawings)
    return not (one_number and spot.before.text in ("it", "number") and "number" not in {w.text for w in spot.rest})


def _one_says_nothing(spot: _Spot) -> bool:
    before = spot.before
    is_described = before.among("ORDINAL") or spot.is_label(before) or before.text in _POINTING
    return is_described or (spot.after.text in ("with", "that", "which") and before.among("BE"))


def _then_says_nothing(spot: _Spot) -> bool:
    has_place = any(word.among("ORDINAL") for word in spot.rest[:2]) and spot.after.text != "a"
    is_adverb = spot.scene.is_void(spot.before) and spot.after.text in ("drawn", "chosen", "selected")
    return is_adverb or (has_place and spot.before.text == "and")


_ADDING = frozenset({"add", "sum", "total"})
_POINTING = frozenset({"other", "next", "last", "this", "that"})
_SAYS_NOTHING: dict[str, Callable[[_Spot], bool]] = {
    "again": lambda spot: spot.before.among("BE"),
    "at": lambda spot: spot.after.text not in ("least", "most"),
    "by": _by_says_nothing,
    "contain": _holding_says_nothing,
    "digit": lambda spot: not spot.has_long_numbers,
    "end": lambda spot: spot.after.text in ("up", "on"),
    "equal": lambda spot: bool(spot.rest) and "number" not in {word.stem for word in spot.rest[:3]},
    "in": lambda spot: spot.ahead(1).text != "row" and spot.after.text not in ("succession", "sequence"),
    "includ": _holding_says_nothing,
    "one": _one_says_nothing,
    "same": lambda spot: isinstance(spot.after.meaning, Place) or bool(spot.scene.chosen and spot.after.among("COIN")),
    "stop": lambda spot: spot.after.text in ("on", "at"),
    "the": lambda spot: not (spot.before.text == "all" and spot.is_label(spot.after)),
    "then": _then_says_nothing,
    "to": _to_says_nothing,
    "up": lambda spot: not (spot.after.text == "to" and spot.ahead(1).quantity),
    "way": lambda spot: spot.before.text == "same",
}
"""The stems that say nothing in some places, and something in others."""


def skeleton(clause: Clause, scene: Scene) -> list[Word]:
    """The clause without the words that say nothing, and with a Label for each that names a trait."""
    kept: list[Word] = []
    for segment in _segments(clause.words):
        on = _drawing_named(segment, scene)
        for index, word in enumerate(segment):
            spot = _Spot(scene, segment[index - 1] if index else NOTHING, word, segment[index + 1 :])
            if new := _kept(spot, on):
                kept += [new] * (not (kept and kept[-1].text == new.text and new.text in ("a", ",")))
    while kept and kept[0].text in EDGES:
        del kept[0]
    # "And" before words that have been dropped joined something that was not understood.
    ending = list(itertools.takewhile(lambda word: word.text in EDGES or _is_agent(word, clause), clause.words[::-1]))
    while kept and (kept[-1].text in (",", "a") or any(word.span == kept[-1].span for word in ending)):
        del kept[-1]
    if not kept:
        raise UnreadError("this names no outcome", clause.words)
    return kept


def _kept(spot: _Spot, on: Drawn | None) -> Word | None:
    word, scene = spot.word, spot.scene
    if isinstance(word.meaning, Place):
        return word if scene.chosen and scene.place_of(word) is not None else None
    if spot.is_label(word) and not (word.stem == "face" and spot.before.text == "same"):
        is_many = (
            spot.before.text == "the" and (word.is_plural or spot.after.is_plural) and word.stem not in ("head", "tail")
        )
        label = Label(scene.lexicon[word.stem], on)
        return replace(word, meaning=label, after_verb=spot.before.among("BE"), plural=is_many)
    if (denied := stem(re.sub("^(un|non)", "", word.text))) in scene.lexicon:
        return replace(word, meaning=Label(negate(scene.lexicon[denied]), on))
    if word.stem == "number" and spot.after.text == "of" and any(map(spot.is_label, spot.rest[1:2])):
        return replace(word, text="#")
    if word.stem == "do" and spot.after.text in ("", ",") and scene.is_narrow:
        return replace(
            word, meaning=Label(next(trait for trait in scene.lexicon.values() if not isinstance(trait, Not)))
        )
    if word.text == "or":
        return replace(word, before_verb=any(w.among("BE") or w.among("AUXILIARY") for w in spot.rest[:2]))
    if word.stem in scene.void and word.among("also_things"):
        return None
    if word.text in ("a", "an", "another"):
        return None if scene.drawings[0].kind == "trial" else replace(word, text="a")
    if word.stem in _SAYS_NOTHING:
        return None if _SAYS_NOTHING[word.stem](spot) else word
    if (word.among("ASPECT") or word.stem in scene.aspects) and spot.before.text in (
        "same",
        "different",
        "each",
        "distinct",
    ):
        return word
    if word.text in ("colors", "colours") and spot.before.text == "both":
        return word
    if word.text in word_set("experiments", "keywords") or word.quantity or word.among("ORDINAL") or word.among("SUM"):
        return word
    is_what_is_drawn = spot.before.among("ARTICLE") and word.is_content and spot.after.among("DRAW")
    if is_what_is_drawn and not word.among("loaded"):
        return None  # "the student selected"
    return None if scene.is_void(word) or (on and _plays(word, on)) or word.text in ("(", ")", ":", "-") else word


def _is_agent(word: Word, clause: Clause) -> bool:
    is_someone = word.among("PERSON") or word.among("BE") or word.is_name
    return not clause.is_event and (is_someone or word.among("ROLL") or word.text == "it")


def _segments(words: list[Word]) -> list[list[Word]]:
    segments: list[list[Word]] = [[]]
    for word in words:
        segments += [[]] * (word.text == "and")
        previous = segments[-1][-1] if segments[-1] else NOTHING
        is_particle = (previous.text, word.text) == ("all", "of") or (word.text == "up" and previous.stem in _ADDING)
        segments[-1] += [word] * (not is_particle)
    return segments


def _drawing_named(segment: list[Word], scene: Scene) -> Drawn | None:
    by_role = [drawn for drawn in scene.drawings if any(_plays(word, drawn) for word in segment)]
    by_place = not (scene.chosen or by_role or len(scene.places) < 2)
    places = [word for word in segment if by_place and isinstance(word.meaning, Place)]
    named = {scene.place_of(word) for word in places} - {None}
    drawings = by_role or [drawn for drawn in scene.drawings if drawn.place in named]
    labels = [index for index, word in enumerate(segment) if word.stem in scene.lexicon]
    # "The red ball is from bag A" takes it as known that one is red.
    is_presupposed = bool(named and labels) and segment[labels[0] - 1].text == "the"
    if (named or by_role) and (
        len(drawings) != 1 or any(word.meaning.role != "from" for word in places) or not labels or is_presupposed
    ):
        raise UnreadError("it is not clear which draw this is about", segment)
    return drawings[0] if drawings else None


def _plays(word: Word, drawn: Drawn) -> bool:
    return word.among("MOVE") if drawn.role == "transfer" else drawn.role == "lose" and word.among("LOSE")
