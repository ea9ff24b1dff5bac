"""Exact, machine-checked, textbook-quality solutions to probability problems. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from symbayes.errors import SymbayesError

if TYPE_CHECKING:
    from symbayes.api import ProblemFile, load, reading, rejection, solve, verify
    from symbayes.grading import Marks, grade
    from symbayes.marking import Report, check
    from symbayes.publish import build, sheet
    from symbayes.solution import Solution

__version__ = "0.1.0"
__all__ = [
    "Marks",
    "ProblemFile",
    "Report",
    "Solution",
    "SymbayesError",
    "build",
    "check",
    "grade",
    "load",
    "reading",
    "rejection",
    "sheet",
    "solve",
    "verify",
]

# Each is imported on first use, so that `symbayes --help` does not wait for SymPy. The rest are in symbayes.api.
_HOMES = {
    "Marks": "grading",
    "grade": "grading",
    "Report": "marking",
    "check": "marking",
    "build": "publish",
    "sheet": "publish",
    "Solution": "solution",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'symbayes' has no attribute {name!r}")
        return getattr(import_module(f"symbayes.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
