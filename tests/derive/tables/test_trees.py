import itertools
import math
import random
from pathlib import Path

import pytest
import sympy

import symbayes

QUESTION = "Find the MDL decision tree."
SEEDLINGS = Path(__file__).parents[3] / "examples" / "seedlings.csv"


def written(path, rows):
    header = [f"A{index}" for index in range(len(rows[0]) - 1)] + ["Y"]
    path.write_text("\n".join(",".join(map(str, row)) for row in (header, *rows)))
    return path


def weights_of_all_trees(table, rows, untested):
    """2 to the power of the length, for every tree in turn."""
    labels, classes = [row[-1] for row in rows], len({row[-1] for row in table})
    errors = len(rows) - max(map(labels.count, labels), default=0)
    bound = len(rows) - math.ceil(len(rows) / classes)
    yield 2 * classes * (bound + 1) * math.comb(len(rows), errors) * (classes - 1) ** errors
    for test in untested:
        parts = [[row for row in rows if row[test] == value] for value in {row[test] for row in table}]
        for below in itertools.product(*(weights_of_all_trees(table, part, untested - {test}) for part in parts)):
            yield 2 * len(untested) * math.prod(below)


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_enumeration_of_all_trees(tmp_path, seed):
    chance = random.Random(seed)
    sizes, classes = chance.choice([(2, 2, 2), (3, 2, 2), (3, 3), (1, 2, 3), (4, 2)]), chance.choice([1, 2, 2, 3, 3])
    truth = {kind: chance.randrange(classes) for kind in itertools.product(*map(range, sizes))}
    kinds = chance.choices(list(truth), k=chance.choice([3, 15, 60, 150]))
    rows = [(*kind, truth[kind] if chance.random() > 0.05 else chance.randrange(classes)) for kind in kinds]
    weights = list(weights_of_all_trees(rows, rows, set(range(len(sizes)))))
    solution = symbayes.solve(QUESTION, data=written(tmp_path / "t.csv", rows))
    assert abs((solution.exact - sympy.log(min(weights), 2)).evalf(60)) < 1e-50
    ties = weights.count(min(weights))
    assert [note.split()[0] for note in solution.to_dict()["answers"][0]["notes"] if "tie" in note] == (
        [str(ties)] if ties > 1 else []
    )


def test_parity_which_a_greedy_search_misses(tmp_path):
    rows = [(a, b, c, a ^ b) for a, b, c in itertools.product((0, 1), repeat=3)] * 6
    solution = symbayes.solve(QUESTION, data=written(tmp_path / "t.csv", rows))
    # 7 nodes, 4 labels, tests chosen from 3, 2 and 2 attributes, and 4 leaves of 12 rows with b = 6.
    assert solution.exact == sympy.log(2**7 * 2**4 * 3 * 2 * 2 * 7**4) / sympy.log(2)


def test_the_example_splits_and_shows_the_trade():
    text = " ".join(symbayes.solve(QUESTION, data=SEEDLINGS).text().split())
    assert "has 3 leaves" in text
    assert "The fitted tree saves" in text
    assert "The single leaf saves" in text


@pytest.mark.parametrize(("rows", "attributes"), [(500, 25), (10_001, 1)])
def test_a_large_table_is_refused(tmp_path, rows, attributes):
    chance = random.Random(0)
    table = [chance.choices("abc", k=attributes + 1) for _ in range(rows)]
    with pytest.raises(symbayes.SymbayesError) as error:
        symbayes.solve(QUESTION, data=written(tmp_path / "t.csv", table))
    assert error.value.kind == "limit"
