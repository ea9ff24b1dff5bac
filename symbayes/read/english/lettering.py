"""A letter for each event that the text gives none, as a teacher would choose it from the event's line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_uppercase

from symbayes.model.events import Atom, Event
from symbayes.read.english.describing import Describer
from symbayes.read.english.inflection import ADVERBS
from symbayes.read.english.lexicon import lemmas, listed_words, tags
from symbayes.read.english.naming import Name
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.wording import Saying

_WORD = re.compile(r"[A-Za-z]+\d*")
_NUMBER = re.compile(r"\d[\d,.]*\b|\b(?:first|second|third|fourth)\b")
_IDLE = ("more", "less", "than", "least", "most", "certain", "very", "equal")
_FOR_ANY = "TERDFGHJKLMNSUVWXYZ"


def letters(events: Sequence[Event], describer: Describer, taken: set[str]) -> dict[Event, Event]:
    """An event's own label, or else the initial of the word that tells it apart, or else another of its letters.

    Every event has its first choice, if that is free, before any has its second.
    """
    taken = {*taken, *(name[0] for name in taken if name[1:].isdigit()), "P"}
    events = sorted(events, key=lambda event: event not in describer.names)
    sayings = [describer.sayings.get(event, Saying("", "event")) for event in events]
    choices = {
        event: _choices(said, describer.names.get(event), sayings, describer.member.subject)
        for event, said in zip(events, sayings, strict=True)
    }
    names: dict[Event, Event] = {}
    while len(names) < len(events):
        for event in events:
            if event not in names and (name := next(choices[event])) not in taken:
                taken |= {name, name[0]} if name[1:].isdigit() else {name}
                names[event] = Atom(name)
    return names


def _choices(said: Saying, name: Name | None, sayings: list[Saying], member: str) -> Iterator[str]:
    words = _telling(said, sayings, member)
    if name and name.number is not None:
        initials = [word[0].upper() for word in (name.noun, *words[:1], "H") if word and word[0] not in "Pp"]
        yield from (f"{initial}{name.number}" for initial in (initials if name.noun else "H"))
    elif name and re.fullmatch(r"[A-Z]\d*", label := re.sub(r"[_{}]", "", name.label)):
        yield label
    elif name:
        words = _WORD.findall(name.label) + words
    elif number := _number(said, sayings):
        shared = [word for word in words if not ordinal(word) and word[0] not in "Pp"]
        yield from (f"{word[0].upper()}{number}" for word in shared[:2])
    yield from (word[0].upper() for word in words[:2])
    yield from sorted(re.findall("[A-Z]", "".join(words[:1]).upper()[1:]), key=lambda letter: letter in "AEIOU")
    yield from (*_FOR_ANY, *ascii_uppercase)
    yield from (f"E{number}" for number in count(1))


def _telling(said: Saying, sayings: list[Saying], member: str) -> list[str]:
    """The words of the line, first those that no other line has and that say most."""
    predicate = [word for word in _WORD.findall(said.predicate) if word not in member.split()]
    subject = _WORD.findall(said.subject) if said.subject != member else []
    if "positive" in predicate and re.search(r"\b(test|result)", str(said)):
        return ["test", "result"]
    if verdict := re.search(r"\b(alarm|test) (is raised|says)|is (\w+ed) as", str(said)):
        return [verdict[1] or verdict[3], *predicate[::-1]]
    uses = Counter(word for other in sayings for word in set(_WORD.findall(str(other).lower())))
    is_rival = len({other.subject for other in sayings if other.subject.istitle()}) > 1

    def rank(word: str) -> tuple[bool, ...]:
        forms = lemmas(word.lower())
        is_link = word in predicate[: 1 + (tags().get(predicate[0]) in ("IS", "AUX"))] and not forms.isdisjoint(
            listed_words("content.light_verbs")
        )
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
    return sorted(words or predicate, key=rank)


def _has_content(word: str) -> bool:
    return word.isupper() or (len(word) > 1 and word.lower() not in _IDLE and word.lower() not in tags())


def _number(said: Saying, sayings: list[Saying]) -> int | None:
    """What tells it from lines that differ only in a number: L1 and L3, for "lasts 1 year" and "lasts 3 years"."""
    twins = [str(other) for other in sayings if _skeleton(other) == _skeleton(said)]
    numbers = [[ordinal(text) or text for text in _NUMBER.findall(twin)] for twin in twins]
    if len(twins) < 2 or not all(numbers):
        return None
    at = twins.index(str(said))
    are_short = all(len(found) == 1 and str(found[0]).isdigit() and len(str(found[0])) < 3 for found in numbers)
    return int(numbers[at][0]) if are_short else at + 1


def _skeleton(said: Saying) -> str:
    return re.sub(r"s\b", "", _NUMBER.sub("", str(said)))
