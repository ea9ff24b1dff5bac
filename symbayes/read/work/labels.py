"""What the words on a calculation claim: "answer", "prior odds", "probability of ..."."""

import re

from symbayes.model.continuous import PointEstimate
from symbayes.model.terms import Term
from symbayes.read.work.words import label_key, word_set

_ENDING = r"(?: (?:is|was|of|be|would|will|must|then|therefore|about|approx\w*|roughly|around|only|just|equal|to))*$"
_ANSWER = re.compile(rf"\b(?:answer|ans|final result)(?: is)?{_ENDING}")
_PROBABILITY = re.compile(
    r"^(?:(?:required|desired|final|wanted|asked) )?"
    r"(?:probability|prob|chance|P|result|estimate|\\?\w+ hat|posterior(?: probability)?)"
    rf"(?: (?:required|wanted|we want|asked for))?{_ENDING}"
)
_SOME_PROBABILITY = re.compile(r"\b(?:probability|prob|chance)\b|^pr?\(", re.IGNORECASE)
_NOT_A_VALUE = re.compile(r"\b(?:than|times|by|from|odds|ratio|least|most|above|below|over|under|number|out)\b")
_COMPARED = re.compile(
    r"\b(?:than|above|below|over|under|least|most|from|exceeds?|not|would be|within|threshold(?: of)?"
    r"|question|exercise|problem)(?: (?:the|an?))?$"
)
_RATIO = re.compile(r"(?:(prior|posterior|post) odds|(likelihood ratio|lr|bayes'? factor))(?: (?:is|are))?")


def names_answer(words: str) -> bool:
    return bool(_ANSWER.search(label_key(words)))


def names_estimate(words: str, asked: Term) -> bool:
    """theta_MAP, or "the ML estimate"."""
    criteria = set(re.findall(r"\b(map|ml)e?\b", label_key(words)))
    return isinstance(asked, PointEstimate) and criteria == {asked.criterion.lower()} and len(words.split()) < 8


def may_name_answer(words: str) -> bool:
    """Whether the words name the answer if nothing comes after them."""
    return names_answer(words) or bool(_PROBABILITY.match(label_key(words)))


def names_probability(words: str) -> bool:
    return bool(_SOME_PROBABILITY.search(words)) and not _NOT_A_VALUE.search(" ".join(words.lower().split()[-4:]))


def is_hedged(words: str) -> bool:
    return not word_set("hedges").isdisjoint(words.lower().split()[-1:])


def is_compared(before: str, after: str) -> bool:
    """Whether a number between these words is only something to compare with, or to refer to."""
    return bool(_COMPARED.search(before.lower()) or re.match(r"times\b|fold\b|x\b|marks?\b", after.lower()))


def ratio_named(words: str) -> str | None:
    """Which of the odds form's three ratios the words name: "prior", "likelihood" or "posterior"."""
    found = _RATIO.fullmatch(label_key(words))
    return found and ("likelihood" if found[2] else "prior" if found[1] == "prior" else "posterior")
