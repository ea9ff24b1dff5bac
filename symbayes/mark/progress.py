"""Which of the problem's questions a script has answered."""

from collections.abc import Sequence

from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.choices import winners
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import significant_digits
from symbayes.model.cases import ChoiceByCases
from symbayes.model.continuous import Follows
from symbayes.model.lessons import Spread, Updates, WholePosterior
from symbayes.model.questions import Find
from symbayes.model.steps import Answer
from symbayes.model.terms import Num, Quantity, Term
from symbayes.model.verdicts import Bounds


class Progress:
    def __init__(self, memory: Memory, allow_truncation: bool) -> None:
        self._memory, self._key, self._manner = memory, memory.key, Manner(may_truncate=allow_truncation)
        self.asked: dict[Term, Answer] = {}
        """The questions whose answer is one value."""
        for answer in self._key.answers:
            subject = answer.question.subject
            if isinstance(subject, Term) and (isinstance(answer.question, Find) or subject in self._key.results):
                self.asked[subject] = answer
        self.reached: dict[Answer, bool] = {}
        """Each question that has been given an answer, with whether the last such answer was right."""
        self._missing = {answer: row for answer in self._key.answers if (row := _distribution(answer))}
        self._bounds = {a: [a.claim.low, a.claim.high] for a in self._key.answers if isinstance(a.claim, Bounds)}

    @property
    def all_right(self) -> bool:
        return all(self.reached.get(answer, False) for answer in self._key.answers)

    @property
    def perhaps_reached(self) -> list[Answer]:
        """An answer that is neither a value nor one name can be put in too many ways to say that it is missing."""
        return [one for one in self._key.answers if one not in self.reached and not self._would_recognise(one)]

    def _would_recognise(self, answer: Answer) -> bool:
        names = winners(answer)
        is_one_name = bool(names) and not any(" and " in name or "," in name for name in names)
        is_value = answer in self.asked.values()
        return is_one_name or is_value or answer in self._missing or isinstance(answer.claim, Follows | ChoiceByCases)

    def question_of(self, term: Term) -> Answer | None:
        return next((answer for asked, answer in self.asked.items() if self._memory.catalogue.same(asked, term)), None)

    def note_formula(self, formula: Term, value: Term) -> None:
        """A formula for what is asked, or other words for the same draws, answer it as well as its name would."""
        is_other_name = isinstance(formula, Quantity) and self._key.is_general
        for asked in () if is_other_name or formula in self._key.givens else self.right_ones(value):
            if self._memory.catalogue.holds_in_general(asked, formula):
                self.reached.setdefault(self.asked[asked], True)

    def note_bound(self, first: Sequence[Term], second: Sequence[Term]) -> None:
        """The two have been truly compared. Both bounds together answer a question that the facts leave open."""
        for subjects, values in ((first, second), (second, first)):
            for answer in filter(None, map(self.question_of, subjects)):
                if missing := self._bounds.get(answer):
                    missing[:] = [one for one in missing if not self._is_shown(one, values[-1])]
                    self.reached |= {} if missing else {answer: True}

    def _is_shown(self, wanted: Term, written: Term) -> bool:
        return agreement([wanted.value()], written, self._manner, self._memory) is not None

    def note(self, terms: Sequence[Term], sound: bool) -> None:
        """The terms have been set equal; if `sound`, truly."""
        values = [term for term in terms if term.is_closed and not self.question_of(term)]
        if not values:
            return
        for answer in filter(None, map(self.question_of, terms)):
            right = (sound and is_plain(values[-1])) or self.is_answer(values[-1], answer)
            if right or not sound:
                self.reached[answer] = right
        for answer, missing in self._missing.items():
            missing[:] = [one for one in missing if not self._is_shown(one, values[-1])]
            if not missing:
                self.reached[answer] = True

    def is_answer(self, term: Term, answer: Answer) -> bool:
        exact = answer.claim.exact if answer.claim else self._key.value(answer.question.subject)  # type: ignore[arg-type]
        if exact is None or not agreement([exact], term, self._manner, self._memory):
            return False
        # 0.018/0.07 is a true step, but too rough to stand as the answer.
        rough = any(n.value() in self._memory.rounded and significant_digits(n) < 2 for n in term.find(Num))
        return is_plain(term) or not rough or self._key.value(term) == exact

    def right_ones(self, term: Term) -> list[Term]:
        """What is asked that has this value."""
        return [asked for asked, answer in self.asked.items() if self.is_answer(term, answer)]


def _distribution(answer: Answer) -> list[Term]:
    """The values that answer a question about every hypothesis or label."""
    match answer.claim:
        case WholePosterior(rows=rows):
            return [row.posterior for row in rows]
        case Spread(scores=scores):
            return [score.working[-1] for score in scores]
        case Updates(beliefs=beliefs):
            return list(beliefs[-1])
    return []
