"""The values that `explore.learning_rate` draws and reports, against an independent calculation."""

import html

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import DIVERGED, MODEL, OPTIMUM, RESIDUAL
from tests.support.explorer_assertions import (
    assert_controls_update_output,
    assert_status_numbers,
    find_keywords,
    get_status_numbers,
    get_status_text,
    set_controls,
)
from tests.support.figure_assertions import (
    approx_points,
    assert_contours,
    assert_cost_contours,
    assert_data,
    assert_line,
    compute_best_theta,
    compute_cost,
    compute_min_cost,
    compute_stability_limit,
    count_steps,
    get_axis_labels,
    get_points,
    run_descent,
    truncate_at_divergence,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


CONVERGING = ["converging"]
SLOW = ["converging", "slowly"]
OSCILLATING = ["zigzagging", "converging"]
DIVERGING = ["diverging"]


def get_verdict(explorer):
    return find_keywords(explorer, *SLOW, *OSCILLATING, *DIVERGING)


def assert_run_is_drawn(explorer, X, y, thetas, color):
    data_ax, path_ax, cost_ax = explorer.figure.axes
    assert_line(get_points(data_ax, color), X, thetas[-1])
    assert get_points(path_ax, color) == approx(thetas)
    costs = compute_cost(X, y, thetas)
    assert get_points(cost_ax, color) == approx_points(range(len(thetas)), costs)


def compute_convergence_report(X, y, alpha, steps):
    """Return the numbers in the status text of a run that converges."""
    final_cost = compute_cost(X, y, run_descent(X, y, alpha, steps)[-1])
    return alpha, count_steps(X, y, alpha), steps, final_cost, compute_min_cost(X, y)


def test_converging_runs_are_drawn_and_classified(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.learning_rate(X, y)
    data_ax, path_ax, cost_ax = explorer.figure.axes
    assert_data(data_ax, X, y)
    assert_cost_contours(path_ax, X, y)
    assert get_points(cost_ax, OPTIMUM)[:, 1] == approx(compute_min_cost(X, y))
    required_steps, stability_limit = count_steps(X, y, 0.2), compute_stability_limit(X)
    for alpha, steps, expected_verdict in [
        (0.2, required_steps - 1, SLOW),
        (0.2, required_steps, CONVERGING),
        (0.49 * stability_limit, 60, CONVERGING),
        (0.51 * stability_limit, 2, OSCILLATING),
        (0.99 * stability_limit, 30, OSCILLATING),
    ]:
        set_controls(explorer, alpha=alpha, steps=steps)
        assert_run_is_drawn(explorer, X, y, run_descent(X, y, alpha, steps), MODEL)
        assert_status_numbers(explorer, *compute_convergence_report(X, y, alpha, steps))
        assert get_verdict(explorer) == expected_verdict


def test_diverging_runs_are_truncated_and_report_growth_factor(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.learning_rate(X, y)
    stability_limit = compute_stability_limit(X)
    for alpha in 1.02 * stability_limit, 1.7 * stability_limit:
        set_controls(explorer, alpha=alpha, steps=100, show_limit=True)
        thetas = run_descent(X, y, alpha, 100)
        assert_run_is_drawn(explorer, X, y, truncate_at_divergence(X, y, thetas), DIVERGED)
        distances = np.linalg.norm(thetas[-2:] - compute_best_theta(X, y), axis=1)
        assert_status_numbers(explorer, alpha, distances[1] / distances[0], stability_limit)
        assert get_verdict(explorer) == DIVERGING


def test_verdict_changes_at_stability_limit(cars):
    explorer = lh.explore.learning_rate(cars.X, cars.y)
    expected_verdicts = {0.3: OSCILLATING, 0.3576: OSCILLATING, 0.3577: DIVERGING, 0.01: SLOW}
    for alpha, expected_verdict in expected_verdicts.items():
        set_controls(explorer, alpha=alpha)
        assert get_verdict(explorer) == expected_verdict
    assert get_status_numbers(explorer)[1] == 3137
    set_controls(explorer, alpha=0.03)
    assert float(get_status_numbers(explorer)[3]) == 20.77


@pytest.mark.parametrize("column", [[1, 1, 1], [-1, 0, 1], [2e3, 3e3, 4e3]])
def test_single_column_path_is_drawn_on_parabola(column):
    X, y = np.array(column, dtype=float)[:, None], np.array([32.0, 25.0, 11.0])
    (optimal_theta,), stability_limit = compute_best_theta(X, y), compute_stability_limit(X)
    explorer = lh.explore.learning_rate(X, y, iterations=20)
    path_ax, cost_ax = explorer.figure.axes
    assert get_axis_labels(path_ax) == ("parameter θ", "cost J")
    parabola_thetas, parabola_costs = get_points(path_ax, RESIDUAL).T
    assert parabola_costs == approx(compute_cost(X, y, parabola_thetas[:, None]))
    assert parabola_thetas.min() < min(0, optimal_theta)
    assert parabola_thetas.max() > max(0, optimal_theta)
    assert get_points(path_ax, OPTIMUM) == approx_points(optimal_theta, compute_min_cost(X, y))
    assert path_ax.get_ylim() == cost_ax.get_ylim()
    assert path_ax.get_ylim()[1] > compute_cost(X, y, [0])

    for limit_fraction, steps, expected_verdict in (0.1, 3, SLOW), (0.9, 7, OSCILLATING):
        alpha = limit_fraction * stability_limit
        set_controls(explorer, alpha=alpha, steps=steps)
        thetas = run_descent(X, y, alpha, steps)
        costs = compute_cost(X, y, thetas)
        assert get_points(path_ax, MODEL) == approx_points(thetas[:, 0], costs)
        assert get_points(cost_ax, MODEL) == approx_points(range(steps + 1), costs)
        errors = thetas[:, 0] - optimal_theta
        report = compute_convergence_report(X, y, alpha, steps)
        assert_status_numbers(explorer, *report, 1, errors[1] / errors[0])  # 1 − αλ = the ratio
        assert get_verdict(explorer) == expected_verdict

    alpha = 1.3 * stability_limit
    set_controls(explorer, alpha=alpha, steps=20)
    thetas = truncate_at_divergence(X, y, run_descent(X, y, alpha, 20))
    assert get_points(path_ax, DIVERGED) == approx_points(thetas[:, 0], compute_cost(X, y, thetas))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("y", [[0, 0], [-3, 3]])
def test_parabola_is_drawn_when_initial_theta_is_optimal(y):
    explorer = lh.explore.learning_rate(np.ones((2, 1)), y)
    thetas, costs = get_points(explorer.figure.axes[0], RESIDUAL).T
    assert np.ptp(thetas) > 1
    assert costs == approx(thetas**2 + y[0] ** 2)
    assert explorer.error is None


def test_multi_feature_path_is_projected_onto_extreme_eigenvectors(cars):
    X, y = cars.X, cars.y
    explorer = lh.explore.learning_rate(X, y)
    path_ax, cost_ax = explorer.figure.axes
    optimal_theta, min_cost = compute_best_theta(X, y), compute_min_cost(X, y)
    basis = np.linalg.eigh(X.T @ X).eigenvectors[:, [-1, 0]]
    basis *= np.sign(optimal_theta @ basis)

    def compute_excess_cost(projected_points):
        thetas = optimal_theta + (projected_points - optimal_theta @ basis) @ basis.T
        return compute_cost(X, y, thetas) - min_cost

    assert get_axis_labels(path_ax) == ("most curved direction", "least curved direction")
    assert get_points(path_ax, OPTIMUM) == approx_points(*optimal_theta @ basis)
    assert_contours(path_ax, compute_excess_cost)
    for alpha, steps in (0.05, 40), (0.3, 9):
        set_controls(explorer, alpha=alpha, steps=steps)
        thetas = run_descent(X, y, alpha, steps)
        assert get_points(path_ax, MODEL) == approx(thetas @ basis)
        excess = compute_cost(X, y, thetas) - min_cost
        assert get_points(cost_ax, MODEL) == approx_points(range(steps + 1), excess / excess[0])
    assert cost_ax.get_yscale() == "log"
    # Successive points of an oscillating path must be distinguishable, and inside the axes.
    pixels = path_ax.transData.transform(thetas @ basis)
    assert np.diff(pixels[:, 1]).min() > 8
    assert all(path_ax.bbox.contains(*pixel) for pixel in pixels)


@pytest.mark.parametrize("design", ["raw", "X", "dependent"])
def test_controls_update_output_with_multiple_features(cars, design):
    X = np.column_stack([cars.X, cars.X[:, 1]]) if design == "dependent" else getattr(cars, design)
    assert_controls_update_output(lh.explore.learning_rate(X, cars.y))


def create_explorer(cars, gradient):
    return lh.explore.learning_rate(cars.X, cars.y, 0.1, gradient=gradient)


def test_correct_custom_gradient_matches_default(cars):
    def compute_gradient(X, y, theta):
        residuals = X @ theta - y
        return [2 * residuals.mean(), *(2 * (residuals @ X[:, 1:]) / len(y))]

    explorer = create_explorer(cars, compute_gradient)
    assert get_status_text(explorer) == get_status_text(create_explorer(cars, None))
    assert_controls_update_output(explorer)


def test_halved_custom_gradient_is_drawn_as_halved_alpha(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.learning_rate(
        X, y, gradient=lambda X, y, theta: X.T @ (X @ theta - y) / len(y)
    )
    min_cost = compute_min_cost(X, y)
    for alpha, steps in (0.1, 7), (0.3, 2):
        set_controls(explorer, alpha=alpha, steps=steps)
        thetas = run_descent(X, y, alpha / 2, steps)
        assert_run_is_drawn(explorer, X, y, thetas, DIVERGED)
        cost = compute_cost(X, y, thetas[-1])
        assert_status_numbers(explorer, alpha, 0.5, alpha / 2, steps, cost, min_cost)
        assert get_verdict(explorer) == []


@pytest.mark.parametrize(
    ("factor", "offset_factor", "expected_keywords", "expected_numbers"),
    [
        (-1, 0, ["times", "uphill"], [-1]),
        (0.5, 0, ["times"], [0.5, 0.05]),  # the factor, and the effective α
        (314, 0, ["times"], [314, 31.4]),
        ((1, 1, 1, 0), 0, ["leaves"], [1]),  # the first step that deviates
        (0, 0, ["leaves"], [1]),
        (1, 1, ["leaves"], [2]),  # correct only at θ = 0
        (np.nan, 0, ["nan"], []),
    ],
)
def test_incorrect_custom_gradient_is_diagnosed(
    cars, factor, offset_factor, expected_keywords, expected_numbers
):
    explorer = create_explorer(
        cars, lambda X, y, theta: lh.gradient(X, y, theta) * factor + offset_factor * theta
    )
    _alpha, *diagnosis_numbers, _step, _cost, _min_cost = map(float, get_status_numbers(explorer))
    assert diagnosis_numbers == expected_numbers
    assert find_keywords(explorer, "times", "uphill", "leaves", "nan") == expected_keywords


def test_invalid_custom_gradient_shows_solver_error(cars):
    with pytest.raises(ValueError) as solver_error:
        lh.gradient_descent(cars.X, cars.y, 0.1, 100, gradient=lambda X, y, theta: ...)
    explorer = create_explorer(cars, lambda X, y, theta: ...)
    assert type(explorer.error) is solver_error.type
    assert str(solver_error.value) in html.unescape(explorer.text.value)
