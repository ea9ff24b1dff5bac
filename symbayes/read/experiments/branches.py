"""A throw that decides what is drawn from: "if it is heads, from the first bag; otherwise, from the second"."""

import itertools

from symbayes.model.events import Event, any_of, negate
from symbayes.model.experiments import DrawIs
from symbayes.model.things import having
from symbayes.read.experiments.clauses import Clause
from symbayes.read.experiments.events import Events
from symbayes.read.experiments.meanings import Action, Ask, Place
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.skeletons import skeleton
from symbayes.read.experiments.text import Text, UnreadError
from symbayes.read.experiments.words import Word


class _Otherwise:
    pass


class BranchPhrases(Phrases):
    def on_otherwise(self) -> _Otherwise:
        return _Otherwise()

    def on_depending(self, *words: Word) -> tuple[tuple[Word, ...], Word]:
        return words[:-1], words[-1]


def find_branches(text: Text, scene: Scene) -> dict[int, Event]:
    """When each container is the one, in the order told. The last is whenever the others are not."""
    asking = text.phrases(Ask)[0].sentence
    text.understand(BranchPhrases, "otherwise")
    for phrase in text.understand(BranchPhrases, "depending"):
        _spell_out(text, phrase)
    told = [word for word in text.words if word.sentence < asking]
    # "Heads for the first urn" has its condition before the cue.
    labels = {after for word, after in itertools.pairwise(told) if after.text == "for" and word.stem in scene.lexicon}
    cues = [word for word in told if word.text == "if" or isinstance(word.meaning, _Otherwise) or word in labels]
    sentences = {cue.sentence for cue in cues}
    mentions = [word for word in told if word.sentence in sentences and isinstance(word.meaning, Place)]
    places = [word for word in mentions if word in scene.owners or word.meaning != Place(word.meaning.role)]
    if (
        len(cues) < 2
        or [cue.sentence for cue in cues] != [place.sentence for place in places]
        or len(scene.drawings) != 1
    ):
        raise UnreadError("it is not clear how the throw decides what is drawn", cues[:1])
    branches: dict[int, Event] = {}
    for cue, place in zip(cues, places, strict=True):
        index = scene.place_of(place, next(iter(branches), None))
        if index is None or index in branches or (cue.meaning and cue is not cues[-1]):
            raise UnreadError("it is not clear which container this is", [place])
        branches[index] = _all_others(list(branches.values())) if cue.meaning else _condition(text, cue, scene)
    _check_partition(list(branches.values()), scene, cues)
    text.drop(*cues, *places)
    return branches


def _spell_out(text: Text, phrase: Word) -> None:
    """ "From A or B, depending on whether it is heads or tails" is "from A or B; if it is heads, if tails"."""
    first, second = phrase.meaning
    cues = [Word("if", phrase.span, phrase.sentence), Word("if", second.span, phrase.sentence)]
    at = text.words.index(phrase)
    text.words[at : at + 1] = [cues[0], *first, cues[1], second]


def _condition(text: Text, cue: Word, scene: Scene) -> Event:
    def goes_on(word: Word) -> bool:
        return not isinstance(word.meaning, Action | Place | _Otherwise) and word.text not in (";", "if", "then")

    following = text.sentence(cue.sentence)[text.sentence(cue.sentence).index(cue) + 1 :]
    words = text.before(cue)[-1:] if cue.text == "for" else list(itertools.takewhile(goes_on, following))
    (thrown,) = scene.drawings
    plain = [word for word in words if word.meaning is None]
    readings = Events(
        skeleton(Clause(plain), scene), scene, {thrown: thrown.size or 1}, cue.span.start, False
    ).readings()
    if len({said.event for said in readings}) != 1:
        raise UnreadError("this was not understood as an event", words or [cue])
    text.drop(*words)
    return readings[0].event


def _all_others(events: list[Event]) -> Event:
    if len(events) == 1 and isinstance(events[0], DrawIs):
        return DrawIs(events[0].subject, negate(events[0].trait))
    return negate(any_of(*events))


def _check_partition(events: list[Event], scene: Scene, cues: list[Word]) -> None:
    if len(events) == 2 and cues[-1].meaning:
        return
    things = scene.drawings[0].things
    stated = events[: -1 if cues[-1].meaning else None]
    shown = [having(e.trait, things) for e in stated if isinstance(e, DrawIs) and e.subject.function == "value"]
    covered = frozenset().union(*shown)
    if len(shown) < len(stated) or sum(map(len, shown)) > len(covered) or not (cues[-1].meaning or covered == things):
        raise UnreadError("these cases overlap, or leave some throws out", cues)
