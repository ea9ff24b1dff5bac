"""The options that say how a solution looks, for every command that prints one."""

from typing import Annotated

import typer

Digits = Annotated[int, typer.Option(metavar="N", help="Decimal places of a value that is not exact.")]
Detail = Annotated[str, typer.Option(metavar="brief|normal|full", help="How much of each step to show.")]
Method = Annotated[
    str | None, typer.Option(metavar="odds|table", help="Find a posterior by odds, or by the Bayes table.")
]
Figures = Annotated[
    list[str] | None,
    typer.Option(
        "--figure", metavar="KIND", help="tree, table, frequencies, bars, decision-tree or network. Repeatable."
    ),
]
Complement = Annotated[str | None, typer.Option(metavar="SIGN", help="not, prime, c, bar, tilde or neg.")]
Conjunction = Annotated[str | None, typer.Option(metavar="SIGN", help="and, comma, cap or wedge.")]
Probability = Annotated[str | None, typer.Option(metavar="P|Pr", help="The name of the probability function.")]
Numbers = Annotated[str | None, typer.Option(metavar="fractions|decimals", help="Default: as the problem has them.")]
