"""Times naive Bayes and the MDL tree on random tables, from reading the file to the checked, printed solution.

python tests/benchmarks/tables.py
"""

import csv
import random
import tempfile
import time
from pathlib import Path

import openpyxl

import symbayes

CLASSIFY = "Classify " + ", ".join(f"A{index} = v1" for index in range(8)) + " by naive Bayes with Laplace smoothing."
TREE = "Find the MDL decision tree."
# Question, rows, attributes, values of each, share of labels that are random. Pure noise prunes least.
RUNS = [
    (CLASSIFY, 100_000, 8, 4, 0.2),
    (TREE, 1_000, 8, 2, 0.1),
    (TREE, 1_000, 8, 3, 0.1),
    (TREE, 1_000, 8, 3, 1.0),
    (TREE, 1_000, 8, 5, 1.0),
    (TREE, 1_000, 8, 20, 1.0),
    (TREE, 1_000, 12, 2, 1.0),
    (TREE, 1_000, 10, 3, 1.0),
    (TREE, 10_000, 8, 3, 1.0),
    (TREE, 3_700, 12, 2, 1.0),
    (TREE, 5_000, 30, 3, 1.0),
]


def write_table(path, rows, attributes, values, noise):
    chance = random.Random(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"A{index}" for index in range(attributes)), "Class"])
        for _ in range(rows):
            row = chance.choices(range(values), k=attributes)
            label = chance.randrange(2) if chance.random() < noise else (row[0] + row[1] * row[2]) % 2
            writer.writerow([*(f"v{value}" for value in row), f"c{label}"])


def as_workbook(path):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in csv.reader(path.read_text().splitlines()):
        sheet.append(row)
    book.save(path)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for suffix, (question, *shape) in [*(("csv", run) for run in RUNS), ("xlsx", RUNS[0])]:
            path = Path(folder) / f"table.{suffix}"
            write_table(path, *shape)
            if suffix == "xlsx":
                as_workbook(path)
            started = time.process_time()
            try:
                solution = symbayes.solve(question, data=path)
                solution.text()
                outcome = solution.status
            except symbayes.SymbayesError as error:
                outcome = f"refused ({error.kind})"
            size = "{:>7,} rows, {:>2} attributes of {:>2} values, noise {:.0%}".format(*shape)
            task = "tree" if question == TREE else "naive Bayes"
            print(f"{task:<11} {suffix:<4} {size}: {time.process_time() - started:.2f} s, {outcome}")


if __name__ == "__main__":
    main()
