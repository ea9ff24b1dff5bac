"""Short ways to write a forged step: from nothing, or by editing a genuine one."""

from dataclasses import dataclass, replace
from functools import cache

from symbayes.kernel import Ledger
from symbayes.model.events import Atom, atoms
from symbayes.model.facts import Fact, Variable
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.steps import Answer, Claim, Derivation, Equation, Step
from symbayes.model.terms import Sym
from symbayes.model.verdicts import Block, Witness, Witnesses
from symbayes.read.problem import read_problem
from symbayes.read.tables import read_table
from tests.kernel.samples import CHAIN, HERE, SAMPLES, Place, places_in

ACCEPTED = "accepted"


@cache
def problem(text: str) -> Problem:
    table = read_table(HERE / "nursery.csv") if text.startswith("--data ") else Problem()
    return read_problem(text.removeprefix("--data ").replace("CHAIN", CHAIN).replace("; ", "\n"), True, table)[0]


def asked(text: str):
    return problem(text).questions[0].subject


def facts(text: str) -> tuple:
    """Without declarations of variables, which only say how the rest is read."""
    return tuple(one for one in problem(text).facts if not isinstance(one, Variable)) if text else ()


def fact(text: str):
    return facts(text)[-1]


def term(text: str):
    return fact(f"zz != {text}").right


def terms(text: str) -> tuple:
    return tuple(map(term, text.split("; ")))


def event(text: str):
    return term(f"P({text})").event


def as_hypotheses(node):
    """With a, b and c as the values of H."""
    change = {Atom(name): Atom(name, "H") for name in "abc"}.get
    return tuple(part.rewrite(change) for part in node) if isinstance(node, tuple) else node.rewrite(change)


def witness(text: str) -> Witness:
    """Blocks are separated by " & ", and a limit follows " -> "."""
    own, _, limit = text.partition(" -> ")
    blocks, symbols = [], []
    for part in own.split(" & "):
        symbols += [line for line in facts(part) if isinstance(line.left, Sym)]
        if cells := tuple(line for line in facts(part) if not isinstance(line.left, Sym)):
            blocks.append(Block(tuple(dict.fromkeys(atom for cell in cells for atom in atoms(cell.left.event))), cells))
    return Witness(tuple(blocks), tuple(symbols), witness(limit) if limit else None)


def witnesses(*texts: str) -> Witnesses:
    return Witnesses(tuple(map(witness, texts)))


def step(rule: str, claim, premises="", conditions="", certificate=None) -> Step:
    """A claim that is text stands for lines of working."""
    claim = Equation(facts(claim)) if isinstance(claim, str) else claim
    return Step(rule, claim, facts(premises) if isinstance(premises, str) else premises, facts(conditions), certificate)


def answering(text: str, *steps: Step) -> Derivation:
    return Derivation(problem(text), (Answer.of(problem(text).questions[0], steps),))


@dataclass(frozen=True)
class Forgery:
    """A step, with the facts and the claims before it. Its premises are granted."""

    step: Step
    facts: tuple[Fact, ...]
    claims: tuple[Claim, ...] = ()
    proofs: tuple[tuple[Fact, Step], ...] = ()

    @property
    def claim(self):
        return self.step.claim

    @property
    def verdict(self) -> str:
        ledger = Ledger(self.facts)
        ledger.claims += self.claims
        ledger.established |= self.proofs
        return Place(self.step, ledger).objection(self.step) or ACCEPTED

    def set(self, path: str, value) -> "Forgery":
        """A path is like claim.lines.0.right, or claims.-1.role. A function is applied to what was there."""
        names = path.split(".")
        return _set(self, names if names[0] in ("claims", "facts") else ["step", *names], value)

    def claiming(self, **fields) -> "Forgery":
        return self.set("claim", replace(self.claim, **fields))

    def swap(self, old: str | Node, new: str | Node) -> "Forgery":
        """Everywhere in the step and in the claims before it. Text is a term."""
        change = {term(old) if isinstance(old, str) else old: term(new) if isinstance(new, str) else new}.get
        return replace(self, step=self.step.rewrite(change), claims=tuple(one.rewrite(change) for one in self.claims))

    def under(self, text: str) -> "Forgery":
        """In a problem with other facts."""
        return replace(self, facts=problem(text).facts, proofs=())

    def after(self, *steps: Step) -> "Forgery":
        proofs = tuple((conclusion, one) for one in steps for conclusion in one.claim.conclusions)
        return replace(self, claims=(*self.claims, *(one.claim for one in steps)), proofs=(*self.proofs, *proofs))


def genuine(rule: str, sample: str) -> Forgery:
    place = places_in(sample)[rule]
    proofs = tuple(item for item in place.before.established.items() if item[1])
    return Forgery(place.step, place.before.facts, tuple(place.before.claims), proofs)


def sample(rule: str, words: str = "") -> Forgery:
    """The step from the first sample of the rule that has these words."""
    return genuine(rule, next(text for text, rules in SAMPLES.items() if rule in rules and words in text))


def forged(known: str, rule: str, claim, premises=None, conditions="", certificate=None) -> Forgery:
    """Unless others are given, the premises are all that is known."""
    made = step(rule, claim, known if premises is None else premises, conditions, certificate)
    return Forgery(made, problem(known).facts if known else ())


def _set(item, path: list[str], value):
    if not path:
        return value(item) if callable(value) else value
    first, *rest = path
    if not isinstance(item, tuple):
        return replace(item, **{first: _set(getattr(item, first), rest, value)})
    parts = list(item)
    parts[int(first)] = _set(parts[int(first)], rest, value)
    return tuple(parts)
