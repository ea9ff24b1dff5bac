from pathlib import Path

import click

import symbayes
from symbayes.cli import common, looks

_FORMATS = ("text", "markdown", "latex", "html", "pdf", "json")


@click.command()
@click.argument("problem", type=common.PATH)
@click.argument("work", type=common.PATH)
@common.output
@common.formats(*_FORMATS)
@common.standalone
@common.marking
@looks.digits
def check(
    problem: Path,
    work: Path,
    output: Path | None,
    format: str | None,
    standalone: bool,
    data: Path | None,
    digits: int,
    hints_only: bool,
    allow_truncation: bool,
    strict: bool,
) -> int:
    """Mark one student's work, line by line.

    PROBLEM and WORK are text files. Give - for standard input.
    """
    if str(problem) == str(work) == "-":
        raise symbayes.SymbayesError("file", "Only one of the problem and the work can come from standard input.")
    report = symbayes.check(
        common.open_problem(problem, None, data),
        common.input_text(work),
        strict=strict,
        hints_only=hints_only,
        allow_truncation=allow_truncation,
    )
    format = format or common.default_format(output, standalone, _FORMATS)
    content: str | bytes
    if format == "json":
        content = common.as_json(report.to_dict())
    elif format == "pdf":
        content = report.pdf(digits=digits)
    else:
        content = report.render(format, standalone=standalone or format == "html", digits=digits)
    common.emit(content, output, problem, work, data)
    return 0 if report.verdict == "correct" else 1
