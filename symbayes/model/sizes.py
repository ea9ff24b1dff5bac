"""How large an elimination may be. It is measured from the plan, before any arithmetic."""

from collections.abc import Sequence

from symbayes import limits
from symbayes.errors import SymbayesError
from symbayes.model.graph import Array, Slice
from symbayes.model.networks import Elimination

TABLE_BYTES = 200_000_000
PRODUCTS = 50_000_000
KEPT_ENTRIES = 2**16
POLYNOMIAL_TERMS = 500
_SURELY_SMALL = 5_000
_ENTRY_BYTES = 44  # a pointer, and a Python integer before its digits


def limit_tables(network: Slice, names: Sequence[str], plan: Elimination) -> None:
    advice = "Ask about fewer variables at once, or give less evidence."
    if (kept := network.cells(plan.kept)) > KEPT_ENTRIES:
        cause = f"The events of this question combine in {_about(kept)} ways, and the limit is {KEPT_ENTRIES:,}."
        raise SymbayesError("limit", f"{cause}\n{advice}")
    cells = [network.cells(stage.scope) * network.sizes[stage.variable] for stage in plan.stages]
    if sum(cells) + len(names) <= _SURELY_SMALL:
        return
    cancelled = set(plan.cancelled)
    bits = [network.graph.scale(name).bit_length() * (index not in cancelled) for index, name in enumerate(names)]
    if sum(bits) > limits.RESULT_BITS:
        raise SymbayesError("limit", f"The exact answer could have more than 300,000 digits.\n{advice}")
    for stage, size in zip(plan.stages, cells, strict=True):
        bits.append(sum(bits[factor] for factor in stage.inputs))
        if size * (_ENTRY_BYTES + bits[-1] // 7) > TABLE_BYTES:
            cause = f"Taking out {stage.variable} would need a table of {_about(size)} exact numbers"
            raise SymbayesError("limit", f"{cause}, which is more than {TABLE_BYTES // 10**6} MB.\n{advice}")
    if (products := sum(size * len(stage.inputs) for stage, size in zip(plan.stages, cells, strict=True))) > PRODUCTS:
        cause = f"This question needs {_about(products)} multiplications, and the limit is {PRODUCTS:,}."
        raise SymbayesError("limit", f"{cause}\n{advice}")


def limit_terms(polynomials: Array) -> None:
    if any(not isinstance(entry, int) and len(entry) > POLYNOMIAL_TERMS for entry in polynomials.flat):
        cause = f"The answer would be a polynomial of more than {POLYNOMIAL_TERMS} terms."
        raise SymbayesError("limit", f"{cause}\nPut numbers in place of some of the symbols.")


def _about(count: int) -> str:
    return f"{count:,}" if count < 10**12 else f"more than 2^{count.bit_length() - 1}"
