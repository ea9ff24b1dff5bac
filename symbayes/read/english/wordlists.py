"""The word lists in words/*.toml, read once and on first use."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> dict[str, Any]:
    """The whole of words/NAME.toml."""
    return tomllib.loads((files("symbayes.read.english") / "words" / f"{name}.toml").read_text("utf-8"))


@cache
def word_set(name: str, key: str) -> frozenset[str]:
    """A list that words/NAME.toml writes as one string of words."""
    return frozenset(table(name)[key].split())
