"""Static plots in one style. Each takes `ax=` and returns the axes that it drew on."""

from .cost_surface import bowl, surface
from .diagnostics import cost_curves, curves, learning_curve, residuals, steps_against_alpha
from .model_fit import fit, fitted_curves, projection, squares
from .style import (
    COMPARED,
    DATA,
    DIVERGED,
    HELD_OUT,
    MODEL,
    OPTIMUM,
    RESIDUAL,
    literal,
    panels,
    use_style,
)

__all__ = [
    "COMPARED",
    "DATA",
    "DIVERGED",
    "HELD_OUT",
    "MODEL",
    "OPTIMUM",
    "RESIDUAL",
    "bowl",
    "cost_curves",
    "curves",
    "fit",
    "fitted_curves",
    "learning_curve",
    "literal",
    "panels",
    "projection",
    "residuals",
    "squares",
    "steps_against_alpha",
    "surface",
    "use_style",
]
