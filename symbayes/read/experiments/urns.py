"""Turns the draws, moves and choices of a story into the stages of an experiment."""

import itertools

from symbayes.model.events import Atom, all_of
from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Placing, Stock, draw_is
from symbayes.model.facts import Relation, Variable
from symbayes.model.terms import Div, Prob, integer
from symbayes.model.things import STANDARD, Thing, contents
from symbayes.read.experiments.branches import find_branches
from symbayes.read.experiments.containers import all_places
from symbayes.read.experiments.meanings import Action, Addition, Choice, Inert, Manner, Place, Prior, Repeats, value_of
from symbayes.read.experiments.scene import Drawn, Scene, chance_term
from symbayes.read.experiments.steps import Step, joined, note_manners, note_rules, route, steps_told
from symbayes.read.experiments.text import Text, UnreadError, only

_ALWAYS_THERE = r"\b(wheel|spinner|spun|spins?|thrown|rolled|faces|sides|sectors|slots)\b"
_IN_TURN = r"one after|one by one|one at a time|succession|successively|with replacement"


def add_draws(text: Text, scene: Scene, collections: list[Collection]) -> None:
    scene.facts += [collection for collection in collections if collection.name not in STANDARD]
    steps = steps_told(text, scene)
    if len(collections) > 1 and scene.drawings:
        _add_branching(text, scene, collections, steps)
        return
    if len(collections) > 1:
        route(text, scene, steps)
    for count in {place.meaning.count for place in all_places(text)} - {None, 1, len(collections)}:
        raise UnreadError(f"{count} containers are spoken of, but {len(collections)} described")
    note_rules(text, scene, steps)
    note_manners(text, steps)
    _note_what_cannot_be_kept(text, scene, steps)
    runs = joined(text, steps)
    things = frozenset(thing for collection in collections for thing in contents(collection.stocks))
    is_chosen = len(collections) > 1 and any(step.source is None for step in steps)
    chooser = add_choice(text, scene, [c.name for c in collections]) if is_chosen else collections[0].name
    if not is_chosen and (text.phrases(Choice) or text.phrases(Prior)):
        raise UnreadError("it is not clear what is chosen", text.phrases(Choice) or text.phrases(Prior))
    for run in runs:
        first = run[0]
        source = chooser if first.source is None else collections[first.source].name
        _add_run(scene, run, things, source, "" if first.target is None else collections[first.target].name)
        scene.drawings[-1].in_turn = text.says(_IN_TURN)
    if len(collections) == len(runs) == 1 and not runs[0][0].replaced:
        scene.drawings[-1].stock = {thing: int(count) for thing, count in contents(collections[0].stocks).items()}
    if steps[-1].phrase is None and len(runs) > 1:
        scene.drawings[-2].place = None  # "a ball drawn from the first bag" would be a draw not told of
    scene.staged |= any(run[0].changes_contents for run in runs)
    if len(runs) > 1 and not scene.staged and len({run[0].source for run in runs}) < len(runs):
        raise UnreadError("it is not clear which draws are put back")


def _note_what_cannot_be_kept(text: Text, scene: Scene, steps: list[Step]) -> None:
    """Only things that are taken can stay out. The faces of what is thrown or spun are always there."""
    if text.phrases(Manner) or [step.count for step in steps] == [1]:
        return
    words = [word for word in text.as_typed if word.is_content]
    is_taken = any(word.among(name) for word in words for name in ("DRAW", "HANDLE", "SAMPLE", "MOVE", "FORM"))
    if text.says(_ALWAYS_THERE) and not scene.drawings:
        if is_taken or len(steps) > 1:
            raise UnreadError("it is not said whether the same one can come twice")
        steps[0].replaced = True
    elif any(isinstance(word.meaning, Repeats) and not word.parts[-1].among("TRIAL") for word in text.dropped):
        raise UnreadError("it is not said whether what is drawn goes back before this is done again")


def _add_run(scene: Scene, run: list[Step], things: frozenset[Thing], source: str, target: str) -> None:
    first, name = run[0], scene.next_name()
    told = list(zip((step.at for step in run), itertools.accumulate(step.count or 0 for step in run), strict=True))
    size = told[-1][1] or None
    depletes = first.replaced is None
    scene.drawings.append(Drawn(name, size, things, told, place=first.source, role=first.role, depletes=depletes))
    scene.facts.append(Drawing(name, size, (DrawSource(source),), bool(first.replaced)))
    scene.facts += [Placing(target, name)] if target else []
    scene.facts += [Placing(source, name, when=draw_is(name, trait)) for trait in first.returned_if or ()]
    for thing in sorted(things) if first.added else ():
        trait = all_of(*map(Labelled, thing))
        scene.facts.append(Placing(source, "", (Stock(thing, first.added),), draw_is(name, trait)))


def _add_branching(text: Text, scene: Scene, collections: list[Collection], steps: list[Step]) -> None:
    scene.chosen = find_branches(text, scene)
    size = only([step.count for step in steps], "the cases do not draw the same number", text.phrases(Action))
    replaced = only([manner.replaced for manner in text.meanings(Manner)], "the draws are both replaced and not")
    if text.phrases(Addition) or text.phrases(Prior) or len(steps) > len(collections):
        raise UnreadError("more is done than one throw and one drawing", text.phrases(Action)[-1:])
    *others, (last, _) = scene.chosen.items()
    sources = (
        *(DrawSource(collections[index].name, when) for index, when in others),
        DrawSource(collections[last].name),
    )
    things = frozenset(thing for collection in collections for thing in contents(collection.stocks))
    name, scene.staged = scene.next_name(), True
    scene.drawings[0].size = scene.drawings[0].size or 1
    scene.drawings.append(Drawn(name, size, things, [(steps[0].at, size or 0)], depletes=replaced is None))
    scene.facts.append(Drawing(name, size, sources, bool(replaced)))


def _speaks_of_the_chosen(text: Text) -> bool:
    pairs = itertools.pairwise(text.words)
    return any(word.text in ("chosen", "selected") and isinstance(noun.meaning, Place) for word, noun in pairs)


def add_choice(text: Text, scene: Scene, names: list[str], counts: list[int] | None = None) -> str:
    """One of the collections is chosen. Gives the name of the variable that says which."""
    priors = text.phrases(Prior)
    if not (text.phrases(Choice) or priors or _speaks_of_the_chosen(text)):
        raise UnreadError("it is not said which container is drawn from")
    variable = "Chosen"
    scene.chosen = {index: Atom(name, variable) for index, name in enumerate(names)}
    scene.facts.append(Variable(variable, tuple(names)))
    if priors:
        named = [scene.place_of(place) for phrase in priors for place in phrase.meaning.places]
        if None in named or len(set(named)) < max(len(named), len(names) - 1):
            raise UnreadError("it is not clear how likely each is to be chosen", priors)
        chances = [chance for phrase in priors for chance in phrase.meaning.chances]
        for index, chance in zip(named, chances, strict=True):
            scene.facts.append(Relation(Prob(scene.chosen[index or 0]), chance_term(value_of(chance), chance)))
        return variable
    counts = counts or [1] * len(names)
    for event, count in zip(scene.chosen.values(), counts, strict=True):
        scene.facts.append(Relation(Prob(event), Div(integer(count), integer(sum(counts)))))
    if not any(inert.random for inert in text.meanings(Inert)):
        scene.assumptions.append("each is as likely to be chosen as any other")
    return variable
