"""Lesson 02's claims about its explorers, against what they draw and display."""

import numpy as np
import pytest
from pytest import approx

from linreg_helpers.plot import DATA, MODEL
from tests.support.explorer_assertions import (
    get_status_numbers,
    get_status_numbers_at,
    set_controls,
)
from tests.support.figure_assertions import get_points
from tests.support.lesson_run import LessonRun

LINE_ANCHOR = "lh.explore.line("
PLANE_ANCHOR = "lh.explore.plane("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(2)


def get_mesh_segments(explorer, turn):
    """Return the mesh at `turn` and a tilt of 0, with shape (segments, 2 endpoints, 2)."""
    set_controls(explorer, tilt=0, turn=turn)
    points = get_points(explorer.figure.axes[0], MODEL)
    return points.reshape(-1, 3, 2)[:, :2]  # every third point is a NaN separator


def compute_aspect_ratio(segments):
    """Return the width of the endpoints' spread over its length: 0 if they are collinear."""
    endpoints = segments.reshape(-1, 2)
    length, width = np.linalg.svd(endpoints - endpoints.mean(axis=0), compute_uv=False)
    return width / length


def test_line_in_answer_meets_target_rmse(lesson):
    (target_rmse,) = lesson.read_numbers_after(LINE_ANCHOR)
    slope, intercept, *_ = lesson.read_numbers_after(LINE_ANCHOR, "answer")
    _, _, rmse, _ = get_status_numbers_at(lesson.get_explorer(0), intercept=intercept, slope=slope)
    assert 0.9 * target_rmse < rmse < target_rmse


def test_plane_is_edge_on_at_claimed_turns(lesson):
    explorer = lesson.get_explorer(1)
    _, first_turn, opposite_turn = lesson.read_numbers_after(PLANE_ANCHOR, "answer")
    for turn in first_turn, opposite_turn:
        neighbor_ratios = [
            compute_aspect_ratio(get_mesh_segments(explorer, turn + offset)) for offset in (-1, 1)
        ]
        segments = get_mesh_segments(explorer, turn)
        assert compute_aspect_ratio(segments) < min(*neighbor_ratios, 0.005)

        edge_coefficients = np.polyfit(*segments.reshape(-1, 2).T, 1)
        for opacity, expected_sign in (1, 1), (0.45, -1):  # dark dots above, pale dots below
            screen_x, screen_y = get_points(explorer.figure.axes[0], DATA, alpha=opacity).T
            offsets = screen_y - np.polyval(edge_coefficients, screen_x)
            assert (expected_sign * offsets).min() > -0.01


def test_front_view_of_plane_has_parallel_year_lines(lesson):
    segments = get_mesh_segments(lesson.get_explorer(1), turn=0)
    delta_x, delta_y = (segments[:, 1] - segments[:, 0]).T
    is_year_line = abs(delta_x) > 1e-9
    slopes = delta_y[is_year_line] / delta_x[is_year_line]
    assert compute_aspect_ratio(segments) > 0.1
    assert len(slopes) == 9
    assert slopes == approx(slopes[0])


def test_plane_has_claimed_slopes(lesson):
    _, weight_slope, _, year_slope, *_ = get_status_numbers(lesson.get_explorer(1))
    assert lesson.read_numbers_after(PLANE_ANCHOR, "answer")[0] == weight_slope
    _, gain_per_year, _, loss_per_1000_lb = lesson.read_numbers_after(PLANE_ANCHOR, skip_count=2)
    assert (gain_per_year, loss_per_1000_lb) == (year_slope, -weight_slope)
