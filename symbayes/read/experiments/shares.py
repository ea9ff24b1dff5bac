"""Repeated trials with several outcomes, each a stated share of a large population."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from symbayes.model.experiments import Collection
from symbayes.read.experiments import stocks
from symbayes.read.experiments.meanings import Item, Manner, value_of
from symbayes.read.experiments.scene import Scene, chance_term
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.trials import INDEPENDENT, TrialPhrases, add_trials
from symbayes.read.experiments.words import Word


@dataclass(frozen=True)
class Share:
    chance: Word | None
    """None for "the rest"."""
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Shares:
    shares: tuple[Share, ...]


class SharePhrases(TrialPhrases):
    def on_share_of_all(self, *parts: Any) -> Share:
        return Share(parts[0] if len(parts) > 1 else None, parts[-1])

    def on_shares_of_all(self, *shares: Share) -> Shares | None:
        return None if self._is_asked or shares[0].chance is None else Shares(shares)


def several_outcomes(text: Text) -> Scene | None:
    lists = text.understand(SharePhrases, "shares_of_all")
    counts = text.understand(SharePhrases, "so_many_trials") if len(lists) == 1 else []
    size = only([phrase.meaning.count for phrase in counts], "it is not clear how many trials there are", counts)
    if not size or any(not manner.replaced for manner in text.meanings(Manner)):
        return None
    shares: tuple[Share, ...] = lists[0].meaning.shares
    chances = [value_of(share.chance) for share in shares if share.chance]
    chances += [Fraction(1) - sum(chances)] * (shares[-1].chance is None)
    if len(chances) != len(shares) or sum(chances) != 1 or min(chances) <= 0:
        raise UnreadError("these shares do not make up a whole", lists)
    if counts[0].span.start < lists[0].span.start:
        raise UnreadError("it is not clear that these are the trials", counts[:1])
    scene = Scene(introduced=lists[0], knows_names=False)
    told = {word.stem for word in (*text.before(lists[0]), *lists[0].parts) if word.is_content}
    nouns = [word for phrase in counts for word in phrase.meaning.words if not word.among("plain")]
    if strange := [noun for noun in nouns if noun.stem not in told and not noun.among("trials")]:
        raise UnreadError("the shares may not be about these", strange)
    scene.void = {word.stem for word in nouns}
    (held,) = stocks.labelled([[Item(1, share.words) for share in shares]], scene)
    scene.aspects |= {""}
    like = lists[0].parts[0]
    outcomes = tuple(
        replace(stock, chance=chance_term(chance, like)) for stock, chance in zip(held, chances, strict=True)
    )
    scene.assumptions += [] if text.says(r"\bindependen|with replacement") else [INDEPENDENT]
    add_trials(scene, text, Collection("Trial", outcomes, endless=True), size)
    return scene
