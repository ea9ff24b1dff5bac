import json
from pathlib import Path
from typing import Annotated

import typer

import symbayes
from symbayes.cli.common import input_text

_ADVICE = "Save one with: symbayes solve PROBLEM -o solution.json"


def verify(file: Annotated[Path, typer.Argument(help="A solution saved as JSON; - for standard input.")]) -> None:
    """Re-check a saved derivation with the kernel alone."""
    try:
        saved = json.loads(input_text(file))
    except (ValueError, RecursionError) as error:
        raise symbayes.SymbayesError(
            "syntax", f"{file} is not JSON. {_ADVICE}", getattr(error, "lineno", None)
        ) from error
    if not isinstance(saved, dict) or "answers" not in saved:
        raise symbayes.SymbayesError("invalid", f"{file} is not a solution. {_ADVICE}")
    if reason := symbayes.rejection(saved):
        print(f"Rejected: {reason}.")
        raise typer.Exit(1)
    print("Verified: every step follows from the reading and the stated assumptions.")
    for answer in saved["answers"]:
        print(f"  {answer['question']}: {answer.get('exact') or ', '.join(answer.get('choice', [answer['status']]))}")
