"""Parses one statement, in whichever dialect of the notation takes it."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedInput

from symbayes import limits
from symbayes.errors import Span, SymbayesError
from symbayes.model.layout import GREEK
from symbayes.model.problem import Problem
from symbayes.read.names import canonical
from symbayes.read.notation import NotationBuilder


@cache
def parser(grammars: tuple[str, ...], starts: tuple[str, ...], debug: bool = False) -> Lark:
    """An LALR parser for several files of grammar/ read as one, so that a later file may %extend an earlier."""
    text = "\n".join(files("symbayes.grammar").joinpath(f"{name}.lark").read_text("utf-8") for name in grammars)
    return Lark(text, parser="lalr", start=list(starts), maybe_placeholders=False, debug=debug)


@dataclass(frozen=True)
class Dialect:
    """The notation with a family's additions."""

    grammars: tuple[str, ...] = ("terms", "notation")
    starts: tuple[str, ...] = ("relations", "question", "structure", "meaning")
    """Rules to try in turn. The builder's method for each returns a list of statements."""
    builder: type[NotationBuilder] = NotationBuilder
    finish: Callable[[Problem], Problem] | None = None
    """Sees the whole problem before its names are resolved, if any statement was in this dialect."""


CORE = Dialect()
# Every statement of the core has one of these. Looking first spares a word problem the building of a parser.
_CORE_CUE = re.compile(
    r"[^\w\s.,;?!%'$/\"-]"
    r"|\b(?:independent|exclusive|disjoint|exhaustive|partition|implies|equally|complementary|events)\b"
    r"|\b(?:find|compute|calculate|evaluate|determine|what)\b(?:\s+\S+){1,6}$|^\S+\s*\?",
    re.IGNORECASE,
)
_DEEPEST_TREE = limits.OPERATOR_DEPTH + 3 * limits.NESTING  # a bracket adds levels that are no operators
_QUESTION_FIRST = sorted(CORE.starts, key=lambda start: start != "question")


@dataclass(frozen=True)
class Parsed:
    span: Span
    tree: Tree[Token]
    dialect: Dialect


@dataclass(frozen=True)
class Failure:
    """Where the grammar that got furthest stopped, and the terminals that it could have taken there."""

    span: Span
    position: int
    expected: frozenset[str]


def dialects_for(text: str) -> list[Dialect]:
    """Those that the text has a cue for, and then the core."""
    cued = (name for name, cues in _cues().items() if any(cue.search(text) for cue in cues))
    return [*(import_module(f"symbayes.read.dialects.{name}").DIALECT for name in cued), CORE]


@cache
def _cues() -> dict[str, list[re.Pattern[str]]]:
    listed = tomllib.loads(files("symbayes.read.dialects").joinpath("cues.toml").read_text("utf-8"))
    return {name: list(map(re.compile, patterns)) for name, patterns in listed.items()}


def parse_statement(text: str, span: Span, dialects: Sequence[Dialect], starts: Sequence[str] = ()) -> Parsed | Failure:
    """`text` is the whole masked source."""
    statement = span.text(text)
    asks = statement[:5].lower() == "find "
    furthest = Failure(span, span.start, frozenset())
    for dialect in dialects:
        if dialect is CORE and not _CORE_CUE.search(statement):
            continue
        for start in starts or (_QUESTION_FIRST if dialect is CORE and asks else dialect.starts):
            try:
                tree = parser(dialect.grammars, (*dialect.starts, "part")).parse(statement, start=start)
            except UnexpectedInput as error:
                failure = _failure(error, span)
            else:
                _limit_depth(tree, text, span)
                word = _stray_word(tree)
                if word is None:
                    return Parsed(span, tree, dialect)
                failure = Failure(span, span.start + (word.start_pos or 0), frozenset())
            if failure.position > furthest.position:
                furthest = failure
    return furthest


def _limit_depth(tree: Tree[Token], text: str, span: Span) -> None:
    """Whatever walks the tree later does so by recursion."""
    level = [tree]
    for _ in range(_DEEPEST_TREE):
        level = [child for parent in level for child in parent.children if isinstance(child, Tree)]
        if not level:
            return
    raise too_deep(text, span)


def too_deep(source: str, span: Span) -> SymbayesError:
    cause = f"operators are nested more than {limits.OPERATOR_DEPTH} deep here."
    return SymbayesError.at("limit", source, span, cause, "Simplify it.")


def _failure(error: UnexpectedInput, span: Span) -> Failure:
    at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
    expected = getattr(error, "expected", None) or getattr(error, "allowed", None) or ()
    return Failure(span, span.end if at_end else span.start + (error.pos_in_stream or 0), frozenset(expected))


def _stray_word(tree: Tree[Token]) -> Token | None:
    """A word of English that the grammar took for a name or a factor."""
    if tree.data in ("described", "partition", "are_independent"):
        listed = list(next(tree.find_data("events")).scan_values(lambda _: True))
        if len(listed) == 1:  # "they are independent"
            return listed[0]
    if tree.data == "blank" and len(typed := list(tree.scan_values(lambda _: True))) == 1 and _is_word(typed[0]):
        return typed[0]  # "Why?"
    for product in tree.find_data("product"):
        for before, after in zip(product.children, product.children[1:], strict=False):
            if isinstance(before, Tree) and isinstance(after, Tree):
                words = [token for part in (before, after) if part.data == "symbol" for token in part.children]
                for word in words:
                    if isinstance(word, Token) and _is_word(word):
                        return word
    return None


def _is_word(token: Token) -> bool:
    name = canonical(str(token))
    return len(name) > 2 and name.isalpha() and name not in GREEK
