import gc
import os

import matplotlib
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.support.datasets import prepare_cars
from tests.support.jupyterlab import CHROMIUM

# Tests run side by side, and the threads of their linear algebra would fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
threadpool_limits(1)
matplotlib.use("agg")
settings.register_profile("course", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("course")


@pytest.fixture(scope="session")
def cars():
    return prepare_cars(seed=0)


@pytest.fixture(scope="session")
def chromium():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on the PATH")


@pytest.fixture(scope="module")
def frozen_garbage_collector():
    """Freeze existing objects and remove `gc.callbacks`, for tests that use a short timeout.

    The checker's `sys.monitoring` callback raises CallTimeout after CALL_TIMEOUT_SECONDS, which
    these tests set below one second. A full collection late in a test run can exceed that, and
    would be reported as an endless loop. CallTimeout must also not be raised inside Hypothesis's
    `gc` callback, because exceptions do not propagate from one.
    """
    callbacks = gc.callbacks[:]
    gc.callbacks.clear()
    gc.freeze()
    yield
    gc.unfreeze()
    gc.callbacks.extend(callbacks)
