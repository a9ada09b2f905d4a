"""The `Explorer` widget: its status text and its notebook output."""

import base64

import ipywidgets as widgets
import pytest
from IPython.core.formatters import DisplayFormatter

import linreg_helpers as lh
from linreg_helpers._internal.mime_bundle import WIDGET_VIEW_MIME_TYPE


def test_exception_in_update_is_stored_and_escaped(cars):
    explorer = lh.explore.learning_rate(cars.X, cars.y, gradient=lambda X, y, theta: {}["<b>"])
    assert isinstance(explorer.error, KeyError)
    assert "&lt;b&gt;" in explorer.text.value


@pytest.mark.parametrize("ipywidgets_major_version", [7, 8])
def test_displayed_output_contains_widget_and_png(cars, monkeypatch, ipywidgets_major_version):
    if ipywidgets_major_version == 7:
        # IPython uses no other formatter for an object that has this method.
        monkeypatch.setattr(widgets.Widget, "_ipython_display_", lambda self: None, raising=False)
    explorer = lh.explore.line(cars.X_weight, cars.y)
    bundle, _ = DisplayFormatter().format(explorer)
    assert bundle[WIDGET_VIEW_MIME_TYPE]["model_id"] == explorer.model_id
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
