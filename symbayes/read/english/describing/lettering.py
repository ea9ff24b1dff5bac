"""A letter for each event that the text gives none, as a teacher would choose it from the event's line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_uppercase

from symbayes.model.events import Atom, Event
from symbayes.read.english.describing.describer import Describer
from symbayes.read.english.describing.naming import Name
from symbayes.read.english.describing.wording import Saying
from symbayes.read.english.inflection import ADVERBS
from symbayes.read.english.lexicon import lemmas, listed_words, tags
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.tokens import stem

_WORD = re.compile(r"[A-Za-z]+\d*")
_VALUES = {word: str(value) for value, word in enumerate(("no", "one", "two", "three", "four", "five", "six"))}
_NUMBER = re.compile(rf"(?i)\b(?:\d[\d,.]*|first|second|third|fourth|{'|'.join(_VALUES)})\b")
_IDLE = ("more", "less", "than", "least", "most", "certain", "very", "equal")
_FOR_ANY = "TERDFGHJKLMNSUVWXYZ"


def letters(events: Sequence[Event], describer: Describer, taken: set[str]) -> dict[Event, Event]:
    """An event's own label, or else the initial of the word that tells it apart, or else another of its letters.

    Every event has its first choice, if that is free, before any has its second.
    """
    taken = {*taken, "P"}
    events = sorted(events, key=lambda event: event not in describer.names)
    sayings = [describer.sayings.get(event, Saying("", "event")) for event in events]
    choices = {}
    for event, said in zip(events, sayings, strict=True):
        kin = describer.cases_beside(event) or [other for other in sayings if _skeleton(other) == _skeleton(said)]
        words = _telling(said, sayings, describer.member.subject)
        choices[event] = _choices(said, describer.names.get(event), kin, words)
    names: dict[Event, Event] = {}
    while len(names) < len(events):
        for event in events:
            if event not in names and _is_free(name := next(choices[event]), taken):
                taken.add(name)
                names[event] = Atom(name)
    return names


def _is_free(name: str, taken: set[str]) -> bool:
    """T never stands beside T1, which would be its first trial."""
    if name in taken or not name.isascii():
        return False
    if name[1:]:
        return name[0] not in taken or not name[1:].isdigit()
    return not any(other[0] == name and other[1:].isdigit() for other in taken)


def _choices(said: Saying, name: Name | None, kin: list[Saying], words: list[str]) -> Iterator[str]:
    if name and name.number is not None:
        initials = [
            word[0].upper()
            for word in (name.noun, *words[:1])
            if word[1:] and word[0] not in "PpI" and not ordinal(word)
        ]
        initials.append("H")
        yield from (f"{initial}{name.number}" for initial in (initials if name.noun else "H"))
    elif name and re.fullmatch(r"[A-Z]\d*", label := re.sub(r"[_{}]", "", name.label)):
        yield label
    elif name:
        titles = listed_words("content.titles")
        words = [word for word in _WORD.findall(name.label) if word.lower() not in titles] + words
    else:
        yield from _numbered(said, kin)
        yield from re.findall(r"(?:from|by|on|at|in|to) [a-z]+ ([A-Z])$", said.predicate)
    yield from (word[0].upper() for word in words[:2])
    yield from sorted(re.findall("[A-Z]", "".join(words[:1]).upper()[1:]), key=lambda letter: letter in "AEIOU")
    yield from (*_FOR_ANY, *ascii_uppercase)
    yield from (f"Case{number}" for number in count(1))


def _telling(said: Saying, sayings: list[Saying], member: str) -> list[str]:
    """The words of the line, first those that no other line has and that say most."""
    predicate = [word for word in _WORD.findall(said.predicate) if word not in member.split()]
    subject = _WORD.findall(said.subject) if said.subject != member else []
    if "positive" in predicate and re.search(r"\b(test|result)", str(said)):
        return ["test", "result"]
    if verdict := re.search(r"\b(alarm|test) (is raised|says)|is (\w+ed) as", str(said)):
        return [verdict[1] or verdict[3], *predicate[::-1]]
    uses = Counter(word for other in sayings for word in set(_WORD.findall(str(other).lower())))
    verbs = predicate[: 2 if tags().get(said.predicate.partition(" ")[0]) in ("IS", "AUX") else 1]
    is_rival = len({other.subject for other in sayings if other.subject.istitle()}) > 1

    def rank(word: str) -> tuple[bool, ...]:
        forms = lemmas(word.lower())
        is_link = word in verbs and not forms.isdisjoint(listed_words("content.light_verbs"))
        is_vague = not forms.isdisjoint(listed_words("content.light_words")) and word not in ("time", "condition")
        is_measure = not forms.isdisjoint(listed_words("classes.lists.units") - {"time"}) or bool(ordinal(word))
        return (
            uses[word.lower()] > 1,
            is_measure,
            is_link or is_vague or word in ADVERBS,
            (word in subject) != is_rival,
            word != "disease",
        )

    is_quoted = said.predicate.endswith('"') and len(predicate) < 3
    words = [word for word in (*predicate, *subject) if _has_content(word) or (is_quoted and word != "is")]
    best, *others = sorted(words or predicate or ["event"], key=rank)
    return [best, *(word for word in others if uses[word.lower()] == 1)]


def _has_content(word: str) -> bool:
    return word.isupper() or (len(word) > 1 and word.lower() not in _IDLE and word.lower() not in tags())


def _numbered(said: Saying, kin: list[Saying]) -> Iterator[str]:
    """For lines that differ in a number: L1 and L3, for "lasts 1 year" and "lasts 3 years"."""
    found = [_NUMBER.findall(other.predicate if other.subject == said.subject else str(other)) for other in kin]
    if len(kin) < 2 or not all(found):
        return
    numbers = [_VALUES.get(texts[0].lower()) or str(ordinal(texts[0]) or texts[0]) for texts in found]
    are_short = len(set(numbers)) == len(kin) and all(len(number) == 1 for number in numbers)
    number = numbers[kin.index(said)] if are_short else kin.index(said) + 1
    stems = [{stem(word.lower()) for word in _WORD.findall(str(other))} for other in kin]
    shared = [word for word in _WORD.findall(f"{kin[0].predicate} {kin[0].subject}") if _has_content(word)]
    shared = [word for word in shared if word[0] not in "Pp" and all(stem(word.lower()) in own for own in stems)]
    yield from (f"{word[0].upper()}{number}" for word in sorted(shared, key=_is_light)[:2] or "N")


def _is_light(word: str) -> bool:
    lists = ("content.light_verbs", "classes.lists.units")
    return any(not lemmas(word.lower()).isdisjoint(listed_words(path)) for path in lists)


def _skeleton(said: Saying) -> str:
    return re.sub(r"s\b", "", _NUMBER.sub("", str(said)))
