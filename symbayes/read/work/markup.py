"""Takes LaTeX, Markdown and numbering off a script. Every line stays on its own line number."""

import re
import unicodedata
from collections.abc import Callable

_WRAPPER = re.compile(
    r"\\(?:text(?:rm|it|bf|sf|tt|normal|up)?|math(?:rm|it|bf|sf|cal|op|bin|rel)|operatorname\*?|[mf]box|boxed|bm|emph"
    r"|boldsymbol|underline|(?:short)?intertext|(?:sub)*(?:section|paragraph)\*?|cancel|num|(?:text)?color\{\w+\}"
    r"|parbox(?:\[\w\])?\{[^{}]*\})\s*\{"
    r"|(?<![_^}])\{(?=\\(?:setlength|renewcommand|bfseries|bf|it|em|small|color|displaystyle)\b)"
)
_LAYOUT = (
    "item noindent nonumber notag hline toprule midrule bottomrule smallskip medskip bigskip medbreak left right "
    "middle [bB]igg?[lr]? displaystyle textstyle allowdisplaybreaks limits raggedright centering nopagebreak "
    "begingroup endgroup bfseries boldmath bf it em small relax maketitle endhead"
)
_BRACE = re.compile(r"(?<!\\)[{}]")
_BROKEN_PRODUCT = re.compile(r"&\\q?quad *\{\}(?:\\,|\\thinspace)")
_PREAMBLE = re.compile(r"\A.*?\\begin\{document\}", re.DOTALL)
_DROPPED = (
    r"^ *%.*|(?<=\\\\) *%.*|^ *```.*",
    r"\\begin\{(?:array|tabular|alignat\*?|longtable)\}(?:\[\w\])?\{(?:[^{}\n]|\{[^{}\n]*\})*\}",
    r"\\(?:setlength|renewcommand|newcommand|rule)(?:\[[^\]\n]*\])?(?:\{(?:[^{}\n]|\{[^{}\n]*\})*\}){2}",
    r"\\(?:begin|end|label|(?:eq)?ref|tag|[hv]space|[hv]?phantom|usepackage|color)\*?(?:\[[^\]\n]*\])?\{[^{}\n]*\}",
    r"\\(?:\w+skip|\w*penalty|hangindent|hangafter)=[0-9.]+[a-z]*(?: plus [0-9]fil)?|\\item\[[^\]\n]*\]",
    rf"\\(?:{'|'.join(_LAYOUT.split())})(?![a-zA-Z])|\\allowbreak ?|\\!|`|\{{\}}|▸",
    # How a result was rounded.
    r"(?i:[(\[]? *(?:(?:correct|rounded) +)?(?:to +)?(?<![0-9.])(?:[0-9]|one|two|three|four) *"
    r"(?:d\.? ?p\b\.?|s\.? ?f\b\.?|dec(?:imal|\.)?s?(?: +(?:places?|digits?))?\b"
    r"|sig(?:nificant|\.)? *(?:fig|digit)\w*\.?)(?: *[)\]](?= *(?:$|[.,;=$\\])))?)",
    # The number of an equation.
    r"(?:\.{3,}|-{2,}|(?<=[0-9%]) |(?<=[^-+*/=×· ])  ) *[(\[](?:[0-9]|\*+|[ivx]+)[)\]] *$",
)
_NUMBERING = re.compile(
    r"^[ >#]*(?:(?i:step|part|line|question|q) *(?:[0-9]+[a-z]?|\(?[a-h]\))(?: *[-:.)](?![0-9])| +(?=[A-Za-z])|$)"
    r"|(?:[0-9]{1,2}|[a-h]|[ivx]{1,4})[.)](?: +|$|(?=P\())|\((?:[a-h]|[ivx]{1,4}|[0-9])\)(?: +(?=[A-Za-z$\\0-9])|$))",
    re.MULTILINE,
)
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def _written_out(glyph: re.Match[str]) -> str:
    return "\\frac{{{}}}{{{}}}".format(*unicodedata.normalize("NFKC", glyph[0]).split("⁄"))


_REWRITTEN: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<![\w)*])\*\*(?=\S)([^\n]*?\S)\*\*(?![\w(])", r"\1"),
    (r"^ *(?:#+|>+) (?=[A-Za-z$])", ""),
    (r"(?<=[0-9])(?:\\,| )(?=000\b)", ""),
    (r"\\([lr])brace\b ?", lambda brace: r"\{" if brace[1] == "l" else r"\}"),
    (r"(?<!\\)\\(?=[|^_])|(?<=[a-z]) +(?=_\{)", ""),
    (r"\$?(?<![_^])\{(\\(?:sim|neg|vert|cap|cup|wedge|vee|approx)) ?\}\$?", r"\1 "),
    (r"(?<!\\)\\[,;: ]|\\thinspace\b|(?<=\w)~(?=[\w$\\(])(?<![P|,n]~)(?<!and~)(?<!or~)", " "),
    (r"\{([=%,<>+-]|\\%)\}(?<!\{,\})(?<![_^]\{[+-]\})", r"\1"),
    (r"(?<![0-9.])0·(?=[0-9]+(?![0-9.]))", "0."),
    (r"(?<=[0-9)%]) +\. +(?=[0-9(]|P\()|(?<=\))\.(?=\(|P\()", " * "),
    (r"\b([0-9]+) ([0-9]/[0-9]+) ?\\?%", r"((\1 + \2)/100)"),
    (r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}"),
    (r"(?<=[0-9])\$%", "%$"),
    (r"[¼-¾⅐-⅞]", _written_out),
    (r"(\\[dt]?frac) *(\w)", r"\1{\2}"),
    (r"(\\[dt]?frac\{[^{}]*\}) *(\w)", r"\1{\2}"),
    (r"\\(?:hat|widehat) *(?:\{(\\?[^\W_]+)\}|(\\?[^\W_]+))(?=_)", r"\1\2"),
    (r"\\(?:hat|widehat) *(?:\{(\\?\w+)\}|(\\?\w+))|(\w)\u0302", r"\1\2\3_hat"),
    (r"\\(?:over|under)brace(\{(?:[^{}]|\{[^{}]*\})*\})[_^]\{[^{}]*\}", r"\1"),
    (r"\\(?:overset|underset|stackrel)\{[^{}]*\}\{?(=|\\approx)\}?", r"\1"),
    (r"(\w)[\u0304\u0305]", r"\1'"),
    (r"\b([0-9]+) ?(?:C|choose) ?([0-9]+)\b", r"C(\1, \2)"),
    (r"\{ *([0-9]+) *\\choose *([0-9]+) *\}", r"C(\1, \2)"),
    (r"\\?\b(?:log(?:_?2|_\{2\})|lg)(?![0-9a-z.])|\\?\blog_(?:2|\{2\})", "log2 "),
    (r"\\?\b(log2?|ln) +([0-9.]*[0-9](?:/[0-9]+)?|\\frac\{[^{}]*\}\{[^{}]*\}|P\([^()]*\))", r"\1(\2)"),
    (r"\\?\b(log2?|ln) +(?=\()", r"\1"),
    (r"(?<=[0-9)%])[xX](?=\.?[0-9])", "*"),
    (r"(?<![\w.])([0-9]*\.[0-9]*?)([0-9])\2* *\(?(?:recurring|repeating|r\b)\)?", r"\1\\overline{\2}"),
    (r"\b([Ii])\.e\.?,?|\b([Ee])\.g\.?,?", lambda short: "ie" if short[1] else "eg"),
    (r"\b(approx|eqn?|prob|vs)\.(?= )", r"\1"),
    (r"⁻[⁰¹²³⁴-⁹]+|[²³]*[⁰¹⁴-⁹][⁰¹²³⁴-⁹]*", lambda power: f"^({power[0].translate(_SUPERSCRIPTS)})"),
)


def plain(source: str) -> str:
    """The source must have been through `clean`."""
    text = _PREAMBLE.sub(lambda preamble: "\n" * preamble[0].count("\n"), source)
    text = _unwrapped(_BROKEN_PRODUCT.sub(r"& \\cdot ", text))
    for pattern in _DROPPED:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    for pattern, replacement in _REWRITTEN:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return _NUMBERING.sub("", text)


def _unwrapped(text: str) -> str:
    """\\text{...}, \\boxed{...} and their like, down to what they hold."""
    position = 0
    while wrapper := _WRAPPER.search(text, position):
        end = _closing_brace(text, wrapper.end())
        position = wrapper.start() if end else wrapper.end()
        if end:
            before = text[: wrapper.start()]
            gap = " " * before[-1:].isalnum()
            after = " " * text[end + 1 : end + 2].isalnum()
            text = before + gap + text[wrapper.end() : end] + after + text[end + 1 :]
    return text


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return None
