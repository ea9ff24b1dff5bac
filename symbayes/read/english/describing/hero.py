"""Whom a story's "he" or "she" stands for."""

import re
from collections.abc import Iterator

from symbayes.read.english.describing.prose import Prose, prose_of
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.sampling import is_noun
from symbayes.read.english.describing.typed import is_known_verb
from symbayes.read.english.describing.usage import Usage, may_be_person
from symbayes.read.english.lexicon import has, is_plural
from symbayes.read.english.syntax import PREPOSITIONS

_ANYONE = re.compile(r"\bhe(?: or |/)she\b|\bhis(?: or |/)her\b")


def hero_of(usage: Usage) -> str:
    """The one name that is a subject before the first pronoun, or else the first person."""
    prose = prose_of(usage.source)
    first = next((at for at, word in enumerate(prose.words) if has([word], "he", "she", "his", "her", "him")), None)
    if first is None or _ANYONE.search(usage.source):
        return ""
    acts = list(_acting_names(prose, usage))
    names = {name for _, name in acts}
    early = {name for at, name in acts if at < first}
    early = early or {name for name in names if usage.source.find(name.split()[-1]) < prose[first].start}
    if early:
        return early.pop() if len(early) == 1 and (len(names) == 1 or usage.uses("he", "she")) else ""
    return _first_person(prose, first) if usage.uses("he", "she") else ""


def _acting_names(prose: Prose, usage: Usage) -> Iterator[tuple[int, str]]:
    """The names that a verb follows, but for those of places."""
    for end, word in enumerate(prose.words):
        start = end
        while prose[start].tag == "W" and usage.is_name(prose[start]) and not usage.is_many(prose[start]):
            start -= 1
        if (
            start == end
            or word.text.isupper()
            or re.search(rf"\b(?:in|from|at) {re.escape(word.text)}\b", usage.source)
        ):
            continue
        verb = prose.next(end)
        is_acting = prose.role(verb) is not Role.OTHER and (prose[verb].tag != "W" or is_known_verb(prose[verb]))
        is_object = prose[start].tag in ("A", "THE", *PREPOSITIONS) or prose.role(start) is not Role.OTHER
        if (is_acting or prose[verb].tag == "AND") and not is_object:
            yield end, " ".join(own.text for own in prose.words[start + 1 : end + 1])


def _first_person(prose: Prose, end: int) -> str:
    """Of "a woman's mother", it is the woman if the text says more of her."""
    for at, head in prose.heads_after("A", "the", "your", "my"):
        if at >= end:
            break
        noun = prose[head]
        owner = next((prose[place - 1] for place in range(at, head) if prose[place].tag == "OWNER"), None)
        if owner and may_be_person(owner.word):
            return f"the {owner.word}" if len(prose.places(owner.word)) > len(prose.places(noun.word)) else ""
        is_object = prose[at - 1].tag in (*PREPOSITIONS, "IS", "W") or prose[head + 1].tag in ("LABEL", "OWNER")
        if not is_object and may_be_person(noun.word) and not is_plural(noun) and is_noun(noun.word, prose):
            return f"{prose[at].word if has([prose[at]], 'your', 'my') else 'the'} {noun.word}"
    return ""
