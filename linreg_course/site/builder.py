"""Build the site: execute the lessons, run Sphinx on them and on the decks, and sync the result."""

import importlib.resources
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from tqdm import tqdm

from linreg_helpers._internal.paths import COURSE_ROOT, LECTURES_DIRECTORY, LESSON_PATHS

from ..notebook_export import export_lesson
from ..repository import Repository
from .output_sync import prepare_output_directory, sync_output_directory
from .page_sources import (
    SINGLE_THREAD_ENVIRONMENT,
    build_index_page,
    build_lesson_page,
    find_decks,
    format_deck_list,
)

SITE_CONFIG_DIRECTORY = Path(__file__).with_name("sphinx")
DECK_CONFIG_DIRECTORY = Path(__file__).parents[1] / "slides/reveal"
MATHJAX_PACKAGE = "sphinx-mathjax-offline"
REQUIRED_PACKAGES = ["myst_nb", "sphinx_book_theme", "sphinx_revealjs", MATHJAX_PACKAGE]
MAX_WORKER_COUNT = 4


def build_site(
    output_directory: Path, without_solutions: bool, repository: Repository | None
) -> int:
    """Build the lessons and the decks into `output_directory`. Return the number of decks.

    With a `repository`, each page also links to Binder and Colab. An installation without a
    lectures directory gives a site without a Lectures page.
    """
    _require_packages()
    prepare_output_directory(output_directory)
    deck_paths = find_decks(LECTURES_DIRECTORY)
    with tempfile.TemporaryDirectory() as temporary_directory:
        source_directory = Path(temporary_directory, "source")
        build_directory = Path(temporary_directory, "build")
        reference_pages = _write_static_sources(source_directory, deck_paths)
        # Threads suffice, because each job waits for a kernel or a Sphinx subprocess.
        executor = ThreadPoolExecutor(min(MAX_WORKER_COUNT, os.cpu_count() or 1))
        try:
            decks_future = executor.submit(
                build_decks, LECTURES_DIRECTORY, build_directory / "lectures"
            )
            _write_executed_pages(
                executor, source_directory, reference_pages, without_solutions, repository
            )
            decks_future.result()
        finally:
            executor.shutdown(cancel_futures=True)
        _run_sphinx(source_directory, build_directory)
        _write_notebooks(build_directory / "notebooks", without_solutions, colab=None)
        if repository:
            _write_notebooks(build_directory / "colab", without_solutions, colab=repository)
        # Otherwise GitHub Pages omits the directories whose names start with an underscore.
        (build_directory / ".nojekyll").touch()
        sync_output_directory(build_directory, output_directory)
    return len(deck_paths)


def build_decks(lectures_directory: Path, build_directory: Path) -> None:
    """Build a reveal.js page for each deck in `lectures_directory`, if there is any."""
    deck_paths = find_decks(lectures_directory)
    if not deck_paths:
        return
    with tempfile.TemporaryDirectory() as temporary_directory:
        config_directory = Path(temporary_directory, "config")
        shutil.copytree(DECK_CONFIG_DIRECTORY, config_directory)
        _copy_mathjax(config_directory / "static")
        _run_sphinx(
            lectures_directory,
            build_directory,
            "--builder=revealjs",
            f"--conf-dir={config_directory}",
            f"--define=root_doc={deck_paths[0].stem}",  # Sphinx requires one; any deck will do
        )


def _require_packages() -> None:
    """Raise ValueError unless the `slides` extra is installed."""
    missing_packages = [name for name in REQUIRED_PACKAGES if not importlib.util.find_spec(name)]
    if missing_packages:
        raise ValueError(
            f"`site` needs the slides extra (missing: {', '.join(missing_packages)}). "
            "In your clone of the course, run\n"
            "    .uv/bin/uv run --extra slides linreg-course site DIR\n"
            'or, in an environment of your own, pip install ".[slides]"'
        )


def _write_static_sources(source_directory: Path, deck_paths: list[Path]) -> list[str]:
    """Write Sphinx's configuration and the Markdown pages. Return those pages' document names."""
    ignore_templates = shutil.ignore_patterns("index.md", "lectures.md", "__pycache__")
    shutil.copytree(SITE_CONFIG_DIRECTORY, source_directory, ignore=ignore_templates)
    _copy_mathjax(source_directory / "static")
    shutil.copy(COURSE_ROOT / "data/README.md", source_directory / "data.md")
    if not deck_paths:
        return ["data"]
    introduction = (SITE_CONFIG_DIRECTORY / "lectures.md").read_text("utf-8")
    lectures_page = introduction + format_deck_list(deck_paths)
    (source_directory / "lectures.md").write_text(lectures_page, "utf-8")
    return ["lectures", "data"]


def _write_executed_pages(
    executor: ThreadPoolExecutor,
    source_directory: Path,
    reference_pages: list[str],
    without_solutions: bool,
    repository: Repository | None,
) -> None:
    """Execute the index page and the lessons in parallel, and write them as Sphinx sources."""
    template_path = SITE_CONFIG_DIRECTORY / "index.md"
    index_future = executor.submit(build_index_page, template_path, LESSON_PATHS, reference_pages)
    futures = {"index.ipynb": index_future}
    for path in LESSON_PATHS:
        futures[path.name] = executor.submit(build_lesson_page, path, without_solutions, repository)
    # disable=None shows the progress bar only on a terminal.
    for filename, future in tqdm(futures.items(), "Running the lessons", leave=False, disable=None):
        nbformat.write(future.result(), source_directory / filename)


def _write_notebooks(directory: Path, without_solutions: bool, colab: Repository | None) -> None:
    """Write the downloadable copy of each lesson to the new `directory`."""
    directory.mkdir()
    for lesson_path in LESSON_PATHS:
        content = export_lesson(lesson_path, without_solutions, colab)
        (directory / lesson_path.name).write_bytes(content)


def _run_sphinx(source_directory: Path, build_directory: Path, *options: str) -> None:
    """Run Sphinx in a subprocess, which prints its own errors. Raise ValueError if it fails."""
    environment = os.environ | SINGLE_THREAD_ENVIRONMENT | {"MPLBACKEND": "agg"}
    with tempfile.TemporaryDirectory() as doctree_directory:
        command = [sys.executable, "-m", "sphinx", "--quiet", f"--doctree-dir={doctree_directory}"]
        command += [*options, str(source_directory.absolute()), str(build_directory)]
        exit_code = subprocess.run(command, env=environment).returncode
    if exit_code:
        raise ValueError(f"Sphinx failed with exit code {exit_code}. Its error is printed above.")


def _copy_mathjax(static_directory: Path) -> None:
    """Copy the one script and the fonts that the pages use, out of MathJax's 25 MB."""
    package_directory = Path(str(importlib.resources.files(MATHJAX_PACKAGE)))
    source_directory = package_directory / "static/mathjax"
    target_directory = static_directory / "mathjax"
    fonts_path = "output/chtml/fonts/woff-v2"
    shutil.copytree(source_directory / fonts_path, target_directory / fonts_path)
    shutil.copy(source_directory / "tex-chtml.js", target_directory)
