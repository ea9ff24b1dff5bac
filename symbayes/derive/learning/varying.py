"""Shows that a question about the data is open, where the chance of an outcome is not given."""

import contextlib
import itertools

from sympy import Expr

from symbayes.derive.learning.lesson import Lesson
from symbayes.kernel import Ledger, RejectedError, check_steps
from symbayes.kernel.witnesses import Distribution
from symbayes.model.events import Event, all_of, atoms
from symbayes.model.facts import Relation
from symbayes.model.learning import DATA, likelihood_formula
from symbayes.model.questions import Find
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import ZERO, Num, Prob, Sym, Term
from symbayes.model.verdicts import Varies, Witness, Witnesses

_VALUES = ("0.5", "0.2", "0.9", "0.01")
_MOST_TRIALS = 12
_MOST_HYPOTHESES = 20


def varying(question: Find, hypotheses: tuple[Event, ...], lesson: Lesson) -> Answer | None:
    """Two distributions that disagree. The general solver cannot find them: it does not know what data are."""
    if not lesson.explains or not lesson.multiplies or len(hypotheses) > _MOST_HYPOTHESES:
        return None
    chances = [Prob(outcome, hypothesis) for hypothesis in hypotheses for outcome in lesson.counts]
    loose = [] if any(lesson.problem.find(Sym)) else lesson.find(chances).missing
    found: dict[Expr, Witness] = {}
    for value, chance in itertools.islice(itertools.product(_VALUES, loose), _MOST_TRIALS):
        with contextlib.suppress(ArithmeticError, LookupError, RejectedError):
            witness = _with_data(Relation(chance, Num(value)), chances, hypotheses, lesson)
            found.setdefault(_value(question.term, witness, lesson), witness)
            if len(found) == 2:
                return _answer(question, dict(sorted(found.items())), lesson)
    return None


def _with_data(guess: Relation, chances: list[Prob], hypotheses: tuple[Event, ...], lesson: Lesson) -> Witness:
    """First a value for every chance, and then the likelihoods that those make."""
    possible = [Relation(Prob(hypothesis), ZERO, ">") for hypothesis in hypotheses]
    events = [atom for event in (*hypotheses, *lesson.counts) for atom in atoms(event)]
    plain = _witness(events, [*possible, guess], lesson)
    formulas = {Prob(DATA, h): likelihood_formula(lesson.counts, h) for h in hypotheses} | {one: one for one in chances}
    pinned = [Relation(prob, spell(_value(formula, plain, lesson))) for prob, formula in formulas.items()]
    return _witness([*events, DATA], [*possible, *pinned], lesson)


def _witness(events: list[Event], extra: list[Relation], lesson: Lesson) -> Witness:
    in_one_table = Relation(Prob(all_of(*events)), ZERO, ">=")
    witness = lesson.witness([in_one_table, *extra])
    if witness is None:
        raise LookupError("no distribution was found")
    return witness


def _value(term: Term, witness: Witness, lesson: Lesson) -> Expr:
    return Distribution(witness, Ledger(lesson.facts)).value(term)


def _answer(question: Find, found: dict[Expr, Witness], lesson: Lesson) -> Answer:
    claim = Varies(question.term, tuple(spell(value, lesson.writer.decimals) for value in found))
    step = Step("varies", claim, lesson.independence, certificate=Witnesses(tuple(found.values())))
    check_steps((*lesson.facts, *lesson.independence), [step])
    return lesson.answer(question, (step,), tuple(dict.fromkeys(lesson.remarks)))
