"""The settings of one problem block, as in [figure=tree, method=odds]."""

import re
from dataclasses import dataclass, field, fields, replace
from typing import Any

from symbayes.errors import SymbayesError
from symbayes.render.options import Options, require_one_of

_SETTING = re.compile(r'[\s,]*([\w-]+)(?:\s*=\s*("[^"]*"|[^\s,]+))?[\s,]*')
_SWITCHES = ("solution", "statement", "strict", "trust-reading")
_NAMES = ("method", "data", "network")
_LOOKS = tuple(option.name for option in fields(Options) if option.name != "standalone")


@dataclass(frozen=True)
class Settings:
    solution: bool = True
    statement: bool = True
    strict: bool = False
    trust_reading: bool = False
    method: str | None = None
    data: str | None = None
    network: str | None = None
    figures: tuple[str, ...] = ()
    looks: dict[str, Any] = field(default_factory=dict)
    """Fields of Options."""

    def updated(self, text: str) -> "Settings":
        settings, position, text = self, 0, text.strip()
        while position < len(text):
            found = _SETTING.match(text, position)
            if found is None:
                raise SymbayesError("syntax", f"{text[position:][:40]!r} is not a setting. Write one as figure=tree.")
            settings, position = settings._with(found[1], (found[2] or "yes").strip('"')), found.end()
        return settings

    def _with(self, name: str, value: str) -> "Settings":
        require_one_of("setting", name, ("figure", *_NAMES, *_SWITCHES, *_LOOKS))
        change: dict[str, Any]
        if name == "figure":
            change = {"figures": (*self.figures, value)}
        elif name in _LOOKS:
            change = {"looks": {**self.looks, name: int(value) if re.fullmatch("[0-9]{1,9}", value) else value}}
        elif name in _SWITCHES:
            require_one_of(name, value, ("yes", "no"))
            change = {name.replace("-", "_"): value == "yes"}
        else:
            change = {name: value}
        return replace(self, **change)
