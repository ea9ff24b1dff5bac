import sys
from pathlib import Path
from typing import Any

import click

import symbayes
from symbayes import files
from symbayes.cli import common


@click.command()
@click.argument("problem", type=common.PATH)
@click.argument("submissions", type=common.PATH)
@common.output
@common.formats("csv", "xlsx", "json", "text", "markdown", "latex", "html", "pdf", default="csv; with no -o, text")
@click.option("--column", metavar="NAME", help="The column that holds the work.")
@common.marking
def grade(
    problem: Path, submissions: Path, output: Path | None, format: str | None, data: Path | None, **options: Any
) -> None:
    """Mark a whole class, and count the mistakes.

    SUBMISSIONS is a folder of scripts, or a CSV or xlsx file with a row for each student.
    """
    from tqdm import tqdm

    to_file = output if output is not None and str(output) != "-" else None
    if to_file:
        files.refuse_to_overwrite(to_file, problem, submissions, data)
    with tqdm(unit=" scripts", delay=0.5, leave=False, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        marks = symbayes.grade(
            common.open_problem(problem, None, data),
            submissions,
            ignored=[path for path in (problem, to_file, data) if path],
            progress=show,
            **options,
        )
    for note in marks.notes:
        print(f"symbayes: {note}", file=sys.stderr)
    if to_file:
        marks.save(to_file, format)
    common.emit(marks.summary() if to_file else marks.render(format or "text"), None)
