import json
from enum import StrEnum
from typing import Annotated

import typer

from symbayes.cli.common import Data, Output, ProblemPath, Strict, Text, TrustReading, emit, open_problem


class Format(StrEnum):
    text = "text"
    latex = "latex"
    markdown = "markdown"
    json = "json"


_BY_SUFFIX = {".tex": Format.latex, ".md": Format.markdown, ".json": Format.json}


def solve(
    file: ProblemPath = None,
    text: Text = None,
    ask: Annotated[str, typer.Option(metavar="QUESTION", help='One more question, such as "Find P(A | B)."')] = "",
    data: Data = None,
    format: Annotated[
        Format | None, typer.Option("--format", "-f", help="Default: by the suffix of -o, else text.")
    ] = None,
    standalone: Annotated[bool, typer.Option("--standalone", help="Write a whole LaTeX document.")] = False,
    digits: Annotated[int, typer.Option(min=1, max=100, help="Digits of a decimal that is not exact.")] = 4,
    output: Output = None,
    strict: Strict = False,
    trust_reading: TrustReading = False,
) -> None:
    """Answer every question in a problem, with the derivation."""
    solution = open_problem(file, text, data).ask(ask, strict=strict, trust_reading=trust_reading)
    default = Format.latex if standalone else Format.text
    match format or _BY_SUFFIX.get(output.suffix.lower() if output else "", default):
        case Format.json:
            content = json.dumps(solution.to_dict(), ensure_ascii=False, indent=1)
        case Format.latex:
            content = solution.latex(standalone=standalone, digits=digits)
        case Format.markdown:
            content = solution.markdown(digits=digits)
        case Format.text:
            content = solution.text(digits=digits)
    emit(content, output, file, data)
    raise typer.Exit(0 if solution.solved else 1)
