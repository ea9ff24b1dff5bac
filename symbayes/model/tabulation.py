"""Sorts a problem's facts into the edges and the table rows of a network, and whatever else they say."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from graphlib import CycleError

from sympy import Add, S

from symbayes.errors import ErrorKind, SymbayesError
from symbayes.model.algebra import same
from symbayes.model.events import And, Atom, Event, Not, all_of
from symbayes.model.facts import Edge, Fact, Partition, Relation, Variable
from symbayes.model.graph import Family, Graph, Structure, is_negative, requirements
from symbayes.model.networks import IsNetwork, Network
from symbayes.model.spelling import spell
from symbayes.model.terms import Prob, Term
from symbayes.model.values import filled, gives_value

Condition = frozenset[tuple[str, int]]
Row = dict[int, Relation]


class IncompleteError(SymbayesError):
    """A table is not full, or an event is no part of the network. Some questions have an answer all the same."""


def network_of(facts: Iterable[Fact], source: str = "") -> tuple[Graph, tuple[Fact, ...]]:
    """The network that the facts state, and those of them that are no part of it."""
    facts = tuple(facts)
    stated = [fact for fact in facts if not isinstance(fact, Variable)]
    if len(stated) == 1 and isinstance(stated[0], Network):
        return stated[0].graph, ()
    return Tabulation(facts, source).network()


class Tabulation:
    def __init__(self, facts: tuple[Fact, ...], source: str = "") -> None:
        self._facts, self._source = facts, source
        self._loaded = {n: f for fact in facts if isinstance(fact, Network) for n, f in fact.graph.families.items()}
        self._absorbed: set[Fact] = {fact for fact in facts if isinstance(fact, Variable | Edge | IsNetwork | Network)}
        self._partitions: dict[str, Partition] = {}
        self._axes = Structure([Family(name, cases, ()) for name, cases in self._variables().items()])
        self._rows: dict[str, dict[Condition, Row]] = defaultdict(lambda: defaultdict(dict))
        for fact in facts:
            if isinstance(fact, Relation) and isinstance(fact.left, Prob) and gives_value(fact):
                self._file(fact, fact.left)

    def structure(self) -> Structure:
        """The variables and the edges, with no tables."""
        parents = self._parents()
        if loop := next((name for name in parents if name in parents[name]), None):
            raise self._cycle([loop, loop])
        try:
            return Structure([Family(name, self._cases(name), tuple(parents[name])) for name in parents])
        except CycleError as error:
            raise self._cycle(error.args[1]) from error

    def network(self) -> tuple[Graph, tuple[Fact, ...]]:
        structure = self.structure()
        families = [
            self._loaded.get(name) or replace(family, rows=tuple(self._table(family, structure)))
            for name, family in structure.families.items()
        ]
        self._absorbed.update(fact for name, fact in self._partitions.items() if name in structure.families)
        return Graph(families), tuple(fact for fact in self._facts if fact not in self._absorbed)

    def partial_tables(self) -> tuple[list[Relation], tuple[Fact, ...]]:
        """The entries of tables that need not be full, once each row's sum is checked, and the other facts."""
        entries: list[Relation] = []
        for name, family in self.structure().families.items():
            for condition, row in self._rows[name].items():
                if {parent for parent, _ in condition} == set(family.parents):
                    self._completed(dict(row), len(family.cases))
                    entries += row.values()
        self._absorbed.update(self._partitions.values())
        return entries, tuple(fact for fact in self._facts if fact not in self._absorbed)

    def table_edges(self) -> list[Edge] | None:
        """The edges that the tables add to any file's, or None unless each variable has exactly one full table."""
        edges = []
        for name in self._axes.families:
            tables = [()] if name in self._loaded else self._full_tables(name)
            if len(tables) != 1:
                return None
            edges += [Edge(parent, name) for parent in tables[0]]
        return edges

    # Variables

    def _variables(self) -> dict[str, tuple[Event, ...]]:
        """Each variable's cases. One that was never declared has a further case, for any other value."""
        found = {name: family.cases for name, family in self._loaded.items()}
        found = {fact.name: fact.events for fact in self._facts if isinstance(fact, Variable)} | found
        taken = {case for cases in found.values() for case in cases}
        for fact in self._facts:
            name = _name_of(fact) if isinstance(fact, Partition) and taken.isdisjoint(fact.events) else None
            if isinstance(fact, Partition) and name and name not in found:
                found[name], self._partitions[name] = fact.events, fact
                taken.update(fact.events)
        mentioned = [atom for fact in self._facts if fact not in self._absorbed for atom in fact.find(Atom)]
        ends = [Atom(name) for edge in self._facts if isinstance(edge, Edge) for name in (edge.parent, edge.child)]
        valued = {atom.variable for atom in mentioned}
        undeclared: dict[str, dict[Event, None]] = defaultdict(dict)
        for atom in (*mentioned, *ends):
            names_a_variable = not atom.variable and atom.name in valued
            if atom not in taken and (atom.variable or atom.name) not in found and not names_a_variable:
                undeclared[atom.variable or atom.name][atom] = None
        return found | {name: (*cases, all_of(*map(Not, cases))) for name, cases in undeclared.items()}

    def _cases(self, name: str) -> tuple[Event, ...]:
        """Without the case for any other value, if the values that are named leave nothing for it."""
        *named, other = cases = self._axes[name].cases
        rows = self._rows[name].values()
        if isinstance(other, Atom) or len(named) < 2 or not rows:
            return cases
        spent = all(row.keys() == set(range(len(named))) and same(_total(row), S.One) for row in rows)
        return tuple(named) if spent else cases

    def _parents(self) -> dict[str, dict[str, None]]:
        parents: dict[str, dict[str, None]] = {name: dict.fromkeys(f.parents) for name, f in self._loaded.items()}
        edges = [fact for fact in self._facts if isinstance(fact, Edge)]
        for edge in edges:
            parent, child = self._ends(edge)
            if child in self._loaded and parent not in parents[child]:
                raise self._error("invalid", edge, f"the file gives {child} other parents.", "Change the file instead.")
            parents.setdefault(parent, {})
            parents.setdefault(child, {})[parent] = None
        for name in self._axes.families if IsNetwork() in self._absorbed else ():
            parents.setdefault(name, {} if edges else dict.fromkeys(self._likeliest_parents(name)))
        return parents

    def _ends(self, edge: Edge) -> tuple[str, str]:
        return self._axes.variable(Atom(edge.parent)), self._axes.variable(Atom(edge.child))

    def _likeliest_parents(self, name: str) -> tuple[str, ...]:
        full = self._full_tables(name)
        if len(full) > 1:
            fact = next(fact for row in self._rows[name].values() for fact in row.values())
            raise self._error("invalid", fact, f"{name} has two tables.", "Give the edges, as in A -> B.")
        return full[0] if full else max(self._by_parents(name), key=len, default=())

    # Rows

    def _file(self, fact: Relation, probability: Prob) -> None:
        """Put the fact in its row, if it is about one case given one case each of some other variables."""
        try:
            name, cases = self._axes.allowed(probability.event)
            given = [self._axes.allowed(part) for part in requirements(probability.given)]
        except (KeyError, ValueError):
            return
        distinct = len({name, *(parent for parent, _ in given)}) == len(given) + 1
        if distinct and len(cases) == 1 and all(len(allowed) == 1 for _, allowed in given):
            condition = frozenset((parent, allowed[0]) for parent, allowed in given)
            self._rows[name][condition].setdefault(cases[0], fact)

    def _by_parents(self, name: str) -> dict[tuple[str, ...], list[Row]]:
        tables = defaultdict(list)
        for condition, row in self._rows[name].items():
            tables[tuple(sorted((parent for parent, _ in condition), key=self._axes.rank.__getitem__))].append(row)
        return tables

    def _full_tables(self, name: str) -> list[tuple[str, ...]]:
        size, full = len(self._cases(name)), []
        for parents, rows in self._by_parents(name).items():
            conditions = itertools.islice(itertools.product(*map(self._cases, parents)), len(rows) + 1)
            if len(rows) == len(list(conditions)) and all(len(row) >= size - 1 for row in rows):
                full.append(parents)
        return full

    def _table(self, family: Family, structure: Structure) -> Iterator[tuple[Term, ...]]:
        for cases in itertools.product(*(range(structure.sizes[parent]) for parent in family.parents)):
            condition = list(zip(family.parents, cases, strict=True))
            row = self._rows[family.name].get(frozenset(condition), {})
            missing = [case for index, case in enumerate(family.cases) if index not in row]
            if len(missing) > 1:
                given = [structure[parent].cases[index] for parent, index in condition]
                raise self._missing(family, Prob(missing[0], all_of(*given) if given else None))
            yield self._completed(dict(row), len(family.cases))

    def _completed(self, row: Row, size: int) -> tuple[Term, ...]:
        """A row's entries, with any one that is left out made up to 1."""
        total = _total(row)
        if len(row) == size and total.free_symbols and not same(total, S.One):
            row.popitem()  # it is an equation between the symbols, and so a further fact
            total = _total(row)
        rest = 1 - total
        if is_negative(rest) or (len(row) == size and not same(rest, S.Zero)):
            stated = " and ".join(map(str, row.values()))
            cause = f"{stated} sum to {spell(total, decimals=True)}."
            raise self._error("inconsistent", list(row.values())[-1], cause, "A row of a table has to sum to 1.")
        self._absorbed.update(row.values())
        entries = {index: filled(fact.left, {fact.left: fact.right}) for index, fact in row.items()}
        decimals = any("." in str(entry) for entry in entries.values())
        return tuple(entries.get(index) or spell(rest, decimals) for index in range(size))

    # Errors

    def _missing(self, family: Family, entry: Prob) -> SymbayesError:
        rows = (fact for row in self._rows[family.name].values() for fact in row.values())
        edges = (fact for fact in self._facts if isinstance(fact, Edge) and family.name in self._ends(fact))
        place = next(itertools.chain(rows, edges), None)
        cause = f"the table of {family.name} has a missing row or entry: {entry}."
        advice = f"Add {entry} = ... with a number or a symbol."
        if name := next((name for name in family.members if isinstance(self._cases(name)[-1], And)), None):
            advice += f" If {name} has no values but those named, declare them: {name} = {{...}}."
        return IncompleteError.at("invalid", self._source, place.span if place else None, cause, advice)

    def _cycle(self, names: list[str]) -> SymbayesError:
        links = set(itertools.pairwise(names))
        edges = [fact for fact in self._facts if isinstance(fact, Edge) and self._ends(fact) in links]
        rows = [fact for row in self._rows[names[0]].values() for fact in row.values()]
        cause = f"the network has a cycle: {' -> '.join(names)}."
        return self._error("invalid", (edges or rows)[-1], cause, "Remove or reverse one of these edges.")

    def _error(self, kind: ErrorKind, fact: Fact, cause: str, advice: str) -> SymbayesError:
        return SymbayesError.at(kind, self._source, fact.span, cause, advice)


def _total(row: Row) -> Add:
    return Add(*(fact.right.value() for fact in row.values()))


def _name_of(partition: Partition) -> str | None:
    """A partition into named events is a variable: its own, if they are the values of one."""
    cases = [case for case in partition.events if isinstance(case, Atom)]
    owners = {case.variable for case in cases}
    if len(set(cases)) < len(partition.events) or len(owners) > 1:
        return None
    return owners.pop() or "/".join(case.name for case in cases)
