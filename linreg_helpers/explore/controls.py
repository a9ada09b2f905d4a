"""Create an explorer's controls, and read, enumerate and format their values."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np

type ControlValue = Any  # a number, a bool, or any option of a SelectionSlider

# The Play widget's buttons have only icons. This adds labels, which screen readers also use.
PLAY_BUTTON_STYLE = """<style>
.linreg-play { width: auto }
.linreg-play i::after { font-family: sans-serif; font-weight: normal; margin-left: 0.4em }
.linreg-play .fa-play::after { content: "Play" }
.linreg-play .fa-pause::after { content: "Pause" }
.linreg-play .fa-stop::after { content: "Stop" }
.linreg-play .fa-retweet::after { content: "Repeat" }
.linreg-play button { flex: none; width: 7.5em }
</style>"""


def control(
    kind: type[widgets.ValueWidget], description: str, width: int = 430, **options: Any
) -> widgets.ValueWidget:
    """Create a widget of class `kind`, `width` pixels wide, whose description is not truncated."""
    layout = widgets.Layout(width=f"{width}px", max_width="98%")
    style = {"description_width": "initial"}
    return kind(description=description, layout=layout, style=style, **options)


def create_log_slider(
    description: str, width: int, min_exponent: int, max_exponent: int, value: float
) -> widgets.FloatLogSlider:
    """Create a slider from 10^`min_exponent` to 10^`max_exponent`."""
    # A typed value snaps to a step. This step is small enough to preserve three digits.
    options = {"min": min_exponent, "max": max_exponent, "step": 0.0004, "value": value}
    return control(widgets.FloatLogSlider, description, width, **options)


def create_play_buttons(slider: widgets.IntSlider) -> widgets.HBox:
    """Create Play, Stop and Repeat buttons that step `slider` through its range."""
    play = widgets.Play(min=slider.min, max=slider.max, value=slider.value, interval=250)
    play.add_class("linreg-play")
    # Linked in the kernel, because Colab is reported to ignore `jslink`.
    widgets.link((play, "value"), (slider, "value"))
    return widgets.HBox([widgets.HTML(PLAY_BUTTON_STYLE), play])


def get_rounded_value(widget: widgets.ValueWidget) -> ControlValue:
    """Return the widget's value without the error of snapping to a step.

    The front end turns a typed 0.357 into 0.35694…, and 0 into 3.55e-15.
    """
    value = widget.value
    if isinstance(widget, widgets.FloatLogSlider):
        step_index = math.log10(value) / widget.step
        if abs(step_index - round(step_index)) < 1e-3:  # values set from Python are not snapped
            return _find_shortest_decimal(value, log_tolerance=0.501 * widget.step)
    elif isinstance(widget, widgets.FloatSlider):
        decimal_count = 4 - math.floor(math.log10(widget.step))
        return round(value, decimal_count) + 0.0  # the addition turns −0.0 into 0.0
    return value


def _find_shortest_decimal(value: float, log_tolerance: float) -> float:
    """Round `value` to the fewest digits that change its log₁₀ by at most `log_tolerance`."""
    for digit_count in range(1, 17):
        rounded = round_to_digits(value, digit_count)
        if abs(math.log10(rounded / value)) <= log_tolerance:
            return rounded
    return value


def round_to_digits(value: float, digit_count: int) -> float:
    """Round `value` to `digit_count` significant digits."""
    return float(f"{value:.{digit_count}g}")


def get_control_values(widget: widgets.ValueWidget, count: int = 120) -> list[ControlValue]:
    """Return all options of a discrete control, or up to about `count` round values of a slider."""
    if isinstance(widget, widgets.Checkbox):
        return [False, True]
    if isinstance(widget, widgets.SelectionSlider):
        return [option[1] if isinstance(option, tuple) else option for option in widget.options]
    if isinstance(widget, widgets.FloatLogSlider):
        values = np.logspace(widget.min, widget.max, count)
        return sorted({round_to_digits(value, 2) for value in values})
    strides = (
        widget.step * factor * 10**exponent for exponent in range(30) for factor in (1, 2, 5)
    )
    stride = next(stride for stride in strides if (widget.max - widget.min) / stride <= count)
    multiples = range(math.ceil(widget.min / stride), math.floor(widget.max / stride) + 1)
    value_type = type(widget.value)
    return [value_type(round_to_digits(multiple * stride, 12)) for multiple in multiples]


def format_readout(widget: widgets.ValueWidget, value: ControlValue) -> str:
    """Format `value` for display next to the slider `widget`."""
    if isinstance(widget, widgets.SelectionSlider):
        option = widget.options[get_control_values(widget).index(value)]
        return str(option[0] if isinstance(option, tuple) else option)
    if not isinstance(value, float):
        format_spec = "d"
    elif isinstance(widget, widgets.FloatSlider):
        format_spec = widget.readout_format
    else:
        format_spec = ".4g"
    text = format(value, format_spec)
    return text.replace("-", "−", 1) if value < 0 else text
