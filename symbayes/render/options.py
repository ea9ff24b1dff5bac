"""What a user may choose about how a solution looks. docs/output.md describes each."""

from dataclasses import dataclass
from typing import Literal

from symbayes.errors import SymbayesError

MOST_DIGITS = 100
CHOICES = {
    "detail": ("brief", "normal", "full"),
    "complement": ("not", "prime", "c", "bar", "tilde", "neg"),
    "conjunction": ("and", "comma", "cap", "wedge"),
    "probability": ("P", "Pr"),
    "numbers": ("fractions", "decimals"),
}


@dataclass(frozen=True)
class Options:
    """A notation that is None stays as the author wrote it."""

    digits: int = 4
    """Decimal places after ≈; for a value under 0.01, significant digits."""
    standalone: bool = False
    """A whole document, and not a fragment to paste into one."""
    detail: Literal["brief", "normal", "full"] = "normal"
    complement: str | None = None
    conjunction: str | None = None
    probability: str | None = None
    numbers: str | None = None
    width: float | None = None
    """Of a line of LaTeX, in ems, for a page narrower or wider than article's."""

    def __post_init__(self) -> None:
        if type(self.digits) is not int or not 1 <= self.digits <= MOST_DIGITS:
            raise SymbayesError("invalid", f"digits is {self.digits!r}. Give a whole number from 1 to {MOST_DIGITS}.")
        if self.width is not None and not (isinstance(self.width, int | float) and 15 <= self.width <= 200):
            raise SymbayesError("invalid", f"width is {self.width!r}. Give the width of a line in ems, from 15 to 200.")
        for option, allowed in CHOICES.items():
            if getattr(self, option) is not None or option == "detail":
                require_one_of(option, getattr(self, option), allowed)


def require_one_of(option: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise SymbayesError("invalid", f"{value!r} is not a choice of {option}. Choose from {', '.join(allowed)}.")
