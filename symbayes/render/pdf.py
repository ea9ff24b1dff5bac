"""PDF through the optional typst package."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from symbayes.errors import SymbayesError
from symbayes.extras import missing_extra
from symbayes.render.document import Document
from symbayes.render.options import Options
from symbayes.render.printers import print_document

_LAST_LETTER_OF_BUNDLED_FONTS = 0x4FF
_SYMBOLS = range(0x2000, 0x2300)


def print_pdf(document: Document, options: Options | None = None) -> bytes:
    return compile_typst(print_document(document, "typst", replace(options or Options(), standalone=True)))


def compile_typst(source: str, folder: Path | None = None) -> bytes:
    """A PDF/A file. A character that no installed font has appears as its code point, and is not lost.

    `folder` is a temporary one that holds the pictures which the source names.
    """
    try:
        import typst
    except ImportError as error:
        raise missing_extra("pdf", "PDF output") from error
    with TemporaryDirectory() as empty:
        file = Path(folder or empty, "solution.typ")
        file.write_text(source, "utf-8")
        try:
            # PDF/A forbids a missing glyph, which otherwise passes in silence.
            return typst.compile(file, pdf_standards=["a-2b"])
        except typst.TypstError:
            file.write_text(_with_stand_ins(source), "utf-8")
        try:
            return typst.compile(file)
        except typst.TypstError as error:
            raise SymbayesError("file", f"The PDF could not be made: {error}") from error


def _with_stand_ins(source: str) -> str:
    from symbayes.render.printers.tex import code_points  # a solution in plain text needs no TeX printer

    return "".join(
        character
        if ord(character) <= _LAST_LETTER_OF_BUNDLED_FONTS or ord(character) in _SYMBOLS
        else code_points(character)
        for character in source
    )
