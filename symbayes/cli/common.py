"""Arguments, input and output that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

import symbayes
from symbayes import files, limits

Decorator = Callable[[Any], Any]
PATH = click.Path(path_type=Path, readable=False)  # symbayes.files says why a file cannot be read
_FORMAT_OF_SUFFIX = {"tex": "latex", "md": "markdown", "htm": "html", "txt": "text"}
_NEVER_TEXT = {"pdf", "svg", "png", "jpg", "jpeg", "doc", "docx", "odt", "rtf", "xls", "xlsx", "ods", "ppt", "pptx"}


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def formats(*names: str, default: str = "text") -> Decorator:
    advice = f"{', '.join(names)}. Default: by the suffix of -o, else {default}."
    return click.option("--format", "-f", type=click.Choice(names), metavar="FORMAT", help=advice)


problem = together(
    click.argument("file", type=PATH, required=False),
    click.option("--text", "-t", help="The problem itself, in place of a file."),
)
output = click.option("--output", "-o", type=PATH, help="Write to this file, not to standard output.")
standalone = click.option("--standalone", is_flag=True, help="Write a whole LaTeX document, not a fragment.")
strict = click.option("--strict", is_flag=True, help="Assume nothing that the problem does not state.")
data = click.option("--data", type=PATH, metavar="TABLE", help="A CSV or xlsx table that the problem is about.")
trust_reading = click.option(
    "--trust-reading", is_flag=True, help="Answer English whose reading is only plausible, and say so."
)
marking = together(
    click.option("--hints-only", is_flag=True, help="Withhold the true values and the answer."),
    click.option("--allow-truncation", is_flag=True, help="Accept cut-off digits, as in 2/3 = 0.66."),
    strict,
    data,
)


def default_format(output: Path | None, standalone: bool, allowed: tuple[str, ...]) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    named = _FORMAT_OF_SUFFIX.get(suffix, suffix)
    if named in _NEVER_TEXT and named not in allowed:
        raise symbayes.SymbayesError("file", f"A .{suffix} file cannot be written. The formats: {', '.join(allowed)}.")
    return named if named in allowed else "latex" if standalone else "text"


def as_json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, indent=1)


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
    elif sys.stdout.isatty():
        raise symbayes.SymbayesError("file", "This format cannot be shown in a terminal. Add -o and a file's name.")
    else:
        sys.stdout.buffer.write(content)
