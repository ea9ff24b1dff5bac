"""The symbolic steps of MAP, ML, MDL and the optimal classifier. Each says "the target = argmax of a score"."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, starmap

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.methods import require_partition
from symbayes.kernel.working import lines_of
from symbayes.model.argmax import Best, Candidates, H, SumOver, V
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import BestHypothesis, BestLabel, IndependentTrials, Length, Next, Target, Votes
from symbayes.model.lessons import Kinship
from symbayes.model.setting import Setting
from symbayes.model.steps import Step
from symbayes.model.terms import Add, Call, Div, Mul, Neg, Prob, Term
from symbayes.model.values import stated_values


def criterion(fact: Fact, ledger: Ledger) -> tuple[Target, Best, Setting]:
    line = shaped(fact, Relation)
    require(line.comparison == "=", "it is not an equation")
    target = shaped(line.left, Target)
    return target, shaped(line.right, Best), Setting(ledger.facts, target)


def average(setting: Setting) -> SumOver:
    """The probability of the label v, by the hypotheses' weighted vote."""
    return SumOver(Candidates(H, setting.set_name, setting.hypotheses), Mul((Prob(V, H), Prob(H, setting.data))))


def _define(name: str, kind: str, meaning: Callable[[Event], Term]) -> None:
    @rule(name)
    def check(step: Step, ledger: Ledger) -> None:
        (line,) = lines_of(step)
        target, best, setting = criterion(line, ledger)
        require(shaped(target, BestHypothesis).criterion == kind and not step.premises, "it defines something else")
        over = Candidates(H, setting.set_name, setting.hypotheses)
        defined = Best("argmin" if kind == "MDL" else "argmax", over, meaning(shaped(setting.data, Event)))
        require(best == defined, "this is not the definition")


_define("map-definition", "MAP", lambda data: Prob(H, data))
_define("ml-definition", "ML", lambda data: Prob(data, H))
_define("mdl-definition", "MDL", lambda data: Add((Length(H), Length(data, H))))


@rule("label-definition")
def _label_definition(step: Step, ledger: Ledger) -> None:
    (line,) = lines_of(step)
    target, best, setting = criterion(line, ledger)
    require(isinstance(target, BestLabel) and not step.premises, "it defines something else")
    require(best == _likeliest_label(setting), "this is not the definition")


def _likeliest_label(setting: Setting) -> Best:
    score = Prob(Next(V) if setting.labels_next else V, setting.data)
    return Best("argmax", Candidates(V, "V", setting.labels), score)


def _rewritten(step: Step, ledger: Ledger) -> tuple[Best, Term, Setting]:
    """The criterion that is the first premise, and the score that the step gives it instead."""
    (line,) = lines_of(step)
    target, before, setting = criterion(step.premises[0], ledger)
    after = shaped(line.right, Best)
    require(line.left == target and after == replace(before, score=after.score), "more than the score has changed")
    return before, after.score, setting


def _product(data: Event) -> Term:
    return Mul((Prob(data, H), Prob(H)))


@rule("argmax-bayes")
def _argmax_bayes(step: Step, ledger: Ledger) -> None:
    before, score, setting = _rewritten(step, ledger)
    data = shaped(setting.data, Event)
    require(before.score == Prob(H, data) and score == Div(_product(data), Prob(data)), "this is not Bayes' rule")


@rule("drop-evidence")
def _drop_evidence(step: Step, ledger: Ledger) -> None:
    """The step that compares the scores shows that the divisor is above 0."""
    before, score, setting = _rewritten(step, ledger)
    require(before.score == Div(score, Prob(shaped(setting.data, Event))), "more than the evidence is dropped")


@rule("equal-priors")
def _equal_priors(step: Step, ledger: Ledger) -> None:
    before, score, setting = _rewritten(step, ledger)
    data = shaped(setting.data, Event)
    require(before.score == _product(data) and score == Prob(data, H), "more than the prior is dropped")
    equalities = tuple(starmap(Relation, pairwise(map(Prob, before.over.members))))
    require(step.premises[1:] == equalities, "the priors are not equal")


@rule("weighted-vote")
def _weighted_vote(step: Step, ledger: Ledger) -> None:
    before, score, setting = _rewritten(step, ledger)
    require(before == _likeliest_label(setting), "it is not a label's probability")
    require(score == average(setting), "this is not the law of total probability")
    require_partition(list(setting.hypotheses), ledger)
    votes = (Prob(label, hypothesis) for label in setting.labels for hypothesis in setting.hypotheses)
    independence = IndependentTrials("observations" if setting.labels_next else "label")
    unaffected = setting.data is None or all(map(Votes(ledger.facts).of, votes))
    require(unaffected or independence in step.premises, "the label may depend on the data")


@rule("rule-out")
def _rule_out(step: Step, ledger: Ledger) -> None:
    """What has probability 0 has no finite code."""
    (line,) = lines_of(step)
    target, before, _ = criterion(step.premises[0], ledger)
    zero = {quantity for quantity, value in stated_values(step.premises).items() if value.value() == 0}
    coded = {length for fact in ledger.facts for length in fact.find(Length)}
    kept = tuple(
        member
        for member, score in zip(before.over.members, before.over.instances(before.score), strict=True)
        if zero.isdisjoint(Prob(one.event, one.given) for one in score.find(Length) if one not in coded)
    )
    require(0 < len(kept) < len(before.over.members), "none is ruled out, or all are")
    require(line == Relation(target, replace(before, over=replace(before.over, members=kept))), "the rest are others")


def _kinship(step: Step, ledger: Ledger) -> list[Best]:
    """The lines start from the MAP rule, and end in the criterion that is the premise."""
    (premise,) = step.premises
    target, own, setting = criterion(premise, ledger)
    lines = shaped(step.claim, Kinship).lines
    map_target = replace(shaped(target, BestHypothesis), criterion="MAP")
    require(all(line == Relation(map_target, line.right) for line in lines), "the lines are not about MAP")
    first, *between, last = (shaped(line.right, Best) for line in lines)
    require(first == Best("argmax", own.over, _product(shaped(setting.data, Event))), "this is not the MAP rule")
    require(last == own, "the lines do not end in the criterion")
    return [*between, last]


@rule("ml-from-map")
def _ml_from_map(step: Step, ledger: Ledger) -> None:
    (last,) = _kinship(step, ledger)
    require(shaped(last.score, Prob).given == H, "it is not the likelihood")


@rule("mdl-from-map")
def _mdl_from_map(step: Step, ledger: Ledger) -> None:
    logarithms, negated, last = _kinship(step, ledger)
    lengths = (shaped(term, Length) for term in shaped(last.score, Add).terms)
    logs = tuple(Call("log2", (Prob(length.event, length.given),)) for length in lengths)
    require(logarithms == Best("argmax", last.over, Add(logs)), "this is not the logarithm of the product")
    require(negated == Best("argmin", last.over, Add(tuple(map(Neg, logs)))), "this is not its negative")
