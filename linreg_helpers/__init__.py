"""Helpers for a course on linear regression: `import linreg_helpers as lh`.

Read any of them from a notebook with two question marks: `lh.cost??`.
"""

import importlib
from typing import TYPE_CHECKING

from .curvature import condition_number, max_stable_alpha, steps_to_converge
from .datasets import data_path, load_auto_mpg, load_bikes, load_happiness, load_penguins, split
from .descent import Descent, gradient_descent
from .evaluation import cross_validate, mse, r2, rmse
from .exact import least_squares, normal_equation
from .exercises import Exercise, Feedback, Mistake, check
from .features import polynomial_features
from .model import cost, design_matrix, gradient, hypothesis
from .regression import LinearRegression
from .scaling import Standardizer

if TYPE_CHECKING:
    from . import explore, plot
    from .tables import Report, look_over, read_table

__all__ = [
    "Descent",
    "Exercise",
    "Feedback",
    "LinearRegression",
    "Mistake",
    "Report",
    "Standardizer",
    "check",
    "condition_number",
    "cost",
    "cross_validate",
    "data_path",
    "design_matrix",
    "explore",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "least_squares",
    "load_auto_mpg",
    "load_bikes",
    "load_happiness",
    "load_penguins",
    "look_over",
    "max_stable_alpha",
    "mse",
    "normal_equation",
    "plot",
    "polynomial_features",
    "r2",
    "read_table",
    "rmse",
    "split",
    "steps_to_converge",
]


def __getattr__(name: str) -> object:
    """Import the subpackages that need pandas, matplotlib or ipywidgets on first use."""
    if name in ("explore", "plot", "tables"):
        return importlib.import_module(f".{name}", __name__)
    if name in ("Report", "look_over", "read_table"):
        return getattr(importlib.import_module(".tables", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
