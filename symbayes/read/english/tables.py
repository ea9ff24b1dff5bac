"""Two-way tables of counts or probabilities, written in Markdown or with tabs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from math import inf

from symbayes.errors import Span, SymbayesError
from symbayes.model.events import And, Atom, Event, negate
from symbayes.model.facts import Fact, Partition, Relation
from symbayes.model.terms import Prob
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.definitions import words_at
from symbayes.read.english.facts import term
from symbayes.read.english.frames import Parts
from symbayes.read.english.hypotheses import are_opposite
from symbayes.read.english.lexicon import Phrase, coined, has, keys, spoken
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.tokens import Quantity, tokenize

_TABLE = re.compile(r"(?:^[^\n|\t]*[|\t][^\n|\t]*[|\t][^\n]*(?:\n|\Z)){3,}", re.MULTILINE)
_RULE = re.compile(r"[\s|:+-]*")
_TOTAL = re.compile(r"(?i)((grand|row|column) )?(totals?|sum|all)")


Cells = dict[tuple[Event | None, Event | None], tuple[Quantity, Span]]
"""By row and column; None for a total."""


@dataclass
class Table:
    span: Span
    families: list[Family] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    headings: Phrase = ()
    """Every word above the columns, which sets the scene as prose would."""
    numbers: set[Fraction] = field(default_factory=set)


def without_table(source: str, spans: Sequence[Span]) -> tuple[list[Span], Table | None]:
    """The spans less the table in them, and what it says."""
    for match in _TABLE.finditer(source):
        if "P(" in match.group() or not any(span.start < match.end() and match.start() < span.end for span in spans):
            continue
        kept = [Span(span.start, min(span.end, match.start())) for span in spans if span.start < match.start()]
        kept += [Span(max(span.start, match.end()), span.end) for span in spans if span.end > match.end()]
        return kept, _read(source, Span(*match.span()))
    return list(spans), None


def _cells(source: str, span: Span) -> Iterator[list[Span]]:
    for line in re.compile(r"[^\n]+").finditer(source, span.start, span.end):
        if not _RULE.fullmatch(line.group()):
            start = line.start() + (line.group().index("|") + 1 if line.group().lstrip().startswith("|") else 0)
            end = line.start() + len(line.group().rstrip().removesuffix("|"))
            cuts = [start - 1, *(at for at in range(start, end) if source[at] in "|\t"), end]
            yield [Span(left + 1, right) for left, right in pairwise(cuts)]


def _read(source: str, span: Span) -> Table:
    def refusal(place: Span, cause: str) -> SymbayesError:
        advice = "Write a heading for each row and column, and one count or probability in each cell."
        return SymbayesError.at("unread", source, place, cause, advice)

    def number(cell: Span) -> Quantity:
        tokens = [t for t in with_quantities(tokenize(source, cell.start, cell.end), source) if t.word != "*"]
        if len(tokens) != 1 or tokens[0].quantity is None:
            raise refusal(cell, "this cell of the table is not a number.")
        return tokens[0].quantity

    header, *lines = _cells(source, span)
    if len(lines) < 2 or any(len(line) != len(header) for line in lines):
        raise refusal(span, "the rows of this table differ in length.")
    corner = header[0].text(source)
    axes = [Span(header[0].start + m.start(), header[0].start + m.end()) for m in re.finditer(r"[^/\\]+", corner)]
    headings = [[line[0] for line in lines], header[1:]]
    same = {cell.text(source).strip() for cell in headings[0]} & {cell.text(source).strip() for cell in headings[1]}
    qualified = len(axes) == 2 and any(not _TOTAL.fullmatch(text) for text in same)
    table = Table(span, headings=tuple(word for cell in header for word in words_at(source, cell) if word.tag == "W"))
    rows, columns = (
        _axis(source, cells, words_at(source, axes[side]) if len(axes) > side else (), qualified, table)
        for side, cells in enumerate(headings)
    )
    cells = {
        (row, column): (number(cell), cell)
        for row, line in zip(rows, lines, strict=True)
        for column, cell in zip(columns, line[1:], strict=True)
    }
    inner = {place: found[0].value for place, found in cells.items() if None not in place}
    whole = sum(inner.values(), Fraction(0))
    counted = all(found[0].kind == "count" for found in cells.values())
    if not counted and whole != 1 and len(table.families) == 2 and _as_rates(table, cells, columns):
        return table
    if not whole or (not counted and whole != 1) or len(table.families) < 2:
        raise refusal(span, "this is not a two-way table of counts, or of probabilities that add up to 1.")
    for (row, column), (quantity, cell) in cells.items():
        if quantity.value != sum(v for (r, c), v in inner.items() if row in (None, r) and column in (None, c)):
            raise refusal(cell, "this total is not the sum of its cells.")
        table.numbers |= {quantity.value, whole}
        if event := And((row, column)) if row and column else row or column:
            written = f"{quantity.written}/{whole}" if counted else quantity.written
            table.facts.append(Relation(Prob(event), term(written), span=cell))
    return table


def _as_rates(table: Table, cells: Cells, columns: list[Event | None]) -> bool:
    """Reads a table whose rows are cases, with one column of priors and another of rates. False if it is not one."""
    by_column = {
        column: {row: cell for (row, c), cell in cells.items() if c == column and row} for column in columns if column
    }
    priors = [column for column, found in by_column.items() if sum(cell[0].value for cell in found.values()) == 1]
    if len(columns) != 2 or len(priors) != 1 or any(cell[0].value > 1 for cell in cells.values()):
        return False
    rated = next(concept for concept in table.families.pop().concepts if concept.event != priors[0])
    words = tuple(word for word in rated.parts.event if word.tag not in ("PROB", "RATE", "OF", "MARK", "COMMA"))
    if not keys(words) or rated.negated or has(words, "AND", "OR", "IF"):
        return False
    table.families.append(Family([Scheme().concept(Parts(words), event=rated.event)]))
    table.facts.pop()
    for row, (quantity, cell) in by_column[priors[0]].items():
        table.facts.append(Relation(Prob(row), term(quantity.written), span=cell))
    for row, (quantity, cell) in by_column[rated.event].items():
        table.facts.append(Relation(Prob(rated.event, row), term(quantity.written), span=cell))
    return True


def _axis(source: str, cells: list[Span], title: Phrase, qualified: bool, table: Table) -> list[Event | None]:
    """The event of each heading, None for a total. With `qualified`, the title is part of each heading's name."""
    named = {
        cell: Parts(words_at(source, cell), context=title)
        for cell in cells
        if not _TOTAL.fullmatch(cell.text(source).strip(" *"))
    }
    if title and {spoken(parts.event).lower() for parts in named.values()} == {"yes", "no"}:
        named = {
            cell: Parts((*(w for w in parts.event if w.tag == "NOT"), coined("has", title[0], "HAS"), *title))
            for cell, parts in named.items()
        }
    concepts = {cell: _concept(cell, parts, title if qualified else ()) for cell, parts in named.items()}
    listed = list(concepts.values())
    if len(listed) == 2 and are_opposite(*named.values()) and any(concept.negated for concept in listed):
        kept, denied = sorted(listed, key=lambda concept: concept.negated)
        denied.event = negate(kept.event)
        table.families.append(Family([kept]))
    elif len(listed) > 1:
        table.families.append(Family(listed, exhaustive=True))
        table.facts.append(Partition(tuple(concept.event for concept in listed), span=table.span))
    return [concepts[cell].event if cell in concepts else None for cell in cells]


def _concept(cell: Span, parts: Parts, title: Phrase) -> Concept:
    """A heading's every word names it, even one such as "never" or "other"."""
    alone = not keys(parts.event)
    words = tuple(replace(word, key=word.key or word.word, light=False) if alone else word for word in parts.event)
    content = tuple(replace(word, light=False) for word in (*words, *title) if word.key)
    adjunct = next((word.start for word in words[1:] if word.word in ("while", "when", "during", "in")), inf)
    weak = tuple(word for word in content if word in title or word.start >= adjunct)
    return Concept(
        Atom(f"@{cell.start}"), content, replace(parts, subject=title), has(words, "NOT") and not alone, weak
    )


def with_headings(words: Phrase, table: Table) -> Phrase:
    """A word such as "never" is a name where the table has it as a heading."""
    headings = {word.word for family in table.families for word in family.words if word.tag != "W"} - {"no", "not"}
    return tuple(
        replace(word, tag="W", key=word.word) if word.word in headings and not word.key else word for word in words
    )
