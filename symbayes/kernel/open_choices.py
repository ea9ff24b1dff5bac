"""Choices whose scores the facts do not all fix: either a bound still decides, or two distributions disagree."""

import sympy
from sympy import Expr

from symbayes.kernel.criteria import criterion
from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.witnesses import Distribution
from symbayes.model.algebra import quotient
from symbayes.model.argmax import Best, name_of
from symbayes.model.comparing import extremes
from symbayes.model.events import Atom, Event
from symbayes.model.facts import Relation
from symbayes.model.learning import DATA, Length, likelihood_formula, tally
from symbayes.model.lessons import OpenChoice, Outranking, values_of
from symbayes.model.reals import SIGNS, sign
from symbayes.model.setting import Setting
from symbayes.model.spelling import spell
from symbayes.model.steps import Score, Step
from symbayes.model.terms import Call, Neg, Prob, Quantity, Term
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Witness, Witnesses


class World(Distribution):
    """A witness with code lengths. DATA is independent observations, unless a fact or a premise speaks of it."""

    def __init__(self, witness: Witness, setting: Setting, premises: tuple[Relation, ...], ledger: Ledger) -> None:
        super().__init__(witness, ledger, premises)
        self._hypotheses, self._counts = setting.hypotheses, tally(ledger.facts)
        coded = [shaped(fact, Relation) for fact in ledger.facts if any(fact.find(Length))]
        self._lengths = {length: stated_values(premises)[length] for fact in coded for length in fact.find(Length)}
        if self._counts and any(DATA in fact.find(Atom) for fact in (*ledger.facts, *premises)):
            self._counts = {}
            self.require_observations()
        require(witness.limit is None, "a witness is a limit")
        for fact in coded:
            gap = (fact.left.value(self._of) - fact.right.value(self._of)).xreplace(self.symbols)
            require(sign(gap) in SIGNS[fact.comparison], "a witness does not fit the facts")

    def scores(self, best: Best) -> tuple[Score, ...]:
        scores = []
        for member, formula in zip(best.over.members, best.over.instances(best.score), strict=True):
            numbers = filled(formula, {quantity: self._written(quantity) for quantity in formula.find(Quantity)})
            value = numbers.value()
            require(value.is_number, "a score is not a number")
            working = (numbers, spell(value, decimals=True)) if value.is_Rational else (numbers,)
            scores.append(Score(name_of(member), tuple(dict.fromkeys(working))))
        require(best.sense == "argmin" or any(values_of(tuple(scores))), "the data may be impossible")
        return tuple(scores)

    def _written(self, quantity: Quantity) -> Term:
        if quantity in self._lengths:
            return self._lengths[quantity]
        if isinstance(quantity, Length):
            return Neg(Call("log2", (self._written(Prob(quantity.event, quantity.given)),)))
        return spell(self._of(quantity), decimals=True)

    def _of(self, quantity: Quantity) -> Expr:
        if isinstance(quantity, Length):
            return self._written(quantity).value()
        prob = shaped(quantity, Prob)
        if self._counts and prob.event == DATA and prob.given in self._hypotheses:
            return self.value(likelihood_formula(self._counts, shaped(prob.given, Event)))
        if self._counts and prob.given == DATA:
            joints = {h: self._of(Prob(DATA, h)) * self._of(Prob(h)) for h in self._hypotheses}
            return quotient(joints[prob.event], sympy.Add(*joints.values()))
        require(not self._counts or DATA not in prob.find(Atom), "the data are not tied to the observations")
        return self.value(prob)


@rule("open-choice")
def _open_choice(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, OpenChoice)
    target, best, setting = criterion(step.premises[0], ledger)
    require((claim.subject, claim.heading) == (target, best.score), "the tables are not of this criterion")
    premises = tuple(premise for premise in step.premises[1:] if isinstance(premise, Relation))
    first, second = worlds = [World(one, setting, premises, ledger) for one in shaped(step.certificate, Witnesses).each]
    require(first.symbols == second.symbols, "the witnesses differ in a parameter")
    for world, scores, winners in zip(worlds, claim.alternatives, claim.winners, strict=True):
        require(scores == world.scores(best), "a score is wrong")
        found = extremes(values_of(scores), least=best.sense == "argmin")
        require(winners == tuple(scores[index].name for index in found), "these are not the winners")
    require(claim.winners[0] != claim.winners[1], "the witnesses agree")


@rule("outranking")
def _outranking(step: Step, ledger: Ledger) -> None:
    """The premises give a floor for the winner's score, and for every other a ceiling below it."""
    claim = shaped(step.claim, Outranking)
    target, best, _ = criterion(step.premises[0], ledger)
    require(claim.subject == target and best.sense == "argmax" and claim.bounds == step.premises[1:], "bad premises")
    rows = list(zip(best.over.members, best.over.instances(best.score), claim.bounds, strict=True))
    require(all(bound.left == score for _, score, bound in rows), "a bound is not of the score")
    (floor,) = (bound for member, _, bound in rows if name_of(member) == claim.winner)
    require(floor.comparison in ("=", ">", ">="), "the winner has no floor")
    for ceiling in (bound for bound in claim.bounds if bound is not floor):
        lead = sign(floor.right.value() - ceiling.right.value())
        strictly = lead > 0 or (lead == 0 and (floor.comparison == ">" or ceiling.comparison == "<"))
        require(ceiling.comparison in ("=", "<", "<=") and strictly, "another may score as much")
