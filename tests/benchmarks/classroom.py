"""A class uses the web page on loopback while one more client sends problems that run into the time limit.

python -m tests.benchmarks.classroom [--students 30] [--seconds 40] [--pause 2]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.serving import request, serving

WORDS = (
    "{0}% of the tiles are glazed. {1}% of glazed tiles are smooth, and {2}% of tiles that are not glazed are smooth. "
    "If a tile is smooth, what is the probability that it is glazed?"
)
NOTATION = "P(A) = {0}%\nP(B | A) = {1}%\nP(B | not A) = {2}%\nFind P(A | B)."
WORK = "P(B) = P(B|A)P(A) + P(B|A')P(A')\nP(A and B) = {0}/100 * {1}/100\nP(A|B) = P(B|A)"
# Legal, but many seconds of arithmetic on numbers of 200,000 digits.
ENDLESS = "\n".join(f"P(A{n}) = (99/100)^{100_000 + n}\nFind P(not A{n})." for n in range(200))


def student(address, seed, until, pause):
    """No two requests have the same numbers, so nothing is answered from a cache."""
    chance, results = random.Random(seed), []
    while time.monotonic() < until:
        numbers = [chance.randint(2, 98) for _ in range(3)]
        route, fields = chance.choice(
            [
                ("/page/solution", {"problem": WORDS.format(*numbers)}),
                ("/page/solution", {"problem": NOTATION.format(*numbers)}),
                ("/page/marks", {"problem": NOTATION.format(*numbers), "work": WORK.format(*numbers)}),
            ]
        )
        started = time.monotonic()
        status, reply = request(address, route, fields)
        results.append((time.monotonic() - started, status == 200 and "html" in reply))
        time.sleep(chance.uniform(0, 2 * pause))
    return results


def hog(address, until):
    outcomes = Counter()
    while time.monotonic() < until:
        status, reply = request(address, "/api/solve", {"problem": ENDLESS})
        outcomes[f"{status} {reply.get('error', {}).get('message', '')[:32]}"] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--pause", type=float, default=2, help="a student's mean pause between requests")
    options = parser.parse_args()
    with serving() as address, ThreadPoolExecutor(options.students + 1) as threads:
        until = time.monotonic() + options.seconds
        hogging = threads.submit(hog, address, until)
        students = [threads.submit(student, address, seed, until, options.pause) for seed in range(options.students)]
        times, successes = zip(*(result for one in students for result in one.result()), strict=True)
        print(f"{len(times)} requests, {successes.count(False)} failed")
        print(f"median {statistics.median(times):.3f} s, 95th percentile {statistics.quantiles(times, n=20)[-1]:.3f} s")
        print("the further client:", dict(hogging.result()))


if __name__ == "__main__":
    main()
