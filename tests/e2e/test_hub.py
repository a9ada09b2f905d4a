"""The JupyterHub section of docs/teaching.md, run on a real hub with two learners."""

import contextlib
import os
import re
import secrets
import socket
import subprocess
import sys

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.environments import (
    PROJECT_ROOT,
    create_conda_environment,
    create_virtual_environment,
)
from tests.support.jupyterlab import (
    JupyterLabTab,
    disable_notifications,
    open_browser_page,
    wait_for_start,
)

COMMENT_BY_USER = {"ada": "# Edited by Ada", "ben": "# Edited by Ben"}
PASSWORD = secrets.token_hex()
TIMEOUT_MS = 30_000
KERNEL_IS_IDLE = """() => window.jupyterapp?.shell.currentWidget
    ?.sessionContext?.session?.kernel?.status == 'idle'"""


def extract_from_manual(pattern):
    """Return the only match of `pattern` in the JupyterHub section of docs/teaching.md."""
    manual = (PROJECT_ROOT / "docs/teaching.md").read_text("utf-8")
    section = manual.split("\n## JupyterHub\n")[1].split("\n## ")[0]
    [match] = re.findall(pattern, section)
    return match


@pytest.fixture
def search_path(tmp_path):
    """A PATH that has JupyterHub, its proxy, and the course as the manual installs it."""
    requirement = extract_from_manual(r'(?m)^pip install "(.*)"$')
    with contextlib.chdir(PROJECT_ROOT):
        hub_bin = create_virtual_environment(tmp_path / "venv", "jupyterhub", requirement)
    proxy_bin = create_conda_environment(tmp_path / "proxy", "configurable-http-proxy")
    return os.pathsep.join([str(hub_bin), str(proxy_bin), os.environ["PATH"]])


def find_free_loopback_urls(count):
    """Return `count` URLs with distinct, unused ports."""
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [f"http://127.0.0.1:{server.getsockname()[1]}" for server in servers]


def write_hub_config(hub_directory):
    """Configure a hub on loopback that needs no system accounts, and return its public URL."""
    public_url, hub_url, proxy_api_url = find_free_loopback_urls(3)
    settings_directory = hub_directory / "settings"
    disable_notifications(settings_directory)
    settings = {
        "JupyterHub.bind_url": public_url,
        "JupyterHub.hub_bind_url": hub_url,
        "ConfigurableHTTPProxy.api_url": proxy_api_url,
        "JupyterHub.authenticator_class": "dummy",
        "DummyAuthenticator.password": PASSWORD,
        "Authenticator.allow_all": False,
        "Authenticator.allowed_users": set(COMMENT_BY_USER),
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": f"{hub_directory}/{{username}}",
        "Spawner.ip": "127.0.0.1",
        "Spawner.http_timeout": 90,
        "Spawner.environment": {"JUPYTERLAB_SETTINGS_DIR": str(settings_directory)},
        "Spawner.args": [
            "--allow-root",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ],
    }
    test_config = "".join(f"c.{name} = {value!r}\n" for name, value in settings.items())
    manual_config = extract_from_manual(r"(?s)```py\n(.*?)```")
    (hub_directory / "jupyterhub_config.py").write_text(test_config + manual_config, "utf-8")
    return public_url


def terminate_process_tree(hub_process):
    """Stop the hub, then kill any of its proxy, servers and kernels that are still running."""
    if hub_process.poll() is not None:
        return
    descendants = psutil.Process(hub_process.pid).children(recursive=True)
    hub_process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        hub_process.wait(timeout=30)
    hub_process.kill()
    hub_process.wait()
    _, still_running = psutil.wait_procs(descendants, timeout=5)
    for process in still_running:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


@contextlib.contextmanager
def run_hub(hub_directory, search_path):
    """Run JupyterHub for the duration of the block, and print its log if the block fails."""
    log_path = hub_directory / "hub.log"
    with log_path.open("w") as log_file:
        hub_process = subprocess.Popen(
            ["jupyterhub"],
            env={"PATH": search_path, "HOME": str(hub_directory)},
            cwd=hub_directory,
            stdin=subprocess.DEVNULL,
            stdout=log_file,
            stderr=log_file,
        )
    try:
        wait_for_start(hub_process, log_path, "JupyterHub is now running")
        yield
    except BaseException:
        print(log_path.read_text(), file=sys.stderr)
        raise
    finally:
        terminate_process_tree(hub_process)


@contextlib.contextmanager
def log_in_user(hub_url, username):
    """Log in from a new browser, assert that lesson 00 opens, and yield its tab."""
    with open_browser_page(viewport={"width": 1280, "height": 2000}) as page:
        page.goto(hub_url)
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Password").press("Enter")
        try:
            expect(page.get_by_role("heading", name="0. Start here")).to_be_visible(timeout=90_000)
        except AssertionError as error:
            error.add_note(f"{page.url} shows:\n{page.inner_text('body')[:2000]}")
            raise
        page.wait_for_function(KERNEL_IS_IDLE)
        yield JupyterLabTab(page, f"{hub_url}/user/{username}", token="")


def edit_and_save_lesson(lab, username):
    """Add the user's comment to the first explorer's cell, run that cell, and save."""
    cells = nbformat.read(LESSON_PATHS[0], as_version=4).cells
    cell_index = next(
        index
        for index, cell in enumerate(cells)
        if cell.cell_type == "code" and "lh.explore." in cell.source
    )
    lab.run_in_cell(cell_index, f"{COMMENT_BY_USER[username]}\n{cells[cell_index].source}")
    explorer = lab.scroll_to_explorer()
    status = explorer.get_by_role("status")
    expect(status).to_contain_text("Converging", timeout=TIMEOUT_MS)
    if username == "ada":  # one user saves after moving the slider, and the other without
        lab.drag_slider(explorer.locator(".widget-slider").first, to=0.97)
        expect(status).to_contain_text("Diverging", timeout=TIMEOUT_MS)
    lab.execute_command("docmanager:save")


def assert_edit_persisted(lab, username):
    """Assert that the explorer's cell has this user's comment only, and a static image."""
    cell = lab.page.locator(".jp-CodeCell", has_text="lh.explore.").first
    expect(cell).to_contain_text(COMMENT_BY_USER[username], timeout=TIMEOUT_MS)
    for other_username in COMMENT_BY_USER.keys() - {username}:
        expect(cell).not_to_contain_text(COMMENT_BY_USER[other_username])
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible(timeout=TIMEOUT_MS)
    expect(cell).not_to_contain_text("model not found")


def test_each_users_edits_persist_across_hub_restart(search_path, tmp_path):
    hub_directory = tmp_path / "hub"
    hub_url = write_hub_config(hub_directory)
    with run_hub(hub_directory, search_path):
        for username in COMMENT_BY_USER:
            with log_in_user(hub_url, username) as lab:
                edit_and_save_lesson(lab, username)

    with run_hub(hub_directory, search_path):
        for username in COMMENT_BY_USER:
            with log_in_user(hub_url, username) as lab:
                assert_edit_persisted(lab, username)

    for username in COMMENT_BY_USER:
        for lesson in LESSON_PATHS:
            assert (hub_directory / username / "regression" / lesson.name).exists()
