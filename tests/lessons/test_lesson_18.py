"""Lesson 18: its intervals against statsmodels, and its explorer against a simulation."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import linreg_helpers as lh
from linreg_helpers.plot import DATA, MODEL, OPTIMUM
from tests.support.datasets import generate_problem
from tests.support.explorer_assertions import get_status_at, get_status_numbers_at, set_controls
from tests.support.figure_assertions import approx_points, get_points
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import get_lesson_path
from tests.support.quoted_numbers import assert_quoted, contains_numbers, parse_numbers

LESSON = get_lesson_path("18")
DRAWN_FIT_COUNT = 12  # in the explorer
GRID_SIZE = 41  # points in each drawn fit
ERROR_NAMES = ["squared_bias", "variance", "total", "noise"]


@pytest.fixture(scope="module")
def solved_lesson():
    return LessonRun(18, run_solutions=True)


@pytest.fixture(scope="module")
def lesson(solved_lesson):
    return solved_lesson.variables


@pytest.fixture(scope="module")
def explorer(solved_lesson):
    return solved_lesson.get_explorer()


def get_reported_errors(explorer, row_count, degree):
    """Set the controls, and return the errors in the status line, keyed by `ERROR_NAMES`."""
    numbers = get_status_numbers_at(explorer, rows=row_count, degree=degree)
    assert numbers[:2] == [row_count, degree]
    return dict(zip(ERROR_NAMES, numbers[2:], strict=True))


def get_drawn_fits(explorer):
    """Return the points of the drawn fits, with shape (DRAWN_FIT_COUNT, GRID_SIZE, 2)."""
    points = get_points(explorer.figure.axes[0], MODEL)
    return points.reshape(DRAWN_FIT_COUNT, GRID_SIZE + 1, 2)[:, :-1]  # a NaN ends each fit


def test_standard_errors_match_statsmodels(lesson):
    fit = sm.OLS(lesson.y, lesson.X).fit()
    assert lesson.theta == approx([-16.3032, -0.00654127, 0.779648], rel=1e-5)
    assert lesson.errors == approx([4.50404, 0.000243226, 0.0558428], rel=1e-5)
    assert lesson.errors == approx(fit.bse)
    assert lesson.s == approx(3.48114, rel=1e-5)
    assert lesson.s == approx(fit.scale**0.5)
    assert lesson.margin == approx(np.ptp(fit.conf_int()[2]) / 2, rel=1e-4)  # 1.96 is 0.4% less
    assert_quoted(LESSON, round(lesson.theta[2], 2), round(lesson.margin, 2))
    for estimates in lesson.ways.values():
        assert estimates == approx(fit.bse, rel=0.1)


def test_intervals_match_statsmodels(solved_lesson, lesson):
    fit = sm.OLS(lesson.y, lesson.X).fit()
    prediction = fit.get_prediction(lesson.car)
    assert lesson.car @ lesson.theta == approx(23.3262, abs=1e-4)
    for label, includes_noise, expected in [
        ("the mean", False, [22.94, 23.71]),
        ("a new car", True, [16.47, 30.19]),
    ]:
        (interval,) = prediction.conf_int(obs=includes_noise)
        assert lesson.margins[label] == approx(np.ptp(interval) / 2, rel=1e-4)
        assert interval.round(2).tolist() == expected
        (printed_line,) = [
            line for line in solved_lesson.stdout.splitlines() if line.startswith(label)
        ]
        assert contains_numbers(printed_line, expected)
        assert_quoted(LESSON, *expected)
    assert round(lesson.margins["a new car"] / lesson.margins["the mean"]) == 18
    assert lesson.lever == approx(fit.get_prediction(lesson.grid).var_pred_mean / fit.scale)


@pytest.mark.parametrize(("m", "n"), [(4, 1), (9, 4), (200, 3)])
def test_solutions_match_statsmodels(lesson, m, n):
    features, y = generate_problem(m, m, n)
    X = lh.design_matrix(features)
    fit = sm.OLS(y, X).fit()
    new_row = np.append(1, 1.5 * features[0])
    assert lesson.noise_level(X, y) == approx(fit.scale**0.5)
    assert lesson.standard_errors(X, y) == approx(fit.bse)
    interval = lesson.prediction_interval(X, y, new_row, stats.t.ppf(0.975, m - n - 1))
    assert interval == approx(fit.get_prediction(new_row).conf_int(obs=True)[0])


def test_statsmodels_answer_passes():
    assert lh.check("standard_errors", lambda X, y: sm.OLS(y, X).fit().bse).passed


def test_worked_example_of_three_cars(lesson):
    fit = sm.OLS(lesson.y3, lesson.X3).fit()
    assert [fit.ssr, fit.scale**0.5, fit.bse[1]] == approx([8.17, 2.86, 2.02], abs=0.005)
    assert_quoted(LESSON, *(-fit.resid).round(2), 8.17, 8.17, 3, -2, 2.86)
    assert_quoted(LESSON, 2.86, 1, 2, 2.02)
    assert fit.get_influence().hat_matrix_diag == approx([5 / 6, 1 / 3, 5 / 6])
    distances = np.array([0, 4, 8])
    assert lesson.bell(distances, 4) == approx(stats.norm.pdf(distances, scale=4))


def test_t_table_matches_scipy(lesson):
    degrees_of_freedom = [1, 3, 10, 30, lesson.freedom]
    *quantiles, lesson_quantile = stats.t.ppf(0.975, degrees_of_freedom)
    assert lesson.t == round(lesson_quantile, 4)
    assert_quoted(LESSON, *degrees_of_freedom, 95, *np.round(quantiles, 2), lesson.t)


def test_fit_overpredicts_middle_weights(lesson):
    cars = lesson.near[lesson.near["weight"].between(2500, 3500)]
    predicted = lesson.theta[0] + lesson.theta[1] * cars["weight"] + lesson.theta[2] * 76
    assert (cars["mpg"] < predicted - lesson.margins["the mean"]).mean() > 2 / 3
    assert (predicted - cars["mpg"]).mean() == approx(2, abs=0.5)


def test_bike_standard_errors_are_underestimated(lesson):
    model = sm.OLS(lesson.rentals, lesson.X_bikes)
    clustered_fit = model.fit(cov_type="cluster", cov_kwds={"groups": lesson.bikes["day"]})
    assert (clustered_fit.bse > 1.3 * model.fit().bse).all()
    assert set(lesson.bikes["mnth"][4000:4096]) == {"June"}


@pytest.mark.parametrize(("row_count", "degree"), [(5, 1), (5, 4), (20, 8), (40, 1), (320, 2)])
def test_explorer_matches_a_simulation(explorer, cars, row_count, degree):
    x = cars.X_weight[:, 1]
    true_model = sm.OLS(cars.y, np.vander(x, 3)).fit()
    grid = np.linspace(x.min(), x.max(), GRID_SIZE)
    true_values = np.polyval(true_model.params, grid)
    bin_edges = np.linspace(x.min(), x.max(), row_count + 1)
    sample_x = (bin_edges[1:] + bin_edges[:-1]) / 2
    noise = np.random.RandomState(1).normal(0, true_model.scale**0.5, (10_000, row_count))
    # Antithetic noise has a mean of exactly 0, so the simulated bias has no sampling error.
    targets = np.polyval(true_model.params, sample_x) + np.vstack([noise, -noise])
    fits = np.vander(grid, degree + 1) @ np.polyfit(sample_x, targets.T, degree)
    expected = {
        "squared_bias": np.mean((fits.mean(axis=1) - true_values) ** 2),
        "variance": fits.var(axis=1).mean(),
        "total": np.mean((fits.T - true_values) ** 2),
        "noise": true_model.scale,
    }
    tolerances = {"rel": 0.04, "abs": 1e-9}
    assert get_reported_errors(explorer, row_count, degree) == approx(expected, **tolerances)

    fit_ax, error_ax = explorer.figure.axes
    for label, name in zip(["bias²", "variance", "their sum"], ERROR_NAMES[:3], strict=True):
        drawn_point = get_points(error_ax, label=label)[degree - 1]
        assert drawn_point == approx([degree, expected[name]], **tolerances)
    assert get_points(fit_ax, OPTIMUM) == approx_points(grid, true_values)
    drawn_sample, drawn_fits = get_points(fit_ax, DATA), get_drawn_fits(explorer)
    assert drawn_sample[:, 0] == approx(sample_x)
    sample_coefficients = np.polyfit(*drawn_sample.T, degree)
    assert drawn_fits[0] == approx_points(grid, np.polyval(sample_coefficients, grid))
    drawn_error = np.mean((drawn_fits[..., 1] - true_values) ** 2)
    assert 0.4 < drawn_error / expected["total"] < 2.5


def test_best_degree_depends_on_row_count(explorer):
    def get_total_error(row_count, degree):
        return get_reported_errors(explorer, row_count, degree)["total"]

    assert get_total_error(5, 1) < min(get_total_error(5, degree) for degree in (2, 3, 4))
    assert get_total_error(320, 2) < get_total_error(320, 1) / 10


def test_more_rows_reduce_only_the_variance(explorer):
    small_sample = get_reported_errors(explorer, 40, 1)
    large_sample = get_reported_errors(explorer, 160, 1)
    assert large_sample["squared_bias"] == approx(small_sample["squared_bias"], rel=0.02)
    assert large_sample["variance"] == approx(small_sample["variance"] / 4, rel=0.02)


def test_high_degree_fits_vary_most_at_the_ends(explorer):
    set_controls(explorer, rows=20, degree=8)
    deviations = get_drawn_fits(explorer)[..., 1].std(axis=0)
    assert set(np.argsort(deviations)[-2:]) == {0, GRID_SIZE - 1}


def test_explorer_draws_no_underdetermined_fit(explorer):
    row_count, parameter_count, degree = 5, 6, 5
    status = get_status_at(explorer, rows=row_count, degree=degree)
    assert parse_numbers(status) == [row_count, parameter_count, degree]
    assert len(get_points(explorer.figure.axes[0], MODEL)) == 0


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize(
    ("x", "y"), [([0, 1], [3, 5]), ([1, 2, 3], [0, 0, 0]), ([1, 2, 3, 4], [7, 7, 7, 7])]
)
def test_explorer_reports_zero_error_without_noise(x, y):
    explorer = lh.explore.samples(lh.design_matrix(x), y)
    assert get_reported_errors(explorer, 10, 1) == approx(dict.fromkeys(ERROR_NAMES, 0), abs=1e-20)
