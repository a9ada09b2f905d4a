"""Titles, legends and tick labels, and the argument forms that plots and explorers accept."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import linreg_helpers as lh

x = np.arange(30.0) / 15 - 1
y = 3 + 2 * x + np.sin(9 * x)
X = lh.design_matrix(x)
X_CUBIC = lh.design_matrix(np.column_stack([x, x**2, x**3]))
THETA = np.array([3.0, 2.0])
RUN = lh.gradient_descent(X, y, 0.1, 20)

# Each function that takes a dict of named lines, and one valid value for that dict.
MULTILINE_PLOTS = {
    "fit": (lambda items, **options: lh.plot.fit(X, y, items, **options), THETA),
    "curves": (lambda items, **options: lh.plot.curves(x, items, **options), y),
    "fitted_curves": (lambda items, **options: lh.plot.fitted_curves(x, y, x, items, **options), y),
    "cost_curves": (lh.plot.cost_curves, RUN),
}
STATIC_PLOT_ARGUMENTS = {
    "fit": (X, y, {"a": THETA}),
    "squares": (X[:3], y[:3], THETA),
    "curves": (x, {"a": y}),
    "fitted_curves": (x, y, x, {"a": y}),
    "cost_curves": ({"a": RUN},),
    "bowl": (X, y),
    "surface": (X, y),
    "steps_against_alpha": (X, y),
    "residuals": (y, X @ THETA),
    "learning_curve": (lh.LinearRegression(), x, y, [5, 10]),
}
CALLS_WITH_LABELS = [
    *[
        (getattr(lh.plot, name), STATIC_PLOT_ARGUMENTS[name])
        for name in ["fit", "squares", "curves", "fitted_curves"]
    ],
    *[
        (getattr(lh.explore, name), (X, y))
        for name in ["line", "cost", "steps", "learning_rate", "collinearity", "split", "ridge"]
    ],
    (lh.explore.plane, (X_CUBIC[:, :3], y)),
    (lh.explore.learning_rate, (X_CUBIC, y)),
    (lh.explore.split, (X_CUBIC, y)),
]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def render_svg(ax):
    """Return the figure as SVG, with one element per line of plain text but per glyph of math."""
    buffer = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(buffer, format="svg")
    return buffer.getvalue()


@pytest.mark.parametrize("name", STATIC_PLOT_ARGUMENTS)
def test_title_is_not_parsed_as_math(name):
    lines = ["From $5 to $10, a title that is a good deal longer than a label", "$a_b_c$"]
    ax = getattr(lh.plot, name)(*STATIC_PLOT_ARGUMENTS[name], title="\n".join(lines))
    svg = render_svg(ax)
    assert all(f">{line}<" in svg for line in lines)


def test_literal_title_is_not_escaped_twice():
    ax = lh.plot.bowl(X, y, title=lh.plot.literal("$5 or $6"))
    assert ">$5 or $6<" in render_svg(ax)


@pytest.mark.parametrize("name", MULTILINE_PLOTS)
def test_legend_lists_every_line(name):
    draw, item = MULTILINE_PLOTS[name]
    svg = render_svg(draw({"_private": item, "$1 or $2": item, "价格": item}))
    assert all(f"{text}<" in svg for text in ["_private", "$1 or $2", "line 3"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", MULTILINE_PLOTS)
def test_single_item_or_list_replaces_dict(name):
    draw, item = MULTILINE_PLOTS[name]
    expected = draw({"a": item}).lines
    containers = [] if item is RUN else [list(item), pd.Series(item), item[:, None]]
    for argument in [item, *containers]:
        ax = draw(argument)
        assert len(ax.lines) == len(expected) and ax.get_legend() is None
        assert ax.lines[-1].get_xydata() == pytest.approx(expected[-1].get_xydata())
    assert [text.get_text() for text in draw([item, item]).get_legend().texts] == ["1", "2"]
    with pytest.raises(ValueError, match="dict"):
        draw(np.ones((30, 2)))


@pytest.mark.parametrize("runs", [RUN.costs, {"a": RUN.costs}, {}])
def test_cost_curves_requires_descent_objects(runs):
    with pytest.raises(TypeError, match="gradient_descent"):
        lh.plot.cost_curves(runs)


@pytest.mark.parametrize("labels", ["weight", "xy", "xyz", None, [], ["a"], list("abcde")], ids=str)
@pytest.mark.parametrize(
    ("draw", "arguments"), CALLS_WITH_LABELS, ids=[draw.__name__ for draw, _ in CALLS_WITH_LABELS]
)
def test_invalid_labels_are_rejected(draw, arguments, labels):
    with pytest.raises(ValueError, match=r"^`?labels\D+[234]\b"):
        draw(*arguments, labels=labels)


@pytest.mark.parametrize("labels", [["a", "y"], pd.Index(["a", "b", "c", "y"])])
def test_multiple_features_accept_two_labels_or_all(labels):
    assert lh.explore.learning_rate(X_CUBIC, y, labels=labels).error is None
    assert lh.explore.split(X_CUBIC, y, labels=labels).figure.axes[0].get_xlabel() == "actual y"


def test_single_color_replaces_list():
    assert lh.plot.curves(x, {"a": y}, colors="red").lines[0].get_color() == "red"


@pytest.mark.parametrize("unit", [1e-9, 1e-3, 1e9])
@pytest.mark.parametrize("name", ["squares", "fit", "bowl"])
def test_axis_limits_scale_with_target_unit(name, unit):
    def get_relative_limits(unit):
        theta = {"squares": [unit * THETA], "fit": [{"a": unit * THETA}], "bowl": []}[name]
        ax = getattr(lh.plot, name)(X[::9], unit * y[::9], *theta)
        return np.array(ax.get_ylim()) / unit

    assert get_relative_limits(unit) == pytest.approx(get_relative_limits(1))


def test_log_ticks_format_small_and_large_values():
    formatter = lh.plot.curves(x, {"a": y + 9}, log="y").yaxis.get_major_formatter()
    tick_labels = [formatter(value, 0) for value in (1e-6, 3e-6, 0.03, 3e7)]
    assert tick_labels == ["10⁻⁶", "3×10⁻⁶", "0.03", "3×10⁷"]
