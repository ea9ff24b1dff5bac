import pytest

from tests import fuzzing

COUNTS = {"problem": 15, "network": 100, "table": 20, "template": 100, "solution": 25}


@pytest.mark.parametrize("kind", COUNTS)
def test_damaged_input_raises_nothing_but_a_symbayes_error(kind, tmp_path):
    for seed in range(COUNTS[kind]):
        fuzzing.attempt(kind, seed, tmp_path)
