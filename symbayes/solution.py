"""What `solve` returns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sympy import Expr

from symbayes.model.saving import to_json
from symbayes.model.spelling import exact_string
from symbayes.model.steps import Derivation

if TYPE_CHECKING:
    from symbayes.render.document import Block, Document
    from symbayes.render.options import Options


class Solution:
    """Checked answers to the questions of one problem. `exact` and `status` are those of the last."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        """The checked model, for the package's own tools. It is not a stable interface, as `to_dict` is."""

    @property
    def exact(self) -> Expr | None:
        """The answer as a SymPy value, or None if it is not one value."""
        claim = self.derivation.answers[-1].claim
        return claim.exact if claim else None

    @property
    def status(self) -> str:
        return self.derivation.answers[-1].status

    @property
    def solved(self) -> bool:
        """Whether every question is solved."""
        return all(answer.status == "solved" for answer in self.derivation.answers)

    @property
    def reading(self) -> str:
        """The problem as notation."""
        return str(self.derivation.problem)

    def to_dict(self) -> dict[str, Any]:
        return to_json(self.derivation)

    def by(self, method: str) -> Solution:
        """The same answers by another route, also checked: "odds", or "table" for the Bayes table."""
        from symbayes.derive.views.methods import METHODS, by_method
        from symbayes.render.options import require_one_of

        require_one_of("method", method, tuple(METHODS))
        return Solution(by_method(self.derivation, method))

    def text(self, digits: int = 4, **options: Any) -> str:
        return self.render("text", digits=digits, **options)

    def latex(self, standalone: bool = False, digits: int = 4, **options: Any) -> str:
        return self.render("latex", standalone=standalone, digits=digits, **options)

    def markdown(self, digits: int = 4, **options: Any) -> str:
        return self.render("markdown", digits=digits, **options)

    def html(self, standalone: bool = True, digits: int = 4, **options: Any) -> str:
        """A page that needs no script or network, or else a fragment for one."""
        return self.render("html", standalone=standalone, digits=digits, **options)

    def pdf(self, *, figures: Iterable[str] = (), **options: Any) -> bytes:
        """Needs the extra `pdf`, but no TeX."""
        from symbayes.render.pdf import compile_typst

        return compile_typst(self.render("typst", figures=figures, **{**options, "standalone": True}))

    def render(self, format: str = "text", *, figures: Iterable[str] = (), **options: Any) -> str:
        """The solution in any format but PDF. docs/output.md lists the formats, figures and options."""
        from symbayes.render import Options, print_document

        return print_document(self.document(figures=figures, **options), format, Options(**options))

    def document(self, *, figures: Iterable[str] = (), restate: bool = True, **options: Any) -> Document:
        """The solution as blocks, to join with others before printing. Not a stable interface."""
        from symbayes.render import Options, compose

        chosen, kinds = Options(**options), [figures] if isinstance(figures, str) else list(dict.fromkeys(figures))
        return compose(self.derivation, chosen, self._figures(kinds, chosen) if kinds else (), restate)

    def _figures(self, kinds: list[str], options: Options) -> list[list[Block]]:
        from symbayes.derive.views.charts import CHARTS, charts_for
        from symbayes.render.document import Paragraph
        from symbayes.render.figures import figure_of
        from symbayes.render.options import require_one_of

        for kind in kinds:
            require_one_of("figure", kind, tuple(CHARTS))
        style = self.derivation.problem.style
        return [
            [Paragraph(one, "Note") if isinstance(one, str) else figure_of(one, style, options) for one in charts]
            for charts in charts_for(self.derivation, kinds)
        ]

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Solution: {self.status}>" if self.exact is None else f"<Solution: {exact_string(self.exact)[:80]}>"

    def _repr_markdown_(self) -> str:
        """What Jupyter shows."""
        return self.render("notebook")

    def _repr_latex_(self) -> str:
        """What a notebook's export to PDF uses."""
        return self.latex()
