"""Which words of the text are verbs, and in which voice."""

from enum import Enum, auto
from itertools import pairwise, takewhile

from symbayes.read.english.describing.typed import Typed, is_aside, is_known_verb, is_tied
from symbayes.read.english.describing.usage import is_adjective, is_gerund, is_in, is_participle
from symbayes.read.english.lexicon import Word, has, is_plural, listed
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS
from symbayes.read.english.tokens import base_forms
from symbayes.read.english.wordlists import table

_SUBJECTS = ("who", "which", "he", "she", "it", "they", "we", "you", "i")
_MANY = ("Q", "RATE", "ELSE", "GROUP", "AND", "those", "these", "they", "you", "we", "i")


class Role(Enum):
    ACTIVE = auto()
    PASSIVE = auto()
    EITHER = auto()
    """A past form after a noun: "the pupils examined"."""
    OTHER = auto()


def roles_of(typed: Typed) -> list[Role]:
    tagger = _Tagger(typed)
    for at in range(len(typed.words)):
        tagger.roles.append(tagger.role(at))
    return tagger.roles


class _Tagger:
    """Goes from left to right, since a clause that has had its verb is in no need of another."""

    def __init__(self, typed: Typed) -> None:
        self._text = typed
        self.roles: list[Role] = []

    def role(self, at: int) -> Role:
        text = self._text
        word, before, after = text[at], text[text.previous(at)], text[at + 1]
        if word.tag in AUXILIARIES:
            return Role.ACTIVE
        if word.tag != "W" and not (word.tag in ("RATE", "ASK") and after.tag in ("A", "THE")):
            return Role.OTHER
        is_name = word.text[0].isupper() and (before.tag != "STOP" or not is_known_verb(word))
        is_a_time = word.word in ("last", "time", "times") and not has([after], "out", "A", "FOR", "Q", "longer")
        is_a_time = is_a_time and (word.word != "last" or is_in(after, "lists.occasions"))
        if is_name or is_a_time or is_tied(word) or is_tied(after) or is_in(word, "lists.particles") or is_aside(word):
            return Role.OTHER
        if before.tag in ("A", "OWNER") or (before.tag == "THE" and before.word not in ("these", "those", "each")):
            is_deed = is_gerund(word) and self._has_object(at)
            return Role.ACTIVE if is_deed or (before.word == "all" and self._is_plain_verb(word)) else Role.OTHER
        if is_participle(word) and before.tag not in ("AUX", "TO"):
            return self._voice(at)
        if is_gerund(word):
            is_deed = before.tag == "IS" or is_known_verb(word) or self._has_object(at)
            return Role.ACTIVE if is_deed and not is_adjective(before) else Role.OTHER
        return Role.ACTIVE if self._is_finite(at) else Role.OTHER

    @staticmethod
    def _is_plain_verb(word: Word) -> bool:
        return is_known_verb(word) and not is_plural(word) and not is_participle(word)

    def _has_object(self, at: int) -> bool:
        return has([self._text[self._text.next(at)]], "A", "THE", "it", "them", "him")

    def _voice(self, at: int) -> Role:
        text = self._text
        word, back = text[at], text.previous(at)
        before, after = text[back], text[text.next(at)]
        if before.tag == "IS" or listed(before, "speech.lists.copulas"):
            return Role.PASSIVE
        if has([before], "HAS", "WHO", "THAT", *_SUBJECTS) or _is_only_past(word):
            return Role.ACTIVE
        if before.tag in ("OF", *PREPOSITIONS) or (
            after.word == "by" and not listed(word, "speech.lists.intransitive")
        ):
            return Role.PASSIVE
        if before.tag == "Q" and is_plural(after) and self._has_its_verb(at):  # "has 90 licensed drivers"
            return Role.OTHER
        if before.tag == "W" and self.roles[back] is Role.ACTIVE and not has(text.clause_before(back), "WHO"):
            return Role.OTHER if text[back - 1].tag == "TO" else Role.PASSIVE  # "arrive broken"
        return Role.ACTIVE if self._has_object(at) else Role.EITHER

    def _is_finite(self, at: int) -> bool:
        text = self._text
        word, back = text[at], text.previous(at)
        before, after, is_known = text[back], text[at + 1], is_known_verb(word)
        if before.tag == "AUX":
            return not is_plural(word) and (is_known or not has([before], "do", "does") or back < at - 1)
        if before.tag == "TO":
            return not is_plural(word) and (is_known or self._has_object(at) or text[back - 1].tag == "PROB")
        if has([before], "OF", "AS", "STOP", "IF", "no", "more", "fewer", *PREPOSITIONS, *AUXILIARIES):
            return False
        if (
            (is_adjective(word) and not is_known)
            or word.word == "whereas"
            or (before.word == "one" and not is_plural(word))
        ):
            return False
        if has([before], *_SUBJECTS):
            return is_known or not self._has_its_verb(back)
        if after.tag == "IS":  # "the chance that Ann swims is 0.3"
            return is_known and is_plural(word) and has(text.words[max(at - 5, 0) : at], "THAT")
        if after.tag in ("WHO", "OWNER"):
            return False
        if before.tag == "Q":
            is_noun = is_plural(word) or self._is_a_mix(at) or self._has_its_verb(at)
            return is_known and self._has_object(at) if is_noun else is_known or not is_plural(after)
        if before.tag in ("AND", "OR", "BUT", "COMMA"):
            return is_known or self._has_object(at)
        if before.tag == "W":
            return self._follows_its_subject(at)
        return is_known or self._has_object(at) or is_plural(word) == (before.tag in ("LABEL", "THAT", "PRONOUN"))

    def _follows_its_subject(self, at: int) -> bool:
        text = self._text
        word, back = text[at], text.previous(at)
        before, after, is_known = text[back], text[at + 1], is_known_verb(word)
        if is_plural(word) and has([after], "A", "THE") and is_known:
            return True
        if self._has_its_verb(at) or (is_adjective(before) and text[text.previous(back)].tag != "IS"):
            return False
        if self.roles[back] is Role.ACTIVE:  # "those who smoke | cough", but not "those who grow | wheat"
            return is_known and not has([after], "W", *AUXILIARIES)
        if not is_plural(before) and self._precedes_the_verb(at):
            return False
        clause, opening = text.clause_before(at), text.opening(at)
        if is_plural(word) and is_plural(before):  # "one of the vans | stalls"
            return is_known and has(clause, "one", "each", "A")
        if is_plural(word):
            is_modified = is_participle(before) and not has(clause[-2:-1], "W", "IS")
            is_share = has(clause, "Q", "RATE") and not has(clause, "A", "PROB", "one")
            is_counted = is_share or (has([opening], "Q", "FOR") and opening.word != "one")
            return not is_modified and not is_counted and (is_known or opening.tag not in ("OF", *PREPOSITIONS))
        is_of_many = has(clause, *_MANY) or any(map(is_plural, clause))
        if is_plural(before) and before.text.islower():
            return True
        return is_of_many and after.tag != "AND" and (is_known or (after.tag == "STOP" and opening.tag == "THE"))

    def _is_a_mix(self, at: int) -> bool:
        """As in "the mix is 60% sand and 40% cement"."""
        clause = self._text.clause_before(at)
        is_mix = any(first.tag == "IS" and second.tag == "Q" for first, second in pairwise(clause))
        return is_mix and not has(clause, "PROB", "RATE", "there")

    def _precedes_the_verb(self, at: int) -> bool:
        """As "order" does in "parcels from a mail order firm arrive", and "orders" in "5% of rush orders arrive"."""
        text = self._text
        run = list(takewhile(lambda word: word.tag == "W", text.words[at + 1 : at + 3]))
        if is_plural(text[at]):
            run = run[: has(text.clause_before(at), "OF") and not has(text.clause_before(at), "A")]
        return any(_is_only_past(word) or (self._is_plain_verb(word) and not is_gerund(word)) for word in run)

    def _has_its_verb(self, at: int) -> bool:
        """Whether the clause has had a verb by here, besides one for each "who" or "that"."""
        text, wanted = self._text, 1
        for place in range(text.clause_start(at), at):
            word, before, after = text[place], text[text.previous(place)], text[text.next(place)]
            if word.tag in ("WHO", "THAT") or (has([word], *_SUBJECTS) and before.tag == "W" and after.tag != "STOP"):
                wanted = max(wanted, 0) + 1
            elif word.tag in ("AND", "COMMA") and has([after], "Q", "OF", "the", "those"):
                wanted = max(wanted, 1)
            elif self._is_main(place):
                wanted -= before.tag not in ("TO", *AUXILIARIES)
        return wanted < 1

    def _is_main(self, at: int) -> bool:
        text = self._text
        if self.roles[at] is not Role.EITHER:
            return self.roles[at] is Role.ACTIVE and not is_gerund(text[at])
        after = text[at + 1]
        is_phrase = has([after], "OF", "randomly", *PREPOSITIONS) and (
            is_known_verb(text[at + 2]) or text[at - 1].tag != "Q"
        )
        return not (is_phrase or text[at - 1].tag == "THE" or (after.tag == "W" and listed(after, "content.linking")))


def _is_only_past(word: Word) -> bool:
    """As "took" is, since the participle is "taken"."""
    spellings = str(table("spelling")["verbs"].get(base_forms().get(word.word), "")).split()
    return len(spellings) == 2 and word.word == spellings[0] and word.word != "got"
