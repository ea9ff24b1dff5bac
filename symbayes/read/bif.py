"""Reads a Bayesian network in BIF."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any

from lark import Token, UnexpectedInput

from symbayes import limits
from symbayes.errors import ErrorKind, Span, SymbayesError
from symbayes.model.facts import Variable
from symbayes.model.networks import ConditionalTable, Network
from symbayes.model.numbers import integer_digits
from symbayes.model.problem import Assumption, Problem
from symbayes.read import numerals
from symbayes.read.parsing import parser
from symbayes.read.text import clean

MOST_CHARACTERS = 20_000_000
MOST_ENTRIES = 2_000_000
TOLERANCE = Fraction(1, 10**6)

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_NUMBER = re.compile(r"\+?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|[0-9]+/0*[1-9][0-9]*)")
_EXPECTED = {
    "_SEMICOLON": '";"',
    "_RBRACE": '"}"',
    "_LBRACE": '"{"',
    "RPAR": '")"',
    "NUMBERS": "numbers",
    "WORD": "a name",
}
_FORM = "variable A { type discrete [ 2 ] { yes, no }; }  probability ( A ) { table 0.3, 0.7; }"


def read_bif(text: str) -> Problem:
    source = clean(text, MOST_CHARACTERS)
    try:
        tree = parser(("bif",), ("start",)).parse(source)
    except UnexpectedInput as error:
        raise _syntax_error(source, error) from error
    return _Reader(source).problem(tree.children)


def _syntax_error(source: str, error: UnexpectedInput) -> SymbayesError:
    at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
    start = len(source.rstrip()) - 1 if at_end else error.pos_in_stream or 0
    found = re.compile(r"\w+|.", re.DOTALL).match(source, start)
    possible = getattr(error, "expected", None) or getattr(error, "allowed", None) or ()
    expected = " or ".join(words for terminal, words in _EXPECTED.items() if terminal in possible)
    cause = "the file ends too soon." if at_end or not found else f'"{found[0][:40]}" cannot stand here in a BIF file.'
    advice = f"Write {expected} here." if expected else f"A network is written like this: {_FORM}"
    return SymbayesError.at("syntax", source, Span(start, found.end() if found else start), cause, advice)


@dataclass(frozen=True)
class _Block:
    """A variable's `probability` block."""

    name: Token
    parents: tuple[str, ...]
    entries: list[Any]


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._values: dict[str, tuple[str, ...]] = {}
        self._rescaled: list[int] = []
        self._entries = 0

    def problem(self, parts: list[Any]) -> Problem:
        declared = {self._declare(*part.children): part.children[0] for part in parts if part.data == "variable"}
        if not declared:
            raise SymbayesError("syntax", f"the file declares no variable.\nWrite a network like this: {_FORM}", 1)
        blocks: dict[str, _Block] = {}
        for block in (self._block(*part.children) for part in parts if part.data == "probability"):
            if blocks.setdefault(_name(block.name), block) is not block:
                raise self._error(block.name, f"{_name(block.name)} has a second table.", "Keep one.")
        for name in declared.keys() - blocks.keys():
            raise self._error(declared[name], f"{name} has no table.", f"Add a block: probability ( {name} ) {{ ... }}")
        self._refuse_cycles(blocks)
        tables = tuple(
            ConditionalTable(name, values, blocks[name].parents, tuple(self._rows(blocks[name])))
            for name, values in self._values.items()
        )
        lines = tuple(sorted(self._rescaled))
        network = Network(tables, lines)
        network.graph.prepare()
        facts = (*itertools.starmap(Variable, self._values.items()), network)
        return Problem(facts, assumptions=(_rescaling(lines),) if lines else ())

    def _declare(self, token: Token, declaration: Any) -> str:
        count, listed = declaration.children
        name, values = _name(token), _names(listed)
        if name in self._values:
            raise self._error(token, f"{name} is declared twice.", "Declare each variable once.")
        if len(set(values)) < len(values):
            raise self._error(count, f"{name} has a value twice.", "List each value once.")
        if int(count) != len(values):
            advice = "Correct the number. A value with a space in it goes in double quotes."
            raise self._error(count, f"{name} is said to have {count} values, but {len(values)} are listed.", advice)
        self._values[name] = values
        return name

    def _block(self, name: Token, *parts: Any) -> _Block:
        parents = parts[0].children if parts and parts[0].data == "names" else []
        for token in (name, *parents):
            if _name(token) not in self._values:
                raise self._error(token, f"{_name(token)} is not declared.", "Declare it, or correct its spelling.")
        if len(set(map(_name, parents))) < len(parents):
            raise self._error(name, f"{_name(name)} has a parent twice.", "List each parent once.")
        self._entries += math.prod(len(self._values[_name(token)]) for token in (name, *parents))
        if self._entries > MOST_ENTRIES:
            raise self._error(name, f"the tables have more than {MOST_ENTRIES:,} entries.", "Split it.", "limit")
        return _Block(name, tuple(map(_name, parents)), list(parts[bool(parents) :]))

    def _refuse_cycles(self, blocks: dict[str, _Block]) -> None:
        try:
            TopologicalSorter({name: block.parents for name, block in blocks.items()}).prepare()
        except CycleError as error:
            last = max((blocks[name].name for name in error.args[1]), key=lambda token: token.start_pos or 0)
            cause = f"the network has a cycle: {' -> '.join(error.args[1])}."
            raise self._error(last, cause, "Remove or reverse one of these edges.") from error

    def _rows(self, block: _Block) -> Iterator[str]:
        name = _name(block.name)
        conditions = list(itertools.product(*(self._values[parent] for parent in block.parents)))
        rows: dict[tuple[str, ...] | None, str] = {}
        for entry in block.entries:
            for condition, numbers in self._stated(entry, block, conditions):
                if condition in rows:
                    raise self._error(entry.children[-1], f"{name} has this row twice.", "Keep one.")
                rows[condition] = self._row(numbers, entry.children[-1], name)
        for condition in conditions:
            if condition not in rows and None not in rows:
                row = f"({', '.join(condition)})" if condition else "table"
                raise self._error(block.name, f"the table of {name} has a missing row: {row}.", f"Add: {row} ...;")
            yield rows.get(condition) or rows[None]

    def _stated(
        self, entry: Any, block: _Block, conditions: list[tuple[str, ...]]
    ) -> Iterator[tuple[tuple[str, ...] | None, list[str]]]:
        """The rows that an entry gives, each with its condition. The default row has None."""
        token = entry.children[-1]
        numbers = _COMMENT.sub(" ", token).replace(",", " ").lower().split()
        size = len(self._values[_name(block.name)]) * (len(conditions) if entry.data == "table" else 1)
        if len(numbers) != size:
            advice = "Give one for each value, with a point and not a comma for decimals."
            raise self._error(token, f"{_name(block.name)} needs {size} numbers here, not {len(numbers)}.", advice)
        if entry.data == "table":  # the variable's own value changes slowest
            yield from ((condition, numbers[index :: len(conditions)]) for index, condition in enumerate(conditions))
        else:
            yield self._condition(entry.children[0], block) if entry.data == "row" else None, numbers

    def _condition(self, labels: Any, block: _Block) -> tuple[str, ...]:
        if len(labels.children) != len(block.parents):
            cause = f"{_name(block.name)} has {len(block.parents)} parents, and this row names {len(labels.children)}."
            raise self._error(labels.children[0], cause, "Name a value of each parent, in their order.")
        for token, parent in zip(labels.children, block.parents, strict=True):
            if _name(token) not in self._values[parent]:
                advice = f"Write one of: {', '.join(self._values[parent][:20])}."
                raise self._error(token, f"{parent} has no value {_name(token)}.", advice)
        return _names(labels)

    def _row(self, numbers: list[str], token: Token, name: str) -> str:
        for number in numbers:
            if numerals.is_too_long(number):
                cause = f"a number has more than {limits.LITERAL_DIGITS:,} digits."
                raise self._error(token, cause, "Write a shorter one.", "limit")
            if not _NUMBER.fullmatch(number):
                raise self._error(token, f"{number} is not a probability.", "Write a number from 0 to 1.")
        values = list(map(Fraction, numbers))
        total = sum(values, Fraction())
        if total == 1:
            return " ".join(map(_plain, numbers))
        if abs(total - 1) > TOLERANCE:
            shown = f"{float(total):.10g}" if total < 10**9 else "far more than 1"
            raise self._error(token, f"a row of {name} sums to {shown}.", "Correct it, so that it sums to 1.")
        self._rescaled.append(token.line or 0)
        return " ".join("/".join(map(integer_digits, (value / total).as_integer_ratio())) for value in values)

    def _error(self, token: Token, cause: str, advice: str, kind: ErrorKind = "invalid") -> SymbayesError:
        return SymbayesError.at(kind, self._source, Span(token.start_pos or 0, token.end_pos or 0), cause, advice)


def _name(token: Token) -> str:
    return token[1:-1] if token.type == "QUOTED" else str(token)


def _names(listed: Any) -> tuple[str, ...]:
    return tuple(map(_name, listed.children))


def _plain(number: str) -> str:
    """As the model writes numbers: 0.5 for .5 and +0.5, and 1 for 1."""
    return re.sub(r"\.(?![0-9])", "", re.sub(r"^\.", "0.", number.replace("+", "")))


def _rescaling(lines: tuple[int, ...]) -> Assumption:
    if len(lines) == 1:
        return Assumption(f"the row on line {lines[0]} of the file, which misses 1 by at most 1e-6, is rescaled")
    return Assumption(
        f"{len(lines)} rows of the file (from line {lines[0]}), which miss 1 by at most 1e-6, are rescaled"
    )
