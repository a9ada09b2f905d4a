"""Drive JupyterLab in the system's Chromium, for the browser tests and the benchmarks."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Locator, Page, Playwright, sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next((path for name in BROWSER_NAMES if (path := shutil.which(name))), None)
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
COMMAND = Path(sys.executable).with_name("linreg-course")
TIMEOUT_SECONDS = 90

_running_playwright: Playwright | None = None


@dataclass
class JupyterLabTab:
    """A browser tab connected to the Jupyter server at the base URL `base_url`."""

    page: Page
    base_url: str
    token: str

    def log_in(self) -> None:
        """Authenticate with `token`, and wait for JupyterLab or the classic notebook to load."""
        self.page.goto(f"{self.base_url}/?token={self.token}")
        self.page.locator(".jp-Notebook, .jp-Launcher, #notebook_list").first.wait_for()

    def execute_command(self, command_id: str, **arguments: object) -> None:
        """Execute a JupyterLab command, such as "docmanager:save", and wait for it to finish."""
        script = "async ([id, args]) => { await jupyterapp.commands.execute(id, args) }"
        self.page.evaluate(script, [command_id, arguments])

    def run_notebook(self, notebook_name: str) -> None:
        """Open a notebook in an empty workspace, and run all its cells."""
        self.open_notebook(notebook_name)
        self.execute_command("notebook:run-all-cells")

    def open_notebook(self, notebook_name: str) -> None:
        """Open a notebook in an empty workspace, and wait until its kernel is idle."""
        self.page.goto(f"{self.base_url}/lab/tree/{notebook_name}?reset")
        self.page.wait_for_function(
            """name => {
                const panel = window.jupyterapp?.shell.currentWidget
                return panel?.context?.path == name
                    && panel.sessionContext.session?.kernel?.status == 'idle'
            }""",
            arg=notebook_name,
        )

    def run_in_cell(self, index: int, code: str) -> None:
        """Replace the source of the cell at `index` with `code`, and run it."""
        self.page.evaluate(
            """([index, code]) => {
                const notebook = jupyterapp.shell.currentWidget.content
                notebook.activeCellIndex = index
                notebook.deselectAll()
                notebook.activeCell.model.sharedModel.setSource(code)
            }""",
            [index, code],
        )
        self.execute_command("notebook:run-cell")

    def scroll_to_explorer(self, index: int = 0) -> Locator:
        """Scroll to the notebook's explorer at `index`, and return it once it has an image."""
        self.page.evaluate(
            """async index => {
                const notebook = jupyterapp.shell.currentWidget.content
                const hasExplorer = cell => cell.model.type == 'code'
                    && cell.model.sharedModel.source.match(/lh\\.explore\\.|interact\\(/)
                const cell = notebook.widgets.filter(hasExplorer)[index]
                notebook.activeCellIndex = notebook.widgets.indexOf(cell)
                await notebook.scrollToCell(cell, 'start')
            }""",
            index,
        )
        explorer = self.page.locator(".jp-Cell.jp-mod-active .widget-vbox").first
        explorer.locator("img").wait_for()
        explorer.scroll_into_view_if_needed()
        return explorer

    def drag_slider(self, slider: Locator, to: float, moves: int = 10, seconds: float = 0) -> None:
        """Drag `slider` to the fraction `to` of its track, in `moves` events over `seconds`."""
        slider.locator(".noUi-handle").hover()
        track = slider.locator(".noUi-base").bounding_box()
        handle = slider.locator(".noUi-handle").bounding_box()
        if track is None or handle is None:
            raise LookupError("`slider` is not visible. Scroll it into view before dragging.")
        start_x = handle["x"] + handle["width"] / 2
        end_x = track["x"] + to * track["width"]
        y = handle["y"] + handle["height"] / 2

        start_time = time.monotonic()
        self.page.mouse.down()
        for move_number in range(1, moves + 1):
            progress = move_number / moves
            scheduled_time = start_time + seconds * progress
            time.sleep(max(0, scheduled_time - time.monotonic()))
            self.page.mouse.move(start_x + (end_x - start_x) * progress, y)
        self.page.mouse.up()


def write_notebook(path: Path, *sources: str) -> None:
    """Write a notebook for the python3 kernel, with one code cell for each of `sources`."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    metadata = {"kernelspec": {"display_name": "Python 3", "name": "python3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


@contextlib.contextmanager
def _start_playwright() -> Iterator[Playwright]:
    """Start Playwright, or reuse the instance of an enclosing block.

    A thread can run only one instance, and a session fixture may keep its page open.
    """
    global _running_playwright
    if _running_playwright is not None:
        yield _running_playwright
        return
    with sync_playwright() as playwright:
        _running_playwright = playwright
        try:
            yield playwright
        finally:
            _running_playwright = None


@contextlib.contextmanager
def open_browser_page(**page_options: Any) -> Iterator[Page]:
    """Yield a page in a new browser. `page_options` go to Playwright's `new_page`."""
    page_options.setdefault("viewport", {"width": 1280, "height": 720})
    with (
        _start_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE_FLAGS) as browser,
    ):
        page = browser.new_page(**page_options)
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


def disable_notifications(settings_directory: Path) -> None:
    """Write JupyterLab user settings that turn off the news prompt and the update check."""
    path = settings_directory / "@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))


def wait_for_start(server: subprocess.Popen[bytes], log_path: Path, ready_message: str) -> None:
    """Wait until the log contains `ready_message`. Raise if `server` exits or times out first."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while ready_message not in log_path.read_text():
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The server did not log {ready_message!r}:\n{log_path.read_text()}")
        time.sleep(0.2)


@contextlib.contextmanager
def serve_jupyterlab(
    root_directory: Path, command: Sequence[str | Path] = (COMMAND, "open")
) -> Iterator[JupyterLabTab]:
    """Serve `root_directory` with `command` on loopback, and yield a logged-in browser tab.

    The server gets temporary configuration and data directories, in place of the user's.
    """
    with socket.create_server(("127.0.0.1", 0)) as port_probe:
        port = port_probe.getsockname()[1]
    token = secrets.token_hex()
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    options += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as jupyter_directory:
        disable_notifications(Path(jupyter_directory, "lab/user-settings"))
        variables = {
            "JUPYTER_CONFIG_DIR": jupyter_directory,
            "JUPYTER_DATA_DIR": jupyter_directory,
            "JUPYTER_TOKEN": token,
        }
        log_path = Path(jupyter_directory, "server.log")
        with log_path.open("w") as log_file:
            server = subprocess.Popen(
                [*command, root_directory, *options],
                env=os.environ | variables,
                cwd=jupyter_directory,
                stdin=subprocess.DEVNULL,
                stdout=log_file,
                stderr=log_file,
            )
        try:
            wait_for_start(server, log_path, "is running at")
            with open_browser_page() as page:
                lab = JupyterLabTab(page, f"http://127.0.0.1:{port}", token)
                lab.log_in()
                yield lab
        finally:
            server.terminate()
            server.wait()
