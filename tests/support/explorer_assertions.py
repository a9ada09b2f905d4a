"""Set an explorer's controls, and read the values in its status text."""

import html
import itertools
import re
from xml.etree import ElementTree

import numpy as np
from pytest import approx

import linreg_helpers as lh
from tests.support.quoted_numbers import find_number_literals, parse_decimal, parse_numbers

EXPLORER_NAMES = [name for name in lh.explore.__all__ if name != "Explorer"]
MAX_MEAN_OVERLAY_LENGTH = 7000


def set_controls(explorer, **control_values):
    """Set the named controls, and assert that each keeps its value and the update did not raise."""
    for name, value in control_values.items():
        explorer.controls[name].value = value
        # A slider clips a value that is outside its range.
        assert explorer.controls[name].value == value, f"{name}={value} is out of range"
    assert explorer.error is None


def get_status_text(explorer):
    """Return the status as plain text, after asserting that the last update did not raise."""
    assert explorer.error is None
    return html.unescape(re.sub("<.*?>", "", explorer.text.value))


def get_status_numbers(explorer):
    """Return the numbers in the status text, in order. A negative one must use "−", not "-"."""
    status_text = get_status_text(explorer)
    literals = find_number_literals(status_text)
    assert not any(literal.startswith("-") for literal in literals), status_text
    return parse_numbers(status_text)


def get_status_at(explorer, **control_values):
    """Set the named controls, and return the status as plain text."""
    set_controls(explorer, **control_values)
    return get_status_text(explorer)


def get_status_numbers_at(explorer, **control_values):
    """Set the named controls, and return the numbers in the status text."""
    set_controls(explorer, **control_values)
    return get_status_numbers(explorer)


def assert_status_numbers(explorer, *expected_values):
    """Assert that the status holds exactly these numbers, each correct to its last digit."""
    status_text, actual_values = get_status_text(explorer), get_status_numbers(explorer)
    assert len(actual_values) == len(expected_values), status_text
    literals = find_number_literals(status_text)
    for literal, actual, expected in zip(literals, actual_values, expected_values, strict=True):
        rounding_error = 0.501 * 10.0 ** parse_decimal(literal).as_tuple().exponent
        tolerance = min(rounding_error, 0.05 * abs(expected))
        assert actual == approx(expected, abs=tolerance), status_text


def find_keywords(explorer, *keywords):
    """Return each occurrence of `keywords` in the lowercased status text, in order."""
    return re.findall("|".join(map(re.escape, keywords)), get_status_text(explorer).lower())


def assert_status_is_finite(explorer):
    assert not re.search(r"\b(nan|inf)\b", get_status_text(explorer))


def sample_control_values(control, count):
    """Return every option of a discrete control, or `count` evenly spaced values of a slider."""
    if hasattr(control, "options"):
        return [value for _, value in control.options]
    if isinstance(control.value, bool):
        return [False, True]
    values = np.linspace(control.min, control.max, count)
    if hasattr(control, "base"):
        return (control.base**values).tolist()
    return values.astype(type(control.value)).tolist()


def assert_controls_update_output(explorer):
    """Sweep each control over its range, then set every combination of the extreme values."""
    controls, background = explorer.controls, explorer.image.value
    for name, control in controls.items():
        initial_value = control.value
        overlays, status_texts = set(), set()
        for value in sample_control_values(control, 25):
            control.value = value
            overlays.add(explorer.overlay.value)
            status_texts.add(get_status_text(explorer))
            assert_status_is_finite(explorer)
        assert len(status_texts) > 1
        assert len(overlays) > 1 or name == "show_limit"
        assert explorer.image.value == background
        for overlay in overlays:
            ElementTree.fromstring(overlay)  # raises unless it is well-formed XML
        assert np.mean([len(overlay) for overlay in overlays]) < MAX_MEAN_OVERLAY_LENGTH
        control.value = initial_value

    extreme_values = [sample_control_values(control, 2) for control in controls.values()]
    for combination in itertools.product(*extreme_values):
        for control, value in zip(controls.values(), combination, strict=True):
            control.value = value
        assert get_status_text(explorer)
