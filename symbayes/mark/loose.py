"""Values that are set equal to no quantity: numbers in sentences and tables, and calculations under a label."""

import itertools
import re
from collections import Counter
from contextlib import suppress

from sympy import Rational

from symbayes.errors import SymbayesError
from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.feedback import explain, say
from symbayes.mark.margin import Margin
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import is_whole, leaves, numeral, sample
from symbayes.mark.progress import Progress
from symbayes.mark.running import is_arithmetic
from symbayes.model.events import negate
from symbayes.model.facts import Relation
from symbayes.model.spelling import spell
from symbayes.model.steps import Score
from symbayes.model.terms import ONE, Div, Num, Prob, Term
from symbayes.model.work import Chain, Mention, Work
from symbayes.read.work import labels

_ROUND_PERCENTAGE = re.compile(r"[0-9]?[05]%")


class LooseValues:
    def __init__(self, work: Work, memory: Memory, margin: Margin, progress: Progress) -> None:
        self._memory, self._key, self._catalogue = memory, memory.key, memory.catalogue
        self._margin, self._progress, self._lines = margin, progress, work.lines
        valued = [item for item in work.items if isinstance(item, Chain | Mention) and _has_value(item)]
        self._last = valued[-1] if valued else None
        self._scores = [score for answer in self._key.answers for score in getattr(answer.claim, "scores", ())]
        self._cell: tuple[int, Term] | None = None
        """The last formula that stood alone, with its line."""

    @property
    def ends_with_an_answer(self) -> bool:
        """Whether the last value in the script is right for some question, whatever it is said to be."""
        if self._last is None:
            return False
        side = self._last.sides[-1] if isinstance(self._last, Chain) else self._last.side
        with suppress(ArithmeticError, SymbayesError):
            return any(is_plain(term) and self._progress.right_ones(term) for term in side.readings)
        return False

    def meaning(self, item: Chain | Mention, words: str, term: Term) -> Term | None:
        """The quantity that the words before a value, or its place at the very end, say that it is."""
        asked, right = list(self._progress.asked), self._progress.right_ones(term)
        if ratios := self._ratios(words, asked[-1]) if asked else []:
            return next((one for one in ratios if self._is_among(list(self._memory.values(one)), term)), ratios[0])
        if self._progress.all_right and self._is_rough_answer(term):
            return None
        if estimates := [one for one in asked if labels.names_estimate(words, one) and is_arithmetic(term)]:
            return estimates[0]
        bare = isinstance(item, Mention) or (len(item.links) == 1 and item.head.in_words)
        named = labels.may_name_answer(words) if item is self._last else labels.names_answer(words) and bare
        if not (named or (isinstance(item, Mention) and self._is_bare_ending(item, term))):
            return None
        return right[0] if right else asked[0] if asked and len(self._key.answers) == 1 else None

    def calculation(self, item: Chain | Mention, words: str, first: Term, last: Term, line: int) -> None:
        """A true calculation, from its first side to its last, that has no `meaning`."""
        self._progress.note([last], sound=True)
        if item is self._last or len(self._key.answers) > 1:
            for asked in self._progress.right_ones(last):
                answer = self._progress.asked[asked]
                if answer not in self._progress.reached and self._progress.is_answer(first, answer):
                    self._progress.reached[answer] = True
                    self._margin.mark(line, "true")
                    return self._margin.remark(line, say("remarks", "unlabelled", wanted=asked))
        value = self._key.value(first)
        if value is None or value.free_symbols or self._margin.has_error or self._is_in_problem(first):
            return None
        if self._is_altered_score(words, first, line):
            return None
        unfinished = item is self._last and not self._progress.reached and 0 < sample(value) < 1 and not self._scores
        is_probability = labels.names_probability(words) or (item is self._last and self._ends_probability(words, line))
        if is_probability and self._catalogue.every_probability and (item is self._last or not is_plain(first)):
            self._margin.mark(line, "false", say("false", "no-such-probability", written=first))
        elif is_probability or unfinished:
            self._margin.mark(line, "unread", say("unread", "number", written=first))
        return None

    def mention(self, mention: Mention, term: Term) -> None:
        """A value outside any equation has to be one that the problem or the work has had."""
        line, (cell, self._cell) = mention.side.line, (self._cell, (mention.side.line, term))
        number, value = numeral(term), self._key.value(term)
        counts = number is not None and value is not None and "%" not in number.text and abs(value) >= 1
        if (self._progress.all_right and self._is_rough_answer(term)) or self._is_known_ratio(mention, term):
            return
        if not counts or not self._progress.asked or self._progress.right_ones(term):
            self.calculation(mention, mention.lead, term, term, line)
        worked = cell[1] if cell and cell[0] == line and mention.alone and not is_plain(cell[1]) else None
        if is_plain(term) and not self._is_familiar(term):
            if worked is not None and self._scores and self._is_in_problem(worked):
                truth = (Relation(worked, spell(self._key.value(worked), decimals=True)),)
                self._margin.mark(
                    line, "false", explain("arithmetic", wanted=worked, written=term), truth, "arithmetic"
                )
            elif not counts:
                self._margin.mark(line, "unread", say("unread", "number", written=term))
        self._memory.note(term)

    def _ratios(self, words: str, asked: Term) -> list[Term]:
        """What "prior odds" and its like may be for the question P(H | E), the usual meaning first."""
        ratio, partitions = labels.ratio_named(words), self._catalogue.partitions
        if not (ratio and isinstance(asked, Prob) and asked.given and len(partitions) == 2):
            return []
        cases, opposite = next((cases for cases in partitions if asked.event in cases), ()), negate(asked.event)
        pairs = [(asked.event, opposite), (opposite, asked.event), *itertools.permutations(cases, 2)]
        if ratio == "likelihood":
            evidence = (asked.given, negate(asked.given))
            return [Div(Prob(seen, first), Prob(seen, second)) for seen in evidence for first, second in pairs]
        given = None if ratio == "prior" else asked.given
        return [Div(Prob(first, given), Prob(second, given)) for first, second in pairs]

    def _is_among(self, values: list[Rational], term: Term) -> bool:
        return agreement(values, term, Manner(), self._memory) is not None

    def _is_in_problem(self, term: Term) -> bool:
        return self._is_among(self._catalogue.every_probability or self._catalogue.numbers, term)

    def _is_familiar(self, term: Term) -> bool:
        return self._key.value(term) in (0, 1) or self._memory.is_familiar(term) or self._is_in_problem(term)

    def _is_rough_answer(self, term: Term) -> bool:
        """ "About 30%" or "1 in 4", in a remark on an answer of 0.284."""
        values = [value for value in map(self._key.value, self._progress.asked) if value is not None]
        if isinstance(term, Div) and is_plain(term) and term.top == ONE:
            return agreement(values, term, Manner(approximate=True), self._memory) is not None
        if not (isinstance(term, Num) and _ROUND_PERCENTAGE.fullmatch(term.text)):
            return False
        return any(v.is_number and abs(v - term.value()) <= min(v / 4, Rational(1, 20)) for v in values)

    def _is_known_ratio(self, mention: Mention, term: Term) -> bool:
        """Whether it is offered as odds, and two numbers of the problem stand in that ratio."""
        if not (isinstance(term, Div) and (":" in mention.side.text or "odds" in mention.lead.lower())):
            return False
        ratio, numbers = self._key.value(term), set(self._catalogue.numbers)
        return any(ratio * number in numbers for number in numbers if number)

    def _is_bare_ending(self, mention: Mention, term: Term) -> bool:
        """Whether the script ends in a value on a line of its own, which is not just the result of the line before."""
        alone = self._lines[mention.side.line - 1].count(" ") <= mention.side.text.count(" ") + 1
        if mention is not self._last or not alone or self._progress.reached or len(self._key.answers) > 1:
            return False
        repeats = is_plain(term) and self._is_among(list(self._memory.seen), term)
        return bool(self._progress.right_ones(term)) or not repeats

    def _ends_probability(self, words: str, line: int) -> bool:
        """ "The probability that ..., given that ..., is 0.3"."""
        sentence = " ".join(self._lines[max(line - 2, 0) : line]).rpartition(". ")[2]
        return words.split()[-1:] == ["is"] and "the probability" in sentence.lower()

    def _is_altered_score(self, words: str, term: Term, line: int) -> bool:
        """Judges an unknown value that stands beside a hypothesis's name."""
        names = re.findall(r"[\w']+", re.sub(r"[_{}]", "", words))
        named = [score for score in self._scores if score.name in names or (not names and score.name in "+-")]
        value = sample(self._key.value(term))
        alike = [s for s in named if (value < 1) == (sample(s.working[-1].value()) < 1) and value > 0]
        for score in alike:
            if _differs_in_one_number(term, score) or (is_plain(term) and names == [score.name]):
                truth = (score.working[-1],)
                self._margin.mark(line, "false", say("false", "score", written=term, wanted=score.name), truth)
                return True
        unknown = bool(names and (alike or (named and not value.is_Integer and not self._memory.is_familiar(term))))
        if unknown:
            self._margin.mark(line, "unread", say("unread", "number", written=term))
        return unknown


def _differs_in_one_number(term: Term, score: Score) -> bool:
    for model in score.working:
        if model.is_closed and type(model) is type(term) and len(leaves(model)) == len(leaves(term)) > 1:
            written, right = (Counter(leaf.value() for leaf in leaves(one)) for one in (term, model))
            if (written - right).total() == 1:
                return True
    return False


def is_count(mention: Mention) -> bool:
    """Whether it is a whole number in a sentence, such as the 1000 of "imagine 1000 people"."""
    number = numeral(mention.side.readings[0])
    return number is not None and is_whole(number) and not (mention.alone or labels.may_name_answer(mention.lead))


def _has_value(item: Chain | Mention) -> bool:
    if isinstance(item, Chain):
        return not item.supposed and any(side.readings for side in item.sides)
    return bool(item.side.readings) and item.side.readings[0].is_closed and not is_count(item)
