"""Says how to install an optional feature."""

import sys

from symbayes.errors import SymbayesError


def missing_extra(extra: str, purpose: str) -> SymbayesError:
    """The command names the packages and this very Python, so it works however symbayes was installed."""
    from importlib.metadata import requires

    marked = (line.partition(";") for line in requires("symbayes") or ())
    packages = " ".join(f'"{package.strip()}"' for package, _, marker in marked if f'"{extra}"' in marker)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return SymbayesError("file", f"{purpose} needs the extra {extra}. Run:\n    {python} -m pip install {packages}")
