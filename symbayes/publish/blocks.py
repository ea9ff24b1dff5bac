"""Finds the problem blocks of a LaTeX or Markdown document."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from symbayes.errors import SymbayesError

LINE_END = re.compile(r"\r\n|\r|\n")
_TEX = re.compile(
    r"""\\begin\s*\{(?P<literal>verbatim\*?|Verbatim|lstlisting|minted|comment)\}.*?\\end\{(?P=literal)\}
      | \\verb\*?(?P<bar>[^a-zA-Z\s*])[^\r\n]*?(?P=bar)
      | \\(?P<edge>begin|end)\s*\{(?P<name>symbayes|frame|document)\}
      | \\.
      | %[^\r\n]*""",
    re.DOTALL | re.VERBOSE,
)
_TEX_BODY = re.compile(r"(?:[ \t]*\[(?P<settings>[^\]]*)\])?(?P<problem>.*?)\\end\s*\{symbayes\}", re.DOTALL)
_ELASTIC_FRAME = re.compile(r"\s*\[[^\]]*(?:allowframebreaks|shrink)")
_TEX_COMMENT = re.compile(r"(?:^[ \t]*|(?<=[^0-9\s\\])[ \t]+|(?<=[^0-9\s\\}$)]))%.*", re.MULTILINE)


@dataclass(frozen=True)
class ProblemBlock:
    start: int
    end: int
    """The characters that the output replaces."""
    line: int
    settings: str
    problem: str
    """After as many empty lines as precede it in the document, so that a message gives the document's own line."""
    margin: str = ""
    """What starts each further line inside a Markdown list or quotation."""
    in_frame: bool = False
    may_break: bool = False
    """Whether its frame may shrink, or run on to another."""


def latex_blocks(text: str) -> Iterator[ProblemBlock]:
    position, in_frame, may_break = 0, False, False
    while found := _TEX.search(text, position):
        position = found.end()
        if found["name"] == "document" and found["edge"] == "end":
            return
        if found["name"] == "frame":
            in_frame = found["edge"] == "begin"
            may_break = bool(_ELASTIC_FRAME.match(text, position))
        elif found["name"] == "symbayes":
            line = _line_at(text, found.start())
            body = _TEX_BODY.match(text, position) if found["edge"] == "begin" else None
            if body is None or r"\begin{symbayes}" in body["problem"]:
                raise SymbayesError("syntax", r"\begin{symbayes} and \end{symbayes} do not pair up here.", line)
            problem = _TEX_COMMENT.sub("", LINE_END.sub("\n", body["problem"]))
            padding = "\n" * (_line_at(text, body.start("problem")) - 1)
            position = body.end()
            settings = body["settings"] or ""
            yield ProblemBlock(found.start(), position, line, settings, padding + problem, "", in_frame, may_break)


def markdown_blocks(text: str) -> Iterator[ProblemBlock]:
    from markdown_it import MarkdownIt

    first = int(text.startswith("\ufeff"))
    ends = list(LINE_END.finditer(text))
    starts = [first, *(end.end() for end in ends)]
    stops = [*(end.start() for end in ends), len(text)]
    for token in MarkdownIt("commonmark").parse(text[first:]):
        language, settings = itertools.islice([*token.info.split(maxsplit=1), "", ""], 2)
        if token.type != "fence" or language != "symbayes" or token.map is None:
            continue
        opening, last = token.map[0], token.map[1] - 1
        if last == opening or not re.fullmatch(rf"[\s>]*{token.markup}+\s*", text[starts[last] : stops[last]]):
            raise SymbayesError("syntax", f"this block is never closed. End it with {token.markup}.", opening + 1)
        start = text.index(token.markup, starts[opening])
        margin = re.sub(r"[^>\t]", " ", text[starts[opening] : start])
        yield ProblemBlock(start, stops[last], opening + 1, settings, "\n" * (opening + 1) + token.content, margin)


def _line_at(text: str, position: int) -> int:
    return len(LINE_END.findall(text, 0, position)) + 1
