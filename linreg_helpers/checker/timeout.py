"""Stop an answer that does not return. It uses no thread, so it also works in a browser."""

import contextlib
import math
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import CodeType

CALL_TIMEOUT_SECONDS = 8.0  # of CPU time for one call, before it counts as an endless loop
POLL_INTERVAL_SECONDS = 0.02  # reading the CPU clock is a system call, too slow for every event
MONITORING_TOOL_ID = 4  # one of the `sys.monitoring` IDs that no debugger or profiler reserves
# A loop jumps on every iteration, and a recursion starts a function on every call.
MONITORED_EVENTS = (sys.monitoring.events.JUMP, sys.monitoring.events.PY_START)


class CallTimeout(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not catch it."""


def start_cpu_timer() -> Callable[[], float]:
    """Return a function that gives the CPU seconds used since now, however busy the machine is."""
    cpu_start, wall_start = time.process_time(), time.monotonic()

    def get_elapsed_seconds() -> float:
        cpu_seconds = time.process_time() - cpu_start
        wall_seconds = time.monotonic() - wall_start
        if wall_seconds > CALL_TIMEOUT_SECONDS and cpu_seconds < 0.02 * wall_seconds:
            return wall_seconds  # a loop that only sleeps would never use up its CPU time
        return min(cpu_seconds, wall_seconds)  # several threads can use the CPU at once

    return get_elapsed_seconds


class TimeoutGuard:
    """Raises inside a call that has timed out, or that the user has interrupted.

    It raises again at every later event of that call, since a bare `except:` catches any one
    exception.
    """

    def __init__(self) -> None:
        self.next_poll_time = math.inf  # finite only while a call is running
        self._get_elapsed_seconds = start_cpu_timer()
        self._timeout_seconds = CALL_TIMEOUT_SECONDS
        self._is_interrupted = False

    def call_with_timeout[Result](
        self, function: Callable[[], Result], seconds: float = math.inf
    ) -> Result:
        """Return `function()`, or raise CallTimeout after `seconds` or CALL_TIMEOUT_SECONDS."""
        self._timeout_seconds = min(seconds, CALL_TIMEOUT_SECONDS)
        self._get_elapsed_seconds = start_cpu_timer()
        try:
            self.next_poll_time = time.monotonic() + POLL_INTERVAL_SECONDS
            return function()
        finally:
            self.next_poll_time = math.inf
            if self._is_interrupted:
                raise KeyboardInterrupt

    def raise_if_expired(self) -> None:
        """Raise if the running call must stop; otherwise schedule the next poll."""
        if self._is_interrupted:
            raise KeyboardInterrupt
        if self._get_elapsed_seconds() > self._timeout_seconds:
            raise CallTimeout
        self.next_poll_time = time.monotonic() + POLL_INTERVAL_SECONDS

    def handle_interrupt(self, *_: object) -> None:
        """Handle SIGINT, which Jupyter's stop button sends, and remember that it came."""
        self._is_interrupted = True
        raise KeyboardInterrupt


# Events come from every thread. The context variable selects the guard of the current one.
_current_guard: ContextVar[TimeoutGuard | None] = ContextVar("current_guard", default=None)
_open_guards: set[TimeoutGuard] = set()


def _handle_event(code: CodeType, offset: int, destination_offset: int = 0) -> None:
    guard = _current_guard.get()
    if guard is not None and time.monotonic() >= guard.next_poll_time:
        guard.raise_if_expired()


def _update_monitoring() -> None:
    """Enable the events while any guard is open, and disable them otherwise."""
    if sys.monitoring.get_tool(MONITORING_TOOL_ID) is None:
        sys.monitoring.use_tool_id(MONITORING_TOOL_ID, __name__)
    for event in MONITORED_EVENTS:
        sys.monitoring.register_callback(MONITORING_TOOL_ID, event, _handle_event)
    sys.monitoring.set_events(MONITORING_TOOL_ID, sum(MONITORED_EVENTS) if _open_guards else 0)


@contextlib.contextmanager
def open_timeout_guard() -> Iterator[TimeoutGuard]:
    """Provide a guard for the duration of a `with` block."""
    guard = TimeoutGuard()
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(_current_guard.reset, _current_guard.set(guard))
        cleanup.callback(_update_monitoring)
        cleanup.callback(_open_guards.discard, guard)
        _open_guards.add(guard)
        _update_monitoring()
        previous_handler = signal.getsignal(signal.SIGINT)
        if callable(previous_handler):
            with contextlib.suppress(ValueError):  # only the main thread receives signals
                signal.signal(signal.SIGINT, guard.handle_interrupt)
                cleanup.callback(signal.signal, signal.SIGINT, previous_handler)
        yield guard
