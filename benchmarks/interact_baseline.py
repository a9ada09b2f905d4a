"""The explorer benchmark's data, and its baseline: a new figure for every slider update.

The benchmark's notebook imports this module too.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from unittest.mock import patch

import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.figure import Figure

import linreg_helpers as lh
from linreg_helpers._internal.types import Matrix, Vector

from .timing import generate_dataset

CARS_ROW_COUNT = 314


def load_explorer_data(explorer_name: str, m: int) -> tuple[Matrix, Vector]:
    """Return X and y: the lessons' training set if it has m rows, otherwise synthetic data."""
    if m == CARS_ROW_COUNT:
        train, _ = lh.split(lh.load_auto_mpg().dropna())
        features = (train[["weight", "model_year"]].to_numpy() - [3000, 76]) / [1000, 1]
        y = train["mpg"].to_numpy()
    else:
        features, y = generate_dataset(m, 2, mean=0)
    feature_count = 2 if explorer_name == "plane" else 1
    return lh.design_matrix(features[:, :feature_count]), y


def build_new_figure(
    explorer_name: str, X: Matrix, y: Vector, slider_value: float | None = None
) -> tuple[Figure, ipywidgets.ValueWidget]:
    """Draw an explorer's figure from scratch, and return it with the explorer's first slider.

    `slider_value` replaces that slider's initial value in the figure.
    """

    def draw_without_widget(
        figure: Figure,
        _artists: Sequence[Artist],
        update: Callable[..., str],
        controls: Mapping[str, ipywidgets.ValueWidget],
        **_options: object,
    ) -> tuple[Figure, ipywidgets.ValueWidget]:
        values = {name: widget.value for name, widget in controls.items()}
        slider_name = next(iter(controls))
        if slider_value is not None:
            values[slider_name] = slider_value
        update(**values)
        figure.set_dpi(100)
        return figure, controls[slider_name]

    module = importlib.import_module(f"linreg_helpers.explore.{explorer_name}")
    with patch.object(module, "Explorer", draw_without_widget):
        figure, slider = getattr(module, explorer_name)(X, y)
    return figure, slider


def show_with_interact(explorer_name: str, X: Matrix, y: Vector) -> None:
    """Display an explorer's figure and its first slider through `ipywidgets.interact`."""

    def display_figure(value: float) -> None:
        figure, _ = build_new_figure(explorer_name, X, y, value)
        display(figure)

    plt.close(plt.figure())  # activates the inline backend, which registers the PNG formatter
    _, slider = build_new_figure(explorer_name, X, y)
    ipywidgets.interact(display_figure, value=slider)
