"""Times symbayes beside other tools, in one run, and prints the ratios that docs/networks.md reports.

    pip install ".[benchmark]"
    python tests/benchmarks/networks.py child.bif alarm.bif [--peers pgmpy pyAgrum] [--only queries chains]

Times are CPU seconds, child processes included. It needs a Unix.
"""

import argparse
import itertools
import os
import random
import resource
import signal
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

from peers import PEERS
from sympy import Eq, Rational, stats
from sympy.core.cache import clear_cache

import symbayes
from symbayes.files import read_text
from symbayes.read.bif import read_bif

PARTS = ("queries", "memory", "chains", "start")
MOST_EVIDENCE = 5
ROUNDS = 5
SLOW_SECONDS = 0.05
TWO_CAUSES = "P(S) = 0.4; P(C) = 0.6; P(K | S) = 0.5; P(K | C) = 1; Find P(S | K)."


class TooSlow(BaseException):
    """Not an Exception, so that the tool under test cannot swallow it."""


def cpu():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(function, *arguments):
    started = cpu()
    result = function(*arguments)
    return cpu() - started, result


def within(seconds, function, *arguments):
    """Gives up after that many seconds by the clock, since a tool may be waiting for a program of its own."""

    def interrupt(*_):
        raise TooSlow

    signal.signal(signal.SIGALRM, interrupt)
    signal.alarm(seconds)
    try:
        return function(*arguments)
    finally:
        signal.alarm(0)


def sampled_world(network, chance):
    tables, world = {table.variable: table for table in network.tables}, {}
    for name in network.graph.rank:
        table = tables[name]
        conditions = list(itertools.product(*(tables[parent].values for parent in table.parents)))
        row = table.rows[conditions.index(tuple(world[parent] for parent in table.parents))]
        world[name] = chance.choices(table.values, list(map(Fraction, row.split())))[0]
    return world


def random_queries(network, count):
    """Each has 0 to 5 observations, from a world drawn from the network so that they are possible."""
    chance = random.Random(1)
    for index in range(count):
        world = sampled_world(network, chance)
        name, *known = chance.sample(sorted(world), min(len(world), 1 + index % (MOST_EVIDENCE + 1)))
        yield name, world[name], {other: world[other] for other in known}


def question(name, value, evidence):
    given = ", ".join(f"{known} = {seen}" for known, seen in evidence.items())
    return f"Find P({name} = {value}{' | ' * bool(given)}{given})."


def least_times(tools, queries, limit):
    """The tools take turns at each query, so a change in the machine's load falls on all of them."""
    times = {tool: [] for tool in tools}
    for query in queries:
        expected = None
        for tool, ask in tools.items():
            if isinstance(times[tool], str):
                continue
            try:
                seconds, answer = within(limit, timed, ask, *query)
            except TooSlow:
                times[tool] = f"> {limit} s"
                continue
            except Exception as error:
                times[tool] = type(error).__name__
                continue
            expected = float(answer) if expected is None else expected
            for _ in range(ROUNDS - 1 if seconds < SLOW_SECONDS else 0):
                clear_cache()
                seconds = min(seconds, timed(ask, *query)[0])
            times[tool] = [*times[tool], seconds] if abs(float(answer) - expected) < 1e-6 else "disagrees"
    return times


def compare_queries(paths, peers, count, limit):
    print(f"\nMean time of {count} queries, and symbayes' time over each peer's\n")
    print("| network | symbayes | " + " | ".join(peers) + " |\n" + "| --- " * (len(peers) + 2) + "|")
    for path in paths:
        network, loaded = read_bif(read_text(path)).facts[-1], symbayes.load(path)
        tools = {"symbayes": lambda *query, loaded=loaded: loaded.ask(question(*query)).exact}
        for peer in peers:
            try:
                tools[peer] = within(6 * limit, PEERS[peer], network)
            except TooSlow:
                continue
        queries = list(random_queries(network, count))
        least_times(
            {tool: tools[tool] for tool in tools if tool in ("symbayes", "pgmpy")}, queries[:2], limit
        )  # imports
        times = least_times(tools, queries, limit)
        own = statistics.fmean(times["symbayes"])
        cells = [times.get(peer, f"> {limit} s") for peer in peers]
        means = [cell if isinstance(cell, str) else statistics.fmean(cell) for cell in cells]
        shown = [mean if isinstance(mean, str) else f"{mean * 1000:.3g} ms, {own / mean:.2g}×" for mean in means]
        print(f"| {path.stem} | {own * 1000:.3g} ms | " + " | ".join(shown) + " |", flush=True)


def peak_memory(paths):
    print("\nPeak memory of the command line: a root given every leaf, and the most probable explanation\n")
    for path in paths:
        network = read_bif(read_text(path)).facts[-1]
        world = sampled_world(network, random.Random(1))
        parents = {parent for table in network.tables for parent in table.parents}
        root = next(name for name in world if name in parents)
        asked = question(root, world[root], {name: value for name, value in world.items() if name not in parents})
        command = [sys.executable, "-m", "symbayes", "solve", path, "--ask", f"{asked} Find the MPE."]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{path.stem}: {megabytes:.0f} MB, {usage.ru_utime + usage.ru_stime:.1f} s" + " (failed)" * bool(status))


def chain(length):
    rows = (
        f"X{i - 1} -> X{i}; P(X{i} | X{i - 1}) = 0.{90 + i % 9}; P(X{i} | not X{i - 1}) = 0.0{1 + i % 7}"
        for i in range(2, length + 1)
    )
    return "\n".join(["P(X1) = 0.3", *rows, f"Find P(X1 | X{length})."])


def compare_chains():
    short, long = (min(timed(symbayes.solve, chain(length))[0] for _ in range(3)) for length in (100, 1000))
    print(f"\nA chain in notation, read, solved and checked: 100 variables {short:.2f} s, 1,000 {long:.2f} s", end="")
    print(f", ratio {long / short:.1f}")


def two_causes_by_sympy():
    first = stats.Bernoulli("S", Rational(2, 5))
    effect = first * stats.Bernoulli("K", Rational(1, 2)) + (1 - first)
    return stats.P(Eq(first, 1), Eq(effect, 1))


def compare_starts(problem):
    def run(*arguments):
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)

    def uncached(function):
        clear_cache()
        return timed(function)[0]

    source = [problem] if problem else ["--text", TWO_CAUSES]
    cold = [(timed(run, "-m", "symbayes", "solve", *source)[0], timed(run, "-c", "import sympy")[0]) for _ in range(9)]
    own, bare = map(min, zip(*cold, strict=True))
    print(f"\nCold: symbayes solve {own:.2f} s, import sympy {bare:.2f} s, ratio {own / bare:.2f}")
    warm = [(uncached(lambda: symbayes.solve(TWO_CAUSES).latex()), uncached(two_causes_by_sympy)) for _ in range(30)]
    own, bare = map(min, zip(*warm, strict=True))
    print(f"Warm: with LaTeX {own * 1000:.1f} ms, sympy.stats {bare * 1000:.1f} ms, ratio {own / bare:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("networks", nargs="*", type=Path, help="BIF files")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--queries", type=int, default=30, help="how many for each network")
    parser.add_argument("--limit", type=int, default=10, help="seconds after which a peer is given up")
    parser.add_argument("--problem", help="the file for the cold start; by default, Bayes' rule with two causes")
    options = parser.parse_args()
    if "queries" in options.only and options.networks:
        compare_queries(options.networks, options.peers, options.queries, options.limit)
    if "memory" in options.only and options.networks:
        peak_memory(options.networks)
    if "chains" in options.only:
        compare_chains()
    if "start" in options.only:
        compare_starts(options.problem)


if __name__ == "__main__":
    main()
