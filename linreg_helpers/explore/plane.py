"""Explorer of a least-squares plane, as a rotatable 3-D view."""

import itertools
from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from matplotlib.text import Text
from numpy.typing import ArrayLike

from .._internal.types import Matrix, Vector
from ..exact import least_squares
from ..plot.primitives import (
    draw_points,
    join_segments,
    sample_rows,
    validate_plot_data,
)
from ..plot.style import CONTOUR, MODEL, STYLE, literal, styled, validate_labels
from .components import (
    format_number,
    format_signed_term,
)
from .controls import control
from .engine import Explorer, new_figure

AXIS_NAMES = ("x₁", "x₂", "y")
MESH_LINE_COUNT = 9  # along each feature


@styled
def plane(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = AXIS_NAMES) -> Explorer:
    """Show the data and its least-squares plane from any angle. `X` has shape (m, 3)."""
    X, y = validate_plot_data(X, y, feature_count=2)
    labels = validate_labels(labels, 3)
    theta = least_squares(X, y)
    X, y = sample_rows(X, y)
    points = np.column_stack([X[:, 1:], y])
    is_above_plane = y > X @ theta
    mesh = _build_plane_mesh(theta, X[:, 1:].min(axis=0), X[:, 1:].max(axis=0))
    all_vertices = np.vstack([points, mesh])
    low, high = np.nanmin(all_vertices, axis=0), np.nanmax(all_vertices, axis=0)

    def scale_to_cube(vertices: Matrix) -> Matrix:
        """Map each coordinate from [low, high] to [−1, 1]."""
        return np.asarray(2 * (vertices - low) / np.where(high > low, high - low, 1) - 1)

    # Projecting onto 2-D axes is several times faster than redrawing an `Axes3D`.
    figure, ax = new_figure(1, height=4.6)
    ax.set(xlim=(-2.9, 2.9), ylim=(-1.85, 1.55), title="Two features make a plane")
    ax.set_axis_off()
    vertices_by_line = {  # in drawing order
        ax.plot([], [], color=CONTOUR, lw=1)[0]: _build_cube_edges(),
        draw_points(ax, [], [], alpha=0.45): scale_to_cube(points[~is_above_plane]),
        ax.plot([], [], color=MODEL, lw=1.1)[0]: scale_to_cube(mesh),
        draw_points(ax, [], [], alpha=1): scale_to_cube(points[is_above_plane]),
    }
    axis_labels = [
        ax.text(0, 0, literal(name, default_name), va="center")
        for name, default_name in zip(labels, AXIS_NAMES, strict=True)
    ]
    tick_values = np.column_stack([low, high])
    tick_values[abs(tick_values) < 1e-9 * (high - low)[:, None]] = 0  # rounding error
    tick_style = {"ha": "center", "va": "center", "size": STYLE["xtick.labelsize"]}
    tick_labels = [
        ax.text(0, 0, format_number(value, 2), color="#555555", **tick_style)
        for value in tick_values.ravel()
    ]
    equation = (
        f"h = {format_number(theta[0])} {format_signed_term(theta[1])} × {labels[0]} "
        f"{format_signed_term(theta[2])} × {labels[1]}"
    )

    def update(turn: int, tilt: int) -> str:
        azimuth, elevation = np.radians([turn, tilt])
        screen_right = np.array([np.cos(azimuth), np.sin(azimuth), 0])
        toward_viewer = np.array([np.sin(azimuth), -np.cos(azimuth), 0])
        screen_up = np.cos(elevation) * np.array([0, 0, 1]) - np.sin(elevation) * toward_viewer
        projection = np.column_stack([1.35 * screen_right, screen_up])
        for line, vertices in vertices_by_line.items():
            line.set_data(*(vertices @ projection).T)
        _move_labels(axis_labels, tick_labels, projection, screen_right, toward_viewer)
        return (
            f"The plane is {equation}. Dark dots lie above it and pale dots below. "
            f"Turned {turn}°, tilted {tilt}°."
        )

    controls = {
        "turn": control(widgets.IntSlider, "turn (°)", min=0, max=360, value=35),
        "tilt": control(widgets.IntSlider, "tilt (°)", min=0, max=60, value=18),
    }
    grid = {"turn": list(range(0, 361, 5)), "tilt": list(range(0, 61, 6))}
    moving_artists = [*vertices_by_line, *axis_labels, *tick_labels]
    return Explorer(figure, moving_artists, update, controls, grid=grid)


def _build_plane_mesh(theta: Vector, feature_min: Vector, feature_max: Vector) -> Matrix:
    """Return NaN-separated (x₁, x₂, h) segments, each spanning the range of one feature."""
    feature_ranges = feature_max - feature_min
    fractions, zeros = np.linspace(0, 1, MESH_LINE_COUNT), np.zeros(MESH_LINE_COUNT)
    start_fractions = np.column_stack([[*fractions, *zeros], [*zeros, *fractions]])
    directions = np.repeat([[0, 1], [1, 0]], MESH_LINE_COUNT, axis=0)
    starts = feature_min + feature_ranges * start_fractions
    ends = starts + feature_ranges * directions
    start_coordinates = [*starts.T, theta[0] + starts @ theta[1:]]
    end_coordinates = [*ends.T, theta[0] + ends @ theta[1:]]
    return np.column_stack(join_segments(start_coordinates, end_coordinates))


def _build_cube_edges() -> Matrix:
    """Return the 12 edges of the cube [−1, 1]³ as NaN-separated segments."""
    corners = np.array(list(itertools.product([-1.0, 1.0], repeat=3)))
    edges = [
        (start, end)
        for start, end in itertools.combinations(corners, 2)
        if np.sum(start != end) == 1
    ]
    start_coordinates, end_coordinates = np.transpose(edges, (1, 2, 0))
    return np.column_stack(join_segments(start_coordinates, end_coordinates))


def _move_labels(
    axis_labels: Sequence[Text],
    tick_labels: Sequence[Text],
    projection: Matrix,
    screen_right: Vector,
    toward_viewer: Vector,
) -> None:
    """Move the labels to the cube's two nearest bottom edges and its leftmost vertical edge.

    `tick_labels` holds each axis's minimum and then its maximum. `projection` is the (3, 2) matrix
    from the cube to the axes, and the two directions are horizontal unit vectors.
    """
    front = np.where(toward_viewer >= 0, 1, -1)
    left = np.where(screen_right > 0, -1, 1)
    edge_midpoints = np.array([[0, front[1], -1], [front[0], 0, -1], [left[0], left[1], 0]])
    for axis_index, (axis_label, midpoint) in enumerate(
        zip(axis_labels, edge_midpoints, strict=True)
    ):
        is_vertical = axis_index == 2
        anchor = midpoint @ projection
        offset = np.array([-0.2, 0] if is_vertical else [0.12 * (midpoint @ screen_right), -0.13])
        axis_label.set_position(anchor + (offset if is_vertical else 2 * offset))
        if abs(anchor[0]) <= 0.4:
            axis_label.set_horizontalalignment("center")
        else:
            axis_label.set_horizontalalignment("left" if anchor[0] > 0 else "right")

        half_edge = projection[axis_index]
        tick_distance = 1 if is_vertical else 0.85
        has_room_for_ticks = bool(np.linalg.norm(half_edge) > 0.4)
        axis_tick_labels = tick_labels[2 * axis_index : 2 * axis_index + 2]
        for tick_label, sign in zip(axis_tick_labels, (-1, 1), strict=True):
            tick_label.set_position(anchor + sign * tick_distance * half_edge + offset)
            tick_label.set_visible(has_room_for_ticks)
