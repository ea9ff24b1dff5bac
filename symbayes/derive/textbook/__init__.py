"""The derivation that a teacher would write: the fewest steps, each one a named law."""

from symbayes.derive.textbook.prover import Prover

__all__ = ["Prover"]
