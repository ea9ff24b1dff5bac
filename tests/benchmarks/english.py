"""How long word problems take to read and solve.

    python tests/benchmarks/english.py CASES.jsonl ...

Each line of a file is a JSON object with the problem under "text".
"""

import json
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path

import symbayes


def seconds(work, text):
    started = time.process_time()
    with suppress(symbayes.SymbayesError):
        work(text)
    return time.process_time() - started


def main(paths):
    for path in map(Path, paths):
        texts = [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines() if line.strip()]
        times = [seconds(symbayes.solve, text) for text in texts]
        print(
            f"{path.stem}: {len(texts)} problems, first {times[0]:.2f} s, "
            f"median {statistics.median(times):.3f} s, worst {max(times):.2f} s of CPU"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
