"""Joins the stages: reads a problem, solves each reading of it, has the kernel check the result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from symbayes.deadline import Result, within_time_limit
from symbayes.derive.engine import derive
from symbayes.errors import Span, SymbayesError
from symbayes.files import StrPath, read_text
from symbayes.kernel import RejectedError, check_derivation
from symbayes.model.codec import MalformedError
from symbayes.model.problem import Problem
from symbayes.model.saving import first_mismatch, from_json
from symbayes.model.steps import Derivation
from symbayes.read.problem import NO_BACKGROUND, read_problem
from symbayes.read.typos import lookalike_names
from symbayes.solution import Solution


def solve(text: str, strict: bool = False, data: StrPath | None = None, *, trust_reading: bool = False) -> Solution:
    """Answer every question of a problem, given in notation or in English.

    `strict` forbids assumptions. `data` is the path of a CSV or xlsx table. `trust_reading` answers English whose
    reading is only plausible.
    """
    return ProblemFile.from_text(text, data).solve(strict=strict, trust_reading=trust_reading)


def reading(text: str, strict: bool = False, data: StrPath | None = None) -> str:
    """The problem as notation, with any doubts as comments."""
    return ProblemFile.from_text(text, data).reading(strict=strict)


def load(path: StrPath, data: StrPath | None = None) -> "ProblemFile":
    """Open a problem file, or a Bayesian network in BIF."""
    text = read_text(path)
    if Path(path).suffix.lower() == ".bif":
        from symbayes.read.bif import read_bif

        return ProblemFile("", read_bif(text))
    return ProblemFile.from_text(text, data)


@dataclass(frozen=True)
class ProblemFile:
    """What `load` returns."""

    _text: str
    _background: Problem

    @classmethod
    def from_text(cls, text: str, data: StrPath | None = None) -> "ProblemFile":
        return cls(text, _table(data))

    def solve(self, *, strict: bool = False, trust_reading: bool = False) -> Solution:
        """Answer the file's own questions."""
        return self.ask("", strict=strict, trust_reading=trust_reading)

    def ask(self, question: str, *, strict: bool = False, trust_reading: bool = False) -> Solution:
        """Answer the file's own questions, and then this one."""
        text = "\n".join(filter(None, (self._text, question)))
        return Solution(checked_derivation(text, strict, self._background, trust_reading))

    def reading(self, *, strict: bool = False) -> str:
        """The problem as notation, with any doubts as comments."""
        return self.sourced(strict=strict).notation

    def sourced(self, *, strict: bool = False) -> "Sourced":
        """The reading, with the words that each statement came from. Not a stable interface."""
        readings = read_problem(self._text, strict, self._background)
        problem = _in_time(self._background, self._text, partial(_answerable_first, readings, strict))[0]
        statements = (*problem.meanings, *problem.all_facts, *problem.questions)
        lines = [(statement.notation(problem.style), statement.span) for statement in statements]
        return Sourced(problem.source, str(problem), lines, problem.doubts)


class Sourced(NamedTuple):
    text: str
    notation: str
    statements: list[tuple[str, Span | None]]
    doubts: tuple[str, ...]


def verify(saved: object) -> bool:
    """Whether the kernel accepts every step of a solution saved by `to_dict`, and the answers are those it proves."""
    return rejection(saved) is None


def rejection(saved: object) -> str | None:
    """Why `verify` is false, or None if it is true."""
    try:
        derivation = from_json(saved)
        assert isinstance(saved, dict)
        key = _in_time(derivation.problem, saved.get("reading"), partial(_checked_mismatch, saved, derivation))
    except (MalformedError, RejectedError, SymbayesError) as error:
        return str(error)
    except (ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError):
        return "a part of it has no meaning"
    return key and f'"{key}" is not what the derivation shows'


def _checked_mismatch(saved: dict[str, Any], derivation: Derivation) -> str | None:
    check_derivation(derivation)
    return first_mismatch(saved, derivation)


def _in_time(problem: Problem, text: object, work: Callable[[], Result]) -> Result:
    """The work on a table or a network file is sized beforehand. Any other has a time limit."""
    if any(fact.kind in ("network", "column") for fact in reversed(problem.facts)):
        return work()
    return within_time_limit(len(text) if isinstance(text, str) else 0, work)


def checked_derivation(
    text: str, strict: bool = False, background: Problem = NO_BACKGROUND, trust_reading: bool = False
) -> Derivation:
    return _in_time(background, text, partial(_checked_derivation, text, strict, background, trust_reading))


def _checked_derivation(text: str, strict: bool, background: Problem, trust_reading: bool) -> Derivation:
    """The derivation for the best reading. A close rival reading with other answers is a doubt about it."""
    best, *rivals = read_problem(text, strict, background)
    if not best.questions:
        last_line = best.source.rstrip().count("\n") + 1
        raise SymbayesError("syntax", "the problem asks nothing.\nAdd a question, such as: Find P(A | B).", last_line)
    best, *rivals = _answerable_first((best, *rivals), strict)
    _refuse_doubts(best, trust_reading)
    try:
        derivation = _with_spelling_hints(derive(best, strict))
    except SymbayesError as error:
        if not best.from_english or error.kind != "inconsistent":
            raise
        message = f"{error.message}\nThe fault may be in how the words were read:\n{_indented(best)}"
        raise SymbayesError(error.kind, message, error.line) from error
    if rival := next((rival for rival in rivals if _outcomes(rival, strict) not in (None, _summary(derivation))), None):
        doubt = "the words can also be read as: " + "; ".join(str(replace(rival, doubts=())).splitlines())
        derivation = replace(derivation, problem=replace(best, doubts=(*best.doubts, doubt)))
        _refuse_doubts(derivation.problem, trust_reading)
    try:
        check_derivation(derivation)
    except RejectedError as error:
        message = f"The kernel rejected the derivation, so no answer is given. This is a fault in symbayes: {error}"
        raise SymbayesError("limit", message) from error
    return derivation


def _with_spelling_hints(derivation: Derivation) -> Derivation:
    """A misspelt name is a new event, which leaves the question open."""
    *earlier, last = derivation.answers
    if all(answer.status == "solved" for answer in derivation.answers):
        return derivation
    hints = lookalike_names(derivation.problem)
    return replace(derivation, answers=(*earlier, replace(last, notes=(*last.notes, *hints))))


def _refuse_doubts(problem: Problem, trust_reading: bool) -> None:
    if problem.doubts and not trust_reading:
        advice = "If it is right, add --trust-reading. If not, save it with `symbayes read`, mend it and solve that."
        raise SymbayesError("unread", f"This reading is plausible, but not certain:\n{_indented(problem)}\n{advice}")


def _indented(problem: Problem) -> str:
    return "\n".join(f"    {line}" for line in str(problem).splitlines())


def _answerable_first(readings: tuple[Problem, ...], strict: bool) -> tuple[Problem, ...]:
    best, *rivals = readings
    if not rivals or best.doubts or _is_answerable(best, strict):
        return readings
    return tuple(rival for rival in rivals if _is_answerable(rival, strict)) or readings


def _is_answerable(problem: Problem, strict: bool) -> bool:
    """Of two readings without a doubt, one that contradicts itself or leaves the question open has missed a link."""
    try:
        return all(answer.status == "solved" for answer in derive(problem, strict).answers)
    except SymbayesError:
        return False


def _outcomes(problem: Problem, strict: bool) -> list[object] | None:
    try:
        return _summary(derive(problem, strict))
    except SymbayesError:
        return None  # a reading that contradicts itself is no rival


def _summary(derivation: Derivation) -> list[object]:
    return [(answer.status, answer.claim and answer.claim.outcome()) for answer in derivation.answers]


def _table(path: StrPath | None) -> Problem:
    if path is None:
        return NO_BACKGROUND
    from symbayes.read.tables import read_table

    return read_table(path)
