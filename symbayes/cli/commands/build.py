import sys
from pathlib import Path
from typing import Annotated

import typer

import symbayes
from symbayes.cli import looks
from symbayes.cli.common import Strict


def build(
    notes: Annotated[Path, typer.Argument(help="A .tex file with symbayes environments, or a .md file with fences.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The filled document. LaTeX may be built to a .pdf.")],
    solutions: Annotated[bool, typer.Option(help="Whether the solutions are printed, or only the problems.")] = True,
    strict: Strict = False,
    dollars: Annotated[bool, typer.Option("--dollars", help="In Markdown, write $$ in place of math fences.")] = False,
    detail: looks.Detail = "normal",
    digits: looks.Digits = 4,
    complement: looks.Complement = None,
    conjunction: looks.Conjunction = None,
    probability: looks.Probability = None,
    numbers: looks.Numbers = None,
) -> None:
    """Fill the problem blocks of a document with their solutions."""
    built = symbayes.build(
        notes,
        output,
        solutions=solutions,
        strict=strict,
        dollars=dollars,
        detail=detail,
        digits=digits,
        complement=complement,
        conjunction=conjunction,
        probability=probability,
        numbers=numbers,
    )
    for warning in built.warnings:
        print(f"symbayes: {warning}", file=sys.stderr)
    print(f"Wrote {output}. Problems filled in: {built.problems}.", file=sys.stderr)
    raise typer.Exit(0 if built.solved else 1)
