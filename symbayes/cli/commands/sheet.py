import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

import symbayes
from symbayes.cli import common, looks


@click.command()
@click.argument("template", type=common.PATH)
@click.option(
    "--output", "-o", type=common.PATH, required=True, help="A .pdf, .tex, .html, .md or .txt; .xml for Moodle."
)
@click.option("--count", type=int, metavar="N", help="How many variants. Default 10, or all if there are fewer.")
@click.option("--seed", type=int, default=0, metavar="S", help="The same seed gives the same variants.")
@click.option("--key", type=common.PATH, help="The answer key. Default: the output's name with -key.")
@click.option("--title", help="Default: from the template's name.")
@click.option(
    "--allow-coincidences", is_flag=True, help="Keep variants in which a known mistake gives the right number."
)
@common.strict
@common.data
@looks.extras
@looks.depth
def sheet(template: Path, output: Path, count: int | None, seed: int, **options: Any) -> None:
    """Make variants of a problem, with a key or for Moodle.

    In TEMPLATE, each number that is to vary is a range: {{0.1..0.4 step 0.05}}.
    """
    from tqdm import tqdm

    progress = partial(tqdm, total=count, unit=" variants", delay=1, leave=False, disable=None)
    made = symbayes.sheet(template, output, count, seed, progress=progress, **options)
    written = f"{output}, and the key to {made.key}" if made.key else output
    print(f"Wrote {len(made.problems)} variant{'s' * (len(made.problems) > 1)} to {written}.", file=sys.stderr)
    if made.rejected:
        print(f"Passed over: {made.rejected}.", file=sys.stderr)
    for warning in made.warnings:
        print(f"symbayes: {warning}", file=sys.stderr)
