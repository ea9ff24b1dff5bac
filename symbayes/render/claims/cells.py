"""An argument about cells: their names, the lines that the facts give, and how those combine."""

from collections.abc import Iterator

from symbayes.model.cells import CellArgument, CellLine, Multiple
from symbayes.model.layout import Digits, Fenced, Sign
from symbayes.model.terms import ONE, Add, Label, Neg, Prob
from symbayes.render.document import EQUALS, Block, Item, Outline, Paragraph, Table, Text, series
from symbayes.render.hooks import Context, show_claim
from symbayes.render.numbers import approximately

_MOST_CELLS_SHOWN = 16
_MOST_LINES_SHOWN = 24
_MOST_CELLS_IN_A_SENTENCE = 4


@show_claim.register(CellArgument)
def _argument(claim: CellArgument, context: Context) -> Iterator[Block]:
    if len(claim.cells) > _MOST_CELLS_SHOWN and context.options.detail != "full":
        yield from _summary(claim, context)
        return
    if claim.cells:
        named = [(name, EQUALS, Prob(cell)) for name, cell in zip(claim.names, claim.cells, strict=True)]
        in_a_line = len(named) <= _MOST_CELLS_IN_A_SENTENCE
        yield Paragraph(("Let ", series(named), ".") if in_a_line else "Let")
        yield Outline(() if in_a_line else tuple(map(Item, named)))
    rows = ((_reference(index), line.relation, _reason(line, claim)) for index, line in enumerate(claim.lines))
    yield Table(("", "In cells", "From"), tuple(rows))
    yield from _conclusions(claim, context)


def _summary(claim: CellArgument, context: Context) -> Iterator[Block]:
    """With too many cells to read, the same lines in probabilities."""
    opening = f"The facts are sums over {len(claim.cells):,} cells, which are listed at full detail."
    if len(claim.lines) > _MOST_LINES_SHOWN:
        stated = sum(not line.is_derived for line in claim.lines)
        yield Paragraph(f"{opening} So are the multiples of {stated:,} of them that add up to the result.")
    else:
        yield Paragraph(opening)
        rows = ((_reference(index), _reason(line, claim)) for index, line in enumerate(claim.lines))
        yield Table(("", "From"), tuple(rows))
    yield from _conclusions(claim, context)


def _conclusions(claim: CellArgument, context: Context) -> Iterator[Block]:
    found = [(index, line.source.relation) for index, line in enumerate(claim.lines) if line.is_derived and line.source]
    found = [(index, relation) for index, relation in found if relation != claim.lines[index].relation]
    if found:
        results = ((relation, approximately(relation.right, context.options.digits)) for _, relation in found)
        yield Paragraph(("By ", series(_reference(index) for index, _ in found), ", ", series(results), "."))


def _reference(index: int) -> str:
    return f"({index + 1})"


def _reason(line: CellLine, claim: CellArgument) -> Text:
    if line.reason == "squeeze":
        return series(_reference(part.line) for part in line.parts)
    if line.reason == "sum":
        if not line.parts:
            return "no cell is negative"
        return _substitution(line, claim) or (_combination(line.parts), ", as no cell is negative" * line.drops_cells)
    if line.source is None:
        return "the cells add up to 1"
    relation, using = line.source.relation, (", with ", series(line.source.using)) if line.source.using else ()
    if line.reason == "possible":
        return relation, ", as it is a condition"
    return "independence: " if line.reason == "independence" else "", relation, using


def _substitution(line: CellLine, claim: CellArgument) -> Text:
    """In words, if the sum only solves an equation for a cell, or puts in lines that were solved so."""

    def is_solved(one: CellLine) -> bool:
        left, right = one.relation.left, one.relation.right
        return one.relation.comparison == "=" and left in claim.names and left not in right.find(Label)

    first, *others = (part.line for part in line.parts)
    if line.relation.comparison != "=" or not all(is_solved(claim.lines[other]) for other in others):
        return ()
    if line.source and not is_solved(line) and is_solved(claim.lines[first]):
        return "putting in ", series(map(_reference, (first, *others)))
    if others:
        return "putting ", series(map(_reference, others)), " into ", _reference(first)
    return (_reference(first), ", solved for ", line.relation.left) if is_solved(line) else ()


def _combination(parts: tuple[Multiple, ...]) -> Text:
    text: list[Text] = []
    for part in parts:
        size = part.times.term if isinstance(part.times, Neg) else part.times
        if text or size is not part.times:
            text.append(Sign("+" if size is part.times else "-", "binary" if text else "prefix"))
        if size != ONE:
            text += ["(", size, ")"] if isinstance(size, Add) else [size]
            text.append(Sign("×"))
        text.append(Fenced(Digits(str(part.line + 1))))
    return tuple(text)
