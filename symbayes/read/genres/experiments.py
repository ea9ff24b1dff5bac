"""Word problems about urns, dice, coins, cards and repeated trials."""

import re

from symbayes.errors import Span, SymbayesError
from symbayes.model.problem import Problem
from symbayes.read.english.wordlists import table
from symbayes.read.passage import Passage

_WHOLE_NUMBER = re.compile(
    r"(?<![\d.,/])\b(\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozen)\b(?![./]\d|\s*(%|per))",
    re.IGNORECASE,
)


def read_prose(passage: Passage) -> tuple[Problem, ...] | None:
    if passage.notation.facts or passage.notation.questions:
        return None
    is_surely = _mention("topics", passage) is not None
    if not (is_surely or _WHOLE_NUMBER.search(passage.source) or _mention("arrangements", passage)):
        return None
    from symbayes.read.experiments import read_experiment

    try:
        readings, refusal = read_experiment(passage), None
    except SymbayesError as error:
        readings, refusal = None, error
    if readings is None and (word := _mention("arrangements", passage)):
        cause = "this asks about an arrangement, and puzzles of seating or ordering are out of scope."
        advice = "If it can be put as draws from a collection, write it in notation: X = 5 draws from Group ..."
        raise SymbayesError.at("unread", passage.source, Span(*word.span()), cause, advice)
    if refusal and (is_surely or refusal.kind != "unread"):
        raise refusal
    return readings


def _mention(name: str, passage: Passage) -> re.Match[str] | None:
    return re.search(rf"\b({'|'.join(table('experiments')[name].split())})\b", passage.source, re.IGNORECASE)
