import json
import unicodedata
from pathlib import Path

import click

import symbayes
from symbayes.cli import common

_ADVICE = "Save one with: symbayes solve PROBLEM -o solution.json"


@click.command()
@click.argument("file", type=common.PATH)
def verify(file: Path) -> int:
    """Have the kernel check a saved solution again.

    FILE is a solution saved as JSON. Give - for standard input.
    """
    try:
        saved = json.loads(unicodedata.normalize("NFC", common.input_text(file)))
    except (ValueError, RecursionError) as error:
        raise symbayes.SymbayesError(
            "syntax", f"{file} is not JSON. {_ADVICE}", getattr(error, "lineno", None)
        ) from error
    if not isinstance(saved, dict) or "answers" not in saved:
        raise symbayes.SymbayesError("invalid", f"{file} is not a solution. {_ADVICE}")
    if reason := symbayes.rejection(saved):
        print(f"Rejected: {reason}.")
        return 1
    print("Verified: every step follows from the reading and the stated assumptions.")
    for answer in saved["answers"]:
        print(f"  {answer['question']}: {answer.get('exact') or ', '.join(answer.get('choice', [answer['status']]))}")
    return 0
