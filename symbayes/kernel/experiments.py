"""Steps about draws. Whatever formula a step uses, each of its lines has to equal the count made in counting.py."""

from collections.abc import Callable
from functools import cache, lru_cache

from sympy import Add, Expr

from symbayes.kernel.counting import chance
from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import check_working, lines_of
from symbayes.model.algebra import quotient, same
from symbayes.model.events import Event, Not, all_of, conjuncts
from symbayes.model.experiments import FavourableOutcomes, Labelled, draw_is
from symbayes.model.facts import Fact
from symbayes.model.procedure import Procedure
from symbayes.model.space import Logic
from symbayes.model.steps import Equations, Step
from symbayes.model.tallies import drawings_in
from symbayes.model.terms import ONE, Call, Mul, Neg, Pow, Prob, Term, factors, summands

_METHODS = "favourable listed-chances independent-trials draws-in-turn binomial multinomial hypergeometric"


def method(procedure: Procedure, event: Event, working: Term, counts_outcomes: bool) -> str:
    """The name of the rule that this way of writing a probability goes by."""
    drawings = [procedure.drawings[name] for name in drawings_in(procedure.formula(event))]
    replaced = all(drawing.replaced is not False or drawing.count == 1 for drawing in drawings)
    functions = {call.function for call in working.find(Call)}
    if counts_outcomes:
        return "favourable"
    if functions:
        return "multinomial" if "factorial" in functions else "binomial" if replaced else "hypergeometric"
    if any(working.find(Mul)) or any(working.find(Pow)):
        return "independent-trials" if replaced else "draws-in-turn"
    return "listed-chances"


class _Counter:
    def __init__(self, facts: tuple[Fact, ...]) -> None:
        self.procedure, self.logic = Procedure(facts), Logic(facts)
        self.cases = self.procedure.outside_cases(self.logic)
        self._chance = cache(lambda e, case: chance(self.procedure, self.procedure.formula(e), self.cases[case]))

    def value(self, prob: object) -> Expr:
        """Ordinary events in the condition have to be just cases of the stages, all of which give the same counts."""
        prob = shaped(prob, Prob)
        require(self.procedure.decides(prob.event), "the event is not about draws")
        drawn = [part for part in conjuncts(prob.given) if self.procedure.decides(part)]
        others = [part for part in conjuncts(prob.given) if part not in drawn]
        space = self.logic.space([*others, *self.cases])
        inside = space.mask(all_of(*others) if others else None)
        cases = [case for case in self.cases if space.mask(case) & inside]
        require(cases and sum(map(space.mask, cases)) == inside, "the condition is not a case of the experiment")
        top = self._in_every(all_of(prob.event, *drawn), cases)
        return quotient(top, self._in_every(all_of(*drawn), cases)) if drawn else top

    def _in_every(self, event: Event, cases: list[Event | None]) -> Expr:
        first, *others = (self._chance(event, case) for case in cases)
        require(all(same(first, other) for other in others), "the probability differs from case to case")
        return first


_counter = lru_cache(maxsize=4)(_Counter)


def _counted(name: str, has_form: Callable[[Step, Prob, Term, _Counter], bool]) -> None:
    @rule(name)
    def check(step: Step, ledger: Ledger) -> None:
        counter, lines = _counter(ledger.facts), lines_of(step)
        left = shaped(lines[0].left, Prob)
        require(not isinstance(step.claim, Equations) and all(line.left == left for line in lines), "it has one result")
        require(has_form(step, left, lines[0].right, counter), "the first line is not an instance of this rule")
        value = counter.value(left)
        require(
            all(same(line.right.value(counter.value), value) for line in lines), "a line is not what counting gives"
        )
        check_working(step, ledger)


def _is_direct(step: Step, left: Prob, right: Term, counter: _Counter) -> bool:
    if step.certificate is not None:
        _check_outcomes(shaped(step.certificate, FavourableOutcomes), left, counter)
    return right.is_closed and step.rule == method(counter.procedure, left.event, right, step.certificate is not None)


def _check_outcomes(listed: FavourableOutcomes, left: Prob, counter: _Counter) -> None:
    """Unless none is listed, they are different, each is in the event, and together they make it up."""
    draws = counter.procedure.draws_in(left.event) if listed.outcomes else []
    outcomes = [
        all_of(*(draw_is(name, Labelled(label)) for name, label in zip(draws, labels, strict=True)))
        for labels in listed.outcomes
    ]
    shares = [counter.value(Prob(all_of(outcome, left.event), left.given)) for outcome in outcomes]
    require(len(set(outcomes)) == len(outcomes) and 0 not in shares, "an outcome is not favourable")
    require(not outcomes or same(Add(*shares), counter.value(left)), "the outcomes do not make up the event")


def _is_complement(step: Step, left: Prob, right: Term, counter: _Counter) -> bool:
    one, subtracted = summands(right)
    other = shaped(shaped(subtracted, Neg).term, Prob)
    return (
        one == ONE
        and other.given == left.given
        and counter.value(Prob(all_of(left.event, other.event), left.given)) == 0
    )


def _is_product(step: Step, left: Prob, right: Term, counter: _Counter) -> bool:
    parts = [shaped(factor, Prob) for factor in shaped(right, Mul).factors]
    together = {event for part in parts for event in conjuncts(part.event)}
    return together == set(conjuncts(left.event)) and all(part.given == left.given for part in parts)


def _is_by_cases(step: Step, left: Prob, right: Term, counter: _Counter) -> bool:
    cases = [shaped(weight, Prob).event for _, weight in map(factors, summands(right))]
    expected = [(Prob(left.event, all_of(*conjuncts(left.given), case)), Prob(case, left.given)) for case in cases]
    uncovered = counter.value(Prob(all_of(*map(Not, cases)), left.given))
    total = Add(*(counter.value(weight) for _, weight in expected))
    return list(map(factors, summands(right))) == expected and same(total, 1) and same(uncovered, 0)


for _name in _METHODS.split():
    _counted(_name, _is_direct)
_counted("opposite-draws", _is_complement)
_counted("separate-draws", _is_product)
_counted("earlier-stage", _is_by_cases)
