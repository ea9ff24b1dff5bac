"""From lists such as "20 parts, of which 5 are bad" to what a collection holds, and the words for its things."""

import itertools
from collections import Counter
from collections.abc import Sequence

from symbayes.errors import SymbayesError
from symbayes.model.events import Event, all_of
from symbayes.model.experiments import Labelled, Stock
from symbayes.model.things import RANKS, STANDARD, SUITS, contents, having
from symbayes.read.experiments.meanings import Item
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import UnreadError
from symbayes.read.experiments.words import Word, listed, stem, stems

OTHER = "other"
_ASPECTS = ("", "kind", "type", "flavor", "flavour", "class", "grade", "categori", "sex", "gender")


def kinds_in(lists: Sequence[Word], scene: Scene) -> list[Item]:
    """The kinds of thing in one collection. An item without words is whatever the others leave of the whole."""
    if not lists:
        raise UnreadError("no things are counted")
    if not all(phrase.meaning.items[0].words or phrase.meaning.are_named for phrase in lists):
        raise UnreadError("it is not said which kinds these are", lists)
    wholes, parts = _wholes_and_parts(lists)
    scene.void |= {word.stem for whole in wholes for word in whole.words}
    sizes = {whole.count for whole in wholes}
    rests = [item for item in parts if item.count is None]
    known = sum(item.count or 0 for item in parts)
    size = (sizes.pop() or 0) if sizes else known
    if sizes or not parts or len(rests) > bool(wholes) or known > size:
        raise UnreadError("these counts do not make up one collection", lists)
    if known < size and not rests:
        if len(parts) > 1:
            raise UnreadError("these counts do not add up to the whole, and may overlap", lists)
        parts.append(Item(None, ()))
    told = [item for item in parts if item.count is not None and (item.told or _is_verbal(item))]
    are_named = any(phrase.meaning.are_named for phrase in lists)
    if (
        len(told) > 1
        and not are_named
        and not all(word.among("colours") or word.among("exclusive") for item in told for word in item.words[:1])
    ):
        if not wholes:
            raise UnreadError("it is not said how many there are in all, and these may overlap", lists)
        scene.may_overlap = True
    if len(parts) < 2 and not scene.places:
        raise UnreadError("only one kind of thing is listed", lists)
    return [Item(size - known, item.words) if item.count is None else item for item in parts]


def _is_verbal(item: Item) -> bool:
    """ "12 play tennis" says what some do, where "12 red balls" names a kind."""
    return len(item.words) > 1 and (item.count or 0) > 1 and not item.words[-1].is_plural


def _wholes_and_parts(lists: Sequence[Word]) -> tuple[list[Item], list[Item]]:
    groups: list[list[Item]] = []
    for phrase in lists:
        first, *others = phrase.meaning.items
        groups += [[first], others] if others and _is_whole_of(first, others) else [[first, *others]]
    if len(groups) == 1:
        return [], groups[0]
    largest = max(item.count or 0 for group in groups for item in group)
    wholes = [group[0] for group in groups if len(group) == 1 and group[0].count == largest]
    if wholes[:1] != groups[0] and all(whole.told for whole in wholes):
        wholes = []
    rest = [group for group in groups if group[0] not in wholes]
    if not wholes or (len(rest) > 1 and not all(item.told for group in rest for item in group)):
        raise UnreadError("it is not clear how these lists of things are related", lists)
    parts = [item for group in rest for item in group]
    if not parts:
        raise UnreadError("only one kind of thing is listed", lists)
    nouns = {word.stem for whole in wholes for word in whole.words} | stems("things")
    is_among = parts[0].told or len(parts) > 1 or parts[0].words[-1].stem in nouns or not parts[0].words[-1].is_plural
    if not (is_among or any(phrase.meaning.is_held for phrase in lists[1:])) or any(
        w.among("colours") for w in wholes[0].words[:1]
    ):
        raise UnreadError("it is not clear whether these are among the others", lists)
    return wholes, parts


def _is_whole_of(first: Item, others: list[Item]) -> bool:
    if first.told or others[0].told:
        return not first.told
    adjectives = not any(word.is_plural and word.stem != first.words[-1].stem for i in others for word in i.words)
    sums_up = first.count == sum(item.count or 0 for item in others) and len(others) > 1
    return sums_up and adjectives and len(first.words) == 1 and first.words[0].is_plural


def labelled(collections: Sequence[list[Item]], scene: Scene) -> list[tuple[Stock, ...]]:
    """Each kind gets the words that tell it from the others, as one label if no two kinds share a word."""
    items = [item for collection in collections for item in collection]
    scene.void |= (common := _common_stems(items, scene))
    own = {item: {w.stem: w for w in item.words if w.stem not in common} for item in items}
    if any(item.words and not words for item, words in own.items()):
        raise UnreadError("it is not clear what sets these things apart", items[0].words)
    if any(
        (word.among("loaded") and word.text != "left") or word.text == "non"
        for words in own.values()
        for word in words.values()
    ):
        raise UnreadError("this is more than a label", [w for words in own.values() for w in words.values()][:1])
    bundled = [
        item for item in items if any(w.is_plural and (w.among("bundles") or w.among("CONTAINER")) for w in item.words)
    ]
    if bundled and any(
        item.words[-1].is_plural and len(item.words) == 1 and item not in bundled for item in items if item.words
    ):
        raise UnreadError("it is not clear whether each of these is one thing", bundled[0].words)
    adjectives = [item.words[0] for item in items if len(item.words) == 2 and len(own[item]) == 1]
    if any(word.among("colours") for word in adjectives) and (sizes := [w for w in adjectives if w.among("sizes")]):
        raise UnreadError("one thing may have both a colour and this", sizes[:1])
    kinds = {frozenset(words): words for words in reversed(own.values())}
    shared = any(times > 1 for times in Counter(name for kind in kinds for name in kind).values())
    if shared and any(len(item.words) == 1 and item.words[0].text in listed("colours") for item in items):
        raise UnreadError("it is not clear what these are", [next(i.words[0] for i in items if len(i.words) == 1)])
    labels: dict[frozenset[str], tuple[str, ...]] = {}
    for kind, words in kinds.items():
        names = [_label(word) for word in words.values()]
        labels[kind] = (OTHER,) if not names else tuple(names) if shared else ("_".join(names),)
        scene.lexicon |= {name: Labelled(labels[kind][i if shared else 0]) for i, name in enumerate(words)}
    scene.lexicon |= {
        stem(word.singular): scene.lexicon[name] for words in kinds.values() for name, word in words.items()
    }
    scene.void -= scene.lexicon.keys()
    if len(kinds) == 2:
        scene.know_opposites([label[0] for kind, label in labels.items() if kind])
    if not shared and frozenset() not in kinds:
        are_colours = all(kind & stems("colours") for kind in kinds)
        scene.aspects |= {*_ASPECTS[: None if len(kinds) == 2 else -2], *(("color", "colour") if are_colours else ())}
    if any(len({frozenset(own[item]) for item in collection}) < len(collection) for collection in collections):
        raise UnreadError("a kind of thing is counted twice", items[0].words)
    return [tuple(Stock(labels[frozenset(own[i])], i.count or 0) for i in collection) for collection in collections]


def _label(word: Word) -> str:
    if word.among("TAG") or word.is_name:
        return word.typed
    return word.singular if word.count is None else str(word.count)


def _common_stems(items: list[Item], scene: Scene) -> set[str]:
    """The words that all the kinds share, counting a noun that is said only once: "3 red and 4 blue balls"."""
    described = [[word.stem for word in item.words] for item in items if item.words]
    common = set(stems("things"))
    pairs = (pair for item in items for pair in itertools.pairwise(item.words))
    common |= {word.stem for word, after in pairs if word.is_plural and after.span.start - word.span.end == len(" of ")}
    if len(described) < len(items):
        return common | {words[-1] for words in described if len(words) > 1 and words[-1] in scene.void}
    nouns = [item for item in items if len(item.words) == 1 and item.words[0].is_plural]
    longer = [kept for words in described if len(words) > 1 and len(kept := [w for w in words if w != "one"]) > 1]
    if len({frozenset(words) for words in described}) > 1:
        common |= set.intersection(*map(set, described))
    if longer and not nouns:
        heads = {words[-1] for words in longer} - common
        if (
            len(heads) > 1
            and len(longer) < len(described)
            and not all(words[0] in stems("colours") for words in described)
        ):
            return common
        if all(words[0] in stems("colours") for words in described) and len(heads) <= 1:
            return (
                common
                | {
                    word
                    for words in described
                    for word in words[1:]
                    if word not in stems("colours") and sum(word in other for other in longer) == len(longer)
                }
                | heads
            )
        common |= heads if len(heads) == 1 and len({words[-1] for words in longer}) == 1 else set()
    return common


def know_cards(scene: Scene) -> None:
    names = (*RANKS[:1], *RANKS[-3:], *SUITS, "red", "black", "face")
    scene.lexicon |= {stem(name): Labelled(name) for name in names}
    scene.lexicon |= {"pictur": Labelled("face"), "court": Labelled("face")}


def is_true_of_deck(item: Item, scene: Scene) -> bool:
    words = [word for word in item.words if word.stem not in ("card", "playing")]
    named: list[Event | None] = [
        scene.lexicon.get(w.stem) if w.count is None else Labelled(str(w.count)) for w in words
    ]
    cards = frozenset(contents(STANDARD["deck"].stocks))
    if None in named:
        return False
    try:
        return item.count == len(having(all_of(*named), cards) if named else cards)  # type: ignore[arg-type]
    except SymbayesError:
        return False
