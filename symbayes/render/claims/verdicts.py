"""Why a question has no single answer."""

from collections.abc import Iterator, Sequence

from symbayes.model.events import atoms, conjuncts
from symbayes.model.facts import Independent, Relation
from symbayes.model.layout import Sign
from symbayes.model.reals import pieces
from symbayes.model.terms import ZERO, Prob, Term
from symbayes.model.verdicts import Bounds, Clash, Several, Undefined, Varies, Witness, Witnesses
from symbayes.render.document import EQUALS, Block, Paragraph, Table, Text, series
from symbayes.render.hooks import Context, closing_sentence, show_claim

_MOST_ROWS = 12
_AT_MOST, _BELOW = Sign("≤", "relation"), Sign("<", "relation")


@show_claim.register(Bounds)
def _bounds(claim: Bounds, context: Context) -> Iterator[Block]:
    ends = [(piece, claim.low_attained) for piece in pieces(claim.low, "max")]
    ends += [(piece, claim.high_attained) for piece in pieces(claim.high, "min")]
    headings = [(claim.subject, EQUALS if attained else Sign("→", "relation"), end) for end, attained in ends]
    yield from _witnesses(headings, context)
    if not (claim.low_attained and claim.high_attained):
        yield Paragraph("An arrow marks a limit: it does not fit the facts itself, but distributions close to it do.")


@show_claim.register(Several, Varies)
def _values(claim: Several | Varies, context: Context) -> Iterator[Block]:
    headings: list[Text] = [(claim.subject, EQUALS, value) for value in claim.values]
    yield from _witnesses(headings or ["independent", "not independent"], context)


def _witnesses(headings: Sequence[Text], context: Context) -> Iterator[Block]:
    """A column for each witness, of the block that the question is about."""
    certificate = context.step and context.step.certificate
    shown = [witness.limit or witness for witness in certificate.each] if isinstance(certificate, Witnesses) else []
    columns = [_entries(witness) for witness in shown]
    rows = sorted({name for column in columns for name in column}, key=_reading_order)
    if not rows or (len(rows) > _MOST_ROWS and context.options.detail != "full"):
        yield Paragraph(("The saved solution holds a distribution for each of ", series(headings), "."))
        return
    yield Table(("", *headings), tuple((name, *(column.get(name, ZERO) for column in columns)) for name in rows))


def _entries(witness: Witness) -> dict[Term, Term]:
    cells = witness.blocks[0].cells if witness.blocks else ()
    return {entry.left: entry.right for entry in (*witness.symbols, *cells)}


def _reading_order(name: Term) -> tuple[bool, list[tuple[bool, int, str]]]:
    """Symbols, then the cells with each event before its complement."""
    if not isinstance(name, Prob):
        return False, [(False, 0, str(name))]
    return True, [(part not in atoms(part), len(str(part)), str(part)) for part in conjuncts(name.event)]


@closing_sentence.register(Bounds)
def _bounded(claim: Bounds, context: Context) -> Text:
    low, high = (_AT_MOST if attained else _BELOW for attained in (claim.low_attained, claim.high_attained))
    return _not_fixed(context), ". All that follows is ", claim.low, low, claim.subject, high, claim.high, "."


@closing_sentence.register(Several)
def _one_of(claim: Several, context: Context) -> Text:
    return _not_fixed(context), ": it is ", series(map(context.value, claim.values), "or"), "."


@closing_sentence.register(Varies)
def _varying(claim: Varies, context: Context) -> Text:
    if isinstance(claim.subject, Independent):
        return "the facts do not settle whether ", claim.subject, ": they may be, and they may not."
    return _not_fixed(context), ": it may be ", series(claim.values, "or"), ", for example."


def _not_fixed(context: Context) -> Text:
    subject = context.subject
    return "the facts do not fix ", subject.rstrip(",") if isinstance(subject, str) else subject


@show_claim.register(Undefined)
def _division_by_zero(claim: Undefined, context: Context) -> Iterator[Block]:
    yield Paragraph((claim.subject, " divides by ", claim.zero, ", which is 0."))


@closing_sentence.register(Undefined)
def _undefined(claim: Undefined, context: Context) -> Text:
    return context.subject, " is undefined, because ", Relation(claim.zero, ZERO), "."


@show_claim.register(Clash)
def _clash(claim: Clash, context: Context) -> Iterator[Block]:
    yield Paragraph((claim.absurdity, " is false."))
