"""What `solve` returns."""

from typing import Any

from sympy import Expr

from symbayes.model.saving import to_json
from symbayes.model.steps import Derivation


class Solution:
    """Checked answers to the questions of one problem. `exact` and `status` are those of the last."""

    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation

    @property
    def exact(self) -> Expr | None:
        """The answer as a SymPy value, or None if it is not one value."""
        claim = self._derivation.answers[-1].claim
        return claim.exact if claim else None

    @property
    def status(self) -> str:
        return self._derivation.answers[-1].status

    @property
    def solved(self) -> bool:
        """Whether every question is solved."""
        return all(answer.status == "solved" for answer in self._derivation.answers)

    @property
    def reading(self) -> str:
        """The problem as notation."""
        return str(self._derivation.problem)

    def to_dict(self) -> dict[str, Any]:
        return to_json(self._derivation)

    def text(self, digits: int = 4) -> str:
        return self._render("text", digits=digits)

    def latex(self, standalone: bool = False, digits: int = 4) -> str:
        return self._render("latex", standalone=standalone, digits=digits)

    def markdown(self, digits: int = 4) -> str:
        return self._render("markdown", digits=digits)

    def __str__(self) -> str:
        return self.text()

    def _render(self, format: str, **options: Any) -> str:
        from symbayes.render import render
        from symbayes.render.options import Options

        return render(self._derivation, format, Options(**options))
