"""Guessing on a test, and picking letters of a word."""

from collections import Counter
from dataclasses import dataclass

from symbayes.model.events import Not, any_of
from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Stock
from symbayes.model.things import contents
from symbayes.read.experiments.meanings import Inert
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.urns import add_draws
from symbayes.read.experiments.words import Word, stems

_VOWELS = "AEIOU"


@dataclass(frozen=True)
class Questions:
    count: int


@dataclass(frozen=True)
class Options:
    count: int


@dataclass(frozen=True)
class Spelling:
    letters: str


class QuizPhrases(Phrases):
    def on_questions(self, count: Word) -> Questions | None:
        return None if self._is_asked and self._matched[-1].is_plural else Questions(count.number)

    def on_options(self, count: Word | None = None) -> Options | None:
        return Options(count.number if count else 2) if count is None or count.number > 1 else None

    def on_by_guessing(self) -> Inert:
        return Inert()

    def on_spelling(self, *words: Word) -> Spelling | None:
        letters = "".join(word.typed for word in words)
        is_spaced = len(words) > 2 and len(letters) == len(words)
        is_named = len(words) == 1 and self._previous.text == "word"
        return Spelling(letters) if (is_spaced or is_named) and not self._is_asked else None


def guessed_test(text: Text) -> Scene | None:
    if not text.says(r"\bguess") or text.says(r"\bkn[oe]w|eliminat|stud(ied|ies)\b"):
        return None
    options, questions = text.understand(QuizPhrases, "options"), text.understand(QuizPhrases, "questions")
    choices = only([phrase.meaning.count for phrase in options], "the questions are not alike", options)
    size = only([phrase.meaning.count for phrase in questions], "the numbers of questions do not agree", questions)
    if not (choices and size):
        return None
    guess = Collection("Guess", (Stock(("correct",)), Stock(("wrong",), choices - 1)), endless=True)
    scene = Scene([guess, Drawing("X", size, (DrawSource(guess.name),), noun="trial")], void=set(stems("quiz")))
    scene.drawings = [Drawn("X", size, frozenset(contents(guess.stocks)), [(len(text.source), 0)], "trial")]
    scene.know_opposites(["correct", "wrong"])
    scene.assumptions.append("each question has one correct choice, and every answer is a guess")
    text.drop(*(word for word in text.words if word.text in ("each", "every", "per") and not word.asked))
    text.understand(QuizPhrases, "by_guessing", remove=True)
    return scene


def letters_of_a_word(text: Text) -> Scene | None:
    spellings = text.understand(QuizPhrases, "spelling") if text.says(r"\bletters?\b") else []
    if len({phrase.meaning for phrase in spellings}) != 1:
        return None
    letters = Counter(spellings[0].meaning.letters)
    scene = Scene(void={"letter", "word", "tile", "phrase", "separ"}, aspects={"", "letter"}, introduced=spellings[0])
    for word in text.words:
        # A capital alone is a letter, not a word or a name.
        if len(word.typed) == 1 and word.typed in letters and word.asked:
            word.text = f"letter{word.text}"
            scene.lexicon[word.stem] = Labelled(word.typed)
    if vowels := [Labelled(letter) for letter in letters if letter in _VOWELS]:
        scene.lexicon |= {"vowel": any_of(*vowels), "conson": Not(any_of(*vowels))}
    if "Y" in letters and text.says("vowel|consonant"):
        raise UnreadError("it is not said whether Y is a vowel", spellings)
    text.understand(Phrases, "place")
    text.understand(Phrases, "action")
    add_draws(text, scene, [Collection("Word", tuple(Stock((letter,), count) for letter, count in letters.items()))])
    return scene
