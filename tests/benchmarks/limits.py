"""What it costs the command line to refuse input past each limit, and growth at ten times the size.

python -m tests.benchmarks.limits
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

from symbayes import limits
from tests.test_limits import PAST_A_LIMIT, names

COIN = "H = {a, b}; X = {r, w}; P(a) = 0.5; P(r | a) = 0.9; P(r | b) = 0.2. "
CLASSIFY = "Classify A0 = a by naive Bayes."


def table(columns, rows):
    header = names(columns).replace(" ", "") + "\n"
    return header + (",".join(["a"] * columns) + "\n" + ",".join(["b"] * columns) + "\n") * (rows // 2)


def chain(length):
    declared = "".join(f"variable A{i} {{ type discrete [ 2 ] {{ y, n }}; }}\n" for i in range(length))
    tables = (f"probability ( A{i + 1} | A{i} ) {{ (y) 0.9, 0.1; (n) 0.2, 0.8; }}\n" for i in range(length - 1))
    return declared + "probability ( A0 ) { table 0.5, 0.5; }\n" + "".join(tables)


# Each gives a question and then, if it is about one, a file's suffix and its text.
REFUSED = {
    **{name: lambda text=text: (text + "\nFind P(A).",) for name, text in PAST_A_LIMIT.items()},
    "observations": lambda: (COIN + "We observe 30001 r. Find h_MAP.",),
    "file": lambda: (CLASSIFY, ".csv", " " * (limits.FILE_BYTES + 1)),
    "workbook": lambda: (CLASSIFY, ".xlsx", " " * (limits.FILE_BYTES + 1)),
    "rows": lambda: (CLASSIFY, ".csv", table(3, 1_000_002)),
    "columns": lambda: (CLASSIFY, ".csv", table(1_001, 1_000)),
    "cells": lambda: (CLASSIFY, ".csv", table(1_000, 49_000)),
    "tree search": lambda: ("Find the MDL decision tree.", ".csv", table(30, 5_000)),
    "BIF characters": lambda: ("Find P(A0 = y).", ".bif", " " * 20_000_001),
    "BIF entries": lambda: ("Find P(A0 = y).", ".bif", chain(22) + f"probability ( A21 | {names(21)} ) {{ }}"),
}
GROWING = {
    "300 facts, one to a line": lambda n: ("\n".join(f"P(A{i}) = 0.5" for i in range(300 * n)) + "\nFind P(A1).",),
    "300 facts on one line": lambda n: (", ".join(f"P(A{i}) = 0.5" for i in range(300 * n)) + "\nFind P(A1).",),
    "100 questions": lambda n: ("P(A) = 0.5" + "\nFind P(not A)." * 100 * n,),
    "3,000 observations": lambda n: (COIN + f"We observe {2000 * n} r and {1000 * n} w. Find P(next r | data).",),
    "a table of 10,000 rows": lambda n: (CLASSIFY, ".csv", table(9, 10_000 * n)),
    "a BIF chain of 100 variables": lambda n: (f"Find P(A0 = y | A{100 * n - 1} = y).", ".bif", chain(100 * n)),
}


def arguments(folder, question, suffix=None, content=""):
    path = folder / f"input{suffix or '.txt'}"
    if suffix == ".xlsx":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
            book.writestr("sheet.xml", content)
    else:
        path.write_text(content if suffix else question, "utf-8")
    return [path] if not suffix else [path, "--ask", question] if suffix == ".bif" else ["-t", question, "--data", path]


def cost(case):
    """The exit status, CPU seconds and peak megabytes of one run, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "symbayes", "solve", *map(str, arguments(Path(folder), *case()))]
        silent = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
        _, status, used = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=silent), 0)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss // 1024


def shown(case):
    return "status {}, {:.1f} s, {} MB".format(*cost(case))


if __name__ == "__main__":
    print("one fact:", shown(lambda: ("P(A) = 0.5; Find P(not A).",)))
    for name, case_of in GROWING.items():
        print(f"{name}:", "; ten times that: ".join(shown(lambda n=n, f=case_of: f(n)) for n in (1, 10)), flush=True)
    for name, case in REFUSED.items():
        print(f"{name}: {shown(case)}", flush=True)
