"""What each rule is called. Every .toml file here is read."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Wording:
    title: str
    sentence: str = ""
    """Printed under the title, unless the detail is brief."""
    why: str = ""
    """Printed only at full detail."""


def wording_of(rule: str) -> Wording:
    return all_wordings().get(rule) or Wording(rule.replace("-", " ").capitalize())


@cache
def all_wordings() -> dict[str, Wording]:
    tables = (
        tomllib.loads(file.read_text("utf-8")) for file in files(__name__).iterdir() if file.name.endswith(".toml")
    )
    return {rule: Wording(**entry) for table in tables for rule, entry in table.items()}
