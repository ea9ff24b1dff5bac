"""What is known in one problem about learning, and the steps that show it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_

from sympy import Dummy, S

from symbayes.derive.learning.granted import are_linked
from symbayes.derive.learning.lengths import Codebook
from symbayes.derive.learning.shown import Shown, concluded, merged, together
from symbayes.derive.solver import Solver
from symbayes.derive.textbook.writing import Writer
from symbayes.errors import ErrorKind, SymbayesError
from symbayes.model.events import Atom, Event, atoms
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import (
    DATA,
    IndependentTrials,
    Length,
    Next,
    Observed,
    Posterior,
    Votes,
    likelihood_formula,
    tally,
)
from symbayes.model.lessons import EachOf, Limits
from symbayes.model.node import Node
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Find, Question
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.space import Logic
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Equation, Step
from symbayes.model.terms import Call, Pow, Prob, Quantity, Sym, Term
from symbayes.model.values import filled, gives_value
from symbayes.model.verdicts import Witness

MOST_OBSERVATIONS = 30_000
_MOST_AXES = 12
_MOST_BITS_WRITTEN_OUT = 64
_MOST_LISTED = 8


class Lesson:
    """Raises the error for facts that clash."""

    def __init__(self, problem: Problem, assumed: tuple[Assumption, ...], strict: bool) -> None:
        self.problem, self.assumed, self.strict = problem, assumed, strict
        self.facts = (*problem.all_facts, *(fact for assumption in assumed for fact in assumption.facts))
        self.logic = Logic(self.facts)
        self.votes = Votes(self.facts)
        self.counts = tally(self.facts)
        self.writer = Writer(self.facts, problem.style.decimals)
        self.remarks: list[str] = []
        """Why something was not found, beyond its not being given."""
        self.explains = False
        """Whether to look for the reason why a question has no answer."""
        left_out = (Observed, IndependentTrials)
        self.chances = tuple(f for f in self.facts if not isinstance(f, left_out) and not any(f.find(Length)))
        """The facts that the general solver understands."""
        self._stated = {f.left: f for f in reversed(self.facts) if isinstance(f, Relation) and gives_value(f)}
        self._shown: dict[Quantity, Shown] = {}
        self._codebook = Codebook(self)
        self._refuse_unusable()
        self._solver = self._checked([fact for fact in self.chances if not self.is_about_data(fact)])
        if self.constrains_data:
            self._solver = self._data_solver
            self._shown.clear()
        self._codebook.check()

    @cached_property
    def constrains_data(self) -> bool:
        return any(map(self.is_about_data, self.chances))

    def is_about_data(self, node: Node) -> bool:
        return bool(self.counts) and DATA in node.find(Atom)

    def is_stated(self, quantity: Quantity) -> bool:
        return quantity in self._stated

    def is_coded(self, length: Length) -> bool:
        """Whether the facts give the length a code of its own."""
        return length in self._codebook.coded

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
        return shown._replace(steps=merged(shown.steps))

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
        if any(numbers.find(Pow)) and value.is_Rational and int(value.q).bit_length() > _MOST_BITS_WRITTEN_OUT:
            return numbers
        return self.writer.result(numbers)

    def _find(self, quantity: Quantity) -> Shown:
        if isinstance(quantity, Length):
            return self._codebook.length(quantity)
        stated = self._stated.get(quantity)
        if stated is not None and not any(stated.right.find(Sym)):
            return Shown((stated,))
        if self.is_about_data(quantity):
            for likelihood in self.likelihoods.results:
                if likelihood.left == quantity and not self.constrains_data:
                    return Shown((likelihood,), self.likelihoods.steps)
        found = self.ask(Find(quantity), explained=False)
        result = found.steps[-1].claim.conclusions[-1:] if found.status == "solved" else ()
        if not result or not isinstance(result[0], Relation):
            return Shown(missing=(quantity,))
        restated = result[0] in found.steps[-1].premises
        return Shown((result[0],), found.steps[:-1] if restated else found.steps)

    def is_consistent(self) -> bool:
        return self._solver.is_consistent()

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
            if len({self.logic.axis(atom) for outcome in self.counts for atom in atoms(outcome)}) > 1:
                outcomes = self.listed(list(self.counts))
                self.remarks.append(f"If these are all the outcomes there are, add the line X = {{{outcomes}}}.")
        if not laws:
            return Shown(missing=needed.missing)
        used = self.find(prob for law in laws for prob in law.right.find(Prob))
        step = self.worked("sequence-likelihood", laws, used, *self.independence)
        return concluded((*used.steps, step))._replace(missing=needed.missing)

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
            raise self.error("invalid", observed, *error.args) from error

    def _refuse_unusable(self) -> None:
        too_many = sum(self.counts.values()) > MOST_OBSERVATIONS
        for fact in self.facts:
            if too_many and isinstance(fact, Observed):
                cause = f"there are more than {MOST_OBSERVATIONS:,} observations."
                raise self.error("limit", fact, cause, "The exact answer would be too long. Use fewer.")
            if any(fact.find(Next)):
                advice = "State the chance of an outcome under each hypothesis, as in P(heads | h1) = 0.5."
                raise self.error("invalid", fact, "only a question can be about the next observation.", advice)

    def error(self, kind: ErrorKind, fact: Fact, cause: str, advice: str) -> SymbayesError:
        return SymbayesError.at(kind, self.problem.source, fact.span, cause, advice)
