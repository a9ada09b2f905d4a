"""A matplotlib renderer that serializes lines, markers and plain text as compact SVG."""

import html
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from matplotlib.typing import ColorType
from numpy.typing import NDArray

from .._internal.types import Matrix

type ClipBox = tuple[int, int, int, int]  # x, y, width and height, in SVG pixels
type TextSize = tuple[float, float, float]  # width, height and descent

# The enclosing element sets these once, so that frames need not repeat them.
SVG_ROOT_ATTRIBUTES = (
    'fill="none" stroke-linejoin="round" font-family="DejaVu Sans,Verdana,sans-serif"'
)
# Geometry within this many pixels of the clip box is kept, because its stroke may be visible.
PATH_CLIP_MARGIN = 9
MARKER_CLIP_MARGIN = 20


class CompactSVGRenderer(RendererBase):
    """Rounds coordinates to pixels, and omits repeated points and those outside the axes.

    `id_prefix` starts every element id, so it must be unique on the page. The `draw_*` methods
    override those of `RendererBase`, and keep its parameter names.
    """

    def __init__(self, figure: Figure, id_prefix: str) -> None:
        super().__init__()
        self._id_prefix = id_prefix
        self._dpi = figure.dpi
        self.width, self.height = map(round, figure.bbox.size)
        self._flip_y = Affine2D().scale(1, -1).translate(0, self.height)  # SVG's y axis points down
        self._elements: list[tuple[ClipBox, str]] = []
        self._marker_cache: dict[tuple[bytes, bytes], str] = {}
        self._text_size_cache: dict[tuple[str, FontProperties], TextSize] = {}

    def render_artists(self, artists: Iterable[Artist]) -> str:
        """Return SVG for `artists`, with consecutive elements of one axes in a clipping `<svg>`."""
        self._elements = []
        for artist in artists:
            artist.draw(self)
        viewports = []
        for clip_box, entries in itertools.groupby(self._elements, key=lambda entry: entry[0]):
            x, y, width, height = clip_box
            content = "".join(element for _, element in entries)
            viewports.append(
                f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
                f'viewBox="{x} {y} {width} {height}">{content}</svg>'
            )
        return "".join(viewports)

    def draw_path(
        self,
        gc: GraphicsContextBase,
        path: Path,
        transform: Transform,
        rgbFace: ColorType | None = None,
    ) -> None:
        """Append a `<path>` for the straight segments of `path`."""
        x, y, width, height = clip_box = self._get_clip_box(gc)
        bounds = None  # clipping a filled path would change its shape
        if rgbFace is None:
            margin = PATH_CLIP_MARGIN
            bounds = (x - margin, y - margin, x + width + margin, y + height + margin)
        path = path.cleaned(transform + self._flip_y, remove_nans=True, clip=bounds, simplify=True)
        vertices, codes = np.asarray(path.vertices), np.asarray(path.codes)
        is_vertex = (codes == Path.MOVETO) | (codes == Path.LINETO)
        if is_vertex.any():
            path_data = _format_path_data(vertices[is_vertex], codes[is_vertex] == Path.MOVETO)
            paint = self._format_paint_attributes(gc, rgbFace)
            self._elements.append((clip_box, f'<path d="{path_data}"{paint}/>'))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: ColorType | None = None,
    ) -> None:
        """Append a `<marker>`, and an unstroked `<path>` that repeats it at each visible vertex."""
        x, y, width, height = clip_box = self._get_clip_box(gc)
        points = self._flip_y.transform(trans.transform(path.vertices))
        center = (x + width / 2, y + height / 2)
        max_offset = (width / 2 + MARKER_CLIP_MARGIN, height / 2 + MARKER_CLIP_MARGIN)
        points = points[(np.abs(points - center) < max_offset).all(axis=1)]
        if not len(points):
            return
        marker_id = f"{self._id_prefix}-{len(self._elements)}"
        polygon_points = self._format_marker_points(marker_path, marker_trans)
        polygon = (
            f'<polygon points="{polygon_points}"{self._format_paint_attributes(gc, rgbFace)}/>'
        )
        # `marker-mid` skips the first and last vertices, so each gets a zero-length segment.
        path_data = _format_path_data(points, is_subpath_start=np.arange(len(points)) == 0)
        move_command, _, offsets = path_data.partition("l")
        element = (
            f'<marker id="{marker_id}" overflow="visible">{polygon}</marker>'
            f'<path d="{move_command}l0 0 {offsets} 0 0" marker-mid="url(#{marker_id})"/>'
        )
        self._elements.append((clip_box, element))

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: bool | Literal["TeX"] = False,
        mtext: Text | None = None,
    ) -> None:
        """Append a `<text>` whose `textLength` keeps its width even in a fallback font."""
        text_width, _, _ = self.get_text_width_height_descent(s, prop, False)
        rotation = f' transform="rotate({-angle:g} {x:.0f} {y:.0f})"' if angle else ""
        font_size = self.points_to_pixels(prop.get_size_in_points())
        element = (
            f'<text x="{x:.0f}" y="{y:.0f}" textLength="{text_width:.0f}"{rotation} '
            f'font-size="{font_size:.0f}" fill="{_format_color(gc.get_rgb())}">'
            f"{html.escape(s)}</text>"
        )
        self._elements.append((self._get_clip_box(gc), element))

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: bool | Literal["TeX"]
    ) -> TextSize:
        """Measure `s`, with a cache because each frame measures the same labels."""
        key = (s, prop)
        if key not in self._text_size_cache:
            self._text_size_cache[key] = super().get_text_width_height_descent(s, prop, ismath)
        return self._text_size_cache[key]

    def points_to_pixels(self, points: Any) -> Any:
        """Convert a length or an array of lengths from typographic points to pixels."""
        return points * self._dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def _get_clip_box(self, gc: GraphicsContextBase) -> ClipBox:
        """Return the clip rectangle of `gc` in SVG coordinates, or the canvas if it has none."""
        if (rectangle := gc.get_clip_rectangle()) is None:
            return 0, 0, self.width, self.height
        (left, bottom), (right, top) = rectangle.get_points().round().astype(int).tolist()
        return left, self.height - top, right - left, top - bottom

    def _format_marker_points(self, marker_path: Path, transform: Transform) -> str:
        """Return the marker's outline as the `points` attribute of a `<polygon>`, with a cache."""
        key = (np.asarray(marker_path.vertices).tobytes(), transform.get_matrix().tobytes())
        if key not in self._marker_cache:
            vertices = np.asarray(marker_path.to_polygons(transform, closed_only=False)[0])
            self._marker_cache[key] = "".join(f"{x:.1f},{-y:.1f} " for x, y in vertices[:-1])
        return self._marker_cache[key]

    def _format_paint_attributes(
        self, gc: GraphicsContextBase, fill_color: ColorType | None
    ) -> str:
        """Return the fill, stroke and dash attributes, each with a leading space."""
        attributes = ""
        if fill_color is not None:
            rgba = to_rgba(fill_color, gc.get_alpha() if gc.get_forced_alpha() else None)
            attributes = f' fill="{_format_color(rgba)}"'
        if line_width := self.points_to_pixels(gc.get_linewidth()):
            attributes += f' stroke="{_format_color(gc.get_rgb())}" stroke-width="{line_width:.2g}"'
        _, dash_lengths = gc.get_dashes()
        if dash_lengths is not None:
            pixel_lengths = self.points_to_pixels(np.asarray(dash_lengths))
            dashes = " ".join(f"{length:.1f}" for length in pixel_lengths)
            attributes += f' stroke-dasharray="{dashes}"'
        return attributes


def _format_color(rgba: Sequence[float]) -> str:
    """Format channels in [0, 1] as #rrggbbaa, or as #rrggbb if the color is opaque."""
    hex_digits = bytes(round(255 * channel) for channel in rgba).hex()
    return "#" + hex_digits[:6] + hex_digits[6:].removesuffix("ff")


def _format_path_data(points: Matrix, is_subpath_start: NDArray[np.bool_]) -> str:
    """Format (k, 2) `points` as relative SVG path commands, in integer pixels."""
    pixels = points.round().astype(int)
    offsets = pixels.copy()
    offsets[1:] -= pixels[:-1]
    is_kept = is_subpath_start | offsets.any(axis=1)  # drops repeated points
    # One `%` operation on a template for the entire path is faster than one per point.
    template = "".join(
        ["m%d %dl0 0" if is_start else " %d %d" for is_start in is_subpath_start[is_kept].tolist()]
    )
    path_data = template % tuple(offsets[is_kept].ravel().tolist())
    # "l0 0" is needed only by a one-point subpath, and a minus sign also separates numbers.
    return path_data.replace("l0 0 ", "l").replace(" -", "-")
