"""The sentences of feedback.toml, with formulas put in."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from symbayes.model.node import Node
from symbayes.model.report import Phrase


def say(group: str, name: str, **parts: str | Node) -> Phrase:
    return _filled(_sentences()[group][name], parts)


def explain(mistake: str, **parts: Node) -> Phrase:
    """The sentence for a named mistake: an exact one if there is one and its formulas are given."""
    sentences = _sentences()["mistakes"][mistake]
    return _filled(sentences.get("exact", sentences["general"]) if parts else sentences["general"], parts)


def _filled(sentence: str, parts: dict[str, Any]) -> Phrase:
    pieces = re.split(r"\{(\w+)\}", sentence)
    return tuple(parts[piece] if index % 2 else piece for index, piece in enumerate(pieces) if piece)


@cache
def _sentences() -> dict[str, Any]:
    return tomllib.loads(files("symbayes.mark").joinpath("feedback.toml").read_text("utf-8"))
