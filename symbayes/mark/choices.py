"""Judges the choice that a line makes, in symbols or in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from symbayes.mark.key import Key
from symbayes.model.learning import BestHypothesis, Learn, MapLabel
from symbayes.model.questions import AreIndependent
from symbayes.model.steps import Answer
from symbayes.read.work import conclusions


class Chosen(NamedTuple):
    answer: Answer
    """The true answer to the question that the line is about."""
    name: str
    firm: bool
    """Whether the line is surely making this choice."""
    winners: tuple[str, ...]
    is_right: bool


def choices(text: str, key: Key) -> Iterator[Chosen]:
    asked = [answer for answer in key.answers if winners(answer)]
    if not asked:
        return
    supposing = conclusions.supposing_words(text)
    for answer in asked if not supposing else ():
        yield from (_chosen(answer, name, True) for name in winners(answer) if conclusions.lists(text, name))
    for clause in conclusions.clauses_of(text):
        found = [one for answer in asked for one in _choices_in(clause, answer, key)]
        if len({one.answer for one in found}) > 1:
            found = [one for one in found if one.is_right] or [found[0]._replace(firm=False)]
        yield from (one for one in found if not supposing or (one.is_right and "if" not in supposing))


def closing_choices(text: str, key: Key) -> Iterator[Chosen]:
    """For the last sentence of a script: if it speaks of just one candidate, that may be the student's choice."""
    for answer in key.answers if not conclusions.supposing_words(text) else ():
        names = [name for name in _candidates(answer, key) if conclusions.ends_with(text, name)]
        is_about = _about(answer, conclusions.criteria_in(text), key) is answer
        if len(names) == 1 and winners(answer) and is_about and not _is_prediction(text, answer, key):
            yield _chosen(answer, names[0], False)


def winners(answer: Answer) -> tuple[str, ...]:
    """There are none unless the answer is a choice."""
    chosen = answer.claim.outcome().get("choice") if answer.claim else None
    return tuple(chosen) if isinstance(chosen, list) else ()


def _candidates(answer: Answer, key: Key) -> list[str]:
    scored = [score.name for score in getattr(answer.claim, "scores", ())]
    variables = {atom.variable for atom in key.vocabulary.atoms if atom.name in winners(answer) and atom.variable}
    rivals = scored or [atom.name for atom in key.vocabulary.atoms if atom.variable in variables]
    return list(dict.fromkeys([*rivals, *winners(answer)]))


def _chosen(answer: Answer, name: str, firm: bool) -> Chosen:
    return Chosen(answer, name, firm, winners(answer), name in winners(answer))


def _choices_in(clause: str, answer: Answer, key: Key) -> Iterator[Chosen]:
    if isinstance(answer.question, AreIndependent):
        yield from (_chosen(answer, name, True) for name in conclusions.yes_or_no(clause))
        return
    criteria = conclusions.criteria_in(clause)
    about = _about(answer, criteria, key)
    if about is None or _is_prediction(clause, answer, key):
        return
    if conclusions.finds_a_tie(clause) and len(winners(about)) > 1:
        yield _chosen(about, winners(about)[0], True)
    target = about.question.subject
    for name in _candidates(about, key):
        firm = conclusions.firmness(clause, name, target.criterion if isinstance(target, BestHypothesis) else None)
        if firm is not None:
            yield _chosen(about, name, firm)


def _about(answer: Answer, criteria: list[str], key: Key) -> Answer | None:
    """The answer that a clause is about: a student asked for h_MAP may rightly remark on h_ML."""
    target = answer.question.subject
    if isinstance(target, MapLabel):
        return answer if criteria == ["MAP"] or len(key.answers) == 1 else None
    if not criteria:
        return answer
    if not isinstance(target, BestHypothesis) or len(criteria) > 1:
        return answer if isinstance(target, BestHypothesis) and target.criterion in criteria else None
    if target.criterion == criteria[0]:
        return answer
    other = replace(target, criterion=criteria[0])  # type: ignore[arg-type]
    return None if any(one.question.subject == other for one in key.answers) else key.answer(Learn(other))


def _is_prediction(clause: str, answer: Answer, key: Key) -> bool:
    """ "h1 predicts +" is a fact about one hypothesis, not a choice of label."""
    others = {atom.name for atom in key.vocabulary.atoms} - set(_candidates(answer, key))
    return any(re.fullmatch(r"[hH][0-9]+", word) and word in others for word in re.findall(r"\w+", clause))
