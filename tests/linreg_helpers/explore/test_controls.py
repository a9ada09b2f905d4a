"""The values that controls pass to an explorer."""

import ipywidgets as widgets
import numpy as np
import pytest

import linreg_helpers as lh
from tests.support.explorer_assertions import get_status_numbers, set_controls

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_three_digit_alpha_survives_snapping_to_slider_step(cars):
    explorer = lh.explore.learning_rate(cars.X, cars.y)
    slider = explorer.controls["alpha"]
    for typed_alpha in np.arange(100, 1000) / 1000:
        slider.value = 10 ** (round(np.log10(typed_alpha) / slider.step) * slider.step)
        assert float(get_status_numbers(explorer)[0]) == typed_alpha


def test_play_and_slider_are_synchronized_in_kernel(cars):
    """No front end runs here, so a `jslink` would have no effect."""
    explorer = lh.explore.steps(cars.X_weight, cars.y)
    control_row = explorer.children[0]
    play_buttons = control_row.children[0]
    (play,) = [child for child in play_buttons.children if isinstance(child, widgets.Play)]
    play.value = 7
    assert explorer.controls["step"].value == 7
    assert get_status_numbers(explorer)[0] == 7
    set_controls(explorer, step=3)
    assert play.value == 3
