"""Exact, machine-checked, textbook-quality solutions to probability problems. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from symbayes.errors import SymbayesError

if TYPE_CHECKING:
    from symbayes.api import ProblemFile, load, reading, rejection, solve, verify
    from symbayes.marking import Report, check
    from symbayes.solution import Solution

__version__ = "0.1.0"
__all__ = ["ProblemFile", "Report", "Solution", "SymbayesError", "check", "load", "reading", "rejection", "solve", "verify"]

# Imported on first use, so that `symbayes --help` does not wait for SymPy.
_HOMES = {"Report": "marking", "Solution": "solution", "check": "marking"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'symbayes' has no attribute {name!r}")
        return getattr(import_module(f"symbayes.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
