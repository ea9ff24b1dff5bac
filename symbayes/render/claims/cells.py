"""An argument about cells: their names, the lines that the facts give, and how those combine."""

from collections.abc import Iterator

from symbayes.model.cells import CellArgument, CellLine, Multiple
from symbayes.model.layout import Digits, Fenced, Sign
from symbayes.model.terms import ONE, Add, Neg, Prob
from symbayes.render.claims.core import working
from symbayes.render.document import EQUALS, Block, Line, Paragraph, Text, Working, separated, series
from symbayes.render.hooks import Context, show_claim

_MOST_CELLS_SHOWN = 16
_MOST_LINES_SHOWN = 24


@show_claim.register(CellArgument)
def _argument(claim: CellArgument, context: Context) -> Iterator[Block]:
    if len(claim.cells) > _MOST_CELLS_SHOWN and context.options.detail != "full":
        yield from _summary(claim, context)
        return
    if claim.cells:
        named = ((name, EQUALS, Prob(cell)) for name, cell in zip(claim.names, claim.cells, strict=True))
        yield Paragraph(("Let ", series(named), "."))
    for number, line in enumerate(claim.lines, 1):
        yield Paragraph((_reference(number - 1), " ", _reason(line, claim)))
        concluded = [line.source.relation] if line.is_derived and line.source else []
        if concluded and concluded[0] == line.relation:
            concluded = []
        yield Working((Line(line.relation.left, line.relation.sign(context.style), line.relation.right),))
        if concluded:
            yield Paragraph(("That is, ", concluded[0], "."))


def _summary(claim: CellArgument, context: Context) -> Iterator[Block]:
    """With too many cells to read, the same lines in probabilities."""
    stated = [(index, line) for index, line in enumerate(claim.lines) if not line.is_derived]
    yield Paragraph(f"Each fact is a sum over {len(claim.cells):,} cells, which the full detail lists.")
    if len(stated) <= _MOST_LINES_SHOWN:
        sources = (
            (_reference(i), " ", line.source.relation if line.source else "the cells add up to 1") for i, line in stated
        )
        yield Paragraph((separated("; ", sources), "."))
    for index, line in enumerate(claim.lines):
        if line.is_derived and len(stated) <= _MOST_LINES_SHOWN:
            yield Paragraph((_reference(index), " ", _reason(line, claim)))
        if line.is_derived and line.source:
            yield working([line.source.relation], context)


def _reference(index: int) -> str:
    return f"({index + 1})"


def _reason(line: CellLine, claim: CellArgument) -> Text:
    if line.reason == "total":
        return "The cells add up to 1:"
    if line.reason == "squeeze":
        return "By ", series(_reference(part.line) for part in line.parts), " together:"
    if line.reason == "sum":
        dropped = (
            line.relation.comparison != "=" and any(line.relation.find(type(claim.names[0]))) if claim.cells else False
        )
        if not line.parts:
            return "No cell is negative, so:"
        return "From ", _combination(line.parts), ", as no cell is negative:" if dropped else ":"
    assert line.source is not None
    using = (", with ", series(line.source.using)) if line.source.using else ()
    if line.reason == "possible":
        return "A fact is conditional on it, so ", line.source.relation, ":"
    return "By independence, " if line.reason == "independence" else "From ", line.source.relation, using, ":"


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
