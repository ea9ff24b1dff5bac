"""The word lists of words.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_FACTOR = re.compile(r"(?:[fgτφ]|\\tau|\\phi)_?\{?[0-9]\}?\( *[a-z]+(?:, *[a-z]+)* *\)")


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(files("symbayes.read.work").joinpath("words.toml").read_text("utf-8"))


@cache
def word_set(key: str) -> frozenset[str]:
    return frozenset(table()[key].split())


def is_factor(word: str) -> bool:
    """g2(c), a table in variable elimination."""
    return bool(_FACTOR.match(word))


def is_quoting(word: str) -> bool:
    """Whether the word starts a formula with an index in it: argmax_h, \\sum_i. A plain "sum" or "max" is English."""
    if is_factor(word):
        return True
    return word not in ("sum", "max", "min") and re.split(r"[_(\[]", word.lstrip("\\"))[0] in word_set("quoting")


def label_key(words: str) -> str:
    """One spelling for "So the prior odds" and "prior odds"."""
    parts = words.replace("_", " ").replace("{", "").replace("}", "").split()
    while len(parts) > 1 and parts[0].lower() in word_set("connectives") | {"the", "my", "our"}:
        del parts[0]
    return " ".join(part.lower() if len(part) > 1 else part for part in parts)
