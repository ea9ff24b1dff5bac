"""What a worker process does for each route. A job takes text and switches, and so can name no file."""

from importlib.resources import files
from itertools import pairwise
from tomllib import loads
from typing import Any

import symbayes
from symbayes.api import Sourced
from symbayes.render import Options, print_document, print_pdf
from symbayes.render.document import Document, Figure

_FIGURES_TRIED_UNASKED = ("tree", "bars", "network")


def solve(problem: str, strict: bool = False, trust_reading: bool = False) -> dict[str, Any]:
    return symbayes.solve(problem, strict, trust_reading=trust_reading).to_dict()


def check(problem: str, work: str, strict: bool = False, hints_only: bool = False) -> dict[str, Any]:
    return symbayes.check(problem, work, strict=strict, hints_only=hints_only).to_dict()


def show_solution(problem: str, strict: bool = False, figure: str = "auto") -> dict[str, Any]:
    """The reading is shown even if it cannot be solved, since that is when it needs mending."""
    opened = symbayes.ProblemFile.from_text(problem)
    shown = {"reading": _linked(opened.sourced(strict=strict))}
    try:
        solution = opened.solve(strict=strict)
    except symbayes.SymbayesError as error:
        return shown | {"error": described(error)}
    document = _illustrated(solution, figure)
    printed = {format: print_document(document, format, Options()) for format in ("html", "latex")}
    return shown | printed | {"solved": solution.solved}


def show_pdf(problem: str, strict: bool = False, figure: str = "auto") -> bytes:
    return print_pdf(_illustrated(symbayes.solve(problem, strict), figure))


def show_marks(problem: str, work: str, strict: bool = False, hints_only: bool = True) -> dict[str, Any]:
    report = symbayes.check(problem, work, strict=strict, hints_only=hints_only)
    return {"verdict": report.verdict, "html": report.html(standalone=False)}


def described(error: symbayes.SymbayesError) -> dict[str, Any]:
    return {"kind": error.kind, "line": error.line, "message": str(error)}


def examples() -> list[dict[str, str]]:
    listed: list[dict[str, str]] = loads(files(__package__).joinpath("examples.toml").read_text("utf-8"))["example"]
    return listed


def _illustrated(solution: symbayes.Solution, figure: str) -> Document:
    """Made once for all formats, since a figure's values take longer to derive than the answer."""
    for kind in _FIGURES_TRIED_UNASKED if figure == "auto" else ():
        document = solution.document(figures=[kind])
        if any(isinstance(block, Figure) for block in document.blocks):
            return document
    return solution.document(figures=[] if figure in ("auto", "none") else [figure])


def _linked(reading: Sourced) -> dict[str, Any]:
    """The text in pieces, each with the numbers of the statements that were read from it."""
    spans = {number: span for number, (_, span) in enumerate(reading.statements) if span}
    cuts = sorted({0, len(reading.text), *(end for span in spans.values() for end in (span.start, span.end))})
    owners: dict[int, list[int]] = {cut: [] for cut in cuts}
    position = {cut: index for index, cut in enumerate(cuts)}
    for number, span in spans.items():
        for cut in cuts[position[span.start] : position[span.end]]:
            owners[cut].append(number)
    return {
        "pieces": [{"text": reading.text[start:end], "statements": owners[start]} for start, end in pairwise(cuts)],
        "statements": [notation for notation, _ in reading.statements],
        "notation": reading.notation,
        "doubts": reading.doubts,
    }
