"""Picking letters: from a word, or from the alphabet."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase

from symbayes.model.events import Not, any_of
from symbayes.model.experiments import Collection, Labelled, Stock
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text
from symbayes.read.experiments.urns import add_draws
from symbayes.read.experiments.words import Word

_VOWELS = "AEIOU"


@dataclass(frozen=True)
class Spelling:
    letters: str


class LetterPhrases(Phrases):
    def on_spelling(self, *words: Word) -> Spelling | None:
        letters = "".join(word.typed for word in words)
        is_spaced = len(words) > 2 and len(letters) == len(words)
        is_named = len(words) == 1 and self._previous.text == "word"
        return Spelling(letters) if (is_spaced or is_named) and not self._is_asked else None

    def on_alphabet(self, count: Word | None = None) -> Spelling | None:
        return Spelling(ascii_uppercase) if count is None or count.number == len(ascii_uppercase) else None


def letters_drawn(text: Text) -> Scene | None:
    spellings = text.understand(LetterPhrases, "spelling") if text.says(r"\bletters?\b") else []
    if len({phrase.meaning for phrase in spellings}) != 1:
        return None
    letters = Counter(spellings[0].meaning.letters)
    is_alphabet = len(letters) == len(ascii_uppercase)
    scene = Scene(void={"letter", "word", "tile", "phrase", "separ"}, aspects={"", "letter"}, introduced=spellings[0])
    for word in text.words:
        if _is_letter(word, text) and word.typed.upper() in letters and word.span.start > spellings[0].span.start:
            word.text = f"letter_{word.text}"
            scene.lexicon[word.stem] = Labelled(word.typed.upper())
    if vowels := [Labelled(letter) for letter in letters if letter in _VOWELS]:
        scene.lexicon |= {"vowel": any_of(*vowels), "conson": Not(any_of(*vowels))}
    if "Y" in letters and text.says("vowel|consonant"):
        scene.assumptions.append("the vowels are A, E, I, O and U")
    text.understand(Phrases, "place")
    text.understand(Phrases, "action")
    sizes = [word for word in text.words if word.count == letters.total() and not word.asked]
    text.drop(*(word for word in sizes if text.before(word)[-1:] and text.before(word)[-1].text == "the"))
    stocks = tuple(Stock((letter,), count) for letter, count in letters.items())
    add_draws(text, scene, [Collection("Alphabet" if is_alphabet else "Word", stocks)])
    return scene


def _is_letter(word: Word, text: Text) -> bool:
    """A capital alone, or any letter in quotes or after "letter", is no article or name."""
    before = [other.text for other in text.before(word)[-1:]]
    is_quoted = text.source[word.span.start - 1] in "'\"‘“" and len(word.typed) == 1
    is_named = (before == ["letter"] and word.typed != "a") or (word.typed.isupper() and bool(before))
    return len(word.typed) == 1 and word.typed.isalpha() and (is_quoted or is_named)
