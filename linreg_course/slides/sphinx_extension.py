"""A Sphinx extension that executes a lecture deck's code, and inserts its values and figures.

`teaching/lectures/README.md` describes the deck syntax.
"""

import ast
import base64
import html
import io
import re
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import PIL.Image
from docutils import nodes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sphinx.application import Sphinx

from linreg_helpers.explore import Explorer
from linreg_helpers.explore.layered_figure import compress_png
from linreg_helpers.plot.style import STYLE

PIXELS_PER_INCH = 120  # on a 1280 × 720 slide, where 14.4 points are then 24 pixels
PIXEL_RATIO = 2  # image pixels per CSS pixel, for high-resolution displays
SLIDE_RC_PARAMS: dict[str, object] = {
    "figure.figsize": (10, 4.2),
    "lines.linewidth": 2.6,
    "font.size": 15,
    "axes.titlesize": 15,
    "xtick.labelsize": 14.5,
    "ytick.labelsize": 14.5,
    "legend.fontsize": 14.5,
}
INCLUDE_PATTERN = re.compile(r"^```\{include\} +(?P<path>.+?) *\n```$", re.MULTILINE)
# A ```python block or an inline {{ expression:format_spec }}: one pattern, so they run in order.
PYTHON_PATTERN = re.compile(
    r"^```python(?P<hide> hide)? *\n(?P<code>.*?)^```$"
    r"|\{\{ +(?P<expression>[^\n]+?)(?::(?P<format_spec>[\w.,+%]+))? +\}\}",
    re.MULTILINE | re.DOTALL,
)
NOTES_PATTERN = re.compile(
    r"^Notes, (?P<minutes>\d+(?:\.\d+)?) min:(?P<body>.*?)(?=^#{1,2} |\Z)",
    re.MULTILINE | re.DOTALL,
)
MALFORMED_NOTES_PATTERN = re.compile(r"^Notes?[,:].*", re.MULTILINE)
NEGATIVE_ZERO_SIGN_PATTERN = re.compile(r"-(?=[0.]+(?:,|$))")

type Namespace = dict[str, Any]  # the globals of a deck's code


def render_deck(deck_path: Path) -> str:
    """Return a deck as plain MyST Markdown, with its includes, Python and notes expanded.

    Raises FileNotFoundError for a missing include, and ValueError for any other error in the deck.
    """
    namespace: Namespace = {"__name__": "deck"}

    def render_match(match: re.Match[str]) -> str:
        try:
            return _render_python(match, namespace)
        except Exception as error:
            message = f"{deck_path.name} raised {type(error).__name__}: {error}\n{match[0]}"
            raise ValueError(message) from error

    markdown = _expand_includes(deck_path)
    markdown = PYTHON_PATTERN.sub(render_match, markdown)
    markdown = _render_speaker_notes(markdown)
    if malformed_notes := MALFORMED_NOTES_PATTERN.search(markdown):
        raise ValueError(
            f"{deck_path.name} has malformed notes, which would show on the slide. "
            f"Begin them as in `Notes, 2 min:`\n{malformed_notes[0]}"
        )
    return markdown


def _expand_includes(path: Path, ancestors: tuple[Path, ...] = ()) -> str:
    """Return the text of `path`, with each `{include}` block replaced recursively.

    `ancestors` holds the resolved paths of the files that include `path`, to detect a cycle.
    """
    include_stack = (*ancestors, path.resolve())

    def read_include(match: re.Match[str]) -> str:
        included_path = path.parent / match["path"]
        if not included_path.is_file():
            raise FileNotFoundError(f"{path.name} includes {match['path']}, which does not exist.")
        if included_path.resolve() in include_stack:
            raise ValueError(f"{path.name} includes {match['path']}, which forms a cycle.")
        return _expand_includes(included_path, include_stack)

    return INCLUDE_PATTERN.sub(read_include, path.read_text("utf-8-sig"))


def _render_python(match: re.Match[str], namespace: Namespace) -> str:
    """Run one match of `PYTHON_PATTERN` in `namespace`, and return the Markdown to replace it."""
    if match["expression"]:
        return _format_value(eval(match["expression"], namespace), match["format_spec"])
    output = _render_code_output(match["code"], namespace)
    return output if match["hide"] else f"{match[0]}\n\n{output}"


def _format_value(value: ArrayLike, format_spec: str | None) -> str:
    """Format a number, or an array as a comma-separated list. A string is returned unchanged."""
    if isinstance(value, str):
        return value
    numbers = np.ravel(value).tolist()
    text = ", ".join(format(number, format_spec or "g") for number in numbers)
    text = NEGATIVE_ZERO_SIGN_PATTERN.sub("", text)
    return text.replace("-", "\N{MINUS SIGN}")


def _render_code_output(code: str, namespace: Namespace) -> str:
    """Execute `code`, and return the HTML of the explorer that it ends with, or of its figures."""
    value = _execute_code(code, namespace)
    if isinstance(value, Explorer):
        return f"```{{raw}} html\n{value.to_html()}\n```"
    first_line = code.partition("\n")[0]
    alt_text = first_line.removeprefix("# ") if first_line.startswith("# ") else "A figure"
    images = [_render_figure(plt.figure(number), alt_text) for number in plt.get_fignums()]
    plt.close("all")
    return "\n\n".join(images)


def _execute_code(code: str, namespace: Namespace) -> object:
    """Execute `code` as a notebook cell: return the value of its final expression, or None."""
    module = ast.parse(code)
    last_statement = module.body[-1] if module.body else None
    if not isinstance(last_statement, ast.Expr):
        exec(compile(module, "slide", "exec"), namespace)
        return None
    module.body.pop()
    exec(compile(module, "slide", "exec"), namespace)
    return eval(compile(ast.Expression(last_statement.value), "slide", "eval"), namespace)


def _render_figure(figure: Figure, alt_text: str) -> str:
    """Return an `<img>` element that embeds `figure` as a PNG data URL."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=PIXEL_RATIO * PIXELS_PER_INCH)
    image = PIL.Image.open(buffer)
    width, height = image.width // PIXEL_RATIO, image.height // PIXEL_RATIO
    encoded_png = base64.b64encode(compress_png(image)).decode()
    return (
        f'<img alt="{html.escape(alt_text)}" width="{width}" height="{height}" '
        f'src="data:image/png;base64,{encoded_png}">'
    )


def _render_speaker_notes(markdown: str) -> str:
    """Convert each `Notes, N min:` block to reveal.js notes, headed by its start and end minute."""
    elapsed_minutes = 0.0

    def render_aside(match: re.Match[str]) -> str:
        nonlocal elapsed_minutes
        start_minute = elapsed_minutes
        elapsed_minutes += float(match["minutes"])
        heading = f"**Minute {start_minute:g} to {elapsed_minutes:g}.**"
        return f'\n<aside class="notes">\n\n{heading}{match["body"]}\n\n</aside>\n\n'

    return NOTES_PATTERN.sub(render_aside, markdown)


def _on_source_read(app: Sphinx, document_name: str, source: list[str]) -> None:
    """Replace the text that Sphinx has read, `source[0]`, with the rendered deck."""
    try:
        source[0] = render_deck(Path(app.env.doc2path(document_name)))
    except (ValueError, FileNotFoundError) as error:
        raise SystemExit(error) from None  # otherwise Sphinx wraps it in a long crash report


def _mark_answers_as_fragments(_app: Sphinx, doctree: nodes.document) -> None:
    """Make each block quote a reveal.js fragment, which appears on the next key press."""
    for block_quote in doctree.findall(nodes.block_quote):
        block_quote["classes"].append("fragment")


def setup(app: Sphinx) -> None:
    """Register the event handlers. Sphinx calls this when it loads the extension."""
    STYLE.update(SLIDE_RC_PARAMS)  # a global change is safe: this process draws only slides
    plt.rcParams.update(STYLE)
    app.connect("source-read", _on_source_read)
    app.connect("doctree-read", _mark_answers_as_fragments)
