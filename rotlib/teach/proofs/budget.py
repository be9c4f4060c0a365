"""Stop SymPy when it has done enough work, with no signal and no thread.

Windows has no alarm signal and the browser has no threads, so Python's tracing hook counts calls.
A count also gives the same answer on a slow machine as on a quick one.
"""

import inspect
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

MOST_CALLS = 4_000_000
# A slow machine may stop early, but never before this: every step of the course needs less.
ASSURED_CALLS = 1_000_000
_SECONDS = 3


class OutOfWork(BaseException):
    """Not an Exception, so that no `except Exception` inside SymPy swallows it."""


def _may_stop(frame: FrameType) -> bool:
    """Python ignores what a finaliser raises, and an import must not be left half done."""
    if frame.f_code.co_flags & inspect.CO_GENERATOR:
        return False
    ours = frame.f_globals.get("__name__", "").startswith(("sympy", "mpmath", "rotlib"))
    return ours and not any(
        caller.f_code.co_name == "_find_and_load" for caller, _ in traceback.walk_stack(frame)
    )


@contextmanager
def budget(share: float = 1) -> Iterator[None]:
    """Raise OutOfWork in the block once it has used this share of what one answer may."""
    calls, assured, most = 0, int(share * ASSURED_CALLS), int(share * MOST_CALLS)
    deadline = time.monotonic() + share * _SECONDS

    def count(frame: FrameType, _event: str, _argument: object) -> None:
        nonlocal calls
        calls += 1
        if calls > assured and (calls > most or time.monotonic() > deadline) and _may_stop(frame):
            raise OutOfWork

    debugger = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    except RecursionError:
        raise OutOfWork from None
    finally:
        sys.settrace(debugger)
