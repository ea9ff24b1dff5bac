"""Times 200 variants with their key, in each format: python tests/benchmarks/sheets.py [TEMPLATE ...]"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import symbayes

COUNT = 200


def seconds(action, *arguments):
    start = time.process_time()
    result = action(*arguments)
    return time.process_time() - start, result


def solve_all(problems):
    return [symbayes.solve(problem) for problem in problems]


def main():
    templates = (
        map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(Path(__file__).parents[2].glob("examples/*.template"))
    )
    for template in templates:
        for seed, suffix in enumerate((".tex", ".pdf", ".xml")):
            with TemporaryDirectory() as folder:
                taken, made = seconds(symbayes.sheet, template, Path(folder, f"sheet{suffix}"), COUNT, seed)
            solving, _ = seconds(solve_all, made.problems)
            print(f"{template.name} {suffix}: {taken:.1f} s of CPU, {taken / solving:.1f} times that of solving alone")


if __name__ == "__main__":
    main()
