"""The spellings of a name, and which names a problem knows."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from symbayes.model.layout import GREEK

_SUBSCRIPT = re.compile(r"_(?=\d+$)|(?<=^[^\W\d])_(?=[^\W\d]$)")


def canonical(spelling: str) -> str:
    """h1 for h_1 and h_{1}; theta for \\theta and θ."""
    name = spelling.removeprefix("\\")
    if name.removeprefix("var") in GREEK:
        name = name.removeprefix("var")
    letter = unicodedata.name(name[0], "")
    if letter.startswith("GREEK SMALL LETTER") and not name[1:2].isalpha():
        name = letter.split()[-1].lower().replace("lamda", "lambda") + name[1:]
    return _SUBSCRIPT.sub("", re.sub(r"_\{(\w+)\}", r"_\1", name))


@dataclass
class Names:
    """What stands alone somewhere in a problem. AB or pq is split only if each letter does and the whole does not."""

    events: set[str] = field(default_factory=set)
    symbols: set[str] = field(default_factory=set)
    verbatim: set[str] = field(default_factory=set)
    """Names from a table or network, in which an underscore is not a subscript."""

    def spelled(self, spelling: str) -> str:
        return str(spelling) if spelling in self.verbatim else canonical(spelling)

    def splits_event(self, name: str, letters: Iterable[str]) -> bool:
        return name not in self.events | self.verbatim and self.events.issuperset(letters)

    def splits_symbol(self, name: str) -> bool:
        return len(name) > 1 and name not in GREEK and name not in self.symbols and self.symbols.issuperset(name)
