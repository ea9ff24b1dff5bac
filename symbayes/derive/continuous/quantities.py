"""Probabilities, moments and evidence: first the distribution of the variable, and then its formula."""

from typing import Any

from symbayes.derive.continuous.formulas import area_working, evidence_formula, worked_out
from symbayes.derive.continuous.posterior import conjugate_step, function_of, independence, posterior_steps, unproved
from symbayes.model.areas import Area, PolynomialIntegral
from symbayes.model.calculus import holds_symbol
from symbayes.model.continuous import Follows, Infer, LawOf, MarginalLikelihood, Measured, Moment, Ranged, Sample
from symbayes.model.distributions import NamedDistribution
from symbayes.model.events import And, Event, conjuncts
from symbayes.model.hierarchy import Hierarchy, Observation, OutOfReachError
from symbayes.model.learning import Next
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ZERO, Div, Mul, Prob, Sym, Term


class NoPredictiveError(OutOfReachError):
    """An observation has no named distribution. The evidence for it may still be found."""


class Inference:
    """Collects the steps for one question."""

    def __init__(self, hierarchy: Hierarchy, decimals: bool) -> None:
        self._hierarchy, self._decimals = hierarchy, decimals
        self._steps: list[Step] = []
        self.notes: list[str] = []

    def steps_to(self, subject: LawOf | Moment | MarginalLikelihood | Prob) -> tuple[Step, ...]:
        if isinstance(subject, LawOf):
            law = self._named_law(subject)
            return tuple(self._steps) or (Step("stated-distribution", Follows(subject, (law,))),)
        if isinstance(subject, Moment):
            self._moment(subject)
        else:
            self._probability(subject)
        return tuple(self._steps)

    # Which distribution a variable has

    def _law(self, subject: LawOf) -> NamedDistribution | None:
        """None if it is a posterior that has no name. The last step then gives its density."""
        hierarchy, name, given = self._hierarchy, subject.name, subject.given
        told = {part.name for part in conjuncts(given) if isinstance(part, Measured)}
        if name not in hierarchy.laws and (name not in hierarchy.flat or given is None):
            raise OutOfReachError(f"{name} has no distribution. Give it a prior, as in {name} ~ Uniform(0, 1).")
        if any(name in hierarchy.laws[other].symbols for other in told & hierarchy.laws.keys()):
            self._steps += posterior_steps(name, given, hierarchy, self._decimals)
            return self._follows(conjugate_step(function_of(self._steps[-1]), hierarchy, self._decimals))
        if name not in hierarchy.laws:
            raise OutOfReachError(f"The condition tells nothing of {name}.")
        law, unknowns = hierarchy.laws[name], hierarchy.unknowns(name)
        if unknowns <= told <= law.symbols:
            return law if given is None else self._follows(self._with_values(subject))
        if len(unknowns) != 1:
            raise OutOfReachError(f"To learn about {name} from other data, exactly one parameter has to have a prior.")
        (parameter,) = unknowns
        averaged = law.averaged_over(parameter, self._named_law(LawOf(parameter, given)))
        if averaged is None:
            raise NoPredictiveError(f"With {parameter} integrated out, {name} has no distribution that is known here.")
        return self._follows(
            Step("parameter-averaged", self._simplified(subject, averaged), independence(hierarchy, given, 1))
        )

    def _named_law(self, subject: LawOf) -> NamedDistribution:
        law = self._law(subject)
        if law is None:
            raise OutOfReachError(f"The posterior of {subject.name} is no named distribution.")
        return law

    def _follows(self, step: Step | None) -> NamedDistribution | None:
        if step is None or not isinstance(step.claim, Follows):
            return None
        self._steps.append(step)
        return step.claim.forms[-1]

    def _with_values(self, subject: LawOf) -> Step:
        parts = conjuncts(subject.given)
        values = {Sym(part.name): part.single for part in parts if isinstance(part, Sample) and part.single}
        law = self._hierarchy.laws[subject.name].rewrite(
            lambda node: values.get(node) if isinstance(node, Sym) else None
        )
        if len(values) < len(parts) or any(self._hierarchy.signs().truth(need) is False for need in law.requirements):
            raise OutOfReachError("The condition has to give each parameter one value that it can have.")
        return Step("stated-distribution", self._simplified(subject, law))

    def _simplified(self, subject: LawOf, law: NamedDistribution) -> Follows:
        values = tuple(spell(tidy(parameter.value()), self._decimals) for parameter in law.parameters)
        return Follows(subject, tuple(dict.fromkeys([law, NamedDistribution(law.name, values)])))

    # What is read off it

    def _moment(self, asked: Moment) -> None:
        _refuse_if_told([asked.name], asked.given)
        if law := self._law(LawOf(asked.name, asked.given)):
            self._conclude(asked.order, asked, law.moments[asked.order == "variance"], certificate=law)
        elif asked.order == "mean":
            self._normalised(asked, None)
        else:
            raise OutOfReachError(f"The posterior of {asked.name} is no named distribution.")

    def _probability(self, asked: Prob | MarginalLikelihood) -> None:
        event = asked.event.event if isinstance(asked.event, Next) else asked.event
        parts = [part for part in conjuncts(event) if isinstance(part, Sample | Ranged)]
        several = len(parts) > 1 or any(isinstance(part, Sample) and not part.single for part in parts)
        ranged = any(isinstance(part, Ranged) for part in parts)
        if len(parts) < len(conjuncts(event)) or (ranged and (several or not isinstance(asked, Prob))):
            raise OutOfReachError("Ask about listed values, or for the probability of one range of one variable.")
        if event is asked.event:
            _refuse_if_told([part.name for part in parts], asked.given)
        if not several:
            try:
                self._one_variable(asked, parts[0])
                return
            except NoPredictiveError:
                if ranged:
                    raise
                self._steps.clear()
        self._evidence(asked, tuple(parts))

    def _one_variable(self, asked: Prob | MarginalLikelihood, event: Sample | Ranged) -> None:
        law = self._law(LawOf(event.name, asked.given))
        if law is None and isinstance(event, Ranged):
            self._normalised(asked, event)
            return
        if law is None:
            raise OutOfReachError(f"The posterior of {event.name} is no named distribution.")
        if isinstance(event, Sample) and (law.is_discrete or not isinstance(asked, Prob)):
            seen = Observation(event, law, *event.runs[0])
            if not self._hierarchy.is_impossible(seen):
                signs = self._hierarchy.signs(asked.given)
                self._conclude("point-density", asked, seen.density, conditions=unproved(seen.bounds, signs))
                return
            if not isinstance(asked, Prob):
                raise OutOfReachError(f"{event} cannot happen.")
        elif isinstance(event, Sample):
            density = MarginalLikelihood(asked.event, asked.given)
            self.notes.append(
                f"One exact value of a continuous variable has no chance. For its density: {Infer(density)}"
            )
        area = Area.of(event, law)
        self._conclude("range-probability", asked, *(area_working(area) if area else [ZERO]), certificate=law)

    def _evidence(self, asked: Prob | MarginalLikelihood, new: tuple[Measured, ...]) -> None:
        hierarchy = self._hierarchy
        if not all(part.name in hierarchy.laws for part in new):
            raise OutOfReachError("Only a variable that has a distribution can be observed.")
        if isinstance(asked, Prob) and not all(hierarchy.laws[part.name].is_discrete for part in new):
            density = Infer(MarginalLikelihood(asked.event, asked.given))
            raise OutOfReachError(f"Exact values of a continuous variable have no chance. For their density: {density}")
        unknowns = {name for part in new for name in hierarchy.unknowns(part.name)}
        if len(unknowns) == 1 and self._by_conjugacy(asked, new, *unknowns):
            return
        if asked.given is not None or isinstance(asked.event, Next):
            raise OutOfReachError("Under a condition, the evidence is found only with a conjugate prior.")
        formula, name = hierarchy.joint_density(asked.event)
        if name is not None:
            low, high = hierarchy.range(name, asked.event, with_prior=True)
            if low is None or high is None:
                raise OutOfReachError(f"The integral over {name} has no closed form that is known here.")
            formula = PolynomialIntegral(formula, name, low, high)
        self._steps.clear()
        bounds = (bound for seen in hierarchy.observations(asked.event) for bound in seen.bounds)
        needed = unproved((bound for bound in bounds if not holds_symbol(bound, name or "")), hierarchy.signs())
        self._conclude(
            "joint-density", asked, formula, premises=independence(hierarchy, asked.event), conditions=needed
        )

    def _by_conjugacy(self, asked: Prob | MarginalLikelihood, new: tuple[Measured, ...], name: str) -> bool:
        everything: Event = And((*conjuncts(asked.given), *new)) if asked.given or new[1:] else new[0]
        likelihood = self._hierarchy.likelihood(name, And(new))
        before, after = (self._law(LawOf(name, given)) for given in (asked.given, everything))
        if not (before and after and after.name != "Uniform" and after.support == before.support):
            return False
        if after.name == "Normal" and after.parameters[1].value().free_symbols:
            raise OutOfReachError("Here the evidence is found only where the variances are numbers.")
        self._conclude("marginal-likelihood", asked, evidence_formula(likelihood, before, after, name))
        return True

    def _normalised(self, asked: Term, event: Ranged | None) -> None:
        function = function_of(self._steps[-1])
        name, body, low, high = function.name, function.forms[-1], function.low, function.high
        if low is None or high is None:
            raise OutOfReachError(f"The posterior of {name} is no named distribution.")
        above: Term = PolynomialIntegral(Mul((Sym(name), body)), name, low, high)
        if event is not None:
            part = Area.of(event, NamedDistribution("Uniform", (low, high)))
            above = PolynomialIntegral(body, name, part.low or low, part.high or high) if part else ZERO
        below = PolynomialIntegral(body, name, low, high)
        self._conclude("normalising", asked, Div(above, below), Div(spell(above.value()), spell(below.value())))

    def _conclude(self, rule: str, asked: Term, *working: Term, **grounds: Any) -> None:
        """`grounds` are the other fields of the step."""
        result = worked_out(working[-1].value(), self._decimals)
        self._steps.append(Step(rule, Equation.chain(asked, *working, *result), **grounds))


def _refuse_if_told(names: list[str], given: Event | None) -> None:
    for part in conjuncts(given):
        if isinstance(part, Measured) and part.name in names:
            advice = f"For a further observation write P(next {part.name} = ... | ...), or give it a name of its own."
            raise OutOfReachError(f"{part.name} is on both sides of the bar. {advice}")
