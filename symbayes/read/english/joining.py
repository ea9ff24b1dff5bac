"""Several events in one sentence: what a question asks, and that some cases are all there are."""

import re
from collections.abc import Sequence

from symbayes.model.events import And, Atom, Event, Not, Or, atoms, negate
from symbayes.read.english.describing import Describer
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import is_past_form
from symbayes.read.english.lexicon import has, tags
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query
from symbayes.read.english.wording import Saying

_LINKS = ("PREP", "FOR", "TO", "WITH", "AS", "OF", "IS", "HAS", "AUX")


def closing(query: Query, describer: Describer, grounding: Grounding) -> str:
    """The subject of the closing sentence: from the events' sentences, or else in the question's own words."""
    assert query.event
    if not all(describer.said(atom) for part in (query.event, query.given) if part for atom in part.find(Atom)):
        return ""
    asked = _joined(query.event, describer) if query.draws == 1 else None
    given = _joined(query.given, describer) if query.given else None
    said = [asked, given] if query.given else [asked]
    are_sentences = all(one and one.subject and 'is "' not in one.predicate for one in said)
    if not are_sentences and (own := _own_words(query, describer, grounding)):
        return own
    if asked is None or None in said:
        return ""
    opening = f"the probability {'that' if asked.subject else 'of'} {asked}"
    if given is None:
        return opening
    if not given.subject:
        return f"{opening}, given {given},"
    subject = describer.member.again(given.subject) if given.subject == asked.subject else given.subject
    return f"{opening}, given that {subject} {given.predicate},"


def one_of(events: Sequence[Event], describer: Describer) -> str:
    """That the events partition the space: "every fish is a catfish or a striper"."""
    said = [one for event in events if (one := describer.said(event))]
    if len(said) < len(events):
        return ""
    subjects = [one.subject for one in said]
    if not all(subjects):
        return f"the only cases are {_listed([str(one) for one in said], 'and')}" if not any(subjects) else ""
    if len(set(subjects)) == 1:
        member = describer.member
        subject = f"every {member.noun}" if member.noun and subjects[0] == member.subject else subjects[0]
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
    joint = "and" if isinstance(event, And) else "or"
    said = [one for part in event.events if (one := describer.said(part))]
    subjects = {one.subject for one in said}
    is_mixed = len(subjects) > 1 or any(isinstance(part, Not) for part in event.events)
    if len(said) < len(event.events) or (is_mixed and "" in subjects):
        return None
    if len(subjects) > 1 or subjects == {"there"}:
        return Saying(said[0].subject, _listed([said[0].predicate, *map(str, said[1:])], joint))
    if joint == "and" and said[0].subject and all(isinstance(part, Not) for part in event.events):
        shared, rests = _factored([str((describer.said(negate(part)) or said[0]).predicate) for part in event.events])
        if shared:
            return Saying(said[0].subject, f"{shared} neither {' nor '.join(rests)}")
    predicates = [one.predicate for one in said]
    is_denied = any(re.search(r"\b(not|cannot)\b", predicate) for predicate in predicates)
    shared, rests = ("", predicates) if is_denied or not said[0].subject else _factored(predicates)
    return Saying(said[0].subject, f"{shared} {_listed(rests, joint)}".strip())


def _factored(predicates: list[str], is_list: bool = False) -> tuple[str, list[str]]:
    """The opening words that the predicates share and need say only once, and the rest of each."""
    split = [predicate.split() for predicate in predicates]
    first, size = split[0], 0
    while all(words[size + 1 :] and words[size] == first[size] for words in split):
        size += 1
    is_labelled = all(len(words) == size + 1 and re.fullmatch(r"[A-Z]+\d*|\d+", words[size]) for words in split)
    while size > 1 and not is_labelled and tags().get(first[size - 1]) not in _LINKS and not _ends_verb(first[:size]):
        size -= 1
    forms = {_form(words[size]) for words in split}
    if size and tags().get(first[size - 1]) in ("IS", "HAS") and len(forms) > 1 and not is_list:
        size = 0
    if all(words[-1] == "time" for words in split):
        size = 0
    return " ".join(first[:size]), [" ".join(words[size:]) for words in split]


def _ends_verb(words: list[str]) -> bool:
    return len(words) == 2 and tags().get(words[0]) == "AUX"


def _form(word: str) -> str:
    """ "Is rusty and a bolt" joins words of two kinds, and reads badly."""
    return "participle" if is_past_form(word) else "article" if word in ("a", "an") else tags().get(word, "")


def _listed(items: list[str], joint: str) -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def _own_words(query: Query, describer: Describer, grounding: Grounding) -> str:
    """The question's own "the probability that ...", if all that was observed is in it."""
    words, source, member = query.ask.words, describer.usage.source, describer.member
    at = next((at for at in range(1, len(words) - 1) if words[at].tag == "THAT" and words[at - 1].tag == "PROB"), None)
    if at is None or source[words[at].start : words[at].end] != "that" or has(words[at:], "FORMULA", "ASK"):
        return ""
    text = " ".join(source[words[at].end : words[-1].end].split())
    if query.given:
        named = {atom for mention in sense_of(words[at:], grounding.scheme).mentions for atom in atoms(mention.event)}
        if grounding.trials or not set(atoms(query.given)) <= named:
            return ""
    if member.subject and query.draws == 1:
        text = re.sub(r"^(he or she|he|she|it)\b" if member.noun else r"^s?he\b", lambda _: member.subject, text)
    return "" if re.search(r"[():;?\"]|\. ", text) else f"the probability that {text}"
