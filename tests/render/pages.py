"""Problems that strain a page, and the programs that typeset one."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import symbayes

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.txt"))
FIGURES = ("tree", "table", "frequencies", "bars")
SCREENING = """
D: the part is cracked
T: the scanner beeps
P(D) = 0.02; P(T | D) = 0.9; P(T | not D) = 0.05
Find P(D | T).
"""
HOSTILE = ["50% & $5", r"a_b#c \input{x}", "<b>x</b> *y* `z`", "Größe ~^ é", "#read(1) // ]", "中文 ≥ α"]


def causes(names, evidence="E"):
    """Bayes' rule over cases with these names. The likelihoods are 1/2, 1/3, 1/4, ..."""
    quoted = [f'"{name}"' for name in names]
    lines = [f"{', '.join(quoted)} partition the sample space."]
    for index, name in enumerate(quoted):
        lines += [f"P({name}) = 1/{len(names)}", f'P("{evidence}" | {name}) = 1/{index + 2}']
    return "\n".join([*lines, f'Find P({quoted[0]} | "{evidence}").'])


LONG_NAMES = [f"Shipment from the {place} Warehouse" for place in ("North", "South", "East", "West", "Port", "Hill")]
HARD = {
    "long names": causes(LONG_NAMES, "The parcel arrives badly damaged"),
    "a name wider than the page": causes(["W" * 90, "m" * 150]),
    "hostile names": causes(HOSTILE),
    "many cases": causes([f"h{number}" for number in range(32)]),
    "thousands of digits": "P(A) = (99/100)^2500; P(B | A) = 0.5; P(B | not A) = 0.25; Find P(A | B).",
    "tiny values": "P(A) = 1e-9; P(B | A) = 0.999; P(B | not A) = 2.5e-3; Find P(A | B). Find P(not A | B).",
    "symbols": "P(H) = theta; P(E | H) = sensitivity; P(E | H^c) = 1 - specificity; Find P(H | E). Find P(H^c | E^c).",
}


@cache
def solved(text):
    return symbayes.solve(text)


def example(path):
    table = path.with_suffix(".csv")
    return symbayes.load(path, table if table.exists() else None).solve()


def needs(program):
    """Skips where the program is missing, except in CI, which installs it."""
    return pytest.mark.skipif(not shutil.which(program) and not os.environ.get("CI"), reason=f"needs {program}")


def run(*command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, timeout=120, text=True, errors="replace")


def typeset(source, folder):
    """The PDF. Fails on an error, an overfull box or a lost character."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    result = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex", folder=folder)
    log = (folder / "page.log").read_text(errors="replace")
    assert result.returncode == 0, log[-1500:]
    assert re.findall(r"^(?:Overfull|Missing character).*\n.*", log, re.MULTILINE) == []
    return folder / "page.pdf"


def joined(documents):
    """Standalone documents as one, since starting pdflatex costs more than running it."""
    parts = [re.split(r"\\(?:begin|end)\{document\}", document) for document in documents]
    preamble = max((part[0] for part in parts), key=len)
    return preamble + "\\begin{document}" + "\\clearpage".join(part[1] for part in parts) + "\\end{document}"
