"""Seeded damage to the examples of the manual. `python -m tests.fuzzing KIND FIRST_SEED COUNT` runs more of it."""

import copy
import random
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

import symbayes
from symbayes.publish.templates import Template

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
TOKEN = re.compile(r"\\?[^\W\d]+|[0-9]+(?:\.[0-9]+)?|\s+|.")
ODD_WORDS = "0 1 2 -1 0.5 1e9 1/0 p n -> not and or data next"
ODD_TOKENS = [*ODD_WORDS.split(), *"(){}|,;=<^!'\"\\%~√é\n", ""]
ODD_VALUES = [None, True, 0, -1, 1, 10**30, 0.5, "", "0", "p", [], [[]], {}, {"kind": "num", "text": "0"}]


@cache
def problems():
    pages = (page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))
    fenced = [text for page in pages for text in re.findall(r"^```symbayes\n(.*?)^```", page, re.MULTILINE | re.DOTALL)]
    texts = [*fenced, *(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.txt")))]
    return [re.sub(r"#.*\n", "", text) for text in texts if not re.search("# (error|data)|--data", text)]


@cache
def saved(text):
    return symbayes.solve(text, trust_reading=True).to_dict()


def damaged(text, rng):
    tokens = TOKEN.findall(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        place = rng.choice([index for index, token in enumerate(tokens) if token != " "])
        alike = [token for token in tokens if token[:1].isdigit() == tokens[place][:1].isdigit() and token.isalnum()]
        other = rng.choice(rng.choice([ODD_TOKENS, alike or tokens, alike or tokens, ["0", "1", "p"]]))
        tokens[place] = rng.choice([other, other, other, f"{tokens[place]} {other}"])
    lines = "".join(tokens).split("\n")
    if rng.random() < 0.3:
        lines[rng.randrange(len(lines))] = rng.choice(["", rng.choice(rng.choice(problems()).split("\n"))])
    return "\n".join(lines)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def problem(rng, folder):
    solution = symbayes.solve(damaged(rng.choice(problems()), rng))
    assert solution.text()
    assert solution.latex()
    assert symbayes.verify(solution.to_dict())


def network(rng, folder):
    path = folder / "network.bif"
    path.write_text(damaged((EXAMPLES / "bakery.bif").read_text("utf-8"), rng), "utf-8")
    assert symbayes.load(path).ask("Find P(Kitchen = cold | Crumb = dense).").text()


def table(rng, folder):
    texts = [(EXAMPLES / name).read_text("utf-8") for name in ("seedlings.csv", "seedlings.txt")]
    which = rng.randrange(2)
    texts[which] = damaged(texts[which], rng)
    (folder / "table.csv").write_text(texts[0], "utf-8")
    assert symbayes.solve(texts[1], data=folder / "table.csv").text()


def template(rng, folder):
    assert Template(damaged(rng.choice(sorted(EXAMPLES.glob("*.template"))).read_text("utf-8"), rng))


def solution(rng, folder):
    data = copy.deepcopy(saved(rng.choice(problems())))
    found = list(places(data))
    holder, key = rng.choice(found)
    alike = [other[name] for other, name in found if name == key]
    holder[key] = copy.deepcopy(rng.choice(rng.choice([ODD_VALUES, alike])))
    try:
        verdict = symbayes.verify(data)
    except symbayes.SymbayesError as error:
        raise AssertionError("verify has to answer") from error
    assert verdict in (True, False)


KINDS = {kind.__name__: kind for kind in (problem, network, table, template, solution)}


def attempt(kind, seed, folder):
    """Raises whatever should not come out."""
    try:
        KINDS[kind](random.Random(seed), folder)
    except symbayes.SymbayesError as error:
        if "fault in symbayes" in error.message:
            raise


if __name__ == "__main__":
    first, count = map(int, sys.argv[2:])
    with tempfile.TemporaryDirectory() as name:
        for number in range(first, first + count):
            attempt(sys.argv[1], number, Path(name))
