"""Word problems about urns, dice, coins, cards and repeated trials."""

import re

from symbayes.errors import Span, SymbayesError
from symbayes.model.problem import Problem
from symbayes.read.english.wordlists import table
from symbayes.read.genres import OutOfScopeError
from symbayes.read.passage import Passage

_CHANCE = re.compile(r"\d\s*(?:%|per ?cent)|\d?\.\d+|\d/\d")
_WHOLE = re.compile(
    r"(?<![\d.,/])\b(\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b(?![./]\d|%)", re.I
)
_SEVERAL = re.compile(r"\b(exactly|same|at (least|most)|none|both)\b", re.I)
_LINES = "Write as in: Bag holds 3 red, 4 blue; X = 2 draws from Bag without replacement; Find P(X1 is red)."


def read_prose(passage: Passage) -> tuple[Problem, ...] | None:
    if any(fact.family == "experiments" for fact in passage.notation.facts):
        cause = "the experiment is in notation, but this is not."
        raise SymbayesError.at("syntax", passage.source, passage.prose[0], cause, _LINES)
    if passage.notation.facts or passage.notation.questions:
        return None
    is_surely, arrangement = _mention("topics", passage), _mention("arrangements", passage)
    if not (is_surely or arrangement or _may_count_things(passage)):
        return None
    from symbayes.read.experiments import read_experiment

    try:
        readings, refusal = read_experiment(passage), None
    except SymbayesError as error:
        readings, refusal = None, error
    if readings is None and arrangement:
        cause = "this asks about an arrangement, and puzzles of seating or ordering are out of scope."
        advice = "If it can be put as draws from a collection, write it in notation: X = 5 draws from Group ..."
        # With chances stated, a queue or a seat may be only the setting of a problem that another reader knows.
        kind = SymbayesError if _CHANCE.search(passage.source) else OutOfScopeError
        raise kind.at("unread", passage.source, Span(*arrangement.span()), cause, advice)
    if refusal and (is_surely or refusal.kind != "unread"):
        raise refusal
    return readings


def _may_count_things(passage: Passage) -> bool:
    """Things to draw have no chance stated, and trials have one, unless there are several bags or outcomes."""
    prose = " ".join(span.text(passage.source) for span in passage.prose)
    few_chances = len(_CHANCE.findall(prose)) < 2 or _mention("containers", passage) or _SEVERAL.search(prose)
    return bool(few_chances) and bool(_WHOLE.search(prose) or re.search(r"\b(letters?|first)\b", prose))


def _mention(name: str, passage: Passage) -> re.Match[str] | None:
    pattern = re.compile(rf"\b({'|'.join(table('experiments')[name].split())})\b", re.IGNORECASE)
    return next(filter(None, (pattern.search(passage.source, span.start, span.end) for span in passage.prose)), None)
