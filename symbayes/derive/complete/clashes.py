"""Says which statements contradict each other, and why."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from sympy import Add, Expr, Rational

from symbayes.derive.complete.constraints import is_number
from symbayes.derive.complete.examples import examples, extremes
from symbayes.derive.complete.groups import STRUCTURAL
from symbayes.derive.complete.knowledge import Knowledge
from symbayes.derive.complete.theory import Theory
from symbayes.derive.complete.written import WrittenTheory
from symbayes.derive.subsets import smallest
from symbayes.errors import SymbayesError
from symbayes.kernel import RejectedError, check_steps
from symbayes.model.facts import Fact, Relation
from symbayes.model.node import Style
from symbayes.model.reals import SIGNS, sign
from symbayes.model.spelling import spell
from symbayes.model.terms import Num, Prob, Sym
from symbayes.model.values import gives_value

Statement = tuple[Fact, ...]
"""The facts that were read from one piece of the source."""

_MOST_TO_SHRINK = 40
_MOST_LISTED = 12
_MOST_CELLS_TO_SEARCH = 64


def inconsistency(knowledge: Knowledge, clash: Theory, style: Style, source: str) -> SymbayesError:
    core = _smallest_clash(clash, knowledge)
    facts = [fact for statement in core for fact in statement]
    lines = [statement[0].span.line(source) if statement[0].span and source else None for statement in core]
    listed = [_quoted(statement, line, style, source) for statement, line in zip(core, lines, strict=True)]
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED - 2 : -1] = [f"    ... and {len(listed) - _MOST_LISTED + 1:,} more, down to"]
    opening = {1: "this cannot be true:", 2: "these two facts cannot both be true:"}
    advice = "Correct it." if len(core) == 1 else "Correct or remove one of them."
    if _only_by_rounding(knowledge.groups.facts, facts):
        advice = "They clash only by rounding. Numbers are exact as typed, so write fractions, such as 1/3 for 0.33."
    heading = opening.get(len(core), f"these {len(core):,} facts cannot all be true:")
    message = "\n".join([heading, *listed, _why(facts, style, source), advice])
    return SymbayesError("inconsistent", message, max(filter(None, lines), default=None))


def _smallest_clash(clash: Theory, knowledge: Knowledge) -> list[Statement]:
    grouped: dict[object, list[Fact]] = {}
    for fact in clash.stated:
        grouped.setdefault(fact.span or fact, []).append(fact)
    statements = sorted(map(tuple, grouped.values()), key=lambda facts: facts[0].span.start if facts[0].span else -1)
    used = set(clash.stated)  # a clash that only ranges show has no written proof
    if clash.clashes:
        used = _certified(WrittenTheory(clash.stated, clash.atoms, knowledge.setting, like=clash))
    core = [s for s in statements if any(fact in used or isinstance(fact, STRUCTURAL) for fact in s)]
    if len(core) > _MOST_TO_SHRINK:
        return core

    def clashes(some: list[Statement]) -> bool:
        return Knowledge(fact for statement in some for fact in statement).clash() is not None

    return smallest(statements if clash.space.size <= _MOST_CELLS_TO_SEARCH else core, clashes, core)


def _certified(theory: WrittenTheory) -> set[Fact]:
    """The facts that the proof of the clash rests on, once the kernel has accepted it."""
    steps = theory.record.derivation(theory.absurdity) if theory.absurdity else ()
    try:
        check_steps(theory.stated, steps)
        if not steps or any(step.conditions for step in steps):
            raise RejectedError("the proof is not complete")
    except RejectedError as error:
        message = f"The facts seem to clash, but the kernel rejected the proof. This is a fault in symbayes: {error}"
        raise SymbayesError("limit", message) from error
    return {premise for step in steps for premise in step.premises}


def _quoted(statement: Statement, line: int | None, style: Style, source: str) -> str:
    span, notation = statement[0].span, "; ".join(fact.notation(style) for fact in statement)
    text = " ".join(span.text(source).split()) if span and source else notation
    shown = "".join(filter(str.isprintable, text if len(text) <= 160 else text[:157] + "..."))
    return f"    line {line}: {shown}" if line else f"    {shown}"


def _why(facts: list[Fact], style: Style, source: str) -> str:
    relations = [fact for fact in reversed(facts) if isinstance(fact, Relation)]
    for relation in relations[:_MOST_LISTED]:
        with contextlib.suppress(ArithmeticError, SymbayesError):
            others = [fact for fact in facts if fact is not relation]
            rest = Knowledge(others).about(relation, Theory)
            if rest.clashes:
                continue
            reason = _wrong_sum(relations, rest, style) or _against(relation, rest, style, _makes(others, source))
            if reason:
                return reason
    symbols = dict.fromkeys(symbol.name for fact in facts for symbol in fact.find(Sym))
    return f"No value of {' and '.join(symbols)} fits." if symbols else "No assignment of probabilities fits."


def _makes(others: list[Fact], source: str) -> str:
    """The subject and verb of a sentence about what these facts imply."""
    lines = sorted({fact.span.line(source) if fact.span and source else 0 for fact in others})
    if not others:
        return "The laws of probability make"
    if len(others) == 1:
        return f"The fact on line {lines[0]} makes" if lines[0] else "The other fact makes"
    if 0 in lines or not 1 < len(lines) == len(others) <= _MOST_LISTED:
        return "The other facts make"
    return f"Lines {', '.join(map(str, lines[:-1]))} and {lines[-1]} make"


def _wrong_sum(relations: Sequence[Relation], theory: Theory, style: Style) -> str | None:
    """For the probabilities of cases that exclude each other."""
    probs = [r.left for r in relations if gives_value(r) and isinstance(r.left, Prob) and is_number(r.right)]
    if len(probs) < max(2, len(relations)) or len({prob.given for prob in probs}) > 1:
        return None
    space = theory.setting.logic.space(event for prob in probs for event in (prob.event, prob.given))
    given, covered = space.mask(probs[0].given), 0
    for mask in (space.mask(prob.event) & given for prob in probs):
        if mask & covered or not mask:
            return None
        covered |= mask
    total = Add(*(relation.right.value() for relation in relations))
    if covered == given and total != 1:
        return f"Exactly one of these events happens, but their probabilities add up to {_shown(total, style)}, not 1."
    if total > 1:
        return (
            f"These events exclude each other, but their probabilities add up to {_shown(total, style)}, more than 1."
        )
    return None


def _against(relation: Relation, rest: Theory, style: Style, makes: str) -> str | None:
    """What the other facts say about this one's subject."""
    if is_number(relation.left) and is_number(relation.right):
        left, right = (side.notation(style) for side in (relation.left, relation.right))
        return f"{left} and {right} are not the same number." if relation.comparison == "=" else "It is false."
    for prob in relation.find(Prob):
        if prob.given is not None and not rest.can_happen(prob.given):
            return f"{makes} {Prob(prob.given).notation(style)} = 0, so {prob.notation(style)} has no value."
    if not is_number(relation.right):
        return None
    subject, stated = relation.left.notation(style), relation.right.value()
    values = rest.values(relation.left) or []
    if values and all(v.is_number and sign(v - stated) not in SIGNS[relation.comparison] for v in values):
        return f"{makes} {subject} = {' or '.join(_shown(value, style) for value in values)}."
    low, high = extremes(rest, relation.left)
    if low and sign(low[0] - stated) >= 0 and 1 not in SIGNS[relation.comparison]:
        strict = low[0] == stated and relation.comparison != "<"
        return f"{makes} {subject} {'more than' if strict else 'at least'} {_shown(low[0], style)}."
    if high and sign(high[0] - stated) <= 0 and -1 not in SIGNS[relation.comparison]:
        strict = high[0] == stated and relation.comparison != ">"
        return f"{makes} {subject} {'less than' if strict else 'at most'} {_shown(high[0], style)}."
    return None


def _shown(value: Expr, style: Style) -> str:
    return spell(value, style.decimals).notation(style)


def _only_by_rounding(facts: Sequence[Fact], core: Sequence[Fact]) -> bool:
    """Whether numbers that round to the decimals given would fit all the facts."""
    if all(list(_loosened(fact)) == [fact] for fact in core):
        return False
    loose = Knowledge(looser for fact in facts for looser in _loosened(fact))
    try:
        theories = [loose.of((group,), Theory) for group in loose.groups]
    except SymbayesError:
        return False
    return all(next(examples(theory), None) for theory in theories)


def _loosened(fact: Fact) -> Iterator[Fact]:
    """A decimal of two places or more, as the range of what rounds to it. One such as 0.5 is taken to be meant."""
    if (
        isinstance(fact, Relation)
        and fact.comparison == "="
        and isinstance(fact.right, Num)
        and "e" not in fact.right.text
    ):
        text, value = fact.right.text, fact.right.value()
        places = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
        if places >= 2 and 0 < value < 1:
            half = Rational(1, 2 * 10**places)
            yield Relation(fact.left, spell(value - half), ">=")
            yield Relation(fact.left, spell(value + half), "<")
            return
    yield fact
