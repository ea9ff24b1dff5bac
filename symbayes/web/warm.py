"""Imported once by the process that workers are forked from, so that each starts with its parsers built."""

import gc
import os
from contextlib import suppress

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would count against a worker's memory

import symbayes
from symbayes.web import jobs

for example in jobs.examples():
    with suppress(symbayes.SymbayesError):
        jobs.show_solution(example["problem"])
        if "work" in example:
            jobs.show_marks(example["problem"], example["work"])
gc.freeze()  # or each worker's collector would copy every shared page
