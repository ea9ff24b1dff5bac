"""What the phrases mean that say what is done: draws, choices and changes."""

import itertools
from dataclasses import replace
from fractions import Fraction
from typing import Any

from symbayes.model.experiments import Labelled
from symbayes.model.things import PROPERTIES, number_has
from symbayes.read.english.tokens import Quantity
from symbayes.read.experiments.meanings import (
    Action,
    Addition,
    Choice,
    Device,
    Prior,
    Verified,
)
from symbayes.read.experiments.setting_phrases import SettingPhrases, tagged
from symbayes.read.experiments.text import STOP
from symbayes.read.experiments.words import Word


class Phrases(SettingPhrases):
    def on_quantity(self, count: Word | None = None) -> int | None:
        if count is not None and count.count is None:
            opens = self._previous.text == STOP and self._texts[0] == "first" and self._next.among("WORD")
            return 1 if self._texts[0] == "a" or opens or (count.number == 2 and self._texts[0] == "the") else None
        return count.number if count else 1

    def on_draws(self, *parts: Any) -> Action | None:
        count = next(part for part in parts if isinstance(part, int))
        verb = parts[0] if isinstance(parts[0], Word) else parts[-1]
        words = tuple(part for part in parts if isinstance(part, Word) and part is not verb)
        bare_article = (
            not words and {"a", "an"} & set(self._texts) and not any(w.among("ORDINAL") for w in self._matched)
        )
        listed = self._next.text in (",", "and", "or") and self.words[self.end + 1].count is not None and not words
        if (
            self._is_asked
            or bare_article
            or listed
            or self._previous.text in ("of", "least", "most", "than", "exactly")
        ):
            return None
        return Action(count, words, place=next((w.number for w in self._matched if w.among("ORDINAL")), 0))

    def on_one_more(self, *words: Word) -> Action | None:
        earlier = (word for word in self.words[: self.start] if word.sentence == self._next.sentence)
        is_subject = self._next.among("BE") or self._next.is_content or self._next.among("HOLD")
        follows_draw = any(word.among("DRAW") for word in earlier)
        return Action(1, words) if follows_draw and not (self._is_asked or is_subject) else None

    def on_sample(self, count: Word, *words: Word) -> Action | None:
        following = self.words[self.end : self.end + 2]
        is_whole = following[0].text in (",", "and") and following[1].count is not None and not self._is_asked
        cut_short = self._next.among("WORD") and not self._matched[-1].among("DRAW")
        return None if is_whole or cut_short else Action(count.number, words)

    def on_loss(self, *words: Word) -> Action | None:
        return None if self._is_asked else Action(self._matched[0].count or 1, lost=True)

    def on_gathers(self, verb: Word, count: Word, *words: Word) -> Action | None:
        """ "She nets 5 fish", where the fish have been counted."""
        earlier = itertools.pairwise(self.words[: self.start])
        nouns = {after.stem for word, after in earlier if (word.count or 0) > count.number}
        is_verb = verb.text.endswith(("s", "ed")) and self._previous.is_content and not verb.among("loaded")
        is_counted = bool(words) and words[0].stem in nouns
        return (
            Action(count.number, words[:1])
            if is_verb and is_counted and len(words) == 1 and not self._is_asked
            else None
        )

    def on_chosen_source(self, place: Word) -> Choice | None:
        is_any = place.meaning.role == "from" and place.parts[1].text in ("a", "an") and not place.meaning.is_deck
        return Choice(place.meaning) if is_any and not self._is_asked else None

    def on_likelier(self, place: Word, count: Word | None = None) -> Prior | None:
        times = count.number if count else 2
        chance = replace(place, quantity=Quantity(Fraction(times, times + 1), "fraction", ""))
        return self.on_prior(place, chance)

    def on_each_throws(self, count: Word, noun: Word) -> Device | None:
        return None if self._is_asked else Device("coin" if noun.among("COIN") else "die", count.number, True)

    def on_true_numbers(self, trait: Word, numbers: Word) -> Verified | None:
        """ "The prime numbers are 2, 3 and 5"."""
        values = numbers.meaning.values
        if trait.text not in PROPERTIES or self._is_asked:
            return None
        true = tuple(number for number in range(1, max(values) + 1) if number_has(number, Labelled(trait.text)))
        return Verified() if values == true else None

    def on_addition(self, *parts: Word) -> Addition | None:
        count = parts[0].number if parts and parts[0].count is not None else 1 if "another" in self._texts else None
        is_added = self._texts[0] in ("along", "with") or any(word.among("PUT") for word in self._matched)
        return Addition(count) if count and (is_added or self._previous.among("PUT")) and not self._is_asked else None

    def on_choice(self, place: Word) -> Choice | None:
        named = place.meaning.tag or place.meaning.position is not None or place.meaning.each
        definite = (place.parts[0].text == "the" or len(place.parts) == 1) and "of" not in self._texts
        if place.meaning.is_deck or (place.meaning.count not in (None, 1) and "of" not in self._texts):
            return None
        return None if self._is_asked or named or definite or place.meaning.role else Choice(place.meaning)

    def on_honesty(self, *words: Word) -> Word | None:
        return None if self._is_asked else words[-1]

    def on_prior(self, place: Word, chance: Word) -> Prior | None:
        return None if self._is_asked else Prior((place,), (chance,))

    def on_priors(self, *words: Word) -> Prior | None:
        names, chances = words[: len(words) // 2], words[len(words) // 2 :]
        places = [word if word.meaning else replace(word, meaning=tagged(word)) for word in names]
        is_paired = all(word.among("CHANCE") for word in chances) and not any(word.among("CHANCE") for word in names)
        return Prior(tuple(places), chances) if is_paired and not self._is_asked else None
