"""The PNG images in a notebook's outputs."""

import base64
import io
from collections.abc import Iterator

import PIL.Image
from nbformat import NotebookNode

from linreg_helpers.explore.layered_figure import compress_png

PNG_MIME_TYPE = "image/png"


def iter_png_outputs(cell: NotebookNode) -> Iterator[NotebookNode]:
    """Yield the outputs of `cell` that contain a PNG image."""
    for output in cell.get("outputs", []):
        if output.get("data", {}).get(PNG_MIME_TYPE):
            yield output


def compress_png_output(output: NotebookNode) -> None:
    """Replace the base64-encoded PNG image of `output` with a smaller one, in place."""
    png_bytes = base64.b64decode(output.data[PNG_MIME_TYPE])
    image = PIL.Image.open(io.BytesIO(png_bytes))
    output.data[PNG_MIME_TYPE] = base64.b64encode(compress_png(image)).decode()
