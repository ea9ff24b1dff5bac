"""Checks an argument about cells. Each line is read as a linear form, its left side less its right."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import sympy
from sympy import Dummy, Expr, S

from symbayes.kernel.ledger import Ledger, require, rule, shaped
from symbayes.kernel.working import nonzero
from symbayes.model.cells import CellArgument, CellLine, Translation
from symbayes.model.events import And, all_of, conjuncts
from symbayes.model.facts import Independent, Relation
from symbayes.model.reals import sign, vanishes
from symbayes.model.space import cells
from symbayes.model.steps import Step
from symbayes.model.terms import ONE, ZERO, Div, Mul, Prob, Quantity, Term
from symbayes.model.values import gives_value

Form = dict[int, Expr]
"""The coefficient of each cell, and under CONSTANT the rest."""

CONSTANT = -1
_DIRECTION = {"=": 0, ">": 1, ">=": 1, "<": -1, "<=": -1}


@rule("cells")
def _check(step: Step, ledger: Ledger) -> None:
    argument = _Argument(step, ledger)
    for index, line in enumerate(argument.lines):
        require(all(0 <= part.line < index for part in line.parts), "a line uses a later one")
        argument.check(line, argument.forms[index])


class _Argument:
    def __init__(self, step: Step, ledger: Ledger) -> None:
        claim = shaped(step.claim, CellArgument)
        self.step, self.ledger, self.lines = step, ledger, claim.lines
        self.premises = set(step.premises)
        self.possible = {p.given for fact in step.premises for p in fact.find(Prob)}
        sources = [line.source for line in claim.lines if line.source]
        events = [event for source in sources for prob in source.find(Prob) for event in (prob.event, prob.given)]
        self.space = ledger.logic.space([*claim.cells, *events])
        self.masks = [self.space.mask(cell) for cell in claim.cells]
        self.owner = {point: index for index, mask in enumerate(self.masks) for point in cells(mask)}
        require(len(self.owner) == sum(mask.bit_count() for mask in self.masks), "the cells overlap")
        unknowns: dict[Quantity, Expr] = {name: Dummy() for name in claim.names}
        cell_of = {unknown: {index: S.One} for index, unknown in enumerate(unknowns.values())}
        self.forms = [_linear(_residual(line.relation, unknowns.__getitem__), cell_of) for line in claim.lines]

    def check(self, line: CellLine, form: Form) -> None:
        comparison = line.relation.comparison
        require(comparison in _DIRECTION, "a line is not an equation or a bound")
        if line.reason == "total":
            whole = self._cells_of(self.space.everything) | {CONSTANT: -S.One}
            require(comparison == "=" and _same(form, whole), "these are not all the cells")
        elif line.reason == "sum":
            self._check_sum(line, form)
        elif line.reason == "squeeze":
            sides = {self.lines[part.line].relation.comparison for part in line.parts}
            alike = all(_same(form, self.forms[part.line]) for part in line.parts)
            require(alike and sides == {">=", "<="} and comparison == "=", "the bounds do not meet")
        else:
            require(self._is_given(line, shaped(line.source, Translation).relation), "a line is not a premise")
        if line.source:
            self._check_translation(line, line.source, form)

    def _is_given(self, line: CellLine, relation: Relation) -> bool:
        if line.reason == "fact":
            return relation in self.premises
        if line.reason == "possible":
            event = shaped(relation.left, Prob).event
            return relation == Relation(Prob(event), ZERO, ">") and event in self.possible
        return any(isinstance(fact, Independent) and self._is_product(relation, fact) for fact in self.premises)

    def _is_product(self, relation: Relation, fact: Independent) -> bool:
        """P(A and B | C) = P(A | C) P(B | C), where A and B are made of different events of the fact."""
        logic = self.ledger.logic
        first, second = (shaped(factor, Prob) for factor in shaped(relation.right, Mul).factors)
        left = shaped(relation.left, Prob)
        sides = [logic.sides(fact, prob.event) for prob in (first, second)]
        return (
            relation.comparison == "="
            and left.given == first.given == second.given
            and set(conjuncts(left.given)) in [set(conjuncts(given)) for given in logic.conditions(fact)]
            and self.space.mask(left.event) == self.space.mask(And((first.event, second.event)))
            and sides[0] is not None
            and sides[1] is not None
            and sides[0].isdisjoint(sides[1])
        )

    def _check_sum(self, line: CellLine, form: Form) -> None:
        direction = _DIRECTION[line.relation.comparison]
        weights = [(part.line, part.times.value()) for part in line.parts]
        strict = False
        for index, weight in weights:
            require(self._is_defined(weight), "a multiplier may divide by 0")
            if used := _DIRECTION[self.lines[index].relation.comparison]:
                require(used * direction * sign(weight) > 0, "an inequality is used the wrong way round")
                strict |= self.lines[index].relation.comparison in ("<", ">")
        rest = _sum([(S.One, form), *((-weight, self.forms[index]) for index, weight in weights)])
        if direction:
            require(all(direction * sign(value) >= 0 for value in rest.values()), "the lines do not add up to this")
            require(line.drops_cells or all(vanishes(v) for key, v in rest.items() if key >= 0), "a cell is dropped")
            strict |= sign(rest.get(CONSTANT, S.Zero)) != 0
            require(strict or line.relation.comparison in ("<=", ">="), "the inequality need not be strict")
        else:
            require(all(map(vanishes, rest.values())), "the lines do not add up to this")

    def _is_defined(self, weight: Expr) -> bool:
        if weight.is_number:
            return True
        divisors = [base for base, _ in sympy.factor_list(sympy.denom(sympy.together(weight)))[1]]
        return all(nonzero(d, self.step, self.ledger) or nonzero(-d, self.step, self.ledger) for d in divisors)

    def _check_translation(self, line: CellLine, source: Translation, form: Form) -> None:
        relation, factor = source.relation, source.factor
        conditions = [Prob(prob.given) for prob in relation.find(Prob) if prob.given is not None]
        require(relation.comparison == line.relation.comparison, "the comparison has changed")
        require(relation.comparison == "=" or factor in (ONE, *conditions), "the factor may not be positive")
        require(_same(form, self._form(relation, factor, source.using)), "a line is not what its source says")
        if line.is_derived:
            divisors = [quotient.bottom for quotient in relation.find(Div) if not quotient.bottom.is_closed]
            require(all(map(self._is_nonzero, {factor, *conditions, *divisors} - {ONE})), "a divisor may be 0")

    def _is_nonzero(self, term: Term) -> bool:
        if any(c.left == term and c.right == ZERO and c.comparison in (">", "!=") for c in self.step.conditions):
            return True
        wanted = self._form(Relation(term, ZERO), ONE, ())
        strict = (form for line, form in zip(self.lines, self.forms, strict=True) if line.relation.comparison == ">")
        return wanted == {CONSTANT: 1} or any(_same(wanted, form) for form in strict)

    def _form(self, relation: Relation, factor: Term, using: tuple[Relation, ...]) -> Form:
        """The relation times the factor, with the known values put in."""
        require(all(known in self.premises and gives_value(known) for known in using), "a value is not a premise")
        values = {self._share(shaped(known.left, Prob)): known.right.value() for known in using}
        masses: dict[int, Expr] = defaultdict(Dummy)

        def mass(mask: int) -> Expr:
            if mask in (0, self.space.everything):
                return S.One if mask else S.Zero
            share = (mask, self.space.everything)
            return values[share] if share in values else masses[mask]

        def probability(quantity: Quantity) -> Expr:
            inside, given = share = self._share(shaped(quantity, Prob))
            require(not vanishes(mass(given)), "a condition is impossible")
            return values[share] if share in values else mass(inside) / mass(given)

        multiplier = factor.value(probability)
        require(sympy.denom(sympy.together(multiplier)).is_number, "the factor has a denominator")
        cleared = sympy.expand(_residual(relation, probability) * multiplier)
        if not all(term.is_polynomial(*masses.values()) for term in sympy.Add.make_args(cleared) if masses):
            cleared = sympy.cancel(cleared)
        return _linear(cleared, {name: self._cells_of(mask) for mask, name in masses.items() if cleared.has(name)})

    def _share(self, prob: Prob) -> tuple[int, int]:
        return self.space.mask(all_of(prob.event, prob.given)), self.space.mask(prob.given)

    def _cells_of(self, mask: int) -> Form:
        inside = {self.owner[point] for point in cells(mask)}
        require(sum(self.masks[index] for index in inside) == mask, "an event cuts through a cell")
        return dict.fromkeys(inside, S.One)


def _residual(relation: Relation, lookup: Callable[[Quantity], Expr]) -> Expr:
    return relation.left.value(lookup) - relation.right.value(lookup)


def _linear(value: Expr, forms: dict[Expr, Form]) -> Form:
    """The value as a form, given the form that each of its unknowns stands for."""

    def parts() -> Iterator[tuple[Expr, Form]]:
        for term in sympy.Add.make_args(sympy.expand(value)):
            unknown = next((symbol for symbol in term.free_symbols if symbol in forms), None)
            coefficient = term if unknown is None else term / unknown
            require(not any(symbol in forms for symbol in coefficient.free_symbols), "a line is not linear")
            yield coefficient, {CONSTANT: S.One} if unknown is None else forms[unknown]

    return _sum(parts())


def _sum(multiples: Iterable[tuple[Expr, Form]]) -> Form:
    total: Form = {}
    for weight, form in multiples:
        for key, value in form.items():
            total[key] = total.get(key, S.Zero) + weight * value
    return total


def _same(first: Form, second: Form) -> bool:
    return all(vanishes(first.get(key, S.Zero) - second.get(key, S.Zero)) for key in first.keys() | second.keys())
