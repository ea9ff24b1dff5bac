"""Marks a whole class."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from symbayes.api import ProblemFile
from symbayes.deadline import within
from symbayes.errors import SymbayesError
from symbayes.files import StrPath, write_whole
from symbayes.marking import marker_for, opened
from symbayes.model.report import ClassMarks, Mark, Marking
from symbayes.read.submissions import Submission, Submissions, read_submissions
from symbayes.render import Options, print_document, print_pdf
from symbayes.render.marks import compose_marks, marks_csv, marks_json, marks_xlsx, mistake_counts
from symbayes.render.options import require_one_of
from symbayes.render.report import feedback, without_answers

FORMATS = ("csv", "xlsx", "json", "text", "markdown", "latex", "html", "pdf")
SECONDS_FOR_A_SCRIPT = 10.0
_BATCH = 25
_BY_SUFFIX = {".txt": "text", ".md": "markdown", ".tex": "latex", **{f".{format}": format for format in FORMATS}}

Progress = Callable[[int, int], object]


class Marks:
    """What `grade` returns. `rows` has a mark for each script, in the order that they were given."""

    def __init__(self, marks: ClassMarks, notes: tuple[str, ...] = ()) -> None:
        self._marks = marks
        self.rows, self.notes = marks.marks, notes

    @property
    def mistakes(self) -> dict[str, int]:
        """How many scripts first go wrong by each mistake, commonest first."""
        return mistake_counts(self._marks)

    @property
    def to_look_at(self) -> list[Mark]:
        return [mark for mark in self.rows if mark.needs_a_look]

    def to_dict(self) -> dict[str, Any]:
        return marks_json(self._marks)

    def summary(self) -> str:
        return print_document(compose_marks(self._marks, with_rows=False))

    def render(self, format: str = "text") -> str | bytes:
        require_one_of("format", format, FORMATS)
        if format in ("csv", "xlsx"):
            return marks_csv(self._marks) if format == "csv" else marks_xlsx(self._marks)
        if format == "json":
            return json.dumps(self.to_dict(), ensure_ascii=False, indent=1) + "\n"
        document = compose_marks(self._marks, with_rows=True)
        if format == "pdf":
            return print_pdf(document)
        return print_document(document, format, Options(standalone=format == "html"))

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Write the whole file or leave it as it was. The format goes by the suffix, and is otherwise CSV."""
        write_whole(path, self.render(format or _BY_SUFFIX.get(Path(path).suffix.lower(), "csv")))

    def __str__(self) -> str:
        return self.summary()


def grade(
    problem: str | ProblemFile,
    submissions: StrPath | Mapping[str, str] | Iterable[tuple[str, str]],
    *,
    strict: bool = False,
    data: StrPath | None = None,
    hints_only: bool = False,
    allow_truncation: bool = False,
    column: str | None = None,
    ignored: Sequence[StrPath] = (),
    executor: Executor | None = None,
    progress: Progress | None = None,
    seconds: float = SECONDS_FOR_A_SCRIPT,
) -> Marks:
    """Mark a folder, a CSV or xlsx file, or pairs of a student and their work.

    `column` names the column of work, and `ignored` are files in the folder that are not scripts. `executor` replaces
    the pool of processes. `progress` is called with the scripts done and their total. A script that fails, or takes
    more than `seconds` of processor time, is marked unread.
    """
    job = _Job(opened(problem, data), strict, allow_truncation, hints_only, seconds)
    marker = marker_for(job.problem, strict, allow_truncation)
    found = _scripts(submissions, column, ignored)
    marks: dict[int, Mark] = {}
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures are of another kind
        executor = executor.get_executor()  # type: ignore[union-attr]
    for done in _marked(job, dict(enumerate(found.scripts)), executor):
        marks |= done
        if progress:
            progress(len(marks), len(found.scripts))
    rows = tuple(marks[index] for index in sorted(marks))
    return Marks(ClassMarks(marker.key.problem, found.student_columns, rows), found.notes)


@dataclass(frozen=True)
class _Job:
    """All that a worker needs. Each solves the problem once, and keeps the result."""

    problem: ProblemFile
    strict: bool
    allow_truncation: bool
    hints_only: bool
    seconds: float

    def __call__(self, batch: dict[int, Submission]) -> dict[int, Mark]:
        return {index: self._mark(script) for index, script in batch.items()}

    def _mark(self, script: Submission) -> Mark:
        if script.trouble:
            return _unmarked(script, script.trouble)
        marker = marker_for(self.problem, self.strict, self.allow_truncation)

        def marked() -> Mark:
            marking = marker.mark(script.work)
            return _row(script, without_answers(marking) if self.hints_only else marking)

        try:
            mark = within(self.seconds, marked, TimeoutError())
        except SymbayesError as error:
            return _unmarked(script, str(error))
        except TimeoutError:
            marker_for.cache_clear()  # it may have been stopped halfway through remembering something
            return _unmarked(script, f"It took more than {self.seconds:g} seconds.")
        except Exception as error:
            return _unmarked(script, f"A fault in symbayes stopped it ({type(error).__name__}).")
        return mark if script.work.strip() else replace(mark, feedback="Nothing was submitted.")


def _scripts(
    submissions: StrPath | Mapping[str, str] | Iterable[tuple[str, str]], column: str | None, ignored: Sequence[StrPath]
) -> Submissions:
    if isinstance(submissions, str | os.PathLike):
        return read_submissions(submissions, column, ignored)
    pairs = submissions.items() if isinstance(submissions, Mapping) else submissions
    return Submissions(tuple(Submission((str(student),), work) for student, work in pairs))


def _row(script: Submission, marking: Marking) -> Mark:
    error = marking.first_error
    first = next((line for line in marking.lines if line.status in ("false", "unread")), None)
    shown = error or first
    return Mark(
        student=script.student,
        verdict=marking.verdict,
        feedback=feedback(marking),
        first_error_line=error.number if error else None,
        mistake=error.mistake if error else None,
        right_answer=marking.right_answer,
        line=shown.text.strip() if shown else "",
        needs_a_look=first is not error,
    )


def _unmarked(script: Submission, why: str) -> Mark:
    return Mark(script.student, "unread", f"The script was not marked. {why[:1].upper()}{why[1:]}")


def _marked(job: _Job, scripts: dict[int, Submission], executor: Executor | None) -> Iterator[dict[int, Mark]]:
    """The marks, a batch at a time. A batch lost with its worker is tried again, script by script."""
    if executor is None and len(scripts) <= 2 * _BATCH:
        yield from (job({index: script}) for index, script in scripts.items())
        return
    lost: dict[int, Submission] = {}
    yield from _attempt(job, scripts, _BATCH, executor, lost)
    while lost:
        # The first of them goes alone, so that each round settles at least one.
        index = min(lost)
        suspect, others, again, lost = {index: lost.pop(index)}, lost, {}, {}  # type: ignore[var-annotated]
        yield from _attempt(job, suspect, 1, executor, again)
        yield {index: _unmarked(script, "Its worker stopped.") for index, script in again.items()}
        yield from _attempt(job, others, 1, executor, lost)


def _attempt(
    job: _Job, scripts: dict[int, Submission], size: int, executor: Executor | None, lost: dict[int, Submission]
) -> Iterator[dict[int, Mark]]:
    """Adds to `lost` the scripts that get no mark."""
    items = list(scripts.items())
    batches = [dict(items[start : start + size]) for start in range(0, len(items), size)]
    if not batches:
        return
    pool = executor or ProcessPoolExecutor(min(len(batches), _cores()))
    try:
        futures = {_submitted(pool, job, batch): batch for batch in batches}
        for future in as_completed(futures):
            if future.cancelled() or future.exception():
                lost.update(futures[future])
            else:
                yield future.result()
    finally:
        if executor is None:
            pool.shutdown(cancel_futures=True)


def _submitted(pool: Executor, job: _Job, batch: dict[int, Submission]) -> Future[dict[int, Mark]]:
    try:
        return pool.submit(job, batch)
    except BrokenExecutor as error:
        failed: Future[dict[int, Mark]] = Future()
        failed.set_exception(error)
        return failed


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
