import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import symbayes
from symbayes.cli import looks
from symbayes.cli.common import Data, Output, Strict, emit, input_text, open_problem

Problem = Annotated[Path, typer.Argument(metavar="PROBLEM", help="The problem, in notation or English.")]
HintsOnly = Annotated[bool, typer.Option("--hints-only", help="Withhold the true values and the answer.")]
AllowTruncation = Annotated[bool, typer.Option("--allow-truncation", help="Accept cut-off digits, as in 2/3 = 0.66.")]


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"
    json = "json"


_BY_SUFFIX = {".md": Format.markdown, ".tex": Format.latex, ".html": Format.html, ".json": Format.json}
_FORMAT_HELP = f"{', '.join(Format)}. Default: by the suffix of -o, else text."


def check(
    problem: Problem,
    work: Annotated[Path, typer.Argument(metavar="WORK", help="The student's work; - for standard input.")],
    output: Output = None,
    format: Annotated[Format | None, typer.Option("--format", "-f", metavar="FORMAT", help=_FORMAT_HELP)] = None,
    standalone: Annotated[bool, typer.Option("--standalone", help="Write a whole LaTeX document.")] = False,
    hints_only: HintsOnly = False,
    allow_truncation: AllowTruncation = False,
    strict: Strict = False,
    data: Data = None,
    digits: looks.Digits = 4,
) -> None:
    """Mark one student's work, line by line."""
    from symbayes import marking

    if str(problem) == str(work) == "-":
        raise symbayes.SymbayesError("file", "Only one of the problem and the work can come from standard input.")
    report = marking.check(
        open_problem(problem, None, data),
        input_text(work),
        strict=strict,
        hints_only=hints_only,
        allow_truncation=allow_truncation,
    )
    default = Format.latex if standalone else Format.text
    format = format or _BY_SUFFIX.get(output.suffix.lower() if output else "", default)
    if format == Format.json:
        content = json.dumps(report.to_dict(), ensure_ascii=False, indent=1)
    else:
        content = report.render(format.value, standalone=standalone or format == Format.html, digits=digits)
    emit(content, output, problem, work, data)
    raise typer.Exit(0 if report.verdict == "correct" else 1)
