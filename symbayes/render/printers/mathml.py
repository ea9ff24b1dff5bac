"""Formulas in MathML Core, which every current browser shows without a script."""

from html import escape

from symbayes.model.layout import TIMES, Box, Digits, Fenced, Name, Overline, Radical, Row, Script, Sign, Stack, Words
from symbayes.render.printers.base import printable
from symbayes.render.printers.boxes import is_tall, letter_and_index, power_of_ten, script_base, typeset_sign

_SPACES = {"relation": (0.28, 0.28), "binary": (0.22, 0.22), "separator": (0, 0.17)}
_WORD_SPACES = {"relation": (0.33, 0.33), "binary": (0.33, 0.33), "prefix": (0, 0.33)}


def math(box: Box, display: bool = False) -> str:
    style = ' displaystyle="true"' if display else ""
    return f"<math{style}>{_element(box)}</math>"


def _element(box: Box) -> str:
    match box:
        case Name(text):
            return _name(text)
        case Digits(text):
            return _element(power) if (power := power_of_ten(text)) else _token("mn", text.replace("-", "−"))
        case Words(text):
            return _upright(text)
        case Sign():
            return _sign(box)
        case Row(items):
            return f"<mrow>{''.join(map(_element, items))}</mrow>"
        case Fenced(body, opening, closing):
            fence = f' stretchy="{str(is_tall(body)).lower()}" lspace="0" rspace="0"'
            return f"<mrow>{_token('mo', opening, fence)}{_element(body)}{_token('mo', closing, fence)}</mrow>"
        case Stack(top, bottom, rule):
            line = "" if rule else ' linethickness="0"'
            return f"<mfrac{line}>{_element(top)}{_element(bottom)}</mfrac>"
        case Script():
            return _script(box)
        case Overline(body):
            # Chromium does not stretch the bar, so the stylesheet draws it.
            return f'<mover accent="true" class="bar"><mrow>{_element(body)}</mrow><mo>‾</mo></mover>'
        case Radical(body):
            return f"<msqrt>{_element(body)}</msqrt>"


def _token(tag: str, text: str, attributes: str = "") -> str:
    shown = escape(printable(text)).replace(" ", "\xa0")
    return f"<{tag}{attributes}>{shown}</{tag}>"


def _upright(text: str) -> str:
    """Not <mtext>, which counts as a space, so that an operator beside it would lose its own spacing."""
    return _token("mi", text, ' mathvariant="normal"')


def _name(name: str) -> str:
    if (parts := letter_and_index(name)) is None:
        return _upright("−" if name == "-" else name)
    letter, index = _token("mi", parts[0]), _token("mn" if parts[1].isdigit() else "mi", parts[1])
    return f"<msub>{letter}{index}</msub>" if parts[1] else letter


def _sign(sign: Sign) -> str:
    text = typeset_sign(sign)
    if not text:
        return '<mspace width="0.17em"></mspace>'
    if sign.role == "function" and text.isalpha():
        return _token("mi", text)
    before, after = (_WORD_SPACES if text.isalpha() else _SPACES).get(sign.role, (0, 0))
    return _token("mo", text, f' stretchy="false" lspace="{before}em" rspace="{after}em"')


def _script(script: Script) -> str:
    tags = ("munder", "mover", "munderover") if script.limits else ("msub", "msup", "msubsup")
    scripts = [_element(box) for box in (script.below, script.above) if box is not None]
    tag = tags[2] if len(scripts) == 2 else tags[script.below is None]
    return f"<{tag}>{_element(script_base(script))}{''.join(scripts)}</{tag}>" + _sign(TIMES) * script.limits
