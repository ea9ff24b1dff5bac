"""Numbers as they are typed, to numbers as the model holds them."""

import re

from symbayes import limits

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_PARTS = re.compile(r"(?P<digits>[0-9.,]+)(?P<exponent>[eE][+-]?[0-9]+)?(?P<percent>.*)", re.DOTALL)


def readings(typed: str) -> list[str]:
    """Each way to read a numeral, likeliest first. There is none for 1.2.3, and there are two for 1,250%."""
    parts = _PARTS.fullmatch(typed.replace("{,}", ","))
    if parts is None:
        return []
    digits, found = parts["digits"], []
    if _THOUSANDS.fullmatch(digits):
        found.append(digits.replace(",", ""))
    if digits.count(",") + digits.count(".") <= 1 and (not found or parts["percent"]):
        found.insert(0, "0" * (digits[0] == ".") + digits.replace(",", "."))
    exponent = (parts["exponent"] or "").lower().replace("+", "")
    return [reading + exponent + "%" * bool(parts["percent"]) for reading in found]


def is_too_long(typed: str) -> bool:
    exponent = re.search(r"[eE][+-]?([0-9]+)", typed)
    return len(typed) > limits.LITERAL_DIGITS or bool(exponent and int(exponent[1]) > limits.LITERAL_DIGITS)
