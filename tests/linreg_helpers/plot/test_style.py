"""Label escaping, and the scope of the course's matplotlib style."""

import io

import matplotlib as mpl
import pytest

import linreg_helpers as lh
from tests.support.explorer_assertions import (
    get_status_text,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.mark.parametrize(
    ("column_name", "expected_label"),
    [
        ("$a_^$ <b>", r"\$a_^\$ <b>"),
        ("_x", "_x"),
        ("Цена", "Цена"),
        ("价格", "target"),
        (2015, "2015"),
    ],
)
def test_any_column_name_is_a_valid_label(cars, column_name, expected_label):
    explorer = lh.explore.learning_rate(cars.X_weight, cars.y, labels=[column_name] * 2)
    assert explorer.figure.axes[0].get_ylabel() == expected_label
    explorer = lh.explore.plane(cars.X[:, :3], cars.y, labels=[column_name] * 3)
    assert str(column_name) in get_status_text(explorer)
    ax = lh.plot.residuals(cars.y, cars.y + 1, unit=column_name)
    ax.figure.savefig(io.BytesIO())
    assert ax.get_xlabel() == f"predicted {expected_label}"


def test_plots_draw_on_given_axes_and_restore_rc_params(cars):
    X, y = cars.X_weight, cars.y
    run = lh.gradient_descent(X, y, 2, 50)
    original_rc_params = dict(mpl.rcParams)
    for plot_function, *arguments in [
        (lh.plot.fit, X, y, {"a": [20, -5]}),
        (lh.plot.squares, X[:3], y[:3], [20, -5]),
        (lh.plot.bowl, X, y, run.thetas),
        (lh.plot.cost_curves, {"a": run}),
        (lh.plot.steps_against_alpha, X, y),
        (lh.plot.learning_curve, lh.LinearRegression(), X[:, 1], y, [10, 50]),
    ]:
        ax = lh.plot.panels()
        assert plot_function(*arguments, ax=ax) is ax
        assert ax.lines and ax.get_xlabel()
        ax.figure.savefig(io.BytesIO())
    assert dict(mpl.rcParams) == original_rc_params
