"""Sentences that only say what a standard deck holds anyway."""

import itertools

from symbayes.model.events import Event, all_of, negate
from symbayes.model.experiments import Labelled
from symbayes.model.things import STANDARD, contents, having
from symbayes.read.experiments.meanings import Numbers, Place, Verified
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text
from symbayes.read.experiments.words import NOTHING, Word

_CARDS = frozenset(contents(STANDARD["deck"].stocks))
_VARIETIES = {"suit": (4, 13), "rank": (13, 4), "valu": (13, 4), "kind": (13, 4), "colour": (2, 26), "color": (2, 26)}
"""How many there are of the aspect, and how many cards of each."""


def drop_remarks(text: Text, scene: Scene) -> None:
    for number in {word.sentence for word in text.words}:
        words = text.sentence(number)
        is_about_deck = any(isinstance(word.meaning, Place) or word.text in ("there", "unique") for word in words)
        pairs = itertools.pairwise([*words, NOTHING])
        denies = any(word.text == "not" and after.stem not in scene.lexicon for word, after in pairs)
        if (
            is_about_deck
            and not denies
            and all(_is_known(word, scene) for word in words)
            and _counts_are_true(words, scene)
        ):
            text.drop(*words)


def _is_known(word: Word, scene: Scene) -> bool:
    if word.meaning is not None:
        return isinstance(word.meaning, Numbers | Verified) or getattr(word.meaning, "is_deck", False)
    return bool(word.quantity or word.among("remark") or word.stem in scene.lexicon or word.text in ",:;-()")


def _counts_are_true(words: list[Word], scene: Scene) -> bool:
    """Each number has to be that of the cards named after it, among all or among those named before."""
    numbers = [at for at, word in enumerate(words) if word.quantity and not _is_rank(words, at)]
    before: list[Event] = []
    for at, end in itertools.pairwise([*numbers, len(words)]):
        span, quantity = words[at + 1 : end], words[at].quantity
        assert quantity is not None
        traits = _traits(span, scene)
        counts = {len(having(all_of(*named), _CARDS)) for named in (traits, traits + before) if named} or {len(_CARDS)}
        for word in span:
            counts |= {_VARIETIES[word.stem]["each" in [w.text for w in span]]} if word.stem in _VARIETIES else set()
        counts |= {4, 13} if not traits and "each" in [word.text for word in span] else set()
        if quantity.value * (1 if words[at].count is not None else len(_CARDS)) not in counts:
            return False
        before = traits or before
    is_single = len(having(all_of(*_traits(words, scene)), _CARDS)) == 1 if _traits(words, scene) else False
    return bool(numbers) or (is_single and words[-1].text == "unique")


def _is_rank(words: list[Word], at: int) -> bool:
    """As in "the 7 of spades"."""
    return at > 0 and words[at - 1].text == "the" and [word.text for word in words[at + 1 : at + 2]] == ["of"]


def _traits(words: list[Word], scene: Scene) -> list[Event]:
    traits = []
    for at, (before, word) in enumerate(itertools.pairwise([NOTHING, *words])):
        trait = Labelled(str(word.count)) if word.count and _is_rank(words, at) else scene.lexicon.get(word.stem)
        if trait is not None:
            traits.append(negate(trait) if before.text == "not" else trait)
    return traits
