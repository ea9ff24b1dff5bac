"""Fills the problem blocks of a document, and leaves every other byte as it was."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from symbayes import files
from symbayes.api import ProblemFile, load
from symbayes.errors import SymbayesError
from symbayes.publish import programs
from symbayes.publish.blocks import LINE_END, ProblemBlock, latex_blocks, markdown_blocks
from symbayes.publish.page import Page, preamble_of
from symbayes.publish.settings import Settings
from symbayes.publish.statement import stated, stated_and_solved
from symbayes.render import Options, print_document
from symbayes.render.document import Document
from symbayes.render.printers.beamer import BeamerPrinter
from symbayes.solution import Solution

_LATEX, _MARKDOWN = (".tex", ".ltx"), (".md", ".markdown", ".qmd", ".rmd")
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_PACKAGES = {
    "amsmath": (r"\begin{align*}", r"amsmath|mathtools|\{(?:beamer|amsart|amsbook)\}"),
    "tikz": (r"\begin{tikzpicture}", "tikz|pgfplots"),
}
_THROUGH_PANDOC = {".pdf": "typst", ".html": "html"}
_MOST_ERRORS = 10


@dataclass(frozen=True)
class Built:
    """What `build` returns."""

    problems: int
    solved: bool
    """Whether every question is solved."""
    warnings: tuple[str, ...]


class _Filled(NamedTuple):
    printed: str
    solved: bool
    warnings: list[str]


def build(
    notes: files.StrPath,
    output: files.StrPath,
    *,
    solutions: bool = True,
    strict: bool = False,
    trust_reading: bool = False,
    dollars: bool = False,
    **options: Any,
) -> Built:
    """Write the notes with each `symbayes` block replaced by its problem and solution.

    `dollars` puts Markdown's displayed mathematics between $$. `options` are those of Solution.render, as defaults for
    every block. LaTeX may be built to a .pdf if pdflatex is installed, and Markdown to a .pdf or .html if pandoc is.
    """
    notes, output = Path(notes), Path(output)
    format = _format(notes, output, dollars)
    is_latex = format == "latex"
    files.refuse_to_overwrite(output, notes)
    text, encoding = _exact_text(notes)
    Options(**options)
    defaults = Settings(solution=solutions, strict=strict, trust_reading=trust_reading, looks=options)
    blocks = list(latex_blocks(text) if is_latex else markdown_blocks(text))
    page = Page(text if is_latex else "")
    filled = _each(blocks, lambda block: _filled(block, page, format, defaults, notes.parent, output))
    parts, position = [], 0
    for block, one in zip(blocks, filled, strict=True):
        parts += [text[position : block.start], _in_place(one.printed, block, text, is_latex)]
        position = block.end
    files.write_whole(output, _finished("".join([*parts, text[position:]]), encoding, format, notes, output))
    warnings = [f"line {block.line}: {w}" for block, one in zip(blocks, filled, strict=True) for w in one.warnings]
    warnings += _missing_packages(text, parts[1::2]) if page.document_class else []
    warnings += [] if blocks else [f"{notes} has no symbayes block, so nothing was filled in."]
    return Built(len(blocks), all(one.solved for one in filled), tuple(warnings))


def _format(notes: Path, output: Path, dollars: bool) -> str:
    """The one that the blocks are printed in."""
    suffix, wanted = notes.suffix.lower(), output.suffix.lower()
    if suffix not in (*_LATEX, *_MARKDOWN):
        raise SymbayesError("file", f"{notes} is neither LaTeX nor Markdown. Give a .tex or a .md file.")
    if wanted in ((*_MARKDOWN, ".html", ".docx") if suffix in _LATEX else (*_LATEX, ".docx")):
        advice = f"End the output's name with {suffix} or .pdf."
        raise SymbayesError("file", f"A {suffix} document cannot be built to {wanted}. {advice}")
    return "latex" if suffix in _LATEX else _THROUGH_PANDOC.get(wanted, "notebook" if dollars else "markdown")


def _each(blocks: Sequence[ProblemBlock], fill: Callable[[ProblemBlock], _Filled]) -> list[_Filled]:
    """The error tells of every block that fails, so that an author can mend them all at once."""
    filled, errors = [], []
    for block in blocks:
        try:
            filled.append(fill(block))
        except SymbayesError as error:
            errors.append(SymbayesError(error.kind, error.message, error.line or block.line))
            if len(errors) == _MOST_ERRORS or error.kind == "limit":
                break
    if errors:
        first, *others = errors
        raise SymbayesError(first.kind, "\n\n".join([first.message, *map(str, others)]), first.line)
    return filled


def _filled(block: ProblemBlock, page: Page, format: str, defaults: Settings, folder: Path, output: Path) -> _Filled:
    settings = replace(defaults, looks={"width": page.width(block.in_frame), **defaults.looks}).updated(block.settings)
    solution, options = _solved(block.problem, settings, folder, output), Options(**settings.looks)
    format = page.format(block.in_frame) if format == "latex" else format
    document = _document(solution, settings, format == "beamer")
    printed = print_document(document, format, options) if document else ""
    statuses = dict.fromkeys(answer.status for answer in solution.derivation.answers if answer.status != "solved")
    warnings = [f"a question here is not solved: it is {status}." for status in statuses]
    if document and block.in_frame and not block.may_break and not BeamerPrinter(document, options).fits_a_frame():
        warnings.append("this is too tall for its frame. Put the block outside the frame, and it makes its own.")
    raw = format in _THROUGH_PANDOC.values() and printed
    return _Filled(programs.passed_through(printed, format) if raw else printed, not statuses, warnings)


def _finished(text: str, encoding: str, format: str, notes: Path, output: Path) -> bytes:
    if format in _THROUGH_PANDOC.values():
        return (programs.markdown_to_html if format == "html" else programs.markdown_to_pdf)(text, notes)
    content = _encoded(text, encoding, format == "latex")
    return programs.latex_to_pdf(content, notes) if output.suffix.lower() == ".pdf" else content


def _exact_text(path: Path) -> tuple[str, str]:
    """The text with any byte order mark, and the encoding that turns it back into the same bytes."""
    content = files.read_bytes(path)
    files.decode(content, str(path))
    marked = (encoding for mark, encoding in _MARKED_ENCODINGS.items() if content.startswith(mark))
    encoding = next(marked, None) or files.encoding_of(content)
    return content.decode(encoding), encoding


def _encoded(text: str, encoding: str, is_latex: bool) -> bytes:
    try:
        return text.encode(encoding, "strict" if is_latex else "xmlcharrefreplace")
    except UnicodeEncodeError as error:
        cause = f"A solution needs the character {text[error.start]}, which the document's encoding lacks."
        raise SymbayesError("file", f"{cause} Save the document as UTF-8.") from error


def _solved(problem: str, settings: Settings, folder: Path, output: Path) -> Solution:
    data, network = (folder / name if name else None for name in (settings.data, settings.network))
    files.refuse_to_overwrite(output, data, network)
    try:
        source = load(network, data) if network else ProblemFile.from_text("", data)
    except SymbayesError as error:
        raise SymbayesError(error.kind, f"in {network or data}: {error}") from error
    if not problem.strip():
        raise SymbayesError("syntax", "this block is empty. Write a problem in it, or remove it.")
    solution = source.ask(problem, strict=settings.strict, trust_reading=settings.trust_reading)
    return solution.by(settings.method) if settings.method else solution


def _document(solution: Solution, settings: Settings, slides: bool) -> Document | None:
    if not settings.solution:
        return stated(solution, **settings.looks) if settings.statement else None
    if settings.statement:
        return stated_and_solved(solution, settings.figures, slides, **settings.looks)
    return solution.document(figures=settings.figures, **settings.looks)


def _in_place(printed: str, block: ProblemBlock, text: str, is_latex: bool) -> str:
    """With the document's line ends and margin. A fence may touch the lines around it, but a paragraph may not."""
    lines = printed.rstrip("\n").split("\n")
    if not is_latex:
        *_, before, own = ["", *LINE_END.split(text[max(0, block.start - 1000) : block.start])]
        _, after, *_ = [*LINE_END.split(text[block.end : block.end + 1000]), ""]
        lines = (
            [""] * bool(before.strip(" >\t\ufeff") and not own.strip(" >\t")) + lines + [""] * bool(after.strip(" >\t"))
        )
    line_end = LINE_END.search(text, block.start) or LINE_END.search(text)
    return f"{line_end[0] if line_end else chr(10)}{block.margin}".join(lines)


def _missing_packages(text: str, filled: Sequence[str]) -> list[str]:
    return [
        rf"the solutions need \usepackage{{{package}}} in the preamble."
        for package, (use, loaded) in _PACKAGES.items()
        if not re.search(loaded, preamble_of(text)) and any(use in part for part in filled)
    ]
