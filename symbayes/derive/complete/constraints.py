"""Reads facts as rows, and sets aside those that are not linear with numbers for coefficients."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from symbayes.derive.linear.rows import Row, Share, Translator
from symbayes.errors import SymbayesError
from symbayes.model.events import Event, all_of, atoms
from symbayes.model.facts import Fact, Independent, Relation
from symbayes.model.space import Logic, Space
from symbayes.model.terms import Div, Mul, Prob, Sym, Term
from symbayes.model.values import gives_value

MOST_EVENTS = 12
MOST_CELLS = 2**14
MOST_ENTRIES = 150_000
MOST_INDEPENDENT = 9
MOST_SYMBOLS = 300


@dataclass(frozen=True)
class Nonlinear:
    relation: Relation
    fact: Fact
    handles: tuple[Prob, ...]
    """Probabilities that would make it linear if they were known."""
    row: Row | None
    """The relation as an equation with symbols in its coefficients, if it is one."""


def too_large(what: str) -> SymbayesError:
    return SymbayesError(
        "limit", f"{what} Say which events partition the sample space, or write the problem as a network (A -> B)."
    )


def require_manageable(space: Space) -> None:
    ways = space.everything.bit_count()
    if ways > 2**MOST_EVENTS and len(space.groups) > MOST_EVENTS:
        raise too_large(f"More than {MOST_EVENTS} events are tied together by the facts.")
    if ways > MOST_CELLS:
        raise too_large(f"These events combine in more than {MOST_CELLS:,} ways.")


def is_number(term: Term) -> bool:
    return term.is_closed and next(term.find(Sym), None) is None


class Constraints:
    def __init__(self, facts: Sequence[Fact], logic: Logic, translator: Translator) -> None:
        self._logic, self._translator = logic, translator
        self.linear: list[Row] = []
        self.nonlinear: list[Nonlinear] = []
        self.divides = False
        """Whether a fact divides by something that the rows do not keep from being 0."""
        self.known: dict[Share, list[Relation]] = defaultdict(list)
        """The stated values, numbers first."""
        self.possible: dict[int, Row] = {}
        """A row for each condition that the facts say is possible."""
        self._entries = 0
        relations = [fact for fact in facts if isinstance(fact, Relation)]
        self.mentions = Counter(symbol for relation in relations for symbol in relation.find(Sym))
        if len(self.mentions) > MOST_SYMBOLS:
            raise SymbayesError("limit", f"More than {MOST_SYMBOLS} symbols are tied together. Give some as numbers.")
        for relation in sorted(filter(gives_value, relations), key=lambda relation: not is_number(relation.right)):
            if isinstance(relation.left, Prob):
                self.known[translator.share(relation.left)].append(relation)
        for fact in facts:
            if isinstance(fact, Relation):
                self._read_relation(fact)
            elif isinstance(fact, Independent):
                self._read_independence(fact)
        self.linear += [translator.total, *self.possible.values()]

    def number_for(self, prob: Prob) -> Relation | None:
        """The fact that gives the probability as a number."""
        values = self.known.get(self._translator.share(prob))
        return values[0] if values and is_number(values[0].right) else None

    @cached_property
    def aliases(self) -> list[Relation]:
        """The relations that are not linear, but only give a probability a name and so rule nothing out."""
        named = (part.relation for part in self.nonlinear if isinstance(part.relation.left, Prob))
        return [r for r in named if r.comparison == "=" and isinstance(r.right, Sym) and self.mentions[r.right] == 1]

    def _read_relation(self, relation: Relation) -> None:
        probs = list(dict.fromkeys(relation.find(Prob)))
        conditions = [prob.given for prob in probs if prob.given is not None]
        for condition in conditions:
            if (mask := self._translator.mask(condition)) not in self.possible:
                self.possible[mask] = self._translator.possible(condition, relation)
        rows = self._translator.rows(relation, self.known) if relation.comparison != "!=" else ()
        self._keep(relation, relation, rows, (*map(Prob, conditions), *probs))
        self.divides |= any(not is_number(quotient.bottom) for quotient in relation.find(Div))

    def _read_independence(self, fact: Independent) -> None:
        mentioned = {atom for group in self._translator.space.groups for atom in group.atoms}
        cases = (next(self._logic.independences(Independent((event,)))).events[0] for event in fact.events)
        here = tuple(e for e, case in zip(fact.events, cases, strict=True) if mentioned.issuperset(atoms(case)))
        if not mentioned.issuperset(atoms(self._logic.conditions(fact)[0])):
            return
        if len(here) > MOST_INDEPENDENT:
            raise too_large(f"More than {MOST_INDEPENDENT} independent events are tied together.")
        products = (
            pair for case in self._logic.independences(replace(fact, events=here)) for pair in self._pairs(case)
        )
        for first, second in dict.fromkeys(products) if len(here) > 1 else ():
            relation = Relation(Prob(all_of(second.event, first.event), first.given), Mul((first, second)))
            self._keep(relation, fact, self._product_rows(fact, relation, first, second), (first, second))

    def _pairs(self, fact: Independent) -> Iterator[tuple[Prob, Prob]]:
        """Each event with each conjunction of earlier ones. The unknown go first, so that the factor is known."""

        def rank(event: Event) -> tuple[bool, bool]:
            prob = Prob(event, fact.given)
            return self.number_for(prob) is not None, self._translator.share(prob) in self.known

        events = sorted(fact.events, key=rank)
        if self._translator.mask(fact.given):
            for index, event in enumerate(events):
                for size in range(1, index + 1):
                    for others in itertools.combinations(events[:index], size):
                        yield Prob(event, fact.given), Prob(all_of(*others), fact.given)

    def _product_rows(self, fact: Independent, relation: Relation, first: Prob, second: Prob) -> Iterator[Row]:
        for known, other in ((first, second), (second, first)):
            for value in self.known.get(self._translator.share(known), ())[:1]:
                if row := self._translator.product(fact, relation, value, other):
                    yield row

    def _keep(self, relation: Relation, fact: Fact, rows: Iterable[Row], handles: tuple[Prob, ...]) -> None:
        symbolic = None
        for row in rows:
            self._entries += sum(mask.bit_count() for mask in row.masses)
            if self._entries > MOST_ENTRIES:
                raise too_large(f"The facts make equations with more than {MOST_ENTRIES:,} terms in all.")
            if row.symbols is not None and row.source and all(is_number(known.right) for known in row.source.using):
                self.linear.append(row)
                return
            if relation.comparison == "=":
                symbolic = symbolic or row
        self.nonlinear.append(Nonlinear(relation, fact, tuple(dict.fromkeys(handles)), symbolic))
