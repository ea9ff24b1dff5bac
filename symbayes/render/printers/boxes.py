"""What typesetters need to know about a formula's boxes: their size, how names are set, and what may be left out."""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, TypeVar

from symbayes.model import layout
from symbayes.model.layout import Box, Digits, Fenced, Name, Overline, Radical, Row, Script, Sign, Stack, Words, row
from symbayes.render.numbers import LONGEST_NUMERAL

_SMALL = {name: unicodedata.lookup(f"greek small letter {name.replace('lambda', 'lamda')}") for name in layout.GREEK}
_CAPITALS_UNLIKE_LATIN = "ΓΔΘΛΞΠΣΦΨΩ"
GREEK = _SMALL | {name.title(): sign.upper() for name, sign in _SMALL.items() if sign.upper() in _CAPITALS_UNLIKE_LATIN}
_INDEXED = re.compile(rf"([A-Za-z{''.join(GREEK.values())}]|{'|'.join(GREEK)})([0-9]{{1,6}}|_[A-Za-z]{{1,4}})?")
_LONG_NUMERAL = re.compile(rf"[0-9]{{{LONGEST_NUMERAL + 1},}}")
_MOST_TERMS = 30
_KEPT_TERMS = 3
_KEPT_DIGITS = 8
_SCRIPT_SCALE = 0.78
Size = TypeVar("Size")


def _kept_on_the_box(measure: Callable[[Box], Size]) -> Callable[[Box], Size]:
    """Fitting measures every part again at each level above it, and a cache by value would hash it as often."""

    @wraps(measure)
    def kept(box: Box) -> Size:
        known: dict[str, Size] = vars(box)
        if measure.__name__ not in known:
            known[measure.__name__] = measure(box)
        return known[measure.__name__]

    return kept


def letter_and_index(name: str) -> tuple[str, str] | None:
    """h1 as (h, 1) and theta as (θ, ""). None for a name that is set as a word."""
    parts = _INDEXED.fullmatch(name)
    return parts and (GREEK.get(parts[1], parts[1]), (parts[2] or "").lstrip("_"))


def power_of_ten(digits: str) -> Box | None:
    """2e-4 as it is printed in a book."""
    parts = re.fullmatch(r"([0-9.]+)e(-?[0-9]+)", digits)
    if parts is None:
        return None
    power = Script(Digits("10"), above=Digits(parts[2]))
    return power if parts[1] == "1" else row(Digits(parts[1]), Sign("×"), power)


def script_base(script: Script) -> Box:
    """The base, in brackets if it would otherwise seem to have two exponents."""
    base = script.base
    return Fenced(base) if isinstance(base, Digits) and power_of_ten(base.text) else base


def typeset_sign(sign: Sign) -> str:
    """The character that a book has for a keyboard's sign."""
    if sign.role == "function" and sign.text == "Σ":
        return "∑"
    return {"-": "−", "'": "′", "~": "∼", "·": "⋅"}.get(sign.text, sign.text)


def children(box: Box) -> dict[str, Box]:
    """The boxes directly inside one that is not a row, by field."""
    return {name: part for name, part in vars(box).items() if isinstance(part, Box)}


@_kept_on_the_box
def depth(box: Box) -> int:
    """How many lines high it is."""
    if isinstance(box, Stack):
        return depth(box.top) + depth(box.bottom)
    if isinstance(box, Script) and box.limits:
        return 2
    return max(map(depth, box.items if isinstance(box, Row) else children(box).values()), default=1)


def is_tall(box: Box) -> bool:
    return depth(box) > 1


def mapped(box: Box, change: Callable[[Box], Box]) -> Box:
    """The box with each one directly inside it changed. If none is, it is the same box, which keeps its measures."""
    if isinstance(box, Row):
        items = tuple(map(change, box.items))
        return box if all(map(operator.is_, items, box.items)) else Row(items)
    inner: dict[str, Any] = {name: new for name, part in children(box).items() if (new := change(part)) is not part}
    return replace(box, **inner) if inner else box


def lettered(box: Box, letters: Mapping[str, str], in_brackets: bool = False) -> Box:
    if isinstance(box, Name) and in_brackets:
        return Name(letters.get(box.text, box.text))
    return mapped(box, lambda part: lettered(part, letters, in_brackets or isinstance(box, Fenced)))


def shortened(box: Box) -> Box:
    """The box less the middle of each very long number, sum or list."""
    if isinstance(box, Digits) and _LONG_NUMERAL.fullmatch(box.text):
        return Digits(f"{box.text[:_KEPT_DIGITS]}…[{len(box.text):,} digits]…{box.text[-_KEPT_DIGITS:]}")
    if isinstance(box, Row) and len(box.items) > 2 * _MOST_TERMS:
        box = Row(_elided(box.items))
    return mapped(box, shortened)


def _elided(items: tuple[Box, ...]) -> tuple[Box, ...]:
    signs = set(items[1::2]) if len(items) % 2 else set()
    if len(signs) != 1 or not isinstance(sign := signs.pop(), Sign):
        return items
    dots = Sign("…" if sign.role == "separator" else "⋯", "function")
    return (*items[: 2 * _KEPT_TERMS], dots, *items[-2:])


@_kept_on_the_box
def ems(box: Box) -> float:
    """The typeset width. It errs on the wide side for Computer Modern."""
    match box:
        case Name(text):
            parts = letter_and_index(text)
            return text_ems(text) if parts is None else 0.08 + text_ems(parts[0]) + _SCRIPT_SCALE * text_ems(parts[1])
        case Digits(text):
            return ems(power) if (power := power_of_ten(text)) else text_ems(text)
        case Words(text):
            return text_ems(text)
        case Sign(text, role):
            word = text.isalpha() and len(text) > 1
            return text_ems(text) + {"relation": 0.56, "binary": 0.45 if text else 0.17}.get(role, 0.1) + 0.25 * word
        case Row(items):
            return sum(map(ems, items))
        case Fenced(body):
            return ems(body) + (1.8 if is_tall(body) else 0.9)
        case Stack(top, bottom):
            return max(ems(top), ems(bottom)) + 0.25
        case Script(base, below, above, limits):
            scripts = _SCRIPT_SCALE * max((ems(script) for script in (below, above) if script is not None), default=0)
            return max(ems(base), scripts, 1.5) + 0.2 if limits else ems(base) + scripts + 0.05
        case Overline(body) | Radical(body):
            return ems(body) + isinstance(box, Radical)


@lru_cache(maxsize=4096)
def text_ems(text: str) -> float:
    return sum(map(_character_ems, text))


def _character_ems(character: str) -> float:
    if not character.isascii():
        plain = unicodedata.normalize("NFD", character)[0]
        if plain.isascii():
            return _character_ems(plain)
        return 0.3 if character in "·’‘" else 1.2 if character in "…⋯" else 0.78 if character in "×≈≤≥≠∩∪¬" else 1.0
    if character in " .,:;'!|ijlf[]":
        return 0.33
    if character in "tr()s":
        return 0.4
    if character in "MW":
        return 1.05
    if character in "m%":
        return 0.84
    return 0.78 if character.isupper() or character in "w+=<>#&@~-" else 0.5 if character.isdigit() else 0.54
