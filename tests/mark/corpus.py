"""The scripts in scripts/*.txt. Each stands under "## verdict line mistake", where - allows any name or none."""

import re
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    place: str
    problem: str
    work: str
    verdict: str
    line: int | None = None
    mistake: str | None = None


def cases():
    for path in sorted((Path(__file__).parent / "scripts").glob("*.txt")):
        text, problem = path.read_text("utf-8"), ""
        for part in re.finditer(r"^(##+) (.*)\n((?:(?!##).*\n)*)", text, re.MULTILINE):
            if part[1] == "####":
                problem = part[3].strip()
                continue
            verdict, *error = part[2].split()
            place = f"{path.name}:{text.count(chr(10), 0, part.start()) + 1}"
            expected = (int(error[0]), error[1].strip("-") or None) if error else ()
            yield Case(place, problem, part[3].rstrip(), verdict, *expected)
