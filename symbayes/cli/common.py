"""Arguments, input and output that several commands share."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

import symbayes
from symbayes import files, limits

ProblemPath = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="The problem, in notation or English; - for standard input.")
]
Text = Annotated[str | None, typer.Option("--text", "-t", help="The problem itself, in place of a file.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, not to standard output.")]
Strict = Annotated[bool, typer.Option("--strict", help="Assume nothing that the problem does not state.")]
Data = Annotated[
    Path | None, typer.Option("--data", metavar="TABLE", help="A CSV or xlsx table that the problem is about.")
]
TrustReading = Annotated[
    bool, typer.Option("--trust-reading", help="Answer English whose reading is only plausible, and say so.")
]


def input_text(path: Path) -> str:
    if str(path) == "-":
        return files.decode(sys.stdin.buffer.read(limits.FILE_BYTES), "The standard input")
    return files.read_text(path)


def open_problem(path: Path | None, text: str | None, data: Path | None) -> symbayes.ProblemFile:
    if path is not None and text is None:
        return symbayes.ProblemFile.from_text(input_text(path), data) if str(path) == "-" else symbayes.load(path, data)
    if path is None and text is not None:
        return symbayes.ProblemFile.from_text(text, data)
    raise symbayes.SymbayesError("file", 'Give one problem: a file, - for standard input, or --text "...".')


def emit(content: str | bytes, output: Path | None, *inputs: Path | None) -> None:
    """Write a result to the output file, which may not be one of the inputs, or else to standard output."""
    if isinstance(content, str) and not content.endswith("\n"):
        content += "\n"
    if output is not None and str(output) != "-":
        files.refuse_to_overwrite(output, *inputs)
        files.write_whole(output, content)
    elif isinstance(content, str):
        sys.stdout.write(content)
    else:
        sys.stdout.buffer.write(content)
