"""Rewrites a derivation in the notation that a user asks for. No value changes."""

import itertools
import string
from dataclasses import replace
from typing import Any

from symbayes.model.events import Atom
from symbayes.model.node import AnyNode, Node, Style
from symbayes.model.spelling import spell
from symbayes.model.steps import Derivation, Equation
from symbayes.model.terms import Div, Num, Sym
from symbayes.render.options import Options

_LONGEST_NAME = 24
_COMPLEMENTS = {"not": "not", "prime": "'", "c": "^c", "bar": "bar", "tilde": "~", "neg": "¬"}
_CONNECTIVES = {"and": ("and", "or"), "comma": (",", "or"), "cap": ("∩", "∪"), "wedge": ("∧", "∨")}


def restyled(derivation: Derivation, options: Options) -> Derivation:
    problem = replace(derivation.problem, style=chosen_style(derivation.problem.style, options))
    return with_numbers(replace(derivation, problem=problem), options)


def letters_for_long_names(derivation: Derivation) -> dict[str, str]:
    """An unused letter for each event in the steps whose name would leave no room for a formula."""
    steps = (step for answer in derivation.answers for step in answer.steps)
    atoms = dict.fromkeys(atom for step in steps for atom in step.claim.find(Atom))
    by_initial: dict[str, list[str]] = {}
    for name in dict.fromkeys(atom.name for atom in atoms if len(atom.name) > _LONGEST_NAME):
        by_initial.setdefault(name[0].upper() if name[0] in string.ascii_letters else "E", []).append(name)
    if not by_initial:
        return {}
    taken = {name for atom in derivation.find(Atom) for name in (atom.name, atom.variable)}
    taken |= {"P", *(symbol.name for symbol in derivation.find(Sym))}
    letters: dict[str, str] = {}
    for initial, names in by_initial.items():
        candidates = itertools.chain([initial] * (len(names) == 1), (f"{initial}{n}" for n in itertools.count(1)))
        letters.update(zip(names, (letter for letter in candidates if letter not in taken), strict=False))
    return letters


def chosen_style(style: Style, options: Options) -> Style:
    changes: dict[str, Any] = {"probability": options.probability or style.probability}
    if options.complement:
        changes["complement"] = _COMPLEMENTS[options.complement]
    if options.conjunction:
        changes["conjunction"], changes["disjunction"] = _CONNECTIVES[options.conjunction]
    return replace(style, **changes)


def with_numbers(node: AnyNode, options: Options) -> AnyNode:
    """Every number as a fraction, or as a decimal where a short one is exact."""

    def respelled(part: Node) -> Node | None:
        if type(part) is Equation:
            return Equation(tuple(dict.fromkeys(line.rewrite(respelled) for line in part.lines)))
        if isinstance(part, Num) and not part.text.isdigit():
            return spell(part.value()) if options.numbers == "fractions" else _decimal(part)
        if options.numbers == "decimals" and isinstance(part, Div) and _is_common_fraction(part):
            return _decimal(part)
        return None

    return node.rewrite(respelled) if options.numbers else node


def _is_common_fraction(fraction: Div) -> bool:
    return all(isinstance(side, Num) and side.text.isdigit() for side in (fraction.top, fraction.bottom))


def _decimal(number: Num | Div) -> Node:
    spelled = spell(number.value(), decimals=True)
    return spelled if isinstance(spelled, Num) else number
