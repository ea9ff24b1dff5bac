"""Which events are a problem's hypotheses, its data and its labels, where a question leaves that unsaid."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from symbayes.model.argmax import name_of
from symbayes.model.events import And, Atom, Event, Not, all_of, atoms, conjuncts, negate
from symbayes.model.facts import Fact, Partition, Variable
from symbayes.model.learning import DATA, NEXT, Labelling, Length, Predicts, Target, tally
from symbayes.model.space import Logic
from symbayes.model.terms import Prob, Quantity
from symbayes.model.values import stated_values

Events = tuple[Event, ...]
_USUAL_HYPOTHESIS = re.compile(r"[hH][0-9]+")
_USUAL_DATA = (Atom("D"), Atom("d"), DATA)
_SIGNS = (Atom("+"), Atom("-"))


class UnclearError(ValueError):
    """The facts offer no candidate for a role, or several. Its arguments are the cause and the advice."""


class Setting:
    """Each property raises UnclearError rather than pick one of two readings."""

    def __init__(self, facts: Iterable[Fact], target: Target) -> None:
        self._facts, self._target = tuple(facts), target
        self._observed = tuple(tally(self._facts))
        self._predictions = [fact for fact in self._facts if isinstance(fact, Predicts)]
        self._partitions = [fact.events for fact in self._facts if isinstance(fact, Variable | Partition)]
        self._logic = Logic(fact for fact in self._facts if isinstance(fact, Variable | Partition))
        quantities = (quantity for fact in self._facts for quantity in fact.find(Quantity))
        self._pairs = list(dict.fromkeys((q.event, q.given) for q in quantities if isinstance(q, Prob | Length)))

    @cached_property
    def hypotheses(self) -> Events:
        if among := tuple(dict.fromkeys(self._target.among)):
            return among
        variables = self._logic.variables
        found = self._predictors() or self._tied_to_data()
        if "H" in variables and (not found or not self._axes(*found).isdisjoint(self._axes(*variables["H"].events))):
            return self._declared(variables["H"])
        found = found or self._by_name() or self._by_use()
        return self._completed([*found, *self._rivals(found)], "hypotheses", "Declare them, as in H = {h1, h2}.")

    @property
    def set_name(self) -> str:
        """What the set of hypotheses is called."""
        return next((v.name for v in self._logic.variables.values() if v.events == self.hypotheses), "H")

    @cached_property
    def data(self) -> Event | None:
        """None if the facts speak of no data at all."""
        if self._target.data is not None or self._observed:
            return self._target.data or DATA
        conditions = [given for event, given in self._pairs if given and self._is_hypothesis(event)]
        found = list(dict.fromkeys(given for given in conditions if not self._mentions_hypothesis(given)))
        if not found:
            found = list(dict.fromkeys(self._effects + self._partners))
            classifies = isinstance(self._target, Labelling) or self._predictions
            usual = any(event in _USUAL_DATA for event in found)
            found = self._without_labels(found) if classifies else [e for e in found if not usual or e not in _SIGNS]
        if len(found) > 1:
            options = " or ".join(map(name_of, found[:4]))
            raise UnclearError(f"the data could be {options}.", f"End the question with: given {name_of(found[0])}.")
        return found[0] if found else None

    @cached_property
    def labels(self) -> Events:
        instance = self._target.instance if isinstance(self._target, Labelling) else "x"
        predicted: list[Event] = [one.effect for one in self._predictions if one.instance == instance]
        if self._predictions and not predicted:
            example = self._predictions[0].instance
            raise UnclearError(f"no hypothesis gives {instance} a label.", f"Ask about {example}.")
        if self.labels_next:
            outcomes = [*self._observed, *(event for event in self._effects if event not in self._other_effects)]
            return self._completed(outcomes, "outcomes", "Declare them, as in X = {a, b}.")
        silent = set(self.hypotheses) - {one.cause for one in self._predictions}
        offered = {event for event, given in self._pairs if given in silent}
        declared = predicted and any(set(predicted) <= set(cases) for cases in self._partitions)
        found = predicted + [event for event in self._other_effects if event in offered and not declared]
        advice = "Say what each hypothesis predicts, as in h1(x) = + or P(+ | h1) = 0.9."
        return self._completed(found, "labels", advice)

    @cached_property
    def labels_next(self) -> bool:
        """Whether what is to be classified is the next observation, whose labels are the outcomes."""
        if self._predictions or self.data != DATA or not self._observed:
            return False
        return not self._other_effects or (isinstance(self._target, Labelling) and self._target.instance == NEXT)

    @cached_property
    def _other_effects(self) -> list[Event]:
        data_axes = self._axes(*self._observed) if self.data == DATA and self._observed else self._axes(self.data)
        return [event for event in self._effects if data_axes.isdisjoint(self._axes(event))]

    @cached_property
    def _effects(self) -> list[Event]:
        """Each E of a P(E | h)."""
        return [e for e, given in self._pairs if self._is_hypothesis(given) and not self._mentions_hypothesis(e)]

    @cached_property
    def _partners(self) -> list[Event]:
        """Each E of a P(E and h)."""
        joints = [conjuncts(event) for event, given in self._pairs if given is None and isinstance(event, And)]
        rests = [[part for part in parts if not self._is_hypothesis(part)] for parts in joints]
        return [all_of(*rest) for rest, parts in zip(rests, joints, strict=True) if len(rest) == len(parts) - 1]

    def _is_hypothesis(self, event: Event | None) -> bool:
        return event in self._hypothesis_set

    @cached_property
    def _hypothesis_set(self) -> frozenset[Event]:
        return frozenset(self.hypotheses)

    @cached_property
    def _hypothesis_axes(self) -> set[object]:
        return self._axes(*self.hypotheses)

    def _mentions_hypothesis(self, event: Event) -> bool:
        return not self._axes(event).isdisjoint(self._hypothesis_axes)

    def _axes(self, *events: Event | None) -> set[object]:
        return {self._logic.axis(atom) for event in events for atom in atoms(event)}

    def _without_labels(self, events: list[Event]) -> list[Event]:
        label_axes = self._axes(*_SIGNS, *(one.effect for one in self._predictions))
        others = [event for event in events if label_axes.isdisjoint(self._axes(event))]
        labelled = self._predictions or self._axes(*events) & label_axes
        return others if labelled else [event for event in others if event in _USUAL_DATA]

    def _declared(self, variable: Variable) -> Events:
        strangers = [*self._by_name(), *(one.cause for one in self._predictions)]
        if stranger := next((one for one in strangers if isinstance(one, Atom) and not one.variable), None):
            raise UnclearError(f"{stranger} is not one of the hypotheses.", f"Add it to {variable}, or rename it.")
        return variable.events

    def _predictors(self) -> list[Event]:
        """What predicts a label, gives one a probability, or is listed beside these under one condition."""
        found: list[Event] = [one.cause for one in self._predictions]
        labels = {one.effect for one in self._predictions}
        conditions = {given for event, given in self._pairs if given and event in found}
        effects = {event for event, given in self._pairs if given in found} | labels
        beside = [event for event, given in self._pairs if given in conditions and event not in labels]
        alike = [given for event, given in self._pairs if given and event in effects and given not in conditions]
        return found + [event for event in beside + alike if isinstance(event, Atom)]

    def _rivals(self, found: Sequence[Event]) -> list[Event]:
        """Further events that look like hypotheses, although no likelihood is given for them."""
        if any(not set(cases).isdisjoint(found) for cases in self._partitions) or not all(map(_is_atom, found)):
            return []
        if found and all(map(_is_usual, found)):
            return self._by_name()
        values = stated_values(self._facts)
        priors = [values[Prob(event)].value() for event in dict.fromkeys(found) if Prob(event) in values]
        if priors and sum(priors) == 1:
            return []
        kinds = {type(quantity) for event in found for quantity in (Prob(event), Length(event)) if quantity in values}
        conditional = {atom for pair in self._pairs if pair[1] for event in pair for atom in atoms(event)}
        alone = (event for event, _ in self._pairs if _is_atom(event) and event not in conditional)
        return [event for event in alone if any(kind(event) in values for kind in kinds)]

    def _tied_to_data(self) -> list[Event]:
        """Each h of a P(D | h), P(h | D) or P(h and D)."""
        data = self._target.data
        axes = self._axes(*self._observed) if data in (None, DATA) and self._observed else self._axes(data)
        causes = [given for event, given in self._pairs if given and axes & self._axes(event)]
        results = [event for event, given in self._pairs if given and given == data]
        joints = [conjuncts(event) for event, given in self._pairs if given is None and isinstance(event, And)]
        partners = [part for parts in joints if data in parts for part in parts]
        found = [event for event in causes + results + partners if axes.isdisjoint(self._axes(event))]
        single = [event for event in found if not isinstance(event, And)] or found
        parts = [part for event in single for part in conjuncts(event)]
        return [event for event in parts if _is_usual(event)] or parts

    def _by_name(self) -> list[Event]:
        named = (atom for pair in self._pairs for event in pair for atom in atoms(event))
        return [atom for atom in named if _is_usual(atom)]

    def _by_use(self) -> list[Event]:
        """Several events under one condition are posteriors. Otherwise the conditions are the hypotheses."""
        conditions = list(dict.fromkeys(given for _, given in self._pairs if given))
        results = [event for event, given in self._pairs if given]
        both = [event for event in conditions if event in results]
        if len(conditions) == 1 and (len(results) > 1 or conditions[0] in _USUAL_DATA):
            return results
        return both or conditions or [event for cases in self._partitions[:1] for event in cases]

    def _completed(self, found: Sequence[Event], role: str, advice: str) -> Events:
        """The events with the rest of their partition, or a lone event with its opposite."""
        events = tuple(dict.fromkeys(found))
        named = tuple(dict.fromkeys(event.event if isinstance(event, Not) else event for event in events))
        touched = [cases for cases in self._partitions if not set(cases).isdisjoint(named)]
        if whole := next((cases for cases in touched if set(named) <= set(cases)), None):
            return whole
        if set(named) <= set(_SIGNS) and named == events != ():
            return _SIGNS
        if len(named) == 1:
            return named[0], negate(named[0])
        if not events:
            raise UnclearError(f"the facts name no {role}.", advice)
        if touched or named != events:
            listed = ", ".join(map(name_of, events[:6]))
            raise UnclearError(f"it is not clear which of {listed} are the {role}.", advice)
        return events


def _is_atom(event: Event) -> bool:
    return isinstance(event, Atom)


def _is_usual(event: Event) -> bool:
    return isinstance(event, Atom) and bool(_USUAL_HYPOTHESIS.fullmatch(event.name))
