"""A sentence to clauses, one for each number that it states or implies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from symbayes.read.english.amounts import with_amounts
from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural, keys
from symbayes.read.english.lists import enumerations, number_lists
from symbayes.read.english.syntax import (
    PREPOSITIONS,
    first_index,
    trimmed,
)
from symbayes.read.english.tidying import tidied, with_front_comma
from symbayes.read.english.tokens import Quantity


@dataclass(frozen=True)
class Clause:
    words: Phrase
    """Exactly one of them is tagged Q."""
    item: Phrase = ()
    """What the number belongs to, when that is named only in an earlier list."""
    place: int | None = None
    """Its place in a list of numbers."""
    versus: Phrase = ()
    """In "twice as likely as this", this."""
    remarks: Phrase = ()
    bare_list: int = 0
    """The length of that list, if nothing but its place says what the number belongs to."""

    @cached_property
    def amount(self) -> Word:
        return next(word for word in self.words if word.tag == "Q")


class Splitter:
    """Cuts the sentences of one problem in order, since "respectively" may look back to an earlier one."""

    def __init__(self, counting: bool) -> None:
        self._counting = counting
        self._lists: dict[int, tuple[Phrase, ...]] = {}

    def clauses(self, sentence: Phrase) -> list[Clause]:
        words = with_amounts(sentence, self._counting)
        members: dict[Word, tuple[Phrase, ...]] = {}
        for found in reversed(list(number_lists(words, ["Q"]))):
            members[words[found.start]] = found.items
            words = words[: found.start + 1] + words[found.end :]
        clauses: list[Clause] = []
        for segment in _segments(words):
            clause = compared(tidied(segment))
            clause = replace(
                clause, remarks=tuple(word for word in segment if word not in clause.words + clause.versus)
            )
            numbers = members.get(clause.amount)
            clauses += self._distributed(clause, numbers) if numbers else [clause]
        if not members:
            self._lists |= {len(found.items): found.items for found in enumerations(sentence)}
        return clauses

    def _distributed(self, clause: Clause, numbers: tuple[Phrase, ...]) -> Iterator[Clause]:
        size = f"#{len(numbers)}"
        words = tuple(w for w in clause.words if w.word != "respectively" and not (w.tag == "N" and w.key == size))
        at = words.index(clause.amount)
        found = list(enumerations(words, len(numbers)))
        found = [
            names for names, last in zip(found, [None, *found], strict=False) if not last or last.end <= names.start
        ]
        found = [names for names in found if not names.start <= at < names.end]
        resumed = [
            place
            for place in range(1, at)
            if words[place - 1].word == "," and has([words[place]], "each", "WHO", "THAT", "they")
        ]
        if found and resumed and found[0].end <= resumed[-1]:  # "ovens A and B, which bake 60% and 40%"
            self._lists[len(numbers)] = found[0].items
            words, found = words[resumed[-1] + 1 :], []
        if found:
            self._lists[len(numbers)] = min(found, key=lambda names: abs(names.start - at)).items
        earlier = self._lists.get(len(numbers))
        for place, (number,) in enumerate(numbers):
            own = [number if word is clause.amount else word for word in words]
            for names in reversed(found):
                own[names.start : names.end] = names.items[place]
            item = () if found else earlier[place] if earlier else (position(place, number),)
            remarks = clause.remarks + tuple(word for word in clause.words if word not in words)
            yield Clause(
                trimmed(tuple(own)),
                item,
                place,
                clause.versus,
                remarks,
                0 if found or earlier else len(numbers),
            )


def position(place: int, at: Word) -> Word:
    """The label of a thing known only by its place in a list."""
    return replace(coined(str(place + 1), at, "LABEL"), key=f"#{place + 1}")


def _segments(words: Phrase) -> list[Phrase]:
    anchors = [index for index, word in enumerate(words) if word.tag == "Q"]
    if not anchors:
        return []
    cuts = [0, *(cuts_between(words, left, right)[0] for left, right in pairwise(anchors)), len(words)]
    return [words[start:end] for start, end in pairwise(cuts)]


def cuts_between(words: Phrase, left: int, right: int) -> list[int]:
    """Where the clause of the number at `left` may end and that of the number at `right` begin, likeliest first."""
    chances = [at for at in range(left + 1, right) if words[at].tag in ("PROB", "RATE")]
    if words[left + 1].word == ":" and chances:
        return [left + 1]
    joints = [at for at in range(left + 1, right) if has([words[at]], "AND", "BUT", "OR", ",", ";", "(")]
    joints = joints or [at for at in range(left + 1, right - 1) if words[at].word == ":"]
    if chances and joints and chances[-1] > joints[0]:
        joints = [at for at in joints if at < chances[-1]]
    if joints:
        return sorted(joints, key=lambda at: (_strength(words, at, right), at), reverse=True)
    weak = [at for at in range(left + 1, right) if has([words[at]], "WITH", "WHO", "IF", "ELSE")]
    return [at - (words[at - 1].tag == "OF") for at in reversed(weak)] or [right - (words[right - 1].tag == "BOUND")]


def _strength(words: Phrase, at: int, right: int) -> float:
    """How surely a new clause starts at this comma or conjunction."""
    word, following = words[at], words[at + 1]
    if word.word == "," and at + 1 == right and has(words[:at], "AND") and not _opens_with_front(words, at):
        return 3.5
    if words[at - 1].word == ")" or word.word == ";" or (word.tag == "BUT" and following.tag != "NOT"):
        return 5
    opens_condition = following.tag in ("IF", "ELSE", "OF", *PREPOSITIONS) and has(words[at + 1 : right], ",")
    if word.tag in ("AND", "OR"):
        listing = following.key and has(words[at + 1 : right], ",") and not has(words[at + 1 : at + 3], "LABEL")
        return 2 + (words[at - 1].word == ",") + opens_condition - 1.5 * bool(listing) - (word.tag == "OR")
    is_apposition = words[at - 1].tag == "LABEL" and has(words[max(at - 3, 0) : at], "AND")
    return 1 + 1.5 * (opens_condition and not is_apposition)


def _opens_with_front(words: Phrase, comma: int) -> bool:
    """Whether the comma closes an opening condition, as in "... and of the buns, 2% burn"."""
    joint = max(at for at in range(comma) if words[at].tag == "AND")
    return has(words[joint + 1 : joint + 2], "IF", "OF", "ELSE", "COMMA", "without", *PREPOSITIONS)


def compared(words: Phrase) -> Clause:
    """Takes "as line B" out of "line A makes twice as many as line B", which leaves an ordinary clause."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q")
    if words[at].word != "FACTOR":
        return Clause(words)
    after = words[at + 1 :]
    if has(after[:1], "THAT", "those"):
        return Clause(words[: at + 1], versus=after[1:])
    after = after[1:] if has(after[:1], "AS", "more", "less", "fewer", "THE") else after
    pivot = first_index(after, "AS", "THAN")
    if pivot is None and has(after[:1], "PROB"):
        return Clause((*words[: at + 1], *after))
    if pivot is None and has(after, "often", "frequently", "common"):
        return Clause((*words[: at + 1], coined("TIME", after[0], "TIME")))
    if pivot is None and has(after, "large", "high", "great", "big"):
        return Clause(words[: at + 1])
    if pivot is None:
        return Clause(words[: at + 1], versus=after) if keys(after) else Clause(words)
    versus, rest = after[pivot + 1 :], Phrase()
    if (infinitive := first_index(versus, "TO")) is not None and after[0].tag == "PROB":
        versus, rest = versus[:infinitive], versus[infinitive:]
    measure = after[:pivot]
    if has(measure[:1], "many", "much", "number"):
        measure = (coined("of", measure[0], "OF"), *(word for word in measure[1:] if word.tag != "OF"))
    elif len(measure) == 1 and is_plural(measure[0]):
        measure = (coined("of", measure[0], "OF"), *measure)
    elif has(measure[:1], "often", "frequently", "common"):
        measure = (coined("TIME", measure[0], "TIME"), *measure[1:])
    return Clause((*words[: at + 1], *(measure if measure[1:] or rest else ()), *rest), versus=versus)


def certainty(sentence: Phrase, conditional: bool = True) -> Clause | None:
    """A conditional with no number, "if he studies he passes", as one with probability 1."""
    if has(sentence, "IF") != conditional or has(
        sentence, "OR", "whether", "may", "might", "can", "could", "PROB", "usually", "often", "sometimes"
    ):
        return None
    one = replace(coined("always", sentence[-1], "Q"), quantity=Quantity(Fraction(1), "decimal", "1"))
    return Clause(with_front_comma((*trimmed(sentence), one, coined("TIME", one, "TIME"))))
