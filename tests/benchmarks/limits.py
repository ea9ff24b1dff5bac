"""CPU time to refuse input past each limit, and growth at ten times the size: python -m tests.benchmarks.limits"""

import contextlib
import resource
import time

import symbayes
from tests.test_limits import PAST_A_LIMIT

GROWING = {
    "facts, one to a line": lambda n: "\n".join(f"P(A{i}) = 0.5" for i in range(10 * n)) + "\nFind P(A1).",
    "facts on one line": lambda n: ", ".join(f"P(A{i}) = 0.5" for i in range(10 * n)) + "\nFind P(A1).",
    "questions": lambda n: "P(A) = 0.5" + "\nFind P(A)." * n,
}


def seconds(text):
    start = time.process_time()
    with contextlib.suppress(symbayes.SymbayesError):
        symbayes.solve(text).text()
    return time.process_time() - start


if __name__ == "__main__":
    seconds("P(A) = 0.5; Find P(A).")
    slowest, name = max((seconds(text + "\nFind P(A)."), name) for name, text in PAST_A_LIMIT.items())
    print(f"slowest refusal ({name}): {slowest:.2f} s")
    for name, text_of in GROWING.items():
        print(f"{name}: {seconds(text_of(100)):.2f} s, and at ten times the size {seconds(text_of(1000)):.2f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
