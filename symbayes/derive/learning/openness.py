"""A choice whose scores are not all fixed: bounds may still decide it, or two distributions may disagree."""

import itertools
from collections.abc import Iterator

from symbayes.derive.learning.criteria import Criterion
from symbayes.derive.learning.lesson import Lesson
from symbayes.derive.learning.shown import Shown, together
from symbayes.kernel import Ledger, RejectedError
from symbayes.kernel.open_choices import World
from symbayes.model.argmax import V, name_of
from symbayes.model.comparing import extremes
from symbayes.model.events import Event, all_of, atoms
from symbayes.model.facts import Relation
from symbayes.model.learning import DATA, Learn, Length
from symbayes.model.lessons import OpenChoice, Outranking, values_of
from symbayes.model.questions import Find
from symbayes.model.reals import sign
from symbayes.model.setting import Setting
from symbayes.model.steps import Answer, Score, Step
from symbayes.model.terms import ZERO, Num, Prob, Term
from symbayes.model.verdicts import Bounds, Witness, Witnesses

MOST_OPEN_CANDIDATES = 20
_PLAIN_VALUES = ("0.9", "0.1", "0.5", "0.01")
_EXTREME_VALUES = ("0.99", "1e-6", "0.999999", "1", "0", "1e-30")
_MOST_TRIALS = 50


def open_choice(
    question: Learn, criterion: Criterion, lesson: Lesson, assumed: tuple[Relation, ...] = ()
) -> Answer | None:
    """Both distributions have to fit what the criterion has `assumed`, such as equal priors."""
    setting = Setting(lesson.facts, question.target)
    observed = setting.data == DATA and bool(lesson.counts)
    bounded = lesson.likelihood_bounds if observed else Shown()
    if len(setting.hypotheses) > MOST_OPEN_CANDIDATES or (observed and not bounded.steps and not lesson.multiplies):
        return None
    shown = together([bounded, lesson.find(length for fact in lesson.facts for length in fact.find(Length))])
    evidence = [setting.data] if setting.data and (not observed or bounded.steps) else list(lesson.counts)
    labels = setting.labels if criterion.best.over.letter == V else ()
    chances = [Prob(event, h) for event in (*evidence, *labels) for h in setting.hypotheses]
    needed = [*map(Prob, setting.hypotheses), *(one for one in chances if not lesson.votes.of(one))]
    loose = [one for one in lesson.find(needed).missing if isinstance(one, Prob)]
    search = _Search(criterion, setting, shown, lesson, (*setting.hypotheses, *evidence, *labels))
    leads = _leads(criterion, evidence, observed and not bounded.steps)
    trials = itertools.chain(_settings(loose[:2], _PLAIN_VALUES), leads, _settings(loose, _EXTREME_VALUES))
    for extra in itertools.islice(trials, _MOST_TRIALS if loose and not shown.missing else 0):
        if last := search.after((*assumed, *extra)):
            cited = (*last.premises, *(lesson.independence if observed and not bounded.steps else ()))
            steps = (*criterion.steps, *shown.steps, Step(last.rule, last.claim, cited, (), last.certificate))
            return lesson.answer(question, steps, _advice(criterion, loose, lesson))
    return None


def _leads(criterion: Criterion, evidence: list[Event], observed: bool) -> Iterator[tuple[Relation, ...]]:
    """For each candidate, that it is the likeliest one together with the data."""
    joints = [Prob(all_of(member, *([] if observed else evidence))) for member in criterion.best.over.members]
    for joint in joints:
        yield tuple(Relation(joint, other, ">") for other in joints if other != joint)


def _settings(loose: list[Prob], values: tuple[str, ...]) -> Iterator[tuple[Relation, ...]]:
    return ((Relation(prob, Num(value)),) for value in values for prob in loose)


def _advice(criterion: Criterion, loose: list[Prob], lesson: Lesson) -> list[str]:
    missing = (one for one in lesson.find(criterion.quantities).missing if not lesson.is_about_data(one))
    wanted = [one for one in missing if not (isinstance(one, Prob) and lesson.votes.of(one))] or loose
    return list(dict.fromkeys(lesson.remarks)) or [f"Knowing {lesson.listed(wanted)} would settle it."]


class _Search:
    """Collects distributions that fit the facts, until two have different winners."""

    def __init__(
        self, criterion: Criterion, setting: Setting, shown: Shown, lesson: Lesson, events: tuple[Event, ...]
    ) -> None:
        self._criterion, self._setting, self._shown, self._lesson = criterion, setting, shown, lesson
        self._ledger = Ledger(lesson.facts)
        everything = all_of(*(atom for event in events for atom in atoms(event)))
        # The first puts all the events in one table. With the rest, each likelihood has a value.
        possible = (Relation(Prob(hypothesis), ZERO, ">") for hypothesis in setting.hypotheses)
        self._always = (Relation(Prob(everything), ZERO, ">="), *possible)
        self._first: tuple[Witness, tuple[Score, ...], tuple[str, ...]] | None = None

    def after(self, extra: tuple[Relation, ...]) -> Step | None:
        """The last step, if a distribution in which `extra` holds completes the pair."""
        best, parameters = self._criterion.best, self._first[0].symbols if self._first else ()
        witness = self._lesson.witness(
            (*self._always, *parameters, *extra),
        )
        if witness is None:
            return None
        try:
            scores = World(witness, self._setting, self._shown.results, self._ledger).scores(best)
        except (RejectedError, ArithmeticError, LookupError):
            return None
        winners = tuple(scores[index].name for index in extremes(values_of(scores), least=best.sense == "argmin"))
        self._first = first = self._first or (witness, scores, winners)
        if first[2] == winners:
            return None
        claim = OpenChoice(self._criterion.target, best.score, (first[1], scores), (first[2], winners))
        premises = (self._criterion.statement, *self._shown.results)
        return Step("open-choice", claim, premises, certificate=Witnesses((first[0], witness)))


def outranking(question: Learn, criterion: Criterion, lesson: Lesson) -> Answer | None:
    """For a criterion whose score is one probability: a candidate whose least score beats the others' greatest."""
    if len(criterion.formulas) > MOST_OPEN_CANDIDATES:
        return None
    ranges = [_range(score, lesson) for score in criterion.formulas]
    for index, member in enumerate(criterion.best.over.members):
        chosen = [ends[0 if other == index else 1] for other, ends in enumerate(ranges)]
        if not all(one.results for one in chosen):
            continue
        shown = together(chosen)
        floor = shown.results[index]
        if all(_is_below(ceiling, floor) for ceiling in shown.results if ceiling != floor):
            claim = Outranking(question.target, name_of(member), shown.results)
            last = Step("outranking", claim, (criterion.statement, *shown.results))
            return lesson.answer(question, (*criterion.steps, *shown.steps, last))
    return None


def _range(score: Term, lesson: Lesson) -> tuple[Shown, Shown]:
    """A floor and a ceiling. Either may be empty."""
    if isinstance(score, Prob) and (known := lesson.find([score])).results:
        return (known, known) if known.results[0].right.value().is_number else (Shown(), Shown())
    steps = lesson.ask(Find(score)).steps
    if not steps or not isinstance(steps[-1].claim, Bounds):
        return Shown(), Shown()
    bounds = [one for one in steps[-1].premises if isinstance(one, Relation) and one.left == score]
    floor, ceiling = (tuple(one for one in bounds if one.comparison.startswith(side))[:1] for side in "><")
    return Shown(floor, steps[:-1]), Shown(ceiling, steps[:-1])


def _is_below(ceiling: Relation, floor: Relation) -> bool:
    lead = sign(floor.right.value() - ceiling.right.value())
    return lead > 0 or (lead == 0 and (floor.comparison == ">" or ceiling.comparison == "<"))
