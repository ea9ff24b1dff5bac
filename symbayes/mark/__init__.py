"""Judges a student's lines against the facts, and names the mistake.

    key.py        what is true in the problem      script.py     goes through one script
    catalogue.py  its likely probabilities         links.py      judges one chain
    faults.py     the faulty rules                 agreement.py  the policies on rounding
    naming.py     which of them a line follows     memory.py     what the student has written so far

To name a new misconception, add its formula to faults.py and its sentence to feedback.toml.
"""

from contextlib import suppress

from symbayes.errors import SymbayesError
from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.catalogue import Catalogue
from symbayes.mark.feedback import say
from symbayes.mark.key import Key
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.script import Script
from symbayes.model.facts import Relation
from symbayes.model.questions import Find
from symbayes.model.report import Marking, Phrase
from symbayes.model.steps import Answer, Choice, Derivation
from symbayes.model.terms import Term
from symbayes.model.work import Chain, Mention, Work
from symbayes.read.work import read_work


class Marker:
    """Marks any number of scripts for one problem. What it works out for one, it keeps for the next."""

    def __init__(self, derivation: Derivation, in_english: bool, strict: bool, allow_truncation: bool) -> None:
        self.key = Key(derivation, strict)
        self.catalogue = Catalogue(self.key)
        self.in_english, self._allow_truncation = in_english, allow_truncation

    def mark(self, text: str) -> Marking:
        work = read_work(text, self.key.vocabulary, self._agree)
        script = Script(work, self.catalogue, self.in_english, self._allow_truncation)
        script.mark()
        answers = self.key.answers
        unanswered = tuple(answer.question.subject for answer in answers if answer not in script.reached)
        right = all(script.reached.get(answer, False) for answer in answers)
        return Marking(
            problem=self.key.problem,
            in_english=self.in_english,
            assumed=(*self.key.problem.assumptions, *self.key.assumed),
            lines=tuple(script.sheet.lines),
            unanswered=unanswered,
            right_answer=right,
            answers=tuple(filter(None, map(_answer, answers))),
            remarks=(*script.remarks, *[say("remarks", "no-work")] * (right and _is_bare(work))),
        )

    def _agree(self, first: Term, second: Term) -> bool:
        with suppress(ArithmeticError, SymbayesError):
            value = None if self.key.vocabulary.strangers(first) else self.key.value(first)
            return value is not None and agreement([value], second, Manner(), Memory(self.catalogue)) is not None
        return False


def _answer(answer: Answer) -> Phrase:
    if isinstance(answer.claim, Choice):
        return (" or ".join(answer.claim.winners),)
    if answer.claim and answer.status == "solved" and isinstance(answer.question, Find):
        return tuple(fact for fact in answer.claim.conclusions[-1:] if isinstance(fact, Relation))
    return ()


def _is_bare(work: Work) -> bool:
    sides = [side for item in work.items if isinstance(item, Chain) for side in item.sides[1:]]
    sides += [item.side for item in work.items if isinstance(item, Mention)]
    terms = [side.readings[0] for side in sides if side.readings]
    return len(terms) <= 2 and all(map(is_plain, terms))
