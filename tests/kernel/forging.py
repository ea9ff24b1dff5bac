"""Short ways to write a forged step."""

from functools import cache

from symbayes.errors import SymbayesError
from symbayes.kernel import RejectedError
from symbayes.model.events import atoms
from symbayes.model.facts import Variable
from symbayes.model.problem import Problem
from symbayes.model.steps import Answer, Derivation, Equation, Step
from symbayes.model.terms import Sym
from symbayes.model.verdicts import Block, Witness, Witnesses
from symbayes.read.problem import read_problem
from symbayes.read.tables import read_table
from tests.kernel.samples import CHAIN, HERE


@cache
def problem(text: str) -> Problem:
    table = read_table(HERE / "nursery.csv") if text.startswith("--data ") else Problem()
    return read_problem(text.removeprefix("--data ").replace("CHAIN", CHAIN).replace("; ", "\n"), True, table)[0]


def facts(text: str) -> tuple:
    """Without the variables that the reader declares unasked."""
    return tuple(one for one in problem(text).facts if "{" in text or not isinstance(one, Variable)) if text else ()


def fact(text: str):
    return facts(text)[-1]


def term(text: str):
    return problem(f"Find {text}.").questions[0].term


def event(text: str):
    return term(f"P({text})").event


def terms(text: str) -> tuple:
    return tuple(map(term, text.split("; ")))


def step(rule: str, claim, premises="", conditions="", certificate=None) -> Step:
    """A claim that is text stands for lines of working."""
    claim = Equation(facts(claim)) if isinstance(claim, str) else claim
    return Step(rule, claim, facts(premises) if isinstance(premises, str) else premises, facts(conditions), certificate)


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


def answering(text: str, *steps: Step) -> Derivation:
    return Derivation(problem(text), (Answer.of(problem(text).questions[0], steps),))


def objection(check, *arguments) -> str:
    """Why the kernel rejects it, or "accepted"."""
    try:
        check(*arguments)
    except (RejectedError, SymbayesError) as error:
        return str(error)
    return "accepted"
