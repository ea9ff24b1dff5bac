"""Shows derivations and reports. It computes no probability.

    Derivation --compose--> Document (document.py) --printers/--> text, LaTeX, Markdown, HTML, PDF

A family of problems adds two files of its own, and edits none:

- wording/FAMILY.toml, a table for each rule: its `title`, and optionally a `sentence` (printed under the title) and a
  `why` (printed only at full detail).
- claims/FAMILY.py, which registers with the functions of hooks.py how its claims are shown and its answers closed,
  and if their own layout is not enough, its facts, questions and certificates. claims/core.py is the example.

What they return is made of the blocks in document.py, so it prints in every format, escaped and fitted to the page.
"""

from symbayes.model.steps import Derivation
from symbayes.render.compose import compose
from symbayes.render.options import Options
from symbayes.render.pdf import print_pdf
from symbayes.render.printers import print_document

__all__ = ["Options", "compose", "print_document", "print_pdf", "render"]


def render(derivation: Derivation, format: str = "text", options: Options | None = None) -> str:
    options = options or Options()
    return print_document(compose(derivation, options), format, options)
