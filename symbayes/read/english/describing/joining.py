"""Several events in one sentence: what a question asks, and that some cases are all there are."""

import re
from collections.abc import Sequence

from symbayes.model.events import And, Atom, Event, Not, Or, atoms
from symbayes.read.english.describing.describer import Describer
from symbayes.read.english.describing.typed import words_of
from symbayes.read.english.describing.usage import may_be_person
from symbayes.read.english.describing.wording import STILTED, Saying
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import denied, is_past_form, third_person
from symbayes.read.english.lexicon import Phrase, has, heavy, is_plural, listed_words, tags
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query
from symbayes.read.english.syntax import PREPOSITIONS, first_index, trimmed

_CONDITION = re.compile(r"(?i)(?:if|given that) (?:it is known that )?([^,]+)")
_LINKS = ("PREP", "FOR", "TO", "WITH", "AS", "OF", "IS", "HAS", "AUX")


def closing(query: Query, describer: Describer, grounding: Grounding) -> str:
    """The subject of the closing sentence: from the events' sentences, or else in the question's own words."""
    assert query.event
    lines = [describer.said(atom) for part in (query.event, query.given) for atom in atoms(part)]
    if None in lines:
        return ""
    asked = _joined(query.event, describer) if query.draws == 1 else None
    given = _joined(query.given, describer) if query.given else None
    said = [asked, given] if query.given else [asked]
    are_sentences = all(one and one.cost < STILTED for one in (*said, *lines))
    if not are_sentences and (own := _own_words(query, describer, grounding)):
        return own
    if asked is None or None in said:
        return ""
    opening = f"the probability {'that' if asked.subject else 'of'} {asked}"
    if given is None:
        return opening
    if not given.subject:
        return f"{opening}, given {given},"
    is_many = given.subject in ("I", "we", "you", "they") or any(map(is_plural, words_of(given.subject)))
    subject = describer.member.again(given.subject) if given.subject == asked.subject else given.subject
    return f"{opening}, given that {subject} {given.predicate if is_many else _as_known(given.predicate)},"


def _as_known(predicate: str) -> str:
    """What is given has happened: "is late", and not "will be late"."""
    found = re.fullmatch(r"will (not )?(\w+)(.*)", predicate)
    if found is None or " will " in predicate:
        return predicate
    present = third_person(found[2]) + found[3]
    return denied(present) if found[1] else present


def one_of(events: Sequence[Event], describer: Describer) -> str:
    """That the events partition the space: "every fish is a catfish or a striper"."""
    said = [one for event in events if (one := describer.said(event))]
    if len(said) < len(events):
        return ""
    subjects = [one.subject for one in said]
    if not all(subjects):
        return (
            f"the only cases are {_listed([str(one) for one in said], 'and')}"
            if not any(subjects)
            else "exactly one of these cases holds"
        )
    if len(set(subjects)) == 1 and (subjects[0] != "there" or len({one.predicate.split()[0] for one in said}) == 1):
        member = describer.member
        is_each = (
            member.noun and subjects[0] == member.subject and member.noun not in listed_words("speech.lists.uncounted")
        )
        subject = f"every {member.noun}" if is_each else subjects[0]
        shared, rests = _factored([one.predicate for one in said], is_list=True)
        return " ".join(filter(None, [subject, shared, _listed(rests, "or")]))
    if len({one.predicate for one in said}) == 1:
        return f"exactly one of {_listed(subjects, 'and')} {said[0].predicate}"
    return f"either {_listed([str(one) for one in said], 'or')}"


def _is_flat(event: Event) -> bool:
    parts = event.events if isinstance(event, And | Or) else (event,)
    return all(isinstance(part.event if isinstance(part, Not) else part, Atom) for part in parts)


def _joined(event: Event, describer: Describer) -> Saying | None:
    if not _is_flat(event):
        return None
    if not isinstance(event, And | Or):
        return describer.as_asked(event)
    said = [one for part in event.events if (one := describer.said(part))]
    subjects = {one.subject for one in said}
    denials = [describer.said(part.event) for part in event.events if isinstance(part, Not)]
    if len(said) < len(event.events) or ("" in subjects and (len(subjects) > 1 or denials)):
        return None
    joint, first, predicates = "and" if isinstance(event, And) else "or", said[0], [one.predicate for one in said]
    shared, rests = _factored([one.predicate for one in denials if one] if len(denials) == len(said) else predicates)
    if len(subjects) == len(said) and len(set(predicates)) == 1 and len(denials) in (0, len(said)):
        names, cost = [one.subject for one in said], max(one.cost for one in said)
        if joint == "or" and not denials:
            return Saying(_listed(names, "or"), first.predicate, cost)
        if joint == "and" and denials and denials[0]:
            return Saying(f"neither {' nor '.join(names)}", denials[0].predicate, cost)
    if len(subjects) > 1 or subjects == {"there"}:
        predicate = _listed([first.predicate, *map(str, said[1:])], joint)
    elif shared and joint == "and" and len(denials) == len(said):
        predicate = f"{shared} neither {' nor '.join(rests)}"
    elif shared and first.subject and not denials:
        predicate = f"{shared} {_listed(rests, joint)}"
    else:
        predicate = _listed(predicates, joint)
    return Saying(first.subject, predicate, max(one.cost for one in said))


def _factored(predicates: list[str], is_list: bool = False) -> tuple[str, list[str]]:
    """The opening words that the predicates share and need say only once, and the rest of each."""
    split = [predicate.split() for predicate in predicates]
    first, size = split[0], 0
    while all(words[size + 1 :] and words[size] == first[size] for words in split):
        size += 1
    is_labelled = all(len(words) == size + 1 and re.fullmatch(r"[A-Z]+\d*|\d+", words[size]) for words in split)
    is_labelled = is_labelled and first[size - 1] not in ("over", "under", "above", "below", "than", "least", "most")
    are_phrases = all(tags().get(words[size]) in PREPOSITIONS for words in split)  # "to school | by bus, | on foot"
    while (
        size > 1
        and not (is_labelled or are_phrases)
        and tags().get(first[size - 1]) not in _LINKS
        and not _ends_verb(first[:size])
    ):
        size -= 1
    forms = {_form(words[size]) for words in split}
    if size and tags().get(first[size - 1]) in ("IS", "HAS") and len(forms) > 1 and not is_list:
        size = 0
    if all(words[-1] == "time" for words in split):
        size = 0
    return " ".join(first[:size]), [" ".join(words[size:]) for words in split]


def _ends_verb(words: list[str]) -> bool:
    return len(words) == 2 and (tags().get(words[0]) == "AUX" or words[1].endswith("ing"))


def _form(word: str) -> str:
    """ "Is rusty and a bolt" joins words of two kinds, and reads badly."""
    return "participle" if is_past_form(word) else "article" if word in ("a", "an") else tags().get(word, "")


def _listed(items: list[str], joint: str) -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def _own_words(query: Query, describer: Describer, grounding: Grounding) -> str:
    """The question's own "the probability that ...", with its opening "if ...", where that is all that was observed."""
    words, source, member = query.ask.words, describer.usage.source, describer.member
    at = next((at for at in range(1, len(words) - 1) if words[at].tag == "THAT" and words[at - 1].tag == "PROB"), None)
    if at is None or source[words[at].start : words[at].end] != "that" or has(words[at:], "FORMULA", "ASK"):
        return ""
    unread = re.split(r"[?.,(\n]", source[words[-1].end :])[0]  # the reader may have put it in other words
    asked = " ".join((source[words[at].end : words[-1].end] + unread).split())
    asked = re.sub(r" (?:is|will be):? *_+.*", "", asked)
    front = trimmed(words[: first_index(words, "ASK") or 0])
    opening = _CONDITION.fullmatch(" ".join(source[front[0].start : front[-1].end].split())) if front else None
    condition = opening[1] if opening and query.given and sense_of(front, grounding.scheme).mentions else ""
    if query.given and not _is_all_observed(query, words if condition else words[at:], grounding):
        return ""
    noun = re.match(r"(?:an?|the) (\w+) (?:is|was|has|had)\b", condition)
    subject = f"the {noun[1]}" if noun else member.subject if query.draws == 1 else ""
    personal = r"he or she|he/she|he|she" if may_be_person(subject) or subject == member.hero else "(?!)"
    is_unnamed = noun or (member.noun and member.noun not in asked)
    pronouns = rf"^({personal}|it)\b" if is_unnamed else rf"^({personal})\b"
    asked = re.sub(pronouns, lambda found: subject or found[0], asked)
    condition = re.sub(r"^an?\b", "the", condition) if noun and asked.startswith(subject) else condition
    text = f"{asked}, given that {condition}," if condition else asked
    return "" if re.search(r"[():;?\"]|\. ", text) else f"the probability that {text}"


def _is_all_observed(query: Query, words: Phrase, grounding: Grounding) -> bool:
    """Whether the words hold the whole condition: they name all of it, or else there is nothing but them."""
    outline = grounding.outline
    named = {atom for mention in sense_of(words, grounding.scheme).mentions for atom in atoms(mention.event)}
    late = outline.story
    is_alone = all(has(told, "RANDOM") and not sense_of(told, grounding.scheme).mentions for told in late)
    is_whole = not heavy(query.ask.words[: query.ask.words.index(words[0])])
    return not grounding.trials and (
        set(atoms(query.given)) <= named or (is_alone and is_whole and bool(named or not grounding.rows))
    )
