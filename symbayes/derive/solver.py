"""The answer to a question about probabilities, or why there is none."""

from collections.abc import Iterable

from symbayes.derive.textbook import Prover
from symbayes.model.facts import Fact
from symbayes.model.node import Style
from symbayes.model.questions import Find, Question
from symbayes.model.steps import Answer, Step


class Solver:
    def __init__(self, facts: Iterable[Fact], style: Style, source: str = "", lemmas: Iterable[Step] = ()) -> None:
        self._prover = Prover(facts, style.decimals, lemmas)

    def check(self) -> None:
        """Consistency is not yet tested."""

    def answer(self, question: Question) -> Answer:
        steps = self._prover.prove(question.term) if isinstance(question, Find) else None
        return Answer.of(question, steps) if steps else Answer(question, "unsolved")
