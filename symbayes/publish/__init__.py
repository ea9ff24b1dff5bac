"""Documents made of many problems: lecture notes with their solutions filled in, and sheets of variants."""

from symbayes.publish.notes import build
from symbayes.publish.sheets import sheet

__all__ = ["build", "sheet"]
