"""Single alterations of a step. Each keeps the step well typed, so it could be met in a saved solution."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import MISSING, fields, replace
from functools import cache
from typing import Literal, NamedTuple, get_args, get_origin, get_type_hints

from symbayes.model.events import And, Atom, Not
from symbayes.model.facts import Partition, Relation
from symbayes.model.node import Node, saved_fields
from symbayes.model.steps import Claim, Step
from symbayes.model.terms import ONE, ZERO, Num, Prob, Sym, Term
from symbayes.model.verdicts import Clash

STRANGER, SEVEN = Atom("Z"), Num("7")
_FILLERS = (STRANGER, SEVEN, Partition((STRANGER,)), Clash(Relation(ONE, ZERO)))
"""Something of another kind, for each type of field."""
_SAME_MEANING = {
    *(("reversed", name, ()) for name in ("terms", "factors", "events", "premises", "conditions")),
    *(("last repeated", name, ()) for name in ("events", "premises", "conditions")),
}


class Alteration(NamedTuple):
    place: str
    """The fields that lead to what is altered, as in claim.lines.right."""
    change: str
    step: Step


def alterations(step: Step) -> Iterator[Alteration]:
    """In a list, each kind of alteration is made to the last item, and a replacement to the first as well."""
    alike = defaultdict(dict)
    for path, change, altered in (*_inside(step), *_throughout(step)):
        if altered != step:
            alike[".".join(path), change][altered] = None
    for (place, change), (*earlier, last) in alike.items():
        yield from (Alteration(place, change, altered) for altered in (*earlier[: change == "replaced"], last))


def _throughout(step: Step) -> Iterator[tuple[tuple[str, ...], str, Step]]:
    """One part changed wherever the claim has it, so that the claim's lines still agree with each other."""
    parts = [part for part in step.claim.find(Node) if isinstance(part, Num | Sym | Prob | Atom)]
    for part in dict.fromkeys(part for part in parts if parts.count(part) > 1):
        for change, other in _replacements(part, Term if isinstance(part, Term) else Atom):
            claim = step.claim.rewrite({part: other}.get)
            yield ("claim", f"every-{part.kind}"), change, replace(step, claim=claim)


def _inside(node: Node) -> Iterator[tuple[tuple[str, ...], str, Node]]:
    if isinstance(node, Num | Sym | Atom):
        return
    for name, hint in _hints(type(node)).items():
        if name != "rule":
            for path, change, other in _altered(getattr(node, name), hint):
                if (change, name, path) not in _SAME_MEANING:
                    yield (name, *path), change, replace(node, **{name: other})


def _altered(item, hint) -> Iterator[tuple[tuple[str, ...], str, object]]:
    yield from (((), change, other) for change, other in _replacements(item, hint))
    if isinstance(item, Node):
        yield from _inside(item)
    elif isinstance(item, tuple):
        hints = get_args(hint)[:1] * len(item) if ... in get_args(hint) else get_args(hint)
        for index, part in enumerate(item):
            for path, change, other in _altered(part, hints[index]):
                yield path, change, (*item[:index], other, *item[index + 1 :])


def _replacements(item, hint) -> Iterator[tuple[str, object]]:
    if get_origin(hint) is Literal:
        yield from ((f"to {other}", other) for other in get_args(hint))
    elif isinstance(item, bool):
        yield "flipped", not item
    elif isinstance(item, int):
        yield from (("more", item + 1), ("less", item - 1))
    elif isinstance(item, str):
        yield "renamed", "Z"
    elif isinstance(item, tuple):
        yield from _of_a_list(item) if ... in get_args(hint) else ()
    else:
        yield from ((change, other) for change, other in _of_a_node(item) if isinstance(other, hint))


def _of_a_list(items: tuple) -> Iterator[tuple[str, tuple]]:
    yield "emptied", ()
    yield "last repeated", items + items[-1:]
    if len(items) > 1:
        yield from (("first dropped", items[1:]), ("last dropped", items[:-1]), ("reversed", items[::-1]))


def _of_a_node(node: Node | None) -> Iterator[tuple[str, Node | None]]:
    yield "removed", None
    for filler in _FILLERS[:2] if node is None else _FILLERS:
        yield "added" if node is None else "replaced", filler
    if isinstance(node, Num):
        yield from (("replaced", Num(f"{node.text}1")), ("zeroed", ZERO), ("symbol", Sym("z")))
    if isinstance(node, Sym):
        yield "symbol", Sym("z")
    if isinstance(node, Prob):
        yield "conditioned", Prob(node.event, And((node.given, STRANGER)) if node.given else STRANGER)
        yield "opposite", Prob(Not(node.event), node.given)
    if isinstance(node, Atom):
        yield "opposite", Not(node)
    if isinstance(node, Claim):
        yield from ((f"as {other.kind}", other) for other in _as_related_kinds(node))


def _as_related_kinds(claim: Claim) -> Iterator[Claim]:
    for kind in (*type(claim).__bases__, *type(claim).__subclasses__()):
        if all(hasattr(claim, field.name) or field.default is not MISSING for field in fields(kind)):
            yield kind(
                **{field.name: getattr(claim, field.name) for field in fields(kind) if hasattr(claim, field.name)}
            )


@cache
def _hints(kind: type[Node]) -> dict[str, object]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in saved_fields(kind)}
