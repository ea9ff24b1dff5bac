"""Chooses the rule that a teacher would use for a probability about draws, and so on for the probabilities in it."""

from collections.abc import Iterable, Iterator, Sequence

from symbayes.derive.experiments import formulas
from symbayes.derive.experiments.describing import opposite_event
from symbayes.derive.experiments.patterns import Pattern, Slot, decided, sort_patterns, too_many_cases
from symbayes.derive.experiments.stages import Known, Stages
from symbayes.derive.textbook.writing import Writer
from symbayes.errors import SymbayesError
from symbayes.kernel.experiments import method
from symbayes.model.events import Event, Not, all_of, conjuncts
from symbayes.model.experiments import FavourableOutcomes
from symbayes.model.facts import Relation
from symbayes.model.procedure import Procedure, Stage
from symbayes.model.steps import Equation, Step
from symbayes.model.tallies import Formula, drawings_in, tallies
from symbayes.model.terms import ONE, ZERO, Div, Prob, Term, minus, product, total

MOST_STEPS = 400

Proofs = dict[Term, Step]
"""The step that gives each probability found so far."""


def result_of(step: Step) -> Relation:
    assert isinstance(step.claim, Equation)
    return step.claim.result


def steps_for(results: Iterable[Relation], proofs: Proofs) -> tuple[Step, ...]:
    """The steps that lead to the results, each after those that it uses."""
    ordered: dict[Term, Step] = {}

    def visit(fact: object) -> None:
        if isinstance(fact, Relation) and fact.left not in ordered:
            for premise in proofs[fact.left].premises:
                visit(premise)
            ordered[fact.left] = proofs[fact.left]

    for result in results:
        visit(result)
    return tuple(ordered.values())


class Explainer:
    def __init__(self, procedure: Procedure, asked: Prob, writer: Writer, proofs: Proofs) -> None:
        self._procedure, self._formula, self._writer, self._proofs = procedure, procedure.formula, writer, proofs
        self.stages = Stages(procedure, map(self._formula, (asked.event, asked.given)))
        self._most_proofs = len(proofs) + MOST_STEPS

    def conditional(self, event: Event, given: Event) -> Relation | None:
        """P(event | given), or None if the condition cannot happen."""
        evidence = self.probability(given, Known())
        if evidence.right.value() == 0:
            return None
        asked, order = Prob(event, given), [self.stages.end(self._formula(part)) for part in (event, given)]
        if order[1] < order[0] and (known := self._as_case(given, event, Known())):
            return self.probability(event, known)
        if order[0] < order[1] and (known := self._as_case(event, given, Known())):
            above = [self.probability(given, known), self.probability(event, Known())]
            rule = "bayes"
        else:
            above = [self.probability(all_of(event, given), Known())]
            rule = "conditional"
        law = Relation(asked, Div(product(result.left for result in above), evidence.left))
        return self._keep(self._writer.solved(rule, law, (*above, evidence), [evidence.right]))

    def probability(self, event: Event, known: Known) -> Relation:
        asked = Prob(event, known.event)
        if asked in self._proofs:
            return result_of(self._proofs[asked])
        if len(self._proofs) > self._most_proofs:
            raise too_many_cases()
        formula = decided(self._formula(event), known.seen)
        if isinstance(formula, bool):
            return self._direct(asked, [ONE if formula else ZERO])
        if self.stages.unsettled(formula, known):
            return self._in_turn(event, known) or self._by_cases(event, formula, known)
        if cases := list(self.stages.cases_of_first_draw(formula, known)):
            return self._weighted(event, known, cases)
        return self._separately(event, known) or self._counted(event, formula, known)

    def _keep(self, step: Step) -> Relation:
        return result_of(self._proofs.setdefault(result_of(step).left, step))

    def _by_law(self, rule: str, asked: Prob, right: Term, results: Sequence[Relation]) -> Relation:
        return self._keep(self._writer.solved(rule, Relation(asked, right), tuple(dict.fromkeys(results))))

    def _direct(self, asked: Prob, lines: list[Term], outcomes: FavourableOutcomes | None = None) -> Relation:
        claim = Equation.chain(asked, *lines, self._writer.result(lines[-1]))
        return self._keep(Step(method(self._procedure, asked.event, lines[0], bool(outcomes)), claim, (), (), outcomes))

    def _as_case(self, case: Event, later: Event, known: Known) -> Known | None:
        """What the case settles, if it is one of those into which the later event would be split."""
        formula, after = self._formula(case), self._formula(later)
        if stage := self.stages.choosing(after, known):
            for choice, name in self._choices(stage, known):
                if self._formula(choice) == formula:
                    return known.narrowed(case, chosen={**known.chosen, stage: name})
        try:
            pattern = self.stages.only_pattern(formula, known)
        except SymbayesError as error:
            if error.kind != "limit":
                raise
            return None
        return known.seeing(case, pattern) if pattern else None

    def _in_turn(self, event: Event, known: Known) -> Relation | None:
        """The product rule, where the event itself says how the first stage turns out."""
        first = self.stages.unsettled(self._formula(event), known)[0]
        early = [part for part in conjuncts(event) if drawings_in(self._formula(part)) == {first}]
        late = [part for part in conjuncts(event) if part not in early]
        if not (early and late and (then := self._as_case(all_of(*early), all_of(*late), known))):
            return None
        results = [self.probability(all_of(*early), known), self.probability(all_of(*late), then)]
        if Prob(event, known.event) in self._proofs:
            return None
        return self._by_law("product", Prob(event, known.event), product(r.left for r in results), results)

    def _by_cases(self, event: Event, formula: Formula, known: Known) -> Relation:
        if stage := self.stages.choosing(formula, known):
            choices = self._choices(stage, known)
            cases = [(case, known.narrowed(case, chosen={**known.chosen, stage: name})) for case, name in choices]
        else:
            cases = list(self.stages.cases_of(self.stages.unsettled(formula, known)[0], known))
        return self._weighted(event, known, cases)

    def _weighted(self, event: Event, known: Known, cases: list[tuple[Event, Known]]) -> Relation:
        if 2 * len(cases) > MOST_STEPS:
            raise too_many_cases()
        pairs = [(self.probability(case, known), self.probability(event, then)) for case, then in cases]
        right = total(product((likelihood.left, weight.left)) for weight, likelihood in pairs)
        return self._by_law("earlier-stage", Prob(event, known.event), right, [r for pair in pairs for r in pair])

    def _choices(self, stage: Stage, known: Known) -> Iterator[tuple[Event, str | None]]:
        """When each collection of the stage is the one, for those that can be."""

        def is_possible(*events: Event) -> bool:
            return bool(self.probability(all_of(*events), known).right.value() != 0)

        branches = [(when, name) for when, (_, name) in zip(stage.conditions, stage.branches, strict=True)]
        earlier: list[Event] = []
        for when, name in branches if branches[-1][0] is None else [*branches, (None, None)]:
            overlapping = [other for other in earlier if when is None or is_possible(when, other)]
            parts = [*conjuncts(when), *map(opposite_event, overlapping)]
            if is_possible(*parts):
                yield all_of(*parts), name
            earlier += [when] if when else []

    def _separately(self, event: Event, known: Known) -> Relation | None:
        """The product of the parts that are about different drawings."""
        groups: list[tuple[set[str], list[Event]]] = []
        for part in conjuncts(event):
            drawings = drawings_in(self._formula(part))
            related = [group for group in groups if group[0] & drawings]
            groups = [group for group in groups if group not in related]
            groups.append((drawings.union(*(g[0] for g in related)), [*(e for g in related for e in g[1]), part]))
        if len(groups) < 2:
            return None
        results = [self.probability(all_of(*parts), known) for _, parts in groups]
        return self._by_law("separate-draws", Prob(event, known.event), product(r.left for r in results), results)

    def _complement(self, event: Event, known: Known) -> Relation:
        other = self.probability(opposite_event(event), known)
        return self._by_law("opposite-draws", Prob(event, known.event), minus(ONE, other.left), [other])

    def _counted(self, event: Event, formula: Formula, known: Known) -> Relation:
        asked, slots, decimals = Prob(event, known.event), self.stages.slots(formula, known), self._writer.decimals
        if different := formulas.all_different(formula, slots):
            said, ways = different
            return self._direct(asked, [ways], FavourableOutcomes(())) if said else self._complement(event, known)
        patterns = sort_patterns(slots, formula, known.seen)
        favourable, weighted = patterns[True], any(map(formulas.is_weighted, slots))
        if sum(slot.run.size for slot in slots) == 1:
            listed = None if weighted else self._outcomes(event, favourable, slots)
            return self._direct(asked, formulas.one_draw(favourable, slots[0], decimals), listed)
        of_numbers = not weighted and any(tally.function not in ("count", "distinct") for tally in tallies(formula))
        shorter = 0 < len(patterns[False]) < min(len(favourable), formulas.MOST_TERMS + 1)
        if shorter and (not of_numbers or isinstance(event, Not)):
            return self._complement(event, known)
        if not of_numbers and (lines := formulas.sum_of_terms(favourable, decimals)):
            return self._direct(asked, lines)
        listed = None if weighted else self._outcomes(event, favourable, slots)
        return self._direct(asked, formulas.favourable_over_possible(favourable, slots, decimals), listed)

    def _outcomes(self, event: Event, favourable: Sequence[Pattern], slots: Sequence[Slot]) -> FavourableOutcomes:
        all_open = len(self._procedure.draws_in(event)) == sum(slot.run.size for slot in slots)
        return FavourableOutcomes(formulas.listed_outcomes(favourable, slots) if all_open else ())
