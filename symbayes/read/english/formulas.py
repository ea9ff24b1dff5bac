"""Notation inside a sentence: "If P(A) = 0.3 and ..., evaluate P(A or B)".

The pieces are read together by the notation reader, so that one can use the names of another. English between the
brackets, as in P(the pie is burnt | it is from oven 2), is handed on as the words "probability that ...".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbayes.errors import Span, SymbayesError
from symbayes.model.events import And, Atom
from symbayes.model.facts import Statement
from symbayes.model.node import AnyNode, Node, Style
from symbayes.model.problem import Problem
from symbayes.read.english.tokens import Token, tokenize
from symbayes.read.passage import Passage

FORMULA, ASKED = "FORMULA", "FORMULA?"
_CALL = (
    r"(?:(?<![A-Za-z])(?:Pr?|p(?=\([A-Z]))|\\mathbb\{P\}) ?(?:\\left)?"
    r"(?:\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)|\[[^\[\]\n]*\])"
)
_NAMED_ONLY = re.compile(r"(?<=probability )P\(([A-Z])\)(?= that )")
_NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)(?:\\?%)?|\\d?frac\{\w+\}\{\w+\}"
_COEFFICIENT = rf"{_NUMBER}|\(\d+/\d+\)"
_OPERAND = rf"(?:(?:{_COEFFICIENT}) ?)?{_CALL}(?:\.?{_CALL})*|\(?(?:{_NUMBER})[b-z]?(?![A-Za-z])\)?|\(?\b[b-z]\b\)?"
_FORMULA = re.compile(rf"(?:{_OPERAND})(?: *(?:[-+*/^=<>≤≥·×]|<=|>=) *(?:{_OPERAND}))*")
_TRAILING_ASK = re.compile(
    r" *(=( *\?| *_+)?(?= *(\n|$|\.))|(equals|is equal to)\b(?! *[\d.]) *_*|is(?= *[:?]? *_*\.? *(\n|$)))"
)
_RUNS_ON = re.compile(rf"{_CALL}|\([\d.]+ ?[-+]|[²³√]")
_CHOICE = rf"\$?(?:{_NUMBER})(?:/\d+)?\$?|[Nn]one of (?:these|the above)"
_CHOICES = re.compile(rf"(?:\s+(?:\([A-Ea-e]\)|[A-Ea-e][.)]) *(?:{_CHOICE})[,;.]?){{3,}}(?=\s*\Z)")
_LOGIC_WORDS = re.compile(r"\b(and|but|or|not|given|n|u|v)\b|\\\w+", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    span: Span
    text: str
    asked: bool


def with_formulas(passage: Passage, spans: list[Span]) -> tuple[Problem, list[list[Token]]]:
    """The notation with that inside the prose added, and the tokens of each span with a FORMULA for each piece."""
    source = passage.source
    pieces: list[Piece] = []
    stretches: list[list[Token]] = []
    for span in (part for whole in spans for part in _without_choices(source, whole)):
        found = list(_pieces(source, span))
        names = [piece for piece in found if _only_names(piece, source)]
        pieces += [piece for piece in found if piece not in names]
        tokens, at = [], span.start
        for piece in found:
            tokens += _prose_tokens(source, at, piece.span.start)
            token = Token(piece.span.start, piece.span.end, piece.text, ASKED if piece.asked else FORMULA)
            tokens += [token] * (piece not in names)
            at = piece.span.end
        stretches.append(tokens + _prose_tokens(source, at, span.end))
    notation = _read_together(passage, pieces) if pieces else passage.notation
    return _with_products_split(notation, stretches), stretches


def _only_names(piece: Piece, source: str) -> bool:
    """As in "find the probability P(S) that it snows", where S stands nowhere else."""
    named = _NAMED_ONLY.match(source, piece.span.start)
    return named is not None and len(re.findall(rf"\b{named[1]}\b", source)) == 1


def _without_choices(source: str, span: Span) -> list[Span]:
    """Without the answers that a multiple-choice question offers: (a) 1/4 (b) 1/3 (c) none of these."""
    match = _CHOICES.search(source, span.start, span.end)
    return [Span(span.start, match.start()), Span(match.end(), span.end)] if match else [span]


def _with_products_split(notation: Problem, stretches: list[list[Token]]) -> Problem:
    """P(AB) is P(A and B) if A and B stand alone somewhere, be it only in the prose."""
    letters = {token.text for tokens in stretches for token in tokens} | {atom.name for atom in notation.find(Atom)}
    named = {meaning.event for meaning in notation.meanings}

    def split(node: Node) -> Node | None:
        joined = isinstance(node, Atom) and re.fullmatch("[A-Z]{2,}", node.name) and not node.variable
        if not (isinstance(node, Atom) and joined and node not in named and letters.issuperset(node.name)):
            return None
        return And(tuple(map(Atom, node.name)))

    return notation.rewrite(split)


def _pieces(source: str, span: Span) -> Iterator[Piece]:
    for match in _FORMULA.finditer(source, span.start, span.end):
        if _RUNS_ON.match(source, match.end(), span.end) and "=" in match.group():
            cause, advice = "this formula could not be read.", "Write it on a line of its own, with * for a product."
            raise SymbayesError.at("unread", source, Span(*match.span()), cause, advice)
        calls = re.findall(_CALL, match.group())
        trailing = _TRAILING_ASK.match(source, match.end(), span.end)
        is_symbol = match.group().isalpha() and (
            trailing or re.search(r"(?i)(find|value of|determine) $", source[: match.start()][-12:])
        )
        if not is_symbol and (not calls or any(map(_is_english, calls))):
            continue
        text = re.sub(r"\)\.(?=P)", ") * ", match.group()).replace(" but ", " and ")
        text = (
            text[:-1] if text.count(")") > text.count("(") else text[1:] if text.count("(") > text.count(")") else text
        )
        asked = not re.search(r"[=<>≤≥]", re.sub(_CALL, "", text))
        yield Piece(Span(match.start(), trailing.end() if trailing and asked else match.end()), text, asked)


def _is_english(call: str) -> bool:
    inside = _LOGIC_WORDS.sub(",", call[re.search(r"[(\[]", call).end() :])  # type: ignore[union-attr]
    return bool(re.search(r"[A-Za-z]{2,} +\w|\w +[A-Za-z]{2,}", inside))


def _prose_tokens(source: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    for call in re.compile(_CALL).finditer(source, start, end):
        opening = call.start() + re.search(r"[(\[]", call.group()).end()  # type: ignore[union-attr]
        tokens += tokenize(source, start, call.start())
        tokens += [Token(call.start(), opening, word, word) for word in ("probability", "that")]
        inner = tokenize(source, opening, call.end() - 1)
        tokens += [replace(token, word="given") if token.word == "|" else token for token in inner]
        start = call.end()
    tokens += tokenize(source, start, end)
    return [replace(token, word="φ") if token.word == "∅" else token for token in tokens]


def _read_together(passage: Passage, pieces: list[Piece]) -> Problem:
    from symbayes.read.problem import read_notation

    notation = passage.notation
    letters = {atom.name for atom in notation.find(Atom) if re.fullmatch("[A-Z]", atom.name)}
    letters |= set(re.findall(r"\b[A-Z]\b", passage.source))
    lines = [f"Find {piece.text}" if piece.asked else piece.text for piece in pieces]
    text = "\n".join([*lines, *(f"Find P({letter})" for letter in sorted(letters))])
    read = read_notation(text, Span(0, len(text)))
    if read is None:
        failed = next(
            (p for p, line in zip(pieces, lines, strict=True) if not read_notation(line, Span(0, len(line)))), pieces[0]
        )
        advice = "Write it on a line of its own, such as P(A | B) = 0.9."
        raise SymbayesError.at("unread", passage.source, failed.span, "this formula could not be read.", advice)

    def placed(statements: tuple[AnyNode, ...]) -> Iterator[AnyNode]:
        for statement in statements:
            line = statement.span.line(text) - 1 if isinstance(statement, Statement) and statement.span else 0
            if line < len(pieces):
                yield replace(statement, span=pieces[line].span)  # type: ignore[call-arg]

    style = (
        notation.style if notation.facts and notation.style != Style(decimals=notation.style.decimals) else read.style
    )
    return replace(
        notation,
        facts=(*notation.facts, *placed(read.facts)),
        questions=(*notation.questions, *placed(read.questions)),
        style=replace(
            style,
            bare=notation.style.bare,
            decimals=read.style.decimals or (bool(notation.facts) and notation.style.decimals),
        ),
    )
