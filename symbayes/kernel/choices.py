"""Tables of scores: their arithmetic, their winners, and the cases in which each candidate wins."""

import itertools

import sympy
from sympy import Dummy, Expr

from symbayes.kernel.criteria import average, criterion
from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.methods import require_partition
from symbayes.kernel.working import nonzero
from symbayes.model.algebra import same
from symbayes.model.argmax import Best, Candidates, H, V, name_of
from symbayes.model.cases import ChoiceByCases, Stretch, WinningCase, constraints, is_solvable, spelled_out, stretches
from symbayes.model.comparing import extremes
from symbayes.model.events import Event
from symbayes.model.learning import BestHypothesis, BestLabel, GibbsLabel, MapLabel, Posterior, Target, Votes
from symbayes.model.lessons import Selection, Spread
from symbayes.model.reals import SIGNS, sign
from symbayes.model.setting import Setting
from symbayes.model.steps import Score, Step
from symbayes.model.terms import Prob, Term
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Undefined

_MOST_TO_SPELL_OUT = 8


def _check_scores(scores: tuple[Score, ...], over: Candidates, formula: Term, step: Step, ledger: Ledger) -> list[Expr]:
    """Their values. A quantity may stay unknown if it is multiplied by 0."""
    require([score.name for score in scores] == list(map(name_of, over.members)), "these are not the candidates")
    known, crisp = stated_values(step.premises), Votes(ledger.facts)
    values = []
    for score, instance in zip(scores, over.instances(formula), strict=True):
        unknown = [prob for prob in instance.find(Prob) if prob not in known and over.letter == V]
        known |= {prob: vote for prob in unknown if (vote := crisp.of(prob))}
        require(score.working[0] == filled(instance, known), "the numbers put in are not those of the premises")
        value = score.working[0].value(lambda _: Dummy())
        require(score.working[-1].is_closed, "a score has no value")
        require(all(same(term.value(lambda _: Dummy()), value) for term in score.working[1:]), "a score is wrong")
        values.append(score.working[-1].value())
    return values


def _compared(claim: Selection | ChoiceByCases, step: Step, ledger: Ledger) -> tuple[Target, Best, list[Expr]]:
    target, best, _ = criterion(step.premises[0], ledger)
    require((claim.subject, claim.heading) == (target, best.score), "the table is not of this criterion")
    values = _check_scores(claim.scores, best.over, best.score, step, ledger)
    require(not isinstance(target, BestLabel) or same(sympy.Add(*values), 1), "a label may be missing")
    return target, best, values


def _is_map(target: Target) -> bool:
    """Only then do scores that are all 0 mean that the data may be impossible, and nothing is defined."""
    return isinstance(target, BestHypothesis) and target.criterion == "MAP"


@rule("compare-scores")
def _compare_scores(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Selection)
    target, best, values = _compared(claim, step, ledger)
    require(all(value.is_number for value in values), "a score is not a number")
    winners = extremes(values, least=best.sense == "argmin")
    require(claim.winners == tuple(claim.scores[index].name for index in winners), "these are not the winners")
    require(not _is_map(target) or sign(values[winners[0]]) > 0, "the data may be impossible")


@rule("cases-unsolved")
def _cases_unsolved(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, ChoiceByCases)
    target, best, values = _compared(claim, step, ledger)
    check_unsolved_cases(values, step, ledger, best.sense == "argmin", _is_map(target))


def check_unsolved_cases(values: list[Expr], step: Step, ledger: Ledger, least: bool, is_map: bool) -> None:
    claim = shaped(step.claim, ChoiceByCases)
    require(len(values) <= _MOST_TO_SPELL_OUT, "there are too many candidates")
    require(claim.cases == tuple(spelled_out(claim.scores, least)), "these are not the cases")
    require(not is_map or nonzero(sympy.Add(*values), step, ledger), "the data may be impossible")


@rule("cases-solved")
def _cases_solved(step: Step, ledger: Ledger) -> None:
    target, best, values = _compared(shaped(step.claim, ChoiceByCases), step, ledger)
    check_solved_cases(values, step, ledger, best.sense == "argmin", _is_map(target))


def check_solved_cases(values: list[Expr], step: Step, ledger: Ledger, least: bool, is_map: bool) -> None:
    """Between the points where two scores cross or a case begins nothing changes, so one test covers each stretch."""
    claim = shaped(step.claim, ChoiceByCases)
    (symbol,) = {symbol for value in values for symbol in value.free_symbols}
    bounds = [relation for case in claim.cases for relation in case.when]
    require(is_solvable(values, symbol), "the scores are not ratios of polynomials")
    require(all(b.left.value() == symbol and b.right.value().is_number for b in bounds), "a case is not solved")
    demands = constraints((*ledger.established, *step.conditions), symbol)
    gaps = [first - second for first, second in itertools.combinations(values, 2)]
    pieces = stretches([*values, *gaps, *(value for value, _ in demands)], symbol, (b.right.value() for b in bounds))
    better = -1 if least else 1
    met = []
    for piece in (piece for piece in pieces if piece.allows(demands)):
        (case,) = (case for case in claim.cases if _holds(case, piece))
        wins = [all(better * piece.sign_of(value - other) >= 0 for other in values) for value in values]
        require(case.winners == tuple(s.name for s in itertools.compress(claim.scores, wins)), "a case is wrong")
        require(not is_map or any(map(piece.sign_of, values)), "the data may be impossible")
        met.append(case)
    require(met and tuple(dict.fromkeys(met)) == claim.cases, "a case never holds")


def _holds(case: WinningCase, piece: Stretch) -> bool:
    return all(sign(piece.sample - bound.right.value()) in SIGNS[bound.comparison] for bound in case.when)


@rule("gibbs")
def _gibbs(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Spread)
    setting = Setting(ledger.facts, shaped(claim.subject, GibbsLabel))
    require(claim.heading == average(setting), "this is not the Gibbs classifier")
    require_partition(list(setting.hypotheses), ledger)
    _check_scores(claim.scores, Candidates(V, "V", setting.labels), claim.heading, step, ledger)


@rule("posterior-list")
def _posterior_list(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Spread)
    setting = Setting(ledger.facts, shaped(claim.subject, Posterior))
    require(claim.heading == Prob(H, shaped(setting.data, Event)), "this is not the posterior")
    _check_scores(claim.scores, Candidates(H, "H", setting.hypotheses), claim.heading, step, ledger)


@rule("map-label")
def _map_label(step: Step, ledger: Ledger) -> None:
    """The labels that a MAP hypothesis, which the step before found, makes most probable."""
    claim, chosen = shaped(step.claim, Selection), shaped(ledger.claims[-1], Selection)
    target = shaped(claim.subject, MapLabel)
    setting = Setting(ledger.facts, target)
    own = BestHypothesis("MAP", data=setting.data, among=setting.hypotheses)
    require(chosen.subject == own and not claim.scores and claim.heading is None, "it is another hypothesis")
    known, crisp = stated_values(step.premises), Votes(ledger.facts)
    favoured: set[int] = set()
    for hypothesis in (one for one in setting.hypotheses if name_of(one) in chosen.winners):
        votes = [Prob(label, hypothesis) for label in setting.labels]
        values = [shaped(known.get(vote) or crisp.of(vote), Term).value() for vote in votes]
        require(sympy.Add(*values) == 1, "a label may be missing")
        favoured.update(extremes(values))
    require(
        claim.winners == tuple(name_of(setting.labels[index]) for index in sorted(favoured)), "the label is another"
    )


@rule("impossible-data")
def _impossible_data(step: Step, ledger: Ledger) -> None:
    claim = shaped(step.claim, Undefined)
    target = shaped(claim.subject, Target)
    require(_is_map(target) or not isinstance(target, BestHypothesis), "it needs no posterior")
    require(claim.zero == Prob(shaped(Setting(ledger.facts, target).data, Event)), "this is not the data")
    require(stated_values(step.premises)[claim.zero].value() == 0, "the data are possible")
