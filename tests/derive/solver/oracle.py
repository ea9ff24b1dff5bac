"""Random facts about a few events, and what z3 says of them. It shares nothing with the solver but the model."""

import itertools
from fractions import Fraction

import sympy
import z3

from symbayes.model.events import And, Atom, Not, Or
from symbayes.model.facts import Exclusive, Implies, Independent, Partition, Relation
from symbayes.model.spelling import spell
from symbayes.model.terms import Add, Mul, Num, Prob, Sym

COMPARE = {
    "=": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
}


def happens(event, world):
    match event:
        case None:
            return True
        case Not(inner):
            return not happens(inner, world)
        case And(parts):
            return all(happens(part, world) for part in parts)
        case Or(parts):
            return any(happens(part, world) for part in parts)
    return event.name in world


def worlds_of(names):
    return [frozenset(true) for size in range(len(names) + 1) for true in itertools.combinations(names, size)]


class Generator:
    """Facts that mostly hold in one hidden distribution, which has many cells at 0 so as to reach the edge cases."""

    def __init__(self, rng, names, independent=False):
        self.rng, self.names = rng, names
        self.independent = independent
        if independent:
            chance = {name: Fraction(rng.randint(1, 4), 5) for name in names}
            weights = {w: sympy.prod(chance[n] if n in w else 1 - chance[n] for n in names) for w in worlds_of(names)}
        else:
            weights = {world: rng.choice((0, 0, 1, 1, 2, 3, 5)) for world in worlds_of(names)}
            weights[rng.choice(list(weights))] += 1
        self.weights = weights

    def event(self):
        literals = [
            self.rng.choice((Atom(name), Not(Atom(name)))) for name in self.rng.sample(self.names, len(self.names))
        ]
        size = min(self.rng.choice((1, 1, 1, 2, 2, 3)), len(literals))
        return literals[0] if size == 1 else self.rng.choice((And, And, Or))(tuple(literals[:size]))

    def probability(self):
        return Prob(self.event(), self.event() if self.rng.random() < 0.4 else None)

    def value(self, prob):
        def mass(*events):
            return sum(weight for world, weight in self.weights.items() if all(happens(e, world) for e in events))

        if not mass(prob.given) or self.rng.random() < 0.08:
            return sympy.Rational(self.rng.randint(0, 5), 5)
        return sympy.Rational(mass(prob.event, prob.given)) / sympy.Rational(mass(prob.given))

    def fact(self):
        roll, first, second = self.rng.random(), self.probability(), Prob(self.event())
        if roll < 0.1 and not self.independent:
            pair = tuple(map(Atom, self.rng.sample(self.names, 2)))
            return self.rng.choice((Exclusive(pair), Partition(pair), Implies(self.event(), self.event())))
        if roll < 0.2:
            first = Prob(first.event)
            return Relation(Add((first, Mul((Num("2"), second)))), spell(self.value(first) + 2 * self.value(second)))
        comparison = self.rng.choice(("<", "<=", ">", ">=")) if roll < 0.35 else "="
        return Relation(first, spell(self.value(first)), comparison)

    def facts(self):
        facts = [self.fact() for _ in range(self.rng.randint(1, 2 * len(self.names)))]
        return list(dict.fromkeys([Independent(tuple(map(Atom, self.names)))] * self.independent + facts))


class Oracle:
    def __init__(self, names, facts):
        self.cells = {world: z3.Real("cell_" + "_".join(sorted(world))) for world in worlds_of(names)}
        self.constraints = [cell >= 0 for cell in self.cells.values()] + [z3.Sum(list(self.cells.values())) == 1]
        self.constraints += [self.holds(fact) for fact in facts]

    def mass(self, *events):
        inside = [cell for world, cell in self.cells.items() if all(happens(event, world) for event in events)]
        return z3.Sum([z3.RealVal(0), *inside])

    def term(self, term):
        match term:
            case Prob(event, given):
                return self.mass(event) if given is None else self.mass(event, given) / self.mass(given)
            case Add(parts):
                return z3.Sum([self.term(part) for part in parts])
            case Mul(parts):
                return z3.Product([self.term(part) for part in parts])
            case Sym(name):
                return z3.Real(name)
        return z3.RealVal(str(term.value()))

    def defined(self, node):
        return z3.And([self.mass(prob.given) > 0 for prob in node.find(Prob)])

    def holds(self, fact):
        match fact:
            case Relation(Prob(event, given), right, comparison) if given is not None and right.is_closed:
                return z3.And(
                    self.defined(fact),
                    COMPARE[comparison](self.mass(event, given), self.term(right) * self.mass(given)),
                )
            case Relation(left, right, comparison):
                return z3.And(self.defined(fact), COMPARE[comparison](self.term(left), self.term(right)))
            case Exclusive(events):
                return self.mass(*events) == 0
            case Partition(events):
                return z3.And(self.mass(*events) == 0, self.mass(Or(events)) == 1)
            case Implies(cause, effect):
                return self.mass(cause, Not(effect)) == 0
        subsets = (s for size in range(2, len(fact.events) + 1) for s in itertools.combinations(fact.events, size))
        return z3.And([self.mass(*s) == z3.Product([self.mass(event) for event in s]) for s in subsets])

    def allows(self, *facts, where=()):
        solver = z3.Solver()
        solver.set("rlimit", 2_000_000)
        solver.add(*self.constraints, *map(self.holds, facts), *where)
        result = solver.check()
        if result == z3.unknown:
            raise TimeoutError
        return result == z3.sat
