"""Formulas and users' words in TeX, with nothing beyond amsmath. The formulas also suit MathJax and KaTeX."""

import itertools
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from symbayes.model.layout import Box, Digits, Fenced, Name, Overline, Radical, Row, Script, Sign, Stack, Words, plain
from symbayes.render.printers.base import printable
from symbayes.render.printers.boxes import GREEK, ems, is_tall, letter_and_index, power_of_ten, script_base, text_ems
from symbayes.render.printers.fitting import DisplayRow, Fitter

_MACROS = (
    "∩cap ∪cup ∧wedge ∨vee ¬neg ·cdot ×times ÷div ≈approx ≤le ≥ge ≠ne →to ←leftarrow ⇒Rightarrow ⇔Leftrightarrow "
    "↔leftrightarrow ∝propto ∈in ⊂subset ⊆subseteq ∅emptyset ∞infty ∑sum ∏prod ∫int ±pm ⊥perp ≡equiv ∀forall ∃exists "
    "√surd ⋯cdots ∼sim ~sim ∣mid ✓surd ✗times ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor {lbrace }rbrace \\backslash |vert"
)
_SIGNS = {
    **{entry[0]: f"\\{entry[1:]} " for entry in _MACROS.split()},
    **{letter: f"\\{name} " for name, letter in GREEK.items()},
    **{character: f"\\{character}" for character in "%$_#&"},
    "ε": r"\varepsilon ",
    "µ": r"\mu ",
    "−": "-",
    "<": "<",
    ">": ">",
    "^": r"\hat{\ }",
    "°": r"{}^\circ ",
}
_IN_PROSE = {
    **{character: f"\\{character}" for character in "%#&{}"},
    "_": r"\_",
    "^": r"\^{}",
    "…": r"\dots{}",
    "`": r"\`{}",
    '"': "''",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "–": "--",
    "—": "---",
    "«": "``",
    "»": "''",
    "„": "``",
    "\xa0": "~",
}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_IN_BASE_FONTS = "ßæÆœŒøØłŁı£€¥¢§¶©®¡¿½¼¾²³¹"
_LARGE_OPERATORS = {"Σ": r"\sum ", "Π": r"\prod "}
_NAMED_FUNCTIONS = ("log", "ln", "exp", "max", "min")


@cache
def in_base_fonts(character: str) -> bool:
    """Whether pdflatex can print it without a package."""
    if character.isascii() or character in _SIGNS or character in _IN_PROSE or character in _IN_BASE_FONTS:
        return True
    letter, *accents = list(unicodedata.normalize("NFD", character))
    return ord(character) < 0x17F and letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS


def code_points(text: str) -> str:
    """The text as pdflatex will show it."""
    return "".join(c if in_base_fonts(c) else f"[U+{ord(c):04X}]" for c in unicodedata.normalize("NFC", text))


def _measure(box: Box) -> float:
    shown = plain(box)
    return ems(box) + (0 if shown.isascii() else text_ems(code_points(shown)) - text_ems(shown))


FITTER = Fitter(_measure, indent=1.5)


def prose(text: str) -> str:
    """The text for LaTeX's text mode."""
    text = re.sub(r'(?<![^\s(])"(?=\S)', "“", unicodedata.normalize("NFC", printable(text)))
    parts = []
    for known, group in itertools.groupby(text, in_base_fonts):
        run = "".join(group)
        if known:
            parts += [_IN_PROSE.get(c) or (f"${{{_SIGNS[c].strip()}}}$" if c in _SIGNS else c) for c in run]
        else:
            # XeLaTeX and LuaLaTeX print these, given a font that has them.
            stand_in = code_points(run).replace("][", r"]\allowbreak[")
            parts.append(rf"\ifdefined\Umathchar {run}\else{{}}{stand_in}\fi{{}}")
    return "".join(parts)


@dataclass(frozen=True)
class Tex:
    browser: bool = False
    """For MathJax and KaTeX, which share no escape inside \\text but can print any letter."""

    def math(self, box: Box) -> str:
        match box:
            case Name(text):
                return self._name(text)
            case Digits(text):
                return self._digits(text)
            case Words(text):
                return self._words(text)
            case Sign():
                return self._sign(box)
            case Row(items):
                return "".join(map(self.math, items))
            case Fenced(Stack(top, bottom, False)):
                return rf"\binom{{{self.math(top)}}}{{{self.math(bottom)}}}"
            case Fenced(body, opening, closing):
                left, right = (_SIGNS.get(fence, fence) for fence in (opening, closing))
                if is_tall(body):
                    left, right = rf"\left{left or '.'}", rf"\right{right or '.'}"
                return left + self.math(body) + right
            case Stack(top, bottom):
                return rf"\frac{{{self.math(top)}}}{{{self.math(bottom)}}}"
            case Script():
                return self._script(box)
            case Overline(body):
                return rf"\overline{{{self.math(body)}}}"
            case Radical(body):
                return rf"\sqrt{{{self.math(body)}}}"

    def aligned(self, row: DisplayRow) -> str:
        right = r"\quad {}" * row.continued + self.math(row.right).strip()
        return f"{self.math(row.left).strip()} &{right}".lstrip()

    def _name(self, name: str) -> str:
        if name in ("+", "-"):
            return f"{{{name}}}"
        if (parts := letter_and_index(name)) is None:
            return self._words(name)
        letter, index = parts
        index = rf"\mathrm{{{index}}}" if len(index) > 1 and index.isalpha() else index
        return _SIGNS.get(letter, letter) + (f"_{{{index}}}" if index else "")

    def _digits(self, digits: str) -> str:
        if power := power_of_ten(digits):
            return self.math(power)
        if re.fullmatch(r"[-0-9.,%]*", digits):
            return digits.replace("%", r"\%").replace(",", "{,}")
        return self._words(digits)

    def _words(self, words: str) -> str:
        if not self.browser:
            return rf"\text{{{prose(words)}}}"
        parts = []
        for is_sign, group in itertools.groupby(printable(words).replace("`", "'"), _SIGNS.__contains__):
            run = "".join(group)
            parts += [f"{{{_SIGNS[c].strip()}}}" for c in run] if is_sign else [rf"\text{{{run}}}"]
        return "".join(parts)

    def _sign(self, sign: Sign) -> str:
        text, role = sign.text, sign.role
        if not text:
            return r"\,"
        if text in _NAMED_FUNCTIONS:
            return f"\\{text} "
        if len(text) > 1 and text[0].isalpha():
            padded = {"binary": f" {text} ", "relation": f" {text} ", "prefix": f"{text} "}.get(role, text)
            return self._words(padded)
        if role == "relation":
            return r" \mid " if text == "|" else f" {self._symbols(text).strip()} "
        if role == "binary":
            return r" \mathbin{\&} " if text == "&" else f" {self._symbols(text).strip()} "
        if role == "prefix" and text in ("~", "!"):
            return f"{{{self._symbols(text).strip()}}}"
        return self._symbols(text) + " " * (role == "separator")

    def _symbols(self, text: str) -> str:
        return "".join(_SIGNS.get(c) or (c if c.isascii() else r"\dots " if c == "…" else self._words(c)) for c in text)

    def _script(self, script: Script) -> str:
        base = script_base(script)
        shown = self.math(base)
        if script.limits:
            large = _LARGE_OPERATORS.get(base.text) if isinstance(base, Sign) else None
            shown = large or (shown if shown in (r"\sum ", r"\prod ", r"\int ") else rf"\mathop{{{shown}}}\limits")
        elif not isinstance(base, Fenced | Sign) and re.search(r"[_^']" if script.below else r"[\^']", shown):
            shown = f"{{{shown}}}"
        scripts = (("_", script.below), ("^", script.above))
        return shown + "".join(f"{mark}{{{self.math(box)}}}" for mark, box in scripts if box is not None)
