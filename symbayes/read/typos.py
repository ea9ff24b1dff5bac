"""Tells mistyped notation from English, and says what to write instead."""

import difflib
import itertools
import re

from symbayes.errors import Span, SymbayesError
from symbayes.model.events import Atom
from symbayes.model.problem import Problem
from symbayes.read.parsing import Failure

_CLOSE = 0.84
_MOST_NAMES_TO_COMPARE = 30
_KEYWORDS = ("Find", "given", "independent", "mutually", "exclusive", "partition", "implies", "equally", "likely")
_NOT_PROSE = {"and", "not", "are", "what", "the", "sample", "space", *(word.lower() for word in _KEYWORDS)}
_PROBABILITY = re.compile(r"(?<![A-Za-z])(?:Pr|P|p|\\mathbb\{P\})\s*[(\[]|=\s*\\?\{|\([^(|]*\|[^=]{0,200}=")
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_WORD = re.compile(r"(?<![\\\w])[^\W\d]{3,}")
_OPEN_ENDING = re.compile(r"\b[Tt]hen,? +Pr? ?\(.{1,200}\) *is[ :_]*$")
_SEVERAL_WORDS = re.compile(r"[(|,]\s*((?!not )[^\W\d]\w+ +(?!(?:and|or|given)\b)[^\W\d]\w+)")


def is_mistyped(text: str, failure: Failure) -> bool:
    """Whether the statement was plainly meant as notation."""
    statement = failure.span.text(text)
    words = [word for word in _WORD.findall(_BRACKETED.sub("", statement)) if word.lower() not in _NOT_PROSE]
    return len(words) <= 1 and bool(_PROBABILITY.search(statement) or any(map(_meant, words)))


def has_phrases(text: str, failure: Failure) -> bool:
    """Whether it opens with words or has an event in words, which the reader of English may yet make sense of."""
    statement = failure.span.text(text)
    opens_with_words = re.match(r"[^\W\d]{2,} +[^\W\d]{2,} ", statement)
    return bool(_SEVERAL_WORDS.search(statement) or opens_with_words or _OPEN_ENDING.search(statement))


def syntax_error(source: str, text: str, failure: Failure) -> SymbayesError:
    statement = failure.span.text(text)
    for word in _WORD.finditer(text, failure.span.start, failure.span.end):
        if keyword := _meant(word[0]):
            place = Span(*word.span())
            return SymbayesError.at("syntax", source, place, f'"{word[0]}" is not a known word.', f'Write "{keyword}".')
    found = re.compile(r"\w+|\S").match(source, failure.position, failure.span.end)
    place = Span(failure.position, found.end() if found else failure.position + 1)
    cause = f'"{found[0][:40]}" cannot stand here.' if found else "the statement ends too soon."
    return SymbayesError.at("syntax", source, place, cause, _advice(statement, failure, found[0] if found else ""))


def lookalike_names(problem: Problem) -> list[str]:
    """A remark on each pair of events that may be one event typed in two ways."""
    names = list(dict.fromkeys(atom.name for atom in problem.find(Atom) if not atom.variable))[:_MOST_NAMES_TO_COMPARE]
    return [
        f"{first} and {second} are taken as different events. If they are one, spell them alike."
        for first, second in itertools.combinations(names, 2)
        if first.lower() == second.lower() or ((first + second).isalpha() and _is_close(first, second))
    ]


def _is_close(first: str, second: str) -> bool:
    return difflib.SequenceMatcher(None, first.lower(), second.lower()).ratio() >= _CLOSE


def _meant(word: str) -> str | None:
    keywords = {keyword.lower(): keyword for keyword in _KEYWORDS}
    close = [] if word.lower() in _NOT_PROSE else difflib.get_close_matches(word.lower(), keywords, 1, cutoff=_CLOSE)
    return keywords[close[0]] if close and not close[0].endswith(word.lower()) else None


def _advice(statement: str, failure: Failure, found: str) -> str:
    opened = sum(map(statement.count, "([{")) - sum(map(statement.count, ")]}"))
    if opened:
        return f"A bracket is not {'closed' if opened > 0 else 'opened'}. Write a fact like P(A | B) = 0.4."
    if phrase := _SEVERAL_WORDS.search(statement):
        return f'Name an event with one word, or put its name in double quotes: P("{phrase[1]}").'
    if found == "|":
        return 'A probability has one "|", with an event on each side. Join conditions with "and": P(A | B and C).'
    if found == "≈":
        return "Numbers are taken as exact. Write = in place of ≈."
    if "=" not in statement and not statement.lower().startswith(("find", "what")):
        return "Give it a value, as in P(A | B) = 0.4, or ask for it: Find P(A | B)."
    if "NUMBER" in failure.expected and "COMPARISON" not in failure.expected:
        return "Write a number here, such as 0.4, 40% or 2/5."
    if "NAME" in failure.expected:
        return "Write an event here, such as A, not A or A and B. A name starts with a letter, or is in double quotes."
    return "Write one fact like P(A | B) = 0.4, or one question like Find P(B | A). A comment starts with #."
