"""The colors, matplotlib settings, labels and tick formats that all figures share."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

# A color-blind-safe palette. Figures also vary the marker or the line style.
DATA = "#4C9BD4"
HELD_OUT = "#E69F00"
MODEL = "#4B2178"
RESIDUAL = "#8A8A8A"
OPTIMUM = "#00875F"
DIVERGED = "#C8431B"
CONTOUR = "#B4BCC6"
COMPARED = [MODEL, "#D1569B", "#00838F", "#8C6D1F", "#222222"]  # several models, or runs
LINE_STYLES = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3))]

MAX_LABEL_LENGTH = 40
SUPERSCRIPT_DIGITS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

STYLE: dict[Any, Any] = {
    "figure.figsize": (8, 4),
    "figure.dpi": 90,
    "figure.facecolor": "white",  # opaque, so that it reads on a dark theme
    "axes.facecolor": "white",
    "figure.titlesize": 15,
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "axes.prop_cycle": mpl.rcsetup.cycler(color=[DATA, HELD_OUT, MODEL, OPTIMUM, DIVERGED]),
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "legend.fontsize": 12,
}


def use_style() -> None:
    """Apply the course's style to all later matplotlib and seaborn figures in this notebook."""
    from matplotlib_inline.config import InlineBackend

    InlineBackend.instance().figure_formats = {"retina"}
    mpl.rcParams.update(STYLE)


def styled[**Parameters, Result](
    plot_function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Decorate `plot_function` to run with `STYLE` applied, then restore `rcParams`."""

    @functools.wraps(plot_function)
    def call_with_style(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        # `rc_context` would also revert the backend setup that a notebook's first figure
        # triggers, after which no figure is displayed.
        original_values = {key: mpl.rcParams[key] for key in STYLE}
        mpl.rcParams.update(STYLE)
        try:
            return plot_function(*args, **kwargs)
        finally:
            mpl.rcParams.update(original_values)

    return call_with_style


@styled
def panels(count: int = 1, **options: Any) -> Any:
    """Create a pyplot figure with `count` axes in a row, passing `options` to `plt.subplots`.

    Returns one `Axes` if `count` is 1, and otherwise an array of them.
    """
    import matplotlib.pyplot as plt  # deferred, because explorers do not need pyplot

    figure_size = STYLE["figure.figsize"] if count == 1 else (10, 4)
    defaults: dict[str, Any] = {"figsize": figure_size, "layout": "constrained"}
    _, axes = plt.subplots(1, count, **(defaults | options))
    return axes


def escape_mathtext(text: object) -> str:
    """Escape each `$` that is not yet escaped, so that matplotlib draws `text` verbatim."""
    if text is None:
        return ""
    return str(text).replace(r"\$", "$").replace("$", r"\$")


def literal(name: object, otherwise: str = "") -> str:
    """Convert a column name to a label: one line of at most 40 characters, without mathtext.

    Returns `otherwise` if the current font has no glyph for one of the name's characters.
    """
    text = " ".join(str(name).split())
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    if not all(font.get_char_index(ord(character)) for character in text):
        return otherwise
    if len(text) > MAX_LABEL_LENGTH:
        text = text[: MAX_LABEL_LENGTH - 1] + "…"
    return escape_mathtext(text)


def format_legend_label(name: object, index: int) -> str:
    """Return the legend label of the line at `index`."""
    label = literal(name, f"line {index + 1}")
    # matplotlib omits a label that starts with an underscore.
    return "\N{ZERO WIDTH SPACE}" + label if label.startswith("_") else label


def get_line_properties(
    name: object, index: int, colors: Sequence[str] = tuple(COMPARED)
) -> dict[str, Any]:
    """Return the `ax.plot` color, line style and label for series `index` of a comparison."""
    return {
        "color": colors[index % len(colors)],
        "linestyle": LINE_STYLES[index % len(LINE_STYLES)],
        "label": format_legend_label(name, index),
    }


def validate_labels(labels: Sequence[object], *allowed_lengths: int) -> list[object]:
    """Return `labels` as a list. Raise ValueError unless its length is in `allowed_lengths`."""
    if not pd.api.types.is_list_like(labels) or len(labels) not in allowed_lengths:
        expected_length = " or ".join(map(str, sorted(set(allowed_lengths))))
        example = '["weight", "year", "mpg"]' if min(allowed_lengths) == 3 else '["weight", "mpg"]'
        raise ValueError(
            f"labels must be a list of {expected_length} names, got {labels!r}. "
            f"Put the target's name last, as in labels={example}."
        )
    return list(labels)


def label_axes(ax: Axes, labels: Sequence[object]) -> None:
    """Label the x axis and the y axis from `labels`, a (feature name, target name) pair."""
    feature_name, target_name = validate_labels(labels, 2)
    ax.set(xlabel=literal(feature_name, "feature"), ylabel=literal(target_name, "target"))


def set_log_scale(ax: Axes, axis_names: str) -> None:
    """Make the axes in `axis_names` ("", "x", "y" or "xy") logarithmic, with decimal ticks."""
    for axis_name in axis_names:
        ax.set(**{f"{axis_name}scale": "log"})
        axis = getattr(ax, f"{axis_name}axis")
        low, high = axis.get_view_interval()
        if high < 300 * low:  # powers of ten alone would give too few ticks
            axis.set_major_locator(LogLocator(subs=(1, 3)))
        axis.set_major_formatter(FuncFormatter(_format_log_tick))
        axis.set_minor_formatter(NullFormatter())


def _format_log_tick(value: float, _position: int) -> str:
    """Format a tick as 0.01 or 1,000, or as 10⁻⁶ or 3×10⁷ outside [1e-4, 1e6)."""
    if 1e-4 <= value < 1e6:
        return f"{value:,g}"
    mantissa, exponent = f"{value:e}".split("e")
    power_of_ten = "10" + str(int(exponent)).translate(SUPERSCRIPT_DIGITS)
    return power_of_ten if float(mantissa) == 1 else f"{float(mantissa):g}×{power_of_ten}"
