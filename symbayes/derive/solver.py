"""The answer to a question about probabilities, or exactly why there is none."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sympy import Expr

from symbayes.derive.complete import independence, openness
from symbayes.derive.complete.clashes import inconsistency
from symbayes.derive.complete.deciding import Decision, decide
from symbayes.derive.complete.equating import isolate
from symbayes.derive.complete.examples import examples
from symbayes.derive.complete.hints import what_would_settle
from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.complete.parameters import bounds_in_symbols
from symbayes.derive.complete.paths import by_paths
from symbayes.derive.complete.record import Record, conditions_of
from symbayes.derive.complete.theory import Theory
from symbayes.derive.complete.written import WrittenTheory
from symbayes.derive.textbook import Prover
from symbayes.errors import SymbayesError
from symbayes.model.facts import Fact, Relation
from symbayes.model.node import AnyNode, Node, Style
from symbayes.model.questions import AreIndependent, Find, Question
from symbayes.model.reals import SIGNS, sign, vanishes
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Div, Prob, Quantity, Sym, Term, minus, total
from symbayes.model.unknowns import OneOf
from symbayes.model.values import filled, gives_value, stated_values
from symbayes.model.verdicts import Undefined, Witness

__all__ = ["Decision", "Solver"]

_MOST_UNUSED_NAMED = 6
_NOT_LINEAR = (
    "The facts are not linear, and the solver could show neither that they fix this nor that they leave it open."
)
_NOT_WHOLE = "The facts that the solver can use do not fix this, but it cannot tell whether the others do."


class Solver:
    """The conclusions of `lemmas` count as facts, and an answer includes those that it uses.

    Facts of kinds that it does not know are not used; and since they might settle it, no question is then called
    undetermined. Call `check` first: the other methods take the facts to be consistent.
    """

    def __init__(self, facts: Iterable[Fact], style: Style, source: str = "", lemmas: Iterable[Step] = ()) -> None:
        self._facts, self._style, self._source, self._lemmas = tuple(facts), style, source, tuple(lemmas)
        self._proved = tuple(conclusion for lemma in self._lemmas for conclusion in lemma.claim.conclusions)
        self._values: dict[Term, Expr | None] = {}
        self._last_steps: dict[Term, Step | None] = {}
        self._beyond_textbook: set[Term] = set()
        self._decisions: dict[Relation, Decision] = {}
        self.explains = True
        """Whether a question that has no answer gets the reason, which takes longer to find than an answer."""

    def check(self) -> None:
        """Raise a SymbayesError that names a smallest set of facts that clash, if there is one."""
        if clash := self._knowledge.clash():
            raise inconsistency(self._knowledge, clash, self._style, self._source)

    def is_consistent(self) -> bool:
        """Whether the facts are shown to agree. `check` can pass without that, if they are many or not linear."""
        return self._knowledge.is_satisfiable()

    def answer(self, question: Question) -> Answer:
        try:
            if isinstance(question, Find):
                return self._find(question)
            if isinstance(question, AreIndependent):
                return self._are_independent(question)
        except SymbayesError as error:
            if error.kind != "limit":
                raise
            return Answer(question, "unsolved", notes=(error.message,))
        except ArithmeticError:
            return Answer(question, "unsolved", notes=("It has no value for some values that the facts allow.",))
        return Answer(question, "unsolved")

    def with_unused_noted(self, answers: Sequence[Answer]) -> tuple[Answer, ...]:
        """The answers, with a note on the last about the stated values that none of them needed."""
        used = {premise for answer in answers for step in answer.steps for premise in step.premises}
        symbols = {symbol for fact in used for symbol in fact.find(Sym)}
        stated = (fact for fact in self._facts if isinstance(fact, Relation) and fact.span)
        unused = [
            fact for fact in stated if fact not in used and (gives_value(fact) or symbols.isdisjoint(fact.find(Sym)))
        ]
        *others, last = answers
        if not 0 < len(unused) <= _MOST_UNUSED_NAMED or any(answer.status != "solved" for answer in answers):
            return tuple(answers)
        note = f"Not needed: {'; '.join(fact.notation(self._style) for fact in unused)}."
        return (*others, replace(last, notes=(*last.notes, note)))

    def value(self, term: Term) -> Expr | None:
        """The value, in terms of the parameters, if the facts fix it."""
        if term not in self._values:
            self._values[term] = self._value(self._with_other_quantities(term))
        return self._values[term]

    def decide(self, relation: Relation) -> Decision:
        """Whether the relation holds in every distribution that fits the facts, in none, or fails in at least one."""
        if relation not in self._decisions:
            self._decisions[relation] = self._decide(self._with_other_quantities(relation))
        return self._decisions[relation]

    def witness(self, *extra: Relation) -> Witness | None:
        """A distribution that fits the facts and these relations too, if one is found."""
        subject = total(side for relation in extra for side in (relation.left, relation.right))
        theory = self._knowledge.about(subject, Theory)
        example = next(examples(theory.assuming(*extra)), None) if self._knowledge.can_exemplify(theory) else None
        return self._knowledge.witness(subject, example)

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge((*self._facts, *self._proved), self._style.decimals)

    @cached_property
    def _record(self) -> Record:
        return Record(self._facts, self._lemmas)

    @cached_property
    def _textbook_lemmas(self) -> list[Step]:
        """The lemmas, and the values of the symbols that the facts fix."""
        found = list(self._lemmas)
        for group in self._knowledge.groups:
            with contextlib.suppress(SymbayesError):
                if (
                    any(any(fact.find(Sym)) for fact in group.facts)
                    and self._knowledge.of((group,), Theory).fixed_symbols()
                ):
                    written = self._knowledge.of((group,), WrittenTheory)
                    self._record.add(*written.record.steps)
                    found += written.lemmas
        return found

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._facts, self._style.decimals, self._textbook_lemmas)

    def _by_textbook(self, term: Term) -> Step | None:
        if term in self._beyond_textbook or isinstance(term, Sym):
            return None
        steps = self._prover.prove(term)
        steps = steps or by_paths(term, self._facts, self._textbook_lemmas, self._style.decimals)
        self._record.add(*steps or ())
        self._beyond_textbook.update([] if steps else [term])
        return steps[-1] if steps else None

    def _find(self, question: Find) -> Answer:
        term = question.term
        last = self._settle(term)
        if last and isinstance(options := (last.claim.conclusions or [None])[-1], OneOf):
            whole = self.explains and self._knowledge.can_exemplify(self._knowledge.about(term, Theory))
            return self._open(question, openness.several(self._knowledge, options) if whole else None)
        if last:
            return Answer.of(question, self._record.derivation(last))
        theory = self._knowledge.about(term, Theory) if self.explains and self._is_ours(term) else None
        if theory is None or not self._knowledge.can_exemplify(theory):
            return Answer(question, "unsolved", notes=(_NOT_WHOLE,))
        last = openness.bounds(self._knowledge, term) or bounds_in_symbols(self._knowledge, term)
        last = last or openness.varies(self._knowledge, term)
        return self._open(question, last, *([what_would_settle(theory, term, self._style)] if last else []))

    def _settle(self, term: Term) -> Step | None:
        """The last step of a derivation of the term's values, or of its having none."""
        if term not in self._last_steps:
            self._last_steps[term] = self._derive(term)
        return self._last_steps[term]

    def _derive(self, term: Term) -> Step | None:
        if not self._is_ours(term):
            return self._by_textbook(term)
        # A textbook search that fails is slow, so it comes first only where the linear algebra would be slower.
        tried = not self._knowledge.is_at_hand(term)
        textbook = self._by_textbook(term) if tried else None
        if textbook and self._is_final(textbook):
            return textbook
        try:
            theory = self._knowledge.about(term, Theory)
        except SymbayesError:
            textbook = textbook if tried else self._by_textbook(term)
            last = textbook or self._written(self._knowledge.near(term, WrittenTheory), term)
            if last and not self._leaves_unknown(term, last):
                return last
            raise
        if zero := self._zero_divisor(theory, term):
            proof = self._settle(zero)
            return proof and Step("undefined", Undefined(term, zero), proof.claim.conclusions[-1:])
        values = theory.values(term)
        if not tried and (values or theory.constraints.nonlinear):
            textbook = self._by_textbook(term)
        if textbook and (_gives_number(textbook) or not (values and values[0].is_number)):
            return textbook
        if isinstance(term, Sym) and values == [term.value()]:
            written = self._knowledge.about(term, WrittenTheory)
            return self._kept(written, isolate(written, term))
        return (values and self._written(self._knowledge.about(term, WrittenTheory), term)) or textbook

    def _leaves_unknown(self, term: Term, last: Step) -> bool:
        """Whether the result holds a symbol that is asked for, or that an equation in the symbols may fix."""
        equations = (f for f in self._facts if isinstance(f, Relation) and f.comparison == "=" and f.left.is_closed)
        unknowns = [symbol.value() for fact in equations if fact.right.is_closed for symbol in fact.find(Sym)]
        exact = last.claim.exact
        return exact is not None and exact.has(*unknowns, *([term.value()] if isinstance(term, Sym) else []))

    def _is_final(self, step: Step) -> bool:
        return _gives_number(step) and not conditions_of(self._record.derivation(step))

    def _written(self, theory: WrittenTheory, term: Term) -> Step | None:
        return self._kept(theory, theory.prove(term, textbook_failed=True))

    def _kept(self, theory: WrittenTheory, last: Step | None) -> Step | None:
        self._record.add(*theory.record.steps)
        return last

    def _zero_divisor(self, theory: Theory, term: Term) -> Term | None:
        conditions = [Prob(prob.given) for prob in term.find(Prob) if prob.given is not None]
        innermost_first = reversed([quotient.bottom for quotient in term.find(Div)])
        return next((divisor for divisor in (*conditions, *innermost_first) if theory.values(divisor) == [0]), None)

    def _are_independent(self, question: AreIndependent) -> Answer:
        asked, knowledge = question.independence, self._knowledge
        if last := independence.stated(knowledge, asked) or independence.tested(knowledge, asked, self._value_stated):
            with contextlib.suppress(SymbayesError):
                if any(fact not in self._facts and not self._record.proof_of(fact) for fact in last.premises):
                    self._kept(knowledge.about(asked, WrittenTheory), last)
            return Answer.of(question, self._record.derivation(last))
        if not self.explains or not knowledge.can_exemplify(knowledge.about(asked, Theory)):
            return Answer(question, "unsolved", notes=(_NOT_WHOLE,))
        hints = independence.what_would_settle(knowledge, asked, self.value, self._style)
        return self._open(question, independence.either_way(knowledge, asked), *hints)

    def _value_stated(self, prob: Prob) -> Relation | None:
        last = self._settle(prob)
        result = last.claim.conclusions[-1] if last and last.claim.conclusions else None
        provisos = conditions_of(self._record.derivation(last)) if last else ()
        if last and isinstance(result, Relation) and all(proviso.left.is_closed for proviso in provisos):
            self._record.add(last)
            return result
        return None

    def _open(self, question: Question, last: Step | None, *notes: str) -> Answer:
        if last is None:
            return Answer(question, "unsolved", notes=(_NOT_LINEAR,))
        if last.premises:
            self._kept(self._knowledge.about(question.subject, WrittenTheory), last)
        # The examples fit the lemmas too, and the kernel has to see that.
        last = replace(last, premises=(*last.premises, *self._proved))
        return replace(Answer.of(question, self._record.derivation(last)), notes=notes)

    def _is_ours(self, node: Node) -> bool:
        return all(isinstance(quantity, Prob) for quantity in node.find(Quantity))

    def _with_other_quantities(self, node: AnyNode) -> AnyNode:
        """The node with the stated values of quantities that are no probabilities, such as code lengths."""
        if self._is_ours(node):
            return node
        stated = stated_values((*self._facts, *self._proved))
        return filled(node, {key: value for key, value in stated.items() if not isinstance(key, Prob | Sym)})

    def _value(self, term: Term) -> Expr | None:
        if not self._is_ours(term):
            return None
        try:
            theory = self._knowledge.about(term, Theory)
            values = theory.values(term)
        except ArithmeticError:
            return None
        except SymbayesError:
            return self._value_by_steps(term)
        if values is None and theory.constraints.nonlinear:
            return self._value_by_steps(term)
        return values[0] if values and len(values) == 1 else None

    def _value_by_steps(self, term: Term) -> Expr | None:
        """Each probability by itself, as an answer would find it."""

        def lookup(prob: Quantity) -> Expr:
            result = self._value_stated(prob) if isinstance(prob, Prob) else None
            if result is None:
                raise LookupError(prob)
            return result.right.value()

        with contextlib.suppress(ArithmeticError, LookupError, SymbayesError):
            return term.value(lookup)
        return None

    def _decide(self, relation: Relation) -> Decision:
        if not self._is_ours(relation):
            return "cannot-decide"
        decision: Decision = "cannot-decide"
        with contextlib.suppress(ArithmeticError, SymbayesError):
            try:
                theory = self._knowledge.about(relation, Theory)
                decision = decide(theory, relation, self._knowledge.can_exemplify(theory))
            except SymbayesError:
                decision = decide(self._knowledge.near(relation, Theory), relation, whole=False)
        gap = self.value(minus(relation.left, relation.right)) if decision == "cannot-decide" else None
        if gap is not None and (gap.is_number or vanishes(gap)):
            with contextlib.suppress(ArithmeticError):
                return "follows" if sign(gap) in SIGNS[relation.comparison] else "refuted"
        return decision


def _gives_number(step: Step) -> bool:
    return step.claim.exact is not None and bool(step.claim.exact.is_number)
