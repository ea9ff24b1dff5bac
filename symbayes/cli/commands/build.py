import sys
from pathlib import Path
from typing import Any

import click

import symbayes
from symbayes.cli import common, looks


@click.command()
@click.argument("notes", type=common.PATH)
@click.option(
    "--output", "-o", type=common.PATH, required=True, help="The filled document, or a .pdf; from Markdown, .html too."
)
@click.option("--solutions/--no-solutions", default=True, help="Print the solutions, or only the problems.")
@common.strict
@common.trust_reading
@click.option("--dollars", is_flag=True, help="In Markdown, write $$ in place of math fences.")
@looks.depth
@looks.notation
def build(notes: Path, output: Path, **options: Any) -> int:
    """Fill the problem blocks of a document with their solutions.

    NOTES is a .tex file with symbayes environments, or a .md file with symbayes fences.
    """
    built = symbayes.build(notes, output, **options)
    for warning in built.warnings:
        print(f"symbayes: {warning}", file=sys.stderr)
    print(f"Wrote {output}. Problems filled in: {built.problems}.", file=sys.stderr)
    return 0 if built.solved else 1
