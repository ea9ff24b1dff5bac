"""What earlier stages have to be known for some draws to be counted, and the cases into which they fall."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from symbayes.derive.experiments.describing import hand_event
from symbayes.derive.experiments.patterns import Pattern, Seen, Slot, classes_of, decided, sort_patterns
from symbayes.model.events import Event, all_of, conjuncts
from symbayes.model.experiments import Drawing, Placing
from symbayes.model.procedure import Procedure, Stage, invalid
from symbayes.model.tallies import Formula, Outside, Run, Tally, assuming, blocks, drawings_in, leaves, tallies
from symbayes.model.things import Thing, contents

_MOST_FIRST_DRAWS = 4


@dataclass(frozen=True, eq=False)
class Known:
    """A condition, and what it settles."""

    event: Event | None = None
    truths: Mapping[Event, bool] = field(default_factory=dict)
    """Of the ordinary events that stages depend on."""
    chosen: Mapping[Stage, str | None] = field(default_factory=dict)
    """The collection that a stage uses, where the draws that choose it matter in no other way."""
    seen: Seen = field(default_factory=dict)

    def narrowed(self, case: Event, **settled: Any) -> "Known":
        return replace(self, event=all_of(*conjuncts(self.event), case), **settled)

    def seeing(self, case: Event, pattern: Pattern) -> "Known":
        return self.narrowed(case, seen={**self.seen, **{part.slot.run: part.hand for part in pattern}})


class Stages:
    """The stages as one question sees them: things are told apart only where it, or a condition of a stage, does."""

    def __init__(self, procedure: Procedure, asked: Iterable[Formula]) -> None:
        self.procedure = procedure
        self._stage_of = {stage.fact.name: stage for stage in procedure.stages if isinstance(stage.fact, Drawing)}
        self.scope = tallies(*asked, *(formula for stage in procedure.stages for formula, _ in stage.branches))

    def end(self, formula: Formula) -> tuple[int, int]:
        """Where the last draw that the formula is about stands."""
        order = list(self._stage_of)
        ends = ((order.index(run.drawing), run.last) for tally in tallies(formula) for run in tally.runs)
        return max(ends, default=(0, 0))

    def bearing_on(self, drawings: set[str], chosen: Iterable[Stage] = ()) -> tuple[list[Stage], set[str]]:
        """The stages that these drawings depend on, with their own; and the drawings whose results they depend on."""
        collections: set[str] = set()
        needed: set[str] = set()
        found = []
        for stage in reversed(self.procedure.stages):
            fact, names = stage.fact, {name for _, name in stage.branches}
            changes = bool(names & collections)
            if isinstance(fact, Drawing):
                kept_out = not all(self.procedure.is_replaced(fact, name) for name in names & collections)
                needed |= {fact.name} if changes and kept_out else set()
                if fact.name not in needed | drawings:
                    continue
                collections |= names
            elif not changes:
                continue
            elif fact.drawing:
                needed.add(fact.drawing)
            needed |= set() if stage in chosen else drawings_in(*(formula for formula, _ in stage.branches))
            found.append(stage)
        return found[::-1], needed

    def depends_on_outside(self, formula: Formula) -> bool:
        conditions = (when for stage in self.bearing_on(drawings_in(formula))[0] for when, _ in stage.branches)
        return any(isinstance(leaf, Outside) for condition in conditions for leaf in leaves(condition))

    def unsettled(self, formula: Formula, known: Known) -> list[str]:
        """The drawings that the formula's draws depend on, and that are not yet wholly known."""
        _, needed = self.bearing_on(drawings_in(formula), known.chosen)
        return [name for name in self._stage_of if name in needed and self._unseen(name, self.scope, known, True)]

    def choosing(self, formula: Formula, known: Known) -> Stage | None:
        """A stage whose collection is chosen by draws that matter in no other way."""
        mentioned = drawings_in(formula)
        for stage in self.bearing_on(mentioned, known.chosen)[0]:
            choosers = drawings_in(*(condition for condition, _ in stage.branches))
            ordinary = any(isinstance(leaf, Outside) for when, _ in stage.branches for leaf in leaves(when))
            if (
                choosers
                and not ordinary
                and stage not in known.chosen
                and choosers <= set(self.unsettled(formula, known))
            ):
                behind = choosers | self.bearing_on(choosers)[1]
                if behind.isdisjoint(mentioned | self.bearing_on(mentioned, [*known.chosen, stage])[1]):
                    return stage
        return None

    def cases_of(self, drawing: str, known: Known) -> Iterator[tuple[Event, Known]]:
        """Each way in which the drawing can turn out."""
        return self._cases(self._unseen(drawing, self.scope, known, True), known)

    def cases_of_first_draw(self, formula: Formula, known: Known) -> Iterable[tuple[Event, Known]]:
        """If the formula is about the second draw alone, and the first stays out unseen: the few things it can be."""
        runs = {run for tally in tallies(formula) for run in tally.runs}
        if len(runs) != 1 or (second := runs.pop())[1:] != (2, 2) or any(run[0] == second[0] for run in known.seen):
            return ()
        first = Run(second.drawing, 1, 1)
        slot = self._slot(first, self.scope, known)
        return () if slot.replaced or len(slot.classes) > _MOST_FIRST_DRAWS else self._cases([first], known)

    def _cases(self, runs: list[Run], known: Known) -> Iterator[tuple[Event, Known]]:
        slots = [self._slot(run, self.scope, known) for run in runs]
        for pattern in sort_patterns(slots, True, known.seen, whole=True)[True]:
            case = all_of(*(hand_event(part, self.procedure, self.scope) for part in pattern))
            yield case, known.seeing(case, pattern)

    def only_pattern(self, formula: Formula, known: Known) -> Pattern | None:
        """The one way in which the formula's draws can turn out if it holds, if there is just one."""
        if self.unsettled(formula, known):
            return None
        own = tallies(formula)
        runs = [run for name in self._stage_of for run in self._unseen(name, self.scope, known, False)]
        slots = [self._slot(run, self.scope, known) for run in runs if any(tally.covers(run) for tally in own)]
        patterns = sort_patterns(slots, decided(formula, known.seen), known.seen, whole=True)[True]
        return patterns[0] if len(patterns) == 1 else None

    def slots(self, formula: Formula, known: Known) -> list[Slot]:
        """The draws that are still needed to decide the formula, with things told apart no more than they must be."""
        own = tallies(formula)
        runs = [run for name in self._stage_of for run in self._unseen(name, own, known, False)]
        slots = []
        for run in runs:
            later = [other for other in runs if other.drawing == run.drawing and other >= run]
            matter = later[:1] if self._source(run.drawing, known)[2] else later
            watching = [tally for tally in own if any(map(tally.covers, matter))]
            by_sum = len(matter) == 1 and all(tally.function == "sum" for tally in watching)
            slots.append(replace(self._slot(run, watching, known), by_sum=by_sum))
        return slots

    def _unseen(self, drawing: str, seen_by: Sequence[Tally], known: Known, unwatched_too: bool) -> list[Run]:
        cut_by = [*seen_by, Tally("count", tuple(known.seen))]
        runs = blocks(drawing, self.procedure.drawings[drawing].count, cut_by)
        return [r for r in runs if r not in known.seen and (unwatched_too or any(t.covers(r) for t in seen_by))]

    def _slot(self, run: Run, seen_by: Sequence[Tally], known: Known) -> Slot:
        name, amounts, replaced = self._source(run.drawing, known)
        return Slot(run, self.procedure.collections[name], amounts, replaced, classes_of(list(amounts), seen_by))

    def _source(self, drawing: str, known: Known) -> tuple[str, dict[Thing, Any], bool]:
        """The collection that the drawing uses, what is in it less the known draws, and whether draws go back."""
        *earlier, stage = self.bearing_on({drawing}, known.chosen)[0]
        name, fact = self._collection(stage, known), self.procedure.drawings[drawing]
        if name is None:
            advice = 'End the list of collections with one "otherwise".'
            raise invalid(f"nothing says where {drawing} is drawn from if none of its conditions holds.", advice)
        amounts: dict[Thing, Any] = defaultdict(int, contents(self.procedure.collections[name].stocks))
        for before in earlier:
            if self._collection(before, known) == name:
                self._apply(before.fact, name, amounts, known)
        replaced = self.procedure.is_replaced(fact, name)
        if not self.procedure.collections[name].endless and sum(amounts.values()) < (
            1 if replaced else fact.count or 1
        ):
            raise invalid(f"{name} holds only {sum(amounts.values())} when {drawing} is drawn.", "Draw fewer.")
        self._apply(fact, name, amounts, known)
        return name, amounts, replaced

    def _apply(self, fact: Drawing | Placing, name: str, amounts: dict[Thing, Any], known: Known) -> None:
        if isinstance(fact, Placing):
            drawing, sign, hands = fact.drawing, 1, [contents(fact.stocks)]
        else:
            drawing, sign, hands = fact.name, 0 if self.procedure.is_replaced(fact, name) else -1, []
        for hand in (*hands, *(hand for run, hand in known.seen.items() if run.drawing == drawing)):
            for thing, count in hand.items():
                amounts[thing] += sign * count

    def _collection(self, stage: Stage, known: Known) -> str | None:
        if stage in known.chosen:
            return known.chosen[stage]
        holds = (decided(assuming(when, known.truths), known.seen) for when, _ in stage.branches)
        return next((name for truth, (_, name) in zip(holds, stage.branches, strict=True) if truth is True), None)
