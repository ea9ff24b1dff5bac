import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import symbayes
from symbayes.cli import looks
from symbayes.cli.common import Data, Output, ProblemPath, Strict, Text, TrustReading, emit, open_problem


class Format(StrEnum):
    text = "text"
    latex = "latex"
    markdown = "markdown"
    html = "html"
    pdf = "pdf"
    beamer = "beamer"
    svg = "svg"
    tikz = "tikz"
    json = "json"


_BY_SUFFIX = {
    **{f".{format}": format for format in Format},
    ".tex": Format.latex,
    ".md": Format.markdown,
    ".htm": Format.html,
    ".txt": Format.text,
}
_FORMAT_HELP = f"{', '.join(Format)}. Default: by the suffix of -o, else text."


def solve(
    file: ProblemPath = None,
    text: Text = None,
    ask: Annotated[str, typer.Option(metavar="QUESTION", help='One more question, such as "Find P(A | B)."')] = "",
    data: Data = None,
    output: Output = None,
    format: Annotated[Format | None, typer.Option("--format", "-f", metavar="FORMAT", help=_FORMAT_HELP)] = None,
    standalone: Annotated[bool, typer.Option("--standalone", help="Write a whole LaTeX or Beamer document.")] = False,
    strict: Strict = False,
    trust_reading: TrustReading = False,
    method: looks.Method = None,
    figures: looks.Figures = None,
    detail: looks.Detail = "normal",
    digits: looks.Digits = 4,
    complement: looks.Complement = None,
    conjunction: looks.Conjunction = None,
    probability: looks.Probability = None,
    numbers: looks.Numbers = None,
) -> None:
    """Answer every question in a problem, with the derivation."""
    format = format or _default_format(output, standalone)
    if format == Format.pdf and output is None and sys.stdout.isatty():
        raise symbayes.SymbayesError("file", "A PDF cannot be shown in a terminal. Add -o solution.pdf.")
    solution = open_problem(file, text, data).ask(ask, strict=strict, trust_reading=trust_reading)
    content = _printed(
        solution.by(method) if method else solution,
        format,
        standalone=standalone or format == Format.html,
        figures=figures or (),
        detail=detail,
        digits=digits,
        complement=complement,
        conjunction=conjunction,
        probability=probability,
        numbers=numbers,
    )
    emit(content, output, file, data)
    raise typer.Exit(0 if solution.solved else 1)


def _default_format(output: Path | None, standalone: bool) -> Format:
    return _BY_SUFFIX.get(output.suffix.lower() if output else "", Format.latex if standalone else Format.text)


def _printed(solution: "symbayes.Solution", format: Format, **options: Any) -> str | bytes:
    if format == Format.json:
        return json.dumps(solution.to_dict(), ensure_ascii=False, indent=1)
    return solution.pdf(**options) if format == Format.pdf else solution.render(format.value, **options)
