"""What importing and using the package loads."""

import subprocess
import sys

import pytest

import linreg_helpers as lh

pytestmark = pytest.mark.filterwarnings("error")


BLOCK_THREADS = """
import _thread, sys, threading
def reject_thread(*args, **kwargs):
    raise SystemExit("a thread was started")
threading.Thread.start = _thread.start_new_thread = reject_thread
"""
USE_CORE = """
import linreg_helpers as lh
from linreg_helpers._internal import progress
progress.PROGRESS_DELAY_SECONDS = 0

x, y = [1, 2, 3, 4, 5, 6], [5, 7, 9, 11, 13, 15]
X = lh.design_matrix(x)
alpha = lh.max_stable_alpha(X) / 2
scaler = lh.Standardizer().fit(x)
thetas = [
    lh.normal_equation(X, y),
    lh.least_squares(X, y),
    lh.gradient_descent(X, y, alpha, 3 * lh.steps_to_converge(X, y, alpha)).theta,
    scaler.unscale(lh.least_squares(lh.design_matrix(scaler.transform(x)), y)),
]
for solver in ("exact", "descent"):
    model = lh.LinearRegression(solver).fit(x, y)
    thetas.append([model.intercept_, *model.coef_])
assert all(lh.cost(X, y, theta) < 1e-9 for theta in thetas)
assert not lh.gradient(X, y, [3, 2]).any() and lh.r2(y, lh.hypothesis(X, [3, 2])) == 1
assert lh.cross_validate(lh.LinearRegression(), lh.polynomial_features(x, 2), y).max() < 1e-9
for invalid in ([1, None], [1, "?"]):
    try:
        lh.design_matrix(invalid)
    except ValueError:
        print("rejected")
"""


def run_python(script):
    """Run `script` in a new interpreter, and return its standard output."""
    return subprocess.check_output([sys.executable, "-c", script], text=True).strip()


@pytest.mark.parametrize("tqdm", [["tqdm"], []], ids=["without_tqdm", "with_tqdm"])
def test_core_runs_with_numpy_alone_and_no_threads(tqdm):
    blocked = ["pandas", "matplotlib", "ipywidgets", "IPython", "scipy", "sklearn", *tqdm]
    block_imports = f"sys.modules.update(dict.fromkeys({blocked}))"
    assert run_python(BLOCK_THREADS + block_imports + USE_CORE).split() == ["rejected"] * 2


def test_check_imports_no_plotting_library():
    script = (
        "import sys, linreg_helpers as lh; lh.check('cost', lh.cost);"
        "print({'matplotlib', 'ipywidgets', 'seaborn', 'scipy', 'chardet'} & set(sys.modules))"
    )
    assert run_python(script) == "set()"


def test_fit_does_not_import_scikit_learn():
    script = (
        "import sys, linreg_helpers as lh; lh.LinearRegression().fit([1, 2], [3, 5]).get_params();"
        "print('sklearn' in sys.modules)"
    )
    assert run_python(script) == "False"


def test_every_public_name_resolves():
    assert all(getattr(lh, name).__name__.endswith(name) for name in dir(lh))
    assert not hasattr(lh, "unknown_name")
