"""The outside programs that turn a filled document into a page: pdflatex for LaTeX, and pandoc for Markdown."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from symbayes.errors import SymbayesError
from symbayes.render.pdf import compile_typst
from symbayes.render.printers.html import page
from symbayes.render.printers.typst import PREAMBLE

_SECONDS = 300
_TYPST_TEMPLATE = """\
#let horizontalrule = line(length: 100%, stroke: 0.4pt)
#let divider() = horizontalrule
$if(title)$#block(below: 1.5em, text(size: 1.8em, weight: "bold")[$title$])$endif$

$body$
"""
_HTML_TEMPLATE = """\
<style>
body { font-family: "Latin Modern Roman", "STIX Two Text", Cambria, Georgia, serif; line-height: 1.5; }
td, th { padding: 0.2em 0.7em; }
img { max-width: 100%; }
</style>
$if(title)$<h1>$title$</h1>$endif$
$body$
"""


def latex_to_pdf(content: bytes, notes: Path) -> bytes:
    """Runs twice, for the cross-references, from the folder of the notes, for what they include."""
    _require("pdflatex", "Building LaTeX to a PDF needs pdflatex. Install TeX, or build to a .tex file.")
    with TemporaryDirectory() as folder:
        source = Path(folder, "notes.tex")
        source.write_bytes(content)
        flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", f"-output-directory={folder}"]
        for _ in range(2):
            run = _run(["pdflatex", *flags, source.as_posix()], notes.parent)
            if run.returncode or not source.with_suffix(".pdf").exists():
                cause = re.search(r"^!.*", run.stdout.decode(errors="replace"), re.MULTILINE)
                advice = r"The preamble needs \usepackage{amsmath,tikz}. Build to a .tex file to see the whole log."
                raise SymbayesError("file", f"pdflatex failed: {cause[0] if cause else 'it made no page.'}\n{advice}")
        return source.with_suffix(".pdf").read_bytes()


def markdown_to_pdf(text: str, notes: Path) -> bytes:
    with TemporaryDirectory() as folder:
        body = _pandoc(text, notes, Path(folder), _TYPST_TEMPLATE, ["--to=typst", "--extract-media=media"])
        return compile_typst(PREAMBLE + body, Path(folder))


def markdown_to_html(text: str, notes: Path) -> bytes:
    with TemporaryDirectory() as folder:
        body = _pandoc(text, notes, Path(folder), _HTML_TEMPLATE, ["--to=html", "--mathml", "--embed-resources"])
    return page(notes.stem, body).encode()


def passed_through(printed: str, format: str) -> str:
    """A block of Markdown that pandoc copies into its output as it is."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", printed)))
    return f"{fence}{{={format}}}\n{printed.rstrip()}\n{fence}"


def _pandoc(text: str, notes: Path, folder: Path, template: str, flags: Sequence[str]) -> str:
    _require("pandoc", "Building Markdown to a PDF or HTML needs pandoc. Install it, or build to a .md file.")
    (folder / "notes.md").write_text(text.removeprefix("\ufeff"), "utf-8", newline="")
    (folder / "page.template").write_text(template, "utf-8")
    common = ["--from=gfm+raw_attribute", "--template=page.template", f"--resource-path={notes.parent.resolve()}"]
    run = _run(["pandoc", *common, *flags, "notes.md"], folder)
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise SymbayesError("file", f"pandoc failed: {cause}\nIt has to be version 3.2 or later.")
    return run.stdout.decode()


def _require(program: str, advice: str) -> None:
    if shutil.which(program) is None:
        raise SymbayesError("file", advice)


def _run(command: Sequence[str], folder: Path) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise SymbayesError("limit", f"{command[0]} did not finish in {_SECONDS} seconds.") from error
