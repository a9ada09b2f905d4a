"""Explorer of how feature scaling changes the cost's conditioning."""

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from ..model import design_matrix
from ..plot.cost_surface import add_path_line, draw_contours
from ..plot.primitives import validate_plot_data
from ..plot.style import styled
from .components import format_number
from .controls import control
from .engine import Explorer, new_figure


@styled
def scaling(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Compare descent on the raw, centered and standardized feature. `X` has shape (m, 2)."""
    X, y = validate_plot_data(X, y, feature_count=1)
    x = X[:, 1]
    features = {"raw": x, "centered": x - x.mean(), "standardized": (x - x.mean()) / x.std()}
    quadratic_costs = {
        name: QuadraticCost.from_data(design_matrix(feature), y)
        for name, feature in features.items()
    }
    min_cost = quadratic_costs["standardized"].min_cost

    figure, axes = new_figure(3, height=3.5)
    path_lines = {}
    for ax, (name, quadratic_cost) in zip(axes, quadratic_costs.items(), strict=True):
        # A square that contains both θ = 0 and the optimum.
        center = 0.7 * quadratic_cost.optimal_theta[:, None]
        half_width = 0.9 * (np.linalg.norm(quadratic_cost.optimal_theta) or 1)
        draw_contours(ax, quadratic_cost, limits=center + np.array([-half_width, half_width]))
        ax.set_title(name.capitalize())
        path_lines[name] = add_path_line(ax)

    def update(steps: int, percent: int) -> str:
        reports = []
        for name, quadratic_cost in quadratic_costs.items():
            alpha = percent / 100 * quadratic_cost.stability_limit
            thetas = quadratic_cost.compute_path(alpha, steps)
            path_lines[name].set_data(*thetas.T)
            J = float(quadratic_cost.compute_costs(thetas[-1]))
            reports.append(f"{name} has J = {format_number(J)} (α = {format_number(alpha, 2)})")
        return (
            f"At step {steps}: {'; '.join(reports)}. "
            f"All three bowls bottom out at {format_number(min_cost)}."
        )

    controls = {
        "steps": control(widgets.IntSlider, "steps", 360, min=0, max=300, value=1),
        "percent": control(
            widgets.IntSlider, "α, in % of the largest that works", 520, min=5, max=95, value=10
        ),
    }
    grid = {"steps": [*range(30), *range(30, 301, 10)], "percent": list(range(5, 96, 5))}
    return Explorer(figure, list(path_lines.values()), update, controls, grid=grid)
