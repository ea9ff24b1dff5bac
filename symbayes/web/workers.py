"""Runs each job in a worker process, with limits on time and memory.

The pools of the standard library cannot stop one job. This one can, and it also moves a slow job aside: it runs on at
the lowest priority while a fresh worker takes its place, so an endless problem holds up nobody else.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from symbayes import deadline
from symbayes.errors import SymbayesError

_QUICK_SECONDS = 0.5
_MOST_SLOW_JOBS = 6
_LOWEST_PRIORITY = 19


@dataclass(frozen=True)
class Limits:
    seconds: float = 10
    megabytes: int = 1024
    waiting: int = 100
    """Requests that may be in hand at once. One more is told to come back."""
    body_bytes: int = 200_000


class Pool:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
        if forks:
            self._context.set_forkserver_preload(["symbayes.web.warm"])
        lanes = min(os.cpu_count() or 1, 8) + 1  # one spare, for a job not yet known to be slow
        self._quick_lanes = threading.Semaphore(lanes)
        self._processes = threading.Semaphore(lanes + _MOST_SLOW_JOBS)
        self._alive: set[_Worker] = set()
        self._idle = [self._start() for _ in range(lanes)]

    def run(self, job: Callable[..., Any], arguments: dict[str, Any]) -> Any:
        """The job's result, or the exception that it raised. It blocks, so call it from a thread."""
        with self._processes:
            with self._quick_lanes:
                worker = self._take()
                worker.connection.send((job, arguments))
                quick = worker.connection.poll(min(_QUICK_SECONDS, self._limits.seconds))
                outcome = worker.outcome() if quick else None
                if quick and worker.process.is_alive():
                    self._idle.append(worker)
                    return _unwrapped(outcome)
            try:
                return _unwrapped(outcome if quick else self._wait_for(worker))
            finally:
                self._stop(worker)

    def close(self) -> None:
        for worker in list(self._alive):
            self._stop(worker)

    def _wait_for(self, worker: "_Worker") -> Any:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, worker.process.pid, _LOWEST_PRIORITY)
        if worker.connection.poll(max(0, self._limits.seconds - _QUICK_SECONDS)):
            return worker.outcome()
        return _beyond(f"{self._limits.seconds:g} seconds")

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (worker := self._idle.pop()).process.is_alive():
                self._stop(worker)
            return worker
        return self._start()

    def _start(self) -> "_Worker":
        ours, theirs = self._context.Pipe()
        process = self._context.Process(target=_serve, args=(theirs, self._limits), daemon=True)
        process.start()
        theirs.close()
        self._alive.add(worker := _Worker(process, ours))
        return worker

    def _stop(self, worker: "_Worker") -> None:
        self._alive.discard(worker)
        worker.process.kill()
        worker.process.join()


@dataclass(frozen=True, eq=False)
class _Worker:
    process: Any
    connection: Connection

    def outcome(self) -> Any:
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            self.process.join()
            return _beyond("the memory allowed")


def _beyond(limit: str) -> SymbayesError:
    return SymbayesError("limit", f"This takes more than {limit}. Make the problem smaller, or use `symbayes solve`.")


def _unwrapped(outcome: Any) -> Any:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(connection: Connection, limits: Limits) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    os.environ[deadline.SETTING] = "inf"  # the server keeps the time
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (limits.megabytes * 2**20,) * 2)
    with suppress(EOFError, OSError, MemoryError):
        while True:
            job, arguments = connection.recv()
            _end_after(int(limits.seconds) + 5)  # in case the server is no longer there to stop it
            connection.send(_attempt(job, arguments))
            _end_after(0)


def _attempt(job: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    try:
        return job(**arguments)
    except SymbayesError as error:
        return error
    except MemoryError:
        raise
    except Exception as error:
        return RuntimeError(f"{type(error).__name__}: {error}")


def _end_after(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)
