"""Times `grade` on generated classes, in which hardly any two scripts are alike.

python tests/benchmarks/grading.py [COUNT ...]
"""

import csv
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROBLEM = "P(F) = 0.04\nP(A | F) = 0.95\nP(A | not F) = 0.1\nFind P(F | A).\n"
OPENINGS = ["", "Use Bayes' rule.", "Question {n}", "Given: P(F) = 0.04, P(A|F) = 0.95", "Imagine {n}00 machines."]


def script(chance):
    """About half are wrong, by a slip in a random digit or by a faulty rule."""
    times, other = chance.choice(["*", " * ", " × ", " \\cdot ", " x "]), chance.choice(["F'", "~F", "not F", "F^c"])
    hit, miss = (value if chance.random() < 0.9 else chance.randrange(11, 99) / 100 for value in (0.95, 0.1))
    total = round(hit * 0.04 + miss * 0.96 + (chance.random() < 0.15) * chance.randrange(1, 400) / 1000, 4)
    digits, people = chance.randrange(2, 7), 1000 * chance.randrange(1, 500)
    routes = [
        f"P(A) = P(A|F)P(F) + P(A|{other})P({other})\n= {hit}{times}0.04 + {miss}{times}0.96\n= {total}\n"
        f"P(F|A) = P(A|F)P(F)/P(A)\n= {hit * 0.04:.4g}/{total} = {hit * 0.04 / total:.{digits}f}",
        f"faulty: {people}{times}0.04 = {people // 25}\nrings: {people // 25}{times}{hit} = {people * hit / 25:.0f}\n"
        f"P(F|A) = {people * hit / 25:.0f}/{people * total:.0f} ≈ {hit * 4 / total:.{digits - 1}f}%",
        f"\\begin{{align*}}\nP(F \\mid A) &= \\frac{{{hit}{times}0.04}}{{{hit}{times}0.04 + {miss}{times}0.96}} \\\\\n"
        f"&= \\frac{{{hit * 0.04:.4g}}}{{{total}}} \\approx {hit * 0.04 / total:.{digits}f}\n\\end{{align*}}",
        f"P(F|A) = P(A|F)/(P(A|F) + P(A|{other}))\n= {hit}/({hit} + {miss}) = {hit / (hit + miss):.{digits}f}",
    ]
    return chance.choice(OPENINGS).format(n=chance.randrange(1, 99)) + "\n" + chance.choices(routes, [4, 2, 3, 1])[0]


def measure(count, folder):
    chance = random.Random(count)
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("Student", "Work"), *((f"Student {n}", script(chance)) for n in range(count))])
    (folder / "problem.txt").write_text(PROBLEM)
    command = [sys.executable, "-m", "symbayes", "grade", "problem.txt", "class.csv", "-o", "marks.csv"]
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    summary = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(summary.splitlines()[0])
    print(f"  {seconds:.1f} s, {cpu:.1f} s of CPU, {after.ru_maxrss / 1024:.0f} MB in the largest process")
    return seconds, cpu


def main():
    counts = [int(argument) for argument in sys.argv[1:]] or [1_000, 10_000]
    with tempfile.TemporaryDirectory() as folder:
        first, *_, last = [measure(count, Path(folder)) for count in counts] * 2
    elapsed, cpu = last[0] / first[0], last[1] / first[1]
    print(f"{counts[-1]:,} against {counts[0]:,}: {elapsed:.1f} times the time, {cpu:.1f} the CPU")


if __name__ == "__main__":
    main()
