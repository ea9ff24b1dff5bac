"""What a script says of parameters: which density a label names, and the distributions in a sentence."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import get_args

from symbayes.errors import Span, SymbayesError
from symbayes.model.distributions import Family, NamedDistribution
from symbayes.read.names import canonical
from symbayes.read.problem import read_notation

_NAMED = re.compile(r"\b(?:[A-Z][A-Za-z]*|beta|gamma|normal) ?\((?:[^()|]|\([^()]*\))*\)")
_APPLIED = re.compile(r"(\\?\w+'*) *[(\[](.*)[)\]]")
_CONDITIONAL = re.compile(r"(?:[pPfπ]|Pr|\\pi)\(([^|]*)(?:\||\\mid\b)([^|]*)\)")
_RANGE = re.compile(r"Pr?\((?: *next\b|[^|]*(?:[<>≤≥]|\\[lg]e))")
_ALL_THE_DATA = re.compile(r" *(?:D|[Dd]ata|X *= *[0-9]+) *")
_FUNCTIONS = ("ln", "log", "log2", "exp", "sqrt", "C", "B", "Γ")


def is_label(text: str) -> bool:
    """Whether it is a distribution, or the probability of a range or a next value, which only names what follows."""
    return text.partition("(")[0] in get_args(Family) or bool(_RANGE.match(text))


def is_density(text: str, parameters: Collection[str]) -> bool:
    """Whether it is a function of a parameter, such as p(θ | D) or L(θ), or a distribution, and so has no one value."""
    found = _APPLIED.fullmatch(text)
    if not found or found[1].lstrip("\\") in _FUNCTIONS:
        return False
    return is_label(text) or any(name in parameters for name in _names(found[2]))


def density_named(label: str, parameters: Collection[str]) -> tuple[str, str] | None:
    """The role and the parameter, for p(θ | D) and p(D | θ)."""
    if found := _CONDITIONAL.fullmatch(label):
        for role, own, other in (("posterior", found[1], found[2]), ("likelihood", found[2], found[1])):
            name = canonical(own.strip() or "_")
            if name in parameters and _ALL_THE_DATA.fullmatch(other):
                return role, name
    return None


def distributions_in(sentence: str) -> Iterator[NamedDistribution]:
    for found in _NAMED.finditer(sentence):
        source = f"X ~ {found[0]}"
        with suppress(SymbayesError):
            stated = read_notation(source, Span(0, len(source)))
            yield from (one for fact in (stated.facts if stated else ()) for one in fact.find(NamedDistribution))


def _names(text: str) -> list[str]:
    return [canonical(word) for word in re.findall(r"\\?[^\W\d]\w*", text)]
