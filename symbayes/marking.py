"""Marks a student's work against a problem."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from symbayes.api import ProblemFile
from symbayes.deadline import within_time_limit
from symbayes.errors import SymbayesError
from symbayes.files import StrPath
from symbayes.mark import Marker
from symbayes.model.report import Marking
from symbayes.render import Options, print_document, print_pdf
from symbayes.render.report import compose_report, feedback, report_json, without_answers

if TYPE_CHECKING:
    from symbayes.render.document import Document


class Report:
    """What `check` returns."""

    def __init__(self, marking: Marking) -> None:
        self._marking = marking

    @property
    def verdict(self) -> str:
        """correct, incorrect, incomplete or unread."""
        return self._marking.verdict

    @property
    def first_error_line(self) -> int | None:
        error = self._marking.first_error
        return error.number if error else None

    @property
    def mistake(self) -> str | None:
        error = self._marking.first_error
        return error.mistake if error else None

    @property
    def feedback(self) -> str:
        """A few sentences that a teacher can send as they are."""
        return feedback(self._marking)

    def to_dict(self) -> dict[str, Any]:
        return report_json(self._marking)

    def text(self, **options: Any) -> str:
        return self.render("text", **options)

    def markdown(self, **options: Any) -> str:
        return self.render("markdown", **options)

    def latex(self, standalone: bool = False, **options: Any) -> str:
        return self.render("latex", standalone=standalone, **options)

    def html(self, standalone: bool = True, **options: Any) -> str:
        return self.render("html", standalone=standalone, **options)

    def pdf(self, **options: Any) -> bytes:
        """Needs the extra `pdf`, but no TeX."""
        return print_pdf(self.document(**options), Options(**options))

    def render(self, format: str = "text", **options: Any) -> str:
        return print_document(self.document(**options), format, Options(**options))

    def document(self, **options: Any) -> Document:
        """The report as blocks, to join with others before printing. Not a stable interface."""
        return compose_report(self._marking, Options(**options))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Report: {self.verdict}>"

    def _repr_markdown_(self) -> str:
        return self.render("notebook")


def check(
    problem: str | ProblemFile,
    work: str,
    *,
    strict: bool = False,
    data: StrPath | None = None,
    hints_only: bool = False,
    allow_truncation: bool = False,
) -> Report:
    """Mark one student's work, line by line.

    `problem` is its text, or what `load` returns. `hints_only` withholds the true values and the answer.
    `allow_truncation` accepts 2/3 = 0.66.
    """
    marker = marker_for(opened(problem, data), strict, allow_truncation)
    try:
        marking = within_time_limit(len(work), lambda: marker.mark(work))
    except SymbayesError as error:
        if error.kind == "limit":
            marker_for.cache_clear()  # it may have been stopped halfway through remembering something
        raise
    return Report(without_answers(marking) if hints_only else marking)


def opened(problem: str | ProblemFile, data: StrPath | None) -> ProblemFile:
    return ProblemFile.from_text(problem, data) if isinstance(problem, str) else problem


@lru_cache(maxsize=16)
def marker_for(problem: ProblemFile, strict: bool, allow_truncation: bool) -> Marker:
    """A reading with doubts is refused here, so no work is ever marked against one."""
    derivation = problem.solve(strict=strict).derivation
    if unread := [answer.question for answer in derivation.answers if answer.status == "unread"]:
        raise SymbayesError("unread", f"No work can be marked, as this question was not understood: {unread[0]}")
    return Marker(derivation, strict, allow_truncation)
