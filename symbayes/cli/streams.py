"""Makes the standard streams safe to use, whatever they are attached to."""

import codecs
import io
import os
import sys

_PLAIN_SIGNS = {
    "≈": "~=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "·": "*",
    "×": "*",
    "−": "-",
    "¬": "~",
    "∩": "and",
    "∧": "and",
    "∪": "or",
    "∨": "or",
    "∈": "in",
    "∝": "is proportional to",
    "√": "sqrt",
    "∞": "inf",
    "π": "pi",
    "Σ": "sum",
    "…": "...",
}


def prepare_streams() -> None:
    """A file or a pipe always gets UTF-8. A console gets a plain spelling, or an escape, for what it cannot show."""
    codecs.register_error("plain-signs", _plainly)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (it stays open until the end)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="plain-signs")


def discard_output() -> None:
    """After a write has failed. Python would try what is left again on its way out, and report that."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    return _PLAIN_SIGNS.get(sign) or sign.encode("ascii", "backslashreplace").decode(), error.start + 1
