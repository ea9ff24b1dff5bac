"""What is known in one problem about learning, and the steps that show it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from sympy import Dummy, S

from symbayes.derive.learning.granted import are_linked
from symbayes.derive.solver import Solver
from symbayes.derive.textbook import Prover
from symbayes.derive.textbook.writing import Writer
from symbayes.errors import ErrorKind, SymbayesError
from symbayes.model.comparing import sign
from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import (
    DATA,
    IndependentTrials,
    Length,
    Next,
    Observed,
    Posterior,
    likelihood_formula,
    tally,
)
from symbayes.model.lessons import EachOf, Limits
from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Find, Question
from symbayes.model.reals import SIGNS
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.space import Logic
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Equation, Step
from symbayes.model.terms import Call, Neg, Prob, Quantity, Sym, Term
from symbayes.model.values import filled, gives_value, stated_values
from symbayes.model.verdicts import Witness

_MOST_AXES = 12
_MOST_LISTED = 8


class Shown(NamedTuple):
    """The values that were found of some quantities, the steps to them, and the quantities that were not found."""

    results: tuple[Relation, ...] = ()
    steps: tuple[Step, ...] = ()
    missing: tuple[Quantity, ...] = ()

    @property
    def values(self) -> dict[Node, Term]:
        return stated_values(self.results)


def together(parts: Iterable[Shown]) -> Shown:
    parts = list(parts)
    return Shown(
        tuple(dict.fromkeys(result for part in parts for result in part.results)),
        tuple(dict.fromkeys(step for part in parts for step in part.steps)),
        tuple(dict.fromkeys(quantity for part in parts for quantity in part.missing)),
    )


class Lesson:
    """Raises the error for facts that clash."""

    def __init__(self, problem: Problem, assumed: tuple[Assumption, ...], strict: bool) -> None:
        self.problem, self.assumed, self.strict = problem, assumed, strict
        self.facts = (*problem.all_facts, *(fact for assumption in assumed for fact in assumption.facts))
        self.logic = Logic(self.facts)
        self.counts = tally(self.facts)
        self.writer = Writer(self.facts, problem.style.decimals)
        self.remarks: list[str] = []
        """Why something was not found, beyond its not being given."""
        self.explains = False
        """Whether to look for the reason why a question has no answer."""
        self._coded = [fact for fact in self.facts if isinstance(fact, Relation) and any(fact.find(Length))]
        self._lengths = {length for fact in self._coded for length in fact.find(Length)}
        left_out = (Observed, IndependentTrials)
        self.chances = tuple(f for f in self.facts if not isinstance(f, left_out) and f not in self._coded)
        """The facts that the general solver understands."""
        self._stated = {f.left: f for f in reversed(self.facts) if isinstance(f, Relation) and gives_value(f)}
        self._shown: dict[Quantity, Shown] = {}
        self._refuse_next()
        self._solver = self._checked([fact for fact in self.chances if not self.is_about_data(fact)])
        if self.constrains_data:
            self._solver = self._data_solver
            self._shown.clear()
        self._check_lengths()

    @cached_property
    def constrains_data(self) -> bool:
        return any(map(self.is_about_data, self.chances))

    def is_about_data(self, node: Node) -> bool:
        return bool(self.counts) and DATA in node.find(Atom)

    def is_stated(self, quantity: Quantity) -> bool:
        return quantity in self._stated

    def is_coded(self, length: Length) -> bool:
        """Whether the facts give the length a code of its own."""
        return length in self._lengths

    def are_alternatives(self, hypotheses: Sequence[Event]) -> bool:
        """Whether exactly one of them is true."""
        if len({self.logic.axis(atom) for event in hypotheses for atom in atoms(event)}) <= _MOST_AXES:
            space = self.logic.space(hypotheses)
            masks = list(map(space.mask, hypotheses))
            if sum(masks) == reduce(or_, masks) == space.everything:
                return True
        listed = self.listed(hypotheses)
        self.remarks.append(f"It is not known that exactly one hypothesis is true. If so, write H = {{{listed}}}.")
        return False

    def listed(self, nodes: Sequence[Node]) -> str:
        shown = ", ".join(node.notation(self.problem.style) for node in nodes[:_MOST_LISTED])
        return shown + ", ..." * (len(nodes) > _MOST_LISTED)

    def has_value(self, formula: Term, shown: Shown) -> bool:
        """Whether each quantity in the formula is known, or is multiplied by 0."""
        return not filled(formula, shown.values).value(lambda _: Dummy()).has(Dummy)

    def may_take(self, independence: IndependentTrials) -> bool:
        if self.strict and independence not in self.facts:
            self.remarks.append(f'No assumptions are allowed. If it is so, add the line "{independence}".')
        return not self.strict or independence in self.facts

    def ask(self, question: Question, explained: bool = True) -> Answer:
        """The general solver's answer."""
        solver = self._data_solver if self.is_about_data(question) else self._solver
        solver.explains = explained and self.explains
        found = solver.answer(question)
        return replace(self.answer(question, found.steps, found.notes), status=found.status)

    def answer(self, question: Question, steps: Sequence[Step], notes: Sequence[str] = ()) -> Answer:
        """It names each independence that its steps rest on."""
        cited = dict.fromkeys(premise for step in steps for premise in step.premises)
        taken = [
            Assumption("", (one,)) for one in cited if isinstance(one, IndependentTrials) and one not in self.facts
        ]
        status = steps[-1].claim.status if steps else "unsolved"
        return Answer(question, status, tuple(dict.fromkeys(steps)), (*self.assumed, *taken), tuple(notes))

    def unsolved(self, question: Question, missing: Sequence[Quantity] = ()) -> Answer:
        listed = self.listed(missing)
        notes = list(dict.fromkeys(self.remarks)) or [f"It needs {listed}, which the facts do not give."] * bool(listed)
        return self.answer(question, (), notes)

    def find(self, quantities: Iterable[Quantity]) -> Shown:
        wanted = list(dict.fromkeys(quantities))
        for quantity in wanted:
            if quantity not in self._shown:
                self._shown[quantity] = self._find(quantity)
        shown = together(self._shown[quantity] for quantity in wanted)
        return shown._replace(steps=_merged(shown.steps))

    def worked(self, rule: str, laws: Sequence[Relation], shown: Shown, *premises: Fact) -> Step:
        """Each law with the numbers in and its value, which is left as powers or a logarithm where that is shorter."""
        equations = []
        for law in laws:
            numbers = filled(law.right, shown.values)
            equations.append(Equation.chain(law.left, law.right, numbers, self.result(numbers)))
        claim = equations[0] if len(equations) == 1 else EachOf(tuple(equations))
        return Step(rule, claim, (*premises, *shown.results))

    def result(self, numbers: Term) -> Term:
        """The value of a formula whose unknown quantities, if it has any, are multiplied by 0."""
        value = numbers.value(lambda _: Dummy())
        if not numbers.is_closed:
            return spell(value, self.writer.decimals)
        if any(numbers.find(Call)) and not value.is_Rational:
            return numbers
        return self.writer.result(numbers)

    def _find(self, quantity: Quantity) -> Shown:
        if isinstance(quantity, Length):
            return self._length(quantity)
        stated = self._stated.get(quantity)
        if stated is not None and not any(stated.right.find(Sym)):
            return Shown((stated,))
        if self.is_about_data(quantity):
            for result in self.likelihoods.results:
                if result.left == quantity and not self.constrains_data:
                    return Shown((result,), (*self.likelihoods.steps, *self.likelihood_bounds.steps))
        found = self.ask(Find(quantity), explained=False)
        result = found.steps[-1].claim.conclusions[-1:] if found.status == "solved" else ()
        if not result or not isinstance(result[0], Relation):
            return Shown(missing=(quantity,))
        restated = result[0] in found.steps[-1].premises
        return Shown((result[0],), found.steps[:-1] if restated else found.steps)

    def _checked(self, facts: Sequence[Fact], lemmas: Sequence[Step] = ()) -> Solver:
        solver = Solver(facts, self.problem.style, self.problem.source, lemmas)
        if not lemmas or self.constrains_data:
            solver.check()
        return solver

    # Observations

    @cached_property
    def _data_solver(self) -> Solver:
        return self._checked(self.chances, (*self.likelihoods.steps, *self.likelihood_bounds.steps))

    @cached_property
    def likelihoods(self) -> Shown:
        """P(data | h) for each hypothesis whose chances of the outcomes are known."""
        hypotheses = self._observed_hypotheses()
        laws = [Relation(Prob(DATA, h), likelihood_formula(self.counts, h)) for h in hypotheses]
        if not self.multiplies:
            return Shown(missing=tuple(Prob(DATA, hypothesis) for hypothesis in hypotheses))
        needed = self.find(prob for law in laws for prob in law.right.find(Prob))
        laws = [law for law in laws if set(needed.missing).isdisjoint(law.right.find(Prob))]
        if needed.missing:
            listed = self.listed(needed.missing)
            self.remarks.append(f"The likelihood of the data needs {listed}, which the facts do not give.")
        if not laws:
            return Shown(missing=needed.missing)
        used = self.find(prob for law in laws for prob in law.right.find(Prob))
        step = self.worked("sequence-likelihood", laws, used, *self.independence)
        results = tuple(one for one in step.claim.conclusions if isinstance(one, Relation))
        return Shown(results, (*used.steps, step), needed.missing)

    @cached_property
    def likelihood_bounds(self) -> Shown:
        """Where independence may not be assumed, the Fréchet bounds on each P(data | h)."""
        hypotheses = self._observed_hypotheses()
        if self.multiplies or are_linked(self.counts, hypotheses, self.facts):
            return Shown()
        shown = self.find(Prob(outcome, h) for h in hypotheses for outcome in self.counts)
        if shown.missing or not all(term.value().is_Rational for term in shown.values.values()):
            return Shown()
        lines = []
        for hypothesis in hypotheses:
            chances = [(shown.values[Prob(one, hypothesis)].value(), count) for one, count in self.counts.items()]
            low = max(S.Zero, 1 - sum(count * (1 - chance) for chance, count in chances))
            high = min(chance for chance, _ in chances)
            lines.append(Relation(Prob(DATA, hypothesis), spell(low, self.writer.decimals), ">="))
            lines.append(Relation(Prob(DATA, hypothesis), spell(high, self.writer.decimals), "<="))
        return Shown(tuple(lines), (*shown.steps, Step("dependent-observations", Limits(tuple(lines)), shown.results)))

    @cached_property
    def multiplies(self) -> bool:
        return self.are_independent(self._observed_hypotheses())

    def witness(self, extra: Sequence[Relation]) -> Witness | None:
        """A distribution that fits the facts and these too."""
        solver = self._data_solver if any(map(self.is_about_data, extra)) else self._solver
        try:
            return solver.witness(*extra)
        except (SymbayesError, ArithmeticError):
            return None

    @property
    def independence(self) -> tuple[Fact, ...]:
        """What the likelihood of the observations rests on."""
        return (IndependentTrials(),) * (sum(self.counts.values()) > 1)

    def are_independent(self, hypotheses: Sequence[Event]) -> bool:
        if are_linked(self.counts, tuple(hypotheses), self.facts):
            self.remarks.append("The facts tie the observed events together, so they are not taken as independent.")
            return False
        return not self.independence or self.may_take(IndependentTrials())

    def _observed_hypotheses(self) -> tuple[Event, ...]:
        try:
            return Setting(self.facts, Posterior(data=DATA)).hypotheses
        except UnclearError as error:
            observed = next(fact for fact in self.facts if isinstance(fact, Observed))
            raise self._error("invalid", observed, *error.args) from error

    def _refuse_next(self) -> None:
        for fact in self.facts:
            if any(fact.find(Next)):
                advice = "State the chance of an outcome under each hypothesis, as in P(heads | h1) = 0.5."
                raise self._error("invalid", fact, "only a question can be about the next observation.", advice)

    # Lengths

    def _length(self, length: Length) -> Shown:
        if self.is_coded(length):
            return self._coded_length(length)
        prob = Prob(length.event, length.given)
        needed = self.find([prob])
        if needed.missing:
            return Shown(missing=(length,))
        if needed.values[prob].value() == 0:
            self.remarks.append(f"{self.listed([prob])} is 0, so {self.listed([length])} is infinite.")
            return Shown(missing=(length,))
        step = self.worked("code-length", [Relation(length, Neg(Call("log2", (prob,))))], needed)
        return Shown((_result(step),), (*needed.steps, step))

    def _coded_length(self, length: Length) -> Shown:
        steps = self._length_prover.prove(length)
        if not steps:
            return Shown(missing=(length,))
        result = _result(steps[-1])
        steps = steps[:-1] if result in steps[-1].premises else steps
        symbols = tuple(self._stated[one] for one in dict.fromkeys(result.right.find(Sym)) if one in self._stated)
        if symbols:
            steps = (*steps, self.writer.solved("given", result, (result, *symbols)))
            result = _result(steps[-1])
        return Shown((result,), steps)

    @cached_property
    def _length_prover(self) -> Prover:
        return Prover((*self.chances, *self._coded), self.writer.decimals)

    def _check_lengths(self) -> None:
        for fact in self._coded:
            shown = self.find(fact.find(Quantity))
            for result in shown.results:
                if (value := result.right.value()).is_number and sign(value) < 0:
                    raise self._error("invalid", fact, "this makes a length negative.", "Give it 0 bits or more.")
            numbers = filled(filled(fact, shown.values), stated_values(self.chances))
            gap = None if shown.missing else numbers.left.value() - numbers.right.value()
            if gap is not None and gap.is_number and sign(gap) not in SIGNS[fact.comparison]:
                others = self.listed(shown.results)
                raise self._error("inconsistent", fact, f"this clashes with {others}.", "Correct or remove one.")

    def _error(self, kind: ErrorKind, fact: Fact, cause: str, advice: str) -> SymbayesError:
        return SymbayesError.at(kind, self.problem.source, fact.span, cause, advice)


def _result(step: Step) -> Relation:
    assert isinstance(step.claim, Equation)
    return step.claim.result


def _merged(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The same small rule for several hypotheses is one step, in the place of the last, if nothing before needs it."""
    for rule, plural in (("complement", "complements"), ("code-length", "code-length")):
        alike = [step for step in steps if step.rule == rule and type(step.claim) is Equation and not step.conditions]
        if len(alike) < 2:
            continue
        last = steps.index(alike[-1])
        cited = {premise for step in steps[: last + 1] for premise in step.premises}
        free = [step for step in alike if _result(step) not in cited]
        if len(free) > 1:
            claim = EachOf(tuple(step.claim for step in free if isinstance(step.claim, Equation)))
            premises = tuple(dict.fromkeys(premise for step in free for premise in step.premises))
            gone = set(free)
            steps = (*(s for s in steps[:last] if s not in gone), Step(plural, claim, premises), *steps[last + 1 :])
    return steps
