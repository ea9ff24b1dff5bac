"""Stops a computation that runs too long, in any thread and on any platform, which an alarm signal cannot."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from symbayes import limits
from symbayes.errors import SymbayesError

Result = TypeVar("Result")

SETTING = "SYMBAYES_SECONDS"
_PAUSE = 0.2


def within(seconds: float, work: Callable[[], Result], refusal: Exception) -> Result:
    """Raises `refusal` once the process has had that much processor time, so a busy machine changes nothing."""

    class OutOfTime(BaseException):
        """Not an Exception, and this call's own, so that the work cannot take it for a failure of its own."""

    thread, end = threading.get_ident(), time.process_time() + seconds
    imports, finished, firing = _imports_under_way(thread), threading.Event(), threading.Lock()

    def watch() -> None:
        # It tries again and again, since Python drops an exception that arrives during a garbage collection.
        while not finished.wait(min(max(end - time.process_time(), _PAUSE), threading.TIMEOUT_MAX)):
            with firing:
                # A module that is stopped halfway would register its nodes and rules a second time.
                if time.process_time() >= end and _imports_under_way(thread) <= imports and not finished.is_set():
                    _raise_in(thread, OutOfTime)

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        try:
            watcher.start()
            return work()
        finally:
            with firing:
                finished.set()
            if watcher.is_alive():
                watcher.join()  # so that the caller may fork
    except OutOfTime:
        finished.set()
        raise refusal from None


def within_time_limit(characters: int, work: Callable[[], Result]) -> Result:
    """The last resort, for algebra whose cost no size foretells. A longer problem is given longer."""
    seconds = _chosen_seconds() or limits.SECONDS + characters // limits.CHARACTERS_A_SECOND
    cause = f"No answer was reached in {seconds:g} s of computing."
    advice = f"Use fewer symbols, or decimals in place of roots. To wait longer, set {SETTING} to a number of seconds."
    return within(seconds, work, SymbayesError("limit", f"{cause}\n{advice}"))


def _chosen_seconds() -> float | None:
    if not (typed := os.environ.get(SETTING, "").strip()):
        return None
    with suppress(ValueError):
        if float(typed) > 0:
            return float(typed)
    raise SymbayesError("invalid", f"{SETTING} is {typed[:40]!r}. Set it to a number of seconds, such as 600.")


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _imports_under_way(thread: int) -> int:
    frame, count = sys._current_frames().get(thread), 0
    while frame:
        count += frame.f_code.co_name == "_find_and_load"
        frame = frame.f_back
    return count
