"""Less plain ways of saying what there is: by name, as a share of a whole, by two traits, or after a change."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from symbayes.model.events import all_of
from symbayes.model.experiments import Collection, Stock
from symbayes.model.things import STANDARD, contents, having
from symbayes.read.english.wordlists import table
from symbayes.read.experiments.meanings import Action, Change, Item, Manner, Stocks, Subkinds
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text, UnreadError
from symbayes.read.experiments.words import Word


class ListPhrases(Phrases):
    @property
    def _counted(self) -> set[str]:
        """The stems that have followed a count."""
        pairs = itertools.pairwise(self.words[: self.start])
        return {after.stem for word, after in pairs if word.count and after.is_content}

    def on_name(self, *words: Word) -> tuple[Word, ...]:
        return words

    def on_named_things(self, count: Word, nouns: tuple[Word, ...], *names: tuple[Word, ...]) -> Stocks | None:
        """ "Three toppings: ham, egg and corn"."""
        is_cut_short = self._next.is_content and not self._next.among("DRAW")
        if (
            len(names) != count.number
            or len(names) < 2
            or is_cut_short
            or self._is_asked
            or not any(n.is_plural for n in nouns)
        ):
            return None
        if not {",", ":", "-", "("} & set(self._texts):
            return None
        return Stocks((Item(count.number, nouns), *(Item(1, name, told=True) for name in names)), are_named=True)

    def on_some_named(self, count: Word, *parts: Any) -> Stocks | None:
        """ "Twelve members, including Ann and Bob"."""
        has_noun = self._texts[1] not in (",", "including")
        nouns, names = (parts[0], parts[1:]) if has_noun else ((), parts)
        if (
            self._is_asked
            or not names
            or len(names) >= count.number
            or not all(w.is_name for name in names for w in name)
        ):
            return None
        others = Item(count.number - len(names), (), told=True)
        return Stocks(
            (Item(count.number, nouns), *(Item(1, name, told=True) for name in names), others), are_named=True
        )

    def on_part_of_whole(self, part: Word, whole: Word, nouns: tuple[Word, ...], *rest: Any) -> Stocks | None:
        if self._is_asked or part.number >= whole.number:
            return None
        return Stocks((Item(whole.number, nouns), Item(part.number, rest[-1], told=True)))

    def on_subkind(self, count: Word, words: tuple[Word, ...]) -> Item:
        return Item(count.number, words)

    def on_subkinds(self, *parts: Any) -> Subkinds | None:
        *items, trait = parts
        names_kinds = all(item.words[0].stem in self._counted for item in items)
        is_split = len(items) > 1 or (len(items[0].words) > 1 and self._texts[1] == "of")
        return Subkinds(tuple(items), trait) if names_kinds and is_split and not self._is_asked else None

    def on_counted_kind_of(self, *parts: Any) -> Item:
        return Item(parts[0].number if len(parts) > 1 else 1, parts[-1])

    def on_all_removed(self, *parts: Any) -> Change | None:
        kinds = [part for part in parts if isinstance(part, tuple)]
        is_all = all(words[-1].is_plural or len(words) > 1 for words in kinds)
        return self._change([Item(None, words) for words in kinds]) if is_all else None

    def on_removed(self, *parts: Any) -> Change | None:
        return self._change([Item(-(item.count or 0), item.words) for item in parts if isinstance(item, Item)])

    def on_added(self, *parts: Any) -> Change | None:
        return self._change([item for item in parts if isinstance(item, Item)])

    def _change(self, items: list[Item]) -> Change | None:
        """It has to name kinds that are known, and to come before any draw."""
        earlier = self.words[: self.start]
        counted = self._counted
        is_known = all(item.words[0].stem in counted or item.words[0].among("cards") for item in items)
        is_kind = not any(item.words[0].among("things") for item in items) and (
            len(counted) > 1 or items[0].count is None
        )
        is_supposed = any(word.text == "if" or word.among("DRAW") for word in earlier)
        is_supposed |= any(word.randomly for word in self._matched)
        return Change(tuple(items)) if is_known and is_kind and not (is_supposed or self._is_asked) else None


def split_kinds(items: list[Item], phrases: Sequence[Word], scene: Scene) -> list[Item]:
    """Each kind in two: those that have the further trait, and those that do not."""
    traits = {tuple(word.stem for word in phrase.meaning.trait) for phrase in phrases}
    parts = [item for phrase in phrases for item in phrase.meaning.items]
    counts = {part.words[0].stem: part.count for part in parts}
    if len(traits) > 1 or len(parts) != len(items) or any(not i.words or i.words[0].stem not in counts for i in items):
        raise UnreadError("it is not said of every kind how many are so", phrases)
    split, scene.may_overlap = [], False
    for item in items:
        count = counts[item.words[0].stem]
        if count > item.count:
            raise UnreadError("there are not so many", phrases)
        split += [Item(count, (*phrases[0].meaning.trait, *item.words)), Item(item.count - count, item.words)]
    return [item for item in split if item.count]


def changed(collection: Collection, text: Text, scene: Scene) -> Collection:
    """What the collection holds once things have been added or taken away."""
    phrases = text.phrases(Change)
    if not phrases:
        return collection
    actions = text.phrases(Action)
    may_be_undone = any(
        one.meaning.replaced and one.sentence <= phrases[-1].sentence + 1 for one in text.phrases(Manner)
    )
    may_be_a_draw = not actions and any(w.asked and (w.among("ORDINAL") or w.text == "both") for w in text.words)
    if may_be_undone or may_be_a_draw or (actions and actions[0].span.start < phrases[-1].span.start):
        raise UnreadError("it is not clear when this is done", phrases)
    amounts = contents(collection.stocks)
    for phrase in phrases:
        for item in phrase.meaning.items:
            unknown = [word for word in item.words if word.stem not in scene.lexicon and not scene.is_void(word)]
            traits = [scene.lexicon[word.stem] for word in item.words if word.stem in scene.lexicon]
            things = having(all_of(*traits), frozenset(amounts)) if traits and not unknown else frozenset()
            if not things or (item.count is not None and (len(things) > 1 or amounts[min(things)] + item.count < 0)):
                raise UnreadError("it is not clear which things these are", item.words)
            amounts |= {thing: 0 if item.count is None else amounts[thing] + item.count for thing in things}
    text.drop(*(word for word in text.words if word.text in ("remaining", "now") and not word.asked))
    # The notation has no way to list a thing with both a number and labels, so ranks are spelt out.
    names = {str(number): name for name, number in table("numbers")["units"].items()}
    spelt = {thing: (names.get(thing[0], thing[0]), *thing[1:]) if thing[1:] else thing for thing in amounts}
    stocks = tuple(Stock(spelt[thing], int(count)) for thing, count in amounts.items() if count)
    return replace(collection, name="Pack" if collection.name in STANDARD else collection.name, stocks=stocks)
