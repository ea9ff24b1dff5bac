"""Takes LaTeX, Markdown and numbering off a script. Every line stays on its own line number."""

import html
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
    r"~~[^~\n]+~~|\\sout\{(?:[^{}\n]|\{[^{}\n]*\})*\}",  # struck out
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
    r"|(?:[0-9]{1,2}|[a-h]|[ivx]{1,4})[.)](?: +|$|(?=P\())"
    r"|\((?:[a-h]|[ivx]{1,4}|[0-9]{1,2})\)(?: +(?=[A-Za-z$\\0-9])| {3,}|$))",
    re.MULTILINE,
)
_IS_HTML = re.compile(r"</(?:p|div|li|span|body|su[bp]|strong|em|td)>|<br */?>", re.IGNORECASE)
_HTML_LINE_END = re.compile(r"<br */?>|</(?:p|div|li|tr|h[1-6])>", re.IGNORECASE)
_HTML_SCRIPT = re.compile(r"<(su[bp])>([^<]*)</su[bp]>", re.IGNORECASE)
_HTML_UNSEEN = re.compile(r"<(script|style|head|del|s)\b[^<>]*>.{0,20000}?</\1>|<[a-zA-Z/!][^<>]*>", re.DOTALL)
_RECURRING = re.compile(r"(?<![\w.])([0-9]*\.[0-9]*?)([0-9])\2* *\(?(recurring|repeating|r\b)\)?")
_LETTER_R = re.compile(r"(?<![\w.])(?<![0-9] )r\b")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def _written_out(glyph: re.Match[str]) -> str:
    return "\\frac{{{}}}{{{}}}".format(*unicodedata.normalize("NFKC", glyph[0]).split("⁄"))


_IN_BRACES = r"(?:[^{}\n]|\{[^{}\n]*\})*?"
_COMPONENT = r" *[0-9.][-+*/×·0-9.% ]*"
_COMPONENTS = rf"{_COMPONENT}(?:,{_COMPONENT})+"
_REWRITTEN: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<![\w)*])\*\*(?=\S)([^\n]*?\S)\*\*(?![\w(])", r"\1"),
    (r"^ *(?:#+|>+) (?=[A-Za-z$])", ""),
    (r"(?<=[0-9])(?:\\,| )(?=000\b)", ""),
    (r"(?<=[(|, ])([A-Z][0-9]?'?|\)) ?\\ ?(?=[A-Z][0-9]?'? *[)|,])", r"\1 ∖ "),
    (r"\bP_\{?([A-Z][0-9]?)\}?\(([^()|]*)\)", r"P(\2 | \1)"),
    (r"\bh\^?(?:\*|\{\*\})(?= *=)", "best"),
    (r"(?<= )//(?= |$)|(?<=[0-9]) +/ +(?=[÷×:*·])|(?<=[0-9]) +\*+ *$(?=\n[^\n=]*[A-Za-z][^\n=]*=|\Z)", " ; "),
    (r"\\([lr])brace\b ?", lambda brace: r"\{" if brace[1] == "l" else r"\}"),
    (r"(?<!\\)\\(?=[|^_])|(?<=[a-z]) +(?=_\{)", ""),
    (r"\$?(?<![_^])\{(\\(?:sim|neg|vert|cap|cup|wedge|vee|approx)) ?\}\$?", r"\1 "),
    (r"(?<!\\)\\[,;: ]|\\thinspace\b|(?<=\w)~(?=[\w$\\(])(?<![P|,n]~)(?<!and~)(?<!or~)", " "),
    (r"\{([=%,<>+-]|\\%)\}(?<!\{,\})(?<![_^]\{[+-]\})", r"\1"),
    (r"(?<![0-9.])0·(?=[0-9]+(?![0-9.]))", "0."),
    (r"(?<=[0-9)%]) +\. +(?=[0-9(]|P\()|(?<=\))\.(?=\(|P\()", " * "),
    (r"\b([0-9]+) ([0-9]/[0-9]+) ?\\?%", r"((\1 + \2)/100)"),
    *[(rf"\{{({_IN_BRACES})\\over\b({_IN_BRACES})\}}", r"\\frac{\1}{\2}")] * 2,
    (r"(?<=[0-9])\$%", "%$"),
    (r"[¼-¾⅐-⅞]", _written_out),
    (r"(\\[dt]?(?:frac|binom)) *(\w)", r"\1{\2}"),
    (r"(\\[dt]?(?:frac|binom)\{[^{}]*\}) *(\w)", r"\1{\2}"),
    (r"\\(?:hat|widehat) *(?:\{(\\?[^\W_]+)\}|(\\?[^\W_]+))(?=_)", r"\1\2"),
    (r"\\(?:hat|widehat) *(?:\{(\\?\w+)\}|(\\?\w+))|(\w)\u0302", r"\1\2\3_hat"),
    (r"\\(?:over|under)brace(\{(?:[^{}]|\{[^{}]*\})*\})[_^]\{[^{}]*\}", r"\1"),
    (r"\\(?:overset|underset|stackrel)\{[^{}]*\}\{?(=|\\approx)\}?", r"\1"),
    (r"[ĀĒĪŌŪḠȲ]", lambda barred: unicodedata.normalize("NFD", barred[0])),
    (r"(\w)[\u0304\u0305]", r"\1'"),
    (r"[⁰¹²³⁴-⁹]+(?= ?[CP]_?[0-9])", lambda raised: raised[0].translate(_SUPERSCRIPTS)),
    (r"(?<![\w)}])\^\{?([0-9]+)\}? ?(?=[CP]_)", r"\1"),
    (r"\b([0-9]+) ?(?:C|choose) ?(?:_\{([0-9]+)\}|_?([0-9]+)\b)", r"C(\1, \2\3)"),
    (r"\b([0-9]+)P(?:_\{([0-9]+)\}|_?([0-9]+)\b)", r"nPr(\1, \2\3)"),
    # A distribution as a vector, perhaps to be normalised.
    (rf"(?:α|\\alpha) *(?:<|⟨|\\langle|[(\[])({_COMPONENTS})(?:>|⟩|\\rangle|[)\]])(?! *[×*·])", r"normalised(\1)"),
    (rf"(?:<|⟨|\\langle)({_COMPONENTS})(?:>|⟩|\\rangle)", r"shares(\1)"),
    (rf"(normalised\(.*(?:=|≈|\\approx) *)[(\[]({_COMPONENTS})[)\]]", r"\1shares(\2)"),
    (r"\{ *([0-9]+) *\\choose *([0-9]+) *\}", r"C(\1, \2)"),
    (r"\\?\b(?:log(?:_?2|_\{2\})|lg)(?![0-9a-z.])|\\?\blog_(?:2|\{2\})", "log2 "),
    (r"\\?\b(log2?|ln) +([0-9.]*[0-9](?:/[0-9]+)?|\\frac\{[^{}]*\}\{[^{}]*\}|P\([^()]*\))", r"\1(\2)"),
    (r"\\?\b(log2?|ln|exp|max|min) +(?=\()", r"\1"),
    (r"\\Gamma *(?=\([^,()]*\))", "Γ"),
    (r"(?<=[0-9)%])[xX](?=\.?[0-9])|(?<=\))[xX](?=P\()", "*"),
    (r"\b([Ii])\.e\.?,?|\b([Ee])\.g\.?,?", lambda short: "ie" if short[1] else "eg"),
    (r"\b(approx|eqn?|prob|vs)\.(?= )", r"\1"),
    (r"⁻[⁰¹²³⁴-⁹]+|[²³]*[⁰¹⁴-⁹][⁰¹²³⁴-⁹]*", lambda power: f"^({power[0].translate(_SUPERSCRIPTS)})"),
)


def without_html(source: str) -> str:
    """The lines that a browser would show, if the script is HTML, as one typed into a course's web site is."""
    if not _IS_HTML.search(source):
        return source
    text = _HTML_LINE_END.sub("\n", " ".join(source.split())).replace("</td>", "   ")
    text = _HTML_SCRIPT.sub(lambda script: f"{'^' if script[1].lower() == 'sup' else '_'}{{{script[2]}}}", text)
    return html.unescape(_HTML_UNSEEN.sub("", text))


def plain(source: str, has_symbol_r: bool) -> str:
    """The source must have been through `clean`. 0.3r is a third, unless r is a letter of the problem or the work."""
    text = _PREAMBLE.sub(lambda preamble: "\n" * preamble[0].count("\n"), source)
    text = _unwrapped(_BROKEN_PRODUCT.sub(r"& \\cdot ", text))
    for pattern in _DROPPED:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    for pattern, replacement in _REWRITTEN:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    is_letter = has_symbol_r or bool(_LETTER_R.search(text))
    text = _RECURRING.sub(lambda n: n[0] if is_letter and n[3] == "r" else rf"{n[1]}\overline{{{n[2]}}}", text)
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
