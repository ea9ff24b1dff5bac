"""The laws of probability: says whether each step of a derivation follows. It searches for nothing.

To add a rule, write `@rule("its-name") def check(step, ledger)` in any module of this package, and have it `require`
whatever makes the step true. The ledger has already made sure that the step's premises are established.
"""

from symbayes.kernel.ledger import Ledger, RejectedError, check_derivation, check_steps, require, rule, shaped

__all__ = ["Ledger", "RejectedError", "check_derivation", "check_steps", "require", "rule", "shaped"]
