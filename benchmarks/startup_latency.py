"""The time until a new user's first slider responds: on the site, and from the README's command."""

import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.support.environments import PROJECT_ROOT
from tests.support.jupyterlab import COMMAND, open_browser_page, serve_jupyterlab

from .throttling_proxy import serve_throttling_proxy
from .timing import print_header, print_row

VISIT_COUNT = 5


class SilentRequestHandler(SimpleHTTPRequestHandler):
    """Serves files without logging each request."""

    def log_message(self, *_args: object, **_kwargs: object) -> None:
        pass


def _time_site_build(site_directory: Path) -> float:
    start_time = time.perf_counter()
    subprocess.run([COMMAND, "site", site_directory], check=True, capture_output=True)
    return time.perf_counter() - start_time


def _time_first_visit(site_url: str) -> float:
    """Return the seconds until lesson 00's slider responds to a key, with an empty cache."""
    with open_browser_page() as page:
        start_time = time.perf_counter()
        page.goto(f"{site_url}/00_start_here.html", wait_until="commit")
        page.locator(".linreg-explorer input:enabled").first.press("End")
        page.wait_for_function("document.querySelector('article').innerText.includes('Diverging:')")
        return time.perf_counter() - start_time


def _time_throttled_visits(site_directory: Path) -> float:
    """Serve the site through the throttling proxy, and return a first visit's median seconds."""
    handler = partial(SilentRequestHandler, directory=str(site_directory))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with serve_throttling_proxy(f"http://127.0.0.1:{server.server_port}") as proxy_url:
                return statistics.median(_time_first_visit(proxy_url) for _ in range(VISIT_COUNT))
        finally:
            server.shutdown()


def _time_readme_command(temp_directory: Path) -> float:
    """Return the seconds from the README's `open` command to a slider that responds.

    The command runs in a new clone, with the caches of pip and uv disabled.
    """
    clone = temp_directory / "clone"
    subprocess.run(["git", "clone", "--quiet", PROJECT_ROOT, clone], check=True)
    readme = (PROJECT_ROOT / "README.md").read_text("utf-8")
    [readme_command] = re.findall(r"(?m)^python3 .* open$", readme)
    script_lines = [
        f"cd {shlex.quote(str(clone))}",
        "export UV_NO_CACHE=1 PIP_NO_CACHE_DIR=1",
        f"PATH={shlex.quote(sys.base_prefix)}/bin:$PATH",  # the base interpreter has pip
        # With exec, the signal that stops the server reaches uv instead of the shell.
        readme_command.replace("&& ", "&& exec ") + ' "$@"',
    ]
    command = ["sh", "-c", "\n".join(script_lines), "sh"]

    start_time = time.perf_counter()
    with serve_jupyterlab(temp_directory / "lessons", command) as lab:
        lab.run_notebook("00_start_here.ipynb")
        explorer = lab.scroll_to_explorer()
        lab.drag_slider(explorer.locator(".widget-slider").first, to=0.97)
        expect(explorer.get_by_role("status")).to_contain_text("Diverging")
        return time.perf_counter() - start_time


def report_startup_latency() -> None:
    print_header("Wait", "Seconds")
    with tempfile.TemporaryDirectory() as temp_directory:
        site_directory = Path(temp_directory, "site")
        build_seconds = _time_site_build(site_directory)
        visit_seconds = _time_throttled_visits(site_directory)
        readme_seconds = _time_readme_command(Path(temp_directory))
    print_row("building the site", f"{build_seconds:.0f}")
    print_row("a first visit to lesson 00's slider, over the slow link", f"{visit_seconds:.1f}")
    print_row("the README's line to the same slider", f"{readme_seconds:.0f}")
