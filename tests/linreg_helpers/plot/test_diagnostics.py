"""The values that `plot.diagnostics` draws, against an independent calculation."""

import numpy as np
import pytest
from matplotlib.colors import same_color
from pytest import approx
from sklearn.linear_model import LinearRegression

import linreg_helpers as lh
from linreg_helpers.plot import COMPARED, DATA, DIVERGED, HELD_OUT, MODEL, RESIDUAL
from tests.support.figure_assertions import (
    approx_points,
    compute_best_theta,
    compute_cost,
    compute_stability_limit,
    count_steps,
    get_axis_labels,
    get_legend_styles,
    get_points,
    run_descent,
)


@pytest.mark.parametrize(("log", "scales"), [("", "linear linear"), ("x", "log linear")])
def test_curves_pair_names_colors_and_values(log, scales):
    heights = {"long": [5, 3, 2], "short": [7, 8]}
    ax = lh.plot.curves([1, 2, 4], heights, labels=["a", "b"], log=log, colors=[DATA, HELD_OUT])
    assert get_points(ax, DATA) == approx_points([1, 2, 4], [5, 3, 2])
    assert get_points(ax, HELD_OUT) == approx_points([1, 2], [7, 8])
    assert get_legend_styles(ax.get_legend()) == {"long": (DATA, "-"), "short": (HELD_OUT, "--")}
    assert f"{ax.get_xscale()} {ax.get_yscale()}" == scales
    assert get_axis_labels(ax) == ("a", "b")


@pytest.mark.parametrize("log", [False, True])
def test_cost_curves_use_diverged_color_only_for_diverged_run(cars, log):
    X, y = cars.X_weight, cars.y
    runs = {
        "slow": (0.02, 20, MODEL),
        "diverging": (1.2, 8, DIVERGED),
        "fast": (0.4, 12, COMPARED[1]),
    }
    ax = lh.plot.cost_curves(
        {name: lh.gradient_descent(X, y, alpha, steps) for name, (alpha, steps, _) in runs.items()},
        log=log,
    )
    for name, (alpha, steps, color) in runs.items():
        costs = compute_cost(X, y, run_descent(X, y, alpha, steps))
        assert get_points(ax, color, label=name) == approx_points(range(steps + 1), costs)
        assert ax.get_ylim()[0] < costs.min()
        assert (costs.max() > ax.get_ylim()[1]) == (name == "diverging")
    assert ax.get_yscale() == ("log" if log else "linear")
    assert get_axis_labels(ax) == ("step", "cost J (log scale)" if log else "cost J")


def test_steps_against_alpha_matches_descent_up_to_stability_limit(dataset):
    X, y = dataset
    ax = lh.plot.steps_against_alpha(X, y)
    curve, (divergent_region,), (label,) = get_points(ax, MODEL), ax.patches, ax.texts
    for alpha, steps in curve[35:110:10]:
        assert steps == count_steps(X, y, alpha)
    assert 0.999 * compute_stability_limit(X) < curve[:, 0].max() < compute_stability_limit(X)
    assert divergent_region.get_x() == approx(compute_stability_limit(X))
    assert divergent_region.get_x() + divergent_region.get_width() == approx(ax.get_xlim()[1])
    assert same_color(divergent_region.get_facecolor()[:3], DIVERGED)
    assert label.get_text() == "diverges" and label.get_position()[0] > compute_stability_limit(X)
    assert get_axis_labels(ax) == ("learning rate α", "steps to converge")
    assert ax.get_xscale() == ax.get_yscale() == "log"


@pytest.mark.parametrize(
    ("held_out", "row_count", "bin_count", "color", "marker"),
    [(False, 160, 8, DATA, "o"), (True, 45, 3, HELD_OUT, "^")],
)
def test_residuals_are_predicted_minus_actual(held_out, row_count, bin_count, color, marker):
    y, predicted = np.random.default_rng(0).normal([[20], [23]], 4, size=(2, row_count))
    ax = lh.plot.residuals(y, predicted, unit="mpg", held_out=held_out)
    expected = np.array(sorted(zip(predicted, predicted - y, strict=True)))
    assert get_points(ax, color, marker=marker) == approx(expected)
    assert get_points(ax, MODEL) == approx(expected.reshape(bin_count, -1, 2).mean(axis=1))
    assert get_points(ax, RESIDUAL)[:, 1].tolist() == [0, 0]
    assert get_axis_labels(ax) == ("predicted mpg", "residual (predicted − actual)")


def test_learning_curve_draws_median_training_and_held_out_errors(dataset):
    (X, y), sizes = dataset, [5, 12, 30]
    ax = lh.plot.learning_curve(LinearRegression(), X[:, 1:], y, sizes)

    def compute_errors(size, seed):
        train, held_out = np.split(np.random.RandomState(seed).permutation(len(y)), [size])
        return [
            compute_cost(X[rows], y[rows], compute_best_theta(X[train], y[train]))
            for rows in (train, held_out)
        ]

    medians = np.median(
        [[compute_errors(size, seed) for size in sizes] for seed in range(30)], axis=0
    )
    assert get_points(ax, DATA, label="training") == approx_points(sizes, medians[:, 0])
    assert get_points(ax, HELD_OUT, label="held out") == approx_points(sizes, medians[:, 1])
    assert get_axis_labels(ax) == ("training rows", "MSE (log scale)") and ax.get_yscale() == "log"
