"""Writes a law out as a step: the formula, the numbers, the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sympy import Dummy, Expr

from symbayes.derive.textbook.quantities import Quantities
from symbayes.derive.textbook.search import Move
from symbayes.model.algebra import is_zero
from symbayes.model.events import And, Or, disjuncts
from symbayes.model.facts import Fact, Relation
from symbayes.model.spelling import spell, tidy
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ONE, ZERO, Div, Neg, Prob, Quantity, Term, minus, product, total
from symbayes.model.values import filled, stated_values, surely_positive


@dataclass(frozen=True)
class Writer:
    facts: tuple[Fact, ...]
    decimals: bool

    def move(self, move: Move, quantities: Quantities, results: Mapping[int, Relation]) -> Step:
        law, spelled = move.law, quantities.spellings

        def factor(number: int) -> Term:
            return spelled[number] if number >= 0 else minus(ONE, spelled[~number])

        if law.rule == "complement":
            members = [law.left, *(term[0] for term in law.terms[1:])]
            line = Relation(spelled[move.unknown], minus(ONE, *(spelled[n] for n in members if n != move.unknown)))
        else:
            available = {move.unknown, *move.inputs}
            kept = [(sign, term) for sign, term in law.signed_terms() if all(max(n, ~n) in available for n in term)]
            terms = [(sign, product(map(factor, term))) for sign, term in kept]
            right = total(term if sign > 0 else Neg(term) for sign, term in terms)
            line = Relation(spelled[law.left], right if law.divisor is None else Div(right, spelled[law.divisor]))
        premises = (*([law.fact] if law.fact else []), *(results[number] for number in move.inputs))
        positive = [results[number].right for number in (law.divisor, law.witness) if number is not None]
        return self.solved(_name(law.rule, line, quantities), line, premises, positive)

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
        """The value, as a decimal only if it came from decimals without any division."""
        value = working.value()
        fractions = any(next(term.find(Div), None) for term in (working, line or working))
        simplest = spell(tidy(value), self.decimals and (bool(value.free_symbols) or not fractions))
        no_shorter = value.free_symbols and _size(simplest) >= _size(working)
        return working if no_shorter else simplest

    def _spell(self, value: Expr) -> Term:
        return spell(tidy(value), self.decimals)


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


def _size(term: Term) -> int:
    return sum(1 for _ in term.find(Term))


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
