"""A line's predicate, taken apart so that it can be checked."""

from dataclasses import dataclass

from symbayes.read.english.describing.typed import is_aside, is_known_verb, is_tied, words_of
from symbayes.read.english.describing.usage import is_adjective, is_gerund, is_participle
from symbayes.read.english.lexicon import Phrase, Word, has, listed
from symbayes.read.english.syntax import AUXILIARIES


@dataclass(frozen=True)
class Predicate:
    """ "Has | passed | the test", "is | a | tenor", " | swims | "."""

    words: Phrase
    helper: Word | None
    """The last auxiliary."""
    main: Word
    rest: Phrase

    @property
    def is_active(self) -> bool:
        """Whether the main word is a verb, and says what the subject does."""
        helper, main = self.helper, self.main
        if main.tag != "W" or any(map(is_tied, self.rest[:1])):
            return False
        if listed(main, "speech.lists.copulas") and any(map(is_participle, self.rest[:1])):
            return False
        if helper is None or helper.tag == "AUX":
            return helper is None or not has([helper], "do", "does", "did") or is_known_verb(main)
        if helper.tag == "IS":
            return is_known_verb(main) and is_gerund(main)
        is_modifier = is_adjective(main) or (len(self.rest) == 1 and self.rest[0].tag == "W")  # "has worn tyres"
        return is_known_verb(main) and is_participle(main) and not is_modifier

    @property
    def follows_is(self) -> bool:
        return self.helper is not None and self.helper.tag == "IS"

    @property
    def is_passive(self) -> bool:
        return self.follows_is and is_participle(self.main)

    @property
    def content(self) -> Word | None:
        """The first word after the verb that says something."""
        words = self.rest if self.is_active else (self.main, *self.rest)
        return next((word for word in words if word.tag == "W" and not is_aside(word)), None)


def predicate_of(text: str) -> Predicate:
    words, at = words_of(text), 0
    while at + 1 < len(words) and (words[at].tag in AUXILIARIES or is_aside(words[at])):
        at += 1
    helper = next((word for word in reversed(words[:at]) if word.tag in AUXILIARIES), None)
    return Predicate(words, helper, words[at], words[at + 1 :])
