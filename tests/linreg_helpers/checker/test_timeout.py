"""Endless loops, slow loops and the stop button."""

import _thread
import contextlib
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import linreg_helpers as lh
from linreg_helpers.checker import timeout

pytestmark = pytest.mark.usefixtures("frozen_garbage_collector")


def loop_forever(X, theta):
    while True:
        pass


def loop_around_helper(X, theta):
    while True:
        theta = lh.gradient_descent(X, X[:, 1], 0.001, 5000, start=theta).theta


def loop_with_bare_except(X, theta):
    while True:
        try:  # noqa: SIM105
            print(sum(range(50)))
        except:  # noqa: E722
            pass


def loop_inside_bare_except(X, theta):
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            continue


def loop_with_sleep(X, theta):
    while True:
        time.sleep(0.05)


def iterate_without_end(X, theta):
    return any(value is None for value in iter(int, 1))


def run_exponential_recursion(X, theta, depth=60):
    return depth and (
        run_exponential_recursion(X, theta, depth - 1)
        + run_exponential_recursion(X, theta, depth - 1)
    )


BUSY_ANSWERS = [
    loop_forever,
    loop_around_helper,
    loop_with_bare_except,
    loop_inside_bare_except,
    iterate_without_end,
    run_exponential_recursion,
]


@pytest.mark.parametrize("answer", [*BUSY_ANSWERS, loop_with_sleep])
def test_endless_loop_times_out(answer, monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.3)
    feedback = lh.check("hypothesis", answer)
    assert feedback.mistake == "endless_loop" and len(feedback.message) < 2000
    assert lh.check("hypothesis", lh.hypothesis).passed


def test_waiting_for_the_cpu_does_not_time_out(monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.4)

    def use_fifth_of_cpu(x):
        for _ in range(10):
            end_time = time.thread_time() + 0.02
            while time.thread_time() < end_time:
                pass
            time.sleep(0.08)
        return x

    assert lh.check(lh.Exercise(lambda x: x, probes=[(1.0,)]), use_fifth_of_cpu).passed


@pytest.fixture
def default_interrupt_handler():
    """Handle SIGINT as a kernel does. A process that a shell starts with `&` ignores it."""
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


@pytest.mark.usefixtures("default_interrupt_handler")
@pytest.mark.parametrize("answer", BUSY_ANSWERS)
def test_interrupt_stops_the_check(answer, monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 1000)
    started = threading.Event()

    def send_interrupt():
        started.wait()
        time.sleep(0.1)
        _thread.interrupt_main()

    threading.Thread(target=send_interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        lh.check("hypothesis", lambda X, theta: (started.set(), answer(X, theta)))
    assert lh.check("hypothesis", np.dot).passed


def test_timeout_reaches_only_the_thread_of_the_answer(monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.3)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(lh.check, "hypothesis", loop_forever)
        while not future.done():  # this loop is monitored too
            with contextlib.suppress(TimeoutError):
                future.result(timeout=0.001)
    assert future.result().mistake == "endless_loop"


def test_nested_check_leaves_the_outer_timeout_active(monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.3)

    def check_then_loop(X, theta):
        lh.check("cost", lh.cost)
        loop_forever(X, theta)

    assert lh.check("hypothesis", check_then_loop).mistake == "endless_loop"


def test_check_restores_monitoring_and_signal_handler():
    handler = signal.getsignal(signal.SIGINT)
    lh.check("hypothesis", np.dot)
    assert sys.monitoring.get_events(timeout.MONITORING_TOOL_ID) == 0
    assert signal.getsignal(signal.SIGINT) is handler
