"""Choices among equally likely options: the same choice made again and again, or one from each of several lists."""

from dataclasses import dataclass

from symbayes.model.experiments import Collection, Drawing, DrawSource, Stock
from symbayes.model.things import MOST_KINDS, contents
from symbayes.read.english.wordlists import table
from symbayes.read.experiments import stocks
from symbayes.read.experiments.listings import ListPhrases
from symbayes.read.experiments.meanings import Inert
from symbayes.read.experiments.scene import Drawn, Scene, name_from
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.trials import TrialPhrases, add_trials
from symbayes.read.experiments.words import Word, stems


@dataclass(frozen=True)
class Options:
    count: int
    noun: str = ""


class ChoicePhrases(ListPhrases):
    def on_options(self, count: Word | None = None, noun: Word | None = None) -> Options | None:
        number = count.number if count else 2
        return Options(number, noun.stem if noun else "") if 1 < number <= MOST_KINDS else None

    def on_aside_of_choice(self) -> Inert:
        return Inert()

    def on_one_from_each(self, *nouns: Word) -> tuple[Word, ...] | None:
        return None if self._is_asked else nouns


def repeated_choice(text: Text) -> Scene | None:
    """What is asked is how many of the choices are right, or whether they are the same."""
    is_guessed = text.says(r"\bguess") and not text.says(r"\bkn[oe]w|eliminat|stud(ied|ies)\b")
    options = text.understand(ChoicePhrases, "options")
    usual = (
        []
        if is_guessed
        else [word for word in text.words if word.asked and word.singular in table("experiments")["options"]]
    )
    counts = [phrase.meaning.count for phrase in options] + [table("experiments")["options"][w.singular] for w in usual]
    count = only(counts, "the numbers of options do not agree", options)
    if not count or not (is_guessed or text.says(r"\b(same|different)\b")):
        return None
    text.understand(ChoicePhrases, "aside_of_choice", remove=True)
    choosers = text.understand(TrialPhrases, "so_many_choices")
    size = only([phrase.meaning.count for phrase in choosers], "it is not clear how many choices are made", choosers)
    if is_guessed and not size:
        return None
    scene = Scene(void={word.stem for phrase in choosers for word in phrase.meaning.words})
    if is_guessed:
        option = Collection("Guess", (Stock(("correct",)), Stock(("wrong",), count - 1)), endless=True)
        scene.know_opposites(["correct", "wrong"])
        scene.void |= stems("guessing")
        scene.assumptions.append("each time, one option is correct and any is as likely to be guessed")
    else:
        option = Collection("Option", (Stock(("1",), last=count),), endless=True)
        scene.aspects = {*(phrase.meaning.noun for phrase in options), *(word.stem for word in usual)} - {""}
        scene.void |= scene.aspects
        scene.assumptions.append(f"each of the {count} options is as likely as any other, independently each time")
    text.drop(*(word for word in text.words if word.text in ("each", "every", "per") and not word.asked))
    add_trials(scene, text, option, size)
    return scene


def one_from_each_list(text: Text) -> Scene | None:
    """ "3 breads: ... and 2 fillings: ... A bread and a filling are picked"."""
    lists = text.understand(ChoicePhrases, "named")
    picks = text.understand(ChoicePhrases, "one_from_each") if len(lists) > 1 else []
    if len(picks) != 1 or not any(inert.random for inert in text.meanings(Inert)):
        return None
    scene = Scene(introduced=lists[0])
    for phrase in lists:
        whole, *items = phrase.meaning.items
        nouns = {word.stem for word in whole.words if word.stem != "kind"}
        if nouns.isdisjoint(word.stem for word in picks[0].meaning):
            raise UnreadError("it is not said that one of these is picked", [phrase])
        known = set(scene.lexicon)
        (held,) = stocks.labelled([items], scene)
        if len(scene.lexicon.keys() - known) < len(items):
            raise UnreadError("a name is in two of the lists", [phrase])
        name, collection = scene.next_name(), Collection(name_from(whole.words[-1].singular), held)
        scene.facts += [collection, Drawing(name, 1, (DrawSource(collection.name),))]
        scene.drawings.append(Drawn(name, 1, frozenset(contents(held)), [(picks[0].span.start, 1)], collection.name))
        scene.void |= nouns - scene.lexicon.keys()
    scene.aspects = set()
    return scene
