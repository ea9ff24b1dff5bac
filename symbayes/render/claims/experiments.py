"""How an experiment and its favourable outcomes are shown."""

from collections.abc import Iterator, Sequence

from symbayes.model.experiments import Collection, Drawing, EventName, FavourableOutcomes, Placing
from symbayes.model.facts import Fact
from symbayes.render.document import Block, Paragraph, separated
from symbayes.render.hooks import Context, show_certificate, show_facts


@show_facts.register(Collection, Drawing, Placing, EventName)
def _experiment(facts: Sequence[Fact], context: Context) -> Iterator[Block]:
    yield Paragraph((separated("; ", facts), "."), "Experiment")


@show_certificate.register(FavourableOutcomes)
def _outcomes(listed: FavourableOutcomes, context: Context) -> Iterator[Block]:
    if listed.outcomes:
        lead = "The favourable outcome is " if len(listed.outcomes) == 1 else "The favourable outcomes are "
        yield Paragraph((lead, separated(", ", listed.boxes()), "."))
