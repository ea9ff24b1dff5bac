"""Times large experiments: read, derived, checked by the kernel and printed.

python tests/benchmarks/experiments.py
"""

import sys
import time

import symbayes

SMALL = "X = 3 tosses of a coin; Find P(count(heads in X) = 2)."
LARGE = {
    "1,000 trials": "Part gives bad (0.37), good (0.63); X = 1000 trials of Part; Find P(count(bad in X) <= 350).",
    "a 13-card hand": "X = 13 draws from a deck without replacement; "
    "Find P(count(aces in X) >= 2 and count(spades in X) >= 5).",
    "the sum of 50 dice": "X = 50 rolls of a die; Find P(sum(X) >= 190).",
    "9,000 digits": "Part gives bad (0.001), good (0.999); X = 3000 trials of Part; Find P(count(bad in X) >= 2).",
}


def seconds(text):
    started = time.process_time()
    printed = symbayes.solve(text).text()
    return time.process_time() - started, printed


def main():
    seconds(SMALL)  # builds the parser
    base, _ = seconds(SMALL.replace("2", "1"))
    slow = False
    for name, text in LARGE.items():
        taken, printed = seconds(text)
        slow |= taken >= 1
        print(f"{name}: {taken:.2f} s of CPU, {taken / base:.0f} times 3 tosses; {len(printed)} characters printed")
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
