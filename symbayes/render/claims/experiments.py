"""How an experiment and its favourable outcomes are shown."""

from collections.abc import Iterator, Sequence

from symbayes.model.experiments import Collection, Drawing, DrawIs, EventName, FavourableOutcomes, Placing
from symbayes.model.facts import Fact
from symbayes.model.terms import Prob
from symbayes.render.document import Block, Paragraph, separated
from symbayes.render.hooks import Context, show_certificate, show_facts


@show_facts.register(Collection, Drawing, Placing, EventName)
def _experiment(facts: Sequence[Fact], context: Context) -> Iterator[Block]:
    yield Paragraph((separated("; ", facts), "."), "Experiment")


@show_certificate.register(FavourableOutcomes)
def _outcomes(listed: FavourableOutcomes, context: Context) -> Iterator[Block]:
    if _is_a_later_draw_alone(context):
        yield Paragraph(
            "By symmetry: with nothing known of the others, each thing is as likely to be this draw as any other."
        )
    if listed.outcomes:
        lead = "The favourable outcome is " if len(listed.outcomes) == 1 else "The favourable outcomes are "
        yield Paragraph((lead, separated(", ", listed.boxes()), "."))


def _is_a_later_draw_alone(context: Context) -> bool:
    asked = next(context.step.claim.find(Prob)) if context.step else None
    if asked is None or asked.given is not None or not isinstance(asked.event, DrawIs):
        return False
    name = str(asked.event.subject)
    drawing = name.rstrip("0123456789")
    kept_out = any(fact.name == drawing and fact.replaced is False for fact in context.problem.find(Drawing))
    return kept_out and name.removeprefix(drawing) not in ("", "1")
