from pathlib import Path

import click

from symbayes.cli import common


@click.command()
@common.problem
@common.data
@common.output
@common.strict
def read(file: Path | None, text: str | None, data: Path | None, output: Path | None, strict: bool) -> None:
    """Print a problem as notation, to confirm or mend a reading.

    FILE holds the problem; give - for standard input. Doubts about English are printed as comments.
    """
    common.emit(common.open_problem(file, text, data).reading(strict=strict), output, file, data)
