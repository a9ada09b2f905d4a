"""Lesson 16: its quoted numbers, its `batches` explorer, and its checks on other answers."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import SGDRegressor

import linreg_helpers as lh
from linreg_helpers.plot import COMPARED, DIVERGED, MODEL
from tests.support.datasets import generate_problem
from tests.support.explorer_assertions import (
    get_status_at,
    get_status_numbers,
    get_status_numbers_at,
)
from tests.support.figure_assertions import (
    approx_points,
    assert_cost_contours,
    compute_cost,
    compute_min_cost,
    get_points,
    run_descent,
    take_step,
    truncate_at_divergence,
)
from tests.support.lesson_run import LessonRun, list_tolerated_mistakes
from tests.support.notebooks import check_edited_solution, get_lesson_path
from tests.support.quoted_numbers import assert_quoted, parse_numbers, remove_numbers

LESSON = get_lesson_path("16")
STEP_COUNT = 400  # of a run in the explorer
BURN_IN_STEPS = 100  # that its noise floor excludes


@pytest.fixture(scope="module")
def solved_lesson():
    return LessonRun(16, run_solutions=True)


@pytest.fixture(scope="module")
def lesson(solved_lesson):
    return solved_lesson.variables


def run_mini_batch_descent(X, y, batch_size, alpha):
    """Return every θ of a run on the random batches that the explorer draws."""
    row_indices = np.random.RandomState(0).randint(len(y), size=(STEP_COUNT, 256))
    thetas = [np.zeros(2)]
    for batch in row_indices[:, :batch_size]:
        thetas.append(take_step(X[batch], y[batch], thetas[-1], alpha))
    return np.array(thetas)


def compute_row_gradients(X, y, theta):
    """Return each row's gradient to two decimals, concatenated in one list."""
    gradients = [lh.gradient(X[[row]], y[[row]], theta) for row in range(len(y))]
    return np.concatenate(gradients).round(2).tolist()


def test_one_epoch_on_the_cars(lesson):
    X, y = lesson.X_cars, lesson.y_cars
    expected = approx([15.187824, -1.930471, -2.063946, -1.970035], abs=1e-6)
    assert lesson.epoch(X, y, np.zeros(4), 0.05, 32) == expected
    assert lesson.descend(X, y, [0.05], 32, shuffle=False)[-1] == expected


def test_batch_size_one_matches_scikit_learn(lesson):
    features, y = generate_problem(1)
    X = lh.design_matrix(lh.Standardizer().fit(features).transform(features))
    random = np.random.RandomState(0)
    orders = [random.permutation(len(y)) for _ in range(3)]
    model = SGDRegressor(penalty=None, fit_intercept=False, shuffle=False, learning_rate="constant")
    for epoch_index, order in enumerate(orders):
        # Its loss is half of the course's cost, so eta0 is 2α.
        model.set_params(eta0=0.02 / (1 + epoch_index)).partial_fit(X[order], y[order])
    assert lesson.decaying_descent(X, y, 0.01, 1, orders) == approx(model.coef_)
    assert lesson.descend(X, y, 0.01 / np.arange(1, 4), 1)[-1] == approx(model.coef_)


def test_worked_gradients_of_three_cars(lesson):
    X, y = lh.design_matrix([-1, 0, 1]), np.array([32.0, 25.0, 11.0])
    theta = np.array([20, -6])
    gradients = np.reshape(compute_row_gradients(X, y, theta), (3, 2))
    table = np.column_stack([[1, 2, 3], X[:, 1], y, X @ theta - y, gradients])
    assert_quoted(LESSON, *table.ravel(), *lh.gradient(X, y, theta).round(2))
    assert_quoted(LESSON, 22.67, -10.5, *compute_row_gradients(X, y, lh.least_squares(X, y)))
    assert lesson.after_batch == approx(take_step(X[::2], y[::2], theta, 0.4))


def test_harmonic_schedule_gives_the_running_mean(lesson):
    targets = np.array([32.0, 25.0, 11.0])
    thetas = [np.zeros(1)]
    for step, target in enumerate(targets, start=1):
        alpha = 1 / (2 * step)
        thetas.append(lesson.epoch(np.ones((1, 1)), np.array([target]), thetas[-1], alpha, 1))
    running_means = np.concatenate(thetas[1:])
    assert running_means == approx([32, 28.5, 68 / 3])
    assert_quoted(LESSON, *running_means.round(2))


def test_claims_about_the_bike_runs(lesson):
    assert np.mean(np.array(lesson.estimates[64]) < 0) > 0.99
    # The unshuffled run repeats every 247 steps, although it ends 26 from the optimum.
    assert lesson.in_order[-1] == approx(lesson.in_order[-1 - 247], abs=0.5)
    assert lh.condition_number(lesson.X) < 2
    assert lesson.race["stochastic"] == approx(lesson.race["mini-batch"], rel=0.3, abs=3)
    assert lesson.race["batch"][-1] < lesson.race["mini-batch"][-1] / 100
    assert 2.5 < lesson.endings["b = 32"].mean() / lesson.endings["b = 35"].mean() < 3.5


def test_bundled_files_are_sorted_as_claimed():
    assert lh.load_auto_mpg()["model_year"].is_monotonic_increasing
    assert all(lh.load_happiness(year)["score"].is_monotonic_decreasing for year in (2017, 2019))


def test_noise_floor_formula_matches_a_simulation(lesson):
    y = np.random.RandomState(1).normal(0, 3, 60_000)
    alpha, batch_size = 0.2, 3
    distances = lesson.descend(np.ones((len(y), 1)), y, [alpha], batch_size) - y.mean()
    curvature, gradient_std = 2, 2 * y.std()
    expected = alpha * gradient_std**2 / (batch_size * curvature * (2 - alpha * curvature))
    assert np.mean(distances**2) == approx(expected, rel=0.05)


def test_alternative_solutions_pass():
    def run_epoch(X, y, theta, alpha, batch_size):
        theta = theta.copy()
        boundaries = range(batch_size, len(y), batch_size)
        for X_batch, y_batch in zip(np.split(X, boundaries), np.split(y, boundaries), strict=True):
            theta -= alpha * 2 * np.mean(X_batch.T * (X_batch @ theta - y_batch), axis=1)
        return theta

    def descend_with_cumulative_shuffles(X, y, alpha, batch_size, orders):
        theta = np.zeros(len(X[0]))
        for epoch_number, order in enumerate(orders, start=1):
            X, y = X[order], y[order]
            theta = run_epoch(X, y, theta, alpha / epoch_number, batch_size)
        return theta

    assert lh.check("epoch", run_epoch).passed
    feedback = lh.check("decaying_descent", descend_with_cumulative_shuffles)
    assert feedback.passed
    assert list_tolerated_mistakes("decaying_descent", feedback) == ["shuffled_again"]


@pytest.mark.parametrize(
    ("mistake", "old", "new"),
    [
        ("last_batch_dropped", "0, len(y),", "0, len(y) // batch_size * batch_size,"),
        ("short_batch_count", "alpha *", "alpha * len(y[start:stop]) / batch_size *"),
        ("full_batch", "[start:stop]", ""),
        ("one_batch", "    return", "        return"),
        ("changed_inputs", "theta = theta -", "theta -="),
    ],
)
def test_edited_epoch_solution_is_diagnosed(mistake, old, new):
    assert check_edited_solution(LESSON, "epoch", old, new).mistake == mistake


def test_explorer_draws_and_reports_each_outcome(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.batches(X, y)
    path_ax, cost_ax = explorer.figure.axes
    assert_cost_contours(path_ax, X, y)

    for batch_size, alpha in (1, 0.05), (16, 0.3):
        noisy_status = get_status_at(explorer, batch_size=batch_size, alpha=alpha)
        thetas = run_mini_batch_descent(X, y, batch_size, alpha)
        excess_costs = compute_cost(X, y, thetas) - compute_min_cost(X, y)
        noise_floor = excess_costs[BURN_IN_STEPS + 1 :].mean()
        floor_line = approx_points([BURN_IN_STEPS, STEP_COUNT], noise_floor)
        assert get_points(path_ax, MODEL, marker="None") == approx_points(*thetas.T)
        assert get_points(path_ax, MODEL, marker="o") == approx_points(*thetas[-1])
        assert get_points(cost_ax, MODEL) == approx_points(np.arange(STEP_COUNT + 1), excess_costs)
        assert get_points(cost_ax, COMPARED[1]) == floor_line
        expected_numbers = [batch_size, alpha, BURN_IN_STEPS, approx(noise_floor, rel=0.005)]
        assert parse_numbers(noisy_status) == expected_numbers

    slow_status = get_status_at(explorer, batch_size=len(y), alpha=0.01)
    thetas = run_descent(X, y, 0.01, STEP_COUNT)
    mean_excess = compute_cost(X, y, thetas[BURN_IN_STEPS + 1 :]).mean() - compute_min_cost(X, y)
    expected_numbers = [len(y), 0.01, BURN_IN_STEPS, approx(mean_excess, rel=0.005)]
    assert parse_numbers(slow_status) == expected_numbers
    assert len(get_points(cost_ax, COMPARED[1])) == 0  # a full batch has no noise floor
    assert get_points(path_ax, MODEL, marker="None") == approx_points(*thetas.T)
    # The two outcomes have the same numbers, so the text after the settings must differ.
    slow_outcome = remove_numbers(slow_status.partition("0.01")[2])
    assert slow_outcome != remove_numbers(noisy_status.partition("0.3")[2])

    diverged_status = get_status_at(explorer, batch_size=1, alpha=0.7)
    thetas = truncate_at_divergence(X, y, run_mini_batch_descent(X, y, 1, 0.7))
    assert parse_numbers(diverged_status) == [1, 0.7, len(thetas) - 1]
    assert get_points(path_ax, DIVERGED, marker="None") == approx_points(*thetas.T)


def test_lesson_explorer_gives_the_quoted_answers(solved_lesson, lesson):
    X, y = lesson.X[:, :2], lesson.y
    explorer = solved_lesson.get_explorer()
    path_ax = explorer.figure.axes[0]
    initial_settings = get_status_numbers(explorer)[:2]
    assert initial_settings == [8, 0.2]
    assert_quoted(LESSON, *initial_settings)

    noise_floors = [
        get_status_numbers_at(explorer, batch_size=batch_size, alpha=alpha)[-1]
        for batch_size, alpha in [(8, 0.2), (32, 0.2), (8, 0.05)]
    ]
    assert noise_floors == [1075, 221, 226]
    assert_quoted(LESSON, *noise_floors)

    for alpha in 0.05, 0.2, 0.7:
        status = get_status_at(explorer, batch_size=len(y), alpha=alpha)
        assert parse_numbers(status) == [len(y), alpha]  # converged: no excess cost to report

    status = get_status_at(explorer, batch_size=1, alpha=0.7)
    thetas = run_mini_batch_descent(X, y, 1, 0.7)
    last_drawn_step = len(get_points(path_ax, DIVERGED, marker="None")) - 1
    assert parse_numbers(status) == [1, 0.7, last_drawn_step]
    assert compute_cost(X, y, thetas[-1]) > 1e12  # the run would not have recovered


def test_explorer_accepts_two_rows():
    explorer = lh.explore.batches([[1, -1], [1, 1]], [0, 0])
    assert list(explorer.controls["batch_size"].options) == [("1", 1), ("all", 2)]
    alpha = explorer.controls["alpha"].value
    assert get_status_numbers(explorer) == [1, alpha]  # converged


def test_epoch_names_evenly_split_batches():
    def run_even_batches(X, y, theta, alpha, batch_size):
        batch_count = len(range(0, len(y), batch_size))
        for rows in np.array_split(np.arange(len(y)), batch_count):
            theta = theta - alpha * lh.gradient(X[rows], y[rows], theta)
        return theta

    assert lh.check("epoch", run_even_batches).mistake == "even_batches"
