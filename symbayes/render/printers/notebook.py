"""Markdown as Jupyter and pandoc read it: displayed mathematics between $$."""

from symbayes.render.printers.markdown import MarkdownPrinter


class NotebookPrinter(MarkdownPrinter):
    display_fences = ("$$", "$$")


PRINTER = NotebookPrinter
