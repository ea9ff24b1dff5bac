"""A sentence to clauses, one for each number that it states or implies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from symbayes.read.english.amounts import SOFT, with_amounts
from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural, keys, listed
from symbayes.read.english.lists import enumerations, number_lists
from symbayes.read.english.syntax import (
    PREPOSITIONS,
    first_index,
    has_verb,
    is_past,
    subject_and_predicate,
    trimmed,
    verb_positions,
)
from symbayes.read.english.tokens import Quantity

_SUBJECTS = ("he", "she", "they", "we", "you", "i", "there", "it")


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

    @property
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
            clause = _compared(_tidied(segment))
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
    cuts = [0, *(_cut(words, left, right) for left, right in pairwise(anchors)), len(words)]
    return [words[start:end] for start, end in pairwise(cuts)]


def _cut(words: Phrase, left: int, right: int) -> int:
    """Where the clause of the number at `left` ends and that of the number at `right` begins."""
    chances = [at for at in range(left + 1, right) if words[at].tag in ("PROB", "RATE")]
    if words[left + 1].word == ":" and chances:
        return left + 1
    joints = [at for at in range(left + 1, right) if has([words[at]], "AND", "BUT", "OR", ",", ";", "(")]
    joints = joints or [at for at in range(left + 1, right - 1) if words[at].word == ":"]
    if chances and joints and chances[-1] > joints[0]:
        joints = [at for at in joints if at < chances[-1]]
    if joints:
        return max(joints, key=lambda at: (_strength(words, at, right), at))
    weak = [at for at in range(left + 1, right) if has([words[at]], "WITH", "WHO", "IF", "ELSE")]
    if not weak:
        return right
    return weak[-1] - (words[weak[-1] - 1].tag == "OF")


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


def _tidied(segment: Phrase) -> Phrase:
    """The clause without what only introduces it, and with a comma after any opening condition."""
    words = trimmed(_without_asides(_unbracketed(segment)))
    words = _without_apposition(words)
    is_absolute = has(words[:1], "WITH") and has(words[: first_index(words, "Q")][-1:], "being")
    words = words[1:] if is_absolute else words  # "with the probability for buns being 0.4"
    words = words[1:] if _describes_a_group(words) else _as_main_clause(words)
    who = first_index(words[: first_index(words, "Q")], "who", "which")
    if (
        who
        and words[who - 1].word == ","
        and not has_verb(words[: who - 1])
        and not has(words[:1], "IF", *PREPOSITIONS)
    ):
        words = words[: who - 1] + words[who + 1 :]  # "Ann, who bakes 20% of the pies, ..."
    while words[0].tag == "OR" or (words[0].tag == "THAT" and words[1].tag != "IS"):
        words = trimmed(words[1:])
    words = _without_first_predicate(_unattributed(_with_rate_for_it(words)))
    if words[0].tag == "IF" and has(words[1:3], "Q", "PROB", "RATE") and not has(words[1:2], "W", "PRONOUN"):
        words = words[1:]
    amount = next(word for word in words if word.tag == "Q")
    if amount.word in SOFT["adverbs"]:
        words = (*(word for word in words if word is not amount), amount, coined("TIME", amount, "TIME"))
    words = with_front_comma(_with_has(words))
    is_premise = (
        has(words[:1], "IF")
        and words[0].text.lower() != "when"
        and not has(words, "COMMA", "PRONOUN")
        and has(words, "WITH")
    )
    return words[1:] if is_premise else words  # "assuming that a guess is right with probability 1/4"


def _describes_a_group(words: Phrase) -> bool:
    """As "among the flats, which are 25% of the homes" does."""
    comma = first_index(words[: first_index(words, "Q")], ",")
    return has(words[:1], "FOR", "OF") and bool(comma) and has(words[(comma or 0) + 1 :][:1], "who", "which")


def _with_has(words: Phrase) -> Phrase:
    """ "... and an old oven a probability of 0.1" has left out "has"."""
    at = first_index(words, "PROB") or 0
    at -= has(words[at - 1 : at], "Q")
    is_gapped = at > 1 and words[at - 1].tag == "A" and words[at - 2].key and not has_verb(words[: at - 1])
    is_subject = is_gapped and not has(words[:at], "IF", "COMMA", "there") and not has(words[:1], *PREPOSITIONS)
    return (*words[: at - 1], coined("has", words[at], "HAS"), *words[at - 1 :]) if is_subject else words


def _as_main_clause(words: Phrase) -> Phrase:
    """ "Of the 40% of readers who subscribe" says that 40% of readers subscribe."""
    who = first_index(words, "who", "that", "which")
    is_relative = [word.tag for word in words[:3]] == ["OF", "THE", "Q"] and (who == 3 or has(words[3:4], "OF"))
    return words[2:who] + words[who + 1 :] if is_relative and who else words


def _without_apposition(words: Phrase) -> Phrase:
    """ "Mill B, in Leeds, grinds 40%" without the place."""
    commas = [at for at in range(first_index(words, "Q", "PROB", "RATE") or 0) if words[at].word == ","]
    if len(commas) != 2 or has(words[:1], "IF", "OF", *PREPOSITIONS) or has_verb(words[: commas[0]]):
        return words
    inside, after = words[commas[0] + 1 : commas[1]], words[commas[1] + 1 :]
    is_named = words[commas[0] - 1].tag == "LABEL" and has(inside[:1], "PREP") and not has(inside, "NOT", "LABEL")
    return words[: commas[0]] + after if is_named and has_verb(after[:1]) else words


def _with_rate_for_it(words: Phrase) -> Phrase:
    """ "For buns it is 2%" is "for buns the rate is 2%"."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q") - 2
    if at < 0 or not has([words[at]], "it", "this", "that") or words[at + 1].tag != "IS":
        return words
    if has(words[:at], "PROB", "RATE"):
        return words  # "the chance that she solves it is 0.4"
    if not has(words[at + 3 : at + 4] or words[at + 2 :], "Q", "FOR", "PREP", "IF", "AS", "otherwise", "THAT"):
        return words
    return (*words[:at], coined("the", words[at], "THE"), coined("rate", words[at], "RATE"), *words[at + 1 :])


def _unbracketed(words: Phrase) -> Phrase:
    """ "... into young drivers (20%)" says that 20% are young drivers."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q")
    if at < 2 or words[at - 1].word != "(" or has(words[:at], "PROB", "RATE", "IF"):
        return words
    start = max(
        (index + 1 for index in range(at - 1) if has([words[index]], "into", "AS", "AND", "OR", "BUT", "COMMA")),
        default=0,
    )
    subject, predicate = subject_and_predicate(words[start : at - 1])
    is_rarity = has_verb(subject + predicate) and has(predicate[:1], "IS")
    named = (
        subject
        if is_rarity and subject
        else predicate[1:]
        if has_verb(subject + predicate) and subject
        else subject + predicate
    )
    end = next((index for index in range(at, len(words)) if words[index].word == ")"), len(words))
    return (*words[at:end], coined("are", words[at], "IS"), *named) if keys(named) else words


def _without_asides(words: Phrase) -> Phrase:
    """Without a closing ", which ..." or a remark in brackets. A short one is another name, and stays."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q")
    for start, word in enumerate(words):
        end = next((end for end in range(start, len(words)) if words[end].word == ")"), len(words))
        if word.word == "(" and not start <= at <= end:
            inside = words[start + 1 : end]
            is_name = len(inside) <= 2 and not has(inside, "NOT", "OR", "N")
            return _without_asides(words[:start] + (inside if is_name else ()) + words[end + 1 :])
        if word.word == "," and start > at + 2 and has(words[start + 1 : start + 2], "which"):
            return words[:start]
    return words


def _unattributed(words: Phrase) -> Phrase:
    """ "A survey found that 30% ..." without the survey."""
    anchor = first_index(words, "Q", "PROB", "RATE") or 0
    for at in range(anchor - 1, 0, -1):
        says = listed(words[at - 1], "classes.lists.attributing") and words[at].tag == "THAT"
        is_habit = has(words[anchor:], "TIME", "WITH") and not is_past(words[at - 1])  # "says that ... 90% of the time"
        if says and not has(words[:at], "IF", "WHO") and not is_habit:
            return trimmed(words[at + 1 :])
        if says and words[at + 1].tag in ("IF", "Q", "OF", "FOR", "COMMA"):
            return trimmed(words[at + 1 :])
        if says and at + 2 >= anchor and words[anchor].tag != "Q":
            return words[at + 1 :]
    return words


def _without_first_predicate(words: Phrase) -> Phrase:
    """ "Oven B is older, and bakes 20% of the pies" says of oven B only the last."""
    anchor = first_index(words, "Q", "PROB", "RATE") or 0
    for at in range(anchor - 1, 1, -1):
        if words[at].tag in ("AND", "BUT") and has_verb(words[at + 1 : at + 2]) and at + 1 < anchor:
            if words[at - 1].tag != "COMMA" and has(words, "PROB", "TIME") and words[at + 1].tag not in ("HAS", "IS"):
                break
            is_fronted = has(words[:1], "IF", "OF", *PREPOSITIONS)
            start = (first_index(words[: at - 1], "COMMA") or -1) + 1 if is_fronted else 0
            subject, predicate = subject_and_predicate(words[start:at])
            if subject and predicate and subject[0].tag != "IF":
                return words[:start] + subject + words[at + 1 :]
    return words


def with_front_comma(words: Phrase) -> Phrase:
    """Restores the comma of "If it snows he is late ..." and "For men the rate is ..."."""
    anchor = first_index(words, "Q", "PROB", "RATE", "ASK") or 0
    where = first_index(words[:anchor], "where")
    if where and (not has_verb(words[where + 1 : anchor]) or has(words[:where], "A")):
        return (*words[:where], coined(",", words[where], "COMMA"), *with_front_comma(words[where + 1 :]))
    if not anchor or not has(words[:1], "IF", "OF", "ELSE", "without", *PREPOSITIONS) or has(words[:anchor], "COMMA"):
        return words
    if words[0].tag == "ELSE":
        return (words[0], coined(",", words[0], "COMMA"), *words[1:]) if words[0].word == "otherwise" else words
    verbs = verb_positions(words[1:anchor]) if words[0].tag == "IF" else []
    after = min(at for at, _ in verbs) + 2 if verbs else 2
    starts = [at for at in range(after, anchor) if words[at - 1].tag not in ("OF", "AND", "OR", *PREPOSITIONS)]
    openings = [at for at in range(3, anchor) if words[at - 1].tag == "W" and words[at].word in _SUBJECTS[:-1]]
    pronouns = [at for at in sorted({*starts, *openings}) if words[at].word in _SUBJECTS and has_verb(words[at:anchor])]
    determiners = [at for at in starts if words[at].tag in ("THE", "A")]
    if not (words[anchor].tag in ("PROB", "RATE") and not has(words[anchor - 1 : anchor], "WITH")):
        determiners = [at for at in determiners if has_verb(words[at:anchor])]
    bare = words[anchor].tag == "Q" and has(words[:1], "PREP", "FOR") and words[anchor - 1].tag in ("W", "LABEL")
    bare = bare and not has_verb(words[:anchor])
    at = pronouns[0] if pronouns else determiners[-1] if determiners else anchor if bare else 0
    return (*words[:at], coined(",", words[at], "COMMA"), *words[at:]) if at else words


def _compared(words: Phrase) -> Clause:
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
