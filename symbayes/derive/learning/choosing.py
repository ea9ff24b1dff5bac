"""The best hypothesis by MAP, ML or MDL, and the best label."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbayes.derive.learning import criteria, remarks
from symbayes.derive.learning.criteria import Criterion
from symbayes.derive.learning.granted import equal_priors, equalities
from symbayes.derive.learning.lesson import Lesson
from symbayes.derive.learning.openness import open_choice, outranking
from symbayes.derive.learning.predicting import ballots, label_independence, unanswered
from symbayes.derive.learning.scoring import Table, compared, table
from symbayes.derive.learning.shown import Shown, together
from symbayes.model.algebra import same
from symbayes.model.argmax import H, name_of
from symbayes.model.comparing import extremes
from symbayes.model.facts import Relation
from symbayes.model.learning import BestHypothesis, Learn, Length
from symbayes.model.lessons import Selection, values_of
from symbayes.model.problem import Assumption
from symbayes.model.setting import Setting
from symbayes.model.steps import Answer, Step
from symbayes.model.terms import Prob


def best_hypothesis(question: Learn, lesson: Lesson) -> Answer:
    setting = Setting(lesson.facts, question.target)
    tried = []
    for criterion, assumed in _routes(question, setting, lesson):
        shown = lesson.find(criterion.quantities)
        tried.append((criterion, shown, assumed))
        found = table(criterion.best.over, criterion.best.score, shown, lesson)
        if found and (last := compared(criterion, found, lesson)):
            notes = remarks.on_hypotheses(last.claim, setting, lesson)
            answer = lesson.answer(question, (*criterion.steps, *shown.steps, last), notes)
            return replace(answer, assumed=(*answer.assumed, *assumed))
    _, shown, assumed = tried[0]
    if partial := _unscored(question, [route for route, _, _ in tried], lesson, assumed):
        return replace(partial, assumed=(*partial.assumed, *assumed))
    return unanswered(question, setting, shown, lesson)


def _unscored(
    question: Learn, forms: list[Criterion], lesson: Lesson, assumed: tuple[Assumption, ...] = ()
) -> Answer | None:
    if not lesson.explains:
        return None
    single = [form for form in forms if isinstance(form.best.score, Prob)]
    taken = tuple(fact for assumption in assumed for fact in assumption.facts if isinstance(fact, Relation))
    opened = open_choice(question, forms[0], lesson, taken)
    return opened or (outranking(question, single[0], lesson) if single else None)


def _routes(question: Learn, setting: Setting, lesson: Lesson) -> Iterator[tuple[Criterion, tuple[Assumption, ...]]]:
    """The forms of the criterion that are worth trying, in order, and what each assumes."""
    target = question.target
    assert isinstance(target, BestHypothesis)
    if target.criterion == "ML":
        yield criteria.by_likelihood(target, setting), ()
        return
    if target.criterion == "MDL":
        yield _without_impossible(criteria.by_length(target, setting), lesson), ()
        return
    product, posterior = criteria.by_product(target, setting), criteria.by_posterior(target, setting)
    equal = equalities(setting.hypotheses)
    likelihood = product.scored_by("equal-priors", Prob(criteria.data_of(setting), H), *equal)
    if not lesson.strict and (assumption := equal_priors(setting, lesson.facts)):
        yield likelihood, (assumption,)
        return
    given = not any(map(lesson.is_stated, likelihood.quantities)) or all(map(lesson.is_stated, posterior.quantities))
    given = given and any(map(lesson.is_stated, posterior.quantities))
    yield from ((route, ()) for route in ((posterior, product) if given else (product, posterior)))
    if set(equal) <= set(lesson.facts):
        yield likelihood, ()


def _without_impossible(criterion: Criterion, lesson: Lesson) -> Criterion:
    missing = [one for one in lesson.find(criterion.quantities).missing if isinstance(one, Length)]
    chances = {one: lesson.find([Prob(one.event, one.given)]) for one in missing if not lesson.is_coded(one)}
    zero = {one: shown for one, shown in chances.items() if [r.right.value() for r in shown.results] == [0]}
    over = criterion.best.over
    rows = zip(over.members, criterion.formulas, strict=True)
    kept = tuple(member for member, formula in rows if zero.keys().isdisjoint(formula.find(Length)))
    if not zero or not kept:
        return criterion
    shown = together(zero.values())
    proved = replace(criterion, steps=(*criterion.steps, *shown.steps))
    return proved.then("rule-out", replace(criterion.best, over=replace(over, members=kept)), *shown.results)


def best_label(question: Learn, lesson: Lesson) -> Answer:
    setting = Setting(lesson.facts, question.target)
    criterion = criteria.by_label(question.target, setting)
    independence = label_independence(setting, lesson) if lesson.are_alternatives(setting.hypotheses) else None
    if independence is not None:
        criterion = criterion.scored_by("weighted-vote", criteria.vote(setting), *independence)
        shown = ballots(setting.labels, setting, lesson)
    else:
        shown = Shown() if setting.labels_next else lesson.find(criterion.quantities)
    found = table(criterion.best.over, criterion.best.score, shown, lesson)
    if found and _is_complete(found, lesson) and (last := compared(criterion, found, lesson)):
        notes = remarks.on_labels(last.claim, setting, shown, lesson)
        return lesson.answer(question, (*criterion.steps, *shown.steps, last), notes)
    forms = [criterion] if setting.labels_next else [criterion, criteria.by_label(question.target, setting)]
    return _unscored(question, forms, lesson) or unanswered(question, setting, shown, lesson)


def _is_complete(found: Table, lesson: Lesson) -> bool:
    complete = same(sympy.Add(*values_of(found.scores)), 1)
    if not complete:
        lesson.remarks.append("The labels' probabilities do not add up to 1. Declare them all, as in V = {a, b, c}.")
    return complete


def map_label(question: Learn, lesson: Lesson) -> Answer:
    setting = Setting(lesson.facts, question.target)
    chosen = best_hypothesis(Learn(BestHypothesis("MAP", data=setting.data, among=setting.hypotheses)), lesson)
    if not isinstance(chosen.claim, Selection):
        return lesson.answer(question, (), chosen.notes or ["There is no one MAP hypothesis to ask."])
    winners = [hypothesis for hypothesis in setting.hypotheses if name_of(hypothesis) in chosen.claim.winners]
    votes = [[Prob(label, hypothesis) for label in setting.labels] for hypothesis in winners]
    shown = lesson.find(vote for row in votes for vote in row if not lesson.votes.of(vote))
    rows = [[term.value() for v in row if (term := shown.values.get(v) or lesson.votes.of(v))] for row in votes]
    if shown.missing or any(sum(row) != 1 or not all(value.is_number for value in row) for row in rows):
        return lesson.unsolved(question, shown.missing)
    favoured = sorted({index for row in rows for index in extremes(row)})
    claim = Selection(question.target, tuple(name_of(setting.labels[index]) for index in favoured))
    *before, comparison = chosen.steps
    steps = tuple(dict.fromkeys((*before, *shown.steps, comparison, Step("map-label", claim, shown.results))))
    return replace(chosen, question=question, steps=steps)
