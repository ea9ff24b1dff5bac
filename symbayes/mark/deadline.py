"""Stops a computation that runs too long, in any thread and on any platform, which an alarm signal cannot."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an Exception, so that the code that it interrupts cannot swallow it."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    thread, finished = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def interrupt() -> None:
        if finished.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))

    timer = threading.Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not finished.acquire(blocking=False):
            timer.join()  # the interruption is on its way: let it arrive here, not in the caller
