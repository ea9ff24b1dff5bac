import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from symbayes import files
from symbayes.cli.commands.check import AllowTruncation, HintsOnly, Problem
from symbayes.cli.common import Data, Output, Strict, emit, open_problem


class Format(StrEnum):
    csv = "csv"
    xlsx = "xlsx"
    json = "json"
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"


_FORMAT_HELP = f"{', '.join(Format)}. Default: by the suffix of -o, else csv; with no -o, text."


def grade(
    problem: Problem,
    submissions: Annotated[
        Path, typer.Argument(metavar="SUBMISSIONS", help="A folder of scripts, or a CSV or xlsx with a row for each.")
    ],
    output: Output = None,
    format: Annotated[Format | None, typer.Option("--format", "-f", metavar="FORMAT", help=_FORMAT_HELP)] = None,
    column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the work.")] = None,
    hints_only: HintsOnly = False,
    allow_truncation: AllowTruncation = False,
    strict: Strict = False,
    data: Data = None,
) -> None:
    """Mark a whole class, and count the mistakes."""
    from tqdm import tqdm

    from symbayes import grading

    to_file = output if output is not None and str(output) != "-" else None
    if to_file:
        files.refuse_to_overwrite(to_file, problem, submissions, data)
    with tqdm(unit=" scripts", delay=0.5, leave=False, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        marks = grading.grade(
            open_problem(problem, None, data),
            submissions,
            strict=strict,
            hints_only=hints_only,
            allow_truncation=allow_truncation,
            column=column,
            ignored=[path for path in (problem, to_file, data) if path],
            progress=show,
        )
    for note in marks.notes:
        print(f"symbayes: {note}", file=sys.stderr)
    if to_file:
        marks.save(to_file, format)
    emit(marks.summary() if to_file else marks.render(format or "text"), None)
