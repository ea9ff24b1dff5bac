"""Functions that only students' work has: those of calculators and programs, and distributions written as vectors."""

from collections.abc import Callable, Sequence

from symbayes.model.terms import ONE, Call, Div, Pow, Term, integer, minus, product, total

_MOST_TERMS = 200


def is_function(name: str) -> bool:
    return name.lower() in _FUNCTIONS


def applied(name: str, arguments: Sequence[Term]) -> list[Term]:
    """Each formula that the call may stand for. ValueError if it has the wrong arguments."""
    try:
        return _FUNCTIONS[name.lower()](*arguments)
    except (TypeError, ArithmeticError) as error:
        raise ValueError(f"{name} cannot be applied to these") from error


def _choose(n: Term, k: Term) -> list[Term]:
    return [Call("binomial", (n, k))]


def _arrangements(n: Term, k: Term) -> list[Term]:
    return [Div(Call("factorial", (n,)), Call("factorial", (minus(n, k),)))]


def _binomial_chance(n: Term, p: Term, k: Term) -> list[Term]:
    return [product((*_choose(n, k), Pow(p, k), Pow(minus(ONE, p), minus(n, k))))]


def _binomial_total(n: Term, p: Term, k: Term) -> list[Term]:
    if not (k.is_closed and k.value() in range(_MOST_TERMS)):
        raise ValueError("the count is not a small whole number")
    return [total(_binomial_chance(n, p, integer(count))[0] for count in range(int(k.value()) + 1))]


def _extreme(pick: Callable[..., Term]) -> Callable[..., list[Term]]:
    def picked(*terms: Term) -> list[Term]:
        if not all(term.is_closed and term.value().is_number for term in terms):
            raise ValueError("only numbers can be compared")
        return [pick(terms, key=lambda term: term.value())]

    return picked


def _normalised(*weights: Term) -> list[Term]:
    """α⟨a, b⟩. Nothing says which value of the variable comes first, so each entry is a reading."""
    return [Div(weight, total(weights)) for weight in weights]


def _shares(*entries: Term) -> list[Term]:
    if abs(total(entries).value() - 1) * 100 > len(entries):
        raise ValueError("the entries do not add up to 1")
    return list(entries)


_FUNCTIONS: dict[str, Callable[..., list[Term]]] = {
    **dict.fromkeys(("ncr", "choose", "comb", "combin"), _choose),
    **dict.fromkeys(("npr", "perm", "permut"), _arrangements),
    "binompdf": _binomial_chance,
    "binomcdf": _binomial_total,
    "max": _extreme(max),
    "min": _extreme(min),
    "logit": lambda p: [Call("ln", (Div(p, minus(ONE, p)),))],
    "γ": lambda x: [Call("gamma", (x,))],
    "b": lambda a, b: [Call("beta", (a, b))],
    "normalised": _normalised,
    "shares": _shares,
}
