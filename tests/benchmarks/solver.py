"""Times the general solver, from the text to the checked and printed solution.

python tests/benchmarks/solver.py
"""

import itertools
import random
import resource
import time
from fractions import Fraction

import symbayes
from symbayes.derive.solver import Solver
from symbayes.read.problem import read_problem

SCREENING = "P(D) = 0.01\nP(T | D) = 0.9\nP(T | not D) = 0.05\nFind P(D | T)."


def unstructured(events, facts, seed=1):
    """Random marginals, joints and conditionals of a random distribution, and a question that they leave open."""
    rng = random.Random(seed)
    names = [f"E{number}" for number in range(events)]
    weights = {world: rng.randint(1, 9) for world in itertools.product((0, 1), repeat=events)}

    def mass(chosen):
        return sum(weight for world, weight in weights.items() if all(world[index] for index in chosen))

    def spelled(chosen):
        return " and ".join(names[index] for index in chosen)

    subsets = [s for size in range(2, events + 1) for s in itertools.combinations(range(events), size)]
    lines = [f"P({name}) = {Fraction(mass([index]), mass([]))}" for index, name in enumerate(names)]
    for first, *rest in rng.sample(subsets[: max(3 * facts, 28)], facts - events):
        if rng.random() < 0.5:
            lines.append(f"P({names[first]} | {spelled(rest)}) = {Fraction(mass([first, *rest]), mass(rest))}")
        else:
            lines.append(f"P({spelled([first, *rest])}) = {Fraction(mass([first, *rest]), mass([]))}")
    return "\n".join([*lines, f"Find P({names[0]} or not {names[1]} | {spelled(range(2, 5))})."])


def hypotheses(count, missing=0, declared=True):
    names = [f"h{number}" for number in range(1, count + 1)]
    whole = count * (count + 1) // 2
    lines = [f"{', '.join(names)} partition the sample space."] * declared
    lines += [f"P({name}) = {number}/{whole}" for number, name in enumerate(names, 1)]
    lines += [f"P(D | {name}) = 0.{1 + number % 9}" for number, name in enumerate(names[missing:])]
    return "\n".join([*lines, f"Find P({names[-1]} | D)."])


def independent(count):
    names = [f"A{number}" for number in range(count)]
    lines = [f"{', '.join(names)} are independent.", *(f"P({name}) = 0.{1 + n % 9}" for n, name in enumerate(names))]
    return "\n".join([*lines, f"Find P({' or '.join(names)})."])


def ring(count):
    lines = [f"P(A{number} or A{(number + 1) % count}) = 0.5" for number in range(count)]
    return "\n".join([*lines, f"Find P(A0 and A{count // 2})."])


def timed(label, text):
    started = time.process_time()
    solution = symbayes.solve(text)
    solution.text()
    seconds = time.process_time() - started
    print(f"{label:48} {seconds:6.2f} s  {solution.to_dict()['answers'][-1]['status']}", flush=True)
    return seconds


def main():
    symbayes.solve(SCREENING).text()
    problem = read_problem(SCREENING, True)[0]
    started = time.process_time()
    for _ in range(200):
        Solver(problem.facts, problem.style).check()
    print(f"{'consistency of an everyday problem':48} {(time.process_time() - started) * 5:6.2f} ms")
    for facts in (16, 40, 100, 255):
        timed(f"8 events, {facts} facts", unstructured(8, facts))
    for label, options in (("", {}), (", one likelihood missing", {"missing": 1}), (", assumed", {"declared": False})):
        small, large = (timed(f"{count:,} hypotheses{label}", hypotheses(count, **options)) for count in (100, 1000))
        print(f"{'    ratio':48} {large / small:6.1f}")
    timed("10 hypotheses, assumed", hypotheses(10, declared=False))
    timed("20 independent events", independent(20))
    timed("12 events, 24 facts", unstructured(12, 24))
    timed("16 events in a ring (past the limit)", ring(16))
    print(f"{'peak memory':48} {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:6.0f} MB")


if __name__ == "__main__":
    main()
