"""The probability of an event about draws, found without any textbook formula.

The stages are played out in order. Histories that agree on everything that still matters are merged into one world,
so the work grows with the number of such worlds and not with the number of outcomes.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import sympy
from sympy import Expr

from symbayes.errors import SymbayesError
from symbayes.kernel.ledger import require
from symbayes.model.events import Event
from symbayes.model.experiments import Drawing, Placing
from symbayes.model.procedure import Procedure, Stage
from symbayes.model.tallies import Check, Formula, Outside, Run, Tally, assuming, blocks, drawings_in, reduced, tallies
from symbayes.model.things import Thing, contents, whole_weights

MOST_WORK = 2_000_000

Pile = tuple[Any, ...]
"""An amount for each class of things."""
Totals = tuple[Any, ...]
"""How each tally stands, or None if it has not begun or no longer matters."""


class World(NamedTuple):
    formulas: tuple[Formula, ...]
    """What is still open of the event, and then of each condition of a stage."""
    totals: Totals
    piles: tuple[Pile, ...]
    """What is in each collection, and in each drawing that is put somewhere later."""


def chance(procedure: Procedure, event: Formula, truths: Mapping[Event, bool]) -> Expr:
    """`truths` settles the ordinary events that the stages depend on."""
    return _Play(procedure, event, truths).total()


class _Play:
    def __init__(self, procedure: Procedure, event: Formula, truths: Mapping[Event, bool]) -> None:
        self.procedure, self.work = procedure, 0
        mentioned = drawings_in(event)
        self.stages = list(procedure.stages)
        while self.stages and getattr(self.stages[-1].fact, "name", None) not in mentioned:
            self.stages.pop()
        conditions = [formula for stage in self.stages for formula, _ in stage.branches]
        self.formulas = tuple(assuming(formula, truths) for formula in (event, *conditions))
        self.tallies = tallies(*self.formulas)
        self.places = {tally: place for place, tally in enumerate(self.tallies)}
        placings = [stage.fact for stage in self.stages if isinstance(stage.fact, Placing)]
        self.moved = {placing.drawing for placing in placings if placing.drawing}
        used = dict.fromkeys(name for stage in self.stages for _, name in stage.branches)
        self.start = {name: whole_weights(contents(procedure.collections[name].stocks)) for name in used}
        self.start |= {name: {} for name in self.moved}
        self.slots = {name: slot for slot, name in enumerate(self.start)}
        everything = [*self.start.values(), *(contents(placing.stocks) for placing in placings)]
        self.classes = {self._class_of(thing): thing for amounts in everything for thing in amounts}

    def total(self) -> Expr:
        first = World(self.formulas, (None,) * len(self.tallies), tuple(map(self._pile, self.start.values())))
        worlds: dict[World, Expr] = {first: sympy.S.One}
        offset = 1
        for number, stage in enumerate(self.stages):
            if isinstance(stage.fact, Placing):
                worlds = _merged((self._placed(w, stage, offset), weight) for w, weight in worlds.items())
            else:
                later = {name for after in self.stages[number + 1 :] for _, name in after.branches}
                for block in blocks(stage.fact.name, stage.fact.count, self.tallies):
                    worlds = _merged(
                        (after, weight * share)
                        for world, weight in worlds.items()
                        for after, share in self._drawn(world, stage, offset, block, later).items()
                    )
            offset += len(stage.branches)
        require(all(isinstance(world.formulas[0], bool) for world in worlds), "the draws do not decide the event")
        return sympy.Add(*(weight for world, weight in worlds.items() if world.formulas[0]))

    def _class_of(self, thing: Thing) -> tuple[object, ...]:
        return tuple(tally.sees(thing) for tally in self.tallies)

    def _pile(self, amounts: Mapping[Thing, Any]) -> Pile:
        pile = dict.fromkeys(self.classes, 0)
        for thing, amount in amounts.items():
            pile[self._class_of(thing)] += amount
        return tuple(pile.values())

    def _collection(self, world: World, stage: Stage, offset: int) -> str | None:
        holding = world.formulas[offset : offset + len(stage.branches)]
        require(all(isinstance(truth, bool) for truth in holding), "a stage depends on something that is not settled")
        return next((name for truth, (_, name) in zip(holding, stage.branches, strict=True) if truth), None)

    def _shifted(self, piles: tuple[Pile, ...], name: str, change: Pile, sign: int) -> tuple[Pile, ...]:
        slot = self.slots[name]
        pile = tuple(amount + sign * more for amount, more in zip(piles[slot], change, strict=True))
        return (*piles[:slot], pile, *piles[slot + 1 :])

    def _placed(self, world: World, stage: Stage, offset: int) -> World:
        target, placing = self._collection(world, stage, offset), stage.fact
        if target is None or not isinstance(placing, Placing):
            return world
        added = world.piles[self.slots[placing.drawing]] if placing.drawing else self._pile(contents(placing.stocks))
        return world._replace(piles=self._shifted(world.piles, target, added, 1))

    def _drawn(self, world: World, stage: Stage, offset: int, block: Run, later: set[str]) -> dict[World, Expr]:
        """The worlds that a block of draws leads to, with their shares."""
        source, drawing = self._collection(world, stage, offset), stage.fact
        if source is None or not isinstance(drawing, Drawing):
            raise LookupError("no collection is drawn from")
        replaced, pile = self.procedure.is_replaced(drawing, source), world.piles[self.slots[source]]
        depletes = not replaced and (source in later or block.last != drawing.count)
        tracked = depletes or drawing.name in self.moved
        watching = [self.places[tally] for tally in tallies(*world.formulas) if tally.covers(block)]
        ways: dict[World, Any] = defaultdict(int)
        for (totals, taken), number in self._ways(world.totals, pile, block, watching, replaced, tracked).items():
            piles = self._shifted(world.piles, source, taken, -1) if depletes else world.piles
            piles = self._shifted(piles, drawing.name, taken, 1) if drawing.name in self.moved else piles
            after = self._settled(World(world.formulas, totals, piles), block)
            if after.formulas[0] is not False:
                ways[after] += number
        possible = sum(pile) ** block.size if replaced else math.comb(sum(pile), block.size)
        require(possible != 0, "a collection runs out")
        return {after: sympy.S.One * number / possible for after, number in ways.items()}

    def _ways(
        self, totals: Totals, pile: Pile, block: Run, watching: list[int], replaced: bool, tracked: bool
    ) -> dict[tuple[Totals, Pile], Any]:
        """In how many ways the block gives each result. If `tracked`, a result says how many of each class it took."""
        groups: dict[tuple[object, ...], Any] = defaultdict(int)
        for key, amount in zip(self.classes, pile, strict=True):
            if tracked or amount != 0:
                groups[key if tracked else tuple(key[p] if p in watching else None for p in range(len(key)))] += amount
        # Where nothing else can give a value again, it is enough to count it; otherwise it has to be remembered.
        lone = {p for p in watching if self.tallies[p].runs == (block,) and len({k[p] for k in groups}) == len(groups)}
        functions = {self.tallies[place].function for place in watching}
        singly = replaced and not tracked and "distinct" not in functions and bool(functions - {"count"})
        results: dict[tuple[Totals, Pile], Any] = {(totals, ()): 1}
        for size in [1] * block.size if singly else [block.size]:
            done: dict[tuple[Totals, Pile], Any] = defaultdict(int)
            states = {(size, *result): number for result, number in results.items()}
            for index, (key, amount) in enumerate(groups.items()):
                following: dict[tuple[int, Totals, Pile], Any] = defaultdict(int)
                for (left, so_far, taken), number in states.items():
                    for count, choices in self._choices(amount, left, replaced, index == len(groups) - 1):
                        added = self._added(so_far, key, count, watching, lone)
                        if count == left:
                            rest = (count, *[0] * (len(groups) - index - 1)) if tracked else ()
                            done[added, (*taken, *rest)] += number * choices
                        else:
                            following[left - count, added, (*taken, count) if tracked else ()] += number * choices
                states = following
            results = done
        return results

    def _choices(self, amount: Any, left: int, replaced: bool, is_last: bool) -> Iterator[tuple[int, Any]]:
        """How many of the draws that are left may be of one class, and in how many ways."""
        self.work += 1 if is_last else 1 + (left if replaced else min(left, amount))
        if self.work > MOST_WORK:
            raise SymbayesError("limit", "This event has too many cases to count. Use fewer draws or a simpler event.")
        if is_last:
            if (ways := amount**left if replaced else math.comb(amount, left)) != 0:
                yield left, ways
            return
        orders, power = 1, 1
        for count in range(left + 1):
            if orders * power == 0:
                return
            yield count, orders * power
            orders = orders * ((left if replaced else amount) - count) // (count + 1)
            power *= amount if replaced else 1

    def _added(self, totals: Totals, key: tuple[Any, ...], count: int, watching: list[int], lone: set[int]) -> Totals:
        if not count:
            return totals
        updated = list(totals)
        for place in watching:
            before, seen = totals[place], key[place]
            match self.tallies[place].function:
                case "count" | "sum":
                    updated[place] = (before or 0) + count * seen
                case "product":
                    updated[place] = (1 if before is None else before) * seen**count
                case "distinct":
                    updated[place] = (before or 0) + 1 if place in lone else (before or frozenset()) | {seen}
                case extreme:
                    updated[place] = seen if before is None else (max if extreme == "max" else min)(before, seen)
        return tuple(updated)

    def _settled(self, world: World, block: Run) -> World:
        """The world with every check decided whose draws are all made, and the tallies that none needs forgotten."""
        order = list(self.procedure.drawings)
        now = (order.index(block.drawing), block.last)

        def value(tally: Tally) -> int:
            total = world.totals[self.places[tally]]
            return len(total) if isinstance(total, frozenset) else int(total)

        def truth(leaf: Check | Outside) -> bool | None:
            if isinstance(leaf, Outside):
                return None
            ends = ((order.index(run.drawing), run.last) for _, tally in leaf.terms for run in tally.runs)
            return leaf.holds(value) if max(ends) <= now else None

        self.work += len(self.tallies) * 5
        formulas = tuple(reduced(formula, truth) for formula in world.formulas)
        live = {self.places[tally] for tally in tallies(*formulas)}
        return World(formulas, tuple(t if place in live else None for place, t in enumerate(world.totals)), world.piles)


def _merged(weighted: Iterator[tuple[World, Expr]]) -> dict[World, Expr]:
    worlds: dict[World, Expr] = defaultdict(int)
    for world, weight in weighted:
        worlds[world] += weight
    return worlds
