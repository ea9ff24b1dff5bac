"""The options that say how a solution looks. Each is passed on to the API under its own name."""

import click

from symbayes.cli.common import together

digits = click.option("--digits", type=int, default=4, metavar="N", help="Decimal places of a value that is not exact.")
depth = together(
    click.option("--detail", default="normal", metavar="brief|normal|full", help="How much of each step to show."),
    digits,
)
extras = together(
    click.option("--method", metavar="odds|table", help="Find a posterior by odds, or by the Bayes table."),
    click.option(
        "--figure",
        "figures",
        multiple=True,
        metavar="KIND",
        help="tree, table, frequencies, bars, decision-tree or network. Repeatable.",
    ),
)
notation = together(
    click.option("--complement", metavar="SIGN", help="not, prime, c, bar, tilde or neg."),
    click.option("--conjunction", metavar="SIGN", help="and, comma, cap or wedge."),
    click.option("--probability", metavar="P|Pr", help="The name of the probability function."),
    click.option("--numbers", metavar="fractions|decimals", help="Default: as the problem has them."),
)
