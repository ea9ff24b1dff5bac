"""Numbers the probabilities that a search meets, so that all spellings of one probability are one quantity."""

from symbayes.model.events import And, Atom, Event, Not, Or, all_of, any_of, conjuncts, negate
from symbayes.model.space import Space
from symbayes.model.terms import Prob


class Quantities:
    """Each quantity keeps the first spelling it was met in, and the author's are met first."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.spellings: list[Prob] = []
        self.shares: list[tuple[int, int]] = []
        self._numbers: dict[tuple[int, int], int] = {}
        self._masks: dict[Event | None, int] = {}
        self._atoms = {space.mask(atom): atom for group in space.groups for atom in group.atoms}

    def mask(self, event: Event | None) -> int:
        mask = self._masks.get(event)
        if mask is None:
            mask = self._masks[event] = self.space.mask(event)
        return mask

    def number(self, event: Event, given: Event | None, as_typed: bool = False) -> int:
        condition = self.mask(given)
        share = (self.mask(event) & condition, condition)
        if share not in self._numbers:
            self._numbers[share] = len(self.shares)
            self.shares.append(share)
            if not as_typed:
                given = given and self._simplified(given, self.space.everything)
                event = self._simplified(event, condition) if 0 != share[0] != condition else event
            self.spellings.append(Prob(event, given))
        return self._numbers[share]

    def _simplified(self, event: Event, context: int) -> Event:
        """The event without the parts that make no difference within the context."""
        if not isinstance(event, Atom) and self.mask(event) in self._atoms:
            return self._atoms[self.mask(event)]
        if isinstance(event, Or):
            return any_of(*([part for part in event.events if self.mask(part) & context] or event.events))
        parts = list(conjuncts(event))
        if len(parts) == 1 or not self.mask(event) & context:
            return event
        for index in reversed(range(len(parts))):
            others = context
            for other in parts[:index] + parts[index + 1 :]:
                others &= self.mask(other)
            if len(parts) > 1 and others & ~self.mask(parts[index]) == 0:
                del parts[index]
            else:
                parts[index] = self._simplified(parts[index], others)
        return all_of(*parts)


def pushed_in(event: Event) -> Event:
    """The event with an outer "not" moved inside by De Morgan's laws."""
    match event:
        case Not(And(parts)):
            return any_of(*map(negate, parts))
        case Not(Or(parts)):
            return all_of(*map(negate, parts))
        case Not(Not(inner)):
            return pushed_in(inner)
    return event
