"""Ties a student's own names for events to the problem's."""

import itertools
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from symbayes.errors import SymbayesError
from symbayes.mark.catalogue import Catalogue, World
from symbayes.mark.numbers import equal, leaves, numeral, rounds_to
from symbayes.model.argmax import name_of
from symbayes.model.events import And, Atom, Event, Not, Or, negate
from symbayes.model.experiments import DrawEvent
from symbayes.model.learning import DATA, runs_of
from symbayes.model.node import AnyNode
from symbayes.model.space import Logic
from symbayes.model.terms import ONE, Prob, Quantity, Term
from symbayes.model.work import Chain, Work

_MOST_MAPPINGS = 1_500
_STEM = 4
_NEGATIVE = re.compile(r"\b(?:not|no|non|without|never)\b|n't")
_EMPTY = frozenset({"the", "that", "has", "have", "are", "was", "event", "and", "with", "from", "person", "not"})


class Aliases(NamedTuple):
    meanings: dict[Event, Event]
    sure: bool = True
    """Whether the words or the numbers leave no other way to tie them."""


def renamed(node: AnyNode, meanings: Mapping[Event, Event]) -> AnyNode:
    def meaning(part: object) -> Event | None:
        if isinstance(part, Not) and part.event in meanings:
            return negate(meanings[part.event])
        return meanings.get(part) if isinstance(part, Atom) else None

    return node.rewrite(meaning) if meanings else node


def quotes_a_law(chain: Chain, catalogue: Catalogue) -> bool:
    """Whether it is a law of probability in letters of its own, as in "Bayes: P(A | B) = P(B | A) P(A) / P(B)"."""
    terms = [side.readings[0] for side in chain.sides if side.readings]
    if not any(map(catalogue.key.vocabulary.strangers, terms)):
        return False
    if not all(isinstance(leaf, Prob) or leaf == ONE for term in terms for leaf in leaves(term)):
        return False
    if any(link.sign == "∝" for link in chain.links):
        return True
    with suppress(ArithmeticError, SymbayesError):
        world = World(Logic(()), terms)
        return len({term.value(world.value) for term in terms}) == 1
    return False


def aliases(work: Work, catalogue: Catalogue) -> Aliases:
    vocabulary = catalogue.key.vocabulary
    chains = [item for item in work.items if isinstance(item, Chain) and not quotes_a_law(item, catalogue)]
    used = list(
        dict.fromkeys(a for chain in chains for side in chain.sides for t in side.readings for a in t.find(Atom))
    )
    fixed: dict[Event, Event] = {
        Atom(one.name): one.event for one in work.event_names if one.event and not vocabulary.is_event(one.name)
    }
    strangers = [atom for atom in used if vocabulary.strangers(atom) and atom not in fixed]
    fixed |= {atom: event for atom in strangers if (event := _by_spelling(atom.name, catalogue))}
    words = {one.name: one.words for one in work.event_names}
    free: list[Event] = [atom for atom in strangers if atom not in fixed]
    if catalogue.key.problem.from_english and (free or any(atom.name in words for atom in used)):
        # The letters of the reading are not the student's, so the same letter may mean something else.
        source = catalogue.key.problem.source
        free += [
            a for a in used if a not in strangers and not re.search(rf"\b{re.escape(a.name)}\b(?! [a-z]{{4}})", source)
        ]
    if not free or not catalogue.has_few_cases:
        return Aliases(fixed)
    return _Search(chains, catalogue, words, fixed, free).best()


def _by_spelling(name: str, catalogue: Catalogue) -> Event | None:
    """d for D, R for the node Rain, Dc for its complement, "A only", "neither", HHT for the observations."""
    atoms = {atom.name.lower(): atom for atom in catalogue.key.vocabulary.atoms}
    name = name.lower()
    if len(atoms) < len(catalogue.key.vocabulary.atoms):
        return None
    if name in atoms:
        return atoms[name]
    by_initial = [atom for word, atom in atoms.items() if word[0] == name]
    if len(by_initial) == 1 and any(fact.family == "networks" for fact in catalogue.key.facts):
        return by_initial[0]
    runs = runs_of(catalogue.key.facts)
    if runs and sum(run.count for run in runs) == len(name):
        return DATA if name == "".join(name_of(run.outcome)[0].lower() * run.count for run in runs) else None
    if (opposite := re.fullmatch(r"(\w+?)[_ ]?(?:c|bar)|n(\w)", name)) and (opposite[1] or opposite[2]) in atoms:
        return Not(atoms[opposite[1] or opposite[2]])
    return _by_quantifier(name, atoms) if len(atoms) == len(catalogue.partitions) > 1 else None


def _by_quantifier(phrase: str, atoms: Mapping[str, Event]) -> Event | None:
    events = tuple(atoms.values())
    only = {name: And(tuple(e if e == event else Not(e) for e in events)) for name, event in atoms.items()}
    meanings: dict[str, Event] = {
        "both|all|all three": And(events),
        "neither|none": And(tuple(map(Not, events))),
        "either|any|at least (?:one|1)": Or(events),
        "(?:exactly|only|just) (?:one|1)": Or(tuple(only.values())),
        **{f"{re.escape(name)} only|(?:only|just) {re.escape(name)}": event for name, event in only.items()},
    }
    return next((event for words, event in meanings.items() if re.fullmatch(words, phrase)), None)


class _Search:
    """Tries each way to tie the names, and takes the one that the words and the true lines support best."""

    def __init__(
        self,
        chains: list[Chain],
        catalogue: Catalogue,
        words: dict[str, str],
        fixed: dict[Event, Event],
        free: list[Event],
    ) -> None:
        self.catalogue, self.key, self.fixed, self.free = catalogue, catalogue.key, fixed, free
        self.cases = [case for cases in catalogue.partitions for case in cases]
        draws = (event for question in self.key.problem.questions for event in question.find(DrawEvent))
        self.cases += dict.fromkeys(draws)
        self.hints = {(name, case): self._hint(name, case, words) for name in free for case in self.cases}
        terms = [[renamed(side.readings[0], fixed) for side in chain.sides if side.readings] for chain in chains]
        self.links = [
            (one[0], other) for one in terms for other in one[1:] if not (one[0].is_closed and other.is_closed)
        ]
        self.at_hand = {*self.key.givens, *self.key.results}
        self.asked = [answer.question.subject for answer in self.key.answers]

    def best(self) -> Aliases:
        scored = sorted(((self._score(one), one) for one in self._mappings()), key=lambda pair: -pair[0])
        if not scored:
            return Aliases(self.fixed)
        score, mapping = scored[0]
        values = [link for link in self._true_links(mapping) if link[1].is_closed]
        tested = {name: sum(name in link[0].find(Event) for link in values) for name in mapping}
        kept = {name: case for name, case in mapping.items() if tested[name] or self.hints[name, case] > 0}
        # A name that only formulas use is tied if it is the opposite of one that is, and makes them true.
        used = {name for _, formula in self._true_links(mapping) for name in formula.find(Event)}
        opposites = {name: case for name, case in mapping.items() if name in used and negate(case) in kept.values()}
        rivalled = len(scored) > 1 and scored[1][0] == score
        sure = not rivalled and all(self.hints[name, case] >= 2 or len(values) > 1 for name, case in kept.items())
        return Aliases(self.fixed | kept | opposites, sure)

    def _mappings(self) -> Iterator[dict[Event, Event]]:
        cases = [*self.cases, *[None] * max(0, len(self.free) - len(self.cases))]
        for chosen in itertools.islice(itertools.permutations(cases, len(self.free)), _MOST_MAPPINGS):
            yield {name: case for name, case in zip(self.free, chosen, strict=True) if case}

    def _score(self, mapping: dict[Event, Event]) -> int:
        asks = any(renamed(head, mapping) in self.asked for head, _ in self.links)
        return 2 * len(self._true_links(mapping)) + sum(self.hints[pair] for pair in mapping.items()) + 2 * asks

    def _true_links(self, mapping: dict[Event, Event]) -> list[tuple[Term, Term]]:
        return [link for link in self.links if self._holds(*(renamed(side, mapping) for side in link))]

    def _holds(self, left: Term, right: Term) -> bool:
        if self.key.vocabulary.strangers(left) or self.key.vocabulary.strangers(right):
            return False
        if not self.key.is_general and not self.at_hand.issuperset((*left.find(Quantity), *right.find(Quantity))):
            return False  # each new probability would be a whole derivation
        with suppress(ArithmeticError):
            first, second, number = self.key.value(left), self.key.value(right), numeral(right)
            if first is not None and second is not None:
                return equal(first, second) or bool(
                    number and len(number.text) > 2 and rounds_to(first, second, number)
                )
        return False

    def _hint(self, name: Event, case: Event, words: dict[str, str]) -> int:
        """How well the student's words for a name fit the problem's words for a case."""
        assert isinstance(name, Atom)
        atom = case.event if isinstance(case, Not) else case
        if not isinstance(atom, Atom):
            return 0
        typed = words.get(name.name, name.name).lower()
        meant = next((one.words for one in self.key.problem.meanings if one.event == atom), "").lower()
        if (bool(_NEGATIVE.search(typed)) != bool(_NEGATIVE.search(meant))) != isinstance(case, Not):
            return 0
        elsewhere = " ".join(one.words for one in self.key.problem.meanings if one.event != atom).lower()
        if _stems(typed) & (_stems(f"{meant} {atom.name.lower()}") - _stems(elsewhere)):
            return 5
        # An initial is a hint only if it is that of a plain word: "faulty" for F, but not "at least one" for A.
        word = (
            re.fullmatch(r"(?:(?:has|is|tests?|not|no) )*([a-z]{3,})", typed) if not name.name[1:].isupper() else None
        )
        return 2 if word and word[1][0] == atom.name.lower() and not meant else int(name == atom)


def _stems(words: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"\w{3,}|[0-9]+", words) if word not in _EMPTY}
