"""What the phrases mean that set up an experiment: its devices, places and things, and how they are used."""

import itertools
from dataclasses import replace
from typing import Any

from symbayes.model.things import MOST_KINDS
from symbayes.read.english.wordlists import table
from symbayes.read.experiments.frames import Frames
from symbayes.read.experiments.meanings import (
    Ask,
    Device,
    Inert,
    Item,
    Manner,
    Numbers,
    Place,
    Repeats,
    Sides,
    Stocks,
    Verified,
    value_of,
)
from symbayes.read.experiments.text import STOP
from symbayes.read.experiments.words import Word

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_FREQUENCIES = {"once": 1, "twice": 2, "thrice": 3}


class SettingPhrases(Frames):
    @property
    def _next(self) -> Word:
        return self.words[min(self.end, len(self.words) - 1)]

    @property
    def _previous(self) -> Word:
        return self.words[self.start - 1]

    @property
    def _is_asked(self) -> bool:
        return self.words[self.start].asked

    def on_random(self) -> Inert | None:
        if self._texts[-1] == "to" and not self._next.among("DRAW"):
            return None
        self._previous.randomly = self._next.randomly = True
        return Inert(random=True)

    def on_anybody(self) -> Inert | None:
        """The "one" of "one draws a ball"."""
        verb = next(word for word in self.words[self.end :] if not word.among("RANDOM"))
        is_active = verb.among("DRAW") and verb.text.removesuffix("s") == verb.stem.removesuffix(
            "e"
        ) + "e" * verb.text.removesuffix("s").endswith("e")
        return Inert() if is_active and self._previous.text in (STOP, "if", "then", "when") else None

    def on_adverb(self, word: Word) -> Inert | None:
        """ "Half awake"; but not "half red", or "half heads"."""
        opens = self._previous.text in (STOP, ",") and not word.is_plural and not word.among("colours")
        return Inert() if opens and not (self._next.text in (STOP, "and") or self._next.is_plural) else None

    def on_inert(self, *_: Word) -> Inert:
        return Inert()

    def on_returned(self, *words: Word) -> Manner | None:
        is_exchanged = self._next.text in ("by", "with") and "replacement" not in self._texts
        return None if is_exchanged else self._manner(True, words)

    def on_kept(self, *words: Word) -> Manner | None:
        return self._manner(False, words)

    def _manner(self, replaced: bool, words: tuple[Word, ...]) -> Manner | None:
        is_partial = self._next.text == "of" or any(word.number > 1 for word in words)
        return None if is_partial else Manner(replaced, words)

    def on_ask(self) -> Ask | None:
        return None if self._next.text in ("in", "against", "distribution") and "odds" in self._texts else Ask()

    def on_ask_by_blank(self) -> Ask | None:
        """An examiner's "The probability that ... is", with the answer left out."""
        last = [word for word in self.words[self.end :] if word.text not in (STOP, ":", "-", "…")][-1:]
        return Ask() if last and last[0].text in ("is", "equals") and last[0].sentence == self._next.sentence else None

    def on_listed_numbers(self, *numbers: Word) -> Numbers | None:
        following = [word.text for word in self.words[self.end : self.end + 2]]
        goes_on = "or" in following or (following[0] == "," and self.words[self.end + 1].count is not None)
        is_label = goes_on or (self._next.among("WORD") and not self._next.among("MARKED"))
        introduced = self._previous.among("MARKED")
        long_enough = len(numbers) > (2 if not self._is_asked or introduced else MOST_KINDS)
        return Numbers(tuple(word.number for word in numbers)) if long_enough and (introduced or not is_label) else None

    def on_number_range(self, low: Word, high: Word) -> Numbers | None:
        earlier = self.words[max(0, self.start - 4) : self.start]
        named = any(word.among("MARKED") or word.stem == "integ" for word in earlier)
        marked = any(word.text != "number" and word.among("MARKED") for word in earlier[-1:])
        fits = 0 < high.number - low.number < MOST_KINDS and (marked if self._is_asked else named)
        return Numbers(tuple(range(low.number, high.number + 1))) if fits else None

    def on_dotted_numbers(self, *words: Word) -> Numbers | None:
        *first, last = (word.number for word in words)
        values = tuple(range(first[0], min(last, MOST_KINDS) + 1))
        return Numbers(values) if values[: len(first)] == tuple(first) and values[-1] == last else None

    def on_first_numbers(self, last: Word) -> Numbers | None:
        return Numbers(tuple(range(1, last.number + 1))) if 1 < last.number <= MOST_KINDS else None

    def on_faces(self, numbers: Word) -> Any:
        return numbers.meaning

    def on_sides(self, count: Word) -> Sides | None:
        is_verb = self._matched[-1].text.endswith(("ing", "faced"))
        return (
            Sides(count.number) if 1 < count.number <= MOST_KINDS and not (is_verb or self._next.text == "up") else None
        )

    def on_solid(self) -> Sides | None:
        sides = table("experiments")["solids"].get(self._texts[0])
        return Sides(sides) if sides else None

    def on_how_many(self, count: Word | None = None) -> int:
        return 2 if count is None else count.number

    def on_indefinite(self) -> int:
        return 1

    def on_definite(self, *_: Word) -> str:
        return "definite"

    def on_device(self, *parts: Any) -> Device | None:
        noun, count = parts[-1], parts[0] if isinstance(parts[0], int) else None
        if self._is_asked:
            # Here "one die shows 3" is part of the event, and only "with two dice" says what there is.
            brought_in = self._previous.among("ROLL") or self._previous.text in ("with", "of", "on", "using")
            if (self._matched[0].quantity and not brought_in) or self._texts[0] in ("each", "both", "the"):
                return None
        kind = "coin" if noun.among("COIN") else "spinner" if noun.among("SPINNER") else "die"
        return Device(kind, count, noun.is_plural and count != 1)

    def on_times(self, count: Word | None = None) -> Repeats | None:
        # In "heads all 3 times" or "a 6 twice" the number counts outcomes, not throws.
        is_outcome = (
            self._previous.text in ("all", "heads", "tails", "least", "most", "exactly") or self._previous.quantity
        )
        is_told = not self._is_asked or (isinstance(self._previous.meaning, Device) and self._next.text == "and")
        return None if not is_told or is_outcome else Repeats(count.number if count else _FREQUENCIES[self._texts[0]])

    def on_trials(self, count: Word | None = None) -> Repeats | None:
        noun, first = self._matched[-1], self._texts[0]
        if count and (
            noun.is_plural != (count.number > 1) or (noun.text.endswith(("ed", "n", "ing")) and noun.text != "spin")
        ):
            return None
        if self._previous.text in ("all", "first", "last", "of") or ("first" in self._texts and first != "in"):
            return None
        if self._is_asked and (first not in ("in", "out", "with", "after", "on") or (first == "on" and count)):
            return None
        return Repeats(count.number if count else 1)

    def on_two_colours(self, first: Word, second: Word) -> Device | None:
        return (
            None if self._is_asked or first.text == second.text else Device("die", 2, True, (first.text, second.text))
        )

    def on_children(self, count: Word) -> Device:
        return Device("child", count.number, count.number > 1)

    def on_source(self) -> str:
        return "from"

    def on_destination(self) -> str:
        return "to"

    def on_tagged_place(self, *parts: Any) -> Place | None:
        tag = parts[-1]
        counts_something = tag.count is not None and (self._next.among("WORD") or self._next.among("BE"))
        if (counts_something and not self._matched[-2].typed.istitle() and not self._next.among("BE")) or self._matched[
            -2
        ].is_plural:
            return None
        return tagged(tag, _role(parts))

    def on_ordinal_place(self, *parts: Any) -> Place:
        return Place(_role(parts), position=parts[-1].number)

    def on_elided_place(self, role: str, place: Word | None = None) -> Place | None:
        """ "From the first bag to the second"."""
        earlier = self.words[max(0, self.start - 12) : self.start]
        follows = any(word.among("CONTAINER") for word in earlier) and not self._next.is_content
        return Place(role, position=place.number if place else 0) if follows and not self._is_asked else None

    def on_lone_tag(self, role: str, tag: Word) -> Place | None:
        """ "From A to B", where there is a bag A."""
        is_known = any(
            noun.among("CONTAINER") and word.typed == tag.typed for noun, word in itertools.pairwise(self.words)
        )
        return tagged(tag, role) if is_known and not self._next.among("CONTAINER") else None

    def on_described_place(self, *parts: Any) -> Place | None:
        """ "The red box", where there is a blue one too."""
        pairs = itertools.pairwise(self.words)
        names = {word.text for word, noun in pairs if word.is_content and noun.text == self._matched[-1].text}
        holders = zip(self.words, self.words[1:], self.words[2:], strict=False)
        owners = {
            word.text
            for word, noun, verb in holders
            if word.text in names and noun.among("CONTAINER") and verb.among("HOLD")
        }
        return Place(_role(parts), parts[-1].text) if len(owners) > 1 and parts[-1].text in owners else None

    def on_other_place(self, *parts: Any) -> Place:
        return Place(_role(parts), position=0)

    def on_deck(self, *parts: Any) -> Place | None:
        sizes = {part.number for part in parts if isinstance(part, Word)}
        unusual = self._previous.among("WORD") and not _role(parts) and not self._matched[0].among("ARTICLE")
        plural = any(word.among("DECK") and word.is_plural for word in self._matched)
        unusual |= self._texts[-1] == "of" or (self._next.text == "of" and self.words[self.end + 1].is_content)
        return Place(_role(parts), is_deck=True) if sizes <= {52} and not unusual and not plural else None

    def on_some_place(self, *parts: Any) -> Place | None:
        *before, noun = (part for part in parts if isinstance(part, Word))
        if len(self._matched) == 1 and (noun.is_plural or self._previous.quantity or noun.text == "can"):
            return None
        if "same" in self._texts and not _role(parts):
            return None
        return Place(_role(parts), count=before[0].number if before else None, each="each" in self._texts)

    def on_description(self, *words: Word) -> tuple[Word, ...] | None:
        return None if words[0].among("OBSERVED") and words[0].text != words[0].stem else words

    def on_named_item(self, count: Word, words: tuple[Word, ...]) -> Item | None:
        return None if words[0].text == "pairs" else Item(count.number, words)

    def on_paired_item(self, count: Word, words: tuple[Word, ...]) -> Item | None:
        return Item(2 * count.number, words) if words[-1].stem in ("sock", "glove", "shoe") else None

    def on_lone_item(self, words: tuple[Word, ...]) -> Item | None:
        ends = self._next.text in (STOP, ",", "and")
        return (
            Item(1, words) if ends and (self._previous.text in ("and", ",") or self._previous.among("HOLD")) else None
        )

    def on_told_item(self, count: Word, words: tuple[Word, ...]) -> Item | None:
        # In "3 of the heavy ones are red", the 3 are not all that are red.
        texts, outside = self._texts, {word.stem for word in self.words if word not in self._matched}
        of_the = self._matched[texts.index("the") + 1 :][:2] if texts[1:3] == ["of", "the"] else []
        narrows = len(of_the) == 2 and of_the[1].is_content and of_the[0].stem not in outside
        return None if narrows and of_the[1] not in words else Item(count.number, words, told=True)

    def on_other_items(self, *parts: Any) -> Item:
        return Item(parts[0].number if len(parts) > 1 else None, parts[-1], told=True)

    def on_items_without(self, count: Word) -> Item | None:
        """ "4 are shaded and 3 are not", "4 with nuts and 3 without nuts"."""
        earlier = {word.stem for word in self.words[: self.start]}
        ends = self._next.text in (STOP, ",") and (self._texts[-1] == "not" or self._matched[-1].stem in earlier)
        return Item(count.number, (), told=True) if ends and self._previous.text == "and" else None

    def on_bare_whole(self, count: Word) -> Item | None:
        """ "A tray of 25, of which 5 are bad"."""
        following = [word.text for word in self.words[self.end : self.end + 3] if word.text != ","]
        is_whole = self._previous.text == "of" and (
            "which" in following or "whom" in following or following[0] == "there"
        )
        return Item(count.number, (replace(count, text="things", quantity=None),)) if is_whole else None

    def on_share_item(self, share: Word, words: tuple[Word, ...]) -> Item | None:
        """ "A third of them are blue", once the whole has been counted."""
        wholes = [word.count for word in self.words[: self.start] if word.count and word.count > 1]
        nouns = {word.stem for word in self._matched if word.is_content and word not in words}
        known = {after.stem for word, after in itertools.pairwise(self.words[: self.start]) if word.count}
        count = value_of(share) * wholes[0] if len(wholes) == 1 and nouns <= known else None
        return Item(int(count), words, told=True) if count and count.denominator == 1 else None

    def on_items_of_each(self, count: Word) -> Item | None:
        return Item(count.number, ()) if self._previous.among("HOLD") and not self._next.is_content else None

    def on_stock(self, *items: Item) -> Stocks | None:
        opens_loosely = self._texts[0] in ("a", "an") and (len(items) == 1 or not self._previous.among("HOLD"))
        is_face = self._previous.text in ("a", "an") and not self._previous.typed.isupper()  # "a six appears"
        if opens_loosely or is_face or any(word.asked != self._is_asked for word in self._matched):
            return None
        if not self._is_asked:
            counted = any(word.count for word in self.words[max(0, self.start - 4) : self.start])
            return Stocks(items, counted and self._previous.stem in ("contain", "includ"))
        # In an event, only "from a bag of ..." says what there is.
        for word in reversed(self.words[max(0, self.start - 6) : self.start]):
            if word.text == "from" or (isinstance(word.meaning, Place) and word.meaning.role):
                return Stocks(items)
            if not (word.among("HOLD") or word.among("WORD") or word.text in ("of", "with", "that", "which", "a", ",")):
                break
        return None

    def on_cards_of_each(self, count: Word, aspect: Word, *names: Word) -> Verified | None:
        suits = {word.stem for word in names} in (set(), {"heart", "diamond", "club", "spade"})
        expected = {"suit": 13, "rank": 4, "valu": 4, "color": 26, "colour": 26}.get(aspect.stem)
        return Verified() if count.number == expected and suits and not self._is_asked else None

    def on_four_of_a_rank(self, *counts: Word) -> Verified | None:
        true = all(
            four.number == 4 and 2 <= rank.number <= 10 for four, rank in zip(counts[::2], counts[1::2], strict=True)
        )
        return Verified() if true and not self._is_asked else None

    def on_suit_count(self, count: Word) -> Verified | None:
        return Verified() if count.number == 4 and not self._is_asked else None


def tagged(tag: Word, role: str = "") -> Place:
    position = tag.count if tag.count is not None else _ROMAN.index(tag.typed) + 1 if tag.typed in _ROMAN else None
    return Place(role, tag.typed if tag.count is None else str(tag.count), position)


def _role(parts: tuple[Any, ...]) -> str:
    return parts[0] if parts and isinstance(parts[0], str) else ""
