"""What a table says: two-way counts or probabilities, one line of them, rates for each case, or priors beside rates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from symbayes.errors import Span, SymbayesError
from symbayes.model.events import And, Event, Not, negate
from symbayes.model.facts import Fact, Partition, Relation
from symbayes.model.terms import Prob
from symbayes.read.english.concepts import Family
from symbayes.read.english.definitions import words_at
from symbayes.read.english.facts import term
from symbayes.read.english.lexicon import Phrase, has, is_plural, keys, listed, listed_words
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.tables.axes import Axis, Heading, axis_of
from symbayes.read.english.tables.grids import Grid, find_grid
from symbayes.read.english.tokens import Quantity, tokenize
from symbayes.read.english.wordlists import table as word_table

MOST_CELLS = 400


@dataclass
class Table:
    span: Span
    axes: list[Axis] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    scene: Phrase = ()
    """Words that set the scene as prose would, such as those above the columns."""
    numbers: set[Fraction] = field(default_factory=set)
    total: Fraction | None = None
    """How many there are in all, in a table of counts."""
    has_totals: bool = False
    nested: list[Axis] = field(default_factory=list)
    """The axes of two headings of which the first has the larger number in every line."""
    has_rates: bool = False
    """Whether it is a line of priors beside a line of rates."""
    is_prose: bool = False
    """Whether the text only lists its numbers."""

    @property
    def families(self) -> list[Family]:
        return [axis.family() for axis in self.axes]

    def add_axis(self, axis: Axis) -> None:
        self.axes.append(axis)
        self.facts += [] if axis.is_lone else [Partition(axis.events, span=self.span)]

    def rename(self, old: Event, new: Event) -> None:
        old, new = (old.event, negate(new)) if isinstance(old, Not) else (old, new)
        swaps = {old: new, negate(old): negate(new)}
        self.facts = [fact.rewrite(lambda n: swaps.get(n) if isinstance(n, Event) else None) for fact in self.facts]
        for axis in self.axes:
            axis.rename(old, new)


@dataclass(frozen=True)
class _Cell:
    row: Heading | None
    column: Heading | None
    """None for a total."""
    span: Span
    quantity: Quantity | None

    @property
    def is_inner(self) -> bool:
        return self.row is not None and self.column is not None

    def takes_in(self, other: "_Cell") -> bool:
        return other.is_inner and self.row in (None, other.row) and self.column in (None, other.column)


def without_table(source: str, spans: Sequence[Span]) -> tuple[list[Span], Table | None]:
    """The spans less the table in them, and what it says."""
    grid = find_grid(source, spans)
    if grid is None:
        return list(spans), None
    if sum(map(len, grid.lines)) > MOST_CELLS:
        raise SymbayesError("limit", f"A table in English is read up to {MOST_CELLS} cells. Give it as a data file.")
    start, end = grid.span.start, grid.span.end
    kept = [Span(span.start, min(span.end, start)) for span in spans if span.start < start]
    kept += [Span(max(span.start, end), span.end) for span in spans if span.end > end]
    return kept, _TableReader(source, grid).read()


class _TableReader:
    def __init__(self, source: str, grid: Grid) -> None:
        self._source = source
        self._span = grid.span
        if any(len(line) != len(grid.lines[0]) for line in grid.lines):
            raise self._refusal(grid.span, "the rows of this table differ in length.")
        header, *lines = grid.lines
        titles = self._titles(header[0])
        above = [cell for cell in header[1:] if self._text(cell)]
        if len(above) == 1 and len(header) > 2 and len(lines) > 1:  # a title over the headings of the columns
            header, *lines = lines
            titles = (self._titles(header[0])[0] or titles[0], words_at(source, above[0]))
        elif len(lines) == 1:  # the numbers are in one row: it is read as a column
            header, *lines = (list(line) for line in zip(header, *lines, strict=True))
        self._rows, rows = self._axis([line[0] for line in lines], titles[0])
        self._columns, columns = self._axis(header[1:], titles[1])
        self._cells = [
            _Cell(row, column, cell, self._number(cell))
            for row, line in zip(rows, lines, strict=True)
            for column, cell in zip(columns, line[1:], strict=True)
        ]
        scene = tuple(word for cell in header for word in words_at(source, cell) if word.tag == "W")
        self._table = Table(grid.span, scene=scene)

    def _refusal(self, place: Span, cause: str) -> SymbayesError:
        advice = "Write a heading for each row and column, and one count or probability in each cell."
        return SymbayesError.at("unread", self._source, place, cause, advice)

    def _text(self, cell: Span) -> str:
        return cell.text(self._source).strip(" *").lower()

    def _titles(self, corner: Span) -> tuple[Phrase, Phrase]:
        """ "Rows / Columns", or a title for the rows only."""
        pieces = re.compile(r"[^/\\]+").finditer(self._source, corner.start, corner.end)
        titles = [words_at(self._source, Span(*piece.span())) for piece in pieces]
        return (titles[0], titles[1]) if len(titles) == 2 else (words_at(self._source, corner), ())

    def _axis(self, cells: list[Span], title: Phrase) -> tuple[Axis, list[Heading | None]]:
        """The axis, and the heading of each cell; None for a total."""
        totals = word_table("rules")["tables"]["totals"] if len(cells) > 1 else []
        named = [cell for cell in cells if self._text(cell) not in totals]
        axis = axis_of(self._source, named, title)
        for cell, heading in zip(named, axis.headings, strict=True):
            if not heading.words:
                raise self._refusal(cell if self._text(cell) else self._span, "this table lacks a heading.")
        return axis, [axis.headings[named.index(cell)] if cell in named else None for cell in cells]

    def _number(self, cell: Span) -> Quantity | None:
        """None for a blank."""
        tokens = with_quantities(tokenize(self._source, cell.start, cell.end), self._source)
        tokens = [token for token in tokens if token.word not in ("*", "$", "\n")]
        if all(token.word in listed_words("rules.tables.blanks") for token in tokens):
            return None
        if len(tokens) != 1 or tokens[0].quantity is None:
            raise self._refusal(cell, "this cell of the table is not a number.")
        return tokens[0].quantity

    def read(self) -> Table:
        rows, columns = self._rows, self._columns
        if len(rows.headings) > 1 and len(columns.headings) == 1 and self._is_measure(columns.headings[0]):
            self._read_joint([rows])
        elif min(len(rows.headings), len(columns.headings)) < 2:
            raise self._refusal(self._span, "this is not a table of counts, or of probabilities that add up to 1.")
        elif self._is_counted or not (self._read_conditional() or self._read_rates()):
            shared = {h.spelling for h in rows.headings if h.spelling} & {h.spelling for h in columns.headings}
            rows.is_qualified = columns.is_qualified = bool(shared and rows.title and columns.title)
            self._read_joint([rows, columns])
        return self._table

    @property
    def _is_counted(self) -> bool:
        return all(cell.quantity.kind == "count" for cell in self._cells if cell.quantity)

    def _is_measure(self, heading: Heading) -> bool:
        """Whether the one line of numbers says how many there are of each case, and the cases do not overlap."""
        overlaps = any(has(row.words, "GROUP", "ONLY") for row in self._rows.headings)
        measures = any(listed(word, "rules.tables.measures") or is_plural(word) for word in heading.words)
        return measures and not overlaps

    def _read_joint(self, axes: list[Axis]) -> None:
        table, counted = self._table, self._is_counted
        values = self._filled()
        whole = sum((values[cell] for cell in self._cells if cell.is_inner), Fraction(0))
        if not whole or (not counted and whole != 1):
            raise self._refusal(self._span, "this is not a table of counts, or of probabilities that add up to 1.")
        for axis in axes:
            table.add_axis(axis)
        table.total = whole if counted else None
        table.has_totals = any(cell.row is None and cell.column is None for cell in self._cells)
        table.nested = [axis for axis in axes if len(axes) == 2 and self._is_nested(axis)]
        for cell in self._cells:
            if values[cell] != sum(values[other] for other in self._cells if cell.takes_in(other)):
                raise self._refusal(cell.span, "this total is not the sum of its cells.")
            table.numbers |= {values[cell], whole}
            events = tuple(heading.event for heading in (cell.row, cell.column)[: len(axes)] if heading)
            if events and cell.quantity:
                written = f"{cell.quantity.written}/{whole}" if counted else cell.quantity.written
                event = And(events) if len(events) > 1 else events[0]
                table.facts.append(Relation(Prob(event), term(written), span=cell.span))

    def _is_nested(self, axis: Axis) -> bool:
        first, *others = self._lines(axis).values()
        is_summed = any((cell.row if axis is self._rows else cell.column) is None for cell in self._cells)
        if len(others) != 1 or is_summed or first.keys() != others[0].keys():
            return False
        return all(first[heading][0].value >= others[0][heading][0].value for heading in first)

    def _filled(self) -> dict[_Cell, Fraction]:
        """The value of every cell. A blank has the one that the totals leave for it."""
        values = {cell: cell.quantity.value for cell in self._cells if cell.quantity}
        sums = list(self._sums())
        if not self._is_counted:
            values[whole := _Cell(None, None, self._span, None)] = Fraction(1)
            sums += [(whole, parts) for parts in self._ways_to_add_up()]
        for _ in range(len(self._cells) - sum(cell in values for cell in self._cells)):
            for total, parts in sums:
                blank = [cell for cell in (total, *parts) if cell not in values]
                known = sum((values.get(cell, Fraction(0)) for cell in parts), Fraction(0))
                if len(blank) == 1:
                    values[blank[0]] = known if blank[0] is total else values[total] - known
        if unfixed := [cell for cell in self._cells if values.get(cell, -1) < 0]:
            raise self._refusal(unfixed[0].span, "the totals do not fix a number for this cell of the table.")
        return values

    def _sums(self) -> Iterator[tuple[_Cell, list[_Cell]]]:
        for total in self._cells:
            if total.row is None and total.column is None:
                yield from ((total, parts) for parts in self._ways_to_add_up())
            elif not total.is_inner:
                yield total, [cell for cell in self._cells if total.takes_in(cell)]

    def _ways_to_add_up(self) -> Iterator[list[_Cell]]:
        """The inner cells, the totals of the rows, and those of the columns."""
        for kind in ((True, True), (True, False), (False, True)):
            if cells := [cell for cell in self._cells if (cell.row is not None, cell.column is not None) == kind]:
                yield cells

    def _lines(self, axis: Axis) -> dict[Heading, dict[Heading, tuple[Quantity, Span]]]:
        """For each heading of the axis, its numbers by the headings of the other."""
        lines: dict[Heading, dict[Heading, tuple[Quantity, Span]]] = {heading: {} for heading in axis.headings}
        for cell in self._cells:
            if cell.row and cell.column and cell.quantity:
                own, other = (cell.row, cell.column) if axis is self._rows else (cell.column, cell.row)
                lines[own][other] = cell.quantity, cell.span
        return lines

    def _adding_to_one(self, axis: Axis) -> list[Heading]:
        lines = self._lines(axis)
        return [heading for heading, line in lines.items() if sum(number.value for number, _ in line.values()) == 1]

    def _add(self, line: dict[Heading, tuple[Quantity, Span]], probability: Event | None, given: Event | None) -> None:
        """The facts of one line. Its headings are the events, or if `probability` is given, the conditions."""
        for heading, (quantity, span) in line.items():
            left = Prob(probability, heading.event) if probability else Prob(heading.event, given)
            self._table.facts.append(Relation(left, term(quantity.written), span=span))

    def _read_conditional(self) -> bool:
        """Where each column adds up to 1, or else each row, that is the condition of its numbers."""
        axes = [self._rows, self._columns]
        conditions = [axis for axis in axes if self._adding_to_one(axis) == axis.headings]
        if len(conditions) != 1 or any(_is_measured(heading.words) for heading in conditions[0].headings):
            return False
        for axis in axes:
            self._table.add_axis(axis)
        for heading, line in self._lines(conditions[0]).items():
            self._add(line, None, heading.event)
        return True

    def _read_rates(self) -> bool:
        """One line of priors, and another with the rate of some event in each case."""
        for cases, measures in ((self._rows, self._columns), (self._columns, self._rows)):
            lines, priors = self._lines(measures), self._adding_to_one(measures)
            is_full = all(cell.quantity and cell.quantity.value <= 1 for cell in self._cells if cell.is_inner)
            if len(lines) != 2 or len(priors) != 1 or not is_full:
                continue
            rated = next(heading for heading in lines if heading is not priors[0])
            words = tuple(word for word in rated.words if word.tag not in ("PROB", "RATE", "OF", "MARK", "COMMA"))
            is_named = cases is self._rows or _is_measured(priors[0].words + rated.words)
            if not keys(words) or has(words, "NOT", "AND", "OR", "IF") or not is_named:
                continue
            self._table.add_axis(cases)
            self._table.axes.append(Axis((), [replace(rated, words=words)]))
            self._add(lines[priors[0]], None, None)
            self._add(lines[rated], rated.event, None)
            self._table.has_rates = True
            return True
        return False


def _is_measured(words: Phrase) -> bool:
    return has(words, "PROB", "RATE")


def with_headings(words: Phrase, table: Table) -> Phrase:
    """A word such as "never" is a name where the table has it as a heading."""
    headings = {word.word for family in table.families for word in family.words if word.tag != "W"} - {"no", "not"}
    return tuple(
        replace(word, tag="W", key=word.word) if word.word in headings and not word.key else word for word in words
    )
