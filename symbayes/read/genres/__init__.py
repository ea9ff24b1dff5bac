"""Readers of English for particular families of problems, tried before the general reader.

A module here defines `read_prose(passage)`. It returns None if the passage is not of its kind, and otherwise behaves
as symbayes.read.english.read_prose does. It is imported for every word problem, so it has to decide that cheaply.
"""

from symbayes.errors import SymbayesError


class OutOfScopeError(SymbayesError):
    """A refusal that no later reader may overrule."""
