"""The Bayes table."""

from collections.abc import Iterator

from symbayes.model.methods import PosteriorTable
from symbayes.render.claims.core import value_sentence
from symbayes.render.document import Block, Table, Text
from symbayes.render.hooks import Context, closing_sentence, show_claim
from symbayes.render.numbers import readable


@show_claim.register(PosteriorTable)
def _table(claim: PosteriorTable, context: Context) -> Iterator[Block]:
    header = ("Case", "Prior", ("Likelihood of ", claim.subject.given or ()), "Product", "Posterior")
    rows = tuple(
        (
            row.case,
            row.prior,
            row.likelihood or "",
            row.product,
            readable(row.posterior, context.options.digits),
        )
        for row in claim.rows
    )
    marked = frozenset(index for index, row in enumerate(claim.rows) if row.case == claim.subject.event)
    yield Table(header, rows, marked, ("Total", "1", "", claim.total, "1"))


@closing_sentence.register(PosteriorTable)
def _posterior(claim: PosteriorTable, context: Context) -> Text:
    return value_sentence(context.value(claim.result, percent=True), context)
