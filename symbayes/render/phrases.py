"""English for what was asked, from the meanings that the problem gives its events."""

import re
from collections.abc import Mapping

from symbayes.model.events import And, Event, Not, Or
from symbayes.model.problem import Problem
from symbayes.model.terms import Prob
from symbayes.render.document import Text

_AUXILIARY = r"\b(is|are|was|were|will)\b"
_CLAUSE = re.compile(rf"{_AUXILIARY}|\b(has|have|had|does|did)\b|^(it|he|she|we|they|you) \w|^the \w+ \w+(s|ed)\b")
# "Not" after the verb denies the whole clause only if nothing else in it has a scope.
_SCOPED = re.compile(
    r"\b(and|or|not|no|never|if|when|that|who|which|all|every|each|some|any|both|least|most|but)\b|n't"
)


def probability_in_words(probability: Prob, problem: Problem) -> str | None:
    """None unless each event has a meaning that reads as a clause."""
    meanings = {meaning.event: " ".join(meaning.words.split()).rstrip(".") for meaning in problem.meanings}
    event = _clause(probability.event, meanings)
    if event is None or probability.given is None:
        return event and f"the probability that {event}"
    given = _clause(probability.given, meanings)
    return given and f"the probability that {event}, given that {given}"


def as_subject(words: str) -> str:
    """The words with the comma that closes their last aside, ready for a verb."""
    words = words.strip().rstrip(",.?")
    return words + "," * bool(re.search(r", (given|if|when|after|assuming|knowing)\b", words))


def capitalised(text: Text) -> Text:
    if isinstance(text, tuple) and text:
        return (capitalised(text[0]), *text[1:])
    return text[:1].upper() + text[1:] if isinstance(text, str) else text


def _clause(event: Event, meanings: Mapping[Event, str]) -> str | None:
    if event in meanings:
        words = re.sub(r"^(The|An?|It)\b(?= [a-z])", lambda article: article[0].lower(), meanings[event])
        return words if _CLAUSE.search(words) else None
    if isinstance(event, Not):
        clause = _clause(event.event, meanings)
        if clause and clause.startswith(("the ", "it ")) and not _SCOPED.search(clause):
            denied, verbs = re.subn(_AUXILIARY, r"\1 not", clause)
            return denied if verbs == 1 else None
    if isinstance(event, And | Or):
        parts = [_clause(part, meanings) for part in event.events]
        simple = [part for part in parts if part and not re.search(r"\b(and|or)\b", part)]
        return (" and " if isinstance(event, And) else " or ").join(simple) if simple == parts else None
    return None
