"""Prepares text for the grammars. After `clean`, every change keeps each character in its place, so spans hold."""

import re
import unicodedata
from collections.abc import Iterable

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.facts import Variable

MASK = "\ue000"
LISTING_COMMA = "，"

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’‚′´ʼ", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("−–‐‑‒﹣", "-")
    | dict.fromkeys("\t\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u2061\xad\x1a" + MASK, "")
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
)
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z])")
# Joiners belong to the spelling of Arabic and Indic scripts, and of emoji.
_JOINABLE = r"[\u0600-\u1cff\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
_STRAY_JOINER = re.compile(rf"[\u200c\u200d](?:(?<!{_JOINABLE}.)|(?!{_JOINABLE}))")
_MATHEMATICAL_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")
_BARRED = re.compile('(?<![\\w"])(?:[A-Z][\u0304\u0305]|[ĀĒḠĪŌŪȲ])(?![\\w"])')
"""A lone capital with a bar over it, which is its complement."""
_QUOTED = re.compile(r'"(?:[^"\n]|"")+"')
_COMMENT = re.compile(r"^ *#.*|(?<!\\)#(?![0-9]).*", re.MULTILINE)
_FONT = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt)?|math(?:rm|it|bf|sf|cal)|operatorname|mbox|boxed)\s*\{([^{}\n]*)\}")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{[a-z]+\*?\}|\\item\b")
_SET = r"(?:=|∈|\bin)\s*(?:\\left)?\\?\{(?:[^\n={}]|\{\w+\})*\}"
_ARGUMENTS = r"\b(?:(?!Pr|PR)[A-Z][a-z]{2,}|C|binom|binomial)\s{0,2}(?:\\left)?\([^()|\n]*\)"
_DISTRIBUTION = r"(?:[~∼]|\\sim)\s*\\?\w+\s*(?:\\left)?[(\[](?:[^()|\n]|\([^()|\n]*\))*?[)\]]"
_LIST = re.compile(f"{_SET}|{_DISTRIBUTION}|{_ARGUMENTS}")
_NAME_STARTS = re.compile(rf"(?<![\w{MASK}])")
_VALUE_SIGN = re.compile(" *(?:!?=|≠) *")
_VALUE_ENDS = re.compile(r"(?!\w|(?<=\$)\$|\.[0-9])")


def clean(text: str, most_characters: int = limits.PROBLEM_CHARACTERS) -> str:
    """The text with plain line ends, spaces, quotation marks and minus signs."""
    if len(text) > most_characters:
        raise SymbayesError("limit", f"The text is longer than {most_characters:,} characters. Split it.")
    text = text.encode("utf-8", "replace").decode().replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = _STRAY_JOINER.sub("", _TERMINAL_CODE.sub("", text))
    text = _MATHEMATICAL_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    return _BARRED.sub(_primed, unicodedata.normalize("NFC", text).translate(_LOOKALIKES))


def _primed(barred: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", barred[0])[0] + "'"


def masked(source: str, verbatim: Iterable[Variable] = ()) -> str:
    """The source as the grammars see it: names that may hold anything masked, and comments and LaTeX fonts blank."""
    text = _QUOTED.sub(lambda name: MASK * len(name[0]), source)
    mentioned = [variable for variable in verbatim if variable.name in text]
    for variable in sorted(mentioned, key=lambda variable: -len(variable.name)):
        text = _mask_values(text, variable)
    text = _COMMENT.sub(_blank, text)
    text = _ENVIRONMENT.sub(_blank, text)
    text = _FONT.sub(lambda font: f"{font[1]} ".rjust(len(font[0])), text)
    return _LIST.sub(lambda listing: listing[0].replace(",", LISTING_COMMA), text)


def _mask_values(text: str, variable: Variable) -> str:
    """Masks its name before each = sign, and its value after. A pattern for each variable would be slow to compile."""
    start = text.find(variable.name)
    while start >= 0:
        end = start + len(variable.name)
        if _NAME_STARTS.match(text, start) and (sign := _VALUE_SIGN.match(text, end)):
            whole = (
                v
                for v in variable.values
                if text.startswith(v, sign.end()) and _VALUE_ENDS.match(text, sign.end() + len(v))
            )
            size = max(map(len, whole), default=0)
            text = text[:start] + MASK * (end - start) + sign[0] + MASK * size + text[sign.end() + size :]
        start = text.find(variable.name, start + 1)
    return text


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
