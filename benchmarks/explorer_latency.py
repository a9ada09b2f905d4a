"""The latency of a slider update: in the kernel, in JupyterLab, and on an exported page."""

import io
import itertools
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator, Page

import linreg_helpers as lh
from linreg_helpers.explore.controls import get_control_values
from tests.support.environments import PROJECT_ROOT
from tests.support.jupyterlab import (
    JupyterLabTab,
    open_browser_page,
    serve_jupyterlab,
    write_notebook,
)

from .interact_baseline import CARS_ROW_COUNT, build_new_figure, load_explorer_data
from .throttling_proxy import ROUND_TRIP_SECONDS, serve_throttling_proxy
from .timing import (
    format_milliseconds,
    format_ratio,
    measure_median_seconds,
    print_header,
    print_row,
)

EXPLORER_NAMES = [name for name in lh.explore.__all__ if name != "Explorer"]
ROW_COUNTS = (CARS_ROW_COUNT, 1_000_000)
KEY_PRESS_COUNT = 11

SETUP_CELL = f"""
import sys
sys.path.insert(0, {str(PROJECT_ROOT)!r})
import linreg_helpers as lh
from benchmarks.interact_baseline import load_explorer_data, show_with_interact
"""
KERNEL_IS_IDLE = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'"

# Records the time of each input event and each new frame in `window.timestamps`. An explorer's
# status text arrives just after its overlay; `interact` has no status, and loads a new image.
RECORD_TIMESTAMPS = """widget => {
    const timestamps = window.timestamps = {inputs: [], frames: []}
    const recordInput = () => timestamps.inputs.push(performance.now())
    const recordFrame = () => timestamps.frames.push(performance.now())
    for (const eventType of ['keydown', 'mouseup'])
        document.addEventListener(eventType, recordInput, true)
    const statusBox = widget.querySelector('[role=status]')?.parentElement
    if (statusBox) new MutationObserver(recordFrame).observe(statusBox, {childList: true})
    else widget.addEventListener('load', recordFrame, true)
}"""

# noUiSlider translates its handle from -100% at the minimum to 0% at the maximum.
GET_HANDLE_OFFSET = r"origin => Number(origin.style.transform.match(/-?[\d.]+/)[0])"

# Changes a slider's value on each of 60 animation frames, and returns the frames per second.
MEASURE_FRAME_RATE = """async slider => {
    const frameCount = 60
    const startTime = performance.now()
    for (let frame = 0; frame < frameCount; frame++) {
        await new Promise(requestAnimationFrame)
        slider.value = (7 * frame) % slider.max
        slider.dispatchEvent(new Event('input', {bubbles: true}))
    }
    return 1000 * frameCount / (performance.now() - startTime)
}"""


@dataclass(frozen=True)
class KernelResult:
    update_bytes: float  # the mean size of a slider update
    speedup: float  # over rendering a new figure


@dataclass(frozen=True)
class BrowserResult:
    latency_seconds: float  # the median time from a key press to its frame
    speedup: float  # over `ipywidgets.interact`
    frame_ratio: float | None  # frames during a drag, relative to `interact`; None if not dragged


@dataclass(frozen=True)
class ExportResult:
    html_length: int
    export_seconds: float
    frames_per_second: float


def _measure_in_kernel(explorer_name: str, m: int) -> KernelResult:
    """Set the first slider from Python, and compare that with rendering a new PNG."""
    X, y = load_explorer_data(explorer_name, m)
    explorer = getattr(lh.explore, explorer_name)(X, y)
    slider = next(iter(explorer.controls.values()))
    slider_values = get_control_values(slider, 20)
    update_sizes = []
    for value in slider_values:
        slider.value = value
        payload = explorer.overlay.value + explorer.text.value
        update_sizes.append(len(payload.encode()))

    value_cycle = itertools.cycle(slider_values)

    def update_slider() -> None:
        slider.value = next(value_cycle)

    def render_new_figure() -> None:
        figure, _ = build_new_figure(explorer_name, X, y)
        figure.savefig(io.BytesIO(), format="png")

    seconds, baseline_seconds = measure_median_seconds(update_slider, render_new_figure)
    return KernelResult(statistics.fmean(update_sizes), speedup=baseline_seconds / seconds)


def _time_key_presses(page: Page, widget: Locator) -> float:
    """Return the median seconds from an arrow key on the first slider to the next frame."""
    # A late frame from the initial render, or from the last drag, would count for the first key.
    page.wait_for_function(KERNEL_IS_IDLE)
    widget.evaluate(RECORD_TIMESTAMPS)
    page.wait_for_timeout(700)
    page.evaluate("timestamps.frames.length = 0")

    for press_number in range(1, KEY_PRESS_COUNT + 1):
        key = "ArrowRight" if press_number % 2 else "ArrowLeft"
        widget.locator(".noUi-handle").first.press(key)
        page.wait_for_function(f"timestamps.frames.length >= {press_number}", polling=100)
        page.wait_for_timeout(100)

    timestamps = page.evaluate("timestamps")
    frame_times: list[float] = timestamps["frames"]
    if len(frame_times) != KEY_PRESS_COUNT:
        print(f"Expected {KEY_PRESS_COUNT} frames, got {len(frame_times)}.", file=sys.stderr)
    latencies_ms: list[float] = []
    for key_time in timestamps["inputs"]:
        next_frame_time = min(frame_time for frame_time in frame_times if frame_time > key_time)
        latencies_ms.append(next_frame_time - key_time)
    return statistics.median(latencies_ms) / 1000


def _count_drag_frames(lab: JupyterLabTab, widget: Locator) -> int:
    """Drag the first slider to its farther end in 2 s, and count the frames until its release."""
    widget.evaluate(RECORD_TIMESTAMPS)
    slider = widget.locator(".widget-slider").first
    is_in_lower_half = slider.locator(".noUi-origin").evaluate(GET_HANDLE_OFFSET) < -50
    lab.drag_slider(slider, to=0.98 if is_in_lower_half else 0.02, moves=60, seconds=2)
    timestamps = lab.page.evaluate("timestamps")
    release_time = timestamps["inputs"][-1]
    return sum(frame_time <= release_time for frame_time in timestamps["frames"])


def _measure_in_browser(
    lab: JupyterLabTab, explorer_name: str, m: int, should_drag: bool
) -> BrowserResult:
    """Run an explorer and then its `interact` baseline in the open notebook, and compare them."""
    arguments = f"*load_explorer_data({explorer_name!r}, {m})"
    explorer_cell = f"lh.explore.{explorer_name}({arguments})"
    baseline_cell = f"show_with_interact({explorer_name!r}, {arguments})"
    latencies, frame_counts = [], []
    for source in (explorer_cell, baseline_cell):
        lab.run_in_cell(1, source)
        widget = lab.scroll_to_explorer()
        latencies.append(_time_key_presses(lab.page, widget))
        if should_drag:
            frame_counts.append(_count_drag_frames(lab, widget))

    seconds, baseline_seconds = latencies
    frame_ratio = None
    if should_drag:
        frame_count, baseline_frame_count = frame_counts
        frame_ratio = frame_count / baseline_frame_count if baseline_frame_count else float("inf")
    return BrowserResult(seconds, speedup=baseline_seconds / seconds, frame_ratio=frame_ratio)


def _measure_all_in_browser(
    lab: JupyterLabTab, should_drag: bool
) -> dict[str, list[BrowserResult]]:
    """Return each explorer's results, one for each of `ROW_COUNTS`, through `lab.base_url`."""
    lab.log_in()
    lab.run_notebook("benchmark.ipynb")
    return {
        name: [_measure_in_browser(lab, name, m, should_drag) for m in ROW_COUNTS]
        for name in EXPLORER_NAMES
    }


def _report_widget_latency() -> None:
    """Print each explorer's worst results in the kernel, on loopback, and through the proxy."""
    with tempfile.TemporaryDirectory() as directory, serve_jupyterlab(Path(directory)) as lab:
        write_notebook(Path(directory, "benchmark.ipynb"), SETUP_CELL, "")
        direct_results = _measure_all_in_browser(lab, should_drag=False)
        with serve_throttling_proxy(lab.base_url) as proxy_url:
            lab.base_url = proxy_url
            throttled_results = _measure_all_in_browser(lab, should_drag=True)

    speedup_columns = ["Faster in the kernel", "on screen", "over the link"]
    print_header("Explorer", "A move", *speedup_columns, "Past the round trip", "More frames")
    for name in EXPLORER_NAMES:
        in_kernel = [_measure_in_kernel(name, m) for m in ROW_COUNTS]
        direct, throttled = direct_results[name], throttled_results[name]
        update_bytes = max(result.update_bytes for result in in_kernel)
        throttled_seconds = max(result.latency_seconds for result in throttled)
        frame_ratios = [
            result.frame_ratio for result in throttled if result.frame_ratio is not None
        ]
        print_row(
            f"`{name}`",
            f"{update_bytes / 1000:.1f} kB",
            format_ratio(min(result.speedup for result in in_kernel)),
            format_ratio(min(result.speedup for result in direct)),
            format_ratio(min(result.speedup for result in throttled)),
            format_milliseconds(throttled_seconds - ROUND_TRIP_SECONDS),
            format_ratio(min(frame_ratios)),
        )


def _measure_html_export(page: Page, explorer_name: str, m: int) -> ExportResult:
    """Time `to_html()`, and measure the frame rate of its result in `page`."""
    explorer = getattr(lh.explore, explorer_name)(*load_explorer_data(explorer_name, m))
    start_time = time.perf_counter()
    html = explorer.to_html()
    export_seconds = time.perf_counter() - start_time
    page.set_content(html)
    frames_per_second = page.locator("input:enabled").first.evaluate(MEASURE_FRAME_RATE)
    return ExportResult(len(html), export_seconds, frames_per_second)


def _report_html_export() -> None:
    """Print the worst results of `to_html()`. `plane` is an outlier, so it has its own row."""
    print_header("`to_html()`, at worst", "Size", "To make", "Moves a second")
    other_names = [name for name in EXPLORER_NAMES if name != "plane"]
    with open_browser_page() as page:
        for label, names in {"`plane`": ["plane"], "the others": other_names}.items():
            results = [_measure_html_export(page, name, m) for name in names for m in ROW_COUNTS]
            html_length = max(result.html_length for result in results)
            export_seconds = max(result.export_seconds for result in results)
            frames_per_second = min(result.frames_per_second for result in results)
            print_row(
                label,
                f"{html_length / 1000:,.0f} kB",
                f"{export_seconds:.1f} s",
                f"{frames_per_second:.0f}",
            )


def report_explorer_latency() -> None:
    _report_widget_latency()
    _report_html_export()
