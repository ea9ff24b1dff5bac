"""Any one change to the steps of a saved solution has to be rejected."""

import copy

import pytest

import symbayes

SMALL = "A -> B -> C; P(A) = 0.3; P(B | A) = 0.9; P(B | not A) = 0.2; P(C | B) = 0.7; P(C | not B) = 0.1\n"
LARGE = "P(X0) = 0.3\n" + "".join(
    f"X{i} -> X{i + 1}; P(X{i + 1} | X{i}) = 0.{9 - i % 3}; P(X{i + 1} | not X{i}) = 0.{1 + i % 4}\n" for i in range(10)
)
RULES = {"push-sums": "put-in", "sum-out": "multiply", "multiply-out": "proportion", "push-maxima": "push-sums"}


def changes(item, path=()):
    """Each place in the JSON, with something else to put there."""
    if isinstance(item, dict):
        if item.get("kind") == "atom":
            yield path, {"kind": "not", "event": item}
        for key, value in item.items():
            if key == "text":
                yield (*path, key), value + "1"
            elif key == "rule":
                yield (*path, key), RULES.get(value, "push-sums")
            elif key in ("variable", "name") and value and item["kind"] != "atom":
                yield (*path, key), "X1" if value == "X0" else "X0"
            elif key not in ("kind", "name", "variable"):
                yield from changes(value, (*path, key))
    elif isinstance(item, list):
        if item and path[-1] not in ("lines", "steps", "premises"):
            yield path, item[:-1]
        for index, part in enumerate(item):
            yield from changes(part, (*path, index))
    elif type(item) is int:
        yield path, item + 1


@pytest.mark.parametrize(
    ("text", "stride"),
    [
        (SMALL + "Find P(A | C).", 1),
        (SMALL + "Find the most probable value of A given C.", 2),
        (LARGE + "Find P(X3 | X1, X6).", 2),
        (LARGE + "Find P(X0 or X1 or X2 or X3).", 1),
        (LARGE + "Find the MPE given X10.", 3),
        ("A -> B -> C -> D\nAre A and D independent given B?", 1),
        ("A -> B -> C -> D\nAre A and D independent?", 1),
    ],
    ids=lambda value: str(value).splitlines()[-1],
)
def test_every_change_is_rejected(text, stride):
    saved = symbayes.solve(text).to_dict()
    assert symbayes.verify(saved)
    for path, other in list(changes(saved["answers"][0]["steps"], ("answers", 0, "steps")))[::stride]:
        changed = place = {**saved, "answers": copy.deepcopy(saved["answers"])}
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = other
        assert not symbayes.verify(changed), path


def test_evidence_that_may_be_impossible_cannot_be_cancelled(monkeypatch):
    text = LARGE.replace("P(X1 | X0) = 0.9", "P(X1 | X0) = 0") + "Find P(X5 | X4, X1, X0)."
    assert symbayes.solve(text).status == "undefined"
    monkeypatch.setattr("symbayes.derive.networks.inference.needed_tables", lambda *_: {"X5"})
    with pytest.raises(symbayes.SymbayesError, match="may sum to 0"):
        symbayes.solve(text)
