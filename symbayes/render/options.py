"""What a user may choose about how a solution looks."""

from dataclasses import dataclass
from typing import Literal, get_args

from symbayes.errors import SymbayesError

Detail = Literal["brief", "normal", "full"]
MOST_DIGITS = 50


@dataclass(frozen=True)
class Options:
    digits: int = 4
    """Decimal places after ≈; for a value under 0.01, significant digits."""
    standalone: bool = False
    """A whole LaTeX document, and not a fragment to paste into one."""
    detail: Detail = "normal"

    def __post_init__(self) -> None:
        if type(self.digits) is not int or not 1 <= self.digits <= MOST_DIGITS:
            raise SymbayesError("invalid", f"digits is {self.digits!r}. Give a whole number from 1 to {MOST_DIGITS}.")
        require_one_of("detail", self.detail, get_args(Detail))


def require_one_of(option: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise SymbayesError("invalid", f"There is no {option} called {value!r}. Choose from {', '.join(allowed)}.")
