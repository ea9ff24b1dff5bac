"""A derivation as JSON: plain keys for people and programs, beside the structure that the kernel re-checks."""

from typing import Any

from symbayes.model.codec import MalformedError, decode, encode
from symbayes.model.facts import Relation
from symbayes.model.problem import Problem
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Answer, Derivation

SCHEMA = 1
_STRUCTURE = {"asked": "question", "status": "status", "steps": "steps", "assumed": "assumed", "notes": "notes"}
_OUTCOMES = ("exact", "bounds", "bounds_attained", "roots", "choice", "scores", "cases")


def to_json(derivation: Derivation) -> dict[str, Any]:
    problem = derivation.problem
    answers = [
        _summary(answer, problem) | {key: encode(getattr(answer, field)) for key, field in _STRUCTURE.items()}
        for answer in derivation.answers
    ]
    return {"schema": SCHEMA, "reading": str(problem), "answers": answers, "problem": encode(problem)}


def from_json(saved: object) -> Derivation:
    """The structure of a saved solution. MalformedError if it has none."""
    if not isinstance(saved, dict) or type(saved.get("schema")) is not int or saved["schema"] != SCHEMA:
        raise MalformedError(f"it is not a solution with schema {SCHEMA}")
    if not isinstance(saved.get("answers"), list) or not all(isinstance(one, dict) for one in saved["answers"]):
        raise MalformedError("it has no list of answers")
    parts = ({field: one.get(key) for key, field in _STRUCTURE.items()} for one in saved["answers"])
    answers = tuple(decode({"kind": Answer.kind, **part}, Answer) for part in parts)
    return Derivation(decode(saved.get("problem"), Problem), answers)


def first_mismatch(saved: dict[str, Any], derivation: Derivation) -> str | None:
    """The first plain key that does not say what the structure says."""
    if saved.get("reading") != str(derivation.problem):
        return "reading"
    for written, answer in zip(saved["answers"], derivation.answers, strict=True):
        summary = _summary(answer, derivation.problem)
        for key in (*summary, *_OUTCOMES):
            if written.get(key) != summary.get(key):
                return key
    return None


def _summary(answer: Answer, problem: Problem) -> dict[str, Any]:
    return {
        "question": answer.question.subject.notation(problem.style),
        "status": answer.status,
        **(answer.claim.outcome() if answer.claim else {}),
        "conditions": list(map(condition_string, answer.conditions)),
        "assumptions": [assumption.sentence(problem.style) for assumption in (*problem.assumptions, *answer.assumed)],
    }


def condition_string(condition: Relation) -> str:
    """A condition on symbols as SymPy would read it."""
    if not (condition.left.is_closed and condition.right.is_closed):
        return str(condition)
    left, right = exact_string(condition.left.value()), exact_string(condition.right.value())
    function = {"=": "Eq", "!=": "Ne"}.get(condition.comparison)
    return f"{function}({left}, {right})" if function else f"{left} {condition.comparison} {right}"
