"""Finds the collections of a story: which list of things is in which container."""

from symbayes.model.experiments import Collection
from symbayes.model.things import STANDARD
from symbayes.read.experiments import stocks
from symbayes.read.experiments.faces import numbered_stocks
from symbayes.read.experiments.listings import ListPhrases, changed, split_kinds
from symbayes.read.experiments.meanings import Action, Change, Item, Numbers, Place, Stocks, Subkinds
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.remarks import drop_remarks
from symbayes.read.experiments.scene import Scene, name_from
from symbayes.read.experiments.text import Text, UnreadError, leaves, only
from symbayes.read.experiments.words import Word

_MOST_CONTAINERS = 8
_LINKS = frozenset({"there", "are", "is", "which", "that", "with", "of", ":", ",", "consists"})
_ELIDED_PLACES = ("one", "other", "another")


def understand_actions(text: Text) -> None:
    text.understand(Phrases, "faces")
    text.understand(Phrases, "place")
    text.understand(Phrases, "addition")
    text.understand(ListPhrases, "change")
    text.understand(Phrases, "loss")
    text.understand(Phrases, "priors")
    text.understand(Phrases, "prior")
    text.understand(Phrases, "choice")
    for phrase in text.understand(ListPhrases, "named"):
        _know_letters(text, phrase)
    _free_container_nouns(text)
    if not text.understand(Phrases, "action"):
        _find_handling(text)
    text.understand(Phrases, "repeats")


def find_collections(text: Text, scene: Scene) -> list[Collection]:
    """Understand the containers, the actions and the lists of things. The actions are left for `add_draws`."""
    understand_actions(text)
    numbers = text.phrases(Numbers)
    decks = [phrase for phrase in all_places(text) if phrase.meaning.is_deck]
    is_implied = text.says(r"\b52 (playing )?cards|\b(poker|bridge) hand")
    is_deck = not numbers and text.says(r"\bcards?\b|\b52\b") and (bool(decks) or is_implied)
    if is_deck:
        stocks.know_cards(scene)
        text.drop(*(word for word in text.words if word.text in ("poker", "bridge") and text.says(f"{word.text} hand")))
        facts = text.understand(Phrases, "deck_fact")
        drop_remarks(text, scene)
        text.drop(*facts)
    else:
        text.understand(ListPhrases, "subkinds")
        text.understand(ListPhrases, "part_of_whole")
    text.understand(Phrases, "stock")
    lists = text.phrases(Stocks)
    collections = _collections(text, scene, lists, is_deck)
    if len(collections) != 1 and (unused := text.phrases(Change) or text.phrases(Subkinds)):
        raise UnreadError("it is not clear which container this is about", unused)
    return [changed(collection, text, scene) for collection in collections]


def _know_letters(text: Text, names: Word) -> None:
    """Where things are called A, B and C, a capital alone is one of them, and no article."""
    tags = {word.typed for item in names.meaning.items[1:] for word in item.words if word.among("TAG")}
    for word in (*names.parts, *(word for word in text.words if word.asked)):
        if word.typed in tags:
            word.text = f"letter_{word.typed}"


def _collections(text: Text, scene: Scene, lists: list[Word], is_deck: bool) -> list[Collection]:
    numbers = text.phrases(Numbers)
    if is_deck:
        return [_deck(text, lists, scene)]
    if len(numbers) > 1 and (several := _numbered_containers(text, numbers, scene)):
        return several
    if numbers:
        return [_numbered(text, numbers, lists, scene)]
    return _listed(text, lists, scene) if lists else []


def all_places(text: Text) -> list[Word]:
    return [part for word in text.words for part in (word, *word.parts) if isinstance(part.meaning, Place)]


def _free_container_nouns(text: Text) -> None:
    """In "6 white and 4 black hats", or "10 cartons of milk", a container is what is drawn."""
    any_named = any(place.tag or place.position is not None for place in text.meanings(Place))
    for phrase in text.phrases(Place):
        following = [*text.after(phrase), phrase, phrase]
        is_drawn = following[0].among("BE") and following[1].among("DRAW")
        is_described = following[0].text in ("of", "for") and following[1].among("WORD") and not any_named
        if phrase.meaning.count and (is_drawn or is_described or phrase.meaning.count > _MOST_CONTAINERS):
            text.restore(phrase)


def _find_handling(text: Text) -> None:
    """With no word for drawing, "4 are tested" tells of the sample: unless those are all that there are."""
    largest = max((word.count or 0 for word in text.words), default=0)
    for phrase in text.understand(Phrases, "handling"):
        if phrase.meaning.count >= largest:
            text.restore(phrase)


def _first_action(text: Text) -> int:
    return min((phrase.span.start for phrase in text.phrases(Action)), default=len(text.source))


def _deck(text: Text, lists: list[Word], scene: Scene) -> Collection:
    for phrase in lists:
        before = text.before(phrase)
        places = [word for word in before if isinstance(word.meaning, Place | Stocks)]
        about_deck = places or [word.text for word in before[:1]] == ["there"] or phrase.meaning.items[0].count == 52
        since = before[before.index(places[-1]) :] if places else before
        observed = any(word.among("SAMPLE") or word.among("OBSERVED") or word.among("PERSON") for word in since)
        if not about_deck or observed:
            text.restore(phrase)
        elif not all(stocks.is_true_of_deck(item, scene) for item in phrase.meaning.items):
            raise UnreadError("this is not so in a standard deck", [phrase])
    return STANDARD["deck"]


def _numbered(text: Text, numbers: list[Word], lists: list[Word], scene: Scene) -> Collection:
    values = only([phrase.meaning.values for phrase in numbers], "there are several lists of numbers", numbers)
    for phrase in lists:
        (whole, *others) = phrase.meaning.items
        if others or whole.count != len(values):
            text.restore(phrase)
        else:
            scene.void |= {word.stem for word in whole.words}
    copies = 1
    if any(word.count == 52 for place in all_places(text) for word in place.parts):
        of_each = text.understand(Phrases, "deck_fact")
        if len(values) != 13 or not of_each:
            raise UnreadError("it is not clear what these numbers are on", numbers)
        copies = 4
        text.drop(*of_each, *(word for word in text.words if word.count == 52))
    scene.know_numbers()
    scene.void |= {"integ", "digit", "ticket"}
    text.drop(*numbers)
    return Collection(_container_name(text), numbered_stocks(values, copies))


def _numbered_containers(text: Text, numbers: list[Word], scene: Scene) -> list[Collection]:
    """ "Box A has cards numbered 1 to 9, and box B has cards numbered 1 to 5"."""
    owners = []
    for phrase in numbers:
        before = text.before(phrase)[-3:]
        if not (len(before) == 3 and isinstance(before[0].meaning, Place) and before[1].among("HOLD")):
            return []
        owners.append(before[0])
        scene.void.add(before[2].stem)
    scene.places, scene.owners = [_as_place(owner) for owner in owners], owners
    scene.know_numbers()
    text.drop(*owners, *numbers)
    names = _names(_place_noun(text, owners), scene, numbers)
    return [Collection(name, numbered_stocks(one.meaning.values)) for name, one in zip(names, numbers, strict=True)]


def _names(noun: str, scene: Scene, lists: list[Word]) -> list[str]:
    names = [name_from(noun, place.tag or str(place.position or i)) for i, place in enumerate(scene.places, 1)]
    if len(set(names)) < len(names):
        raise UnreadError("a container is described twice", lists)
    return names or [noun]


def _container_name(text: Text) -> str:
    nouns = [word for phrase in all_places(text) for word in leaves(phrase) if word.among("CONTAINER")]
    return name_from(nouns[0].singular) if nouns else "Lot"


def _listed(text: Text, lists: list[Word], scene: Scene) -> list[Collection]:
    start, scene.introduced = min([_first_action(text), *(drawn.steps[0][0] for drawn in scene.drawings)]), lists[0]
    scene.void |= {word.stem for word in text.before(lists[0])[-6:] if word.is_content and not word.among("loaded")}
    for phrase in [phrase for phrase in lists if _is_outcome(text, phrase, lists[0], start)]:
        text.restore(phrase)
        lists.remove(phrase)
    for phrase in [phrase for phrase in lists if _is_purpose(text, phrase)] if len(lists) > 1 else ():
        text.drop(phrase)
        lists.remove(phrase)
    varieties = [phrase for phrase in lists if _counts_kinds(phrase)]
    sets = [phrase for phrase in lists[:1] if _counts_containers(phrase) and len(lists) > 2]
    lists = [phrase for phrase in lists if phrase not in sets]
    lists = [phrase for phrase in lists if phrase not in varieties]
    scene.void |= {word.stem for phrase in lists for word in phrase.parts if word.is_content and word.is_plural}
    owned = _by_owner(text, lists)
    owners = [owner for owner in owned if owner]
    if len(owners) > 1 and _are_several(owned):
        scene.places, scene.owners = [_as_place(owner) for owner in owners], owners
        groups: list[list[Item]] = []
        for owner in owners:
            first = owned[owner][0].meaning.items[0]
            if groups and not first.words:  # "20 of each"
                groups.append([Item(first.count, item.words) for item in groups[-1]])
            else:
                groups.append(stocks.kinds_in([*owned.get(None, []), *owned[owner]], scene))
        text.drop(*(owner for owner in owners if getattr(owner.meaning, "role", "") != "from"))
    elif len(lists) == 1 and len(groups := _respective(text, lists[0])) > 1:
        scene.places = [Place()] * len(groups)
    else:
        groups = [stocks.kinds_in(lists, scene)]
        if text.phrases(Subkinds):
            groups = [split_kinds(groups[0], text.phrases(Subkinds), scene)]
    if any(phrase.meaning.items[0].count != len(group) for phrase in varieties for group in groups):
        raise UnreadError("this is not the number of kinds that are listed", varieties)
    if any(phrase.meaning.items[0].count != len(groups) for phrase in sets):
        raise UnreadError("this is not the number of containers that are described", sets)
    noun = _container_name(text) if not scene.places else _place_noun(text, owners)
    return [
        Collection(name, held)
        for name, held in zip(_names(noun, scene, lists), stocks.labelled(groups, scene), strict=True)
    ]


def _is_outcome(text: Text, phrase: Word, first: Word, start: int) -> bool:
    """What is counted after the draws begin is what they gave, unless it is in a container of its own."""
    if phrase is first or phrase.span.start < start or _owner(text, phrase):
        return False
    return first.span.start < start or (len(first.meaning.items) > 1 and phrase.sentence > first.sentence)


def _is_purpose(text: Text, phrase: Word) -> bool:
    """ "For two jobs" counts nothing that is drawn."""
    (item, *others), before = phrase.meaning.items, text.before(phrase)
    is_asked_about = any(word.asked and word.stem == noun.stem for word in text.words for noun in item.words)
    return [word.text for word in before[-1:]] == ["for"] and not (others or item.told or is_asked_about)


def _counts_containers(phrase: Word) -> bool:
    """ "Two bags of marbles", "two cookie tins"."""
    first, *others = phrase.meaning.items
    return not others and any(word.is_plural and word.among("CONTAINER") for word in first.words)


def _counts_kinds(phrase: Word) -> bool:
    """ "Three different colours"."""
    first, *others = phrase.meaning.items
    return not others and not first.told and any(word.is_plural and word.among("ASPECT") for word in first.words[:2])


def _place_noun(text: Text, owners: list[Word]) -> str:
    nouns = [word for owner in owners for word in leaves(owner) if word.among("CONTAINER")]
    return name_from(nouns[0].singular) if nouns else _container_name(text)


def _by_owner(text: Text, lists: list[Word]) -> dict[Word | None, list[Word]]:
    """A list with no container of its own goes with the one before it. Under None is what is said of each."""
    owned: dict[Word | None, list[Word]] = {}
    owner = None
    for phrase in lists:
        own = _owner(text, phrase)
        is_general = (
            own is not None and isinstance(own.meaning, Place) and (own.meaning.each or (own.meaning.count or 0) > 1)
        )
        owner = owner if own is None or is_general else own
        owned.setdefault(owner, []).append(phrase)
    return owned


def _are_several(owned: dict[Word | None, list[Word]]) -> bool:
    if any(len(phrase.meaning.items) > 1 or phrase.meaning.items[0].told for phrase in owned.get(None, ())):
        return False
    named = (
        not isinstance(one.meaning, Place) or one.meaning.tag or one.meaning.position is not None
        for one in owned
        if one
    )
    return any(named) or all(
        len(phrase.meaning.items) > 1 or not phrase.meaning.items[0].words
        for lists in owned.values()
        for phrase in lists
    )


def _respective(text: Text, phrase: Word) -> list[list[Item]]:
    """ "Two urns hold 1 red and 2 blue, and 3 red and 4 blue": the next begins where the first kind comes again."""
    items: tuple[Item, ...] = phrase.meaning.items
    groups: list[list[Item]] = []
    if not all(item.words for item in items):
        return []
    for item in items:
        groups += [[]] * (item.words[0].stem == items[0].words[0].stem)
        groups[-1].append(item)
    counts = {place.count for place in text.meanings(Place)}
    is_parallel = len({tuple(item.words[0].stem for item in group) for group in groups}) == 1 and len(groups[0]) > 1
    return groups if is_parallel and len(groups) in counts and all(item.count is not None for item in items) else []


def _owner(text: Text, phrase: Word) -> Word | None:
    """The words that name the container of a list: "Bag II contains", "in the first urn there are", "the other has"."""
    before = text.before(phrase)
    linked = False
    while before and (before[-1].among("HOLD") or before[-1].text in _LINKS):
        linked |= before.pop().text != ","
    # The verb may be left out of the second: "one has 3 red, the other 4 red".
    is_parallel = len(before) > 1 and before[-2].text == "the" and any(isinstance(w.meaning, Stocks) for w in before)
    if not before or not (linked or is_parallel):
        return None
    last = before[-1]
    is_named = isinstance(last.meaning, Place) or last.among("ORDINAL") or last.among("TAG")
    return last if is_named or last.text in _ELIDED_PLACES else None


def _as_place(owner: Word) -> Place:
    if isinstance(owner.meaning, Place):
        return Place(tag=owner.meaning.tag, position=owner.meaning.position or None)
    return (
        Place(tag=owner.typed)
        if owner.among("TAG")
        else Place(position=owner.number if owner.count is None and owner.number else None)
    )
