from pathlib import Path
from typing import Any

import click

import symbayes
from symbayes.cli import common, looks

_FORMATS = ("text", "latex", "markdown", "html", "pdf", "beamer", "svg", "tikz", "json")


@click.command()
@common.problem
@click.option("--ask", default="", metavar="QUESTION", help='One more question, such as "Find P(A | B)."')
@common.data
@common.output
@common.formats(*_FORMATS)
@common.standalone
@common.strict
@common.trust_reading
@looks.extras
@looks.depth
@looks.notation
def solve(
    file: Path | None,
    text: str | None,
    ask: str,
    data: Path | None,
    output: Path | None,
    format: str | None,
    standalone: bool,
    strict: bool,
    trust_reading: bool,
    method: str | None,
    **look: Any,
) -> int:
    """Solve a problem and show the working.

    FILE holds the problem, in notation or English, or a Bayesian network in BIF. Give - for standard input.
    """
    format = format or common.default_format(output, standalone, _FORMATS)
    solution = common.open_problem(file, text, data).ask(ask, strict=strict, trust_reading=trust_reading)
    solution = solution.by(method) if method else solution
    common.emit(_printed(solution, format, standalone=standalone or format == "html", **look), output, file, data)
    return 0 if solution.solved else 1


def _printed(solution: "symbayes.Solution", format: str, **options: Any) -> str | bytes:
    if format == "json":
        return common.as_json(solution.to_dict())
    return solution.pdf(**options) if format == "pdf" else solution.render(format, **options)
