"""Marks one script: goes through its chains, numbers and sentences in order."""

import re
from dataclasses import replace

from sympy import Dummy

from symbayes.errors import SymbayesError
from symbayes.mark import labels
from symbayes.mark.agreement import Manner, agreement
from symbayes.mark.aliases import aliases, quotes_a_law, renamed
from symbayes.mark.catalogue import Catalogue
from symbayes.mark.choices import choices
from symbayes.mark.feedback import explain, say
from symbayes.mark.links import LinkJudge, Trail
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.numbers import NoValueError, evaluate, is_whole, numeral, root, significant_digits
from symbayes.mark.running import Step, stretches
from symbayes.mark.sheet import Sheet
from symbayes.model.facts import Independent
from symbayes.model.questions import AreIndependent, Find
from symbayes.model.report import Phrase
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Choice
from symbayes.model.terms import Num, Prob, Quantity, Sym, Term
from symbayes.model.work import Assertion, Chain, Item, Link, Mention, Sentence, Side, Work
from symbayes.read.work.words import label_key

_NO_ANSWER = re.compile(
    r"\b(?:can(?:not|'t| not)(?: be)? (?:\w+ly )?(?:determin|find|found|tell|say|comput|calculat|work)|(?:not enough|insufficient) "
    r"(?:info|data|fact)|un(?:der)?determined|indeterminate|not (?:determined|fixed|defined)|undefined|do(?:es)? not (?:fix|determine))",
    re.IGNORECASE,
)


class Script:
    def __init__(self, work: Work, catalogue: Catalogue, in_english: bool, allow_truncation: bool) -> None:
        self.work, self.catalogue, self.key = work, catalogue, catalogue.key
        self.memory, self.sheet = Memory(catalogue), Sheet(work.lines)
        self.judge = LinkJudge(self.memory, self.sheet, allow_truncation)
        self.aliases = aliases(work, catalogue, in_english)
        self.asked = {answer.question.term: answer for answer in self.key.answers if isinstance(answer.question, Find)}
        self.reached: dict[Answer, bool] = {}
        """Each question that has been given an answer, with whether the last such answer was right."""
        self.remarks: list[Phrase] = []
        self._allow_truncation = allow_truncation
        self._suppositions: list[Chain] = []
        self._solved_for: list[tuple[int, Sym]] = []
        self._said: list[tuple[int, Assertion]] = []
        valued = [item for item in work.items if _has_value(item)]
        self._last = valued[-1] if valued else None

    def mark(self) -> None:
        self._define_letters()
        for item in self.work.items:
            try:
                self._item(item)
            except ArithmeticError:
                self._undefined(item)
            except (SymbayesError, RecursionError):
                self.sheet.mark(_line_of(item), "unread", say("unread", "too-large"))
        if not all(self.reached.get(answer) for answer in self.key.answers) and not self.sheet.has_error:
            # With no right answer in sight, these may be where the student went wrong.
            for chain in self._suppositions:
                self.sheet.mark(chain.head.line, "unread", say("unread", "supposed"))
            for line, letter in self._solved_for:
                self.sheet.mark(line, "unread", say("unread", "letter", written=letter))
        for line, assertion in self._said if not self.sheet.has_error else ():
            self._reject_assertion(line, assertion)
        self.remarks += [
            say("remarks", "alias", written=n, wanted=e) for n, e in self.aliases.meanings.items() if n != e
        ]

    def _item(self, item: Item) -> None:
        match item:
            case Chain():
                self._chain(item)
            case Mention():
                self._mention(item)
            case Assertion():
                self._assertion(item)
            case Sentence():
                self._sentence(item)

    def _terms(self, side: Side) -> list[Term]:
        return [self.memory.expanded(renamed(term, self.aliases.meanings)) for term in side.readings]

    def _undefined(self, item: Item) -> None:
        for side in item.sides if isinstance(item, Chain) else ():
            try:
                for term in self._terms(side):
                    self.key.value(term)
            except ArithmeticError:
                if len(side.readings) == 1 and side.readings[0].is_closed:
                    return self.sheet.mark(side.line, "false", say("false", "undefined", written=side.readings[0]))
        return self.sheet.mark(
            _line_of(item), "unread", say("unread", "formula", text=self.work.lines[_line_of(item) - 1])
        )

    # The student's letters

    def _define_letters(self) -> None:
        """A letter for a quantity may be used before the line that defines it: "..., where x = P(B)"."""
        for chain in (item for item in self.work.items if isinstance(item, Chain) and item.links):
            first, second = (next(iter(self._terms(side)), None) for side in chain.sides[:2])
            for letter, meaning in ((first, second), (second, first)):
                fresh = isinstance(letter, Sym) and self.memory.undefined(letter)
                if fresh and isinstance(meaning, Quantity) and not self.key.vocabulary.strangers(meaning):
                    self.memory.letters[letter.name] = meaning  # type: ignore[union-attr]

    def _solve_for_letter(self, steps: list[Step]) -> list[Step]:
        """The first equation that a new letter is in defines it."""
        letters = list(dict.fromkeys(letter for step in steps[:2] for letter in self.memory.undefined(step.term)))
        if len(letters) != 1 or len(steps) < 2 or steps[1].link.sign not in "=≈":
            return steps
        if not any(letters[0] in item.head.readings for item in self.work.items if isinstance(item, Chain)):
            return steps
        unknown = Dummy()
        try:
            left, right = (
                evaluate(step.term, lambda part: unknown if part == letters[0] else self.key.lookup(part))
                for step in steps[:2]
            )
        except NoValueError:
            return steps
        if (value := root(left - right, unknown)) is None:
            return steps
        self.memory.letters[letters[0].name] = spell(value, decimals=True)
        self._solved_for.append((steps[0].link.side.line, letters[0]))
        return [step._replace(readings=[self.memory.expanded(term) for term in step.readings]) for step in steps]

    # Chains

    def _chain(self, chain: Chain) -> None:
        if quotes_a_law(chain, self.catalogue):
            for side in chain.sides:
                self._mark_if_unread(side)
                self.sheet.mark(side.line, "true" if side.readings else "prose")
            return None
        if chain.supposed and not self._holds(chain):
            return self._suppositions.append(chain)
        head, links = chain.head, chain.links
        if links and links[0].sign == "∝":
            return self._proportion(chain)
        label = self._label(chain)
        if label is not None and links:
            head, links = links[0].side, links[1:]
        steps = self._steps([Link("=", head), *links])
        if not steps:
            return None
        words = chain.lead if label is None else label
        unsure = any(link.unsure for link in chain.links[:1])
        if steps[0].term.is_closed and (meanings := self._meanings(words, chain, steps[0].term)):
            steps = [
                Step(Link("=", head), meanings),
                steps[0]._replace(link=Link("=", steps[0].link.side, unsure)),
                *steps[1:],
            ]
        trail = self._judge(steps)
        if label is not None and trail.terms:
            exact = spell(trail.truths[0], decimals=True) if trail.truths else trail.head
            self.memory.letters[label_key(label)] = exact
        if trail.head.is_closed and len(steps) > (label is None):
            self._unnamed_result(chain, words, trail, steps[0].link.side.line)
        return None

    def _holds(self, chain: Chain) -> bool:
        first, *others = (self._terms(side) for side in chain.sides)
        if not first or self.key.vocabulary.strangers(first[0]) or self.memory.undefined(first[0]):
            return True  # it only names something
        values = list(self.memory.values(first[0]))
        return all(any(agreement(values, term, Manner(), self.memory) for term in terms) for terms in others)

    def _label(self, chain: Chain) -> str | None:
        """The head, if it only names the value: words, a new letter, or a probability that the problem has no event for."""
        head = chain.head
        if not chain.links or chain.links[0].sign not in "=≈":
            return None
        if head.in_words:
            return head.text
        terms = self._terms(head)
        if len(terms) == 1 and isinstance(terms[0], Sym) and self.memory.undefined(terms[0]):
            return (
                None if any(terms[0] in term.find(Sym) for term in self._terms(chain.links[0].side)) else terms[0].name
            )
        own = head.readings[0] if head.readings else None
        if isinstance(own, Sym) and own.name in self.memory.letters and chain.defines and terms[0].is_closed:
            return own.name
        if len(terms) == 1 and isinstance(terms[0], Prob) and self.key.vocabulary.strangers(terms[0]):
            return head.text
        return None

    def _steps(self, links: list[Link]) -> list[Step]:
        """The sides that can be judged. The others are marked, unless they are only words."""
        steps: list[Step] = []
        sign = None
        for link in links:
            terms = self._terms(link.side)
            strangers = [event for term in terms for event in self.key.vocabulary.strangers(term)]
            if terms and not strangers:
                aliased = not self.aliases.sure and terms != list(link.side.readings)
                unsure = link.unsure or aliased or any(step.link.unsure for step in steps[:1])
                steps.append(Step(replace(link, sign=sign or link.sign, unsure=unsure), terms))
                sign = None
            elif strangers:
                self.sheet.mark(link.side.line, "unread", say("unread", "event", written=strangers[0]))
            else:
                self._mark_if_unread(link.side)
                sign = sign or (None if link.sign in "=≈" else link.sign)
        steps = self._solve_for_letter(steps)
        for step in steps:
            if letters := self.memory.undefined(step.term):
                self.sheet.mark(step.link.side.line, "unread", say("unread", "letter", written=letters[0]))
        return [step for step in steps if not self.memory.undefined(step.term)]

    def _mark_if_unread(self, side: Side) -> None:
        if not side.readings and not side.in_words:
            self.sheet.mark(side.line, "unread", say("unread", "formula", text=side.text))

    def _judge(self, steps: list[Step]) -> Trail:
        parts = stretches(steps, self.memory, any(self._question_of(step.term) for step in steps))
        for part in parts:
            trail = self.judge.start(part[0].readings)
            for step in part[1:]:
                if step.link.sign in "=≈":
                    self.judge.equality(trail, step.link, step.readings)
                    self._note_answer(trail)
                    continue
                if step.link.sign != "∝":
                    self.judge.inequality(trail, step.link, step.readings)
                self.judge.finish(trail)
                trail = self.judge.start(step.readings)
            self.judge.finish(trail)
            self.memory.note(trail.head)
        for earlier in parts[:-1]:
            self.sheet.remark(steps[steps.index(earlier[-1]) + 1].link.side.line, say("remarks", "running"))
        return trail

    def _proportion(self, chain: Chain) -> None:
        """P(h | D) ∝ P(D | h) P(h) = 0.18. Any constant would do, so what follows the sign is judged by itself."""
        self._chain(Chain(chain.links[0].side, chain.links[1:], lead=f"score {chain.head.text}"))
        self.sheet.mark(chain.links[0].side.line, "true")

    # Answers

    def _question_of(self, term: Term) -> Answer | None:
        return next((answer for asked, answer in self.asked.items() if self.catalogue.same(asked, term)), None)

    def _note_answer(self, trail: Trail) -> None:
        values = [term for term in trail.terms if term.is_closed and not self._question_of(term)]
        for answer in filter(None, map(self._question_of, trail.terms if values else ())):
            right = self._is_answer(values[-1], answer)
            if right or not trail.sound:
                self.reached[answer] = right

    def _is_answer(self, term: Term, answer: Answer) -> bool:
        """A formula in rounded numbers is an answer only if they are precise enough to give one."""
        exact = answer.claim.exact if answer.claim else None
        if exact is None or not agreement([exact], term, Manner(True, self._allow_truncation), self.memory):
            return answer.status == "solved" and exact is None
        rough = [n for n in term.find(Num) if n.value() in self.memory.rounded and significant_digits(n) < 2]
        return is_plain(term) or not rough or self.key.value(term) == exact

    def _meanings(self, words: str, item: Item, term: Term) -> list[Term]:
        """The quantities that words before a value say it is."""
        if not self.asked:
            return []
        if ratios := labels.ratios(words, list(self.asked)[-1], self.catalogue):
            right = [one for one in ratios if agreement(list(self.memory.values(one)), term, Manner(), self.memory)]
            return right[:1] or ratios[:1]
        bare = isinstance(item, Mention) or (isinstance(item, Chain) and len(item.links) == 1 and item.head.in_words)
        if not ((labels.names_answer(words) and bare) or (labels.may_name_answer(words) and item is self._last)):
            return []
        right = [asked for asked, answer in self.asked.items() if self._is_answer(term, answer)]
        return right[:1] or (list(self.asked) if len(self.key.answers) == 1 else [])

    def _unnamed_result(self, item: Item, words: str, trail: Trail, line: int) -> None:
        """A calculation that is not set equal to any quantity."""
        if trail.slipped or not trail.sound:
            return
        if item is self._last or len(self.key.answers) > 1:
            for asked, answer in self.asked.items():
                if (
                    answer not in self.reached
                    and self._is_answer(trail.head, answer)
                    and self._is_answer(trail.last, answer)
                ):
                    self.reached[answer] = True
                    self.sheet.mark(line, "true")
                    self.sheet.remark(line, say("remarks", "unlabelled", wanted=asked))
                    return
        self._check_claimed_kind(words, trail.head, line)

    def _check_claimed_kind(self, words: str, term: Term, line: int) -> None:
        """A value that is called a probability, or a hypothesis's score, has to be one."""
        value = self.key.value(term)
        if value is None or value.free_symbols or self.sheet.has_error:
            return
        if labels.names_probability(words):
            possible = self.catalogue.every_probability
            if not agreement(possible or self.catalogue.numbers, term, Manner(True), self.memory):
                sure = possible is not None and not is_plain(term)
                feedback = (
                    say("false", "no-such-probability", written=term) if sure else say("unread", "number", written=term)
                )
                self.sheet.mark(line, "false" if sure else "unread", feedback)
            return
        for answer in self.key.answers:
            scores = answer.claim.scores if isinstance(answer.claim, Choice) else ()
            named = [
                s for s in scores if re.search(rf"(?<![\w']){re.escape(s.name)}(?![\w'])", re.sub(r"[_{}]", "", words))
            ]
            if len(named) == 1 and value > 0 and (value < 1) == (named[0].working[-1].value() < 1):
                if not agreement(self.catalogue.numbers, term, Manner(True), self.memory):
                    self.sheet.mark(line, "unread", say("unread", "number", written=term))

    def _mention(self, mention: Mention) -> None:
        side, terms = mention.side, self._terms(mention.side)
        if not terms:
            return self._mark_if_unread(side)
        term = terms[0]
        if not term.is_closed or self.memory.undefined(term) or isinstance(side.readings[0], Sym):
            return None
        number = numeral(term)
        counts = (
            number is not None and is_whole(number) and not labels.may_name_answer(mention.lead) and not mention.alone
        )
        if counts or (labels.is_comparison(mention.lead) and not labels.names_probability(mention.lead[:20])):
            return None
        meanings = self._meanings(mention.lead, mention, term)
        only = mention is self._last and self.work.lines[side.line - 1].count(" ") <= side.text.count(" ") + 1
        if not meanings and only and not self.reached and len(self.key.answers) == 1 and not self._repeats(term):
            meanings = list(self.asked)
        if meanings:
            unsure = labels.is_comparison(" ".join(mention.after.split()[:1]))
            self._judge([Step(Link("=", side), meanings), Step(Link("≈", side, unsure), terms)])
            return None
        trail = self.judge.start(terms)
        self._unnamed_result(mention, "", trail, side.line)
        if is_plain(term) and not (number and is_whole(number)) and not self._is_familiar(term):
            self.sheet.mark(side.line, "unread", say("unread", "number", written=term))
        return self.memory.note(term)

    def _repeats(self, term: Term) -> bool:
        """Whether a last number is the result of the work before it, and not the answer."""
        is_answer = any(self._is_answer(term, answer) for answer in self.asked.values())
        return (
            not is_answer
            and agreement(list(self.memory.seen), term, Manner(), self.memory) is not None
            and is_plain(term)
        )

    def _is_familiar(self, term: Term) -> bool:
        possible = self.catalogue.every_probability or ()
        return (
            self.memory.is_familiar(term)
            or term.value() == 1
            or bool(agreement(possible, term, Manner(True), self.memory))
        )

    # Words

    def _sentence(self, sentence: Sentence) -> None:
        for chosen in choices(sentence.text, self.key):
            if chosen.is_right:
                self.sheet.mark(sentence.line, "true")
            elif chosen.firm:
                winners = " or ".join(chosen.answer.claim.winners) if isinstance(chosen.answer.claim, Choice) else ""
                status = "follows" if self.sheet.has_error else "false"
                self.sheet.mark(sentence.line, status, say("false", "choice", written=chosen.name), (winners,))
            else:
                self.sheet.mark(sentence.line, "unread", say("unread", "formula", text=sentence.text))
            self.reached[chosen.answer] = chosen.is_right
        if _NO_ANSWER.search(sentence.text):
            for answer in self.key.answers:
                if answer.status in ("undetermined", "undefined"):
                    self.reached[answer] = True
                    self.sheet.mark(sentence.line, "true")

    def _assertion(self, assertion: Assertion) -> None:
        if any(isinstance(answer.question, AreIndependent) for answer in self.key.answers):
            return
        decisions = {"follows" if fact in self.key.facts else self.key.decide(fact) for fact in assertion.facts}
        if decisions == {"follows"}:
            self.sheet.mark(assertion.line, "true")
        elif "cannot-decide" not in decisions and assertion.alone:
            self._reject_assertion(assertion.line, assertion)
        elif "cannot-decide" not in decisions:
            # In a sentence it announces a step, and the line that takes the step is the one to mark.
            self.sheet.remark(assertion.line, say("remarks", "words", claim=assertion.facts[0]))
            self._said.append((assertion.line, assertion))

    def _reject_assertion(self, line: int, assertion: Assertion) -> None:
        mistake = "assumed-independence" if isinstance(assertion.facts[0], Independent) else "assumed-disjoint"
        self.sheet.mark(line, "false", explain(mistake), mistake=mistake)


def _has_value(item: Item) -> bool:
    if isinstance(item, Chain):
        return any(side.readings for side in item.sides)
    if not isinstance(item, Mention) or not item.side.readings or not item.side.readings[0].is_closed:
        return False
    number = numeral(item.side.readings[0])
    return number is None or not is_whole(number) or item.alone or labels.may_name_answer(item.lead)


def _line_of(item: Item) -> int:
    return item.head.line if isinstance(item, Chain) else item.side.line if isinstance(item, Mention) else item.line
