"""Marks one script: goes through its chains, numbers and sentences in order."""

from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.mark.aliases import aliases, quotes_a_law
from symbayes.mark.catalogue import Catalogue
from symbayes.mark.densities import Densities
from symbayes.mark.feedback import say
from symbayes.mark.letters import Letters
from symbayes.mark.links import LinkJudge, Trail
from symbayes.mark.loose import LooseValues, is_count
from symbayes.mark.margin import Margin
from symbayes.mark.memory import Memory
from symbayes.mark.progress import Progress
from symbayes.mark.running import Step, is_arithmetic, stretches
from symbayes.mark.suppositions import Suppositions
from symbayes.mark.verbal import Verbal
from symbayes.model.report import Phrase
from symbayes.model.spelling import spell
from symbayes.model.terms import Sym
from symbayes.model.work import Assertion, Chain, Item, Link, Mention, Sentence, Side, Work
from symbayes.read.work import labels
from symbayes.read.work.words import label_key

_NAMES_THAT_FIT_MISREADINGS = (None, "algebra", "miscopied-given")


class Script:
    def __init__(self, work: Work, catalogue: Catalogue, allow_truncation: bool) -> None:
        self._work, self._key, self._memory = work, catalogue.key, Memory(catalogue)
        self.margin = Margin(work.lines)
        self.progress = Progress(self._memory, allow_truncation)
        self.aliases = aliases(work, catalogue)
        self._letters = Letters(work, self._memory, self.aliases.meanings)
        self._judge = LinkJudge(self._memory, self.margin, allow_truncation)
        self._loose = LooseValues(work, self._memory, self.margin, self.progress)
        self._verbal = Verbal(self._key, self.margin, self.progress)
        self._densities = Densities(self._key, self._letters, self.margin, self.progress)
        self._suppositions = Suppositions(self._memory, self._letters)
        self._doubts: list[tuple[int, Phrase]] = []
        """What passes in work that reaches the right answer, but may be where other work went wrong."""

    def mark(self) -> None:
        for item in self._work.items:
            try:
                self._item(item)
            except ArithmeticError:
                self._no_value(item)
            except (SymbayesError, RecursionError, ValueError):
                self.margin.mark(_line_of(item), "unread", say("unread", "too-large"))
        self._verbal.finish()
        self._densities.finish()
        if self.margin.has_error:
            self._reconsider()
        if not (self.progress.all_right or self.margin.has_error):
            for line, doubt in self._doubts:
                self.margin.mark(line, "unread", doubt)
            for line in [one.number for one in self.margin.lines if one.text.strip()][-1:]:
                for answer in self.progress.perhaps_reached:
                    self.margin.mark(line, "unread", say("unread", "answer", wanted=answer.question.subject))
            for letter, line in self._letters.implied.items():
                self.margin.mark(line, "unread", say("unread", "letter", written=letter))

    def _reconsider(self) -> None:
        """Work that may end rightly is called false only where it was surely read as it was meant."""
        if not (self.progress.all_right or self.progress.perhaps_reached or self._loose.ends_with_an_answer):
            return
        # Such answers are argued by examples and tables, which are not claims about the problem.
        by_examples = bool(self.progress.perhaps_reached) or any(a.status != "solved" for a in self._key.answers)
        for line in list(self.margin.lines):
            may_be_misread = by_examples or line.number in self._work.guessed
            if line.status == "false" and may_be_misread and line.mistake in _NAMES_THAT_FIT_MISREADINGS:
                self.margin.reconsider(line.number, say("unread", "guessed") + line.feedback)

    def _item(self, item: Item) -> None:
        match item:
            case Chain() if quotes_a_law(item, self._memory.catalogue):
                for side in item.sides:
                    self._mark_if_unread(side)
                    self.margin.mark(side.line, "true" if side.readings else "prose")
            case Chain() if self._densities.takes(item):
                self._densities.chain(item)
            case Chain() if self._suppositions.cover(item):
                self._doubts.append((item.head.line, say("unread", "supposed")))
            case Chain():
                self._chain(item)
            case Mention() if not self._suppositions.in_example:
                self._mention(item)
            case Assertion():
                self._verbal.assertion(item)
            case Sentence():
                self._verbal.sentence(item)
                self._densities.sentence(item)

    def _no_value(self, item: Item) -> None:
        for side in item.sides if isinstance(item, Chain) else ():
            try:
                if len(side.readings) == 1 and side.readings[0].is_closed:
                    side.readings[0].value()
            except ArithmeticError:
                return self.margin.mark(side.line, "false", say("false", "undefined", written=side.readings[0]))
        line = _line_of(item)
        return self.margin.mark(line, "unread", say("unread", "formula", text=self._work.lines[line - 1].strip()))

    def _chain(self, chain: Chain) -> None:
        if chain.links and chain.links[0].sign == "∝":
            # Any constant would do, so what follows the sign is judged by itself.
            self.margin.mark(chain.links[0].side.line, "true")
            chain = Chain(chain.links[0].side, chain.links[1:], lead=chain.head.text.partition("(")[2])
        self._letters.define_by(chain, again=chain.defines)
        label = self._letters.label_of(chain)
        head = Link("=", chain.head, self._letters.may_be_reused(chain.head))
        steps = self._steps([head, *chain.links] if label is None else chain.links)
        if not steps:
            return
        words, first = chain.lead if label is None else label, steps[0]
        if first.term.is_closed and (meaning := self._loose.meaning(chain, words, first.term)):
            steps.insert(0, Step(head, [meaning]))
        trail = self._judged(steps)
        if trail.sound:
            self._suppositions.note_equation(trail.head, trail.last)
        if label is not None:
            strangers = (
                event for term in self._letters.terms(chain.head) for event in self._key.vocabulary.strangers(term)
            )
            self._doubts += [(chain.head.line, say("unread", "event", written=event)) for event in strangers]
            self._letters.define(label_key(label), spell(trail.truths[0], True) if trail.truths else trail.head)
        if trail.head.is_closed and trail.sound:
            self._loose.calculation(chain, words, trail.head, trail.last, first.link.side.line)
        elif trail.sound and trail.last.is_closed and not self.progress.all_right:
            self.progress.note_formula(trail.head, trail.last)

    def _steps(self, links: list[Link]) -> list[Step]:
        """The sides that can be judged. The others are marked, unless they are only words."""
        steps: list[Step] = []
        carried = skipped = None
        for link in links:
            terms = self._letters.terms(link.side)
            if strangers := [event for term in terms for event in self._key.vocabulary.strangers(term)]:
                self.margin.mark(link.side.line, "unread", say("unread", "event", written=strangers[0]))
            if strangers or not terms:
                self._mark_if_unread(link.side)
                skipped = None if link.side.in_words or terms else link.side
                carried = carried or (None if link.sign in "=≈" else link.sign)
                continue
            guessed = not self.aliases.sure and terms != list(link.side.readings)
            if skipped and link.side.line != skipped.line:
                guessed = True  # a new statement may have begun inside the side that was not understood
            skipped = None
            inherited = any(step.link.unsure for step in steps) and not any(is_arithmetic(s.term) for s in steps[1:])
            unsure = link.unsure or guessed or inherited
            steps.append(Step(replace(link, sign=carried or link.sign, unsure=unsure), terms))
            carried = None
        return self._with_letters_defined(steps)

    def _with_letters_defined(self, steps: list[Step]) -> list[Step]:
        if len(steps) > 1 and steps[1].link.sign in "=≈":
            self._letters.solve(steps[0].term, steps[1].term, steps[0].link.side.line)
        steps = [step._replace(readings=list(map(self._letters.expanded, step.readings))) for step in steps]
        for step in steps:
            if letters := self._letters.undefined(step.term):
                self.margin.mark(step.link.side.line, "unread", say("unread", "letter", written=letters[0]))
        return [step for step in steps if not self._letters.undefined(step.term)]

    def _mark_if_unread(self, side: Side) -> None:
        if not side.readings and not side.in_words:
            self.margin.mark(side.line, "unread", say("unread", "formula", text=side.text))

    def _judged(self, steps: list[Step]) -> Trail:
        """Marks each link, and gives the last run of equal sides."""
        parts = stretches(steps, self._memory, any(self.progress.question_of(step.term) for step in steps))
        for part in parts:
            trail = self._judge.start(part[0].readings)
            for step in part[1:]:
                if step.link.sign in "=≈":
                    self._judge.equality(trail, step.link, step.readings)
                    self.progress.note(trail.terms, trail.sound)
                else:
                    self._judge.comparison(trail, step.link, step.readings)
                    if not self.margin.has_error:
                        self.progress.note_bound(trail.terms, step.readings[:1])
                    self._judge.finish(trail)
                    trail = self._judge.start(step.readings)
            self._judge.finish(trail)
        for earlier in parts[:-1]:
            self.margin.remark(steps[steps.index(earlier[-1]) + 1].link.side.line, say("remarks", "running"))
        return trail

    def _mention(self, mention: Mention) -> None:
        terms = self._letters.terms(mention.side)
        if not terms:
            return self._mark_if_unread(mention.side)
        term = terms[0]
        names_something = not term.is_closed or self._letters.undefined(term) or isinstance(term, Sym)
        if names_something or is_count(mention) or labels.is_compared(mention.lead, mention.after):
            return None
        if meaning := self._loose.meaning(mention, mention.lead, term):
            link = Link("≈" if labels.is_hedged(mention.lead) else "=", mention.side)
            self._judged([Step(link, [meaning]), Step(link, terms)])
            return None
        return self._loose.mention(mention, term)


def _line_of(item: Item) -> int:
    return item.head.line if isinstance(item, Chain) else item.side.line if isinstance(item, Mention) else item.line
