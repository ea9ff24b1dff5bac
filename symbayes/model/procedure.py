"""What an experiment means: its stages in order, and its events as formulas over tallies.

Draws are at random. What is drawn without replacement stays out until it is put somewhere. An ordinary event that a
stage depends on is settled before the first draw.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sympy import Add, Expr

from symbayes.errors import SymbayesError
from symbayes.model.algebra import same
from symbayes.model.events import And, Atom, Event, Not, Or, all_of, atoms, conjuncts
from symbayes.model.experiments import (
    MOST_DRAWS,
    Addend,
    Collection,
    DrawComparison,
    DrawEvent,
    Drawing,
    DrawIs,
    DrawRange,
    DrawSource,
    EventName,
    FirstSuccess,
    Labelled,
    Placing,
    Statistic,
)
from symbayes.model.facts import Fact, Statement, Variable
from symbayes.model.space import Logic
from symbayes.model.tallies import Check, Formula, Outside, Run, Tally, junction, leaves, opposite, tallies
from symbayes.model.things import ASPECTS, STANDARD, Thing, contents, having, number_has, number_on, numbers_on

MOST_STAGES = 100


@dataclass(frozen=True, eq=False)
class Stage:
    """A drawing or a placing. It uses the collection of the first branch whose condition holds."""

    fact: Drawing | Placing
    branches: tuple[tuple[Formula, str], ...]
    conditions: tuple[Event | None, ...]
    """Each branch's condition as it is written."""


@contextmanager
def located(statement: Statement, source: str) -> Iterator[None]:
    """Points an error, which so far has only its cause and advice, at the statement."""
    try:
        yield
    except SymbayesError as error:
        cause, _, advice = error.message.partition("\n")
        raise error if error.line else SymbayesError.at(error.kind, source, statement.span, cause, advice) from None


def invalid(cause: str, advice: str) -> SymbayesError:
    return SymbayesError("invalid", f"{cause}\n{advice}")


class Procedure:
    def __init__(self, facts: Iterable[Fact], source: str = "") -> None:
        facts = tuple(facts)
        self.collections = dict(STANDARD)
        self.drawings: dict[str, Drawing] = {}
        self.stages: list[Stage] = []
        self.names = {fact.name: fact.event for fact in facts if isinstance(fact, EventName)}
        self._variables = {fact.name: fact for fact in facts if isinstance(fact, Variable)}
        self._things: dict[str, frozenset[Thing]] = {}
        self._drawn: dict[str, frozenset[Thing]] = {}
        self._declared: set[object] = set()
        self._defined: dict[Event, Formula] = {}
        for kinds in (Collection, Drawing | Placing, EventName):
            for fact in facts:
                if isinstance(fact, kinds):
                    with located(fact, source):
                        self._add(fact)

    def is_replaced(self, drawing: Drawing, collection: str) -> bool:
        return bool(drawing.replaced) or self.collections[collection].endless

    def things_drawn(self, drawing: str) -> frozenset[Thing]:
        """Everything that the drawing might give."""
        return self._drawn[drawing]

    def outside_cases(self, logic: Logic) -> dict[Event | None, dict[Event, bool]]:
        """Each way in which the ordinary events that stages depend on can turn out, and whether each then happens."""
        found = (leaf for stage in self.stages for formula, _ in stage.branches for leaf in leaves(formula))
        events = list(dict.fromkeys(leaf.atom for leaf in found if isinstance(leaf, Outside)))
        space = logic.space(events)
        cases: dict[Event | None, dict[Event, bool]] = {None: {}}
        for event in events:
            options = [
                (case, part, truths | {event: part == event})
                for case, truths in cases.items()
                for part in (event, Not(event))
                if space.mask(case) & space.mask(part)
            ]
            cases = {all_of(*conjuncts(case), part): truths for case, part, truths in options}
            if len(cases) > MOST_STAGES:
                raise SymbayesError("limit", f"The stages may depend on at most {MOST_STAGES} cases. Use fewer.")

        def shortest(case: Event | None, truths: dict[Event, bool]) -> Event | None:
            happening = [event for event in events if truths[event]]
            return all_of(*happening) if happening and space.mask(all_of(*happening)) == space.mask(case) else case

        return {shortest(case, truths): truths for case, truths in cases.items()}

    def decides(self, event: Event) -> bool:
        """Whether the event is about the draws alone."""
        return all(isinstance(atom, DrawEvent) or atom in self.names for atom in atoms(event))

    def formula(self, event: Event | None) -> Formula:
        match event:
            case None:
                return True
            case Not(inner):
                return opposite(self.formula(inner))
            case And(parts) | Or(parts):
                return junction(isinstance(event, And), map(self.formula, parts))
            case DrawIs(Statistic("value", draws) as subject, trait):
                self._one_draw(subject)
                return Check(((1, self._tally(Statistic("count", draws, trait))),), -1, "=")
            case DrawIs(subject, trait):
                number_has(0, trait)
                return Check(((1, self._tally(subject)),), 0, trait)
            case DrawComparison():
                return self._alike(event) or self._compared(event)
            case FirstSuccess():
                return self._first_success(event)
        return self._named(event) if event in self.names else Outside(event)

    def draws_in(self, event: Event) -> list[str]:
        """The names of the single draws that the event is about, in order."""
        runs = [run for tally in tallies(self.formula(event)) for run in tally.runs]
        return [
            f"{name}{place}"
            for name in self.drawings
            for place in sorted({p for run in runs if run.drawing == name for p in range(run.first, run.last + 1)})
        ]

    def run(self, name: str) -> Run | None:
        """The draws that X or X2 stands for, if it is such a name."""
        if name in self.drawings:
            count = self.drawings[name].count
            if count is None:
                advice = f"Speak of certain draws, as in {name}1 to {name}5, or of the first success."
                raise invalid(f"the draws of {name} have no end.", advice)
            return Run(name, 1, count)
        parts = re.fullmatch(r"(.*\D)(\d{1,9})", name)
        if parts is None or parts[1] not in self.drawings:
            return None
        most = self.drawings[parts[1]].count or MOST_DRAWS
        if not 1 <= int(parts[2]) <= most:
            raise invalid(f"there is no draw {name}.", f"The draws of {parts[1]} are numbered from 1 to {most:,}.")
        return Run(parts[1], int(parts[2]), int(parts[2]))

    def _add(self, fact: Fact) -> None:
        if isinstance(fact, Collection | Drawing | EventName):
            if fact.name in self._declared:
                raise invalid(f"{fact.name} is already the name of something.", "Give each its own name.")
            self._declared.add(fact.name)
        if isinstance(fact, Collection):
            _check_amounts(fact)
            self.collections[fact.name] = fact
        elif isinstance(fact, Drawing):
            self._add_drawing(fact)
        elif isinstance(fact, Placing):
            self._add_placing(fact)
        elif isinstance(fact, EventName):
            self._named(fact.name)

    def _add_stage(self, fact: Drawing | Placing, sources: Iterable[DrawSource]) -> Stage:
        if len(self.stages) == MOST_STAGES:
            raise SymbayesError("limit", f"An experiment may have at most {MOST_STAGES} stages.\nJoin some of them.")
        cases = [case for source in sources for case in self._cases(source)]
        branches = tuple((self.formula(case.when), case.name) for case in cases)
        self.stages.append(Stage(fact, branches, tuple(case.when for case in cases)))
        return self.stages[-1]

    def _cases(self, source: DrawSource) -> list[DrawSource]:
        variable = self._variables.get(source.name) if source.name not in self._declared else None
        cases = [source]
        if variable and source.when is None:
            cases = [DrawSource(value, Atom(value, variable.name)) for value in variable.values]
        for case in cases:
            if case.name not in self.collections:
                advice = f"Say what is in it, as in: {case.name} holds 3 red, 4 blue."
                raise invalid(f"no collection is called {case.name}.", advice)
            self._things.setdefault(case.name, frozenset(contents(self.collections[case.name].stocks)))
        return cases

    def _add_drawing(self, drawing: Drawing) -> None:
        if drawing.count is not None and not 1 <= drawing.count <= MOST_DRAWS:
            message = f"a drawing has from 1 to {MOST_DRAWS:,} draws.\nWrite a number in that range."
            raise SymbayesError("limit" if drawing.count > 0 else "invalid", message)
        if drawing.name[-1:].isdigit():
            raise invalid(f"{drawing.name} would be taken for one draw.", "Use a name that ends in a letter.")
        names = [name for _, name in self._add_stage(drawing, drawing.sources).branches]
        for name in names:
            if self.collections[name].endless and drawing.replaced is False:
                raise invalid(f"nothing can be taken out of {name}.", 'Leave out "without replacement".')
            if not self.is_replaced(drawing, name) and drawing.count is None:
                raise invalid(f"{name} would run out.", "Give the number of draws, or draw with replacement.")
            if not self.is_replaced(drawing, name) and drawing.replaced is None and drawing.count != 1:
                advice = 'Add "with replacement" or "without replacement".'
                raise invalid(f"it is not said whether the draws go back into {name}.", advice)
            self._check_supply(drawing, name)
        self.drawings[drawing.name] = drawing
        self._drawn[drawing.name] = frozenset[Thing]().union(*(self._things[name] for name in names))

    def _check_supply(self, drawing: Drawing, name: str) -> None:
        """Too many draws are refused even if nothing is asked about them. After a placing it depends on the case."""
        collection = self.collections[name]
        if not collection.endless and not any(isinstance(stage.fact, Placing) for stage in self.stages):
            size = sum(contents(collection.stocks).values())
            if size < (1 if drawing.replaced else drawing.count or 1):
                raise invalid(f"{name} holds only {size}.", "Draw fewer, or draw with replacement.")

    def _add_placing(self, placing: Placing) -> None:
        if placing.drawing and not (placing.drawing in self.drawings and self.run(placing.drawing)):
            advice = "Name an earlier drawing, or count the new things, as in: Put 2 red in Bag."
            raise invalid(f"{placing.drawing} is not an earlier drawing.", advice)
        if any(stock.chance is not None or stock.count < 0 for stock in placing.stocks):
            raise invalid("what is put in has to be counted.", "Write it as in: Put 2 red in Bag.")
        added = self._drawn[placing.drawing] if placing.drawing else frozenset(contents(placing.stocks))
        for _, name in self._add_stage(placing, [DrawSource(placing.target, placing.when)]).branches:
            if self.collections[name].endless:
                raise invalid(f"nothing can be put in {name}.", 'Describe it with "holds".')
            self._things[name] |= added

    def _named(self, name: Event) -> Formula:
        if name not in self._defined:
            assert isinstance(name, Atom)
            if not all(isinstance(atom, DrawEvent) for atom in atoms(self.names[name])):
                raise invalid(f"{name} has to be defined by the draws alone.", f"Write as in: {name} means X is red.")
            self._defined[name] = self.formula(self.names[name])
        return self._defined[name]

    def _runs(self, ranges: Iterable[DrawRange]) -> tuple[Run, ...]:
        runs = []
        for draws in ranges:
            start, end = self.run(draws.name), self.run(draws.through or draws.name)
            if start is None or end is None or start.drawing != end.drawing or start.first > end.last:
                advice = (
                    f"The drawings before it are: {', '.join(self.drawings) or 'none'}. X2 is the second draw of X."
                )
                raise invalid(f"{draws} names no draws.", advice)
            runs.append(Run(start.drawing, start.first, end.last))
        if any(a.drawing == b.drawing and a.last >= b.first for a, b in itertools.pairwise(sorted(runs))):
            raise invalid("a draw is listed twice.", "List each draw once.")
        return tuple(runs)

    def _one_draw(self, statistic: Statistic) -> None:
        if sum(run.size for run in self._runs(statistic.draws)) != 1:
            advice = f"Name one, as in {statistic}1, or write count(... in {statistic}) or sum({statistic})."
            raise invalid(f"{statistic} is several draws.", advice)

    def _tally(self, statistic: Statistic) -> Tally:
        runs, trait = self._runs(statistic.draws), statistic.trait
        things = frozenset[Thing]().union(*(self._drawn[run.drawing] for run in runs))
        if statistic.function == "count" and trait is not None:
            return Tally("count", runs, having(trait, things), trait=trait)
        if statistic.function == "distinct" and trait is None:
            return Tally("distinct", runs)
        if statistic.function == "distinct" and isinstance(trait, Labelled) and trait.label in ASPECTS:
            if not things <= contents(STANDARD["deck"].stocks).keys():
                raise invalid(f"only the cards of a deck have a {trait}.", "Write distinct(X) to compare labels.")
            return Tally("distinct", runs, aspect=ASPECTS[trait.label])
        if trait is not None or statistic.function == "count":
            raise invalid(f"{statistic} has no meaning.", "Write as in count(red in X), sum(X) or distinct(suit in X).")
        if statistic.function == "value":
            self._one_draw(statistic)
        numbers_on(things)
        return Tally("sum" if statistic.function == "value" else statistic.function, runs)

    def _compared(self, event: DrawComparison) -> Check:
        addends = [*event.left, *(Addend(-addend.coefficient, addend.statistic) for addend in event.right)]
        terms = tuple((addend.coefficient, self._tally(addend.statistic)) for addend in addends if addend.statistic)
        if not terms:
            raise invalid(f"{event} says nothing about a draw.", "Compare a draw or a count, as in X1 > 3.")
        return Check(terms, sum(addend.coefficient for addend in addends if not addend.statistic), event.comparison)

    def _alike(self, event: DrawComparison) -> Check | None:
        """X1 = X2 compares labels where the things have no numbers."""
        match event:
            case DrawComparison(
                (Addend(1, Statistic("value") as first),), "=" | "!=", (Addend(1, Statistic("value") as second),)
            ):
                pair = self._tally(Statistic("distinct", first.draws + second.draws))
                things = (thing for run in pair.runs for thing in self._drawn[run.drawing])
                if sum(run.size for run in pair.runs) == 2 and None in map(number_on, things):
                    return Check(((1, pair),), -1, event.comparison)
        return None

    def _first_success(self, event: FirstSuccess) -> Formula:
        name, place = event.drawing, event.place
        self._runs([DrawRange(f"{name}{place}")])
        counted = having(event.trait, self._drawn[name])

        def successes(first: int, last: int, number: int) -> Formula:
            tally = Tally("count", (Run(name, first, last),), counted, trait=event.trait)
            return last < first or Check(((1, tally),), -number, "=")

        at = junction(True, (successes(1, place - 1, 0), successes(place, place, 1)))
        formulas = {"=": at, ">": successes(1, place, 0), ">=": successes(1, place - 1, 0)}
        denied = {"!=": "=", "<=": ">", "<": ">="}.get(event.comparison)
        return opposite(formulas[denied]) if denied else formulas[event.comparison]


def _check_amounts(collection: Collection) -> None:
    if any(
        stock.count < 0 or (stock.last is not None and stock.last < int(stock.labels[0])) for stock in collection.stocks
    ):
        raise invalid(f"{collection.name} has fewer than none of something.", "Check its counts and ranges.")
    amounts = list(contents(collection.stocks).values())
    chances: list[Expr] = [stock.chance.value() for stock in collection.stocks if stock.chance is not None]
    if not chances:
        if collection.endless and not any(amounts):
            raise invalid(f"{collection.name} has no outcome.", "List at least one.")
    elif not collection.endless:
        raise invalid(f"{collection.name} has chances in place of counts.", 'Write "gives" in place of "holds".')
    elif len(chances) < len(collection.stocks) or any(stock.count != 1 for stock in collection.stocks):
        raise invalid("only some of the outcomes have a chance.", "Give a chance to each of them, or to none.")
    elif any(chance.is_negative for chance in chances) or not same(Add(*amounts), 1):
        raise invalid(
            f"the chances of {collection.name} add up to {Add(*amounts)}.", "Each is from 0 to 1, and all add up to 1."
        )
