"""Render the figures as monochrome SVG, with no plotting library whose version could alter them.

Points are in plot coordinates: the origin is at the bottom left of the axes, and y points up.
"""

import math
from collections.abc import Mapping, Sequence

type Point = tuple[float, float]

PLOT_WIDTH, PLOT_HEIGHT = 320, 220


def format_point(point: Point) -> str:
    """Format `point` as integer SVG coordinates, in which y points down."""
    x, y = point
    return f"{round(x)} {round(PLOT_HEIGHT - y)}"


def render_label(point: Point, text: str) -> str:
    """Return an SVG text element centered on `point`."""
    return f'<text transform="translate({format_point(point)})">{text}</text>'


def render_polyline(points: Sequence[Point], dash_pattern: str = "none") -> str:
    """Return an SVG polyline through `points`."""
    coordinates = " ".join(map(format_point, points))
    return f'<polyline points="{coordinates}" stroke-dasharray="{dash_pattern}"/>'


def render_marker(point: Point) -> str:
    """Return a small SVG circle centered on `point`."""
    return f'<circle r="3" transform="translate({format_point(point)})"/>'


def render_axes(elements: Sequence[str], x_label: str, y_label: str) -> str:
    """Return an `<svg>` that holds `elements` inside labeled axes."""
    return (
        f'<svg viewBox="-40 -10 {PLOT_WIDTH + 65} {PLOT_HEIGHT + 46}" role="img" '
        f'aria-label="{y_label} against {x_label}">'
        f'<path d="M0 0V{PLOT_HEIGHT}H{PLOT_WIDTH}"/>{"".join(elements)}'
        f"{render_label((PLOT_WIDTH / 2, -26), x_label)}"
        f'<text transform="translate(-28 {PLOT_HEIGHT // 2}) rotate(-90)">{y_label}</text></svg>'
    )


def to_plot_coordinates(
    point: Point, direction: Point = (1, 0), distance: float = 0, normal_distance: float = 0
) -> Point:
    """Convert `point`, which is relative to the plot's center, to plot coordinates.

    The result is offset by `distance` along `direction`, and by `normal_distance` to its left.
    """
    dx, dy = direction
    length = math.sqrt(dx * dx + dy * dy)
    return (
        PLOT_WIDTH / 2 + point[0] + (distance * dx - normal_distance * dy) / length,
        PLOT_HEIGHT / 2 + point[1] + (distance * dy + normal_distance * dx) / length,
    )


def render_contour_map(
    major_axis: Point,
    radii: Sequence[Point],
    labeled_points: Mapping[str, Point],
    arrow_origin: Point,
    arrow_directions: Mapping[str, Point],
) -> str:
    """Return concentric ellipses, with labeled points and labeled arrows from `arrow_origin`.

    `major_axis` is a unit vector, and `radii` holds each ellipse's (major, minor) radius.
    Points are relative to the center.
    """
    cosine, sine = major_axis
    center = to_plot_coordinates((0, 0))
    transform = f"matrix({cosine:.4f} {-sine:.4f} {sine:.4f} {cosine:.4f} {format_point(center)})"
    elements = [
        f'<ellipse rx="{major:.0f}" ry="{minor:.0f}" transform="{transform}"/>'
        for major, minor in radii
    ]
    elements.append(render_label(center, "★"))
    for label, point in labeled_points.items():
        elements.append(render_marker(to_plot_coordinates(point)))
        elements.append(render_label(to_plot_coordinates(point, point, 12), label))
    tail = to_plot_coordinates(arrow_origin)
    for label, direction in arrow_directions.items():
        tip = to_plot_coordinates(arrow_origin, direction, 30)
        right_corner = to_plot_coordinates(arrow_origin, direction, 23, -3)
        left_corner = to_plot_coordinates(arrow_origin, direction, 23, 3)
        elements.append(render_polyline([tail, tip, right_corner, tip, left_corner]))
        elements.append(render_label(to_plot_coordinates(arrow_origin, direction, 39), label))
    elements.append(render_marker(tail))
    return render_axes(elements, "θ₀", "θ₁")


def render_cost_curves(costs_by_label: Mapping[str, Sequence[float]]) -> str:
    """Return a plot of cost against step for runs of equal length, each labeled at its end."""
    max_cost = max(max(costs) for costs in costs_by_label.values())
    step_count = max(len(costs) for costs in costs_by_label.values()) - 1
    step_xs = [PLOT_WIDTH * step / step_count for step in range(step_count + 1)]
    elements = [render_label((-10, 0), "0")]
    for label, costs in costs_by_label.items():
        ys = [PLOT_HEIGHT * cost / max_cost for cost in costs]
        elements.append(render_polyline(list(zip(step_xs, ys, strict=True))))
        elements.append(render_label((PLOT_WIDTH + 12, ys[-1]), label))
    for step in range(0, step_count + 1, 2):
        elements.append(render_label((step_xs[step], -11), str(step)))
    return render_axes(elements, "step", "cost J")


def render_residual_plot(residuals: Sequence[int], x_label: str) -> str:
    """Return a scatter plot of `residuals` (from −100 to 100), evenly spaced along x."""
    spacing = PLOT_WIDTH / (len(residuals) + 1)
    zero_y = PLOT_HEIGHT / 2
    elements = [
        render_polyline([(0, zero_y), (PLOT_WIDTH, zero_y)], "5 4"),
        render_label((-10, zero_y), "0"),
    ]
    for position, residual in enumerate(residuals, start=1):
        elements.append(render_marker((spacing * position, zero_y + residual)))
    return render_axes(elements, x_label, "residual r")
