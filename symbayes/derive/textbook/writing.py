"""Writes a law out as a step: the formula, the numbers, the result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from sympy import Dummy, Expr

from symbayes.derive.textbook.quantities import Quantities
from symbayes.derive.textbook.search import Move
from symbayes.model.algebra import is_zero
from symbayes.model.events import And, Or, all_of, atoms, disjuncts
from symbayes.model.facts import Fact, Relation
from symbayes.model.spelling import size, spell, tidy
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ONE, ZERO, Div, Mul, Neg, Num, Prob, Quantity, Sym, Term, minus, product, total
from symbayes.model.values import filled, stated_values, surely_positive


@dataclass(frozen=True)
class Writer:
    facts: tuple[Fact, ...]
    decimals: bool

    def steps(self, move: Move, quantities: Quantities, results: Mapping[int, Relation]) -> Iterator[Step]:
        law = move.law
        spelled = {number: quantities.spellings[number] for number in (move.unknown, *move.inputs)}
        premises = {number: results[number] for number in move.inputs}
        if law.rule == "conditional" and law.divisor is not None and (joint := law.terms[0][0]) != law.divisor:
            # Show why P(A) may stand over the bar, where the reader expects P(A and B).
            asked, written = spelled[law.left], spelled[joint]
            expected = Prob(all_of(asked.event, spelled[law.divisor].event), written.given)
            if set(atoms(expected.event)) != set(atoms(written.event)):
                yield (renaming := self.solved("same-event", Relation(expected, written), (premises[joint],)))
                spelled[joint], premises[joint] = expected, cast(Equation, renaming.claim).result
        line = _line(move, spelled)
        positive = [results[number].right for number in (law.divisor, law.witness) if number is not None]
        cited = (*([law.fact] if law.fact else []), *premises.values())
        yield self.solved(_name(law.rule, line, quantities), line, cited, positive)

    def solved(self, rule: str, law: Relation, premises: tuple[Fact, ...], positive: Sequence[Term] = ()) -> Step:
        """The step that solves the law for its one unknown. ArithmeticError unless it is linear in that."""
        with_numbers = filled(law, stated_values(premise for premise in premises if premise != law))
        (unknown,) = set(with_numbers.find(Quantity))
        conditions = [Relation(term, ZERO, ">") for term in positive if not surely_positive(term.value(), self.facts)]
        lines = [law, with_numbers]
        if with_numbers.left != unknown or not with_numbers.right.is_closed:
            top, slope = _isolated(with_numbers)
            conditions += [] if _surely_nonzero(slope, self.facts) else [Relation(self._spell(slope), ZERO, "!=")]
            lines.append(
                Relation(unknown, self._spell(top) if slope == 1 else Div(self._spell(top), self._spell(slope)))
            )
        lines.append(Relation(unknown, self.result(lines[-1].right, with_numbers)))
        return Step(rule, Equation(tuple(dict.fromkeys(lines))), premises, tuple(conditions))

    def result(self, working: Term, line: Relation | None = None) -> Term:
        """The value, with decimals only if it came from decimals without any division."""
        value = working.value()
        divided = any(next(term.find(Div), None) for term in (working, line or working))
        simplest = spell(tidy(value), self.decimals and not divided)
        only_reordered = _leaves(simplest) == _leaves(working)
        in_order = not any(isinstance(part, Num) for term in working.find(Mul) for part in term.factors[1:])
        keep = value.free_symbols and in_order and (only_reordered or size(simplest) > size(working) + 2)
        return working if keep else simplest

    def _spell(self, value: Expr) -> Term:
        return spell(tidy(value), self.decimals)


def _line(move: Move, spelled: Mapping[int, Prob]) -> Relation:
    """The law itself. A term with a quantity that was not needed has weight 0, and is left out."""
    law = move.law
    if law.rule == "complement":
        members = [law.left, *(term[0] for term in law.terms[1:])]
        return Relation(spelled[move.unknown], minus(ONE, *(spelled[n] for n in members if n != move.unknown)))
    terms = []
    for sign, numbers in law.signed_terms():
        if all(max(number, ~number) in spelled for number in numbers):
            term = product(spelled[n] if n >= 0 else minus(ONE, spelled[~n]) for n in numbers)
            terms.append(term if sign > 0 else Neg(term))
    return Relation(spelled[law.left], total(terms) if law.divisor is None else Div(total(terms), spelled[law.divisor]))


def _isolated(line: Relation) -> tuple[Expr, Expr]:
    """b and a, where the line says a x = b."""
    unknown = Dummy()
    residual = line.right.value(lambda _: unknown) - line.left.value(lambda _: unknown)
    slope = residual.diff(unknown)
    if slope.has(unknown) or is_zero(slope):
        raise ArithmeticError("not a linear equation")
    sign = -1 if slope.is_negative else 1
    return -sign * residual.subs(unknown, 0), sign * slope


def _surely_nonzero(value: Expr, facts: tuple[Fact, ...]) -> bool:
    return surely_positive(value, facts) or surely_positive(-value, facts)


def _leaves(term: Term) -> Counter[Term]:
    return Counter([*term.find(Num), *term.find(Sym)])


def _name(rule: str, line: Relation, quantities: Quantities) -> str:
    """Two pairs of laws differ only in how their events are spelled."""
    left, *others = line.find(Prob)
    if rule == "complement" and len(others) == 1 and {type(left.event), type(others[0].event)} == {And, Or}:
        return "de-morgan"
    if rule in ("exclusive", "joint-sum"):
        given = quantities.mask(left.given)
        alternatives = {quantities.mask(event) & given for event in disjuncts(left.event)}
        return "exclusive" if alternatives == {quantities.mask(part.event) & given for part in others} else "joint-sum"
    return rule
