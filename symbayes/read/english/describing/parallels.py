"""The cases of a family, said in one manner."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations

from symbayes.model.events import Event
from symbayes.read.english.concepts import Concept
from symbayes.read.english.describing.backing import is_backed
from symbayes.read.english.describing.naming import Name, renamed
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.typed import words_of
from symbayes.read.english.describing.usage import (
    has_a_singular,
    is_adjective,
    is_in,
    is_person,
    is_verbal,
    may_be_person,
    plain,
)
from symbayes.read.english.describing.wording import STILTED, Saying, Wording
from symbayes.read.english.inflection import base_form, is_past_form, singular, with_article
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, listed, listed_words, spoken
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import PREPOSITIONS, has_verb

Lines = dict[Event, Saying]

_FULL_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_VERB = re.compile(r"(?:(?:will|has|had) (?=be\b|been\b|had\b|come\b|\w+ed\b)|will )?(\w+)")
_DIFFERENCES = (0.7, 0.35, 0.45)
_SOURCES = ("from", "to", "by", "on", "at", "through", "for")


def by_names(lines: Lines, names: dict[Event, Name], source: str) -> Lines:
    """Cases that differ only by a name are all said as the best of them is."""
    model = min(names, key=lambda event: lines[event].cost)
    source = source.replace(".", "")
    found = {event: renamed(lines[model], names[model], name) for event, name in names.items()}
    return lines | {
        event: said
        for event, said in found.items()
        if said and (not names[event].is_proper or all(full in source for full in _FULL_NAME.findall(str(said))))
    }


def in_one_frame(offered: dict[Event, list[Saying]]) -> Lines:
    """The best line for each case, at a cost for one with another subject, tense or verb than the rest."""

    def cost(said: Saying, frame: tuple[str, ...]) -> float:
        differences = zip(_frame(said), frame, _DIFFERENCES, strict=True)
        return said.cost + sum(price for own, usual, price in differences if own != usual)

    frames = dict.fromkeys(_frame(min(own, key=lambda said: said.cost)) for own in offered.values())
    frame = min(frames, key=lambda one: sum(min(cost(said, one) for said in own) for own in offered.values()))
    return {event: min(own, key=lambda said: cost(said, frame)) for event, own in offered.items()}


def _frame(said: Saying) -> tuple[str, ...]:
    """Its subject, its tense, and the participle after its "is"."""
    verb, *rest = said.predicate.split()
    tense = "past" if is_past_form(verb) or verb == "was" else verb if verb == "will" else ""
    return said.subject, tense, "".join(filter(is_past_form, rest[:1]))


def alike_lines(lines: Lines, concepts: dict[Event, Concept], own: dict[Event, Phrase], wording: Wording) -> Lines:
    """`own` holds the words that would be quoted for each case."""
    lines = dict(lines)
    for model, event in permutations(lines, 2):
        said = lines[event]
        if lines[model].subject and lines[model].cost < STILTED + 0.5 and not said.subject:
            pairs = [(_short(concepts[model]), _short(concepts[event]))]
            pairs = pairs if concepts[model].parts.subject == concepts[event].parts.subject else []
            pairs += [(own[model], own[event])] if _is_a_name(own[event]) else []
            lent = (_lent(lines[model], theirs, ours, wording) for theirs, ours in pairs if theirs and ours)
            said = next(filter(None, lent), said)
        lines[event] = completed(said, lines[model])
    if not all(said.subject for said in lines.values()):
        lines = _as_degrees(own, wording) or lines
    lines = _with_articles(_in_one_tense(lines), concepts)
    return {event: of_one(said, wording) for event, said in lines.items()}


def _is_a_name(words: Phrase) -> bool:
    return len(words) < 4 and all(word.tag in ("W", "LABEL") or word.word == "no" for word in words)


def _short(concept: Concept) -> Phrase:
    words = plain(concept.parts.event[has(concept.parts.event[:1], "IS") :])
    return () if has_verb(words) and words[1:] and not is_verbal(words[0]) else words


def _as_degrees(own: dict[Event, Phrase], wording: Wording) -> Lines:
    """ "The demand is high", where the cases are adjectives that the text puts before one noun."""
    prose = prose_of(wording.usage.source)
    degrees = {event: next((word for word in words if word.tag == "W"), None) for event, words in own.items()}
    words = [word for word in degrees.values() if word and is_adjective(word)]
    if len({word.word for word in words}) < len(own) or any(has(words, "NOT") for words in own.values()):
        return {}
    nouns = [{prose[head].word for at in prose.places(word.word) if (head := prose.head(at))} for word in words]
    noun = min(set.intersection(*nouns), default="")
    if not noun or singular(noun) in listed_words("speech.lists.days") or is_person(noun):
        return {}
    verb = "is" if singular(noun) == noun else "are"
    return {event: Saying(f"the {noun}", f"{verb} {word.word}", 1) for event, word in zip(own, words, strict=True)}


def _lent(model: Saying, theirs: Phrase, ours: Phrase, wording: Wording) -> Saying | None:
    """A case with no sentence takes one that ends in another case's words: "is planted | with corn"."""
    usage = wording.usage
    if is_plural(ours[-1]) and not has_verb(ours[1:]):
        one = with_article(singular(usage.text(ours)))
        if model.subject == "there":
            return replace(model, predicate=f"are {usage.text(ours)}" if has(ours[:1], "no") else f"is {one}")
        if all(word.tag == "W" for word in ours) and re.fullmatch(r"is an? [a-z]+", model.predicate):
            kind = replace(model, predicate=f"is {one}")
            return kind if is_backed(kind, wording) or is_person(ours[-1].word) else None
    if not model.predicate.endswith(f" {usage.text(theirs)}"):
        return _with_other_modifier(model, usage.text(theirs), usage.text(ours), usage.source)
    opening = re.sub(r"\b(an?|the) $", "", model.predicate.removesuffix(usage.text(theirs)))
    article = model.predicate.removeprefix(opening).split()[0]
    prose = prose_of(usage.source)
    has_article = has(ours[:1], "A", "THE", *PREPOSITIONS) or is_plural(ours[-1])
    typed = prose[prose.place_of(ours[0]) - 1]
    text = usage.text(ours)
    if not has_article and (typed.word == "the" or (article == "the" and typed.tag in ("AND", "OR", "COMMA"))):
        text = f"the {text}"
    elif not has_article and (typed.tag == "A" or re.search(rf"\ban? {re.escape(text)}\b(?! [a-z]+s\b)", usage.source)):
        text = with_article(text) if not is_adjective(ours[-1]) else text
    lent = replace(model, predicate=opening + text)
    return lent if is_backed(lent, wording) and not ours[-1].word.endswith("ly") else None


def _with_other_modifier(model: Saying, theirs: str, ours: str, source: str) -> Saying | None:
    """ "Is an annual member" beside "is a monthly member", where the text has "annual members"."""
    found = re.search(rf"\b(an?|the) {re.escape(theirs)} (\w+)", model.predicate)
    if found is None or not re.search(rf"\b{re.escape(ours)} {found[2]}", source):
        return None
    put = f"the {ours}" if found[1] == "the" else with_article(ours)
    return replace(model, predicate=model.predicate.replace(f"{found[1]} {theirs}", put, 1))


def completed(said: Saying, model: Saying) -> Saying:
    """ "It is cool" beside "the evening is warm", and "has the largest" beside "has the smallest engine"."""
    ours, theirs = words_of(said.predicate), words_of(model.predicate)
    if not (said.subject and model.subject and ours and theirs) or base_form(ours[0].word) != base_form(theirs[0].word):
        return said
    is_vague = said.subject in ("it", "they") and not any(is_in(word, "lists.weather") for word in ours)
    if is_vague and model.subject not in ("it", "they", "there") and ours[0].word == theirs[0].word:
        said = replace(said, subject=model.subject, cost=model.cost)
    noun = _noun_left_out(ours, theirs)
    return replace(said, predicate=f"{said.predicate.removesuffix(' one')} {noun}", cost=model.cost) if noun else said


def _noun_left_out(ours: Phrase, theirs: Phrase) -> str:
    at = next((at for at in range(1, len(theirs) - 2) if has([theirs[at]], "A", "the")), None)
    if at is None or not has(ours[at : at + 1], "A", "the") or spoken(ours[1:at]) != spoken(theirs[1:at]):
        return ""
    is_bare = ours[-1].word == "one" if ours[at + 2 :] else _is_quality(ours[-1])
    return theirs[at + 2].text if is_bare and _is_quality(theirs[at + 1]) and theirs[at + 2].tag == "W" else ""


def _is_quality(word: Word) -> bool:
    return is_adjective(word) or bool(ordinal(word.word)) or re.fullmatch(r"...+[^rtu]est", word.word) is not None


def _in_one_tense(lines: Lines) -> Lines:
    verbs = {event: found for event, said in lines.items() if said.subject and (found := _VERB.match(said.predicate))}
    bases = {base_form(re.sub("^(been|was)$", "be", found[1])) for found in verbs.values()}
    subjects = {lines[event].subject for event in verbs}
    if len(bases) != 1 or len(subjects) != 1 or "there" in subjects:
        return lines
    usual = Counter(found[0] for found in verbs.values()).most_common(1)[0][0]
    return lines | {
        event: replace(lines[event], predicate=usual + lines[event].predicate[found.end() :])
        for event, found in verbs.items()
    }


def _with_articles(lines: Lines, concepts: dict[Event, Concept]) -> Lines:
    """ "Are bream", beside "are eels", is "is a bream"."""
    if not any(re.fullmatch(r"is an? \S+", said.predicate) for said in lines.values()):
        return lines
    last = {event: concept.parts.event[-1] for event, concept in concepts.items() if concept.parts.event}
    return lines | {
        event: replace(lines[event], predicate=f"is {with_article(word.text)}")
        for event, word in last.items()
        if lines[event].predicate == f"is {word.text}" and _may_be_counted(word)
    }


def _may_be_counted(word: Word) -> bool:
    is_quality = is_adjective(word) or is_verbal(word) or word.word.endswith(("tion", "al", "y"))
    return word.tag == "W" and not is_quality and not listed(word, "speech.lists.uncounted")


def of_one(said: Saying, wording: Wording) -> Saying:
    """Many tickets are sold to adults, but one is sold to an adult."""
    words = words_of(said.predicate)
    start = len(words)
    while start > 1 and words[start - 1].tag == "W":
        start -= 1
    if not said.subject or start == len(words) or any(map(is_plural, words[start:-1])):
        return said
    noun = words[-1]
    if not (has_a_singular(noun) and noun.text.islower()):
        return said
    one = singular(noun.text)
    is_used = re.search(rf"\ban? (?:\w+ )?{re.escape(one)}\b(?! [a-z]+s\b)", wording.usage.source) is not None
    is_source = words[start - 1].word in _SOURCES and said.subject == wording.member.subject
    is_source = is_source and (words[start - 1].word != "by" or is_used or may_be_person(one))
    if not (is_source or (start == 1 and is_used and words[0].tag != "IS")):
        return said
    opening, modifiers = said.predicate[: words[start].start], said.predicate[words[start].start : noun.start]
    return replace(said, predicate=opening + with_article(modifiers + one))
