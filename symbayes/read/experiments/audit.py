"""Ways in which a story can say more than its frames caught. Each is a reason to give no reading."""

import itertools

from symbayes.model.events import Event
from symbayes.model.experiments import DrawIs
from symbayes.model.things import having
from symbayes.read.experiments.meanings import Action, Ask, Choice, Device, Manner, Place, Stocks
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import STOP, Text, UnreadError, leaves
from symbayes.read.experiments.words import NOTHING, Word, listed

_INDEFINITE = frozenset({"a", "an", "some", "several", "many", "few", "well", "plus", "unknown"})


def audit_story(text: Text, scene: Scene) -> None:
    _check_counts_are_exact(text)
    _check_nothing_is_put_back(text, scene)
    _check_lists_are_whole(text, scene)
    _check_kinds_exclude(text, scene)
    _check_one_container(text, scene)
    _check_done_once(text)
    _check_manners(text, scene)
    _check_devices_are_plain(text)
    _check_questions(text)
    _note_what_is_drawn(text, scene)


def _check_counts_are_exact(text: Text) -> None:
    """ "Over 30 are red" and "up to 3 dice" fix no number."""
    words = text.as_typed
    for phrase in (word for word in (*text.words, *text.removed, *text.dropped) if word.meaning is not None):
        first = next(leaves(phrase), phrase)
        if first.count is None or first not in words or phrase.asked:
            continue
        two_before, before = [NOTHING, NOTHING, *words[: words.index(first)]][-2:]
        is_link = before.text in ("to", "but") and two_before.text not in ("up", "all", "close")
        if before.text in listed("inexact") and not is_link:
            raise UnreadError("this is not an exact number", [before, first])
    for word, link, after in zip(words, words[1:], words[2:], strict=False):
        if word.quantity and link.text == "or" and after.text == "so":
            raise UnreadError("this is not an exact number", [word, after])


def _check_nothing_is_put_back(text: Text, scene: Scene) -> None:
    """Between two draws, "it is put in the bag" may say that it goes back."""
    times = [at for drawn in scene.drawings if drawn.kind == "collection" for at, _ in drawn.steps]
    for word in text.words:
        is_placed = word.among("PUT") and any(isinstance(other.meaning, Place) for other in text.after(word)[:3])
        if is_placed and times and min(times) < word.span.start < max(times):
            raise UnreadError("it is not clear whether this goes back", [word])


def _check_lists_are_whole(text: Text, scene: Scene) -> None:
    """ "3 red, 4 blue and some green": there are things that nobody has counted."""
    if any(word.among("colours") for stocks in text.meanings(Stocks) for i in stocks.items for word in i.words):
        for word, after in itertools.pairwise(text.words):
            is_container = isinstance(after.meaning, Place) or after.among("CONTAINER")
            if word.among("colours") and word.stem not in scene.lexicon and not is_container:
                raise UnreadError("it is not said how many of these there are", [word])
    for phrase in text.phrases(Stocks):
        before, rest = text.before(phrase), [word for word in text.after(phrase)[:4] if not word.asked]
        joined = rest[:1] and rest[0].text in ("and", ",", "as", "plus")
        if joined and any(word.text in _INDEFINITE for word in rest[:3]) and not any(w.among("BE") for w in rest):
            raise UnreadError("it is not said how many of these there are", rest)
        is_continued = len(before) > 2 and before[-1].text in ("and", ",") and before[-2].is_content
        if is_continued and any(word.among("HOLD") for word in before[-6:]):
            raise UnreadError("it is not said how many of these there are", before[-2:-1])


def _check_kinds_exclude(text: Text, scene: Scene) -> None:
    """Of 20 people, 12 who swim and 8 who run may be the same ones."""
    if not scene.may_overlap:
        return
    asked = [word for word in text.words if word.asked]
    kinds = {scene.lexicon[word.stem] for word in asked if word.stem in scene.lexicon}
    one_thing = all(drawn.size in (None, 1) for drawn in scene.drawings)
    if len(kinds) > 1 and (one_thing or any(word.text in ("or", "nor") for word in asked)):
        raise UnreadError("it is not said whether one thing can be of both kinds", asked)
    if not one_thing:
        scene.assumptions.append("no thing is of two of the kinds")


def _check_one_container(text: Text, scene: Scene) -> None:
    """Where one container is described, no other may be spoken of."""
    places = [] if len(scene.places) > 1 else [word for word in text.phrases(Place) if not word.meaning.is_deck]
    names = {(word.meaning.tag, word.meaning.position) for word in places} - {("", None)}
    fresh = [word for word in places[1:] if word.meaning.role == "from" and word.parts[1].text in ("a", "an")]
    is_new = bool(fresh) and fresh[0].parts[-1].stem != places[0].parts[-1].stem
    if (
        len(names) > 1
        or ("", 0) in names
        or (names and places[0].meaning.position is None and not places[0].meaning.tag)
        or is_new
    ):
        raise UnreadError("it is not said what is in this one", places[-1:])


def _check_done_once(text: Text) -> None:
    """ "They each roll a die" is several dice, and a second choice of bag is a second experiment."""
    for word, after in itertools.pairwise(text.words):
        _check_each(text, word, after)
    for first, link, second, verb in zip(*(text.words[at:] for at in range(4)), strict=False):
        if first.is_name and link.text == "and" and second.is_name and verb.among("ROLL"):
            raise UnreadError("it is not clear whether each of them does this", [first, second])
    choices, actions = text.phrases(Choice), text.phrases(Action)
    if len(choices) > 1 and (not actions or actions[0].span.start < choices[-1].span.start):
        raise UnreadError("it is not clear whether this is a second choice", choices[-1:])


def _check_each(text: Text, word: Word, after: Word) -> None:
    if word.text not in ("each", "every", "per", "apiece") or word.asked:
        return
    sentence = text.sentence(word.sentence)
    acts = any(isinstance(other.meaning, Action) or other.among("ROLL") for other in sentence)
    shared_out = after.is_content or after.text in ("of", ".") or isinstance(after.meaning, Action)
    in_ratio = word.text != "each" and any(isinstance(other.meaning, Stocks) for other in sentence)
    if in_ratio or (acts and shared_out and after.text not in ("time", "side", "face", "toss", "trial")):
        raise UnreadError("it is not clear how often this is done", [word])


def _check_manners(text: Text, scene: Scene) -> None:
    asking = {phrase.sentence for phrase in text.phrases(Ask)}
    for phrase in text.phrases(Manner):
        is_conditional = any(word.text in ("if", "when", "otherwise") for word in text.after(phrase)[:2])
        if is_conditional and phrase.sentence not in asking:
            raise UnreadError("only some of the draws are put back", [phrase])
        if any(word.stem in scene.lexicon for word in phrase.meaning.words):
            raise UnreadError("only some kinds of thing are put back", [phrase])


def _check_devices_are_plain(text: Text) -> None:
    """An unknown word before "die" or "coin" may say that it is not the usual one."""
    for before, word in itertools.pairwise(text.words):
        if isinstance(word.meaning, Device) and word.meaning.count is None and len(word.parts) == 1:
            is_known = before.among("ROLL") or before.among("void") or before.among("colours")
            if before.is_content and not is_known and word.meaning.kind != "child":
                raise UnreadError(f"it is not known what such a {word.meaning.kind} gives", [before])


def _check_questions(text: Text) -> None:
    questions = text.phrases(Ask)
    later = [*text.phrases(Action), *text.phrases(Manner)] if len(questions) > 1 else []
    if any(phrase.span.start > questions[0].span.start for phrase in later):
        raise UnreadError("the questions are about different experiments", questions[1:2])


def _note_what_is_drawn(text: Text, scene: Scene) -> None:
    """That "a student" is one of the boys and girls, and that a list is whole, is sometimes left unsaid."""
    lists = text.phrases(Stocks)
    for phrase in lists[:1]:
        if len(lists) == 1 and any(word.stem == "includ" for word in text.before(phrase)[-1:]):
            scene.assumptions.append("there is nothing else to draw")
    told = {leaf.stem for w in text.words if not (w.asked or isinstance(w.meaning, Action)) for leaf in leaves(w)}
    nouns = [word for action in text.meanings(Action) for word in action.words[-1:] if word.is_content]
    for noun in nouns[:1] if lists else ():
        if not (noun.stem in told or noun.among("void") or noun.among("things") or noun.among("EXTRA")):
            scene.assumptions.append(f"“{noun.text}” means any of those that are counted")


def audit_question(text: Text, scene: Scene, event: Event, given: list[Event], words: list[Word]) -> None:
    """Nobody asks what has just been told. If it seems so, the question is about a later draw."""
    is_told = event in given
    for known in given:
        if not (isinstance(known, DrawIs) and isinstance(event, DrawIs) and known.subject == event.subject):
            continue
        if event.subject.function != "value":
            continue
        (drawn,) = (one for one in scene.drawings if one.name == event.subject.draws[0].name.rstrip("0123456789"))
        told, asked = having(known.trait, drawn.things), having(event.trait, drawn.things)
        is_told |= told <= asked or told.isdisjoint(asked) or bool(text.phrases(Manner))
    if is_told:
        raise UnreadError("it is not clear whether this is about the same draw or a later one", words)


def known_names(text: Text) -> set[str]:
    """The names that say nothing in an event: those in the story, unless they tell whose draws are meant."""
    pairs = itertools.pairwise(word for word in text.words if word.text not in ("then", "also"))
    acting = {
        word.stem
        for word, after in pairs
        if word.is_name
        and (isinstance(after.meaning, Action) or after.among("ROLL") or after.among("DRAW"))
        and (not word.asked or after.is_plural)
    }
    asked = [word for word in text.words if word.asked]
    subjects = [word for word, after in itertools.pairwise(asked) if after.among("DRAW") or after.among("AUXILIARY")]
    names = {word.stem for word in text.words if word.is_name and (not word.asked or word in subjects)}
    followed = {word.stem for word, after in itertools.pairwise(text.words) if after.text != STOP}
    names &= followed | {word.stem for word in subjects}
    names -= {word.stem for word in text.words if word.among("TAG")} - acting
    return set() if len(acting) > 1 else names
