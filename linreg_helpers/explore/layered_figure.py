"""Render a figure as a static PNG background and an SVG overlay of its moving artists."""

import io
import itertools
import textwrap
from collections.abc import Sequence

import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .svg_renderer import CompactSVGRenderer

PIXEL_RATIO = 2  # image pixels per CSS pixel


class LayeredFigure:
    """A figure whose background is rasterized once, so an update renders only `moving_artists`.

    `width` and `height` are in image pixels. `id_prefix` starts every id in the overlay.
    """

    def __init__(self, figure: Figure, moving_artists: Sequence[Artist], id_prefix: str) -> None:
        self._figure = figure
        self._moving_artists = moving_artists
        self._canvas = FigureCanvasAgg(figure)
        for artist in moving_artists:
            artist.set_animated(True)  # excludes it from the background
        self._canvas.draw()
        figure.set_layout_engine("none")  # the axes must stay aligned with the background
        self._background_region = self._canvas.copy_from_bbox(figure.bbox)
        self.background_png = compress_png(self._copy_canvas_image())
        self.id_prefix = id_prefix
        self._renderer = CompactSVGRenderer(figure, id_prefix)
        self.width, self.height = self._renderer.width, self._renderer.height

    def render_overlay(self) -> str:
        """Return the moving artists' current state as SVG elements."""
        return self._renderer.render_artists(self._moving_artists)

    def find_panel_boundaries(self) -> list[int]:
        """Return the x pixel coordinates 0, the middle of each gap between axes, and `width`."""
        boxes = [ax.get_tightbbox() or ax.bbox for ax in self._figure.axes]
        gap_centers = [
            round((left.x1 + right.x0) / 2)
            for left, right in itertools.pairwise(boxes)
            if left.x1 <= right.x0
        ]
        return [0, *gap_centers, self.width]

    def render_snapshot(self, caption: str, footnote: str, include_overlay: bool) -> bytes:
        """Return a PNG of the figure, with `caption` and a gray `footnote` below it."""
        self._canvas.restore_region(self._background_region)
        if include_overlay:
            for artist in self._moving_artists:
                self._figure.draw_artist(artist)

        font_size = 14 * PIXEL_RATIO
        font = PIL.ImageFont.truetype(font_manager.findfont("DejaVu Sans"), font_size)
        characters_per_line = round(self.width / font_size / 0.56)  # a glyph averages 0.56 em
        lines = [(line, "#000") for line in textwrap.wrap(caption, characters_per_line)]
        lines.append((footnote, "#666"))
        line_height = 1.5 * font_size
        text_height = int(line_height * len(lines) + font_size / 2)

        image = PIL.Image.new("RGB", (self.width, self.height + text_height), "white")
        image.paste(self._copy_canvas_image())
        for line_index, (line, color) in enumerate(lines):
            position = (font_size // 2, self.height + line_height * line_index + 0.3 * font_size)
            PIL.ImageDraw.Draw(image).text(position, line, color, font)
        return compress_png(image)

    def _copy_canvas_image(self) -> PIL.Image.Image:
        size = self._canvas.get_width_height()
        return PIL.Image.frombytes("RGBA", size, bytes(self._canvas.buffer_rgba())).convert("RGB")


def compress_png(image: PIL.Image.Image) -> bytes:
    """Encode `image` as a 255-color palette PNG, about a third of the size of an RGB one."""
    palette_image = image.convert("RGB").quantize(
        255, PIL.Image.Quantize.MAXCOVERAGE, dither=PIL.Image.Dither.NONE
    )
    buffer = io.BytesIO()
    palette_image.save(buffer, "PNG")
    return buffer.getvalue()
