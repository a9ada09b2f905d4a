"""Read the values that a figure draws, and compute the expected ones without the package."""

import io

import numpy as np
import PIL.Image
import PIL.ImageFilter
from matplotlib.colors import same_color
from matplotlib.contour import ContourSet
from pytest import approx

from linreg_helpers.plot import DATA, OPTIMUM


def find_lines(ax, color=None, **properties):
    """Return the lines with this color and these properties, such as `marker` or `label`."""
    return [
        line
        for line in ax.lines
        if (color is None or same_color(line.get_color(), color))
        and all(getattr(line, f"get_{name}")() == value for name, value in properties.items())
    ]


def get_points(ax, color=None, **properties):
    """Return the (k, 2) points of the only line that matches. Raise unless exactly one does."""
    (line,) = find_lines(ax, color, **properties)
    return line.get_xydata()


def approx_points(*columns):
    """Broadcast `columns` into an array of points, to compare with `get_points`."""
    return approx(np.column_stack(np.broadcast_arrays(*columns)), rel=1e-6, abs=1e-9)


def get_legend_styles(legend):
    """Map each legend label to its line's (color, line style)."""
    entries = zip(legend.get_texts(), legend.legend_handles, strict=True)
    return {text.get_text(): (line.get_color(), line.get_linestyle()) for text, line in entries}


def get_axis_labels(ax):
    return ax.get_xlabel(), ax.get_ylabel()


def compute_best_theta(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def compute_cost(X, y, thetas):
    return np.mean((np.asarray(thetas) @ X.T - y) ** 2, axis=-1)


def compute_min_cost(X, y):
    return compute_cost(X, y, compute_best_theta(X, y))


def compute_stability_limit(X):
    return len(X) / np.linalg.eigvalsh(X.T @ X)[-1]


def take_step(X, y, theta, alpha):
    return theta - alpha * 2 / len(y) * X.T @ (X @ theta - y)


def run_descent(X, y, alpha, steps):
    """Return the `steps` + 1 iterates of gradient descent from θ = 0."""
    thetas = [np.zeros(X.shape[1])]
    for _ in range(steps):
        thetas.append(take_step(X, y, thetas[-1], alpha))
    return np.array(thetas)


def count_steps(X, y, alpha):
    """Count the steps until the excess cost J − J* is 1e-6 times its initial value."""
    theta = np.zeros(X.shape[1])
    min_cost = compute_min_cost(X, y)
    target_cost = min_cost + 1e-6 * (compute_cost(X, y, theta) - min_cost)
    step_count = 0
    while compute_cost(X, y, theta) > target_cost:
        theta = take_step(X, y, theta, alpha)
        step_count += 1
    return step_count


def truncate_at_divergence(X, y, thetas):
    """Return `thetas` up to and including the first whose cost exceeds 30 × the initial cost."""
    costs = compute_cost(X, y, thetas)
    return thetas[: np.flatnonzero(costs > 30 * costs[0])[0] + 1]


def assert_data(ax, X, y):
    assert get_points(ax, DATA, marker="o") == approx_points(X[:, 1], y)


def assert_line(points, X, theta):
    """Assert that `points` lie on h = θ₀ + θ₁x and span the feature's range."""
    x, predictions = points.T
    assert predictions == approx(theta[0] + theta[1] * x)
    assert x.min() < X[:, 1].min() and x.max() > X[:, 1].max()


def assert_contours(ax, function):
    """Assert that `function` equals each contour's level on its vertices. Return the contours."""
    (contours,) = [artist for artist in ax.collections if isinstance(artist, ContourSet)]
    level_paths = list(zip(contours.levels, contours.get_paths(), strict=True))
    assert sum(len(path.vertices) > 10 for _, path in level_paths) >= 4
    for level, path in level_paths:
        assert function(path.vertices) == approx(level, rel=0.03)  # interpolated on a grid
    return contours


def assert_cost_contours(ax, X, y):
    """Assert that the contours, their labels and the optimum marker match the cost of X and y."""
    contours = assert_contours(ax, lambda thetas: compute_cost(X, y, thetas))
    for text in contours.labelTexts:
        assert compute_cost(X, y, text.get_position()) == approx(float(text.get_text()), rel=0.02)
    assert get_points(ax, OPTIMUM, marker="*") == approx_points(*compute_best_theta(X, y))
    assert get_axis_labels(ax) == ("intercept θ₀", "slope θ₁")
    return contours


def assert_same_image(screenshot_png, snapshot_png):
    """Assert that a browser screenshot matches the top of an explorer's PNG snapshot.

    Both are low-pass filtered first, because the two renderers antialias differently.
    """
    actual = PIL.Image.open(io.BytesIO(screenshot_png)).convert("RGB")
    expected = PIL.Image.open(io.BytesIO(snapshot_png)).convert("RGB")
    scaled_height = round(expected.height * actual.width / expected.width)
    expected = expected.resize((actual.width, scaled_height))
    crop_box = (4, 4, actual.width - 4, actual.height - 4)
    low_pass_filter = PIL.ImageFilter.GaussianBlur(3)
    actual_pixels = np.asarray(actual.crop(crop_box).filter(low_pass_filter), dtype=int)
    expected_pixels = np.asarray(expected.crop(crop_box).filter(low_pass_filter), dtype=int)
    max_difference = np.abs(actual_pixels - expected_pixels).max()
    assert max_difference < 40, max_difference
