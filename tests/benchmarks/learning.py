"""How the time to solve and check a problem grows with its observations and its hypotheses.

python tests/benchmarks/learning.py
"""

import time

import symbayes


def problem(hypotheses, observations):
    names = [f"h{number}" for number in range(1, hypotheses + 1)]
    lines = [f"H = {{{', '.join(names)}}}", "X = {red, white}"]
    lines += [f"P({h}) = 1/{hypotheses}; P(red | {h}) = {n}/{hypotheses + 1}" for n, h in enumerate(names, 1)]
    red = 3 * observations // 5
    return "\n".join([*lines, f"We observe {red} red and {observations - red} white.", "Find P(next red | data)."])


def seconds(text):
    started = time.process_time()
    symbayes.solve(text)
    return time.process_time() - started


if __name__ == "__main__":
    seconds(problem(2, 5))  # builds the parser
    smallest = seconds(problem(5, 10))
    for size in ((5, 10), (5, 1_000), (5, 30_000), (50, 100), (200, 100)):
        taken = smallest if size == (5, 10) else seconds(problem(*size))
        case = f"{size[0]:>4} hypotheses, {size[1]:>6,} observations"
        print(f"{case}: {taken:5.2f} s, {taken / smallest:5.1f} times the first")
