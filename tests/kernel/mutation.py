"""Mutation testing of the kernel: python -m tests.kernel.mutation [MODULE ...]

Each mutant meets the cases of this folder's tests that reach its statement, until one fails. The derivations are found
once, by the kernel as it is. The exit status is 1 if a mutant survives that survivors.txt does not explain.
"""

import ast
import contextlib
import gc
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

import symbayes.kernel
from symbayes.kernel import experiments, networks
from symbayes.plugins import modules_of
from tests.kernel import test_alterations
from tests.kernel.mutants import Mutant, mutants_of
from tests.kernel.samples import HERE, SAMPLES, Place, places_in

KERNEL = Path(symbayes.kernel.__file__).parent
MODULES = ("test_single_steps", "test_false_answers", "test_counting", "test_rules")
MODULES += tuple(path.stem for path in sorted(HERE.glob("test_forged_*.py")))
MOST_BYTES = 4 * 2**30
Line = tuple[str, int]


class OutOfTime(BaseException):
    """Not an Exception, so that the kernel cannot swallow it."""


@dataclass(eq=False)
class Case:
    run: Callable[[], None]
    is_alteration: bool = False
    seconds: float = 0
    raised_at: set[Line] = field(default_factory=set)


def cases() -> Iterator[Case]:
    for sample in SAMPLES:
        yield Case(partial(test_alterations.test_a_genuine_derivation_is_accepted, sample))
    for name in MODULES:
        module = import_module(f"tests.kernel.{name}")
        for test in (test for name, test in vars(module).items() if name.startswith("test_")):
            names, rows = next((mark.args for mark in getattr(test, "pytestmark", ())), ((), [()]))
            yield from (Case(partial(test, row) if isinstance(names, str) else partial(test, *row)) for row in rows)
    for sample, rule in test_alterations.STEPS:
        for alteration in test_alterations.falsifications(sample, rule):
            yield Case(partial(_assert_rejected, places_in(sample)[rule], alteration.step), is_alteration=True)


def _assert_rejected(place: Place, step) -> None:
    assert place.objection(step) is not None


def coverage(every: list[Case]) -> dict[Line, list[Case]]:
    """The cases that reach each line. All of them have to pass."""
    reaching = defaultdict(list)
    for case in every:
        if not case.is_alteration:
            _forget()
        started = time.process_time()
        for line in _traced(case):
            reaching[line].append(case)
        case.seconds = time.process_time() - started
    return reaching


def _traced(case: Case) -> set[Line]:
    lines, folder = set(), str(KERNEL)

    def in_kernel(frame, event, _):
        (case.raised_at if event == "exception" else lines).add((frame.f_code.co_filename, frame.f_lineno))
        return in_kernel

    sys.settrace(lambda frame, *_: in_kernel if frame.f_code.co_filename.startswith(folder) else None)
    try:
        case.run()
    finally:
        sys.settrace(None)
    return lines


def _forget() -> None:
    experiments._counter.cache_clear()
    networks._GRAPHS.clear()


def cases_for(mutant: Mutant, reaching: dict[Line, list[Case]]) -> list[Case]:
    """The likeliest to fail come first."""
    statement, path = mutant.statement, mutant.module.__file__
    body = getattr(statement, "body", None)
    numbers = range(statement.lineno, body[0].lineno if body else statement.end_lineno + 1)
    if statement is mutant.definition:
        name, source = ast.unparse(statement.targets[0]), Path(path).read_text("utf-8").splitlines()
        numbers = [number for number, text in enumerate(source, 1) if name in text]
    lines = {(path, number) for number in numbers}
    found = dict.fromkeys(case for line in sorted(lines) for case in reaching.get(line, ()))
    if ast.unparse(statement).startswith("require("):
        # A requirement has no effects, so an alteration that is rejected elsewhere still is.
        found = [case for case in found if not case.is_alteration or lines & case.raised_at]
    return sorted(found, key=lambda case: (case.is_alteration and lines.isdisjoint(case.raised_at), case.seconds))


def killer(mutant: Mutant, candidates: list[Case]) -> Case | None:
    with mutant.applied():
        _forget()
        for case in candidates:
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, 3 + 10 * case.seconds)
                case.run()
            except (Exception, OutOfTime, pytest.fail.Exception):
                return case
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def explanations() -> dict[str, str]:
    """Each survivor that is expected, with the heading that it stands under."""
    reasons, heading = {}, ""
    for line in (HERE / "survivors.txt").read_text("utf-8").splitlines():
        if line.startswith("## "):
            heading = line[3:]
        elif line and not line.startswith("#"):
            reasons[line] = heading
    return reasons


def prepare() -> None:
    def interrupt(*_):
        raise OutOfTime

    signal.signal(signal.SIGVTALRM, interrupt)
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    modules_of("symbayes.kernel")


def main(names: list[str]) -> int:
    prepare()
    reaching, reasons, outcomes = coverage(list(cases())), explanations(), Counter()
    gc.set_threshold(100_000)
    for name in names or sorted(path.stem for path in KERNEL.glob("[a-z]*.py")):
        killers: list[Case] = []
        for mutant in mutants_of(import_module(f"symbayes.kernel.{name}")):
            candidates = cases_for(mutant, reaching)
            recent = [case for case in dict.fromkeys(killers[:-6:-1]) if case in candidates]
            found = killer(mutant, recent + candidates)
            killers += [found] if found else []
            outcome = "killed" if found else reasons.get(mutant.name, "unexplained")
            outcomes[outcome] += 1
            if outcome == "unexplained":
                print(f"{mutant.name}  (line {mutant.statement.lineno})", flush=True)
    print(f"{outcomes.total()} mutants in {time.process_time():.0f} s of CPU")
    for outcome, count in outcomes.most_common():
        print(f"{count:6} {outcome}")
    return int("unexplained" in outcomes)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
