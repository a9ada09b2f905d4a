"""Export an explorer as HTML. Every frame is rendered here; `html_export.js` selects one."""

import base64
import gzip
import hashlib
import html
import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files

import ipywidgets as widgets

from .controls import ControlValue, format_readout
from .layered_figure import PIXEL_RATIO, LayeredFigure
from .svg_renderer import SVG_ROOT_ATTRIBUTES

# These two apply to controls for which the explorer specifies no `grid`.
DEFAULT_FRAME_COUNT = 3000
MAX_VALUES_PER_CONTROL = 120


def build_fragment(
    layers: LayeredFigure,
    render_frame: Callable[[Mapping[str, ControlValue]], tuple[str, str]],
    controls: Mapping[str, widgets.ValueWidget],
    grid: Mapping[str, Sequence[ControlValue]],
    initial_values: Mapping[str, ControlValue],
    play_control_name: str,
) -> str:
    """Return self-contained HTML that holds a frame for every combination of values in `grid`.

    `render_frame` maps control values to (SVG elements, status text). The frame for
    `initial_values` is also inlined, so that it shows without JavaScript.
    """
    grid = {name: _insert_value(values, initial_values[name]) for name, values in grid.items()}
    # The script computes a frame's index from this order, in which the last control varies fastest.
    frames = [
        render_frame(dict(zip(grid, combination, strict=True)))
        for combination in itertools.product(*grid.values())
    ]
    initial_overlay, initial_status = render_frame(initial_values)

    # A content hash replaces the random id prefix, and mtime is 0, so that builds are reproducible.
    id_prefix = "lr" + hashlib.sha256(layers.background_png).hexdigest()[:6]
    overlays, status_texts = zip(*frames, strict=True)
    frames_json = json.dumps([overlays, status_texts], ensure_ascii=False)
    frames_json = frames_json.replace(layers.id_prefix, id_prefix)
    compressed_frames = gzip.compress(frames_json.encode(), compresslevel=6, mtime=0)

    panels = _build_panels(layers, initial_overlay.replace(layers.id_prefix, id_prefix), id_prefix)
    inputs = "".join(
        _build_input(controls[name], values, initial_values[name], name == play_control_name)
        for name, values in grid.items()
    )
    style = (files(__package__) / "html_export.css").read_text("utf-8")
    script = (files(__package__) / "html_export.js").read_text("utf-8")
    markup = (
        f'<div class="linreg-explorer mathjax_ignore tex2jax_ignore" data-name="{id_prefix}" '
        f'data-frames="{_encode_base64(compressed_frames)}"><style>{style}</style>'
        f'<div class="linreg-controls"><button type="button" disabled>Play</button>{inputs}</div>'
        f'<div class="linreg-panels" aria-hidden="true">{panels}</div>'
        f'<p role="status">{html.escape(initial_status)}</p><script>{script}</script></div>'
    )
    # ASCII is valid in any page encoding, and a blank line would end a Markdown HTML block.
    lines = filter(None, map(str.strip, markup.splitlines()))
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()


def _insert_value(values: Sequence[ControlValue], value: ControlValue) -> list[ControlValue]:
    """Return `values` as a list, with `value` inserted in sorted order if it is absent."""
    return list(values) if value in values else sorted([*values, value])


def _encode_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _build_panels(layers: LayeredFigure, overlay: str, scene_id: str) -> str:
    """Return one `<svg>` viewport per panel, so that a narrow screen can stack the panels.

    The first viewport contains the scene (background and overlay), and the others reference it.
    """
    scene = (
        f'<g id="{scene_id}" {SVG_ROOT_ATTRIBUTES}>'
        f'<image width="{layers.width}" height="{layers.height}" '
        f'href="data:image/png;base64,{_encode_base64(layers.background_png)}"/>'
        f'<g class="linreg-moving">{overlay}</g></g>'
    )
    viewports = []
    for left, right in itertools.pairwise(layers.find_panel_boundaries()):
        content = scene if left == 0 else f'<use href="#{scene_id}"/>'
        viewports.append(
            f'<svg viewBox="{left} 0 {right - left} {layers.height}" '
            f'style="--width:{(right - left) // PIXEL_RATIO}">{content}</svg>'
        )
    return "".join(viewports)


def _build_input(
    widget: widgets.ValueWidget,
    values: Sequence[ControlValue],
    initial_value: ControlValue,
    is_play_target: bool,
) -> str:
    """Return a labeled checkbox, or a range input whose value is an index into `values`.

    The input is disabled until the script has loaded the frames.
    """
    label = f"<span>{html.escape(widget.description)}</span>"
    if isinstance(widget, widgets.Checkbox):
        checked_attribute = " checked" if initial_value else ""
        return f'<label><input type="checkbox" disabled{checked_attribute}>{label}</label>'
    readouts = [format_readout(widget, value) for value in values]
    play_attribute = " data-play-target" if is_play_target else ""
    return (
        f'<label class="linreg-slider" style="--width:{widget.layout.width or "430px"}">{label}'
        f'<input type="range" disabled autocomplete="off" '
        f'max="{len(values) - 1}" value="{values.index(initial_value)}"{play_attribute} '
        f'data-readouts="{html.escape(json.dumps(readouts))}">'
        f'<span aria-hidden="true" style="width:{max(map(len, readouts)) + 1}ch">'
        f"{html.escape(format_readout(widget, initial_value))}</span></label>"
    )
