"""Judges each link of one chain."""

import itertools
import operator
from dataclasses import dataclass, field
from typing import Literal

from sympy import Expr

from symbayes.mark.agreement import Agreement, Manner, agreement, as_percentage, is_truncation
from symbayes.mark.feedback import say
from symbayes.mark.margin import Margin
from symbayes.mark.memory import Memory, is_plain
from symbayes.mark.naming import diagnose
from symbayes.mark.naming.mending import FalseLink
from symbayes.mark.numbers import equal, leaves, numeral, parts, rounds_to, sample
from symbayes.model.facts import Relation
from symbayes.model.report import Phrase
from symbayes.model.spelling import spell, tidy
from symbayes.model.terms import Add, Div, Num, Prob, Quantity, Sym, Term, total
from symbayes.model.work import Link

Outcome = Literal["true", "false", "open", "unknown"]
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}


@dataclass
class Trail:
    """A run of sides that are all said to be equal."""

    heads: list[Term]
    """The readings of its first side."""
    terms: list[Term] = field(default_factory=list)
    truths: list[Expr] = field(default_factory=list)
    """The exact values that its last side may stand for."""
    right: Expr | None = None
    """Its true value."""
    slipped: bool = False
    """Whether it has left its true value."""
    sound: bool = True

    @property
    def head(self) -> Term:
        return self.heads[0]

    @property
    def last(self) -> Term:
        return self.terms[-1]


class LinkJudge:
    def __init__(self, memory: Memory, margin: Margin, allow_truncation: bool) -> None:
        self.memory, self.key, self.margin = memory, memory.key, margin
        self._allow_truncation = allow_truncation
        self.earlier: tuple[Term, Term] | None = None
        """The two ends of the last statement, if it was true."""

    def start(self, readings: list[Term]) -> Trail:
        truths = [value for term in readings for value in self._values_of_head(term)]
        return Trail(readings, readings[:1], list(dict.fromkeys(truths)), truths[0] if truths else None)

    def finish(self, trail: Trail) -> None:
        """Remember what the chain has established, rightly or not."""
        memory, shown = self.memory, self.key.value(trail.last)
        memory.note(trail.head)
        if len(trail.terms) < 2:
            return
        lone = [term for term in trail.terms if isinstance(term, Quantity | Sym)]
        if trail.last.is_closed and shown is not None:
            memory.worked_out.update(dict.fromkeys(lone, shown))
        if trail.slipped and trail.truths:
            memory.beliefs.update(dict.fromkeys(lone[:1], trail.truths[0]))
            memory.slip(trail.truths[0], trail.right)
            memory.slip(shown, trail.right)
        self.earlier = (trail.head, trail.last) if trail.sound else None

    def equality(self, trail: Trail, link: Link, readings: list[Term]) -> None:
        line = link.side.line
        outcomes = []
        for term in readings:
            outcome, found = self._test(trail, link, term)
            if found:
                return self._accept(trail, link, term, found)
            outcomes.append(outcome)
        if self.margin.has_error and any(self._follows(trail, link, one) for one in readings):
            self.margin.mark(line, "follows")
        elif doubt := self._doubt(trail, link, readings, outcomes):
            # Whatever was meant, the rest of the chain may go on from it or from the truth.
            self.margin.mark(line, "unread", doubt)
            trail.truths += [value for one in readings for value in self.memory.values(one)]
            trail.sound = False
            return None
        else:
            self._reject(trail, line, readings[0], outcomes[0])
        return self._go_on_from(trail, readings[0])

    def _doubt(self, trail: Trail, link: Link, readings: list[Term], outcomes: list[Outcome]) -> Phrase:
        """Why a link that is not true may still not be called false."""
        claim = Relation(trail.last, readings[0])
        if "unknown" in outcomes:
            return say("unread", "undecided", claim=claim)
        if len(readings) > 1:
            return say("unread", "readings", text=link.side.text)
        if link.unsure:
            return say("unread", "unsure", claim=claim)
        mended = _rebracketed(readings[0], link.side.text)
        return (
            say("unread", "brackets")
            if any(agreement(trail.truths, one, Manner(), self.memory) for one in mended)
            else ()
        )

    def comparison(self, trail: Trail, link: Link, readings: list[Term]) -> None:
        if link.sign not in _ORDERS:
            return  # ∝ holds for some constant
        claims = [Relation(trail.last, term, link.sign) for term in readings]  # type: ignore[arg-type]
        outcomes = [self._compare(trail, claim) for claim in claims]
        line, claim = link.side.line, claims[0]
        if "true" in outcomes:
            self.margin.mark(line, "follows" if trail.slipped else "true")
        elif self.margin.has_error and self._holds(self.memory.as_believed(claim.left), claim):
            self.margin.mark(line, "follows")
        elif any(claim.find(Sym)) and (is_plain(claim.left) or is_plain(claim.right)) and outcomes[0] != "false":
            return  # a condition on the symbols, such as p > 0
        elif outcomes[0] == "unknown" or link.unsure or len(claims) > 1 or any(claim.find(Sym)):
            self.margin.mark(line, "unread", say("unread", "undecided", claim=claim))
        else:
            self.margin.mark(
                line, "false", say("false", "untrue" if outcomes[0] == "false" else "unsupported", claim=claim)
            )

    def _compare(self, trail: Trail, claim: Relation) -> Outcome:
        if any(claim in answer.conditions for answer in self.key.answers):
            return "true"
        values = [*trail.truths, self.key.value(claim.left)]
        results = [self._holds(value, claim) for value in values]
        return "true" if any(results) else "false" if False in results else self._decided(claim)

    def _holds(self, left: Expr | None, claim: Relation) -> bool | None:
        right = self.memory.as_believed(claim.right)
        if left is None or right is None or (left - right).free_symbols:
            return None
        return bool(_ORDERS[claim.comparison](0 if equal(left, right) else sample(left - right), 0))

    def _decided(self, claim: Relation) -> Outcome:
        outcomes: dict[str, Outcome] = {"follows": "true", "refuted": "false", "does-not-follow": "open"}
        return outcomes.get(self.key.decide(claim), "unknown")

    def _values_of_head(self, term: Term) -> list[Expr]:
        if isinstance(term, Quantity | Sym):
            return list(itertools.islice(self.memory.values(term), 1))
        return list(self.memory.values(term))

    def _manner(self, link: Link, slipped: bool = False) -> Manner:
        return Manner(link.sign == "≈", link.side.cut_short or self._allow_truncation, slipped=slipped)

    def _test(self, trail: Trail, link: Link, term: Term) -> tuple[Outcome, Agreement | None]:
        shown = self.key.value(term)
        if not trail.truths or shown is None:
            outcome = self._decided(Relation(trail.last, term))
            if outcome != "true" and len(trail.terms) > 1 and not trail.slipped:
                outcome = "true" if self._decided(Relation(trail.head, term)) == "true" else outcome
            return outcome, Agreement(trail.truths or ([] if shown is None else [shown])) if outcome == "true" else None
        manner = self._manner(link)._replace(exact=link.sign == "=" and self._restates_given(term, trail.last))
        found = agreement(trail.truths, term, manner, self.memory) or self._agrees_loosely(trail, link, term, shown)
        if found is None and (shown - trail.truths[0]).free_symbols:
            # Different formulas may still be equal, as they are if the facts make p + q = 1.
            found = Agreement(trail.truths) if self._decided(Relation(trail.last, term)) == "true" else None
        return "true" if found else "false", found

    def _agrees_loosely(self, trail: Trail, link: Link, term: Term, shown: Expr) -> Agreement | None:
        # The rounded side may come first, as in 0.33 = P(A).
        leads = len(trail.terms) == 1 and numeral(trail.head) and not self._restates_given(trail.head, term)
        if leads and (found := agreement([shown], trail.head, self._manner(link), self.memory)):
            return Agreement([shown], found.remark)
        if len(trail.terms) > 1 and numeral(trail.last) and not numeral(term) and equal(trail.last.value(), shown):
            return Agreement(trail.truths)
        return as_percentage(trail.truths, trail.last, term, self.memory)

    def _restates_given(self, number: Term, other: Term) -> bool:
        """Whether the number is a given that an unknown is being solved from, and so is not a rounded result."""
        solving = isinstance(other, Add) and bool(self.memory.unknowns(other)) and any(map(is_plain, leaves(other)))
        return solving and numeral(number) is not None and number.value() in self.key.given_values

    def _accept(self, trail: Trail, link: Link, term: Term, found: Agreement) -> None:
        line, shown, number = link.side.line, self.key.value(term), numeral(term)
        tainted = trail.slipped or (self.margin.has_error and self._uses_slip(trail))
        self.margin.mark(line, "follows" if tainted else "true")
        rounded = shown is not None and found.truths and not any(equal(truth, shown) for truth in found.truths)
        if found.remark:
            self.margin.remark(line, say("remarks", found.remark))
        elif rounded and number:
            self.memory.rounded.setdefault(shown, []).extend(found.truths)
            if self._allow_truncation and not any(rounds_to(truth, shown, number) for truth in found.truths):
                self.margin.remark(line, say("remarks", "truncated"))
        elif rounded:
            self.memory.note_rough(term)
        formulas = not trail.slipped and _is_formula(trail.last) and _is_formula(term)
        if formulas and not self.memory.catalogue.holds_in_general(trail.last, term):
            self.margin.remark(line, say("remarks", "coincidence"))
        for side in (trail.last, term) if len(trail.terms) == 1 else (term,):
            self.memory.note(side)
        self.memory.seen.update(dict.fromkeys(truth for truth in found.truths if not truth.free_symbols))
        trail.terms.append(term)
        trail.truths = found.truths
        if not trail.slipped and found.truths:
            trail.right = found.truths[0]

    def _uses_slip(self, trail: Trail) -> bool:
        """Whether a calculation with no name on it starts from a wrong number."""
        values = [leaf.value() for leaf in leaves(trail.head) if is_plain(leaf)]
        return trail.head.is_closed and any(wrong in values for wrong, _ in self.memory.slips[::2])

    def _follows(self, trail: Trail, link: Link, term: Term) -> bool:
        memory = self.memory
        believed, right = memory.as_believed(trail.last), memory.as_believed(term)
        if believed is not None and right is not None and not (trail.slipped and trail.last.is_closed):
            if equal(believed, right) or agreement([believed], term, self._manner(link), memory):
                return True
            if numeral(trail.last) and agreement([right], trail.last, Manner(), memory):
                return True
        if trail.slipped:
            return False
        return agreement(list(memory.values(trail.head, True)), term, self._manner(link, True), memory) is not None

    def _reject(self, trail: Trail, line: int, term: Term, outcome: Outcome) -> None:
        truth = trail.truths[0] if trail.truths else None
        link = FalseLink(trail.head, trail.last, term, truth, self.earlier, self.memory)
        found = None if trail.slipped else diagnose(link)
        claim = Relation(trail.last, term)
        if found:
            feedback = found.feedback
        elif is_truncation(trail.truths, term):
            feedback = say("false", "truncated", written=term)
        elif outcome == "open":
            feedback = say("false", "unsupported", claim=claim)
        else:
            feedback = say("false", "unequal", left=trail.last, written=term)
        self.margin.mark(line, "false", feedback, self._truth(trail, term), found.mistake if found else None)

    def _truth(self, trail: Trail, term: Term) -> Phrase:
        """Each side's true value, for the first side that is not just a number."""
        subject, value = (term, self.key.value(term)) if is_plain(trail.head) else (trail.head, trail.right)
        if is_plain(subject):
            subject, value = trail.head, trail.right
        if value is None or subject == (exact := spell(tidy(value), self.key.problem.style.decimals)):
            return ()
        return (Relation(subject, exact),)

    def _go_on_from(self, trail: Trail, term: Term) -> None:
        """After a link that is not true, the rest of the chain is judged from what was written."""
        if not trail.slipped:
            self.memory.believe(trail.head, term)
            for wrong, right in _differences(trail.last, term):
                self.memory.slip(self.key.value(wrong), self.key.value(right))
        believed = self.memory.as_believed(term) if not isinstance(term, Quantity) else None
        values = list(self.memory.values(term))
        trail.terms.append(term)
        trail.truths = list(dict.fromkeys(values if believed is None else [believed, *values]))
        trail.slipped = trail.right is None or not values or not equal(values[0], trail.right)
        trail.sound = False


def _is_formula(term: Term) -> bool:
    return not term.is_closed and all(isinstance(leaf, Prob) or leaf == Num("1") for leaf in leaves(term))


def _differences(right: Term, wrong: Term) -> list[tuple[Term, Term]]:
    """The parts in which two formulas of the same shape differ."""
    if type(right) is not type(wrong) or len(parts(right)) != len(parts(wrong)) or not parts(right):
        return [(wrong, right)]
    return [pair for sides in zip(parts(right), parts(wrong), strict=True) for pair in _differences(*sides)]


def _rebracketed(term: Term, typed: str) -> list[Term]:
    """a/b + c as a/(b + c), and a + b/c as (a + b)/c, if it was typed with no brackets."""
    if not isinstance(term, Add) or "frac" in typed:
        return []
    found: list[Term] = []
    for index, part in enumerate(term.terms):
        if isinstance(part, Div):
            found.append(Div(total((*term.terms[:index], part.top)), total((part.bottom, *term.terms[index + 1 :]))))
    return found if len(found) == 1 else []
