"""Lesson 00's claims about its explorer, and the links within a page."""

import re

import numpy as np
import pytest
from pytest import approx

from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.plot import DIVERGED, MODEL
from tests.support.explorer_assertions import get_status_numbers, get_status_numbers_at
from tests.support.figure_assertions import compute_best_theta, compute_stability_limit, get_points
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import read_cells

EXPLORER_ANCHOR = "lh.explore.learning_rate("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(0)


def test_first_code_cell_shows_explorer_at_slow_alpha(lesson):
    explorer = lesson.get_explorer()
    assert lesson.results[0].value is explorer
    *_, claimed_alpha = lesson.read_numbers_after(EXPLORER_ANCHOR)
    alpha, required_steps, step_count, cost, min_cost = get_status_numbers(explorer)
    assert alpha == claimed_alpha
    assert step_count < required_steps
    assert cost > 1.5 * min_cost


def test_claimed_alphas_converge_with_and_without_oscillation(lesson):
    explorer = lesson.get_explorer()
    best_intercept, _ = compute_best_theta(lesson.variables.X, lesson.variables.y)
    monotone_alpha, oscillating_alpha, *_ = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    assert lesson.read_numbers_after(EXPLORER_ANCHOR)[:2] == [monotone_alpha, oscillating_alpha]
    for alpha, expected_ratio_sign in (monotone_alpha, 1), (oscillating_alpha, -1):
        _, required_steps, step_count, cost, min_cost = get_status_numbers_at(explorer, alpha=alpha)
        assert required_steps < step_count
        assert cost == min_cost
        intercept_errors = get_points(explorer.figure.axes[1], MODEL)[:10, 0] - best_intercept
        error_ratios = intercept_errors[1:] / intercept_errors[:-1]
        assert (np.sign(error_ratios) == expected_ratio_sign).all()


def test_descent_diverges_above_claimed_limit(lesson):
    explorer = lesson.get_explorer()
    claimed_limit = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")[2]
    assert compute_stability_limit(lesson.variables.X) == approx(claimed_limit, abs=0.005)
    _, growth_factor = get_status_numbers_at(explorer, alpha=claimed_limit + 0.01)
    costs = get_points(explorer.figure.axes[2], DIVERGED)[:, 1]
    assert growth_factor > 1
    assert costs[-1] > costs[0]


@pytest.mark.parametrize("notebook_stem", ["00_start_here", "glossary"])
def test_fragment_links_match_headings(notebook_stem):
    cells = read_cells(LESSON_PATHS[0].with_stem(notebook_stem))
    text = "\n".join(cell.source for cell in cells)
    heading_ids = {heading.replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.*)", text)}
    link_fragments = set(re.findall(r"\]\(#(.*?)\)", text))
    assert link_fragments
    assert link_fragments <= heading_ids
