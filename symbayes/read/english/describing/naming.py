"""What tells the cases of a family apart, where each has a name: "oven B", "the second firm", "Ixian"."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from symbayes.model.events import Event
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.sampling import is_noun
from symbayes.read.english.describing.usage import Usage, is_label
from symbayes.read.english.describing.wording import QUOTED, Saying, Wording
from symbayes.read.english.inflection import singular, with_article
from symbayes.read.english.lexicon import Word, is_verb, keys, listed, listed_words, tags
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.wordlists import table

_ROMAN = ("I", "II", "III", "IV")


@dataclass(frozen=True)
class Name:
    label: str
    noun: str = ""
    number: int | None = None
    is_proper: bool = False

    def __str__(self) -> str:
        return f"{self.noun} {self.label}".strip()

    def spellings(self) -> list[str]:
        """In the same order for every case, so that one can take another's place."""
        if self.number is None:
            return [self.label]
        places = list(table("numbers")["ordinals"])
        place = next((word for word in places if ordinal(word) == self.number), f"{self.number}th")
        return [str(self.number), place, _ROMAN[self.number - 1] if 0 < self.number <= len(_ROMAN) else self.label]


def names_of(family: Family, usage: Usage) -> dict[Event, Name]:
    """The name of each case; nothing unless they all have one."""
    events = family.events
    labels: dict[Event, list[Word]] = {}
    for event in events:
        first = next(concept for concept in family.concepts if concept.event == event)
        others = keys(word for concept in family.concepts if concept.event != event for word in concept.words)
        telling = [word for word in first.words if word.key not in others]
        labels[event] = [word for word in telling if is_label(word)][:1] or [
            word
            for word in telling
            if usage.is_name(word) and not usage.is_many(word) and not listed(word, "content.titles")
        ]
    if len(events) < 2 or not all(labels.values()):
        return {}
    noun = _noun([words[0] for words in labels.values()], usage) if any(is_label(w[0]) for w in labels.values()) else ""
    names = {event: _name(words, noun, usage) for event, words in labels.items()}
    return names if len({name.number is None for name in names.values()}) == 1 else {}


def numbered(concept: Concept, usage: Usage) -> Name | None:
    """The name in an event that stands alone: "pump 2", in "pump 2 fails"."""
    words = concept.parts.subject + concept.parts.event
    for noun, word in pairwise(words):
        is_number = word.tag == "LABEL" and (word.text in _ROMAN or (word.text.isdigit() and len(word.text) == 1))
        if is_number and noun.tag == "W" and not is_verb(noun) and word in (*concept.parts.subject[-1:], words[-1]):
            return _name([word], singular(noun.word), usage)
    return None


def _name(words: list[Word], noun: str, usage: Usage) -> Name:
    word = words[0]
    if word.key[0] == "#" and word.key[1:].isdigit():
        number = int(word.key[1:])
        return Name(word.text if word.text in _ROMAN else str(number), noun, number)
    if is_label(word):
        return Name(word.text, noun)
    title = re.search(r"\b(Mr|Mrs|Ms|Dr)\.? $", usage.source[max(word.start - 6, 0) : word.start])
    return Name(f"{title[1] + ' ' if title else ''}{usage.text(tuple(words))}", noun, is_proper=not noun)


def _noun(labels: list[Word], usage: Usage) -> str:
    """What the labels are labels of: the noun that the text has beside one, or counts them by."""
    spelled = "|".join(re.escape(label.text) for label in labels)
    beside = re.findall(rf"\b([A-Za-z]{{3,}}) (?:{spelled})(?![\w%]|[.,:]\d| ?:| per)", usage.source)
    beside += re.findall(r"\b(?:first|second|third) ([a-z]{3,})\b", usage.source)
    verbs = listed_words("content.light_verbs") | listed_words("content.verbs")
    nouns = [
        singular(word.lower())
        for word in beside
        if word.lower() not in tags() and not word.endswith(("ed", "ing", "ly"))
    ]
    nouns = [noun for noun in nouns if noun not in verbs or (_list_of(noun) and is_noun(noun, prose_of(usage.source)))]
    counted = usage.counted_by(len(labels))
    return (
        next((noun for noun in nouns if _list_of(noun) or noun == counted or nouns.count(noun) > 1), "")
        or counted
        or "".join(nouns[:1])
    )


def _list_of(noun: str) -> str:
    return next((name for name in ("kinds", "makes", "origins") if noun in listed_words(f"speech.lists.{name}")), "")


def renamed(said: Saying, old: Name, new: Name) -> Saying | None:
    """The saying with one case's name in the place of another's."""
    for was, now in zip(old.spellings(), new.spellings(), strict=False):
        pattern = re.compile(rf"(?<![\w.-])(an? )?{re.escape(was)}(?:['’]s$)?(?![\w-])")
        if len(found := pattern.findall(str(said))) == 1:
            put = (with_article(now) if found[0] else now).replace("\\", "")
            return replace(said, subject=pattern.sub(put, said.subject), predicate=pattern.sub(put, said.predicate))
    return None


def in_full(said: Saying, name: Name) -> Saying:
    """With "oven B" for a bare "B"."""
    if name.noun:
        many = rf"\b{re.escape(name.noun.removesuffix('y'))}(?:s|es|ies) {re.escape(name.label)}\b"
        said = replace(said, predicate=re.sub(many, lambda _: str(name), said.predicate))
    if _list_of(name.noun) == "origins":
        said = replace(said, predicate=re.sub("^is by ", "is from ", said.predicate))
    if name.noun not in ("", "person") and not re.search(rf"(?i)\b{re.escape(name.noun[:-1])}", str(said)):
        if said.subject == name.label:
            return replace(said, subject=str(name))
        return replace(
            said, predicate=re.sub(rf"\b(from|by|at|on|in|to) {re.escape(name.label)}$", rf"\1 {name}", said.predicate)
        )
    return said


def fits(said: Saying, name: Name, others: list[Name], wording: Wording) -> bool:
    """Whether the saying has the name in it and no other case's, and does not make a brand of its buyer."""
    member = wording.member
    is_person = member.is_person and not re.search(
        rf"\b{re.escape(member.noun)}s? (?:that|which)\b", wording.usage.source
    )
    is_mistaken = (
        _list_of(name.noun) == "makes"
        and is_person
        and re.match(rf"(is|was) (of )?{re.escape(name.noun)}", said.predicate) is not None
    )
    is_article = (
        name.label == "A" and re.search(r"(^|is )A [a-z]+(ed| )", str(said)) is not None and said.subject != "A"
    )
    has_other = any(other.is_proper and renamed(said, other, other) for other in others)
    return renamed(said, name, name) is not None and not (is_mistaken or is_article or has_other)


def by_name(name: Name, wording: Wording) -> Saying:
    """What can be said of a case from its name alone."""
    member, kind = wording.member, _list_of(name.noun)
    if member.noun and member.noun != name.noun and kind and not (kind == "makes" and member.is_person):
        return Saying(member.subject, f"is {'from' if kind == 'origins' else 'of'} {name}", 0.9)
    return Saying("", str(name), QUOTED)
