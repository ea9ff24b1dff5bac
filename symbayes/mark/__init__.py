"""Judges a student's lines against the facts, and names the mistake.

The problem, once for a class: key.py says what is true, catalogue.py which probabilities students will work out, and
faults.py what each faulty rule would give for them.

One script: script.py goes through it, and hands a chain to links.py (with agreement.py, the policies on rounding, and
naming/), one that is only supposed to suppositions.py, a density to densities.py, a value outside any equation to
loose.py, and a sentence to verbal.py. They write in margin.py.

Someone who sets a problem: foresight.py says what each faulty rule would do to its answers.

To name a new misconception, add its formula to faults.py and its sentence to feedback.toml.
"""

from contextlib import suppress

from symbayes.errors import SymbayesError
from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.catalogue import Catalogue
from symbayes.mark.choices import winners
from symbayes.mark.feedback import say
from symbayes.mark.key import Key
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.script import Script
from symbayes.model.facts import Relation
from symbayes.model.questions import Find
from symbayes.model.report import Marking, Phrase
from symbayes.model.steps import Answer, Derivation
from symbayes.model.terms import Term
from symbayes.model.work import Chain, Mention, Work
from symbayes.read.work import read_work


class Marker:
    """Marks any number of scripts for one problem. What it works out for one, it keeps for the next."""

    def __init__(self, derivation: Derivation, strict: bool, allow_truncation: bool) -> None:
        self.key = Key(derivation, strict)
        self.catalogue = Catalogue(self.key)
        self._allow_truncation = allow_truncation

    def mark(self, text: str) -> Marking:
        work = read_work(text, self.key.vocabulary, self._agree)
        script = Script(work, self.catalogue, self._allow_truncation)
        script.mark()
        answers, right = self.key.answers, script.progress.all_right
        unanswered = tuple(answer.question.subject for answer in answers if answer not in script.progress.reached)
        renamings = [(name, event) for name, event in script.aliases.meanings.items() if name != event]
        remarks = [say("remarks", "alias", written=name, wanted=event) for name, event in renamings]
        return Marking(
            problem=self.key.problem,
            assumed=(*self.key.problem.assumptions, *self.key.assumed),
            lines=tuple(script.margin.lines),
            unanswered=unanswered,
            right_answer=right,
            answers=tuple(filter(None, map(_answer, answers))),
            remarks=(*remarks, *[say("remarks", "no-work")] * (right and _is_bare(work))),
        )

    def _agree(self, first: Term, second: Term) -> bool:
        with suppress(ArithmeticError, SymbayesError):
            value = None if self.key.vocabulary.strangers(first) else self.key.value(first)
            return value is not None and agreement([value], second, Manner(), Memory(self.catalogue)) is not None
        return False


def _answer(answer: Answer) -> Phrase:
    if winners(answer):
        return (" or ".join(winners(answer)),)
    if answer.claim and answer.status == "solved" and isinstance(answer.question, Find):
        return tuple(fact for fact in answer.claim.conclusions[-1:] if isinstance(fact, Relation))
    return ()


def _is_bare(work: Work) -> bool:
    sides = [side for item in work.items if isinstance(item, Chain) for side in item.sides[1:]]
    sides += [item.side for item in work.items if isinstance(item, Mention)]
    terms = [side.readings[0] for side in sides if side.readings]
    return len(terms) <= 2 and all(map(is_plain, terms))
