"""Judges what a script says in words: its choice, that there is no answer, that events are independent."""

import re

from symbayes.mark.choices import Chosen, choices, closing_choices
from symbayes.mark.conditions import conditional_choices
from symbayes.mark.feedback import explain, say
from symbayes.mark.key import Key
from symbayes.mark.margin import Margin
from symbayes.mark.progress import Progress
from symbayes.model.facts import Independent
from symbayes.model.questions import AreIndependent
from symbayes.model.work import Assertion, Sentence
from symbayes.read.work.conclusions import finds_no_answer

_CONCLUDING = re.compile(r"MAP|ML|MDL|\b(?:if|when)\b")


class Verbal:
    def __init__(self, key: Key, margin: Margin, progress: Progress) -> None:
        self._key, self._margin, self._progress = key, margin, progress
        self._wrong_choices: list[tuple[Chosen, int, bool]] = []
        """Each with its line, and whether an error came before it."""
        self._doubtful: list[Assertion] = []
        self._last: Sentence | None = None

    def sentence(self, sentence: Sentence) -> None:
        self._last = sentence
        for chosen in (*choices(sentence.text, self._key), *conditional_choices(sentence.text, self._key)):
            self._choice(chosen, sentence)
        for answer in self._key.answers if finds_no_answer(sentence.text) else ():
            if answer.status in ("undetermined", "undefined"):
                self._progress.reached[answer] = True
                self._margin.mark(sentence.line, "true")

    def assertion(self, assertion: Assertion) -> None:
        if any(isinstance(answer.question, AreIndependent) for answer in self._key.answers):
            return
        decisions = {"follows" if fact in self._key.facts else self._key.decide(fact) for fact in assertion.facts}
        if decisions == {"follows"}:
            self._margin.mark(assertion.line, "true")
        elif "cannot-decide" not in decisions and assertion.alone:
            self._reject(assertion)
        elif "cannot-decide" not in decisions:
            # In a sentence it announces a step, and the line that takes the step is the one to mark.
            self._margin.remark(assertion.line, say("remarks", "words", claim=assertion.facts[0]))
            self._doubtful.append(assertion)

    def finish(self) -> None:
        if self._last and len(self._key.answers) == 1 and not self._progress.reached:
            for chosen in closing_choices(self._last.text, self._key):
                self._choice(chosen, self._last)
        for chosen, line, after_error in self._wrong_choices:
            if not chosen.firm:
                self._margin.mark(line, "unread", say("unread", "choice", written=chosen.name))
            elif after_error:
                self._margin.mark(line, "follows")
            else:
                truth = (" or ".join(chosen.winners),) if chosen.winners else ()
                self._margin.mark(line, "false", say("false", "choice", written=chosen.name), truth)
        for assertion in () if self._margin.has_error or self._progress.all_right else self._doubtful:
            self._reject(assertion)

    def _choice(self, chosen: Chosen, sentence: Sentence) -> None:
        self._progress.reached[chosen.answer] = chosen.is_right
        if not chosen.is_right:
            self._wrong_choices.append((chosen, sentence.line, self._margin.has_error))
            return
        self._margin.mark(sentence.line, "true")
        # A name that was only taken up or weighed, before the right one was chosen, was no choice.
        self._wrong_choices = [
            (wrong, line, after_error)
            for wrong, line, after_error in self._wrong_choices
            if wrong.answer != chosen.answer or (wrong.firm and _CONCLUDING.search(self._margin.lines[line - 1].text))
        ]

    def _reject(self, assertion: Assertion) -> None:
        mistake = "assumed-independence" if isinstance(assertion.facts[0], Independent) else "assumed-disjoint"
        self._margin.mark(assertion.line, "false", explain(mistake), mistake=mistake)
