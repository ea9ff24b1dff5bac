"""Reads a problem's text: the notation in it first, and then any English."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from symbayes import limits
from symbayes.errors import Span, SymbayesError
from symbayes.model.facts import Fact, Statement, Variable
from symbayes.model.node import Style
from symbayes.model.problem import Meaning, Problem
from symbayes.model.questions import Question
from symbayes.plugins import modules_of
from symbayes.read import typos
from symbayes.read.genres import OutOfScopeError
from symbayes.read.names import Names, canonical
from symbayes.read.parsing import Failure, Parsed, dialects_for, too_deep
from symbayes.read.passage import Passage
from symbayes.read.resolving import resolved, validate
from symbayes.read.statements import Sentence, sentences
from symbayes.read.text import clean, masked

NO_BACKGROUND = Problem()
_EXAMPLE = "such as: P(A) = 0.3; P(B | A) = 0.9; P(B | not A) = 0.2; Find P(A | B)."
_SIGNS_THAT_GO_TOGETHER: list[tuple[set[str], dict[str, Any]]] = [
    ({"and", "or"}, {}),
    ({"∧", "∨"}, {"conjunction": "∧", "disjunction": "∨", "complement": "¬"}),
    ({"∩", "∪", "'", "^c", "bar"}, {"conjunction": "∩", "disjunction": "∪", "complement": "'"}),
]
_NAME_TOKENS = ("NAME", "JOINED", "SIGN_NAME", "QUOTED")


def read_problem(text: str, strict: bool = False, background: Problem = NO_BACKGROUND) -> tuple[Problem, ...]:
    """The readings of a problem, best first; only English has more than one.

    `background` is what a table or network file said. The names of its variables and values are taken verbatim.
    """
    source = clean(text)
    if background.facts and background.facts[-1].kind == "network":
        from symbayes.read.query import read_query

        if query := read_query(source, background):
            return (query,)
    hidden = masked(source, (fact for fact in background.facts if isinstance(fact, Variable)))
    found = _without_false_meanings(sentences(source, hidden, dialects_for(hidden)))
    if not hidden.strip() and not background.facts:
        raise SymbayesError("syntax", f"the problem is empty.\nWrite facts and a question, {_EXAMPLE}", line=1)
    failures = [sentence.failure for sentence in found if sentence.failure]
    mistyped = [failure for failure in failures if typos.is_mistyped(hidden, failure)]
    if failures and failures == mistyped and not any(typos.has_phrases(hidden, failure) for failure in failures):
        raise typos.syntax_error(source, hidden, failures[0])
    notation = _assemble(source, found, background)
    try:
        readings = (
            _read_prose(Passage(source, _prose(source, hidden, found), notation, strict)) if failures else (notation,)
        )
    except SymbayesError as error:
        if failures == mistyped and error.kind == "unread":
            raise typos.syntax_error(source, hidden, failures[0]) from error
        raise
    readings = tuple(replace(reading, source=source, from_english=bool(failures)) for reading in readings)
    validate(readings[0])
    return readings


def read_notation(source: str, span: Span) -> Problem | None:
    """What a stretch of a cleaned source says, if the whole of it is notation. For notation inside a sentence."""
    hidden = " " * span.start + masked(span.text(source))
    found = sentences(source, hidden, dialects_for(hidden))
    return None if any(sentence.failure for sentence in found) else _assemble(source, found, NO_BACKGROUND)


def _read_prose(passage: Passage) -> tuple[Problem, ...]:
    from symbayes.read import english  # its word lists and grammar are not needed for notation

    refusals = []
    for reader in (*modules_of("symbayes.read.genres"), english):
        try:
            if readings := reader.read_prose(passage):
                return tuple(readings)
        except SymbayesError as error:
            if error.kind != "unread" or isinstance(error, OutOfScopeError):
                raise
            refusals.append(error)
    raise refusals[0]


def _assemble(source: str, found: Sequence[Sentence], background: Problem) -> Problem:
    parsed = [(sentence.label, statement) for sentence in found for statement in sentence.statements]
    names = _names([statement.tree for _, statement in parsed], background)
    habits: dict[str, Any] = {"decimals": False}
    statements: list[Statement] = []
    for label, one in parsed:
        for built in one.dialect.builder(source, one.span, names, habits).build(one.tree):
            if built.is_deeper_than(limits.OPERATOR_DEPTH):
                raise too_deep(source, one.span)
            marks = {"label": label} if isinstance(built, Question) and not built.label else {}
            statements.append(replace(built, span=one.span, **marks))
    problem = Problem(
        facts=tuple(statement for statement in statements if isinstance(statement, Fact)),
        questions=tuple(statement for statement in statements if isinstance(statement, Question)),
        meanings=tuple(statement for statement in statements if isinstance(statement, Meaning)),
        style=_style(habits),
        source=source,
    )
    for dialect in dict.fromkeys(one.dialect for _, one in parsed):
        problem = dialect.finish(problem) if dialect.finish else problem
    return resolved(problem, background)


def _style(habits: dict[str, Any]) -> Style:
    """An author who writes one sign of set theory, or of logic, would write its other signs too."""
    used = set(habits.values())
    usual = next((signs for cues, signs in _SIGNS_THAT_GO_TOGETHER if used & cues), {})
    return Style(**usual | habits)


def _names(trees: list[Tree[Token]], background: Problem) -> Names:
    names = Names()
    for variable in background.facts:
        if isinstance(variable, Variable):
            names.verbatim.update((variable.name, *variable.values))
    for tree in trees:
        for token in tree.scan_values(lambda _: True):
            if token.type == "NAME":
                names.events.add(names.spelled(token))
            elif token.type == "SYMBOL" and len(name := names.spelled(token)) == 1:
                names.symbols.add(name)
    return names


def _without_false_meanings(found: list[Sentence]) -> list[Sentence]:
    """ "Note: ..." has the form of a meaning. It is one only if its name is an event of the notation."""

    def tokens(statement: Parsed) -> Iterator[str]:
        typed = statement.tree.scan_values(lambda _: True)
        return (canonical(token) for token in typed if token.type in _NAME_TOKENS)

    statements = [statement for sentence in found for statement in sentence.statements]
    if not any(statement.tree.data == "meaning" for statement in statements):
        return found
    used = {name for statement in statements if statement.tree.data != "meaning" for name in tokens(statement)}
    all_notation = not any(sentence.failure for sentence in found)

    def is_false(statement: Parsed) -> bool:
        if statement.tree.data != "meaning":
            return False
        name, words = next(tokens(statement)), str(statement.tree.children[-1])
        return words.endswith("?") or not (name in used or (all_notation and used and re.fullmatch(r"\w\d*", name)))

    return [
        Sentence(sentence.span, failure=Failure(sentence.span, sentence.span.start, frozenset()))
        if any(map(is_false, sentence.statements))
        else sentence
        for sentence in found
    ]


def _prose(source: str, hidden: str, found: list[Sentence]) -> tuple[Span, ...]:
    """Each run of sentences that are not notation, with its last full stop, and cut at comments."""
    spans = []
    for is_notation, group in itertools.groupby(found, key=lambda sentence: bool(sentence.statements)):
        run = list(group)
        if is_notation or all(sentence.is_filler for sentence in run):
            continue
        start, end = run[0].span.start, run[-1].span.end
        end += source[end : end + 1] in (".", ";")
        for comment in re.compile(r"#.*").finditer(source, start, end):
            if comment.start() >= start and not hidden[comment.start() : comment.end()].strip():
                spans.append(Span(start, comment.start()))
                start = comment.end()
        spans.append(Span(start, end))
    return tuple(span for span in spans if span.text(source).strip())
