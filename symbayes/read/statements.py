"""Cuts a text into statements, and sorts them into notation and prose."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symbayes import limits
from symbayes.errors import Span, SymbayesError
from symbayes.read.parsing import CORE, Dialect, Failure, Parsed, parse_statement

_FULL_STOP = r"\.(?=[\s$]|\\[)\]]|[A-Z][a-z(]|$)(?!(?<=\)\.)Pr?\()"  # in P(A).P(B) it multiplies
_END = re.compile(rf"\n|(?<!\\);|\\\\|\?+(?!\))|{_FULL_STOP}|(?<=\S)(?= {{3,}}[^\W\d]\w*: )")
_BETWEEN = re.compile(
    r",(?![0-9])|(?<![0-9]),|\$+|\\q?quad|\\[)\]]|&(?!\s*=)| {2,}"
    r"|\b(?=(?i:and|if|given|when|where|with|such|then|find|what)\b)"
)
_MARGIN = r"(?:[\s$,&]|\\[()\[\],;]|\\q?quad)"
_NEXT_FACT = r"[\w\\{} ]{1,40}(?:[(\[][^=]{1,200}[)\]] *)?="
_GAP = re.compile(rf"(?:\$|\\q?quad|\\[)\]]|(?<=[\w%}})]) {{2}}){_MARGIN}{{0,40}}(?={_NEXT_FACT})")
_OPENING = re.compile(rf"(?:{_MARGIN}|[-*•·](?=\s+[A-Za-z$\\]))*")
_CLOSING = re.compile(r"(?:[\s$,&]|[()\[\],;]\\|dauqq?\\)*")  # matched against the reversed text
_LABEL = re.compile(r"(?:\((?:[a-h]|[ivx]{1,4}|[0-9]{1,2})\)|(?:[a-h]|[ivx]{1,4}|[0-9]{1,2})\))(?=\s+[^\s=*/+-])\s*")
_NUMBERING = re.compile(r"(?:^|\n) *(?:[0-9]{1,2}|[a-h]|[ivx]{1,4})\. ")
_FILLER = re.compile(
    r"(?:(?:suppose|assume|that|we|are|given|know|have|and|let|then|also|hence|find|compute|calculate|the|following)\b[\s,:]*)*",
    re.IGNORECASE,
)
_BRACKET = re.compile(r"[(\[{]|[)\]}]")
_GAP_REACH = 2_000
_CUTS_TO_TRY = 6


@dataclass(frozen=True)
class Sentence:
    """Text between two full stops, semicolons or line breaks. It is notation only if the whole of it is."""

    span: Span
    label: str = ""
    statements: tuple[Parsed, ...] = ()
    failure: Failure | None = None

    @property
    def is_filler(self) -> bool:
        return not self.statements and self.failure is None


def sentences(source: str, text: str, dialects: Sequence[Dialect]) -> list[Sentence]:
    """`text` is the masked source."""
    found = []
    spans = list(itertools.islice(_between_ends(text), limits.STATEMENTS + 1))
    if len(spans) > limits.STATEMENTS:
        cause = f"the problem has more than {limits.STATEMENTS:,} statements."
        raise SymbayesError.at("limit", source, spans[-1], cause, "Split it, or save a network as a BIF file.")
    for span in spans:
        _limit_size(source, text, span)
        body = _trimmed(text, span)
        label = _LABEL.match(text, body.start, body.end)
        body = _trimmed(text, Span(label.end(), body.end)) if label else body
        numbering = _NUMBERING.match(text, max(text.rfind("\n", 0, span.end), 0))
        if _FILLER.fullmatch(text, body.start, body.end) or (numbering and numbering.end() > span.end):
            found += [Sentence(span)] if body.start < body.end else []
            continue
        result = (label and _labelled_probability(text, body)) or _statements(text, body, dialects)
        mark = label[0].strip() if label else ""
        found.append(
            Sentence(span, mark, failure=result) if isinstance(result, Failure) else Sentence(span, mark, result)
        )
    return found


def _between_ends(text: str) -> Iterator[Span]:
    """Those that are not blank."""
    start = 0
    for end in _END.finditer(text):
        stop = end.end() if end[0].startswith("?") else end.start()
        if text[start:stop].strip():
            yield Span(start, stop)
        start = end.end()
    if text[start:].strip():
        yield Span(start, len(text))


def _trimmed(text: str, span: Span) -> Span:
    opening = _OPENING.match(text, span.start, span.end)
    start = opening.end() if opening else span.start
    closing = _CLOSING.match(text[start : span.end][::-1])
    return Span(start, span.end - (closing.end() if closing else 0))


def _statements(text: str, span: Span, dialects: Sequence[Dialect]) -> tuple[Parsed, ...] | Failure:
    """The longest statement that the span starts with, and so on to its end."""
    found: list[Parsed] = []
    while span.start < span.end:
        result = _before_gap(text, span, dialects) or parse_statement(text, span, dialects)
        if isinstance(result, Failure):
            cuts = [cut.start() for cut in _BETWEEN.finditer(text, span.start + 1, min(result.position + 8, span.end))]
            heads = (_trimmed(text, Span(span.start, cut)) for cut in reversed(cuts[-_CUTS_TO_TRY:]))
            attempts = (parse_statement(text, head, dialects) for head in heads if head.end < span.end)
            first = next((attempt for attempt in attempts if isinstance(attempt, Parsed)), None)
            if first is None:
                return result
            result = first
        found.append(result)
        span = _trimmed(text, Span(result.span.end, span.end))
    return tuple(found)


def _labelled_probability(text: str, span: Span) -> tuple[Parsed, ...]:
    """After a part's label, as in "(b) P(A | B)", a probability alone is a question."""
    result = parse_statement(text, span, [CORE], starts=["part"])
    return (result,) if isinstance(result, Parsed) and any(result.tree.find_data("probability")) else ()


def _before_gap(text: str, span: Span, dialects: Sequence[Dialect]) -> Parsed | None:
    """A wide gap parts two facts, which could otherwise be read as one chain with a product in it."""
    gap = _GAP.search(text, span.start, min(span.end, span.start + _GAP_REACH))
    if gap is None or "=" not in text[span.start : gap.start()]:
        return None
    head = parse_statement(text, _trimmed(text, Span(span.start, gap.start())), dialects)
    return head if isinstance(head, Parsed) else None


def _limit_size(source: str, text: str, span: Span) -> None:
    if span.end - span.start > limits.STATEMENT_CHARACTERS:
        cause = f"this is longer than {limits.STATEMENT_CHARACTERS:,} characters."
        raise SymbayesError.at("limit", source, span, cause, "Put each statement on a line of its own.")
    depth = deepest = 0
    for bracket in _BRACKET.finditer(text, span.start, span.end):
        depth = depth + 1 if bracket[0] in "([{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    if deepest > limits.NESTING:
        raise SymbayesError.at(
            "limit", source, span, f"this is nested more than {limits.NESTING} deep.", "Simplify it."
        )
