"""Collections that are drawn from: what they hold, and the draws, moves and choices that the story tells of."""

import itertools
from dataclasses import dataclass, replace

from symbayes.model.events import Atom
from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Placing, Stock, draw_is
from symbayes.model.facts import Relation, Variable
from symbayes.model.terms import Div, Prob, integer
from symbayes.model.things import STANDARD, contents
from symbayes.read.experiments import stocks
from symbayes.read.experiments.branches import find_branches
from symbayes.read.experiments.devices import numbered_stocks
from symbayes.read.experiments.phrases import (
    Action,
    Addition,
    Choice,
    Inert,
    Item,
    Manner,
    Numbers,
    Phrases,
    Place,
    Prior,
    Repeats,
    Stocks,
    value_of,
)
from symbayes.read.experiments.scene import Drawn, Scene, chance_term, name_from
from symbayes.read.experiments.text import Text, UnreadError, leaves, only
from symbayes.read.experiments.words import Word

_MOST_CONTAINERS = 8
_FURTHER = frozenset({"another", "second", "third", "then", "next", "more", "again", "other"})
_LINKS = frozenset({"there", "are", "is", "which", "that", "with", "of", ":", ",", "consists"})
_ELIDED_PLACES = ("one", "other", "another")


@dataclass
class Step:
    """One telling of some draws."""

    at: int
    count: int | None
    source: int | None = None
    """None for the only collection, or for the one that is chosen."""
    target: int | None = None
    phrase: Word | None = None
    role: str = ""
    replaced: bool | None = None
    added: int = 0


def find_collections(text: Text, scene: Scene) -> list[Collection]:
    """Understand the containers, the actions and the lists of things. The actions are left for `add_draws`."""
    text.understand(Phrases, "faces")
    text.understand(Phrases, "place")
    text.understand(Phrases, "addition")
    text.understand(Phrases, "loss")
    text.understand(Phrases, "prior")
    text.understand(Phrases, "choice")
    _free_container_nouns(text)
    if not text.understand(Phrases, "action"):
        _find_handling(text)
    text.understand(Phrases, "repeats")
    numbers = text.phrases(Numbers)
    decks = [phrase for phrase in _all_places(text) if phrase.meaning.is_deck]
    is_deck = not numbers and text.says(r"\bcards?\b|\b52\b") and (bool(decks) or text.says(r"\b52 (playing )?cards"))
    if is_deck:
        text.drop(*text.understand(Phrases, "deck_fact"))
    lists = text.understand(Phrases, "stock")
    if is_deck:
        return [_deck(text, lists, scene)]
    if numbers:
        return [_numbered(text, numbers, lists, scene)]
    return _listed(text, lists, scene) if lists else []


def _all_places(text: Text) -> list[Word]:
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
    stocks.know_cards(scene)
    for phrase in lists:
        before = text.before(phrase)
        places = [word for word in before if isinstance(word.meaning, Place) or isinstance(word.meaning, Stocks)]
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
    scene.know_numbers()
    scene.void |= {"integ", "digit", "ticket"}
    text.drop(*numbers)
    return Collection(_container_name(text), numbered_stocks(values))


def _container_name(text: Text) -> str:
    nouns = [word for phrase in _all_places(text) for word in leaves(phrase) if word.among("CONTAINER")]
    return name_from(nouns[0].singular) if nouns else "Lot"


def _listed(text: Text, lists: list[Word], scene: Scene) -> list[Collection]:
    start, scene.introduced = _first_action(text), lists[0]
    scene.void |= {word.stem for word in text.before(lists[0])[-3:] if word.is_content and not word.among("loaded")}
    if lists[0].span.start < start:
        # What is counted after the draws begin is what they gave, unless it is in a container of its own.
        for phrase in [late for late in lists if late.span.start > start and not _owner(text, late)]:
            text.restore(phrase)
            lists.remove(phrase)
    varieties = [phrase for phrase in lists if _counts_kinds(phrase)]
    lists = [phrase for phrase in lists if phrase not in varieties]
    owned = _by_owner(text, lists)
    owners = [owner for owner in owned if owner]
    if len(owners) > 1 and _are_several(owned):
        scene.places = [_as_place(owner) for owner in owners]
        groups = [stocks.kinds_in([*owned.get(None, []), *owned[owner]], scene) for owner in owners]
        text.drop(*(owner for owner in owners if getattr(owner.meaning, "role", "") != "from"))
    elif len(lists) == 1 and len(groups := _respective(text, lists[0])) > 1:
        scene.places = [Place()] * len(groups)
    else:
        groups = [stocks.kinds_in(lists, scene)]
    if any(phrase.meaning.items[0].count != len(group) for phrase in varieties for group in groups):
        raise UnreadError("this is not the number of kinds that are listed", varieties)
    noun = _container_name(text) if not scene.places else _place_noun(text, owners)
    names = [name_from(noun, place.tag or str(place.position or i)) for i, place in enumerate(scene.places, 1)]
    if len(set(names)) < len(names):
        raise UnreadError("a container is described twice", lists)
    return [Collection(name, held) for name, held in zip(names or [noun], stocks.labelled(groups, scene), strict=True)]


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
        is_general = own is not None and isinstance(own.meaning, Place) and (own.meaning.each or (own.meaning.count or 0) > 1)
        owner = owner if own is None or is_general else own
        owned.setdefault(owner, []).append(phrase)
    return owned


def _are_several(owned: dict[Word | None, list[Word]]) -> bool:
    if any(len(phrase.meaning.items) > 1 or phrase.meaning.items[0].told for phrase in owned.get(None, ())):
        return False
    named = (not isinstance(one.meaning, Place) or one.meaning.tag or one.meaning.position is not None for one in owned if one)
    return any(named) or all(len(phrase.meaning.items) > 1 for lists in owned.values() for phrase in lists)


def _respective(text: Text, phrase: Word) -> list[list[Item]]:
    """ "Two urns hold 1 red and 2 blue, and 3 red and 4 blue": the next begins where the first kind comes again."""
    items: tuple[Item, ...] = phrase.meaning.items
    groups: list[list[Item]] = []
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
    if not before or not linked:
        return None
    last = before[-1]
    is_named = isinstance(last.meaning, Place) or last.among("ORDINAL") or last.among("TAG")
    return last if is_named or last.text in _ELIDED_PLACES else None


def _as_place(owner: Word) -> Place:
    if isinstance(owner.meaning, Place):
        return Place(tag=owner.meaning.tag, position=owner.meaning.position or None)
    return Place(tag=owner.typed) if owner.among("TAG") else Place(position=owner.number if owner.count is None and owner.number else None)


def add_draws(text: Text, scene: Scene, collections: list[Collection]) -> None:
    scene.facts += [collection for collection in collections if collection.name not in STANDARD]
    steps = _steps(text, scene)
    if len(collections) > 1 and scene.drawings:
        return _add_branching(text, scene, collections, steps)
    if len(collections) > 1:
        _route(text, scene, steps)
    for count in {place.meaning.count for place in _all_places(text)} - {None, 1, len(collections)}:
        raise UnreadError(f"{count} containers are spoken of, but {len(collections)} described")
    _note_manners(text, steps)
    steps = _joined(text, steps)
    things = frozenset(thing for collection in collections for thing in contents(collection.stocks))
    is_chosen = len(collections) > 1 and any(step[0].source is None for step in steps)
    chooser = add_choice(text, scene, [c.name for c in collections]) if is_chosen else collections[0].name
    if not is_chosen and (text.phrases(Choice) or text.phrases(Prior)):
        raise UnreadError("it is not clear what is chosen", text.phrases(Choice) or text.phrases(Prior))
    for run in steps:
        first, name = run[0], scene.next_name()
        told = [(step.at, sum(s.count or 0 for s in run[: i + 1])) for i, step in enumerate(run)]
        size, source = told[-1][1] or None, chooser if first.source is None else collections[first.source].name
        endless = collections[0].endless
        depletes = first.replaced is None and not endless
        scene.drawings.append(Drawn(name, size, things, told, place=first.source, role=first.role, depletes=depletes))
        scene.facts.append(Drawing(name, size, (DrawSource(source),), None if endless else bool(first.replaced)))
        scene.facts += [Placing(collections[first.target].name, name)] if first.target is not None else []
        for thing in sorted(things) if first.added else ():
            scene.facts.append(Placing(source, "", (Stock(thing, first.added),), draw_is(name, Labelled(thing[0]))))
    scene.staged |= any(run[0].target is not None or run[0].added or run[0].role for run in steps)
    if len(steps) > 1 and not scene.staged and len({run[0].source for run in steps}) < len(steps):
        raise UnreadError("it is not clear which draws are put back")


def _add_branching(text: Text, scene: Scene, collections: list[Collection], steps: list[Step]) -> None:
    scene.chosen = find_branches(text, scene)
    size = only([step.count for step in steps], "the cases do not draw the same number", text.phrases(Action))
    replaced = only([manner.replaced for manner in text.meanings(Manner)], "the draws are both replaced and not")
    if text.phrases(Addition) or text.phrases(Prior) or len(steps) > len(collections):
        raise UnreadError("more is done than one throw and one drawing", text.phrases(Action)[-1:])
    *others, (last, _) = scene.chosen.items()
    sources = (*(DrawSource(collections[index].name, when) for index, when in others), DrawSource(collections[last].name))
    things = frozenset(thing for collection in collections for thing in contents(collection.stocks))
    name, scene.staged = scene.next_name(), True
    scene.drawings[0].size = scene.drawings[0].size or 1
    scene.drawings.append(Drawn(name, size, things, [(steps[0].at, size or 0)], depletes=replaced is None))
    scene.facts.append(Drawing(name, size, sources, bool(replaced)))


def _steps(text: Text, scene: Scene) -> list[Step]:
    for phrase in text.phrases(Action):
        words = phrase.meaning.words
        sizes = {sum(contents(f.stocks).values()) for f in scene.facts if isinstance(f, Collection)} | {52}
        if any(word.stem in scene.lexicon or (word.quantity and word.count not in sizes) for word in words):
            text.restore(phrase)
        else:
            scene.void |= {word.stem for word in words if word.is_content}
            scene.void |= {word.stem for word in (*phrase.parts, *_purpose(text, phrase)) if word.is_content}
    steps = [
        Step(phrase.span.start, phrase.meaning.count, phrase=phrase, role="lose" * phrase.meaning.lost)
        for phrase in text.phrases(Action)
    ]
    if repeats := text.phrases(Repeats):
        count = only([phrase.meaning.count for phrase in repeats], "the numbers of draws do not agree", repeats)
        if len(steps) > 1 or (steps and steps[0].count not in (1, count)):
            raise UnreadError("it is not clear what is repeated", repeats)
        steps = [replace(steps[0], count=count) if steps else Step(repeats[0].span.start, count)]
        text.drop(*repeats)
    return steps or [Step(len(text.source), None)]


def _purpose(text: Text, action: Word) -> list[Word]:
    """What the draws are for: "to form a jury"."""
    after = list(itertools.takewhile(lambda word: word.text not in (",", "and") and not word.asked, text.after(action)))
    start = next((index for index, word in enumerate(after) if word.text in ("to", "for")), len(after))
    return [word for word in after[start:] if not word.among("loaded")]


def _route(text: Text, scene: Scene, steps: list[Step]) -> None:
    """Say which container each step draws from, and which it puts into."""
    starts = [step.at for step in steps[1:]] + [len(text.source)]
    previous = None
    for step, end in zip(list(steps), starts, strict=True):
        if step.phrase is None:
            continue
        near = [*text.before(step.phrase)[-2:], *(w for w in text.after(step.phrase) if w.span.start < end)]
        puts = [word for word in (*step.phrase.parts, *near) if word.among("PUT")]
        for word in [word for word in near if isinstance(word.meaning, Place) and not word.asked]:
            if word.meaning.role == "from" and word.meaning.each:
                steps[steps.index(step) :] = [replace(step, source=index) for index in range(len(scene.places))]
            elif word.meaning.role == "from" and step.source is None:
                step.source = previous = scene.place_of(word, previous)
            elif word.meaning.role == "to" and puts and step.target is None:
                step.target, step.role = scene.place_of(word, previous), "transfer"
                text.drop(*puts)
            else:
                continue
            text.drop(word)
        if step.role == "transfer" and (None in (step.source, step.target) or step.source == step.target):
            raise UnreadError("it is not clear from where and to where this is moved", [step.phrase])
        if puts and puts[0] in step.phrase.parts and step.target is None:
            raise UnreadError("it is not clear where this is moved", [step.phrase])
    if steps[-1].target is not None:
        steps.append(Step(len(text.source), 1, steps[-1].target))


def _note_manners(text: Text, steps: list[Step]) -> None:
    """A word about replacement, or about things added, belongs to the draws told of last."""
    for phrase in (*text.phrases(Manner), *text.phrases(Addition)):
        step = next((step for step in reversed(steps) if step.at < phrase.span.start), steps[0])
        if isinstance(phrase.meaning, Addition):
            if step.count != 1 or step.added:
                raise UnreadError("it is not clear what is added", [phrase])
            step.added = phrase.meaning.count
            continue
        about_first = any(word.among("ORDINAL") for word in phrase.meaning.words)
        if about_first and phrase.meaning.replaced and sum(step.count or 0 for step in steps) > 2:
            raise UnreadError("it is not clear whether the other draws go back", [phrase])
        if step.replaced not in (None, phrase.meaning.replaced):
            raise UnreadError("the draws are both replaced and not", [phrase])
        step.replaced = phrase.meaning.replaced
    if any(step.added and not step.replaced for step in steps):
        raise UnreadError("it is not clear whether what is drawn goes back too", text.phrases(Addition))
    if steps[-1].added:
        steps.append(Step(len(text.source), 1))


def _joined(text: Text, steps: list[Step]) -> list[list[Step]]:
    """Successive draws from one container make one drawing."""
    runs = [[steps[0]]]
    for step in steps[1:]:
        last = runs[-1][-1]
        if step.source != last.source or last.target is not None or last.added or last.role or step.role:
            runs.append([step])
            continue
        assert step.phrase is not None
        around = [*step.phrase.parts, *text.before(step.phrase)[-4:], *text.after(step.phrase)[:3]]
        manners = {last.replaced, step.replaced} - {None}
        if {word.text for word in around} & _FURTHER and len(manners) < 2 and not (True in manners and last.count != 1):
            if True in manners and (len(runs[-1]) > 1 and last.replaced is None or (step.count != 1 and not step.replaced)):
                raise UnreadError("it is not clear which draws are put back", [step.phrase])
            runs[-1].append(step)
            text.drop(*(word for word in around if word.text in ("again", "next")))
        elif last.count == 1 and text.says(r"\bin this (way|manner)\b") and len(runs[-1]) == 1:
            runs[-1] = [step]
            scene_words = [word for word in around if word.text in ("way", "manner")]
            text.drop(*scene_words)
        else:
            raise UnreadError("it is not clear whether these are further draws or the same ones", [step.phrase])
        runs[-1][0].replaced = manners.pop() if manners else runs[-1][0].replaced
    return runs


def add_choice(text: Text, scene: Scene, names: list[str], counts: list[int] | None = None) -> str:
    """One of the collections is chosen. Gives the name of the variable that says which."""
    priors = text.phrases(Prior)
    if not (text.phrases(Choice) or priors):
        raise UnreadError("it is not said which container is drawn from")
    variable = "Chosen"
    scene.chosen = {index: Atom(name, variable) for index, name in enumerate(names)}
    scene.facts.append(Variable(variable, tuple(names)))
    if priors:
        named = [scene.place_of(next(p for p in phrase.parts if isinstance(p.meaning, Place))) for phrase in priors]
        if None in named or len(set(named)) < max(len(named), len(names) - 1):
            raise UnreadError("it is not clear how likely each is to be chosen", priors)
        for index, phrase in zip(named, priors, strict=True):
            chance = phrase.meaning.chance
            scene.facts.append(Relation(Prob(scene.chosen[index or 0]), chance_term(value_of(chance), chance)))
        return variable
    counts = counts or [1] * len(names)
    for event, count in zip(scene.chosen.values(), counts, strict=True):
        scene.facts.append(Relation(Prob(event), Div(integer(count), integer(sum(counts)))))
    if not any(inert.random for inert in text.meanings(Inert)):
        scene.assumptions.append("each is as likely to be chosen as any other")
    return variable
