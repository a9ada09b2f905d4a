"""Lesson 12's claims about its explorer and its predictions for 2019."""

import numpy as np
import pytest

from linreg_helpers.plot import MODEL
from tests.support.explorer_assertions import set_controls
from tests.support.figure_assertions import get_points
from tests.support.lesson_run import LessonRun


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(12)


def test_off_diagonal_corners_of_feature_space_are_empty(lesson):
    features = lesson.variables.two
    scaled_features = (features / features.max()).to_numpy()

    def compute_nearest_distance(corner):
        return np.linalg.norm(scaled_features - corner, axis=1).min()

    assert compute_nearest_distance((0, 0)) < 0.1
    assert compute_nearest_distance((1, 1)) < 0.1
    assert compute_nearest_distance((0, 1)) > 0.45
    assert compute_nearest_distance((1, 0)) > 0.45


def test_plane_is_edge_on_at_claimed_turn(lesson):
    explorer = lesson.get_explorer()
    (claimed_turn,) = lesson.read_numbers_after("lh.explore.plane(", "answer")
    set_controls(explorer, turn=claimed_turn, tilt=0)
    mesh_points = get_points(explorer.figure.axes[0], MODEL)
    screen_x, screen_y = mesh_points[np.isfinite(mesh_points).all(axis=1)].T
    assert np.corrcoef(screen_x, screen_y)[0, 1] > 0.9999


def test_all_but_two_residuals_are_small(lesson):
    predictions = lesson.variables.plane.predict(lesson.variables.two)
    absolute_residuals = abs(predictions - lesson.variables.score)
    assert (absolute_residuals < 1).mean() > 0.8
    assert (absolute_residuals > 1.5).sum() == 2


def test_2019_predictions_regress_toward_mean(lesson):
    scores = lesson.variables.later["score"].to_numpy()
    is_overestimated = (lesson.variables.predicted > scores)[scores.argsort()]
    assert is_overestimated[:15].mean() > 0.6
    assert is_overestimated[-15:].mean() < 0.1
