import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import symbayes
from symbayes.cli import looks
from symbayes.cli.common import Data, Strict


def sheet(
    template: Annotated[Path, typer.Argument(help="A problem with ranges such as {{0.01..0.20 step 0.01}}.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .pdf, .tex, .html, .md or .txt; .xml for Moodle.")],
    count: Annotated[int, typer.Option(metavar="N", help="How many variants.")] = 10,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same variants.")] = 0,
    key: Annotated[Path | None, typer.Option(help="The answer key. Default: the output's name with -key.")] = None,
    title: Annotated[str | None, typer.Option(help="Default: from the template's name.")] = None,
    allow_coincidences: Annotated[
        bool,
        typer.Option("--allow-coincidences", help="Keep variants in which a known mistake gives the right number."),
    ] = False,
    strict: Strict = False,
    data: Data = None,
    method: looks.Method = None,
    figures: looks.Figures = None,
    detail: looks.Detail = "normal",
    digits: looks.Digits = 4,
) -> None:
    """Make variants of a problem: a sheet with its answer key, or a Moodle question bank."""
    from tqdm import tqdm

    made = symbayes.sheet(
        template,
        output,
        count,
        seed,
        key=key,
        title=title,
        allow_coincidences=allow_coincidences,
        strict=strict,
        data=data,
        method=method,
        figures=figures or (),
        detail=detail,
        digits=digits,
        progress=partial(tqdm, total=count, unit=" variants", delay=1, leave=False, disable=None),
    )
    written = f"{output}, and the key to {made.key}" if made.key else output
    print(f"Wrote {count} variant{'s' * (count > 1)} to {written}.", file=sys.stderr)
    if made.rejected:
        print(f"Passed over: {made.rejected}.", file=sys.stderr)
