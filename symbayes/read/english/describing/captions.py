"""A table's heading as a sentence. Headings are terse, so most are quoted."""

import re
from dataclasses import replace

from symbayes.model.events import Atom, atoms
from symbayes.read.english.concepts import Concept
from symbayes.read.english.describing.usage import (
    in_quotes,
    is_adjective,
    is_in,
    is_participle,
    is_person,
    is_verbal,
    plain,
)
from symbayes.read.english.describing.wording import QUOTED, STILTED, Saying, Wording
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import is_adverb, singular, third_person, with_article
from symbayes.read.english.lexicon import Phrase, has, is_plural, is_verb, keys, listed


def cells_of(grounding: Grounding, source: str) -> dict[Concept, str]:
    """The text of each heading. No statement has named its event, which is known by where its cell starts."""
    stated = {atom for row in grounding.priors + grounding.rows for atom in atoms(row.event)}
    cells = {}
    for family in grounding.scheme.families if grounding.outline.data_end else ():
        for concept in family.concepts if stated.isdisjoint(family.events) else ():
            place = re.fullmatch(r"@(\d+)", concept.event.name) if isinstance(concept.event, Atom) else None
            if place and concept.parts.event:
                words = concept.parts.event
                typed = source[min(int(place[1]), words[0].start) : max(word.end for word in words)]
                typed = words[0].text if len(words) == 1 and len(words[0].text) > len(typed.strip()) else typed
                cells[concept] = " ".join(typed.strip(" *\t").split()) + ")" * (typed.count("(") > typed.count(")"))
    return cells


def heading(concept: Concept, cells: dict[Concept, str], wording: Wording) -> Saying:
    usage, parts = wording.usage, concept.parts
    words, title = plain(parts.event), plain(parts.subject or parts.context)
    cell = cells[concept]
    if re.match(r"(?i)(probability|chance|rate|percent\w*|proportion) of ", cell):
        return Saying("", in_quotes(cell.split(" ", 2)[2]), QUOTED)
    if len(words) > 1 and words[0].start == words[1].start:  # the "yes" under a title
        return Saying("", in_quotes(usage.source[words[1].start : words[-1].end]), QUOTED)
    is_whole = bool(words) and len(cell.split()) == len(usage.text(words).split()) and not has(words, "NOT")
    people = [is_person(cells.get(other, "")) for other in concept.family.concepts]
    is_odd_one = is_person(cell) and _is_noun(title) and 2 * sum(people) <= len(people)  # "Employer", under "Insurance"
    said = _of_member(words, title, wording) if is_whole and not is_odd_one else None
    if said:
        return said
    is_someone = has(title, "self", "partner") or any(is_person(word.word) for word in title[-1:])
    is_attribute = _is_noun(title) and not is_someone and not (keys(words) and keys(words) <= keys(title))
    if is_attribute:
        is_plain = is_whole and len(words) == 1 and is_adjective(words[0])
        return Saying(f"the {_lowered(title)}", f"is {cell.lower() if is_plain else in_quotes(cell)}", STILTED)
    is_shared = title and list(cells.values()).count(cell) > 1
    return Saying("", f"{in_quotes(cell)} ({_lowered(title)})" if is_shared else in_quotes(cell), QUOTED)


def _of_member(words: Phrase, title: Phrase, wording: Wording) -> Saying | None:
    """ "Female", "Smoker", "Took the course", and "Rarely" under "Exercise"."""
    first, last = words[0], words[-1]
    predicate = None
    if len(words) == 1 and singular(first.word) in ("male", "female"):
        predicate = f"is {singular(first.word)}"
    elif is_person(last.word) and all(word.tag == "W" for word in words) and not is_verb(first):
        predicate = f"is {with_article(singular(_lowered(words)))}"
        if len(title) == 1 and is_person(title[0].word):
            return Saying(f"the {singular(title[0].word)}", predicate)
        predicate = predicate if wording.member.is_person else None
    elif _is_deed(words):
        predicate = wording.verb_phrase((replace(first, text=first.text.lower()), *words[1:]))
    elif len(words) == len(title) == 1 and is_adverb(first.word) and is_verb(title[0]):
        verb = third_person(title[0].word)
        predicate = f"{first.word} {verb}" if first.word in ("never", "always") else f"{verb} {first.word}"
    return wording.of_member(predicate)


def _is_deed(words: Phrase) -> bool:
    """Whether a heading starts with a verb that the member is the subject of."""
    verb = words[0]
    if verb.tag in ("HAS", "IS"):
        return len(words) > 1
    if is_participle(verb):
        return has(words[1:2], "A", "THE") or (len(words) == 1 and listed(verb, "speech.lists.intransitive"))
    return is_verb(verb) and is_plural(verb) and len(words) > 1 and not has(words[1:2], "OF")


def _is_noun(title: Phrase) -> bool:
    if not title or any(word.tag != "W" for word in title):
        return False
    return not any(is_plural(word) or is_verbal(word) for word in title)


def _lowered(words: Phrase) -> str:
    """Without the capitals that only a heading has."""
    keeps = [word.text.isupper() or len(word.text) < 3 or is_in(word, "lists.proper") for word in words]
    return " ".join(word.text if kept else word.text.lower() for word, kept in zip(words, keeps, strict=True))
