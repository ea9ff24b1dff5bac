"""Events for what a derivation needs to speak of: the opposite of an event, and one way for some draws to turn out."""

from collections.abc import Sequence
from dataclasses import replace

from symbayes.derive.experiments.patterns import Part
from symbayes.model.events import And, Event, Not, Or, all_of, any_of, negate
from symbayes.model.experiments import (
    Addend,
    DrawComparison,
    DrawIs,
    DrawRange,
    FirstSuccess,
    Labelled,
    Statistic,
    draw_is,
    measured,
)
from symbayes.model.facts import Comparison
from symbayes.model.procedure import Procedure
from symbayes.model.tallies import Run, Tally
from symbayes.model.things import Thing

_OPPOSITES: dict[Comparison, Comparison] = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def opposite_event(event: Event) -> Event:
    """As a teacher says it: the opposite of "at least one" is "none"."""
    match event:
        case DrawComparison((Addend(1, Statistic("count") as count),), ">=" | ">", (Addend(least, None),)):
            most = least - (event.comparison == ">=")
            return measured(count, "<=" if most else "=", most)
        case DrawComparison() | FirstSuccess():
            return replace(event, comparison=_OPPOSITES[event.comparison])
        case DrawIs(subject, trait):
            return DrawIs(subject, negate(trait))
        case Or(parts):
            return all_of(*map(opposite_event, parts))
    return negate(event)


def hand_event(part: Part, procedure: Procedure, scope: Sequence[Tally]) -> Event:
    run = part.slot.run
    everything = procedure.things_drawn(run.drawing)
    draws = _draws(run, procedure)
    if run.size == 1:
        return draw_is(draws.name, _trait(next(iter(part.hand)), everything, scope))
    # The count of the last class follows from the others.
    classes = list(part.available)[:-1] or list(part.available)
    counts = ((Statistic("count", (draws,), _trait(c, everything, scope)), part.hand.get(c, 0)) for c in classes)
    return all_of(*(measured(statistic, "=", count) for statistic, count in counts))


def _draws(run: Run, procedure: Procedure) -> DrawRange:
    if run.size == procedure.drawings[run.drawing].count:
        return DrawRange(run.drawing)
    return DrawRange(f"{run.drawing}{run.first}", f"{run.drawing}{run.last}" * (run.size > 1))


def _trait(thing: Thing, everything: frozenset[Thing], scope: Sequence[Tally]) -> Event:
    """What the thing shares with just those that no tally tells from it."""
    alike = {other for other in everything if all(tally.sees(other) == tally.sees(thing) for tally in scope)}
    for label in thing:
        if alike == {other for other in everything if label in other}:
            return Labelled(label)
    for tally in scope:
        if (
            tally.trait is not None
            and tally.counted <= everything
            and alike in (tally.counted, everything - tally.counted)
        ):
            return tally.trait if alike == tally.counted else negate(tally.trait)
    return any_of(*(_exactly(member, everything) for member in sorted(alike)))


def _exactly(thing: Thing, everything: frozenset[Thing]) -> Event:
    further = {label for other in everything if set(thing) < set(other) for label in other} - set(thing)
    traits = (*map(Labelled, thing), *(Not(Labelled(label)) for label in sorted(further)))
    return And(traits) if len(traits) > 1 else traits[0]
