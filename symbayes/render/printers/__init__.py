"""A printer for each format. They know the blocks of a document and the boxes of a formula, and nothing else."""

from importlib import import_module

from symbayes.render.document import Document
from symbayes.render.options import Options, require_one_of
from symbayes.render.printers.base import Printer

FORMATS = ("text", "latex", "markdown", "html", "beamer", "typst", "notebook", "svg", "tikz")


def print_document(document: Document, format: str = "text", options: Options | None = None) -> str:
    require_one_of("format", format, FORMATS)
    printer: type[Printer] = import_module(f"{__name__}.{format}").PRINTER
    return printer(document, options or Options()).whole()
