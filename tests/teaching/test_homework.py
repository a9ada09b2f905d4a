"""The homework's solutions, visible checks and hidden tests, without nbgrader."""

import contextlib
import functools
import importlib
import io
import re

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from grading import hw1, hw2, hw3, project
from grading.first_cell import build_first_cell
from grading.marking import load_problems, mark
from scipy import optimize, special
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import linreg_helpers as lh
from linreg_helpers.checker import timeout
from tests.support.submissions import (
    DELEGATING_ANSWERS,
    get_grade_id,
    get_source_path,
    read_solutions,
)

pytestmark = pytest.mark.usefixtures("frozen_garbage_collector")

# Automatic and written.
POINTS = {"hw1": (20, 10), "hw2": (20, 10), "hw3": (20, 10), "project": (4, 36)}
PROBLEMS = [(assignment, name) for assignment in POINTS for name in load_problems(assignment)]


def read_source_cells(assignment):
    return nbformat.read(get_source_path(assignment), 4).cells


@functools.cache
def compile_first_cell(assignment):
    return compile(build_first_cell(assignment), "first cell", "exec")


def run_source_notebook(assignment, grade_ids=None, **replaced_sources):
    """Run the source's cells, or those in `grade_ids`, with the release's first cell.

    Returns the namespace, each problem's score, and the printed text.
    """
    namespace, scores = {"__name__": "__main__"}, {}
    with contextlib.redirect_stdout(io.StringIO()) as stdout, plt.rc_context():
        for cell in read_source_cells(assignment):
            grade_id = get_grade_id(cell)
            if grade_id == "checks":
                exec(compile_first_cell(assignment), namespace)
            elif cell.cell_type == "code" and (grade_ids is None or grade_id in grade_ids):
                source = replaced_sources.get(grade_id, cell.source)
                exec(re.sub(r"^mark\(", "_score = mark(", source, flags=re.M), namespace)
                if "_score" in namespace:
                    scores[grade_id.removesuffix("-tests")] = namespace.pop("_score")
    plt.close("all")
    return namespace, scores, stdout.getvalue()


@functools.cache
def run_setup_cells(assignment):
    """Return the namespace after the cells that load the data."""
    return run_source_notebook(assignment, grade_ids=("imports", "settings", "data"))[0]


def get_data(assignment):
    return run_setup_cells(assignment)["homework"].data


def create_homework(assignment, student_code=""):
    """Return the `homework` of a new notebook that has loaded its data and run `student_code`."""
    namespace = dict(run_setup_cells(assignment))
    exec(compile_first_cell(assignment), namespace)
    namespace["homework"].data = get_data(assignment)
    exec(student_code, namespace)
    return namespace["homework"]


def grade_answer(homework, assignment, name):
    """Run the visible check and the hidden tests, and return the fraction of points earned."""
    homework.check(name)
    return mark(homework, assignment, name, points=1)


def format_forward_selection_results(namespace):
    """Return the numbers that students compute for hw3's question B, as text."""
    features, y, test = namespace["features"], namespace["y"], namespace["test"]
    test_features, y_test = test[namespace["FEATURES"]].to_numpy(), test["bikers"].to_numpy()
    order = hw3.forward_order(features, y, 5)
    text = ""
    for count in range(1, 6):
        columns = order[:count]
        held_out = hw3.held_out_predictions(features[:, columns], y, 5)
        predicted = hw3.predict(test_features[:, columns], hw3.fit(features[:, columns], y))
        text += f" {lh.rmse(y, held_out):.1f} {lh.rmse(y_test, predicted):.1f}"
        text += f" {hw3.skill(y, y_test, predicted):.2f}"
    return text


@pytest.mark.parametrize("assignment", POINTS)
def test_solutions_earn_full_points_and_marking_guides_match_output(assignment):
    namespace, scores, printed = run_source_notebook(assignment)
    cells = read_source_cells(assignment)
    max_scores = {
        get_grade_id(cell).removesuffix("-tests"): cell.metadata.nbgrader.points
        for cell in cells
        if cell.metadata.get("nbgrader", {}).get("grade")
    }
    assert scores == {name: max_scores[name] for name in load_problems(assignment)}
    automatic_points = sum(scores.values())
    assert (automatic_points, sum(max_scores.values()) - automatic_points) == POINTS[assignment]
    assert all(namespace["homework"].verdicts.values())

    if assignment == "hw2":  # the call that the notebook suggests
        features, y_typo, delta = (namespace[name] for name in ("features", "y_typo", "delta"))
        theta = hw2.robust_fit(features, y_typo, delta, 0.3, 1000)
        scipy_theta = namespace["result"].x
        assert list(theta.round(2)) == list(scipy_theta.round(2))
    if assignment == "hw3":
        order = hw3.forward_order(namespace["features"], namespace["y"], 5)
        feature_names = ", ".join(namespace["FEATURES"][index] for index in order)
        assert feature_names in get_source_path("hw3").read_text("utf-8")
        printed += format_forward_selection_results(namespace)
    guides = [cell.source for cell in cells if "BEGIN MARK SCHEME" in cell.source]
    guide_text = "".join(guide.partition("BEGIN MARK SCHEME")[2] for guide in guides)
    assert guide_text.count("Marking guide") == len(max_scores) - len(scores)
    hand_computed_numbers = {"0.8", "15.5"} if assignment == "hw1" else set()
    quoted_numbers = set(re.findall(r"\d+\.\d+", guide_text)) - hand_computed_numbers
    assert quoted_numbers <= set(re.findall(r"\d+\.\d+", printed))


def test_hw1_solutions_match_scikit_learn_and_statsmodels():
    x, y, groups = get_data("hw1")
    line = LinearRegression().fit(x[:, None], y)
    slope, slopes = line.coef_[0], np.linspace(-1, 1, 2001)
    assert hw1.line_cost(x, y, slope) == pytest.approx(lh.mse(y, line.predict(x[:, None])))
    assert hw1.best_slope(x, y, slopes) == pytest.approx(slope, abs=5e-4)
    X = hw1.group_design(x, groups, 3)
    fit = sm.OLS(y, X).fit()
    assert fit.params[1] == pytest.approx(0.2004, abs=5e-5)
    x_centered, y_centered = hw1.center_by_group(x, groups), hw1.center_by_group(y, groups)
    assert hw1.best_slope(x_centered, y_centered, slopes) == pytest.approx(fit.params[1], abs=5e-4)
    expected_costs = [np.mean(fit.resid[groups == group] ** 2) for group in range(3)]
    assert hw1.group_costs(X, y, fit.params, groups) == pytest.approx(expected_costs)


def test_hw2_solutions_match_statsmodels_scipy_and_finite_differences():
    features, y = get_data("hw2")
    X, weights, theta = lh.design_matrix(features), np.linspace(1, 5, len(y)), [200.0, 9.0, 0.1]
    fit = sm.WLS(y, X, weights).fit()
    assert hw2.weighted_cost(X, y, fit.params, weights) == pytest.approx(fit.ssr / weights.sum())
    expected_cost = 2 * special.huber(50, X @ theta - y).mean()
    assert hw2.huber_cost(X, y, theta, 50) == pytest.approx(expected_cost)
    for cost, gradient, last_argument in [
        (hw2.weighted_cost, hw2.weighted_gradient, weights),
        (hw2.huber_cost, hw2.huber_gradient, 50),
    ]:
        numerical_gradient = optimize.approx_fprime(
            theta,
            lambda theta, cost, argument: cost(X, y, theta, argument),
            1e-6,
            cost,
            last_argument,
        )
        assert gradient(X, y, theta, last_argument) == pytest.approx(numerical_gradient, rel=1e-4)
    optimum = optimize.least_squares(
        lambda theta: X @ theta - y, theta, loss="huber", f_scale=50, ftol=1e-14
    )
    assert hw2.robust_fit(features, y, 50, 0.3, 1000) == pytest.approx(optimum.x, rel=1e-4)


def test_hw3_and_project_solutions_match_scikit_learn():
    features, y = get_data("hw3")
    model, folds = LinearRegression().fit(features, y), PredefinedSplit(np.arange(len(y)) % 4)
    theta = hw3.fit(np.column_stack([np.full(len(y), 0.1), features]), y)
    assert theta == pytest.approx([model.intercept_, 0, *model.coef_])
    predicted = hw3.predict(features, np.delete(theta, 1))
    assert hw3.skill(y, y, predicted) == pytest.approx(model.score(features, y))
    held_out = cross_val_predict(model, features, y, cv=folds)
    assert hw3.held_out_predictions(features, y, 4) == pytest.approx(held_out)
    selector = SequentialFeatureSelector(
        model, n_features_to_select=3, scoring="neg_mean_squared_error", cv=folds
    )
    selected_indices = selector.fit(features, y).get_support(indices=True)
    assert sorted(hw3.forward_order(features, y, 4)[:3]) == list(selected_indices)
    margin = project.margin(y, predicted, 0.9)
    assert np.mean(np.abs(predicted - y) <= margin) == pytest.approx(0.9, abs=1 / len(y))


@pytest.mark.parametrize(("assignment", "name"), PROBLEMS)
def test_known_mistake_is_identified_and_loses_points(assignment, name):
    for mistake in load_problems(assignment)[name].mistakes:
        for answer in mistake.answers:
            homework = create_homework(assignment)
            homework.notebook[name] = answer
            assert grade_answer(homework, assignment, name) < 1, mistake.name
            assert homework.verdicts[name].mistake == mistake.name


@pytest.mark.parametrize(("assignment", "name"), PROBLEMS)
def test_hard_coded_results_pass_visible_check_and_score_zero(assignment, name):
    homework = create_homework(assignment)
    parameter_names, inputs, expected_results, _ = homework.stored_problems[name]
    build_lookup_function = homework.notebook["_checks"]["build_lookup_function"]
    homework.notebook[name] = build_lookup_function(parameter_names, inputs, expected_results)
    assert grade_answer(homework, assignment, name) == 0
    assert homework.verdicts[name].passed


FIT_PREFIX = "def fit(features, y):\n    X = lh.design_matrix(features)\n    return "
HUBER_PREFIX = "def huber_cost(X, y, theta, delta):\n    return "


@pytest.mark.parametrize(
    ("assignment", "name", "code"),
    [
        *(("hw1", name, code) for name, code in DELEGATING_ANSWERS.items()),
        ("hw1", "line_cost", "line_cost = lh.cost"),
        ("hw2", "huber_cost", HUBER_PREFIX + "2 * special.huber(delta, X @ theta - y).mean()"),
        (
            "hw2",
            "huber_cost",
            "from scipy.special import huber as h\n"
            f"{HUBER_PREFIX}2 * h(delta, X @ theta - y).mean()",
        ),
        ("hw3", "fit", "from linreg_helpers import normal_equation as fit"),
        ("hw3", "fit", FIT_PREFIX + "lh.least_squares(X, y)"),
        ("hw3", "fit", f"from numpy.linalg import lstsq as s\n{FIT_PREFIX}s(X, y)[0]"),
        ("hw3", "fit", FIT_PREFIX + "np.linalg.pinv(X) @ y"),
        ("hw3", "fit", f"import scipy.linalg\n{FIT_PREFIX}scipy.linalg.lstsq(X, y)[0]"),
        ("hw3", "fit", f"import statsmodels.api as sm\n{FIT_PREFIX}sm.OLS(y, X).fit().params"),
        (
            "hw3",
            "fit",
            "from sklearn.linear_model import LinearRegression as L\n"
            "def solve(X, y): return L(fit_intercept=False).fit(X, y).coef_\n"
            f"{FIT_PREFIX}solve(X, y)",
        ),
    ],
)
def test_forbidden_call_scores_zero(assignment, name, code):
    homework = create_homework(assignment, code)
    assert grade_answer(homework, assignment, name) == 0
    assert homework.verdicts[name].mistake == "borrowed"


def test_answer_may_use_pandas_print_and_shadow_names():
    code = """
import pandas as pd
def center_by_group(values, groups):
    print("working")
    table = pd.DataFrame({"value": values}).join(pd.get_dummies(groups))
    return table["value"] - table["value"].groupby(groups).transform("mean")
sum = list = all = sys = check_answer = x = y = groups = None"""
    assert grade_answer(create_homework("hw1", code), "hw1", "center_by_group") == 1


@pytest.mark.parametrize(
    "line_cost_code",
    ["", "line_cost = lh.cost", "def line_cost(x, y, slope):\n    while True: pass"],
    ids=["missing", "forbidden call", "infinite loop"],
)
def test_failed_answer_does_not_affect_dependent_answer(line_cost_code, monkeypatch):
    best_slope_code = read_solutions(get_source_path("hw1"))["best_slope"]
    homework = create_homework("hw1", f"{line_cost_code}\n{best_slope_code}")
    with monkeypatch.context() as patch:
        patch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.2)
        assert grade_answer(homework, "hw1", "line_cost") == 0
    assert grade_answer(homework, "hw1", "best_slope") == 1


@pytest.mark.parametrize(
    ("assignment", "settings"),
    [
        ("hw1", 'FEATURE, TARGET, GROUP = "horsepower", "mpg", "origin"'),
        ("hw2", 'FEATURES, TARGET = ["weight", "horsepower", "model_year"], "mpg"'),
        ("hw3", 'FEATURES, TARGET = ["weight", "horsepower", "model_year"], "mpg"'),
    ],
)
def test_settings_cell_selects_dataset(assignment, settings):
    settings_source = f"table = lh.load_auto_mpg()\n{settings}"
    namespace, scores, _ = run_source_notebook(assignment, settings=settings_source)
    assert sum(scores.values()) == 20
    assert set(namespace["homework"].data[1]) <= set(lh.load_auto_mpg()["mpg"])


def test_first_cell_installs_from_repository_url():
    first_cell = build_first_cell("project", "https://github.com/OWNER/REPOSITORY")
    assert "git+https://github.com/OWNER/REPOSITORY.git" in first_cell


def test_first_cell_without_repository_url_raises_if_package_is_missing(monkeypatch):
    first_cell = build_first_cell("project")
    namespace = {}
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(RuntimeError):
        exec(first_cell, namespace)
    assert "_checks" not in namespace


def test_first_cell_names_only_stable_modules():
    submodules = set(re.findall(r"linreg_helpers\.(\w+)", build_first_cell("project")))
    assert submodules == {"homework_support"}
