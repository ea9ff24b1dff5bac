"""Every way of writing a number, as one token: "3 percent", "1 in 400", "two-thirds", "1/2 percent", "0,25%".

"One" is always marked as a count, and "a third" before a noun never as a fraction; whether a count counts
anything, or is a year, a label or a pronoun, is for the reader to say.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

from symbayes.read.english.tokens import Quantity, Token
from symbayes.read.english.wordlists import table

_NUMERAL = re.compile(r"(\d[\d,]{0,40})?\.?\d{1,40}(e-\d\d?)?")
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_AFTER_A_PART = ("of", "are", "were", "have", "do", "in", "at", "on", "by", "from", "to", "and", ",", ".", "")
_TRIALS = ("time", "times", "chance", "chances", "cases", "days", "nights", "mornings", "evenings", "weeks", "years")

_JOINTS = ("of", "in", "out", "is", "are", "was", "and", "or")

Found = tuple[Quantity, int] | None
"""A quantity, and the index just past its last token."""


def with_quantities(tokens: Sequence[Token], source: str) -> list[Token]:
    """The tokens, with each run that spells a number merged into one that carries its `quantity`."""
    words = [token.word for token in tokens] + [""] * 8
    merged: list[Token] = []
    index = 0
    while index < len(tokens):
        found = _quantity(words, index)
        if found is None:
            merged.append(tokens[index])
            index += 1
            continue
        quantity, after = found
        start, end = tokens[index].start, tokens[after - 1].end
        merged.append(Token(start, end, source[start:end], source[start:end].lower(), quantity))
        merged += _counted_noun(tokens[index:after], words[after])
        index = after
    return merged


def _counted_noun(spelled: Sequence[Token], following: str) -> list[Token]:
    """ "One slow train in five" is one in five of the slow trains."""
    link = next((at for at, token in enumerate(spelled) if token.word in ("in", "out")), 0)
    named, end = spelled[1:link], spelled[-1].end
    if not named or following == "of" or not all(token.word.isalpha() for token in named):
        return []
    if any(t.word in (*_TRIALS, "hundred") or _number([t.word, "", ""], 0) for t in named):
        return []
    return [Token(end, end, "of", "of"), *named[:-1], replace(named[-1], word=named[-1].word.removesuffix("s") + "s")]


@lru_cache(maxsize=1 << 12)
def ordinal(word: str) -> int | None:
    """2 for "second" or "2nd"."""
    if match := re.fullmatch(r"(\d{1,6})(st|nd|rd|th)", word):
        return int(match[1])
    position: int | None = table("numbers")["ordinals"].get(word)
    return position


def _quantity(words: list[str], at: int) -> Found:
    if words[at] == "once":
        return _so_many_in(words, Quantity(Fraction(1), "count", "1"), at + 1)
    found = _mixed(words, at) or _fraction(words, at) or _worded_fraction(words, at) or _number(words, at)
    if found is None:
        return None
    quantity, after = found
    if quantity.kind == "fraction" and words[after : after + 2] in (["of", "one"], ["of", "1"]):
        after += 2 * bool(_percent_sign(words, after + 2))  # "a tenth of one percent"
    if sign := _percent_sign(words, after):
        written = f"{quantity.written}%" if quantity.kind != "fraction" else _as_percent(quantity.value)
        return Quantity(quantity.value / 100, "percent", written), after + sign
    return (_so_many_in(words, quantity, after) if quantity.kind == "count" else None) or found


def _percent_sign(words: list[str], at: int) -> int:
    """How many tokens spell "%" here."""
    if words[at] in ("%", "percent", "percentage", "pct"):
        return 1
    return 2 if words[at : at + 2] in (["per", "cent"], ["\\", "%"]) else 0


def _as_percent(value: Fraction) -> str:
    thousandths = value * 1000
    if thousandths.denominator != 1:
        return str(value / 100)
    return f"{thousandths.numerator // 1000}.{thousandths.numerator % 1000:03}".rstrip("0").rstrip(".") + "%"


def _number(words: list[str], at: int) -> Found:
    word = words[at]
    if not _NUMERAL.fullmatch(word):
        return _worded_number(words, at)
    grouped = not word.startswith("0,") and re.search(r",\d{3}(\.|$)", word)
    digits = word.replace(",", "" if grouped else ".")
    if digits.count(".") > 1:
        return None
    value = Fraction(digits)
    if scale := table("numbers")["scales"].get(words[at + 1]):
        value *= scale
        return Quantity(value, "count" if value.denominator == 1 else "decimal", str(value)), at + 2
    written = "0" + digits if digits.startswith(".") else digits
    return Quantity(value, "count" if digits.isdigit() else "decimal", written), at + 1


def _worded_number(words: list[str], at: int) -> Found:
    """Reads "seventy-five", "two hundred and ten", "a thousand"."""
    units, tens, scales = (table("numbers")[key] for key in ("units", "tens", "scales"))
    total, group, index = 0, 0, at
    if words[at] == "a" and words[at + 1] in scales:
        group, index = 1, at + 1
    elif words[at] in scales and at and words[at - 1] in ("every", "per"):
        group = 1
    while True:
        word, previous = words[index], words[index - 1] if index > at else ""
        room = not previous or previous in scales or previous == "and"
        if word in tens and room:
            group += tens[word]
        elif word in units and (room or (previous in tens and units[word] < 10)):
            group += units[word]
        elif word in scales and group:
            group *= scales[word]
            if scales[word] > 100:
                total, group = total + group, 0
        elif not (word == "and" and previous == "hundred" and words[index + 1] in units | tens):
            break
        index += 1
    return (Quantity(Fraction(total + group), "count", str(total + group)), index) if index > at else None


def _ratio(top: Fraction | int, bottom: Fraction | int, after: int) -> Found:
    return (Quantity(Fraction(top) / bottom, "fraction", f"{top}/{bottom}"), after) if bottom else None


def _fraction(words: list[str], at: int) -> Found:
    if len(words[at]) == 1 and words[at] in _VULGAR:
        top, bottom = normalize("NFKD", words[at]).split("⁄")
        return _ratio(int(top), int(bottom), at + 1)
    if words[at + 1] != "/" or not _NUMERAL.fullmatch(words[at]):
        return None
    upper, lower = _number(words, at), _number(words, at + 2)
    if upper and lower and upper[0].kind == lower[0].kind == "count":
        return _ratio(upper[0].value, lower[0].value, lower[1])
    if upper and (parts := ordinal(words[at + 2])):
        return _ratio(upper[0].value, parts, at + 3)
    return None


def _mixed(words: list[str], at: int) -> Found:
    """Reads what comes before "percent" or "times" in "33 1/3 percent" and "one and a half times"."""
    whole = _number(words, at)
    if whole is None or whole[0].kind != "count":
        return None
    part = _worded_fraction(words, whole[1] + 1) if words[whole[1]] == "and" else _fraction(words, whole[1])
    if not (part and (_percent_sign(words, part[1]) or words[part[1]] == "times")):
        return None
    value = whole[0].value + part[0].value
    return Quantity(value, "fraction", str(value)), part[1]


def _worded_fraction(words: list[str], at: int) -> Found:
    """Reads "half", "a third", "three-quarters"; not "a third machine" or "the second half"."""
    numbers = table("numbers")
    if words[at] == "half" and not (at and (words[at - 1] == "the" or ordinal(words[at - 1]))):
        return _ratio(1, 2, at + 1 + (words[at + 1 : at + 3] in (["a", "percent"], ["a", "per"])))
    top = 1 if words[at] == "a" else numbers["units"].get(words[at])
    name = words[at + 1]
    bottom = numbers["parts"].get(name) or numbers["ordinals"].get(name.removesuffix("s"))
    if not top or not bottom or bottom <= top or name.startswith("second"):
        return None
    if words[at] == "a" and at and words[at - 1] == "in" and words[at + 2] in (",", ".", ""):
        return None  # "in a quarter" is a time
    is_listed = "half" in words[:at] and words[at - 1] in (",", "and")  # "half sing, a third dance"
    if words[at] == "a" and name not in numbers["parts"] and words[at + 2] not in _AFTER_A_PART and not is_listed:
        return None
    return _ratio(top, bottom, at + 2)


def _so_many_in(words: list[str], top: Quantity, at: int) -> Found:
    """Reads the rest of "1 in every 400", "9 times out of 10" or "3 bags in every 100"."""
    is_noun = words[at].isalpha() and words[at] not in ("in", "out", "of", "per")
    is_every = words[at + 1 : at + 3] in (["out", "of"], ["in", "every"])
    if (
        top.value == 1
        and is_noun
        and words[at + 1].isalpha()
        and words[at + 2] == "in"
        and words[at + 1] not in _JOINTS
    ):
        at += 1  # "one ripe pear in ten"
    at += words[at] in _TRIALS or (is_noun and (is_every or (top.value == 1 and words[at + 1] == "in")))
    if words[at : at + 2] in (["out", "of"], ["of", "every"]):
        at += 2
    elif words[at] in ("in", "per") or (top.value == 1 and words[at - 1 : at + 1] == ["once", "every"]):
        at += words[at] != "every"
    else:
        return None
    bottom = _number(words, at + (words[at] == "every"))
    if bottom is None or bottom[0].kind != "count" or bottom[0].value < top.value or _percent_sign(words, bottom[1]):
        return None
    is_year = words[at - 1] == "in" and re.fullmatch(r"(19|20)\d\d", words[at]) and words[at] != "2000"
    return None if is_year else _ratio(top.value, bottom[0].value, bottom[1])
