"""How an experiment and its favourable outcomes are shown."""

from collections.abc import Iterator, Sequence

from symbayes.model.experiments import Collection, Drawing, DrawIs, DrawRange, EventName, FavourableOutcomes, Placing
from symbayes.model.facts import Fact
from symbayes.model.terms import Prob
from symbayes.render.document import Block, Paragraph, separated
from symbayes.render.hooks import Context, show_certificate, show_facts

_SYMMETRY = (
    "By symmetry, an earlier draw that is not known changes nothing: "
    "each thing that is not known to be gone is as likely to be this draw as any other."
)


@show_facts.register(Collection, Drawing, Placing, EventName)
def _experiment(facts: Sequence[Fact], context: Context) -> Iterator[Block]:
    yield Paragraph((separated("; ", facts), "."), "Experiment")


@show_certificate.register(FavourableOutcomes)
def _outcomes(listed: FavourableOutcomes, context: Context) -> Iterator[Block]:
    asked = next(context.step.claim.find(Prob)) if context.step else None
    if asked and _skips_a_draw(asked, context):
        yield Paragraph(_SYMMETRY)
    if listed.outcomes:
        lead = "The favourable outcome is " if len(listed.outcomes) == 1 else "The favourable outcomes are "
        yield Paragraph((lead, separated(", ", listed.boxes()), "."))


def _skips_a_draw(asked: Prob, context: Context) -> bool:
    """Whether it is about one draw, and some earlier one that stays out is not in the condition."""
    if not isinstance(asked.event, DrawIs):
        return False
    name = str(asked.event.subject)
    drawing = name.rstrip("0123456789")
    kept_out = any(fact.name == drawing and fact.replaced is False for fact in context.problem.find(Drawing))
    known = list(asked.given.find(DrawRange)) if asked.given else []
    earlier = {f"{drawing}{place}" for place in range(1, int(name.removeprefix(drawing) or 1))}
    return kept_out and not any(draws.through for draws in known) and not earlier <= {draws.name for draws in known}
