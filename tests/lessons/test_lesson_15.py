"""Lesson 15's claims about the fastest learning rate and the cross-validated error."""

import contextlib
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_course import cell_tags
from tests.support.explorer_assertions import get_status_numbers_at
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import get_lesson_path, read_cells, read_sources
from tests.support.quoted_numbers import parse_numbers
from tests.support.tables import FILES

EXPLORER_ANCHOR = "lh.explore.learning_rate("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(15)


def compute_min_step_count(X, y):
    """Return the fewest steps to convergence over the stable multiples of α = 0.01."""
    alphas = np.arange(0.01, lh.max_stable_alpha(X), 0.01)
    return min(lh.steps_to_converge(X, y, alpha) for alpha in alphas)


def test_explorer_opens_at_half_of_claimed_limit(lesson):
    _, claimed_limit, _ = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    alpha, *_, limit = get_status_numbers_at(lesson.get_explorer(), show_limit=True)
    assert round(lh.max_stable_alpha(lesson.variables.X), 3) == claimed_limit
    assert limit == approx(claimed_limit, abs=0.001)
    assert alpha == approx(limit / 2, abs=0.005)


def test_claimed_alpha_is_fastest(lesson):
    claimed_alpha, *_ = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    _, required_steps, *_ = get_status_numbers_at(lesson.get_explorer(), alpha=claimed_alpha)
    assert required_steps == compute_min_step_count(lesson.variables.X, lesson.variables.y)


def test_safe_alpha_is_fastest_for_single_feature(lesson):
    report = lh.look_over(lesson.variables.table, lesson.variables.target, ["gdp"])
    X = lh.design_matrix(lh.Standardizer().fit(report.features).transform(report.features))
    assert report.safe_alpha == 0.5
    step_count = lh.steps_to_converge(X, report.target, report.safe_alpha)
    assert step_count == compute_min_step_count(X, report.target)


def test_sample_report_states_cross_validated_rmses(lesson):
    claims = lesson.read_numbers_after("lh.plot.residuals(", "answer")
    row_count, *_, linear_rmse, baseline_rmse = claims
    rmses = lesson.variables.typical_miss
    assert len(lesson.variables.y) == row_count
    assert round(rmses["linear"], 2) == linear_rmse
    assert round(rmses["baseline"], 2) == baseline_rmse


def run_with_settings(settings_lines, namespace):
    """Run every cell, continuing after errors as JupyterLab can. Return each cell's stdout."""
    path = get_lesson_path("15")
    (settings,) = read_cells(path, cell_tags.SETTINGS)
    outputs = []
    for source in read_sources(path, "code"):
        if source == settings.source:
            source = f"{settings_lines}\n{source.partition(chr(10))[2]}\n{settings_lines}"
        with contextlib.redirect_stdout(io.StringIO()) as stdout, contextlib.suppress(Exception):
            exec(source, namespace)
        outputs.append(stdout.getvalue())
    plt.close("all")
    return outputs


@pytest.mark.parametrize("wrong_path", ["'absent.csv'", "lh.data_path('absent.csv')"])
def test_run_after_wrong_path_shows_no_earlier_result(wrong_path):
    namespace = {}
    with plt.rc_context():
        path = FILES / "large_offset_target.csv"
        outputs = run_with_settings(f"path, target = {str(path)!r}, 'y'", namespace)
        lines = [line for line in outputs[-1].splitlines() if "y:" in line]
        # The target is about 101,315, and its margin about 1.2.
        printed = [parse_numbers(line)[0] for line in lines]
        assert printed == approx(list(namespace["predictions"]), abs=0.05)
        assert not "".join(run_with_settings(f"path = {wrong_path}", namespace))
