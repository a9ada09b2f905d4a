"""The `Explorer` widget, which connects controls to a function that updates a figure's artists."""

import base64
import html
import uuid
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .._internal.mime_bundle import EXPLORER_TEXT_PREFIX, WIDGET_VIEW_MIME_TYPE
from . import html_export
from .controls import (
    ControlValue,
    control,
    create_play_buttons,
    get_control_values,
    get_rounded_value,
)
from .layered_figure import PIXEL_RATIO, LayeredFigure
from .svg_renderer import SVG_ROOT_ATTRIBUTES

__all__ = ["Explorer", "control", "new_figure"]

SNAPSHOT_FOOTNOTE = "This is a still picture. To get its controls, choose Run ▸ Run All Cells."


def new_figure(count: int, height: float = 3.7, **options: Any) -> tuple[Figure, Any]:
    """Create a figure outside pyplot, `height` inches tall, with `count` axes in a row.

    Returns the figure and the result of `Figure.subplots`, which receives `options`.
    """
    width = 10 if count > 1 else 7.5
    figure = Figure((width, height), dpi=90 * PIXEL_RATIO, layout="constrained")
    return figure, figure.subplots(1, count, **options)


class Explorer(widgets.VBox):  # type: ignore[misc]
    """A widget with controls, a figure, and a status text that describes the figure.

    Parameters
    ----------
    figure : the figure, with its static content drawn and its axis limits fixed
    moving : the lines and texts that `update` changes
    update : takes each control's value by keyword, updates the artists, and returns the status text
    controls : the widgets, keyed by the parameter names of `update`
    grid : by control name, the values that `to_html` pre-renders; by default, round values
    play : the name of an integer slider that gets Play buttons. In `to_html`, Play defaults to
        the first control.

    Attributes
    ----------
    error : the exception that the latest update raised, or None
    image, overlay, text : the widgets that hold the background PNG, the SVG and the status text
    """

    # ipywidgets 7, which Colab has, defines this method, and IPython would call it instead of
    # `_repr_mimebundle_`. The output would then have no PNG.
    _ipython_display_ = None

    def __init__(
        self,
        figure: Figure,
        moving: Sequence[Artist],
        update: Callable[..., str],
        controls: Mapping[str, widgets.ValueWidget],
        *,
        grid: Mapping[str, Sequence[ControlValue]] | None = None,
        play: str | None = None,
    ) -> None:
        self.figure = figure
        self.controls = controls
        self.error: Exception | None = None
        self._update = update
        self._grid = grid or {}
        self._play_control_name = play
        self._layers = LayeredFigure(figure, moving, id_prefix=f"lr{uuid.uuid4().hex[:6]}")

        # The two layers share one CSS grid cell. An explicit image size prevents layout shift.
        css_width = self._layers.width // PIXEL_RATIO
        css_height = self._layers.height // PIXEL_RATIO
        layer_layout = {"grid_area": "1 / 1", "margin": "0", "width": "100%", "height": "auto"}
        self.image = widgets.Image(
            value=self._layers.background_png,
            width=css_width,
            height=css_height,
            layout=layer_layout,
        )
        self.overlay = widgets.HTML(layout=layer_layout)
        self.text = widgets.HTML(layout={"max_width": "900px"})
        control_row = list(controls.values())
        if play:
            control_row.insert(0, create_play_buttons(controls[play]))
        grid_layout = {"display": "grid", "max_width": f"{css_width}px", "flex": "none"}
        super().__init__(
            [
                widgets.HBox(control_row, layout={"flex_flow": "row wrap", "max_width": "900px"}),
                widgets.Box([self.image, self.overlay], layout=grid_layout),
                self.text,
            ]
        )
        for widget in controls.values():
            widget.observe(self._refresh_output, names="value")
        self._refresh_output()

    def to_html(self) -> str:
        """Export this explorer as an HTML fragment that needs neither Python nor a network.

        The fragment holds a few thousand pre-rendered frames, and opens on the controls' current
        values.
        """
        current_values = self._get_current_values()
        value_count = round(html_export.DEFAULT_FRAME_COUNT ** (1 / len(self.controls)))
        value_count = min(value_count, html_export.MAX_VALUES_PER_CONTROL)
        grid = {
            name: self._grid.get(name) or get_control_values(widget, value_count)
            for name, widget in self.controls.items()
        }
        try:
            return html_export.build_fragment(
                self._layers,
                self._render_frame,
                self.controls,
                grid,
                current_values,
                play_control_name=self._play_control_name or next(iter(self.controls)),
            )
        finally:
            self._render_frame(current_values)  # restores the artists

    def _get_current_values(self) -> dict[str, ControlValue]:
        return {name: get_rounded_value(widget) for name, widget in self.controls.items()}

    def _render_frame(self, values: Mapping[str, ControlValue]) -> tuple[str, str]:
        """Call `update` with `values`, and return the overlay's SVG elements and the status text.

        An exception is stored in `self.error`, and reported in the status text.
        """
        try:
            status_text = self._update(**values)
            self.error = None
            return self._layers.render_overlay(), status_text
        except Exception as error:  # JupyterLab would send it only to the log console
            self.error = error
            return "", f"Cannot draw this. {type(error).__name__}: {error}"

    def _refresh_output(self, _change: object = None) -> None:
        """Send the frame for the controls' current values to the front end."""
        svg_elements, self._status_text = self._render_frame(self._get_current_values())
        self.overlay.value = (
            f'<svg viewBox="0 0 {self._layers.width} {self._layers.height}" {SVG_ROOT_ATTRIBUTES} '
            f'aria-hidden="true" style="display:block">{svg_elements}</svg>'
        )
        self.text.value = (
            '<div role="status" style="font-size:15px;line-height:1.4;min-height:4.2em">'
            f"{html.escape(self._status_text)}</div>"
        )

    def _repr_mimebundle_(self, **kwargs: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the widget view, and a PNG snapshot for viewers that have no kernel."""
        snapshot_png = self._layers.render_snapshot(
            self._status_text, SNAPSHOT_FOOTNOTE, include_overlay=self.error is None
        )
        bundle = {
            WIDGET_VIEW_MIME_TYPE: {
                "version_major": 2,
                "version_minor": 0,
                "model_id": self.model_id,
            },
            "image/png": base64.b64encode(snapshot_png).decode(),
            "text/plain": f"{EXPLORER_TEXT_PREFIX} {self._status_text}\n{SNAPSHOT_FOOTNOTE}",
        }
        image_metadata = {"width": self._layers.width // PIXEL_RATIO, "alt": self._status_text}
        return bundle, {"image/png": image_metadata}
