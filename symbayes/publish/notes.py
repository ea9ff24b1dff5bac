"""Fills the problem blocks of a document, and leaves every other byte as it was."""

import codecs
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from symbayes import files
from symbayes.api import ProblemFile, load
from symbayes.errors import SymbayesError
from symbayes.publish.blocks import LINE_END, ProblemBlock, latex_blocks, markdown_blocks
from symbayes.publish.page import Page, preamble_of
from symbayes.publish.settings import Settings
from symbayes.publish.statement import stated, stated_and_solved
from symbayes.render import Options, print_document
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
_TEX_SECONDS = 300


@dataclass(frozen=True)
class Built:
    """What `build` returns."""

    problems: int
    solved: bool
    """Whether every question is solved."""
    warnings: tuple[str, ...]


def build(
    notes: files.StrPath,
    output: files.StrPath,
    *,
    solutions: bool = True,
    strict: bool = False,
    dollars: bool = False,
    **options: Any,
) -> Built:
    """Write the notes with each `symbayes` block replaced by its problem and solution.

    `dollars` puts Markdown's displayed mathematics between $$. `options` are those of Solution.render, as defaults for
    every block. A LaTeX document may be built to a .pdf, if pdflatex is installed.
    """
    notes, output = Path(notes), Path(output)
    is_latex = _is_latex(notes, output)
    files.refuse_to_overwrite(output, notes)
    text, encoding = _exact_text(notes)
    Options(**options)
    defaults = Settings(solution=solutions, strict=strict, looks=options)
    blocks = list(latex_blocks(text) if is_latex else markdown_blocks(text))
    page = Page(text if is_latex else "")
    parts, position, unsolved = [], 0, []
    for block in blocks:
        format = page.format(block.in_frame) if is_latex else "notebook" if dollars else "markdown"
        try:
            settings = replace(defaults, looks={"width": page.width(block.in_frame), **options}).updated(block.settings)
            solution = _solved(block.problem, settings, notes.parent, output)
            printed = _printed(solution, settings, format)
        except SymbayesError as error:
            raise SymbayesError(error.kind, error.message, error.line or block.line) from error
        statuses = dict.fromkeys(answer.status for answer in solution.derivation.answers if answer.status != "solved")
        unsolved += [f"line {block.line}: a question here is not solved: it is {status}." for status in statuses]
        parts += [text[position : block.start], _in_place(printed, block, text, is_latex)]
        position = block.end
    filled = "".join([*parts, text[position:]])
    content = _encoded(filled, encoding, is_latex)
    files.write_whole(output, _typeset(content, notes) if output.suffix.lower() == ".pdf" else content)
    missing = _missing_packages(text, parts[1::2]) if page.document_class else []
    empty = [] if blocks else [f"{notes} has no symbayes block, so nothing was filled in."]
    return Built(len(blocks), not unsolved, (*unsolved, *missing, *empty))


def _is_latex(notes: Path, output: Path) -> bool:
    suffix, wanted = notes.suffix.lower(), output.suffix.lower()
    if suffix not in (*_LATEX, *_MARKDOWN):
        raise SymbayesError("file", f"{notes} is neither LaTeX nor Markdown. Give a .tex or a .md file.")
    if wanted in ((*_MARKDOWN, ".html") if suffix in _LATEX else (*_LATEX, ".html", ".pdf")):
        advice = f"End the output's name with {suffix}, and convert that with a program such as pandoc."
        raise SymbayesError("file", f"A {suffix} document cannot be built to {wanted}. {advice}")
    return suffix in _LATEX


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


def _printed(solution: Solution, settings: Settings, format: str) -> str:
    if not settings.solution:
        document = stated(solution, **settings.looks) if settings.statement else None
    elif settings.statement:
        document = stated_and_solved(solution, settings.figures, format == "beamer", **settings.looks)
    else:
        document = solution.document(figures=settings.figures, **settings.looks)
    return print_document(document, format, Options(**settings.looks)) if document else ""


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


def _typeset(content: bytes, notes: Path) -> bytes:
    """Run pdflatex twice, for the cross-references, from the folder of the notes, for what they include."""
    if shutil.which("pdflatex") is None:
        raise SymbayesError("file", "Building to a PDF needs pdflatex. Install TeX, or build to a .tex file.")
    with TemporaryDirectory() as folder:
        source = Path(folder, "notes.tex")
        source.write_bytes(content)
        flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", f"-output-directory={folder}"]
        for _ in range(2):
            try:
                run = subprocess.run(
                    ["pdflatex", *flags, source.as_posix()], cwd=notes.parent, capture_output=True, timeout=_TEX_SECONDS
                )
            except subprocess.TimeoutExpired as error:
                raise SymbayesError("limit", f"pdflatex did not finish in {_TEX_SECONDS} seconds.") from error
            if run.returncode or not source.with_suffix(".pdf").exists():
                cause = re.search(r"^!.*", run.stdout.decode(errors="replace"), re.MULTILINE)
                advice = r"The preamble needs \usepackage{amsmath,tikz}. Build to a .tex file to see the whole log."
                raise SymbayesError("file", f"pdflatex failed: {cause[0] if cause else 'it made no page.'}\n{advice}")
        return source.with_suffix(".pdf").read_bytes()
