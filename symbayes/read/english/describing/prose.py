"""The phrases of the text as typed: where a word stands, what a noun phrase is about, how far a predicate reaches."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from symbayes.read.english.describing.roles import Role, roles_of
from symbayes.read.english.describing.typed import Typed, forms, is_aside, is_known_verb, is_tied
from symbayes.read.english.describing.usage import is_adjective, is_gerund, is_in, is_participle
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS

_OF_ONE = ("a", "an", "each", "every", "this", "one")


class Prose(Typed):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._roles = roles_of(self)
        self._ends = [word.end for word in self.words]
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(self.words):
            for form in forms(word.word):
                self._places[form].append(at)

    def role(self, at: int) -> Role:
        return self._roles[at] if 0 <= at < len(self._roles) else Role.OTHER

    def is_finite(self, at: int) -> bool:
        return self.role(at) is Role.ACTIVE and not is_gerund(self[at]) and self[self.previous(at)].tag != "TO"

    def places(self, word: str) -> list[int]:
        """Where the word stands, in any inflection."""
        return sorted({at for form in forms(word.lower()) for at in self._places.get(form, ())})

    def place_of(self, word: Word) -> int:
        return bisect_right(self._ends, word.start)

    def predicate_around(self, first: int, last: int) -> Phrase:
        """From the verb that these words follow to the end of their phrase, if nothing but plain words lie between."""
        start, end = first, last + 1
        while self.role(start) is Role.OTHER or (self[start].tag == "W" and not is_known_verb(self[start])):
            start -= 1
            if not has([self[start]], "W", "A", "the", *AUXILIARIES, *PREPOSITIONS):
                return ()
        while self[start - 1].tag in AUXILIARIES:
            start -= 1
        while self[end].tag == "W" and self.role(end) is not Role.ACTIVE and not is_plural(self[end - 1]):
            end += 1
        if self[end - 1].word == "next" and (head := self.head(end + 1)):
            end = head + 1
        is_denied = has(self.words[max(start - 3, 0) : start], "NOT", "there")
        return () if is_denied or is_gerund(self[start]) or self.role(start) is Role.PASSIVE else self.words[start:end]

    def verb_after(self, at: int) -> int | None:
        """The place of the main verb, if the word here is still part of the subject."""
        for place, word in enumerate(self.clause_after(at), at + 1):
            if word.tag in ("COMMA", "AND", "OR", "WHO", "THAT", "PRONOUN", "TO", "AS", "PROB"):
                break
            if self.is_finite(place):
                return place
        return None

    def head(self, start: int, is_many: bool = False) -> int | None:
        """The place of the noun that the phrase from here is about. With `is_many` a plural is expected."""
        at, head = start, None
        while has([self[at]], "A", "THE", "ELSE"):
            at += 1
        if self[at].word == "time":
            return None
        while has([self[at]], "W", "OWNER") or self._is_a_modifying_label(at, head, is_many) or is_tied(self[at + 1]):
            word = self[at]
            if word.tag in ("OWNER", "LABEL"):
                head = None
            elif head is not None and not (is_adjective(self[head]) or is_tied(word)) and self._ends_noun(at, is_many):
                break
            elif word.tag == "W" and not is_aside(word) and not is_participle(word):
                head = at
            at += 1
        return None if head is None or is_adjective(self[head]) or is_tied(self[head + 1]) else head

    def _is_a_modifying_label(self, at: int, head: int | None, is_many: bool) -> bool:
        """As in "brand X batteries" and "firm A's chips"."""
        after = self[at + 1]
        is_inside = after.tag == "OWNER" or (is_many and after.tag == "W" and self.role(at + 1) is Role.OTHER)
        return self[at].tag == "LABEL" and (head is None or is_inside)

    def _ends_noun(self, at: int, is_many: bool) -> bool:
        word, before = self[at], self[at - 1]
        if is_aside(word) or is_participle(word) or is_adjective(word) or is_in(word, "lists.particles"):
            return True
        if is_gerund(word):
            return is_plural(before) or not is_plural(self[at + 1]) or not is_many
        if is_plural(before) or is_in(before, "lists.invariant"):
            return not (is_many and is_plural(word) and is_plural(before) and not is_verb(word))
        return (is_plural(word) and not is_many) or (self.is_finite(at) and not is_plural(word))

    def heads_after(self, *names: str) -> Iterator[tuple[int, int]]:
        """Each word of these classes with the head of the phrase after it."""
        for at, word in enumerate(self.words):
            if has([word], *names) and (head := self.head(at + 1, word.word not in _OF_ONE)) is not None:
                yield at, head


@lru_cache(maxsize=4)
def prose_of(source: str) -> Prose:
    """Rival readings share one."""
    return Prose(source)
